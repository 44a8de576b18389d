"""A breed's flesh, as distance fields at a size of 1."""

import numpy as np

from ..base.geometry import Vec3, mix
from ..cast.arrays import Floats, unit
from .breeds import EYE, Breed
from .fields import Field, carved, cone, egg, melted, mirrored
from .skeleton import LEG_PARTS

EYE_M = 0.0195
"""The eyeball's radius, on a head of size 1."""


def moved(point: Vec3, x: float = 0.0, y: float = 0.0, z: float = 0.0) -> Vec3:
    return point[0] + x, point[1] + y, point[2] + z


class Anatomy:
    def __init__(self, breed: Breed) -> None:
        self.breed, joints = breed, breed.joints
        self.skull, self.jaw = self._of_head(_skull(breed.muzzle_m, breed.fluff)), self._of_head(_jaw(breed.muzzle_m))
        self.trunk, self.tail = _trunk(breed), _tail(breed)
        self.legs = {end: _leg(breed, end) for end in ("Fore", "Hind")}
        """The right ones."""
        self.upper = melted(0.03, self.trunk, self.skull)
        standing = melted(0.022, melted(0.035, self.upper, mirrored(melted(0.01, *self.legs.values()))), self.tail)
        self.whole = carved(0.008, standing, lambda points: points[:, 2])
        self.collar_at = np.array(mix(joints["Nape"], joints["Head"], 0.12), np.float32)
        self.collar_axis = unit(np.subtract(joints["Head"], joints["Neck"]) + np.array((0.0, 0.0, 0.03)))

    def in_head(self, points: Floats) -> Floats:
        """From the head's joint, on a head of size 1."""
        local: Floats = (points - np.array(self.breed.joints["Head"], np.float32)) / self.breed.head
        return local

    def from_head(self, points: Floats) -> Floats:
        placed: Floats = points * self.breed.head + np.array(self.breed.joints["Head"], np.float32)
        return placed.astype(np.float32)

    def past_collar(self, points: Floats) -> Floats:
        metres: Floats = (points - self.collar_at) @ self.collar_axis
        return metres

    def _of_head(self, field: Field) -> Field:
        return lambda points: field(self.in_head(points)) * self.breed.head


def _skull(longer_m: float, fluff: float) -> Field:
    cheek = egg((0.036, 0.045, -0.006), (0.04 + 0.006 * fluff, 0.05, 0.043))
    dome = melted(0.02, egg((0.0, 0.033, 0.031), (0.074, 0.08, 0.071)), cheek)
    brow = egg((0.033, 0.08, 0.06), (0.026, 0.025, 0.022))
    bridge = cone((0.0, 0.09, 0.008), (0.0, 0.158 + longer_m, 0.002), 0.034, 0.025, 1.08)
    flew = melted(
        0.015,
        egg((0.0175, 0.153 + longer_m, -0.013), (0.0225, 0.031, 0.0225)),
        cone((0.024, 0.095, -0.006), (0.02, 0.14 + longer_m, -0.013), 0.023, 0.021),
    )
    head = melted(0.02, melted(0.014, dome, brow), melted(0.012, bridge, flew))
    socket = egg(moved(EYE, 0.005, 0.017), (0.018, 0.015, 0.017))
    return mirrored(carved(0.008, head, socket))


def _jaw(longer_m: float) -> Field:
    bone = cone((0.0, 0.055, -0.027), (0.0, 0.156 + longer_m, -0.031), 0.034, 0.02, 1.25)
    return carved(0.006, bone, lambda points: -0.023 - points[:, 2] + np.maximum(0.0, 0.085 - points[:, 1]))


def _trunk(breed: Breed) -> Field:
    at, wide, fluff, joints = breed.on_body, breed.girth, breed.fluff, breed.joints
    waist_m = 0.088 * wide + 0.006 * fluff
    body = melted(
        0.05,
        egg(at((0.0, 0.09, 0.402)), (0.104 * wide, 0.185, 0.127)),
        cone(at((0.0, 0.0, 0.517 - waist_m)), at((0.0, -0.225, 0.44)), waist_m, 0.077, wide),
        egg(at((0.0, 0.215, 0.405)), (0.07 * wide, 0.068 + 0.018 * fluff, 0.088 + 0.012 * fluff)),
    )
    throat_m = 0.057 * breed.head + 0.004 * fluff
    neck = cone(moved(joints["Neck"], y=-0.012), moved(joints["Head"], y=0.004, z=-0.004), 0.088 * wide, throat_m)
    trunk = melted(0.04, body, neck)
    if not fluff:
        return trunk
    ruff = egg(at((0.0, 0.225, 0.43)), (0.092, 0.098, 0.125))
    mane = egg(at((0.0, 0.19, 0.47)), (0.106, 0.1, 0.08))
    fringe = cone(at((0.0, 0.12, 0.335)), at((0.0, -0.09, 0.385)), 0.075, 0.058, 1.1)
    return melted(0.03, trunk, ruff, mane, fringe)


def _leg(breed: Breed, end: str) -> Field:
    socket, middle, wrist, paw = (breed.joints[f"Right{end}{part}"] for part in LEG_PARTS)
    thick = breed.bone
    if end == "Fore":
        top = cone(moved(socket, -0.008, -0.025, 0.01), moved(middle, y=0.012), 0.064, 0.038 * thick, 0.72)
        lower = cone(moved(middle, y=0.01), wrist, 0.035 * thick, 0.0245 * thick, 0.9)
    else:
        top = cone(moved(socket, -0.006, -0.008, -0.022), moved(middle, y=-0.02), 0.088, 0.05 * thick, 0.66)
        lower = cone(moved(middle, y=-0.02), wrist, 0.043 * thick, 0.0235 * thick, 0.8)
    leg = melted(0.012, top, lower, cone(wrist, paw, 0.0235 * thick, 0.0235 * thick))
    if breed.fluff:
        root, reach_m = (moved(middle, y=-0.004), 0.034) if end == "Fore" else (moved(middle, y=-0.08, z=0.11), 0.052)
        foot = moved(wrist, y=-0.008, z=0.035) if end == "Fore" else moved(middle, y=-0.085, z=-0.01)
        leg = melted(0.02, leg, cone(root, foot, reach_m, 0.022, 0.7))
    pad = egg(moved(paw, y=0.012, z=-0.006), (0.032 * thick, 0.04 * thick, 0.027))
    spread = ((-0.023, 0.03), (-0.009, 0.044), (0.009, 0.044), (0.023, 0.03))
    toes = [egg(moved(paw, x * thick, y * thick, -0.013), (0.0125 * thick, 0.019, 0.017)) for x, y in spread]
    return melted(0.016, leg, melted(0.006, pad, *toes))


def _tail(breed: Breed) -> Field:
    root, end = breed.joints["Tail1"], breed.joints["TailEnd"]
    whip = cone(moved(root, y=0.02), end, 0.024 * breed.bone, 0.0125)
    if not breed.fluff:
        return whip
    widest = moved(mix(root, end, 0.55), z=-0.01)
    tapers = (cone(tip, widest, 0.014, 0.046, 0.78) for tip in (root, moved(end, y=-0.025, z=0.004)))
    return melted(0.012, whip, *tapers)
