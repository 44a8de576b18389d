"""The Affect Clips tab of the 3D viewport's sidebar."""

from pathlib import Path
from typing import Any

import bpy

from ..clips.contexts import BY_MOOD
from ..clips.coverage import coverage, gaps
from ..clips.dogs.own.mapping import DOG_NEEDED, DOG_ROLES
from ..clips.retarget.mapping import NEEDED, ROLES
from ..clips.standard import MAIN_BONES
from ..emotion_model.mood import OCTANTS, Mood
from ..operators.panel_values import shown_mood, stage_properties
from ..operators.properties import DOG_SCENE, STAND_SCENE
from ..operators.state import STATE
from ..operators.workbench import upkeep
from ..operators.workbench.importing import shown_rig
from ..operators.workbench.shelf import SHELF, bench, is_shown, previews_a_dog, selected_row
from .widgets import fact, labelled, pad_sliders, paragraph

_COUNTS = "·123456789*"
"""A cell has room for one character."""


class _Panel(bpy.types.Panel):
    bl_space_type, bl_region_type, bl_category = "VIEW_3D", "UI", "Affect Clips"


class _Closed(_Panel):
    bl_options = {"DEFAULT_CLOSED"}  # noqa: RUF012


def _selected(context: bpy.types.Context) -> Any:
    row = selected_row(bench(context))
    return row if row and row.name in SHELF.entries else None


def _buttons(layout: bpy.types.UILayout, *names: str) -> None:
    row = layout.row(align=True)
    for name in names:
        row.operator(f"affect_stage.{name}")


class ClipList(bpy.types.UIList):
    bl_idname = "AFFECT_STAGE_UL_clips"

    def draw_item(
        self, _context: Any, layout: Any, _data: Any, row: Any, _icon: int, _owner: Any, _name: str, _index: int
    ) -> None:
        line = layout.row(align=True)
        line.prop(row, "picked", text="")
        line.label(text=row.name, translate=False)
        if row.suggested or not (row.labelled_by and row.contexts):
            line.label(text="", icon="QUESTION" if row.suggested else "LAYER_USED")

    def draw_filter(self, _: Any, layout: bpy.types.UILayout) -> None:
        layout.label(text="The filters are above the list")

    def filter_items(self, _: Any, shown: Any, __: str) -> tuple[list[int], list[int]]:
        return [self.bitflag_filter_item * is_shown(row, shown) for row in shown.rows], []


class LibraryPanel(_Panel):
    bl_idname, bl_label = "AFFECT_STAGE_PT_library", "Library"

    def draw(self, context: bpy.types.Context) -> None:
        layout, shown = self.layout, bench(context)
        if upkeep.is_due(shown.id_data):
            upkeep.soon()
        row = layout.row(align=True)
        row.prop(stage_properties(context), "library", text="", placeholder="A folder for your clips")
        row.operator("affect_stage.reload_library", text="", icon="FILE_REFRESH")
        if STATE.importing:
            row = layout.row(align=True)
            row.progress(factor=(done := STATE.importing.progress), text=f"Importing {done:.0%}")
            row.operator("affect_stage.cancel_import", text="", icon="X")
        else:
            row = layout.split(factor=0.42)
            row.operator("affect_stage.import_clips", icon="IMPORT")
            row.prop(shown, "characters")
        if STATE.message:
            paragraph(layout.box(), context, STATE.message, alert=STATE.is_error)
        filters = layout.grid_flow(row_major=True, columns=2, even_columns=True, align=True)
        filters.prop(shown, "search", text="", icon="VIEWZOOM")
        filters.prop(shown, "context", text="", placeholder="Any context")
        filters.prop(shown, "kind", text="")
        filters.prop(shown, "octant", text="")
        layout.row().prop(shown, "legs", expand=True)
        layout.template_list(ClipList.bl_idname, "", shown, "rows", shown, "active", rows=5, sort_lock=True)
        row = layout.row(align=True)
        row.operator("affect_stage.pick_clips")
        row.operator("affect_stage.pick_clips", text="Tick None").shown = False


class PreviewPanel(_Panel):
    bl_idname, bl_label = "AFFECT_STAGE_PT_preview", "Preview"

    def draw(self, context: bpy.types.Context) -> None:
        layout, shown, chosen = self.layout, bench(context), stage_properties(context)
        values = getattr(chosen, STAND_SCENE)
        row, playing = layout.split(factor=0.4), STATE.preview is not None
        row.operator(
            "affect_stage.preview", text="Stop" if playing else "Play", icon="SNAP_FACE" if playing else "PLAY"
        )
        row.row().prop(shown, "preview", expand=True)
        row = layout.row(align=True)
        if previews_a_dog(shown):
            row.prop(getattr(chosen, DOG_SCENE), "dog", text="")
        else:
            for name in ("avatar", "outfit"):
                row.prop(values, name, text="")
        if shown.preview == "MOOD":
            pad_sliders(layout, chosen, shown_mood(chosen))
            row = layout.row(align=True)
            row.prop(shown, "preview_context", text="")
            row.prop(values, "clip_choice", text="")
            fact(layout, "Playing", STATE.preview.playing if STATE.preview else "")


class LabelPanel(_Panel):
    bl_idname, bl_label = "AFFECT_STAGE_PT_label", "Label"

    @classmethod
    def poll(cls, context: bpy.types.Context) -> bool:
        return _selected(context) is not None

    def draw(self, context: bpy.types.Context) -> None:
        layout, clip = self.layout, _selected(context)
        entry, mood = SHELF.entries[clip.name], Mood(clip.pleasure, clip.arousal, clip.dominance)
        named = mood.description if clip.labelled_by else "no label yet"
        paragraph(layout, context, f"{clip.name}: {entry.seconds:.1f} s, {named}")
        pad_sliders(layout, clip, mood)
        row = layout.row(align=True)
        row.operator_menu_enum("affect_stage.label_as_emotion", "emotion")
        row.operator("affect_stage.suggest_label")
        if clip.suggested:
            box = layout.box()
            paragraph(box, context, f"A suggestion, not used in runs.\n{SHELF.reasons.get(clip.name, '')}")
            box.operator("affect_stage.accept_label", icon="CHECKMARK")
        if clip.raters > 1:
            paragraph(layout, context, "Mean of {}. SD {:.2f}, {:.2f}, {:.2f}".format(clip.raters, *clip.spread))
        column = labelled(layout)
        column.prop(clip, "contexts", placeholder="None: never plays")
        column.prop(clip, "body_part")
        column.prop(clip, "loop")
        column.prop(clip, "labelled_by")
        column.prop(bench(context), "rater", placeholder="Your initials")
        layout.operator("affect_stage.copy_label")


class SpacePanel(_Closed):
    bl_idname, bl_label = "AFFECT_STAGE_PT_space", "Coverage"

    def draw(self, context: bpy.types.Context) -> None:
        layout, counts = self.layout, coverage(entry.label for entry in SHELF.entries.values())
        layout.prop(bench(context), "cube")
        table = layout.column(align=True)
        table.scale_y = 0.8
        for axis, letter in enumerate("PAD"):
            _table_row(table, letter, [*("+" if signs[axis] else "\u2212" for signs in OCTANTS), "0"])
        for name, octants in counts.items():
            _table_row(table, name, [_COUNTS[min(octants[one], 10)] for one in (*OCTANTS.values(), "neutral")])
        missing = [f"{name}: no {', '.join(gaps(counts[name]))}" for name in _by_mood(context, counts)]
        paragraph(layout, context, "\n".join(missing) or f"No gaps in {', '.join(BY_MOOD)}.")


def _by_mood(context: bpy.types.Context, counts: dict[str, Any]) -> list[str]:
    """The contexts whose gaps are worth naming: the main ones, and the one that the list is filtered by."""
    return [name for name in counts if name in (*BY_MOOD, bench(context).context) and gaps(counts[name])]


def _table_row(table: bpy.types.UILayout, name: str, cells: list[str]) -> None:
    split = table.split(factor=0.33, align=True)
    split.label(text=name.replace("_", " "), translate=False)
    row = split.row(align=True)
    for cell in cells:
        row.label(text=cell, translate=False)


class EditPanel(_Closed):
    bl_idname, bl_label = "AFFECT_STAGE_PT_edit", "Edit and make"

    def draw(self, context: bpy.types.Context) -> None:
        layout, shown = self.layout, bench(context)
        column = layout.column(align=True)
        column.prop(shown, "start_s")
        column.prop(shown, "end_s")
        _buttons(column, "trim_clip", "split_clip", "mirror_clip")
        _buttons(layout, "edit_clip", "export_clip", "remove_clips")
        layout.label(text="From the selected rig:")
        column = layout.column(align=True)
        row = column.row(align=True)
        row.operator("affect_stage.clip_from_action")
        row.operator("affect_stage.clip_from_action", text="All Actions").every = True
        column.operator("affect_stage.character_from_rig")
        layout.label(text="For puppeteers:")
        column = layout.column(align=True)
        column.operator_menu_enum("affect_stage.pose_pupil", "pupil")
        column.operator("affect_stage.add_micro_pose")


class SharePanel(_Closed):
    bl_idname, bl_label = "AFFECT_STAGE_PT_share", "Sheets and assets"

    def draw(self, context: bpy.types.Context) -> None:
        _buttons(self.layout, "export_labels", "import_labels")
        self.layout.operator("affect_stage.share_as_assets")


class BoneMapPanel(_Closed):
    bl_idname, bl_label = "AFFECT_STAGE_PT_bone_map", "Bone map"

    @classmethod
    def poll(cls, _: bpy.types.Context) -> bool:
        return bool(SHELF.bone_maps)

    def draw(self, context: bpy.types.Context) -> None:
        layout, rig = self.layout, SHELF.bone_maps[shown_rig(context)]
        layout.operator_menu_enum("affect_stage.choose_rig", "rig", text=Path(rig["source"]).name, translate=False)
        paragraph(layout, context, f"Mapped by {rig['family']}")
        layout.operator("affect_stage.import_again")
        layout.operator("affect_stage.swap_legs", text=f"It Has {'Four' if rig['legs'] == 2 else 'Two'} Legs")
        if rig["legs"] == 2:
            layout.prop(bench(context), "fingers")
        column = layout.column(align=True)
        roles, needed = (ROLES if bench(context).fingers else MAIN_BONES), NEEDED
        if rig["legs"] == 4:
            roles, needed = DOG_ROLES, DOG_NEEDED
        for role in roles:
            row = column.split(factor=0.45, align=True)
            row.alert = role in needed and role not in rig["map"]
            row.label(text=role.replace("Left", "L ").replace("Right", "R "), translate=False)
            bone = rig["map"].get(role, "").rpartition(":")[2]
            row.operator("affect_stage.map_bone", text=bone or " ", translate=False).role = role


CLASSES = (ClipList, LibraryPanel, PreviewPanel, LabelPanel, SpacePanel, EditPanel, SharePanel, BoneMapPanel)
