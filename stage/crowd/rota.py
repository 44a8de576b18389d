"""Which listeners are posed in a frame."""

import math
from collections.abc import Sequence
from itertools import product

import numpy as np

from ...base.geometry import direction
from ...base.observation import Head
from ...cast.arrays import Floats, Ints
from ..detail import BEHIND_THE_EYES_M, IN_VIEW

LEAST_HZ, _UNSEEN_HZ = 15.0, 3.0
_WATCHED = 5
"""So many, nearest the line of sight, are posed in every frame."""
_LONGEST_FRAME_S = 0.5
_ALONE, _LEADS, _FOLLOWS = range(3)


class Rota:
    def __init__(self, places: Floats) -> None:
        self._places = places
        self._posed_s = np.full(len(places), -np.inf)
        self._last_s = -np.inf
        self._leaders = np.arange(len(places))
        """For each listener, the one whose turns they take."""
        self._kinds = np.full(len(places), _ALONE)

    def join(self, rows: Sequence[int]) -> None:
        """They take their turns together."""
        self._leaders[rows], self._kinds[rows] = rows[0], _FOLLOWS
        self._kinds[rows[0]] = _LEADS

    def due(self, time_s: float, view: Head | None) -> Ints:
        """With no view, everyone."""
        frame_s, self._last_s = time_s - self._last_s, time_s
        chosen = np.ones(len(self._places), bool)
        watched: Ints = np.empty(0, int)
        if view and 0.0 <= frame_s < _LONGEST_FRAME_S:
            sight = np.array(direction(*(view.angles or (0.0, 0.0))[:2]))
            offsets = self._places - view.position
            along, distances = offsets @ sight, np.sqrt(np.einsum("ni,ni->n", offsets, offsets))
            in_view = np.bincount(self._leaders, along + BEHIND_THE_EYES_M > IN_VIEW * distances, len(along)) > 0
            # How long each could still wait, after the next frame.
            spare_s = self._posed_s + 1.0 / np.where(in_view, LEAST_HZ, _UNSEEN_HZ) - time_s - frame_s
            chosen = spare_s < -1e-6
            watched = np.argsort(-along / np.maximum(distances, 1e-6))[:_WATCHED]
            alone, leading = self._kinds == _ALONE, self._kinds == _LEADS
            # One who is watched needs no turn, but the rest of their group does.
            chosen[watched[alone[watched]]], alone[watched] = True, False
            # Every frame takes its share, or those who were once posed together would stay together.
            for (hz, seen), kind in product(((LEAST_HZ, in_view), (_UNSEEN_HZ, ~in_view)), (alone, leading)):
                if len(waiting := np.flatnonzero(seen & kind)):
                    share = math.ceil(len(waiting) / max(1, math.floor(1.0 / hz / max(frame_s, 1e-3) + 1e-3)))
                    chosen[waiting[np.argsort(spare_s[waiting])[:share]]] = True
        self._posed_s[chosen] = time_s
        chosen = chosen[self._leaders]
        chosen[watched] = True
        return np.flatnonzero(chosen)
