import time
import wave

import pytest


@pytest.fixture
def start(buttons, state, until):
    def start():
        buttons.start()
        until(lambda: state.live.run, state.live.frame)
        return state.live

    return start


@pytest.fixture
def play(state, until):
    def play(seconds):
        end_s = time.perf_counter() + seconds
        until(lambda: time.perf_counter() > end_s, state.live.frame)

    return play


@pytest.fixture
def no_room_for_sound(monkeypatch):
    def full(*_):
        raise OSError(28, "No space left on device")

    return lambda: monkeypatch.setattr(wave.Wave_write, "writeframes", full)
