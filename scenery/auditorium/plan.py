"""Where things are in each size of hall. The speaker stands at the origin, and the seats lie towards +Y."""

import math
from functools import cache
from typing import NamedTuple

from ...base.geometry import Vec3, turned, wrap_deg

FOCUS = 0.0, -1.0
"""The rows are arcs round this place, so that everyone faces the speaker."""
FIRST_ROW_M, ROW_DEPTH_M, ROW_RISE_M, SEAT_PITCH_M = 4.2, 1.25, 0.34, 0.68
HALF_FAN_DEG = 44.0
ROWS = {"small": 3, "medium": 7, "large": 12}


class Seat(NamedTuple):
    row: int
    number: int
    """Both from 0. Numbers run from the speaker's left to their right."""
    place: Vec3
    """The sitter's origin, on the floor between the feet."""
    yaw_deg: float

    @property
    def label(self) -> str:
        return f"{chr(ord('A') + self.row)}{self.number + 1}"


class Panel(NamedTuple):
    """A flat display."""

    centre: Vec3
    yaw_deg: float
    pitch_deg: float
    """With the yaw, the direction in which its face points."""
    width_m: float
    height_m: float


SCREEN = Panel((0.0, -3.4, 3.0), 0.0, 0.0, 5.6, 3.15)
LECTERN_SCREEN = Panel((-0.72, 0.42, 1.1), -120.0, 55.0, 0.44, 0.2475)
TIMER = Panel((0.95, 1.9, 0.42), 153.0, 30.0, 0.6, 0.25)


@cache
def seats(size: str) -> tuple[Seat, ...]:
    found = []
    for row in range(ROWS[size]):
        radius = FIRST_ROW_M + ROW_DEPTH_M * row
        step_deg = math.degrees(SEAT_PITCH_M / radius)
        count = int(2 * HALF_FAN_DEG / step_deg) + 1
        for number in range(count):
            bearing = ((count - 1) / 2 - number) * step_deg
            x, y = turned(0.0, radius, bearing)
            found.append(Seat(row, number, (FOCUS[0] + x, FOCUS[1] + y, ROW_RISE_M * row), wrap_deg(bearing + 180.0)))
    return tuple(found)


def size_for(audience: int) -> str:
    """The smallest hall that seats them."""
    return next(size for size in ROWS if len(seats(size)) >= audience)
