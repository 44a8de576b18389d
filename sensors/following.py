"""Stays on one person, whoever else the sensor sees."""

import math
from collections.abc import Sequence

import numpy as np

from ..base.joints import JOINT
from .frames import LOST, Floats, Person

_SAME_SPOT_M, _WEARS_HEADSET_M, _ANYONE_AFTER_S = 0.5, 0.35, 2.0
_BEST_PLACE = 0.0, 0.0, 2.5
_MOST_REMEMBERED = 100
_TRUNK = [JOINT[name] for name in ("Head", "Neck", "SpineShoulder", "SpineMid", "SpineBase")]


def _top(person: Person) -> list[float] | None:
    return next((person.joints[joint].tolist() for joint in _TRUNK if person.states[joint] != LOST), None)


class Follower:
    """A sensor gives a person a new id whenever it has lost them, so the id alone will not do."""

    def __init__(self) -> None:
        self.id: int | None = None
        self._others: set[int] = set()
        """Seen together with the participant, and so someone else."""
        self._last_place: Sequence[float] = _BEST_PLACE
        self._last_seen_s = -math.inf
        self._passed_over: set[int] = set()

    def next_person(self) -> None:
        """The operator says that this is the wrong one."""
        self._passed_over |= set() if self.id is None else {self.id}
        self.id, self._others, self._last_seen_s = None, set(), -math.inf
        self._last_place = _BEST_PLACE

    def pick(self, people: Sequence[Person], time_s: float, headset: Floats | None = None) -> Person | None:
        """`headset` is where that is in the sensor's frame, if it is known."""
        tops = {one.id: top for one in people if (top := _top(one))}
        chosen = self._choose(tops, time_s, None if headset is None else np.asarray(headset).tolist())
        if chosen is None:
            return None
        if len(self._others) > _MOST_REMEMBERED:
            self._others.clear()
        self.id, self._last_place, self._last_seen_s = chosen, tops[chosen], time_s
        self._others = (self._others | tops.keys()) - {chosen}
        return next(one for one in people if one.id == chosen)

    def _choose(self, tops: dict[int, list[float]], time_s: float, headset: list[float] | None) -> int | None:
        def nearest(ids: set[int], place: Sequence[float], within_m: float) -> int | None:
            distance, found = min(((math.dist(tops[id], place), id) for id in ids), default=(math.inf, None))
            return found if distance < within_m else None

        wearer = nearest(set(tops), headset, _WEARS_HEADSET_M) if headset else None
        if wearer is not None:
            return wearer
        if self.id in tops:
            return self.id
        if self.id is None and tops.keys() <= self._passed_over:
            self._passed_over = set()
        unknown = tops.keys() - self._others - (self._passed_over if self.id is None else set())
        recently = time_s - self._last_seen_s < _ANYONE_AFTER_S
        return nearest(unknown, self._last_place, _SAME_SPOT_M if recently else math.inf)
