"""Copies a rigged humanoid into a library as a cast member, with its skin moved over to our skeleton."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from pathlib import Path

import bpy
import numpy as np
from mathutils import Matrix

from ...base.errors import InputError
from ...base.files import replacing
from ...base.names import first_free
from ...base.tables import plain_name
from ...cast.makehuman import MIXAMO_PREFIX
from ...cast.roster import BUILT_IN, CastMember
from ...clips.curves import Array
from ...clips.library import Library
from ...clips.retarget.capture import upright
from ...clips.retarget.mapping import check_map
from ...clips.retarget.motion import Rig
from ...clips.retarget.own_body import fitted_body
from ...clips.retarget.rest import heading_deg, leg_length
from ...clips.rotations import Z, about
from ...clips.standard import LEG_M
from ..ownership import scratch_scene
from .face_shapes import adopt_shapes
from .materials import self_contained
from .modifiers import with_modifiers
from .vrm import Bind

MAX_VERTICES = 500_000
_LIKELY_HEIGHTS_M, _USUAL_HEIGHT_M = (0.9, 2.2), 1.7


def meshes_of(armature: bpy.types.Object, scene: bpy.types.Scene) -> list[bpy.types.Object]:
    """Those that are skinned to the rig or hang from it."""
    skinned = (
        shown for shown in scene.objects if any(getattr(one, "object", None) == armature for one in shown.modifiers)
    )
    shapes = {bone.custom_shape for bone in armature.pose.bones}
    found = dict.fromkeys([*armature.children_recursive, *skinned])
    return [
        one for one in found if one.type == "MESH" and one.data.polygons and not one.hide_render and one not in shapes
    ]


def add_character(
    library: Library,
    called: str,
    armature: bpy.types.Object,
    meshes: Sequence[bpy.types.Object],
    rig: Rig,
    bones: Mapping[str, str],
    binds: Sequence[Bind],
) -> CastMember:
    """The objects that are given are only read. A member from the same source and mesh is replaced."""
    check_map(rig, bones)
    if not 0 < (size := sum(len(mesh.data.vertices) for mesh in meshes)) <= MAX_VERTICES:
        raise InputError(f"{rig.source}: a character needs a mesh, of at most {MAX_VERTICES} vertices. Add or thin it.")
    about_it, cast = f"From {Path(rig.source).name}, {size} vertices", library.cast()
    stem = plain_name(called)[:60] or "character"
    stem += "_own" * (stem in BUILT_IN)
    name = first_free(stem, lambda name: name in cast and cast[name].description != about_it)
    joints = {role: rig.heads[rig.bones.index(bone)] for role, bone in bones.items()}
    with scratch_scene() as scene:
        parts = [_copy_at_rest(mesh, armature, _roles(rig, bones), binds, scene) for mesh in meshes]
        standing = _standing(joints, np.concatenate([_vertices(part) for part in parts]))
        joints = {role: standing[:3, :3] @ place + standing[:3, 3] for role, place in joints.items()}
        for part in parts:
            part.data.transform(Matrix(standing.tolist()), shape_keys=True)
        groups = ([part for part in parts if bool(part.data.shape_keys) == is_face] for is_face in (True, False))
        joined = [_joined(group) for group in groups if group]
        vertices = np.concatenate([_vertices(part) for part in joined])
        body = fitted_body(joints, vertices, _strongest(joined))
        eyes_m, legs = float(body.head_of("LeftEye")[Z]), leg_length(joints) / LEG_M
        voice = "female" if any(word in name for word in ("female", "woman", "girl")) else "male"
        member = CastMember(
            name, about_it, round(float(vertices[:, Z].max()), 3), round(eyes_m, 3), voice, True, round(legs, 3)
        )
        library.cast_file(name, "").parent.mkdir(exist_ok=True)
        with (
            replacing(library.cast_file(name, ".blend")) as draft,
            replacing(library.cast_file(name, ".npz")) as arrays,
        ):
            bpy.data.libraries.write(
                str(draft.resolve()), {self_contained(part.data) for part in joined}, compress=True
            )
            with arrays.open("wb") as file:
                np.savez_compressed(file, **asdict(body))
    if before := cast.get(name):  # The voice may have been chosen since.
        member = CastMember(**{**asdict(member), "voice": before.voice})
    library.keep_member(member)
    return member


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
    _move_weights(part, roles if skinned else {}, roles.get(rigid, "Hips"))
    return part


def _move_weights(part: bpy.types.Object, roles: Mapping[str, str], otherwise: str) -> None:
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
        group = part.vertex_groups.get(MIXAMO_PREFIX + role) or part.vertex_groups.new(name=MIXAMO_PREFIX + role)
        group.add(vertices, weight, "REPLACE")


def _vertices(part: bpy.types.Object) -> Array:
    points = np.empty(3 * len(part.data.vertices), np.float32)
    part.data.vertices.foreach_get("co", points)
    return points.reshape(-1, 3).astype(float)


def _standing(joints: Mapping[str, Array], vertices: Array) -> Array:
    """The matrix that stands the character on the origin, facing -Y, at a likely size."""
    turn = upright(joints)
    turn = about(Z, -heading_deg(turn @ (joints["LeftUpLeg"] - joints["RightUpLeg"]))) @ turn
    heights = (vertices @ turn.T)[:, Z]
    tall = float(np.ptp(heights))
    likely = (scale for scale in (1.0, 0.01) if _LIKELY_HEIGHTS_M[0] <= tall * scale <= _LIKELY_HEIGHTS_M[1])
    scale = next(likely, _USUAL_HEIGHT_M / tall)
    x, y, _ = turn @ (joints["LeftUpLeg"] + joints["RightUpLeg"]) / 2
    matrix = np.eye(4)
    matrix[:3, :3], matrix[:3, 3] = turn * scale, np.array((x, y, heights.min())) * -scale
    return matrix


def _joined(parts: Sequence[bpy.types.Object]) -> bpy.types.Object:
    if len(parts) > 1:
        with bpy.context.temp_override(active_object=parts[0], object=parts[0], selected_editable_objects=list(parts)):
            bpy.ops.object.join()
    return parts[0]


def _strongest(parts: Sequence[bpy.types.Object]) -> dict[str, Array]:
    owners = np.array(
        [
            part.vertex_groups[max(vertex.groups, key=lambda entry: entry.weight).group].name
            for part in parts
            for vertex in part.data.vertices
        ]
    )
    return {name.removeprefix(MIXAMO_PREFIX): owners == name for name in set(owners.tolist())}
