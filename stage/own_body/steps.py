"""Feet that no sensor tracks: they stay planted, and step to stay under the head."""

import math

from mathutils import Vector

from ...base.geometry import ease, smoothstep, turned, wrap_deg

_HALF_STANCE_M = 0.11
_STEP_FROM_M, _STEP_FROM_DEG, _LOST_M = 0.16, 35.0, 0.9
_STEP_S, _LIFT_M, _LEAD_S, _VELOCITY_LAG_S = 0.32, 0.06, 0.24, 0.15


class Steps:
    def __init__(self) -> None:
        self.feet: list[tuple[Vector, float]] = []
        """The left and the right: the place under the ankle, and the yaw."""
        self._under, self._velocity = Vector(), Vector()
        self._swing: tuple[int, Vector, float] | None = None
        self._swung_s = 0.0

    def follow(self, under: Vector, yaw_deg: float, seconds: float) -> None:
        """`under` is the place on the floor that the body is over."""
        if not self.feet or (under - self.feet[0][0]).length > _LOST_M:
            self.feet = [(_beside(under, side, yaw_deg), yaw_deg) for side in range(2)]
            self._under, self._velocity, self._swing = under, Vector(), None
        if seconds <= 0.0:
            return
        self._velocity = self._velocity.lerp((under - self._under) / seconds, ease(0.0, 1.0, seconds, _VELOCITY_LAG_S))
        self._under = under
        goals = [_beside(under + self._velocity * _LEAD_S, side, yaw_deg) for side in range(2)]
        if self._swing is None:
            need, side = max(
                ((goal - place).length / _STEP_FROM_M + abs(wrap_deg(yaw_deg - yaw)) / _STEP_FROM_DEG, side)
                for side, (goal, (place, yaw)) in enumerate(zip(goals, self.feet, strict=True))
            )
            if need < 1.0:
                return
            self._swing, self._swung_s = (side, *self.feet[side]), 0.0
        side, start, start_yaw = self._swing
        self._swung_s += seconds
        done = min(1.0, self._swung_s / _STEP_S)
        place = start.lerp(goals[side], smoothstep(done))
        place.z = _LIFT_M * math.sin(math.pi * done)
        self.feet[side] = place, start_yaw + wrap_deg(yaw_deg - start_yaw) * smoothstep(done)
        if done == 1.0:
            self._swing = None


def _beside(under: Vector, side: int, yaw_deg: float) -> Vector:
    return under + Vector((*turned((2 * side - 1) * _HALF_STANCE_M, 0.0, yaw_deg), 0.0))
