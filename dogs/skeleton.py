"""The skeleton that every dog has: metres, X to its right, Y ahead, Z up, soles on z = 0."""

from collections.abc import Mapping
from dataclasses import dataclass

from ..base.geometry import Vec3

SIDES = {"Left": -1.0, "Right": 1.0}
LEGS = ("LeftFore", "RightFore", "LeftHind", "RightHind")
LEG_PARTS = ("Upper", "Lower", "Cannon", "Paw")
TRUNK = ("Hips", "Spine", "Chest", "Neck", "Nape", "Head")
TAIL = ("Tail1", "Tail2", "Tail3", "Tail4")
GRIP = "Grip"
"""The bone whose head is between the jaws."""
REFERENCE_LEG_M = 0.44
"""The mean height of the legs' sockets, in the dog that the clips' metres are for."""
EYES_OUT_DEG = 16.0


def _chain(parent: str, *bones: str) -> dict[str, str]:
    return dict(zip(bones, (parent, *bones), strict=False))


def _parents() -> dict[str, str]:
    parents = _chain("", *TRUNK) | _chain("Head", "Jaw", "Tongue") | {GRIP: "Head"} | _chain("Hips", *TAIL)
    for side in SIDES:
        parents |= {side + part: "Head" for part in ("Eye", "Lid", "Brow")}
        parents |= _chain("Head", f"{side}Ear", f"{side}EarTip")
    for leg in LEGS:
        parents |= _chain("Chest" if "Fore" in leg else "Hips", *(leg + part for part in LEG_PARTS))
    return parents


PARENTS = _parents()
BONES = tuple(PARENTS)
"""Parents come first."""
JOINTS = (*BONES, "TailEnd", "Back")
"""The last is on the coat, where a hand strokes."""


@dataclass(frozen=True)
class Frame:
    """One dog's proportions, standing."""

    joints: Mapping[str, Vec3]
    fore_drop_m: float
    """How far the shoulders sink until the chest is on the ground."""
    hind_drop_m: float
    tail_deg: float = 0.0
    """How much higher than a retriever it carries its tail."""

    @property
    def scale(self) -> float:
        return (self.joints["LeftForeUpper"][2] + self.joints["LeftHindUpper"][2]) / 2 / REFERENCE_LEG_M
