"""A talk in a user's sound file."""

import math
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from ...base.errors import InputError
from ..samples import Samples
from .contours import LEVEL, NOTHING_DB, SPEECH_RATE, ContourTracer
from .listener import VOICE_HZ
from .measures import Speech
from .reader import read_sound
from .words import WordCorrection

_LEAST_VOICE_S, _MOST_RECOGNISED_S = 0.3, 180.0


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
        return read_sound(self.path, rate)

    def as_heard(self) -> Iterator[Samples]:
        """In the pieces that a microphone gives."""
        rest, size = np.zeros(0, np.float32), SPEECH_RATE // VOICE_HZ
        for block in self.blocks(SPEECH_RATE):
            *whole, rest = np.split(sound := np.concatenate((rest, block)), range(size, len(sound) + 1, size))
            yield from whole

    def word_correction(self) -> WordCorrection:
        """From passages spread over the whole talk."""
        correction, tracer = (
            WordCorrection(every=math.ceil(self.speech.span_s[1] / _MOST_RECOGNISED_S)),
            ContourTracer(),
        )
        for samples in self.as_heard():
            correction.hear(samples, tracer.add(samples))
        correction.cut()
        return correction
