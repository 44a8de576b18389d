import math

import numpy as np
import pytest

import affect_stage
from affect_stage.base.geometry import smoothstep
from affect_stage.sensors import skeleton_csv
from affect_stage.sensors.trace import Trace
from affect_stage.session.recording import Recording


def walking_up(standing, strikes):
    def body(time_s):
        reach = strikes * smoothstep((time_s - 3.0) / 0.25)
        angle = math.radians(10 + 80 * reach)
        arm = dict.fromkeys(("ElbowRight", "WristRight"), (-0.05, 0.26 * math.sin(angle), -0.26 * math.cos(angle)))
        return standing(0.0, max(1.62, 4.0 - time_s), **arm)

    return body


@pytest.mark.parametrize("strikes", [False, True])
def test_proxemics_runs_from_a_skeleton_whose_hand_can_hit(tmp_path, skeleton_trace, standing, strikes):
    summary = affect_stage.run("proxemics", tmp_path / "run", input=skeleton_trace(walking_up(standing, strikes), 7))
    assert summary["ended_by"] == ("hit" if strikes else "input")
    assert strikes or summary["min_distance_m"] == pytest.approx(0.53, abs=0.03)
    assert affect_stage.replay(tmp_path / "run") == []


def test_a_recording_keeps_the_body_as_a_trace_of_its_own(tmp_path, skeleton_trace, standing):
    affect_stage.run("proxemics", tmp_path / "run", input=skeleton_trace(walking_up(standing, False), 2))
    last = list(Recording(tmp_path / "run").observations())[-1]
    assert last.from_body == (True, True, True) and last.right == pytest.approx(last.body[11], abs=1e-4)
    again = list(Trace(tmp_path / "run" / "skeleton.csv"))[-1]
    assert np.subtract(again.body, again.body[0]) == pytest.approx(np.subtract(last.body, last.body[0]), abs=0.02)


def test_a_skeleton_reads_however_it_was_saved(skeleton_trace, standing, write):
    path = skeleton_trace(lambda time_s: standing(time_s), 0.2)
    saved = "My Kinect\n\n" + path.read_text("utf-8").replace("Left", " left").upper().replace(",", ";").replace(
        ".", ","
    )
    assert list(Trace(write(saved.encode("utf-16")))) == list(Trace(path))


def test_a_skeleton_beside_a_head_hangs_from_it(skeleton_trace, standing, write):
    header, *rows = skeleton_trace(lambda _: standing(), 0.2).read_text("utf-8").splitlines()
    seen = list(Trace(write("\n".join([header + ",x,y,z,yaw_deg", *(row + ",2,3,1.7,180" for row in rows)]))))[-1]
    assert seen.body[3] == pytest.approx((2.0, 3.09, 1.7)) and seen.right[0] < 1.8


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda text: text.replace("ElbowLeft_y", "other"), "line 1: no column elbowleft_y"),
        (lambda text: text.replace("2.5000", "2500", 1), "line 2: spinebase_z is 2500"),
        (lambda text: text.replace("2.5000", "far", 1), "line 2: spinebase_z is 'far'"),
    ],
)
def test_a_bad_skeleton_is_refused_by_line(skeleton_trace, standing, write, spoil, words):
    with pytest.raises(affect_stage.InputError, match=words):
        Trace(write(spoil(skeleton_trace(lambda _: standing(), 0.1).read_text("utf-8"))))


def test_catching_up_after_a_dropout_is_no_flinch(tmp_path, skeleton_trace, standing):
    path = skeleton_trace(lambda time_s: standing(0.4 * time_s) * (not 2.0 < time_s < 2.3), 4)
    summary = affect_stage.run("territory", tmp_path / "run", input=path)
    assert (summary["flinches"], summary["seconds_tracking_lost"]) == (0, 0.0)
    assert affect_stage.replay(tmp_path / "run") == []


def test_skeletons_that_are_not_kept_read_as_those_that_are(skeleton_trace, standing, monkeypatch):
    path = skeleton_trace(walking_up(standing, True), 4)
    kept = list(Trace(path).skeletons.frames())
    monkeypatch.setattr(skeleton_csv, "_MOST_KEPT_ROWS", 7)
    for one, again in zip(kept, Trace(path).skeletons.frames(), strict=True):
        assert one.time_s == again.time_s and (one.people[0].joints == again.people[0].joints).all()
