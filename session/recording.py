"""Reads a recording's folder, whole or cut off."""

import math
from array import array
from collections import Counter, defaultdict, deque
from collections.abc import Iterator
from copy import copy
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..base.errors import InputError
from ..base.files import MAX_JSON_BYTES, damage_in, open_text, parse_json, read_json
from ..base.joints import Joints
from ..base.observation import TICK_HZ, Command, Observation
from ..base.tables import Table, read_table
from ..scenes.world import Event
from ..sensors.skeleton_csv import scene_body
from ..sensors.trace import MAX_METRES, MAX_SECONDS, Trace, outline_of
from . import files
from .opening import NEVER_BEGAN, never_began
from .setup import Setup, stored_setup
from .stage_log import read_intent

MAX_LOG_BYTES = 4_000_000_000
AVATAR_NUMBERS = ("time_s", "x", "y", "yaw_deg", "pleasure", "arousal", "dominance")
_OUTLINE_TICKS = 5400
_SESSION_KEYS = {"format": int, "status": str, "scene": str, "settings": dict, "seed": int, "participant": str}


class Recording:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        path = folder / files.SESSION
        if never_began(folder):
            raise InputError(f"{folder}: {NEVER_BEGAN} Delete the folder.")
        if not path.is_file():
            raise InputError(f"{folder}: not a recording, since it has no {files.SESSION}. Name a run's folder.")
        self.session: dict[str, Any] = read_json(path)
        for key, kind in _SESSION_KEYS.items():
            if not isinstance(self.session, dict) or not isinstance(self.session.get(key), kind):
                raise InputError(f"{path}: '{key}' is missing or wrong. Restore the file from a copy.")
            if key == "format" and not 1 <= self.session[key] <= files.FORMAT:
                raise InputError(
                    f"{path}: format {self.session[key]}, but this version reads 1 to {files.FORMAT}. "
                    "Update Affect Stage."
                )

    @property
    def is_complete(self) -> bool:
        return bool(self.session["status"] == "complete")

    @cached_property
    def setup(self) -> Setup:
        data = read_json(self.folder / files.SETUP)
        with damage_in(f"{self.folder / files.SESSION} or {files.SETUP}"):
            return stored_setup(self.session, data, self.folder)

    @cached_property
    def trace(self) -> Trace:
        return Trace(self.folder / files.PARTICIPANT, cut_off=not self.is_complete)

    def lines(self, name: str) -> Iterator[str]:
        """A last line that a crash cut short is left out."""
        with open_text(self.folder / name, MAX_LOG_BYTES) as file:
            while line := file.readline(MAX_JSON_BYTES + 1):
                if len(line) > MAX_JSON_BYTES and (self.is_complete or "\0" not in line):
                    raise InputError(
                        f"{self.folder / name}: a line is over the limit of {MAX_JSON_BYTES // 10**6} MB. "
                        "Restore the file from a copy."
                    )
                if self.is_complete or (line.endswith("\n") and "\0" not in line):
                    yield line

    def entries(self, name: str) -> Iterator[tuple[str, Any]]:
        """The place and content of each line of JSON."""
        for number, line in enumerate(self.lines(name), 1):
            if line.strip():
                place = f"{self.folder / name}, line {number}"
                yield place, parse_json(line, place)

    def observations(self) -> Iterator[Observation]:
        commands: dict[int, tuple[Command, ...]] = defaultdict(tuple)
        for place, entry in self.entries(files.COMMANDS):
            with damage_in(place):
                commands[int(entry["tick"])] += (Command(entry["command"], entry["value"]),)
        bodies, body = self._bodies(), None
        coming = next(bodies, None)
        for tick, observation in enumerate(self.trace):
            while coming and coming[0] <= tick:
                body, coming = coming[1], next(bodies, None)
            yield observation._replace(commands=commands.get(tick, ()), body=body)

    def _bodies(self) -> Iterator[tuple[int, Joints | None]]:
        with read_table(self.folder / files.SKELETON, ("time_s",), cut_off=not self.is_complete) as table:
            for row in table:
                yield round(row.number("time_s", 0, MAX_SECONDS) * TICK_HZ), scene_body(row)

    def measures(self) -> dict[str, Any]:
        """The last that were written."""
        last: dict[str, Any] = {}
        for place, entry in self.entries(files.MEASURES):
            with damage_in(place):
                last = dict(entry)
        return last

    def seconds(self) -> float:
        """How long the run lasted, or has so far."""
        place, last = str(self.folder / files.MEASURES), deque(filter(str.strip, self.lines(files.MEASURES)), 1)
        with damage_in(place):
            return float(parse_json(last[0], place)["seconds"]) if last else 0.0

    def avatars(self, stride: int = 1) -> dict[str, NDArray[np.float64]]:
        """For each avatar, a row a sample with the columns of AVATAR_NUMBERS: one in `stride`, and the last."""
        values: dict[str, array[float]] = defaultdict(lambda: array("d"))
        counts: Counter[str] = Counter()
        skipped: dict[str, Table] = {}
        with read_table(self.folder / files.AVATARS, files.AVATAR_COLUMNS, cut_off=not self.is_complete) as table:
            for row in table:
                if counts[avatar := row.text("avatar")] % stride:
                    skipped[avatar] = copy(row)
                else:
                    skipped.pop(avatar, None)
                    values[avatar].extend(_avatar_numbers(row))
                counts[avatar] += 1
        for avatar, row in skipped.items():
            values[avatar].extend(_avatar_numbers(row))
        return {avatar: np.frombuffer(rows).reshape(-1, len(AVATAR_NUMBERS)) for avatar, rows in values.items()}

    def away_at_the_end(self) -> set[str]:
        """The avatars who were off the stage."""
        path, poses = self.folder / files.STAGE, (line for line in self.lines(files.STAGE) if '"intents"' in line)
        with damage_in(path):
            last = (one for line in deque(poses, maxlen=1) for one in parse_json(line, str(path))["intents"])
            return {intent.avatar for intent in map(read_intent, last) if intent.away}

    def outline(self) -> tuple[dict[str, NDArray[np.float64]], NDArray[np.float64]]:
        """`avatars()` and `trace.samples` for a chart: a few thousand rows of each, however long the run."""
        with damage_in(self.folder / files.MEASURES):
            seconds = min(MAX_SECONDS, float(self.measures().get("seconds", 0)))
        stride = max(1, math.ceil(seconds * TICK_HZ / _OUTLINE_TICKS))
        return self.avatars(stride), outline_of(self.folder / files.PARTICIPANT, stride, cut_off=not self.is_complete)

    def audience_moods(self) -> NDArray[np.float64]:
        """Rows of time and the listeners' mean PAD."""
        rows = []
        for place, entry in self.entries(files.MEASURES):
            with damage_in(place):
                pleasure, arousal, dominance = map(float, entry["audience_mood"])
                rows.append((float(entry["seconds"]), pleasure, arousal, dominance))
        return np.array(rows).reshape(-1, 4)

    def events(self) -> list[Event]:
        with read_table(self.folder / files.EVENTS, files.EVENT_COLUMNS, cut_off=not self.is_complete) as table:
            return [Event(row.number("time_s", 0, MAX_SECONDS), *map(row.text, Event._fields[1:])) for row in table]


def _avatar_numbers(row: Table) -> list[float]:
    limit = max(MAX_SECONDS, MAX_METRES)
    return [row.number(column, -limit, limit) for column in AVATAR_NUMBERS]
