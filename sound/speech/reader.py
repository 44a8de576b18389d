"""Decodes a user's sound file, a block at a time."""

import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any

import numpy as np

from ...base.errors import InputError
from ...base.packages import require
from ..samples import Samples

MAX_HOURS = 4
_LOWEST_RATE, _HIGHEST_RATE = 8_000, 384_000
_BLOCK = 65_536
_LOUDEST, _UNSTATED_LENGTH = 1e6, 2**36
_MOST_UNREAD_SHARE, _TAG_BYTES = 0.05, 4096
_EXPORT = "Export it again as WAV, FLAC, Ogg or MP3."


def in_mono(block: Samples) -> Samples:
    """A balanced microphone on a stereo input gives two channels that cancel, and then one is taken."""
    mixed: Samples = block.mean(axis=1)
    return block[:, 0].copy() if mixed.std() < 0.2 * block[:, 0].std() else mixed


def read_sound(path: Path, rate: int) -> Iterator[Samples]:
    """In mono, at `rate`."""
    soundfile, soxr = require("soundfile", "soundfile"), require("soxr", "soxr")
    try:
        with path.open("rb") as raw, _opened(soundfile, raw.fileno()) as file:
            if not _LOWEST_RATE <= file.samplerate <= _HIGHEST_RATE:
                raise InputError(
                    f"{path}: has {file.samplerate} samples a second. Save it with {_LOWEST_RATE} to {_HIGHEST_RATE}."
                )
            most, too_long = (
                MAX_HOURS * 3600 * file.samplerate,
                f"{path}: longer than the limit of {MAX_HOURS} hours. Split it.",
            )
            if file.format not in ("MP3", "OGG") and most < file.frames < _UNSTATED_LENGTH:
                raise InputError(too_long)
            resampler, count = soxr.ResampleStream(file.samplerate, rate, 1), 0
            while len(block := _next_block(file)):
                if count + len(block) > most:
                    raise InputError(too_long)
                if not np.abs(block).max() < _LOUDEST:
                    at_s = (count + np.argmin((np.abs(block) < _LOUDEST).all(axis=1))) / file.samplerate
                    raise InputError(f"{path}, at {at_s:.1f} s: damaged samples. {_EXPORT}")
                count += len(block)
                yield resampler.resample_chunk(in_mono(block))
            if not count:
                raise InputError(f"{path}: holds no sound, or its recorder did not finish it. {_EXPORT}")
            if file.format == "MP3" and _stopped_short(raw.fileno()):
                raise InputError(
                    f"{path}: only the first {count / file.samplerate:.0f} s can be read. Export it as WAV or FLAC."
                )
            if file.format == "OGG" and count < file.frames < most:
                raise InputError(f"{path}: {(file.frames - count) / file.samplerate:.1f} s are damaged. {_EXPORT}")
            yield resampler.resample_chunk(np.zeros(0, np.float32), last=True)
    except OSError as error:
        raise InputError(f"{path}: cannot be read ({error.strerror}). Name a sound file.") from None
    except soundfile.SoundFileError:
        raise InputError(f"{path}: damaged, or a kind of file that cannot be read. {_EXPORT}") from None


def _opened(soundfile: Any, descriptor: int) -> Any:
    with _hushed():
        file = soundfile.SoundFile(descriptor, closefd=False)
    # Or it seeks after every read, which fails in a FLAC of unstated length and upsets the MP3 decoder.
    file.seekable = lambda: False
    return file


def _next_block(file: Any) -> Samples:
    with _hushed():
        block: Samples = file.read(_BLOCK, "float32", always_2d=True)
    return block


def _stopped_short(descriptor: int) -> bool:
    """The decoder stops at the length that an MP3 states, or that it guesses from the first frame."""
    size = os.fstat(descriptor).st_size
    return size - os.lseek(descriptor, 0, os.SEEK_CUR) > max(_MOST_UNREAD_SHARE * size, _TAG_BYTES)


@contextmanager
def _hushed() -> Iterator[None]:
    """The MP3 decoder writes notes of its own to stderr, where a refusal must be the only line."""
    with ExitStack() as undo:
        with suppress(OSError), Path(os.devnull).open("wb") as nowhere:  # A program with no console has no stderr.
            undo.callback(os.close, kept := os.dup(2))
            undo.callback(os.dup2, kept, 2)
            os.dup2(nowhere.fileno(), 2)
        yield
