"""The hall's floor, walls and ceiling."""

import math
from functools import partial

import numpy as np

from ..canvas import Canvas
from ..model import Floats
from ..pixels import mix, rgb
from ..site import Site
from . import paints
from .lighting import Spot
from .paints import BLACK, BRASS, GLOW, PLASTER, WALNUT, between, lay
from .plan import FOCUS, HALF_FAN_DEG, ROW_DEPTH_M, ROW_RISE_M, SCREEN
from .room import (
    AISLE_M,
    FRONT_Y,
    HALF_STEP_M,
    SIDE_WALL_M,
    SIDE_WALL_START_M,
    STAGE_HALF_M,
    Room,
    across,
    bearing,
    beside,
    on_arc,
    riser_m,
)

_BOARDS_M = 3.45
"""From the focus to where the stage's boards meet the carpet."""
_DADO_M, _BAY_M = 1.25, 2.3
_SCONCE_M = 2.3
"""Above the steps."""


def add_floor(site: Site, room: Room) -> None:
    half, depth = STAGE_HALF_M + 0.7, FOCUS[1] + riser_m(1) + 0.1 - FRONT_Y
    site.with_detail(120).face((-half, FRONT_Y, 0), (2 * half, 0, 0), (0, depth, 0), _stage_floor)
    for row in range(1, room.rows):
        near, z = riser_m(row), ROW_RISE_M * row
        far = (riser_m(row + 1) if row < room.rows - 1 else room.back_m) + 0.03
        steps = site.with_detail(60 if row < 3 else 36)
        steps.sheet([across(near, z - ROW_RISE_M), across(near, z)], paints.riser)
        steps.sheet([across(near, z), across(far, z)], paints.tread)


def _stage_floor(canvas: Canvas) -> None:
    radius = np.hypot(canvas.x - canvas.width / 2, np.maximum(canvas.y + FRONT_Y - FOCUS[1], 0))
    paints.carpet(canvas)
    lay(canvas, between(canvas, radius, -1, _BOARDS_M), paints.floorboards(canvas))
    lay(canvas, between(canvas, radius, _BOARDS_M - 0.12, _BOARDS_M), WALNUT)
    lay(canvas, between(canvas, radius, _BOARDS_M, _BOARDS_M + 0.02), BRASS)


def add_end_walls(site: Site, room: Room) -> None:
    site.with_detail(90).face((STAGE_HALF_M, FRONT_Y, 0), (-2 * STAGE_HALF_M, 0, 0), (0, 0, room.height_m), _front_wall)
    back = [across(room.back_m, z) for z in (room.top_row_z, room.height_m)]
    site.with_detail(56 if room.rows < 5 else 40).sheet(back, _back_wall)


def _front_wall(canvas: Canvas) -> None:
    aside, edge = np.abs(canvas.x - canvas.width / 2), SCREEN.width_m / 2 + 0.35
    paints.panelling(canvas, canvas.width / 10, 1.05)
    paints.cloth(canvas, between(canvas, canvas.y, 1.05, 99), "#35404b", canvas.width / 6)
    paints.slats(canvas, between(canvas, aside, edge, 99), 0.17)
    lay(canvas, between(canvas, aside, edge - 0.04, edge), WALNUT)
    lay(canvas, between(canvas, canvas.y, -1, 0.1), WALNUT)


def _back_wall(canvas: Canvas) -> None:
    paints.panelling(canvas)
    paints.cloth(canvas, between(canvas, canvas.y, _DADO_M, 99), width=canvas.width / round(canvas.width / 1.2))
    paints.slats(canvas, between(canvas, canvas.y, 2.75, 99), 0.2)
    for low, high in ((-1, 0.1), (_DADO_M - 0.03, _DADO_M + 0.03), (2.7, 2.77)):
        lay(canvas, between(canvas, canvas.y, low, high), WALNUT)
    _booth_window(canvas, canvas.width / 2)


def _booth_window(canvas: Canvas, middle: float) -> None:
    canvas.rect(middle - 1.62, 1.55, middle + 1.62, 2.5, paints.OAK)
    for pane in (-1, 0, 1):
        left, right = middle + 1.05 * pane - 0.5, middle + 1.05 * pane + 0.5
        glass = between(canvas, canvas.x, left, right) * between(canvas, canvas.y, 1.62, 2.43)
        sheen = (0.5 + 0.5 * np.sin(2.5 * (canvas.x - 0.8 * canvas.y))) ** 3
        lay(canvas, glass, mix("#141b22", "#34434f", sheen))
    for radius, colour in ((0.13, "#2b3d52"), (0.085, "#7fa8d4"), (0.05, rgb("#e6f2ff") * 2)):
        canvas.disc((middle, 2.05), radius, colour)


def _pilasters(room: Room) -> list[tuple[float, float]]:
    """How far along the side wall each stands, and the height of its lamp."""
    first, last = SIDE_WALL_START_M + 1.1, room.side_wall_end_m - 1.1
    places = np.linspace(first, last, round((last - first) / _BAY_M) + 1)
    return list(zip(places, room.rake(np.hypot(places, SIDE_WALL_M)) + _SCONCE_M, strict=True))


def add_right_side(site: Site, room: Room) -> None:
    """All that has a mirror image on the left."""
    corner, height = beside(SIDE_WALL_START_M, SIDE_WALL_M), room.height_m
    site.with_detail(80).face((*corner, 0), (0, FRONT_Y - corner[1], 0), (0, 0, height), _stage_wall)
    # Seen from the seats, X runs down this wall towards the stage, and -Y comes out of it.
    wall = site.at(*beside(0, SIDE_WALL_M), yaw_deg=-90 - HALF_FAN_DEG).with_detail(56)
    end = room.side_wall_end_m + 0.05
    wall.face((-end, 0, 0), (end - SIDE_WALL_START_M, 0, 0), (0, 0, height), partial(_side_wall, room=room))
    for along, z in _pilasters(room):
        wall.box((-along - 0.26, -0.07, z - _SCONCE_M - 0.6), (-along + 0.26, 0.01, height), paints.veneer)
        wall.box((-along - 0.06, -0.17, z - 0.22), (-along + 0.06, -0.06, z + 0.22), GLOW, BRASS)
    _add_handrail(wall, room)
    for row in range(1, room.rows):
        _add_half_step(site.with_detail(60), row)


def _stage_wall(canvas: Canvas) -> None:
    """No slats here: the seats see this wall edge on, and solid shading has no mipmaps to keep them from moiré."""
    paints.panelling(canvas, canvas.width / 6)
    paints.cloth(canvas, between(canvas, canvas.y, 2.75, 99), width=canvas.width / 3)
    for low, high in ((-1, 0.1), (2.7, 2.77)):
        lay(canvas, between(canvas, canvas.y, low, high), WALNUT)


def _side_wall(canvas: Canvas, room: Room) -> None:
    above = canvas.y - room.rake(np.hypot(SIDE_WALL_START_M + canvas.width - canvas.x, SIDE_WALL_M))
    paints.panelling(canvas, 0.31, 99)
    paints.cloth(canvas, between(canvas, above, _DADO_M, 99), "#e2d8c6", 99)
    lay(canvas, between(canvas, above, _DADO_M - 0.03, _DADO_M + 0.03), WALNUT)
    lay(canvas, between(canvas, canvas.x, canvas.width - 0.1, 99), WALNUT)


def _add_handrail(wall: Site, room: Room) -> None:
    along = np.linspace(SIDE_WALL_START_M + 0.25, math.sqrt(riser_m(room.rows - 1) ** 2 - SIDE_WALL_M**2) + 0.3, 9)
    heights = room.rake(np.hypot(along, SIDE_WALL_M)) + 0.85
    wall.tube(np.column_stack([-along, np.full(9, -0.14), heights]), 0.026, WALNUT, 6)
    for x, z in zip(-along[::2], heights[::2], strict=True):
        wall.box((x - 0.02, -0.15, z - 0.04), (x + 0.02, 0.01, z - 0.01), BLACK)


def _add_half_step(site: Site, row: int) -> None:
    def edge(radius: float, z: float) -> Floats:
        return on_arc(radius, np.linspace(bearing(radius, AISLE_M), bearing(radius, SIDE_WALL_M + 0.04), 5), z)

    near, far, low = riser_m(row) - HALF_STEP_M, riser_m(row) + 0.03, ROW_RISE_M * (row - 1)
    high = low + ROW_RISE_M / 2
    site.sheet([edge(near, low), edge(near, high)], paints.riser)
    site.sheet([edge(near, high), edge(far, high)], paints.tread)
    site.sheet([[edge(far, z)[0], edge(near, z)[0]] for z in (low, high)], paints.riser)


def _ribs(room: Room) -> Floats:
    return np.arange(riser_m(1) - 0.35, room.back_m - 1.0, 2 * ROW_DEPTH_M)


def add_ceiling(site: Site, room: Room) -> None:
    half, depth, z = beside(room.back_m, SIDE_WALL_M)[0], FOCUS[1] + room.back_m + 0.1 - FRONT_Y, room.height_m
    paint = partial(_ceiling, room=room)
    site.with_detail(56 if room.rows < 5 else 36).face((half, FRONT_Y, z), (-2 * half, 0, 0), (0, depth, 0), paint)
    for radius in _ribs(room):
        near, far, low = float(radius), float(radius) + 0.42, z - 0.3
        site.sheet([across(near, low), across(near, z)], _rib_side)
        site.sheet([across(far, low), across(near, low)], _rib_underside)
        site.sheet([across(far, z), across(far, low)], _rib_side)


def _rib_side(canvas: Canvas) -> None:
    canvas.fill(rgb(paints.OAK) * 1.25)
    canvas.tone(1 + 0.08 * canvas.noise(1.6, 0.05))


def _rib_underside(canvas: Canvas) -> None:
    _rib_side(canvas)
    canvas.rect(0.5, 0.12, canvas.width - 0.5, 0.3, GLOW)


def _ceiling(canvas: Canvas, room: Room) -> None:
    """Brighter than its plaster, since the lamps throw light up that the bake does not follow."""
    middle = canvas.width / 2, FOCUS[1] - FRONT_Y
    radius = np.hypot(canvas.x - middle[0], np.maximum(canvas.y - middle[1], 0))
    canvas.fill(rgb(PLASTER) * 1.3)
    canvas.tone(1 + sum(0.3 * np.exp(-(((radius - rib - 0.2) / 0.7) ** 2)) for rib in _ribs(room)) + 0 * radius)
    lamps = [(x, y) for x in (-2.7, -0.9, 0.9, 2.7) for y in (-2.8, -1.0)] + [(-2.2, 0.9), (0, 1.4), (2.2, 0.9)]
    for ring in _ribs(room) + 0.2 + ROW_DEPTH_M:
        lamps += on_arc(ring, np.linspace(-1, 1, round(ring * 0.85)) * bearing(ring, 0.5), 0)[:, :2].tolist()
    for x, y in lamps:
        for size, colour in ((0.17, "#c9c4ba"), (0.13, GLOW)):
            canvas.disc((middle[0] + x, y - FRONT_Y), size, colour)


def spots(room: Room) -> list[Spot]:
    """A pool of light on the speaker, and washes down the walls."""
    right = [Spot((3.55, FRONT_Y + 0.4, room.height_m - 0.1), 3.5), Spot((1.2, -0.2, 5.0), 3.0)]
    for along, z in _pilasters(room):
        right += [Spot((*beside(along, SIDE_WALL_M - 0.22), z), 1.3, aim) for aim in (-1, 1)]
    count = round(room.back_m / 3.4)
    angles = (np.arange(count) + 0.5) / count * bearing(room.back_m, 0)
    right += [Spot(tuple(place), 3.2) for place in on_arc(room.back_m - 0.5, angles, room.height_m - 0.1)]
    return right + [spot._replace(place=(-spot.place[0], *spot.place[1:])) for spot in right]
