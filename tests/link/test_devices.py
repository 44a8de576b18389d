"""Voices through real PortAudio and ALSA, a gamepad through real SDL, and a camera. Only the devices are made up."""

import io
import os
import sys
import threading
import time
from contextlib import ExitStack, suppress

import numpy as np
import pytest
import soundfile
from PIL import Image

from affect_stage.link.roles import ROOM, ROOM_KEPT, TO_PUPPETEERS, TO_TRAINEE

RATE = 44_100
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="needs ALSA, and SDL by its file's name")


class Headset:
    """ALSA's default device, as two pipes. Its wearer hums at `hertz`, in syllables."""

    def __init__(self, folder, hertz):
        import fcntl

        folder.mkdir()
        self.hertz, self.heard, self._is_over, self.config = hertz, b"", False, folder / "alsa.conf"
        for name in ("in", "out"):
            os.mkfifo(folder / name)
        self._in, self._out = (os.open(folder / name, os.O_RDWR | os.O_NONBLOCK) for name in ("in", "out"))
        fcntl.fcntl(self._out, fcntl.F_SETPIPE_SZ, 16_384)
        piped = "type file; slave.pcm { type null }; format raw"
        playback, capture = f'{piped}; file "{folder}/out"', f'{piped}; file "/dev/null"; infile "{folder}/in"'
        self.config.write_text(
            f"pcm.default {{ type asym; playback.pcm {{ {playback} }} capture.pcm {{ {capture} }} }}"
        )
        self._thread = threading.Thread(target=self._wear)
        self._thread.start()

    def close(self):
        self._is_over = True
        self._thread.join()
        os.close(self._in)
        os.close(self._out)

    def level(self, hertz):
        """In each ear, over the last second."""
        stereo = np.frombuffer(self.heard[: len(self.heard) // 8 * 8], np.float32).reshape(-1, 2)[-RATE:]
        return np.abs(np.fft.rfft(stereo, RATE, axis=0))[hertz - 30 : hertz + 30].max(axis=0) / RATE

    def _wear(self):
        began_s, size = time.perf_counter(), round(RATE * 0.02)
        for step in range(10**6):
            time.sleep(max(0.0, began_s + step * 0.02 - time.perf_counter()))
            times = (step * size + np.arange(size)) / RATE
            hum = 0.3 * np.sin(2 * np.pi * self.hertz * times) * np.sin(3 * np.pi * times) ** 2
            with suppress(BlockingIOError):
                os.write(self._in, hum.astype(np.float32).repeat(2).tobytes())
            with suppress(BlockingIOError):
                self.heard += os.read(self._out, 8 * size)
            if self._is_over:
                return


@on_linux
def test_voices_go_both_ways_and_a_private_word_reaches_only_its_hearer(lesson, tmp_path, monkeypatch):
    with ExitStack() as cleanup:
        headsets, stations = {}, {}
        for role, hertz in (("trainee", 300), ("puppeteer", 500), ("coach", 700), ("observer", 900)):
            cleanup.callback((headset := headsets.setdefault(role, Headset(tmp_path / role, hertz))).close)
            monkeypatch.setenv("ALSA_CONFIG_PATH", str(headset.config))
            if role == "trainee":  # Its child is started again, to find the device.
                (first := lesson.host._pipe.process).kill()
                lesson.until(lambda first=first: lesson.host._pipe.process not in (first, None))
            stations[role] = lesson.start().host if role == "trainee" else lesson.join(role)
            stations[role].use_sound("", headphones=True)

        def heard():
            return {
                role: {name for name, one in headsets.items() if ear.level(one.hertz).max() > 0.005}
                for role, ear in headsets.items()
            }

        stations["puppeteer"].take("zara")
        for role, channel in (("puppeteer", ROOM), ("coach", TO_TRAINEE), ("observer", ROOM)):
            stations[role].speak_on(channel)
        both = {"trainee", "puppeteer"}
        room = {"trainee": {"puppeteer"}, "puppeteer": {"trainee"}, "coach": both, "observer": both}
        lesson.until(lambda: heard() == room | {"trainee": {"puppeteer", "coach"}})
        lesson.until(lambda: headsets["trainee"].level(500) @ (1.0, -1.3) > 0.001)  # Zara sits on the left.
        assert not (lesson.folder / "puppeteers.wav").exists()
        lesson.until(
            lambda: (
                stations["puppeteer"].mouth > 0.8
                and (voice := lesson.host.voice(time.perf_counter()))
                and voice.silence_s == 0
            )
        )
        stations["coach"].speak_on(TO_PUPPETEERS)
        stations["puppeteer"].speak_on(ROOM_KEPT)
        agreed_s = lesson.world.time_s
        lesson.until(lambda: heard() == room | {"puppeteer": {"trainee", "coach"}})
        stations["coach"].speak_on(TO_TRAINEE)
        lesson.wait(1.5)
        assert ("observer 1", "refused", "speech beyond its role") in lesson.events("refused")
        assert not any(one.advice for one in lesson.stations)
        lesson.stop()
    kept, rate = soundfile.read(lesson.folder / "puppeteers.wav")
    levels = np.abs(np.fft.rfft(kept[-rate:]))
    assert levels[470:530].max() > 20 * max(levels[hertz - 30 : hertz + 30].max() for hertz in (300, 700, 900))
    assert not kept[: round((agreed_s - 0.3) * rate)].any() and len(kept) / rate == pytest.approx(
        lesson.world.time_s, abs=0.3
    )


@pytest.mark.parametrize("is_stopped_by_hand", [True, False])
def test_a_puppeteers_voice_that_does_not_reach_the_disk_is_told(lesson, monkeypatch, is_stopped_by_hand):
    def full(_):
        raise OSError(28, "No space left on device")

    host = lesson.start().host
    host.run.keep_voice(time.perf_counter(), bytes(4410))
    if not is_stopped_by_hand:
        lesson.run.end()
        lesson.run.recorder.await_saved()
    monkeypatch.setattr(os, "fsync", full)
    host.end() if is_stopped_by_hand else lesson.until(lambda: not host.run.is_taping)
    monkeypatch.undo()
    assert lesson.run.tape_faults == [
        "puppeteers.wav stopped (No space left on device). What was written is kept. Check the disk."
    ]


def test_a_missing_microphone_is_told_and_the_station_goes_on(lesson):
    station = lesson.start().join("coach")
    station.use_sound("No such microphone", headphones=False)
    lesson.until(lambda: station.faults)
    assert station.faults[0].startswith("The microphone: ") and station.is_connected


_VIRTUAL_PAD = """
import ctypes, json, pathlib, pygame
sdl = ctypes.CDLL(next(line.split()[-1] for line in open("/proc/self/maps") if "/libSDL2-2" in line))
sdl.SDL_JoystickOpen.restype = ctypes.c_void_p
hands, get, pads = pathlib.Path(__file__).with_name("hands.json"), pygame.event.get, []

def played():
    state = json.loads(hands.read_text())
    if state and not pads:
        pads.append(ctypes.c_void_p(sdl.SDL_JoystickOpen(sdl.SDL_JoystickAttachVirtual(1, 6, 15, 0))))
    elif pads and not state:
        sdl.SDL_JoystickDetachVirtual(0)
        pads.clear()
    for pad in pads:
        for axis, value in enumerate(state["axes"]):
            sdl.SDL_JoystickSetVirtualAxis(pad, axis, ctypes.c_int16(value))
        for button in range(15):
            sdl.SDL_JoystickSetVirtualButton(pad, button, button == state["button"])
    return get()

pygame.event.get = played
"""


@on_linux
def test_a_gamepad_takes_poses_sweeps_and_triggers(lesson, tmp_path, monkeypatch):
    def hold(state):
        (tmp_path / "draft").write_text(str(state).replace("'", '"'))
        (tmp_path / "draft").replace(tmp_path / "hands.json")

    station, controls = lesson.start().puppeteer()
    (tmp_path / "sitecustomize.py").write_text(_VIRTUAL_PAD)
    monkeypatch.syspath_prepend(tmp_path)
    hold({})
    controls.use_gamepad(True)
    lesson.until(lambda: controls.faults == ["No gamepad is found. Plug one in."])
    at_rest = [0, 0, 0, 0, -32_768, -32_768]
    hold({"axes": at_rest, "button": -1})
    lesson.until(lambda: not controls.faults)
    hold({"axes": at_rest, "button": 10})
    lesson.until(lambda: lesson.actor("zara").puppet)
    hold({"axes": [0, -32_768, 0, -32_768, -32_768, 32_767], "button": -1})
    lesson.until(lambda: lesson.actor("zara").clip == "pose_hand_up" and lesson.actor("zara").is_speaking)
    assert lesson.actor("zara").face.over["mouthSmileLeft"] > 0.7
    hold({"axes": at_rest, "button": 0})
    lesson.until(lambda: lesson.actor("zara").clip == "desk_laugh")
    hold({})
    lesson.until(lambda: controls.faults)
    assert station.playing == "zara" and controls.point == (0, 0)
    controls.close()


_WEBCAM = """
import time, pygame, pygame.camera

class Camera:
    def __init__(self, name, size): pass
    start = stop = lambda self: None
    def get_image(self):
        time.sleep(1 / 30)
        (surface := pygame.Surface((640, 480))).fill((200, 40, 90))
        return surface

pygame.camera.init, pygame.camera.list_cameras, pygame.camera.Camera = lambda: None, lambda: ["webcam"], Camera
"""


def test_the_camera_needs_consent_and_never_reaches_an_observer(lesson, tmp_path, monkeypatch):
    lesson.start()
    observer, coach, puppeteer = (
        lesson.join("observer", relay := lesson.relay()),
        *map(lesson.join, ("coach", "puppeteer")),
    )
    (tmp_path / "sitecustomize.py").write_text(_WEBCAM)
    monkeypatch.syspath_prepend(tmp_path)
    lesson.host.share_camera(1)
    lesson.until(lambda: lesson.host.faults)
    assert lesson.host.faults[0].startswith("The camera does not open (1 found)") and not coach.picture
    lesson.host.share_camera(0)
    lesson.until(lambda: coach.picture and puppeteer.picture)
    picture = Image.open(io.BytesIO(coach.picture))
    assert picture.size == (320, 240) and picture.getpixel((9, 9)) == pytest.approx((200, 40, 90), abs=4)
    relay.carried = []
    lesson.wait(1)
    assert not observer.picture and max(map(len, relay.carried)) < len(coach.picture) / 2
    lesson.host.share_camera(None)
    lesson.until(lambda: not coach.picture and not puppeteer.picture)
    assert [detail for *_, detail in lesson.events("camera")] == ["shared", "off"]
    assert not [path for path in lesson.folder.rglob("*") if path.is_file() and b"JFIF" in path.read_bytes()]
