"""Notices a tracker that has stopped. Blender hands on the last pose, and does not say that it is old."""

import math
from collections.abc import Sequence

_FROZEN_AFTER_S = 0.15
_ROUNDING_M = 4e-6
"""Blender's 32 bits add this much to a pose when the room slides."""
_LIVELY_SAMPLES = 30
_LIVELY_INTERVAL_S = 0.1


class FreezeWatch:
    """A real tracker's position changes in every frame, if only by noise. When it then repeats, it is lost.

    A source that has never been that lively, such as a simulated headset, may stand still.
    """

    def __init__(self) -> None:
        self._position: tuple[float, ...] = ()
        self._changed_at_s = 0.0
        self._streak = 0

    def is_frozen(self, position: Sequence[float], now_s: float) -> bool:
        if not self._position or math.dist(position, self._position) > _ROUNDING_M:
            quick = now_s - self._changed_at_s <= _LIVELY_INTERVAL_S
            self._streak = self._streak + 1 if quick or self._streak >= _LIVELY_SAMPLES else 0
            self._position, self._changed_at_s = tuple(position), now_s
        return self._streak >= _LIVELY_SAMPLES and now_s - self._changed_at_s > _FROZEN_AFTER_S
