import json
import subprocess
import sys
from pathlib import Path

import pytest
from pytest import approx

import affect_stage

ROOT = Path(affect_stage.__file__).parent


def test_feel(command, write):
    events = write("time_s,emotion,intensity\n0,Fear,1\n5,fear,1\n")
    felt = json.loads(command("feel", "--personality", "-0,0,0,0,1", "--events", events, "--json").stdout)
    assert felt["default_mood"] == approx([-0.19, 0.57, 0])
    assert (felt["octant"], felt["closest_emotion"], felt["emotions"][0]["name"]) == ("anxious", "fear", "fear")


def test_scenes(command):
    scene = {scene["name"]: scene for scene in json.loads(command("scenes", "--json").stdout)}["proxemics"]
    assert (scene["name"], scene["settings"]["social_m"], scene["scripts"][0]) == ("proxemics", 3.66, "polite")
    assert "social_m=3.66" in command("scenes").stdout


def test_run_report_and_replay(command, tmp_path):
    ran = command("run", "proxemics", "--out", "é run", "--seconds", 2, "--set", "avatar=man", "--json")
    assert json.loads(ran.stdout) == json.loads(command("report", "é run", "--json").stdout)
    assert command("replay", "é run", "--check").returncode == 0
    (tmp_path / "é run" / "events.csv").write_text("time_s,source,event,detail\n")
    assert command("replay", "é run", "--check").returncode == 1


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("run proxemix --out new", "Did you mean 'proxemics'?"),
        ("run proxemics --out new --set sozial_m=3", "Did you mean 'social_m'?"),
        ("run proxemics --out new --set rings", "NAME=VALUE"),
        ("run proxemics --out new --script polit", "Did you mean 'polite'?"),
        ("run proxemics --out new --input missing.csv", "missing.csv: cannot be read"),
        ("run proxemics --out new --seconds nan", "Give a number"),
        ("run proxemics --out new --seed -1", "whole number"),
        ("run proxemics", "--out"),
        ("feel --personality=2,0,0,0,0", "openness"),
        ("report new", "not a recording"),
        ("bench mind", "Did you mean 'minds'?"),
        ("live proxemics --set social_m=9", "out of order"),
        ("vidoe new", "Did you mean 'video'?"),
    ],
)
def test_bad_input_is_one_line_and_status_2(line, advice, command, tmp_path):
    done = command(*line.split(), "--json")
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert advice in done.stderr and not list(tmp_path.iterdir())


def modules_after(code, folder):
    load = f"import runpy; runpy.run_path({str(ROOT / 'tests' / 'conftest.py')!r}); import sys, affect_stage"
    words = [sys.executable, "-P", "-c", f"{load}; {code}; print(*sys.modules)"]
    return set(
        subprocess.run(words, cwd=folder, capture_output=True, text=True, check=True, timeout=120).stdout.split()
    )


def test_run_needs_no_bpy(tmp_path):
    loaded = modules_after("affect_stage.run('proxemics', 'out', seconds=1); affect_stage.replay('out')", tmp_path)
    assert "affect_stage.session.core" in loaded and not loaded & {"bpy", "PIL"}


def test_registering_loads_nothing_heavy_and_python_still_exits(tmp_path):
    loaded = modules_after("affect_stage.register()", tmp_path)
    assert "affect_stage.panels.main" in loaded and not loaded & {"scipy", "sklearn", "PIL"}


def test_json_is_alone_on_stdout_while_blender_renders(command, visit):
    folder = visit("demo", 0.2).folder
    done = command("video", folder, "--height", 90, "--json")
    assert json.loads(done.stdout) == {"video": str(folder / "video.mp4")} and "Frames: 5 of 5" in done.stderr


def test_doctor_says_what_vr_lacks(command, monkeypatch):
    monkeypatch.setenv("XR_RUNTIME_JSON", "gone.json")
    checks = {check["name"]: check for check in json.loads(command("doctor", "--json").stdout)}
    assert checks["bpy"]["ok"] and not checks["openxr"]["ok"]


def test_bench_gives_both_times(command):
    (row,) = json.loads(command("bench", "run", "--json").stdout)
    assert (row["name"], row["baseline_ms"], row["ratio"]) == ("run", 120_000, row["ours_ms"] / 120_000)
