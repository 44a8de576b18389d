import atexit
import csv
import importlib.util
import math
import os
import subprocess
import sys
import time
from itertools import count
from pathlib import Path

import numpy as np
import pytest
from hypothesis import HealthCheck, settings

_configs = count()
ROOT = Path(__file__).resolve().parent.parent

# This clone is the package under test, whatever its folder is called and whatever else is installed.
_spec = importlib.util.spec_from_file_location("affect_stage", ROOT / "__init__.py")
affect_stage = sys.modules["affect_stage"] = importlib.util.module_from_spec(_spec)
_spec.loader.exec_module(affect_stage)

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    max_examples=int(os.environ.get("AFFECT_STAGE_EXAMPLES", "50")),
    suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow],
)
settings.load_profile("seeded")


def pytest_sessionfinish(session, exitstatus):
    """The `bpy` module hangs at exit if anything still refers to it, as a kept traceback does. So exit before that."""
    if (bpy := sys.modules.get("bpy")) and not bpy.app.binary_path:

        def leave():
            sys.stdout.flush()
            sys.stderr.flush()
            os._exit(int(exitstatus))

        atexit.register(leave)


@pytest.fixture(autouse=True)
def own_config(tmp_path_factory, monkeypatch):
    """No test reads or writes the sensors that this computer's user has chosen."""
    monkeypatch.setenv("AFFECT_STAGE_CONFIG", str(tmp_path_factory.getbasetemp() / f"config-{next(_configs)}"))


class Run:
    """A recording, read as an outside script would read it."""

    def __init__(self, folder, summary):
        self.folder, self.summary = folder, summary

    def rows(self, name):
        with (self.folder / name).open(encoding="utf-8", newline="") as file:
            return list(csv.DictReader(file))

    def column(self, name):
        return [row[name] for row in self.rows("avatars.csv")]

    def last(self, name):
        return float(self.column(name)[-1])

    def details(self, event):
        return [row["detail"] for row in self.rows("events.csv") if row["event"] == event]


@pytest.fixture
def write(tmp_path):
    def write(content, name="input.csv"):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return tmp_path / name

    return write


@pytest.fixture
def visit(tmp_path, write):
    """Runs a scene on a script, or on `path`, a function from seconds to a trace's cells."""
    numbers = count()

    def visit(script=None, seconds=None, *, path=None, seed=0, participant="", scene="proxemics", **settings):
        folder = tmp_path / f"run{next(numbers)}"
        source = {"script": script, "seconds": seconds}
        if path:
            rows = [{"time_s": step / 30, "x": 0, "z": 1.6, **path(step / 30)} for step in range(seconds * 30 + 1)]
            lines = [",".join(rows[0]), *(",".join(map(str, row.values())) for row in rows)]
            source = {"input": write("\n".join(lines))}
        options = {"seed": seed, "participant": participant, "settings": settings}
        return Run(folder, affect_stage.run(scene, folder, **source, **options))

    return visit


@pytest.fixture(scope="session")
def standing():
    """The joints of someone who stands before a level sensor 1 m high. `offsets` bend joints: right, ahead and up."""
    from affect_stage.base.joints import NAMES, PARENTS, PARENTS_FIRST, USUAL_OFFSETS

    def standing(x=0.0, z=2.5, turn_deg=0.0, **offsets):
        own = np.zeros((len(NAMES), 3))
        for joint in PARENTS_FIRST[1:]:
            own[joint] = own[PARENTS[joint]] + offsets.get(NAMES[joint], USUAL_OFFSETS[joint])
        sin, cos = math.sin(math.radians(turn_deg)), math.cos(math.radians(turn_deg))
        right, ahead, up = own.T
        return np.column_stack((x + right * cos - ahead * sin, up - 0.08, z - right * sin - ahead * cos))

    return standing


@pytest.fixture
def skeleton_trace(write):
    """Writes a trace of `body`, a function from seconds to joints."""
    from affect_stage.sensors.skeleton_csv import HEADER

    def skeleton_trace(body, seconds):
        rows = ([step / 30, *body(step / 30).ravel()] for step in range(round(seconds * 30) + 1))
        return write("\n".join([HEADER, *(",".join(f"{cell:.4f}" for cell in row) for row in rows)]), "skeleton.csv")

    return skeleton_trace


@pytest.fixture(scope="session")
def until():
    """Does `work` again and again until `condition` holds. Its patience is no measure of speed."""

    def until(condition, work=lambda: None):
        deadline = time.monotonic() + 60
        while not condition():
            assert time.monotonic() < deadline, "gave up waiting"
            time.sleep(0.004)
            work()

    return until


@pytest.fixture
def command(tmp_path):
    """Runs `affect-stage` in a process of its own."""

    def command(*arguments, wait=True):
        words = [sys.executable, "-P", str(ROOT / "__main__.py"), "--", *map(str, arguments)]
        if not wait:
            return subprocess.Popen(words, cwd=tmp_path, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        return subprocess.run(words, cwd=tmp_path, capture_output=True, text=True, timeout=600, check=False)

    return command


@pytest.fixture
def blender():
    """`bpy`, with the factory's start-up file."""
    import bpy

    bpy.ops.wm.read_factory_settings()
    return bpy


@pytest.fixture(scope="session")
def walk():
    """A built-in walk as a Take."""
    from affect_stage.clips.repertoire import take_of

    return take_of("walk", None)


@pytest.fixture(scope="session")
def downloads(tmp_path_factory):
    """A folder with two clips as BVH files."""
    folder = tmp_path_factory.mktemp("downloads")
    affect_stage.export_clip("walk", None, folder / "stroll.bvh")
    affect_stage.export_clip("greet_warm", None, folder / "Hello, there.bvh")
    return folder


@pytest.fixture
def chosen(blender, tmp_path):
    """The add-on's values, once it is registered."""
    affect_stage.register()
    chosen = blender.context.scene.affect_stage
    chosen.display, chosen.recordings_folder = "DESKTOP", str(tmp_path / "recordings")
    yield chosen
    affect_stage.unregister()


@pytest.fixture
def state(chosen):
    from affect_stage.operators.state import STATE

    return STATE


@pytest.fixture
def buttons(blender, chosen):
    return blender.ops.affect_stage


@pytest.fixture
def belongings(blender):
    kinds = "scenes", "objects", "meshes", "materials", "images", "actions", "curves", "sounds", "node_groups"
    return lambda: {kind: sorted(getattr(blender.data, kind).keys()) for kind in kinds}


@pytest.fixture(scope="session")
def syllables():
    """A sung "ba ba ba" at `hz` syllables a second, over a faint hiss. Its pitch wanders by `spread_st`."""

    def syllables(seconds, hz=4.0, pitch_hz=140.0, spread_st=2.0, level=0.1, rate=16_000, pauses=()):
        times = np.arange(round(seconds * rate)) / rate
        phase = 2 * np.pi * np.cumsum(pitch_hz * 2 ** (spread_st * 2**0.5 * np.sin(5 * times) / 12)) / rate
        voice = sum(np.sin(harmonic * phase) / harmonic for harmonic in range(1, 10)) * np.sin(np.pi * hz * times) ** 2
        for start_s, end_s in pauses:
            voice[(start_s <= times) & (times < end_s)] = 0
        return (level * (voice + 0.002 * np.random.default_rng(0).standard_normal(len(times)))).astype(np.float32)

    return syllables


@pytest.fixture
def no_recogniser(monkeypatch):
    """As a source install with no network, which takes its pace from syllables."""
    monkeypatch.setattr("affect_stage.sound.speech.words.recogniser", lambda: None)


@pytest.fixture(scope="session")
def short_words():
    """A witness's lines at 16 kHz, and how many words they hold."""
    import soxr

    from affect_stage.session.setup import new_setup
    from affect_stage.sound.library import RATE
    from affect_stage.sound.spoken import load_spoken, source_of

    lines = [line for name, line in new_setup("eyewitness", {}).materials["lines"].items() if "anna" in name][:8]
    samples = np.concatenate([np.pad(load_spoken(source_of(line["sound"]), 1), (0, RATE // 2)) for line in lines])
    return soxr.resample(samples, RATE, 16_000), sum(len(line["text"].split()) for line in lines)


@pytest.fixture
def sound_file(tmp_path):
    import soundfile

    def sound_file(samples, name="talk.wav", rate=16_000, **options):
        soundfile.write(tmp_path / name, samples, rate, **options)
        return tmp_path / name

    return sound_file
