"""A CSV of head, hands, skeleton, posture, voice and signals at any rate, as one Observation a tick."""

import math
from array import array
from collections.abc import Callable, Iterator, Sequence
from copy import copy
from functools import cached_property
from itertools import chain, islice
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from ..base.errors import InputError, unknown_name
from ..base.geometry import Vec3
from ..base.observation import MAX_SIGNAL, TICK_HZ, Head, Observation
from ..base.postures import POSTURES
from ..base.tables import Table, plain_name, read_table
from ..base.voice import Voice
from .fusion import Fusion, Standpoint
from .resampler import Resampler
from .skeleton_csv import skeletons_in

HEAD = ("x", "y", "z")
ANGLES = ("yaw_deg", "pitch_deg", "roll_deg")
LEFT, RIGHT, *TRACKERS = (
    tuple(f"{part}_{axis}" for axis in HEAD) for part in ("left", "right", "hips", "left_foot", "right_foot")
)
GRIPS = tuple(f"{side}_{angle}" for side in ("left", "right") for angle in ANGLES)
SWITCHES = (
    "left_trigger",
    "right_trigger",
    "teleported",
    "stop",
    "head_from_body",
    "left_from_body",
    "right_from_body",
    "after_gap",
)
_PLACES = (*(column for tracker in TRACKERS for column in tracker), "unmapped_x", "unmapped_y")
VOICE = tuple(f"voice_{measure}" for measure in Voice._fields)
COLUMNS = ("time_s", *HEAD, *ANGLES, *LEFT, SWITCHES[0], *RIGHT, *SWITCHES[1:], *GRIPS, *_PLACES, *VOICE, "posture")
SIGNAL = "signal_"
"""The start of a signal's column."""

MAX_SIGNALS = 32
MAX_SECONDS = 86_400
MAX_METRES = 1000.0
_MOST_KEPT_ROWS = 6000
_SHORTEST_GAP_S = 0.5
_GAP_IN_USUAL_STEPS = 4
_ON_TICK = 0.01
"""A sample this near a tick, in ticks, is that tick's: a recording's rounded times then read back exactly."""
_RANGES = (
    dict.fromkeys((*HEAD, *LEFT, *RIGHT, *_PLACES), (-MAX_METRES, MAX_METRES))
    | dict.fromkeys((*ANGLES, *GRIPS), (-1e6, 1e6))
    | dict.fromkeys(SWITCHES, (0.0, 1.0))
    | dict(zip(VOICE, ((0.0, 1e6), (-200.0, 200.0), (0.0, 100.0), (0.0, 2000.0), (0.0, 1.0)), strict=True))
)
_PLACE = "%.4f,%.4f,%.4f"
_ANGLES, _GRIP, _SWITCHES = "%.2f,%.2f,%.2f", "%.1f,%.1f,%.1f", "%d,%d,%d,%d,%d,%d"
_SWITCH_WORDS = {"true": 1.0, "false": 0.0, "1": 1.0, "0": 0.0}


class Trace:
    """The whole file is checked on opening, so that a bad line stops a run before it starts.

    A long one is not kept in memory, but read again as it is used.
    """

    def __init__(self, path: Path, *, cut_off: bool = False) -> None:
        self._path, self._cut_off = path, cut_off
        self._count, self._kept, steps = 0, array("d"), _Steps()
        with read_table(path, ("time_s",), cut_off=cut_off) as table:
            self.skeletons = skeletons_in(table, self._timed_rows)
            self.signals = _signals_in(table)
            groups = [group for group in (HEAD, LEFT, RIGHT, *TRACKERS) if not table.columns.keys().isdisjoint(group)]
            groups += [VOICE[:1]] * (not table.columns.keys().isdisjoint(VOICE))
            for group in groups or ([] if self.skeletons or self.signals or "posture" in table.columns else [HEAD]):
                table.require(group)
            if "pitch_deg" in table.columns:
                table.require(["yaw_deg"])
            table.require([column for column in COLUMNS if column in table.columns])
            for row in _read_rows(table, self.signals):
                self._count += 1
                steps.add(_tick_of(row[0]))
                if self._count <= _MOST_KEPT_ROWS:
                    self._kept.extend(row)
                elif self._kept:
                    self._kept = array("d")
                if self.skeletons:
                    self.skeletons.add(row[0], table)
        if not self._count and not cut_off:
            raise InputError(f"{path}, line {table.line}: no rows under the header. Add at least one.")
        self._gap_ticks = steps.gap_ticks()

    @cached_property
    def samples(self) -> NDArray[np.float64]:
        """A row a line of the file, in the order of COLUMNS, with NaN for no value. Time starts at 0, and a posture
        is its place in POSTURES. An hour at 90 Hz takes 114 MB.
        """
        values = chain.from_iterable(row[: len(COLUMNS)] for row in self._numbers())
        return np.fromiter(values, np.float64).reshape(-1, len(COLUMNS))

    def __iter__(self) -> Iterator[Observation]:
        return self.observations(Standpoint((0.0, 0.0, 0.0)))

    def observations(self, standpoint: Standpoint) -> Iterator[Observation]:
        """`standpoint` places a skeleton that comes with no head."""
        resampler, fusion = Resampler(self._gap_ticks), Fusion()
        fusion.begin(standpoint)
        frames = self.skeletons.frames() if self.skeletons else None
        for row in self._numbers():
            sample = _observation(row)
            if frames:
                fusion.take(frame := next(frames))
                sample = fusion.merge(sample, frame.time_s)
            if self.signals:
                values = zip(self.signals, row[len(COLUMNS) :], strict=True)
                sample = sample._replace(signals={name: value for name, value in values if not math.isnan(value)})
            yield from resampler.add(_tick_of(row[0]), sample)

    def _timed_rows(self) -> Iterator[tuple[float, Table]]:
        with read_table(self._path, ("time_s",), cut_off=self._cut_off) as table:
            yield from ((row[0], table) for row in _read_rows(table, ()))

    def _numbers(self) -> Iterator[list[float]]:
        if self._count <= _MOST_KEPT_ROWS:
            width = len(COLUMNS) + len(self.signals)
            yield from (self._kept[at : at + width].tolist() for at in range(0, len(self._kept), width))
            return
        with read_table(self._path, ("time_s",), cut_off=self._cut_off) as table:
            yield from islice(_read_rows(table, self.signals), self._count)


def outline_of(path: Path, stride: int, *, cut_off: bool) -> NDArray[np.float64]:
    """Of a recorded trace, as `Trace.samples`: one row in `stride`, the last, and both sides of a loss or teleport."""
    values, held, was_tracked = array("d"), None, True
    with read_table(path, ("time_s", *HEAD), cut_off=cut_off) as table:
        read = _row_reader(table, ())
        for number, row in enumerate(table):
            is_tracked = bool(row.text("x"))
            is_break = is_tracked != was_tracked or row.text("teleported") == "1"
            if is_break and held:
                values.extend(read(held))
            held, was_tracked = None if is_break or number % stride == 0 else copy(row), is_tracked
            if held is None:
                values.extend(read(row))
        if held:
            values.extend(read(held))
    return np.frombuffer(values).reshape(-1, len(COLUMNS))


def observations_in(table: Table) -> list[Observation]:
    """One for each row as it stands, for rows that are a tick apart already."""
    return [_observation(row) for row in _read_rows(table, ())]


class _Steps:
    """Finds what is a gap, from the median step. Steps too short to matter are only counted."""

    def __init__(self) -> None:
        self._tick, self._short, self._longest_short, self._long = 0.0, 0, 0.0, array("d")

    def add(self, tick: float) -> None:
        step, self._tick = tick - self._tick, tick
        if _GAP_IN_USUAL_STEPS * step > _SHORTEST_GAP_S * TICK_HZ:
            self._long.append(step)
        elif step:
            self._short, self._longest_short = self._short + 1, max(self._longest_short, step)

    def gap_ticks(self) -> float:
        usual = 0.0
        if self._long and self._short <= len(self._long):
            usual = float(np.median(np.append(self._long, np.full(self._short, self._longest_short))))
        return max(_SHORTEST_GAP_S * TICK_HZ, _GAP_IN_USUAL_STEPS * usual)


def _tick_of(time_s: float) -> float:
    tick = time_s * TICK_HZ
    return float(round(tick)) if abs(tick - round(tick)) < _ON_TICK else tick


def _signals_in(table: Table) -> tuple[str, ...]:
    columns = [column for column in table.columns if column.startswith(SIGNAL)]
    if len(columns) > MAX_SIGNALS:
        raise table.error(f"more than the limit of {MAX_SIGNALS} signals. Remove those that the scene does not read.")
    table.require(columns)
    return tuple(column.removeprefix(SIGNAL) for column in columns)


def _read_rows(table: Table, signals: Sequence[str]) -> Iterator[list[float]]:
    start, before, read = None, -math.inf, _row_reader(table, signals)
    for row in table:
        values = read(row)
        if (time_s := values[0]) < before:
            raise row.error(f"time_s runs backwards, from {before} to {time_s}. Sort the rows, or split the file.")
        start, before = time_s if start is None else start, time_s
        if time_s - start > MAX_SECONDS:
            raise row.error(f"the trace is longer than the limit of {MAX_SECONDS} s. Is time_s in seconds?")
        values[0] -= start
        yield values


def _row_reader(table: Table, signals: Sequence[str]) -> Callable[[Table], list[float]]:
    """It gives the numbers of COLUMNS, and then the signals."""
    names = (*COLUMNS, *(SIGNAL + name for name in signals))
    given = [
        (place, column, *_RANGES.get(column, (-MAX_SIGNAL, MAX_SIGNAL)))
        for place, column in enumerate(names)
        if column in table.columns and column not in ("time_s", "posture")
    ]

    def read(row: Table) -> list[float]:
        values = [math.nan] * len(names)
        values[0] = row.number("time_s", -1e12, 1e12)
        for place, column, low, high in given:
            if text := row.text(column):
                number = _SWITCH_WORDS.get(text.casefold()) if column in SWITCHES else None
                number = row.optional_number(column, low, high) if number is None else number
                values[place] = math.nan if number is None else number
        values[len(COLUMNS) - 1] = _posture_number(row)
        return values

    return read


def _posture_number(row: Table) -> float:
    if not (name := plain_name(row.text("posture"))):
        return math.nan
    if name not in POSTURES:
        raise row.error(str(unknown_name("posture", row.text("posture"), POSTURES)))
    return POSTURES.index(name)


def _observation(row: list[float]) -> Observation:
    position = _whole(row[1:4])
    left_trigger, right_trigger, teleported, stop, *from_body, after_gap, unmapped_x, unmapped_y = (
        0.0 if math.isnan(value) else value for value in (row[10], *row[14:21], *row[36:38])
    )
    return Observation(
        Head(position, _angles(row[4:7])) if position else None,
        _whole(row[7:10]),
        _whole(row[11:14]),
        left_trigger,
        right_trigger,
        teleported > 0,
        stop=stop > 0,
        grips=(_angles(row[21:24]), _angles(row[24:27])),
        trackers=(_whole(row[27:30]), _whole(row[30:33]), _whole(row[33:36])),
        from_body=tuple(value > 0 for value in from_body),
        unmapped=(unmapped_x, unmapped_y),
        after_gap=after_gap > 0,
        posture="" if math.isnan(row[43]) else POSTURES[int(row[43])],
        voice=None if math.isnan(row[38]) else Voice(row[38], *(None if math.isnan(x) else x for x in row[39:43])),
    )


def _angles(values: list[float]) -> Vec3 | None:
    yaw, pitch, roll = values
    return None if math.isnan(yaw) else (yaw, 0.0 if math.isnan(pitch) else pitch, 0.0 if math.isnan(roll) else roll)


def _whole(values: list[float]) -> Vec3 | None:
    """Trackers write all zeros for no pose."""
    x, y, z = values
    return None if math.isnan(x + y + z) or not any(values) else (x, y, z)


def trace_header(signals: Sequence[str] = ()) -> str:
    return ",".join((*COLUMNS, *(SIGNAL + name for name in signals))) + "\n"


def trace_line(time_s: float, seen: Observation, signals: Sequence[str] = ()) -> str:
    position, angles = seen.head or (None, None)
    cells = [
        f"{time_s:.4f}",
        _cells(_PLACE, position),
        _cells(_ANGLES, angles),
        f"{_cells(_PLACE, seen.left)},{seen.left_trigger:.2f},{_cells(_PLACE, seen.right)},{seen.right_trigger:.2f}",
        _SWITCHES % (seen.teleported, seen.stop, *seen.from_body, seen.after_gap),
        *[_cells(_GRIP, grip) for grip in seen.grips],
        *[_cells(_PLACE, place) for place in seen.trackers],
        f"{seen.unmapped[0]:.4f},{seen.unmapped[1]:.4f}" if any(seen.unmapped) else "0,0",
        ",".join(["" if value is None else f"{value:.2f}" for value in seen.voice]) if seen.voice else ",,,,",
        seen.posture,
    ]
    for name in signals:
        cells.append(f"{seen.signals[name]:.7g}" if name in seen.signals else "")
    return ",".join(cells) + "\n"


def _cells(form: str, vector: Vec3 | None) -> str:
    return form % vector if vector else ",,"
