"""Samples at any times, as one Observation a tick."""

from collections.abc import Iterator
from typing import Any

from ..base.observation import TICK_HZ, Observation, between

_UNMARKED: dict[str, Any] = {"teleported": False, "stop": False, "after_gap": False}


class Resampler:
    """Ticks inside a gap are lost tracking."""

    def __init__(self, gap_ticks: float) -> None:
        self._gap_ticks = gap_ticks
        self._next_tick = 0
        self._last_tick, self._last = -1.0, Observation()
        self._marks = _UNMARKED
        self._pulls = 0.0, 0.0

    def add(self, tick: float, sample: Observation) -> Iterator[Observation]:
        """The Observations up to `tick`, which need not be whole."""
        while self._next_tick <= tick:
            if self._next_tick == tick:
                self._note(sample)
                found, sample = sample, sample._replace(**_UNMARKED)
            elif tick - self._last_tick > self._gap_ticks:
                found = Observation()
            else:
                span = tick - self._last_tick
                found = between(self._last, sample, (self._next_tick - self._last_tick) / span, span / TICK_HZ)
            left, right = max(found.left_trigger, self._pulls[0]), max(found.right_trigger, self._pulls[1])
            yield found._replace(left_trigger=left, right_trigger=right, **self._marks)
            self._marks, self._pulls = _UNMARKED, (0.0, 0.0)
            self._next_tick += 1
        if self._next_tick - 1 != tick:
            self._note(sample)
        self._last_tick, self._last = tick, sample

    def _note(self, sample: Observation) -> None:
        """A teleport or a short press between two ticks is kept for the next one."""
        if sample.teleported or sample.stop or sample.after_gap:
            self._marks = {name: held or getattr(sample, name) for name, held in self._marks.items()}
        self._pulls = max(self._pulls[0], sample.left_trigger), max(self._pulls[1], sample.right_trigger)
