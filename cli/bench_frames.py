"""Benchmarks of the live loop's slowest frames: each scene as Start plays it, with every sensor and its recording."""

import statistics
import tempfile
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, NamedTuple

from ..base.blender import require_bpy
from ..base.errors import AffectStageError
from ..base.observation import TICK_HZ, TICK_S, Head, Observation
from ..scenes.settings import NOBODY
from ..session.frame_cost import FrameCost
from ..session.headless import scripted
from ..session.setup import new_setup
from .bench_sensors import LOST, ROOM, simulated_sensors

if TYPE_CHECKING:
    from ..operators.live import LiveRun

_ALONE, _ANY = 5.0, 12.0
_LEAST_SENSED = 0.95
_TURN, _YARDSTICKS_A_TURN = TICK_HZ // 2, 10


class Play(NamedTuple):
    scene: str
    script: str
    most_yardsticks: float
    seconds: int = 60
    changes: Mapping[str, Any] = MappingProxyType({})


PLAYS = {
    "alone": Play("proxemics", "demo", _ALONE, changes={"own_body": NOBODY}),
    "proxemics": Play("proxemics", "demo", _ANY),
    "territory": Play("territory", "flincher", _ANY),
    "surrounded": Play("territory", "calm", _ANY, changes={"variant": "surrounded"}),
    "presentation": Play("presentation", "uneven", _ANY),
    "full_hall": Play("presentation", "uneven", _ANY, changes={"audience": 300}),
    "peacekeeping": Play("peacekeeping", "wavering", _ANY, 90),
    "eyewitness": Play("eyewitness", "student", _ANY, 90),
    "survival": Play("survival", "watcher", _ANY),
    "classroom": Play("classroom", "attentive", _ANY),
    "companion": Play("companion", "playful", _ANY, 180, {"play_s": 20}),
}


class _ScriptedDisplay:
    """A display whose head and hands are a script's. All else is left to the real one."""

    room = ROOM

    def __init__(self, real: object, first: Observation) -> None:
        self._real, self.due = real, first

    def sample(self, now_s: float, seconds: float) -> Observation:
        return self.due

    def __getattr__(self, name: str) -> Any:
        return getattr(self._real, name)


@contextmanager
def playing(play: Play) -> Iterator[tuple["LiveRun", Iterator[Callable[[], None]]]]:
    """Yields the run and its frames, at 90 Hz by a made-up clock. The participant and the drivers work between them."""
    require_bpy()
    import bpy

    from ..operators.live import LiveRun, Options
    from ..operators.state import STATE

    setup = new_setup(play.scene, play.changes)
    with tempfile.TemporaryDirectory() as scratch, simulated_sensors() as sensors, ExitStack() as cleanup:
        cleanup.callback(vars(STATE).update, sensors=None, microphone=None)
        STATE.sensors, STATE.microphone = sensors.hub, sensors.microphone
        live = LiveRun(bpy.context, setup, Options(Path(scratch), "", "desktop", 1.6, False, False, False))
        cleanup.callback(live.close, "the benchmark")
        live.voice.agreed, live.pace.cost = True, FrameCost(most_shed=0)
        x, y, yaw = setup.layout.start
        head = Head((x, y, 1.6), (yaw, 0.0, 0.0))
        display = vars(live)["display"] = _ScriptedDisplay(live.display, Observation(head))
        sensors.settle()
        live.frame(1.0)

        def frames() -> Iterator[Callable[[], None]]:
            assert live.core
            sensed = []
            for tick, display.due in zip(
                range(1, play.seconds * TICK_HZ), scripted(live.core, play.script), strict=False
            ):
                if live.is_finished:
                    break
                live.commands += display.due.commands
                sensors.send(display.due.head or head)
                yield lambda tick=tick: live.frame(1.0 + (tick + 0.5) * TICK_S)  # type: ignore[misc]
                sensed.append(bool((seen := live.last_sample) and seen.body and all(seen.trackers)))
            if statistics.fmean(sensed) < _LEAST_SENSED:
                raise AffectStageError(LOST)

        yield live, frames()


def frame_times(frames: Iterator[Callable[[], None]]) -> tuple[list[float], list[float]]:
    """The milliseconds of each frame, and of each yardstick that is timed in turns with them."""
    from ..stage.yardstick import yardstick

    ours, bare = [], []
    with yardstick() as bare_update:
        bare_update()
        for number, frame in enumerate(frames):
            ours.append(_milliseconds(frame))
            if number % _TURN == 0:
                bare_update()  # A frame has just pushed it out of the processor's cache.
                bare += [_milliseconds(bare_update) for _ in range(_YARDSTICKS_A_TURN)]
    return ours, bare


def percentile_99(values: list[float]) -> float:
    return statistics.quantiles(values, n=100)[-1]


def slow_frame(play: Play) -> tuple[float, float]:
    with playing(play) as (_, frames):
        ours, bare = frame_times(frames)
    return percentile_99(ours), statistics.fmean(bare)


def _milliseconds(work: Callable[[], None]) -> float:
    start = time.perf_counter()
    work()
    return (time.perf_counter() - start) * 1000
