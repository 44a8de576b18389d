"""Scripted teachers, with a simulated voice."""

from collections.abc import Callable
from itertools import count, cycle

from ...base.geometry import Vec3
from ...base.observation import TICK_S
from ...base.voice import Voice
from ...scenery.classroom.plan import PLACES
from ...sensors.scripted import Moves, Walker
from .settings import ClassroomSettings

_BEHIND_M, _FACE_M = 0.23, 1.18
_AISLE_Y, _BACK_AISLE_Y = 0.9, 2.65


def _face(name: str) -> Vec3:
    return PLACES[name][0], PLACES[name][1] + _BEHIND_M, _FACE_M


def _talking(moves: Moves, talks_s: float, waits_s: float) -> Moves:
    for tick, seen in zip(count(), moves, strict=False):
        yield seen._replace(voice=Voice(max(0.0, tick * TICK_S % (talks_s + waits_s) - talks_s)))


def _teacher() -> tuple[Walker, Callable[[Vec3], None]]:
    """And what turns their head."""
    aim = [_face("omar")]
    return Walker((0.0, 0.0, 0.0), lambda: aim[0]), lambda point: aim.__setitem__(0, point)


def attentive(_: Walker, _settings: ClassroomSettings) -> Moves:
    """Looks at each pupil in turn, goes to every desk, and leaves pauses."""
    walker, look_at = _teacher()

    def glance(*names: str) -> Moves:
        for name in names:
            look_at(_face(name))
            yield from walker.wait(2.2)

    def rounds() -> Moves:
        for name in cycle(("leo", "maya", "omar", "sam", "zara")):
            yield from glance("zara", "leo", "omar", "sam", "maya")
            look_at(_face(name))
            x, y, _ = PLACES[name]
            way = [(x, y - 0.65)]
            if y > _BACK_AISLE_Y and x:
                way.insert(0, (x, _AISLE_Y))
            for place in way:
                yield from walker.walk_to(*place, 0.9)
            yield from walker.wait(2.5)
            look_at(_face("sam" if name == "leo" else "leo"))
            for place in (*way[-2::-1], (0.0, 0.2)):
                yield from walker.walk_to(*place, 0.9)

    return _talking(rounds(), 5.0, 4.0)


def lecturer(_: Walker, _settings: ClassroomSettings) -> Moves:
    """Stays by the board and talks on, over their heads or to the keenest."""
    walker, look_at = _teacher()

    def lecture() -> Moves:
        for point, seconds in cycle((((0.4, 4.0, 2.6), 11.0), (_face("leo"), 3.0), ((-3.0, 0.6, 1.5), 7.0))):
            look_at(point)
            yield from walker.wait(seconds)

    return _talking(lecture(), 14.0, 0.8)
