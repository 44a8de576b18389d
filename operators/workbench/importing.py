"""The buttons that bring files into the library, and that correct a skeleton's bone map."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import bpy
from bpy.props import CollectionProperty, EnumProperty, StringProperty

from ...base.errors import InputError
from ..button import BetweenRuns, Button, FileButton, with_properties
from ..field_properties import kept_items
from ..job import Job
from ..state import STATE, redraw_panels
from .shelf import SHELF, bench, refresh, writable_library

_POLL_S = 0.3
_MOST_PROBLEMS = 6
_NO_BONE = "(none)"


def _start_import(context: bpy.types.Context, paths: Sequence[Path], *, characters: bool) -> None:
    if STATE.importing:
        raise InputError("An import is under way. Wait for it, or cancel it.")
    folder = writable_library(bench(context).id_data).folder
    options = ["--library", str(folder), *["--characters"] * characters]
    STATE.importing = Job(folder, "library", "import", *options, *map(str, paths))
    STATE.say("")
    bpy.app.timers.register(watch_import, first_interval=_POLL_S, persistent=True)


def watch_import() -> float | None:
    job = STATE.importing
    if job is None:
        return None
    redraw_panels()
    if not job.is_done:
        return _POLL_S
    STATE.importing, problem = None, job.finish()
    files = job.result or []
    clips = [clip["name"] for file in files for clip in file["clips"]]
    refresh(bench(bpy.context).id_data, clips[0] if clips else "")
    if not files:
        STATE.say(problem, error=True)
        return None
    cast = [file["character"] for file in files if "character" in file]
    errors, warnings = (
        [file[kind].replace(file["file"], Path(file["file"]).name) for file in files if kind in file]
        for kind in ("error", "warning")
    )
    lines = [
        f"Imported {len(clips)} clip{'s' * (len(clips) != 1)}.",
        *[f"Added to the cast: {', '.join(cast)}."] * bool(cast),
    ]
    problems = errors + warnings
    more = [f"And {len(problems) - _MOST_PROBLEMS} more files have problems."] * (len(problems) > _MOST_PROBLEMS)
    STATE.say("\n".join([*lines, *problems[:_MOST_PROBLEMS], *more]), error=bool(errors) and not (clips or cast))
    return None


@with_properties(
    directory=StringProperty(subtype="DIR_PATH"),
    files=CollectionProperty(type=bpy.types.OperatorFileListElement, options={"HIDDEN", "SKIP_SAVE"}),
    filter_glob=StringProperty(default="*.fbx;*.glb;*.gltf;*.vrm;*.bvh", options={"HIDDEN"}),
)
class ImportClips(FileButton):
    """Bring FBX, glTF, VRM or BVH files into the library. Select no file to take the whole folder"""

    bl_idname, bl_label = "affect_stage.import_clips", "Import"

    def press(self, context: bpy.types.Context) -> None:
        if not self.directory:
            raise InputError("No folder is chosen. Choose one that holds FBX, glTF, VRM or BVH files.")
        folder = Path(bpy.path.abspath(self.directory)).resolve()
        paths = [folder / file.name for file in self.files if file.name] or [folder]
        _start_import(context, paths, characters=bench(context).characters)


class CancelImport(Button):
    """Stop importing. The clips that are in already stay"""

    bl_idname, bl_label = "affect_stage.cancel_import", "Cancel"

    def press(self, context: bpy.types.Context) -> None:
        if STATE.importing:
            STATE.importing.cancel()
            STATE.importing = None
            refresh(bench(context).id_data)


class Reload(BetweenRuns):
    """Read the library again, with what other Blenders have changed"""

    bl_idname, bl_label = "affect_stage.reload_library", "Reload"

    def press(self, context: bpy.types.Context) -> None:
        STATE.say("")
        refresh(bench(context).id_data)


def shown_rig(context: bpy.types.Context) -> str:
    return str(bench(context).rig if bench(context).rig in SHELF.bone_maps else next(iter(SHELF.bone_maps), ""))


def _rigs(_owner: object, _context: object) -> list[tuple[Any, ...]]:
    return kept_items(
        *[(key, Path(rig["source"]).name, f"Mapped by {rig['family']}") for key, rig in SHELF.bone_maps.items()]
    )


def _bones(_: object, context: bpy.types.Context) -> list[tuple[Any, ...]]:
    bones = SHELF.bone_maps.get(shown_rig(context or bpy.context), {}).get("bones", ())
    return kept_items(*[(bone, bone, "") for bone in (_NO_BONE, *bones)])


@with_properties(rig=EnumProperty(name="Skeleton", items=_rigs))
class ChooseRig(BetweenRuns):
    """Choose a skeleton, by the first file that had it"""

    bl_idname, bl_label = "affect_stage.choose_rig", "Skeleton"

    def press(self, context: bpy.types.Context) -> None:
        bench(context).rig = self.rig


@with_properties(role=StringProperty(options={"HIDDEN"}), bone=EnumProperty(name="Bone", items=_bones))
class MapBone(BetweenRuns):
    """Choose the skeleton's bone that stands for this one of ours"""

    bl_idname, bl_label, bl_property = "affect_stage.map_bone", "Bone", "bone"

    def invoke(self, context: bpy.types.Context, _: bpy.types.Event) -> set[str]:
        context.window_manager.invoke_search_popup(self)
        return {"RUNNING_MODAL"}

    def press(self, context: bpy.types.Context) -> None:
        rig = SHELF.bone_maps[shown_rig(context)]
        chosen = {role: bone for role, bone in (rig["map"] | {self.role: self.bone}).items() if bone != _NO_BONE}
        rig.update(map=chosen, family="hand")
        writable_library(bench(context).id_data).keep_bone_map(shown_rig(context), rig)
        redraw_panels()


class SwapLegs(BetweenRuns):
    """Map this skeleton as an animal's if it was taken for a person's, or the other way round. Its map starts empty"""

    bl_idname, bl_label = "affect_stage.swap_legs", "Two Legs or Four"

    def invoke(self, context: bpy.types.Context, event: bpy.types.Event) -> Any:
        return context.window_manager.invoke_confirm(self, event)

    def press(self, context: bpy.types.Context) -> None:
        if (rig := SHELF.bone_maps.get(shown_rig(context))) is None:
            raise InputError("The library knows no skeleton yet. Import a file first.")
        rig.update(map={}, family="hand", legs=4 if rig["legs"] == 2 else 2)
        writable_library(bench(context).id_data).keep_bone_map(shown_rig(context), rig)
        redraw_panels()


class ImportAgain(BetweenRuns):
    """Import this skeleton's files again, with its bone map as it is now. The labels are kept"""

    bl_idname, bl_label = "affect_stage.import_again", "Import Its Files Again"

    def press(self, context: bpy.types.Context) -> None:
        signature = shown_rig(context)
        sources: list[Any] = [entry.source for entry in SHELF.entries.values() if entry.rig == signature]
        sources.append(SHELF.bone_maps.get(signature, {}).get("source", ""))
        if not (paths := [Path(source) for source in dict.fromkeys(sources) if source and Path(source).is_file()]):
            raise InputError("This skeleton's files are not where they were. Import them, or make its clips, again.")
        _start_import(context, paths, characters=bench(context).characters)


CLASSES = (ImportClips, CancelImport, Reload, ChooseRig, MapBone, SwapLegs, ImportAgain)
