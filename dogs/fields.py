"""Soft shapes as distance fields, and the quads that wrap them."""

from collections.abc import Callable, Sequence
from itertools import product

import numpy as np

from ..base.geometry import Vec3
from ..cast.arrays import Floats, Ints, unit

Field = Callable[[Floats], Floats]
"""From points to their distances, which are negative inside."""


def length(vectors: Floats) -> Floats:
    lengths: Floats = np.sqrt(np.einsum("...i,...i->...", vectors, vectors))
    return lengths


def egg(middle: Vec3, radii: Vec3) -> Field:
    centre, sizes = np.array(middle, np.float32), np.array(radii, np.float32)

    def field(points: Floats) -> Floats:
        scaled = (points - centre) / sizes + 1e-6
        far = length(scaled)
        return far * (far - 1.0) / length(scaled / sizes)

    return field


def cone(start: Vec3, end: Vec3, start_m: float, end_m: float, narrow: float = 1.0) -> Field:
    """With round ends. `narrow` scales its width from side to side."""
    squeeze, origin = np.array((1.0 / narrow, 1.0, 1.0), np.float32), np.array(start, np.float32)
    axis = (np.array(end, np.float32) - origin) * squeeze

    def field(points: Floats) -> Floats:
        offsets = (points - origin) * squeeze
        share = np.clip(offsets @ axis / (axis @ axis), 0.0, 1.0)
        return length(offsets - share[:, None] * axis) - (start_m + (end_m - start_m) * share)

    return field


def soft_min(first: Floats, second: Floats, reach_m: float) -> Floats:
    overlap = np.maximum(reach_m - np.abs(first - second), 0.0)
    least: Floats = np.minimum(first, second) - overlap * overlap / (4.0 * reach_m)
    return least


def melted(reach_m: float, *fields: Field) -> Field:
    def field(points: Floats) -> Floats:
        distances = fields[0](points)
        for other in fields[1:]:
            distances = soft_min(distances, other(points), reach_m)
        return distances

    return field


def carved(reach_m: float, solid: Field, hole: Field) -> Field:
    return lambda points: -soft_min(-solid(points), hole(points), reach_m)


def mirrored(field: Field) -> Field:
    """Its right half, on both sides."""
    return lambda points: field(np.column_stack([np.abs(points[:, 0]), points[:, 1:]]))


def slope(field: Field, points: Floats, step_m: float) -> Floats:
    steps = np.eye(3, dtype=np.float32) * step_m
    return unit(np.column_stack([field(points + step) - field(points - step) for step in steps]))


def wrapped(field: Field, low: Sequence[float], high: Sequence[float], cell_m: float) -> tuple[Floats, Ints]:
    """A vertex in each cell that the surface passes through, and a quad round each edge that it cuts."""
    counts = np.ceil(np.subtract(high, low) / cell_m).astype(int) + 1
    counts[0] += counts[0] % 2  # So that a row of vertices runs down the middle.
    axes = [(a + b) / 2 + (np.arange(n) - (n - 1) / 2) * cell_m for a, b, n in zip(low, high, counts, strict=True)]
    grid = np.stack(np.meshgrid(*axes, indexing="ij"), axis=-1).astype(np.float32)
    inside = field(grid.reshape(-1, 3)).reshape(grid.shape[:3]) < 0
    faces = []
    for axis in range(3):
        along, first, second = np.roll(np.eye(3, dtype=int), -axis, axis=0)
        cut = np.argwhere(np.diff(inside, axis=axis))
        cut = cut[((cut > 0) & (cut < counts - 1)).all(axis=1)]
        ring = cut[:, None] - np.array([first + second, second, 0 * along, first])
        faces.append(np.where(inside[tuple(cut.T)][:, None, None], ring, ring[:, ::-1]))
    cells, numbers = np.unique(np.concatenate(faces).reshape(-1, 3), axis=0, return_inverse=True)
    vertices, quads = grid[tuple(cells.T)] + cell_m / 2, numbers.reshape(-1, 4)
    for _ in range(4):
        vertices = evened(vertices, quads)
        for _ in range(2):
            vertices = vertices - slope(field, vertices, cell_m / 4) * field(vertices).clip(-cell_m, cell_m)[:, None]
    return vertices, quads


def evened(values: Floats, quads: Ints) -> Floats:
    """Each vertex's value as the mean over its quads."""
    sums = np.zeros_like(values)
    np.add.at(sums, quads, values[quads].mean(axis=1, keepdims=True))
    means: Floats = sums / np.maximum(np.bincount(quads.ravel(), minlength=len(values)), 1)[:, None]
    return means.astype(np.float32)


def ball(steps: int) -> tuple[Floats, Ints]:
    """A unit sphere, as a cube with `steps` quads along each edge."""
    faces = []
    for axis, end, row, column in product(range(3), (0, steps), range(steps), range(steps)):
        ring = [np.roll((end, row + a, column + b), axis) for a, b in ((0, 0), (1, 0), (1, 1), (0, 1))]
        faces.append(ring if end else ring[::-1])
    corners, numbers = np.unique(np.reshape(faces, (-1, 3)), axis=0, return_inverse=True)
    return unit(np.tan((corners / steps - 0.5) * np.pi / 2)).astype(np.float32), numbers.reshape(-1, 4)


def normals_of(vertices: Floats, quads: Ints) -> Floats:
    corners, sums = vertices[quads], np.zeros_like(vertices)
    np.add.at(sums, quads, np.cross(corners[:, 2] - corners[:, 0], corners[:, 3] - corners[:, 1])[:, None])
    return unit(sums)
