"""The workbench's values: the clip list, its filters, and what the preview shows."""

from dataclasses import replace
from typing import Any

import bpy
from bpy.props import (
    BoolProperty,
    CollectionProperty,
    EnumProperty,
    FloatProperty,
    FloatVectorProperty,
    IntProperty,
    StringProperty,
)

from ...base.errors import AffectStageError
from ...base.geometry import Vec3
from ...clips.labels import BODY_PARTS, Label
from ...emotion_model.mood import AXES, OCTANTS
from ..field_properties import enum_items
from ..properties import AXIS_HELP
from ..state import STATE, redraw_panels
from .shelf import SHELF, label_of, set_label

_PART_HELP = {
    "full": "The whole body",
    "upper": "Chest, arms and head, over whatever the legs do",
    "arms": "The arms, over any other clip",
    "head": "Head and neck, over any other clip",
}
_KINDS = {
    "all": "Every clip",
    "mine": "The library's own clips",
    "built_in": "The clips that come with Affect Stage",
    "unlabelled": "Clips that nobody has given a PAD, or that have no context",
    "suggested": "Clips whose PAD is a suggestion that waits to be accepted",
}


def rated(row: Any, pad: Vec3) -> Label:
    """The row's label with a PAD that the user has chosen."""
    who = row.id_data.affect_stage_clips.rater.strip() or "unnamed"
    return replace(label_of(row), pad=pad, labelled_by=who, suggested=False, raters=0, spread=(0.0, 0.0, 0.0))


def _store(row: Any, label: Label) -> None:
    try:
        set_label(row, label)
    except (AffectStageError, OSError) as error:
        STATE.say(f"The label was not saved. {error}", error=True)


def _edited(row: Any, _: object) -> None:
    if not SHELF.filling:
        _store(row, label_of(row))


def _pad_edited(row: Any, _: object) -> None:
    if not SHELF.filling:
        _store(row, rated(row, label_of(row).pad))


def _redraw(_owner: object, _context: object) -> None:
    redraw_panels(pictures_too=True)


def known_contexts(_owner: object = None, _context: object = None, _typed: str = "") -> list[str]:
    return sorted({context for entry in SHELF.entries.values() for context in entry.label.contexts})


_ROW = {
    "picked": BoolProperty(name="Pick", description="Tick clips to work on many at once"),
    **{
        axis: FloatProperty(name=axis.title(), description=AXIS_HELP[axis], min=-1, max=1, step=1, update=_pad_edited)
        for axis in AXES
    },
    "contexts": StringProperty(
        name="Contexts",
        description="When the clip may play, such as idle or talk. Separate several with commas",
        update=_edited,
        search=known_contexts,
    ),
    "body_part": EnumProperty(
        name="Part",
        description="The part of the body that the clip moves",
        items=enum_items(BODY_PARTS, _PART_HELP.__getitem__),
        default="full",
        update=_edited,
    ),
    "loop": BoolProperty(
        name="Loop", description="The clip repeats, so its end is eased into its start", update=_edited
    ),
    "labelled_by": StringProperty(name="By", description="Who gave the clip its PAD", update=_edited),
    "suggested": BoolProperty(name="Suggested", description="The PAD is a suggestion that nobody has accepted"),
    "raters": IntProperty(name="Raters", description="How many raters' sheets the PAD is the mean of"),
    "spread": FloatVectorProperty(name="Spread", description="The standard deviation across those raters"),
}
ClipRow = type("AffectStageClip", (bpy.types.PropertyGroup,), {"__annotations__": _ROW})

_BENCH = {
    "rows": CollectionProperty(type=ClipRow, name="Clips", description="A copy of the library's labels"),
    "active": IntProperty(name="Clip", description="The clip to label and preview"),
    "token": StringProperty(name="Token", description="Tells whether the list is up to date", options={"HIDDEN"}),
    "search": StringProperty(
        name="Search", description="Words in a clip's name, contexts or labeller", options={"TEXTEDIT_UPDATE"}
    ),
    "kind": EnumProperty(
        name="Show",
        description="Which clips the list shows",
        items=enum_items(_KINDS, _KINDS.__getitem__),
        default="all",
    ),
    "legs": EnumProperty(
        name="Legs",
        description="Whose clips the list shows",
        items=[
            ("any", "Anyone's", "People's clips and dogs'", 0),
            ("people", "People's", "Clips for two legs", 2),
            ("dogs", "Dogs'", "Clips for four legs", 4),
        ],
    ),
    "octant": EnumProperty(
        name="Octant",
        description="Show only the clips of one octant",
        items=enum_items(("any_mood", *OCTANTS.values(), "neutral"), lambda _: ""),
        default="any_mood",
    ),
    "context": StringProperty(name="Context", description="Show only the clips of one context", search=known_contexts),
    "rater": StringProperty(name="You", description="Your name or initials, kept with each label that you set"),
    "characters": BoolProperty(
        name="Characters too", description="Add each file's character to the cast, and not only its motion"
    ),
    "preview": EnumProperty(
        name="Preview",
        description="What the preview plays",
        items=[
            ("CLIP", "Clip", "The selected clip as it is, with nothing over it", 0),
            ("MOOD", "Mood", "What a run would play for the mood on the sliders", 1),
        ],
    ),
    "preview_context": StringProperty(
        name="Context", description="What the character is doing", default="idle", search=known_contexts
    ),
    "cube": BoolProperty(name="PAD cube", description="Show the listed clips, the mood and its trail in the viewport"),
    "start_s": FloatProperty(name="From (s)", description="Where Trim starts, and where Split cuts", min=0, step=5),
    "end_s": FloatProperty(name="To (s)", description="Where Trim ends. 0 is the clip's end", min=0, step=5),
    "rig": StringProperty(name="Skeleton", description="The skeleton whose bone map is shown", options={"HIDDEN"}),
    "fingers": BoolProperty(name="Fingers and eyes", description="Show their bones too"),
}
for _name in ("active", "search", "kind", "legs", "octant", "context", "cube"):  # The cube shows each of these.
    _BENCH[_name] = _BENCH[_name].function(**_BENCH[_name].keywords, update=_redraw)
WorkbenchProperties = type("AffectStageWorkbench", (bpy.types.PropertyGroup,), {"__annotations__": _BENCH})
CLASSES = (ClipRow, WorkbenchProperties)
