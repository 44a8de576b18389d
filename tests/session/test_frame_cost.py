import errno
import threading

import pytest

from affect_stage import AffectStageError, replay
from affect_stage.base.observation import Observation
from affect_stage.session.frame_cost import FrameCost
from affect_stage.session.realtime import RealtimeRun
from affect_stage.session.recorder import Recorder
from affect_stage.session.recording import Recording
from affect_stage.session.scribe import Scribe
from affect_stage.session.setup import new_setup


def play(cost, seconds, cost_ms, hz=90):
    for _ in range(round(seconds * hz)):
        cost.add(cost_ms / 1000, 1 / hz)
    return cost.shed


@pytest.mark.parametrize(("cost_ms", "hz", "shed"), [(5, 90, 0), (5, 60, 0), (9, 90, 3), (3, 45, 3)])
def test_detail_goes_when_frames_are_dear_or_late(cost_ms, hz, shed):
    assert play(FrameCost(3), 5, cost_ms, hz) == shed


def test_one_hitch_costs_no_detail_but_shows():
    play(cost := FrameCost(3), 0.25, 4)
    cost.add(0.1, 0.1)
    assert play(cost, 0.25, 4) == 0 and (cost.usual_ms, cost.worst_ms) == (4, 100)


def test_detail_that_came_back_too_soon_waits_longer():
    cost = FrameCost(1)
    assert [play(cost, *step) for step in [(1, 9), (5, 4), (1, 9), (5, 4), (4, 4)]] == [1, 0, 1, 1, 0]


def test_its_facts():
    play(cost := FrameCost(3), 9.8, 4)
    play(cost, 0.2, 7)
    assert cost.facts() == {"median_frame_cost_ms": 4, "p99_frame_cost_ms": 7, "seconds_in_less_detail": 0}
    play(cost, 10, 9)
    assert cost.facts()["seconds_in_less_detail"] == pytest.approx(9.5, abs=0.5)


def test_a_live_run_goes_on_while_the_disk_hangs_and_loses_nothing(tmp_path):
    run, disk_is_back = RealtimeRun(Recorder(tmp_path, new_setup("proxemics", {}), "", "test"), []), threading.Event()
    run.recorder.scribe.later(lambda: disk_is_back.wait(60))
    for _ in range(31):
        run.advance(0.1, Observation())
    assert len((tmp_path / "participant.csv").read_text().splitlines()) == 1
    disk_is_back.set()
    run.end()
    assert len((tmp_path / "participant.csv").read_text().splitlines()) == 1 + run.recorder.core.world.tick > 270


def ended_on_a_hanging_disk(folder, disk_is_back):
    run = RealtimeRun(Recorder(folder, new_setup("proxemics", {"duration_s": 1}), "", "test"), [])
    run.recorder.scribe.later(lambda: disk_is_back.wait(60))
    for _ in range(20):
        run.advance(0.1, Observation())
    assert not run.recorder.is_open and run.recorder.is_saving and not Recording(folder).is_complete
    return run


def test_the_frame_that_ends_a_run_does_not_wait_for_the_disk(tmp_path):
    run, found = ended_on_a_hanging_disk(tmp_path, disk_is_back := threading.Event()), []
    run.recorder.afterwards(lambda: found.append(Recording(tmp_path).is_complete))
    disk_is_back.set()
    while run.recorder.is_saving:
        run.advance(0.01, Observation())
    assert found == [True] and replay(tmp_path) == []


@pytest.mark.parametrize("is_stopped", [False, True])
def test_a_disk_that_fails_after_the_end_is_told_of_once(tmp_path, is_stopped):
    def fail():
        raise OSError(errno.ENOSPC, "No space left on device")

    run = ended_on_a_hanging_disk(tmp_path, disk_is_back := threading.Event())
    run.recorder.afterwards(fail)
    disk_is_back.set()
    with pytest.raises(AffectStageError, match="No space left"):
        while run.recorder.is_saving:
            run.end() if is_stopped else run.advance(0.01, Observation())
    run.end()
    run.recorder.abandon()


def test_nothing_is_written_after_a_gap():
    scribe, written = Scribe(is_aside=True), []
    for write in (lambda: written.append(1), lambda: 1 / 0, lambda: written.append(2)):
        scribe.later(write)
    scribe.go()
    with pytest.raises(ZeroDivisionError):
        scribe.finish()
    assert written == [1]
