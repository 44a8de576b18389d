"""Ends a run or a preview in order, whatever ends it: Stop, an undo, a load, disabling the add-on or quitting."""

import atexit
from typing import Any

import bpy

from ..base.errors import AffectStageError
from ..stage.ownership import remove_owned
from .posture import end_lesson, follow_routine, watch_training
from .recordings import watch_video
from .review.playing import tick_review
from .sensor_choices import CHOSEN
from .sensors import disconnect, read_sensors
from .state import STATE
from .stations.hosting import close_stations, tend_stations
from .study_data import watch_study_job
from .workbench import shelf, upkeep
from .workbench.importing import watch_import
from .workbench.preview import start_preview, stop_preview, tick_preview

_was_previewing = [False]


def stop_run(reason: str, *, remove_stage: bool = True) -> None:
    if STATE.timer is not None:
        bpy.context.window_manager.event_timer_remove(STATE.timer)
        STATE.timer = None
    if station := STATE.station:
        STATE.station, waiting = None, station.station.orders_waiting
        station.close(remove_stage=remove_stage)
        STATE.say(f"{waiting} of your tags or orders may not have arrived." if waiting else "", error=True)
    if (running := STATE.study or STATE.live) is None:
        return
    if (live := STATE.live) and live.run:
        STATE.last_recording = str(live.run.recorder.folder)
    stopped = "" if live and live.is_finished else f"Stopped by {reason}. "
    try:
        folder = running.close(reason, remove_stage=remove_stage)
    except (AffectStageError, OSError) as error:
        STATE.say(str(error), error=True)
    else:
        saved = "The recording is saved." if folder else "Nothing was recorded."
        outcome, faults = STATE.study.sitting.outcome if STATE.study else saved, live.tape_faults if live else ""
        STATE.say(f"{stopped}{outcome} {faults}".rstrip(), error=bool(faults))
    finally:
        STATE.live = STATE.study = None


def _clear_leftovers(*, restore_viewport: bool) -> None:
    """An undo step or a file that was saved in mid-run brings the stage back with it."""
    from ..stage.viewport import leave_stages

    leave_stages(restore_viewport=restore_viewport)
    remove_owned()


def _before_undo(*_: object) -> None:
    # Blender is about to swap the data, and must find it as it left it.
    stop_run("an undo", remove_stage=False)
    _was_previewing[0] = STATE.preview is not None
    stop_preview(remove_stage=False)


def _after_undo(*_: object) -> None:
    _clear_leftovers(restore_viewport=False)
    try:
        shelf.after_undo(shelf.bench(bpy.context).id_data)
    except (AffectStageError, OSError) as error:
        STATE.say(f"The undo did not reach the library. {error}", error=True)
    if upkeep.has_linked_actions():
        upkeep.soon()
    if _was_previewing[0]:
        start_preview(bpy.context)


def _before_load(*_: object) -> None:
    stop_run("loading a file")
    stop_preview()
    STATE.last_recording = ""
    STATE.forget_consent()


def _after_load(*_: object) -> None:
    _clear_leftovers(restore_viewport=True)
    shelf.forget()
    if upkeep.has_linked_actions():
        from .workbench.linked_actions import note_keys

        note_keys()


def _at_exit() -> None:
    """Blender's data may be gone by now, so only files and processes are touched."""
    if STATE.live and STATE.live.run:
        STATE.live.run.end()
    for job in (STATE.video, STATE.importing, STATE.study_job):
        if job:
            job.cancel()
    if STATE.station:
        STATE.station.station.close()
    close_stations()
    end_lesson()
    disconnect()


_HANDLERS: dict[str, Any] = {
    "undo_pre": _before_undo,
    "redo_pre": _before_undo,
    "undo_post": _after_undo,
    "redo_post": _after_undo,
    "depsgraph_update_post": upkeep.after_update,
    "load_pre": _before_load,
    "load_post": _after_load,
}


def register() -> None:
    for name, handler in _HANDLERS.items():
        getattr(bpy.app.handlers, name).append(bpy.app.handlers.persistent(handler))
    atexit.register(_at_exit)


def unregister() -> None:
    stop_run("disabling the add-on")
    _at_exit()
    stop_preview()
    STATE.video = STATE.importing = STATE.study_job = STATE.agreed_by = None
    shelf.forget()
    CHOSEN.forget()
    for timer in (
        read_sensors,
        tend_stations,
        upkeep.tidy,
        tick_preview,
        watch_import,
        watch_video,
        watch_study_job,
        tick_review,
        follow_routine,
        watch_training,
    ):
        if bpy.app.timers.is_registered(timer):
            bpy.app.timers.unregister(timer)
    atexit.unregister(_at_exit)
    for name, handler in _HANDLERS.items():
        getattr(bpy.app.handlers, name).remove(handler)
