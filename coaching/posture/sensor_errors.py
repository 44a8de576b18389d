"""What a Kinect makes of a body. Tilt, noise and jumps span what real recordings show: see docs/posture.md."""

import numpy as np

from ...base.joints import JOINT, NAMES
from ...sensors.frames import Floats
from .arms import vectors
from .people import People

TILT_DEG = (-32.0, 16.0)
TRUNK_NOISE_M, ARM_NOISE_M = (0.001, 0.009), (0.003, 0.02)
_JUMP_ODDS, _JUMP_M = 0.01, 0.04
_GUESS_M, _GUESS_FLATTENED = 0.02, 0.4
_TURN_DEG, _FAR_ARM_HIDDEN_DEG, _TURN_MISSED = 60.0, 40.0, 0.15
_ON_ARM = np.array([name.startswith(("Elbow", "Wrist", "Hand", "Thumb")) for name in NAMES])
_SIDE = np.array([("Right" in name) - ("Left" in name) for name in NAMES])
_SHOULDERS = [JOINT["ShoulderLeft"], JOINT["ShoulderRight"]]


def _turned(points: Floats, degrees: Floats, first: int, second: int) -> Floats:
    sin, cos = np.sin(np.radians(degrees))[:, None], np.cos(np.radians(degrees))[:, None]
    turned = points.copy()
    turned[..., first] = points[..., first] * cos - points[..., second] * sin
    turned[..., second] = points[..., first] * sin + points[..., second] * cos
    return turned


def as_sensed(bodies: Floats, hidden_odds: Floats, people: People, chance: np.random.Generator) -> Floats:
    """From right, ahead and up into the frame of a sensor, which each person stands before in their own way."""
    turn_deg = people.habit(-_TURN_DEG, _TURN_DEG)
    is_far = _ON_ARM & (-_SIDE * turn_deg[:, None] > _FAR_ARM_HIDDEN_DEG)
    is_guessed = (chance.random((people.rows, 1)) < np.maximum(hidden_odds, 0.3 * is_far))[..., None]
    # It cannot see how far behind the trunk a joint is, and guesses too near.
    behind = np.minimum(bodies[..., 1:2], 0.0) * people.habit(0.0, _GUESS_FLATTENED)[:, None, None]
    seen = (bodies - is_guessed * behind * (0.0, 1.0, 0.0)) * people.trait(0.82, 1.15)[:, None, None]
    seen[:, _SHOULDERS] = _turned(seen[:, _SHOULDERS], -turn_deg * people.habit(0.0, _TURN_MISSED), 0, 1)
    seen = _turned(seen, turn_deg, 0, 1)[..., [0, 2, 1]] * (1.0, 1.0, -1.0)
    seen += vectors(people.habit(-1.0, 1.0), people.trait(-0.8, 0.6), people.habit(1.5, 4.0))[:, None]
    seen = _turned(seen, people.trait(*TILT_DEG), 1, 2)

    noise = np.where(_ON_ARM, people.trait(*ARM_NOISE_M)[:, None], people.trait(*TRUNK_NOISE_M)[:, None])
    jumps = _JUMP_M * (_ON_ARM & (chance.random(noise.shape) < _JUMP_ODDS))
    spread = np.sqrt((noise**2 + jumps**2)[..., None] + _GUESS_M**2 * is_guessed)
    sensed: Floats = seen + spread * chance.normal(size=seen.shape)
    return sensed
