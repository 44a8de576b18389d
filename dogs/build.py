"""Builds each dog: shapes it, weights it and paints it."""

from dataclasses import asdict
from pathlib import Path

import numpy as np
from PIL import Image

from ..base.progress import show_progress
from ..cast.arrays import Floats
from ..cast.canvas import Raster
from ..cast.model import WEIGHT_STEPS
from .anatomy import Anatomy
from .atlas import MARGIN_PX, laid_out
from .breeds import BREEDS, Breed
from .fields import normals_of
from .paint import paint, shade
from .pieces import pieces
from .store import DogMesh

_SPREADS = 12


def build_dogs(folder: Path) -> None:
    for number, breed in enumerate(BREEDS.values(), start=1):
        mesh, picture = build_dog(breed)
        np.savez_compressed(folder / f"{breed.name}.npz", **asdict(mesh))
        picture.save(folder / f"{breed.name}.jpg", quality=93, subsampling=0)
        show_progress("Building the dogs", number, len(BREEDS))


def build_dog(breed: Breed) -> tuple[DogMesh, Image.Image]:
    anatomy = Anatomy(breed)
    parts = pieces(anatomy)
    starts = np.cumsum([0, *(len(part.vertices) for part in parts)])
    quads = np.concatenate([part.quads + start for part, start in zip(parts, starts, strict=False)])
    vertices, own = np.concatenate([part.vertices for part in parts]), np.concatenate([part.own for part in parts])
    shaded = shade(anatomy, vertices, normals_of(vertices, quads))
    numbers = np.repeat(np.arange(len(parts)), np.diff(starts))
    corners, width, height = laid_out(parts)
    raster = Raster(corners, width, height, MARGIN_PX)
    texels = raster.between(np.column_stack([vertices, own, shaded, numbers])[quads])
    colours = np.zeros((len(texels), 3), np.float32)
    for number, part in enumerate(parts):
        on_it = np.rint(texels[:, 7]) == number
        colours[on_it] = paint(anatomy, part.kind, texels[on_it, :3], texels[on_it, 3:6], texels[on_it, 6])
    weights = np.rint(np.concatenate([part.weights for part in parts]) * WEIGHT_STEPS).astype(np.uint8)
    weights[weights < 2] = 0  # Each weight costs time in every frame.
    mesh = DogMesh(
        (vertices * breed.size).astype(np.float32), quads.astype(np.int32), corners / (width, height), weights
    )
    return mesh, _picture(raster, colours)


def _picture(raster: Raster, colours: Floats) -> Image.Image:
    """Colours spread into the gaps, or seams would show from afar, where texels are averaged."""
    levels = (np.clip(colours, 0.0, 1.0) * 255 + 0.5).astype(np.uint8)
    pixels, covered = raster.grid(levels, np.median(levels[::50], axis=0)), raster.covered.copy()
    for step in range(4 * _SPREADS):
        shift, axis = (1, -1)[step % 2], step // 2 % 2
        rows, columns = np.nonzero(np.roll(covered, shift, axis) & ~covered)
        source = (rows - shift * (axis == 0)) % len(pixels), (columns - shift * axis) % pixels.shape[1]
        pixels[rows, columns], covered[rows, columns] = pixels[source], True
    return Image.fromarray(pixels[::-1])
