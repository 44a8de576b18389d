"""Actions in the open file that are clips of the library. Their edits go to it, and its labels come to them."""

import json
import zlib
from collections.abc import Iterator

import bpy
import numpy as np

from ...base.errors import AffectStageError, InputError
from ...clips.library import Entry, Library
from ...stage.actions import all_curves, label_on, tag_as_asset, write_label
from ...stage.importing.batch import bone_map, captured
from ...stage.importing.sampling import channels_for, describe, sample
from ..state import STATE
from .shelf import LINK, SHELF, open_library, refresh

_VERSION = 1
_keys_seen: dict[str, int] = {}
"""By clip. An action counts as edited only against what this Blender has seen, so opening an old file harms nothing."""


def link_of(action: bpy.types.Action) -> dict[str, str]:
    """`clip`, `identity` and `rig`. Empty for an action that is no clip, or is a copy of one. A renamed one counts."""
    try:
        link = json.loads(action.get(LINK, "{}"))
        is_copy = link["action"] != action.name and link["action"] in bpy.data.actions
        return {} if is_copy else {key: str(link[key]) for key in ("clip", "identity", "rig")}
    except (ValueError, LookupError, TypeError):
        return {}


def clip_of(action: bpy.types.Action, library: Library) -> str:
    found = link_of(action)
    is_there = found and library.has(found["clip"]) and library.entry(found["clip"]).identity == found["identity"]
    return found["clip"] if is_there else ""


def link(action: bpy.types.Action, rig: bpy.types.Object, entry: Entry) -> None:
    """A clip follows one action only."""
    for other, found in list(linked()):
        if other != action and found["identity"] == entry.identity and other.is_editable:
            del other[LINK]
    if action.is_editable:
        names = {"clip": entry.name, "identity": entry.identity, "rig": rig.name, "action": action.name}
        action[LINK] = json.dumps({"version": _VERSION, **names})
        _keys_seen[entry.identity] = _digest(action)
        _label(action, entry)


def take_into(library: Library, name: str, action: bpy.types.Action, rig: bpy.types.Object) -> Entry:
    if not channels_for(action, rig).bones_moved:
        raise InputError(f"The action '{action.name}' has no motion for the bones of '{rig.name}'. Choose another.")
    described, render = describe(rig, rig.name), (rig.users_scene or [bpy.context.scene])[0].render
    bones = bone_map(described, library)
    (motion,) = sample(rig, described, [action], render.fps / render.fps_base, bones.values())
    before = library.entry(name) if library.has(name) else None
    origin = (before.source, before.rig) if before else (f"the action {action.name}", described.signature)
    entry = library.add(name, captured(motion, bones, described), *origin, None if before else label_on(action))
    link(action, rig, entry)
    return entry


def linked() -> Iterator[tuple[bpy.types.Action, dict[str, str]]]:
    for action in bpy.data.actions:
        if LINK in action and (found := link_of(action)):
            yield action, found


def note_keys() -> None:
    _keys_seen.clear()
    _keys_seen.update({found["identity"]: _digest(action) for action, found in linked()})


def send_edits(scene: bpy.types.Scene) -> None:
    for action, found in list(linked()):
        name, digest = found["clip"], _digest(action)
        if _keys_seen.setdefault(found["identity"], digest) == digest:
            continue
        _keys_seen[found["identity"]] = digest
        users = (one for one in bpy.data.objects if one.animation_data and one.animation_data.action == action)
        try:
            library, rig = open_library(scene), bpy.data.objects.get(found["rig"]) or next(users, None)
            if library and rig and clip_of(action, library):
                take_into(library, name, action, rig)
                refresh(scene)
        except (AffectStageError, OSError) as error:
            STATE.say(f"The edit of '{name}' was not saved. {error}", error=True)


def bring_labels() -> None:
    for action, found in linked():
        if action.is_editable and (entry := SHELF.entries.get(found["clip"])) and entry.identity == found["identity"]:
            _label(action, entry)


def _label(action: bpy.types.Action, entry: Entry) -> None:
    write_label(action, entry.info, entry.label)
    tag_as_asset(action, entry.label)


def _digest(action: bpy.types.Action) -> int:
    digest = zlib.crc32(repr(action.frame_range[:]).encode())
    for curve in all_curves(action):
        points = np.empty(2 * len(curve.keyframe_points), np.float32)
        for part in ("co", "handle_left", "handle_right"):
            curve.keyframe_points.foreach_get(part, points)
            digest = zlib.crc32(points.tobytes(), digest)
        modes = np.empty(len(curve.keyframe_points), np.int32)
        curve.keyframe_points.foreach_get("interpolation", modes)
        digest = zlib.crc32(modes.tobytes() + bytes((curve.mute, len(curve.modifiers))), digest)
    return digest
