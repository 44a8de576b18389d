import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from affect_stage.base.joints import JOINT, TWINS
from affect_stage.base.observation import Head, Observation
from affect_stage.sensors.body_track import BodyTrack
from affect_stage.sensors.frames import BodyFrame, Device, PoseFrame, person
from affect_stage.sensors.fusion import Fusion, Standpoint
from affect_stage.sensors.leash import LEAN_M, Leash
from affect_stage.sensors.placement import floor_under, levelled
from affect_stage.sensors.play_area import PlayArea

FLOOR = (0.0, 1.0, 0.0, 1.0)
HAND, HEAD = JOINT["HandRight"], JOINT["Head"]
ROOM = PlayArea((0.0, 0.0, 0.0), 0.0)


def frame(step, **people):
    return BodyFrame(step / 30, tuple(person(ord(id), joints) for id, joints in people.items()), FLOOR)


def test_a_passer_by_does_not_take_over_even_while_hiding_the_participant(standing):
    track = BodyTrack()
    for step in range(200):
        people = {"b": standing(-2 + step / 50, 2.2)} if step > 10 else {}
        if not 90 < step < 110:  # Hidden, and then back under a new id.
            people["a" if step < 100 else "c"] = standing(0.0, 2.5)
        track.take(frame(step, **people))
        assert track.joints[0] == pytest.approx(standing(0.0, 2.5)[0])
    assert track.person.id == ord("c")


def test_next_person_goes_round_all_who_are_in_view(standing):
    track, followed = BodyTrack(), []
    for step in range(4):
        track.take(frame(step, a=standing(0.0), b=standing(1.0), c=standing(-1.5)))
        followed.append(chr(track.person.id))
        track.follower.next_person()
    assert followed == list("abca")


def test_once_calibrated_the_headsets_wearer_is_followed(standing):
    fusion = Fusion(levelled(FLOOR))
    fusion.take(frame(0, a=standing(0.0), b=standing(1.2)))
    fusion.merge(Observation(Head((1.2, -2.41, 1.65), (0.0, 0.0, 0.0))), 0.0, ROOM)
    fusion.take(frame(1, a=standing(0.0), b=standing(1.2)))
    assert fusion.track.person.id == ord("b")


def test_jitter_is_halved_and_a_quick_hand_hardly_lags(standing):
    noise, track, seen = np.random.default_rng(1), BodyTrack(), []
    for step in range(300):
        track.take(frame(step, a=standing() + noise.normal(0, 0.005, (25, 3))))
        seen.append(track.joints[HAND])
    assert np.std(seen[30:], axis=0).max() < 0.5 * 0.005
    for step in range(15):
        track.take(frame(300 + step, a=standing(step / 30)))
    assert 14 / 30 - (track.joints[0, 0]) < 0.015  # At 1 m/s, so metres are seconds.


def test_a_short_dropout_is_bridged_and_a_long_one_is_not(standing):
    fusion = Fusion()
    fusion.take(frame(0, a=standing()))
    assert fusion.merge(Observation(), 0.3).body
    assert fusion.merge(Observation(), 0.6) == Observation()


def test_a_lost_hand_stays_on_its_arm_and_is_no_input(standing):
    fusion = Fusion()
    for step in range(30):
        joints = standing(step / 30)
        joints[HAND] = np.nan if step else joints[HAND]
        fusion.take(frame(step, a=joints))
    seen = fusion.merge(Observation(), 1.0)
    assert seen.right is None and seen.left and seen.from_body == (True, True, False)
    assert math.dist(seen.body[HAND], seen.body[JOINT["WristRight"]]) < 0.15


@given(st.lists(st.sets(st.integers(0, 24)), min_size=1, max_size=5))
def test_whatever_joints_are_lost_a_body_is_whole_or_absent(standing, losses):
    fusion = Fusion()
    for step, lost in enumerate(losses):
        joints = standing()
        joints[list(lost)] = np.nan
        fusion.take(BodyFrame(step / 30, (person(1, joints),)))
        body = fusion.merge(Observation(), step / 30).body
        assert body is None or np.isfinite(body).all()


@pytest.mark.parametrize("with_headset", [False, True])
def test_sides_are_mended_when_the_back_is_turned(standing, with_headset):
    track = BodyTrack()
    for step in range(100):
        turn = min(180.0, 3.0 * step) if not with_headset else 180.0
        truth = standing(turn_deg=turn, ElbowRight=(0.1, 0.0, 0.24))
        told = truth[list(TWINS)] if turn > 90 else truth
        track.take(frame(step, a=told), heads_right=np.array((-1.0, 0.0, 0.0)) if with_headset else None)
    assert track.joints == pytest.approx(truth, abs=0.01)


def test_legs_that_are_swapped_for_a_frame_are_swapped_back(standing):
    track, told = BodyTrack(), standing()
    told[12:20] = told[list(TWINS[12:20])]
    for step, joints in enumerate((standing(), told)):
        track.take(frame(step, a=joints))
    assert track.joints == pytest.approx(standing())


@given(st.floats(-35, 20))
def test_a_tilted_sensor_is_levelled_by_the_person(standing, tilt_deg):
    sin, cos = math.sin(math.radians(tilt_deg)), math.cos(math.radians(tilt_deg))
    seen = standing() @ np.array(((1, 0, 0), (0, cos, sin), (0, -sin, cos)))
    upright = levelled(floor_under(seen[None])).of(seen)
    assert upright[HEAD] == pytest.approx((0.0, -2.5, 1.65), abs=0.02)


def test_the_body_stands_in_for_a_lost_headset_with_no_leap(standing):
    fusion, head = Fusion(), Head((3.0, 4.0, 1.7), (90.0, 0.0, 0.0))
    fusion.take(frame(0, a=standing()))
    seen = fusion.merge(Observation(head, right=(3.0, 4.3, 1.0)), 0.0, ROOM)
    assert seen.from_body == (False, True, False) and seen.left[1] < 3.8
    fusion.take(frame(1, a=standing()))
    alone = fusion.merge(Observation(), 1 / 30, ROOM)
    assert alone.from_body == (True, True, True) and alone.head.position == pytest.approx(head.position)


def worn(time_s, x=0.0):
    devices = [("head", "", 0.0, 1.7), ("right", "", 0.3, 1.0)]
    devices += [("tracker", "R", 0.1, 0.1), ("tracker", "H", 0.0, 1.0), ("tracker", "L", -0.1, 0.1)]
    return PoseFrame(time_s, tuple(Device(role, id, (x + dx, 0.0, z), (0.0, 0.0, 0.0)) for role, id, dx, z in devices))


def test_openvr_fills_in_and_its_trackers_are_known_by_serial_number():
    fusion, room = Fusion(), PlayArea((5.0, 0.0, 0.0), 0.0)
    fusion.take(worn(0.0))
    assert fusion.worn.places == {"hips": "H", "left foot": "L", "right foot": "R"}
    seen = fusion.merge(Observation(), 0.0, room)
    assert (seen.head.position, seen.right, seen.left) == ((5.0, 0.0, 1.7), (5.3, 0.0, 1.0), None)
    assert seen.trackers == ((5.0, 0.0, 1.0), (4.9, 0.0, 0.1), (5.1, 0.0, 0.1))


def test_openvr_with_another_origin_is_brought_to_the_headset():
    fusion = Fusion()
    fusion.take(worn(0.0, x=2.0))
    seen = fusion.merge(Observation(Head((0.0, 0.0, 1.7), (90.0, 0.0, 0.0))), 0.0, ROOM)
    assert seen.right == pytest.approx((0.0, 0.3, 1.0))


def test_with_no_headset_the_participant_is_put_at_the_start(standing):
    fusion = Fusion()
    fusion.begin(Standpoint((1.0, -3.0, 0.0)))
    fusion.take(frame(0, a=standing(0.7)))
    assert fusion.merge(Observation(), 0.0).head.position == pytest.approx((1.0, -3.0, 1.65))


@given(st.lists(st.tuples(st.floats(-3, 3), st.floats(-3, 3)), min_size=1, max_size=20))
def test_a_leash_keeps_the_head_on_its_spot_and_the_hands_with_it(path):
    leash, again = Leash((1.0, 2.0)), Leash((1.0, 2.0))
    for x, y in path:
        held = leash.hold(Observation(Head((x, y, 1.6)), (x + 0.3, y, 1.0)))
        assert math.dist(held.head.position[:2], (1.0, 2.0)) <= LEAN_M + 0.002
        assert np.subtract(held.left, held.head.position) == pytest.approx((0.3, 0.0, -0.6), abs=1e-5)
        assert math.dist(again.hold(held).head.position, held.head.position) < 0.002


def test_the_participant_wins_their_place_back_from_a_newcomer(standing):
    fusion, heads = Fusion(), []
    for step in range(200):
        people = {"a": standing()} if step < 10 else {"b": standing(2.0)} | ({"c": standing()} if step > 150 else {})
        fusion.take(frame(step, **people))
        heads.append(fusion.merge(Observation(), step / 30))
    assert fusion.track.person.id == ord("c") and sum(seen.teleported for seen in heads) == 2
    assert {round(seen.head.position[0], 2) for seen in heads if seen.head} == {0.0, 2.0}


def test_someone_who_came_second_is_not_shut_out_for_ever(standing):
    track = BodyTrack()
    for step in range(340):
        track.take(frame(step, b=standing(1.5), **({"a": standing()} if step < 10 else {})))
        assert step < 10 or (track.person is None) == (step <= 309)


def test_a_first_glance_aside_does_not_turn_the_body_for_good(standing):
    fusion = Fusion()
    for step in range(90):
        fusion.take(frame(step, a=standing()))
        seen = fusion.merge(Observation(Head((0.0, 0.0, 1.65), (60.0 * (step < 3), 0.0, 0.0))), step / 30, ROOM)
    assert seen.right[1] == pytest.approx(seen.left[1], abs=0.02)


def test_a_walk_before_the_start_is_no_retreat():
    leash = Leash((0.0, 0.0))
    for y in (0.0, -1.2):
        leash.hold(Observation(Head((0.0, y, 1.6))), counts=False)
    leash.hold(Observation(Head((0.0, 0.0, 1.6)), teleported=True))
    assert leash.hold(Observation(Head((0.0, -0.3, 1.6)))).unmapped == pytest.approx((0.0, -0.1))
