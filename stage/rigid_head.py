"""Takes head and hair off a body for the live stage. They ride on their bone, and are not deformed or uploaded anew."""

from typing import NamedTuple

import bpy
import numpy as np
from mathutils import Matrix

from ..cast.arrays import Ints

_LEAST_SHARE = 0.75
"""Of the mesh. What is left gets normals of its own, which are dear on a large mesh."""
_LEAST_HAIR = 500
"""Fewer vertices are not worth another object."""


class Piece(NamedTuple):
    shown: bpy.types.Object
    vertices: Ints
    """Which of the whole mesh's it has."""


def split_head(face: bpy.types.Object, bone: bpy.types.Bone) -> list[Piece]:
    """`face` keeps the neck, or all of it if that is quicker. It must have no shape keys."""
    mesh, rides = face.data, _rides(face, bone)
    if mesh.has_custom_normals or np.mean(rides) < _LEAST_SHARE:
        return [Piece(face, np.arange(len(rides)))]
    polygons = [polygon.vertices[:] for polygon in mesh.polygons]
    # The cut lies a ring further up, where nothing bends on either side.
    bent = {vertex for polygon in polygons if not all(rides[one] for one in polygon) for vertex in polygon}
    is_head = np.array([bent.isdisjoint(polygon) for polygon in polygons])
    head = _rider(face, bone)
    of_head, of_neck = _keep(head.data, is_head), _keep(mesh, ~is_head)
    # Each side of the cut would have normals of its own, and the cut would show. A zero leaves a normal as it is.
    normals = np.zeros((len(rides), 3))
    normals[of_head] = [one.vector for one in head.data.vertex_normals]
    mesh.normals_split_custom_set_from_vertices(normals[of_neck].tolist())
    return [Piece(face, of_neck), Piece(head, of_head)]


def split_hair(body: bpy.types.Object, bone: bpy.types.Bone) -> bpy.types.Object | None:
    """Of a built-in body, on which the head moves only hair and hats. A cut through those does not show."""
    rides = _rides(body, bone)
    if sum(rides) < _LEAST_HAIR:
        return None
    is_hair = np.array([all(rides[one] for one in polygon.vertices) for polygon in body.data.polygons])
    _keep((hair := _rider(body, bone)).data, is_hair)
    _keep(body.data, ~is_hair)
    return hair


def _rides(shown: bpy.types.Object, bone: bpy.types.Bone) -> list[bool]:
    group = shown.vertex_groups.get(bone.name)
    return [bool(group) and [one.group for one in vertex.groups] == [group.index] for vertex in shown.data.vertices]


def _rider(shown: bpy.types.Object, bone: bpy.types.Bone) -> bpy.types.Object:
    rider = bpy.data.objects.new(f"{shown.name} head", shown.data.copy())
    rider.vertex_groups.clear()
    rider.parent, rider.parent_type, rider.parent_bone = shown.parent, "BONE", bone.name
    rider.matrix_parent_inverse = (bone.matrix_local @ Matrix.Translation((0.0, bone.length, 0.0))).inverted()
    shown.users_collection[0].objects.link(rider)
    return rider


def _keep(mesh: bpy.types.Mesh, polygons: Ints) -> Ints:
    """Gives the numbers that the remaining vertices had."""
    import bmesh  # The bpy module provides it only once it is loaded.

    edited = bmesh.new()
    edited.from_mesh(mesh)
    before = list(edited.verts)
    bmesh.ops.delete(edited, geom=[face for face in edited.faces if not polygons[face.index]], context="FACES")
    kept = np.flatnonzero([vertex.is_valid for vertex in before])
    used = {face.material_index for face in edited.faces}
    edited.to_mesh(mesh)
    edited.free()
    for slot in sorted(set(range(len(mesh.materials))) - used, reverse=True):
        mesh.materials.pop(index=slot)
    return kept
