"""The Sensors panel."""

import time

import bpy

from ..operators.sensor_choices import CHOSEN
from ..operators.state import STATE
from ..sensors.calibration import WALK_S
from ..sensors.choices import TITLES
from ..sensors.hub import Hub
from .microphone import draw_microphone
from .widgets import StagePanel, labelled, paragraph

_FIELDS = {
    "vmc": {"vmc_port": "", "vmc_sender": "This computer"},
    "bridge": {"address": "Name or IP", "code": ""},
    "recording": {"file": ""},
}
_ICONS = {"starting": "TIME", "live": "CHECKMARK", "fault": "ERROR"}
_MOVED_M = 0.2


class SensorsPanel(StagePanel):
    bl_idname, bl_label = "AFFECT_STAGE_PT_sensors", "Sensors"
    bl_options = {"DEFAULT_CLOSED"}  # noqa: RUF012

    def draw(self, context: bpy.types.Context) -> None:
        layout, values, hub = self.layout, context.window_manager.affect_stage_sensors, STATE.sensors
        column = labelled(layout)
        column.prop(values, "body")
        for name, placeholder in _FIELDS.get(values.body, {}).items():
            column.prop(values, name, placeholder=placeholder)
        column.prop(values, "openvr")
        column.prop(values, "microphone")
        if values.microphone:
            column.prop(values, "microphone_name", placeholder="Default")
        action = "Disconnect" if hub or STATE.microphone else "Connect"
        layout.operator("affect_stage.connect_sensors", text=action, icon="PLUGIN")
        if values.body != "none":
            _body_controls(layout, context, hub)
        if STATE.live and STATE.live.options.vr:
            _headset(layout.box())
        for device in hub.links if hub else ():
            assert hub is not None
            _device(layout.box(), context, hub, device)
        if STATE.microphone:
            draw_microphone(layout.box(), context, STATE.microphone)
        if CHOSEN.message:
            paragraph(layout.box(), context, CHOSEN.message, alert=CHOSEN.is_error)


def _body_controls(layout: bpy.types.UILayout, context: bpy.types.Context, hub: Hub | None) -> None:
    row, tape = layout.row(align=True), hub.tape if hub else None
    row.operator(
        "affect_stage.record_skeleton", text=f"Stop, {tape.seconds:.0f} s" if tape else "Record", depress=bool(tape)
    )
    row.operator("affect_stage.next_person")
    layout.prop(context.window_manager.affect_stage_sensors, "skeleton")
    if not CHOSEN.choices.can_calibrate:
        return
    row, calibration = layout.row(align=True), CHOSEN.choices.calibration
    row.operator("affect_stage.calibrate_sensor", text="Cancel" if hub and hub.walk else "Calibrate")
    if calibration:
        row.operator("affect_stage.forget_calibration")
    if hub and hub.walk:
        seconds = hub.walk.seconds
        layout.progress(
            factor=seconds / WALK_S, text="Walk a loop, and back" if seconds else "Waiting for body and headset"
        )
    elif calibration:
        height, error_cm = calibration.placement.place[2], 100 * calibration.error_m
        paragraph(layout, context, f"Error {error_cm:.1f} cm, sensor {height:.2f} m high")
        if hub and (apart_m := hub.fusion.disagreement_m) > _MOVED_M:
            paragraph(layout, context, f"It is {apart_m:.2f} m off now. Has it moved? Calibrate again.", alert=True)
    else:
        paragraph(layout, context, "Not calibrated")


def _heading(layout: bpy.types.UILayout, title: str, state: str, figures: str) -> None:
    row = layout.split(factor=0.48)
    row.label(text=title, icon=_ICONS[state])
    row.label(text=figures, translate=False)


def _age(seconds: float) -> str:
    return f"{1000 * seconds:.0f} ms" if seconds < 1 else f"{seconds:.0f} s"


def _headset(layout: bpy.types.UILayout) -> None:
    assert STATE.live is not None
    seen, (rate_hz, age_s) = STATE.live.last_sample, STATE.live.head_rate_and_age
    if seen is None:
        _heading(layout, "Headset", "starting", "Starting")
    elif age_s:
        _heading(layout, "Headset", "fault", f"Lost for {_age(age_s)}")
    else:
        _heading(layout, "Headset", "live", f"{rate_hz:.0f} Hz")


def _device(layout: bpy.types.UILayout, context: bpy.types.Context, hub: Hub, device: str) -> None:
    state, advice, rate_hz, age_s = hub.links[device].status(now_s := time.perf_counter())
    figures = {"starting": "Starting", "live": f"{rate_hz:.0f} Hz, {_age(age_s)}", "fault": "Not working"}[state]
    _heading(layout, TITLES[device], state, f"Lost for {_age(age_s)}" if advice and age_s < 1e6 else figures)
    if advice:
        paragraph(layout, context, advice, alert=True)
    elif state == "live" and (device == "openvr" or hub.fusion.track.frame.time_s < -1e9):
        paragraph(layout, context, ", ".join(hub.fusion.worn.parts(now_s)).capitalize())
    elif state == "live":
        track = hub.fusion.track
        following = "following one" if track.person else "not the participant"
        people = len(track.frame.people)
        paragraph(layout, context, f"{people} in view, {following}" if people else "Nobody in view")
