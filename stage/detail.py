"""Which characters are posed in a live frame. The foremost always are, and the others take turns."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from ..base.geometry import direction
from ..base.intent import Intent
from ..base.observation import TICK_HZ, Head

IN_VIEW = math.cos(math.radians(80.0))
"""Wider than a headset shows, so that those whom a turn of the head brings in are already moving."""
BEHIND_THE_EYES_M = 1.0
_LEAST_HZ = 15.0
_MOST_A_FRAME = 3
"""A character who has moved is dear twice: Blender deforms it, and then works out its normals and uploads it."""
_CHEST_M = 1.2
_OFF_TO_THE_SIDE, _ON_THE_MOVE = 6.0, 0.5
"""A character at a right angle to the line of sight counts as so many times further, and likewise one who walks."""


class Detail(NamedTuple):
    foremost: int
    """So many of the characters in view are posed in every frame, if that leaves turns enough for the others."""
    others_hz: float
    finest_listeners: int
    """At most so many of a crowd, the nearest, have the finest figure."""
    finer_listeners: int
    """At most so many have that or the middle one."""


DETAILS = (Detail(2, 45.0, 1000, 1000), Detail(1, 30.0, 10, 30), Detail(1, 22.5, 5, 15), Detail(1, 15.0, 2, 5))
"""From all of it to the least."""


class CastRota:
    def __init__(self) -> None:
        self.detail = DETAILS[0]
        self.always = ""
        """A character whom somebody else sees too."""
        self._waited_s: dict[str, float] = {}
        self._owed = 0.0
        self._places: set[tuple[float, float]] = set()

    def due(self, intents: Sequence[Intent], view: Head | None, seconds: float) -> set[str]:
        present = [intent for intent in intents if not intent.away]
        # Whoever has just come on has never been posed.
        waited_s = self._waited_s = {one.avatar: self._waited_s.get(one.avatar, math.inf) + seconds for one in present}
        due = set(waited_s)
        if view:
            rates = self._rates(*_by_sight([one for one in present if one.avatar != self.always], view, self._places))
            # Every frame takes its share, or those who were once posed together would stay together.
            share, self._owed = divmod(self._owed + sum(rates.values()) * seconds + 1e-9, 1.0)
            waiting = sorted(rates, key=lambda name: 1.0 / rates[name] - waited_s[name])[int(share) :]
            due -= {name for name in waiting if waited_s[name] < math.inf}
        self._waited_s |= dict.fromkeys(due, 0.0)
        self._places = {(one.x, one.y) for one in present}
        return due

    def _rates(self, seen: list[str], unseen: list[str]) -> dict[str, float]:
        """Of those who take turns."""
        spare_hz = _MOST_A_FRAME * TICK_HZ - _LEAST_HZ * len(unseen)
        foremost, hz = self.detail.foremost, self.detail.others_hz
        if TICK_HZ * foremost + hz * len(seen[foremost:]) > spare_hz:
            foremost = 1
        others = seen[foremost:]
        hz = max(_LEAST_HZ, min(hz, (spare_hz - TICK_HZ * foremost) / max(1, len(others))))
        return dict.fromkeys(others, hz) | dict.fromkeys(unseen, _LEAST_HZ)


def _by_sight(intents: Sequence[Intent], view: Head, before: set[tuple[float, float]]) -> tuple[list[str], list[str]]:
    """Those in view, foremost first, and the rest. `before` has the places of the last frame."""
    (x, y, z), (east, north, up), seen, unseen = view.position, direction(*(view.angles or (0.0, 0.0))[:2]), [], []
    for intent in intents:
        dx, dy, dz = intent.x - x, intent.y - y, _CHEST_M - z
        along, apart = dx * east + dy * north + dz * up, math.hypot(dx, dy, dz)
        if view.angles is None or along + BEHIND_THE_EYES_M > IN_VIEW * apart:
            far = apart + (_OFF_TO_THE_SIDE - 1.0) * (apart - along)
            seen.append((far if (intent.x, intent.y) in before else far * _ON_THE_MOVE, intent.avatar))
        else:
            unseen.append(intent.avatar)
    return [name for _, name in sorted(seen)], unseen
