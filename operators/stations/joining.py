"""The buttons of a station that joins the trainee's."""

import os

import bpy
from bpy.props import BoolProperty, FloatVectorProperty, StringProperty

from ...base.errors import AffectStageError, InputError, unknown_name
from ...link.codes import CODE_VARIABLE
from ...link.roles import PUPPETEER
from ..button import Button, with_properties
from ..lifetime import stop_run
from ..running import Looping
from ..sensor_choices import CHOSEN
from ..state import STATE
from ..workbench.preview import stop_preview
from .properties import EVERYONE, avatars_on_stage, station_properties


class Join(Looping):
    """Join the trainee's station, in the role that the code gives"""

    bl_idname, bl_label = "affect_stage.join", "Join"

    @classmethod
    def poll(cls, context: bpy.types.Context) -> bool:
        cls.poll_message_set("Stop the run and close your own stations first")
        return not STATE.is_running and STATE.host is None

    def press(self, context: bpy.types.Context) -> set[str]:
        from .live_station import LiveStation

        stop_preview()
        chosen = station_properties(context)
        chosen.code = chosen.code or os.environ.pop(CODE_VARIABLE, "")
        chosen.speaks_to, chosen.voice_agreed = "nobody", False
        STATE.station = LiveStation(context, chosen.address, chosen.code)
        STATE.say("")
        return self.loop(context, STATE.station, vr=False)


class Leave(Button):
    """Leave the trainee's station. A character that you play goes back to its emotion model"""

    bl_idname, bl_label = "affect_stage.leave", "Leave"

    @classmethod
    def poll(cls, context: bpy.types.Context) -> bool:
        return STATE.station is not None

    def press(self, context: bpy.types.Context) -> None:
        stop_run("leaving")


class _Puppeteers(Button):
    @classmethod
    def poll(cls, context: bpy.types.Context) -> bool:
        cls.poll_message_set("Join a running scene as a puppeteer first")
        return bool(STATE.station and STATE.station.station.role == PUPPETEER and STATE.station.station.setup)


@with_properties(avatar=StringProperty(name="Character", options={"SKIP_SAVE"}))
class Play(_Puppeteers):
    """Take this character over, as its number key does. With no name, or if you play it already, hand it back"""

    bl_idname, bl_label = "affect_stage.play_character", "Play"

    def press(self, context: bpy.types.Context) -> None:
        assert STATE.station
        controls = STATE.station.controls
        if self.avatar in ("", STATE.station.station.playing):
            controls.hand_back()
        elif self.avatar in controls.avatars:
            controls.take(controls.avatars.index(self.avatar))
        elif controls.avatars:
            raise unknown_name("character", self.avatar, controls.avatars)
        else:
            raise AffectStageError("This scene's characters cannot be played. Steer their moods instead.")


@with_properties(behaviour=StringProperty(name="Behaviour", options={"SKIP_SAVE"}))
class Trigger(_Puppeteers):
    """Have the character that you play do this once"""

    bl_idname, bl_label = "affect_stage.trigger", "Trigger"

    def press(self, context: bpy.types.Context) -> None:
        assert STATE.station
        if self.behaviour not in (known := STATE.station.controls.behaviours):
            raise unknown_name("behaviour", self.behaviour, known)
        STATE.station.controls.act(known.index(self.behaviour))


@with_properties(
    mood=FloatVectorProperty(name="Mood", description="Pleasure, arousal and dominance", min=-1, max=1),
    release=BoolProperty(name="Release", options={"SKIP_SAVE"}),
)
class SteerMood(_Puppeteers):
    """Hold the chosen characters in this mood, and let them act on it by themselves"""

    bl_idname, bl_label = "affect_stage.steer_mood", "Steer"

    @classmethod
    def description(cls, context: bpy.types.Context, properties: bpy.types.OperatorProperties) -> str:
        return "Let the chosen characters' moods follow the scene again" if properties.release else str(cls.__doc__)

    def press(self, context: bpy.types.Context) -> None:
        assert STATE.station
        who, mood = station_properties(context).who, None if self.release else [round(axis, 3) for axis in self.mood]
        STATE.station.station.order("steer", avatars=avatars_on_stage() if who == EVERYONE else [who], mood=mood)


class CalibratePoses(_Puppeteers):
    """Hold a posture of your own for each pose that your character shows, three seconds each. Press again to cancel"""

    bl_idname, bl_label = "affect_stage.calibrate_poses", "Calibrate"

    def press(self, context: bpy.types.Context) -> None:
        assert STATE.station
        controls, chosen = STATE.station.controls, station_properties(context)
        if controls.fitting:
            controls.fitting = None
            return
        if not CHOSEN.choices.devices:
            raise InputError("No sensor is chosen. Choose a body sensor or OpenVR under Affect Stage, Sensors.")
        chosen.body = True
        controls.calibrate(chosen.puppeteer)


CLASSES = (Join, Leave, Play, Trigger, SteerMood, CalibratePoses)
