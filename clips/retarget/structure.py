"""Finds our bones in a rig whose names say nothing, from how it branches."""

import numpy as np

from ..rotations import cross, dot, length, unit
from .motion import Rig
from .names import spread_over_spine
from .tree import Tree


def by_structure(rig: Rig) -> dict[str, str]:
    """Empty if the rig has not two pairs of limbs."""
    tree = Tree(rig)
    pairs = tree.pairs()[:2]
    if len(pairs) < 2:
        return {}

    def head_from(pair: tuple[int, list[int], list[int]]) -> list[int]:
        taken = {bone for other in pairs for bone in (*tree.up_from(other[0]), other[1][0], other[2][0])}
        spare = [child for child in tree.children[pair[0]] if child not in taken]
        return tree.down_from(max(spare, key=lambda child: tree.reach[child])) if spare else []

    legs, arms = sorted(pairs, key=lambda pair: (len(tree.up_from(pair[0])), bool(head_from(pair))))
    if not (neck := head_from(arms)):
        return {}
    skull = next((at for at, bone in enumerate(neck) if len(tree.children[bone]) > 1), None)
    if skull is None:
        skull = len(neck) - 1 - (len(neck) > 1 and rig.bones[neck[-1]].casefold().endswith(("end", "nub", "leaf")))
    above_hips = [bone for bone in tree.up_from(arms[0]) if bone not in tree.up_from(legs[0])]
    mapping = {"Hips": rig.bones[legs[0]], "Head": rig.bones[neck[skull]]}
    mapping |= spread_over_spine([rig.bones[bone] for bone in reversed(above_hips)])
    mapping |= {"Neck": rig.bones[neck[0]]} if skull else {}

    up, leg_joints = unit(rig.heads[arms[0]] - rig.heads[legs[0]]), tree.limb(legs[1])
    # Toes point forwards. With none, the rig is taken to face as most do: -Y, or +Z where Y is up.
    ahead = sum((rig.heads[leg[-1]] - rig.heads[leg[leg_joints[2]]] for leg in legs[1:]), np.zeros(3))
    left = cross(up, ahead if length(ahead) > 1e-6 else np.array((0.0, -1.0, 1.0)))
    for pair, roles in (
        (legs, ("", "UpLeg", "Leg", "Foot", "ToeBase")),
        (arms, ("Shoulder", "Arm", "ForeArm", "Hand")),
    ):
        start, middle, end = tree.limb(pair[1])
        chains = sorted(pair[1:], key=lambda chain: -float(dot(rig.heads[chain[middle]], left)[0]))
        for side, chain in zip(("Left", "Right"), chains, strict=True):
            places = zip(roles, (start - 1, start, middle, end, end + 1), strict=False)
            mapping |= {side + role: rig.bones[chain[at]] for role, at in places if role and 0 <= at < len(chain)}
    return mapping
