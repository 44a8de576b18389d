"""A study, live: pages in a lobby and one run after another, on one display that stays on throughout."""

import dataclasses
import time
from contextlib import ExitStack, suppress
from pathlib import Path

import bpy

from ..api.runs import surveyed
from ..base.errors import AffectStageError, InputError
from ..base.observation import Observation
from ..base.page import Page
from ..scenery.square import square
from ..scenes.definition import Layout
from ..scenes.registry import find_scene
from ..session.recording import Recording
from ..session.setup import Setup, new_setup
from ..stage.theatre import Theatre
from ..stage.viewport import Viewport, leave_stages
from ..study.conduct.sitting import Sitting
from ..study.protocols.plan import Step
from ..study.protocols.protocol import TRIAL
from ..study.report import write_report
from .asking import Asker
from .displays import Venue
from .live import Host, LiveRun, Options, new_display
from .lsl import send_marker
from .state import STATE

_LOBBY = Layout((), (0.0, -3.0, 0.0), 5.0, square)
_LAST_WORDS_S, _LOADING_S = 4.0, 0.3
_LOADING_FRAMES = 3
_LONGEST_FRAME_S = 60.0


def _lobby() -> Setup:
    """The square, with nobody in it."""
    setup = new_setup("proxemics", {})
    return dataclasses.replace(setup, scene=dataclasses.replace(setup.scene, layout=lambda *_: _LOBBY))


def _planned_s(step: Step) -> float:
    if step.kind != TRIAL:
        return step.seconds
    settings = find_scene(step.scene).settings().changed(step.settings)
    return min(settings.duration_s, getattr(settings, "talk_s", settings.duration_s))


class LiveStudy:
    def __init__(self, context: bpy.types.Context, sitting: Sitting, options: Options) -> None:
        self.sitting, self.options = sitting, options
        self.last_sample: Observation | None = None
        self.viewport = Viewport.find(context)
        self._paused = self._was_stopping = False
        self._last_frame_s: float | None = None
        self._due_s, self._due_frames = 0.0, 0
        self._marked: object = None
        self._recorded: list[Path] = []
        self._planned_s = [_planned_s(step) for step in sitting.participant.plan.steps]
        self._agreed_by, STATE.agreed_by = STATE.agreed_by, None
        with ExitStack() as cleanup:
            self._lobby = Theatre(_lobby(), "Affect Stage lobby")
            cleanup.callback(self._lobby.remove)
            cleanup.callback(self.viewport.give_back)
            cleanup.callback(leave_stages, restore_viewport=False)
            self.viewport.borrow(self._lobby, vr=options.vr)
            self._venue = Venue(_LOBBY, self._lobby.collection)
            with self._lobby.building():
                self.display = new_display(options, self.viewport, self._venue)
            self.asker = Asker(self._lobby.collection)
            cleanup.pop_all()

    @property
    def is_paused(self) -> bool:
        return bool(STATE.live.run.paused) if STATE.live and STATE.live.run else self._paused

    @property
    def seconds_left(self) -> tuple[float, float]:
        """Of this trial or break, and of all that are still to come with it. Pages take what they take."""
        position, live = self.sitting.participant.journal.position, STATE.live
        own_s = sum(self._planned_s[position : position + 1])
        own_s = max(0.0, own_s - live.core.world.time_s) if live and live.core else own_s
        own_s = self.sitting.seconds_left if self.sitting.step and self.sitting.step.seconds else own_s
        return own_s, own_s + sum(self._planned_s[position + 1 :])

    def frame(self, now_s: float | None = None) -> None:
        now_s = time.perf_counter() if now_s is None else now_s
        seconds, self._last_frame_s = min(now_s - (self._last_frame_s or now_s), _LONGEST_FRAME_S), now_s
        self._mark_step()
        if (live := STATE.live) is None:
            self._ask(now_s, seconds)
            return
        live.frame(now_s)
        self.last_sample = live.last_sample
        self._due_s = self._due_s + seconds if live.is_finished else 0.0
        if self._due_s > _LAST_WORDS_S:
            self._leave_trial("its end")
            self.sitting.end_trial()

    def handle(self, event: bpy.types.Event) -> bool:
        return STATE.live.handle(event) if STATE.live else self.display.handle(event)

    def toggle_pause(self) -> None:
        if STATE.live and STATE.live.run:
            STATE.live.toggle_pause()
        elif STATE.live is None:
            self._paused = not self._paused

    def finish_trial(self) -> None:
        if not (STATE.live and STATE.live.run):
            raise InputError("No trial is running.")
        has_ended = self._leave_trial("the operator, as finished")
        self.sitting.end_trial() if has_ended else self.sitting.finish_trial()

    def skip(self) -> None:
        """A trial that has just ended by itself is not thrown away by a click that came too late."""
        self.sitting.end_trial() if self._leave_trial("a skip") else self.sitting.skip()

    def repeat(self) -> None:
        if self.sitting.repeatable is not None and self._leave_trial("a repeat"):
            self.sitting.end_trial()
        self.sitting.repeat()

    def note(self, text: str) -> None:
        self.sitting.note(text)
        if STATE.live and STATE.live.run:
            STATE.live.run.note("note", text)

    def close(self, reason: str, *, remove_stage: bool = True) -> Path | None:
        """The recording is closed first, and each further step is taken whatever became of the one before."""
        with ExitStack() as steps:
            steps.callback(self._write_reports)
            steps.callback(self.viewport.give_back)
            if remove_stage:
                steps.callback(self._lobby.remove)
                steps.callback(self.asker.remove)
                steps.callback(leave_stages, restore_viewport=False)
            steps.callback(self.display.close)
            if live := STATE.live:
                STATE.live = None
                if live.run:
                    steps.callback(self.sitting.end_trial)
                live.close(reason, remove_stage=remove_stage)
        return self._recorded[-1] if self._recorded else None

    def _mark_step(self) -> None:
        participant, step = self.sitting.participant, self.sitting.step
        if (place := (participant.journal.position, step is None)) != self._marked:
            self._marked = place
            send_marker(f"study {participant.id}: " + (f"{step.kind} {step.name}".strip() if step else "end"))

    def _ask(self, now_s: float, seconds: float) -> None:
        sitting = self.sitting
        if (window := self.viewport.window).scene != self._lobby.scene:
            window.scene = self._lobby.scene
        sample = self.last_sample = self.display.sample(now_s, seconds)
        if sample is None:
            return
        self.display.follow(sample.head, (0.0, 0.0))
        if sample.stop and not self._was_stopping:
            self._paused = False
            sitting.offer_to_leave()
        self._was_stopping = sample.stop
        if not self._paused:
            sitting.wait(seconds)
        self.asker.ask(Page(sitting.participant.words["paused"]) if self._paused else sitting.page)
        if (choice := self.asker.frame(self.display, sample, seconds)) is not None:
            sitting.choose(choice)
        # Building a scene stills the picture for a moment, so the page that says so must have been drawn.
        is_due = sitting.is_trial_due and not self._paused
        self._due_s, self._due_frames = (self._due_s + seconds, self._due_frames + 1) if is_due else (0.0, 0)
        if self._due_s > _LOADING_S and self._due_frames > _LOADING_FRAMES:
            self._enter_trial()

    def _enter_trial(self) -> None:
        self.asker.ask(None)
        host, STATE.agreed_by = Host(self.viewport, self.display, self._lobby, self._next_folder), self._agreed_by
        STATE.live = LiveRun(bpy.context, surveyed(self.sitting.setup()), self.options, host)
        self._due_s, self._due_frames = 0.0, 0

    def _next_folder(self) -> Path:
        self._recorded.append(folder := self.sitting.begin_trial())
        STATE.last_recording = str(folder)
        return folder

    def _leave_trial(self, reason: str) -> bool:
        """Whether it had come to its own end."""
        if (live := STATE.live) is None:
            return False
        has_ended = live.is_finished
        live.close(reason)
        STATE.live, self._due_s, self._was_stopping = None, 0.0, True
        self.display.enter(self._venue)
        return has_ended

    def _write_reports(self) -> None:
        """Only now, since each would freeze the headset."""
        for folder in self._recorded:
            with suppress(AffectStageError, OSError):  # The Report button tells why.
                write_report(Recording(folder))
