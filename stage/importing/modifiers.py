"""Applies a mesh's modifiers and keeps its shape keys, which Blender's own Apply refuses to do."""

import bpy
import numpy as np

from ...base.errors import InputError


def with_modifiers(source: bpy.types.Object, scene: bpy.types.Scene) -> bpy.types.Mesh:
    """A copy of the mesh as Mirror, Subdivision and the like make it, at rest. `scene` is a scratch scene."""
    if all(modifier.type == "ARMATURE" for modifier in source.modifiers):
        return source.data.copy()
    stand_in = source.copy()
    scene.collection.objects.link(stand_in)
    stand_in.hide_viewport, stand_in.show_only_shape_key, stand_in.active_shape_key_index = False, True, 0
    for modifier in [modifier for modifier in stand_in.modifiers if modifier.type == "ARMATURE"]:
        stand_in.modifiers.remove(modifier)
    depsgraph = bpy.context.evaluated_depsgraph_get()
    mesh = bpy.data.meshes.new_from_object(
        stand_in.evaluated_get(depsgraph), preserve_all_data_layers=True, depsgraph=depsgraph
    )
    if source.data.shape_keys:
        _shape(bpy.data.objects.new(source.name, mesh), stand_in, source.name)
    return mesh


def _shape(result: bpy.types.Object, stand_in: bpy.types.Object, called: str) -> None:
    for number, block in enumerate(stand_in.data.shape_keys.key_blocks):
        stand_in.active_shape_key_index = number
        vertices = stand_in.evaluated_get(bpy.context.evaluated_depsgraph_get()).data.vertices
        if len(vertices) != len(result.data.vertices):
            raise InputError(
                f"{called}: under its modifiers, the shape '{block.name}' has other vertices than the rest. "
                "Keep the Mirror's seam on the middle line in that shape, or turn off the modifiers that weld."
            )
        points = np.empty(3 * len(vertices), np.float32)
        vertices.foreach_get("co", points)
        key = result.shape_key_add(name=block.name, from_mix=False)
        key.data.foreach_set("co", points)
        key.value = block.value
