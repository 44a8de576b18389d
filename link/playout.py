"""Makes smooth motion of views that come late, out of order or not at all, by staying a little behind them."""

from bisect import bisect_left, insort
from collections import defaultdict, deque
from operator import itemgetter
from typing import Any

from ..base.geometry import clamp
from ..base.intent import Intent
from ..base.observation import TICK_HZ, Observation, between
from ..emotion_model.mood import Mood
from ..session.blending import intent_between
from ..session.setup import Setup
from .views import View

_REMEMBERS_S, _MARGIN_S, _MOST_BEHIND_S = 10.0, 0.02, 0.8
_CATCHING_UP = 0.25
"""Its clock runs at most this much fast or slow."""
_KEPT = 90
_Samples = list[tuple[float, Any]]


class Playout:
    def __init__(self, setup: Setup) -> None:
        self._clips = {clip.name: clip for clip in setup.index}
        self._intents: dict[str, _Samples] = defaultdict(list)
        self._trainee: _Samples = []
        self._leads: deque[tuple[float, float]] = deque()
        """When each view came, and by how much scene time could have led our clock and not run dry before it."""
        self._now_s = 0.0
        self.time_s = 0.0
        self.moods: dict[str, Mood] = {}

    def add(self, view: View, now_s: float) -> None:
        time_s = view.tick / TICK_HZ
        if not self._trainee:
            self.time_s, self._now_s = time_s, now_s
        elif 0.0 < time_s - (newest_s := self._trainee[-1][0]) < _MOST_BEHIND_S:
            self._leads.append((now_s, newest_s - now_s))
        _keep(self._trainee, time_s, view.trainee)
        for intent, mood in view.characters:
            _keep(self._intents[intent.avatar], time_s, intent)
            self.moods[intent.avatar] = mood

    def show(self, now_s: float) -> tuple[Observation, list[Intent]]:
        if not self._trainee:
            return Observation(), []
        while self._leads and self._leads[0][0] < now_s - _REMEMBERS_S:
            self._leads.popleft()
        newest_s, seconds, self._now_s = self._trainee[-1][0], now_s - self._now_s, now_s
        goal_s = max(
            now_s + min((lead for _, lead in self._leads), default=-now_s) - _MARGIN_S, newest_s - _MOST_BEHIND_S
        )
        hurry = clamp(2.0 * (goal_s - self.time_s - seconds), -_CATCHING_UP, _CATCHING_UP)
        self.time_s = clamp(self.time_s + seconds * (1.0 + hurry), newest_s - 2 * _MOST_BEHIND_S, newest_s)
        before, after, share, apart_s = _around(self._trainee, self.time_s)
        intents = [intent_between(*_around(each, self.time_s)[:3], self._clips) for each in self._intents.values()]
        return between(before, after, share, apart_s), intents


def _keep(samples: _Samples, time_s: float, sample: object) -> None:
    insort(samples, (time_s, sample), key=itemgetter(0))
    del samples[:-_KEPT]


def _around(samples: _Samples, time_s: float) -> tuple[Any, Any, float, float]:
    """The samples before and after, the share of the way between them, and how far apart they are."""
    place = min(bisect_left(samples, time_s, key=itemgetter(0)), len(samples) - 1)
    (start_s, before), (end_s, after) = samples[max(0, place - 1)], samples[place]
    return before, after, clamp((time_s - start_s) / max(end_s - start_s, 1e-6), 0.0, 1.0), end_s - start_s
