"""The Affect Stage tab of the 3D viewport's sidebar."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import bpy

from ..base.errors import InputError
from ..base.times import clock
from ..operators.panel_values import default_mood_of, emotion_table, scene_settings, shown_mood, stage_properties
from ..operators.recordings import chosen_recording
from ..operators.sensor_choices import CHOSEN
from ..operators.state import STATE
from ..scenes.classroom.settings import CLASS
from ..scenes.companion.settings import COMPANION
from ..scenes.presentation.settings import TALK
from ..scenes.registry import all_scenes
from ..scenes.settings import PERSONALITY
from .frame_cost import draw_frame_cost
from .lsl import LslPanel
from .microphone import draw_agreement
from .posture import PosturePanel
from .sensors import SensorsPanel
from .story import DirectingPanel, ReviewWhyPanel, WhyPanel
from .talk import TalkPanel
from .widgets import StagePanel, fact, labelled, pad_sliders, paragraph

if TYPE_CHECKING:
    from ..operators.live import LiveRun

_KEYS = "Point at the picture. W A S D: walk. Shift: run. Right-drag: look. {} Esc: end."
_VISIT_KEYS, _TALK_KEYS = "Click: trigger. F: strike.", "Page Down, Page Up: slides. End: conclude."
_TOY_KEYS = "Hold the left button: take, or gesture. Let go: throw. T: teleport."
_EMOTION_LINES = 4
"""Kept free, so that the sliders below do not jump as emotions come and go."""


class RunPanel(StagePanel):
    bl_idname, bl_label = "AFFECT_STAGE_PT_run", "Affect Stage"

    def draw(self, context: bpy.types.Context) -> None:
        layout, chosen, live = self.layout, stage_properties(context), STATE.live
        if STATE.study:
            paragraph(layout, context, "A study is running, with its own settings. See the tab Affect Study.")
            layout.operator("affect_stage.confirm")
            return
        if STATE.station:
            paragraph(
                layout, context, "This station has joined another, which alone records. See the tab Affect Stations."
            )
            return
        if live is None:
            column = labelled(layout)
            column.prop(chosen, "scene_name")
            if hasattr(values := getattr(chosen, chosen.scene_name), "variant"):
                column.prop(values, "variant")
            column.prop(chosen, "participant")
            column.prop(chosen, "display")
        row = layout.row(align=True)
        row.scale_y = 1.5
        if live is None:
            row.operator("affect_stage.start", icon="PLAY")
            if STATE.review:
                paragraph(layout, context, "A recording is in review. Its controls are in the tab Affect Review.")
            elif STATE.last_recording and not chosen.recording:
                row = layout.row(align=True)
                row.operator("affect_stage.report")
                row.operator("affect_stage.review")
        else:
            paused = bool(live.run and live.run.paused)
            row.operator("affect_stage.pause", text="Resume" if paused else "Pause", icon="PLAY" if paused else "PAUSE")
            row.operator("affect_stage.stop", icon="SNAP_FACE")
            row = layout.row(align=True)
            row.operator("affect_stage.confirm")
            row.operator("affect_stage.recentre")
            paragraph(layout, context, _status(live), alert=bool(live.last_sample and not live.last_sample.head))
            draw_frame_cost(layout, context, live)
            if live.options.display == "desktop":
                plan = live.setup.layout
                keys = _TALK_KEYS if plan.listeners else _TOY_KEYS if plan.places else _VISIT_KEYS
                paragraph(layout, context, _KEYS.format(keys))
        draw_agreement(layout, context)
        if STATE.sensors and STATE.sensors.faults and live:
            paragraph(layout.box(), context, "\n".join(STATE.sensors.faults), alert=True)
        if CHOSEN.choices.body == "recording":
            paragraph(layout, context, "The body is a recording.")
        if STATE.message:
            paragraph(layout.box(), context, STATE.message, alert=STATE.is_error)
        try:
            wanted = scene_settings(chosen)
        except InputError as error:
            paragraph(layout.box(), context, str(error), alert=True)
        else:
            if live and wanted != live.settings:
                paragraph(layout, context, "Some changes wait for the next start.")


def _status(live: "LiveRun") -> str:
    if live.run is None or live.core is None:
        if live.last_sample and live.last_sample.head:
            return "Waiting for the trigger"
        return "Waiting for the headset" if live.options.vr else "Waiting for someone to step before the sensor"
    if live.is_finished:
        return "Ended and saved. Press Stop." if live.is_saved else "Ended. Saving the recording"
    allowed_s = getattr(live.settings, "talk_s", live.settings.duration_s)
    times = f"{clock(live.core.world.time_s)} of {clock(allowed_s)}"
    lost = "" if live.last_sample and live.last_sample.head else ". Tracking is lost"
    return f"{'Paused at' if live.run.paused else 'Recording'} {times}{lost}"


class MoodPanel(StagePanel):
    bl_idname, bl_label = "AFFECT_STAGE_PT_mood", "Mood"

    def draw(self, context: bpy.types.Context) -> None:
        layout, chosen = self.layout, stage_properties(context)
        mood, core = shown_mood(chosen), STATE.live.core if STATE.live else None
        layout.row().prop(chosen, "control", expand=True)
        pad_sliders(layout, chosen, mood)
        row = layout.row(align=True)
        row.prop(chosen, "emotion", text="")
        row.prop(chosen, "intensity", text="", slider=True)
        row.operator("affect_stage.feel")
        emotions = core.world.minds.emotions(core.world.lead) if core and core.world.actors else []
        facts = layout.column(align=True)
        fact(facts, "Octant", mood.description)
        fact(facts, "Closest", emotion_table(chosen).closest(mood, emotions))
        if core and core.world.crowd:
            paragraph(layout, context, "This is the hall's mean. The sliders and Feel act on everyone.")
        elif core:
            fact(facts, "Clip", core.world.actors[core.world.lead].clip)
            felt = [f"{name.replace('_', ' ').capitalize()} {level:.2f}: {cause}" for name, level, cause in emotions]
            paragraph(layout.box(), context, "\n".join(felt) or "No emotion", least_lines=_EMOTION_LINES)


def _settings_panel(group: str, *, closed: bool) -> type:
    def fields(context: bpy.types.Context) -> dict[str, Any]:
        return all_scenes()[stage_properties(context).scene_name].settings.groups().get(group, {})

    def draw(panel: bpy.types.Panel, context: bpy.types.Context) -> None:
        chosen, column = stage_properties(context), panel.layout.column(align=group == PERSONALITY)
        values = getattr(chosen, chosen.scene_name)
        for name, field in fields(context).items():
            # A number or a switch carries its own label, and has the whole width for it.
            row = labelled(column) if isinstance(field.default, str) else column
            row.prop(values, name, slider=group == PERSONALITY)
        if "rules" in fields(context):
            panel.layout.operator("affect_stage.copy_rules")
        if group == COMPANION and STATE.live and STATE.live.core and STATE.live.setup.layout.places:
            for label, value in STATE.live.core.status().items():
                fact(panel.layout, label, value)
            panel.layout.operator("affect_stage.next_part")
        if group == PERSONALITY:
            mood = default_mood_of(chosen)
            paragraph(panel.layout, context, f"Default mood: {mood.description}")
            paragraph(panel.layout, context, "P {:+.2f}   A {:+.2f}   D {:+.2f}".format(*mood))

    members = {
        "bl_idname": f"AFFECT_STAGE_PT_{group.lower().replace(' ', '_')}",
        "bl_label": group,
        "bl_options": {"DEFAULT_CLOSED"} if closed else set(),
        "poll": classmethod(lambda _, context: bool(fields(context))),
        "draw": draw,
    }
    return type(f"{group}Panel", (StagePanel,), members)


class RoomPanel(StagePanel):
    bl_idname, bl_label = "AFFECT_STAGE_PT_room", "Headset and room"
    bl_options = {"DEFAULT_CLOSED"}  # noqa: RUF012

    def draw(self, context: bpy.types.Context) -> None:
        layout, chosen = self.layout, stage_properties(context)
        column = layout.column(align=True)
        column.prop(chosen, "eye_height_m")
        column.operator("affect_stage.calibrate_floor")
        column = layout.column()
        for name in ("teleport", "wait_for_trigger", "sound"):
            column.prop(chosen, name)
        layout.operator("affect_stage.doctor")


class RecordingsPanel(StagePanel):
    bl_idname, bl_label = "AFFECT_STAGE_PT_recordings", "Recordings"
    bl_options = {"DEFAULT_CLOSED"}  # noqa: RUF012

    def draw(self, context: bpy.types.Context) -> None:
        layout, chosen = self.layout, stage_properties(context)
        column = labelled(layout)
        column.prop(chosen, "recordings_folder", placeholder="Home")
        column.prop(chosen, "seed")
        layout.operator("affect_stage.simulate")
        layout.separator()
        labelled(layout).prop(chosen, "recording", placeholder="The last")
        if recording := chosen_recording(chosen):
            paragraph(layout, context, Path(recording).name.replace("_", " "))
        grid = layout.grid_flow(row_major=True, columns=2, even_columns=True, align=True)
        grid.enabled = bool(recording)
        for name in ("report", "open_folder", "replay", "bake"):
            grid.operator(f"affect_stage.{name}")
        layout.row().prop(chosen, "camera", expand=True)
        layout.prop(chosen, "overlay")
        layout.prop(chosen, "captions")
        row = layout.row(align=True)
        if STATE.video:
            done = STATE.video.progress
            row.progress(factor=done, text=f"Rendering {done:.0%}")
            row.operator("affect_stage.cancel_video", text="", icon="X")
        else:
            row.enabled = bool(recording)
            row.operator("affect_stage.video", icon="RENDER_ANIMATION")


_GROUPS = dict.fromkeys(
    [CLASS, COMPANION, PERSONALITY, *(group for scene in all_scenes().values() for group in scene.settings.groups())]
)
CLASSES = (
    RunPanel,
    TalkPanel,
    DirectingPanel,
    WhyPanel,
    ReviewWhyPanel,
    MoodPanel,
    *(
        _settings_panel(group, closed=group not in (PERSONALITY, CLASS, COMPANION))
        for group in _GROUPS
        if group != TALK
    ),
    SensorsPanel,
    LslPanel,
    PosturePanel,
    RoomPanel,
    RecordingsPanel,
)
