import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from affect_stage import AffectStageError, InputError
from affect_stage.base.geometry import direction
from affect_stage.base.observation import Head
from affect_stage.sensors.calibration import WALK_S, CalibrationWalk
from affect_stage.sensors.choices import Choices, choices_file, load_choices
from affect_stage.sensors.frames import person
from affect_stage.sensors.placement import levelled
from affect_stage.sensors.play_area import PlayArea


def floor_of(tilt_deg, height_m):
    return 0.0, math.cos(math.radians(tilt_deg)), math.sin(math.radians(tilt_deg)), height_m


def walked(area, tilt_deg=-10.0, seed=0, radius_m=0.7, sees_floor=True, turns_back=True):
    """A loop and back, 2.5 m off. The sensor is 80 ms late, with 1 cm of noise, 5 mm of drift and some spikes."""
    noise, walk = np.random.default_rng(seed), CalibrationWalk()
    truth = levelled(floor_of(tilt_deg, 1.2)).within(area)
    floor = floor_of(tilt_deg + noise.normal(0, 0.2), 1.2) if sees_floor else None

    def headset(time_s):
        round_by = math.pi * (1 - math.cos(math.tau * time_s / WALK_S)) if turns_back else 1.1 * time_s
        x, y = radius_m * math.cos(round_by), radius_m * math.sin(round_by) - 2.5
        angles = area.angles_in_scene((30 * math.sin(1.7 * time_s), -8 + 10 * math.sin(0.6 * time_s), 0.0))
        return Head(area.to_scene((x, y, 1.65 + 0.02 * math.sin(11 * time_s))), angles)

    drift = np.zeros(3)
    for tick in range(round(90 * WALK_S)):
        walk.add_headset(tick / 90, headset(tick / 90))
        if tick % 3 == 0:
            head = headset(tick / 90 - 0.08)
            middle = np.subtract(head.position, np.multiply(0.1, direction(*head.angles[:2])))
            drift = 0.8 * drift + noise.normal(0, 0.003, 3)
            error = drift + noise.normal(0, 0.2 if noise.random() < 0.03 else 0.01, 3)
            walk.add_body(tick / 90, person(1, np.tile((middle - truth.place) @ truth.turn + error, (25, 1))), floor)
    return walk, truth


@settings(max_examples=30)
@given(st.floats(-3, 3), st.floats(-3, 3), st.floats(-180, 180), st.floats(-30, 15), st.integers(0, 999), st.booleans())
def test_a_known_placement_is_recovered(x, y, yaw_deg, tilt_deg, seed, sees_floor):
    walk, truth = walked(PlayArea((x, y, 0.0), yaw_deg), tilt_deg, seed, sees_floor=sees_floor)
    found = walk.solve()
    cosine = (np.trace(found.placement.turn @ truth.turn.T) - 1) / 2
    assert math.degrees(math.acos(min(cosine, 1.0))) < 1.0
    assert math.dist(found.placement.place, truth.place) < 0.02
    assert 0.01 < found.error_m < 0.03 and found.delay_s == pytest.approx(0.08, abs=0.021)


def test_a_walk_that_cannot_tell_is_refused():
    with pytest.raises(AffectStageError, match="too small"):
        walked(PlayArea((0.0, 0.0, 0.0), 0.0), radius_m=0.1)[0].solve()
    with pytest.raises(AffectStageError, match="one way round"):
        walked(PlayArea((0.0, 0.0, 0.0), 0.0), turns_back=False)[0].solve()
    with pytest.raises(AffectStageError, match="hardly saw"):
        CalibrationWalk().solve()


def test_another_persons_walk_is_refused():
    walk = walked(PlayArea((0.0, 0.0, 0.0), 0.0))[0]
    walk._seen = [(time_s, 0.5 * math.sin(3 * time_s), 0.5, 3.0) for time_s, *_ in walk._seen]
    with pytest.raises(AffectStageError, match="disagree"):
        walk.solve()


def test_a_calibration_is_remembered_for_its_own_sensor():
    choices = Choices(body="kinect")
    choices.calibration = found = walked(PlayArea((1.0, 2.0, 0.0), 40.0))[0].solve()
    choices.save()
    again = load_choices()
    assert again.calibration.placement.place == pytest.approx(found.placement.place, abs=1e-5)
    again.body = "vmc"
    assert again.calibration is None


@pytest.mark.parametrize(
    "text",
    [
        "{",
        "[]",
        '{"format": 2}',
        '{"format": 1, "body": "leap"}',
        '{"format": 1, "vmc_port": "x"}',
        '{"format": 1, "calibrations": {"kinect": {"turn": [1]}}}',
    ],
)
def test_damaged_choices_are_named(text):
    choices_file().parent.mkdir()
    choices_file().write_text(text)
    with pytest.raises(InputError, match=r"sensors\.json"):
        load_choices()
