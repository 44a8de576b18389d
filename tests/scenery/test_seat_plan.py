import math
from itertools import combinations, pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from affect_stage.base.geometry import angle_off, direction
from affect_stage.clips import seat as clips
from affect_stage.scenery.auditorium import plan, seating

SEATS = st.sampled_from(plan.seats("large"))


@given(st.integers(1, 300))
def test_an_audience_gets_the_smallest_hall_that_seats_it(audience):
    counts = [len(plan.seats(size)) for size in plan.ROWS]
    assert len(plan.seats(plan.size_for(audience))) == min(count for count in counts if count >= audience)


def test_a_larger_hall_adds_rows_behind_the_same_seats():
    for smaller, larger in pairwise(map(plan.seats, plan.ROWS)):
        assert larger[: len(smaller)] == smaller


def test_seats_have_a_label_and_room_of_their_own():
    seats = plan.seats("large")
    assert len({seat.label for seat in seats}) == len(seats) and seats[0].label == "A1"
    assert min(math.dist(one.place, other.place) for one, other in combinations(seats, 2)) > 0.65


@given(SEATS)
def test_a_seat_faces_the_speaker_from_beyond_the_stage(seat):
    assert angle_off(seat.yaw_deg, 0, seat.place, (0, 0, seat.place[2])) < 12
    assert math.hypot(*seat.place[:2]) > plan.STAGE_RADIUS_M + 0.5


@given(SEATS)
def test_a_row_is_even_about_the_middle_and_numbered_from_the_speakers_left(seat):
    row = [other.place for other in plan.seats("large") if other.row == seat.row]
    x, y, z = seat.place
    assert row[-1 - seat.number] == approx((-x, y, z)) and sorted(row).index(seat.place) == seat.number


@given(st.floats(-180, 180), st.floats(-89, 89))
def test_a_panel_reads_from_left_to_right_for_whoever_it_faces(yaw, pitch):
    (left, right), (top_left, _) = np.array(plan.Panel((1, 2, 3), yaw, pitch, 2.0, 0.5).corners())
    assert np.cross(right - left, top_left - left) == approx(direction(yaw, pitch), abs=1e-9)
    assert top_left[2] > left[2]


@pytest.mark.parametrize("panel", [plan.SCREEN, plan.LECTERN_SCREEN, plan.TIMER])
def test_each_display_faces_the_speaker(panel):
    assert angle_off(panel.yaw_deg, panel.pitch_deg, panel.centre, (0, 0, 1.66)) < 25


def test_the_chairs_are_as_the_seated_clips_assume():
    assert approx((clips.SEAT_HEIGHT_M, clips.SEAT_FRONT_M)) == (seating.SEAT_HEIGHT_M, seating.SEAT_FRONT_M)
