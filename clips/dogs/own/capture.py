"""Turns a four-legged rig's motion into a dog's channels, which undoes what the Poser does."""

from collections.abc import Mapping

import numpy as np

from ....dogs.skeleton import LEGS, SIDES, TAIL, Frame
from ...curves import Array
from ...retarget.motion import Motion
from ...rotations import X, Y, Z, about, inverse, length, rotated, unit
from ...take import sampled
from ..channels import CHANNELS, COLUMNS, LEAN_DEG_PER_M
from ..poser import JAW_DEG, tail_channel
from ..take import DogTake, footfalls
from .frame import bare_frame, placed

_PLANTED_M, _LEAST_STRIDE_M = 0.014, 0.12
"""For the reference dog. A paw's joint rises a little as it rolls over its toes."""
_ROWS_PER_S = 90
_Channels = dict[str, Array]


def capture_dog(motion: Motion, bones: Mapping[str, str], matrix: Array) -> DogTake:
    """`matrix` stands the rig on the floor."""
    body = _Body(motion, bones, matrix)
    channels = _trunk(body)
    channels |= _head_and_tail(body, channels)
    metres = _legs(body, channels)
    rows = np.zeros((motion.heads.shape[1], len(CHANNELS)))
    for name, values in channels.items():
        rows[:, COLUMNS[name]] = values
    rows = sampled(rows, np.linspace(0, len(rows) - 1, max(1, round(motion.seconds * _ROWS_PER_S)) + 1))
    for leg in LEGS:
        rows[:, COLUMNS[f"{leg}.up"]] = np.maximum(rows[:, COLUMNS[f"{leg}.up"]], 0.0)
    falls = footfalls(rows, motion.seconds) if metres else ()
    for leg in LEGS if metres else ():
        rows[:, COLUMNS[f"{leg}.sweep"]] = rows[:, COLUMNS[f"{leg}.travel"]] * (len(falls) or 1) / metres
    return DogTake(motion.seconds, rows, metres, falls)


class _Body:
    """The motion in the dog's own frame, with its steady travel taken out."""

    def __init__(self, motion: Motion, bones: Mapping[str, str], matrix: Array) -> None:
        self.frame: Frame = bare_frame(motion.rig, bones, matrix)
        self.rest = {name: np.array(place) for name, place in self.frame.joints.items()}
        turn, rows = unit(matrix[:3, :3]), {role: motion.rig.bones.index(bone) for role, bone in bones.items()}
        turns = {role: turn @ motion.turns[row] @ turn.T for role, row in rows.items()}
        at = {role: placed(matrix, motion.heads[row]) for role, row in rows.items()}
        for leg in LEGS:
            wrist, paw = leg + "Cannon", leg + "Paw"
            at.setdefault(paw, at[wrist] + rotated(turns[wrist], self.rest[paw] - self.rest[wrist]))
            turns.setdefault(paw, turns[wrist])
        at.setdefault("Neck", (at["Chest"] + at["Head"]) / 2)
        at["Fore"], at["Hips"] = ((at[f"Left{end}Upper"] + at[f"Right{end}Upper"]) / 2 for end in ("Fore", "Hind"))
        self.rest["Fore"] = (self.rest["LeftForeUpper"] + self.rest["RightForeUpper"]) / 2
        middle, leg_m = (at["Fore"] + at["Hips"]) / 2 * (1, 1, 0), self.rest["Hips"][Z]
        heading = _yaw((at["Fore"] - at["Hips"]).mean(axis=0))
        facing = about(Z, -heading * (abs(heading) > 30.0))
        travels, is_elsewhere = (length(way) > leg_m for way in (middle[-1] - middle[0], middle[0]))
        path = np.linspace(middle[0], middle[-1], len(middle)) if travels else middle[0] * is_elsewhere
        self.at = {role: (places - path) @ facing.T for role, places in at.items()}
        self.turns = {role: facing @ turned for role, turned in turns.items()}

    def pitch_gained(self, start: str, end: str, unrolled: Array) -> Array:
        way = rotated(unrolled, self.at[end] - self.at[start])
        gained: Array = _pitch(way) - _pitch(self.rest[end] - self.rest[start])
        return gained


def _trunk(body: _Body) -> _Channels:
    frame, at, rest = body.frame, body.at, body.rest
    hips, chest = body.turns["Hips"], body.turns["Chest"]
    across = hips[..., X] + chest[..., X]
    roll = _unwrapped(np.arctan2(-across[:, Z], across[:, X]))
    unrolled = about(Y, -roll)
    (hip_yaw, hip_pitch, hip_roll), (yaw, pitch, chest_roll) = _angles(unrolled @ hips), _angles(unrolled @ chest)
    trunk, usual = rotated(unrolled, at["Fore"] - at["Hips"]), rest["Fore"] - rest["Hips"]
    hind_m, rise_m = rest["Hips"][Z] - at["Hips"][:, Z], np.sin(np.radians(_pitch(trunk))) * length(usual)
    slope = np.arcsin(np.clip(rise_m / length(usual), -0.85, 0.85))
    gathered_m = usual[Y] - length(usual) * np.cos(slope)
    return {
        "right": at["Hips"][:, X] / frame.scale,
        "ahead": (at["Hips"][:, Y] - rest["Hips"][Y] - gathered_m) / frame.scale,
        "hind_down": hind_m / frame.hind_drop_m,
        "fore_down": (usual[Z] + hind_m - length(usual) * np.sin(slope)) / frame.fore_drop_m,
        "rear": _pitch(trunk) - np.degrees(slope),
        "roll": roll,
        "arch": np.clip((hip_pitch - pitch) / 2, -18.0, 18.0),
        "bend": np.clip((yaw - hip_yaw) / 2.4, -20.0, 20.0),
        "hip_roll": hip_roll,
        "chest_roll": chest_roll,
    }


def _head_and_tail(body: _Body, trunk: _Channels) -> _Channels:
    unrolled, turns = about(Y, -trunk["roll"]), body.turns
    channels = dict(zip(("head_yaw", "head", "tilt"), _angles(unrolled @ turns["Head"]), strict=True))
    channels["neck"] = body.pitch_gained("Neck", "Head", unrolled)
    neck = rotated(unrolled, body.at["Head"] - body.at["Neck"])
    channels["neck_yaw"] = -np.degrees(np.arcsin(unit(neck)[:, X]))
    # Gaze would add to a head that the clip has already thrown far up or down.
    channels["absorbed"] = np.clip((np.abs(channels["head"]) + np.abs(trunk["roll"]) - 25.0) / 20.0, 0.0, 1.0)
    if "Jaw" in turns:
        channels["jaw"] = np.clip(-_angles(inverse(turns["Head"]) @ turns["Jaw"])[1] / JAW_DEG, 0.0, 1.0)
    if len(tail := [bone for bone in TAIL if bone in turns]) > 1:
        way = rotated(unrolled, body.at[tail[-1]] - body.at[tail[0]]) * (1, -1, 1)
        channels["tail"] = tail_channel(_pitch(way), body.pitch_gained("Hips", "Fore", unrolled))
    return channels


def _legs(body: _Body, channels: _Channels) -> float:
    """Adds their channels, and gives how far they carry the reference dog: 0 unless all four take steps."""
    scale, moved = body.frame.scale, {leg: body.at[leg + "Paw"] - body.rest[leg + "Paw"] for leg in LEGS}
    metres = _metres(np.array(list(moved.values())) / scale)
    gathered = (body.at["Hips"][:, Y] - body.rest["Hips"][Y]) / scale - channels["ahead"]
    for leg in LEGS:
        right, ahead, up = (moved[leg] / scale).T
        ahead = ahead - gathered * ("Hind" in leg)
        travel = (ahead - (ahead.max() + ahead.min()) / 2) * bool(metres)
        own = {
            "out": right * SIDES[leg[:-4]],
            "ahead": ahead - travel,
            "travel": travel,
            "up": up - (up.min() if metres else np.clip(up.min(), 0.0, _PLANTED_M)) - _PLANTED_M,
            "cannon": _swing(body.turns[leg + "Cannon"]) - LEAN_DEG_PER_M * travel,
            "paw": _swing(body.turns[leg + "Paw"]),
        }
        channels |= {f"{leg}.{name}": values for name, values in own.items()}
    return metres


def _metres(paws: Array) -> float:
    """The ground goes by as fast as the paws that are on it go back."""
    is_down = paws[..., Z] < paws[..., Z].min(axis=1, keepdims=True) + 2 * _PLANTED_M
    steps, stays = -np.diff(paws[..., Y]), is_down[:, 1:] & is_down[:, :-1]
    if not stays.any() or is_down.all(axis=1).any() or np.ptp(paws[..., Y], axis=1).min() < _LEAST_STRIDE_M:
        return 0.0
    metres = float(np.median(steps[stays])) * steps.shape[1]
    return metres if metres > 2 * _LEAST_STRIDE_M else 0.0


def _angles(turns: Array) -> tuple[Array, Array, Array]:
    """The yaw, pitch and roll that `angled` takes."""
    ahead = turns[..., Y]
    roll = np.arctan2(-turns[:, Z, X], turns[:, Z, Z])
    return _unwrapped(np.radians(_yaw(ahead))), np.degrees(np.arcsin(ahead[:, Z].clip(-1, 1))), _unwrapped(roll)


def _swing(turns: Array) -> Array:
    return _unwrapped(np.arctan2(turns[:, Z, Y] - turns[:, Y, Z], turns[:, Y, Y] + turns[:, Z, Z]))


def _pitch(ways: Array) -> Array:
    degrees: Array = np.degrees(np.arctan2(ways[..., Z], np.copysign(length(ways[..., :2])[..., 0], ways[..., Y])))
    return degrees


def _yaw(ways: Array) -> Array:
    degrees: Array = np.degrees(np.arctan2(-ways[..., X], ways[..., Y]))
    return degrees


def _unwrapped(radians: Array) -> Array:
    degrees: Array = np.degrees(np.unwrap(radians))
    return degrees
