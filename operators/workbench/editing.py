"""The buttons that make clips and characters from the open file, and new clips from old."""

from pathlib import Path
from typing import Any

import bpy
from bpy.props import BoolProperty, StringProperty

from ... import api
from ...base.errors import InputError
from ...clips.dogs.take import DogTake
from ...clips.library import SHADOWED, Entry
from ...clips.repertoire import REFERENCE, any_take_of, take_of
from ...clips.take import FPS, Take
from ..button import BetweenRuns, FileButton, with_properties
from ..panel_values import copy_properties, stage_properties
from ..state import STATE
from .preview import stop_preview
from .shelf import SHELF, active_row, bench, open_library, picked_rows, refresh, selected_row, writable_library


def selected_rig(context: bpy.types.Context) -> bpy.types.Object:
    active = context.active_object
    rig = active if active is None or active.type == "ARMATURE" else active.find_armature()
    if rig is None:
        raise InputError("No rig is selected. Click an armature, or its mesh, in your scene.")
    return rig


def _active(context: bpy.types.Context) -> tuple[Entry, Take | DogTake]:
    name = active_row(context).name
    entry = SHELF.entries[name]
    return entry, any_take_of(entry, open_library(bench(context).id_data))


def _add_copy(context: bpy.types.Context, original: Entry, ending: str, take: Take | DogTake) -> Entry:
    """The original stays, and the copy starts with its label."""
    library = writable_library(bench(context).id_data)
    name = library.free_name(f"{original.name.removesuffix(SHADOWED)}_{ending}")
    entry = library.add(name, take, f"the clip {original.name}", label=original.label)
    refresh(bench(context).id_data, entry.name)
    return entry


@with_properties(every=BoolProperty(name="Every action", options={"SKIP_SAVE"}))
class ClipFromAction(BetweenRuns):
    """Bake the selected rig's action, or all that fit it, into the library. Later edits follow by themselves"""

    bl_idname, bl_label = "affect_stage.clip_from_action", "Action to Clip"

    def press(self, context: bpy.types.Context) -> None:
        from ...stage.importing.sampling import channels_for
        from ...stage.ownership import is_owned
        from .linked_actions import clip_of, take_into

        rig, scene = selected_rig(context), bench(context).id_data
        actions = [
            action for action in bpy.data.actions if not is_owned(action) and channels_for(action, rig).bones_moved
        ]
        if not self.every:
            actions = [rig.animation_data.action] if rig.animation_data and rig.animation_data.action else []
        if not actions:
            raise InputError(f"The rig '{rig.name}' has no motion. Give it an action in the Action editor.")
        library, name = writable_library(scene), ""
        try:
            for action in actions:
                name = take_into(library, clip_of(action, library) or library.free_name(action.name), action, rig).name
        finally:
            refresh(scene, name)
        STATE.say(f"Made {len(actions)} clip{'s' * (len(actions) != 1)}.")


class CharacterFromRig(BetweenRuns):
    """Add the selected rig and its meshes to the library's cast. Your own objects stay as they are"""

    bl_idname, bl_label = "affect_stage.character_from_rig", "Rig to Character"

    def press(self, context: bpy.types.Context) -> None:
        from ...stage.importing.batch import bone_map
        from ...stage.importing.character import add_character, meshes_of
        from ...stage.importing.materials import missing_pictures
        from ...stage.importing.sampling import describe

        rig, scene = selected_rig(context), bench(context).id_data
        library, meshes = writable_library(scene), meshes_of(rig, context.scene)
        described = describe(rig, rig.name, meshes)
        try:
            member = add_character(library, rig.name, rig, meshes, described, bone_map(described, library), ())
        finally:
            refresh(scene)
        added = f"Added '{member.name}' to the cast. Choose it as the {'Avatar' if member.legs == 2 else 'Dog'}."
        if lost := missing_pictures(meshes):
            added += f"\n{rig.name}: {lost} Use File > External Data > Find Missing Files, and add it again."
        STATE.say(added)


class Trim(BetweenRuns):
    """Make a new clip of the span between From and To"""

    bl_idname, bl_label = "affect_stage.trim_clip", "Trim"

    def press(self, context: bpy.types.Context) -> None:
        (entry, take), shown = _active(context), bench(context)
        _add_copy(context, entry, "trim", take.trimmed(shown.start_s, shown.end_s or take.seconds))


class Split(BetweenRuns):
    """Make two new clips, of what comes before From and what comes after it"""

    bl_idname, bl_label = "affect_stage.split_clip", "Split"

    def press(self, context: bpy.types.Context) -> None:
        (entry, take), cut_s = _active(context), bench(context).start_s
        for ending, part in {"a": take.trimmed(0.0, cut_s), "b": take.trimmed(cut_s, take.seconds)}.items():
            _add_copy(context, entry, ending, part)


class Mirror(BetweenRuns):
    """Make a new clip with left and right swapped"""

    bl_idname, bl_label = "affect_stage.mirror_clip", "Mirror"

    def press(self, context: bpy.types.Context) -> None:
        entry, take = _active(context)
        _add_copy(context, entry, "mirror", take.mirrored())


class EditKeys(BetweenRuns):
    """Open the clip as an action in a new scene. Edits are saved to the library at once. A built-in clip is copied"""

    bl_idname, bl_label = "affect_stage.edit_clip", "Edit Keys"
    bl_options = {"UNDO"}  # noqa: RUF012

    def press(self, context: bpy.types.Context) -> None:
        from ...stage.actions import play_action
        from ...stage.clip_files import whole_action
        from ...stage.people import add_person
        from ...stage.viewport import Viewport
        from .linked_actions import link, linked

        name = active_row(context).name
        entry, take = SHELF.entries[name], take_of(name, open_library(bench(context).id_data))
        stop_preview()
        entry = entry if entry.imported else _add_copy(context, entry, "edit", take)
        for action, found in linked():
            rig = bpy.data.objects.get(found["rig"])
            if found["identity"] == entry.identity and rig and rig.users_scene and context.window:
                context.window.scene = rig.users_scene[0]
                play_action(rig, action)
                STATE.say(f"This clip is the action '{action.name}' of '{rig.name}'. Edit it there.")
                return
        scene = bpy.data.scenes.new(f"Edit {entry.name}")
        scene.render.fps, scene.frame_end = FPS, take.frames
        copy_properties(stage_properties(context), scene.affect_stage)
        scene.affect_stage_clips.rater = bench(context).rater
        rig = scene.view_layers[0].objects.active = add_person(REFERENCE, scene.collection).rig
        rig.show_in_front, rig.data.display_type = True, "WIRE"
        play_action(rig, action := whole_action(entry, take, rig))
        link(action, rig, entry)
        refresh(scene, entry.name)
        if context.window:
            context.window.scene = scene
        if context.area and context.area.type == "VIEW_3D":
            context.area.spaces.active.shading.color_type = "TEXTURE"
            x, y, _ = take.hips[0].tolist()
            Viewport.find(context).orbit((x, y, 0.95), 3.5)
        STATE.say("Edit it in Pose mode or the Action editor. Your own scene is in the scene menu.")


class Remove(BetweenRuns):
    """Move the ticked clips, or the selected one, to the library's folder 'removed'"""

    bl_idname, bl_label = "affect_stage.remove_clips", "Remove"

    def invoke(self, context: bpy.types.Context, event: bpy.types.Event) -> Any:
        return context.window_manager.invoke_confirm(self, event)

    def press(self, context: bpy.types.Context) -> None:
        names = [row.name for row in picked_rows(context) if SHELF.entries[row.name].imported]
        if not names:
            raise InputError("A built-in clip cannot be removed. Clear its contexts, and it will not play.")
        for name in names:
            writable_library(bench(context).id_data).remove(name)
        refresh(bench(context).id_data)


@with_properties(
    filepath=StringProperty(subtype="FILE_PATH", default="clip.glb"),
    filter_glob=StringProperty(default="*.glb;*.bvh", options={"HIDDEN"}),
    check_existing=BoolProperty(default=True, options={"HIDDEN"}),
)
class ExportClip(FileButton):
    """Write the selected clip on our skeleton, as .glb or .bvh"""

    bl_idname, bl_label = "affect_stage.export_clip", "Export"

    def file_name(self, context: bpy.types.Context) -> str:
        row = selected_row(bench(context))
        return f"{row.name if row else 'clip'}.glb"

    def press(self, context: bpy.types.Context) -> None:
        library = open_library(bench(context).id_data)
        api.export_clip(
            active_row(context).name, library.folder if library else None, Path(bpy.path.abspath(self.filepath))
        )
        STATE.say("The clip is exported.")


class ShareAsAssets(BetweenRuns):
    """List the library in the Asset Browser, with labels as tags. This adds it to your Preferences' asset libraries"""

    bl_idname, bl_label = "affect_stage.share_as_assets", "Show in Asset Browser"

    def press(self, context: bpy.types.Context) -> None:
        folder = writable_library(bench(context).id_data).asset_file("any").parent
        folder.mkdir(exist_ok=True)
        known = context.preferences.filepaths.asset_libraries
        if all(Path(library.path) != folder for library in known):
            known.new(name=folder.parent.name, directory=str(folder))
        refresh(bench(context).id_data)
        STATE.say(f"In the Asset Browser, choose '{folder.parent.name}'. Its files are written as you work.")


CLASSES = (ClipFromAction, CharacterFromRig, Trim, Split, Mirror, EditKeys, Remove, ExportClip, ShareAsAssets)
