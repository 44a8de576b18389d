"""The Affect Study tab: who is in, where they are, and how the devices do."""

import time
from typing import TYPE_CHECKING

import bpy

from ..base.times import clock
from ..operators.panel_values import stage_properties
from ..operators.state import STATE
from ..operators.study_properties import study_properties
from ..study.protocols.protocol import QUESTIONNAIRE, TRIAL
from .microphone import draw_agreement
from .widgets import StudyPanel, fact, labelled, paragraph

if TYPE_CHECKING:
    from ..operators.live_study import LiveStudy


class ConsolePanel(StudyPanel):
    bl_idname, bl_label = "AFFECT_STAGE_PT_console", "Study"

    def draw(self, context: bpy.types.Context) -> None:
        layout = self.layout
        if STATE.study:
            _draw_sitting(layout, context, STATE.study)
        else:
            _draw_start(layout, context)
        draw_agreement(layout, context)
        if STATE.message:
            paragraph(layout.box(), context, STATE.message, alert=STATE.is_error)


class StudyDataPanel(StudyPanel):
    bl_idname, bl_label, bl_order = "AFFECT_STAGE_PT_study_data", "Data", 5

    @classmethod
    def poll(cls, context: bpy.types.Context) -> bool:
        return STATE.study is None

    def draw(self, context: bpy.types.Context) -> None:
        layout = self.layout
        if STATE.study_job:
            row = layout.row(align=True)
            row.progress(factor=STATE.study_job.progress, text="Working")
            row.operator("affect_stage.cancel_study_job", text="", icon="X")
            return
        row = layout.row(align=True)
        row.operator("affect_stage.dry_run")
        row.prop(study_properties(context), "simulated", text="")
        row = layout.row(align=True)
        row.operator("affect_stage.export_study")
        row.operator("affect_stage.report_study")
        layout.operator("affect_stage.remove_participant", icon="TRASH")


def _draw_start(layout: bpy.types.UILayout, context: bpy.types.Context) -> None:
    column, values, chosen = labelled(layout), study_properties(context), stage_properties(context)
    column.prop(values, "protocol")
    column.prop(values, "folder", placeholder="Home")
    column.prop(chosen, "participant")
    column.prop(chosen, "display")
    row = layout.row(align=True)
    row.scale_y = 1.5
    row.operator("affect_stage.start_study", icon="PLAY")
    row.operator("affect_stage.start_study", text="Resume").resume = True


def _draw_sitting(layout: bpy.types.UILayout, context: bpy.types.Context, study: "LiveStudy") -> None:
    row = layout.row(align=True)
    row.scale_y = 1.5
    row.operator(
        "affect_stage.pause", text="Resume" if study.is_paused else "Pause", icon="PLAY" if study.is_paused else "PAUSE"
    )
    row.operator("affect_stage.stop", icon="SNAP_FACE")
    facts = layout.column(align=True)
    for label, value in (*_progress(study), *_health(study)):
        fact(facts, label, value)
    faults = [*(STATE.sensors.faults if STATE.sensors else ()), *([STATE.microphone.fault] if STATE.microphone else ())]
    if any(faults):
        paragraph(layout.box(), context, "\n".join(filter(None, faults)), alert=True)
    if study.sitting.step is None:
        paragraph(layout, context, f"{study.sitting.outcome} Press Stop.")
    grid = layout.grid_flow(row_major=True, columns=2, even_columns=True, align=True)
    for name in ("skip_step", "repeat_trial", "finish_trial", "recentre"):
        grid.operator(f"affect_stage.{name}")
    column = layout.column(align=True)
    column.prop(study_properties(context), "note", text="", placeholder="A note")
    notes = len(study.sitting.participant.journal.notes)
    column.operator("affect_stage.take_note", text=f"Add Note ({notes} kept)" if notes else "Add Note")


def _progress(study: "LiveStudy") -> list[tuple[str, str]]:
    sitting, participant = study.sitting, study.sitting.participant
    step, plan, running = sitting.step, participant.plan, participant.journal.running
    trial = step.trial if step and step.trial else 0
    at = "the end" if step is None else step.kind
    if step and step.kind == TRIAL:
        at = "the scene" if STATE.live else "Begin"
    elif step and step.kind == QUESTIONNAIRE:
        at = f"{step.name} {sitting.page.footer}"
    again = f", try {running.number}" if trial and running and running.number > 1 else ""
    own_s, all_s = study.seconds_left
    return [
        ("Who", f"{participant.id}, no. {plan.number}"),
        *([("Group", plan.group)] if plan.group else []),
        ("Trial", f"{trial} of {len(plan.trials)}{again}" if trial else "-"),
        ("Name", plan.trials[trial - 1].name if trial else "-"),
        ("At", "stay or leave" if sitting.asks_to_go_on else at),
        ("Left", clock(own_s) if own_s else "-"),
        ("In all", clock(all_s) if step else "-"),
    ]


def _health(study: "LiveStudy") -> list[tuple[str, str]]:
    seen, rows = study.last_sample, []
    if study.options.vr:
        hands = [side for side, at in (("left", seen.left), ("right", seen.right)) if at] if seen else []
        rate = f", {STATE.live.head_rate_and_age[0]:.0f} Hz" if STATE.live else ""
        rows.append(("Head", f"tracked{rate}" if seen and seen.head else "LOST"))
        rows.append(("Hands", "both" if len(hands) == 2 else f"{hands[0]} only" if hands else "none"))
    if STATE.live and (cost := STATE.live.pace.cost).frames_a_second:
        rows.append(("Cost", f"{cost.usual_ms:.1f} ms" + ", less detail" * bool(cost.shed)))
    if STATE.sensors:
        rows.append(("Sensors", "FAULT" if STATE.sensors.faults else "working"))
    if microphone := STATE.microphone:
        rows.append(
            ("Voice", "FAULT" if microphone.fault else "heard" if microphone.voice(time.perf_counter()) else "not yet")
        )
    return rows


CLASSES = (ConsolePanel, StudyDataPanel)
