"""Scripted participants, who watch whoever speaks and answer the menus."""

from collections.abc import Callable

from ...base.observation import Command
from ...sensors.scripted import Moves, Walker

_READING_S = 3.0


def answering(*wishes: str, otherwise: int | None = 0) -> Callable[[Walker, object], Moves]:
    """Takes each wished-for beat in turn, where it is offered. `otherwise` is a place in the menu, or no answer."""

    def moves(walker: Walker, _settings: object) -> Moves:
        left = list(wishes)
        while True:
            yield from walker.wait(0.1)
            if walker.menu():
                yield from walker.wait(_READING_S)
            if offered := walker.menu():
                wish = left.pop(0) if left and left[0] in offered else None if otherwise is None else offered[otherwise]
                commands = (Command("choose", offered.index(wish)),) if wish else ()
                yield next(walker.wait(0.1))._replace(commands=commands)

    return moves
