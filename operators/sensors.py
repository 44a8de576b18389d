"""The buttons that connect, record and calibrate the sensors, and the timer that reads them between runs."""

import time
from datetime import datetime

import bpy

from ..base.errors import AffectStageError, InputError
from ..base.names import first_free
from ..sensors.hub import Hub, SkeletonTape
from ..sensors.microphone import Microphone
from .button import Button
from .panel_values import recordings_folder, stage_properties
from .sensor_choices import CHOSEN
from .state import STATE, redraw_panels

_POLL_S = 1 / 60
_REDRAW_EVERY_S = 1 / 20
_redrawn_s = [0.0]


def connect() -> None:
    if not CHOSEN.choices.devices and not CHOSEN.choices.microphone:
        raise InputError("No sensor is chosen. Choose a body sensor, or tick OpenVR or Microphone.")
    if CHOSEN.choices.devices:
        STATE.sensors = Hub(CHOSEN.choices, CHOSEN.save, CHOSEN.say)
        _keep_reading()
    connect_microphone()


def connect_microphone() -> None:
    if CHOSEN.choices.microphone and STATE.microphone is None:
        STATE.microphone = Microphone(CHOSEN.choices, CHOSEN.save, CHOSEN.say)
        _keep_reading()


def _keep_reading() -> None:
    if not bpy.app.timers.is_registered(read_sensors):
        bpy.app.timers.register(read_sensors, persistent=True)


def disconnect() -> None:
    _close_microphone()
    _close_hub()


def _close_microphone() -> None:
    microphone, STATE.microphone = STATE.microphone, None
    if microphone:
        microphone.link.close()


def _close_hub() -> None:
    hub, STATE.sensors = STATE.sensors, None
    if hub:
        hub.close()


def reconnect_microphone() -> None:
    _close_microphone()
    connect_microphone()


def reconnect() -> None:
    try:
        _close_hub()
        if CHOSEN.choices.devices:
            connect()
    except (AffectStageError, OSError) as error:
        CHOSEN.say(str(error), error=True)


def read_sensors() -> float | None:
    connected, now_s = [one for one in (STATE.sensors, STATE.microphone) if one], time.perf_counter()
    if connected and STATE.live is None:  # A run reads them itself, just before its tick.
        for one in connected:
            one.poll(now_s)
        if now_s - _redrawn_s[0] > _REDRAW_EVERY_S:
            _redrawn_s[0] = now_s
            shows_skeleton = bpy.context.window_manager.affect_stage_sensors.skeleton
            redraw_panels(pictures_too=bool(STATE.sensors) and shows_skeleton)
    return _POLL_S if connected else None


class _SensorButton(Button):
    def fail(self, message: str) -> set[str]:
        CHOSEN.say(message, error=True)
        self.report({"ERROR"}, message)
        return {"CANCELLED"}


class Connect(_SensorButton):
    """Start the chosen sensors, or stop them. Starting a scene connects them too"""

    bl_idname, bl_label = "affect_stage.connect_sensors", "Connect"

    def press(self, context: bpy.types.Context) -> None:
        CHOSEN.say("")
        (disconnect if STATE.sensors or STATE.microphone else connect)()
        redraw_panels(pictures_too=True)


class _WithBody(_SensorButton):
    @classmethod
    def poll(cls, context: bpy.types.Context) -> bool:
        cls.poll_message_set("Connect a body sensor first")
        return STATE.sensors is not None and CHOSEN.choices.body != "none"


class RecordSkeleton(_WithBody):
    """Write the participant's skeleton, unfiltered, to a trace in the recordings' folder. Press again to stop"""

    bl_idname, bl_label = "affect_stage.record_skeleton", "Record"

    def press(self, context: bpy.types.Context) -> None:
        assert STATE.sensors is not None
        if STATE.sensors.tape:
            STATE.sensors.stop_recording()
            return
        (folder := recordings_folder(stage_properties(context))).mkdir(parents=True, exist_ok=True)
        name = first_free(
            f"{datetime.now():%Y-%m-%d_%H-%M-%S}_skeleton", lambda name: (folder / f"{name}.csv").exists()
        )
        STATE.sensors.tape = SkeletonTape(folder / f"{name}.csv")
        CHOSEN.say("")


class NextPerson(_WithBody):
    """Follow another of the people in view"""

    bl_idname, bl_label = "affect_stage.next_person", "Next Person"

    def press(self, context: bpy.types.Context) -> None:
        assert STATE.sensors is not None
        STATE.sensors.fusion.track.follower.next_person()


class Calibrate(_WithBody):
    """Find where the body sensor stands, while the headset's wearer walks a loop before it. Press again to cancel"""

    bl_idname, bl_label = "affect_stage.calibrate_sensor", "Calibrate"

    def press(self, context: bpy.types.Context) -> None:
        from ..sensors.openxr import vr_problem

        hub, live = STATE.sensors, STATE.live
        assert hub is not None
        if hub.walk:
            hub.stop_calibrating()
            return
        if not CHOSEN.choices.can_calibrate:
            raise InputError("A recording cannot be calibrated. It is hung from the participant's head.")
        if live and not live.is_waiting and not live.is_finished:
            raise AffectStageError("Calibrating would disturb the recording. Stop the run first.")
        if not CHOSEN.choices.openvr and not (live and live.options.vr):
            if problem := vr_problem():
                raise AffectStageError(f"Calibrating needs a headset. {problem}")
            if live or stage_properties(context).display not in ("AUTO", "VR"):
                raise AffectStageError("Calibrating needs the headset. Stop any run, and choose the display VR.")
            try:
                bpy.ops.affect_stage.start(wait=True)
            except RuntimeError:
                raise AffectStageError(STATE.message) from None
        hub.start_calibrating()


class ForgetCalibration(_SensorButton):
    """Forget where this sensor stands. The body is then hung from the participant's head"""

    bl_idname, bl_label = "affect_stage.forget_calibration", "Forget"

    def press(self, context: bpy.types.Context) -> None:
        CHOSEN.choices.calibration = None
        CHOSEN.say("")
        CHOSEN.save()
        if STATE.sensors:
            STATE.sensors.stop_calibrating()


class SoundCheck(_SensorButton):
    """Speak for five seconds as to the back row, which sets the level that counts as good. Press again to cancel"""

    bl_idname, bl_label = "affect_stage.sound_check", "Sound Check"

    @classmethod
    def poll(cls, context: bpy.types.Context) -> bool:
        cls.poll_message_set("Connect a microphone, and stop any run")
        return STATE.microphone is not None and not (STATE.live and STATE.live.run)

    def press(self, context: bpy.types.Context) -> None:
        assert STATE.microphone is not None
        if STATE.microphone.checked_s is None:
            STATE.microphone.start_check(time.perf_counter())
        else:
            STATE.microphone.checked_s = None


CLASSES = (Connect, RecordSkeleton, NextPerson, Calibrate, ForgetCalibration, SoundCheck)
