"""Where there is speech in some contours, and its loudness, pitch variety, pace and pauses."""

from functools import cached_property

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from .contours import LEVEL, NOTHING_DB, PITCH, STEP_HZ, VOWELS, Contours

Mask = NDArray[np.bool_]
PAUSE_S = 0.5

_QUIETEST_DB = -80.0
_OVER_NOISE_DB, _UNDER_LOUDEST_DB = 6.0, 30.0
_STEADY_ST, _SHORTEST_VOWEL_STEPS, _CONSONANT_STEPS = 1.5, 4, 15
_DIP_DB = 1.5
_FAINTEST_VOWEL_DB, _NEARBY_STEPS = 25.0, 100
"""Under the loudest nearby. In a quiet room, a voiced consonant makes a peak of its own further down."""
_SMOOTHING = np.hanning(11) / np.hanning(11).sum()
_WORDS_A_PEAK, _USUAL_PEAK_HZ, _MERGING, _BREATH_S = 0.8, 4.0, 0.3, 0.25
"""Fitted to English of 1.37 syllables a word. The faster the speech, the more syllables share a peak."""
_USUAL_TIMES, _FARTHEST_ST = 8.0, (3.0, 9.0)
"""From the median. Further out lie creak and errors of the tracker, a few of which would lift a monotone."""


def _runs(mask: Mask) -> NDArray[np.intp]:
    """The start and the end of each stretch of True."""
    return np.flatnonzero(np.diff(mask, prepend=False, append=False)).reshape(-1, 2)


def _near(mask: Mask, steps: int) -> Mask:
    return np.convolve(mask, np.ones(2 * steps + 1))[steps:-steps] > 0


class Speech:
    """Speech is a voice that stands out from the noise, with the consonants around it. So a hum or a clap is none.

    Loudness, pitch and words can be measured only if `voiced_s` is more than 0.
    """

    def __init__(self, contours: Contours) -> None:
        self._contours = contours
        level, pitch = contours[:, LEVEL], contours[:, PITCH]
        self._voiced = spoken = np.zeros(len(contours), bool)
        if (level > _QUIETEST_DB).any():
            noise_db = np.percentile(level[level > NOTHING_DB], 3)
            audible = level > max(noise_db + _OVER_NOISE_DB, _QUIETEST_DB)
            steady = audible & (np.abs(np.diff(pitch, append=np.nan)) < _STEADY_ST)
            for start, end in _runs(steady).tolist():
                self._voiced[start : end + 1] = end + 1 - start >= _SHORTEST_VOWEL_STEPS
            if self._voiced.any():
                audible &= level > np.percentile(level[self._voiced], 90) - _UNDER_LOUDEST_DB
                self._voiced &= audible
                spoken = audible & _near(self._voiced, _CONSONANT_STEPS)
        self._stretches = _runs(spoken)

    @property
    def voiced_s(self) -> float:
        return int(self._voiced.sum()) / STEP_HZ

    @property
    def span_s(self) -> tuple[float, float]:
        """From the first speech to the last."""
        return (
            (int(self._stretches[0, 0]) / STEP_HZ, int(self._stretches[-1, 1]) / STEP_HZ) if self.voiced_s else (0, 0)
        )

    def pauses(self, shortest_s: float = PAUSE_S) -> list[tuple[float, float]]:
        """The start and the end of each silence between two stretches of speech."""
        gaps = self._stretches.ravel()[1:-1].reshape(-1, 2)
        return [(start / STEP_HZ, end / STEP_HZ) for start, end in gaps.tolist() if end - start >= shortest_s * STEP_HZ]

    def loudness_db(self, last_s: float | None = None) -> float:
        """Of the last `last_s` of voice, or of all."""
        return float(10 * np.log10(np.mean(10 ** (self._last(LEVEL, last_s) / 10))))

    def pitch_variety_st(self, last_s: float | None = None) -> float:
        pitch = self._last(PITCH, last_s)
        off_st = np.abs(pitch - np.percentile(pitch, 50, method="lower"))
        return float(pitch[off_st < np.clip(_USUAL_TIMES * np.median(off_st), *_FARTHEST_ST)].std())

    @property
    def peak_hz(self) -> float:
        """Syllables a second, between breaths."""
        return self._peaks / self._speaking_s

    def words(self) -> float:
        return float(self._peaks * _WORDS_A_PEAK * (self.peak_hz / _USUAL_PEAK_HZ) ** _MERGING)

    @property
    def _speaking_s(self) -> float:
        return self.span_s[1] - self.span_s[0] - sum(end - start for start, end in self.pauses(_BREATH_S))

    def _last(self, curve: int, seconds: float | None) -> NDArray[np.float64]:
        voiced: NDArray[np.float64] = self._contours[self._voiced, curve]
        return voiced[-round(seconds * STEP_HZ) :] if seconds else voiced

    @cached_property
    def _peaks(self) -> int:
        """A syllable is a voiced peak in the vowels' level, with a dip on either side."""
        curve = np.convolve(np.pad(self._contours[:, VOWELS], len(_SMOOTHING) // 2, "edge"), _SMOOTHING, "valid")
        loudest = sliding_window_view(np.pad(curve, _NEARBY_STEPS, "edge"), 2 * _NEARBY_STEPS + 1).max(axis=1)
        voiced = _near(self._voiced, 2) & (curve > loudest - _FAINTEST_VOWEL_DB)
        turns = np.flatnonzero(np.diff(np.sign(np.diff(curve, prepend=np.inf, append=-np.inf))))
        count, extreme, is_rising, is_voiced = 0, np.inf, False, False
        for level, voice in zip([*curve[turns].tolist(), -np.inf], [*voiced[turns].tolist(), False], strict=True):
            if is_rising and level < extreme - _DIP_DB:
                count, extreme, is_rising = count + is_voiced, level, False
            elif level > extreme + (0.0 if is_rising else _DIP_DB):
                extreme, is_rising, is_voiced = level, True, voice
            elif not is_rising:
                extreme = min(extreme, level)
        return count
