"""The form that all sound takes here, and WAV files of it."""

import wave
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

RATE = 44_100
Samples = NDArray[np.float32]
"""From -1 to 1: (n,) for mono, (n, 2) for left and right."""


def in_16_bits(samples: Samples) -> bytes:
    return bytes(np.round(np.clip(samples, -1.0, 1.0) * 32767).astype("<i2").tobytes())


def write_wav(path: Path, samples: Samples, rate: int = RATE) -> None:
    """16 bits, written a few seconds at a time."""
    with Path(path).open("wb") as raw, wave.open(raw, "wb") as file:
        file.setnchannels(1 if samples.ndim == 1 else samples.shape[1])
        file.setsampwidth(2)
        file.setframerate(rate)
        for start in range(0, len(samples), 10 * RATE):
            file.writeframes(in_16_bits(samples[start : start + 10 * RATE]))


def read_mono_wav(path: Path) -> Samples:
    """Reads back what `write_wav` wrote."""
    with wave.open(str(path), "rb") as file:
        return np.frombuffer(file.readframes(file.getnframes()), "<i2").astype(np.float32) / np.float32(32767)
