"""The air of the village, the high street and the meadow, and what happens in them."""

import numpy as np

from .samples import RATE
from .synthesis import TAU, Wave, _add, _birdsong, _drift, _echo, _noise, _peak, _struck, _times

AMBIENCE_S = 16
SCREECH_S = 1.0
"""From the start of `crash` to its thud."""


def _breeze(rng: np.random.Generator, low: float, leaves: float) -> Wave:
    length = AMBIENCE_S * RATE
    gusts = _drift(rng, length, 0.4)
    air = _noise(rng, length, 50, 450, 0.6) * low * (1 + gusts)
    breeze: Wave = air + _noise(rng, length, 1400, 7000, 0.5) * leaves * (0.3 + gusts**2)
    return breeze


def _birds(rng: np.random.Generator, kinds: tuple[int, ...], level: float) -> Wave:
    songs = np.zeros(AMBIENCE_S * RATE)
    for number, kind in enumerate(kinds):
        start = (number + rng.uniform(0, 0.7)) / len(kinds)
        _add(songs, round(start * len(songs)), _birdsong(rng, kind) * level * rng.uniform(0.4, 1))
    return songs


def village(rng: np.random.Generator) -> Wave:
    """Wind, sparrows, and the bells of a far flock."""
    air, time = _breeze(rng, 0.005, 0.0015) + _birds(rng, (0, 0, 1, 0), 0.018), _times(0.5)
    for hertz in rng.choice([610.0, 745.0, 880.0], 9):
        clank = (np.sin(TAU * hertz * time) + 0.5 * np.sin(TAU * 2.4 * hertz * time)) * _struck(time, 0.09)
        _add(air, int(rng.integers(len(air))), clank * rng.uniform(0.002, 0.006))
    return air


def high_street(rng: np.random.Generator) -> Wave:
    """Far traffic, and the murmur of shoppers."""
    air = _breeze(rng, 0.006, 0.0006) + _birds(rng, (0, 0), 0.012)
    for low, high, level in ((180, 450, 0.008), (480, 1300, 0.005)):
        air += _noise(rng, len(air), low, high) * level * _drift(rng, len(air), 9) * (0.4 + _drift(rng, len(air), 0.7))
    return air


def meadow(rng: np.random.Generator) -> Wave:
    """Leaves, birds and grasshoppers."""
    air, time = _breeze(rng, 0.0035, 0.0025) + _birds(rng, (2, 1, 2, 0, 2, 1), 0.028), _times(1.6)
    rasp = _noise(rng, len(time), 5500, 8000) * np.sin(TAU * 7 * time) ** 4 * np.sin(np.pi * time / time[-1])
    for start in rng.integers(len(air), size=4):
        _add(air, int(start), 0.003 * rasp)
    return air


def _ended(wave: Wave, level: float, fade_s: float = 0.3) -> Wave:
    time = _times(len(wave) / RATE)
    return _peak(wave * np.clip(np.minimum(time / 0.005, (time[-1] - time) / fade_s), 0, 1), level)


def _phase(hertz: Wave) -> Wave:
    phase: Wave = TAU * np.cumsum(hertz) / RATE
    return phase


def helicopter(rng: np.random.Generator) -> Wave:
    """Blades chop the air under a turbine's whine. The pitch drops as it passes."""
    time = _times(8.0)
    doppler = 1 - 0.05 * np.tanh(time - 4)
    chop = (0.5 + 0.5 * np.cos(_phase(13 * doppler))) ** 5
    wave = _noise(rng, len(time), 55, 800, 0.6) * (0.2 + chop) + 0.08 * _noise(rng, len(time), 900, 5000, 0.5)
    wave += 0.02 * np.sin(_phase(2900 * doppler))
    return _ended(wave * np.sin(np.pi * time / 8) ** 1.5, 0.8)


def truck(rng: np.random.Generator) -> Wave:
    """A diesel pulls away, changes gear and fades."""
    time = _times(4.0)
    firing = _phase(np.interp(time, (0, 0.4, 1.7, 2.05, 4), (32, 34, 74, 48, 72)))
    wave = np.tanh(2.5 * np.sin(firing) + np.sin(2 * firing + 1) + 0.6 * np.sin(firing / 2))
    wave -= wave.mean()
    wave += 0.6 * _noise(rng, len(time), 150, 1800, 0.5) * (0.25 + np.maximum(np.sin(firing), 0) ** 3)
    return _ended(wave * np.interp(time, (0, 0.2, 1.6, 1.9, 2.3, 4), (0, 0.6, 1, 0.5, 0.6, 0.05)), 0.55)


def explosion(rng: np.random.Generator) -> Wave:
    """Far off: a dull blow, and its echoes from the hills."""
    time = _times(4.0)
    blows = _struck(time, 0.3, 0.006) + 0.3 * _struck(time - 0.7, 0.5, 0.05) + 0.14 * _struck(time - 1.5, 0.6, 0.1)
    wave = _noise(rng, len(time), 35, 260, 0.5) * blows + 0.4 * _noise(rng, len(time), 200, 1100, 0.6) * _struck(
        time, 0.1
    )
    return _ended(wave + 1.5 * np.sin(_phase(38 + 45 * np.exp(-time / 0.08))) * _struck(time, 0.25), 0.85, 1.0)


def radio(rng: np.random.Generator) -> Wave:
    """A beep, then a burst of static."""
    time = _times(0.45)
    static = np.tanh(_noise(rng, len(time), 500, 3200)) * (0.6 + 0.4 * _drift(rng, len(time), 60))
    beep = 0.6 * np.sin(TAU * 1400 * time) * np.clip((0.09 - time) / 0.005, 0, 1)
    return _ended(beep + static * np.clip(np.minimum(time - 0.11, 0.38 - time) / 0.008, 0, 1), 0.25, 0.02)


def bells(rng: np.random.Generator) -> Wave:
    """Six bells ring down the scale, twice. A church bell's third partial is a minor third."""
    dry, time = np.zeros(5 * RATE), _times(1.9)
    partials = (
        (0.5, 0.4, 1.0),
        (1.0, 0.7, 0.7),
        (1.19, 0.55, 0.5),
        (1.5, 0.2, 0.35),
        (2.0, 1.0, 0.4),
        (3.0, 0.4, 0.15),
    )
    for place, semitones in enumerate((9, 7, 5, 4, 2, 0)):
        hertz = 392 * 2 ** (semitones / 12)
        rings = [level * np.sin(TAU * hertz * ratio * time) * np.exp(-time / decay) for ratio, level, decay in partials]
        stroke = np.sum(rings, axis=0) * _struck(time, 9.0, 0.001) * np.minimum((time[-1] - time) / 0.8, 1)
        for start_s in (0.02, 1.7):
            _add(dry, round((start_s + 0.26 * place + rng.uniform(0, 0.02)) * RATE), stroke)
    return _ended(dry, 0.55)


def alarm(rng: np.random.Generator) -> Wave:
    """An electric bell, whose hammer strikes 22 times a second."""
    time = _times(4.0)
    since = np.where(time < 3.4, time % (1 / 22), time - 3.4)
    gong = sum(level * np.sin(TAU * hertz * time) for hertz, level in ((930, 0.7), (2140, 1), (2165, 0.5), (3720, 0.4)))
    hammer = _noise(rng, len(time), 1500, 7000) * np.exp(-since / 0.004)
    return _ended(gong * (0.5 * np.exp(-since / 0.02) + 0.5 * np.exp(-since / 0.2)) + 0.5 * hammer, 0.4)


def crash(rng: np.random.Generator) -> Wave:
    """Tyres screech, metal thuds, and glass falls."""
    time = _times(2.6)
    since = time - SCREECH_S
    squeal = _phase(1250 - 260 * np.minimum(time, 1) + 28 * _noise(rng, len(time), 8, 70))
    tyres = (
        np.sin(squeal)
        + 0.6 * np.sin(1.31 * squeal)
        + 0.4 * np.sin(2 * squeal)
        + 0.4 * _noise(rng, len(time), 700, 4000)
    )
    wave = 0.3 * tyres * np.clip(np.minimum(time / 0.15, -since / 0.03), 0, 1)
    wave += (2.0 * np.sin(TAU * 62 * since) + _noise(rng, len(time), 70, 2200, 0.6)) * _struck(since, 0.11, 0.002)
    short = _times(0.12)
    for delay_s in rng.uniform(0.05, 0.8, 16):
        tinkle = np.sin(TAU * rng.uniform(3000, 7500) * short) * _struck(short, 0.02, 0.0005)
        _add(wave, round((SCREECH_S + delay_s) * RATE), 0.25 * (1 - delay_s) * tinkle)
    return _ended(wave, 0.85)


def thunder(rng: np.random.Generator) -> Wave:
    """A crack, and a long uneven roll."""
    time = _times(5.0)
    crack: Wave = _noise(rng, len(time), 200, 3500, 0.6) * _struck(time, 0.3, 0.01) * _drift(rng, len(time), 45) ** 2
    roll: Wave = _noise(rng, len(time), 35, 240, 0.5) * _struck(time, 1.5, 0.12) * (0.25 + _drift(rng, len(time), 5))
    return _ended(crack + roll, 0.85, 1.5)


def fanfare(rng: np.random.Generator) -> Wave:
    """Brass runs up a chord and holds it."""
    dry = np.zeros(round(2.4 * RATE))
    run = [(0.0, 0.13, -5), (0.15, 0.13, 0), (0.3, 0.13, 4), (0.45, 0.26, 7), (0.75, 0.13, 4)]
    for start_s, seconds, semitones in (*run, (0.9, 0.8, 7), (0.9, 0.8, 12), (0.9, 0.8, 4)):
        time = _times(seconds)
        phase = _phase(523.3 * 2 ** (semitones / 12) * (1 + 0.005 * time * np.sin(TAU * 6 * time)))
        blown = _struck(time, 1.5, 0.015)
        _add(dry, round(start_s * RATE), blown * np.sin(phase + 1.6 * blown * np.sin(phase)))
    return _ended(_echo(rng, dry, 0.25), 0.4)
