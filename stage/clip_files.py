"""A clip as a file for other tools: a .glb, or a .blend that the Asset Browser lists."""

import io
from contextlib import redirect_stdout
from pathlib import Path

import bpy

from ..base.errors import AffectStageError
from ..base.files import replacing
from ..cast.body import load_body
from ..clips.library import Entry, Library
from ..clips.repertoire import REFERENCE
from ..clips.retarget.playable import keyed
from ..clips.take import FPS, Take
from .actions import add_action, play_action, tag_as_asset
from .ownership import scratch_scene
from .people import add_person, add_rig


def whole_action(entry: Entry, take: Take, rig: bpy.types.Object, member: str = REFERENCE) -> bpy.types.Action:
    """With its travel, and its ends as they are."""
    solved = keyed(take, load_body(member), None, loop=False, in_place=False)
    action = add_action(entry.info, solved, rig, label=entry.label)
    action.name = entry.name
    return action


def write_glb(entry: Entry, take: Take, path: Path) -> None:
    """With the body, since many programs make no skeleton of a glTF that has no skin."""
    with scratch_scene(in_window=True) as scene, replacing(path) as draft:
        scene.render.fps = FPS
        person = add_person(REFERENCE, scene.collection)
        bpy.data.batch_remove(person.shadows)
        person.face.shape_key_clear()
        play_action(person.rig, whole_action(entry, take, person.rig))
        options = {
            "use_active_scene": True,
            "export_animation_mode": "ACTIVE_ACTIONS",
            "export_anim_slide_to_zero": True,
        }
        scene.frame_end = take.frames
        try:
            with redirect_stdout(io.StringIO()):
                bpy.ops.export_scene.gltf(filepath=str(draft.resolve()), check_existing=False, **options)
        except (RuntimeError, AttributeError) as error:
            raise AffectStageError(f"{path}: Blender's glTF exporter failed ({str(error).strip()[-160:]}).") from None


def write_asset(library: Library, name: str) -> None:
    entry, path = library.entry(name), library.asset_file(name)
    path.parent.mkdir(exist_ok=True)
    with scratch_scene() as scene, replacing(path) as draft:
        action = whole_action(entry, library.take(name), add_rig(REFERENCE, load_body(REFERENCE), scene.collection))
        tag_as_asset(action, entry.label)
        # The open file may have an action of this very name, which lends it for the moment.
        if lender := bpy.data.actions.get((name, None)) if action.name != name else None:
            lender.name, action.name = f"{action.name} lent", name
        try:
            bpy.data.libraries.write(str(draft.resolve()), {action}, fake_user=True, compress=True)
        finally:
            if lender:
                action.name, lender.name = "written", name
