"""The trained network, as plain numbers: running it, storing it, and the one that is shipped."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...base.assets import Asset
from ...base.errors import InputError
from ...base.files import damage_in, read_json, write_json
from ...base.paths import typed_path
from ...base.postures import POSTURES
from ...base.progress import announce
from ...sensors.frames import Floats
from .features import FEATURES, features_of

FORMAT = 1
"""It covers the features' meaning too."""
UNSEEN = -1
_KIND, _FILE = "affect-stage posture model", "model.json"
_LARGEST_WEIGHT, _MOST_LAYERS = 1e6, 8
_ADVICE = "Choose a file that `posture train` wrote, or none for the shipped model."


class PostureModel:
    def __init__(self, layers: Sequence[Floats], people: Sequence[str] = ()) -> None:
        """A layer is a row of weights for each input, and then a row of biases."""
        self._layers = tuple(layers)
        self.people = tuple(people)
        """The real ones that it was trained on."""

    def scores(self, bodies: Floats) -> Floats:
        """A row a body, of log odds in the order of POSTURES. NaN for one that cannot be judged."""
        values = features_of(bodies)
        with np.errstate(invalid="ignore"):
            for layer in self._layers[:-1]:
                values = np.maximum(values @ layer[:-1] + layer[-1], 0.0)
            scores: Floats = values @ self._layers[-1][:-1] + self._layers[-1][-1]
        return scores

    def classify(self, bodies: Floats) -> NDArray[np.intp]:
        """Each body's place in POSTURES, or UNSEEN."""
        scores = self.scores(bodies)
        return np.where(np.isfinite(scores).all(axis=1), scores.argmax(axis=1), UNSEEN)

    def as_data(self) -> dict[str, Any]:
        # A row is one string, since indented JSON would give each number a line.
        layers = [[" ".join(map(repr, row)) for row in layer.tolist()] for layer in self._layers]
        return {"kind": _KIND, "format": FORMAT, "postures": [*POSTURES], "people": [*self.people], "layers": layers}

    @classmethod
    def from_data(cls, data: Any, place: str = "the posture model") -> "PostureModel":
        if not isinstance(data, dict) or data.get("kind") != _KIND:
            raise InputError(f"{place}: not a posture model. {_ADVICE}")
        if data.get("format") != FORMAT:
            found = repr(data.get("format"))[:20]
            raise InputError(f"{place}: format {found}, and this version reads {FORMAT}. Update, or train it again.")
        with damage_in(place):
            layers = [np.array([[float(word) for word in row.split()] for row in rows]) for rows in data["layers"]]
            inputs = [FEATURES, *(layer.shape[1] for layer in layers)]
            if (
                data["postures"] != list(POSTURES)
                or not 0 < len(layers) <= _MOST_LAYERS
                or [*(len(layer) - 1 for layer in layers), len(POSTURES)] != inputs
                or not all((np.abs(layer) < _LARGEST_WEIGHT).all() for layer in layers)
            ):
                raise InputError("its layers are damaged. Restore the file from a copy, or train it again.")
            return cls(layers, [str(name) for name in data["people"]])


def load_model(path: str) -> PostureModel:
    """An empty path is the shipped model."""
    file = typed_path(path) if path else POSTURE.folder() / _FILE
    if file.suffix.lower() != ".json" and file.is_file():
        raise InputError(f"{file}: not a posture model, which is a .json file. {_ADVICE}")
    return PostureModel.from_data(read_json(file), str(file))


def _build(folder: Path) -> None:
    from .training import train

    announce("Training the posture model, once")
    write_json(folder / _FILE, train().as_data())


_DECIDING = ("arms", "features", "model", "people", "sensor_errors", "simulated", "training")
POSTURE = Asset(
    "posture", _build, ("base/joints.py", "base/postures.py", *(f"coaching/posture/{name}.py" for name in _DECIDING))
)
