"""The trainee's station: its buttons, its timer between runs, and its part in a run."""

import time
from typing import TYPE_CHECKING

import bpy
from bpy.props import EnumProperty

from ...base.errors import AffectStageError
from ...base.observation import Observation
from ...link.roles import ROLES
from ..button import Button, with_properties
from ..state import STATE, redraw_panels
from .properties import microphone_for, station_properties

if TYPE_CHECKING:
    from ...session.realtime import RealtimeRun

_POLL_S = 0.05
_shown = [""]


def close_stations() -> None:
    host, STATE.host = STATE.host, None
    if host:
        host.close()


def tend_stations() -> float | None:
    if (host := STATE.host) is None:
        return None
    if host.run is None:  # A run tends them itself, just before its tick.
        host.poll(time.perf_counter())
        if (shown := f"{host.address} {list(host.members)} {host.faults} {host.refusal}") != _shown[0]:
            _shown[0] = shown
            redraw_panels()
    return _POLL_S


def with_stations(run: "RealtimeRun", sample: Observation, seconds: float) -> Observation:
    """Call it in every frame of a run, just before that advances. Stations may be opened at any time."""
    if (host := STATE.host) is None:
        return sample
    if host.run is None:
        host.begin(run)
    host.poll(now_s := time.perf_counter(), seconds, sample)
    return sample._replace(voice=host.voice(now_s))


class OpenStations(Button):
    """Let puppeteers, coaches and observers join, with new codes. Press again to send them all away"""

    bl_idname, bl_label = "affect_stage.open_stations", "Open Stations"

    @classmethod
    def poll(cls, context: bpy.types.Context) -> bool:
        cls.poll_message_set("Leave the other station first")
        return STATE.station is None

    def press(self, context: bpy.types.Context) -> None:
        from ...link.host import Host

        if STATE.host:
            close_stations()
            return
        chosen = station_properties(context)
        STATE.host = Host(network=chosen.network, port=chosen.port)
        STATE.host.use_sound(microphone_for(chosen), headphones=chosen.voice)
        if not bpy.app.timers.is_registered(tend_stations):
            bpy.app.timers.register(tend_stations, persistent=True)


@with_properties(role=EnumProperty(name="Role", items=[(role, role.title(), "") for role in ROLES]))
class CopyCode(Button):
    """Copy this role's code. Whoever has it can join in that role, until the stations are closed"""

    bl_idname, bl_label = "affect_stage.copy_code", "Copy Code"

    def press(self, context: bpy.types.Context) -> None:
        if not (STATE.host and STATE.host.codes):
            raise AffectStageError("There are no codes yet. Open the stations first.")
        context.window_manager.clipboard = str(STATE.host.codes[self.role])


CLASSES = (OpenStations, CopyCode)
