from itertools import pairwise

import numpy as np
import pytest

from affect_stage.base.intent import SoundCue
from affect_stage.sound.library import RATE, load_sound
from affect_stage.sound.mixdown import mix

APPLAUSE = "clap_alone", "applause_thin", "applause_polite", "applause_warm"
DISTURBANCES = "murmur", "cough", "phone_ring", "door_slam"


def levels_db(samples, seconds=0.4):
    step = round(seconds * RATE)
    return 20 * np.log10(samples[: len(samples) // step * step].reshape(-1, step).std(axis=1))


@pytest.mark.parametrize("room", ["hall", "classroom"])
def test_a_rooms_air_is_quiet_and_steady_and_loops_without_a_click(room):
    air = load_sound(room)
    across_the_seam = np.roll(air, RATE // 5)
    assert levels_db(air).max() < -40 and np.ptp(levels_db(across_the_seam)) < 4
    bends = np.abs(np.diff(across_the_seam, 2))
    assert bends[RATE // 5 - 2 : RATE // 5].max() < np.percentile(bends, 99)


@pytest.mark.parametrize("name", [*APPLAUSE, *DISTURBANCES, "school_bell"])
def test_a_sound_rings_out_and_has_no_click_or_offset(name):
    sound = load_sound(name)
    assert np.abs(sound[[0, -1]]).max() < 1e-4 and abs(sound.mean()) < 1e-3 and np.abs(sound).max() < 0.96
    assert levels_db(sound[-RATE // 5 :], 0.2)[0] < levels_db(sound).max() - 30


def test_warmer_applause_is_louder():
    loudest = [levels_db(load_sound(name)).max() for name in APPLAUSE]
    assert all(more > less + 3 for less, more in pairwise(loudest))


@pytest.mark.parametrize("name", DISTURBANCES)
def test_a_disturbance_ten_metres_off_is_louder_than_the_air(name):
    def loudest(cue):
        return levels_db(mix([(0.0, cue)], [(0, 0, 0, 1.6, 0)], 1.6)[:, 0]).max()

    assert loudest(SoundCue(name, (0, 10, 1.6))) > loudest(SoundCue("hall", loop=True))
