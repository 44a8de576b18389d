"""Gives each listener an armature, NLA strips and keyframes, so that a baked hall plays with no add-on."""

from collections.abc import Sequence
from functools import cache

import bpy
import numpy as np

from ...base.intent import ListenerCue, Look
from ...cast.arrays import Floats
from ...cast.body import Body
from ...clips.curves import needed_keys
from ..actions import add_strip, new_action, new_curve, play_action, set_keys
from ..character_keys import key_channels
from .crowd import Crowd
from .figures import BONES, PROPS, Figure
from .poses import FADE_S
from .reels import Reels

_SAMPLE_HZ = 10
_PROP_BONES = tuple(f"{context} {hand}" for context, hand in PROPS)
_AIMED = ("Neck", "Head")
"""Each hangs on a bone of its own, which takes the turn towards what the listener looks at."""
_CLIP_TOLERANCE, _TOLERANCE = 0.002, 0.02
_WEIGHT_STEPS = 50


def bake_crowd(crowd: Crowd, cues: Sequence[ListenerCue], scene: bpy.types.Scene, seconds: float, fps: int) -> None:
    """The crowd must have taken no Cue yet."""
    looks = _looks(crowd, cues, seconds)
    action_of = cache(lambda member, clip: _action(crowd.reels, member, clip, fps))
    changes: list[list[ListenerCue]] = [[] for _ in crowd.listeners]
    for cue in cues:
        own = changes[cue.listener]
        if not own or (cue.clip != own[-1].clip and cue.at_s > own[-1].at_s + FADE_S + 2 / fps):
            own.append(cue)
    for row, rig in enumerate(_rigs(crowd, scene)):
        member, shown = crowd.listeners[row].member, crowd.objects[row]
        _bind(shown, crowd.figures[row], rig)
        _add_strips(rig, [(cue, action_of(member, cue.clip)) for cue in changes[row]], seconds, fps)
        _key_looks(rig, shown.data.shape_keys, looks[:, row], fps)


def _looks(crowd: Crowd, cues: Sequence[ListenerCue], seconds: float) -> Floats:
    """(sample, listener, the head's yaw and pitch and then a Look)."""
    rows, samples, taken = np.arange(len(crowd.listeners)), [], 0
    for sample in range(int(seconds * _SAMPLE_HZ) + 2):
        while taken < len(cues) and cues[taken].at_s <= sample / _SAMPLE_HZ:
            crowd.take(cues[taken])
            taken += 1
        samples.append(crowd.poses.sampled(sample / _SAMPLE_HZ, rows)[1].astype(np.float32))
    return np.array(samples)


def _rigs(crowd: Crowd, scene: bpy.types.Scene) -> list[bpy.types.Object]:
    armatures: dict[str, bpy.types.Armature] = {}
    rigs = []
    for listener, figure, shown in zip(crowd.listeners, crowd.figures, crowd.objects, strict=True):
        is_new = listener.member not in armatures
        if is_new:
            armatures[listener.member] = bpy.data.armatures.new(f"Listener {listener.member}")
            armatures[listener.member].display_type = "WIRE"
        rig = bpy.data.objects.new(f"{listener.name} rig", armatures[listener.member])
        scene.collection.objects.link(rig)
        if is_new:
            _add_bones(rig, crowd.bodies[listener.member], figure, scene)
        rig.location, rig.rotation_euler, rig.scale = shown.location, shown.rotation_euler, shown.scale
        shown.parent, shown.location, shown.rotation_euler, shown.scale = rig, (0, 0, 0), (0, 0, 0), (1, 1, 1)
        rigs.append(rig)
    scene.view_layers[0].update()
    return rigs


def _add_bones(rig: bpy.types.Object, body: Body, figure: Figure, scene: bpy.types.Scene) -> None:
    """Every bone points along Y, so that its axes are the rig's, as in a Reel."""

    def add(name: str, head: Floats, parent: str) -> None:
        bone = rig.data.edit_bones.new(name)
        bone.head, bone.tail, bone.parent = head, np.add(head, (0.0, 0.02, 0.0)), rig.data.edit_bones.get(parent)

    layer = scene.view_layers[0]
    layer.objects.active = rig
    with bpy.context.temp_override(scene=scene, view_layer=layer, active_object=rig, object=rig):
        bpy.ops.object.mode_set(mode="EDIT")
        for number, name in enumerate(BONES):
            parent = body.bones[body.parents[body.bones.index(name)]] if number else ""
            if name in _AIMED:
                add(f"{name} aim", body.head_of(name), parent)
            add(name, body.head_of(name), f"{name} aim" if name in _AIMED else parent)
        for name, grip, (_, hand) in zip(_PROP_BONES, figure.grips, PROPS, strict=True):
            add(name, grip, hand)
        bpy.ops.object.mode_set(mode="OBJECT")


def _bind(shown: bpy.types.Object, figure: Figure, rig: bpy.types.Object) -> None:
    for name, weights in zip((*BONES, *_PROP_BONES), np.rint(figure.weights.T * _WEIGHT_STEPS), strict=True):
        group = shown.vertex_groups.new(name=name)
        for step in np.unique(weights[weights > 0]).tolist():
            group.add(np.flatnonzero(weights == step).tolist(), step / _WEIGHT_STEPS, "REPLACE")
    shown.shape_key_add(name="Basis")
    for name, moves in zip(Look._fields, figure.shapes.swapaxes(0, 1), strict=True):
        key = shown.shape_key_add(name=name, from_mix=False)
        key.data.foreach_set("co", (figure.vertices + moves).astype(np.float32).ravel())
    shown.modifiers.new("Armature", "ARMATURE").object = rig


def _action(reels: Reels, member: str, clip: str, fps: int) -> bpy.types.Action:
    first, count, seconds = reels.reels[member, clip]
    table, frames = reels.table[first : first + count + 1], np.linspace(0.0, seconds * fps, count + 1)
    channels = [(bone, "rotation_quaternion", table[:, number]) for number, bone in enumerate(BONES)]
    channels.append((BONES[0], "location", table[:, -3, :3]))
    channels += [(bone, "scale", table[:, -2, [number] * 3]) for number, bone in enumerate(_PROP_BONES)]
    action, curves = new_action(f"Listener {member} {clip}")
    for bone, kind, values in channels:
        kept = np.union1d(needed_keys(values, _CLIP_TOLERANCE), [0, count])
        for number, part in enumerate(values[kept].T):
            set_keys(curve := new_curve(curves, bone, kind, number), frames[kept], part)
            curve.modifiers.new("CYCLES")
    return action


def _add_strips(
    rig: bpy.types.Object, plays: Sequence[tuple[ListenerCue, bpy.types.Action]], seconds: float, fps: int
) -> None:
    """They take turns on two tracks, and those of the upper one fade in and out."""
    tracks = [rig.animation_data_create().nla_tracks.new() for _ in range(2)]
    ends_s = [*(cue.at_s for cue, _ in plays[1:]), seconds + FADE_S]
    for number, ((cue, action), end_s) in enumerate(zip(plays, ends_s, strict=True)):
        start = 1 + round(cue.at_s * fps)
        strip = add_strip(tracks[number % 2], action, start)
        into = ((start - 1) / fps - cue.began_s) * cue.tempo * fps
        strip.use_sync_length, strip.extrapolation = False, "NOTHING"
        strip.action_frame_end = into + ((end_s + FADE_S) * fps + 1 - start) * cue.tempo
        strip.action_frame_start, strip.scale = into, 1.0 / cue.tempo
        if number % 2:
            strip.blend_in = strip.blend_out = FADE_S * fps


def _key_looks(rig: bpy.types.Object, shapes: bpy.types.Key, looks: Floats, fps: int) -> None:
    action, curves = new_action(f"{rig.name} gaze")
    halves = np.radians(looks[:, :2]) / 2
    kept = needed_keys(halves, _TOLERANCE / 2)
    for name in _AIMED:
        rig.pose.bones[f"{name} aim"].rotation_mode = "XYZ"
        for axis, values in ((2, halves[kept, 0]), (0, -halves[kept, 1])):
            set_keys(new_curve(curves, f"{name} aim", "rotation_euler", axis), 1.0 + kept * fps / _SAMPLE_HZ, values)
    play_action(rig, action)
    faces = {(f'key_blocks["{name}"].value', 0): looks[:, 2 + part] for part, name in enumerate(Look._fields)}
    key_channels(shapes, faces, 2 * _TOLERANCE, fps / _SAMPLE_HZ)
