"""Mends left and right. A Kinect takes everyone to be facing it, so it swaps them for a person who turns their back."""

import numpy as np

from ..base.joints import JOINT, NAMES, TWINS
from .frames import Floats, Person

_ALL = np.array(TWINS)
_LEGS = np.array([twin if 12 <= joint < 20 else joint for joint, twin in enumerate(TWINS)])
_SHOULDERS, _HIPS = ((JOINT[f"{part}Left"], JOINT[f"{part}Right"]) for part in ("Shoulder", "Hip"))
_HANDS = [NAMES.index("HandLeft"), NAMES.index("HandRight")]
_OPPOSED = -0.35
"""The cosine beyond which two directions cannot belong to one body at one time."""
_FORGET_S, _CONVINCED_S, _BEFORE_THE_BODY_M = 1.0, 0.5, 0.2


def _rightwards(joints: Floats, pair: tuple[int, int]) -> Floats:
    span: Floats = joints[pair[1]] - joints[pair[0]]
    return span / max(float(span @ span) ** 0.5, 0.1)


class Sides:
    def __init__(self) -> None:
        self.swapped = False
        self._right = np.zeros(3)
        self._seen_s = self._doubted_from_s = -np.inf

    def mend(self, person: Person, time_s: float, heads_right: Floats | None = None) -> Person:
        """`heads_right` is where the headset's right side points, if known. Failing that, nobody spins at once."""
        right = _rightwards(person.joints, _SHOULDERS)
        if np.isfinite(right[0]):
            agreement = 0.0 if heads_right is None else float(right @ heads_right)
            if abs(agreement) > -_OPPOSED:
                self.swapped = agreement < 0
            elif time_s - self._seen_s > _FORGET_S or self._shows_its_front(person, time_s):
                self.swapped = False
            elif abs(continuity := float(right @ self._right)) > -_OPPOSED:
                self.swapped = continuity < 0
            self._right, self._seen_s = -right if self.swapped else right, time_s
        order = _ALL if self.swapped else None
        if right @ _rightwards(person.joints, _HIPS) < _OPPOSED:
            order = _LEGS if order is None else order[_LEGS]
        return person if order is None else Person(person.id, person.joints[order], person.states[order])

    def _shows_its_front(self, person: Person, time_s: float) -> bool:
        """Hands are not held far behind the back for long. This undoes a wrong guess, which would otherwise last."""
        depths = person.joints[:, 2]
        if not (self.swapped and depths[JOINT["SpineMid"]] - depths[_HANDS].mean() > _BEFORE_THE_BODY_M):
            self._doubted_from_s = time_s
        return time_s - self._doubted_from_s > _CONVINCED_S
