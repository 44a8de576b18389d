"""Makes a mesh lighter and leaves it all quads, by closing up the strips that add least to its shape."""

from dataclasses import replace

import numpy as np

from .arrays import Floats, Ints, Mask
from .surface import Surface, connected

WIDEST_M = 0.03
"""A wider strip stays, or a sleeve would have too few rings to bend with."""
STRIPS_A_ROUND = 8


def thinned(surface: Surface, quads: int) -> Surface:
    """Stops short of `quads` if only wide strips are left. 0 keeps the mesh whole."""
    while 0 < quads < len(surface.quads):
        # A strip is a ladder, whose rungs are the opposite sides of one quad after another.
        rungs, of_side = np.unique(np.sort(surface.edges, axis=1), axis=0, return_inverse=True)
        sides = of_side.reshape(-1, 4)
        strip = connected(np.concatenate([sides[:, ::2], sides[:, 1::2]]), len(rungs))
        closed = np.isin(strip, _cheapest(surface, rungs, strip))
        if not closed.any():
            break
        surface = _closed_up(surface, rungs[closed], closed[sides])
    return surface


def _cheapest(surface: Surface, rungs: Ints, strip: Ints) -> list[int]:
    """A few narrow, flat strips that do not run side by side."""
    lengths = np.linalg.norm(surface.vertices[rungs[:, 0]] - surface.vertices[rungs[:, 1]], axis=1)
    bends = np.linalg.norm(surface.normals[rungs[:, 0]] - surface.normals[rungs[:, 1]], axis=1)
    counts = np.maximum(np.bincount(strip), 1)
    costs = np.bincount(strip, (lengths * (0.25 + bends)) ** 2) / counts
    narrow = np.setdiff1d(strip, strip[lengths > WIDEST_M])
    chosen, taken = [], np.zeros(len(surface.vertices), bool)
    for each in narrow[np.argsort(costs[narrow], kind="stable")][:STRIPS_A_ROUND].tolist():
        ends = rungs[strip == each].ravel()
        if not taken[ends].any():
            chosen.append(each)
            taken[ends] = True
    return chosen


def _closed_up(surface: Surface, rungs: Ints, closed_sides: Mask) -> Surface:
    """Joins the ends of each rung at its middle, on the mesh and in the picture."""
    keys = np.column_stack([surface.quads.ravel(), np.round(surface.uvs.reshape(-1, 2) * 1e4).astype(int)])
    _, first, of_key = np.unique(keys, axis=0, return_index=True, return_inverse=True)
    corners = of_key.reshape(-1, 4)
    corner_rungs = np.stack([corners, np.roll(corners, -1, axis=1)], axis=-1)[closed_sides]
    in_picture = connected(corner_rungs, len(first))
    on_mesh = connected(rungs, len(surface.vertices))
    joined = replace(
        surface,
        vertices=_group_means(surface.vertices, on_mesh),
        weights=_group_means(surface.weights, on_mesh),
        quads=on_mesh[surface.quads],
        uvs=_group_means(surface.uvs.reshape(-1, 2)[first], in_picture)[corners],
    )
    return joined.only((np.diff(np.sort(joined.quads, axis=1), axis=1) > 0).all(axis=1))


def _group_means(values: Floats, groups: Ints) -> Floats:
    counts = np.bincount(groups)[groups]
    return np.column_stack([np.bincount(groups, column)[groups] / counts for column in values.T])
