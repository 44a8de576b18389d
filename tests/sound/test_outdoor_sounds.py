import numpy as np
import pytest
from pytest import approx

from affect_stage.sound.library import RATE, load_sound
from affect_stage.sound.outdoors import SCREECH_S

SECONDS = {
    "helicopter": 8,
    "truck": 4,
    "explosion": 4,
    "radio": 0.45,
    "bells": 5,
    "alarm": 4,
    "crash": 2.6,
    "thunder": 5,
    "fanfare": 2.4,
}


def part(name, start_s, end_s):
    return load_sound(name)[round(start_s * RATE) : round(end_s * RATE)]


def middle_hz(samples):
    power = np.abs(np.fft.rfft(samples)) ** 2
    return np.fft.rfftfreq(len(samples), 1 / RATE)[np.searchsorted(np.cumsum(power), power.sum() / 2)]


@pytest.mark.parametrize("name", ["village", "high_street", "meadow"])
def test_an_ambience_is_quiet_and_loops_without_a_click(name):
    air = load_sound(name)
    bends = np.abs(np.diff(np.roll(air, 100), 2))
    assert air.std() < 0.02 and bends[98:100].max() < np.percentile(bends, 99)


@pytest.mark.parametrize("name", SECONDS)
def test_a_sound_has_its_length_and_no_click_or_offset(name):
    sound = load_sound(name)
    assert len(sound) / RATE == approx(SECONDS[name])
    assert np.abs(sound[[0, -1]]).max() < 1e-4 and abs(sound.mean()) < 2e-3 and np.abs(sound).max() < 0.96


def test_the_helicopter_swells_and_fades_and_the_truck_draws_away():
    assert part("helicopter", 3.5, 4.5).std() > 4 * max(part("helicopter", 0, 1).std(), part("helicopter", 7, 8).std())
    assert part("truck", 1, 1.5).std() > 4 * part("truck", 3.5, 4).std()


def test_a_crash_screeches_and_then_thuds():
    screech, thud = part("crash", 0, SCREECH_S), part("crash", SCREECH_S, SCREECH_S + 0.2)
    assert middle_hz(screech) > 900 and middle_hz(thud) < 200 and thud.std() > 2 * screech.std()
