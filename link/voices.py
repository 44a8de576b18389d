"""Speech in datagrams of 20 ms, as 8-bit mu-law at 16 kHz. Each also holds the two before it, at half the rate."""

import math
import struct
from collections import deque

import numpy as np

from ..base.geometry import clamp
from ..sound.samples import Samples
from .messages import VOICE, MalformedError

VOICE_RATE, PIECE = 16_000, 320
PIECE_S = PIECE / VOICE_RATE
TRAINEE_SPEAKER = 0
_HEAD = struct.Struct("!cBBI")
_COPIES, _MU = 2, 255.0
_BYTES = _HEAD.size + PIECE + _COPIES * PIECE // 2
_LEAST_WAIT, _MOST_WAIT, _QUIET = 3, 20, 25
"""In pieces."""
_FAINTEST_DB, _OVER_NOISE_DB, _HANGS_ON_S, _BETWEEN_WORDS_S = -55.0, 10.0, 0.4, 0.3
_NOISE_RISES_DB, _LOUDEST_FALLS_DB = 0.04, 0.03


def _squeezed(samples: Samples) -> bytes:
    held = samples.clip(-1.0, 1.0)
    return bytes(np.round(127 * np.sign(held) * np.log1p(_MU * np.abs(held)) / math.log1p(_MU)).astype(np.int8).data)


def _widened(data: bytes) -> Samples:
    steps = np.frombuffer(data, np.int8) / np.float32(127)
    wide: Samples = (np.sign(steps) * np.expm1(np.abs(steps) * math.log1p(_MU)) / _MU).astype(np.float32)
    return wide


def header_of(message: bytes) -> tuple[int, int, int]:
    """The channel, the speaker, and the count of the piece."""
    if len(message) != _BYTES:
        raise MalformedError("malformed speech")
    return _HEAD.unpack_from(message)[1:]


def readdressed(message: bytes, speaker: int) -> tuple[int, bytes]:
    """Its channel, and the message as from `speaker`, whoever it claimed to be from."""
    channel, _, count = header_of(message)
    return channel, _HEAD.pack(VOICE, channel, speaker, count) + message[_HEAD.size :]


class Mouthpiece:
    """Tells speech from the room's noise, whatever the microphone's gain."""

    def __init__(self, speaker: int) -> None:
        self._speaker, self._count, self._channel = speaker, 0, -1
        self._before = deque([bytes(PIECE // 2)] * _COPIES, _COPIES)
        self._noise_db, self._loudest_db = 0.0, _FAINTEST_DB
        self._quiet_s = math.inf
        self.opening = 0.0
        """Of the mouth, from 0 to 1."""

    @property
    def silence_s(self) -> float:
        """As a Voice has it. It is infinite until there has been speech."""
        return self._quiet_s if self._quiet_s > _BETWEEN_WORDS_S else 0.0

    def speak(self, piece: Samples, channel: int | None) -> bytes | None:
        """Nothing is sent in a silence, or with no channel."""
        level_db = 20 * math.log10(float(piece.std()) + 1e-6)
        self._noise_db = max(min(level_db, self._noise_db + _NOISE_RISES_DB), _FAINTEST_DB - _OVER_NOISE_DB)
        self._loudest_db = max(level_db, self._loudest_db - _LOUDEST_FALLS_DB)
        is_speech = level_db > self._noise_db + _OVER_NOISE_DB
        self._quiet_s = 0.0 if is_speech else self._quiet_s + PIECE_S
        self.opening = clamp(1.0 + (level_db - self._loudest_db) / 20.0, 0.0, 1.0) * is_speech
        self._count += 1
        if channel != self._channel:  # What was said to one must not reach another in a copy.
            self._channel = -1 if channel is None else channel
            self._before.extend([bytes(PIECE // 2)] * _COPIES)
        copies = b"".join(self._before)
        self._before.appendleft(_squeezed(piece.reshape(-1, 2).mean(axis=1)))
        if channel is None or self._quiet_s > _HANGS_ON_S:
            return None
        return _HEAD.pack(VOICE, channel, self._speaker, self._count) + _squeezed(piece) + copies


class Earpiece:
    """One speaker's pieces, put back in order. It waits longer once some have come too late."""

    def __init__(self) -> None:
        self._pieces: dict[int, tuple[int, Samples]] = {}
        self._next, self._wait, self._missed = 0, _LEAST_WAIT, _QUIET

    def add(self, message: bytes) -> None:
        channel, _, count = header_of(message)
        if self._missed >= _QUIET and not self._pieces:
            self._wait = max(_LEAST_WAIT, self._wait - 1)
            self._next = count - self._wait
        elif not -_MOST_WAIT < count - self._next <= 2 * _MOST_WAIT:  # The two clocks have drifted apart.
            self._pieces, self._next = {}, count - self._wait
        elif count - 1 < self._next and self._wait < _MOST_WAIT and count > max(self._pieces, default=0):
            self._next, self._wait = self._next - 1, self._wait + 1
        start = _HEAD.size + PIECE
        if count >= self._next:
            self._pieces[count] = channel, _widened(message[_HEAD.size : start])
        for back in range(1, _COPIES + 1):
            if count - back >= self._next and count - back not in self._pieces:
                copy = _widened(message[start + (back - 1) * PIECE // 2 :][: PIECE // 2])
                whole = np.interp(np.arange(PIECE), np.arange(0.5, PIECE, 2), copy).astype(np.float32)
                self._pieces[count - back] = channel, whole

    def take(self) -> tuple[int, Samples] | None:
        """Call it every 20 ms. It gives the channel and the samples."""
        piece, self._next = self._pieces.pop(self._next, None), self._next + 1
        self._missed = 0 if piece else self._missed + 1
        return piece
