"""The trainee's station and others, each with its real child process, on loopback."""

import csv
import time
from contextlib import ExitStack, closing

import pytest

from affect_stage.base.observation import Head, Observation
from affect_stage.link.controls import Controls
from affect_stage.link.host import Host
from affect_stage.link.relay import Relay
from affect_stage.link.station import Station
from affect_stage.session.realtime import RealtimeRun
from affect_stage.session.recorder import Recorder
from affect_stage.session.setup import new_setup

TEACHER = Observation(Head((0.0, 0.0, 1.65), (0.0, -8.0, 0.0)))


class Lesson:
    def __init__(self, folder, cleanup, until):
        self._cleanup, self._until, self._folder = cleanup, until, folder
        self.host = cleanup.enter_context(closing(Host(port=0)))
        self.stations, self.controls, self.frames, self.run = [], [], [], None
        self._last_s, self._runs = time.perf_counter(), 0
        self.until(lambda: self.host.codes)
        self.port = int(self.host.address.rpartition(":")[2])

    def start(self, scene="classroom", library=None, **settings):
        self._runs += 1
        self.folder, self.frames = self._folder / f"run{self._runs}", []
        self.run = RealtimeRun(Recorder(self.folder, new_setup(scene, settings, 0, library), "P07", "test"), [])
        self._cleanup.callback(self.run.recorder.abandon)
        self.host.begin(self.run)
        self.world = self.run.recorder.core.world
        return self

    def stop(self):
        self.run.end()
        self.host.end()
        self.run = None

    def relay(self, **faults):
        return self._cleanup.enter_context(closing(Relay(self.port, **faults)))

    def call(self, code, relay=None, library=None):
        station = Station(relay.address if relay else self.host.address, str(code), library)
        self.stations.append(self._cleanup.enter_context(closing(station)))
        return station

    def join(self, role, relay=None):
        station = self.call(self.host.codes[role], relay)
        self.until(lambda: station.is_connected and (station.setup or not self.run))
        return station

    def puppeteer(self, relay=None):
        self.controls.append(controls := Controls(station := self.join("puppeteer", relay)))
        return station, controls

    def frame(self):
        now_s = time.perf_counter()
        seconds, self._last_s = now_s - self._last_s, now_s
        for station in self.stations:
            station.poll(now_s)
        for controls in self.controls:
            controls.step(now_s, seconds, Observation())
        self.host.poll(now_s, seconds, TEACHER)
        self.frames += self.run.advance(seconds, TEACHER) if self.run else []

    def until(self, condition):
        self._until(condition, self.frame)

    def wait(self, seconds):
        end_s = time.perf_counter() + seconds
        self.until(lambda: time.perf_counter() > end_s)

    def actor(self, name):
        return next(actor for actor in self.world.actors if actor.name == name)

    def events(self, *kinds):
        """As they are in the recording."""
        self.wait(0.05)
        if self.run:
            self.run.recorder.flush()
            self.run.recorder.scribe.finish()
        with (self.folder / "events.csv").open(encoding="utf-8") as file:
            return [
                (row["source"], row["event"], row["detail"]) for row in csv.DictReader(file) if row["event"] in kinds
            ]


@pytest.fixture
def lesson(tmp_path, until):
    with ExitStack() as cleanup:
        yield Lesson(tmp_path, cleanup, until)
