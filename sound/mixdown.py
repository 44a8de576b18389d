"""A run's sound as one listener heard it, in stereo, for a video."""

import tempfile
import wave
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..base.errors import InputError
from ..base.geometry import Vec3
from ..base.intent import HUSH, SoundCue
from .library import samples_of
from .samples import RATE, Samples, write_wav

__all__ = ["FULL_VOLUME_M", "PAN_WIDTH", "ear_gains", "mix", "voice_gain", "write_wav"]

FULL_VOLUME_M = 2.0
"""Beyond this, a sound is half as strong at twice the distance. The live speakers do the same."""
PAN_WIDTH = 0.75
"""Short of 1, because the far ear still hears something."""
KNEE = 0.7
CEILING = 0.98
CONTROL_STEP = RATE // 50
BLOCK = 5 * RATE
LONGEST_IN_MEMORY_S = 300
VOICE_RMS, MOST_VOICE_GAIN = 0.12, 20.0


def mix(
    cues: Sequence[tuple[float, SoundCue]],
    listener: ArrayLike,
    seconds: float,
    voices: Sequence[Path] = (),
    voice_from_s: float = 0.0,
    recording: Path = Path(),
) -> Samples:
    """(n, 2) samples. `listener` has rows of time_s, x, y, z and yaw_deg; rows with a NaN are lost tracking.

    `voices` are people's own, in a recording's WAVs, and are heard from `voice_from_s` into those files.
    A long mix lies in a temporary file and not in memory, but is used like any other array.
    """
    track = np.asarray(listener, np.float64).reshape(-1, 5)
    track = track[np.isfinite(track).all(axis=1)]
    if len(track) == 0:
        track = np.zeros((1, 5))
    if (np.diff(track[:, 0]) < 0).any():
        raise InputError("The listener's times run backwards. Sort its rows by time.")
    track[:, 4] = np.unwrap(np.radians(track[:, 4]))
    columns = np.ascontiguousarray(track.T)
    stereo = _silence(max(0, round(seconds * RATE)))
    hushed = len(stereo)
    for time_s, cue in reversed(cues):
        start = round(time_s * RATE)
        if cue == HUSH:
            hushed = min(hushed, start)
            continue
        sound = samples_of(cue, recording)
        end = hushed if cue.loop else min(hushed, start + len(sound))
        for first in range(max(start, 0), end, BLOCK):
            places = np.arange(first, min(first + BLOCK, end))
            mono = sound[(places - start) % len(sound)] * np.float32(cue.gain)
            for ear, gain in enumerate(_gains(cue.position, columns, places)):
                stereo[first : first + len(places), ear] += mono * gain
    for voice in voices:
        _add_voice(stereo, voice, round(voice_from_s * RATE))
    for first in range(0, len(stereo), BLOCK):
        _limit(stereo[first : first + BLOCK])
    return stereo


def ear_gains(position: Vec3, listener: Vec3, yaw_deg: float) -> list[float]:
    """Left and right, for a listener who stands still."""
    track = np.array([0.0, *listener, np.radians(yaw_deg)])[:, None]
    return [float(gain[0]) for gain in _gains(position, track, np.zeros(1, int))]


def voice_gain(path: Path) -> float:
    """One gain for the whole of it, so that it is heard whatever the microphone's, and a mumble stays one."""
    levels = [level for second in _seconds_of(path) if (level := float(second.std())) > 0]
    return min(VOICE_RMS / float(np.percentile(levels, 95)), MOST_VOICE_GAIN) if levels else 0.0


def _add_voice(stereo: Samples, path: Path, skipped: int) -> None:
    gain = voice_gain(path)
    for first, second in zip(range(-skipped, len(stereo), RATE), _seconds_of(path), strict=False):
        rest = second[max(0, -first) :]
        heard = stereo[max(0, first) :][: len(rest)]
        heard += gain * rest[: len(heard), None]


def _seconds_of(path: Path) -> Iterator[Samples]:
    try:
        with wave.open(str(path), "rb") as file:
            if (file.getnchannels(), file.getsampwidth(), file.getframerate()) != (1, 2, RATE):
                raise wave.Error
            while len(data := file.readframes(RATE)) > 1:  # A crash can leave half a sample.
                yield np.frombuffer(data, "<i2", len(data) // 2) / np.float32(32767)
    except (wave.Error, EOFError, RuntimeError):
        raise InputError(
            f"{path}: not as it was recorded. Save it as a 16-bit mono WAV at {RATE} Hz, or delete it."
        ) from None


def _silence(length: int) -> Samples:
    if length <= LONGEST_IN_MEMORY_S * RATE:
        return np.zeros((length, 2), np.float32)
    with tempfile.TemporaryFile() as file:
        return np.memmap(file, np.float32, "w+", shape=(length, 2))


def _gains(position: Vec3 | None, track: NDArray[np.float64], places: NDArray[np.int_]) -> list[NDArray[np.float64]]:
    """For the left ear and the right, at each sample."""
    if position is None:
        return [np.sqrt([0.5])] * 2
    knots = np.arange(places[0], places[-1] + CONTROL_STEP, CONTROL_STEP)
    x, y, z, yaw = (np.interp(knots / RATE, track[0], column) for column in track[1:])
    dx, dy, dz = position[0] - x, position[1] - y, position[2] - z
    distance = np.sqrt(dx**2 + dy**2 + dz**2)
    to_the_right = (dx * np.cos(yaw) + dy * np.sin(yaw)) / np.maximum(distance, 0.2)
    angle = (1 + PAN_WIDTH * to_the_right) * np.pi / 4
    level = FULL_VOLUME_M / np.maximum(distance, FULL_VOLUME_M)
    return [np.interp(places, knots, level * share) for share in (np.cos(angle), np.sin(angle))]


def _limit(block: Samples) -> None:
    """Bends what is over the knee towards the ceiling."""
    loud = np.abs(block) > KNEE
    over = (np.abs(block[loud]) - KNEE) / (CEILING - KNEE)
    block[loud] = np.sign(block[loud]) * (KNEE + (CEILING - KNEE) * np.tanh(over))
