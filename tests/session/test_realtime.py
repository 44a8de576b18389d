import csv

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

from affect_stage import replay, report
from affect_stage.base.observation import Command, Head, Observation
from affect_stage.session.realtime import RealtimeRun
from affect_stage.session.recorder import Recorder
from affect_stage.session.setup import new_setup


@pytest.fixture
def start(tmp_path_factory):
    def start(commands):
        return RealtimeRun(Recorder(tmp_path_factory.mktemp("live"), new_setup("proxemics", {}), "", "test"), commands)

    return start


def at(y):
    return Observation(Head((0.0, y, 1.6), (0.0, 0.0, 0.0)))


COMMANDS = [
    Command("pin", [0.5, -0.5, 0.5]),
    Command("release"),
    Command("feel", {"emotion": "anger", "intensity": 0.7}),
    Command("set", {"profile": "close_friend", "rings": True, "neuroticism": 1}),
]


@settings(max_examples=15)
@given(st.lists(st.tuples(st.floats(0.001, 0.6), st.floats(-4, 0), st.sampled_from([None, *COMMANDS])), max_size=12))
def test_uneven_frames_and_the_operators_commands_replay(start, frames):
    commands = []
    run = start(commands)
    run.advance(0, at(-3))
    for seconds, y, command in frames:
        commands += [command] if command else []
        run.advance(seconds, at(y))
    run.end()
    assert report(run.recorder.folder)["seconds"] == approx(sum(frame[0] for frame in frames), abs=0.012)
    assert replay(run.recorder.folder) == []


def test_a_pause_holds_the_clock_and_a_move_during_it_is_no_rush(start):
    run = start([])
    for _ in range(10):
        run.advance(0.1, at(-3))
    run.pause()
    assert run.advance(30, at(-1)) == []
    run.resume()
    for _ in range(10):
        run.advance(0.1, at(-1))
    run.end()
    summary = report(run.recorder.folder)
    assert summary["seconds"] < 2 and (summary["rushes"], summary["teleports"], summary["walked_m"]) == (0, 1, 0)


def test_a_long_stall_is_lost_tracking(start):
    run = start([])
    run.advance(0, at(-3))
    run.advance(5, at(-3))
    run.end()
    assert report(run.recorder.folder)["seconds_tracking_lost"] == approx(5, abs=0.02)


def test_text_stays_text_in_the_spreadsheet_and_the_report(start):
    run = start([])
    run.note("=1+1", '<script>"a,\nb"</script>')
    run.end()
    report(run.recorder.folder)
    with (run.recorder.folder / "events.csv").open(newline="") as file:
        assert ["0.0000", "operator", "'=1+1", '<script>"a, b"</script>'] in list(csv.reader(file))
    page = (run.recorder.folder / "report.html").read_text(encoding="utf-8")
    assert page.count("<script") == 1 and "&lt;script&gt;" in page  # The one is the page's own player.


def test_a_sensors_frame_is_used_in_the_next_tick(start):
    run = start([])
    for number in range(1, 30):
        body = ((0.0, number / 1000, 1.0),) * 25
        if run.advance(1 / 73, at(-3)._replace(body=body)):
            assert run.recorder.core.world.participant._body is body
    run.end()
