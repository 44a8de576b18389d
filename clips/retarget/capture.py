"""From any humanoid's motion to a Take."""

from collections.abc import Mapping
from functools import cache

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from ..curves import Array
from ..quaternions import from_matrices, halfway
from ..rotations import UP, X, Y, Z, about, rotated, shortest_arc, unit
from ..standard import ANKLE_M, BONES, FINGERS, LEG_M, PARENTS, SIDES
from ..take import FPS, Take
from .mapping import check_map, guess_map
from .motion import Motion, without_rest_frame
from .rest import Joints, ankle_height, leg_length, rest_turns, sole_offsets

_RELAXED_DEG = {"Index": (12, 22, 10), "Middle": (18, 28, 13), "Ring": (22, 33, 15), "Pinky": (25, 36, 16)}
_RELAXED_THUMB_DEG = 14.0
_BETWEEN = {"Spine": ("Hips", "Spine2"), "Spine1": ("Spine", "Spine2"), "Neck": ("Spine2", "Head")}
_AIRBORNE_M = 0.15
_FLOOR_REACH_S, _MOST_SLOPE_M = 0.5, 0.1


def capture(motion: Motion, bones: Mapping[str, str] | None = None) -> Take:
    """`bones` gives the rig's bone for each of ours; by default it is guessed."""
    given, motion = motion, without_rest_frame(motion)
    rig = motion.rig
    bones = guess_map(rig).bones if bones is None else bones
    check_map(rig, bones)
    rows = {role: rig.bones.index(bone) for role, bone in bones.items() if role in BONES}
    rest_upright = upright({role: rig.heads[row] for role, row in rows.items()})
    joints = {role: rest_upright @ rig.heads[row] for role, row in rows.items()}
    at_rest, on_floor = rest_turns(joints), ankle_height(joints)
    world = _world_upright(motion, rows, rest_upright) if on_floor is None else rest_upright
    turns = {role: world @ motion.turns[row] @ (rest_upright.T @ at_rest[role]) for role, row in rows.items()}
    for side in SIDES if on_floor is None or motion is not given else ():
        _lay_flat(turns, side, (motion.heads[rows[f"{side}Foot"]] @ world.T)[:, Z])
    _fill_in(turns, at_rest)

    scale = LEG_M / leg_length(joints)
    ankle = ANKLE_M / scale if on_floor is None else on_floor
    hips = (motion.heads[rows["LeftUpLeg"]] + motion.heads[rows["RightUpLeg"]]) @ world.T * (scale / 2)
    feet = [
        (motion.heads[rows[f"{side}Foot"]] @ world.T)[:, None]
        + rotated(turns[f"{side}Foot"][:, None], sole_offsets(joints, at_rest, side, ankle))
        for side in SIDES
    ]
    soles = np.stack(feet, axis=1) * scale
    floor = _floor(soles[..., Z].min(axis=(1, 2)), motion.seconds, known=on_floor is not None)
    hips[:, Z] += ANKLE_M - ankle * scale - floor
    soles[..., Z] -= floor[:, None, None]
    take = Take(motion.seconds, from_matrices(np.stack([turns[bone] for bone in BONES], axis=1)), hips, soles)
    return take if take.frames == max(1, round(take.seconds * FPS)) + 1 else take.trimmed(0.0, take.seconds)


def _floor(lowest: Array, seconds: float, *, known: bool) -> Array:
    """Its height at each frame. An animator's floor is level, but a captured one may slope by a few centimetres."""
    level = float(np.percentile(lowest, 5))
    if known:
        return np.full_like(lowest, 0.0 if level > _AIRBORNE_M else level)
    reach = max(1, round(_FLOOR_REACH_S * len(lowest) / seconds))

    def around(values: Array) -> Array:
        return sliding_window_view(np.pad(values, reach, mode="edge"), 2 * reach + 1)

    nearby = around(around(around(lowest).min(axis=1)).max(axis=1)).mean(axis=1)
    return np.asarray(np.clip(nearby, level - _MOST_SLOPE_M, level + _MOST_SLOPE_M))


def upright(joints: Joints) -> Array:
    """The turn that brings a rig's up axis to Z."""
    return axis_to_z(joints["Head"] - (joints["LeftFoot"] + joints["RightFoot"]) / 2)


def axis_to_z(direction: Array) -> Array:
    axis = int(np.abs(direction).argmax())
    if axis == Z:
        return about(X, 0.0 if direction[Z] > 0 else 180.0)
    return shortest_arc(np.eye(3)[axis] * np.sign(direction[axis]), UP)


def _world_upright(motion: Motion, rows: Mapping[str, int], as_at_rest: Array) -> Array:
    """Some files turn the root in every frame to make another axis up. Feet that are always under the head tell."""
    feet = (motion.heads[rows["LeftFoot"]] + motion.heads[rows["RightFoot"]]) / 2
    body = np.median(unit(motion.heads[rows["Head"]] - feet), axis=0)
    other, leg = axis_to_z(body), motion.rig.heads[rows["LeftUpLeg"]] - motion.rig.heads[rows["LeftFoot"]]
    if np.allclose(other, as_at_rest) or (other @ body)[Z] < 0.9:
        return as_at_rest

    def is_by_the_floor(points: Array, turn: Array) -> bool:
        return bool(abs(np.median((points @ turn.T)[:, Z]) / np.linalg.norm(leg) - 0.15) < 0.2)

    lies_down = is_by_the_floor(feet, as_at_rest) and is_by_the_floor(motion.heads[rows["Head"]], as_at_rest)
    return other if is_by_the_floor(feet, other) and not lies_down else as_at_rest


def _lay_flat(turns: dict[str, Array], side: str, ankle_heights: Array) -> None:
    """For captured motion, whose rest pose is a guess: a standing foot is flat when its ankle is at its lowest."""
    lowest = ankle_heights <= np.percentile(ankle_heights, 20)
    if np.median(turns[f"{side}Leg"][lowest, Z, Z]) > 0.7:
        for bone in {f"{side}Foot", f"{side}ToeBase"} & turns.keys():
            turns[bone] = turns[bone] @ shortest_arc(UP, np.median(turns[bone][lowest, Z], axis=0))


def _fill_in(turns: dict[str, Array], at_rest: Mapping[str, Array]) -> None:
    """Gives the bones that the rig lacks, and fingers that were never captured, something natural to do."""
    turns.setdefault("Spine2", turns.get("Spine1", turns.get("Spine", turns["Hips"])))
    for bone, (below, above) in _BETWEEN.items():
        if bone not in turns:
            turns[bone] = halfway(turns[below], turns[above])
    for side, sign in SIDES.items():
        hand = f"{side}Hand"
        for finger in FINGERS:
            chain = [f"{hand}{finger}{joint}" for joint in (1, 2, 3)]
            untouched = (
                np.abs(turns[bone] - turns[hand] @ (at_rest[hand].T @ at_rest[bone])).max() <= 0.02
                for bone in chain
                if bone in turns
            )
            if chain[2] not in turns or all(untouched):  # Fingers of two joints are a converter's, and not captured.
                turns.update(zip(chain, turns[hand] @ _relaxed(finger, sign), strict=True))
    for bone in BONES:
        if bone not in turns:
            turns[bone] = turns[PARENTS[bone]]


@cache
def _relaxed(finger: str, sign: float) -> Array:
    """(joints, 1, 3, 3)."""
    if finger == "Thumb":
        return about(Z, np.full((3, 1), sign * _RELAXED_THUMB_DEG))
    return about(Y, sign * np.cumsum(_RELAXED_DEG[finger], dtype=float)[:, None])
