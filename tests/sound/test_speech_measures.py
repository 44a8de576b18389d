"""On syllables whose number, pitch, level and pauses are known. `.ci/speech.py` measures on words."""

import threading
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

import affect_stage
from affect_stage.base.errors import AffectStageError
from affect_stage.base.voice import Voice
from affect_stage.sound.speech import recogniser
from affect_stage.sound.speech.contours import PITCH, SPEECH_RATE, ContourTracer
from affect_stage.sound.speech.listener import Listener, against
from affect_stage.sound.speech.measures import Speech
from affect_stage.sound.speech.recogniser import Heard, Recogniser
from affect_stage.sound.speech.words import _judged, spoken_words

few = settings(max_examples=max(1, settings().max_examples // 3))


def speech(samples):
    return Speech(ContourTracer().add(samples))


def voices(samples):
    """One every tenth of a second."""
    listener, size = Listener(), SPEECH_RATE // 10
    return [listener.hear(samples[start : start + size]) for start in range(0, len(samples), size)]


def hiss(seconds, level=0.01):
    return (level * np.random.default_rng(1).standard_normal(round(seconds * SPEECH_RATE))).astype(np.float32)


@few
@given(st.lists(st.integers(0, SPEECH_RATE), max_size=8))
def test_the_pieces_that_sound_comes_in_change_nothing(syllables, cuts):
    samples, tracer = syllables(1), ContourTracer()
    in_pieces = np.concatenate([tracer.add(piece) for piece in np.split(samples, sorted(cuts))])
    np.testing.assert_allclose(in_pieces, ContourTracer().add(samples), atol=1e-6)


@few
@given(st.floats(80, 400))
def test_pitch_is_found_in_its_own_octave(syllables, pitch_hz):
    pitch = ContourTracer().add(syllables(1, pitch_hz=pitch_hz, spread_st=0))[:, PITCH]
    assert 100 * 2 ** (np.nanmedian(pitch) / 12) == approx(pitch_hz, rel=0.01)


@few
@given(st.floats(110, 260), st.floats(0, 3))
def test_pitch_variety_is_the_same_for_a_high_voice_and_a_low_one(syllables, pitch_hz, spread_st):
    assert speech(syllables(5, pitch_hz=pitch_hz, spread_st=spread_st)).pitch_variety_st() == approx(spread_st, abs=0.2)


@few
@given(st.floats(-30, 12))
def test_gain_changes_the_loudness_alone(syllables, gain_db):
    usual, scaled = (speech(syllables(4, level=0.1 * 10 ** (db / 20), pauses=[(1, 2)])) for db in (0, gain_db))
    assert scaled.loudness_db() - usual.loudness_db() == approx(gain_db, abs=0.3)
    assert scaled.words() == approx(usual.words(), rel=0.02)
    assert np.array(scaled.pauses()) == approx(np.array(usual.pauses()), abs=0.03)


@few
@given(st.floats(2.5, 6))
def test_pace_is_as_in_english_of_so_many_syllables(syllables, hz):
    slower, faster = (speech(syllables(6, hz * factor)).words() for factor in (0.8, 1))
    assert 1 < 6 * hz / faster < 1.7 and faster > 1.15 * slower


@few
@given(st.lists(st.sampled_from([0.25, 0.75, 1.5, 3.0]), min_size=1, max_size=4))
def test_pauses_of_half_a_second_are_found_where_they_are(syllables, lengths):
    starts = 1 + np.cumsum([0, *(length + 1 for length in lengths)])
    gaps = [(start, start + length) for start, length in zip(starts, lengths, strict=False)]
    found = speech(syllables(starts[-1], pauses=gaps)).pauses()
    assert np.ravel(found) == approx(np.ravel([gap for gap in gaps if gap[1] - gap[0] > 0.5]), abs=0.08)


@pytest.mark.parametrize("kind", ["silence", "hiss", "hum", "claps"])
def test_noise_is_no_speech(kind):
    times = np.arange(5 * SPEECH_RATE) / SPEECH_RATE
    samples = {
        "silence": hiss(5, 0),
        "hiss": hiss(5),
        "hum": hiss(5, 0.001) + 0.1 * np.sin(2 * np.pi * 100 * times),
        "claps": hiss(5, 0.3) * (0.003 + np.exp(-60 * (times % 0.5))),
    }[kind]
    assert speech(samples).voiced_s == 0
    assert voices(samples)[-1] == Voice(approx(5, abs=0.05))


def test_each_measure_waits_until_enough_is_said(syllables, no_recogniser):
    heard = voices(syllables(10))
    assert [sum(value is not None for value in heard[tenth][1:]) for tenth in (3, 20, 60, 95)] == [0, 1, 2, 4]
    assert heard[-1].silence_s == 0 and heard[-1].pause_share < 0.05


def test_the_measures_follow_a_speaker_who_fades_drones_and_hurries(syllables, no_recogniser):
    heard = voices(np.concatenate((syllables(12, 3), syllables(32, 5.5, spread_st=0.3, level=0.025))))
    lively, dull = heard[115], heard[-1]
    assert dull.loudness_db - lively.loudness_db == approx(-12, abs=1)
    assert (lively.pitch_variety_st, dull.pitch_variety_st) == approx((2, 0.3), abs=0.2)
    assert dull.words_per_minute > 1.7 * lively.words_per_minute


def test_a_silence_is_timed_and_is_not_held_against_the_pace_as_well(syllables, no_recogniser):
    heard = voices(syllables(30, pauses=[(10, 20)]))
    assert heard[189].silence_s == approx(9, abs=0.15) and heard[205].silence_s == 0
    assert heard[-1].pause_share == approx(1 / 3, abs=0.02)
    assert heard[-1].words_per_minute == approx(heard[95].words_per_minute * 20 / 22, rel=0.04)


@few
@given(
    st.lists(st.tuples(st.booleans(), st.floats(0.01, 3), st.sampled_from([0, 1e-5, 0.1, 5])), min_size=1, max_size=6)
)
def test_any_sound_gives_measures_that_a_trace_can_hold(syllables, parts):
    samples = [syllables(s, level=level) if is_voice else hiss(s, level) for is_voice, s, level in parts]
    heard = voices(np.concatenate(samples).clip(-1, 1))
    for voice in heard:
        for value, (least, most) in zip(voice, [(0, 20), (-120, 3), (0, 9), (0, 600), (0, 1)], strict=True):
            assert value is None or least <= value <= most
    assert all(after.silence_s - before.silence_s < 0.41 for before, after in pairwise(heard) if before.silence_s)


def test_loudness_is_not_judged_without_a_level_to_go_by():
    assert against(Voice(0, -30, 2), -24) == Voice(0, -6, 2)
    assert against(Voice(0, -30, 2), None) == Voice(0, None, 2)


def test_recognised_words_correct_the_pace_of_short_ones_in_noise(sound_file, short_words):
    samples, words = short_words
    found = affect_stage.speech(
        sound_file(samples + hiss(len(samples) / SPEECH_RATE, samples.std() / 6)), whisper=False
    )
    assert found["pace_from"] == "words" and found["words_per_minute"] == approx(
        60 * words / found["spoken_s"], rel=0.1
    )
    assert not found["pace_is_rough"]


def test_a_pace_is_not_judged_while_the_words_are_not_understood(sound_file, short_words):
    said = short_words[0][: 16 * SPEECH_RATE]
    # Without the pause, one passage holds both, and counts as babble for 30 s after its end.
    babble = np.pad(said[::-1][: 15 * SPEECH_RATE], (0, SPEECH_RATE))
    heard = voices(np.concatenate((babble, said, said, babble)))
    assert [heard[tenth].words_per_minute is None for tenth in (155, 475, 635)] == [True, False, True]
    assert heard[155].pause_share and affect_stage.speech(sound_file(said[::-1]), whisper=False)["pace_is_rough"]


@pytest.mark.parametrize(
    ("heard", "kept"),
    [
        ("must he it is a nice day It is a nice day", "must he it is a nice day"),
        ("that is not his money, that is not his money, that is", "that is not his money,"),
        ("so that is not his own money that is not his", "so that is not his own money"),
        ("Bus|es allow people to, allow peo|ple to use their time", "Buses allow people to, use their time"),
        ("it is very very good, very good, and it is very", "it is very very good, very good, and it is very"),
        ("", ""),
    ],
)
def test_a_phrase_that_the_recogniser_says_again_counts_once(heard, kept):
    pieces = [piece for word in heard.split() for piece in f" {word}".split("|")]
    assert "".join(pieces[at] for at in recogniser.without_repeats(pieces)).strip() == kept


def test_the_recogniser_may_not_end_before_it_has_said_enough(short_words):
    said = short_words[0][: 3 * SPEECH_RATE]
    freely, driven = (recogniser.recogniser().hear(said, least).text for least in (0, 25))
    assert 0 < len(freely) < len(driven)


@pytest.mark.parametrize(
    ("chance", "from_syllables", "words"), [(0.9, 14.4, 9.0), (0.0, 14.4, 8.35), (0.0, 5.4, 9.0), (0.0, 36.0, 8.0)]
)
def test_a_guessed_word_counts_for_less_among_long_words(chance, from_syllables, words):
    heard = Heard(" an employment general lease fell in 215", [0.9] * 23 + [chance] * 5 + [0.9] * 12, 0.8)
    assert _judged(heard, from_syllables).recognised == approx(words)


@pytest.mark.parametrize(
    ("text", "trust"),
    [(" Thank you for watching!", 0), (" Unfortunately, unemployment increased", 1), (" In 1,984", 1)],
)
def test_too_few_letters_for_the_syllables_are_not_trusted(text, trust):
    assert _judged(Heard(text, [0.9] * len(text), 0.9), 9.6).trust == trust


def test_a_long_guess_is_a_whole_word():
    text = " the internationalisation of trade"
    assert _judged(Heard(text, [0.9] * 5 + [0.1] * 20 + [0.9] * 9, 0.8), 10.0).recognised == 4


def test_a_live_listener_never_waits_for_the_recogniser_and_then_uses_it(short_words, monkeypatch, until):
    listener, may_go_on, hear = Listener(is_live=True), threading.Event(), Recogniser.hear
    monkeypatch.setattr(Recogniser, "hear", lambda *arguments: may_go_on.wait() and hear(*arguments))
    pieces = np.split(short_words[0][: 20 * SPEECH_RATE], 200)
    last = [listener.hear(piece) for piece in pieces][-1]
    assert last.pause_share and last.words_per_minute is None
    may_go_on.set()
    until(lambda: listener.hear(pieces[0][:0]).words_per_minute)
    usual = 60 * short_words[1] * SPEECH_RATE / len(short_words[0])
    assert listener.hear(pieces[0][:0]).words_per_minute == approx(usual, rel=0.4)


@pytest.mark.parametrize(
    ("written", "words"),
    [("word", 1), ("0", 1), ("15", 1), ("40", 1), ("42", 2), ("215", 3), ("3,000", 2), ("1,200,000", 5)],
)
def test_a_number_counts_as_the_words_that_say_it(written, words):
    assert spoken_words(written) == words


def test_a_download_that_is_not_the_model_is_thrown_away(tmp_path, monkeypatch):
    (file := tmp_path / recogniser._SOURCE / "onnx/encoder_model_quantized.onnx").parent.mkdir(parents=True)
    file.write_text("A captive portal's page")
    monkeypatch.setenv("HF_ENDPOINT", tmp_path.as_uri())
    with pytest.raises(AffectStageError, match="wrong SHA-256"):
        recogniser.RECOGNISER.build(tmp_path)
    assert not (tmp_path / "encoder.onnx").exists()
