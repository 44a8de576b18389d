"""A talk in a user's sound file."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np

from ...base.errors import InputError
from ..samples import Samples
from .contours import LEVEL, NOTHING_DB, SPEECH_RATE, ContourTracer
from .measures import Speech
from .reader import read_sound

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
        return read_sound(self.path, rate)
