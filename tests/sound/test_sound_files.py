import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

import affect_stage
from affect_stage import InputError
from affect_stage.sound.speech import reader

KINDS = {
    "a.wav": {},
    "8 bits.wav": {"subtype": "PCM_U8"},
    "24 bits.WAV": {"subtype": "PCM_24"},
    "float.wav": {"subtype": "FLOAT"},
    "Vortrag über 日本.flac": {},
    "a.ogg": {},
    "a.mp3": {},
    "a.aiff": {},
    "misnamed.raw": {"format": "WAV"},
}


def measured(path):
    return affect_stage.speech(path, whisper=False)


def refusal(path):
    with pytest.raises(InputError) as caught:
        measured(path)
    assert str(caught.value).startswith(str(path)) and "\n" not in str(caught.value)
    return str(caught.value)


@pytest.fixture
def talk(syllables):
    return lambda rate=16_000: syllables(4, rate=rate, level=0.3, pauses=[(1.5, 2.5)])


@pytest.fixture(autouse=True)
def no_words(monkeypatch):
    """The recogniser would spend seconds on each of these babbles."""
    monkeypatch.setattr("affect_stage.sound.speech.words.recogniser", lambda: None)


@given(
    st.sampled_from(list(KINDS)),
    st.sampled_from([8_000, 22_050, 44_100, 48_000]),
    st.sampled_from([[1], [1, 1], [0, 1], [1, 0], [1, -1]]),
)
def test_kind_rate_and_channels_change_nothing(sound_file, talk, name, rate, channels):
    plain = measured(sound_file(talk(), "plain.wav"))
    found = measured(sound_file(np.outer(talk(rate), channels), name, rate, **KINDS[name]))
    assert found["pauses"] == 1 and found["longest_pause_s"] == approx(1, abs=0.15)
    for key in ("words_per_minute", "pitch_variety_st", "spoken_s"):
        assert found[key] == approx(plain[key], rel=0.05)


@given(st.sampled_from(["a.wav", "a.flac", "a.ogg", "a.mp3"]), st.floats(0, 1), st.binary(max_size=40), st.booleans())
def test_a_damaged_file_is_measured_or_refused_by_name(sound_file, talk, capfd, name, where, junk, is_cut):
    whole = (path := sound_file(talk(), name)).read_bytes()
    at = round(where**3 * len(whole))  # Most often in the header.
    path.write_bytes(whole[:at] + junk + (b"" if is_cut else whole[at + len(junk) :]))
    try:
        assert json.dumps(measured(path), allow_nan=False)
    except InputError as error:
        assert str(error).startswith(str(path))
    assert capfd.readouterr().err == ""


def test_what_is_no_sound_file_is_told_with_the_fix(tmp_path, write):
    assert "Name a sound file" in refusal(tmp_path / "gone.wav")
    assert "Name a sound file" in refusal(tmp_path)
    for content in (b"", b"time_s,x\n0,1\n", b"\0\0\0\x1cftypM4A " + bytes(500)):
        assert "Export it again as WAV, FLAC, Ogg or MP3" in refusal(write(content, "talk.m4a"))


def test_a_file_with_no_speech_is_told_with_the_fix(sound_file):
    assert "holds no sound" in refusal(sound_file(np.zeros(0)))
    assert "not muted" in refusal(sound_file(np.zeros(16_000)))
    assert "nearer to the microphone" in refusal(sound_file(np.random.default_rng(0).normal(0, 0.01, 32_000)))


@pytest.mark.parametrize("damage", [np.nan, np.inf, 1e30])
def test_damaged_samples_are_told_with_their_time(sound_file, syllables, damage):
    samples = syllables(6)
    samples[5 * 16_000] = damage
    assert "at 5.0 s: damaged samples" in refusal(sound_file(samples, subtype="FLOAT"))


def test_a_file_is_never_measured_in_part_without_a_word(sound_file, syllables, talk):
    joined = sound_file(syllables(8), "joined.mp3")
    joined.write_bytes(joined.read_bytes() * 2)
    assert "only the first 8 s" in refusal(joined)
    whole = (holed := sound_file(syllables(12), "holed.ogg")).read_bytes()
    holed.write_bytes(whole[: len(whole) // 2] + bytes(100) + whole[len(whole) // 2 + 100 :])
    assert "s are damaged" in refusal(holed)


def test_a_flac_of_unstated_length_is_read(sound_file, talk):
    expected, data = measured(path := sound_file(talk(), "streamed.flac")), bytearray(path.read_bytes())
    data[22:26] = bytes(4)
    path.write_bytes(data)
    assert measured(path) == expected


def test_the_limits_are_stated(sound_file, talk, monkeypatch):
    assert "Save it with 8000 to 384000" in refusal(sound_file(talk(4000), rate=4000))
    assert "Save it with 8000 to 384000" in refusal(sound_file(talk(), rate=400_000))
    monkeypatch.setattr(reader, "MAX_HOURS", 0.001)
    assert "longer than the limit of 0.001 hours. Split it." in refusal(sound_file(talk()))


def test_the_command_gives_json_words_or_one_line(command, sound_file, talk):
    path = sound_file(talk(), "talk.mp3")
    found = json.loads(command("speech", path, "--no-whisper", "--json").stdout)
    assert (found["pauses"], found["fillers"], found["pace_from"]) == (1, None, "syllables")
    assert f"{found['words_per_minute']:.0f} words a minute" in command("speech", path, "--no-whisper").stdout
    path.write_bytes(path.read_bytes()[:1000] + bytes(3000) + path.read_bytes()[1000:])
    refused = command("speech", path)
    assert (refused.returncode, refused.stdout, len(refused.stderr.splitlines())) == (2, "", 1)
    assert "talk.mp3" in refused.stderr
