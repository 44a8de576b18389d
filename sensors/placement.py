"""Where a sensor stands, and how its frame is levelled."""

import math
from typing import NamedTuple

import numpy as np

from ..base.joints import JOINT
from .frames import Floats, Plane
from .play_area import PlayArea

_ANKLES = [JOINT["AnkleLeft"], JOINT["AnkleRight"]]
_ANKLE_M, _USUAL_HEAD_M, _STEEPEST_DEG = 0.09, 1.62, 45.0


class Placement(NamedTuple):
    """Takes points of a sensor's frame into another, whose Z is up."""

    turn: Floats
    place: Floats

    def of(self, points: Floats) -> Floats:
        return points @ self.turn.T + self.place

    def within(self, area: PlayArea) -> "Placement":
        """From a placement in the room, the one in the scene."""
        sin, cos = math.sin(math.radians(area.yaw_deg)), math.cos(math.radians(area.yaw_deg))
        turn = np.array(((cos, -sin, 0.0), (sin, cos, 0.0), (0.0, 0.0, 1.0)))
        return Placement(turn @ self.turn, turn @ self.place + area.origin)


def levelled(floor: Plane) -> Placement:
    """Over the origin, looking along -Y. Someone who faces it faces +Y."""
    up = np.array(floor[:3]) / math.hypot(*floor[:3])
    right = np.array((1.0, 0.0, 0.0)) - up * up[0]
    right /= np.linalg.norm(right)
    return Placement(np.array((right, np.cross(up, right), up)), np.array((0.0, 0.0, floor[3])))


def floor_under(bodies: Floats) -> Plane:
    """A guess from some frames of someone who mostly stands upright, before a sensor that is tilted but not rolled."""
    neck = bodies[:, JOINT["SpineShoulder"]]
    spans = (neck - bodies[:, _ANKLES].mean(axis=1), bodies[:, JOINT["Head"]] - bodies[:, JOINT["SpineBase"]])
    tilts = next((found for span in spans if len(found := _known(np.arctan2(span[:, 2], span[:, 1])))), np.zeros(1))
    tilt = float(np.clip(np.median(tilts), -math.radians(_STEEPEST_DEG), math.radians(_STEEPEST_DEG)))
    heights = bodies @ (0.0, math.cos(tilt), math.sin(tilt))
    floors = (np.fmin(*heights[:, _ANKLES].T) - _ANKLE_M, heights[:, JOINT["Head"]] - _USUAL_HEAD_M)
    below = next((found for floor in floors if len(found := _known(floor))), np.zeros(1))
    return 0.0, math.cos(tilt), math.sin(tilt), -float(np.median(below))


def _known(values: Floats) -> Floats:
    known: Floats = values[np.isfinite(values)]
    return known
