"""What a speaker's head points at, and which listeners it takes in."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from ..base.geometry import Vec3, angle_off
from ..base.observation import Head
from .fuzzy.rules import AUDIENCE, ELSEWHERE, FLOOR, SLIDES

# The eyes do part of every turn, and a headset does not see them. So these are wider than a gaze.
_AUDIENCE_DEG, _SEAT_DEG, _PITCH_COUNTS = 15.0, 9.0, 0.7
_SCREEN_DEG, _LECTERN_DEG, _FLOOR_DEG = 75.0, 22.0, -22.0
_LEFT_OUT_SHARE, _LEFT_OUT_S = 0.15, 0.5


class EyeContact:
    def __init__(self, faces: Sequence[Vec3], screen: Vec3, lectern: Vec3) -> None:
        self._faces, self._screen, self._lectern = np.array(faces).T.copy(), screen, lectern
        self.seconds = np.zeros(len(faces))
        """For which each listener has been looked at."""
        self.seen = np.zeros(len(faces), bool)
        """At the last look."""

    def look(self, head: Head | None, seconds: float) -> str | None:
        """One of TARGETS, or None if the head's direction is not known."""
        self.seen[:] = False
        if head is None or head.angles is None:
            return None
        yaw, pitch, _ = head.angles
        dx, dy, dz = self._faces - np.array(head.position)[:, None]
        aside = (np.arctan2(-dx, dy) - math.radians(yaw) + math.pi) % math.tau - math.pi
        pitches = np.degrees(np.arctan2(dz, np.hypot(dx, dy)))
        off_deg = np.hypot(np.degrees(aside), _PITCH_COUNTS * (pitches - pitch))
        nearest_deg = float(off_deg.min())
        if angle_off(yaw, pitch, head.position, self._lectern) < min(_LECTERN_DEG, 2.0 * nearest_deg):
            return SLIDES
        # A speaker who walks up to the front row looks down at it.
        if nearest_deg < _AUDIENCE_DEG and pitch > min(_FLOOR_DEG, float(pitches.min()) - 12.0):
            self.seen = off_deg <= max(_SEAT_DEG, nearest_deg)
            self.seconds[self.seen] += seconds
            return AUDIENCE
        if pitch <= _FLOOR_DEG:
            return FLOOR
        return SLIDES if angle_off(yaw, pitch, head.position, self._screen) < _SCREEN_DEG else ELSEWHERE

    @property
    def left_out(self) -> NDArray[np.bool_]:
        return self.seconds < max(_LEFT_OUT_S, _LEFT_OUT_SHARE * float(self.seconds.mean()))
