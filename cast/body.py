"""A cast member's rest skeleton and dressed surface: metres, Z up, facing -Y, soles on z = 0."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from .arrays import Floats, Ints
from .skeleton import Skeleton
from .store import folder_of


@dataclass(frozen=True)
class Body(Skeleton):
    vertices: Floats
    """Skin, clothes and shoes, without hair. All outfits at once, so that what stays outside these sinks into none."""
    main_bone: Ints
    """Each vertex's strongest bone."""


def load_body(name: str) -> Body:
    return read_body(folder_of(name) / "body.npz")


def read_body(path: Path) -> Body:
    with np.load(path, allow_pickle=False) as stored:
        arrays = {key: stored[key] for key in stored.files}
    return Body(bones=tuple(arrays.pop("bones").tolist()), **arrays)
