"""A microphone and headphones through PortAudio. They are opened in a thread, since a sound system can hang."""

import threading
from collections import deque
from collections.abc import Callable
from contextlib import ExitStack, closing
from typing import Any

import numpy as np

from ...base.errors import AffectStageError
from ...base.packages import require
from ...sensors.drivers.microphone import find_input, load_sounddevice
from ...sound.samples import Samples
from ...sound.speech.reader import in_mono
from ..voices import PIECE, PIECE_S, VOICE_RATE

_RETRY_S, _LATENCY_S = 2.0, 0.06
_PRIMED, _MOST_WAITING = 2, 10
"""In pieces."""
_OPENING = threading.Lock()
"""PortAudio serves one thread at a time."""


class SoundCard:
    def __init__(
        self,
        microphone: str | None,
        headphones: bool,
        spoke: Callable[[Samples], object],
        tell: Callable[[str], object],
    ) -> None:
        """An empty name is the default microphone, and None is none. `tell` hears of each fault, and of its end."""
        self._microphone, self._headphones, self._spoke, self._tell = microphone, headphones, spoke, tell
        self._waiting: deque[Samples] = deque(maxlen=_MOST_WAITING)
        self._is_over = threading.Event()
        threading.Thread(target=self._keep_open, daemon=True).start()

    def play(self, stereo: Samples) -> None:
        self._waiting.append(stereo)

    def close(self) -> None:
        self._is_over.set()

    def _keep_open(self) -> None:
        openers = {"microphone": self._listen} if self._microphone is not None else {}
        openers |= {"headphones": self._sound} if self._headphones else {}
        with _OPENING, ExitStack() as open_ones:
            streams: dict[str, Any] = {}
            while not self._is_over.is_set():
                faults = []
                for name, opener in openers.items():
                    try:
                        if name not in streams or not streams[name].active:
                            streams[name] = open_ones.enter_context(closing(opener(load_sounddevice())))
                            streams[name].start()
                    except Exception as error:  # PortAudio's own error is not known until it has loaded.
                        reason = error if isinstance(error, AffectStageError) else f"It does not open ({error!s:.80})."
                        faults.append(f"The {name}: {reason}")
                self._tell(" ".join(faults))
                self._is_over.wait(_RETRY_S)

    def _listen(self, sounddevice: Any) -> Any:
        device = find_input(sounddevice, self._microphone or "")
        rate, held = round(device["default_samplerate"]), [np.zeros(0, np.float32)]
        resampler = require("soxr", "soxr").ResampleStream(rate, VOICE_RATE, 1, quality="LQ")

        def take(block: Samples, *_: object) -> None:
            held[0] = np.concatenate((held[0], resampler.resample_chunk(in_mono(np.nan_to_num(block).clip(-1, 1)))))
            while len(held[0]) >= PIECE:
                self._spoke(held[0][:PIECE])
                held[0] = held[0][PIECE:]

        channels = min(2, device["max_input_channels"])
        return sounddevice.InputStream(
            rate, round(rate * PIECE_S), device["index"], channels, "float32", _LATENCY_S, callback=take
        )

    def _sound(self, sounddevice: Any) -> Any:
        device = sounddevice.query_devices(kind="output")
        rate, held, is_flowing = round(device["default_samplerate"]), [np.zeros((0, 2), np.float32)], [False]
        resampler = require("soxr", "soxr").ResampleStream(VOICE_RATE, rate, 2, quality="LQ")
        silence = np.zeros((PIECE, 2), np.float32)

        def give(block: Samples, *_: object) -> None:
            while len(held[0]) < len(block):
                is_flowing[0] = len(self._waiting) >= (1 if is_flowing[0] else _PRIMED)
                piece = self._waiting.popleft() if is_flowing[0] else silence
                held[0] = np.concatenate((held[0], resampler.resample_chunk(piece)))
            block[:], held[0] = held[0][: len(block), : block.shape[1]], held[0][len(block) :]

        channels = min(2, device["max_output_channels"])
        return sounddevice.OutputStream(
            rate, round(rate * PIECE_S), device["index"], channels, "float32", _LATENCY_S, callback=give
        )
