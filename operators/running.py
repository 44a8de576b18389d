"""The buttons that start, steer and stop a live run."""

import tempfile
import time
import weakref
from pathlib import Path
from typing import TYPE_CHECKING

import bpy
from bpy.props import BoolProperty

from ..api.runs import surveyed
from ..base.errors import AffectStageError, InputError
from ..base.observation import Command
from ..session.earlier import earlier_runs
from ..session.setup import new_setup
from .button import Button, with_properties
from .lifetime import stop_run
from .panel_values import library_in_use, recordings_folder, scene_changes, stage_properties
from .properties import send_control
from .sensor_choices import CHOSEN
from .sensors import connect
from .state import STATE, redraw_panels
from .workbench.preview import stop_preview

if TYPE_CHECKING:
    from .live import LiveRun, Options
    from .live_study import LiveStudy
    from .stations.live_station import LiveStation

_VR_TIMER_S = 0.002
"""Far shorter than a frame, so that the headset's own rate paces the loop."""
_DESKTOP_TIMER_S = 1 / 90
_PANEL_REDRAW_S = 0.2


class Looping(Button):
    """Drives a run or a study from a timer, and hands it the window's events."""

    @classmethod
    def poll(cls, context: bpy.types.Context) -> bool:
        return not STATE.is_running

    def prepared_options(self, recordings: Path, *, wait: bool) -> "Options":
        """Chooses the display, connects the sensors, and says if VR is not to be had."""
        from ..sensors.openxr import vr_problem
        from .live import Options

        chosen = stage_properties(bpy.context)
        if chosen.display == "SCREEN" and not CHOSEN.choices.devices:
            raise InputError("A screen needs a sensor to follow the participant. Choose one under Sensors.")
        no_vr = vr_problem() if chosen.display in ("AUTO", "VR") else ""
        if no_vr and chosen.display == "VR":
            raise AffectStageError(f"{no_vr} Or choose Desktop.")
        try:
            recordings.mkdir(parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=recordings).close()
        except OSError as error:
            raise InputError(f"{recordings}: cannot be written ({error.strerror}). Choose another folder.") from None
        display = chosen.display.lower()
        if display == "auto":
            display = "vr" if not no_vr else "screen" if CHOSEN.choices.body != "none" else "desktop"
        if CHOSEN.choices.devices and STATE.sensors is None:
            connect()
        STATE.say(no_vr)
        return Options(
            recordings, chosen.participant, display, chosen.eye_height_m, chosen.teleport, wait, chosen.sound
        )

    def loop(self, context: bpy.types.Context, running: "LiveRun | LiveStudy | LiveStation", *, vr: bool) -> set[str]:
        # Blender keeps a modal operator until its next event, which must not keep a stopped run in memory.
        self._running, self._redrawn_s = weakref.ref(running), 0.0
        manager, window = context.window_manager, running.viewport.window
        STATE.timer = manager.event_timer_add(_VR_TIMER_S if vr else _DESKTOP_TIMER_S, window=window)
        with context.temp_override(window=window):
            manager.modal_handler_add(self)
        return {"RUNNING_MODAL"}

    def modal(self, context: bpy.types.Context, event: bpy.types.Event) -> set[str]:
        if (running := self._still_running()) is None:
            # Not FINISHED: there is nothing to undo or to repeat.
            return {"CANCELLED", "PASS_THROUGH"}
        if event.type != "TIMER":
            return {"RUNNING_MODAL"} if running.handle(event) else {"PASS_THROUGH"}
        try:
            running.frame()
        except AffectStageError as error:
            stop_run("a fault")
            return self.fail(str(error))
        except ReferenceError:
            stop_run("a deletion")
            return self.fail("A part of the stage was deleted, so the run was stopped. Start again.")
        except BaseException:
            stop_run("a fault")
            raise
        if time.perf_counter() - self._redrawn_s > _PANEL_REDRAW_S:
            self._redrawn_s = time.perf_counter()
            redraw_panels()
        return {"PASS_THROUGH"}

    def cancel(self, context: bpy.types.Context) -> None:
        if self._still_running():
            stop_run("closing the window")

    def _still_running(self) -> "LiveRun | LiveStudy | LiveStation | None":
        running = self._running()
        return running if running in (STATE.live, STATE.study, STATE.station) else None


@with_properties(wait=BoolProperty(name="Wait for trigger", options={"SKIP_SAVE", "HIDDEN"}))
class Start(Looping):
    """Start the scene and its recording, in VR or in the viewport"""

    bl_idname, bl_label = "affect_stage.start", "Start"

    def press(self, context: bpy.types.Context) -> set[str]:
        from .live import LiveRun

        stop_preview()
        chosen = stage_properties(bpy.context)
        earlier = earlier_runs(recordings_folder(chosen), chosen.participant, simulated=False)
        setup = surveyed(
            new_setup(chosen.scene_name, scene_changes(chosen), chosen.seed, library_in_use(chosen), earlier)
        )
        options = self.prepared_options(recordings_folder(chosen), wait=chosen.wait_for_trigger or self.wait)
        live = STATE.live = LiveRun(context, setup, options)
        if chosen.control == "MANUAL":
            send_control(chosen)
        STATE.say(" ".join(filter(None, (STATE.message, live.speakers.problem if chosen.sound else ""))))
        return self.loop(context, live, vr=options.vr)


class _DuringRun(Button):
    @classmethod
    def poll(cls, context: bpy.types.Context) -> bool:
        cls.poll_message_set("Start a scene first")
        return bool(STATE.live or STATE.study)


class Stop(_DuringRun):
    """End the run, close its recording, write its report and go back to your own scene"""

    bl_idname, bl_label = "affect_stage.stop", "Stop"

    def press(self, context: bpy.types.Context) -> None:
        stop_run("the operator")


class Pause(_DuringRun):
    """Hold the scene and its clock, or let them go on"""

    bl_idname, bl_label = "affect_stage.pause", "Pause"

    def press(self, context: bpy.types.Context) -> None:
        if running := STATE.study or STATE.live:
            running.toggle_pause()


class Recentre(_DuringRun):
    """Put the participant at the start, facing into the scene. It is logged as a teleport"""

    bl_idname, bl_label = "affect_stage.recentre", "Recentre"

    def press(self, context: bpy.types.Context) -> None:
        if running := STATE.study or STATE.live:
            running.display.recentre()


class CalibrateFloor(_DuringRun):
    """Move the floor to lie Eye height below the headset. The participant must stand upright"""

    bl_idname, bl_label = "affect_stage.calibrate_floor", "Calibrate Floor"

    def press(self, context: bpy.types.Context) -> None:
        if running := STATE.study or STATE.live:
            running.display.calibrate_floor(stage_properties(context).eye_height_m)


class Confirm(_DuringRun):
    """Pull the trigger for a participant who says "here" or "stop" aloud"""

    bl_idname, bl_label = "affect_stage.confirm", "Confirm"

    @classmethod
    def poll(cls, context: bpy.types.Context) -> bool:
        cls.poll_message_set("Start or resume a scene first")
        return STATE.live is not None and not (STATE.live.run and STATE.live.run.paused)

    def press(self, context: bpy.types.Context) -> None:
        if STATE.live:
            STATE.live.confirm()


class Feel(_DuringRun):
    """Make the character feel the picked emotion now"""

    bl_idname, bl_label = "affect_stage.feel", "Feel"

    def press(self, context: bpy.types.Context) -> None:
        chosen = stage_properties(context)
        if STATE.live:
            emotion = STATE.live.setup.emotions.find(chosen.emotion).name
            STATE.live.commands.append(Command("feel", {"emotion": emotion, "intensity": round(chosen.intensity, 4)}))


CLASSES = (Start, Stop, Pause, Recentre, CalibrateFloor, Confirm, Feel)
