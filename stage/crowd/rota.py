"""Which listeners are posed in a frame."""

import math

import numpy as np

from ...base.geometry import direction
from ...base.observation import Head
from ...cast.arrays import Floats, Ints
from ..detail import BEHIND_THE_EYES_M, IN_VIEW

LEAST_HZ, _UNSEEN_HZ = 15.0, 3.0
_WATCHED = 5
"""So many, nearest the line of sight, are posed in every frame."""
_LONGEST_FRAME_S = 0.5


class Rota:
    def __init__(self, places: Floats) -> None:
        self._places = places
        self._posed_s = np.full(len(places), -np.inf)
        self._last_s = -np.inf

    def due(self, time_s: float, view: Head | None) -> Ints:
        """With no view, everyone."""
        frame_s, self._last_s = time_s - self._last_s, time_s
        chosen = np.ones(len(self._places), bool)
        if view and 0.0 <= frame_s < _LONGEST_FRAME_S:
            sight = np.array(direction(*(view.angles or (0.0, 0.0))[:2]))
            offsets = self._places - view.position
            along, distances = offsets @ sight, np.sqrt(np.einsum("ni,ni->n", offsets, offsets))
            in_view = along + BEHIND_THE_EYES_M > IN_VIEW * distances
            rates = np.where(in_view, LEAST_HZ, _UNSEEN_HZ)
            # How long each could still wait, after the next frame.
            spare_s = self._posed_s + 1.0 / rates - time_s - frame_s
            chosen = spare_s < -1e-6
            watched = np.argsort(-along / np.maximum(distances, 1e-6))[:_WATCHED]
            chosen[watched], spare_s[watched] = True, np.inf
            # Every frame takes its share, or those who were once posed together would stay together.
            for hz in (LEAST_HZ, _UNSEEN_HZ):
                waiting = np.flatnonzero((rates == hz) & np.isfinite(spare_s))
                share = math.ceil(len(waiting) / max(1, math.floor(1.0 / hz / max(frame_s, 1e-3) + 1e-3)))
                chosen[waiting[np.argsort(spare_s[waiting])[:share]]] = True
        self._posed_s[chosen] = time_s
        return np.flatnonzero(chosen)
