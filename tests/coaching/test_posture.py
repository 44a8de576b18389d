import json
import math
from itertools import groupby

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from affect_stage import InputError
from affect_stage.base.geometry import turned
from affect_stage.base.joints import JOINT, TWINS
from affect_stage.base.observation import Head, Observation
from affect_stage.base.postures import BAD, POSTURES
from affect_stage.clips.rotations import from_rotation_vector
from affect_stage.coaching.posture.controllers import posture_of_hands
from affect_stage.coaching.posture.evaluation import measured, on_simulated_people, train_and_test
from affect_stage.coaching.posture.judge import PostureJudge
from affect_stage.coaching.posture.model import UNSEEN, PostureModel, load_model
from affect_stage.coaching.posture.simulated import Examples, pose, simulated_examples
from affect_stage.sensors.desktop import DesktopWalker

HEAD = Head((0.0, 0.0, 1.66), (0.0, 0.0, 0.0))
postures = st.sampled_from(POSTURES)


def vectors(most):
    return st.tuples(*[st.floats(-most, most)] * 3).map(np.array)


@pytest.fixture(scope="module")
def model():
    return load_model("")


def named(model, *bodies):
    return [None if number == UNSEEN else POSTURES[number] for number in model.classify(np.array(bodies))]


def test_the_shipped_model_meets_its_figures_on_people_it_has_not_met(model):
    found = on_simulated_people(model)
    assert found["good_against_bad"] >= 0.997 and min(found["recall"].values()) >= 0.95


def test_the_figures_count_what_they_say(model):
    shown = ("arms_crossed", "none", "left_arm_open", "both_arms_open")
    labels = ("arms_crossed", "arms_crossed", "hands_in_pockets", "left_arm_open")
    examples = Examples(np.array([pose(name).body for name in shown]), np.array([*map(POSTURES.index, labels)]))
    found = measured([(model, examples)], 1)
    assert found["good_against_bad_strict"] == 0.5 and found["confusion"]["hands_in_pockets"]["left_arm_open"] == 1
    assert (found["recall"]["arms_crossed"], found["recall"]["none"]) == (0.5, None)


@given(postures, st.floats(0.5, 1.5), vectors(3.0), vectors(20.0))
def test_size_place_heading_and_tilt_change_nothing(model, name, size, turn, place):
    body = np.array(pose(name).body)
    moved = size * body @ from_rotation_vector(turn) + place
    assert model.scores(moved[None]) == pytest.approx(model.scores(body[None]), abs=1e-6)
    assert named(model, moved) == [name]


@pytest.mark.parametrize(
    ("name", "upper_arm", "forearm"),
    [
        ("none", (0.02, 0.0, -0.3), (0.01, 0.02, -0.26)),
        ("none", (0.02, 0.02, -0.3), (-0.12, 0.23, 0.0)),
        ("both_arms_open", (0.17, 0.2, -0.15), (0.16, 0.2, 0.0)),
        ("arms_crossed", (0.01, 0.1, -0.28), (-0.25, 0.08, 0.06)),
        ("hands_in_pockets", (0.07, -0.05, -0.28), (-0.08, 0.1, -0.22)),
        ("hands_behind_back", (0.04, -0.11, -0.27), (-0.16, -0.07, -0.19)),
    ],
)
def test_bodies_that_the_simulator_did_not_make(model, standing, name, upper_arm, forearm):
    arms = {"ElbowRight": upper_arm, "WristRight": forearm}
    arms |= {joint.replace("Right", "Left"): (-out, ahead, up) for joint, (out, ahead, up) in arms.items()}
    assert named(model, standing(turn_deg=40, **arms)) == [name]


def test_a_mirror_swaps_left_and_right(model):
    bodies = [np.array(pose(name).body)[list(TWINS)] * (-1, 1, 1) for name in ("left_arm_open", "scratch_head_right")]
    assert named(model, *bodies) == ["right_arm_open", "scratch_head_left"]


@pytest.mark.filterwarnings("error")
def test_what_is_no_body_is_not_judged(model):
    body = np.array(pose("none").body)
    armless, stretched = body.copy(), body.copy()
    armless[JOINT["WristLeft"]], stretched[JOINT["WristLeft"]] = np.nan, (3.0, 0.0, 0.0)
    assert named(model, armless, stretched, np.zeros((25, 3)), np.ones((25, 3))) == [None] * 4


def test_a_model_survives_json_exactly(model, write):
    bodies, text = simulated_examples(2, (9,)).bodies, json.dumps(model.as_data())
    for copy in (PostureModel.from_data(json.loads(text)), load_model(str(write(text.encode("utf-16"), "m.json")))):
        assert copy.as_data() == model.as_data() and np.array_equal(copy.scores(bodies), model.scores(bodies))


_JSON = st.recursive(
    st.none() | st.floats() | st.text(max_size=5) | st.sampled_from(["1 2", "nan", "1e999"]),
    lambda inner: st.lists(inner, max_size=3),
)


@given(st.sampled_from(["kind", "format", "postures", "layers", "row"]), _JSON)
def test_a_damaged_model_is_refused_by_its_name(model, write, key, value):
    data = model.as_data()
    data["layers"][1][3] = value if key == "row" else data["layers"][1][3]
    if key == "format" and value == 1:
        return
    with pytest.raises(InputError, match=r"^\S*mine\.json: "):
        load_model(str(write(json.dumps(data | {key: value}), "mine.json")))


def test_a_later_format_and_a_missing_file_say_so(model, write, tmp_path):
    with pytest.raises(InputError, match=r"format 2.*Update"):
        load_model(str(write(json.dumps(model.as_data() | {"format": 2}), "m.json")))
    with pytest.raises(InputError, match=r"gone\.json: cannot be read"):
        load_model(str(tmp_path / "gone.json"))


def test_real_people_teach_it_their_own_way_and_are_tested_left_out():
    def person(size):
        """Crosses their arms, by their own account, with the hands together low in front."""
        bodies = np.array([pose(name).body for name in ("hands_together", "none")]) * size
        return Examples(bodies, np.array([POSTURES.index("arms_crossed"), POSTURES.index("none")]))

    _, alone = train_and_test({"ann": person(1.0)}, simulated=40)
    model, together = train_and_test({"ann": person(1.0), "bo": person(0.9)}, simulated=40)
    assert (alone["recall"]["arms_crossed"], together["recall"]["arms_crossed"]) == (0.0, 1.0)
    assert model.people == ("ann", "bo") and named(model, pose("hands_in_pockets").body) == ["hands_in_pockets"]


def held(head_deg, left, right, size=1.0, heading_deg=0.0, x=0.0):
    """The head turns on its neck, which is behind the eyes."""

    def placed(point):
        dx, dy = turned(point[0] * size, point[1] * size, heading_deg)
        return x + dx, dy, point[2] * size

    dx, dy = turned(0.0, 0.09, head_deg)
    head = Head(placed((dx, dy - 0.09, 1.66)), (heading_deg + head_deg, 0.0, 0.0))
    return posture_of_hands(head, placed(left), placed(right))


@given(postures, st.floats(-50, 50), st.floats(0.7, 1.2), st.floats(-180, 180), st.floats(-5, 5))
def test_controllers_show_all_but_pockets(name, head_deg, size, heading_deg, x):
    found = held(head_deg, pose(name).left, pose(name).right, size, heading_deg, x)
    assert found == ("none" if name == "hands_in_pockets" else name)


@given(st.floats(-180, 180), st.floats(0.03, 0.25), st.floats(0.1, 0.28), st.floats(0.85, 1.3), st.booleans())
def test_a_turned_head_makes_no_posture_of_resting_controllers(head_deg, out, ahead, up, at_the_sides):
    right = (0.2 + out / 2, 0.1 - ahead, min(up, 1.0)) if at_the_sides else (out, ahead, up)
    left = (-right[0], *right[1:])
    assert held(head_deg, left, right) == "none"
    assert posture_of_hands(HEAD._replace(angles=(head_deg, 0.0, 0.0)), left, right) not in BAD


def answers(judge, seen, ticks=45):
    return [judge.step(seen) for _ in range(ticks)]


def test_the_judge_takes_the_best_input(model):
    judge, crossed = PostureJudge(model), pose("arms_crossed")
    hands = Observation(HEAD, crossed.left, crossed.right)
    body = hands._replace(body=pose("hands_in_pockets").body)
    for seen, expected in (
        (body._replace(posture="left_arm_open"), ("left_arm_open", "given")),
        (body, ("hands_in_pockets", "body")),
        (hands, ("arms_crossed", "controllers")),
        (Observation(HEAD), (None, "")),
        (body._replace(body=((0.0, 0.0, 0.0),) * 25), ("arms_crossed", "controllers")),
    ):
        assert (answers(judge, seen)[-1], judge.source) == expected


def test_a_missing_channel_is_none_at_once(model):
    judge, (body, left, right) = PostureJudge(model), pose("arms_crossed")
    for missing in (
        DesktopWalker((0.0, 0.0, 0.0), 1.62, 5.0).sample(0.01),
        Observation(None, left, right),
        Observation(HEAD, left, (math.pi, 0.0, 1.0)),
        Observation(HEAD, left, None, body=body, from_body=(True, True, False)),
    ):
        assert judge.step(Observation(body=body)) == "arms_crossed"
        assert answers(judge, missing) == [None] * 45 and judge.source == ""


def test_the_judge_ignores_a_glitch_and_follows_a_change(model):
    judge, (still, crossed) = PostureJudge(model), (Observation(body=pose(n).body) for n in ("none", "arms_crossed"))
    found = [name for _ in range(10) for name in answers(judge, still, 30) + answers(judge, crossed, 12)]
    assert set(found) == {"none"}
    assert [name for name, _ in groupby(answers(judge, crossed))] == ["none", "arms_crossed"]
