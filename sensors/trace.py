"""A CSV of head, hands, skeleton, posture and voice at any rate, as one Observation a tick."""

import math
from array import array
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from ..base.errors import InputError, unknown_name
from ..base.geometry import Vec3
from ..base.observation import TICK_HZ, Head, Observation
from ..base.postures import POSTURES
from ..base.tables import Table, plain_name, read_table
from ..base.voice import Voice
from .fusion import Fusion, Standpoint
from .resampler import Resampler
from .skeleton_csv import Skeletons, skeletons_in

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

MAX_SECONDS = 86_400
MAX_METRES = 1000.0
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
_SWITCH_WORDS = {"true": 1.0, "false": 0.0}


class Trace:
    """The whole file is checked on opening, so that a bad line stops a run before it starts."""

    def __init__(self, path: Path, *, cut_off: bool = False) -> None:
        with read_table(path, ("time_s",), cut_off=cut_off) as table:
            self.skeletons = skeletons_in(table)
            groups = [group for group in (HEAD, LEFT, RIGHT, *TRACKERS) if not table.columns.keys().isdisjoint(group)]
            groups += [VOICE[:1]] * (not table.columns.keys().isdisjoint(VOICE))
            for group in groups or ([] if self.skeletons or "posture" in table.columns else [HEAD]):
                table.require(group)
            if "pitch_deg" in table.columns:
                table.require(["yaw_deg"])
            table.require([column for column in COLUMNS if column in table.columns])
            self.samples = np.frombuffer(_read_rows(table, self.skeletons)).reshape(-1, len(COLUMNS))
            """A row a line of the file, in the order of COLUMNS, with NaN for no value. Time starts at 0, and a
            posture is its place in POSTURES."""
        if not len(self.samples) and not cut_off:
            raise InputError(f"{path}, line {table.line}: no rows under the header. Add at least one.")

    def __iter__(self) -> Iterator[Observation]:
        return self.observations(Standpoint((0.0, 0.0, 0.0)))

    def observations(self, standpoint: Standpoint) -> Iterator[Observation]:
        """`standpoint` places a skeleton that comes with no head."""
        ticks = self.samples[:, 0] * TICK_HZ
        ticks = np.where(np.abs(ticks - ticks.round()) < _ON_TICK, ticks.round(), ticks)
        steps = np.diff(np.unique(ticks))
        gap = max(_SHORTEST_GAP_S * TICK_HZ, _GAP_IN_USUAL_STEPS * float(np.median(steps)) if len(steps) else 0.0)
        resampler = Resampler(gap)
        for tick, sample in zip(ticks.tolist(), self._rows(standpoint), strict=True):
            yield from resampler.add(tick, sample)

    def _rows(self, standpoint: Standpoint) -> Iterator[Observation]:
        rows = (_observation(row.tolist()) for row in self.samples)
        if self.skeletons is None:
            yield from rows
            return
        fusion = Fusion()
        fusion.begin(standpoint)
        for row, frame in zip(rows, self.skeletons.frames(), strict=True):
            fusion.take(frame)
            yield fusion.merge(row, frame.time_s)


def observations_in(table: Table) -> list[Observation]:
    """One for each row as it stands, for rows that are a tick apart already."""
    return [_observation(row) for row in np.frombuffer(_read_rows(table, None)).reshape(-1, len(COLUMNS)).tolist()]


def _read_rows(table: Table, skeletons: Skeletons | None) -> "array[float]":
    values = array("d")
    start, before = None, -math.inf
    for row in table:
        time_s = row.number("time_s", -1e12, 1e12)
        if time_s < before:
            raise row.error(f"time_s runs backwards, from {before} to {time_s}. Sort the rows, or split the file.")
        start, before = time_s if start is None else start, time_s
        if time_s - start > MAX_SECONDS:
            raise row.error(f"the trace is longer than the limit of {MAX_SECONDS} s. Is time_s in seconds?")
        values.append(time_s - start)
        if skeletons:
            skeletons.add(time_s - start, row)
        for column in COLUMNS[1:-1]:
            number = None
            if text := row.text(column):
                number = _SWITCH_WORDS.get(text.casefold()) if column in SWITCHES else None
                number = row.optional_number(column, *_RANGES[column]) if number is None else number
            values.append(math.nan if number is None else number)
        values.append(_posture_number(row))
    return values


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


def trace_line(time_s: float, seen: Observation) -> str:
    head = seen.head or Head((0.0, 0.0, 0.0))
    cells = [
        f"{time_s:.4f}",
        _cells(_PLACE, seen.head and head.position),
        _cells("%.2f,%.2f,%.2f", head.angles),
        f"{_cells(_PLACE, seen.left)},{seen.left_trigger:.2f},{_cells(_PLACE, seen.right)},{seen.right_trigger:.2f}",
        *("01"[switch] for switch in (seen.teleported, seen.stop, *seen.from_body, seen.after_gap)),
        *(_cells("%.1f,%.1f,%.1f", angles) for angles in seen.grips),
        *(_cells(_PLACE, place) for place in seen.trackers),
        f"{seen.unmapped[0]:.4f},{seen.unmapped[1]:.4f}" if any(seen.unmapped) else "0,0",
        ",".join("" if value is None else f"{value:.2f}" for value in seen.voice) if seen.voice else ",,,,",
        seen.posture,
    ]
    return ",".join(cells) + "\n"


def _cells(form: str, vector: Vec3 | None) -> str:
    return form % vector if vector else ",,"
