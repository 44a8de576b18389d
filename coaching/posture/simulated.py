"""Whole simulated bodies in each posture: many as a Kinect would see them, or one for a scripted speaker."""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...base.errors import unknown_name
from ...base.geometry import Vec3
from ...base.joints import EYES_AHEAD_M, JOINT, NAMES, PARENTS, PARENTS_FIRST, USUAL_OFFSETS, Joints
from ...base.postures import NONE, POSTURES
from ...sensors.frames import Floats
from .arms import ARMS, vectors
from .features import lengths
from .people import People
from .sensor_errors import as_sensed

EYE_HEIGHT_M = 1.66
_FRAMES, _FRAMES_OF_NONE = 10, 50
"""For each person. "None" is many postures, and by far the commonest."""
_LEG_JOINTS = range(12, 20)


class Examples(NamedTuple):
    bodies: Floats
    postures: NDArray[np.intp]
    """Places in POSTURES."""


class Pose(NamedTuple):
    body: Joints
    left: Vec3
    right: Vec3


def _bodies(people: People, posture: str) -> tuple[Floats, Floats]:
    """Right, ahead and up from between the shoulders; and the odds that each joint is hidden."""
    bodies, hidden = np.zeros((people.rows, len(NAMES), 3)), np.zeros((people.rows, len(NAMES)))
    base, top = vectors(0.0, -people.stoop, -people.spine), vectors(0.0, -people.stoop, people.trait(0.0, 0.07))
    head = vectors(people.habit(-0.03, 0.03), people.habit(-0.04, 0.04), people.head)
    trunk = {"SpineBase": base, "SpineMid": 0.45 * base + 0.55 * top, "SpineShoulder": top, "Head": head}
    for name, place in (trunk | {"Neck": 0.67 * top + 0.33 * head}).items():
        bodies[:, JOINT[name]] = place
    for joint in (joint for joint in PARENTS_FIRST if joint in _LEG_JOINTS):
        bodies[:, joint] = bodies[:, PARENTS[joint]] + USUAL_OFFSETS[joint]
    for side, outwards, arm in zip(("Left", "Right"), (-1.0, 1.0), ARMS[posture](people).swapaxes(0, 1), strict=True):
        elbow, wrist, odds = arm.swapaxes(0, 1)
        # A shoulder goes some way with its elbow, forwards and up.
        shift = vectors(0.0, elbow[:, 1], np.maximum(elbow[:, 2] + 0.15, 0.0)) * people.trait(0.0, 0.2)[:, None]
        along = (wrist - elbow) / lengths(wrist - elbow)
        places = {"Shoulder": vectors(people.shoulder, 0.0, 0.0) + shift, "Elbow": elbow + shift / 2, "Wrist": wrist}
        places |= {"Hand": wrist + 0.07 * along, "HandTip": wrist + 0.14 * along, "Thumb": wrist + 0.09 * along}
        for part, place in places.items():
            bodies[:, JOINT[part + side]] = place * (outwards, 1.0, 1.0)
            hidden[:, JOINT[part + side]] = 0.0 if part in ("Shoulder", "Elbow") else odds[:, 0]
    return bodies, hidden


def simulated_examples(count: int, seed: tuple[int, ...]) -> Examples:
    """Frames of `count` people in every posture, in a sensor's frame. Another seed gives other people."""
    bodies, postures = [], []
    for number, posture in enumerate(POSTURES):
        # The same seed for each posture gives the same people.
        people = People(count, _FRAMES_OF_NONE if posture == NONE else _FRAMES, np.random.default_rng(seed))
        people.begin(chance := np.random.default_rng((*seed, number + 1)))
        bodies.append(as_sensed(*_bodies(people, posture), people, chance))
        postures.append(np.full(people.rows, number))
    return Examples(np.concatenate(bodies), np.concatenate(postures))


@cache
def pose(name: str) -> Pose:
    """An average speaker whose eyes are EYE_HEIGHT_M over the origin, facing +Y. The same object at each call."""
    if name not in ARMS:
        raise unknown_name("posture", name, ARMS)
    (body,), _ = _bodies(People(1, 1, None), name)
    body += (0.0, -EYES_AHEAD_M, EYE_HEIGHT_M) - body[JOINT["Head"]]
    joints = tuple((x, y, z) for x, y, z in (body.round(3) + 0.0).tolist())
    return Pose(joints, joints[JOINT["HandLeft"]], joints[JOINT["HandRight"]])
