"""How well a model tells the postures of people whom it has not met."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from ...base.postures import BAD, GOOD, POSTURES
from ...base.progress import show_progress
from .model import PostureModel
from .simulated import Examples, simulated_examples
from .training import SIMULATED_PEOPLE, train

_PEOPLE, _SEED = 300, (1, 0)
_MOST_FOLDS = 5
_IS_GOOD, _IS_BAD = (np.isin(POSTURES, names) for names in (GOOD, BAD))


def measured(trials: Iterable[tuple[PostureModel, Examples]], people: int) -> dict[str, Any]:
    """A share is None where there was no frame to take it of.

    `good_against_bad` is the paper's measure: a frame of one of the eight must be called good or bad.
    `good_against_bad_strict` lets the model answer "none", and counts that as wrong.
    """
    pairs = [(model.scores(examples.bodies), examples.postures) for model, examples in trials]
    scores, truth = (np.concatenate(part) for part in zip(*pairs, strict=True))
    judged = np.isfinite(scores).all(axis=1)
    scores, truth = scores[judged], truth[judged]
    answers, confusion = scores.argmax(axis=1), np.zeros((len(POSTURES), len(POSTURES)), int)
    np.add.at(confusion, (truth, answers), 1)
    odds, of_eight = np.exp(scores - scores.max(axis=1, keepdims=True)), (_IS_GOOD | _IS_BAD)[truth]
    seems_good = odds[:, _IS_GOOD].sum(axis=1) > odds[:, _IS_BAD].sum(axis=1)
    return {
        "people": people,
        "frames": len(truth),
        "good_against_bad": _share((seems_good == _IS_GOOD[truth])[of_eight]),
        "good_against_bad_strict": _share(np.where(_IS_GOOD[truth], _IS_GOOD[answers], _IS_BAD[answers])[of_eight]),
        "recall": {name: _share(answers[truth == number] == number) for number, name in enumerate(POSTURES)},
        "confusion": {
            name: dict(zip(POSTURES, row, strict=True)) for name, row in zip(POSTURES, confusion.tolist(), strict=True)
        },
    }


def _share(is_right: np.typing.NDArray[np.bool_]) -> float | None:
    return round(float(is_right.mean()), 5) if len(is_right) else None


def on_simulated_people(model: PostureModel) -> dict[str, Any]:
    return measured([(model, simulated_examples(_PEOPLE, _SEED))], _PEOPLE)


def train_and_test(
    real: Mapping[str, Examples], seed: int = 0, simulated: int = SIMULATED_PEOPLE
) -> tuple[PostureModel, dict[str, Any] | None]:
    """A model of everyone, and how each real person fares with one that was trained without them."""
    names, trials = list(real), []
    folds = min(len(names), _MOST_FOLDS)
    for fold in range(folds):
        left_out = names[fold::folds]
        model = train({name: real[name] for name in names if name not in left_out}, seed, simulated)
        trials += [(model, real[name]) for name in left_out]
        show_progress("Networks", fold + 1, folds + 1)
    model = train(real, seed, simulated)
    show_progress("Networks", folds + 1, folds + 1)
    return model, measured(trials, len(names)) if trials else None
