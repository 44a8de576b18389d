"""Benchmarks of a scene's whole tick."""

import math
import statistics
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from itertools import cycle
from pathlib import Path
from typing import Any

from .. import api
from ..base.blender import require_bpy
from ..base.intent import FadeCue, PlaceCue
from ..base.observation import TICK_HZ, TICK_S, Observation
from ..behaviour.dog_rehearsal import DogRehearsal
from ..clips.dogs.builtin import dog_index
from ..dogs.kennel import DOGS
from ..emotion_model.emotions import load_emotion_table
from ..scenes.companion.settings import CHAPTERS
from ..session.core import Frame
from ..session.headless import scripted
from ..session.recorder import Recorder
from ..session.setup import Setup, new_setup
from .bench_sensors import simulated_sensors
from .bench_turns import in_turns

_Step = Callable[[], tuple[Observation, Frame]]
_Show = Callable[[Observation, Frame], Frame]


@contextmanager
def _stepping(setup: Setup, script: str, *, recorded: bool = True) -> Iterator[_Step]:
    with tempfile.TemporaryDirectory() as scratch, ExitStack() as cleanup:
        recorder = Recorder(Path(scratch), setup, "", "benchmark")
        cleanup.callback(recorder.abandon)
        step, observations = recorder.tick if recorded else recorder.core.tick, scripted(recorder.core, script)
        yield lambda: (observation := next(observations), step(observation))


@contextmanager
def _showing(setup: Setup, *, own_body: bool = False) -> Iterator[_Show]:
    require_bpy()
    from ..stage.own_body.avatar import OwnAvatar
    from ..stage.theatre import Theatre

    theatre = Theatre(setup)
    with ExitStack() as cleanup:
        cleanup.callback(theatre.remove)
        with theatre.building():
            avatar = OwnAvatar(setup, theatre.collection, headless=True) if own_body else None
        theatre.go_live()
        if avatar:
            avatar.go_live()
        view_layer = theatre.scene.view_layers[0]

        def show(observation: Observation, frame: Frame) -> Frame:
            for cue in frame.cues:
                theatre.take(cue)
            theatre.show(frame.intents, observation.head, TICK_S)
            theatre.show_crowd(frame.tick * TICK_S, observation.head)
            theatre.follow(frame.tick * TICK_S, observation, observation.head)
            if avatar:
                avatar.show(observation, TICK_S)
            view_layer.update()
            return frame

        yield show


@contextmanager
def _ticking(scene: str, script: str, *, own_body: bool = False, **changes: object) -> Iterator[Callable[[], Frame]]:
    """Yields a whole tick, from Observation to deformed mesh."""
    setup = new_setup(scene, changes)
    with _showing(setup, own_body=own_body) as show, _stepping(setup, script) as step:
        show(*step())
        yield lambda: show(*step())


def one_character() -> tuple[float, float]:
    with _ticking("proxemics", "demo") as tick:
        from ..stage.yardstick import yardstick

        with yardstick() as bare_update:
            in_turns(tick, bare_update, 1, 10)
            return in_turns(tick, bare_update, 50, TICK_HZ // 2)


def against_one_character(scene: str, script: str, **changes: Any) -> tuple[float, float]:
    with _ticking(scene, script, own_body=True, **changes) as ours, _ticking("proxemics", "demo") as alone:
        return in_turns(ours, alone, 40, TICK_HZ // 2)


def recording_tick() -> tuple[float, float]:
    """The two play the same visit in step. They take turns tick by tick, since the difference is small.

    They change stages every half second: one of two like stages can be quicker by as much as the recording costs.
    """
    setup = new_setup("proxemics", {})
    with ExitStack() as stack:
        stages = [stack.enter_context(_showing(setup)) for _ in range(2)]
        ours, unrecorded = (stack.enter_context(_stepping(setup, "demo", recorded=one)) for one in (True, False))

        def on_changed_stages(ticks: int) -> tuple[float, float]:
            stages.reverse()
            return in_turns(lambda: stages[0](*ours()), lambda: stages[1](*unrecorded()), ticks, 1)

        on_changed_stages(1)
        recorded_times, bare_times = zip(*(on_changed_stages(TICK_HZ // 2) for _ in range(100)), strict=True)
    return statistics.fmean(recorded_times), statistics.fmean(bare_times)


def crowd_tick(audience: int, plain: int) -> tuple[float, float]:
    with _ticking("presentation", "uneven", audience=audience, talk_s=600) as tick:
        from ..stage.yardstick import yardstick

        with yardstick(plain) as plain_update:
            in_turns(tick, plain_update, 1, 10)
            return in_turns(tick, plain_update, 20, TICK_HZ // 2)


def park_tick() -> tuple[float, float]:
    """Two minutes of play, with the teddy and the butterflies."""
    with _ticking("companion", "playful", start_at="park", play_s=125) as tick:
        from ..stage.yardstick import yardstick

        with yardstick() as bare_update:
            in_turns(tick, bare_update, 1, 10)
            return in_turns(tick, bare_update, 240, TICK_HZ // 2)


def change_of_place() -> tuple[float, float]:
    """The longest tick that a participant could see in the first five seconds of a place, in processor time."""
    with _ticking("companion", "playful", play_s=20) as tick:
        from ..stage.yardstick import yardstick

        fade, changed_s, time_s, longest_s, places = FadeCue(), -math.inf, 0.0, 0.0, 1
        while places < len(CHAPTERS) or time_s < changed_s + 5.0:
            start, frame = time.process_time(), tick()
            spent_s, time_s = time.process_time() - start, frame.tick * TICK_S
            for cue in frame.cues:
                fade = cue if isinstance(cue, FadeCue) else fade
                if isinstance(cue, PlaceCue):
                    changed_s, places = time_s, places + 1
            if time_s < changed_s + 5.0 and fade.darkness_at(time_s) < 1.0:
                longest_s = max(longest_s, spent_s)
        with yardstick() as bare_update:
            bare_update()
            start = time.process_time()
            for _ in range(1000):
                bare_update()
            return longest_s * 1000, time.process_time() - start


def dog_tick() -> tuple[float, float]:
    """The stage's share alone, while the dog runs."""
    require_bpy()
    from ..stage.dog import DogCharacter
    from ..stage.ownership import scratch_scene
    from ..stage.yardstick import yardstick

    rehearsal, emotions = (
        DogRehearsal("", DOGS["retriever"], dog_index(), "dog_run", api.Mood(0, 0, 0)),
        load_emotion_table(""),
    )
    intents = cycle([rehearsal.step(TICK_S, api.Mood(0, 0, 0), None, emotions) for _ in range(10 * TICK_HZ)])
    with scratch_scene() as scene, yardstick() as bare_update:
        dog = DogCharacter("retriever", scene.collection)

        def tick() -> None:
            dog.apply(next(intents))
            scene.view_layers[0].update()

        in_turns(tick, bare_update, 1, 10)
        return in_turns(tick, bare_update, 20, TICK_HZ // 2)


def sensors_tick() -> tuple[float, float]:
    with _ticking("proxemics", "demo") as tick, simulated_sensors() as sensors:
        spent = [0.0, 0.0]
        for _ in range(ticks := 20 * TICK_HZ):
            sensors.send()
            sensors.microphone.poll(time.perf_counter())
            for which, work in enumerate((sensors.read_body, tick)):
                start = time.perf_counter()
                work()
                spent[which] += (time.perf_counter() - start) * 1000 / ticks
        return spent[0], spent[1]
