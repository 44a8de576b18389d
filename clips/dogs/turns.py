"""Single rotations as tuples of w, x, y and z. For one dog at a time they are many times quicker than arrays."""

import math

from ...base.geometry import Vec3

Turn = tuple[float, float, float, float]
STILL: Turn = (1.0, 0.0, 0.0, 0.0)
_HALF = math.pi / 360.0


def pitched(degrees: float) -> Turn:
    """Nose up."""
    return math.cos(degrees * _HALF), math.sin(degrees * _HALF), 0.0, 0.0


def rolled(degrees: float) -> Turn:
    """Towards the right side."""
    return math.cos(degrees * _HALF), 0.0, math.sin(degrees * _HALF), 0.0


def about(axis: Vec3, degrees: float) -> Turn:
    sin = math.sin(degrees * _HALF)
    return math.cos(degrees * _HALF), axis[0] * sin, axis[1] * sin, axis[2] * sin


def angled(yaw: float, pitch: float, roll: float = 0.0) -> Turn:
    """Rolls, then pitches, then turns to the left."""
    cy, sy, cp, sp = math.cos(yaw * _HALF), math.sin(yaw * _HALF), math.cos(pitch * _HALF), math.sin(pitch * _HALF)
    turn = cy * cp, cy * sp, sy * sp, sy * cp
    return after(turn, rolled(roll)) if roll else turn


def after(second: Turn, first: Turn) -> Turn:
    (a, b, c, d), (w, x, y, z) = second, first
    return (
        a * w - b * x - c * y - d * z,
        a * x + b * w + c * z - d * y,
        a * y - b * z + c * w + d * x,
        a * z + b * y - c * x + d * w,
    )


def undone(turn: Turn) -> Turn:
    return turn[0], -turn[1], -turn[2], -turn[3]


def carried(turn: Turn, offset: Vec3, start: Vec3 = (0.0, 0.0, 0.0)) -> Vec3:
    """`start`, plus the turned `offset`."""
    (w, a, b, c), (x, y, z) = turn, offset
    i, j, k = 2.0 * (b * z - c * y), 2.0 * (c * x - a * z), 2.0 * (a * y - b * x)
    return (
        start[0] + x + w * i + b * k - c * j,
        start[1] + y + w * j + c * i - a * k,
        start[2] + z + w * k + a * j - b * i,
    )


def between(start: Turn, end: Turn, share: float) -> Turn:
    keep = 1.0 - share
    return _unit(*(a * keep + b * share for a, b in zip(start, end, strict=True)))


def arc(start: Vec3, end: Vec3) -> Turn:
    """The shortest from one direction to another."""
    (a, b, c), (x, y, z) = start, end
    lengths = math.hypot(a, b, c) * math.hypot(x, y, z)
    return _unit(lengths + a * x + b * y + c * z + 1e-12, b * z - c * y, c * x - a * z, a * y - b * x)


def minus(end: Vec3, start: Vec3) -> Vec3:
    return end[0] - start[0], end[1] - start[1], end[2] - start[2]


def _unit(w: float, x: float, y: float, z: float) -> Turn:
    length = math.hypot(w, x, y, z)
    return w / length, x / length, y / length, z / length
