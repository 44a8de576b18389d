"""Sound as three curves: its level, the level of its vowels, and its pitch."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from ..samples import Samples

SPEECH_RATE = 16_000
STEP_HZ = 100
LEVEL, VOWELS, PITCH = range(3)
Contours = NDArray[np.float64]
"""A row a step: two levels in dB under full scale, and semitones over 100 Hz, or NaN where there is no voice."""
NOTHING_DB = -120.0

_STEP, _WIDTH, _PADDED = SPEECH_RATE // STEP_HZ, 640, 1024
_WINDOW = np.hanning(_WIDTH)
_HERTZ = np.fft.rfftfreq(_PADDED, 1 / SPEECH_RATE)
_VOICE_BAND, _VOWEL_BAND = (_HERTZ > 70) & (_HERTZ < 5000), (_HERTZ > 400) & (_HERTZ < 3000)
_PITCH_BAND = np.clip((_HERTZ - 40) / 60, 0, 1) * np.clip((2000 - _HERTZ) / 1000, 0, 1)
_LAGS = np.arange(SPEECH_RATE // 500 - 1, SPEECH_RATE // 65 + 2)
_WINDOW_LIKENESS = np.fft.irfft(np.abs(np.fft.rfft(_WINDOW, _PADDED)) ** 2)[_LAGS] / (_WINDOW @ _WINDOW)
_PERIODIC = 0.55
_OCTAVE_COST = 0.04 * np.log2(_LAGS[1:-1])
"""What repeats after one period repeats after two as well, so the shorter must win a tie."""


class ContourTracer:
    """Takes sound at `SPEECH_RATE` in pieces of any length."""

    def __init__(self) -> None:
        self._rest: Samples = np.zeros((_WIDTH - _STEP) // 2, np.float32)

    def add(self, samples: Samples) -> Contours:
        sound = np.concatenate((self._rest, samples))
        steps = max(0, (len(sound) - _WIDTH) // _STEP + 1)
        self._rest = sound[steps * _STEP :]
        if not steps:
            return np.empty((0, 3))
        frames = sliding_window_view(sound, _WIDTH)[::_STEP].astype(np.float64)
        spectra = np.fft.rfft((frames - frames.mean(axis=1, keepdims=True)) * _WINDOW, _PADDED)
        power: NDArray[np.float64] = np.abs(spectra) ** 2 * (2 / (_PADDED * (_WINDOW @ _WINDOW)))
        levels = (
            np.maximum(power[:, band].sum(axis=1), 10 ** (NOTHING_DB / 10)) for band in (_VOICE_BAND, _VOWEL_BAND)
        )
        return np.column_stack((*(10 * np.log10(level) for level in levels), _pitch(power)))


def _pitch(power: NDArray[np.float64]) -> NDArray[np.float64]:
    """By autocorrelation, with the window's own divided out."""
    correlation = np.fft.irfft(power * _PITCH_BAND)
    likeness = correlation[:, _LAGS] / (correlation[:, :1] + 1e-20) / _WINDOW_LIKENESS
    inner = likeness[:, 1:-1]
    peaks = np.where((inner > likeness[:, :-2]) & (inner >= likeness[:, 2:]), np.minimum(inner, 1.0), -1.0)
    rows, best = np.arange(len(power)), (peaks - _OCTAVE_COST).argmax(axis=1)
    before, top, after = (likeness[rows, best + shift] for shift in range(3))
    lag = _LAGS[best + 1] + np.clip((after - before) / (2 * np.maximum(2 * top - before - after, 1e-9)), -1, 1)
    return np.where(peaks[rows, best] > _PERIODIC, 12 * np.log2(SPEECH_RATE / lag / 100), np.nan)
