"""The objects that show a page in the scene: its sheet, its footer, and for each pointer a ray and a highlight.

They are drawn in front of everything, so that no wall, lectern or character hides a question.
"""

import math
import struct
from collections.abc import Sequence
from itertools import pairwise

import bpy
import numpy as np
from mathutils import Matrix, Vector
from numpy.typing import NDArray

from ...base.geometry import Vec3
from ...base.pointing import Ray
from ...scenery.model import SUN, grid_triangles
from ..meshes import fill_triangles, set_even_normals
from .canvas import Box
from .layout import FOOTER, HEIGHT, WIDTH

METRES_A_PIXEL = 0.001
_LAYER_M = 0.003
_HIGHLIGHT, _RAY = (1.0, 0.62, 0.05, 1.0), (0.3, 2.4, 3.2, 1.0)
"""A ray turns away from the sun, so it is brighter than white to make up for the shade."""
_FRAME_PX, _DOT_PX, _RAY_RADIUS_M, _LONGEST_RAY_M = 8, 9, 0.003, 1.5
_SHEET = Box(0, 0, WIDTH, HEIGHT)
_RIM = list(pairwise((math.cos(angle), math.sin(angle)) for angle in np.linspace(0, math.tau, 13)))


class _Shape:
    """Its mesh is in the scene's own frame, so that its normals face the sun and its colours show exactly."""

    def __init__(self, name: str, collection: bpy.types.Collection, colour: Sequence[float] = _HIGHLIGHT) -> None:
        self.object = bpy.data.objects.new(name, bpy.data.meshes.new(name))
        self.object.show_in_front, self.object.hide_select, self.object.display.show_shadows = True, True, False
        collection.objects.link(self.object)
        self.material = bpy.data.materials.new(name)
        self.material.diffuse_color = colour
        self.object.data.materials.append(self.material)

    def fill(self, quads: Sequence[Sequence[Vec3]]) -> None:
        """Each is its lower left, lower right, upper left and upper right corner."""
        mesh = self.object.data
        mesh.clear_geometry()
        if quads:
            triangles = np.concatenate([grid_triangles(2, 2) + 4 * number for number in range(len(quads))])
            fill_triangles(mesh, np.array(quads).reshape(-1, 3), triangles)
            uvs = np.array([(0, 0), (1, 0), (0, 1), (1, 1)], np.float32)[triangles % 4]
            mesh.uv_layers.new(name="UVMap").data.foreach_set("uv", uvs.ravel())
            set_even_normals(mesh, SUN)
        mesh.update_tag()


class _Picture(_Shape):
    """A picture, and not a mesh of letters, whose hard edges would crawl as the head moves."""

    def __init__(self, name: str, collection: bpy.types.Collection) -> None:
        super().__init__(name, collection)
        self._image = bpy.data.images.new(name, 1, 1)
        self.paint(np.zeros((1, 1, 3), np.uint8))
        self._image.source = "FILE"
        if bpy.app.version < (5, 0):
            self.material.use_nodes = True
        nodes = self.material.node_tree.nodes
        nodes.active = texture = nodes.new("ShaderNodeTexImage")
        texture.image, texture.extension = self._image, "EXTEND"

    def paint(self, pixels: NDArray[np.uint8]) -> None:
        """Packed as a plain BMP: compressing it would take longer than painting it did."""
        height, width, _ = pixels.shape
        rows = np.pad(pixels[::-1, :, ::-1].reshape(height, -1), ((0, 0), (0, -3 * width % 4)))
        data = struct.pack("<2sI4xIIiiHH24x", b"BM", 54 + rows.size, 54, 40, width, height, 1, 24) + rows.tobytes()
        self._image.pack(data=data, data_len=len(data))
        self._image.buffers_free()
        self._image.update_tag()


class Beam:
    """What a controller points along."""

    def __init__(self, collection: bpy.types.Collection) -> None:
        self._shape = _Shape("Ray", collection, _RAY)
        self._shape.fill([[(x, y, along) for along in (0.0, 1.0) for x, y in edge] for edge in _RIM])
        self.show(None, 0.0)

    def show(self, ray: Ray | None, metres: float) -> None:
        matrix = Matrix.Scale(0.0, 4)
        if ray and ray.source in ("left", "right"):
            turn = Vector(ray.direction).to_track_quat("Z", "Y")
            matrix = Matrix.LocRotScale(ray.origin, turn, (_RAY_RADIUS_M, _RAY_RADIUS_M, metres))
        if self._shape.object.matrix_world != matrix:
            self._shape.object.matrix_world = matrix


class _Cursor:
    def __init__(self, collection: bpy.types.Collection) -> None:
        self.frame, self.dot = _Shape("Page highlight", collection), _Shape("Page dot", collection, _RAY)
        self.beam = Beam(collection)
        self.framed: Box | None = None
        self.dot.fill([[(x * out, y * out, 0.0) for out in (1.0, 0.0) for x, y in edge] for edge in _RIM])
        self.dot.object.scale = 0.0, 0.0, 0.0


class Stand:
    def __init__(self, collection: bpy.types.Collection) -> None:
        self._sheet, self._footer = _Picture("Page", collection), _Picture("Page footer", collection)
        self._cursors = _Cursor(collection), _Cursor(collection)
        self._place: Matrix | None = None

    @property
    def middle(self) -> Vec3 | None:
        """None while it is put away."""
        return self.point(*_SHEET.middle) if self._place else None

    def put(self, place: Matrix | None) -> None:
        """The page lies round the origin of `place` in its XY plane, and is read from +Z. None puts it away."""
        self._place = place
        self._sheet.fill([self._quad(_SHEET, 0)] if place else [])
        self._footer.fill([self._quad(FOOTER, 1)] if place else [])
        self.show_pointers(())

    def paint(self, sheet: NDArray[np.uint8]) -> None:
        self._sheet.paint(sheet)

    def paint_footer(self, footer: NDArray[np.uint8]) -> None:
        self._footer.paint(footer)

    def point(self, x: float, y: float, layer: int = 0) -> Vec3:
        """Where a pixel of the sheet is in the scene."""
        own = Vector(((x - WIDTH / 2) * METRES_A_PIXEL, (HEIGHT / 2 - y) * METRES_A_PIXEL, layer * _LAYER_M))
        east, north, up = self._place @ own
        return east, north, up

    def pixel(self, ray: Ray) -> tuple[float, float] | None:
        """Where a ray meets the sheet's face."""
        if self._place is None:
            return None
        into = self._place.inverted()
        origin, way = into @ Vector(ray.origin), into.to_3x3() @ Vector(ray.direction)
        if not (origin.z > 0.0 and way.z < -1e-6):
            return None
        met = (origin - way * (origin.z / way.z)) / METRES_A_PIXEL
        pixel = WIDTH / 2 + met.x, HEIGHT / 2 - met.y
        return pixel if _SHEET.holds(*pixel) else None

    def show_pointers(self, pointers: Sequence[tuple[Ray, Box | None]]) -> None:
        """Each ray, with the button that it is on."""
        for cursor, (ray, box) in zip(self._cursors, (*pointers, (None, None), (None, None)), strict=False):
            if box != cursor.framed:
                cursor.framed = box
                cursor.frame.fill([self._quad(side, 2) for side in _sides(box)] if box else [])
            pixel = self.pixel(ray) if ray and ray.source != "mouse" else None
            dot = Matrix.Scale(0.0, 4)
            if pixel and self._place:
                turn = self._place.to_quaternion()
                dot = Matrix.LocRotScale(self.point(*pixel, 3), turn, [_DOT_PX * METRES_A_PIXEL] * 3)
            if cursor.dot.object.matrix_world != dot:
                cursor.dot.object.matrix_world = dot
            cursor.beam.show(ray, math.dist(ray.origin, self.point(*pixel)) if ray and pixel else _LONGEST_RAY_M)

    def _quad(self, box: Box, layer: int) -> list[Vec3]:
        return [self.point(x, y, layer) for y in (box.bottom, box.top) for x in (box.left, box.right)]


def _sides(box: Box) -> list[Box]:
    outer = box.grown(_FRAME_PX / 2)
    level = [outer._replace(top=top, height=_FRAME_PX) for top in (outer.top, outer.bottom - _FRAME_PX)]
    return level + [outer._replace(left=left, width=_FRAME_PX) for left in (outer.left, outer.right - _FRAME_PX)]
