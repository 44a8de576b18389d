"""Fills Blender meshes from arrays."""

from collections.abc import Sequence
from typing import Any

import bpy
import numpy as np
from numpy.typing import NDArray


def fill_triangles(mesh: bpy.types.Mesh, vertices: NDArray[Any], triangles: NDArray[Any]) -> None:
    mesh.vertices.add(len(vertices))
    mesh.loops.add(triangles.size)
    if triangles.size:  # Through their attributes, they are copied in one go.
        mesh.attributes["position"].data.foreach_set("vector", vertices.astype(np.float32).ravel())
        mesh.attributes[".corner_vert"].data.foreach_set("value", triangles.astype(np.int32).ravel())
    mesh.polygons.add(len(triangles))
    mesh.polygons.foreach_set("loop_start", np.arange(0, triangles.size, 3, dtype=np.int32))
    mesh.update(calc_edges=True)


def smooth_mesh(name: str, vertices: NDArray[Any], triangles: NDArray[Any], uvs: NDArray[Any]) -> bpy.types.Mesh:
    """`uvs` has a place in the picture for each corner of each triangle."""
    mesh = bpy.data.meshes.new(name)
    fill_triangles(mesh, vertices, triangles)
    mesh.shade_smooth()
    mesh.uv_layers.new().uv.foreach_set("vector", uvs.astype(np.float32).ravel())
    return mesh


def move_vertices(mesh: bpy.types.Mesh, flat_points: NDArray[np.float32]) -> None:
    mesh.attributes["position"].data.foreach_set("vector", flat_points)
    mesh.update()


def set_even_normals(mesh: bpy.types.Mesh, normal: Sequence[float]) -> None:
    """With every normal towards the sun, Workbench shows colours and pictures as they are."""
    mesh.shade_smooth()
    if bpy.app.version >= (4, 5):  # Normals that are stored as they are cost a render nothing to work out.
        normals = mesh.attributes.new("custom_normal", "FLOAT_VECTOR", "POINT")
        normals.data.foreach_set("vector", np.tile(np.array(normal, np.float32), len(mesh.vertices)))
    else:
        mesh.normals_split_custom_set_from_vertices([tuple(normal)] * len(mesh.vertices))


def shape_points(block: bpy.types.ShapeKey) -> NDArray[np.float32]:
    points = np.empty(3 * len(block.data), np.float32)
    block.data.foreach_get("co", points)
    return points
