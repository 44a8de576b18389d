"""The built-in dogs' builds. Each is the same design, stretched."""

from dataclasses import dataclass
from functools import cached_property

from ..base.geometry import Vec3, clamp
from .skeleton import LEG_PARTS, SIDES, TAIL, Frame

_PAW_M, _BRISKET_M = 0.028, 0.27
_TRUNK = {
    "Hips": (0.0, -0.22, 0.45),
    "Spine": (0.0, -0.02, 0.46),
    "Chest": (0.0, 0.16, 0.44),
    "Neck": (0.0, 0.2, 0.455),
    "Nape": (0.0, 0.268, 0.535),
    "Head": (0.0, 0.33, 0.62),
    "Back": (0.0, 0.03, 0.535),
}
_LEGS = {
    "Fore": ((0.07, 0.215, 0.43), (0.076, 0.15, 0.275), (0.068, 0.178, 0.098), (0.068, 0.188, _PAW_M)),
    "Hind": ((0.065, -0.22, 0.45), (0.08, -0.155, 0.285), (0.074, -0.278, 0.135), (0.074, -0.268, _PAW_M)),
}
EYE, JAW = (0.0385, 0.092, 0.045), (0.0, 0.05, -0.022)
"""From the head's joint, on a head of size 1."""
_PAIRED = {"Eye": EYE, "Lid": EYE, "Brow": (0.034, 0.092, 0.073), "Ear": (0.06, 0.025, 0.078)}


@dataclass(frozen=True)
class Breed:
    name: str
    description: str
    size: float
    legs: float
    length: float
    girth: float
    bone: float
    """The thickness of the legs."""
    head: float
    muzzle_m: float
    """Added to its length."""
    ear_m: tuple[float, float]
    """Length and width."""
    tail_m: float
    tail_deg: float
    fluff: float
    zest: float
    """Multiplies how quickly it steps and wags."""

    def on_body(self, point: Vec3) -> Vec3:
        """Where a point of the design lies on this breed, at a size of 1."""
        x, y, z = point
        return x * self.girth, y * self.length, z + (self.legs - 1.0) * clamp(z - _PAW_M, 0.0, _BRISKET_M - _PAW_M)

    def on_head(self, point: Vec3) -> Vec3:
        _, y, z = self.on_body(_TRUNK["Head"])
        return point[0] * self.head, y + point[1] * self.head, z + point[2] * self.head

    @cached_property
    def joints(self) -> dict[str, Vec3]:
        """At a size of 1."""
        joints = {name: self.on_body(point) for name, point in _TRUNK.items()}
        mouth = {"Jaw": JAW, "Tongue": (0.0, 0.15 + self.muzzle_m, -0.03), "Grip": (0.0, 0.158 + self.muzzle_m, -0.052)}
        joints |= {name: self.on_head(point) for name, point in mouth.items()}
        paired = _PAIRED | {"EarTip": (0.09, 0.03, 0.078 - 0.45 * self.ear_m[0])}
        for side, sign in SIDES.items():
            joints |= {side + name: self.on_head((sign * x, y, z)) for name, (x, y, z) in paired.items()}
            for end, points in _LEGS.items():
                for part, (x, y, z) in zip(LEG_PARTS, points, strict=True):
                    joints[side + end + part] = self.on_body((sign * x, y, z))
        _, y, z = self.on_body((0.0, -0.285, 0.485))
        return joints | {name: (0.0, y - self.tail_m * at / 4, z) for at, name in enumerate((*TAIL, "TailEnd"))}

    @cached_property
    def frame(self) -> Frame:
        joints = {name: (x * self.size, y * self.size, z * self.size) for name, (x, y, z) in self.joints.items()}
        brisket_m = self.on_body((0.0, 0.0, _BRISKET_M))[2]
        return Frame(joints, (brisket_m - 0.005) * self.size, (brisket_m + 0.07) * self.size, self.tail_deg)


_RETRIEVER = Breed(
    "retriever", "A golden retriever: big, soft and gentle",
    size=1.0, legs=0.94, length=1.0, girth=1.06, bone=1.1, head=1.17, muzzle_m=0.0,
    ear_m=(0.125, 0.088), tail_m=0.33, tail_deg=0.0, fluff=1.0, zest=0.94,
)  # fmt: skip
_BEAGLE = Breed(
    "beagle", "A beagle: small, stocky and nosy",
    size=0.74, legs=0.72, length=0.98, girth=1.04, bone=1.12, head=1.3, muzzle_m=-0.008,
    ear_m=(0.165, 0.105), tail_m=0.29, tail_deg=32.0, fluff=0.0, zest=1.0,
)  # fmt: skip
_DALMATIAN = Breed(
    "dalmatian", "A Dalmatian: tall, lean and lively",
    size=0.96, legs=1.2, length=1.0, girth=0.88, bone=0.9, head=1.08, muzzle_m=0.008,
    ear_m=(0.115, 0.082), tail_m=0.35, tail_deg=8.0, fluff=0.0, zest=1.1,
)  # fmt: skip
BREEDS = {breed.name: breed for breed in (_RETRIEVER, _BEAGLE, _DALMATIAN)}
