"""Reads a microphone through PortAudio, and measures the speech in it."""

import math
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import closing
from queue import Empty, SimpleQueue
from typing import Any

import numpy as np

from ...base.errors import AffectStageError
from ...base.packages import require
from ...sound.samples import RATE, Samples, in_16_bits
from ...sound.speech.contours import SPEECH_RATE
from ...sound.speech.listener import VOICE_HZ, Listener
from ...sound.speech.reader import in_mono
from ..frames import SoundFrame

_Block = tuple[float, Samples]
"""When it came, and a column a channel."""
_NAP_S, _STALLED_S = 0.05, 1.5
_BUFFER_S = 0.4
"""On a busy computer, the callback can be kept waiting."""
_LAST_BIT = 1.5 / 32_768
_MUTE_AT_FIRST_S, _MUTE_S = 1.0, 4.0
"""A noise gate gives digital silence too, so once there has been sound a short one is a pause."""
_CLOCK_DRIFT, _LOST_S = 0.001, 0.3
_MUTED = "It gives only silence. Unmute it, allow Blender to use it, and turn off any noise gate."


def listing() -> dict[str, Any]:
    try:
        return {"names": list(_inputs(load_sounddevice()))}
    except AffectStageError as error:
        return {"fault": str(error)}


def frames(name: str, was_nudged: Callable[[], bool]) -> Iterator[SoundFrame | str | None]:
    sounddevice, listener = load_sounddevice(), Listener(is_live=True)
    blocks: SimpleQueue[_Block] = SimpleQueue()
    try:
        device = find_input(sounddevice, name)
        rate = round(device["default_samplerate"])
        stream = sounddevice.InputStream(
            samplerate=rate,
            blocksize=rate // VOICE_HZ,
            device=device["index"],
            channels=min(2, device["max_input_channels"]),
            dtype="float32",
            latency=_BUFFER_S,
            callback=lambda samples, *_: blocks.put((time.perf_counter(), samples.copy())),
        )
        with closing(stream):
            stream.start()
            yield from _measured(blocks, rate, listener, was_nudged)
    except sounddevice.PortAudioError as error:
        raise AffectStageError(
            f"It does not open ({error!s:.100}). Close other programs that use it, and allow Blender to."
        ) from None
    finally:  # PortAudio looks for devices only as it starts.
        sounddevice._terminate()
        sounddevice._initialize()


def load_sounddevice() -> Any:
    try:
        return require("sounddevice", "sounddevice")
    except AffectStageError as error:
        if sys.platform == "linux" and "PortAudio" in str(error):
            raise AffectStageError(
                "PortAudio is missing. On Debian or Ubuntu: sudo apt-get install libportaudio2"
            ) from None
        raise


def _inputs(sounddevice: Any) -> dict[str, Any]:
    """Windows lists each microphone under several interfaces. The default one comes last here, and so wins."""
    devices = [device for device in sounddevice.query_devices() if device["max_input_channels"]]
    devices.sort(key=lambda device: device["hostapi"] == sounddevice.default.hostapi)
    return {device["name"]: device for device in devices}


def find_input(sounddevice: Any, name: str) -> Any:
    inputs = _inputs(sounddevice)
    if name in inputs:
        return inputs[name]
    if name or not inputs:
        raise AffectStageError("It is not found. Plug it in, or choose another under Sensors.")
    return sounddevice.query_devices(kind="input")


def _measured(
    blocks: "SimpleQueue[_Block]", rate: int, listener: Listener, was_nudged: Callable[[], bool]
) -> Iterator[SoundFrame | str | None]:
    soxr = require("soxr", "soxr")
    for_speech, for_keeping = (soxr.ResampleStream(rate, wanted, 1) for wanted in (SPEECH_RATE, RATE))
    end_s, silent_s, waited_s, has_sounded = -math.inf, 0.0, 0.0, False
    while waited_s < _STALLED_S:
        try:
            came_s, block = blocks.get(timeout=_NAP_S)
        except Empty:
            waited_s += _NAP_S
            yield None
            continue
        waited_s, seconds, samples = 0.0, len(block) / rate, in_mono(np.nan_to_num(block).clip(-1, 1))
        # Blocks come unevenly, but never early. So time is counted in samples, unless some have been lost.
        due_s = end_s + seconds * (1 + _CLOCK_DRIFT)
        end_s = came_s if came_s > due_s + _LOST_S else max(min(due_s, came_s), end_s + 0.001)
        silent_s = 0.0 if np.ptp(samples) > 2 * _LAST_BIT else silent_s + seconds
        has_sounded |= not silent_s
        if was_nudged() or silent_s > _MUTE_S:
            listener.begin_anew()
        voice = listener.hear(for_speech.resample_chunk(samples))
        sound = in_16_bits(for_keeping.resample_chunk(samples))
        if silent_s > (_MUTE_S if has_sounded else _MUTE_AT_FIRST_S):
            yield _MUTED
        elif has_sounded:
            yield SoundFrame(end_s - for_keeping.delay() / RATE, voice, float(np.abs(block).max()), sound)
    raise AffectStageError("No sound arrives any more. Check its cable.")
