"""Takes steady noise out of a few seconds of speech, with a Wiener filter."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from ..samples import Samples

_STEP, _OVERLAPS = 128, 4
_WIDTH = _STEP * _OVERLAPS
_WINDOW = np.hanning(_WIDTH + 1)[:-1]
_QUIETEST_PERCENT, _BANDS_TOGETHER = 10, 5
_MEMORY, _LEAST_GAIN = 0.9, 0.15
"""With less of either, what is left of the noise twitters."""


def denoised(samples: Samples) -> Samples:
    """The noise is what its quietest moments hold, so it must have some without speech."""
    padded = np.pad(samples, _WIDTH, "reflect")
    spectra = np.fft.rfft(sliding_window_view(padded, _WIDTH)[::_STEP] * _WINDOW)
    power = np.abs(spectra) ** 2
    levels = power.sum(axis=1)
    noise = np.pad(power[levels <= np.percentile(levels, _QUIETEST_PERCENT)].mean(axis=0), _BANDS_TOGETHER // 2, "edge")
    over_noise = power / (sliding_window_view(noise, _BANDS_TOGETHER).mean(axis=1) + 1e-12)
    speech = np.zeros(spectra.shape[1])
    for spectrum, heard in zip(spectra, over_noise, strict=True):
        expected = _MEMORY * speech + (1 - _MEMORY) * np.maximum(heard - 1, 0)
        gain = expected / (1 + expected)
        speech = gain * gain * heard
        spectrum[:] *= np.maximum(gain, _LEAST_GAIN)
    parts = (np.fft.irfft(spectra) * _WINDOW * (_STEP / (_WINDOW @ _WINDOW))).reshape(len(spectra), _OVERLAPS, _STEP)
    whole = np.zeros((len(parts) + _OVERLAPS, _STEP), np.float32)
    for lap in range(_OVERLAPS):
        whole[lap : lap + len(parts)] += parts[:, lap]
    return whole.ravel()[_WIDTH : _WIDTH + len(samples)]
