"""Where each listener's bones are at any moment, from their latest Cues."""

from collections.abc import Mapping, Sequence

import numpy as np

from ...base.errors import unknown_name
from ...base.intent import ListenerCue, Look
from ...cast.arrays import Floats, Ints
from ...cast.body import Body
from ...clips.quaternions import to_matrices
from .figures import BONES, PROPS
from .reels import Reel, Reels

FADE_S = 1.0
_LAG_S = 0.25
_BLINK_S, _SYLLABLES_HZ = 0.16, 3.7
_NECK, _HEAD = BONES.index("Neck"), BONES.index("Head")
_HOLDERS = [BONES.index(hand) for _, hand in PROPS]
_LIDS, _TALK = Look._fields.index("lids"), Look._fields.index("talk")
_NOW, _BEFORE, _GESTURE = range(3)
_FIRST, _FRAMES, _BEGAN, _RATE = range(4)


class Poses:
    def __init__(self, members: Sequence[str], bodies: Mapping[str, Body], grips: Floats, reels: Reels) -> None:
        count, self._members, self._reels, self._grips = len(members), members, reels, grips
        body = bodies[members[0]]
        kept = [body.bones.index(bone) for bone in BONES]
        self._heads = np.array([bodies[member].heads[kept] for member in members], np.float32)
        parents, depths = [0], [0]
        for own in kept[1:]:
            parents.append(kept.index(int(body.parents[own])))
            depths.append(depths[parents[-1]] + 1)
        generations = (np.flatnonzero(np.array(depths) == depth) for depth in range(1, max(depths) + 1))
        self._generations = [(bones, np.array(parents)[bones]) for bones in generations]
        self._blinks_s = 3.0 + 2.5 * (np.arange(count) * 0.618 % 1.0)
        self.forget()

    def forget(self) -> None:
        """As before the first Cue."""
        count = len(self._members)
        self._clips = [""] * count
        self._plays = np.ones((count, 3, 4))
        self._plays[:, _GESTURE, _BEGAN] = -np.inf
        self._faded_s = np.full(count, -np.inf)
        self._eased = np.zeros((count, 2, 2 + len(Look._fields)))
        """Head and face: where they were at `_eased_s`, and where they are going."""
        self._eased_s = np.zeros(count)

    def take(self, cue: ListenerCue) -> None:
        row, plays, is_first = cue.listener, self._plays[cue.listener], not self._clips[cue.listener]
        if cue.clip != self._clips[row]:
            if cue.at_s - self._faded_s[row] > FADE_S / 2:  # Or else what was fading out still shows most.
                plays[_BEFORE] = plays[_NOW]
            self._clips[row], self._faded_s[row] = cue.clip, -np.inf if is_first else cue.at_s
        first, frames, seconds = self._reel(row, cue.clip)
        plays[_NOW] = first, frames, cue.began_s, cue.tempo * frames / seconds
        if cue.gesture:
            first, frames, seconds = self._reel(row, cue.gesture)
            plays[_GESTURE] = first, frames, cue.at_s, cue.tempo * frames / seconds
        start, goal = self._eased[row]
        start[:] = goal + (start - goal) * _left(cue.at_s - self._eased_s[row])
        goal[:], self._eased_s[row] = (*cue.head, *cue.face), -np.inf if is_first else cue.at_s

    def at(self, time_s: float, rows: Ints) -> Floats:
        """A pose for each row, as a Skin takes it."""
        parts, eased = self.sampled(time_s, rows)
        count, bones = len(rows), len(BONES)
        # Row vectors: a bone's table is its rotation transposed, over its shift.
        world = np.zeros((count, bones + len(PROPS), 4, 4), np.float32)
        world[:, :bones, :3, :3] = turns = to_matrices(parts[:, :bones]).swapaxes(-1, -2)
        heads = self._heads[rows]
        world[:, :bones, 3, :3] = heads - (heads[:, :, None] @ turns)[:, :, 0]
        world[:, 0, 3, :3] += parts[:, -3, :3]
        world[..., 3, 3] = 1.0
        for children, parents in self._generations:
            world[:, children] = world[:, children] @ world[:, parents]
        held, sizes = world[:, _HOLDERS], parts[:, -2, : len(PROPS), None, None]
        world[:, bones:, :3] = held[:, :, :3] * sizes
        world[:, bones:, 3:] = held[:, :, 3:] + (1.0 - sizes) * (self._grips[rows, :, None] @ held[:, :, :3])
        face = eased[:, 2:, None, None] * world[:, None, _HEAD, :3, :3]
        return np.concatenate((world[..., :3].reshape(count, -1, 3), face.reshape(count, -1, 3)), 1, dtype=np.float32)

    def sampled(self, time_s: float | Floats, rows: Ints) -> tuple[Floats, Floats]:
        """The parts of a Reel's table, with the head's turn in them; and the head's angles with the face."""
        times, plays, table = np.broadcast_to(time_s, len(rows)), self._plays[rows], self._reels.table
        frames = (times[:, None] - plays[..., _BEGAN]) * plays[..., _RATE]
        frames[:, :_GESTURE] %= plays[:, :_GESTURE, _FRAMES]
        frames[:, _GESTURE] *= frames[:, _GESTURE] > 0
        frames[frames >= plays[..., _FRAMES]] = 0.0
        whole = frames.astype(np.intp)
        share, whole = (frames - whole).astype(np.float32), whole + plays[..., _FIRST].astype(np.intp)
        earlier = table[whole]
        now, before, gesture = (earlier + (table[whole + 1] - earlier) * share[..., None, None]).swapaxes(0, 1)
        faded = np.clip((times - self._faded_s[rows]) / FADE_S, 0.0, 1.0).astype(np.float32)
        parts = before + (now - before) * (faded * faded * (3.0 - 2.0 * faded))[:, None, None]
        parts[:, -2] = np.clip(3.0 * parts[:, -2] - 1.5, 0.0, 1.0)
        start, goal = self._eased[rows].swapaxes(0, 1)
        eased = goal + (start - goal) * _left(times - self._eased_s[rows])[:, None]
        eased[:, :2] = (eased[:, :2] + gesture[:, -1, :2]) * parts[:, -3, 3:]
        face = eased[:, 2:]
        face[(times + rows * 1.37) % self._blinks_s[rows] < _BLINK_S, _LIDS] = 1.0
        face[:, _TALK] *= np.abs(np.sin(times * (np.pi * _SYLLABLES_HZ) + rows))
        parts[:, _NECK : _HEAD + 1] = _turned(parts[:, _NECK : _HEAD + 1], np.radians(eased[:, :2]) / 2)
        turns = parts[:, : len(BONES)]
        turns /= np.sqrt(np.einsum("nbi,nbi->nb", turns, turns))[..., None]
        return parts, eased

    def _reel(self, row: int, clip: str) -> Reel:
        if (reel := self._reels.reels.get((self._members[row], clip))) is None:
            raise unknown_name("clip", clip, {name for _, name in self._reels.reels})
        return reel


def _left(seconds: Floats) -> Floats:
    """The share of a move that is still to come. It sets off gently."""
    lags = np.clip(seconds / _LAG_S, 0.0, 30.0) * 2.0
    left: Floats = (1.0 + lags) * np.exp(-lags)
    return left


def _turned(turns: Floats, angles: Floats) -> Floats:
    """Quaternions (row, bone, 4), each turned by its row's yaw and pitch. They are not of length 1."""
    c, a = np.tan(angles[:, :1] / 2), -np.tan(angles[:, 1:] / 2)
    b, (w, x, y, z) = a * c, turns.transpose(2, 0, 1)
    return np.stack(
        (w - a * x - b * y - c * z, x + a * w + b * z - c * y, y + b * w + c * x - a * z, z + c * w + a * y - b * x), -1
    )
