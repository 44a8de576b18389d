"""The pieces that the panels are made of."""

import textwrap
from typing import Any

import bpy

from ..emotion_model.mood import AXES, Mood
from .icons import figure_icon

_CHARACTER_PX, _MARGINS_PX = 6.1, 58


class StagePanel(bpy.types.Panel):
    bl_space_type, bl_region_type, bl_category = "VIEW_3D", "UI", "Affect Stage"


class StudyPanel(StagePanel):
    bl_category = "Affect Study"


def paragraph(
    layout: bpy.types.UILayout, context: bpy.types.Context, text: str, *, alert: bool = False, least_lines: int = 0
) -> None:
    """Blender's labels do not wrap."""
    width = context.region.width / (context.preferences.system.ui_scale or 1.0)
    characters = max(12, int((width - _MARGINS_PX) / _CHARACTER_PX))
    lines = [line for part in text.splitlines() for line in textwrap.wrap(part, characters)]
    column = layout.column(align=True)
    column.alert, column.scale_y = alert, 0.8
    for line in lines + [""] * (least_lines - len(lines)):
        column.label(text=line, translate=False)


def fact(layout: bpy.types.UILayout, label: str, value: str) -> None:
    row = layout.split(factor=0.33)
    row.label(text=label)
    row.label(text=value.replace("_", " "), translate=False)


def labelled(layout: bpy.types.UILayout) -> bpy.types.UILayout:
    column = layout.column()
    column.use_property_split, column.use_property_decorate = True, False
    return column


def pad_sliders(layout: bpy.types.UILayout, owner: Any, mood: Mood) -> None:
    sliders = layout.column(align=True)
    for axis, value in zip(AXES, mood, strict=True):
        row = sliders.row()
        row.template_icon(figure_icon(axis, value), scale=2.3)
        slider = row.column()
        slider.separator(factor=1.2)
        slider.scale_y = 1.2
        slider.prop(owner, axis, slider=True)
