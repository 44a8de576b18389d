"""What follows from the participant's head over time: walking, teleports, lost tracking and trigger pulls."""

import math
from collections import deque
from collections.abc import Callable
from typing import Any

from ..base.geometry import Vec3
from ..base.joints import Joints
from ..base.observation import TICK_HZ, TICK_S, TRIGGER_PULLED, Observation, is_leap

_VELOCITY_TICKS = 36
_SWAY_M = 0.1


class _Trigger:
    """A controller that drops out for a moment has not been let go of."""

    def __init__(self) -> None:
        self._pulled = False
        self._unseen_ticks = TICK_HZ

    def went_down(self, value: float, tracked: bool) -> bool:
        self._unseen_ticks = 0 if tracked else self._unseen_ticks + 1
        before = self._pulled
        self._pulled = value >= TRIGGER_PULLED or (before and 0 < self._unseen_ticks < TICK_HZ)
        return self._pulled > before


class ParticipantTrack:
    def __init__(self, log: Callable[[str, str, str], None]) -> None:
        self.jumped = False
        """In this tick."""
        self.pulled = False, False
        """Whether the left and the right trigger went down in this tick."""
        self._caught_up = False
        self.body_changed = False
        self._log = log
        self._body: Joints | None = None
        self._from_body: tuple[bool, ...] = (False, False, False)
        self._recent: deque[Vec3] = deque(maxlen=_VELOCITY_TICKS + 1)
        self._last_known: Vec3 | None = None
        self._last_counted: Vec3 | None = None
        self._tracked = {"head": True, "left_hand": False, "right_hand": False}
        self._triggers = _Trigger(), _Trigger()
        self._walked_m = self._teleported_m = 0.0
        self._teleports = self._lost_ticks = 0
        self._teleport_pending = self._has_begun = False

    @property
    def confirmed(self) -> bool:
        return any(self.pulled)

    @property
    def velocity(self) -> tuple[float, float]:
        """Over the floor, from the last 0.4 s of unbroken walking."""
        if len(self._recent) <= _VELOCITY_TICKS:
            return 0.0, 0.0
        start, end, seconds = self._recent[0], self._recent[-1], _VELOCITY_TICKS * TICK_S
        return (end[0] - start[0]) / seconds, (end[1] - start[1]) / seconds

    def step(self, observation: Observation) -> None:
        for part, found in zip(self._tracked, observation, strict=False):
            if (found is not None) != self._tracked[part]:
                self._tracked[part] = found is not None
                self._log("participant", "tracking_lost" if found is None else "tracking_found", part)
        self._note_body(observation)
        left = self._triggers[0].went_down(observation.left_trigger, observation.left is not None)
        self.pulled = left, self._triggers[1].went_down(observation.right_trigger, observation.right is not None)
        self.jumped = observation.teleported
        self._teleport_pending |= observation.teleported
        if observation.head:
            self._move_to(observation.head.position)
        else:
            self._lost_ticks += self._has_begun
            self._recent.clear()
            self._last_counted = None
        self._has_begun = True

    @property
    def is_broken_off(self) -> bool:
        """This tick's positions do not follow on from the last one's: after a teleport, a gap or a change of source."""
        return self.jumped or self._caught_up

    def measures(self) -> dict[str, Any]:
        return {
            "seconds_tracking_lost": round(self._lost_ticks / TICK_HZ, 3),
            "walked_m": round(self._walked_m, 2),
            "teleported_m": round(self._teleported_m, 2),
            "teleports": self._teleports,
        }

    def _note_body(self, observation: Observation) -> None:
        if (observation.body is None) != (self._body is None):
            self._log("participant", "tracking_found" if observation.body else "tracking_lost", "body")
        self.body_changed, self._body = observation.body is not self._body, observation.body
        changed_source = observation.from_body != self._from_body
        self._caught_up = changed_source or observation.after_gap
        if self._caught_up and (observation.from_body[0] or self._from_body[0]):
            self._recent.clear()
        if changed_source:
            self._from_body = observation.from_body
            parts = [part for part, borrowed in zip(self._tracked, self._from_body, strict=True) if borrowed]
            self._log("participant", "from_body", " ".join(parts) or "nothing")

    def _move_to(self, position: Vec3) -> None:
        stride = math.dist(position[:2], self._last_known[:2]) if self._last_known else 0.0
        if self._teleport_pending or (self._recent and is_leap(stride, TICK_S)):
            if self._last_known:
                self._teleported_m += stride
                self._teleports += 1
                self._log("participant", "teleport", f"{stride:.2f} m, to x {position[0]:.2f}, y {position[1]:.2f}")
            self.jumped, self._teleport_pending, self._last_counted = True, False, None
            self._recent.clear()
        # Counted in lengths longer than a standing head sways, or jitter would add up to a walk.
        walked = math.dist(position[:2], self._last_counted[:2]) if self._last_counted else 0.0
        if self._last_counted is None or walked >= _SWAY_M:
            self._walked_m += walked
            self._last_counted = position
        self._recent.append(position)
        self._last_known = position
