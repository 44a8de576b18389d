"""The measures of the last half minute, as a talk goes on."""

import numpy as np

from ...base.voice import LEAST_FOR_PACE_S, Voice
from ..samples import Samples
from .contours import STEP_HZ, Contours, ContourTracer
from .measures import PAUSE_S, Speech
from .words import WordCorrection

VOICE_HZ = 10
LOUDNESS_OVER_S = 3.0
"""Of voice, which fills about two thirds of speech."""
_WINDOW_S, _PITCH_OVER_S = 30.0, 10.0
_LEAST_FOR_LOUDNESS_S, _LEAST_FOR_PITCH_S = 0.7, 3.0
_BETWEEN_WORDS_S = 0.3
_LONGEST_PACED_PAUSE_S = 2.0
"""A longer one is a silence, and is not held against the pace as well."""


class Listener:
    def __init__(self, *, is_live: bool = False) -> None:
        """Live, the words are recognised aside. Otherwise the same sound always gives the same measures."""
        self._words = WordCorrection(_WINDOW_S, is_live=is_live)
        self.begin_anew()

    def begin_anew(self) -> None:
        self._words.forget()
        self._tracer = ContourTracer()
        self._contours: Contours = np.empty((0, 3))
        self._steps, self._last_speech_s = 0, 0.0
        self._first_speech_s: float | None = None

    def hear(self, samples: Samples) -> Voice:
        """A fraction of a second, at SPEECH_RATE. The loudness is against full scale."""
        self._words.hear(samples, contours := self._tracer.add(samples))
        self._steps += len(contours)
        self._contours = np.concatenate((self._contours, contours))[-round(_WINDOW_S * STEP_HZ) :]
        now_s, speech = self._steps / STEP_HZ, Speech(self._contours)
        window_s = len(self._contours) / STEP_HZ
        first_s, last_s = speech.span_s
        if speech.voiced_s:
            self._last_speech_s = max(self._last_speech_s, now_s - window_s + last_s)
            if self._first_speech_s is None:
                self._first_speech_s = now_s - window_s + first_s
        silence_s = now_s - self._last_speech_s
        pauses = [end - start for start, end in speech.pauses()]
        paced_s = last_s - first_s - sum(max(0.0, pause - _LONGEST_PACED_PAUSE_S) for pause in pauses)
        talk_s = 0.0 if self._first_speech_s is None else min(window_s, now_s - self._first_speech_s)
        speaking_s = last_s - first_s - sum(pauses) + (silence_s if silence_s < PAUSE_S else 0.0)
        is_enough = speech.voiced_s >= _LEAST_FOR_PITCH_S
        has_pace = is_enough and paced_s >= LEAST_FOR_PACE_S and self._words.may_be_judged
        return Voice(
            0.0 if speech.voiced_s and silence_s < _BETWEEN_WORDS_S else silence_s,
            speech.loudness_db(LOUDNESS_OVER_S) if speech.voiced_s >= _LEAST_FOR_LOUDNESS_S else None,
            speech.pitch_variety_st(_PITCH_OVER_S) if is_enough else None,
            60 * speech.words() * self._words.factor / paced_s if has_pace else None,
            max(0.0, 1 - speaking_s / talk_s) if talk_s >= LEAST_FOR_PACE_S else None,
        )


def against(voice: Voice, speaking_level_db: float | None) -> Voice:
    """With no level to go by, a microphone's gain would be taken for the speaker's loudness."""
    if voice.loudness_db is None or speaking_level_db is None:
        return voice._replace(loudness_db=None)
    return voice._replace(loudness_db=voice.loudness_db - speaking_level_db)
