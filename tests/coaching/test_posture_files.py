import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from affect_stage import InputError
from affect_stage.base.joints import NAMES
from affect_stage.base.postures import POSTURES
from affect_stage.cli.main import main
from affect_stage.coaching.posture.model import load_model
from affect_stage.coaching.posture.routine import HOLD_S, PROMPTS, READY_S, Routine
from affect_stage.coaching.posture.simulated import pose
from affect_stage.coaching.posture.traces import classify_trace, labelled_people
from affect_stage.sensors.frames import BodyFrame, person
from affect_stage.sensors.skeleton_csv import HEADER, scene_line

EVERY = [None if name == "none" else name for name in POSTURES]


@pytest.fixture(scope="module")
def model():
    return load_model("")


@pytest.fixture
def said(capsys):
    def said(*arguments):
        status = main(["posture", *map(str, arguments), "--json"])
        out, error = capsys.readouterr()
        return json.loads(out) if status == 0 else (status, error.strip())

    return said


def sensed(name):
    return np.array(pose(name).body)[:, [0, 2, 1]] * (1, 1, -1) + (0.3, -1.0, 2.5)


def table(without=(), labels=None):
    kept = [joint for joint, name in enumerate(NAMES) if not name.startswith(tuple(without))]
    rows = [["time_s", *(f"{NAMES[joint]}_{axis}" for joint in kept for axis in "xyz")]]
    rows += [[str(row), *map(str, sensed(name)[kept].round(3).ravel())] for row, name in enumerate(POSTURES)]
    return [[*row, label] for row, label in zip(rows, ["posture", *labels], strict=True)] if labels else rows


def text(rows, delimiter=","):
    return "\n".join(delimiter.join(row) for row in rows)


@pytest.mark.parametrize(
    "without",
    [
        (),
        ("Thumb", "HandTip"),
        ("Hand", "Thumb"),
        ("Wrist",),
        ("SpineShoulder", "SpineBase"),
        ("SpineBase", "Hip", "Knee"),
    ],
)
def test_each_row_gets_its_posture_whatever_joints_are_left_out(said, write, without):
    assert said("classify", write(text(table(without))))["frames"] == EVERY


def test_a_spreadsheets_copy_reads_the_same(said, write):
    assert said("classify", write(text(table(), ";").replace(".", ",").encode("utf-16")))["frames"] == EVERY


def test_a_recordings_skeleton_with_a_loss(said, write):
    lines = [scene_line(row, pose("arms_crossed").body if row != 1 else None) for row in range(3)]
    found = said("classify", write(f"{HEADER}\n{''.join(lines)}"))
    assert (found["frames"], found["counts"]["unseen"]) == (["arms_crossed", None, "arms_crossed"], 1)


def test_a_joint_that_is_lost_briefly_is_carried_on(model, write):
    header, whole = table()[0], table()[1 + POSTURES.index("arms_crossed")][1:]
    lost = ["" if column.startswith("ElbowLeft") else cell for column, cell in zip(header[1:], whole, strict=True)]
    rows = [header, ["0", *whole], ["0.2", *lost], ["1", *lost]]
    assert classify_trace(write(text(rows)), model) == ["arms_crossed", "arms_crossed", None]


def test_a_label_beside_a_skeleton_is_not_an_answer(said, write):
    assert said("classify", write(text(table(labels=["arms_crossed"] * 9))))["frames"] == EVERY


def test_head_and_hands(said, write):
    rows = [
        f"{row},0,0,1.66,0," + ",".join(map(str, (*pose(name).left, *pose(name).right)))
        for row, name in enumerate(POSTURES)
    ]
    trace = write("\n".join(["time_s,x,y,z,yaw_deg,left_x,left_y,left_z,right_x,right_y,right_z", *rows, "9,0,0,1.66"]))
    assert said("classify", trace)["frames"] == [
        *(None if name == "hands_in_pockets" else name for name in EVERY),
        None,
    ]


@given(st.lists(st.tuples(st.integers(0, 9), st.integers(0, 75), st.sampled_from(["", "0", "nan", "x", "1e9", "-99"]))))
def test_a_damaged_trace_is_classified_or_refused(model, write, damage):
    rows = table()
    for row, column, cell in damage:
        rows[row][column] = cell
    try:
        assert len(classify_trace(write(text(rows)), model)) == 9
    except InputError as error:
        assert "input.csv" in str(error)


@pytest.mark.parametrize(
    ("action", "content", "message"),
    [
        ("classify", "time_s,x,y,z\n0,0,0,1.6", "input.csv: no row shows a posture"),
        ("train", "time_s,posture\n0,none", "input.csv, line 1: no skeleton"),
        ("train", text(table()), "input.csv: no row is labelled"),
        ("train", text(table(["Elbow"], POSTURES)), "input.csv: no labelled row shows"),
        ("evaluate", text(table(labels=["arms_crosed"] * 9)), "line 2: unknown posture 'arms_crosed'. Did you mean"),
    ],
    ids=range(5),
)
def test_bad_input_is_one_line_and_writes_nothing(said, write, tmp_path, monkeypatch, action, content, message):
    monkeypatch.chdir(tmp_path)
    status, error = said(action, write(content))
    assert status == 2 and message in error and "\n" not in error
    assert [path.name for path in tmp_path.iterdir()] == ["input.csv"]


def test_train_overwrites_no_model(said, write):
    assert said("train", "--out", path := write("mine", "model.json"))[0] == 2 and path.read_text("utf-8") == "mine"


def test_evaluate_keeps_real_and_simulated_apart(said, write):
    found = said("evaluate", write(text(table(labels=POSTURES))))
    assert (found["real"]["frames"], found["real"]["good_against_bad"], found["simulated"]["people"]) == (9, 1.0, 300)


def perform(routine, seconds, clock, name=None, in_view=True):
    for _ in range(round(seconds * 10)):
        clock[0] += 0.1
        seen = person(1, sensed(name or routine.prompt.posture)) if in_view else None
        routine.add(BodyFrame(clock[0], (seen,) if seen else ()), seen)


def test_the_routine_labels_only_what_was_held(model, tmp_path):
    routine, clock = Routine(tmp_path / "people", "P/07"), [100.0]
    perform(routine, READY_S - 1, clock, "arms_crossed")
    perform(routine, 60, clock, in_view=False)
    assert (routine.step, routine.is_holding, routine.is_in_view) == (0, False, False)
    perform(routine, 3, clock, "arms_crossed")
    routine.go_back()
    perform(routine, READY_S + HOLD_S + 1, clock)
    routine.skip()
    perform(routine, len(PROMPTS) * (READY_S + HOLD_S), clock)
    assert routine.is_done and not routine.path.exists()
    routine.save()
    ((name, examples),) = labelled_people([tmp_path / "people"]).items()
    assert name == "P_07" and {POSTURES[number] for number in examples.postures} == set(POSTURES) - {"left_arm_open"}
    assert np.array_equal(model.classify(examples.bodies), examples.postures)
    with pytest.raises(InputError, match=r"P_07\.csv: this person is recorded"):
        Routine(tmp_path / "people", "P/07")
