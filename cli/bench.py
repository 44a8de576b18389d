"""The benchmarks, each with its baseline and its target."""

import random
import tempfile
import time
from collections.abc import Callable, Sequence
from functools import partial
from itertools import cycle
from typing import Any, NamedTuple

from .. import api
from ..base.blender import require_bpy
from ..base.errors import unknown_name
from ..base.observation import TICK_S
from ..base.progress import announce
from ..behaviour.clip_choice import ClipChooser
from ..clips.index import ClipInfo
from ..coaching.fuzzy.evaluator import Evaluator
from ..coaching.fuzzy.reference import Reference, random_evidence
from ..coaching.fuzzy.rule_file import parse_rules, rules_text
from ..emotion_model.emotions import load_emotion_table
from .bench_appraisal import one_event
from .bench_export import exports_of_200_and_20
from .bench_frames import PLAYS, slow_frame
from .bench_stations import BONES_KBIT_S, control_kbit_s, move_latency, ten_observers
from .bench_ticks import (
    against_one_character,
    change_of_place,
    crowd_tick,
    dog_tick,
    one_character,
    park_tick,
    recording_tick,
    sensors_tick,
)
from .bench_turns import in_turns
from .bench_video import video_and_bare_render


class Benchmark(NamedTuple):
    measure: Callable[[], tuple[float, float]]
    """Our milliseconds and the baseline's."""
    baseline: str
    most_ratio: float
    unit: str = "ms"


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

    in_turns(ours, plain, 1, warm_up)
    return in_turns(ours, plain, turns, calls)


def _fuzzy() -> tuple[float, float]:
    rules, chance = parse_rules(rules_text(""), ""), random.Random(1)
    cases = [random_evidence(rules, chance, tracked=1.0) for _ in range(200)]
    ours, theirs, our_cases, their_cases = Evaluator(rules), Reference(rules), cycle(cases), cycle(cases)
    theirs.verdicts(cases[0])
    return in_turns(lambda: ours.verdicts(next(our_cases)), lambda: theirs.verdicts(next(their_cases)), 4, 50)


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
        return in_turns(lambda: chooser.choose("idle", next(moods), "1"), bare_update, 20, 50)


def _appraisal() -> tuple[float, float]:
    require_bpy()
    from ..stage.yardstick import yardstick

    with yardstick() as bare_update:
        bare_update()
        return in_turns(one_event(1000), bare_update, 20, 10)


def _appraisal_growth() -> tuple[float, float]:
    many_ms, few_ms = in_turns(one_event(8000), one_event(1000), 10, 10)
    return many_ms, 8 * few_ms


def _retarget() -> tuple[float, float]:
    require_bpy()
    from ..stage.importing.trial import import_and_retarget

    with import_and_retarget() as (blenders_import, retarget):
        in_turns(retarget, blenders_import, 1, 1)
        return in_turns(retarget, blenders_import, 4, 1)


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
    "one_character": Benchmark(one_character, "a yardstick", 3.0),
    "recording": Benchmark(recording_tick, "the tick with no recorder", 1.1),
    "sensors": Benchmark(sensors_tick, "the one-character tick", 0.25),
    "own_body": Benchmark(partial(against_one_character, "proxemics", "demo"), "the one-character tick", 2.0),
    "surrounded": Benchmark(
        partial(against_one_character, "territory", "calm", variant="surrounded"), "the one-character tick", 6.0
    ),
    "fuzzy": Benchmark(_fuzzy, "scikit-fuzzy", 1 / 100),
    "crowd_30": Benchmark(partial(crowd_tick, 30, 30), "30 plain characters", 0.25),
    "crowd_200": Benchmark(partial(crowd_tick, 200, 10), "10 plain characters", 1.0),
    "dog": Benchmark(dog_tick, "a yardstick", 2.0),
    "park": Benchmark(park_tick, "a yardstick", 4.0),
    "change_of_place": Benchmark(change_of_place, "a yardstick", 12.0),
    **{
        f"frame_{name}": Benchmark(partial(slow_frame, play), "a yardstick", play.most_yardsticks)
        for name, play in PLAYS.items()
    },
    "clip_choice": Benchmark(_clip_choice, "a yardstick", 0.1),
    "appraisal": Benchmark(_appraisal, "a yardstick", 5.0),
    "appraisal_growth": Benchmark(_appraisal_growth, "eight events for 1,000", 1.2),
    "control": Benchmark(lambda: (control_kbit_s(), 20.0), "the budget", 1.0, "kbit/s"),
    "control_bones": Benchmark(lambda: (control_kbit_s(), BONES_KBIT_S), "sending the bones", 1 / 20, "kbit/s"),
    "move_latency": Benchmark(move_latency, "three ticks", 1.0),
    "observers": Benchmark(ten_observers, "the tick with no stations", 1.1),
    "retarget": Benchmark(_retarget, "Blender's import", 2.0),
    "export": Benchmark(_export, "ten exports of 20 participants", 1.2),
    "video": Benchmark(partial(video_and_bare_render, in_turns), "Blender's bare render", 1.3),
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
