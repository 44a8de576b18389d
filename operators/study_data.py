"""The buttons that try a study out, export it, report on it and remove a participant from it."""

import glob
from pathlib import Path

import bpy

from .. import api
from ..base.errors import InputError
from ..base.names import first_free
from ..study.conduct.folder import EXPORT, REPORT, STUDY, StudyFolder
from ..study.protocols.reading import read_protocol
from .button import BetweenRuns, Button
from .job import Job
from .panel_values import stage_properties
from .state import STATE, redraw_panels
from .study_properties import chosen_protocol, study_folder, study_properties

_POLL_S = 0.5
_DRY_RUN = "_dry_run"
_opens: list[Path] = []
"""What to show once the job is done."""


def _data_folder(context: bpy.types.Context, *, or_dry_run: bool) -> Path:
    name = "" if study_properties(context).folder.strip() else read_protocol(chosen_protocol(context)).name
    real = study_folder(context, name)
    if any(real.glob("*")):
        return StudyFolder(real).folder
    tried = real.parent.glob(f"{glob.escape(real.name)}{_DRY_RUN}*/{STUDY}") if or_dry_run else ()
    if (newest := max(tried, key=lambda file: file.stat().st_mtime_ns, default=None)) is None:
        raise InputError(
            f"{real}: nobody has taken part yet. Start the study, or choose the folder that it was run into."
        )
    return StudyFolder(newest.parent).folder


class _InSecondBlender(BetweenRuns):
    @classmethod
    def poll(cls, context: bpy.types.Context) -> bool:
        return STATE.study_job is None and super().poll(context)

    @staticmethod
    def begin(result: Path, *arguments: str) -> None:
        STATE.study_job, _opens[:] = Job(result.parent, "study", *arguments), [result]
        STATE.say("")
        bpy.app.timers.register(watch_study_job, first_interval=_POLL_S, persistent=True)


def watch_study_job() -> float | None:
    if (job := STATE.study_job) is None:
        return None
    redraw_panels()
    if not job.is_done:
        return _POLL_S
    STATE.study_job, problem = None, job.finish()
    damage = job.result.get("problems", []) if isinstance(job.result, dict) else []
    saved = [f"Saved in {_opens[0].parent.name}: {_opens[0].name}", *(f"Left out: {one}" for one in damage[:3])]
    STATE.say(problem or "\n".join(saved), error=bool(problem or damage))
    if not (problem or bpy.app.background or STATE.is_running):
        bpy.ops.wm.path_open(filepath=str(_opens[0]))
    return None


class DryRun(_InSecondBlender):
    """Try the protocol on scripted participants, in a folder of their own, and open the report"""

    bl_idname, bl_label = "affect_stage.dry_run", "Dry Run"

    def press(self, context: bpy.types.Context) -> None:
        protocol = read_protocol(chosen_protocol(context))
        real, count = study_folder(context, protocol.name), str(study_properties(context).simulated)
        folder = real.with_name(first_free(f"{real.name}{_DRY_RUN}", lambda name: real.with_name(name).exists()))
        self.begin(folder / REPORT, "run", str(protocol.source), "--out", str(folder), "--simulate", count)


class ExportStudy(_InSecondBlender):
    """Write the table with its codebook, UXF, Motion-BIDS and EmotionML, and open their folder"""

    bl_idname, bl_label = "affect_stage.export_study", "Export"

    def press(self, context: bpy.types.Context) -> None:
        folder = _data_folder(context, or_dry_run=True)
        self.begin(folder / EXPORT, "export", str(folder))


class ReportStudy(_InSecondBlender):
    """Write the study's report, and open it in the browser"""

    bl_idname, bl_label = "affect_stage.report_study", "Report"

    def press(self, context: bpy.types.Context) -> None:
        folder = _data_folder(context, or_dry_run=True)
        self.begin(folder / REPORT, "report", str(folder))


class CancelStudyJob(Button):
    """Stop. What was there before is kept"""

    bl_idname, bl_label = "affect_stage.cancel_study_job", "Cancel"

    def press(self, context: bpy.types.Context) -> None:
        if STATE.study_job:
            STATE.study_job.cancel()
            STATE.study_job = None
            STATE.say("It was cancelled.")


class RemoveParticipant(_InSecondBlender):
    """Delete this participant's data from the study, with its exports and report. It cannot be undone"""

    bl_idname, bl_label = "affect_stage.remove_participant", "Remove Participant"

    def invoke(self, context: bpy.types.Context, event: bpy.types.Event) -> set[str]:
        title = f"Delete all data of '{stage_properties(context).participant}' for good?"
        return set(context.window_manager.invoke_confirm(self, event, title=title, confirm_text="Delete"))

    def press(self, context: bpy.types.Context) -> None:
        who = stage_properties(context).participant
        api.remove_participant(_data_folder(context, or_dry_run=False), who)
        STATE.last_recording = STATE.last_recording if Path(STATE.last_recording).exists() else ""
        STATE.say(f"{who} is removed. Export and report again, and delete any copies made elsewhere.")


CLASSES = (DryRun, ExportStudy, ReportStudy, CancelStudyJob, RemoveParticipant)
