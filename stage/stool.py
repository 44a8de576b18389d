"""Something to sit on and at, for showing seated clips away from any scene that has seats."""

import math
from collections.abc import Sequence
from itertools import product

import bmesh
import bpy
from mathutils import Matrix

from ..base.geometry import Vec3
from ..base.intent import Intent
from ..clips import seat

_THICK_M = 0.035
_WOOD = (0.36, 0.23, 0.12, 1.0)


def stool_mesh() -> bpy.types.Mesh:
    """In a rig's axes."""
    return _wooden("Stool", _table(seat.SEAT_BEHIND_M, seat.SEAT_WIDTH_M, seat.SEAT_DEPTH_M, seat.SEAT_HEIGHT_M))


def desk_mesh() -> bpy.types.Mesh:
    """What the desk clips need beside the stool: the desk, and a backrest."""
    middle_m, back_m = seat.DESK_EDGE_M - seat.DESK_DEPTH_M / 2, seat.BACKREST_M + _THICK_M / 2
    parts = _table(middle_m, seat.DESK_WIDTH_M, seat.DESK_DEPTH_M, seat.DESK_HEIGHT_M)
    parts.append(((0.0, back_m, 0.72), (0.34, _THICK_M, 0.16)))
    parts += [((x, back_m, 0.4), (_THICK_M, _THICK_M, 0.8)) for x in (-0.185, 0.185)]
    return _wooden("Desk", parts)


def _table(behind_m: float, width_m: float, depth_m: float, height_m: float) -> list[tuple[Vec3, Vec3]]:
    """The middle and the size of its top and of each leg."""
    leg_m = height_m - _THICK_M
    parts = [((0.0, behind_m, height_m - _THICK_M / 2), (width_m, depth_m, _THICK_M))]
    for x, y in product((-1, 1), repeat=2):
        place = x * (width_m / 2 - _THICK_M), behind_m + y * (depth_m / 2 - _THICK_M), leg_m / 2
        parts.append((place, (_THICK_M, _THICK_M, leg_m)))
    return parts


def _wooden(name: str, parts: Sequence[tuple[Vec3, Vec3]]) -> bpy.types.Mesh:
    shape = bmesh.new()
    for middle, size in parts:
        bmesh.ops.create_cube(shape, size=1.0, matrix=Matrix.LocRotScale(middle, None, size))
    mesh = bpy.data.meshes.new(name)
    shape.to_mesh(mesh)
    shape.free()
    mesh.materials.append(bpy.data.materials.new(name))
    mesh.materials[0].diffuse_color = _WOOD
    return mesh


class Stool:
    def __init__(self, collection: bpy.types.Collection) -> None:
        self._stool, self._desk = bpy.data.objects.new("Stool", stool_mesh()), bpy.data.objects.new("Desk", desk_mesh())
        collection.objects.link(self._stool)
        collection.objects.link(self._desk)

    def show(self, sitter: Intent | None, at_desk: bool = False) -> None:
        for part, wanted in ((self._stool, True), (self._desk, at_desk)):
            part.scale = [float(wanted and sitter is not None)] * 3
            if sitter:
                part.location = sitter.x, sitter.y, 0.0
                part.rotation_euler.z = math.radians(sitter.yaw_deg + 180.0)
