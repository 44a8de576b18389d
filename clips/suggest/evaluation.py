"""How often the general model gets an axis's sign right, for performers whom it has not seen."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from ...emotion_model.mood import AXES
from ..curves import Array
from .general import GeneralModel
from .performances import Performances, performances

SIGNED = 0.15
"""A label nearer to zero has no sign to get right."""
_RESAMPLES = 10_000


@dataclass(frozen=True)
class Reliability:
    accuracy: float
    interval: tuple[float, float]
    """95%, from resampling performers."""
    baseline: float
    """The accuracy of always giving the commonest sign."""
    gain_interval: tuple[float, float]
    """95%, of accuracy less baseline on the same resamples."""
    clips: int
    performers: int
    error: float
    """Root mean square, in PAD units, over all clips."""

    @property
    def reliable(self) -> bool:
        return self.gain_interval[0] > 0

    @property
    def text(self) -> str:
        low, high = self.interval
        figures = f"{self.accuracy:.0%} right ({low:.0%} to {high:.0%}), against {self.baseline:.0%} by guessing"
        return figures if self.reliable else f"unreliable: {figures}"


@cache
def reliability() -> dict[str, Reliability]:
    """By axis, on the table that ships."""
    return evaluate(performances())


def evaluate(table: Performances) -> dict[str, Reliability]:
    predicted = held_out_predictions(table)
    return {axis: _score(predicted[:, at], table.pads[:, at], table.performers) for at, axis in enumerate(AXES)}


def held_out_predictions(table: Performances) -> Array:
    """Each clip's PAD, from a model that was scaled and fitted with none of its performer's clips."""
    predicted = np.empty_like(table.pads)
    for performer in set(table.performers):
        own = np.array(table.performers) == performer
        predicted[own] = GeneralModel(table.features[~own], table.pads[~own]).predict(table.features[own])
    return predicted


def _score(predicted: Array, labelled: Array, performers: tuple[str, ...]) -> Reliability:
    signed = np.abs(labelled) >= SIGNED
    positive = labelled[signed] > 0
    right, guessed = (predicted[signed] > 0) == positive, positive == (positive.mean() >= 0.5)
    names, owners = np.unique(np.array(performers)[signed], return_inverse=True)
    draws = np.random.default_rng(0).integers(len(names), size=(_RESAMPLES, len(names)))
    clips, rights, guesses = (np.bincount(owners, counts)[draws].sum(axis=1) for counts in (None, right, guessed))
    return Reliability(
        accuracy=float(right.mean()),
        interval=_middle_95(rights / clips),
        baseline=float(guessed.mean()),
        gain_interval=_middle_95((rights - guesses) / clips),
        clips=len(right),
        performers=len(names),
        error=float(np.sqrt(np.mean((predicted - labelled) ** 2))),
    )


def _middle_95(shares: Array) -> tuple[float, float]:
    low, high = np.percentile(shares, (2.5, 97.5))
    return float(low), float(high)
