"""Flat panels of text and coloured shapes, as one mesh that the light does not shade."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import bpy
import numpy as np
from mathutils import Matrix, Vector

from ..scenery.model import SUN
from .lettering import Flat, Lettering
from .meshes import fill_triangles, set_even_normals

COLOURS = {
    "ground": (0.012, 0.022, 0.035),
    "track": (0.07, 0.09, 0.12),
    "white": (1.0, 1.0, 1.0),
    "pale": (0.62, 0.72, 0.8),
    "pleasure": (0.05, 0.62, 0.3),
    "arousal": (0.95, 0.3, 0.04),
    "dominance": (0.1, 0.45, 0.9),
    "tag": (1.0, 0.68, 0.1),
}
_LAYER_GAP = 0.002
_MOST_CACHED_TEXTS, _RING_STEPS = 200, 48


class Shape(NamedTuple):
    flat: Flat
    colour: str
    layer: int = 1


def box(
    left: float, bottom: float, right: float, top: float, colour: str, layer: int = 1, radius: float = 0.0
) -> Shape:
    west, south, east, north = left + radius, bottom + radius, right - radius, top - radius
    centres = (east, north), (west, north), (west, south), (east, south)
    outline = [
        (x + radius * math.cos(angle), y + radius * math.sin(angle))
        for quarter, (x, y) in enumerate(centres)
        for angle in ((quarter + step / 5) * math.pi / 2 for step in range(6))
    ]
    fan = [(0, at, at + 1) for at in range(1, len(outline) - 1)]
    return Shape(Flat(np.array(outline, np.float32), np.array(fan, np.int32)), colour, layer)


def ring(inner: float, outer: float, colour: str) -> Shape:
    angles = np.linspace(0, math.tau, _RING_STEPS, endpoint=False)
    points = np.column_stack((np.cos(angles), np.sin(angles)))[:, None] * [[inner], [outer]]
    corners = (2 * np.arange(_RING_STEPS)[:, None] + (0, 1, 3, 0, 3, 2)) % (2 * _RING_STEPS)
    return Shape(Flat(points.reshape(-1, 2).astype(np.float32), corners.reshape(-1, 3).astype(np.int32)), colour)


class Card:
    """Lies in its own XY plane and is read from +Z, as a camera sees it."""

    def __init__(self, name: str, collection: bpy.types.Collection) -> None:
        self.object = bpy.data.objects.new(name, bpy.data.meshes.new(name))
        collection.objects.link(self.object)
        for colour, rgb in COLOURS.items():
            material = bpy.data.materials.new(f"{name} {colour}")
            material.diffuse_color = (*rgb, 1.0)
            self.object.data.materials.append(material)
        self.lettering = Lettering(f"{name} text")
        self._line = lru_cache(_MOST_CACHED_TEXTS)(self.lettering.line)

    def text(self, text: str, x: float, y: float, size: float, colour: str = "white", align: float = 0.0) -> Shape:
        """`align` is 0 for the left edge at `x`, 0.5 for the middle and 1 for the right."""
        points, triangles = self._line(text)
        start = np.array((x - align * self.width(text, size), y), np.float32)
        return Shape(Flat(points * size + start, triangles), colour, 2)

    def width(self, text: str, size: float) -> float:
        return float(self._line(text).points[:, 0].max(initial=0.0)) * size

    def draw(self, shapes: Sequence[Shape], facing: Matrix) -> None:
        """`facing` is how the card will be turned, which decides the normals that keep its colours exact."""
        mesh = self.object.data
        mesh.clear_geometry()
        if not shapes:
            return
        points, triangles = zip(*(shape.flat for shape in shapes), strict=True)
        sizes, counts = list(map(len, points)), list(map(len, triangles))
        depths = np.repeat([shape.layer * _LAYER_GAP for shape in shapes], sizes)
        firsts = np.repeat(np.cumsum((0, *sizes[:-1])), counts)
        fill_triangles(
            mesh, np.column_stack((np.concatenate(points), depths)), np.concatenate(triangles) + firsts[:, None]
        )
        slots = np.array([list(COLOURS).index(shape.colour) for shape in shapes], np.int32)
        mesh.attributes.new("material_index", "INT", "FACE").data.foreach_set("value", slots.repeat(counts))
        set_even_normals(mesh, facing.to_quaternion().inverted() @ Vector(SUN))
