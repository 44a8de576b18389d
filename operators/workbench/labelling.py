"""The buttons that set labels: on one clip or many, by hand, by suggestion or from sheets."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

import bpy
from bpy.props import BoolProperty, CollectionProperty, EnumProperty, StringProperty

from ...base.errors import InputError
from ...clips.label_sheets import merge_sheets, read_sheet, write_sheet
from ...clips.labels import Label
from ...emotion_model.emotions import load_emotion_table
from ...emotion_model.mood import AXES
from ..button import BetweenRuns, FileButton, with_properties
from ..field_properties import enum_items
from ..state import STATE
from .properties import rated
from .shelf import SHELF, active_row, bench, is_shown, label_of, open_library, picked_rows, refresh, set_label

_SHEETS = StringProperty(default="*.csv;*.json", options={"HIDDEN"})


class _Undoable(BetweenRuns):
    bl_options = {"UNDO"}  # noqa: RUF012


@with_properties(
    emotion=EnumProperty(
        name="Emotion",
        items=enum_items(load_emotion_table("").kinds, lambda name: str(load_emotion_table("").kinds[name].pad)),
    )
)
class LabelAsEmotion(_Undoable):
    """Give the selected clip the PAD of an emotion"""

    bl_idname, bl_label = "affect_stage.label_as_emotion", "Emotion"

    def press(self, context: bpy.types.Context) -> None:
        row = active_row(context)
        set_label(row, rated(row, load_emotion_table("").find(self.emotion).pad))


@with_properties(shown=BoolProperty(name="Shown", default=True, options={"SKIP_SAVE"}))
class Pick(_Undoable):
    """Tick every clip that the list shows, or none"""

    bl_idname, bl_label = "affect_stage.pick_clips", "Tick Shown"

    def press(self, context: bpy.types.Context) -> None:
        active_row(context)
        for row in bench(context).rows:
            row.picked = self.shown and is_shown(row, bench(context))


@with_properties(
    pad=BoolProperty(name="PAD", description="With who labelled it"),
    contexts=BoolProperty(name="Contexts", description="In place of their own", default=True),
    body_part=BoolProperty(name="Part", description="The part of the body that they move"),
    loop=BoolProperty(name="Loop", description="Whether they repeat"),
)
class CopyLabel(_Undoable):
    """Copy parts of the selected clip's label to every ticked clip"""

    bl_idname, bl_label = "affect_stage.copy_label", "Copy to Ticked"

    def invoke(self, context: bpy.types.Context, _: bpy.types.Event) -> Any:
        return context.window_manager.invoke_props_dialog(self)

    def press(self, context: bpy.types.Context) -> None:
        source = label_of(active_row(context))
        fields = [name for name in ("contexts", "body_part", "loop") if getattr(self, name)]
        fields += ["pad", "labelled_by", "suggested", "raters", "spread"] * self.pad
        for row in picked_rows(context):
            set_label(row, replace(label_of(row), **{name: getattr(source, name) for name in fields}))


class Suggest(_Undoable):
    """Propose a PAD from the motion, for the ticked clips or the selected one. Among many, labelled ones are left"""

    bl_idname, bl_label = "affect_stage.suggest_label", "Suggest"

    def press(self, context: bpy.types.Context) -> None:
        from ...clips.repertoire import take_of
        from ...clips.suggest.features import features
        from ...clips.suggest.for_library import SUGGESTER, taught_by

        rows, library = picked_rows(context), open_library(bench(context).id_data)
        open_rows = [row for row in rows if row.suggested or not row.labelled_by or len(rows) == 1]
        open_rows = [row for row in open_rows if SHELF.entries[row.name].legs == 2 or len(rows) == 1]
        suggester, unreliable = taught_by(library), set[str]()
        for row in open_rows:
            found = suggester.suggest(features(take_of(row.name, library)))
            set_label(row, replace(rated(row, found.pad), labelled_by=SUGGESTER, suggested=True))
            why = [f"{axis.title()}: {reason}" for axis, reason in zip(AXES, found.reasons, strict=True)]
            doubts = [f"Unreliable: {', '.join(found.unreliable)}"] * bool(found.unreliable)
            SHELF.reasons[row.name] = "\n".join([*why, f"Confidence {found.confidence:.0%}", *doubts])
            unreliable |= set(found.unreliable)
        if len(rows) > 1:  # One clip's reasons stand under it, and a message would push Accept from under the mouse.
            warning = f" Unreliable: {', '.join(sorted(unreliable))}." if unreliable else ""
            STATE.say(f"Suggested for {len(open_rows)} of {len(rows)}. A run uses none until it is accepted.{warning}")


class Accept(_Undoable):
    """Make the suggested PAD the label, for the ticked clips or the selected one"""

    bl_idname, bl_label = "affect_stage.accept_label", "Accept"

    def press(self, context: bpy.types.Context) -> None:
        for row in picked_rows(context):
            if row.suggested:
                label = rated(row, label_of(row).pad)
                set_label(row, replace(label, labelled_by=f"{row.labelled_by}, accepted by {label.labelled_by}"))
        STATE.say("")


def _labels(context: bpy.types.Context) -> dict[str, Label]:
    refresh(bench(context).id_data)
    return {name: entry.label for name, entry in SHELF.entries.items()}


def _set_labels(context: bpy.types.Context, labels: Mapping[str, Label]) -> None:
    for row in bench(context).rows:
        if row.name in labels and labels[row.name] != SHELF.entries[row.name].label:
            set_label(row, labels[row.name])


@with_properties(
    filepath=StringProperty(subtype="FILE_PATH", default="labels.csv"),
    filter_glob=_SHEETS,
    check_existing=BoolProperty(default=True, options={"HIDDEN"}),
)
class ExportLabels(FileButton):
    """Write the labels of the clips that the list shows to a .csv or .json sheet"""

    bl_idname, bl_label = "affect_stage.export_labels", "Write Sheet"

    def file_name(self, context: bpy.types.Context) -> str:
        return "labels.csv"

    def press(self, context: bpy.types.Context) -> None:
        labels, shown = _labels(context), bench(context)
        listed = {row.name: labels[row.name] for row in shown.rows if is_shown(row, shown)}
        write_sheet(listed, Path(bpy.path.abspath(self.filepath)))
        STATE.say(f"Wrote {len(listed)} labels.")


@with_properties(
    directory=StringProperty(subtype="DIR_PATH"),
    files=CollectionProperty(type=bpy.types.OperatorFileListElement, options={"HIDDEN", "SKIP_SAVE"}),
    filter_glob=_SHEETS,
)
class ImportLabels(FileButton):
    """Read labels from a sheet. Several raters' sheets are merged into their mean, and their agreement is told"""

    bl_idname, bl_label = "affect_stage.import_labels", "Read Sheets"
    bl_options = {"UNDO"}  # noqa: RUF012

    def press(self, context: bpy.types.Context) -> None:
        paths = [Path(self.directory, file.name) for file in self.files if file.name]
        if not paths:
            raise InputError("No sheet is chosen. Select one, or one for each rater.")
        merged = merge_sheets(paths, _labels(context)) if len(paths) > 1 else None
        labels = merged.labels if merged else read_sheet(paths[0], _labels(context))
        _set_labels(context, labels)
        STATE.say(merged.text if merged else f"Read {len(labels)} labels.")


CLASSES = (LabelAsEmotion, Pick, CopyLabel, Suggest, Accept, ExportLabels, ImportLabels)
