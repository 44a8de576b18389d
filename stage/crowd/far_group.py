"""Several far listeners as one mesh, since it is the number of moved meshes that costs Blender time."""

from collections.abc import Mapping
from typing import NamedTuple

import bpy
import numpy as np

from ...cast.arrays import Floats
from ..meshes import move_vertices, smooth_mesh
from .figures import Figure
from .skin import Skin

GROUP_SIZE = 6
"""More would be uploaded in vain whenever the speaker looks at one of them."""
_NAME = "Far listeners"


class Member(NamedTuple):
    shown: bpy.types.Object
    figure: Figure
    skin: Skin


class _Part(NamedTuple):
    skin: Skin
    turn: Floats
    shift: Floats
    """With `turn`, it takes a pose to its seat."""
    points: Floats


class FarGroup:
    """It looks as its members' own objects do now, and takes their place. They are given by their rows."""

    def __init__(self, members: Mapping[int, Member], collection: bpy.types.Collection) -> None:
        self._points = np.empty(sum(one.figure.vertices.size for one in members.values()), np.float32)
        self._parts: dict[int, _Part] = {}
        triangles, uvs, slots, first = [], [], [], 0
        for slot, (row, (shown, figure, skin)) in enumerate(members.items()):
            seat = np.array(shown.matrix_basis, np.float32).T[:, :3]
            points = self._points[3 * first :][: figure.vertices.size]
            self._parts[row] = _Part(skin, np.ascontiguousarray(seat[:3]), skin.shift_by(seat[3]), points)
            shown.data.attributes["position"].data.foreach_get("vector", points)
            points[:] = (points.reshape(-1, 3) @ seat[:3] + seat[3]).ravel()
            own_uvs = np.empty(figure.uvs.shape, np.float32)
            shown.data.uv_layers[0].uv.foreach_get("vector", own_uvs.ravel())
            corners = [0, 2, 1] if shown.scale.x < 0 else [0, 1, 2]  # Or a mirrored one would be inside out.
            triangles.append(figure.triangles[:, corners] + first)
            uvs.append(own_uvs[:, corners])
            slots.append(np.full(len(figure.triangles), slot, np.int32))
            first += len(figure.vertices)
        mesh = smooth_mesh(_NAME, self._points.reshape(-1, 3), np.concatenate(triangles), np.concatenate(uvs))
        for one in members.values():
            mesh.materials.append(one.shown.data.materials[0])
        mesh.polygons.foreach_set("material_index", np.concatenate(slots))
        self._mesh, self.shown = mesh, bpy.data.objects.new(_NAME, mesh)
        collection.objects.link(self.shown)

    def pose(self, row: int, pose: Floats) -> None:
        skin, turn, shift, points = self._parts[row]
        points[:] = skin.posed(np.dot(pose, turn) + shift)

    def show(self) -> None:
        move_vertices(self._mesh, self._points)
