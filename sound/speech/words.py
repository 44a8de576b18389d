"""Corrects a count of words made from syllables, by recognising what is said. The words themselves are not kept."""

import re
from collections import deque
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from typing import NamedTuple

import numpy as np

from ...base.geometry import smoothstep
from ...base.packages import require
from ..samples import Samples
from .contours import SPEECH_RATE, STEP_HZ, Contours
from .denoising import denoised
from .measures import Speech
from .recogniser import Heard, Recogniser, recogniser

_SHORTEST_PIECE_S, _LONGEST_PIECE_S, _LEAST_VOICE_S = 4.0, 14.0, 0.5
_BREATH_S, _MARGIN_S = 0.35, 0.15
_GUESSING, _SURE, _UNDERSTOOD = 0.45, 0.6, 0.82
"""Of the recogniser's confidence. Under `_UNDERSTOOD` on the whole, a count can be off by over a tenth."""
_FAVOUR = 2
"""The surest pieces count for most."""
_NO_GUESS, _DISCOUNT, _SHORT_WORDS = 0.8, 0.65, 0.6
"""Where it guesses, it takes a long word for several short ones. So a guess counts for less, the further the count from
syllables lies above the words heard. At `_SHORT_WORDS` times those, there are no long words to mistake."""
_FRAGMENT_LETTERS = 7, 16
"""A guess of up to the first may be such a short one. One of the second is a whole word, whichever it is."""
_BEAMS, _OTHER_STRETCHES = 4, (1.125, 0.9)
_LEAST_VARIETY = 0.55
"""Different words, as a share of all. Of a hum or a babble it can be sure, but hears the same few."""
_LEAST_TOKENS = 0.4
"""For each word of the count from syllables. The longest words take more."""
_LIKELY_FACTORS = 0.22, 2.5
"""Beyond these it has left words out, or made them up."""
_LEAST_LETTERS, _LETTERS_A_DIGIT = 2.2, 5
"""For each word of the count from syllables, where 4 is usual. In a hum it hears "Thank you for watching"."""


class _Count(NamedTuple):
    from_syllables: float
    recognised: float
    trust: float
    """From 0 to 1: how far the recognised words stand in for the syllables."""
    weight: float
    confidence: float


class WordCorrection:
    """Without the recogniser, it corrects nothing."""

    def __init__(self, last_s: float = np.inf, every: int = 1, *, is_live: bool = False) -> None:
        """It goes by the `last_s` of sound, and listens to one piece of a few seconds in `every`.

        Live, nobody waits for the recogniser: it has a thread, and a piece that finds it busy is left out.
        """
        self._recogniser, self._last_s, self._every = recogniser(), last_s, every
        self._thread = ThreadPoolExecutor(1) if is_live else None
        self.forget()

    def forget(self) -> None:
        self._counts: deque[tuple[float, _Count]] = deque()
        self._samples: list[Samples] = []
        self._contours: Contours = np.empty((0, 3))
        self._work: Future[_Count] | None = None
        self._pieces, self._now_s = 0, 0.0

    @property
    def is_from_words(self) -> bool:
        return self._trusted_share > 0.5

    @property
    def is_rough(self) -> bool:
        """Too little has been understood for the count to be within a tenth."""
        return sum((count.confidence - _UNDERSTOOD) * count.from_syllables for _, count in self._counts) <= 0.0

    @property
    def may_be_judged(self) -> bool:
        """A rough count is held against nobody, unless there is no recogniser to give a better one."""
        return self._recogniser is None or not self.is_rough

    @property
    def factor(self) -> float:
        """The pieces that were understood speak for the rest, unless they are few."""
        if not (share := self._trusted_share):
            return 1.0
        recognised = sum(count.weight * count.recognised for _, count in self._counts)
        from_syllables = sum(count.weight * count.from_syllables for _, count in self._counts)
        return float((recognised / from_syllables) ** smoothstep((share - 0.15) / 0.35))

    @property
    def _trusted_share(self) -> float:
        whole = sum(count.from_syllables for _, count in self._counts)
        return sum(count.trust * count.from_syllables for _, count in self._counts) / whole if whole else 0.0

    def hear(self, samples: Samples, contours: Contours) -> None:
        """A fraction of a second, at SPEECH_RATE."""
        self._now_s += len(samples) / SPEECH_RATE
        self._samples.append(samples)
        self._contours = np.concatenate((self._contours, contours))
        if self._work and self._work.done():
            self._counts.append((self._now_s, self._work.result()))
            self._work = None
        while self._counts and self._counts[0][0] < self._now_s - self._last_s:
            self._counts.popleft()
        if (seconds := len(self._contours) / STEP_HZ) >= _SHORTEST_PIECE_S:
            pause_s = seconds - Speech(self._contours).span_s[1]
            # The longer the piece, the shorter the gap that will do to end it.
            if pause_s >= _BREATH_S * (_LONGEST_PIECE_S - seconds) / (_LONGEST_PIECE_S - _SHORTEST_PIECE_S):
                self.cut()

    def cut(self) -> None:
        """Ends the piece, as at the end of a talk."""
        speech = Speech(self._contours)
        if self._recogniser and not self._work and speech.voiced_s >= _LEAST_VOICE_S and speech.words():
            job = self._recogniser, np.concatenate(self._samples), speech
            if self._thread:
                self._work = self._thread.submit(_count, *job)
            elif self._pieces % self._every == 0:
                self._counts.append((self._now_s, _count(*job)))
            self._pieces += 1
        self._samples, self._contours = [], self._contours[:0]


def _count(recogniser: Recogniser, samples: Samples, speech: Speech) -> _Count:
    """Long pauses are taken out, since the recogniser may take one for the end."""
    edges_s = np.array([speech.span_s[0], *np.ravel(speech.pauses(2 * _MARGIN_S)), speech.span_s[1]]).reshape(-1, 2)
    spans = ((edges_s + np.array([-_MARGIN_S, _MARGIN_S])).clip(0) * SPEECH_RATE).astype(int)
    samples = np.concatenate([samples[start:end] for start, end in spans])
    hearings = [recogniser.hear(samples, least := round(_LEAST_TOKENS * speech.words()))]
    if hearings[0].confidence < _UNDERSTOOD:
        hearings = [recogniser.hear(sound, least, _BEAMS) for sound in _versions(samples)]
    _, recognised, trust, weights, confidence = np.array([_judged(heard, speech.words()) for heard in hearings]).T
    words = float(np.average(recognised, weights=weights + 1e-9))
    return _Count(speech.words(), words, float(trust.mean()), float(weights.mean()), float(confidence.mean()))


def _versions(samples: Samples) -> list[Samples]:
    """Cleaned, and slower and deeper or faster and higher, a passage leads the recogniser into other mistakes."""
    cleaned, resample = denoised(samples), require("soxr", "soxr").resample
    return [samples, *(resample(cleaned, 1.0, stretch) for stretch in _OTHER_STRETCHES)]


def _judged(heard: Heard, from_syllables: float) -> _Count:
    found = list(re.finditer(r"\d[\d,]*|[%$]|[^\W\d]+(?:'\w+)?", heard.text))
    words, (least, most) = [one.group().lower() for one in found], _LIKELY_FACTORS
    spoken = sum(map(spoken_words, words))
    letters = sum(len(word) * (_LETTERS_A_DIGIT if word[0].isdigit() else 1) for word in words)
    is_likely = len(set(words)) > _LEAST_VARIETY * len(words) and least < spoken / from_syllables < most
    is_likely = is_likely and letters >= _LEAST_LETTERS * from_syllables
    trust = is_likely * smoothstep((heard.confidence - _GUESSING) / (_SURE - _GUESSING))
    guesses = sum(_guess(heard.chances[one.start() : one.end()]) for one in found if not one.group()[0].isdigit())
    doubted = guesses * min(1.0, _DISCOUNT * (from_syllables / max(spoken, 1) - _SHORT_WORDS))
    confidence = heard.confidence * bool(trust)
    return _Count(from_syllables, spoken - doubted, trust, trust * confidence**_FAVOUR, confidence)


def _guess(of_letters: Sequence[float]) -> float:
    """From 0 to 1: how likely a word with these chances is only a piece of one."""
    return max(0.0, 1.0 - min(of_letters) / _NO_GUESS) * float(np.interp(len(of_letters), _FRAGMENT_LETTERS, (1, 0)))


def spoken_words(written: str) -> int:
    """The recogniser writes numbers in digits: 215 is "two hundred fifteen"."""
    if not (digits := written.replace(",", "")).isdecimal():
        return 1
    count, rest = 0, int(digits[:15])
    while rest:
        rest, group = divmod(rest, 1000)
        hundreds, below = divmod(group, 100)
        count += 2 * bool(hundreds) + bool(below) + (below > 20 and below % 10 > 0) + bool(rest % 1000)
    return max(count, 1)
