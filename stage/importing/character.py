"""Copies a rigged humanoid into a library as a cast member, with its skin moved over to our skeleton."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict

import bpy
import numpy as np
from mathutils import Matrix

from ...base.files import replacing
from ...cast.makehuman import MIXAMO_PREFIX
from ...cast.roster import CastMember
from ...clips.curves import Array
from ...clips.dogs.own.mapping import is_dog_map
from ...clips.library import Library
from ...clips.retarget.capture import upright
from ...clips.retarget.mapping import check_map
from ...clips.retarget.motion import Rig
from ...clips.retarget.own_body import fitted_body
from ...clips.retarget.rest import heading_deg, leg_length
from ...clips.rotations import Z, about
from ...clips.standard import LEG_M
from ..ownership import scratch_scene
from .dog import add_own_dog
from .skins import Source, copies_at_rest, joined, name_for, strongest, vertices_of, write_meshes
from .vrm import Bind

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
    if is_dog_map(bones):
        return add_own_dog(library, called, armature, meshes, rig, bones)
    check_map(rig, bones)
    name, about_it = name_for(library, called, rig, meshes)
    joints = {role: rig.heads[rig.bones.index(bone)] for role, bone in bones.items()}
    with scratch_scene() as scene:
        parts = copies_at_rest(Source(armature, meshes, rig, bones), binds, scene, MIXAMO_PREFIX)
        standing = _standing(joints, np.concatenate([vertices_of(part) for part in parts]))
        joints = {role: standing[:3, :3] @ place + standing[:3, 3] for role, place in joints.items()}
        for part in parts:
            part.data.transform(Matrix(standing.tolist()), shape_keys=True)
        groups = ([part for part in parts if bool(part.data.shape_keys) == is_face] for is_face in (True, False))
        wholes = [joined(group) for group in groups if group]
        vertices = np.concatenate([vertices_of(part) for part in wholes])
        body = fitted_body(joints, vertices, strongest(wholes))
        eyes_m, legs = float(body.head_of("LeftEye")[Z]), leg_length(joints) / LEG_M
        voice = "female" if any(word in name for word in ("female", "woman", "girl")) else "male"
        member = CastMember(
            name, about_it, round(float(vertices[:, Z].max()), 3), round(eyes_m, 3), voice, True, round(legs, 3)
        )
        library.cast_file(name, "").parent.mkdir(exist_ok=True)
        with replacing(library.cast_file(name, ".npz")) as arrays:
            write_meshes(library, name, wholes)
            with arrays.open("wb") as file:
                np.savez_compressed(file, **asdict(body))
    if before := library.cast().get(name):  # The voice may have been chosen since.
        member = CastMember(**{**asdict(member), "voice": before.voice})
    library.keep_member(member)
    return member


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
