"""A talk in a user's sound file."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np

from ...base.errors import InputError
from ...base.packages import require
from ..samples import Samples
from .contours import LEVEL, NOTHING_DB, SPEECH_RATE, ContourTracer
from .measures import Speech

MAX_HOURS = 4
_LOWEST_RATE, _HIGHEST_RATE = 8_000, 384_000
_BLOCK = 65_536
_LEAST_VOICE_S = 0.3


class NoSpeechError(InputError):
    """The file is in order, but nobody speaks in it."""


class Talk:
    """The whole file is read on opening, so that a bad one is refused before anything is written."""

    def __init__(self, path: Path) -> None:
        self.path, tracer = path, ContourTracer()
        self.contours = np.concatenate([tracer.add(block) for block in self.blocks(SPEECH_RATE)])
        if not (self.contours[:, LEVEL] > NOTHING_DB).any():
            raise NoSpeechError(f"{path}: the sound is silent. Check that the microphone was not muted.")
        self.speech = Speech(self.contours)
        if self.speech.voiced_s < _LEAST_VOICE_S:
            raise NoSpeechError(f"{path}: no speech stands out from the noise. Record nearer to the microphone.")

    def blocks(self, rate: int) -> Iterator[Samples]:
        """In mono, at `rate`."""
        soundfile, soxr, path = require("soundfile", "soundfile"), require("soxr", "soxr"), self.path
        try:
            with path.open("rb") as raw, soundfile.SoundFile(raw.fileno(), closefd=False) as file:
                if not _LOWEST_RATE <= file.samplerate <= _HIGHEST_RATE:
                    raise InputError(
                        f"{path}: has {file.samplerate} samples a second. "
                        f"Save it with {_LOWEST_RATE} to {_HIGHEST_RATE}."
                    )
                resampler, count = soxr.ResampleStream(file.samplerate, rate, 1), 0
                while len(block := file.read(_BLOCK, "float32", always_2d=True)):
                    if (count := count + len(block)) > MAX_HOURS * 3600 * file.samplerate:
                        raise InputError(f"{path}: longer than the limit of {MAX_HOURS} hours. Split it.")
                    if not np.abs(block).max() < 1e6:
                        at_s = (count - len(block) + np.argmin((np.abs(block) < 1e6).all(axis=1))) / file.samplerate
                        raise InputError(f"{path}, at {at_s:.1f} s: damaged samples. Export the sound again.")
                    yield resampler.resample_chunk(block.mean(axis=1))
                yield resampler.resample_chunk(np.zeros(0, np.float32), last=True)
        except OSError as error:
            raise InputError(f"{path}: cannot be read ({error.strerror}). Name a sound file.") from None
        except soundfile.SoundFileError:
            raise InputError(
                f"{path}: damaged, or a kind of file that cannot be read. Export it as WAV, FLAC, Ogg or MP3."
            ) from None
