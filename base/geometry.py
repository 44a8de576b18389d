"""Metres and degrees. Z is up; yaw 0 faces +Y and grows counter-clockwise; pitch grows upwards."""

import math

Vec3 = tuple[float, float, float]
GRAVITY = 9.81


def clamp(value: float, low: float, high: float) -> float:
    return low if value < low else high if value > high else value


def smoothstep(share: float) -> float:
    share = clamp(share, 0.0, 1.0)
    return share * share * (3.0 - 2.0 * share)


def ease(value: float, goal: float, seconds: float, lag_s: float) -> float:
    """`value` after `seconds` of closing on `goal` with the time constant `lag_s`."""
    return goal + (value - goal) * math.exp(-seconds / lag_s)


def wrap_deg(angle: float) -> float:
    return (angle + 180.0) % 360.0 - 180.0


def yaw_towards(dx: float, dy: float) -> float:
    return math.degrees(math.atan2(-dx, dy))


def pitch_towards(dx: float, dy: float, dz: float) -> float:
    return math.degrees(math.atan2(dz, math.hypot(dx, dy)))


def turned(right: float, forward: float, yaw_deg: float) -> tuple[float, float]:
    """An offset in the frame of someone facing `yaw_deg`, as the scene's x and y."""
    sin, cos = math.sin(math.radians(yaw_deg)), math.cos(math.radians(yaw_deg))
    return right * cos - forward * sin, right * sin + forward * cos


def direction(yaw_deg: float, pitch_deg: float) -> Vec3:
    x, y = turned(0.0, math.cos(math.radians(pitch_deg)), yaw_deg)
    return x, y, math.sin(math.radians(pitch_deg))


def angle_off(yaw_deg: float, pitch_deg: float, eye: Vec3, point: Vec3) -> float:
    """Degrees between the line of sight from `eye` and the line to `point`."""
    length = math.dist(eye, point)
    if length == 0.0:
        return 0.0
    x, y, z = direction(yaw_deg, pitch_deg)
    along = x * (point[0] - eye[0]) + y * (point[1] - eye[1]) + z * (point[2] - eye[2])
    return math.degrees(math.acos(clamp(along / length, -1.0, 1.0)))


def mix(start: Vec3, end: Vec3, share: float) -> Vec3:
    return (
        start[0] + (end[0] - start[0]) * share,
        start[1] + (end[1] - start[1]) * share,
        start[2] + (end[2] - start[2]) * share,
    )


def look_angles(ahead: Vec3, right_z: float, up_z: float) -> Vec3:
    """Yaw, pitch and roll, from where something points and how far its right and its top rise."""
    return yaw_towards(ahead[0], ahead[1]), pitch_towards(*ahead), math.degrees(math.atan2(-right_z, up_z))
