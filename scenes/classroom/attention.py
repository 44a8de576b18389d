"""Whom the teacher is near, and whom they look at. At most one pupil has each."""

import math
from collections.abc import Sequence

from ...base.geometry import angle_off
from ...base.observation import Head
from ...behaviour.actor import Actor

_LOOK_DEG, _BODY_M = 7.0, 0.35
_STICKY_DEG, _STICKY_M = 2.0, 0.08
"""Whoever has it keeps it a little longer, so that a swaying head does not flicker."""
_LOOK_TAKES_S, _GLANCE_S = 0.3, 1.0


class Attention:
    def __init__(self, actors: Sequence[Actor]) -> None:
        self._actors = actors
        self.near = self.looked_at = ""
        self.look_s = 0.0
        """How long the head has pointed at that pupil."""
        self.ignored_s = {actor.name: 0.0 for actor in actors}
        self.knows_gaze = False
        """A body sensor alone does not give the head's direction."""

    def step(self, head: Head | None, near_m: float, seconds: float) -> None:
        """With no head nothing is known, so nobody is being ignored."""
        if head is None:
            self.near = self.looked_at = ""
            return
        self.near = self._within_reach(head, near_m)
        self.knows_gaze |= head.angles is not None
        looked_at = self._in_sight(head)
        self.looked_at, self.look_s = looked_at, self.look_s + seconds if looked_at == self.looked_at else 0.0
        for name, ignored_s in self.ignored_s.items():
            is_heeded = name == self.near or (name == looked_at and self.look_s >= _GLANCE_S)
            self.ignored_s[name] = 0.0 if is_heeded else ignored_s + seconds

    def is_watching(self, name: str) -> bool:
        """A head that sweeps past is not noticed."""
        return name == self.looked_at and self.look_s >= _LOOK_TAKES_S

    def _within_reach(self, head: Head, near_m: float) -> str:
        """Of those who are near, the nearest desk. Whoever stands at the back row is behind a head in the front one."""
        place = head.position[:2]
        found = [
            (math.dist(place, (one.x, one.y)) - kept_m, one.name)
            for one in self._actors
            if math.dist(place, one.eye[:2]) < near_m + (kept_m := _STICKY_M * (one.name == self.near))
        ]
        return min(found, default=(0.0, ""))[1]

    def _in_sight(self, head: Head) -> str:
        if head.angles is None:
            return ""
        found = []
        for one in self._actors:
            off_deg = angle_off(*head.angles[:2], head.position, one.eye) - _STICKY_DEG * (one.name == self.looked_at)
            if off_deg < _LOOK_DEG + math.degrees(math.atan2(_BODY_M, math.dist(head.position, one.eye))):
                found.append((off_deg, one.name))
        return min(found, default=(0.0, ""))[1]
