"""Corrects a count of words made from syllables, by recognising what is said. The words themselves are not kept."""

from collections import deque
from collections.abc import Generator
from contextlib import suppress
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from ...base.errors import AffectStageError
from ...base.geometry import clamp, smoothstep
from ...base.packages import require
from ..samples import Samples, in_16_bits
from .contours import SPEECH_RATE, STEP_HZ, Contours
from .measures import Speech

_SHORTEST_PIECE_S, _LONGEST_PIECE_S, _LEAST_VOICE_S = 6.0, 12.0, 2.5
_BREATH_S, _MARGIN_S = 0.3, 0.1
_BITE, _SNATCH, _SNATCHES = SPEECH_RATE // 10, SPEECH_RATE // 20, 12
_BITES_A_SECOND = 30
"""The recogniser holds the interpreter while it works, so it gets little at a time, or a microphone would overflow."""
_USUAL_PEAK_HZ, _FRAME_HZ = 4.0, (60, 130)
_GUESSING, _SURE = 0.35, 0.55
"""Mean posterior of the words. Another language, or a robot's voice, is mostly under the first."""
_LEAST_VARIETY = 0.45
"""Different words, as a share of all. Of a hum or a babble it is sure, but hears the same few."""
_SEARCH = {"fwdflat": False, "maxhmmpf": 3000, "maxwpf": 10, "topn": 2, "loglevel": "FATAL"}


class _Count(NamedTuple):
    from_syllables: float
    corrected: float
    trust: float
    """From 0 to 1: how far the recognised words stand in for the syllables."""


class WordCorrection:
    """Without PocketSphinx, it corrects nothing."""

    def __init__(self, pieces: int | None = None, every: int = 1) -> None:
        """It goes by the last so many `pieces` of a few seconds, and listens to one piece in `every`."""
        self._counts: deque[_Count] = deque(maxlen=pieces)
        self._every, self._pieces = every, 0
        self._samples: list[Samples] = []
        self._contours: Contours = np.empty((0, 3))
        self._work: Generator[bool, None, None] | None = None

    @cached_property
    def decoder(self) -> Any:
        """It takes a third of a second to load."""
        with suppress(AffectStageError):
            return require("pocketsphinx", "pocketsphinx").Decoder(**_SEARCH)
        return None

    @property
    def is_from_words(self) -> bool:
        return 2 * sum(count.trust for count in self._counts) > len(self._counts)

    @property
    def factor(self) -> float:
        from_syllables = sum(count.from_syllables for count in self._counts)
        return sum(count.corrected for count in self._counts) / from_syllables if from_syllables else 1.0

    def hear(self, samples: Samples, contours: Contours, *, is_behind: bool = False) -> None:
        """A fraction of a second, at SPEECH_RATE. While more sound is waiting, the words wait, or are left out."""
        self._samples.append(samples)
        self._contours = np.concatenate((self._contours, contours))
        for _ in range(0 if is_behind else round(_BITES_A_SECOND * len(samples) / SPEECH_RATE)):
            if self._work and not next(self._work, False):
                self._work = None
        if (seconds := len(self._contours) / STEP_HZ) >= _SHORTEST_PIECE_S:
            speech = Speech(self._contours)
            if seconds >= _LONGEST_PIECE_S or seconds - speech.span_s[1] >= _BREATH_S / 2:
                self._cut(speech)

    def finish(self) -> None:
        self._finish_work()
        if self._samples:
            self._cut(Speech(self._contours))
        self._finish_work()

    def forget(self) -> None:
        if self._work:
            self._work.close()
        self._counts.clear()
        self._work, self._samples, self._contours = None, [], self._contours[:0]

    def _finish_work(self) -> None:
        deque(self._work or (), 0)
        self._work = None

    def _cut(self, speech: Speech) -> None:
        if not self._work and speech.voiced_s >= _LEAST_VOICE_S and speech.words() and self.decoder:
            if self._pieces % self._every == 0:
                self._work = self._recognise(np.concatenate(self._samples), speech)
            self._pieces += 1
        self._samples, self._contours = [], self._contours[:0]

    def _recognise(self, samples: Samples, speech: Speech) -> Generator[bool, None, None]:
        edges_s = np.array([speech.span_s[0], *np.ravel(speech.pauses(_BREATH_S)), speech.span_s[1]]).reshape(-1, 2)
        spans = ((edges_s + np.array([-_MARGIN_S, _MARGIN_S])).clip(0) * SPEECH_RATE).astype(int)
        spoken, decoder = np.concatenate([samples[start:end] for start, end in spans]), self.decoder
        spoken = spoken * np.float32(0.05 / spoken.std())
        # Its model knows one tempo, and would find two words in a slow one. So its frames keep step with the syllables.
        decoder.config["frate"] = round(clamp(100 * speech.peak_hz / _USUAL_PEAK_HZ, *_FRAME_HZ))
        decoder.reinit_feat()
        # It must know the voice's mean spectrum before the first word. Snatches from all over the piece give that.
        snatches = spoken[: len(spoken) // _SNATCH * _SNATCH].reshape(-1, _SNATCH)
        decoder.start_utt()
        decoder.process_raw(in_16_bits(snatches[:: max(1, len(snatches) // _SNATCHES)].ravel()), full_utt=True)
        decoder.end_utt()
        decoder.set_cmn(decoder.get_cmn())
        yield True
        decoder.start_utt()
        try:
            for start in range(0, len(spoken), _BITE):
                decoder.process_raw(in_16_bits(spoken[start : start + _BITE]))
                yield True
        finally:
            decoder.end_utt()
        words = [one for one in decoder.seg() or () if one.word[0] not in "<[+"]
        trust = 0.0
        if len({one.word.partition("(")[0] for one in words}) > _LEAST_VARIETY * max(speech.words(), len(words)):
            trust = smoothstep((sum(one.prob for one in words) / len(words) - _GUESSING) / (_SURE - _GUESSING))
        self._counts.append(_Count(speech.words(), speech.words() * (len(words) / speech.words()) ** trust, trust))
