"""The air of the companion scene's places, its closing music, its toys, and the accident."""

import numpy as np

from .dog import yelp
from .outdoors import AMBIENCE_S, _birds, _breeze, _ended, _phase
from .samples import RATE
from .school import _clock
from .synthesis import TAU, Wave, _add, _bell, _birdsong, _drift, _echo, _noise, _peak, _struck, _times

THUMP_S = 2.2
"""From the start of `accident`."""
_BRAKING_S, _YELP_S = 1.25, THUMP_S + 0.1
_INDOORS_S = 12
_BAR_S = 4
_BARS = (
    ((-12, -5, 4), (7, 4, 2)),
    ((-15, -8, 0), (4, 0)),
    ((-19, -12, -3), (0, 4, 9)),
    ((-20, -12, -5), (7, 4)),
    ((-19, -12, -3), (5, 4, 0)),
    ((-17, -10, -1), (2,)),
)
"""Each one's chord, in semitones from middle C, and its tune, from the C above."""


def garden(rng: np.random.Generator) -> Wave:
    """Leaves, a blackbird and tits, and a bee that comes and goes."""
    air, time = _breeze(rng, 0.002, 0.0016) + _birds(rng, (2, 1, 2, 0, 2), 0.03), _times(4.0)
    wings = _phase(205 + 25 * _drift(rng, len(time), 3))
    bee = sum(np.sin(order * wings) / order for order in range(1, 7)) * np.sin(np.pi * time / time[-1]) ** 3
    _add(air, 9 * RATE, 0.002 * bee)
    return air


def park(rng: np.random.Generator) -> Wave:
    """Trees in a breeze, birds near and far, and two cars beyond the hedge."""
    air = _breeze(rng, 0.003, 0.0022) + _birds(rng, (2, 0, 1, 2, 0, 2), 0.028) + _birds(rng, (1, 2, 0, 2, 1), 0.008)
    passing = (0.5 + 0.5 * np.cos(2 * TAU * _times(AMBIENCE_S) / AMBIENCE_S + 2)) ** 3
    heard: Wave = air + _noise(rng, len(air), 80, 800, 0.4) * (0.0015 + 0.006 * passing)
    return heard


def pet_shop(rng: np.random.Generator) -> Wave:
    """An aquarium's pump and bubbles, and budgerigars."""
    length, time = _INDOORS_S * RATE, _times(0.06)
    near = np.zeros(length)
    for hertz in rng.uniform(500, 1700, 22 * _INDOORS_S):
        bubble = np.sin(TAU * hertz * time * (1 + 4 * time)) * _struck(time, 0.01, 0.001)
        _add(near, int(rng.integers(length)), bubble * (0.001 + 0.007 * rng.uniform() ** 3))
    for number in range(5):
        _add(near, round((number + rng.uniform(0, 0.6)) / 5 * length), _birdsong(rng, 0) * rng.uniform(0.012, 0.026))
    pump = 0.001 * np.sin(TAU * 100 * _times(_INDOORS_S))
    heard: Wave = 0.004 * _noise(rng, length, 50, 500, 0.6) + pump + _echo(rng, near, 0.3)
    return heard


def vet_room(rng: np.random.Generator) -> Wave:
    """Ventilation, and a clock."""
    length = _INDOORS_S * RATE
    air = 0.003 * _noise(rng, length, 50, 380, 0.6) + 0.0003 * _noise(rng, length, 500, 3500, 0.7)
    heard: Wave = air + 1.3 * _echo(rng, _clock(rng, length), 0.3)
    return heard


def calm(rng: np.random.Generator) -> Wave:
    """A slow tune on a soft bell, over chords that swell into each other."""
    music, time = np.zeros(len(_BARS) * _BAR_S * RATE), _times(1.5 * _BAR_S)
    swell, ring = np.sin(np.pi * time / time[-1]) ** 2, _times(3.5)
    struck = _struck(ring, 1.0, 0.012) * (1 - ring / ring[-1])
    for number, (chord, tune) in enumerate(_BARS):
        turns = [TAU * 261.63 * 2 ** (semitones / 12) * time for semitones in chord]
        pad = sum(np.sin(turn) + 0.25 * np.sin(2.003 * turn) for turn in turns)
        _add(music, round((number - 0.2) * _BAR_S * RATE), 0.25 * pad * swell)
        for beat, semitones in enumerate(tune):
            turn = TAU * 523.25 * 2 ** (semitones / 12) * ring
            note = np.sin(turn + 0.6 * struck**2 * np.sin(turn)) * struck
            _add(music, (number * _BAR_S + beat) * RATE + RATE // 4, note * rng.uniform(0.6, 0.8))
    return _peak(_echo(rng, music, 0.35), 0.16)


def bounce(rng: np.random.Generator) -> Wave:
    """A hollow ball on turf."""
    time = _times(0.2)
    wave = np.sin(_phase(170 + 170 * np.exp(-time / 0.012))) * _struck(time, 0.025, 0.001)
    wave += 0.3 * np.sin(TAU * 560 * time) * _struck(time, 0.012, 0.001)
    return _ended(wave + 0.15 * _noise(rng, len(time), 500, 4000, 0.5) * _struck(time, 0.012, 0.001), 0.3, 0.02)


def squeak(rng: np.random.Generator) -> Wave:
    """A toy's reed, as it is squeezed and as it fills again."""
    time = _times(0.5)
    hertz = np.interp(time, (0, 0.06, 0.16, 0.22, 0.27, 0.36, 0.5), (1250, 1850, 1950, 1500, 1250, 1550, 1200))
    phase = _phase(hertz * (1 + 0.008 * _noise(rng, len(time), 20, 200)))
    reed = np.sin(phase) + 0.5 * np.sin(2 * phase) + 0.25 * np.sin(3 * phase) + 0.06 * rng.normal(size=len(time))
    return _ended(reed * np.interp(time, (0, 0.03, 0.16, 0.22, 0.26, 0.32, 0.46), (0, 1, 1, 0, 0, 0.5, 0)), 0.22, 0.02)


def gate(rng: np.random.Generator) -> Wave:
    """The latch lifts, the hinge creaks, and wood knocks on wood."""
    time = _times(1.2)
    latch = _noise(rng, len(time), 1800, 5500) + np.sin(TAU * 2350 * time)
    wave = latch * (_struck(time - 0.01, 0.008, 0.0004) + 0.6 * _struck(time - 0.09, 0.012, 0.0004))
    slips = _phase(np.interp(time, (0.2, 0.55, 0.9), (330, 520, 410)) + 14 * _noise(rng, len(time), 5, 70))
    creak = sum(np.sin(order * slips) / (1 + abs(order - 3)) for order in range(1, 9))
    wave += 0.25 * creak * np.interp(time, (0.2, 0.35, 0.7, 0.9), (0, 1, 0.8, 0)) * (0.4 + _drift(rng, len(time), 30))
    wave += 0.9 * _noise(rng, len(time), 140, 700) * _struck(time - 0.95, 0.025, 0.001)
    return _ended(wave, 0.28, 0.05)


def understood(_: np.random.Generator) -> Wave:
    """Softer and higher than `confirm`, since it is heard often."""
    time = _times(0.7)
    return _ended(_bell(time, 880.0, 0.1) + 0.8 * _bell(time - 0.08, 1318.5, 0.14), 0.13)


def accident(rng: np.random.Generator) -> Wave:
    """A car nears, brakes and skids. A dull thump, with no glass or metal, and then the dog's cry."""
    time = _times(4.0)
    length, since = len(time), time - THUMP_S
    firing = _phase(np.interp(time, (0, _BRAKING_S, THUMP_S, 4), (92, 104, 42, 30)))
    engine = sum(np.sin(order * firing + order**2) / order for order in range(1, 8))
    nearing = np.interp(time, (0, 0.6, _BRAKING_S, THUMP_S, THUMP_S + 0.3, 4), (0.03, 0.3, 1, 0.7, 0.15, 0.08))
    rolling = _noise(rng, length, 150, 1800, 0.4) * np.clip((0.25 - since) / 0.6, 0, 1)
    wave = (0.22 * engine + 0.2 * rolling) * nearing
    squeal = _phase(np.interp(time, (_BRAKING_S, THUMP_S + 0.1), (1300, 900)) + 30 * _noise(rng, length, 8, 70))
    tyres = np.sin(squeal) + 0.6 * np.sin(1.31 * squeal) + 0.4 * np.sin(2 * squeal)
    tyres += 0.45 * _noise(rng, length, 700, 4000)
    wave += 0.4 * tyres * np.interp(time, (_BRAKING_S, _BRAKING_S + 0.15, THUMP_S - 0.05, _YELP_S), (0, 0.8, 1, 0))
    body = np.sin(_phase(62 + 70 * np.exp(-np.abs(since) / 0.03)))
    wave += (2.8 * body + 0.9 * _noise(rng, length, 80, 900, 0.5)) * _struck(since, 0.075, 0.002)
    _add(wave, round(_YELP_S * RATE), 1.5 * yelp(rng))
    return _ended(wave, 0.85, 0.5)
