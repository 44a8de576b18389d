"""Which of a four-legged rig's bones stands for each of a dog's. Animals' rigs share no names, so shape decides."""

import re
from collections.abc import Mapping, Sequence
from itertools import combinations, pairwise

import numpy as np

from ....base.errors import InputError
from ....dogs.skeleton import LEG_PARTS, LEGS, SIDES, TAIL, TRUNK
from ...curves import Array
from ...retarget import mapping as humanoid
from ...retarget.motion import Rig
from ...retarget.tree import Tree
from ...rotations import cross, length, unit

DOG_ROLES = (
    *(*TRUNK, "Jaw", "Tongue", *TAIL),
    *(side + part for side in SIDES for part in ("Ear", "EarTip")),
    *(leg + part for leg in LEGS for part in LEG_PARTS),
)
DOG_NEEDED = ("Hips", "Chest", "Head", *(leg + part for leg in LEGS for part in LEG_PARTS[:3]))
_HEIGHTS = {"Fore": (1.0, 0.6, 0.2, 0.06), "Hind": (1.0, 0.65, 0.32, 0.08)}
"""Of a leg's joints, as shares of its socket's."""
_MOST_SLANT = 0.6
_AS_A_HUMANOID = {
    "Hind": ("UpLeg", "Leg", "Foot", "ToeBase"),
    "Fore": ("Arm", "ForeArm", "Hand"),
}
_Pair = tuple[int, list[int], list[int]]


def is_dog_map(bones: Mapping[str, str]) -> bool:
    return "Chest" in bones  # A checked map has one if and only if it is a dog's.


def guess_dog_map(rig: Rig) -> dict[str, str]:
    """Empty for a rig that does not stand on four legs."""
    tree = Tree(rig)
    for first, second in combinations(tree.pairs()[:3], 2):
        if (up := _up_from_legs(rig, first, second)) is not None:
            return {role: rig.bones[bone] for role, bone in _by_shape(tree, first, second, up).items()}
    return {}


def from_humanoid_map(rig: Rig, bones: Mapping[str, str]) -> dict[str, str]:
    """Some animals are rigged with a humanoid's names. Empty for any other rig."""
    if any(role not in bones for role in humanoid.NEEDED) or not humanoid.is_on_all_fours(rig, bones):
        return {}
    same = {"Hips": "Hips", "Spine": "Spine1", "Chest": "Spine2", "Neck": "Neck", "Head": "Head"}
    for side in SIDES:
        for end, theirs in _AS_A_HUMANOID.items():
            same |= {side + end + part: side + their for part, their in zip(LEG_PARTS, theirs, strict=False)}
    return {role: bones[their] for role, their in same.items() if their in bones}


def check_dog_map(rig: Rig, bones: Mapping[str, str]) -> None:
    humanoid.check_roles(rig, bones, DOG_ROLES, DOG_NEEDED, "four-legged animal")
    at = {role: rig.heads[rig.bones.index(bone)] for role, bone in bones.items()}
    apart = [(leg + one, leg + other) for leg in LEGS for one, other in combinations(LEG_PARTS[:3], 2)]
    apart += [("LeftForeUpper", "LeftHindUpper"), ("Chest", "Head"), ("LeftHindCannon", "RightHindCannon")]
    for one, other in apart:
        if not length(at[one] - at[other]) > 1e-3 * np.ptp(rig.heads, axis=0).max():
            raise InputError(f"{rig.source}: {one} and {other} lie at one point. Correct its bone map.")


def _up_from_legs(rig: Rig, first: _Pair, second: _Pair) -> Array | None:
    """None unless both pairs of limbs hang the same way, across the trunk, and about as far."""
    tops, tips = ([rig.heads[[pair[1][at], pair[2][at]]].mean(axis=0) for pair in (first, second)] for at in (0, -1))
    forks = rig.heads[[first[0], second[0]]]
    legs, floor = forks - np.array(tips), unit(tips[1] - tips[0])
    up = unit(legs.sum(axis=0))
    is_level = abs(floor @ up) < 0.5 * _MOST_SLANT and abs(unit(tops[1] - tops[0]) @ up) < _MOST_SLANT
    return up if is_level and (unit(legs) @ up).min() > 0.8 else None


def _by_shape(tree: Tree, first: _Pair, second: _Pair, up: Array) -> dict[str, int]:
    rig = tree.rig
    trunk = set(tree.up_from(first[0])) ^ set(tree.up_from(second[0])) | {first[0], second[0]}
    taken = trunk | {chain[0] for pair in (first, second) for chain in pair[1:]}

    def beyond(pair: _Pair, other: _Pair) -> list[int]:
        """The branch that goes furthest on from the trunk: the neck, or the tail."""
        outwards = rig.heads[pair[0]] - rig.heads[other[0]]
        chains = [tree.down_from(one) for bone in sorted(trunk) for one in tree.children[bone] if one not in taken]
        past = [chain for chain in chains if (rig.heads[chain[-1]] - rig.heads[pair[0]]) @ outwards > 0]
        return max(past, key=lambda chain: float(rig.heads[chain[-1]] @ outwards), default=[])

    def is_front(pair: _Pair, other: _Pair) -> tuple[int, bool, int]:
        names = " ".join(rig.bones[bone] for bone in beyond(pair, other)).casefold()
        return ("head" in names) - ("tail" in names), bool(names), len(tree.up_from(pair[0]))

    fore, hind = (first, second) if is_front(first, second) > is_front(second, first) else (second, first)
    right, middle = cross(rig.heads[fore[0]] - rig.heads[hind[0]], up), rig.heads[[fore[0], hind[0]]].mean(axis=0)
    mapping = {"Hips": hind[0], "Chest": fore[0]}
    if between := sorted(trunk - {hind[0], fore[0]}):
        mapping["Spine"] = min(between, key=lambda bone: float(length(rig.heads[bone] - middle)[0]))
    for end, pair in (("Fore", fore), ("Hind", hind)):
        joints = _leg_joints(rig.heads[pair[1]], up, _HEIGHTS[end])
        for side, chain in zip(SIDES, sorted(pair[1:], key=lambda one: rig.heads[one[-1]] @ right), strict=True):
            mapping |= {side + end + part: chain[at] for part, at in zip(LEG_PARTS, joints, strict=False)}
    if tail := beyond(hind, fore):
        places = np.arange(4) if len(tail) < 5 else np.arange(4) * (len(tail) - 1) // 4
        mapping |= {role: tail[at] for role, at in zip(TAIL, places.tolist(), strict=True) if at < len(tail)}
    return mapping | _head(tree, beyond(fore, hind), right)


def _leg_joints(heads: Array, up: Array, usual: Sequence[float]) -> tuple[int, ...]:
    """Where in a chain the leg's joints are, among shoulder blades, twist bones and toes. It may have no paw's."""
    heights = (heads - heads[-1]) @ up + 0.04 * float((heads[0] - heads[-1]) @ up)
    walked = np.concatenate([[0.0], np.cumsum(length(np.diff(heads, axis=0)))])

    def misfit(joints: tuple[int, ...]) -> float:
        top = max(float(heights[joints[0]]), 1e-9)
        bent = sum(walked[b] - walked[a] - float(length(heads[b] - heads[a])[0]) for a, b in pairwise(joints))
        off = sum(abs(heights[at] / top - share) for at, share in zip(joints, usual, strict=False))
        return float(off + 2.0 * bent / top + 0.25 * (4 - len(joints)) + 0.3 * (1.0 - top / heights.max()))

    return min((one for count in (4, 3) for one in combinations(range(min(len(heads), 10)), count)), key=misfit)


def _head(tree: Tree, neck: list[int], right: Array) -> dict[str, int]:
    if not neck:
        return {}
    rig = tree.rig
    named = (at for at, bone in enumerate(neck) if "head" in rig.bones[bone].casefold())
    forking = (at for at, bone in enumerate(neck) if len(tree.children[bone]) > 1)
    skull = next(named, next(forking, max(0, len(neck) - 2)))
    mapping = {"Head": neck[skull]} | dict(zip(("Neck", "Nape"), neck[: skull : (skull + 1) // 2 or 1], strict=False))
    inside = [bone for bone in range(len(rig.bones)) if neck[skull] in tree.up_from(bone)[1:]]

    def called(pattern: str) -> list[int]:
        return [bone for bone in inside if re.search(pattern, rig.bones[bone], re.IGNORECASE)]

    mapping |= dict(zip(("Jaw",), called("jaw|chin"), strict=False))
    mapping |= dict(zip(("Tongue",), called("tongue"), strict=False))
    for side, sign in SIDES.items():
        ear = [bone for bone in called("(?<![br])ear") if sign * (rig.heads[bone] - rig.heads[neck[skull]]) @ right > 0]
        mapping |= dict(zip((side + "Ear", side + "EarTip"), ear, strict=False))
    return mapping
