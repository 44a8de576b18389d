"""Curved bodies, coloured by where each point lies in space rather than in the picture."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import ArrayLike

from ..canvas import Canvas
from ..model import TAU, Floats
from ..pixels import Colour, blur, mix, pick, rgb
from ..site import Site, Surface

Warp = Callable[[Floats], Floats]
Station = tuple[float, float, float, float]
"""A cross-section: its y, half its width, its bottom and its top."""
EDGE_M = 0.014


class Skin:
    """A shell's pixels and their places. A shape is a signed distance in metres, negative inside."""

    def __init__(self, canvas: Canvas, points: Floats) -> None:
        self.canvas = canvas
        self.x, self.y, self.z = np.moveaxis(points, -1, 0)

    def lay(self, colour: Colour, *shapes: Floats) -> None:
        """Colours where all the shapes overlap."""
        share = np.clip(0.5 - np.max(shapes, axis=0) / EDGE_M, 0, 1)
        self.canvas.colour[:] = mix(self.canvas.colour, colour, share)


def slab(values: Floats, low: float, high: float) -> Floats:
    return np.maximum(low - values, values - high)


def lettering(words: str, across: Floats, up: Floats, height: float) -> Floats:
    """The shape of capitals that are centred where `across` and `up` are 0."""
    width = height * (len(words) + 1)
    sign = Canvas(width, 2 * height, (128, 64 * (len(words) + 1)), np.random.default_rng(0))
    sign.text(words, (width / 2, height), height, "#ffffff")
    rows, columns = sign.relief.shape
    row = np.clip((up + height) / sign.height * rows, 0, rows - 1).astype(int)
    column = np.clip((across / width + 0.5) * columns, 0, columns - 1).astype(int)
    shape: Floats = (0.5 - blur(sign.colour[..., 0], 4)[row, column]) * EDGE_M
    return shape


def shell(
    site: Site, grid: Floats, colour: Colour, decorate: Callable[[Skin], None] | None = None, warp: Warp | None = None
) -> None:
    """`warp` bends it once it is painted."""
    bent = warp(grid) if warp else grid

    def paint(canvas: Canvas) -> None:
        canvas.fill(rgb(colour), 0.04)
        points = grid
        for axis, span in enumerate(Surface(site.place(bent), colour, site.detail).spans()):
            metres = np.linspace(0, span[-1], canvas.relief.shape[axis])
            points = pick(points, np.interp(metres, span, np.arange(len(span))), axis)
        if decorate:
            decorate(Skin(canvas, points))

    site.sheet(bent, paint)


def hull(stations: Sequence[Station], squareness: float, sides: int = 32) -> Floats:
    """A grid that runs along Y and is closed at both ends. A section is an ellipse at a `squareness` of 2."""
    angles = np.linspace(0, TAU, sides + 1)
    across, up = -np.sin(angles), -np.cos(angles)
    reach = (np.abs(across) ** squareness + np.abs(up) ** squareness) ** (-1 / squareness)
    cap = (0.0, 0.3, 0.55, 0.78)
    rings = [(stations[0], size) for size in cap] + [(station, 1.0) for station in stations]
    rings += [(stations[-1], size) for size in reversed(cap)]
    return np.array(
        [
            np.column_stack(
                [half * size * reach * across, y + 0 * up, (top + low + (top - low) * size * reach * up) / 2]
            )
            for (y, half, low, top), size in rings
        ]
    )


def ball(radii: ArrayLike, centre: ArrayLike = (0, 0, 0), sides: int = 12) -> Floats:
    pitch, yaw = np.meshgrid(
        np.linspace(-1, 1, sides // 2 + 1) * TAU / 4, np.linspace(0, TAU, sides + 1), indexing="ij"
    )
    unit = np.dstack([np.cos(pitch) * np.cos(yaw), np.cos(pitch) * np.sin(yaw), np.sin(pitch)])
    grid: Floats = unit * np.asarray(radii) + np.asarray(centre)
    return grid


def lumpy(grid: Floats, rng: np.random.Generator, size: float, depth: float) -> Floats:
    """Pushed about by waves of about this length. Points that met still meet."""
    waves = np.sin(grid @ rng.normal(0, 3.0 / size, (3, 9)) + rng.uniform(0, TAU, 9))
    pushed: Floats = grid + waves @ rng.normal(0, depth / 2, (9, 3))
    return pushed
