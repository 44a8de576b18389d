"""Gives a story's line its sound, lips and beats: from a sound file, from Piper, or else from its text alone.

A line is measured once and kept under a key. A recording copies the sounds that were spoken in it.
"""

import hashlib
import json
import re
import wave
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from ..base.assets import SHIPPED, cache_root
from ..base.errors import AffectStageError, InputError
from ..base.files import replacing, write_text
from ..base.progress import announce
from .lines import MOUTH_RATE, Line
from .samples import RATE, Samples, read_mono_wav, write_wav
from .speech.reader import read_sound
from .voices import SPEECH_RMS, has_piper, mouth_digits, speak

FOLDER = "lines"
LONGEST_S = 60
_KEPT_RATE = RATE // 2
_SOUND = re.compile(rf"{FOLDER}/[0-9a-f]{{20}}")
_SHORTEST_BEAT_S, _FIRST_BEAT_S, _LEAST_STRESS = 0.6, 0.45, 4.5
Measured = dict[str, Any]
"""A line as JSON data."""


class Wanted(NamedTuple):
    text: str
    voice: str
    pitch: float = 1.0
    file: Path | None = None

    @property
    def key(self) -> str:
        return hashlib.sha256(self.file.read_bytes() if self.file else json.dumps(self[:3]).encode()).hexdigest()[:20]


def is_spoken(sound: str) -> bool:
    return bool(_SOUND.fullmatch(sound))


def line_from(measured: Measured) -> Line:
    return Line.from_digits(measured["text"], measured["mouth"], measured["sound"], measured["beats"])


def measure(wanted: Sequence[Wanted], *, may_speak: bool = True, may_fetch_piper: bool = False) -> list[Measured]:
    """Those that cannot be given a voice are read as subtitles, with lips that follow the text."""
    for one in wanted:
        if one.file:
            _keep_file(one, one.file)
    unspoken = tuple(one for one in dict.fromkeys(wanted) if not _kept(one.key))
    if unspoken and may_speak and (may_fetch_piper or has_piper()):
        _try_to_speak(unspoken)
    found = []
    for one in wanted:
        path = _kept(key := one.key)
        mouth = path.with_suffix(".txt").read_text("ascii") if path else _mouth_of(one.text)
        found.append(
            {"text": one.text, "sound": f"{FOLDER}/{key}" * bool(path), "mouth": mouth, "beats": _beats(mouth)}
        )
    return found


def source_of(sound: str) -> Path | None:
    return _kept(sound.removeprefix(f"{FOLDER}/")) if is_spoken(sound) else None


def load_spoken(path: Path, rate: float) -> Samples:
    """At RATE, and played that much faster. A file that is gone or damaged is silence."""
    try:
        samples = read_mono_wav(path)
    except (OSError, EOFError, RuntimeError, ValueError, wave.Error):
        return np.zeros(1, np.float32)
    length = max(1, round(len(samples) * RATE / _KEPT_RATE / rate))
    return np.fft.irfft(np.fft.rfft(samples, max(2, len(samples))), length).astype(np.float32) * (
        length / max(1, len(samples))
    )


def _kept(key: str) -> Path | None:
    return next((path for root in (SHIPPED, cache_root()) if (path := root / FOLDER / f"{key}.wav").is_file()), None)


@cache
def _try_to_speak(wanted: tuple[Wanted, ...]) -> None:
    """Once a process, so that a machine with no network waits only once."""
    try:
        spoken = speak(
            [{"text": one.text, "voice": one.voice, "pitch": one.pitch, "pace": 1, "level": 1} for one in wanted]
        )
    except AffectStageError as error:
        announce(f"Spoken lines will be silent. {error}")
        return
    for one, samples in zip(wanted, spoken, strict=True):
        _keep(one.key, samples)


def _keep_file(one: Wanted, path: Path) -> None:
    if path.is_file() and path.stat().st_size < 50_000_000 and _kept(one.key):
        return
    blocks = []
    for block in read_sound(path, RATE):
        blocks.append(block)
        if sum(map(len, blocks)) > LONGEST_S * RATE:
            raise InputError(f"{path}: longer than the limit of {LONGEST_S} s for a line. Cut it into several.")
    samples = np.concatenate(blocks)
    if not len(samples) or (peak := np.abs(samples).max()) < 1e-3:
        raise InputError(f"{path}: the sound is silent. Record the line again.")
    _keep(one.key, samples * min(SPEECH_RMS / samples[np.abs(samples) > 0.03 * peak].std(), 0.9 / peak))


def _keep(key: str, samples: Samples) -> None:
    (folder := cache_root() / FOLDER).mkdir(parents=True, exist_ok=True)
    write_text(folder / f"{key}.txt", mouth_digits(samples))
    with replacing(folder / f"{key}.wav") as draft:
        write_wav(
            draft, (np.fft.irfft(np.fft.rfft(samples), max(1, len(samples) // 2)) / 2).astype(np.float32), _KEPT_RATE
        )


def _mouth_of(text: str) -> str:
    """At a pace that can be read. Letters of another script count as a syllable each."""
    digits = "0"
    for piece in re.findall(r"[aeiouy]+|[^\W\d_a-z]|[.,;:!?]|\w", text.casefold()):
        digits += "0000" if piece in ".,;:!?" else "1" if piece.isascii() and piece[0] not in "aeiouy" else "574"
    return digits + "00"


def _beats(mouth: str) -> list[float]:
    """The loudest moments, not too close for an arm."""
    level = np.convolve(np.array(list(mouth), float), [0.25, 0.5, 0.25], "same")
    beats: list[float] = []
    for place in np.argsort(-level, kind="stable").tolist():
        at_s = place / MOUTH_RATE
        is_clear = at_s >= _FIRST_BEAT_S and all(abs(at_s - other) >= _SHORTEST_BEAT_S for other in beats)
        if level[place] >= _LEAST_STRESS and is_clear:
            beats.append(at_s)
    return sorted(beats)
