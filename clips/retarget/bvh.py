"""Reads BVH files. Blender's importer would need `bpy`, and does not say where a file is broken."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np

from ...base.errors import InputError
from ...base.files import open_text
from ...base.numbers import parse_number
from ..curves import Array
from ..rotations import about, rotated
from ..take import MAX_SECONDS
from .motion import Motion, Rig

MAX_BYTES = 200_000_000
MAX_BONES = 1000
_MOST_BONE_FRAMES = 5_000_000
_SHORTEST_STEP_S, _LARGEST = 0.0001, 1e9
_CHANNELS = tuple(axis + kind for kind in ("position", "rotation") for axis in "xyz")


class _Reader:
    def __init__(self, path: Path, lines: Iterator[str]) -> None:
        self.path, self.line = path, 0
        self._lines = lines
        self._words: list[str] = []

    def error(self, message: str) -> InputError:
        return InputError(f"{self.path}, line {self.line}: {message}")

    def rest_of_line(self) -> list[str]:
        words, self._words = self._words[::-1], []
        return words

    def next_line(self) -> list[str] | None:
        for line in self._lines:
            self.line += 1
            if words := line.replace("\0", "").replace("\x1a", "").split():
                return words
        return None

    def word(self) -> str:
        while not self._words:
            if (words := self.next_line()) is None:
                raise self.error("the file is cut off, or has no motion after its skeleton. Export it again.")
            self._words = " ".join(words).replace("{", " { ").replace("}", " } ").split()[::-1]
        return self._words.pop()

    def number(self) -> float:
        word = self.word()
        while word.casefold().rstrip(":") in ("", "frames", "frame", "time"):
            word = self.word()
        if (number := parse_number(word.rpartition(":")[2])) is None or abs(number) >= _LARGEST:
            raise self.error(f"{word[:40]!r} stands where a number belongs. Export the file again.")
        return number


def read_bvh(path: Path) -> Motion:
    with open_text(path, MAX_BYTES) as file:
        reader = _Reader(path, iter(file))
        names, parents, offsets, channels = _read_skeleton(reader)
        frames, step_s = round(reader.number()), reader.number()
        if frames < 2 or not any(channels):
            raise reader.error("the file has a skeleton but no motion. Export it with its animation.")
        if step_s < _SHORTEST_STEP_S:
            raise reader.error(
                f"the frame time is under the limit of {_SHORTEST_STEP_S:g} s. Export it at a lower rate."
            )
        if (frames - 1) * step_s > MAX_SECONDS or frames * len(names) > _MOST_BONE_FRAMES:
            raise reader.error(f"over the limit of {MAX_SECONDS} s or {_MOST_BONE_FRAMES} bones x frames. Split it.")
        values = _read_frames(reader, frames, sum(map(len, channels)))
    turns, heads = np.empty((len(names), frames, 3, 3)), np.empty((len(names), frames, 3))
    rest, columns = np.array(offsets), iter(values.T)
    for bone, parent in enumerate(parents):
        turn, place = np.eye(3), np.tile(offsets[bone], (frames, 1))
        for channel, column in zip(channels[bone], columns, strict=False):
            if channel < 3:
                place[:, channel] = column
            else:
                turn = turn @ about(channel - 3, column)
        turns[bone] = turn if parent < 0 else turns[parent] @ turn
        heads[bone] = place if parent < 0 else heads[parent] + rotated(turns[parent], place)
        rest[bone] += 0.0 if parent < 0 else rest[parent]
    rig = Rig(str(path), tuple(names), tuple(parents), rest)
    return Motion(rig, (frames - 1) * step_s, turns, heads)


def _read_skeleton(reader: _Reader) -> tuple[list[str], list[int], list[list[float]], list[list[int]]]:
    names: list[str] = []
    parents: list[int] = []
    offsets: list[list[float]] = []
    channels: list[list[int]] = []
    open_bones = [-1]
    while (words := reader.next_line()) is not None and words[0].casefold() != "hierarchy":
        continue
    if words is None:
        raise InputError(f"{reader.path}: no skeleton, since the word HIERARCHY is missing. Is this a BVH file?")
    while (word := reader.word().casefold()) != "motion":
        if word in ("root", "joint", "end"):
            name = " ".join(part for part in reader.rest_of_line() if part != "{")
            if len(names) == MAX_BONES:
                raise reader.error(f"more than the limit of {MAX_BONES} bones. Export the body alone.")
            name = f"{names[open_bones[-1]]} end" if word == "end" and names else name
            names.append(name if name not in names else f"{name}.{len(names)}")
            parents.append(open_bones[-1])
            offsets.append([0.0] * 3)
            channels.append([])
            open_bones.append(len(names) - 1)
        elif len(open_bones) == 1 or word not in ("{", "}", "offset", "channels"):
            raise reader.error(f"{word[:40]!r} does not belong here. Export the file again.")
        elif word == "}":
            open_bones.pop()
        elif word == "offset":
            offsets[open_bones[-1]] = [reader.number() for _ in range(3)]
        elif word == "channels":
            listed = [reader.word().casefold() for _ in range(min(7, round(reader.number())))]
            if not set(listed) <= set(_CHANNELS):
                raise reader.error("only positions and rotations can be channels. Export the file again.")
            channels[open_bones[-1]] = [_CHANNELS.index(channel) for channel in listed]
    if not names:
        raise reader.error("no skeleton stands before the motion. Export the file again.")
    return names, parents, offsets, channels


def _read_frames(reader: _Reader, frames: int, width: int) -> Array:
    values = np.empty((frames, width))
    for frame in range(frames):
        words = reader.next_line()
        if words is None or len(words) < width:
            raise reader.error(f"the file is cut off in frame {frame + 1} of {frames}. Download or export it again.")
        if len(words) > width:
            raise reader.error(f"{len(words)} numbers for {width} channels. Export the file again.")
        try:
            values[frame] = words
        except ValueError:
            values[frame] = [np.nan if (number := parse_number(word)) is None else number for word in words]
        if not np.abs(values[frame]).max() < _LARGEST:
            raise reader.error("something in this frame is not a number. Export the file again.")
    return values
