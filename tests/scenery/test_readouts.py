import pytest
from hypothesis import given
from hypothesis import strategies as st

from affect_stage.scenery.slides.readouts import COUNTER_CELLS, SIGNS, TIMER_CELLS, counter_signs, timer_signs
from affect_stage.scenery.slides.store import MAX_SLIDES


def text(signs):
    assert all(sign in SIGNS for sign, _ in signs)
    return "".join(sign for sign, _ in signs)


@given(st.integers(-20_000, 20_000))
def test_the_timer_reads_as_the_time_left(left):
    shown = text(timer_signs(left))
    minutes, seconds = map(int, shown.strip("@ +").split(":"))
    assert len(shown) == TIMER_CELLS and shown[3] == ":" and ("+" in shown) == (left < 0)
    assert seconds < 60 and 60 * minutes + seconds == min(abs(left), 99 * 60 + 59)


@pytest.mark.parametrize(("left", "ink"), [(31, "white"), (30, "amber"), (0, "amber"), (-1, "red")])
def test_the_timer_warns_by_its_colour(left, ink):
    assert {shown for _, shown in timer_signs(left)} == {ink}


@given(st.lists(st.integers(1, MAX_SLIDES), min_size=2, max_size=2).map(sorted))
def test_the_counter_fits_any_deck(numbers):
    shown = text(counter_signs(*numbers))
    assert len(shown) == COUNTER_CELLS and list(map(int, shown.split("/"))) == numbers
