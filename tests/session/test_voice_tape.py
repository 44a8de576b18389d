"""voice.wav, and a sound file in the microphone's place."""

import json
import os
import signal
import subprocess
import sys
import threading
from contextlib import closing

import numpy as np
import pytest
import soundfile
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

import affect_stage
from affect_stage import InputError
from affect_stage.sensors.trace import Trace
from affect_stage.session.voice_tape import VoiceTape
from affect_stage.sound.mixdown import mix
from affect_stage.sound.samples import RATE, in_16_bits

STILL = [(0, 0, 0, 1.6, 0)]


@pytest.fixture
def talked(tmp_path, sound_file, syllables):
    """A run of `seconds` on a talk of 12 s, with a pause from 1 s to 2 s."""

    def talked(seconds, level=0.1, **options):
        sound = sound_file(syllables(12, level=level, pauses=[(1, 2)]))
        affect_stage.run("proxemics", tmp_path / "run", seconds=seconds, sound=sound, **options)
        return tmp_path / "run"

    return talked


def agreed(folder):
    return json.loads((folder / "session.json").read_bytes())["voice"]["agreed"]


@settings(max_examples=max(1, settings().max_examples // 3))
@given(st.sampled_from([12, 30, 90, 500]), st.integers(5, 20), st.integers(2, 15), st.floats(0, 0.4))
def test_the_tape_keeps_to_the_scenes_clock_and_leaves_a_pause_out(tmp_path, frame_hz, pause_from, tenths, late_s):
    """Each sample holds the time at which it was heard, on a clock that began 1 s before the scene."""
    (path := tmp_path / "voice.wav").unlink(missing_ok=True)
    start_s, length_s, blocks = pause_from / 10, tenths / 10, 0
    with closing(VoiceTape(path)) as tape:
        for now_s in np.arange(0, 5, 1 / frame_hz):
            while (blocks + 1) / 10 + late_s <= now_s + 1:
                tape.add(blocks / 10 - 0.9, in_16_bits((blocks / 10 + np.arange(RATE // 10) / RATE) / 10))
                blocks += 1
            tape.follow(now_s, int(90 * max(min(now_s, start_s), now_s - length_s)) / 90)
    heard_s = 10 * soundfile.read(path)[0] - 1
    assert len(heard_s) / RATE == approx(5 - length_s, abs=0.15)
    assert heard_s[round((start_s - 0.2) * RATE)] == approx(start_s - 0.2, abs=0.06)
    assert heard_s[round((start_s + 0.3) * RATE)] == approx(start_s + length_s + 0.3, abs=0.06)
    assert not ((start_s + 0.09 < heard_s) & (heard_s < start_s + length_s - 0.09)).any()
    assert not ((heard_s > -0.99) & (heard_s < -0.01)).any()


def test_winding_up_does_not_wait_for_a_slow_disk(tmp_path, monkeypatch, until):
    is_written = threading.Event()
    monkeypatch.setattr(os, "fsync", lambda _: is_written.wait(30))
    with closing(VoiceTape(tmp_path / "voice.wav", is_live=True)) as tape:
        tape.follow(1.0, 1.0)
        assert not tape.wind_up() and not tape.wind_up()
        is_written.set()
        until(tape.wind_up)
    assert soundfile.info(tmp_path / "voice.wav").duration == 1.0


@pytest.mark.skipif(sys.platform == "win32", reason="needs signals")
def test_the_tape_of_a_killed_process_is_a_whole_wav(tmp_path):
    program = f"""
import importlib.util, os, pathlib, sys
spec = importlib.util.spec_from_file_location("affect_stage", {affect_stage.__file__!r})
spec.loader.exec_module(sys.modules.setdefault("affect_stage", importlib.util.module_from_spec(spec)))
from affect_stage.session.voice_tape import VoiceTape
tape = VoiceTape(pathlib.Path("voice.wav"))
for tenth in range(1, 31):
    tape.add(tenth / 10, b"\\0\\x40\\0\\xc0" * {RATE // 20})
    tape.follow(tenth / 10, tenth / 10)
os.kill(os.getpid(), 9)
"""
    killed = subprocess.run([sys.executable, "-c", program], cwd=tmp_path, timeout=120, check=False)
    samples = soundfile.read(tmp_path / "voice.wav")[0]
    assert killed.returncode == -signal.SIGKILL and len(samples) >= 2.7 * RATE and (np.abs(samples) == 0.5).all()
    assert np.abs(mix([], STILL, 3, [tmp_path / "voice.wav"])[round(2.6 * RATE)]).min() > 0.1


def test_a_talk_is_measured_and_replays_but_is_not_kept_unasked(talked, no_recogniser):
    folder = talked(13)
    heard = [seen.voice for seen in Trace(folder / "participant.csv").observations(None)]
    assert heard[round(1.9 * 90)].silence_s == approx(0.85, abs=0.15)
    silence_s, loudness_db, pitch_variety_st, words_per_minute, pause_share = heard[11 * 90]
    assert (silence_s, loudness_db, pitch_variety_st, pause_share) == approx((0, 0, 2, 0.09), abs=0.2)
    assert words_per_minute == approx(160, rel=0.1) and heard[-1] is None
    assert affect_stage.replay(folder) == []
    assert not agreed(folder) and not list(folder.glob("*.wav"))


@pytest.mark.parametrize("seconds", [3, 14])
def test_an_agreed_talk_is_kept_for_as_long_as_the_run(talked, syllables, seconds):
    folder = talked(seconds, keep_sound=True)
    samples, rate = soundfile.read(folder / "voice.wav")
    spoken = syllables(min(seconds, 12), rate=RATE, pauses=[(1, 2)])
    assert agreed(folder) and rate == RATE and len(samples) / RATE == approx(seconds, abs=0.02)
    loudness = [np.abs(one[: len(spoken) // 441 * 441]).reshape(-1, 441).mean(axis=1) for one in (samples, spoken)]
    assert np.corrcoef(*loudness)[0, 1] > 0.95


def test_a_bad_sound_is_refused_before_anything_is_written(tmp_path, write):
    with pytest.raises(InputError, match=r"talk\.wav: damaged"):
        affect_stage.run("proxemics", tmp_path / "run", sound=write("no sound", "talk.wav"))
    with pytest.raises(InputError, match="Name its file with --sound"):
        affect_stage.run("proxemics", tmp_path / "run", keep_sound=True)
    assert not (tmp_path / "run").exists()


def test_a_faint_voice_is_in_the_video_until_its_file_is_deleted(blender, talked):
    import aud

    def soundtrack(name):
        sound = aud.Sound(str(affect_stage.video(folder, height=90, out=folder / name)))
        return sound.data()[: round(0.7 * sound.specs[0])].mean(axis=1), sound.specs[0]

    folder = talked(0.75, level=0.02, keep_sound=True)
    with_voice, rate = soundtrack("with.mp4")
    (folder / "voice.wav").unlink()
    voice = with_voice - soundtrack("without.mp4")[0]
    syllable, between = (voice[round((s - 0.02) * rate) : round((s + 0.02) * rate)].std() for s in (0.375, 0.5))
    assert syllable > 0.1 and syllable > 3 * between


def test_a_tape_that_was_saved_otherwise_is_told_with_the_fix(sound_file, syllables):
    with pytest.raises(InputError, match=r"voice\.wav: not as it was recorded\. Save it as a 16-bit mono WAV"):
        mix([], STILL, 1, [sound_file(syllables(1), "voice.wav")])


def test_a_debrief_says_why_it_has_no_pace(tmp_path, sound_file, syllables):
    affect_stage.run("presentation", tmp_path / "run", seconds=11, sound=sound_file(syllables(12)))
    voice = json.loads((tmp_path / "run/summary.json").read_bytes())["voice"]
    assert voice["words_per_minute"] is None and voice["pitch_variety_st"] == approx(2, abs=0.3)
    assert "too few words were understood" in (tmp_path / "run/report.html").read_text(encoding="utf-8")
