"""The shape of one size of hall, and how far any point in it is from the nearest solid thing."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ..model import Floats
from .plan import (
    FIRST_ROW_M,
    FOCUS,
    HALF_FAN_DEG,
    LECTERN_SCREEN,
    ROW_DEPTH_M,
    ROW_RISE_M,
    ROWS,
    SCREEN,
    SEAT_PITCH_M,
    TIMER,
    back_wall_m,
    seats,
)

FRONT_Y, STAGE_HALF_M = -3.55, 4.0
AISLE_M, SIDE_WALL_M = 0.48, 1.8
"""From the edge of the fan of seats, out to the aisle's steps and to the wall."""
RISER_BEHIND_M, HALF_STEP_M = 0.76, 0.55
SIN, COS = math.sin(math.radians(HALF_FAN_DEG)), math.cos(math.radians(HALF_FAN_DEG))
SIDE_WALL_START_M = (STAGE_HALF_M - SIDE_WALL_M * COS) / SIN
"""Along the fan's edge, to where the stage's wall turns into the hall's."""
_HEADROOM_M, _LOWEST_CEILING_M = 3.7, 5.2


def riser_m(row: int) -> float:
    """From the focus to the step up to this row."""
    return FIRST_ROW_M + ROW_DEPTH_M * (row - 1) + RISER_BEHIND_M


def bearing(radius: float, beyond_m: float) -> float:
    """Radians to the right, at which an arc is so far beyond the edge of the fan."""
    return math.radians(HALF_FAN_DEG) + math.asin(beyond_m / radius)


def on_arc(radius: float, bearings: ArrayLike, z: float) -> Floats:
    angles = np.asarray(bearings)
    return np.stack([FOCUS[0] + radius * np.sin(angles), FOCUS[1] + radius * np.cos(angles), z + 0 * angles], axis=-1)


def across(radius: float, z: float, columns: int = 41) -> Floats:
    """An arc from wall to wall, left to right. Its ends are buried in them."""
    return on_arc(radius, np.linspace(-1, 1, columns) * bearing(radius, SIDE_WALL_M + 0.04), z)


def beside(along_m: float, beyond_m: float) -> tuple[float, float]:
    """The place so far along the right edge of the fan, and so far beyond it."""
    return FOCUS[0] + along_m * SIN + beyond_m * COS, FOCUS[1] + along_m * COS - beyond_m * SIN


def _to_box(offsets: tuple[Floats, Floats, Floats], halves: tuple[float, float, float]) -> Floats:
    gaps = [np.maximum(np.abs(offset) - half, 0) for offset, half in zip(offsets, halves, strict=True)]
    distance: Floats = np.sqrt(gaps[0] ** 2 + gaps[1] ** 2 + gaps[2] ** 2)
    return distance


@dataclass(frozen=True)
class Room:
    size: str

    @property
    def rows(self) -> int:
        return ROWS[self.size]

    @property
    def back_m(self) -> float:
        return back_wall_m(self.size)

    @property
    def top_row_z(self) -> float:
        return ROW_RISE_M * (self.rows - 1)

    @property
    def height_m(self) -> float:
        return max(_LOWEST_CEILING_M, self.top_row_z + _HEADROOM_M)

    @property
    def side_wall_end_m(self) -> float:
        return math.sqrt(self.back_m**2 - SIDE_WALL_M**2)

    def rake(self, radius: Floats) -> Floats:
        """The height of a ramp that would touch the nose of each step."""
        return np.clip((radius - riser_m(0)) / ROW_DEPTH_M * ROW_RISE_M, 0, self.top_row_z)

    def clearance(self, points: Floats) -> Floats:
        """Roughly, the distance to a wall, the floor, the ceiling or furniture. It is below 0 outside the room."""
        x, y, z = points[..., 0] - FOCUS[0], points[..., 1] - FOCUS[1], points[..., 2]
        radius, beyond = np.hypot(x, y), np.abs(x) * COS - y * SIN
        row = np.clip((radius - riser_m(0)) // ROW_DEPTH_M, 0, self.rows - 1).astype(int)
        above, to_riser = z - ROW_RISE_M * row, riser_m(1) + ROW_DEPTH_M * row - radius
        to_step = np.hypot(to_riser, np.maximum(above - ROW_RISE_M, 0))
        to_half_step = np.hypot(np.maximum(to_riser - HALF_STEP_M, 0), np.maximum(above - ROW_RISE_M / 2, 0))
        to_step = np.where(beyond > AISLE_M, np.minimum(to_step, to_half_step), to_step)
        distances = [
            np.maximum(STAGE_HALF_M - np.abs(x), SIDE_WALL_M - beyond),
            points[..., 1] - FRONT_Y,
            self.back_m - radius,
            self.height_m - z,
            above,
            np.where(row < self.rows - 1, to_step, np.inf),
            *(self._to_seats(radius, np.arctan2(x, y), z, near) for near in (row, np.maximum(row - 1, 0))),
            _to_stage_furniture(points),
        ]
        nearest: Floats = np.minimum.reduce(distances)
        return nearest

    def _to_seats(self, radius: Floats, angle: Floats, z: Floats, row: Floats) -> Floats:
        last = np.bincount([seat.row for seat in seats(self.size)]).take(row.astype(int)) - 1
        row_m = FIRST_ROW_M + ROW_DEPTH_M * row
        number = angle * row_m / SEAT_PITCH_M + last / 2
        aside = (number - np.clip(np.round(number), 0, last)) * SEAT_PITCH_M
        behind, up = radius - row_m, z - ROW_RISE_M * row
        nearest: Floats = np.minimum(
            _to_box((aside, behind - 0.46, up - 0.3), (0.26, 0.2, 0.15)),
            _to_box((aside, behind - 0.72, up - 0.6), (0.27, 0.04, 0.28)),
        )
        return nearest


def _to_stage_furniture(points: Floats) -> Floats:
    def to(centre: tuple[float, float, float], halves: tuple[float, float, float]) -> Floats:
        return _to_box((points[..., 0] - centre[0], points[..., 1] - centre[1], points[..., 2] - centre[2]), halves)

    to_lectern = to((*LECTERN_SCREEN.centre[:2], 0.3), (0.0, 0.0, 0.4)) - 0.17
    to_timer = to((*TIMER.centre[:2], 0.0), (0.2, 0.0, 0.05)) - 0.1
    to_screen = to((0.0, FRONT_Y, SCREEN.centre[2]), (SCREEN.width_m / 2 + 0.08, 0.1, SCREEN.height_m / 2 + 0.08))
    nearest: Floats = np.maximum(np.minimum.reduce([to_lectern, to_timer, to_screen]), 0)
    return nearest
