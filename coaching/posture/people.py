"""Simulated people: their proportions, and the habits by which each holds a posture in their own way."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from ...sensors.frames import Floats

_WANDER = 0.2
"""How far a frame strays from its person's habit, as a share of the whole range."""


class People:
    """`frames` rows for each of `count` people. With no `chance`, everything is the middle of its range."""

    def __init__(self, count: int, frames: int, chance: np.random.Generator | None) -> None:
        self.rows, self._count, self._frames, self._chance = count * frames, count, frames, chance
        # Metres, before the whole body is scaled. A Kinect's arms are short and its spine long; anatomy's are not.
        self.spine, self.head = self.trait(0.43, 0.55), self.trait(0.21, 0.29)
        """From the line of the shoulders, down to SpineBase and up to Head."""
        self.shoulder, self.hip = self.trait(0.145, 0.21), self.trait(0.14, 0.2)
        """From the middle to the shoulder's joint, and to the side of the hip."""
        self.arm, self.chest = self.trait(0.43, 0.58), self.trait(0.09, 0.16)
        self.upper_arm = self.arm * self.trait(0.49, 0.56)
        self.forearm = self.arm - self.upper_arm
        self.stoop = self.trait(-0.01, 0.04)
        """How far the shoulders are ahead of the spine."""

    def begin(self, chance: np.random.Generator) -> None:
        """The same bodies take up something new, in which their habits are unrelated to those before."""
        self._chance = chance

    def trait(self, low: float, high: float) -> Floats:
        """The same in all of a person's frames."""
        shares = self._chance.random(self._count) if self._chance else np.full(self._count, 0.5)
        return low + (high - low) * np.repeat(shares, self._frames)

    def habit(self, low: float, high: float) -> Floats:
        """Each person has their own usual value, and each frame strays from it."""
        shares = self.trait(0.0, 1.0) + (self._chance.normal(0.0, _WANDER, self.rows) if self._chance else 0.0)
        reflected: Floats = np.abs((shares + 1.0) % 2.0 - 1.0)
        return low + (high - low) * reflected

    def pick(self, weights: Sequence[float]) -> NDArray[np.intp]:
        """One of several ways for each frame. With no chance, the first."""
        if self._chance is None:
            return np.zeros(self.rows, np.intp)
        return self._chance.choice(len(weights), self.rows, p=np.divide(weights, sum(weights)))
