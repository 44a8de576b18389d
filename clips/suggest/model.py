"""The general model, corrected by a Gaussian process over where the user's own labels differ from it."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from ...base.errors import InputError
from ...base.geometry import Vec3
from ...emotion_model.mood import AXES
from ..curves import Array
from .dependency import scikit_learn
from .evaluation import reliability
from .features import FEATURES, WORDS
from .general import GeneralModel
from .performances import performances

NEAR = 0.3
"""How close to the user's own label a suggestion must be to count as right, for its confidence."""
# The shares of the general model's error that are put down to: a bias, other weights, the kind of clip, and chance.
_BIAS, _WEIGHTS, _KIND, _CHANCE = 0.15, 0.25, 0.45, 0.15
_KIND_REACH = 0.7 * math.sqrt(len(FEATURES))
_GENERAL_ERROR_WORTH = 5
"""How many of the user's labels it takes to weigh as much as the evaluation, in judging the size of errors."""
_NOTICEABLE = 0.03
_LIKE_YOURS = "like clips you labelled"


@dataclass(frozen=True)
class Suggestion:
    pad: Vec3
    confidence: float
    """The model's own chance that an axis is within `NEAR` of what the user would say, averaged over the axes."""
    reasons: tuple[str, str, str]
    """For each axis, what decided it, such as "slumped, slow"."""
    unreliable: tuple[str, ...]
    """The axes on which the general model is not shown to beat the commonest sign, or not for such motion."""


class Suggester:
    def __init__(self, examples: Iterable[tuple[Mapping[str, float], Vec3]] = ()) -> None:
        """`examples` are the features and PAD of the labels that the user has made or accepted."""
        table, examples = performances(), list(examples)
        self._general = GeneralModel(table.features, table.pads)
        self._process = _gaussian_process()
        self._weights = self._general.weights
        self._variances = np.array([axis.error**2 for axis in reliability().values()])
        if examples:
            measured = np.array([_row(features) for features, _ in examples])
            scores = self._general.standardised(measured)
            misses = np.array([pad for _, pad in examples]) - self._general.predict(measured)
            self._process.fit(scores, misses)
            surprise = (misses * self._process.alpha_).sum(axis=0)
            self._variances = (_GENERAL_ERROR_WORTH * self._variances + surprise) / (_GENERAL_ERROR_WORTH + len(misses))
            self._weights = self._weights + _WEIGHTS / len(FEATURES) * scores.T @ self._process.alpha_

    def suggest(self, features: Mapping[str, float]) -> Suggestion:
        measured = _row(features)
        scores, general = self._general.standardised(measured), self._general.predict(measured)
        correction, doubt = (np.ravel(part) for part in self._process.predict(scores[None], return_std=True))
        pad = np.clip(general + correction, -1.0, 1.0)
        from_likeness = correction - scores @ (self._weights - self._general.weights)
        reasons = [_reason(pad[at], scores, self._weights[:, at], from_likeness[at]) for at in range(len(pad))]
        errors = np.sqrt(self._variances * (doubt[0] ** 2 + _CHANCE))
        beyond = dict(zip(AXES, self._general.extrapolates(measured), strict=True))
        return Suggestion(
            pad=(round(float(pad[0]), 2), round(float(pad[1]), 2), round(float(pad[2]), 2)),
            confidence=sum(math.erf(NEAR / (error * math.sqrt(2))) for error in errors) / len(errors),
            reasons=(reasons[0], reasons[1], reasons[2]),
            unreliable=tuple(name for name, axis in reliability().items() if beyond[name] or not axis.reliable),
        )


def _gaussian_process() -> Any:
    """Nothing in it is tuned, so that one label is enough to fit it."""
    processes = scikit_learn().gaussian_process
    kernels = processes.kernels
    kernel = _BIAS + _WEIGHTS / len(FEATURES) * kernels.DotProduct(0.0, "fixed") + _KIND * kernels.RBF(_KIND_REACH)
    return processes.GaussianProcessRegressor(kernel, alpha=_CHANCE, optimizer=None)


def _row(features: Mapping[str, float]) -> Array:
    for name in FEATURES:
        if not math.isfinite(features.get(name, math.nan)):
            raise InputError(f"The clip's {name} could not be measured. Import the clip again.")
    return np.array([features[name] for name in FEATURES], dtype=float)


def _reason(value: float, scores: Array, weights: Array, from_likeness: float) -> str:
    """The two things that pushed hardest in the direction of `value`."""
    pushes = {
        WORDS[name][int(score > 0)]: score * weight
        for name, score, weight in zip(FEATURES, scores, weights, strict=True)
    }
    pushes[_LIKE_YOURS] = from_likeness
    towards = {words: push * np.sign(value) for words, push in pushes.items() if push * np.sign(value) >= _NOTICEABLE}
    return ", ".join(sorted(towards, key=towards.__getitem__, reverse=True)[:2]) or "nothing stands out"
