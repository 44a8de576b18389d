"""The skeleton's columns of a trace: reading them, and writing them."""

import math
from array import array
from collections.abc import Callable, Iterator
from itertools import chain, islice

import numpy as np

from ..base.joints import NAMES, Joints
from ..base.tables import Table
from .frames import MAX_RANGE_M, BodyFrame, Floats, Person, Plane, person, plane
from .placement import floor_under

JOINT_COLUMNS = tuple(f"{name}_{axis}" for name in NAMES for axis in "xyz")
FLOOR_COLUMNS = ("floor_x", "floor_y", "floor_z", "floor_w")
HEADER = ",".join(("time_s", *JOINT_COLUMNS))
_READ = tuple(column.lower() for column in (*JOINT_COLUMNS, *FLOOR_COLUMNS))
_NEEDED = ("Head", "ShoulderLeft", "ShoulderRight")
_PLACES = ",".join(["%.3f"] * len(JOINT_COLUMNS))
_MOST_KEPT_ROWS = 3000
TimedRows = Callable[[], Iterator[tuple[float, Table]]]
"""Reads the file again, as each row with its time."""


class Skeletons:
    """A trace's skeletons, in the sensor's frame. The first are kept, and later ones are read again when needed."""

    def __init__(self, columns: list[str], rows: TimedRows) -> None:
        self._columns, self._rows = columns, rows
        self._kept, self._count = array("d"), 0

    def add(self, time_s: float, row: Table) -> None:
        numbers = self._numbers(time_s, row)
        self._count += 1
        if self._count <= _MOST_KEPT_ROWS:
            self._kept.extend(numbers)

    def frames(self) -> Iterator[BodyFrame]:
        """One a row. Where the file gives no floor, it is guessed from how the person stands in the first."""
        kept = np.frombuffer(self._kept).reshape(-1, 1 + len(_READ))
        guess = floor_under(_bodies(kept))
        later = islice(self._rows(), len(kept), self._count) if self._count > len(kept) else ()
        for row in chain(kept, (np.array(self._numbers(*one)) for one in later)):
            seen = person(1, _bodies(row[None])[0])
            yield BodyFrame(float(row[0]), (seen,) if seen.states.any() else (), plane(row[-4:]) or guess)

    def _numbers(self, time_s: float, row: Table) -> list[float]:
        numbers = (row.optional_number(column, -MAX_RANGE_M, MAX_RANGE_M) for column in self._columns)
        return [time_s, *(math.nan if number is None else number for number in numbers)]


def _bodies(rows: Floats) -> Floats:
    """Trackers write all zeros for no pose."""
    joints = rows[:, 1 : 1 + len(JOINT_COLUMNS)].reshape(len(rows), len(NAMES), 3)
    return np.where(joints.any(axis=2, keepdims=True), joints, np.nan)


def skeletons_in(table: Table, rows: TimedRows) -> Skeletons | None:
    """Ready for the table's rows, if it has a skeleton. `Spine Base X` and `SpineBaseX` are `SpineBase_x` too."""
    spellings = {column.replace("_", ""): column for column in table.columns}
    columns = [spellings.get(column.replace("_", ""), column) for column in _READ]
    triples = {name: columns[3 * joint : 3 * joint + 3] for joint, name in enumerate(NAMES)}
    given = {name for name, triple in triples.items() if not table.columns.keys().isdisjoint(triple)}
    if not given - {"Head"}:  # That alone may be another program's name for a headset.
        return None
    table.require([column for name in NAMES if name in given or name in _NEEDED for column in triples[name]])
    return Skeletons(columns, rows)


def sensor_line(time_s: float, seen: Person | None, floor: Plane | None) -> str:
    """Under HEADER and FLOOR_COLUMNS."""
    joints = seen.joints.ravel().tolist() if seen else [math.nan] * len(JOINT_COLUMNS)
    numbers = (time_s, *joints, *(floor or [math.nan] * 4))
    return ",".join("" if math.isnan(number) else f"{number:.4f}" for number in numbers) + "\n"


def scene_line(time_s: float, body: Joints | None) -> str:
    """As a level sensor at the scene's origin would see it, looking along -Y."""
    cells = _PLACES % tuple(value for x, y, z in body for value in (x, z, 0.0 - y)) if body else "," * 74
    return f"{time_s:.4f},{cells}\n"


def scene_body(row: Table) -> Joints | None:
    numbers = [row.optional_number(column, -1e4, 1e4) for column in _READ[: len(JOINT_COLUMNS)]]
    known = [number for number in numbers if number is not None]
    if len(known) < len(numbers):
        return None
    return tuple((x, 0.0 - z, y) for x, y, z in zip(known[0::3], known[1::3], known[2::3], strict=True))
