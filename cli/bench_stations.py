"""For the benchmarks: a lesson in real time, with stations in processes of their own, on loopback."""

import math
import random
import statistics
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from functools import cache
from pathlib import Path

from ..base.blender import require_bpy
from ..base.errors import AffectStageError
from ..base.observation import TICK_HZ, TICK_S, Observation
from ..clips.standard import BONES
from ..link.controls import Controls
from ..link.host import Host
from ..link.relay import Relay
from ..link.roles import OBSERVER, PUPPETEER
from ..link.station import Station
from ..session.core import Frame
from ..session.headless import scripted
from ..session.realtime import RealtimeRun
from ..session.recorder import Recorder
from ..session.setup import new_setup

BONES_KBIT_S = 5 * (4 * len(BONES) + 3) * 32 * 30 / 1000
"""Five skeletons' quaternions and hips, in 32 bits, 30 times a second, with no headers."""
_PATIENCE_S = 60.0


class _Lesson:
    def __init__(self, folder: Path, cleanup: ExitStack) -> None:
        self._cleanup, self.host = cleanup, cleanup.enter_context(closing(Host(port=0)))
        self.setup = new_setup("classroom", {"duration_s": 3600})
        self.run = RealtimeRun(Recorder(folder, self.setup, "", "benchmark"), [])
        cleanup.callback(self.run.recorder.abandon)
        self._teacher, self._due_s = scripted(self.run.recorder.core, "attentive"), 0.0
        self.stations: list[Station] = []
        self.host.begin(self.run)
        self.until(lambda: self.host.codes)

    def join(self, role: str, address: str = "") -> Station:
        station = Station(address or self.host.address, str(self.host.codes[role]))
        self.stations.append(self._cleanup.enter_context(closing(station)))
        return station

    def until(self, condition: Callable[[], object]) -> None:
        began_s = time.perf_counter()
        while not condition():
            if time.perf_counter() > began_s + _PATIENCE_S:
                faults = (*self.host.faults, *(fault for station in self.stations for fault in station.faults))
                raise AffectStageError(f"The benchmark's stations did not join. {' '.join(faults)}")
            self.wait()
            self.tick()

    def wait(self) -> None:
        """Until the next tick is due. Other computers' work is done meanwhile."""
        for station in self.stations:
            station.poll(time.perf_counter())
        self._due_s = max(self._due_s + TICK_S, time.perf_counter())
        time.sleep(max(0.0, self._due_s - time.perf_counter()))

    def tick(self) -> tuple[Observation, list[Frame]]:
        seen = next(self._teacher)
        self.host.poll(time.perf_counter(), TICK_S, seen)
        return seen, self.run.advance(TICK_S, seen)


@contextmanager
def _lesson() -> Iterator[_Lesson]:
    with tempfile.TemporaryDirectory() as scratch, ExitStack() as cleanup:
        yield _Lesson(Path(scratch), cleanup)


@cache
def control_kbit_s() -> float:
    """All that a puppeteer sends, with every header and acknowledgement, while the hands never rest.

    They go round the five pupils, and trigger a behaviour or steer the class every second.
    """
    with _lesson() as lesson, closing(Relay(int(lesson.host.address.rpartition(":")[2]))) as relay:
        station = lesson.join(PUPPETEER, relay.address)
        lesson.until(lambda: station.setup)
        controls, before, began_s = Controls(station), relay.bytes_up, time.perf_counter()
        controls.mode = "all"
        for tick in range(20 * TICK_HZ):
            if tick % (2 * TICK_HZ) == 0:
                controls.take_next(1)
                controls.act(0)
            elif tick % TICK_HZ == 0:
                station.order("steer", avatars=controls.avatars, mood=[0.4, -0.2, 0.1])
            controls.point = controls.face = 0.8 * math.sin(tick / 40), 0.6 * math.cos(tick / 27)
            controls.is_flapping = True
            controls.step(time.perf_counter(), TICK_S, Observation())
            lesson.wait()
            lesson.tick()
        return 8 * (relay.bytes_up - before) / 1000 / (time.perf_counter() - began_s)


def move_latency() -> tuple[float, float]:
    """From a key to the end of the first tick whose Intent has that pose: the 95th percentile."""
    with _lesson() as lesson:
        station, chance, waits = lesson.join(PUPPETEER), random.Random(1), []
        lesson.until(lambda: station.setup)
        controls, actors = Controls(station), lesson.run.recorder.core.world.actors
        controls.take(0)
        lesson.until(lambda: actors[0].puppet)
        for press in range(100):
            controls.is_flapping = press % 2 == 1  # Half of them come while other moves are streaming.
            for _ in range(chance.randrange(12, 24)):
                controls.step(time.perf_counter(), TICK_S, Observation())
                lesson.wait()
                lesson.tick()
            time.sleep(chance.uniform(0.0, 0.7 * TICK_S))  # A key comes at any moment of a tick.
            pose, pressed_s = controls.poses[place := press % len(controls.poses)], time.perf_counter()
            controls.strike_pose(place)
            is_shown = False
            while not is_shown and time.perf_counter() < pressed_s + 1.0:
                controls.step(time.perf_counter(), TICK_S, Observation())
                lesson.wait()
                is_shown = any(one.intents[0].clips[-1].name == pose for one in lesson.tick()[1])
            waits.append(1000 * (time.perf_counter() - pressed_s))
        return statistics.quantiles(waits, n=20)[-1], 3000 * TICK_S


def ten_observers() -> tuple[float, float]:
    """The trainee's whole tick, to the deformed meshes. Its twin has opened no station, and they take turns."""
    require_bpy()
    from ..stage.theatre import Theatre

    with _lesson() as watched, _lesson() as alone, ExitStack() as cleanup:
        alone.host.close()
        theatre = Theatre(watched.setup)
        cleanup.callback(theatre.remove)
        theatre.go_live()
        observers = [watched.join(OBSERVER) for _ in range(10)]
        watched.until(lambda: all(one.playout and one.playout.time_s for one in observers))
        while alone.run.recorder.core.world.tick < watched.run.recorder.core.world.tick:
            alone.tick()
        spent = [0.0, 0.0]
        for turn in range(turns := 120):
            which, lesson = ((0, watched), (1, alone))[turn % 2]
            for _ in range(ticks := TICK_HZ // 3):
                watched.wait()
                start_s = time.perf_counter()
                seen, frames = lesson.tick()
                for frame in frames:
                    theatre.show(frame.intents, seen.head, TICK_S)
                theatre.scene.view_layers[0].update()
                spent[which] += (time.perf_counter() - start_s) * 2000 / turns / ticks
        return spent[0], spent[1]
