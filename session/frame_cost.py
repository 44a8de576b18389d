"""What a live run's frames cost, and how much detail the stage must shed for the machine to keep up."""

import statistics
from collections import Counter

_DEAR_S, _CHEAP_S = 0.008, 0.0055
"""Of a frame's 11 ms. The rest is for drawing."""
_LATE_S = 1 / 55
"""Blender does not tell a display's own rate, and a screen's 60 frames a second are no fault."""
_JUDGED_EVERY_S, _LEAST_FRAMES, _MOST_BAD_SHARE = 0.5, 3, 0.2
_PATIENCE_S, _MOST_PATIENCE_S = 4.0, 120.0
_STEP_MS = 0.1


class FrameCost:
    def __init__(self, most_shed: int) -> None:
        self.shed = 0
        """From 0, with all detail, to `most_shed`."""
        self.usual_ms = self.worst_ms = self.frames_a_second = 0.0
        """Of the last half second."""
        self._most_shed = most_shed
        self._recent: list[tuple[float, float]] = []
        self._recent_s = self._easy_s = self._shed_s = 0.0
        self._patience_s, self._has_recovered = _PATIENCE_S, False
        self._counts: Counter[int] = Counter()

    def add(self, cost_s: float, since_last_s: float) -> bool:
        """True twice a second, when the figures are new."""
        self._counts[round(1000 * cost_s / _STEP_MS)] += 1
        self._shed_s += since_last_s * bool(self.shed)
        self._recent.append((cost_s, since_last_s))
        self._recent_s += since_last_s
        if self._recent_s < _JUDGED_EVERY_S or len(self._recent) < _LEAST_FRAMES:
            return False
        self._judge()
        self._recent, self._recent_s = [], 0.0
        return True

    def facts(self) -> dict[str, float]:
        return {
            "median_frame_cost_ms": self._percentile_ms(0.5),
            "p99_frame_cost_ms": self._percentile_ms(0.99),
            "seconds_in_less_detail": round(self._shed_s, 1),
        }

    def _judge(self) -> None:
        costs = [cost_s for cost_s, _ in self._recent]
        self.usual_ms, self.worst_ms = 1000 * statistics.median(costs), 1000 * max(costs)
        self.frames_a_second = len(costs) / self._recent_s
        bad = sum(cost_s > _DEAR_S or since_last_s > _LATE_S for cost_s, since_last_s in self._recent)
        is_behind = bad > _MOST_BAD_SHARE * len(costs)
        self._easy_s = 0.0 if is_behind or self.usual_ms > 1000 * _CHEAP_S else self._easy_s + self._recent_s
        if is_behind and self.shed < self._most_shed:
            if self._has_recovered:  # It came back too soon. Detail that comes and goes is worse than less of it.
                self._patience_s = min(2 * self._patience_s, _MOST_PATIENCE_S)
            self.shed, self._has_recovered = self.shed + 1, False
        elif self.shed and self._easy_s >= self._patience_s:
            self.shed, self._easy_s, self._has_recovered = self.shed - 1, 0.0, True

    def _percentile_ms(self, share: float) -> float:
        left = share * self._counts.total()
        for steps, count in sorted(self._counts.items()):
            if (left := left - count) <= 0:
                return round(steps * _STEP_MS, 1)
        return 0.0
