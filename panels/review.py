"""The Affect Review tab, and a review's captions in the viewport."""

import textwrap
from typing import TYPE_CHECKING, Any

import bpy

from ..base.times import clock, fine_clock
from ..operators.panel_values import stage_properties
from ..operators.properties import TAG_KEYS
from ..operators.review.shown_tags import SHOWN, folder_in_hand
from ..operators.state import STATE
from .picture import GROUND, Picture, show
from .widgets import StagePanel, labelled, paragraph

if TYPE_CHECKING:
    from ..operators.review.viewer import Viewer

_WHITE, _YELLOW, _DARK = (1.0, 1.0, 1.0, 1.0), (1.0, 0.84, 0.35, 0.95), (0.1, 0.13, 0.17, 1.0)
_TEXT_PX, _LINE_PX, _MOST_CAPTIONS, _MOST_LINES = 18, 24, 4, 4


class TagList(bpy.types.UIList):
    bl_idname = "AFFECT_STAGE_UL_tags"

    def draw_item(
        self, _context: Any, layout: Any, _data: Any, _row: Any, _icon: int, _owner: Any, _name: str, index: int
    ) -> None:
        tag, line = SHOWN.tags[index], layout.split(factor=0.28)
        line.label(text=fine_clock(tag.time_s))
        (rest := line.row()).label(text=tag.label, translate=False)
        if tag.comment:
            rest.label(text="", icon="TEXT")


class _Panel(StagePanel):
    bl_category = "Affect Review"


class ReviewPanel(_Panel):
    bl_idname, bl_label = "AFFECT_STAGE_PT_review", "Review"

    def draw(self, context: bpy.types.Context) -> None:
        layout, shown, folder = self.layout, context.window_manager.affect_stage_review, folder_in_hand()
        SHOWN.refresh()
        if STATE.review:
            _draw_player(layout, context, STATE.review)
        elif not STATE.is_running:
            labelled(layout).prop(stage_properties(context), "recording", placeholder="The last")
            name = folder.name.replace("_", " ") if folder else "Run a scene, or pick a run's folder."
            paragraph(layout, context, name)
            row = layout.row()
            row.scale_y, row.enabled = 1.5, folder is not None
            row.operator("affect_stage.review", icon="PLAY")
        if STATE.review or STATE.live:
            grid = layout.grid_flow(row_major=True, columns=2, even_columns=True, align=True)
            for key in range(1, len(TAG_KEYS) + 1):
                if label := getattr(stage_properties(context), f"tag_label_{key}"):
                    grid.operator("affect_stage.tag", text=f"{key}  {label}", translate=False).key = key
        if SHOWN.problem:
            paragraph(layout.box(), context, SHOWN.problem, alert=True)
        if SHOWN.tags:
            layout.template_list(TagList.bl_idname, "", shown, "rows", shown, "row", rows=4, sort_lock=True)
        if tag := SHOWN.picked:
            row = layout.split(factor=0.3, align=True)
            row.prop(shown, "time", text="")
            row = row.row(align=True)
            row.prop(shown, "label", text="")
            row.operator("affect_stage.remove_tag", text="", icon="TRASH")
            layout.prop(shown, "comment", text="", placeholder="Comment")
            if len(tag.comment) > 28:
                paragraph(layout, context, tag.comment)
        if STATE.message:
            paragraph(layout.box(), context, STATE.message, alert=STATE.is_error)


def _draw_player(layout: bpy.types.UILayout, context: bpy.types.Context, viewer: "Viewer") -> None:
    shown, time_s = context.window_manager.affect_stage_review, viewer.moment.time_s
    row = layout.row(align=True)
    row.scale_y = 1.5
    row.operator("affect_stage.jump_to_tag", text="", icon="PREV_KEYFRAME").by = -1
    words, icon = ("Pause", "PAUSE") if viewer.is_playing else ("Play", "PLAY")
    row.operator("affect_stage.play_review", text=words, icon=icon)
    row.operator("affect_stage.jump_to_tag", text="", icon="NEXT_KEYFRAME").by = 1
    row.separator()
    row.operator("affect_stage.close_review")
    layout.prop(shown, "position", text=f"{fine_clock(time_s)} of {clock(viewer.playback.seconds)}", slider=True)
    layout.row().prop(shown, "camera", expand=True)
    paragraph(layout, context, f"{viewer.mood.description.capitalize()}\n{viewer.moment.standing.capitalize()}")


class SharePanel(_Panel):
    bl_idname, bl_label = "AFFECT_STAGE_PT_review_share", "Video and export"

    def draw(self, context: bpy.types.Context) -> None:
        layout, chosen = self.layout, stage_properties(context)
        layout.enabled = not STATE.is_running and folder_in_hand() is not None
        layout.row().prop(chosen, "camera", expand=True)
        row = layout.row()
        row.prop(chosen, "overlay", text="Mood")
        row.prop(chosen, "captions")
        row = layout.row(align=True)
        for name in ("before", "after"):
            row.prop(context.window_manager.affect_stage_review, name, text=name.title())
        row = layout.row(align=True)
        if STATE.video:
            row.progress(factor=(done := STATE.video.progress), text=f"Rendering {done:.0%}")
            row.operator("affect_stage.cancel_video", text="", icon="X")
        else:
            row.operator("affect_stage.video")
            (cut := row.row(align=True)).operator("affect_stage.cut_video")
            cut.enabled = SHOWN.picked is not None
        row = layout.row(align=True)
        row.operator("affect_stage.report")
        row.operator_menu_enum("affect_stage.export_tags", "kind")


class LabelsPanel(_Panel):
    bl_idname, bl_label = "AFFECT_STAGE_PT_review_labels", "Labels for the keys"
    bl_options = {"DEFAULT_CLOSED"}  # noqa: RUF012

    def draw(self, context: bpy.types.Context) -> None:
        column = labelled(self.layout).column(align=True)
        for key in range(1, len(TAG_KEYS) + 1):
            column.prop(stage_properties(context), f"tag_label_{key}")


def draw() -> None:
    """What is heard, and above it the tags."""
    viewer, area = STATE.review, bpy.context.area
    if viewer is None or area != viewer.viewport.area:
        return
    import blf

    scale = bpy.context.preferences.system.ui_scale or 1.0
    room = (bpy.context.region.width - next(other.width for other in area.regions if other.type == "UI")) / scale
    bottom = 20.0
    for caption in sorted(viewer.captions[::-1][:_MOST_CAPTIONS], key=lambda caption: caption.is_tag):
        blf.size(0, _TEXT_PX * scale)
        letter = max(1.0, blf.dimensions(0, caption.text)[0] / scale / len(caption.text))
        lines = textwrap.wrap(caption.text, max(8, int(min(0.8 * room, 760) / letter)))
        lines = [*lines[: _MOST_LINES - 1], lines[_MOST_LINES - 1] + "…"] if len(lines) > _MOST_LINES else lines
        half, height = max(blf.dimensions(0, line)[0] for line in lines) / scale / 2 + 12, _LINE_PX * len(lines) + 10
        ground, ink = (_YELLOW, _DARK) if caption.is_tag else (GROUND, _WHITE)
        picture = Picture()
        picture.polygon(((-half, 0), (half, 0), (half, height), (-half, height)), ground)
        words = [(line, (0, height + 1 - _LINE_PX * row), ink) for row, line in enumerate(lines, 1)]
        show([picture], words, (room / 2, bottom), _TEXT_PX)
        bottom += height + 6


CLASSES = (TagList, ReviewPanel, SharePanel, LabelsPanel)
