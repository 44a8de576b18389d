"""The unit of speed: one bare two-strip NLA update of a 14,000-vertex, 52-bone character."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import count

import bpy
import numpy as np

from .actions import add_strip, new_action, new_curve, set_keys
from .meshes import fill_triangles
from .ownership import owned_by, remove_owned

_BONES, _COLUMNS, _ROWS, _FRAMES = 52, 100, 140, 60
_OWNER = "yardstick"


@contextmanager
def yardstick(characters: int = 1) -> Iterator[Callable[[], None]]:
    """Yields the update. It shares no code with the characters that are measured against it."""
    try:
        with owned_by(_OWNER):
            scene = bpy.data.scenes.new("Yardstick")
            rigs = [_rig(scene) for _ in range(characters)]
            for rig in rigs:
                _skin(scene, rig)
            played = [(rig, [_strip(rig, seed) for seed in range(2)]) for rig in rigs]
        steps = count()

        def update() -> None:
            step = next(steps)
            for rig, strips in played:
                for strip in strips:
                    strip.strip_time = 1.0 + step / 3 % (_FRAMES - 1)
                strips[1].influence = 0.3 + 0.4 * (step % 90) / 90
                rig.update_tag(refresh={"TIME"})
            scene.view_layers[0].update()

        yield update
    finally:
        remove_owned(_OWNER)


def _rig(scene: bpy.types.Scene) -> bpy.types.Object:
    rig = bpy.data.objects.new("Yardstick", bpy.data.armatures.new("Yardstick"))
    scene.collection.objects.link(rig)
    layer = scene.view_layers[0]
    layer.objects.active = rig
    with bpy.context.temp_override(scene=scene, view_layer=layer, active_object=rig, object=rig):
        bpy.ops.object.mode_set(mode="EDIT")
        bones = rig.data.edit_bones
        for number in range(_BONES):
            bone = bones.new(str(number))
            bone.head, bone.tail = (0, 0, number / _BONES), (0, 0, (number + 1) / _BONES)
            bone.parent = bones[(number - 1) // 2] if number else None
        bpy.ops.object.mode_set(mode="OBJECT")
    return rig


def _skin(scene: bpy.types.Scene, rig: bpy.types.Object) -> None:
    row, column = np.divmod(np.arange(_ROWS * _COLUMNS), _COLUMNS)
    corner = np.flatnonzero((row < _ROWS - 1) & (column < _COLUMNS - 1))
    triangles = corner[:, None] + [0, 1, _COLUMNS, 1, _COLUMNS + 1, _COLUMNS]
    skin = bpy.data.objects.new("Yardstick skin", bpy.data.meshes.new("Yardstick skin"))
    fill_triangles(skin.data, np.column_stack((column / _COLUMNS, 0 * row, row / _ROWS)), triangles.reshape(-1, 3))
    nearest = row * (_BONES - 1) // _ROWS
    for bone in range(_BONES):
        weighted = np.flatnonzero((nearest == bone) | (nearest == bone - 1))
        skin.vertex_groups.new(name=str(bone)).add(weighted.tolist(), 0.5, "REPLACE")
    skin.modifiers.new("Armature", "ARMATURE").object = rig
    scene.collection.objects.link(skin)


def _strip(rig: bpy.types.Object, seed: int) -> bpy.types.NlaStrip:
    action, curves = new_action("Yardstick")
    frames, chance = np.arange(1.0, _FRAMES + 1), np.random.default_rng(seed)
    for bone in range(_BONES):
        for part in range(4):
            values = (part == 0) + chance.normal(0.0, 0.05, _FRAMES)
            set_keys(new_curve(curves, str(bone), "rotation_quaternion", part), frames, values)
    strip = add_strip((rig.animation_data or rig.animation_data_create()).nla_tracks.new(), action)
    strip.use_animated_influence = strip.use_animated_time = True
    for curve in strip.fcurves:
        curve.keyframe_points.clear()
    strip.influence = 1.0
    return strip
