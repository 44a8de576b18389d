"""The Affect Study tab's values, which a .blend keeps."""

from pathlib import Path
from typing import Any

import bpy
from bpy.props import IntProperty, StringProperty

from ..base.errors import InputError
from ..base.tables import plain_name
from ..study.protocols.reading import SHIPPED, protocol_path
from .field_properties import PATH_OPTIONS
from .panel_values import recordings_folder, stage_properties


def study_properties(context: bpy.types.Context) -> Any:
    return stage_properties(context).id_data.affect_stage_study


def chosen_protocol(context: bpy.types.Context) -> Path:
    if not (typed := study_properties(context).protocol.strip()):
        raise InputError(f"Choose a protocol's file, or type the name of one that is shipped: {', '.join(SHIPPED)}.")
    return protocol_path(_absolute(typed))


def study_folder(context: bpy.types.Context, name: str) -> Path:
    """`name` is the protocol's."""
    typed = study_properties(context).folder.strip()
    return (
        Path(_absolute(typed)).expanduser()
        if typed
        else recordings_folder(stage_properties(context)) / plain_name(name)
    )


def _absolute(typed: str) -> str:
    if typed.startswith("//") and not bpy.data.filepath:
        raise InputError(f"{typed} is relative to a .blend that is not saved. Save it, or choose again.")
    return str(bpy.path.abspath(typed))


_PROPERTIES = {
    "protocol": StringProperty(
        name="Protocol",
        description=f"A .toml file, or the name of one that is shipped: {', '.join(SHIPPED)}",
        default="territory",
        subtype="FILE_PATH",
        options=PATH_OPTIONS,
    ),
    "folder": StringProperty(
        name="Folder",
        description="Where the study's data go. If empty: a folder of its name among the recordings",
        subtype="DIR_PATH",
        options=PATH_OPTIONS,
    ),
    "note": StringProperty(name="Note", description="For Add Note", maxlen=2000, options={"TEXTEDIT_UPDATE"}),
    "simulated": IntProperty(
        name="Simulated", description="How many take part in a dry run", default=6, min=1, max=1000
    ),
}
StudyProperties = type("AffectStageStudy", (bpy.types.PropertyGroup,), {"__annotations__": _PROPERTIES})
CLASSES = (StudyProperties,)
