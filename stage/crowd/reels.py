"""Every clip of every member as rows of one table, so that a whole crowd is sampled at once."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from ...cast.arrays import Floats
from ...cast.body import Body
from ...clips.index import ClipInfo
from ...clips.quaternions import to_matrices
from ...clips.rotations import unit
from ...clips.store import SolvedClip
from .figures import BONES, PROPS

FPS = 30
_AT_THE_FACE_M, _HELD_HEADS_FREEDOM = 0.24, 0.2


class Reel(NamedTuple):
    first: int
    frames: int
    """Not counting the last, which closes the loop."""
    seconds: float


class Reels:
    def __init__(self, clips: Sequence[ClipInfo], solved: Mapping[str, tuple[Body, Mapping[str, SolvedClip]]]) -> None:
        self.reels: dict[tuple[str, str], Reel] = {}
        tables, first = [], 0
        for member, (body, own) in solved.items():
            for clip in clips:
                tables.append(_table(clip, own[clip.name], body))
                self.reels[member, clip.name] = Reel(first, len(tables[-1]) - 1, clip.seconds)
                first += len(tables[-1])
        self.table: Floats = np.concatenate(tables).astype(np.float32)
        """(frame, part, 4). The parts: each bone's turn on its parent, in the rig's axes; the hips' shift with the
        head's freedom to turn; the size of each prop; and how far the head has turned and risen since the start."""


def _table(clip: ClipInfo, solved: SolvedClip, body: Body) -> Floats:
    times = np.linspace(0.0, clip.seconds, max(1, round(clip.seconds * FPS)) + 1)

    def sampled(name: str) -> Floats:
        keys = solved.keys[name]
        return np.column_stack([np.interp(times, keys[:, 0], column) for column in keys.T[1:]])

    table = np.zeros((len(times), len(BONES) + 3, 4))
    turns = {-1: np.eye(3)}
    heads: dict[int, Floats] = {}
    for number, bone in enumerate(BONES):
        own, parent = body.bones.index(bone), int(body.parents[body.bones.index(bone)])
        turn = unit(sampled(f"{bone}.rotation_quaternion"))
        turn[:, 1:] = turn[:, 1:] @ body.rest[own].T
        table[:, number] = turn * np.copysign(1.0, turn[:, :1])
        turns[own] = turns[parent] @ to_matrices(turn)
        heads[own] = heads[parent] + turns[parent] @ (body.heads[own] - body.heads[parent]) if number else np.zeros(3)
    head, *wrists = (body.bones.index(bone) for bone in ("Head", "LeftHand", "RightHand"))
    # A head that rests on a hand would turn out of it.
    is_held = min(np.linalg.norm(heads[wrist] - heads[head], axis=1).mean() for wrist in wrists) < _AT_THE_FACE_M
    table[:, -3, :3] = sampled("Hips.location") @ body.rest[0].T
    table[:, -3, 3] = _HELD_HEADS_FREEDOM if is_held else 1.0
    table[:, -2, : len(PROPS)] = [context in clip.contexts for context, _ in PROPS]
    ahead = -turns[head][..., 1]
    angles = np.column_stack((np.arctan2(ahead[:, 0], -ahead[:, 1]), np.arcsin(ahead[:, 2].clip(-1, 1))))
    table[:, -1, :2] = np.degrees(angles - angles[0])
    return table
