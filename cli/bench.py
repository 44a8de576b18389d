"""Benchmarks. Each is timed in turns with its baseline, so that a busy machine slows both."""

import random
import statistics
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import partial
from itertools import cycle
from pathlib import Path
from typing import Any, NamedTuple

from .. import api
from ..base.blender import require_bpy
from ..base.errors import unknown_name
from ..base.observation import TICK_HZ, TICK_S
from ..base.progress import announce
from ..behaviour.clip_choice import ClipChooser
from ..behaviour.dog_rehearsal import DogRehearsal
from ..clips.dogs.builtin import dog_index
from ..clips.index import ClipInfo
from ..coaching.fuzzy.evaluator import Evaluator
from ..coaching.fuzzy.reference import Reference, random_evidence
from ..coaching.fuzzy.rule_file import parse_rules, rules_text
from ..dogs.kennel import DOGS
from ..emotion_model.emotions import load_emotion_table
from ..session.headless import scripted
from ..session.recorder import Recorder
from ..session.setup import new_setup
from .bench_appraisal import one_event
from .bench_export import exports_of_200_and_20
from .bench_sensors import simulated_sensors
from .bench_stations import BONES_KBIT_S, control_kbit_s, move_latency, ten_observers
from .bench_video import video_and_bare_render


class Benchmark(NamedTuple):
    measure: Callable[[], tuple[float, float]]
    """Our milliseconds and the baseline's."""
    baseline: str
    most_ratio: float
    unit: str = "ms"


def _in_turns(
    ours: Callable[[], object], baseline: Callable[[], object], turns: int, calls: int
) -> tuple[float, float]:
    """Mean milliseconds a call, over all of the turns."""
    spent: tuple[list[float], list[float]] = [], []
    for _ in range(turns):
        for work, times in zip((ours, baseline), spent, strict=True):
            start = time.perf_counter()
            for _ in range(calls):
                work()
            times.append((time.perf_counter() - start) * 1000 / calls)
    return statistics.fmean(spent[0]), statistics.fmean(spent[1])


def _minds() -> tuple[float, float]:
    chance, count, warm_up, turns, calls = random.Random(1), 1000, 60, 8, 15
    personalities = [[chance.uniform(-1, 1) for _ in range(5)] for _ in range(count)]
    names, tenth = list(load_emotion_table("").kinds), count // 10
    ticks = [
        (chance.sample(range(count), tenth), chance.choices(names, k=tenth), [chance.random() for _ in range(tenth)])
        for _ in range(warm_up + turns * calls)
    ]
    together, alone = api.Minds(personalities), [api.Mind(personality) for personality in personalities]
    our_ticks, plain_ticks = iter(ticks), iter(ticks)

    def ours() -> None:
        together.feel(*next(our_ticks), "an event")
        together.advance(TICK_S)

    def plain() -> None:
        for row, emotion, intensity in zip(*next(plain_ticks), strict=True):
            alone[row].feel(emotion, intensity, "an event")
        for mind in alone:
            mind.advance(TICK_S)

    _in_turns(ours, plain, 1, warm_up)
    return _in_turns(ours, plain, turns, calls)


@contextmanager
def _ticking(
    scene: str, script: str, *, own_body: bool = False, recorded: bool = True, **changes: object
) -> Iterator[Callable[[], None]]:
    """Yields a whole tick, from Observation to deformed mesh."""
    require_bpy()
    from ..stage.own_body.avatar import OwnAvatar
    from ..stage.theatre import Theatre

    setup = new_setup(scene, changes)
    theatre = Theatre(setup)
    with tempfile.TemporaryDirectory() as scratch, ExitStack() as cleanup:
        cleanup.callback(theatre.remove)
        with theatre.building():
            avatar = OwnAvatar(setup, theatre.collection, headless=True) if own_body else None
        recorder = Recorder(Path(scratch), setup, "", "benchmark")
        cleanup.callback(recorder.abandon)
        step = recorder.tick if recorded else recorder.core.tick
        observations, view_layer = scripted(recorder.core, script), theatre.scene.view_layers[0]

        def tick() -> None:
            observation = next(observations)
            frame = step(observation)
            for cue in frame.cues:
                theatre.take(cue)
            theatre.show(frame.intents, observation.head, TICK_S)
            theatre.show_crowd(frame.tick * TICK_S, observation.head)
            theatre.follow(frame.tick * TICK_S, observation, observation.head)
            if avatar:
                avatar.show(observation, TICK_S)
            view_layer.update()

        tick()
        yield tick


def _one_character() -> tuple[float, float]:
    with _ticking("proxemics", "demo") as tick:
        from ..stage.yardstick import yardstick

        with yardstick() as bare_update:
            _in_turns(tick, bare_update, 1, 10)
            return _in_turns(tick, bare_update, 50, TICK_HZ // 2)


def _against_one_character(scene: str, script: str, **changes: Any) -> tuple[float, float]:
    with _ticking(scene, script, own_body=True, **changes) as ours, _ticking("proxemics", "demo") as alone:
        return _in_turns(ours, alone, 40, TICK_HZ // 2)


def _recording() -> tuple[float, float]:
    """The two play the same visit in step. They take turns tick by tick, since the difference is small."""
    with _ticking("proxemics", "demo") as ours, _ticking("proxemics", "demo", recorded=False) as unrecorded:
        return _in_turns(ours, unrecorded, 50 * TICK_HZ, 1)


def _crowd(audience: int, plain: int) -> tuple[float, float]:
    with _ticking("presentation", "uneven", audience=audience, talk_s=600) as tick:
        from ..stage.yardstick import yardstick

        with yardstick(plain) as plain_update:
            _in_turns(tick, plain_update, 1, 10)
            return _in_turns(tick, plain_update, 20, TICK_HZ // 2)


def _park() -> tuple[float, float]:
    """Two minutes of play, with the teddy and the butterflies."""
    with _ticking("companion", "playful", start_at="park", play_s=125) as tick:
        from ..stage.yardstick import yardstick

        with yardstick() as bare_update:
            _in_turns(tick, bare_update, 1, 10)
            return _in_turns(tick, bare_update, 240, TICK_HZ // 2)


def _dog() -> tuple[float, float]:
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

        _in_turns(tick, bare_update, 1, 10)
        return _in_turns(tick, bare_update, 20, TICK_HZ // 2)


def _fuzzy() -> tuple[float, float]:
    rules, chance = parse_rules(rules_text(""), ""), random.Random(1)
    cases = [random_evidence(rules, chance, tracked=1.0) for _ in range(200)]
    ours, theirs, our_cases, their_cases = Evaluator(rules), Reference(rules), cycle(cases), cycle(cases)
    theirs.verdicts(cases[0])
    return _in_turns(lambda: ours.verdicts(next(our_cases)), lambda: theirs.verdicts(next(their_cases)), 4, 50)


def _sensors() -> tuple[float, float]:
    with _ticking("proxemics", "demo") as tick, simulated_sensors() as (send, read):
        spent = [0.0, 0.0]
        for _ in range(ticks := 20 * TICK_HZ):
            send()  # The drivers' work, which a run leaves to other processes.
            for which, work in enumerate((read, tick)):
                start = time.perf_counter()
                work()
                spent[which] += (time.perf_counter() - start) * 1000 / ticks
        return spent[0], spent[1]


def _clip_choice() -> tuple[float, float]:
    require_bpy()
    from ..stage.yardstick import yardstick

    chance = random.Random(1)

    def anywhere() -> api.Mood:
        return api.Mood(*(chance.uniform(-1, 1) for _ in range(3)))

    chooser = ClipChooser([ClipInfo(str(number), anywhere(), ("idle",), 1.0, True) for number in range(5000)], chance)
    moods = cycle([anywhere() for _ in range(100)])
    with yardstick() as bare_update:
        bare_update()
        return _in_turns(lambda: chooser.choose("idle", next(moods), "1"), bare_update, 20, 50)


def _appraisal() -> tuple[float, float]:
    require_bpy()
    from ..stage.yardstick import yardstick

    with yardstick() as bare_update:
        bare_update()
        return _in_turns(one_event(1000), bare_update, 20, 10)


def _appraisal_growth() -> tuple[float, float]:
    many_ms, few_ms = _in_turns(one_event(8000), one_event(1000), 10, 10)
    return many_ms, 8 * few_ms


def _retarget() -> tuple[float, float]:
    require_bpy()
    from ..stage.importing.trial import import_and_retarget

    with import_and_retarget() as (blenders_import, retarget):
        _in_turns(retarget, blenders_import, 1, 1)
        return _in_turns(retarget, blenders_import, 4, 1)


def _export() -> tuple[float, float]:
    """In processor time: a turn lasts seconds, in which the machine's load changes."""
    with exports_of_200_and_20() as works:
        spent = [0.0, 0.0]
        for which in (0, 1, 1, 0):
            start = time.process_time()
            works[which]()
            spent[which] += (time.process_time() - start) * 1000 / 2
        return spent[0], spent[1]


def _run() -> tuple[float, float]:
    with tempfile.TemporaryDirectory() as scratch:
        start = time.perf_counter()
        summary = api.run("proxemics", scratch)
        return (time.perf_counter() - start) * 1000, summary["seconds"] * 1000


BENCHMARKS = {
    "minds": Benchmark(_minds, "plain Python", 1 / 30),
    "one_character": Benchmark(_one_character, "a yardstick", 3.0),
    "recording": Benchmark(_recording, "the tick with no recorder", 1.1),
    "sensors": Benchmark(_sensors, "the one-character tick", 0.25),
    "own_body": Benchmark(partial(_against_one_character, "proxemics", "demo"), "the one-character tick", 2.0),
    "surrounded": Benchmark(
        partial(_against_one_character, "territory", "calm", variant="surrounded"), "the one-character tick", 6.0
    ),
    "fuzzy": Benchmark(_fuzzy, "scikit-fuzzy", 1 / 100),
    "crowd_30": Benchmark(partial(_crowd, 30, 30), "30 plain characters", 0.25),
    "crowd_200": Benchmark(partial(_crowd, 200, 10), "10 plain characters", 1.0),
    "dog": Benchmark(_dog, "a yardstick", 2.0),
    "park": Benchmark(_park, "a yardstick", 4.0),
    "clip_choice": Benchmark(_clip_choice, "a yardstick", 0.1),
    "appraisal": Benchmark(_appraisal, "a yardstick", 5.0),
    "appraisal_growth": Benchmark(_appraisal_growth, "eight events for 1,000", 1.2),
    "control": Benchmark(lambda: (control_kbit_s(), 20.0), "the budget", 1.0, "kbit/s"),
    "control_bones": Benchmark(lambda: (control_kbit_s(), BONES_KBIT_S), "sending the bones", 1 / 20, "kbit/s"),
    "move_latency": Benchmark(move_latency, "three ticks", 1.0),
    "observers": Benchmark(ten_observers, "the tick with no stations", 1.1),
    "retarget": Benchmark(_retarget, "Blender's import", 2.0),
    "export": Benchmark(_export, "ten exports of 20 participants", 1.2),
    "video": Benchmark(partial(video_and_bare_render, _in_turns), "Blender's bare render", 1.3),
    "run": Benchmark(_run, "real time", 1 / 20),
}


def run_benchmarks(names: Sequence[str]) -> list[dict[str, Any]]:
    if wrong := [name for name in names if name not in BENCHMARKS]:
        raise unknown_name("benchmark", wrong[0], BENCHMARKS)
    results = []
    for name in names or BENCHMARKS:
        announce(f"Measuring {name}")
        benchmark = BENCHMARKS[name]
        ours_ms, baseline_ms = benchmark.measure()
        ratio, most = ours_ms / baseline_ms, benchmark.most_ratio
        verdict = f"{ratio:.2f} times, of at most {most:g}"
        if most < 1:
            verdict = (
                f"{1 / ratio:.0f} times {'faster' if benchmark.unit == 'ms' else 'less'}, of at least {1 / most:.0f}"
            )
        results.append(
            {
                "name": name,
                "ours_ms": ours_ms,
                "baseline_ms": baseline_ms,
                "unit": benchmark.unit,
                "baseline": benchmark.baseline,
                "ratio": ratio,
                "met": ratio <= most,
                "verdict": verdict,
            }
        )
    return results
