"""Which listeners are posed in a frame."""

import math

import numpy as np

from ...base.geometry import direction
from ...base.observation import Head
from ...cast.arrays import Floats, Ints

WATCHED = 5
"""So many, nearest the line of sight, are posed in every frame."""
LEAST_HZ = 15.0
_UNSEEN_HZ = 3.0
_IN_VIEW = math.cos(math.radians(80.0))
"""Wider than a headset shows, so that those whom a turn of the head brings in are already moving."""
_BEHIND_THE_EYES_M = 1.0


class Rota:
    def __init__(self, places: Floats) -> None:
        self._places = places
        self._posed_s = np.full(len(places), -np.inf)
        self._last_s = -np.inf

    def due(self, time_s: float, view: Head | None) -> Ints:
        """With no view, everyone."""
        frame_s, self._last_s = time_s - self._last_s, time_s
        chosen = np.ones(len(self._places), bool)
        if view and 0.0 <= frame_s < 1.0 / LEAST_HZ:
            sight = np.array(direction(*(view.angles or (0.0, 0.0))[:2]))
            offsets = self._places - view.position
            along, distances = offsets @ sight, np.sqrt(np.einsum("ni,ni->n", offsets, offsets))
            in_view = along + _BEHIND_THE_EYES_M > _IN_VIEW * distances
            periods_s = np.where(in_view, 1.0 / LEAST_HZ, 1.0 / _UNSEEN_HZ)
            # How long each could still wait, after the next frame.
            spare_s = self._posed_s + periods_s - time_s - frame_s
            chosen = spare_s < -1e-6
            watched = np.argsort(-along / np.maximum(distances, 1e-6))[:WATCHED]
            chosen[watched], spare_s[watched] = True, np.inf
            # Every frame takes its share, or those who were once posed together would stay together.
            for group, hz in ((in_view, LEAST_HZ), (~in_view, _UNSEEN_HZ)):
                waiting = np.flatnonzero(group & np.isfinite(spare_s))
                share = math.ceil(len(waiting) / math.floor(1.0 / hz / max(frame_s, 1e-3) + 1e-3))
                chosen[waiting[np.argsort(spare_s[waiting])[:share]]] = True
        self._posed_s[chosen] = time_s
        return np.flatnonzero(chosen)
