"""Copies a rigged four-legged animal into a library as a dog, with its skin moved over to our skeleton."""

from collections.abc import Mapping, Sequence

import bpy
import numpy as np
from mathutils import Matrix

from ...cast.roster import CastMember
from ...clips.dogs.own.frame import bare_frame, fleshed, nose_ahead_m, placed, standing
from ...clips.dogs.own.frame_file import write_frame
from ...clips.library import Library
from ...clips.retarget.motion import Rig
from ...clips.rotations import Y, Z
from ...dogs.skeleton import Frame
from ..ownership import scratch_scene
from .skins import Source, copies_at_rest, joined, name_for, strongest, vertices_of, write_meshes


def add_own_dog(
    library: Library,
    called: str,
    armature: bpy.types.Object,
    meshes: Sequence[bpy.types.Object],
    rig: Rig,
    bones: Mapping[str, str],
) -> CastMember:
    name, about_it = name_for(library, called, rig, meshes)
    with scratch_scene() as scene:
        skin = joined(copies_at_rest(Source(armature, meshes, rig, bones), (), scene, prefix=""))
        skin.shape_key_clear()
        vertices, owners = vertices_of(skin), strongest([skin])
        matrix = standing(rig, bones, vertices)

        def measured() -> Frame:
            return fleshed(bare_frame(rig, bones, matrix), placed(matrix, vertices), owners)

        # With its mouth where the core expects it, it reaches toys and stays clear of the participant.
        matrix[Y, 3] -= nose_ahead_m(measured())
        frame = measured()
        skin.data.transform(Matrix(matrix.tolist()))
        write_meshes(library, name, [skin])
    write_frame(library.cast_file(name, ".npz"), frame)
    sizes = np.round((placed(matrix, vertices)[:, Z].max(), frame.joints["LeftEye"][Z]), 3).tolist()
    member = CastMember(name, about_it, sizes[0], sizes[1], "", True, frame.scale, 4)
    library.keep_member(member)
    return member
