"""Notices a head that jerks, or a hand that flies up to guard it."""

import math
from collections import deque

from ...base.geometry import Vec3
from ...base.observation import TICK_HZ, TICK_S, Observation
from .settings import TerritorySettings

_SPAN_TICKS = 11
_SPAN_S = _SPAN_TICKS * TICK_S
_GUARDS_WITHIN_M = 0.45
_REST_TICKS = TICK_HZ


class FlinchWatch:
    def __init__(self) -> None:
        self._head: deque[Vec3] = deque(maxlen=2 * _SPAN_TICKS + 1)
        self._hand_heights: dict[str, deque[float]] = {
            side: deque(maxlen=_SPAN_TICKS + 1) for side in ("left", "right")
        }
        self._resting_ticks = 0

    def step(self, seen: Observation, is_broken_off: bool, settings: TerritorySettings) -> str:
        """Describes a flinch that begins now."""
        found = []
        if seen.head is None or is_broken_off:
            self._head.clear()
        if seen.head:
            x, y, z = seen.head.position
            self._head.append((x + seen.unmapped[0], y + seen.unmapped[1], z))  # As they really moved.
        if len(self._head) == self._head.maxlen:
            before, now = (math.dist(self._head[at], self._head[at + _SPAN_TICKS]) / _SPAN_S for at in (0, _SPAN_TICKS))
            if now - before >= settings.flinch_head_m_s:
                found.append(f"head at {now:.2f} m/s")
        for (side, heights), hand in zip(self._hand_heights.items(), (seen.left, seen.right), strict=True):
            if hand is None or seen.head is None or is_broken_off:
                heights.clear()
                continue
            heights.append(hand[2])
            rise_m_s = (hand[2] - heights[0]) / _SPAN_S
            if rise_m_s >= settings.flinch_hand_m_s and math.dist(hand, seen.head.position) < _GUARDS_WITHIN_M:
                found.append(f"{side} hand up at {rise_m_s:.2f} m/s")
        self._resting_ticks -= 1
        if not found or self._resting_ticks > 0:
            return ""
        self._resting_ticks = _REST_TICKS
        return ", ".join(found)
