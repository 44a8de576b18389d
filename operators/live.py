"""The live run: one display, the sensors, the recording and the stage, a frame at a time."""

import math
import re
import time
from collections.abc import Callable
from contextlib import ExitStack
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

import bpy

from ..base.collecting import short_collections
from ..base.geometry import ease
from ..base.intent import BoardCue, CurtainCue, HapticCue, ListenerCue, PlaceCue, PropCue, SoundCue, TimerCue
from ..base.names import first_free
from ..base.observation import TICK_S, TRIGGER_PULLED, Command, Head, Observation
from ..base.surroundings import Surroundings
from ..scenes.settings import NOBODY
from ..sensors.raised_hand import RaisedHand
from ..session.core import Core, Frame
from ..session.realtime import RealtimeRun
from ..session.recorder import Recorder
from ..session.recording import Recording
from ..session.setup import Setup
from ..stage.own_body.avatar import OwnAvatar
from ..stage.own_body.mirror import MirrorRoom
from ..stage.speakers import Speakers
from ..stage.theatre import Theatre
from ..stage.viewport import Viewport, leave_stages
from ..study.report import write_report
from ..study.summary import write_summary
from .choosing import Chooser
from .displays import DesktopDisplay, Display, ScreenDisplay, Venue
from .headset import HeadsetDisplay
from .live_pace import LivePace
from .live_sensors import LiveSensors
from .live_streams import LiveStreams
from .microphone import LiveVoice
from .state import STATE
from .stations.hosting import with_stations
from .stations.other_body import send_other_body, stop_sending
from .talk import takes_key

_TELEPORT_CLEARANCE_M = 0.6
_READY = BoardCue("Ready when you are", "Face the open room, and pull the trigger to begin.")
_MIRROR = BoardCue("This is you", "Move your arms and legs. Pull the trigger to begin.")
_WALK = BoardCue("Walk a loop, and back", "Stay in front of the sensor, and face it.")


class Options(NamedTuple):
    recordings: Path
    participant: str
    display: str
    """`vr`, `desktop` or `screen`."""
    eye_height_m: float
    teleport: bool
    wait_for_trigger: bool
    sound: bool

    @property
    def vr(self) -> bool:
        return self.display == "vr"


class Host(NamedTuple):
    """A study lends its viewport and display to each of its runs, so that the headset stays on."""

    viewport: Viewport
    display: Display
    lobby: Theatre
    next_folder: Callable[[], Path]


def new_display(options: Options, viewport: Viewport, venue: Venue) -> Display:
    if options.vr:
        return HeadsetDisplay(viewport, venue, options.eye_height_m)
    return (ScreenDisplay if options.display == "screen" else DesktopDisplay)(viewport, venue, options.eye_height_m)


def new_folder(recordings: Path, scene: str, participant: str) -> Path:
    words = datetime.now().strftime("%Y-%m-%d_%H-%M-%S"), scene, re.sub(r"[^\w-]+", "-", participant)[:40].strip("-")
    name = "_".join(filter(None, words))
    return recordings / first_free(name, lambda candidate: (recordings / candidate).exists())


class LiveRun:
    def __init__(self, context: bpy.types.Context, setup: Setup, options: Options, host: Host | None = None) -> None:
        self.setup, self.options, self.settings, self._host = setup, options, setup.settings, host
        self.commands: list[Command] = []
        self.run: RealtimeRun | None = None
        self.last_sample: Observation | None = None
        self.viewport = host.viewport if host else Viewport.find(context)
        self._last_frame_s: float | None = None
        self._waiting, self._confirming = options.wait_for_trigger or self.settings.mirror, False
        self._leash, self._raised_hand = setup.layout.new_leash(), RaisedHand()
        self._view: Head | None = None
        self._sensors = LiveSensors(setup.layout, self.commands)
        self._until_closed = ExitStack()
        self._avatar: OwnAvatar | None = None
        self._mirror: MirrorRoom | None = None
        self._frame_s, self._head_lost_s = 1 / 90, 0.0
        self._told_of_tapes = ""
        with ExitStack() as cleanup:
            self._theatre = Theatre(setup)
            cleanup.callback(self._theatre.remove)
            opening = Core(self.setup).tick(Observation())
            self._opening, self._waited_s = opening.intents, 0.0
            for cue in opening.cues:
                if isinstance(cue, ListenerCue | TimerCue | PropCue | PlaceCue):
                    self._theatre.take(cue)
            self._theatre.show(self._opening, None, 0.0)
            self._theatre.show_crowd(0.0, None)
            if host:
                cleanup.callback(self.viewport.move_on, host.lobby)
                self.viewport.move_on(self._theatre)
            else:
                cleanup.callback(self.viewport.give_back)
                cleanup.callback(leave_stages, restore_viewport=False)
                self.viewport.borrow(self._theatre, vr=options.vr)
            self.pace = LivePace(self._theatre)  # It gives characters new parts, which the mirror's room must hide.
            with self._theatre.building():
                if self.settings.own_body != NOBODY:
                    self._avatar = OwnAvatar(setup, self._theatre.collection, headless=True)
                    self._avatar.go_live()
                if self._avatar and self.settings.mirror:
                    self._mirror = MirrorRoom(setup, self._theatre.collection, self._avatar)
                self.chooser = Chooser(self._theatre.menu, self._theatre.collection) if self._theatre.menu else None
                venue = Venue(
                    setup.layout,
                    self._theatre.collection,
                    self._may_teleport_to,
                    self._note,
                    self._sensors.recentre,
                    self._offers_teleports,
                    self._surroundings,
                    not (setup.layout.places and self._avatar),  # They would hide what the hands hold.
                )
                self.display = host.display if host else new_display(options, self.viewport, venue)
            if host:
                self.display.enter(venue)
            self.speakers = Speakers() if options.sound else Speakers(())
            self.speakers.learn(line["sound"] for line in setup.materials.get("lines", {}).values())
            self.voice = LiveVoice(options.participant)
            self._theatre.scene.view_layers[0].update()
            self._until_closed.enter_context(short_collections())
            cleanup.pop_all()

    @property
    def core(self) -> Core | None:
        return self.run.recorder.core if self.run else None

    @property
    def head_rate_and_age(self) -> tuple[float, float]:
        """Of the display's own head. The age is 0 while it is tracked."""
        return 1 / self._frame_s, self._head_lost_s

    @property
    def is_waiting(self) -> bool:
        return self._waiting

    @property
    def is_finished(self) -> bool:
        return self.run is not None and not self.run.recorder.is_open

    @property
    def is_saved(self) -> bool:
        is_taping = self.voice.is_recording or (STATE.host and STATE.host.run and STATE.host.run.is_taping)
        return bool(self.run and self.is_finished and not self.run.recorder.is_saving and not is_taping)

    @property
    def tape_faults(self) -> str:
        return " ".join(self.run.tape_faults) if self.run else ""

    def frame(self, now_s: float | None = None) -> None:
        now_s = time.perf_counter() if now_s is None else now_s
        seconds, self._last_frame_s = now_s - (self._last_frame_s or now_s), now_s
        with self.pace.frame(self.run, seconds):
            self._play(now_s, seconds)
        self._tell_of_tapes()

    def handle(self, event: bpy.types.Event) -> bool:
        """True if it has used the event."""
        return takes_key(event) or self.display.handle(event)

    def confirm(self) -> None:
        """Pulls the trigger for a participant who answers aloud."""
        self._confirming = True
        self._note("confirm", "")

    def toggle_pause(self) -> None:
        if self.run and self.run.paused:
            self.run.resume()
        elif self.run:
            self._perform(self.run.pause(), 0.0)
        self.speakers.pause(bool(self.run and self.run.paused))

    def close(self, reason: str, *, remove_stage: bool = True) -> Path | None:
        """The recording is closed first, and each further step is taken whatever became of the one before."""
        with self._until_closed as steps:
            if self._host is None:
                if self.run:
                    steps.callback(lambda folder: write_report(Recording(folder)), self.run.recorder.folder)
                steps.callback(self.viewport.give_back)
            if remove_stage:
                steps.callback(self._theatre.remove)
                if self._host:
                    steps.callback(self.viewport.move_on, self._host.lobby)
                else:
                    steps.callback(leave_stages, restore_viewport=False)
            if self._host is None:
                steps.callback(self.display.close)
            steps.callback(self.speakers.close)
            steps.callback(self._tell_of_tapes)
            steps.callback(self.voice.close)
            steps.callback(stop_sending)
            if STATE.host:
                steps.callback(STATE.host.end)
            if self.run:
                steps.callback(self.run.recorder.abandon)
                self._note("stop", reason)
                self.run.end()
        return self.run.recorder.folder if self.run else None

    def _play(self, now_s: float, seconds: float) -> None:
        if (window := self.viewport.window).scene != self._theatre.scene:  # The headset shows the window's scene.
            window.scene = self._theatre.scene
        send_other_body(self._theatre, now_s)
        self.voice.poll()
        sample = self.last_sample = self._sense(now_s, seconds)
        if sample is None:
            return
        self._view = self.display.follow(sample.head, self._leash.slip if self._leash else (0.0, 0.0))
        if self._avatar:
            self._avatar.show(sample, seconds, self._view)
        if self._confirming:
            sample, self._confirming = sample._replace(right_trigger=1.0), False
        if self.run is None and not self._begin(sample, seconds):
            return
        assert self.run is not None
        was_finished = self.is_finished
        if sample.stop and self.run.paused:
            self.toggle_pause()
        if self.chooser:
            is_open = bool(self.run.recorder.core.world.menu) and not self.run.paused
            if (choice := self.chooser.frame(self.display, sample, seconds, is_open=is_open)) is not None:
                self.commands.append(Command("choose", choice))
        sample = with_stations(self.run, self._streams.added_to(sample, now_s, seconds), seconds)
        self._perform(self.voice.advance(self.run, seconds, sample), seconds)
        self._theatre.follow(self.run.time_after(0.0), sample, self._view)
        if self.is_finished and not was_finished:  # The report can wait: making it now would slow the headset.
            folder = self.run.recorder.folder
            self.run.recorder.afterwards(lambda: write_summary(Recording(folder)))

    def _tell_of_tapes(self) -> None:
        if (faults := self.tape_faults) != self._told_of_tapes:
            self._told_of_tapes = faults
            STATE.say(faults, error=True)

    def _sense(self, now_s: float, seconds: float) -> Observation | None:
        sample = self.display.sample(now_s, seconds)
        self._frame_s = ease(self._frame_s, seconds, seconds, 0.5)
        self._head_lost_s = 0.0 if sample is None or sample.head else self._head_lost_s + seconds
        sample = self._sensors.added_to(sample, self.display, is_recording=bool(self.run) and not self.is_finished)
        if sample and self.options.display == "screen":
            sample = self._raised_hand.pulling(sample, seconds)
        is_running = self.run is not None and not self.run.paused
        return self._leash.hold(sample, counts=is_running) if sample and self._leash else sample

    def _begin(self, sample: Observation, seconds: float) -> bool:
        """The clock and the recording start once there is a participant."""
        if self._waiting:
            self._wait(sample, seconds)
            return False
        # The pull that began the scene must not answer its first task.
        if sample.head is None or max(sample.left_trigger, sample.right_trigger) >= TRIGGER_PULLED:
            return False
        if self.options.vr and sample.from_body[0]:
            return False
        options, versions = self.options, {"blender": bpy.app.version_string}
        if self._host:
            folder = self._host.next_folder()
        else:
            folder = new_folder(options.recordings, self.setup.scene.name, options.participant)
        devices, sensors = self._sensors.begin()
        source = " + ".join((self.display.name, *devices))
        self.run = RealtimeRun(
            Recorder(folder, self.setup, options.participant, source, versions, sensors), self.commands
        )
        self._streams, self.speakers.recording = LiveStreams(self.run), folder
        return True

    def _wait(self, sample: Observation, seconds: float) -> None:
        is_calibrating = self._sensors.is_calibrating
        self._waiting = is_calibrating or max(sample.left_trigger, sample.right_trigger) < TRIGGER_PULLED
        board = _WALK if is_calibrating else _MIRROR if self._mirror else _READY
        self._theatre.take(self._worded(board) if self._waiting else BoardCue(""))
        self._theatre.show(self._opening, self._view, seconds)
        self._waited_s += seconds
        self._theatre.show_crowd(self._waited_s, self._view)
        if self._mirror:
            self._mirror.show()
        if not self._waiting:
            self.display.recentre()
            if self._mirror:
                self._mirror.leave()
                self._note("mirror", f"for {self._waited_s:.1f} s before the start")

    def _perform(self, frames: list[Frame], seconds: float) -> None:
        if self._view:
            self.speakers.listen_from(self._view.position, *(self._view.angles or (0.0, 0.0))[:2])
        for cue in (cue for frame in frames for cue in frame.cues):
            if isinstance(cue, SoundCue):
                self.speakers.play(cue)
            elif isinstance(cue, HapticCue):
                self.display.buzz(cue, self._last_frame_s or 0.0)
            elif isinstance(cue, ListenerCue):  # The hall has been alive since before the clock began.
                self._theatre.take(cue._replace(at_s=cue.at_s + self._waited_s, began_s=cue.began_s + self._waited_s))
            elif isinstance(cue, PropCue):
                self._theatre.take(cue._replace(at_s=cue.at_s + self._waited_s))
            elif isinstance(cue, BoardCue):
                self._theatre.take(self._worded(cue))
            else:
                if isinstance(cue, CurtainCue):
                    self.speakers.silence()
                elif isinstance(cue, PlaceCue) and frames[0].tick:
                    self.display.recentre()
                self._theatre.take(cue)
        if frames:
            self._theatre.show(frames[-1].intents, self._view, seconds)
            self._theatre.show_crowd(frames[-1].tick * TICK_S + self._waited_s, self._view)

    def _worded(self, board: BoardCue) -> BoardCue:
        """Before a screen, a raised hand is the trigger."""
        if self.options.display != "screen":
            return (
                board
                if self.options.vr
                else board._replace(text=self.setup.layout.by_mouse.get(board.text, board.text))
            )
        return board._replace(
            text=board.text.replace("pull the trigger", "raise a hand").replace("Pull the trigger", "Raise a hand")
        )

    def _surroundings(self) -> Surroundings | None:
        return self.core.world.surroundings if self.core and not self.is_finished else None

    def _offers_teleports(self) -> bool:
        if self.setup.layout.places:  # Such a scene decides for itself.
            return bool((around := self._surroundings()) and around.offers_teleports)
        return self.options.teleport and self._leash is None

    def _may_teleport_to(self, x: float, y: float) -> bool:
        if around := self._surroundings():
            return around.may_teleport_to(x, y)
        actors = self.core.world.actors if self.core else []
        return all(math.hypot(actor.x - x, actor.y - y) > _TELEPORT_CLEARANCE_M for actor in actors)

    def _note(self, event: str, detail: str) -> None:
        self.commands.append(Command("note", {"event": event, "detail": detail}))
