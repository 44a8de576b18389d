"""Light copies of the cast, in three levels of detail. Built once."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from ...base.assets import Asset
from ...cast.arrays import Floats, Ints
from ...cast.store import CAST

BONES = (
    *("Hips", "Spine", "Spine1", "Spine2", "Neck", "Head"),
    *(side + bone for side in ("Left", "Right") for bone in ("Shoulder", "Arm", "ForeArm", "Hand")),
    *(side + bone for side in ("Left", "Right") for bone in ("UpLeg", "Leg", "Foot")),
)
"""Parents first. Fingers, toes and eyes are fixed to these."""
PROPS = (("phone", "RightHand"), ("take_notes", "LeftHand"), ("take_notes", "RightHand"))
"""The context in which each shows, and the hand that holds it. Each has a bone of its own, after BONES."""
LEVELS = ("near", "middle", "far")


@dataclass(frozen=True)
class Figure:
    vertices: Floats
    triangles: Ints
    uvs: Floats
    """(triangle, corner, 2), in the first colour of each garment."""
    garments: Ints
    """For each triangle: 0 for the top, 1 the trousers, 2 the hair, and -1 the rest."""
    weights: Floats
    """(vertex, bone), for BONES and PROPS."""
    shapes: Floats
    """(vertex, shape, 3), for the parts of a Look."""
    blocks: Ints
    """Where each run of vertices that follow much the same bones ends."""
    grips: Floats
    """The place from which each prop grows."""


def _build(folder: Path) -> None:
    from .build import build_figures  # Needs Pillow, which those who only load the figures may lack.

    build_figures(folder)


_RECIPE = (f"stage/crowd/{name}.py" for name in ("figures", "build", "atlas", "props"))
CROWD = Asset("crowd", _build, (*_RECIPE, "clips/hands.py", *CAST.recipe))


def load_figure(member: str, outfit: str, level: str) -> Figure:
    with np.load(CROWD.folder() / f"{member}-{outfit}-{level}.npz", allow_pickle=False) as stored:
        return Figure(**{key: stored[key] for key in stored.files})


def picture_of(member: str, outfit: str) -> Path:
    return CROWD.folder() / f"{member}-{outfit}.png"


def colour_steps() -> Floats:
    """How far apart in the picture the colours of top, trousers and hair lie; and last, no step for the rest."""
    return np.array(((0.25, 0.0), (0.25, 0.0), (0.25, 0.0), (0.0, 0.0)))
