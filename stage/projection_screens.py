"""The big screen and the lectern's, as one object that turns to a slide by changing its faces' material."""

from collections.abc import Sequence
from dataclasses import replace

import bpy
import numpy as np

from ..scenery.auditorium.plan import LECTERN_SCREEN, SCREEN
from ..scenery.model import Part, Scenery, grid_triangles
from .sets import _material, add_scenery

MOST_LOADED = 40
"""A loaded slide takes about 6 MB of memory and 8 MB of the graphics card's."""
_FACES = 4


def _slide(index: int, picture: bytes) -> Part:
    vertices = np.array([SCREEN.corners(), LECTERN_SCREEN.corners()]).reshape(-1, 3)
    triangles = np.concatenate([grid_triangles(2, 2), grid_triangles(2, 2) + 4])
    # Just inside the picture, whose far edge would otherwise show round it.
    uvs = np.array([(0, 0), (1, 0), (0, 1), (1, 1)] * 2, np.float32) * 0.998 + 0.001
    return Part(f"Slide {index + 1}", vertices, triangles, uvs, picture)


def add_slide(index: int, picture: bytes, collection: bpy.types.Collection) -> bpy.types.Object:
    """Both screens, with this slide for good."""
    return add_scenery(Scenery((_slide(index, picture),)), collection)[0]


class Screens:
    """Slides are decoded when the scene is first drawn. Those of a deck longer than MOST_LOADED share the slots."""

    def __init__(self, pictures: Sequence[bytes], collection: bpy.types.Collection) -> None:
        self._pictures = pictures
        self._loaded = list(range(min(len(pictures), MOST_LOADED)))
        self._slot = 0
        first, count = _slide(0, pictures[0]), len(self._loaded)
        # Blender loads only what it draws, so each slot has a speck of a face behind the screen.
        speck = [SCREEN.at(right, up, -0.01) for right, up in ((0, 0), (0.001, 0), (0, 0.001))]
        screens = replace(
            first,
            name="Slides",
            vertices=np.vstack([first.vertices, *[speck] * count]),
            triangles=np.vstack([first.triangles, len(first.vertices) + np.arange(3 * count).reshape(-1, 3)]),
            uvs=np.pad(first.uvs, ((0, 3 * count), (0, 0))),
        )
        (self._object,) = add_scenery(Scenery((screens,)), collection)
        self._mesh = self._object.data
        for index in self._loaded[1:]:
            self._mesh.materials.append(_material(_slide(index, pictures[index])))
        self._mesh.polygons.foreach_set("material_index", [0] * _FACES + self._loaded)

    def show(self, index: int) -> None:
        slot = index % len(self._loaded)
        if self._loaded[slot] != index:
            image, picture = _image_of(self._mesh.materials[slot]), self._pictures[index]
            image.pack(data=picture, data_len=len(picture))
            image.buffers_free()
            image.update_tag()
            self._loaded[slot] = index
        if slot != self._slot:
            self._mesh.polygons.foreach_set("material_index", [slot] * _FACES + list(range(len(self._loaded))))
            self._mesh.update_tag()
            self._slot = slot

    def remove(self) -> None:
        materials = list(self._mesh.materials)
        bpy.data.batch_remove([self._object, self._mesh, *materials, *map(_image_of, materials)])


def _image_of(material: bpy.types.Material) -> bpy.types.Image:
    return material.node_tree.nodes.active.image
