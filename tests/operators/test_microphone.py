"""The real driver, sounddevice and PortAudio. Only the device is made up: ALSA reads it from a pipe."""

import csv
import json
import os
import select
import sys
import threading
import time

import numpy as np
import pytest
import soundfile
import soxr
from pytest import approx

import affect_stage
from affect_stage.sensors.choices import load_choices
from affect_stage.sensors.microphone import microphone_names
from affect_stage.sensors.trace import Trace

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs ALSA")
RATE = 44_100
READ_S = 0.2
"""ALSA reads half of the driver's buffer at once, and makes a short read up with garbage."""


class Lectern:
    """Gives `sound` over and over, at `speed` times the clock. None is a device that has stopped."""

    def __init__(self, pipe):
        self.sound, self.speed, self._is_over = None, 1, False
        self.given = 0
        self._pipe = os.open(pipe, os.O_RDWR)
        import fcntl

        fcntl.fcntl(self._pipe, fcntl.F_SETPIPE_SZ, 1 << 18)
        self._thread = threading.Thread(target=self._feed)
        self._thread.start()

    def close(self):
        self._is_over = True
        self._thread.join()
        os.close(self._pipe)

    def _feed(self):
        due_s = 0.0
        while not self._is_over:
            time.sleep(0.002)
            sound, now_s = self.sound, time.perf_counter()
            if sound is not None and now_s >= due_s and not select.select([self._pipe], [], [], 0)[0]:
                block = np.take(sound, self.given + np.arange(round(RATE * READ_S)), mode="wrap")
                self.given += len(block)
                os.write(self._pipe, block.astype(np.float32).repeat(2).tobytes())
                due_s = max(due_s, now_s - 0.3) + READ_S / self.speed


@pytest.fixture
def lectern(tmp_path, monkeypatch):
    os.mkfifo(pipe := tmp_path / "pipe")
    (tmp_path / "alsa.conf").write_text(
        f'pcm.Lectern {{ type file; slave.pcm {{ type null }}; file "/dev/null"; infile "{pipe}"; format raw }}'
    )
    monkeypatch.setenv("ALSA_CONFIG_PATH", f"/usr/share/alsa/alsa.conf:{tmp_path / 'alsa.conf'}")
    yield (lectern := Lectern(pipe))
    lectern.close()


@pytest.fixture
def sensors(blender, lectern, chosen):
    sensors = blender.context.window_manager.affect_stage_sensors
    sensors.microphone, sensors.microphone_name = True, "Lectern"
    return sensors


@pytest.fixture
def talk(syllables):
    return syllables(5, rate=RATE)


@pytest.fixture
def stop(buttons, state, play):
    def stop():
        play(0.2)
        folder = state.live.run.recorder.folder
        buttons.stop()
        return folder

    return stop


def news(folder):
    with (folder / "events.csv").open(encoding="utf-8") as file:
        return [(row["event"], row["detail"]) for row in csv.DictReader(file) if row["source"] == "microphone"]


def voices(folder):
    return [seen.voice for seen in Trace(folder / "participant.csv").observations(None) if seen.voice]


def now(state):
    return state.microphone.voice(time.perf_counter())


def test_a_voice_is_measured_in_another_process_and_is_not_kept_unasked(
    sensors, lectern, talk, state, start, stop, until
):
    assert "Lectern" in microphone_names()
    lectern.sound, lectern.speed = talk, 2
    live = start()
    until(lambda: (voice := now(state)) and voice.pause_share is not None, live.frame)
    folder = stop()
    last = voices(folder)[-1]
    assert last.pitch_variety_st == approx(2, abs=0.3) and last.words_per_minute is None, "it has no words"
    assert last.loudness_db is None, "there has been no sound check"
    assert state.microphone.link.source.process.pid != os.getpid() and "sounddevice" not in sys.modules
    assert json.loads((folder / "session.json").read_bytes())["voice"]["agreed"] is False
    assert not list(folder.glob("*.wav")) and affect_stage.replay(folder) == []


def test_words_give_a_pace_in_the_other_process(sensors, lectern, short_words, start, stop, until):
    samples, words = short_words
    lectern.sound, lectern.speed = soxr.resample(samples, 16_000, RATE), 2
    live = start()
    since = lectern.given
    for seconds in (15, 30, 45):
        until(lambda seconds=seconds: lectern.given - since > seconds * RATE, live.frame)
    paces = [voice.words_per_minute for voice in voices(stop()) if voice.words_per_minute]
    assert np.median(paces[len(paces) // 2 :]) == approx(60 * words * 16_000 / len(samples), rel=0.1)


def test_the_sound_check_sets_the_level_and_refuses_distortion(sensors, lectern, talk, buttons, state, until):
    from affect_stage.operators.sensor_choices import CHOSEN
    from affect_stage.operators.sensors import read_sensors

    lectern.sound, lectern.speed = (talk * 10).clip(-1, 1), 2
    buttons.connect_sensors()
    buttons.sound_check()
    until(lambda: CHOSEN.message, read_sensors)
    assert "Microphone 'Lectern' distorts" in CHOSEN.message and not load_choices().speaking_levels
    lectern.sound = talk
    until(lambda: state.microphone.peak < 0.5, read_sensors)
    buttons.sound_check()
    until(lambda: CHOSEN.message, read_sensors)
    assert load_choices().speaking_levels == {"Lectern": approx(-25, abs=2)}
    lectern.sound = talk / 4
    until(lambda: (voice := now(state)) and voice.loudness_db == approx(-12, abs=1), read_sensors)


def test_an_agreed_voice_is_on_disk_as_the_run_goes_but_not_from_a_pause(
    sensors, lectern, talk, state, start, play, stop, until
):
    lectern.sound, sensors.voice_agreed = talk, True
    live = start()
    path = live.run.recorder.folder / "voice.wav"
    until(lambda: soundfile.read(path)[0].any() and soundfile.info(path).duration > 1, live.frame)
    live.toggle_pause()
    play(0.5)
    lectern.sound = talk * 4
    until(lambda: state.microphone.peak > 0.5, live.frame)
    lectern.sound = talk
    until(lambda: state.microphone.peak < 0.2, live.frame)
    play(0.5)
    live.toggle_pause()
    play(0.5)
    stop()
    samples = soundfile.read(path)[0]
    assert np.abs(samples).max() == approx(np.abs(talk).max(), rel=0.1)
    assert len(samples) / RATE == approx(live.core.world.tick / 90, abs=0.1)
    start()
    assert not list(stop().glob("*.wav")), "the agreement was for one run"


@pytest.mark.parametrize("goes_on", [True, False])
def test_a_voice_that_cannot_be_written_is_told_even_after_the_stop(
    sensors, lectern, talk, state, start, play, stop, until, no_room_for_sound, goes_on
):
    lectern.sound, sensors.voice_agreed = talk, True
    live, fault = start(), "voice.wav stopped (No space left on device). What was written is kept. Check the disk."
    until(lambda: soundfile.info(live.run.recorder.folder / "voice.wav").duration > 0.5, live.frame)
    no_room_for_sound()
    if goes_on:
        until(lambda: state.message == fault and state.is_error, live.frame)
        play(0.2)
        assert not live.is_finished and not live.voice.is_recording
    folder = stop()
    assert state.message.endswith(f"The recording is saved. {fault}") and state.is_error
    assert soundfile.info(folder / "voice.wav").duration > 0.5 and affect_stage.replay(folder) == []
    assert not goes_on or news(folder).count(("sensor_fault", fault)) == 1


def test_an_agreement_does_not_pass_to_the_next_participant(sensors, chosen, start, stop):
    chosen.participant, sensors.voice_agreed = "P1", True
    chosen.participant = "P2"
    assert not sensors.voice_agreed
    start()
    assert not list(stop().glob("*.wav"))


@pytest.mark.parametrize(
    ("name", "hiss", "advice"),
    [("Headset", 0, "It is not found"), ("Lectern", 0, "It gives only silence"), ("Lectern", 0.001, "heard no speech")],
)
def test_a_missing_or_silent_microphone_is_named_once_and_is_no_silent_speaker(
    sensors, lectern, state, start, play, stop, until, name, hiss, advice
):
    lectern.sound, lectern.speed = np.random.default_rng(0).normal(0, hiss, RATE), 10
    sensors.microphone_name = name
    live = start()
    until(lambda: state.microphone.fault, live.frame)
    play(1.5)
    folder = stop()
    ((event, detail),) = news(folder)
    assert event == "sensor_fault" and detail.startswith(f"Microphone '{name}': ") and advice in detail
    assert voices(folder) == []
    assert "A sensor failed: microphone" in (folder / "report.html").read_text(encoding="utf-8")


def test_a_microphone_that_stops_is_one_gap_and_comes_back(sensors, lectern, talk, state, start, play, stop, until):
    lectern.sound = talk
    live = start()
    until(lambda: state.microphone.has_heard_speech, live.frame)
    lectern.sound = None
    until(lambda: "hung" in state.microphone.fault, live.frame)
    assert now(state) is None
    lectern.sound = talk
    until(lambda: now(state), live.frame)
    folder = stop()
    assert [event for event, _ in news(folder)][-2:] == ["sensor_fault", "sensor_back"]
    assert affect_stage.replay(folder) == []
