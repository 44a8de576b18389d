"""Which micro-poses a puppeteer means, from where their hands or their stick are. Each pose has an anchor there."""

import math
from collections.abc import Mapping, Sequence

from .moves import MOST_WEIGHTS

MODES = {
    "best": "Best match: the nearest pose alone",
    "two": "Cross-fade: the nearest two, by their distances",
    "all": "Inverse distance: the nearest four, each by the inverse square of its distance",
}
_STICKY = 0.85
"""The best match must be this much nearer than the one before it, so that a boundary does not flicker."""
_LEAST = 0.01
Weights = tuple[tuple[int, float], ...]


def pose_weights(
    point: Sequence[float], anchors: Mapping[int, Sequence[float]], mode: str, before: int = -1
) -> Weights:
    """The heaviest first. They add up to 1."""
    distances = {pose: max(1e-6, math.dist(point, anchor)) for pose, anchor in anchors.items()}
    if mode == "best":
        return ((min(distances, key=lambda pose: distances[pose] * (_STICKY if pose == before else 1.0)), 1.0),)
    nearest, count = sorted(distances, key=distances.__getitem__), 2 if mode == "two" else MOST_WEIGHTS
    if mode == "two":
        pulls = {pose: 1 / distances[pose] for pose in nearest[:count]}
    else:  # The first that is left out has no pull, so a pose comes and goes without a step.
        edge = distances[nearest[count]] ** -2 if len(nearest) > count else 0.0
        pulls = {pose: distances[pose] ** -2 - edge + 1e-9 for pose in nearest[:count]}
    kept = {pose: pull for pose, pull in pulls.items() if pull >= _LEAST * sum(pulls.values())}
    return tuple((pose, pull / sum(kept.values())) for pose, pull in kept.items())


def dial(names: Sequence[str]) -> dict[int, tuple[float, float]]:
    """For a stick or the mouse: the first pose in the middle, and the rest round it, each where a stick would lean."""
    ring = sorted(range(1, len(names)), key=lambda pose: _CLOCK.get(names[pose], 11.5))
    turns = {pose: math.tau * place / len(ring) for place, pose in enumerate(ring)}
    return {0: (0.0, 0.0)} | {pose: (math.sin(turn), math.cos(turn)) for pose, turn in turns.items()}


_CLOCK = {
    **{"pose_hand_up": 0, "pose_lean_in": 1, "pose_turn_left": 3, "pose_head_down": 5},
    **{"pose_slouch": 6, "pose_arms_folded": 7, "pose_turn_right": 9},
}
"""A pupil faces the puppeteer, so their left is on the right."""
