"""Puts a member of the built-in cast into a collection."""

from dataclasses import dataclass
from pathlib import Path

import bpy
import numpy as np

from ..cast.body import Body, load_body
from ..cast.makehuman import MIXAMO_PREFIX
from ..cast.model import WEIGHT_STEPS, Mesh, load_meshes
from ..cast.roster import OUTFITS
from .people_shadow import add_contact_shadows


@dataclass(frozen=True)
class Person:
    rig: bpy.types.Object
    face: bpy.types.Object
    """Head and neck, with the ARKit shape keys."""
    body: bpy.types.Object
    shadows: tuple[bpy.types.Object, ...]

    @property
    def meshes(self) -> tuple[bpy.types.Object, ...]:
        return self.face, self.body


def add_person(name: str, collection: bpy.types.Collection, outfit: str = OUTFITS[0]) -> Person:
    skeleton, meshes = load_body(name), load_meshes(name, outfit)
    rig = add_rig(name, skeleton, collection)
    shown = {mesh.name: _skinned(f"{name} {mesh.name}", mesh, skeleton.bones, rig) for mesh in meshes}
    shadows = add_contact_shadows(rig)
    for each in (*shown.values(), *shadows):
        collection.objects.link(each)
    return Person(rig, shown["face"], shown["body"], shadows)


def _skinned(name: str, source: Mesh, bones: tuple[str, ...], rig: bpy.types.Object) -> bpy.types.Object:
    mesh = bpy.data.meshes.new(name)
    mesh.from_pydata(source.vertices.tolist(), [], source.quads.tolist(), shade_flat=False)
    mesh.uv_layers.new().uv.foreach_set("vector", source.uvs.ravel())
    mesh.polygons.foreach_set("material_index", source.picture_of_quad)
    for picture in source.pictures:
        mesh.materials.append(picture_material(f"{rig.name} {picture.stem}", picture))
    shown = bpy.data.objects.new(name, mesh)
    for bone, steps in zip(bones, source.weights.T, strict=True):
        if steps.any():
            group = shown.vertex_groups.new(name=MIXAMO_PREFIX + bone)
            for step in np.unique(steps[steps > 0]).tolist():
                group.add(np.flatnonzero(steps == step).tolist(), step / WEIGHT_STEPS, "REPLACE")
    if source.shape_names:
        shown.shape_key_add(name="Basis")
    for shape_name, moves in zip(source.shape_names, source.shapes, strict=True):
        key = shown.shape_key_add(name=shape_name, from_mix=False)
        key.points.foreach_set("co", (source.vertices + moves).ravel())
        key.value = 0.0
    shown.parent = rig
    shown.modifiers.new("Armature", "ARMATURE").object = rig
    return shown


def picture_material(name: str, picture: Path) -> bpy.types.Material:
    image = bpy.data.images.load(str(picture))
    image.name = name
    image.pack()
    image.filepath_raw = f"//textures/{name}{picture.suffix}"  # A saved file should not name the user's cache.
    material = bpy.data.materials.new(name)
    if bpy.app.version < (5, 0):
        material.use_nodes = True
    material.roughness = 0.8
    nodes, links = material.node_tree.nodes, material.node_tree.links
    shader = next(node for node in nodes if node.type == "BSDF_PRINCIPLED")
    shader.inputs["Roughness"].default_value = material.roughness
    nodes.active = texture = nodes.new("ShaderNodeTexImage")
    texture.image, texture.extension, texture.location = image, "EXTEND", (-400, 300)
    links.new(texture.outputs["Color"], shader.inputs["Base Color"])
    if picture.suffix == ".png":
        links.new(texture.outputs["Alpha"], shader.inputs["Alpha"])
    return material


def add_rig(name: str, body: Body, collection: bpy.types.Collection, prefix: str = MIXAMO_PREFIX) -> bpy.types.Object:
    armature = bpy.data.armatures.new(name)
    rig = bpy.data.objects.new(name, armature)
    # Bones can only be made in edit mode, which only an operator enters. A scene of its own keeps that from the user's.
    workshop = bpy.data.scenes.new("Rigging")
    try:
        workshop.collection.objects.link(rig)
        layer = workshop.view_layers[0]
        layer.objects.active = rig
        with bpy.context.temp_override(scene=workshop, view_layer=layer, active_object=rig, object=rig):
            bpy.ops.object.mode_set(mode="EDIT")
            for index, bone_name in enumerate(body.bones):
                bone = armature.edit_bones.new(prefix + bone_name)
                bone.head, bone.tail = body.heads[index], body.tails[index]
                bone.align_roll(body.rest[index][:, 2])
                if body.parents[index] >= 0:
                    bone.parent = armature.edit_bones[int(body.parents[index])]
            bpy.ops.object.mode_set(mode="OBJECT")
    finally:
        bpy.data.scenes.remove(workshop)
    collection.objects.link(rig)
    return rig
