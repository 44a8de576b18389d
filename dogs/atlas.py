"""Lays a dog's pieces out in one picture, each as flat views from up to six sides."""

from collections.abc import Sequence

import numpy as np

from ..cast.arrays import Floats
from ..cast.surface import connected
from .fields import normals_of
from .pieces import Piece

MARGIN_PX = 4
_TEXELS_M = {"body": 0.002, "head": 0.001, "eye": 0.0005, "nose": 0.0006, "lid": 0.001}
_USUAL_TEXEL_M = 0.0015
_WIDTH_PX = 1280
_SEEN_ALONG = np.array([(1, 2), (0, 2), (0, 1)])


def laid_out(pieces: Sequence[Piece]) -> tuple[Floats, int, int]:
    """Every quad's corners in pixels, and the picture's width and height."""
    flat, islands, first = [], [], 0
    for piece in pieces:
        facing = normals_of(piece.vertices, piece.quads)[piece.quads].sum(axis=1)
        axis = np.abs(facing).argmax(axis=1)
        side = 2 * axis + (facing[np.arange(len(axis)), axis] > 0)
        corners = np.take_along_axis(piece.vertices[piece.quads], _SEEN_ALONG[axis][:, None], axis=2)
        flat.append(corners / _TEXELS_M.get(piece.kind, _USUAL_TEXEL_M))
        nodes = piece.quads * 6 + side[:, None]
        links = np.stack([nodes[:, :3], nodes[:, 1:]], axis=-1).reshape(-1, 2)
        islands.append(first + connected(links, 6 * len(piece.vertices))[nodes[:, 0]])
        first += 6 * len(piece.vertices)
    pixels, island = np.concatenate(flat), np.concatenate(islands)
    members = [np.flatnonzero(island == label) for label in np.unique(island)]
    x = y = top = 0.0
    for quads in sorted(members, key=lambda quads: -np.ptp(pixels[quads, :, 1])):
        corners = pixels[quads] - pixels[quads].min(axis=(0, 1))
        wide, high = np.ceil(corners.max(axis=(0, 1))) + 2 * MARGIN_PX + 2
        if x + wide > _WIDTH_PX:
            x, y = 0.0, top
        pixels[quads] = corners + np.array((x, y)) + MARGIN_PX + 1
        x, top = x + wide, max(top, y + high)
    return pixels, _WIDTH_PX, int(top)
