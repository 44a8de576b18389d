"""Soft shadows on the floor that follow a rig by constraints, so they need no code once they are made."""

import math

import bpy

from ..cast.makehuman import MIXAMO_PREFIX

# Solid shading blends a material's opacity but not a picture's, so the soft edge is a pile of faint discs.
DISCS = 14
DISC_OPACITY = 0.026
SIDES = 20
ABOVE_FLOOR_M = 0.006
LYING_M = (0.2, 0.5)
"""The heights of the neck between which the shadow under it shrinks to nothing."""


def add_contact_shadows(rig: bpy.types.Object) -> tuple[bpy.types.Object, ...]:
    """A wide one under the hips, one under each foot, and one under the shoulders of somebody who lies."""
    discs = shadow_discs(f"{rig.name} shadow")
    shadows = [shadow_follower(discs, rig, f"{MIXAMO_PREFIX}Hips", (0.52, 0.46))]
    for side in ("Left", "Right"):
        shadows.append(shadow_follower(discs, rig, f"{MIXAMO_PREFIX}{side}Foot", (0.125, 0.225)))
        turn = shadows[-1].constraints.new("LOCKED_TRACK")
        turn.target, turn.subtarget, turn.head_tail = rig, f"{MIXAMO_PREFIX}{side}ToeBase", 1.0
        turn.track_axis, turn.lock_axis = "TRACK_Y", "LOCK_Z"
    shadows.append(shadow_follower(discs, rig, f"{MIXAMO_PREFIX}Neck", (0.4, 0.5)))
    shrink = shadows[-1].constraints.new("TRANSFORM")
    shrink.target, shrink.subtarget, shrink.target_space = rig, f"{MIXAMO_PREFIX}Neck", "POSE"
    shrink.map_to, shrink.mix_mode_scale, shrink.map_to_x_from, shrink.map_to_y_from = "SCALE", "MULTIPLY", "Z", "Z"
    shrink.from_min_z, shrink.from_max_z = LYING_M
    shrink.to_max_x_scale = shrink.to_max_y_scale = 0.001
    return tuple(shadows)


def shadow_discs(name: str) -> bpy.types.Mesh:
    points = []
    for disc in range(DISCS):
        radius = 0.68 + math.asin(2 * (disc + 0.5) / DISCS - 1) * 0.27  # Closest together half-way out.
        angles = (math.tau * (side + disc / 2) / SIDES for side in range(SIDES))
        points += [(radius * math.cos(angle), radius * math.sin(angle), 0.0) for angle in angles]
    mesh = bpy.data.meshes.new(name)
    mesh.from_pydata(points, [], [range(disc * SIDES, (disc + 1) * SIDES) for disc in range(DISCS)])
    material = bpy.data.materials.new(name)
    material.diffuse_color = (0.0, 0.0, 0.0, DISC_OPACITY)
    mesh.materials.append(material)
    return mesh


def shadow_follower(
    mesh: bpy.types.Mesh, rig: bpy.types.Object, bone: str, radii_m: tuple[float, float]
) -> bpy.types.Object:
    shadow = bpy.data.objects.new(f"{mesh.name} {bone.removeprefix(MIXAMO_PREFIX)}", mesh)
    shadow.parent, shadow.location, shadow.scale = rig, (0.0, 0.0, ABOVE_FLOOR_M), (*radii_m, 1.0)
    shadow.hide_select = True
    # Engines that cast real shadows should not see it.
    shadow.visible_camera = shadow.visible_shadow = shadow.visible_diffuse = shadow.visible_glossy = False
    follow = shadow.constraints.new("COPY_LOCATION")
    follow.target, follow.subtarget, follow.head_tail, follow.use_z = rig, bone, 0.45, False
    return shadow
