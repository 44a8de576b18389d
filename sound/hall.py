"""The lecture hall's sounds: its air, applause, and the noises that interrupt a talk."""

import numpy as np

from .samples import RATE
from .synthesis import TAU, Wave, _add, _bell, _drift, _echo, _noise, _peak, _struck, _times

ROOM_TONE_S = 8
APPLAUSE_S = 8
_RING_OUT_S = 0.9
"""Left free at the end of a sound, or its echo would come round to its start."""


def _in_the_hall(rng: np.random.Generator, dry: Wave, wet: float, level: float) -> Wave:
    time = _times(len(dry) / RATE)
    return _peak(_echo(rng, dry, wet) * np.clip(np.minimum(time / 0.01, (time[-1] - time) / 0.2), 0, 1), level)


def room_tone(rng: np.random.Generator) -> Wave:
    """Ventilation and a projector's fan."""
    time = _times(ROOM_TONE_S)
    air = _noise(rng, len(time), 45, 420, 0.6) * (0.0055 + 0.0015 * _drift(rng, len(time), 0.5))
    hum = 0.0008 * np.sin(TAU * 100 * time) + 0.0003 * np.sin(TAU * 237 * time)
    tone: Wave = air + hum + 0.0008 * _noise(rng, len(time), 500, 4500, 0.7)
    return tone


def _clap(rng: np.random.Generator, hertz: float) -> Wave:
    """The smack of skin, and the note of the air between the palms."""
    time = _times(0.06)
    cavity = _noise(rng, len(time), 0.75 * hertz, 1.3 * hertz) * _struck(time, 0.007, 0.0003)
    smack: Wave = 0.55 * _noise(rng, len(time), 900, 8000, 0.4) * _struck(time, 0.003, 0.0002)
    return cavity + smack


def _applause(rng: np.random.Generator, people: int, per_second: float, first_stop_s: float, level: float) -> Wave:
    """Each joins in, keeps a beat of their own, tires and stops. The first of them also claps last."""
    dry, last_stop_s = np.zeros(APPLAUSE_S * RATE), APPLAUSE_S - _RING_OUT_S
    for person in range(people):
        hertz = np.exp(rng.uniform(np.log(750), np.log(2300)))
        claps = [_clap(rng, hertz * rng.uniform(0.93, 1.07)) for _ in range(3)]
        gap_s, nearness = rng.uniform(0.82, 1.22) / per_second, 1 / rng.uniform(1, 3)
        now = 0.05 + (1.7 * rng.beta(2, 2.5) if person else 0.0)
        stop = first_stop_s + (last_stop_s - first_stop_s) * (rng.beta(1.6, 2.2) if person else 1.0)
        while now < stop:
            vigour = min(1.0, 0.55 + 0.35 * now, 0.3 + 0.4 * (stop - now))
            _add(dry, round(now * RATE), claps[rng.integers(3)] * nearness * vigour * rng.uniform(0.7, 1))
            now += gap_s * rng.uniform(0.93, 1.07) * (1.25 - 0.25 * vigour)
    return _in_the_hall(rng, dry, 0.45 if people < 10 else 0.8, level)


def clap_alone(rng: np.random.Generator) -> Wave:
    return _applause(rng, 1, 3.2, 7.0, 0.3)


def applause_thin(rng: np.random.Generator) -> Wave:
    return _applause(rng, 5, 2.1, 2.5, 0.5)


def applause_polite(rng: np.random.Generator) -> Wave:
    return _applause(rng, 26, 3.4, 3.2, 0.5)


def applause_warm(rng: np.random.Generator) -> Wave:
    return _applause(rng, 130, 4.7, 4.6, 0.9)


def _breath(rng: np.random.Generator, length: int, formants_hz: tuple[float, ...]) -> Wave:
    """Air through a mouth that is shaped for a vowel."""
    bands = [_noise(rng, length, 0.88 * hertz, 1.12 * hertz) * 0.7**order for order, hertz in enumerate(formants_hz)]
    vowel: Wave = np.sum(bands, axis=0)
    return vowel


def murmur(rng: np.random.Generator) -> Wave:
    """Three people whisper: syllables of breath, with a hiss before some."""
    dry, time = np.zeros(round(3.5 * RATE)), _times(0.2)
    swell = np.sin(np.pi * time / time[-1]) ** 2
    for now, stop, nearness in ((0.02, 1.7, 1.0), (1.2, 2.6, 0.8), (0.4, 2.4, 0.4)):
        while now < stop:
            if rng.uniform() < 0.4:
                hiss = _noise(rng, len(time) // 2, rng.choice([2600, 4600]), 8000) * swell[::2]
                _add(dry, round(now * RATE), 0.7 * nearness * hiss)
                now += 0.05
            vowel = _breath(rng, len(time), (rng.uniform(450, 900), rng.uniform(1150, 2300), rng.uniform(2600, 3200)))
            _add(dry, round(now * RATE), vowel * swell * nearness * rng.uniform(0.4, 1))
            now += rng.uniform(0.12, 0.2) + 0.2 * (rng.uniform() < 0.15)
    return _in_the_hall(rng, dry, 0.4, 0.3)


def cough(rng: np.random.Generator) -> Wave:
    """Twice: the burst as the throat opens, the rush of air, and a little voice as it closes."""
    dry, time = np.zeros(round(1.6 * RATE)), _times(0.4)
    for start_s, force in ((0.02, 1.0), (0.36, 0.7)):
        burst = _noise(rng, len(time), 180, 2600, 0.5) * _struck(time, 0.03, 0.004)
        rush = 0.4 * _breath(rng, len(time), (560, 1450, 2500)) * _struck(time, 0.08, 0.012)
        phase = TAU * np.cumsum(130 + 110 * np.exp(-time / 0.12) + 14 * _noise(rng, len(time), 10, 90)) / RATE
        voice = sum(np.sin(order * phase) / (1 + abs(order - 3)) for order in range(1, 9))
        _add(dry, round(start_s * RATE), force * (burst + rush + 0.4 * voice * _struck(time - 0.08, 0.04, 0.02)))
    return _in_the_hall(rng, dry, 0.4, 0.5)


def phone_ring(rng: np.random.Generator) -> Wave:
    """A bright little tune, three times, over the buzz of the motor."""
    dry, note, buzz = np.zeros(round(5.4 * RATE)), _times(0.4), _times(0.8)
    tune = [_bell(note, 880 * 2 ** (semitones / 12), 0.11) for semitones in (0, 7, 4, 12, 9, 4, 7, 14)]
    motor = 0.1 * np.tanh(3 * np.sin(TAU * 165 * buzz)) * _struck(buzz, 9.0, 0.03)
    for start_s in (0.02, 1.62, 3.22):
        _add(dry, round(start_s * RATE), motor)
        for beat, sound in enumerate(tune):
            _add(dry, round((start_s + 0.135 * beat) * RATE), sound)
    return _in_the_hall(rng, dry, 0.35, 0.45)


def door_slam(rng: np.random.Generator) -> Wave:
    """The latch strikes, the leaf booms in its frame, and the bar rattles."""
    time = _times(1.8)
    since = time - 0.05
    dry = 0.3 * _noise(rng, len(time), 1800, 6500) * _struck(time - 0.02, 0.005, 0.0003)
    dry += _noise(rng, len(time), 120, 2400, 0.6) * _struck(since, 0.03, 0.0008)
    for hertz, decay_s, level in ((58, 0.14, 1.1), (97, 0.1, 0.9), (163, 0.07, 0.7), (271, 0.05, 0.5)):
        dry += level * np.sin(TAU * hertz * since) * _struck(since, decay_s, 0.002)
    bar = _noise(rng, len(time), 1300, 3800)
    for delay_s, level in ((0.07, 0.22), (0.125, 0.13), (0.165, 0.07)):
        dry += level * bar * _struck(since - delay_s, 0.009, 0.0005)
    return _in_the_hall(rng, dry, 0.7, 0.95)
