"""Clips as ordinary Blender actions, each carrying its label."""

import json
from typing import Any

import bpy
import numpy as np

from ..base.errors import InputError
from ..clips.curves import Array
from ..clips.index import ClipInfo
from ..clips.labels import Label
from ..clips.library import MODEL_LABELLED
from ..clips.standard import PART_BONES
from ..clips.store import SolvedClip
from ..clips.take import FPS
from ..emotion_model.mood import Mood

LABEL = "affect_stage_label"
LABEL_VERSION = 1
CORRECTIONS = "affect_stage_corrections"
PLACES = "affect_stage_places"
_TAGS = "affect_stage_tags"
_LINEAR = 1


def add_action(
    info: ClipInfo, clip: SolvedClip, rig: bpy.types.Object, part: str = "full", label: Label | None = None
) -> bpy.types.Action:
    """With curves for the bones of `part` only."""
    action, curves = new_action(f"{rig.name} {info.name}")
    bones = bone_names(rig)
    for name, keys in clip.keys.items():
        bone, _, kind = name.partition(".")
        for number in range(keys.shape[1] - 1 if bone in PART_BONES[part] else 0):
            set_keys(new_curve(curves, bones[bone], kind, number), 1.0 + keys[:, 0] * FPS, keys[:, number + 1])
    action.use_frame_range = True
    action.frame_start, action.frame_end = 1.0, 1.0 + info.seconds * FPS
    action.use_cyclic = info.loop
    write_label(action, info, label or Label(labelled_by="" if info.imported else MODEL_LABELLED))
    if clip.corrections.size:
        action[CORRECTIONS], action[PLACES] = clip.corrections.ravel().tolist(), clip.places.ravel().tolist()
    return action


def write_label(action: bpy.types.Action, info: ClipInfo, label: Label) -> None:
    action[LABEL] = json.dumps({"version": LABEL_VERSION, **label.as_data(), **vars(info)})


def label_on(action: bpy.types.Action) -> Label | None:
    """What the action has brought with it, perhaps from another file or another library."""
    return Label.from_data(json.loads(action[LABEL]), f"The action {action.name!r}") if read_label(action) else None


def tag_as_asset(action: bpy.types.Action, label: Label) -> None:
    """Shows the label in the Asset Browser. Tags that are not ours stay."""
    if action.asset_data is None:
        action.asset_mark()
    asset, mood = action.asset_data, Mood(*label.pad)
    ours = [mood.octant, *label.contexts, label.body_part, *["loop"] * label.loop, *["suggested"] * label.suggested]
    for tag in [tag for tag in asset.tags if tag.name in json.loads(action.get(_TAGS, "[]"))]:
        asset.tags.remove(tag)
    for name in ours:
        asset.tags.new(name, skip_if_exists=True)
    action[_TAGS] = json.dumps(ours)
    asset.description = f"Mood: {mood}. Labelled by: {label.labelled_by or 'nobody yet'}"


def play_action(rig: bpy.types.Object, action: bpy.types.Action) -> None:
    animation = rig.animation_data_create()
    animation.action = action
    if bpy.app.version >= (4, 4):
        animation.action_slot = action.slots[0]


def read_label(action: bpy.types.Action) -> ClipInfo | None:
    """None for an action that is not a clip."""
    if LABEL not in action:
        return None
    try:
        label = json.loads(action[LABEL])
        if label["version"] > LABEL_VERSION:
            raise InputError(f"The action {action.name!r} was labelled by a newer Affect Stage. Update the add-on.")
        if not label["seconds"] > 0.0:
            raise ValueError("no length")
        pleasure, arousal, dominance = map(float, label["pad"])
        return ClipInfo(
            name=label["name"],
            pad=(pleasure, arousal, dominance),
            contexts=tuple(label["contexts"]),
            seconds=float(label["seconds"]),
            loop=label["loop"],
            body_part=label["body_part"],
            root_motion=tuple((right, forward, yaw) for right, forward, yaw in label["root_motion"]),
            footfalls_s=tuple(label["footfalls_s"]),
            imported=label.get("imported", False),
        )
    except InputError:
        raise
    except (ValueError, TypeError, KeyError) as error:
        raise InputError(f"The action {action.name!r} has a damaged label. Delete its property {LABEL}.") from error


def bone_names(rig: bpy.types.Object) -> dict[str, str]:
    """The rig's own name for each Mixamo bone, whatever its prefix."""
    return {bone.name.rpartition(":")[2]: bone.name for bone in rig.data.bones}


def all_curves(action: bpy.types.Action) -> list[bpy.types.FCurve]:
    if bpy.app.version < (4, 4):
        return list(action.fcurves)
    return [
        curve for layer in action.layers for strip in layer.strips for bag in strip.channelbags for curve in bag.fcurves
    ]


def new_action(name: str) -> tuple[bpy.types.Action, Any]:
    """An empty action for an object, and the collection that its curves go in."""
    action = bpy.data.actions.new(name)
    if bpy.app.version < (4, 4):
        return action, action.fcurves
    slot = action.slots.new("OBJECT", "Rig")
    return action, action.layers.new("Layer").strips.new(type="KEYFRAME").channelbags.new(slot).fcurves


def new_curve(curves: Any, bone: str, kind: str, number: int) -> bpy.types.FCurve:
    path = f'pose.bones["{bone}"].{kind}'
    if bpy.app.version < (4, 4):
        return curves.new(path, index=number, action_group=bone)
    curve = curves.new(path, index=number)
    groups = curves.data.groups
    curve.group = groups.get(bone) or groups.new(bone)
    return curve


def set_keys(curve: bpy.types.FCurve, frames: Array, values: Array) -> None:
    """Gives an empty curve keys that are joined by straight lines."""
    points = curve.keyframe_points
    points.add(len(frames))
    points.foreach_set("co", np.column_stack([frames, values]).astype(np.float32).ravel())
    points.foreach_set("interpolation", [_LINEAR] * len(frames))
    curve.update()


def add_strip(track: bpy.types.NlaTrack, action: bpy.types.Action, start: int = 1) -> bpy.types.NlaStrip:
    strip = track.strips.new(action.name, start, action)
    if bpy.app.version >= (4, 4) and strip.action_slot is None and action.slots:
        strip.action_slot = action.slots[0]
    return strip
