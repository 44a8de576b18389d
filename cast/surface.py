"""A skinned, textured mesh of quads, and what the build does to one."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from .arrays import Floats, Ints, Mask, unit
from .makehuman import Proxy


@dataclass(frozen=True)
class Surface:
    vertices: Floats
    quads: Ints
    uvs: Floats
    """(quad, corner, 2)."""
    weights: Floats
    """(vertex, bone)."""
    shapes: Floats
    """(vertex, face shape, 3): how far each shape moves each vertex."""

    @cached_property
    def normals(self) -> Floats:
        corners = self.vertices[self.quads]
        areas = np.cross(corners[:, 2] - corners[:, 0], corners[:, 3] - corners[:, 1])
        summed = np.zeros_like(self.vertices)
        np.add.at(summed, self.quads, areas[:, None])
        return unit(summed)

    @cached_property
    def edges(self) -> Ints:
        """Each quad's four, so an inner edge is there once in each direction."""
        pairs: Ints = np.stack([self.quads, np.roll(self.quads, -1, axis=1)], axis=-1).reshape(-1, 2)
        return pairs

    @cached_property
    def islands(self) -> Ints:
        """A number for each vertex, the same for all that are connected."""
        return connected(self.edges, len(self.vertices))

    @cached_property
    def uv_islands(self) -> Ints:
        """A number for each quad, the same for all that are connected in the picture."""
        keys = np.column_stack([self.quads.ravel(), np.round(self.uvs.reshape(-1, 2) * 1e4).astype(int)])
        corners = np.unique(keys, axis=0, return_inverse=True)[1].reshape(-1, 4)
        links = np.column_stack([corners[:, :3].ravel(), corners[:, 1:].ravel()])
        labels: Ints = connected(links, corners.max() + 1)[corners[:, 0]]
        return labels

    @cached_property
    def rim(self) -> Mask:
        """The vertices on an open edge."""
        edges, uses = np.unique(np.sort(self.edges, axis=1), axis=0, return_counts=True)
        return np.isin(np.arange(len(self.vertices)), edges[uses == 1])

    def smoothed(self, values: Floats, rounds: int) -> Floats:
        """Values at the vertices, each moved half-way to its neighbours' mean in each round."""
        own, other = np.concatenate([self.edges, self.edges[:, ::-1]]).T
        order = np.argsort(own, kind="stable")
        counts = np.bincount(own)
        starts = np.cumsum(counts) - counts
        for _ in range(rounds):
            values = (values + (np.add.reduceat(values[other[order]], starts).T / counts).T) / 2
        return values

    def moved(self, vertices: Floats) -> "Surface":
        return replace(self, vertices=vertices)

    def only(self, kept_quads: Mask) -> "Surface":
        used, quads = np.unique(self.quads[kept_quads].ravel(), return_inverse=True)
        return Surface(
            self.vertices[used], quads.reshape(-1, 4), self.uvs[kept_quads], self.weights[used], self.shapes[used]
        )

    def dressed_in(self, proxy: Proxy) -> "Surface":
        """Fits something worn to this, the whole base mesh."""

        def carried(values: Floats) -> Floats:
            mixed: Floats = np.einsum("va,va...->v...", proxy.shares.astype(values.dtype), values[proxy.anchors])
            return mixed

        weights = np.maximum(carried(self.weights), 0.0)
        return Surface(carried(self.vertices) + proxy.offsets, proxy.quads, proxy.uvs, weights, carried(self.shapes))


def connected(links: Ints, count: int) -> Ints:
    """Labels `count` things with the lowest index that each is linked to."""
    labels = np.arange(count)
    while (labels[links[:, 0]] != labels[links[:, 1]]).any():
        ends = labels[links]
        np.minimum.at(labels, ends, ends.min(axis=1, keepdims=True))
        labels = labels[labels][labels]
    return labels


def nearest(points: Floats, cloud: Floats) -> Floats:
    """The distance from each point to the cloud."""
    middle = cloud.mean(axis=0)
    points, cloud = (points - middle).astype(np.float32), (cloud - middle).astype(np.float32)
    lengths = (cloud * cloud).sum(axis=1)
    chunks = np.array_split(points, len(points) * len(cloud) // 500_000 + 1)
    squares = np.concatenate([(lengths - 2 * chunk @ cloud.T).min(axis=1) for chunk in chunks])
    distances: Floats = np.sqrt(np.maximum(squares + (points * points).sum(axis=1), 0.0))
    return distances


def sheet(points: Floats, weights: Floats, like: Surface) -> Surface:
    """Quads between points (row, column, 3). No face shape moves them."""
    rows, columns = points.shape[:2]
    first = (np.arange(rows - 1)[:, None] * columns + np.arange(columns - 1)).ravel()
    quads = first[:, None] + (0, 1, columns + 1, columns)
    width, height = (np.linalg.norm(np.diff(points, axis=axis), axis=-1).mean(axis=1 - axis) for axis in (1, 0))
    uvs = np.stack(np.meshgrid(np.r_[0, width.cumsum()], np.r_[0, (height + 0.001).cumsum()]), axis=-1).reshape(-1, 2)
    shapes = np.zeros((rows * columns, *like.shapes.shape[1:]), np.float32)
    return Surface(points.reshape(-1, 3), quads, uvs[quads], weights.reshape(rows * columns, -1), shapes)


def joined(surfaces: Sequence[Surface]) -> Surface:
    starts = np.cumsum([0] + [len(surface.vertices) for surface in surfaces])
    return Surface(
        np.concatenate([surface.vertices for surface in surfaces]),
        np.concatenate([surface.quads + start for surface, start in zip(surfaces, starts, strict=False)]),
        np.concatenate([surface.uvs for surface in surfaces]),
        np.concatenate([surface.weights for surface in surfaces]),
        np.concatenate([surface.shapes for surface in surfaces]),
    )
