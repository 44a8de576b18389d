import numpy as np
import pytest

from affect_stage.sound.companion import THUMP_S
from affect_stage.sound.library import RATE, load_sound
from affect_stage.sound.lines import LINES

BARKS = "bark_large", "bark_middle", "bark_small"


def middle_hz(samples):
    power = np.abs(np.fft.rfft(samples)) ** 2
    return np.fft.rfftfreq(len(samples), 1 / RATE)[np.searchsorted(np.cumsum(power), power.sum() / 2)]


@pytest.mark.parametrize("name", ["garden", "pet_shop", "park", "vet_room", "calm"])
def test_a_loop_is_quiet_and_has_no_seam(name):
    loop = load_sound(name)
    bends = np.abs(np.diff(np.roll(loop, 2000), 2))[:4000]
    assert loop.std() < 0.05 and bends[1998:2000].max() < np.percentile(bends, 99.5)


@pytest.mark.parametrize(
    "name", [*BARKS, "whine", "pant", "sniff", "dig", "bounce", "squeak", "gate", "understood", "accident"]
)
def test_a_sound_has_no_click_or_offset(name):
    sound = load_sound(name)
    assert np.abs(sound[[0, -1]]).max() < 1e-4 and abs(sound.mean()) < 2e-3 and np.abs(sound).max() < 0.9


def test_a_smaller_dog_barks_higher():
    large, middle, small = (middle_hz(load_sound(name)) for name in BARKS)
    assert 1.2 * large < middle < small / 1.2


def test_the_car_nears_and_skids_and_the_thump_comes_before_the_yelp():
    accident = load_sound("accident")
    far, near, skid, thump, yelp = (
        accident[round(start_s * RATE) :][: RATE // 10]
        for start_s in (0.2, 1.1, THUMP_S - 0.2, THUMP_S, THUMP_S + 0.15)
    )
    assert near.std() > 3 * far.std() and thump.std() > 2 * skid.std()
    assert middle_hz(skid) > 800 and middle_hz(thump) < 200 and middle_hz(yelp) > 1000


@pytest.mark.parametrize("name", ["vet_sorry", "vet_keepsake"])
def test_the_vet_s_lips_move_with_her_voice(name):
    line = LINES["female"][name]
    loudness = load_sound(line.sound)[: (len(line.mouth) - 1) * (RATE // 20)].reshape(-1, RATE // 20).std(axis=1)
    assert np.corrcoef(loudness, line.mouth[:-1])[0, 1] > 0.5
