"""How hips, chest and head are turned: by the skeleton, or else as the head suggests."""

import math
from collections import deque
from collections.abc import Sequence
from typing import NamedTuple

from mathutils import Quaternion, Vector

from ...base.geometry import Vec3, clamp, ease, wrap_deg, yaw_towards
from ...base.joints import JOINT
from .limb import FORWARD, LEFT, UP, axes

_FROM_UPRIGHT = axes(UP, LEFT).conjugated()
_FREE_LOOK_DEG, _FOLLOW_LAG_S, _SETTLE_LAG_S = 35.0, 0.15, 3.0
_HEIGHT_EVERY_S, _HEIGHTS_KEPT, _HEIGHT_LAG_S, _EYE_HEIGHTS_M = 0.25, 480, 0.5, (0.9, 2.1)


class Trunk(NamedTuple):
    hips: Quaternion
    chest: Quaternion
    head: Quaternion


def facing(yaw_deg: float) -> Quaternion:
    return Quaternion(UP, math.radians(yaw_deg + 180.0))


def yaw_of(turn: Quaternion) -> float:
    x, y, _ = turn @ LEFT
    return yaw_towards(y, -x)


def looking(angles: Vec3) -> Quaternion:
    yaw, pitch, roll = angles
    return facing(yaw) @ Quaternion(LEFT, math.radians(-pitch)) @ Quaternion(FORWARD, math.radians(roll))


def _upright(up: Vector, left: Vector) -> Quaternion:
    return axes(up, left) @ _FROM_UPRIGHT


def tracked_trunk(joints: Sequence[Vector], angles: Vec3 | None) -> Trunk:
    def span(start: str, end: str) -> Vector:
        return joints[JOINT[end]] - joints[JOINT[start]]

    shoulders = span("ShoulderRight", "ShoulderLeft")
    # The hips are narrow, so their line alone would tremble.
    hips = _upright(span("SpineBase", "SpineMid"), span("HipRight", "HipLeft") + 0.3 * shoulders)
    chest = _upright(span("SpineMid", "SpineShoulder"), shoulders)
    return Trunk(hips, chest, looking(angles) if angles else _upright(span("SpineShoulder", "Head"), shoulders))


class GuessedTrunk:
    def __init__(self) -> None:
        self.yaw_deg: float | None = None

    def step(self, angles: Vec3, lean: Vector, crouch_m: float, seconds: float) -> Trunk:
        """`lean` is where the head is from the hips, or from over the feet."""
        yaw = angles[0] if self.yaw_deg is None else self.yaw_deg
        off = wrap_deg(angles[0] - yaw)
        beyond = off - clamp(off, -_FREE_LOOK_DEG, _FREE_LOOK_DEG)
        self.yaw_deg = yaw = yaw + ease(0.0, beyond, seconds, _FOLLOW_LAG_S) + ease(0.0, off, seconds, _SETTLE_LAG_S)
        bow = clamp(1.2 * crouch_m, 0.0, 0.7) + 0.1 * max(0.0, -angles[1] - 25.0) / 45.0
        up = lean.normalized() + facing(yaw) @ FORWARD * bow
        chest_yaw = yaw + 0.3 * wrap_deg(angles[0] - yaw)
        return Trunk(
            _upright(up + UP * 0.6, facing(yaw) @ LEFT), _upright(up, facing(chest_yaw) @ LEFT), looking(angles)
        )


class Stature:
    """The height of the eyes when standing: near the top of those lately seen, so that a crouch shrinks nobody."""

    def __init__(self) -> None:
        self.eye_height_m = 0.0
        self._heights: deque[float] = deque(maxlen=_HEIGHTS_KEPT)
        self._due_s = self._goal_m = 0.0

    def see(self, height_m: float, seconds: float) -> None:
        self._due_s -= seconds
        if self._due_s <= 0.0:
            self._due_s = _HEIGHT_EVERY_S
            self._heights.append(clamp(height_m, *_EYE_HEIGHTS_M))
            self._goal_m = sorted(self._heights)[len(self._heights) * 4 // 5]
        self.eye_height_m = ease(self.eye_height_m or self._goal_m, self._goal_m, seconds, _HEIGHT_LAG_S)
