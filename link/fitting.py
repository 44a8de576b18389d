"""Fits the micro-poses to one puppeteer: they hold a posture of their own choosing for each, and it is remembered."""

import math
from collections.abc import Mapping, Sequence
from itertools import combinations
from pathlib import Path

import numpy as np

from ..base.errors import InputError
from ..base.files import damage_in, read_json, write_json
from ..base.observation import Observation
from ..sensors.choices import choices_file

FORMAT = 1
MOVING_S, HOLDING_S = 2.0, 1.0
_HEAD_COUNTS = 1.5
"""A head moves less than a hand does."""
_TOO_ALIKE_M, _NUMBERS = 0.1, 9
Stance = tuple[float, ...]


def stance_of(seen: Observation) -> Stance | None:
    """Where the head is, and each hand from there."""
    if not (seen.head and seen.left and seen.right):
        return None
    head = seen.head.position
    hands = (hand[axis] - head[axis] for hand in (seen.left, seen.right) for axis in range(3))
    return (*(_HEAD_COUNTS * metres for metres in head), *hands)


def centred(stance: Sequence[float], rest: Sequence[float]) -> Stance:
    """With the head's place counted from where it was at `rest`, since a chair is not there every day."""
    return (*(now - then for now, then in zip(stance[:3], rest[:3], strict=True)), *stance[3:])


def pose_title(name: str) -> str:
    return name.removeprefix("pose_").replace("_", " ")


class Fitting:
    """The first pose is the resting one. Time does not count while the puppeteer is not tracked."""

    def __init__(self, poses: Sequence[str]) -> None:
        self._poses, self._held = poses, dict[str, list[Stance]]()
        self._seconds, self.is_tracked = 0.0, True

    @property
    def pose(self) -> str:
        """Empty once it is over."""
        place = int(self._seconds / (MOVING_S + HOLDING_S))
        return self._poses[place] if place < len(self._poses) else ""

    @property
    def is_holding(self) -> bool:
        return self._seconds % (MOVING_S + HOLDING_S) > MOVING_S

    def add(self, stance: Stance | None, seconds: float) -> None:
        self.is_tracked = stance is not None
        if stance and self.pose:
            if self.is_holding:
                self._held.setdefault(self.pose, []).append(stance)
            self._seconds += min(seconds, HOLDING_S / 3)

    def anchors(self) -> dict[str, Stance]:
        found = {pose: tuple(np.median(held, axis=0).round(3).tolist()) for pose, held in self._held.items()}
        for one, other in combinations(found, 2):
            if math.dist(found[one], found[other]) < _TOO_ALIKE_M:
                raise InputError(
                    f"You held '{pose_title(one)}' and '{pose_title(other)}' alike, so nothing was changed. "
                    "Calibrate again, with a hand or your head 15 cm from where it was for any other pose."
                )
        return {pose: centred(stance, found[self._poses[0]]) for pose, stance in found.items()}


def _file() -> Path:
    return choices_file().with_name("puppeteers.json")


def load_fits() -> dict[str, dict[str, Stance]]:
    """By puppeteer and pose."""
    if not (path := _file()).exists():
        return {}
    stored = read_json(path)
    with damage_in(path):
        if stored["format"] != FORMAT:
            raise InputError(f"format {stored['format']!r:.20}, but this version reads {FORMAT}. Update Affect Stage.")
        fits = {
            who: {pose: tuple(map(float, stance)) for pose, stance in own.items()}
            for who, own in stored["puppeteers"].items()
        }
        if not all(len(one) == _NUMBERS and math.hypot(*one) < 100 for own in fits.values() for one in own.values()):
            raise ValueError("a stance is not nine numbers")
    return fits


def save_fit(puppeteer: str, anchors: Mapping[str, Stance]) -> None:
    """Poses of other characters stay as they were."""
    fits = load_fits()
    fits[puppeteer] = fits.get(puppeteer, {}) | dict(anchors)
    _file().parent.mkdir(parents=True, exist_ok=True)
    write_json(_file(), {"format": FORMAT, "puppeteers": fits})
