"""The Affect Stations tab of the 3D viewport's sidebar."""

from collections.abc import Iterable

import bpy

from ..base.times import clock
from ..link.roles import COACH, OBSERVER, PUPPETEER
from ..operators.panel_values import stage_properties
from ..operators.properties import TAG_KEYS
from ..operators.state import STATE
from ..operators.stations.properties import station_properties
from .widgets import StagePanel, labelled, paragraph

_MOODS = {
    "Keen": (0.6, 0.4, 0.1),
    "Bored": (-0.45, -0.5, -0.3),
    "Afraid": (-0.5, 0.5, -0.5),
    "Hostile": (-0.6, 0.45, 0.5),
}
_STATUS = {"recording": "Recording at", "paused": "Paused at", "ended": "Ended. Now at"}


class _Panel(StagePanel):
    bl_category = "Affect Stations"


class _RolePanel(_Panel):
    role = ""

    @classmethod
    def poll(cls, context: bpy.types.Context) -> bool:
        return bool(STATE.station and STATE.station.station.role == cls.role)


def _faults(layout: bpy.types.UILayout, context: bpy.types.Context, faults: Iterable[str]) -> None:
    if text := "\n".join(filter(None, faults)):
        paragraph(layout.box(), context, text, alert=True)


def _present(layout: bpy.types.UILayout, context: bpy.types.Context, members: Iterable[tuple[str, str]]) -> None:
    lines = [called.capitalize() + f" plays {avatar.title()}" * bool(avatar) for called, avatar in members]
    paragraph(layout, context, "\n".join(lines) or "Nobody has joined.")


class HostPanel(_Panel):
    bl_idname, bl_label = "AFFECT_STAGE_PT_host", "Trainee's station"

    @classmethod
    def poll(cls, context: bpy.types.Context) -> bool:
        return STATE.station is None

    def draw(self, context: bpy.types.Context) -> None:
        layout, chosen, host = self.layout, station_properties(context), STATE.host
        row = layout.row()
        row.enabled = host is None
        row.prop(chosen, "network")
        row.prop(chosen, "port", text="")
        layout.operator("affect_stage.open_stations", text="Close Stations" if host else "Open Stations")
        layout.prop(chosen, "voice")
        if host is None:
            return
        layout.prop(chosen, "camera")
        if chosen.camera:
            layout.prop(chosen, "camera_number")
        if host.codes:
            paragraph(layout, context, f"Address: {host.address}")
        for role, code in host.codes.items():
            column = layout.column(align=True)
            column.operator("affect_stage.copy_code", text=role.title(), icon="COPYDOWN").role = role
            column.label(text=str(code), translate=False)
        _present(
            layout.box(),
            context,
            ((one.called, host.run.played_by(one) if host.run else "") for one in host.members.values()),
        )
        _faults(layout, context, (*host.faults, host.refusal, STATE.message * STATE.is_error))


class JoinPanel(_Panel):
    bl_idname, bl_label = "AFFECT_STAGE_PT_join", "Join a trainee"

    @classmethod
    def poll(cls, context: bpy.types.Context) -> bool:
        return STATE.host is None

    def draw(self, context: bpy.types.Context) -> None:
        layout, chosen = self.layout, station_properties(context)
        if STATE.station is None:
            labelled(layout).prop(chosen, "address", placeholder="This one")
            layout.prop(chosen, "code", text="", placeholder="Code")
            layout.operator("affect_stage.join")
            _faults(layout, context, [STATE.message] * STATE.is_error)
            return
        station = STATE.station.station
        layout.operator("affect_stage.leave")
        status = "Not joined" if station.is_refused else "Calling"
        if station.is_connected:
            doing = _STATUS.get(station.roster["status"])
            now = f"{doing} {clock(station.playout.time_s)}" if doing and station.playout else "No scene is shown"
            status = f"{station.role.title()}. {now}"
        paragraph(layout, context, status)
        _faults(
            layout,
            context,
            (*station.faults, *STATE.station.controls.faults, station.advice, STATE.message * STATE.is_error),
        )
        if station.is_connected:
            layout.row().prop(chosen, "view", expand=True)
            layout.prop(chosen, "voice", text="Listen" if station.role == OBSERVER else "Voice")
            _present(layout, context, (member[1:] for member in station.roster["members"]))


class PuppetPanel(_RolePanel):
    bl_idname, bl_label, role = "AFFECT_STAGE_PT_puppet", "Play", PUPPETEER

    def draw(self, context: bpy.types.Context) -> None:
        assert STATE.station
        layout, chosen, controls = self.layout, station_properties(context), STATE.station.controls
        grid = layout.grid_flow(row_major=True, columns=3, even_columns=True, align=True)
        for name in controls.avatars:
            is_played = name == STATE.station.station.playing
            grid.operator("affect_stage.play_character", text=name.title(), depress=is_played).avatar = name
        if controls.poses:
            grid = layout.grid_flow(row_major=True, columns=2, even_columns=True, align=True)
            for name in controls.behaviours:
                grid.operator("affect_stage.trigger", text=name.replace("_", " ").capitalize()).behaviour = name
        layout.prop(chosen, "mode", text="")
        layout.prop(chosen, "voice_agreed")
        row = layout.row()
        row.prop(chosen, "gamepad")
        row.prop(chosen, "body")
        if chosen.body:
            row = layout.row(align=True)
            row.prop(chosen, "puppeteer", text="", placeholder="Initials")
            row.operator("affect_stage.calibrate_poses", text="Cancel" if controls.fitting else "Calibrate")
            _faults(layout, context, STATE.sensors.faults if STATE.sensors else ["Choose a sensor under Affect Stage."])
            paragraph(layout, context, controls.message)


class SteerPanel(_RolePanel):
    bl_idname, bl_label, role = "AFFECT_STAGE_PT_steer", "Steer the mood", PUPPETEER

    def draw(self, context: bpy.types.Context) -> None:
        assert STATE.station
        layout, chosen = self.layout, station_properties(context)
        layout.prop(chosen, "who", text="")
        grid = layout.grid_flow(row_major=True, columns=2, even_columns=True, align=True)
        for name, mood in _MOODS.items():
            grid.operator("affect_stage.steer_mood", text=name).mood = mood
        column = layout.column(align=True)
        row = column.row(align=True)
        for index, axis in enumerate("PAD"):
            row.prop(chosen, "mood", index=index, text=axis)
        row = column.row(align=True)
        row.operator("affect_stage.steer_mood", text="Set PAD").mood = chosen.mood
        row.operator("affect_stage.steer_mood", text="Release").release = True
        if steered := STATE.station.station.roster["steered"]:
            paragraph(layout, context, f"Held: {', '.join(map(str.title, steered))}")


class CoachPanel(_RolePanel):
    bl_idname, bl_label, role = "AFFECT_STAGE_PT_coach", "Coach", COACH

    def draw(self, context: bpy.types.Context) -> None:
        layout, chosen, labels = self.layout, station_properties(context), stage_properties(context)
        layout.label(text="Speak privately to:")
        layout.column(align=True).prop(chosen, "speaks_to", expand=True)
        layout.prop(chosen, "comment", text="", placeholder="A comment for the next tag")
        column = layout.column(align=True)
        for key in range(1, len(TAG_KEYS) + 1):
            if label := getattr(labels, f"tag_label_{key}").strip():
                column.operator("affect_stage.tag", text=f"{key}  {label}", translate=False).key = key
        paragraph(layout, context, "" if STATE.is_error else STATE.message)


class OtherBodyPanel(_Panel):
    bl_idname, bl_label = "AFFECT_STAGE_PT_other_body", "Other body (VMC)"
    bl_options = {"DEFAULT_CLOSED"}  # noqa: RUF012

    def draw(self, context: bpy.types.Context) -> None:
        column, chosen = labelled(self.layout), station_properties(context)
        column.enabled = STATE.other_body is None
        column.prop(chosen, "vmc_avatar")
        column.prop(chosen, "vmc_address", placeholder="This one")
        self.layout.operator("affect_stage.send_vmc", text="Stop Sending" if STATE.other_body else "Send")


CLASSES = (HostPanel, JoinPanel, PuppetPanel, SteerPanel, CoachPanel, OtherBodyPanel)
