"""Stays on one person, whoever else the sensor sees."""

import math
from collections.abc import Sequence

import numpy as np

from ..base.joints import JOINT
from .frames import LOST, Floats, Person

_SAME_SPOT_M, _WEARS_HEADSET_M = 0.5, 0.35
_NEWCOMER_AFTER_S, _ANYONE_AFTER_S = 3.0, 10.0
_BEST_PLACE = 0.0, 0.0, 2.5
_MOST_REMEMBERED = 100
_TRUNK = [JOINT[name] for name in ("Head", "Neck", "SpineShoulder", "SpineMid", "SpineBase")]


def _top(person: Person) -> list[float] | None:
    return next((person.joints[joint].tolist() for joint in _TRUNK if person.states[joint] != LOST), None)


class Follower:
    """A sensor gives a person a new id whenever it has lost them, so the id alone will not do."""

    def __init__(self) -> None:
        self.id: int | None = None
        self.may_be_another = False
        """In the last frame it took up someone who was not where the participant had been."""
        self._lost_at: Sequence[float] | None = None
        """Where the participant was before that. Whoever turns up there is taken to be them."""
        self._others: set[int] = set()
        """Seen together with the participant, and so someone else."""
        self._last_place: Sequence[float] = _BEST_PLACE
        self._last_seen_s = -math.inf
        self._passed_over: set[int] = set()

    def keep(self) -> None:
        """A run begins: whoever is followed now is the participant, and earlier acquaintances do not count."""
        self._others, self._lost_at = set(), None

    def next_person(self) -> None:
        """The operator says that this is the wrong one."""
        self._passed_over |= set() if self.id is None else {self.id}
        self.id, self._last_seen_s = None, -math.inf
        self.keep()

    def pick(self, people: Sequence[Person], time_s: float, headset: Floats | None = None) -> Person | None:
        """`headset` is where that is in the sensor's frame, if it is known."""
        tops = {one.id: top for one in people if (top := _top(one))}
        chosen = self._choose(tops, time_s, None if headset is None else np.asarray(headset).tolist())
        if chosen is None:
            return None
        is_new = chosen != self.id and self._last_place is not _BEST_PLACE
        self.may_be_another = is_new and math.dist(tops[chosen], self._last_place) > _SAME_SPOT_M
        if self.may_be_another and self.id is not None:
            self._lost_at = None if self._lost_at else self._last_place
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
        if self.id is None:
            self._passed_over = set() if tops.keys() <= self._passed_over else self._passed_over
            return nearest(tops.keys() - self._passed_over, _BEST_PLACE, math.inf)
        unknown, lost_s = tops.keys() - self._others - {self.id}, time_s - self._last_seen_s
        if self._lost_at and (returned := nearest(unknown, self._lost_at, _SAME_SPOT_M)) is not None:
            return returned
        if self.id in tops:
            return self.id
        candidates = set(tops) if lost_s > _ANYONE_AFTER_S else unknown
        return nearest(candidates, self._last_place, math.inf if lost_s > _NEWCOMER_AFTER_S else _SAME_SPOT_M)
