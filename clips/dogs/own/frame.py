"""Stands a user's animal on our floor, and measures it."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from ....dogs.breeds import BREEDS
from ....dogs.skeleton import GRIP, JOINTS, LEGS, PARENTS, REFERENCE_LEG_M, SIDES, TAIL, Frame
from ...curves import Array
from ...retarget.capture import axis_to_z
from ...retarget.motion import Rig
from ...rotations import Y, Z, about, length

_LIKELY_LEGS_M, _USUAL_LEG_M = (0.15, 0.65), 0.36
_RETRIEVER = BREEDS["retriever"].frame
_Joints = dict[str, Array]


def standing(rig: Rig, bones: Mapping[str, str], skin: Array | None = None) -> Array:
    """The matrix that stands it on z = 0, facing +Y, at a dog's size. With no skin, the toes' bones tell the floor."""
    at = {role: rig.heads[rig.bones.index(bone)] for role, bone in bones.items()}
    sockets, wrists = (np.array([at[leg + part] for leg in LEGS]) for part in ("Upper", "Cannon"))
    turn = axis_to_z((sockets - wrists).sum(axis=0))
    x, y, _ = turn @ (sockets[:2] - sockets[2:]).sum(axis=0)
    turn = about(Z, np.degrees(np.arctan2(x, y))) @ turn
    middle = turn @ sockets.mean(axis=0)
    floor = float((skin @ turn.T)[:, Z].min()) if skin is not None else _floor_under_toes(rig, bones, turn, middle[Z])
    leg_m = middle[Z] - floor
    likely = (scale for scale in (1.0, 0.01) if _LIKELY_LEGS_M[0] <= leg_m * scale <= _LIKELY_LEGS_M[1])
    scale, matrix = next(likely, _USUAL_LEG_M / leg_m), np.eye(4)
    matrix[:3, :3], matrix[:3, 3] = turn * scale, np.array((*middle[:2], floor)) * -scale
    return matrix


def placed(matrix: Array, points: Array) -> Array:
    moved: Array = points @ matrix[:3, :3].T + matrix[:3, 3]
    return moved


def bare_frame(rig: Rig, bones: Mapping[str, str], matrix: Array) -> Frame:
    """What the rig lacks is put where a retriever has it."""
    at = {role: placed(matrix, rig.heads[rig.bones.index(bone)]) for role, bone in bones.items()}
    fore, hind = ((at[f"Left{end}Upper"] + at[f"Right{end}Upper"]) / 2 for end in ("Fore", "Hind"))
    scale = (fore[Z] + hind[Z]) / 2 / REFERENCE_LEG_M
    # The trunk turns about the same points in every dog, wherever a rigger has put its bones.
    at |= {"Hips": hind, "Chest": fore + 0.12 * (hind - fore), "Spine": (fore + hind) / 2}
    at.setdefault("Neck", (at["Chest"] + at["Head"]) / 2)
    at.setdefault("Nape", (at["Neck"] + at["Head"]) / 2)
    for leg in LEGS:
        x, y, z = at[leg + "Cannon"]
        at.setdefault(leg + "Paw", np.array((x, y, min(0.5 * z, 0.028 * scale))))
    for side in SIDES:
        if (ear := at.get(side + "Ear")) is not None:
            at.setdefault(side + "EarTip", ear + 0.3 * (ear - at["Head"]))
    for first, second, third in zip(TAIL, TAIL[1:], (*TAIL[2:], "TailEnd"), strict=False):
        if first in at and second in at:
            at.setdefault(third, 2 * at[second] - at[first])
    parents = PARENTS | {"TailEnd": TAIL[-1], "Back": "Spine"}
    for joint in (joint for joint in JOINTS if joint not in at):
        usual = np.subtract(_RETRIEVER.joints[joint], _RETRIEVER.joints[parents[joint]])
        at[joint] = at[parents[joint]] + usual * scale / _RETRIEVER.scale
    elbows_down_m = fore[Z] - 1.05 * length(at["LeftForeLower"] - at["LeftForeUpper"])[0]
    return Frame(_plain(at), float(np.clip(elbows_down_m, 0.3 * fore[Z], 0.62 * fore[Z])), 0.72 * float(hind[Z]))


def fleshed(frame: Frame, skin: Array, owners: Mapping[str, Array]) -> Frame:
    """With the mouth, the back and the chest's depth from the skin. `owners` has the vertices that each bone leads."""
    at = {joint: np.array(place) for joint, place in frame.joints.items()}

    def of(*roles: str) -> Array:
        return np.concatenate([skin[:0], *(skin[owners[role]] for role in roles if role in owners)])

    if len(head := of("Head", "Jaw")):
        tip = head[:, Y].max() - 0.035 * frame.scale
        at[GRIP] = np.array((0.0, tip, np.percentile(head[head[:, Y] > tip - 0.02 * frame.scale, Z], 5)))
    if len(tail := of(*TAIL[1:])):
        at["TailEnd"] = tail[length(tail - at[TAIL[0]]).argmax()] * (0, 1, 1)
        at["TailEnd"] = at["TailEnd"] if length(at["TailEnd"] - at[TAIL[-1]]) > 0.01 else 2 * at[TAIL[3]] - at[TAIL[2]]
    trunk, drop_m = of("Hips", "Spine", "Chest"), frame.fore_drop_m
    if len(ribs := trunk[(trunk[:, Y] > at["Spine"][Y] - 0.05 * frame.scale) & (trunk[:, Y] < at["Chest"][Y])]):
        at["Back"] = np.array((0.0, at["Spine"][Y], np.percentile(ribs[:, Z], 95)))
        drop_m = float(np.clip(ribs[:, Z].min(), 0.7 * drop_m, drop_m))
    return replace(frame, joints=_plain(at), fore_drop_m=drop_m)


def nose_ahead_m(frame: Frame) -> float:
    """How much further ahead its mouth is than the core will take it to be, knowing only its size."""
    return frame.joints[GRIP][Y] - _RETRIEVER.joints[GRIP][Y] * frame.scale / _RETRIEVER.scale


def _floor_under_toes(rig: Rig, bones: Mapping[str, str], turn: Array, sockets_z: float) -> float:
    below = {rig.bones.index(bones[leg + "Cannon"]) for leg in LEGS}
    for bone, parent in enumerate(rig.parents):
        below |= {bone} if parent in below else set()
    lowest = float((rig.heads[sorted(below)] @ turn.T)[:, Z].min())
    return lowest - 0.04 * (sockets_z - lowest)


def _plain(joints: _Joints) -> dict[str, tuple[float, float, float]]:
    return {name: (float(x), float(y), float(z)) for name, (x, y, z) in joints.items()}
