"""A dog's voice, breath and paws."""

from collections.abc import Sequence

import numpy as np

from .hall import _breath
from .outdoors import _ended, _phase
from .samples import RATE
from .synthesis import TAU, Wave, _add, _drift, _noise, _struck, _times

_TOP_HZ = 7000


def _glide(values: Sequence[float], length: int) -> Wave:
    glide: Wave = np.interp(np.linspace(0, len(values) - 1, length), np.arange(len(values)), values)
    return glide


def _voice(hertz: Wave, formant_hz: Wave) -> Wave:
    """Harmonics through a muzzle, which resonates as a tube with one open end does."""
    phase, voice = _phase(hertz), np.zeros(len(hertz))
    for order in range(1, int(_TOP_HZ / hertz.mean()) + 1):
        ratio = order * hertz / formant_hz
        peaks = sum(level / (1 + ((ratio - at) / 0.3) ** 2) for at, level in ((1, 1.0), (2.3, 0.6), (3.9, 0.2)))
        voice += (peaks + 0.25 / order**2) * np.sin(order * phase)
    scaled: Wave = voice / voice.std()
    return scaled


def _woof(rng: np.random.Generator, seconds: float, hertz: float, formant_hz: float, rasp: float) -> Wave:
    """The pitch and the jaw both leap up and sink. The folds beat unevenly, and every other beat is weaker."""
    length = round(seconds * RATE)
    pitch = hertz * _glide((0.62, 0.98, 1.0, 0.92, 0.8, 0.66, 0.55), length)
    pitch *= 1 + 0.05 * rasp * _noise(rng, length, 30, 260)
    voice = _voice(pitch, formant_hz * _glide((0.6, 1.05, 1.1, 0.95, 0.72, 0.55), length))
    voice *= 1 + 0.45 * rasp * np.sin(_phase(pitch / 2))
    air = _breath(rng, length, (formant_hz, 2.3 * formant_hz, 3.9 * formant_hz)) * (1 + 0.7 * np.sin(_phase(pitch)))
    woof: Wave = (voice + 0.6 * rasp * air) * _glide((0, 0.9, 1, 0.85, 0.62, 0.38, 0.2, 0.08, 0.02, 0), length)
    return woof


def _barks(
    rng: np.random.Generator, seconds: float, hertz: float, formant_hz: float, rasp: float, level: float
) -> Wave:
    """Two, with the short ring of whatever stands near."""
    dry, time = np.zeros(round((2.5 * seconds + 0.3) * RATE)), _times(0.2)
    for start_s, force, key in ((0.01, 1.0, 1.0), (1.5 * seconds + 0.04, 0.85, 0.95)):
        _add(dry, round(start_s * RATE), force * _woof(rng, seconds, key * hertz, formant_hz, rasp))
    tail = _noise(rng, len(time), 150, 4000) * _struck(time - 0.015, 0.05)
    ring = np.fft.irfft(np.fft.rfft(dry) * np.fft.rfft(tail / np.linalg.norm(tail), len(dry)), len(dry))
    return _ended(dry + 0.1 * ring, level, 0.1)


def bark_small(rng: np.random.Generator) -> Wave:
    return _barks(rng, 0.14, 820, 1250, 0.5, 0.5)


def bark_middle(rng: np.random.Generator) -> Wave:
    return _barks(rng, 0.2, 500, 850, 0.6, 0.6)


def bark_large(rng: np.random.Generator) -> Wave:
    return _barks(rng, 0.27, 290, 520, 0.7, 0.7)


def whine(rng: np.random.Generator) -> Wave:
    """Three thin notes through the nose, the last long and sinking."""
    whole = np.zeros(round(1.9 * RATE))
    for start_s, seconds, tune, force in (
        (0.02, 0.28, (820, 1180, 1230, 1100, 900), 0.7),
        (0.42, 0.3, (860, 1240, 1290, 1130, 880), 0.85),
        (0.88, 0.95, (800, 1210, 1270, 1190, 1090, 1010, 880, 700), 1.0),
    ):
        time = _times(seconds)
        tremble = 1 + 0.012 * np.sin(TAU * 9 * time) + 0.006 * _noise(rng, len(time), 8, 60)
        phase = _phase(_glide(tune, len(time)) * tremble)
        note = np.sin(phase) + 0.22 * np.sin(2 * phase) + 0.12 * np.sin(3 * phase)
        note += 0.06 * _noise(rng, len(time), 1800, 5000)
        swell = np.sin(np.pi * time / seconds) ** 0.8 * (0.6 + 0.4 * _drift(rng, len(time), 14))
        _add(whole, round(start_s * RATE), force * note * swell)
    return _ended(whole, 0.2, 0.05)


def yelp(rng: np.random.Generator) -> Wave:
    """A sharp cry, and two weaker ones."""
    whole = np.zeros(round(1.1 * RATE))
    for start_s, seconds, hertz, force in ((0.0, 0.3, 1450, 1.0), (0.42, 0.2, 1300, 0.5), (0.74, 0.26, 1150, 0.25)):
        _add(whole, round(start_s * RATE), force * _woof(rng, seconds, hertz, 1500, 0.2))
    return _ended(whole, 1.0, 0.05)


def pant(rng: np.random.Generator) -> Wave:
    """Seven quick breaths, each out more strongly than in."""
    whole = np.zeros(2 * RATE)
    for start_s in 0.02 + 0.275 * np.arange(7) + rng.uniform(0, 0.012, 7):
        for delay_s, seconds, formant_hz, force in ((0.0, 0.14, 900, 1.0), (0.15, 0.11, 1150, 0.45)):
            length, hertz = round(seconds * RATE), formant_hz * rng.uniform(0.95, 1.05)
            air = _breath(rng, length, (hertz, 1.7 * hertz, 3 * hertz)) + 0.5 * _noise(rng, length, 300, 5000, 0.5)
            puff = air * _glide((0, 1, 0.8, 0.35, 0), length)
            _add(whole, round((start_s + delay_s) * RATE), puff * force * rng.uniform(0.8, 1))
    return _ended(whole, 0.16, 0.2)


def sniff(rng: np.random.Generator) -> Wave:
    """Two runs of sniffs, and a snort to clear the nose."""
    whole, length = np.zeros(round(1.5 * RATE)), round(0.085 * RATE)
    for start_s in (0.02, 0.15, 0.28, 0.41, 0.68, 0.8, 0.92):
        hertz = rng.uniform(2300, 2800)
        air = _breath(rng, length, (hertz, 1.7 * hertz)) + 0.6 * _noise(rng, length, 900, 7000, 0.3)
        _add(whole, round(start_s * RATE), air * _glide((0, 0.4, 1, 0.7, 0), length) * rng.uniform(0.6, 1))
    time = _times(0.3)
    snort = _noise(rng, len(time), 250, 2600, 0.5) * (1 + 0.4 * np.sin(TAU * 48 * time)) * _struck(time, 0.06, 0.012)
    _add(whole, round(1.15 * RATE), 1.8 * snort)
    return _ended(whole, 0.16, 0.05)


def dig(rng: np.random.Generator) -> Wave:
    """Paws scrape by turns, and the earth patters down behind."""
    whole, time, short = np.zeros(2 * RATE), _times(0.16), _times(0.03)
    for number in range(10):
        start_s = 0.02 + 0.165 * number + rng.uniform(0, 0.02)
        grit = _noise(rng, len(time), 500, 4200 + 1200 * (number % 2), 0.5) * _drift(rng, len(time), 260) ** 2
        thud = _noise(rng, len(time), 70, 260) * _struck(time, 0.02)
        scrape = 1.6 * grit * _glide((0, 1, 0.8, 0.3, 0), len(time))
        _add(whole, round(start_s * RATE), (scrape + thud) * rng.uniform(0.7, 1))
        for delay_s in rng.uniform(0.12, 0.4, 6):
            crumb = _noise(rng, len(short), 900, 5000) * _struck(short, 0.003, 0.0004)
            _add(whole, round(min(start_s + delay_s, 1.9) * RATE), crumb * rng.uniform(0.1, 0.5))
    return _ended(whole, 0.28, 0.1)
