"""The built dogs: for each, a skinned mesh and its picture."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from ..base.assets import Asset
from ..base.errors import unknown_name
from ..cast.arrays import Floats, Ints
from .breeds import BREEDS


@dataclass(frozen=True)
class DogMesh:
    vertices: Floats
    quads: Ints
    uvs: Floats
    """At each quad's corners."""
    weights: Ints
    """(vertex, bone), in `WEIGHT_STEPS` to the whole."""


def _build(folder: Path) -> None:
    from .build import build_dogs  # Needs Pillow, which those who only load the dogs may lack.

    build_dogs(folder)


KENNEL = Asset("kennel", _build, ("dogs/*.py", "cast/arrays.py", "cast/canvas.py", "cast/surface.py"))


def load_dog(name: str) -> tuple[DogMesh, Path]:
    if name not in BREEDS:
        raise unknown_name("dog", name, BREEDS)
    with np.load(KENNEL.folder() / f"{name}.npz", allow_pickle=False) as stored:
        return DogMesh(**{key: stored[key] for key in stored.files}), KENNEL.folder() / f"{name}.jpg"
