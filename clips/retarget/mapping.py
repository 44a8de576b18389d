"""Which of a rig's bones stands for each of ours."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ...base.errors import InputError, unknown_name
from ..rotations import dot, length, unit
from ..standard import BONES, SIDES
from .motion import Rig
from .names import by_names
from .structure import by_structure

ROLES = (*BONES, "LeftEye", "RightEye")
NEEDED = (
    "Hips",
    "Head",
    *(side + part for side in SIDES for part in ("UpLeg", "Leg", "Foot", "Arm", "ForeArm", "Hand")),
)
_UPRIGHT = 0.6
"""The cosine of the angle between trunk and legs, below which a rig stands on all fours."""


class BoneMap(NamedTuple):
    family: str
    bones: dict[str, str]


def guess_map(rig: Rig) -> BoneMap:
    """The best that can be made of the rig, which may lack bones that are needed."""

    def merit(guess: BoneMap) -> tuple[int, int]:
        return sum(role in guess.bones for role in NEEDED), len(guess.bones)

    named = max((BoneMap(*guess) for guess in by_names(rig.bones)), key=merit, default=BoneMap("unknown", {}))
    if merit(named)[0] == len(NEEDED):
        return named
    return max(named, BoneMap("its structure", by_structure(rig)), key=merit)


def check_roles(rig: Rig, bones: Mapping[str, str], roles: Sequence[str], needed: Sequence[str], kind: str) -> None:
    for role, bone in bones.items():
        if role not in roles:
            raise unknown_name("role in the bone map", role, roles, rig.source)
        if bone not in rig.bones:
            raise unknown_name(f"bone for {role},", bone, rig.bones, rig.source)
    if missing := [role for role in needed if role not in bones]:
        raise InputError(
            f"{rig.source}: not known as a {kind}: no bone was found for {', '.join(missing[:4])}"
            f"{' and more' * (len(missing) > 4)}. Correct its bone map, for two legs or four, and import it again."
        )


def check_map(rig: Rig, bones: Mapping[str, str]) -> None:
    check_roles(rig, bones, ROLES, NEEDED, "humanoid")
    at = {role: rig.heads[rig.bones.index(bone)] for role, bone in bones.items()}
    for side in SIDES:
        for start, end in (("UpLeg", "Leg"), ("Leg", "Foot"), ("Arm", "ForeArm"), ("ForeArm", "Hand")):
            if not length(at[side + start] - at[side + end]) > 1e-4 * length(at["Head"] - at["LeftFoot"]):
                raise InputError(f"{rig.source}: {side}{start} and {side}{end} lie at one point. Correct its bone map.")
    if is_on_all_fours(rig, bones):
        raise InputError(f"{rig.source}: this is a four-legged rig, and a humanoid is needed here. Choose another.")


def is_on_all_fours(rig: Rig, bones: Mapping[str, str]) -> bool:
    """`bones` has all that are needed."""
    at = {role: rig.heads[rig.bones.index(bone)] for role, bone in bones.items()}
    hips, shoulders, feet = (at[f"Left{part}"] + at[f"Right{part}"] for part in ("UpLeg", "Arm", "Foot"))
    return bool(dot(unit(shoulders - hips), unit(hips - feet)) < _UPRIGHT)
