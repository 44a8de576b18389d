"""Takes the jitter out of a skeleton, and carries on the joints that are lost.

The filter is Casiez, Roussel and Vogel's One Euro: it smooths a slow joint much, and a fast one hardly at all.
"""

import math

import numpy as np

from ..base.joints import NAMES, PARENTS, PARENTS_FIRST, USUAL_OFFSETS
from .frames import LOST, TRACKED, Floats, Person

_AT_REST_HZ, _HZ_PER_M_S, _SPEED_HZ = 1.2, 14.0, 2.5
_INFERRED_SHARE = 0.4
"""Of the cut-off, for a joint that the sensor only guesses."""
_FASTEST_M_S = 10.0
_RELAX_S = 1.5
_USUAL = np.array(USUAL_OFFSETS)[:, [0, 2, 1]] * (1.0, 1.0, -1.0)
"""In the sensor's frame, for someone who faces it."""
_PARENTS = list(PARENTS)


def _share(cut_off_hz: Floats | float, seconds: float) -> Floats | float:
    pull = math.tau * seconds * cut_off_hz
    return pull / (pull + 1.0)


class Steadier:
    def __init__(self) -> None:
        self.seen_s = np.full(len(NAMES), -np.inf)
        """When each joint was last there."""
        self.resumed = np.zeros(len(NAMES), bool)
        self._joints = np.zeros((len(NAMES), 3))
        self._velocity = np.zeros((len(NAMES), 3))
        self._time_s = -math.inf

    def step(self, person: Person, time_s: float, gap_s: float) -> Floats:
        """Every joint, with none left out. One that was missing for over `gap_s` goes straight to its new place."""
        seconds, self._time_s = max(time_s - self._time_s, 1e-3), time_s
        known = person.states != LOST
        self.resumed = known & (time_s - self.seen_s > gap_s)
        self.seen_s[known] = time_s
        if seconds > gap_s:
            self._joints, self._velocity = _completed(person.joints, known, _USUAL), np.zeros_like(self._velocity)
            return self._joints
        before, step = self._joints, np.where(known[:, None], person.joints - self._joints, 0.0)
        step *= np.minimum(1.0, _FASTEST_M_S * seconds / (_lengths(step) + 1e-9))[:, None]
        self._velocity += (step / seconds - self._velocity) * _share(_SPEED_HZ, seconds)
        cut_off = _AT_REST_HZ + _HZ_PER_M_S * _lengths(self._velocity)
        cut_off[person.states != TRACKED] *= _INFERRED_SHARE
        self._joints = self._joints + (step.T * _share(cut_off, seconds)).T
        if self.resumed.any():
            self._joints[self.resumed], self._velocity[self.resumed] = person.joints[self.resumed], 0.0
        if not known.all():  # A lost joint goes with its parent, and sinks to where it usually is.
            offsets = before - before[_PARENTS]
            self._joints = _completed(self._joints, known, offsets + (_USUAL - offsets) * min(1.0, seconds / _RELAX_S))
        return self._joints


def _lengths(vectors: Floats) -> Floats:
    lengths: Floats = np.sqrt((vectors * vectors).sum(axis=1))
    return lengths


def usual_skeleton() -> Floats:
    """Of someone who stands facing the sensor, with the base of the spine at the origin."""
    return _completed(np.zeros_like(_USUAL), np.arange(len(NAMES)) == 0, _USUAL)


def _completed(joints: Floats, known: np.typing.NDArray[np.bool_], offsets: Floats) -> Floats:
    whole, is_known = joints.copy(), known.tolist()
    if not is_known[0]:
        joint = next(joint for joint in PARENTS_FIRST if is_known[joint])
        whole[0] = whole[joint]
        while joint:
            whole[0] -= offsets[joint]
            joint = PARENTS[joint]
    for joint in PARENTS_FIRST[1:]:
        if not is_known[joint]:
            whole[joint] = whole[PARENTS[joint]] + offsets[joint]
    return whole
