"""The skeleton's columns of a trace: reading them, and writing them."""

import math
from array import array
from collections.abc import Iterator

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


class Skeletons:
    """A trace's skeletons, in the sensor's frame."""

    def __init__(self, columns: list[str]) -> None:
        self._columns = columns
        self._values = array("d")

    def add(self, time_s: float, row: Table) -> None:
        numbers = (row.optional_number(column, -MAX_RANGE_M, MAX_RANGE_M) for column in self._columns)
        self._values.extend((time_s, *(math.nan if number is None else number for number in numbers)))

    def frames(self) -> Iterator[BodyFrame]:
        """One a row. Where the file gives no floor, it is guessed from how the person stands."""
        rows = np.array(self._values).reshape(-1, 1 + len(_READ))
        bodies: Floats = rows[:, 1 : 1 + len(JOINT_COLUMNS)].reshape(len(rows), -1, 3)
        bodies[~bodies.any(axis=2)] = np.nan  # Trackers write all zeros for no pose.
        guess = floor_under(bodies)
        for row, joints in zip(rows, bodies, strict=True):
            seen = person(1, joints)
            yield BodyFrame(float(row[0]), (seen,) if seen.states.any() else (), plane(row[-4:]) or guess)


def skeletons_in(table: Table) -> Skeletons | None:
    """Ready for the table's rows, if it has a skeleton. `Spine Base X` and `SpineBaseX` are `SpineBase_x` too."""
    spellings = {column.replace("_", ""): column for column in table.columns}
    columns = [spellings.get(column.replace("_", ""), column) for column in _READ]
    triples = {name: columns[3 * joint : 3 * joint + 3] for joint, name in enumerate(NAMES)}
    given = {name for name, triple in triples.items() if not table.columns.keys().isdisjoint(triple)}
    if not given - {"Head"}:  # That alone may be another program's name for a headset.
        return None
    table.require([column for name in NAMES if name in given or name in _NEEDED for column in triples[name]])
    return Skeletons(columns)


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
