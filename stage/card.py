"""Flat panels of text and coloured shapes, as one mesh that the light does not shade."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import bpy
import numpy as np
from mathutils import Matrix, Vector
from numpy.typing import NDArray

from ..scenery.model import SUN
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
_MOST_CACHED_TEXTS = 200


class Shape(NamedTuple):
    corners: NDArray[np.float64]
    """X and y, three rows a triangle."""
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
        for angle in np.linspace(quarter, quarter + 1, 6) * math.pi / 2
    ]
    fan = [point for at in range(1, len(outline) - 1) for point in (outline[0], outline[at], outline[at + 1])]
    return Shape(np.array(fan), colour, layer)


def ring(inner: float, outer: float, colour: str) -> Shape:
    angles = np.linspace(0, math.tau, 49)
    unit = np.column_stack((np.cos(angles), np.sin(angles)))
    a, b = unit[:-1], unit[1:]
    return Shape(np.stack((a * inner, a * outer, b * outer, a * inner, b * outer, b * inner), 1).reshape(-1, 2), colour)


class Card:
    """Lies in its own XY plane and is read from +Z, as a camera sees it."""

    def __init__(self, name: str, collection: bpy.types.Collection) -> None:
        self.object = bpy.data.objects.new(name, bpy.data.meshes.new(name))
        collection.objects.link(self.object)
        for colour, rgb in COLOURS.items():
            material = bpy.data.materials.new(f"{name} {colour}")
            material.diffuse_color = (*rgb, 1.0)
            self.object.data.materials.append(material)
        self._typesetter = bpy.data.objects.new(f"{name} text", bpy.data.curves.new(f"{name} text", "FONT"))
        self._typesetter.data.resolution_u = 3
        self._texts: dict[str, NDArray[np.float64]] = {}

    def text(self, text: str, x: float, y: float, size: float, colour: str = "white", align: float = 0.0) -> Shape:
        """`align` is 0 for the left edge at `x`, 0.5 for the middle and 1 for the right."""
        return Shape(self._typeset(text) * size + (x - align * self.width(text, size), y), colour, 2)

    def width(self, text: str, size: float) -> float:
        return float(self._typeset(text)[:, 0].max(initial=0.0)) * size

    def draw(self, shapes: Sequence[Shape], facing: Matrix) -> None:
        """`facing` is how the card will be turned, which decides the normals that keep its colours exact."""
        mesh = self.object.data
        mesh.clear_geometry()
        if not shapes:
            return
        corners = np.concatenate(
            [
                np.column_stack((shape.corners, np.full(len(shape.corners), shape.layer * _LAYER_GAP)))
                for shape in shapes
            ]
        )
        fill_triangles(mesh, corners, np.arange(len(corners)).reshape(-1, 3))
        slots = np.array([list(COLOURS).index(shape.colour) for shape in shapes], np.int32)
        mesh.polygons.foreach_set("material_index", slots.repeat([len(shape.corners) // 3 for shape in shapes]))
        set_even_normals(mesh, facing.to_quaternion().inverted() @ Vector(SUN))

    def _typeset(self, text: str) -> NDArray[np.float64]:
        if text not in self._texts:
            if len(self._texts) > _MOST_CACHED_TEXTS:
                self._texts.clear()
            self._typesetter.data.body = text
            mesh = self._typesetter.to_mesh()
            points, corners = np.zeros(3 * len(mesh.vertices), np.float32), np.zeros(len(mesh.loops), np.int32)
            mesh.vertices.foreach_get("co", points)
            mesh.loops.foreach_get("vertex_index", corners)
            self._typesetter.to_mesh_clear()
            self._texts[text] = points.reshape(-1, 3)[corners, :2].astype(np.float64)
        return self._texts[text]
