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

    def corners(self, margin_m: float = 0.0, proud_m: float = 0.0) -> tuple[tuple[Vec3, Vec3], tuple[Vec3, Vec3]]:
        """Left and right as its reader sees them, bottom and then top. `proud_m` moves them towards the reader."""
        across, up = self.width_m / 2 + margin_m, self.height_m / 2 + margin_m
        return (
            (self.at(-across, -up, proud_m), self.at(across, -up, proud_m)),
            (self.at(-across, up, proud_m), self.at(across, up, proud_m)),
        )

    def at(self, right_m: float, up_m: float, proud_m: float = 0.0) -> Vec3:
        """The place that lies so far from its centre, as its reader sees it."""
        sin, cos = math.sin(math.radians(self.pitch_deg)), math.cos(math.radians(self.pitch_deg))
        x, y = turned(-right_m, proud_m * cos - up_m * sin, self.yaw_deg)
        return self.centre[0] + x, self.centre[1] + y, self.centre[2] + proud_m * sin + up_m * cos


SCREEN = Panel((0.0, -3.4, 3.0), 0.0, 0.0, 5.6, 3.15)
LECTERN_SCREEN = Panel((-0.53, 0.53, 0.98), -135.0, 58.0, 0.48, 0.27)
LECTERN_STRIP = LECTERN_SCREEN._replace(centre=LECTERN_SCREEN.at(0.0, -0.163), height_m=0.05)
"""Under the lectern's slide: its number, and the time."""
TIMER = Panel((0.8, 2.0, 0.17), 158.0, 35.0, 0.66, 0.2)
DISPLAY_BLACK = "#0c0f13"
STAGE_RADIUS_M = 2.4
"""Round the origin, clear of walls, seats and outstretched feet. The lectern and the timer stand within it."""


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


def back_wall_m(size: str) -> float:
    """From the focus. A gangway runs between the wall and the last row."""
    return FIRST_ROW_M + ROW_DEPTH_M * (ROWS[size] - 1) + 2.1


def door(size: str) -> Vec3:
    """The middle of the door in the back wall, on the speaker's right. Its twin is on the left."""
    radius = back_wall_m(size)
    x, y = turned(0.0, radius - 0.12, -HALF_FAN_DEG - math.degrees(0.6 / radius))
    return FOCUS[0] + x, FOCUS[1] + y, ROW_RISE_M * (ROWS[size] - 1) + 1.05
