"""The general model: what a body's movement says of anyone, before the user has labelled a clip."""

import numpy as np

from ...emotion_model.mood import AXES
from ..curves import Array
from .dependency import scikit_learn
from .features import FEATURES

CUES = {
    "pleasure": {"speed": 1, "jerk": -1, "bounce": 1, "openness": 1, "guard": -1, "slump": -1, "head_pitch": 1},
    "arousal": {
        "speed": 1,
        "jerk": 1,
        "stride": 1,
        "bounce": 1,
        "hand_height": 1,
        "slump": -1,
        "head_pitch": 1,
        "head_motion": 1,
    },
    "dominance": {"speed": 1, "stride": 1, "openness": 1, "guard": -1, "slump": -1, "head_pitch": 1, "head_motion": -1},
}
"""The features that may count for each axis, and which way. So few clips can tell how much, but not which way."""
_RIDGE = 10.0
_MAX_DEVIATIONS = 4.0
_MARGIN_DEVIATIONS = 0.25


class GeneralModel:
    def __init__(self, features: Array, pads: Array) -> None:
        ridge = scikit_learn().linear_model.Ridge(alpha=_RIDGE, positive=True)
        self._mean, self._deviation = features.mean(axis=0), np.maximum(features.std(axis=0), 1e-9)
        margin = _MARGIN_DEVIATIONS * self._deviation
        self._least, self._most = features.min(axis=0) - margin, features.max(axis=0) + margin
        self.weights = np.zeros((len(FEATURES), len(AXES)))
        self._offsets = np.zeros(len(AXES))
        for at, axis in enumerate(AXES):
            signs = np.array([CUES[axis].get(name, 0) for name in FEATURES])
            ridge.fit(self.standardised(features) * signs, pads[:, at])
            self.weights[:, at], self._offsets[at] = ridge.coef_ * signs, ridge.intercept_

    def standardised(self, features: Array) -> Array:
        scores: Array = np.clip((features - self._mean) / self._deviation, -_MAX_DEVIATIONS, _MAX_DEVIATIONS)
        return scores

    def extrapolates(self, features: Array) -> list[bool]:
        """For each axis, whether a feature that counts for it lies beyond all that the model has seen."""
        beyond = (features < self._least) | (features > self._most)
        return [bool(weights[beyond].any()) for weights in self.weights.T]

    def predict(self, features: Array) -> Array:
        pads: Array = self.standardised(features) @ self.weights + self._offsets
        return pads
