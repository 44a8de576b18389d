"""The buttons that record real people's postures and retrain the model on them."""

import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import bpy

from ..base.errors import AffectStageError, InputError
from ..base.names import first_free
from ..coaching.posture.routine import Routine
from ..sensors.link import STALE_S
from .button import Button
from .job import Job
from .panel_values import recordings_folder, stage_properties
from .sensor_choices import CHOSEN
from .state import STATE, redraw_panels

SCENE = "presentation"
_POLL_S, _TRAINING_POLL_S = 1 / 60, 0.5


@dataclass
class Lesson:
    """What the Posture panel has under way."""

    routine: Routine | None = None
    training: Job | None = None
    trained: str = ""
    """The file of the newest model."""
    message: str = ""
    is_error: bool = False

    def say(self, message: str, *, error: bool = False) -> None:
        self.message, self.is_error = message, error
        redraw_panels(pictures_too=True)


LESSON = Lesson()


def people_folder(context: bpy.types.Context) -> Path:
    return recordings_folder(stage_properties(context)) / "postures"


def presentation_values(context: bpy.types.Context) -> Any:
    return getattr(stage_properties(context), SCENE)


def follow_routine() -> float | None:
    routine, hub = LESSON.routine, STATE.sensors
    if routine is None:
        return None
    if hub is None or STATE.is_running:
        LESSON.routine = None
        LESSON.say(f"{'A run began' if hub else 'The sensor was disconnected'}, so nothing was saved.", error=True)
        return None
    track = hub.fusion.track
    routine.add(track.frame, track.person)
    if time.perf_counter() - track.frame.time_s > 2 * STALE_S:
        routine.is_in_view = False
    if not routine.is_done:
        redraw_panels(pictures_too=True)
        return _POLL_S
    LESSON.routine = None
    try:
        routine.save()
    except AffectStageError as error:
        LESSON.say(str(error), error=True)
    except OSError as error:
        LESSON.say(f"{routine.path}: cannot be written ({error.strerror}). Choose another folder.", error=True)
    else:
        LESSON.say(f"Saved {routine.path.name}. Record the next person, or retrain.")
    return None


def watch_training() -> float | None:
    job = LESSON.training
    if job is None:
        return None
    redraw_panels()
    if not job.is_done:
        return _TRAINING_POLL_S
    LESSON.training, problem = None, job.finish()
    if problem or job.result is None:
        LESSON.say(problem or "The second Blender gave no result. Try again.", error=True)
    else:
        LESSON.trained = job.result["model"]
        LESSON.say(f"Saved {Path(LESSON.trained).name}.\n{_verdict(job.result['real'])}")
    return None


def _verdict(real: dict[str, Any]) -> str:
    recall, hardest = min((share, name) for name, share in real["recall"].items() if share is not None)
    told = "" if real["good_against_bad"] is None else f"good against bad {real['good_against_bad']:.1%}, "
    return f"On people left out of training: {told}lowest recall {recall:.0%} ({hardest.replace('_', ' ')})."


def end_lesson() -> None:
    """Touches only a process, so it is safe as Blender quits."""
    if LESSON.training:
        LESSON.training.cancel()
    LESSON.routine, LESSON.training, LESSON.trained, LESSON.message = None, None, "", ""


def _keep_calling(timer: Any) -> None:
    if not bpy.app.timers.is_registered(timer):
        bpy.app.timers.register(timer, persistent=True)


class _PostureButton(Button):
    def fail(self, message: str) -> set[str]:
        LESSON.say(message, error=True)
        self.report({"ERROR"}, message)
        return {"CANCELLED"}


class RecordPostures(_PostureButton):
    """Prompt the participant through the postures, in two minutes, and save what the body sensor sees"""

    bl_idname, bl_label = "affect_stage.record_postures", "Record a Person"

    @classmethod
    def poll(cls, context: bpy.types.Context) -> bool:
        cls.poll_message_set("Stop the run first" if STATE.is_running else "Connect a body sensor first")
        return bool(STATE.sensors and CHOSEN.choices.body != "none" and not STATE.is_running and not LESSON.routine)

    def press(self, context: bpy.types.Context) -> None:
        assert STATE.sensors is not None
        LESSON.routine = Routine(people_folder(context), stage_properties(context).participant)
        STATE.sensors.fusion.track.follower.keep()
        LESSON.say("")
        _keep_calling(follow_routine)


class _InRoutine(_PostureButton):
    @classmethod
    def poll(cls, context: bpy.types.Context) -> bool:
        return LESSON.routine is not None and not LESSON.routine.is_done


class RedoPosture(_InRoutine):
    """Take this posture again, or the one before if this has not begun"""

    bl_idname, bl_label = "affect_stage.redo_posture", "Redo"

    def press(self, context: bpy.types.Context) -> None:
        assert LESSON.routine is not None
        LESSON.routine.go_back()


class SkipPosture(_InRoutine):
    """Leave this posture out for this person"""

    bl_idname, bl_label = "affect_stage.skip_posture", "Skip"

    def press(self, context: bpy.types.Context) -> None:
        assert LESSON.routine is not None
        LESSON.routine.skip()


class CancelPostures(_PostureButton):
    """Stop recording or training. Nothing of it is saved"""

    bl_idname, bl_label = "affect_stage.cancel_postures", "Cancel"

    def press(self, context: bpy.types.Context) -> None:
        if LESSON.routine:
            LESSON.routine = None
        elif LESSON.training:
            LESSON.training.cancel()
            LESSON.training = None
        LESSON.say("Cancelled. Nothing was saved.")


class TrainPostures(_PostureButton):
    """Train a model on the recorded people and on simulated ones, in the background. Blender stays free meanwhile"""

    bl_idname, bl_label = "affect_stage.train_postures", "Retrain"

    def press(self, context: bpy.types.Context) -> None:
        if LESSON.training:
            raise InputError("A model is being trained. Wait for it, or cancel it.")
        if not any((folder := people_folder(context)).glob("*.csv")):
            raise InputError(f"{folder}: nobody is recorded there. Record a person first.")
        out = folder / (first_free("posture-model", lambda name: (folder / f"{name}.json").exists()) + ".json")
        LESSON.training, LESSON.trained = Job(folder, "posture", "train", str(folder), "--out", str(out)), ""
        LESSON.say("")
        _keep_calling(watch_training)


class UsePostureModel(_PostureButton):
    """Judge the next talks with the model that has just been trained"""

    bl_idname, bl_label = "affect_stage.use_posture_model", "Use This Model"
    bl_options = {"UNDO"}  # noqa: RUF012

    @classmethod
    def poll(cls, context: bpy.types.Context) -> bool:
        values = presentation_values(context)
        return bool(LESSON.trained and values and values.posture_model != LESSON.trained)

    def press(self, context: bpy.types.Context) -> None:
        presentation_values(context).posture_model = LESSON.trained


CLASSES = (RecordPostures, RedoPosture, SkipPosture, CancelPostures, TrainPostures, UsePostureModel)
