"""Where the real room lies in the scene. Recentring, teleporting and floor calibration all move the room."""

import math
from typing import NamedTuple

from ..base.geometry import GRAVITY, Vec3, turned, wrap_deg
from ..base.observation import Head

_LONGEST_TELEPORT_M = 8.0
_THROW_M_S = 8.0


class PlayArea(NamedTuple):
    """The room's origin and yaw in the scene."""

    origin: Vec3
    yaw_deg: float

    def to_room(self, head: Head) -> Head:
        x, y, z = (at - origin for at, origin in zip(head.position, self.origin, strict=True))
        yaw, pitch, roll = head.angles or (0.0, 0.0, 0.0)
        return Head((*turned(x, y, -self.yaw_deg), z), (wrap_deg(yaw - self.yaw_deg), pitch, roll))

    def to_scene(self, in_room: Vec3) -> Vec3:
        x, y = turned(in_room[0], in_room[1], self.yaw_deg)
        return x + self.origin[0], y + self.origin[1], in_room[2] + self.origin[2]

    def angles_in_scene(self, in_room: Vec3) -> Vec3:
        return wrap_deg(in_room[0] + self.yaw_deg), in_room[1], in_room[2]

    def putting(self, in_room: Head, x: float, y: float, facing_deg: float | None = None) -> "PlayArea":
        """Moved so that the head is over `x`, `y`, and turned about it if it is to face another way."""
        yaw = self.yaw_deg if facing_deg is None else wrap_deg(facing_deg - (in_room.angles or (0.0,))[0])
        dx, dy = turned(in_room.position[0], in_room.position[1], yaw)
        return PlayArea((x - dx, y - dy, self.origin[2]), yaw)

    def with_eye_height(self, in_room: Head, eye_height_m: float) -> "PlayArea":
        return PlayArea((self.origin[0], self.origin[1], eye_height_m - in_room.position[2]), self.yaw_deg)


def landing(origin: Vec3, ahead: Vec3) -> tuple[float, float]:
    """Where a ball thrown from a controller would meet the floor. Unlike a ray, it lands however the hand is held."""
    up = ahead[2] * _THROW_M_S
    seconds = (up + math.sqrt(up * up + 2 * GRAVITY * max(origin[2], 0.0))) / GRAVITY
    reach = min(_THROW_M_S * seconds, _LONGEST_TELEPORT_M / max(math.hypot(ahead[0], ahead[1]), 1e-6))
    return origin[0] + ahead[0] * reach, origin[1] + ahead[1] * reach


def on_the_floor(origin: Vec3, ahead: Vec3) -> tuple[float, float]:
    """Where a ray meets the floor, or as far that way as a teleport goes."""
    farthest = _LONGEST_TELEPORT_M / max(math.hypot(ahead[0], ahead[1]), 1e-6)
    reach = min(origin[2] / max(-ahead[2], 1e-6), farthest)
    return origin[0] + ahead[0] * reach, origin[1] + ahead[1] * reach
