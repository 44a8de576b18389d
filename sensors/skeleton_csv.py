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
_NEEDED = ("head", "shoulderleft", "shoulderright")
_PLACES = ",".join(["%.3f"] * len(JOINT_COLUMNS))


def has_skeleton(table: Table) -> bool:
    """Refuses one that is there in part. Head_x alone may be another program's name for a headset."""
    joints = {name for name in map(str.lower, NAMES) if any(f"{name}_{axis}" in table.columns for axis in "xyz")}
    if not joints - {"head"}:
        return False
    table.require([f"{name}_{axis}" for name in sorted({*joints, *_NEEDED}) for axis in "xyz"])
    return True


def _cells(table: Table, columns: tuple[str, ...]) -> list[float]:
    numbers = (table.optional_number(column, -MAX_RANGE_M, MAX_RANGE_M) for column in columns)
    return [math.nan if number is None else number for number in numbers]


class Skeletons:
    """A trace's skeletons, in the sensor's frame."""

    def __init__(self) -> None:
        self._values = array("d")

    def add(self, time_s: float, row: Table) -> None:
        self._values.extend((time_s, *_cells(row, _READ)))

    def frames(self) -> Iterator[BodyFrame]:
        """One a row. Where the file gives no floor, it is guessed from how the person stands."""
        rows = np.array(self._values).reshape(-1, 1 + len(_READ))
        bodies: Floats = rows[:, 1 : 1 + len(JOINT_COLUMNS)].reshape(len(rows), -1, 3)
        bodies[~bodies.any(axis=2)] = np.nan  # Trackers write all zeros for no pose.
        guess = floor_under(bodies)
        for row, joints in zip(rows, bodies, strict=True):
            seen = person(1, joints)
            yield BodyFrame(float(row[0]), (seen,) if seen.states.any() else (), plane(row[-4:]) or guess)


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
