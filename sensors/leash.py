"""Keeps a participant on their spot. They can lean and duck, but the scene goes along when they walk."""

import math

from ..base.geometry import Vec3
from ..base.joints import Joints
from ..base.observation import Observation

LEAN_M = 0.2
_ROUNDING_M = 0.001


class Leash:
    def __init__(self, spot: tuple[float, float]) -> None:
        self.slip = 0.0, 0.0
        """What is taken off every position."""
        self._spot = spot
        self._walked = 0.0, 0.0
        self._is_placed = False
        self._body: tuple[Joints | None, Joints | None] = None, None

    def hold(self, seen: Observation, *, counts: bool = True) -> Observation:
        """Walking `counts` only while the scene runs."""
        self._is_placed &= not seen.teleported
        if seen.head:
            self._follow(seen.head.position, counts)
        if self.slip == self._walked == (0.0, 0.0):
            return seen
        if seen.body is not self._body[0] or seen.teleported:
            self._body = seen.body, seen.body and tuple(self._moved(joint, 3) for joint in seen.body)
        return seen._replace(
            head=seen.head and seen.head._replace(position=self._moved(seen.head.position)),
            left=seen.left and self._moved(seen.left),
            right=seen.right and self._moved(seen.right),
            trackers=tuple(tracker and self._moved(tracker) for tracker in seen.trackers),
            body=self._body[1],
            unmapped=(seen.unmapped[0] + self._walked[0], seen.unmapped[1] + self._walked[1]),
        )

    def _follow(self, head: Vec3, counts: bool) -> None:
        x, y = head[0] - self._spot[0], head[1] - self._spot[1]
        if not self._is_placed:
            self._is_placed, self.slip = True, (x, y) if math.hypot(x, y) > LEAN_M + _ROUNDING_M else (0.0, 0.0)
        x, y = x - self.slip[0], y - self.slip[1]
        if (lean_m := math.hypot(x, y)) > LEAN_M + _ROUNDING_M:
            x, y = x * (1.0 - LEAN_M / lean_m), y * (1.0 - LEAN_M / lean_m)
            self.slip = self.slip[0] + x, self.slip[1] + y
            self._walked = self._walked[0] + counts * x, self._walked[1] + counts * y

    def _moved(self, place: Vec3, digits: int = 6) -> Vec3:
        return round(place[0] - self.slip[0], digits) + 0.0, round(place[1] - self.slip[1], digits) + 0.0, place[2]
