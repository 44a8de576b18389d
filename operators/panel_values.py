"""Reads what the user has chosen in the panel."""

from functools import lru_cache
from pathlib import Path
from typing import Any

import bpy

from ..base.errors import InputError
from ..clips.library import MARKER
from ..emotion_model.emotions import EmotionTable, load_emotion_table
from ..emotion_model.mood import AXES, Mood
from ..emotion_model.personality import default_mood
from ..scenes.registry import all_scenes
from ..scenes.settings import SceneSettings
from .field_properties import value_of
from .state import STATE


def stage_properties(context: bpy.types.Context) -> Any:
    from ..stage.viewport import home_scene

    return home_scene(context.scene).affect_stage


def scene_changes(properties: Any, scene_name: str = "") -> dict[str, object]:
    """Of the chosen scene, unless another is named."""
    scene_name = scene_name or properties.scene_name
    group, fields = getattr(properties, scene_name), all_scenes()[scene_name].settings.fields()
    return {name: value_of(field, getattr(group, name)) for name, field in fields.items()}


def scene_settings(properties: Any) -> SceneSettings:
    return all_scenes()[properties.scene_name].settings().changed(scene_changes(properties))


def copy_properties(source: Any, target: Any) -> None:
    """Each Blender scene has its own."""
    # Setting the emotion moves the manual mood, so that goes last.
    for field in sorted(source.bl_rna.properties, key=lambda field: field.identifier == "manual_mood"):
        if field.is_runtime and field.type == "POINTER":
            copy_properties(getattr(source, field.identifier), getattr(target, field.identifier))
        elif field.is_runtime and field.identifier not in AXES and source.is_property_set(field.identifier):
            setattr(target, field.identifier, getattr(source, field.identifier))


def recordings_folder(properties: Any) -> Path:
    chosen = properties.recordings_folder
    if chosen.startswith("//") and not bpy.data.filepath:
        raise InputError(
            "The recordings' folder is relative to a .blend that is not saved. Save it, or choose another."
        )
    return Path(bpy.path.abspath(chosen)).expanduser() if chosen else Path.home() / "Affect Stage recordings"


def library_folder(properties: Any) -> Path | None:
    if properties.library.startswith("//") and not bpy.data.filepath:
        raise InputError("The library's folder is relative to a .blend that is not saved. Save it, or choose another.")
    return Path(bpy.path.abspath(properties.library)).expanduser().resolve() if properties.library else None


def library_in_use(properties: Any) -> Path | None:
    """A folder that has just been chosen holds nothing yet. One that has gone is an error, and not a silent change."""
    folder = library_folder(properties)
    return None if folder and folder.is_dir() and not (folder / MARKER).exists() else folder


def emotion_table(properties: Any) -> EmotionTable:
    if STATE.live:
        return STATE.live.setup.emotions
    path = Path(bpy.path.abspath(getattr(properties, properties.scene_name).emotion_table))
    return _table(str(path), path.stat().st_mtime) if path.is_file() else load_emotion_table("")


@lru_cache(maxsize=4)
def _table(path: str, _changed_at: float) -> EmotionTable:
    try:
        return load_emotion_table(path)
    except InputError:  # Start reports it.
        return load_emotion_table("")


def shown_mood(properties: Any) -> Mood:
    """The sliders' in manual control; otherwise the live mood, or the default one before a run."""
    if properties.control == "MANUAL":
        return Mood(*(round(value, 4) for value in properties.manual_mood))
    if STATE.live and STATE.live.core:
        return STATE.live.core.world.mood
    return default_mood_of(properties)


def default_mood_of(properties: Any) -> Mood:
    changes = scene_changes(properties)
    settings = SceneSettings().changed({name: changes[name] for name in SceneSettings.fields()})
    return default_mood(settings.personality, settings)
