"""The classroom's sounds: its air, and the bell."""

import numpy as np

from .samples import RATE
from .synthesis import TAU, Wave, _add, _chirp, _drift, _echo, _noise, _peak, _struck, _times

ROOM_TONE_S = 16
BELL_S, RINGING_S = 4.0, 2.4
STRIKES_PER_S = 19


def room_tone(rng: np.random.Generator) -> Wave:
    """Ventilation, the clock, and a playground beyond the windows."""
    length = ROOM_TONE_S * RATE
    air = _noise(rng, length, 50, 480, 0.6) * (0.004 + 0.001 * _drift(rng, length, 0.4))
    air += 0.0005 * _noise(rng, length, 500, 4000, 0.7)
    tone: Wave = air + _echo(rng, _clock(rng, length), 0.25) + _echo(rng, _playground(rng, length), 1.2)
    return tone


def _clock(rng: np.random.Generator, length: int) -> Wave:
    ticks, time = np.zeros(length), _times(0.06)
    strokes = [
        _noise(rng, len(time), 0.7 * hertz, 1.4 * hertz) * _struck(time, 0.004, 0.0003) for hertz in (2600, 2100)
    ]
    for second in range(length // RATE):
        _add(ticks, round((second + 0.5) * RATE), _peak(strokes[second % 2], 0.018))
    return ticks


def _playground(rng: np.random.Generator, length: int) -> Wave:
    """A babble in the bands of children's speech, and calls that rise and fall out of it."""
    voices = np.zeros(length)
    for low, high, level in ((350, 700, 0.0012), (800, 1500, 0.0009)):
        voices += _noise(rng, length, low, high) * level * _drift(rng, length, 8) * (0.4 + _drift(rng, length, 0.6))
    for start in rng.integers(length, size=26):
        hertz = rng.uniform(650, 1250) * np.array((0.85, rng.uniform(1.0, 1.2), 1.0, rng.uniform(0.7, 0.9)))
        _add(voices, int(start), _chirp(rng.uniform(0.2, 0.6), hertz.tolist(), 23) * rng.uniform(0.0004, 0.0016))
    return voices


def bell(rng: np.random.Generator) -> Wave:
    """A clapper drums on a steel gong in the corridor, which then rings out."""
    dry, time = np.zeros(round(BELL_S * RATE)), _times(1.2)
    modes = (742, 0.3, 1.0), (1873, 0.2, 0.8), (3260, 0.1, 0.45), (4790, 0.05, 0.2)
    for start_s in np.arange(0.02, RINGING_S, 1 / STRIKES_PER_S):
        # In step with the gong's own ringing, or one stroke would cancel another.
        gong = sum(
            level * np.sin(TAU * hertz * (time + start_s)) * _struck(time, decay_s, 0.0005)
            for hertz, decay_s, level in modes
        )
        clack = 0.9 * _noise(rng, len(time), 1200, 6000) * _struck(time, 0.005, 0.0003)
        _add(dry, round(start_s * RATE), (gong + clack) * rng.uniform(0.8, 1.0))
    whole = _times(BELL_S)
    return _peak(_echo(rng, dry, 0.5) * np.clip(np.minimum(whole / 0.01, (whole[-1] - whole) / 0.2), 0, 1), 0.4)
