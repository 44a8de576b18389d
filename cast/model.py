"""A built person's meshes, as they are stored and as the stage takes them."""

import json
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from ..base.errors import AffectStageError
from .arrays import Floats, Ints
from .roster import EXTRAS, OUTFITS
from .store import FORMAT, folder_of, outfit_folder

WEIGHT_STEPS = 64
LID_SHAPES = LIDS_UP, LIDS_DOWN = "lidsFollowUp", "lidsFollowDown"
"""Beside the 52 ARKit shapes: both lids, with the eyes turned fully up or down."""


@dataclass(frozen=True)
class Mesh:
    name: str
    pictures: tuple[Path, ...]
    vertices: Floats
    quads: Ints
    uvs: Floats
    picture_of_quad: Ints
    weights: Ints
    """(vertex, bone), in `WEIGHT_STEPS` to the whole."""
    shape_names: tuple[str, ...]
    shapes: Floats
    """(shape, vertex, 3): how far each shape moves each vertex."""


def load_meshes(name: str, outfit: str = OUTFITS[0]) -> list[Mesh]:
    """The face, which alone has shapes, and the body."""
    folder = outfit_folder(folder_of(name), OUTFITS[0] if name in EXTRAS else outfit)
    contents = json.loads((folder / "person.json").read_text("utf-8"))
    if contents["format"] != FORMAT:
        raise AffectStageError(f"{folder_of(name).parent} was built by another version. Delete it, or install again.")
    meshes = []
    for mesh_name, entry in contents["meshes"].items():
        with np.load(folder / f"{mesh_name}-mesh.npz", allow_pickle=False) as stored:
            arrays = {key: stored[key] for key in stored.files}
        pictures = tuple(folder / picture for picture in entry["pictures"])
        meshes.append(Mesh(mesh_name, pictures, shape_names=tuple(entry["shapes"]), **arrays))
    return meshes
