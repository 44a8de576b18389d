"""What is done for a passage that the recogniser is unsure of: a wider search, and less noise."""

import math
import re
from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from affect_stage.sound.speech.beam_search import END, likeliest
from affect_stage.sound.speech.contours import SPEECH_RATE
from affect_stage.sound.speech.denoising import denoised
from affect_stage.sound.speech.recogniser import recogniser

WORDS, VOCABULARY = (3, 4), 64


def model(chances_after):
    """It knows its rows only by what the search says of them, as the real one does."""
    said = [()]

    def advance(rows, tokens):
        said[:] = [(*said[row], token) for row, token in zip(rows, tokens, strict=True)]
        logits = np.full((len(said), VOCABULARY), -60.0, np.float32)
        for row, (_, *so_far) in enumerate(said):
            logits[row, [END, *WORDS]] = np.log(chances_after(tuple(so_far))) + 7.0
        return logits

    return advance


def test_a_second_beam_recovers_from_a_likelier_start_that_leads_nowhere():
    table = {(): (1e-9, 0.6, 0.4), (3,): (0.2, 0.45, 0.35)}
    narrow, wide = (likeliest(model(lambda said: table.get(said, (0.9, 0.05, 0.05))), beams, 0, 9) for beams in (1, 2))
    assert narrow.tokens == (3, 3, END) and wide.tokens == (4, END) and wide.chances == approx((0.4, 0.9))


@given(st.integers(0, 10_000))
def test_with_beams_enough_it_finds_the_likeliest_of_all(seed):
    def chances_after(said):
        return np.random.default_rng([seed, *said]).dirichlet((0.2, 1, 1)) + 1e-9 if len(said) < 3 else (1, 1e-9, 1e-9)

    def chance(tokens):
        return math.prod(chances_after(tokens[:at])[token - END] for at, token in enumerate(tokens))

    every = [(*said, END) for length in range(4) for said in product(WORDS, repeat=length)]
    found = likeliest(model(chances_after), 24, 0, 9)
    assert found.tokens == max(every, key=chance) and math.exp(found.log_chance) == approx(chance(found.tokens), 1e-4)


@pytest.mark.parametrize("beams", [1, 4])
def test_a_reading_is_as_long_as_it_must_be_and_no_longer_than_it_may(beams):
    assert likeliest(model(lambda _: (0.9, 0.06, 0.04)), beams, 3, 9).tokens == (3, 3, 3, END)
    assert likeliest(model(lambda _: (1e-9, 0.9, 0.1)), beams, 0, 5).tokens == (3,) * 5


def test_the_real_model_hears_a_line_alike_with_one_beam_and_with_four(short_words):
    narrow, wide = (recogniser().hear(short_words[0][: 5 * SPEECH_RATE], 3, beams) for beams in (1, 4))
    first, again = (re.findall(r"\w+", heard.text.lower())[:10] for heard in (narrow, wide))
    assert len(first) == 10 and again == first and len(wide.chances) == len(wide.text)


def test_hiss_is_taken_out_and_the_speech_is_left(short_words):
    said = short_words[0][: 10 * SPEECH_RATE]
    hiss = (said.std() / 3 * np.random.default_rng(0).standard_normal(len(said))).astype(np.float32)
    assert (denoised(said + hiss) - said).std() < 0.6 * hiss.std()
    assert (denoised(said) - said).std() < 0.03 * said.std()


@given(st.integers(1, 3000), st.sampled_from([0.0, 1e-6, 1.0]))
def test_any_sound_keeps_its_length_and_grows_no_louder(length, level):
    sound = (level * np.random.default_rng(length).standard_normal(length)).astype(np.float32)
    cleaned = denoised(sound)
    assert cleaned.shape == sound.shape and cleaned.dtype == np.float32 and cleaned @ cleaned <= 1.01 * (sound @ sound)
