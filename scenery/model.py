"""A finished set, as plain data: a few textured meshes whose light is already in their pictures."""

import math
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..base.geometry import Vec3, direction

Floats = NDArray[np.floating[Any]]

SUN_YAW_DEG = 150.0
SUN: Vec3 = direction(SUN_YAW_DEG, 50.0)
"""Towards the sun: high, behind the left shoulder of someone facing +Y. Sets and people are lit from here."""
TAU = 2.0 * math.pi


@dataclass(frozen=True, eq=False)
class Part:
    """One object with one picture. Triangles run counter-clockwise seen from the side that shows."""

    name: str
    vertices: Floats
    triangles: NDArray[np.int32]
    uvs: Floats
    """One for each vertex."""
    png: bytes
    """Where it is transparent, the surface is cut away."""


@dataclass(frozen=True, eq=False)
class Scenery:
    parts: tuple[Part, ...]

    def around(self, x: float, y: float) -> "Scenery":
        """Moved so that this place is the origin."""
        return Scenery(tuple(replace(part, vertices=part.vertices - (x, y, 0.0)) for part in self.parts))

    def save(self, folder: Path) -> None:
        for number, part in enumerate(self.parts):
            stem = f"{number:02} {part.name}"
            np.savez_compressed(folder / f"{stem}.npz", vertices=part.vertices, triangles=part.triangles, uvs=part.uvs)
            (folder / f"{stem}.png").write_bytes(part.png)

    @classmethod
    def load(cls, folder: Path) -> "Scenery":
        parts = []
        for path in sorted(folder.glob("*.npz")):
            name, png = path.stem.partition(" ")[2], path.with_suffix(".png").read_bytes()
            with np.load(path) as mesh:
                parts.append(Part(name, mesh["vertices"], mesh["triangles"], mesh["uvs"], png))
        return cls(tuple(parts))


def grid_triangles(rows: int, columns: int) -> NDArray[np.int32]:
    """Triangles over a grid of vertices that is stored row by row, bottom row first."""
    corner = (np.arange(rows - 1)[:, None] * columns + np.arange(columns - 1)).reshape(-1, 1)
    return np.asarray(corner + np.array([0, 1, columns + 1, 0, columns + 1, columns]), np.int32).reshape(-1, 3)
