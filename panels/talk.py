"""The presentation scene's panel: the talk's settings, and during it the instructor's controls."""

from collections import Counter

import bpy

from ..operators.panel_values import stage_properties
from ..operators.state import STATE
from ..scenes.presentation.interventions import DISTURBANCES
from ..session.core import Core
from .widgets import StagePanel, fact, labelled, paragraph

_MOODS = {"Keen": (0.6, 0.35, 0.0), "Bored": (-0.5, -0.45, -0.3), "Hostile": (-0.6, 0.3, 0.5)}


class TalkPanel(StagePanel):
    bl_idname, bl_label = "AFFECT_STAGE_PT_talk", "Talk"

    @classmethod
    def poll(cls, context: bpy.types.Context) -> bool:
        return bool(
            STATE.live.setup.layout.listeners if STATE.live else stage_properties(context).scene_name == "presentation"
        )

    def draw(self, context: bpy.types.Context) -> None:
        layout, values = self.layout, stage_properties(context).presentation
        if STATE.live is None:
            labelled(layout).prop(values, "slides", placeholder="Built-in talk")
            layout.prop(values, "audience")
        column = layout.column(align=True)
        column.enabled = STATE.study is None
        column.prop(values, "talk_s")
        column.prop(values, "difficulty", slider=True)
        if STATE.live and STATE.live.core:
            _draw_talk(layout, context, STATE.live.core)
            _draw_interventions(layout, context)


def _draw_talk(layout: bpy.types.UILayout, context: bpy.types.Context, core: Core) -> None:
    now, row = core.status(), layout.row(align=True)
    row.operator("affect_stage.turn_slide", text="", icon="TRIA_LEFT").by = -1
    row.operator("affect_stage.turn_slide", text="", icon="TRIA_RIGHT").by = 1
    row.operator("affect_stage.conclude")
    facts = layout.column(align=True)
    for label, value in now.items():
        fact(facts, label, value)
    doing = Counter(one.state.replace("_", " ") for one in core.world.crowd).most_common(3)
    paragraph(layout, context, "\n".join(f"{count} {state}" for state, count in doing), least_lines=3)


def _draw_interventions(layout: bpy.types.UILayout, context: bpy.types.Context) -> None:
    chosen, box = context.window_manager.affect_stage_talk, layout.box()
    row = box.row()
    row.prop(chosen, "who", text="")
    row.prop(chosen, "hold")
    if chosen.who == "seats":
        box.prop(chosen, "seats", text="", placeholder="A B4 B5")
    row = box.row(align=True)
    for name, mood in _MOODS.items():
        row.operator("affect_stage.set_audience_mood", text=name).mood = mood
    column = box.column(align=True)
    row = column.row(align=True)
    for index, axis in enumerate("PAD"):
        row.prop(chosen, "mood", index=index, text=axis)
    row = column.row(align=True)
    row.operator("affect_stage.set_audience_mood", text="Set PAD").mood = chosen.mood
    row.operator("affect_stage.release_audience")
    grid = layout.grid_flow(row_major=True, columns=2, even_columns=True, align=True)
    for kind in DISTURBANCES:
        grid.operator("affect_stage.disturb", text=kind.title()).kind = kind
