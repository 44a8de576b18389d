"""What characters have met before, and whom they have come to like. Arrays have a number a character."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from .minds import Floats
from .motives import Happening

HALF_LIFE_S = 180.0
"""Of how used to an event a character is."""
_HABITUATION, _SURPRISE_WEIGHT, _LIKING_RATE = 0.5, 0.5, 0.35


class Impact(NamedTuple):
    surprise: Floats
    """From 0 to 1. It has no PAD point."""
    times: Floats
    """How often it was met before, less what has faded."""

    @property
    def by_surprise(self) -> Floats:
        return 1.0 + _SURPRISE_WEIGHT * (self.surprise - 0.5)

    @property
    def by_habit(self) -> Floats:
        return 1.0 / (1.0 + _HABITUATION * self.times)


def by_name(tables: Sequence[Mapping[str, float]]) -> dict[str, Floats]:
    """From a table a character. What one does not name is 0."""
    columns: dict[str, Floats] = {name: np.zeros(len(tables)) for name in {name: 0 for one in tables for name in one}}
    for row, table in enumerate(tables):
        for name, value in table.items():
            columns[name][row] = value
    return columns


class Memory:
    def __init__(self, likes: Sequence[Mapping[str, float]]) -> None:
        self.likes = by_name(likes)
        self._nothing = np.zeros(len(likes))
        self._met: dict[str, tuple[Floats, float]] = {}

    def liking(self, name: str) -> Floats:
        return self.likes.get(name, self._nothing)

    def meet(self, event: Happening, present: Floats, now_s: float) -> Impact:
        """Each time halves what was left unexpected."""
        times, then_s = self._met.get(event.name, (self._nothing, now_s))
        times = times * 0.5 ** ((now_s - then_s) / HALF_LIFE_S)
        self._met[event.name] = times + present, now_s
        return Impact((1.0 - event.expected) * 0.5**times, times)

    def credit(self, name: str, deeds: Floats) -> None:
        """Moves the liking for someone towards 1 for a good deed, and towards -1 for a bad one."""
        liking, deeds = self.liking(name), deeds.clip(-1.0, 1.0)
        self.likes[name] = liking + _LIKING_RATE * np.abs(deeds) * (np.sign(deeds) - liking)
