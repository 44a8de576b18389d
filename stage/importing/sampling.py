"""Plays an action on a copy of its rig and notes where the bones go, which bakes constraints and control rigs."""

import re
from collections.abc import Collection, Iterable
from typing import Any, NamedTuple

import bpy
import numpy as np
from mathutils import Matrix

from ...base.errors import InputError
from ...clips.retarget.motion import Motion, Rig
from ...clips.rotations import frame, inverse
from ...clips.take import FPS, MAX_SECONDS
from ..ownership import scratch_scene
from .plain_keys import is_plain, posed

_BONE_PATH = re.compile(r'pose\.bones\["(.*?)"\]')
_STILL_SHARE = 1e-4


def describe(armature: bpy.types.Object, source: str, meshes: Iterable[bpy.types.Object] = ()) -> Rig:
    bones = sorted(armature.data.bones, key=lambda bone: len(bone.parent_recursive))
    numbers = {bone.name: number for number, bone in enumerate(bones)}
    parents = tuple(numbers[bone.parent.name] if bone.parent else -1 for bone in bones)
    heads = np.array([armature.matrix_world @ bone.head_local for bone in bones]).reshape(-1, 3)
    weighted = {group.name for mesh in meshes for group in mesh.vertex_groups}
    deforming = frozenset(bone.name for bone in bones if bone.use_deform and (bone.name in weighted or not weighted))
    return Rig(source, tuple(numbers), parents, heads, deforming)


class Channels(NamedTuple):
    slot: Any
    """None before Blender 4.4."""
    curves: Any
    bones_moved: int


def channels_for(action: bpy.types.Action, armature: bpy.types.Object) -> Channels:
    """The part of the action that moves most of this rig's bones."""
    bones = set(armature.data.bones.keys())

    def moved(curves: Iterable[bpy.types.FCurve]) -> int:
        paths = {curve.data_path for curve in curves}
        return len({found[1] for path in paths if (found := _BONE_PATH.match(path))} & bones)

    if bpy.app.version < (4, 4):
        return Channels(None, action.fcurves, moved(action.fcurves))
    bags = [bag for layer in action.layers for strip in layer.strips for bag in strip.channelbags]
    found = (Channels(bag.slot, bag.fcurves, moved(bag.fcurves)) for bag in bags)
    return max(found, key=lambda channels: channels.bones_moved, default=Channels(None, (), 0))


def sample(
    armature: bpy.types.Object, rig: Rig, actions: Iterable[bpy.types.Action], fps: float, wanted: Collection[str]
) -> list[Motion]:
    """Of the bones in `wanted` only. `fps` is the rate of the scene that the actions were made for."""
    names = tuple(bone for bone in rig.bones if bone in wanted)
    heads = rig.heads[[rig.bones.index(bone) for bone in names]]
    chosen = Rig(rig.source, names, (-1,) * len(names), heads)
    at_rest = np.array([armature.matrix_world @ armature.data.bones[bone].matrix_local for bone in names])
    with scratch_scene() as scene:
        player = armature.copy()
        scene.collection.objects.link(player)
        player.hide_viewport = False
        animation = player.animation_data_create()
        animation.use_tweak_mode = False
        for track in list(animation.nla_tracks):  # Even muted, each would be prepared again for every action.
            animation.nla_tracks.remove(track)
        if player.data.pose_position == "REST":
            player.data = player.data.copy()
            player.data.pose_position = "POSE"
        rows = [player.pose.bones.find(bone) for bone in names]
        motions = []
        for action in actions:
            _start_from(player, armature, action)
            seconds, matrices = _play(scene, player, action, fps, rig.source)
            kept = matrices[:, rows].swapaxes(0, 1)
            turns = _rotations(kept) @ inverse(_rotations(at_rest))[:, None]
            motions.append(Motion(chosen, seconds, turns, kept[..., :3, 3]))
        return motions


def current_pose(armature: bpy.types.Object, rig: Rig, depsgraph: bpy.types.Depsgraph) -> Motion:
    """As it is seen now, held for a second."""
    shown = armature.evaluated_get(depsgraph)
    at_rest = np.array([armature.matrix_world @ armature.data.bones[bone].matrix_local for bone in rig.bones])
    posed = np.array([[armature.matrix_world @ shown.pose.bones[bone].matrix] * 2 for bone in rig.bones])
    return Motion(rig, 1.0, _rotations(posed) @ inverse(_rotations(at_rest))[:, None], posed[..., :3, 3])


def moves(motion: Motion) -> bool:
    travel = np.ptp(motion.heads, axis=1).max() / np.ptp(motion.rig.heads, axis=0).max()
    return bool(max(travel, np.ptp(motion.turns, axis=1).max() / 10) > _STILL_SHARE)


def _rotations(matrices: Any) -> Any:
    """Free of scale and shear. A bone's own direction is what must be exact."""
    return frame(matrices[..., :3, 1], matrices[..., :3, 2])


def _start_from(player: bpy.types.Object, armature: bpy.types.Object, action: bpy.types.Action) -> None:
    """What an action does not key stays as the user sees it if it is the rig's own, and is at rest if it is another."""
    current = armature.animation_data and armature.animation_data.action
    keyed = (
        {curve.data_path for curve in channels_for(current, armature).curves} if current and current != action else ()
    )
    for bone, original in zip(player.pose.bones, armature.pose.bones, strict=True):
        bone.matrix_basis = original.matrix_basis if current == action else Matrix()
        for name, value in original.items():
            if isinstance(value, int | float):  # Such as a switch between IK and FK.
                is_left_over = f'{original.path_from_id()}["{name}"]' in keyed
                bone[name] = original.id_properties_ui(name).as_dict().get("default", value) if is_left_over else value


def _play(scene: bpy.types.Scene, player: bpy.types.Object, action: bpy.types.Action, fps: float, source: str) -> Any:
    first, last = action.frame_range
    seconds = max((last - first) / fps, 1 / FPS)
    if seconds > MAX_SECONDS:
        raise InputError(f"{source}: {action.name} is over the limit of {MAX_SECONDS} s. Split it.")
    steps = max(1, round(seconds * (fps if 10 <= fps < FPS else FPS)))
    frames, channels = np.linspace(first, max(last, first), steps + 1), channels_for(action, player)
    if is_plain(player) and (matrices := posed(player, channels.curves, frames)) is not None:
        return seconds, matrices
    animation = player.animation_data
    animation.action, animation.action_influence, animation.action_blend_type = action, 1.0, "REPLACE"
    if channels.slot:
        animation.action_slot = channels.slot
    bones = player.pose.bones
    poses, worlds = np.empty((len(frames), len(bones) * 16), np.float32), []
    depsgraph = bpy.context.evaluated_depsgraph_get()
    for pose, moment in zip(poses, frames.tolist(), strict=True):
        scene.frame_set(int(moment // 1), subframe=moment % 1)
        evaluated = player.evaluated_get(depsgraph)
        evaluated.pose.bones.foreach_get("matrix", pose)
        worlds.append(evaluated.matrix_world.copy())
    return seconds, np.array(worlds)[:, None] @ poses.reshape(len(frames), -1, 4, 4).swapaxes(2, 3)
