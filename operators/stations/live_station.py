"""This Blender as a puppeteer's, a coach's or an observer's station, a frame at a time. It records nothing."""

import time
from contextlib import ExitStack
from typing import Any

import bpy

from ...base.intent import HUSH, CurtainCue, SoundCue
from ...base.observation import Head, Observation
from ...link.controls import Controls
from ...link.roles import COACH, OBSERVER, PUPPETEER, ROOM, ROOM_KEPT, TO_PUPPETEERS, TO_TRAINEE
from ...link.station import Station
from ...session.playback import Moment
from ...session.setup import Setup
from ...sound.library import SOUND_NAMES
from ...stage.cameras import Observer, head_matrix
from ...stage.pawn import Pawn
from ...stage.speakers import Speakers
from ...stage.theatre import Theatre
from ...stage.viewport import Viewport, leave_stages
from ..panel_values import library_in_use, stage_properties
from ..sensor_choices import CHOSEN
from ..sensors import connect
from ..state import STATE, redraw_panels
from .keys import Keys
from .other_body import send_other_body, stop_sending
from .properties import microphone_for, station_properties

_PRIVATE = {"nobody": None, "trainee": TO_TRAINEE, "puppeteers": TO_PUPPETEERS}
_EYE_HEIGHT_M = 1.65


class _Stage:
    """The trainee's scene, built anew here."""

    def __init__(self, setup: Setup, viewport: Viewport, *, sound: bool) -> None:
        self.setup, self._viewport, self.theatre = setup, viewport, Theatre(setup, "Affect Stage station")
        with self.theatre.building():
            self._pawn, self._observer = Pawn(self.theatre.collection), Observer(setup.layout)
            self._speakers = Speakers() if sound else Speakers(())
        self.theatre.go_live()
        viewport.borrow(self.theatre, vr=False)
        x, y, self._yaw_deg = setup.layout.start
        self._head, self._through_eyes = Head((x, y, _EYE_HEIGHT_M), (self._yaw_deg, 0.0, 0.0)), False

    def show(self, station: Station, now_s: float, seconds: float, *, through_eyes: bool) -> None:
        assert station.playout
        send_other_body(self.theatre, now_s)
        trainee, intents = station.playout.show(now_s)
        if trainee.head:
            self._head = Head(trainee.head.position, trainee.head.angles or (self._yaw_deg, 0.0, 0.0))
        self._speakers.listen_from(self._head.position, *(self._head.angles or (0.0, 0.0))[:2])
        cues, station.cues = station.cues, []
        for cue in cues:
            if isinstance(cue, SoundCue) and (cue == HUSH or cue.sound in SOUND_NAMES):
                self._speakers.play(cue)
            elif isinstance(cue, CurtainCue):
                self._speakers.silence()
            self.theatre.take(cue)
        if through_eyes != self._through_eyes:
            self._through_eyes = through_eyes
            self._pawn.see_through_eyes(through_eyes)
        self._pawn.show(Observation() if through_eyes else trainee._replace(head=self._head), seconds)
        self.theatre.show(intents, self._head, seconds, everyone=True)
        self.theatre.show_crowd(station.playout.time_s, None)
        moment = Moment(station.playout.time_s, intents, [], trainee, self._head, self.theatre.places.shown)
        view = self._head if through_eyes else self._observer.view(moment, seconds)
        self.theatre.follow(station.playout.time_s, trainee, view)
        self._viewport.look_from(head_matrix(view))

    def close(self, *, remove_stage: bool = True) -> None:
        with ExitStack() as steps:
            steps.callback(self._viewport.give_back)
            if remove_stage:
                steps.callback(self.theatre.remove)
                steps.callback(leave_stages, restore_viewport=False)
            steps.callback(self._speakers.close)
            stop_sending()


class LiveStation:
    def __init__(self, context: bpy.types.Context, address: str, code: str) -> None:
        self.viewport, chosen = Viewport.find(context), stage_properties(context)
        self.station, self._sound = Station(address, code, library_in_use(chosen)), chosen.sound
        self.controls = Controls(self.station)
        self.keys = Keys(self.station, self.controls, self.viewport)
        self.stage: _Stage | None = None
        self._role, self._last_frame_s = "", time.perf_counter()

    @property
    def channel(self) -> int | None:
        """A puppeteer who plays nobody is not heard."""
        chosen = station_properties()
        if self._role == COACH:
            return _PRIVATE[self.keys.speaks_to or chosen.speaks_to]
        return (ROOM_KEPT if chosen.voice_agreed else ROOM) if self.station.playing else None

    def frame(self) -> None:
        now_s, station, chosen = time.perf_counter(), self.station, station_properties()
        seconds, self._last_frame_s = now_s - self._last_frame_s, now_s
        station.poll(now_s)
        if station.role != self._role:
            self._role = station.role
            chosen.gamepad = chosen.gamepad  # Its update takes up the devices that were chosen before.
        if self._role:
            station.use_sound(None if self._role == OBSERVER else microphone_for(chosen), headphones=chosen.voice)
            station.speak_on(self.channel)
        if self._role == PUPPETEER:
            self.controls.mode = chosen.mode
            self.controls.step(now_s, seconds, self._own_body(now_s))
        if station.setup is not (self.stage and self.stage.setup):
            stage, self.stage = self.stage, None
            if stage:
                stage.close()
            self.stage = _Stage(station.setup, self.viewport, sound=self._sound) if station.setup else None
            redraw_panels(pictures_too=True)
        elif self.stage:
            self.stage.show(station, now_s, seconds, through_eyes=chosen.view == "eyes")

    def handle(self, event: bpy.types.Event) -> bool:
        return self.stage is not None and self.keys.take(event)

    def use_devices(self, chosen: Any) -> None:
        if self._role == PUPPETEER:
            self.controls.use_gamepad(chosen.gamepad)
            if chosen.body and CHOSEN.choices.devices and STATE.sensors is None:
                connect()
            self.controls.use_body(chosen.puppeteer if chosen.body and CHOSEN.choices.devices else None)

    def close(self, *, remove_stage: bool = True) -> None:
        self.controls.close()
        self.station.close()
        if self.stage:
            self.stage.close(remove_stage=remove_stage)

    def _own_body(self, now_s: float) -> Observation:
        if (hub := STATE.sensors) is None:
            return Observation()
        hub.poll(now_s)
        return hub.fusion.merge(Observation(), now_s)
