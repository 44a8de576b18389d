import errno
import os
import sys

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

import affect_stage
from affect_stage import AffectStageError, InputError, replay, report
from affect_stage.base.observation import Observation
from affect_stage.sensors import trace
from affect_stage.session import recording
from affect_stage.session.realtime import RealtimeRun
from affect_stage.session.recorder import Recorder
from affect_stage.session.setup import new_setup
from affect_stage.session.stream_tape import SceneClock

FILE_CALLS = {"open", "mkdir", "flush", "close", "__exit__", "fsync", "replace", "unlink"}


@pytest.mark.parametrize("scene", [scene["name"] for scene in affect_stage.list_scenes()])
def test_a_kill_between_any_two_file_operations_leaves_a_report_or_nothing(tmp_path, scene):
    """A kill leaves the folder as it is at that moment, so each state that it passes through is tried."""
    folder, states = tmp_path / "run", []

    def watch(_frame, event, function):
        if event == "c_return" and function.__name__ in FILE_CALLS and folder.exists():
            state = {
                path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()
            }
            if state and state not in states:
                states.append(state)

    sys.setprofile(watch)
    try:
        affect_stage.run(scene, folder, seconds=1.2)
    finally:
        sys.setprofile(None)
    outcomes = set()
    for number, state in enumerate(states):
        killed = tmp_path / str(number)
        for name, content in state.items():
            (killed / name).parent.mkdir(parents=True, exist_ok=True)
            (killed / name).write_bytes(content)
        if "session.json" in state:
            summary, ticks = report(killed), state["participant.csv"].count(b"\n") - 2
            assert summary["seconds"] >= ticks / 90 - 0.51 and replay(killed) == []
            outcomes.add((summary["status"], summary["ended_by"]))
        else:
            with pytest.raises(InputError, match="nothing is recorded in it"):
                report(killed)
            outcomes.add("never began")
    assert outcomes == {"never began", ("interrupted", None), ("interrupted", "time"), ("complete", "time")}


def test_a_disk_that_fills_in_a_pause_stops_the_run(tmp_path, until):
    resource = pytest.importorskip("resource")
    run = RealtimeRun(Recorder(tmp_path, new_setup("proxemics", {}), "", "test"), [])
    run.advance(0, Observation())
    run.pause()
    run.recorder.write("lsl_pulse.csv", "1,2\n" * 10_000)
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (20_000, limits[1]))
    try:
        with pytest.raises(AffectStageError, match="What was written is kept"):
            until(lambda: False, lambda: run.advance(0.5, Observation()))
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert not run.recorder.is_open and report(tmp_path)["status"] == "interrupted"


def test_a_report_that_finds_the_disk_full_names_its_file_and_keeps_the_old_one(visit, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    folder = visit("demo", 1).folder
    before = {path: path.read_bytes() for path in folder.iterdir()}
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(AffectStageError, match=r"summary\.json: cannot be written \(No space"):
        report(folder)
    assert {path: path.read_bytes() for path in folder.iterdir()} == before


def test_an_outline_is_thin_and_keeps_the_ends_and_a_loss(visit, monkeypatch):
    run = visit(seconds=8, path=lambda t: {"x": "" if 2.1 < t < 2.2 else 0, "y": -3 - t / 4})
    monkeypatch.setattr(recording, "_OUTLINE_TICKS", 20)
    read = recording.Recording(run.folder)
    ((name, thin),), samples = read.outline()[0].items(), read.outline()[1]
    whole, avatar = read.trace.samples, read.avatars()[name]
    assert len(samples) < 30 and len(thin) < 10 and (thin[[0, -1]] == avatar[[0, -1]]).all()
    np.testing.assert_array_equal(samples, whole[np.isin(whole[:, 0], samples[:, 0])])
    lost = np.flatnonzero(np.isnan(whole[:, 1]))
    assert set(whole[[0, lost[0] - 1, lost[0], lost[-1], lost[-1] + 1, -1], 0]) <= set(samples[:, 0])


@given(st.lists(st.sampled_from((0, 0.01, 0.1, 0.125, 0.2, 0.6, 1.5)), max_size=9))
def test_a_trace_too_long_to_keep_reads_the_same(write, steps):
    times = np.cumsum([0, *steps]).round(4)
    path = write("time_s,x,y,z,signal_pulse\n" + "".join(f"{t},{t},0,1.6,{60 + t}\n" for t in times))
    kept = trace.Trace(path)
    expected, usual = list(kept), np.median(np.diff(np.unique(times))) if times.any() else 0
    assert kept._gap_ticks == approx(90 * max(0.5, 4 * usual))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(trace, "_MOST_KEPT_ROWS", 1)
        assert list(trace.Trace(path)) == expected


@given(st.lists(st.tuples(st.floats(0.005, 0.3) | st.just(100.0), st.booleans()), max_size=20))
def test_the_scenes_clock_leaves_out_pauses_and_sleep(frames):
    now_s, scene_s, truths = 50.0, 0.0, []
    clock = SceneClock(now_s, scene_s)
    for seconds, paused in frames:
        now_s, scene_s = now_s + seconds, scene_s + (0 if paused else min(seconds, 60))
        clock.follow(now_s, scene_s, paused=paused)
        truths += [(now_s - 0.002, None if paused else approx(scene_s - 0.002))] + [(now_s - 80, None)] * (seconds > 80)
    assert [clock.scene_time(time_s) for time_s, _ in truths] == [truth for _, truth in truths]
    assert clock.scene_time(49.9) == -np.inf
