"""Puts a dog's rig, skin and shadows into a collection."""

from typing import NamedTuple

import bpy
import numpy as np

from ..base.errors import InputError
from ..cast.body import Body
from ..cast.model import WEIGHT_STEPS
from ..cast.roster import CastMember
from ..clips.dogs.own.frame_file import read_frame
from ..clips.library import Library
from ..dogs.breeds import BREEDS
from ..dogs.skeleton import BONES, PARENTS, Frame
from ..dogs.store import load_dog
from .own_people import own_meshes
from .people import add_rig, picture_material
from .people_shadow import shadow_discs, shadow_follower

_BONE_M = 0.04


class DogBody(NamedTuple):
    frame: Frame
    rig: bpy.types.Object
    meshes: tuple[bpy.types.Object, ...]
    shadows: tuple[bpy.types.Object, ...]


def add_dog(member: CastMember, collection: bpy.types.Collection, library: Library | None) -> DogBody:
    if not member.imported:
        frame, meshes = BREEDS[member.name].frame, [_built_in(member.name)]
    elif library:
        frame = read_frame(library.cast_file(member.name, ".npz"))
        meshes = [bpy.data.objects.new(f"{member.name} skin", mesh) for mesh in own_meshes(library, member.name)]
    else:
        raise InputError(f"The dog {member.name!r} is in no library at hand. Restore the recording's library folder.")
    rig = add_rig(member.name, _skeleton(frame), collection, prefix="")
    for mesh in meshes:
        skinning = mesh.modifiers.new("Armature", "ARMATURE")
        mesh.parent = skinning.object = rig
        skinning.use_deform_preserve_volume = True  # A sitting dog's haunches would go flat.
    discs, size = shadow_discs(f"{rig.name} shadow"), frame.scale
    shadows = tuple(shadow_follower(discs, rig, bone, (0.22 * size, 0.33 * size)) for bone in ("Hips", "Chest"))
    for part in (*meshes, *shadows):
        collection.objects.link(part)
    return DogBody(frame, rig, tuple(meshes), shadows)


def _skeleton(frame: Frame) -> Body:
    """Every bone points ahead, so that its axes are the dog's own."""
    heads = np.array([frame.joints[bone] for bone in BONES])
    parents = np.array([BONES.index(parent) if parent else -1 for parent in PARENTS.values()])
    tails, axes = heads + np.array((0.0, _BONE_M, 0.0)), np.tile(np.eye(3), (len(BONES), 1, 1))
    return Body(BONES, parents, heads, tails, axes, np.zeros((0, 3)), np.zeros(0, int))


def _built_in(name: str) -> bpy.types.Object:
    source, picture = load_dog(name)
    mesh = bpy.data.meshes.new(name)
    mesh.from_pydata(source.vertices.tolist(), [], source.quads.tolist(), shade_flat=False)
    mesh.uv_layers.new().uv.foreach_set("vector", source.uvs.ravel())
    mesh.materials.append(picture_material(f"{name} coat", picture))
    shown = bpy.data.objects.new(f"{name} skin", mesh)
    for bone, steps in zip(BONES, source.weights.T, strict=True):
        group = shown.vertex_groups.new(name=bone)
        for step in np.unique(steps[steps > 0]).tolist():
            group.add(np.flatnonzero(steps == step).tolist(), step / WEIGHT_STEPS, "REPLACE")
    return shown
