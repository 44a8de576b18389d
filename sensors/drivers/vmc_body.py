"""Turns the bones of a Unity humanoid, as VMC sends them, into Kinect's joints."""

import math
from collections.abc import Sequence

import numpy as np

from ...base.geometry import Vec3
from ...base.joints import NAMES
from ..frames import MAX_RANGE_M, Floats

_SENSOR_AHEAD_M = 3.0
"""The sender has no sensor, so one is imagined this far before its origin."""
_NEEDED = ("hips", "leftupperarm", "rightupperarm")
# Parents first. The offsets serve a sender that gives only rotations. Unity's X is to the right, Y up and Z ahead.
_TRUNK: dict[str, tuple[str, Vec3]] = {
    "hips": ("root", (0.0, 0.95, 0.0)),
    "spine": ("hips", (0.0, 0.1, 0.0)),
    "chest": ("spine", (0.0, 0.16, 0.0)),
    "upperchest": ("chest", (0.0, 0.0, 0.0)),
    "neck": ("upperchest", (0.0, 0.26, 0.0)),
    "head": ("neck", (0.0, 0.07, 0.0)),
}
_RIGHT: dict[str, tuple[str, Vec3]] = {
    "shoulder": ("upperchest", (0.0, 0.0, 0.0)),
    "upperarm": ("shoulder", (0.18, 0.18, 0.0)),
    "lowerarm": ("upperarm", (0.27, 0.0, 0.0)),
    "hand": ("lowerarm", (0.25, 0.0, 0.0)),
    "upperleg": ("hips", (0.09, -0.04, 0.0)),
    "lowerleg": ("upperleg", (0.0, -0.42, 0.0)),
    "foot": ("lowerleg", (0.0, -0.41, 0.0)),
}
_BONES = _TRUNK | {
    side + bone: (parent if parent in _TRUNK else side + parent, (sign * x, y, z))
    for side, sign in (("left", -1.0), ("right", 1.0))
    for bone, (parent, (x, y, z)) in _RIGHT.items()
}
_SAME_JOINTS = {
    "Shoulder": "upperarm", "Elbow": "lowerarm", "Wrist": "hand", "Hip": "upperleg", "Knee": "lowerleg", "Ankle": "foot"
}  # fmt: skip


class Humanoid:
    def __init__(self) -> None:
        self._local: dict[str, tuple[Floats, Floats]] = {}

    def set(self, name: str, numbers: Sequence[float]) -> bool:
        """Takes a bone's place and quaternion from its parent. False for a bone that is of no use."""
        bone = name.casefold()
        if bone != "root" and bone not in _BONES:
            return False
        *place, x, y, z, w = map(float, numbers)
        size = math.hypot(x, y, z, w)
        if len(place) != 3 or not (math.hypot(*place) < MAX_RANGE_M and 0.5 < size < 2.0):
            raise ValueError(name)
        skew = np.array(((0.0, -z, y), (z, 0.0, -x), (-y, x, 0.0))) / size
        self._local[bone] = np.array(place), np.eye(3) + 2.0 * (w / size * skew + skew @ skew)
        return True

    def joints(self) -> Floats | None:
        """In a sensor's frame. None until enough bones have come."""
        if any(bone not in self._local for bone in _NEEDED):
            return None
        unsent = np.zeros(3), np.eye(3)
        posed = {"root": self._local.get("root", unsent)}
        for bone, (parent, usual) in _BONES.items():
            (offset, turn), (start, carried) = self._local.get(bone, unsent), posed[parent]
            posed[bone] = start + carried @ (offset if offset.any() else usual), carried @ turn
        at = {bone: place for bone, (place, _) in posed.items()}
        found = {
            "SpineBase": (at["leftupperleg"] + at["rightupperleg"]) / 2,
            "SpineShoulder": (at["leftupperarm"] + at["rightupperarm"] + at["neck"]) / 3,
            "Neck": at["neck"],
            "Head": _beyond(at["neck"], at["head"], 0.08),
        }
        found["SpineMid"] = (at["chest"] + (found["SpineBase"] + found["SpineShoulder"]) / 2) / 2
        for side in ("Left", "Right"):
            found |= {joint + side: at[side.lower() + bone] for joint, bone in _SAME_JOINTS.items()}
            found["Hand" + side] = _beyond(found["Elbow" + side], found["Wrist" + side], 0.07)
        places = np.array([found.get(name, (np.nan,) * 3) for name in NAMES])
        mirrored: Floats = places * (1.0, 1.0, -1.0) + (0.0, 0.0, _SENSOR_AHEAD_M)  # Unity is left-handed.
        return mirrored


def _beyond(start: Floats, end: Floats, metres: float) -> Floats:
    return end + (end - start) * metres / max(float(np.linalg.norm(end - start)), 1e-6)
