"""Where a user's set stands in the way of a walking character."""

from dataclasses import replace
from pathlib import Path

import bpy
import numpy as np
from numpy.typing import NDArray

from ..base.errors import InputError
from ..session.setup import Setup
from .own_set import add_own_set
from .ownership import scratch_scene

_CELL_M, _REACH_M, _HEIGHTS_M = 0.25, 10.0, (0.15, 1.9)
_MOST_CELLS, _FINEST = 3000, 256


def with_footprints(setup: Setup) -> Setup:
    """The core cannot open a .blend, so it is told the set as circles, which the recording keeps."""
    cells: set[tuple[int, int]] = set()
    with scratch_scene() as scene:
        add_own_set(Path(setup.settings.set_file), scene.collection)
        for instance in bpy.context.evaluated_depsgraph_get().object_instances:
            if instance.object.type == "MESH":
                cells |= _cells(_triangles(instance.object.data, np.array(instance.matrix_world)))
    if len(cells) > _MOST_CELLS:
        raise InputError(
            f"{setup.settings.set_file}: too much stands within {_REACH_M:g} m of the origin for avatars to walk. "
            "Put the floor at z = 0, and clear some of it."
        )
    return replace(setup, footprints=tuple((x * _CELL_M, y * _CELL_M, 0.7 * _CELL_M) for x, y in sorted(cells)))


def _triangles(mesh: bpy.types.Mesh, matrix: NDArray[np.float64]) -> NDArray[np.float64]:
    """Those at a body's height."""
    points, corners = np.empty(3 * len(mesh.vertices), np.float32), np.empty(3 * len(mesh.loop_triangles), np.int32)
    mesh.vertices.foreach_get("co", points)
    mesh.loop_triangles.foreach_get("vertices", corners)
    triangles = (points.reshape(-1, 3) @ matrix[:3, :3].T + matrix[:3, 3])[corners.reshape(-1, 3)]
    low, high = (-_REACH_M, -_REACH_M, _HEIGHTS_M[0]), (_REACH_M, _REACH_M, _HEIGHTS_M[1])
    near: NDArray[np.float64] = triangles[((triangles.max(axis=1) > low) & (triangles.min(axis=1) < high)).all(axis=1)]
    return near


def _cells(triangles: NDArray[np.float64]) -> set[tuple[int, int]]:
    longest = np.linalg.norm(triangles - np.roll(triangles, 1, axis=1), axis=2).max(axis=1, initial=0.0)
    divisions = np.minimum(2 ** np.ceil(np.log2(np.maximum(longest / _CELL_M, 1.0))), _FINEST).astype(int)
    cells: set[tuple[int, int]] = set()
    for count in np.unique(divisions).tolist():
        weights = np.array([(a, b, count - a - b) for a in range(count + 1) for b in range(count + 1 - a)]) / count
        points = (weights @ triangles[divisions == count]).reshape(-1, 3)
        x, y, z = points.T
        points = points[(np.hypot(x, y) < _REACH_M) & (z > _HEIGHTS_M[0]) & (z < _HEIGHTS_M[1])]
        cells |= set(map(tuple, np.unique((points[:, :2] / _CELL_M).round().astype(int), axis=0).tolist()))
    return cells
