"""From a stick or a body to weights."""

import json
import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from affect_stage.base.errors import InputError
from affect_stage.base.observation import Head, Observation
from affect_stage.link.fitting import Fitting, centred, load_fits, save_fit, stance_of
from affect_stage.link.pose_weights import MODES, dial, pose_weights
from affect_stage.sensors.choices import choices_file

NAMES = ["pose_upright", "pose_hand_up", "pose_slouch", "pose_turn_left", "pose_turn_right", "own", "another"]
DIAL = dial(NAMES)
points = st.tuples(st.floats(-1, 1), st.floats(-1, 1))


@given(points, st.sampled_from(list(MODES)))
def test_weights_add_up_and_the_nearest_pose_leads(point, mode):
    weights = pose_weights(point, DIAL, mode)
    assert sum(weight for _, weight in weights) == approx(1) and len(weights) <= {"best": 1, "two": 2, "all": 4}[mode]
    assert math.dist(point, DIAL[weights[0][0]]) == approx(
        min(math.dist(point, one) for one in DIAL.values()), abs=1e-5
    )


@pytest.mark.parametrize("mode", MODES)
def test_at_an_anchor_its_pose_is_alone(mode):
    assert [pose_weights(anchor, DIAL, mode) for anchor in DIAL.values()] == [((pose, 1.0),) for pose in DIAL]


def test_the_three_modes_on_the_way_to_a_raised_hand():
    assert dict(pose_weights((0, 0.75), DIAL, "two")) == approx({1: 0.75, 0: 0.25})
    assert dict(pose_weights((1,), {0: (0,), 1: (3,)}, "all")) == approx({0: 0.8, 1: 0.2})
    assert [pose_weights((0, 0.52), DIAL, "best", before)[0][0] for before in (0, 1)] == [0, 1]


def body(chair=0.0, left_up=0.0, lean=0.0, size=1.0):
    head = chair, lean, 1.2 * size
    return Observation(
        Head(head), (chair - 0.2 * size, 0.3, (0.7 + left_up) * size), (chair + 0.2 * size, 0.3, 0.7 * size)
    )


def fitted(postures, chance):
    fitting = Fitting(list(postures))
    while fitting.pose:
        stance = stance_of(postures[fitting.pose] if fitting.is_holding else body(lean=chance.uniform(-1, 1)))
        fitting.add(None if chance.random() < 0.1 else tuple(stance + chance.normal(0, 0.01, 9)), 1 / 30)
    return fitting.anchors()


@given(st.floats(0.8, 1.2), st.floats(-2, 2))
def test_a_calibration_fits_any_puppeteer_and_holds_in_another_chair(size, chair):
    ways = {"rest": {}, "hand": {"left_up": 0.4}, "lean": {"lean": 0.15}}
    save_fit("AB", fitted({name: body(size=size, **way) for name, way in ways.items()}, np.random.default_rng(0)))
    anchors, rest = dict(enumerate(load_fits()["AB"].values())), stance_of(body(chair, size=size))
    for place, way in enumerate(ways.values()):
        pose, weight = pose_weights(centred(stance_of(body(chair, size=size, **way)), rest), anchors, "two")[0]
        assert pose == place and weight > 0.9


def test_two_postures_alike_are_refused():
    with pytest.raises(InputError, match="'upright' and 'slouch' alike"):
        fitted({"pose_upright": body(), "pose_slouch": body(lean=0.02)}, np.random.default_rng(0))


@pytest.mark.parametrize("stored", [{"format": 2}, [], {"format": 1, "puppeteers": {"AB": {"rest": [1, 2]}}}])
def test_a_damaged_file_is_named_and_left_as_it_is(stored):
    (path := choices_file().with_name("puppeteers.json")).parent.mkdir()
    path.write_text(json.dumps(stored))
    with pytest.raises(InputError, match=r"puppeteers\.json"):
        save_fit("AB", {})
    assert json.loads(path.read_text()) == stored
