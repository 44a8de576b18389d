"""Copies a rig's meshes for a library, with their weights moved over to our bones."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import bpy
import numpy as np

from ...base.errors import InputError
from ...base.files import replacing
from ...base.names import first_free
from ...base.tables import plain_name
from ...cast.makehuman import MIXAMO_PREFIX
from ...cast.roster import BUILT_IN
from ...clips.curves import Array
from ...clips.library import Library
from ...clips.retarget.motion import Rig
from ...dogs.kennel import DOGS
from .face_shapes import adopt_shapes
from .materials import self_contained
from .modifiers import with_modifiers
from .vrm import Bind

MAX_VERTICES = 500_000


class Source(NamedTuple):
    armature: bpy.types.Object
    meshes: Sequence[bpy.types.Object]
    rig: Rig
    bones: Mapping[str, str]


def name_for(library: Library, called: str, rig: Rig, meshes: Sequence[bpy.types.Object]) -> tuple[str, str]:
    """A new member's name and description. One from the same source and mesh keeps its name, and is replaced."""
    if not 0 < (size := sum(len(mesh.data.vertices) for mesh in meshes)) <= MAX_VERTICES:
        raise InputError(f"{rig.source}: a character needs a mesh, of at most {MAX_VERTICES} vertices. Add or thin it.")
    about_it, cast = f"From {Path(rig.source).name}, {size} vertices", library.cast()
    stem = plain_name(called)[:60] or "character"
    stem += "_own" * (stem in BUILT_IN | DOGS)
    return first_free(stem, lambda name: name in cast and cast[name].description != about_it), about_it


def copies_at_rest(
    source: Source, binds: Sequence[Bind], scene: bpy.types.Scene, prefix: str
) -> list[bpy.types.Object]:
    roles = _roles(source.rig, source.bones)
    return [_copy_at_rest(mesh, source.armature, roles, binds, scene, prefix) for mesh in source.meshes]


def write_meshes(library: Library, name: str, parts: Sequence[bpy.types.Object]) -> None:
    library.cast_file(name, "").parent.mkdir(exist_ok=True)
    with replacing(library.cast_file(name, ".blend")) as draft:
        bpy.data.libraries.write(str(draft.resolve()), {self_contained(part.data) for part in parts}, compress=True)


def _roles(rig: Rig, bones: Mapping[str, str]) -> dict[str, str]:
    """For each of the rig's bones, the one of ours that takes over its weights."""
    roles = {bone: role for role, bone in bones.items()}
    places = rig.heads[[rig.bones.index(bone) for bone in bones.values()]]
    for bone, parent in zip(rig.bones, rig.parents, strict=True):
        if parent >= 0 and rig.bones[parent] in roles:
            roles.setdefault(bone, roles[rig.bones[parent]])
    for bone, head in zip(rig.bones, rig.heads, strict=True):
        roles.setdefault(bone, list(bones)[int(np.linalg.norm(places - head, axis=1).argmin())])
    return roles


def _copy_at_rest(
    source: bpy.types.Object,
    armature: bpy.types.Object,
    roles: Mapping[str, str],
    binds: Sequence[Bind],
    scene: bpy.types.Scene,
    prefix: str,
) -> bpy.types.Object:
    carrier = source
    while carrier.parent and carrier.parent != armature:
        carrier = carrier.parent
    rigid = carrier.parent_bone if carrier.parent == armature and carrier.parent_type == "BONE" else ""
    world = source.matrix_world.copy()
    if bone := armature.pose.bones.get(rigid):
        to_rest = armature.matrix_world @ bone.bone.matrix_local @ (armature.matrix_world @ bone.matrix).inverted_safe()
        world = to_rest @ world
    skinned = any(modifier.type == "ARMATURE" for modifier in source.modifiers)
    part = bpy.data.objects.new(source.name, with_modifiers(source, scene))
    scene.collection.objects.link(part)
    adopt_shapes(part, binds, source.data.name)
    part.data.transform(world, shape_keys=True)
    if world.is_negative:
        part.data.flip_normals()
    for layer in part.data.uv_layers[:1]:
        layer.name = "UVMap"
    _move_weights(part, roles if skinned else {}, roles.get(rigid, "Hips"), prefix)
    return part


def _move_weights(part: bpy.types.Object, roles: Mapping[str, str], otherwise: str, prefix: str) -> None:
    owners = [roles.get(group.name) for group in part.vertex_groups]
    by_weight: dict[tuple[str, float], list[int]] = defaultdict(list)
    for vertex in part.data.vertices:
        weights: dict[str, float] = defaultdict(float)
        for entry in vertex.groups:
            if entry.group < len(owners) and (role := owners[entry.group]) and entry.weight > 0:
                weights[role] += entry.weight
        for role, weight in (weights or {otherwise: 1.0}).items():
            by_weight[role, round(weight / (sum(weights.values()) or 1.0), 2)].append(vertex.index)
    part.vertex_groups.clear()
    for (role, weight), vertices in by_weight.items():
        group = part.vertex_groups.get(prefix + role) or part.vertex_groups.new(name=prefix + role)
        group.add(vertices, weight, "REPLACE")


def vertices_of(part: bpy.types.Object) -> Array:
    points = np.empty(3 * len(part.data.vertices), np.float32)
    part.data.vertices.foreach_get("co", points)
    return points.reshape(-1, 3).astype(float)


def joined(parts: Sequence[bpy.types.Object]) -> bpy.types.Object:
    if len(parts) > 1:
        with bpy.context.temp_override(active_object=parts[0], object=parts[0], selected_editable_objects=list(parts)):
            bpy.ops.object.join()
    return parts[0]


def strongest(parts: Sequence[bpy.types.Object]) -> dict[str, Array]:
    owners = np.array(
        [
            part.vertex_groups[max(vertex.groups, key=lambda entry: entry.weight).group].name
            for part in parts
            for vertex in part.data.vertices
        ]
    )
    return {name.removeprefix(MIXAMO_PREFIX): owners == name for name in set(owners.tolist())}
