"""Which bones move each point of a dog's skin."""

from collections.abc import Sequence

import numpy as np

from ..cast.arrays import Floats, ramp, unit
from .anatomy import Anatomy
from .fields import length
from .skeleton import BONES, LEG_PARTS, SIDES, TAIL, TRUNK

_SOFTNESS_M = 0.013
_TRUNK_BENDS_M = (0.13, 0.1, 0.075, 0.05, 0.035)
_LEG_BENDS_M = (0.04, 0.025, 0.018)


def rigid(bone: str, count: int) -> Floats:
    weights = np.zeros((count, len(BONES)), np.float32)
    weights[:, BONES.index(bone)] = 1.0
    return weights


def handed_on(weights: Floats, bone: str, share: Floats) -> Floats:
    """With `share` of each point given over to `bone`."""
    weights = weights * (1.0 - share[:, None])
    weights[:, BONES.index(bone)] += share
    return weights


def skin_weights(anatomy: Anatomy, points: Floats) -> Floats:
    """A point goes with the parts that it is nearest, and within a part with the bone that it lies along."""
    joints = anatomy.breed.joints
    trunk = _along(anatomy, points, TRUNK, _TRUNK_BENDS_M)
    trunk = handed_on(
        trunk, "Head", ramp(anatomy.skull(points), 0.022, 0.004) * ramp(anatomy.past_collar(points), 0.01, 0.05)
    )
    parts = [(anatomy.upper(points), trunk)]
    tail = _along(anatomy, points, ("Hips", *TAIL), (0.03, 0.04, 0.04, 0.04))
    parts.append((anatomy.tail(points), tail))
    for side, sign in SIDES.items():
        for end, field in anatomy.legs.items():
            bones = [side + end + part for part in LEG_PARTS]
            socket_m = joints[bones[0]][2]
            on_trunk = ramp(points[:, 2], socket_m - 0.09, socket_m + 0.06)[:, None]
            leg = _along(anatomy, points, bones, _LEG_BENDS_M) * (1.0 - on_trunk) + trunk * on_trunk
            parts.append((field(points * (sign, 1.0, 1.0)), leg))
    nearest = np.min([distances for distances, _ in parts], axis=0)
    weights = np.sum([np.exp((nearest - far) / _SOFTNESS_M)[:, None] * part for far, part in parts], axis=0)
    weights /= weights.sum(axis=1, keepdims=True)
    for side in SIDES:
        from_brow = length(points - np.array(joints[side + "Brow"])) / anatomy.breed.head
        weights = handed_on(weights, side + "Brow", ramp(from_brow, 0.03, 0.01))
    return np.asarray(weights)


def _along(anatomy: Anatomy, points: Floats, bones: Sequence[str], bends_m: Sequence[float]) -> Floats:
    heads = np.array([anatomy.breed.joints[bone] for bone in bones])
    ways = unit(np.diff(heads, axis=0))
    across = unit(ways + np.concatenate([ways[1:], ways[-1:]]))
    weights, passed = rigid(bones[0], len(points)), np.ones(len(points))
    for before, bone, head, normal, bend_m in zip(bones, bones[1:], heads[1:], across, bends_m, strict=False):
        passed = passed * ramp((points - head) @ normal, -bend_m, bend_m)
        weights[:, BONES.index(before)] -= passed
        weights[:, BONES.index(bone)] += passed
    return weights
