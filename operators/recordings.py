"""The buttons that work on a finished recording."""

from pathlib import Path
from typing import Any

import bpy

from .. import api
from ..base.errors import InputError
from ..session import files
from ..session.recording import Recording
from .button import BetweenRuns, Button
from .doctor import check_machine
from .job import Job
from .panel_values import copy_properties, library_in_use, recordings_folder, scene_changes, stage_properties
from .state import STATE, redraw_panels
from .workbench.preview import stop_preview

_VIDEO_POLL_S = 0.5


def chosen_recording(properties: Any) -> str:
    if STATE.review:
        return str(STATE.review.folder)
    return str(bpy.path.abspath(properties.recording)) if properties.recording else STATE.last_recording


class _OnRecording(BetweenRuns):
    @staticmethod
    def folder(context: bpy.types.Context) -> Path:
        if not (chosen := chosen_recording(stage_properties(context))):
            raise InputError("No recording is chosen. Run a scene, or pick a run's folder.")
        return Recording(Path(chosen)).folder


class Simulate(BetweenRuns):
    """Record a scripted participant with these settings, at once and with no headset"""

    bl_idname, bl_label = "affect_stage.simulate", "Simulate a Run"

    def press(self, context: bpy.types.Context) -> None:
        from .live import new_folder

        chosen = stage_properties(context)
        folder = new_folder(recordings_folder(chosen), chosen.scene_name, "simulated")
        api.run(
            chosen.scene_name,
            folder,
            settings=scene_changes(chosen),
            seed=chosen.seed,
            participant="simulated",
            library=library_in_use(chosen),
        )
        STATE.last_recording, chosen.recording = str(folder), ""
        STATE.say("The simulated run is saved.")


class Report(_OnRecording):
    """Write the recording's report, and open it in the browser"""

    bl_idname, bl_label = "affect_stage.report", "Report"

    def press(self, context: bpy.types.Context) -> None:
        folder = self.folder(context)
        api.report(folder)
        if not bpy.app.background:
            bpy.ops.wm.path_open(filepath=str(folder / files.REPORT))


class OpenFolder(_OnRecording):
    """Show the recording's files"""

    bl_idname, bl_label = "affect_stage.open_folder", "Files"

    def press(self, context: bpy.types.Context) -> None:
        bpy.ops.wm.path_open(filepath=str(self.folder(context)))


class Replay(_OnRecording):
    """Run the recorded input again, and check that everything comes out the same"""

    bl_idname, bl_label = "affect_stage.replay", "Check Replay"

    def press(self, context: bpy.types.Context) -> set[str] | None:
        if found := api.replay(self.folder(context)):
            return self.fail(f"The replay differs. {found[0]}")
        STATE.say("The replay is identical.")
        return None


class Bake(_OnRecording):
    """Add the recording to this file as a new scene of keyframes and NLA strips, to scrub and render"""

    bl_idname, bl_label = "affect_stage.bake", "Bake"
    bl_options = {"UNDO"}  # noqa: RUF012

    def press(self, context: bpy.types.Context) -> None:
        from ..stage.bake import show_baked

        folder = self.folder(context)
        stop_preview()
        scene = api.bake(folder)
        copy_properties(stage_properties(context), scene.affect_stage)
        if context.window:
            context.window.scene = scene
            show_baked(context.window.screen)
        STATE.say("Baked into a new scene. Yours is in the scene menu, at the top right.")


class Video(_OnRecording):
    """Render the recording to video.mp4 in the background. Blender stays free meanwhile"""

    bl_idname, bl_label = "affect_stage.video", "Render Video"

    def press(self, context: bpy.types.Context) -> None:
        start_video(context, self.folder(context))


def start_video(context: bpy.types.Context, folder: Path, *flags: str) -> None:
    if STATE.video:
        raise InputError("A video is being rendered. Wait for it, or cancel it.")
    chosen = stage_properties(context)
    switches = (f"--{'' if getattr(chosen, name) else 'no-'}{name}" for name in ("overlay", "captions"))
    STATE.video = Job(folder, "video", str(folder), "--camera", chosen.camera, *switches, *flags)
    STATE.say("")
    bpy.app.timers.register(watch_video, first_interval=_VIDEO_POLL_S, persistent=True)


def watch_video() -> float | None:
    job = STATE.video
    if job is None:
        return None
    redraw_panels()
    if not job.is_done:
        return _VIDEO_POLL_S
    STATE.video, problem = None, job.finish()
    name = Path(job.result["video"]).name if job.result else files.VIDEO
    STATE.say(problem or f"The video is ready: {name}, among the run's files.", error=bool(problem))
    return None


class CancelVideo(Button):
    """Stop rendering. A video that was there before is kept"""

    bl_idname, bl_label = "affect_stage.cancel_video", "Cancel"

    def press(self, context: bpy.types.Context) -> None:
        if STATE.video:
            STATE.video.cancel()
            STATE.video = None
            STATE.say("The video was cancelled.")


class Doctor(BetweenRuns):
    """Say what this machine lacks for a run, and how to mend it"""

    bl_idname, bl_label = "affect_stage.doctor", "Check This Machine"

    def press(self, context: bpy.types.Context) -> None:
        problems = [check.detail for check in check_machine() if not check.ok]
        STATE.say(" ".join(problems) or "Everything that can be checked without a headset is in order.")


CLASSES = (Simulate, Report, OpenFolder, Replay, Bake, Video, CancelVideo, Doctor)
