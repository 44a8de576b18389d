"""The classroom's floor, walls, windows and ceiling."""

from functools import partial
from itertools import pairwise, product

import numpy as np

from ..auditorium.paints import GLOW, between, lay
from ..canvas import Canvas
from ..finishes import _lots, _to_joint
from ..pixels import ramp, rgb
from ..site import Site
from .plan import BACK_Y, FRONT_Y, HALF_WIDTH_M, HEIGHT_M, LINTEL_M, SILL_M, WINDOW_WIDTH_M, WINDOWS_Y

WHITE = "#f4f3ee"
_WIDTH_M, _LENGTH_M = 2 * HALF_WIDTH_M, BACK_Y - FRONT_Y
_TILE_M, _DADO_M, _REVEAL_M = 0.6, 0.9, 0.18


def walls(site: Site) -> tuple[Site, Site, Site, Site]:
    """Front, back, door and window walls. Seen from the room, X runs to the right on each and -Y comes out of it."""
    return (
        site.at(0, FRONT_Y, 0, 180),
        site.at(0, BACK_Y),
        site.at(HALF_WIDTH_M, 0, 0, -90),
        site.at(-HALF_WIDTH_M, 0, 0, 90),
    )


def add_floor(site: Site) -> None:
    site.with_detail(130).face((-HALF_WIDTH_M, FRONT_Y, 0), (_WIDTH_M, 0, 0), (0, _LENGTH_M, 0), _linoleum)


def _linoleum(canvas: Canvas) -> None:
    column, row = canvas.x / _TILE_M, canvas.y / _TILE_M
    canvas.fill("#c9bda4")
    lay(canvas, (_lots(canvas, row, column) > 0.72).astype(np.float32), "#9fb5ac")
    joint = ramp(np.minimum(_to_joint(column, _TILE_M), _to_joint(row, _TILE_M)), 0.0, 0.01)
    canvas.tone(0.86 + 0.14 * joint)
    canvas.tone(1 + 0.04 * _lots(canvas, column, row))
    canvas.tone(1 + 0.035 * canvas.noise(0.03, 0.12) + 0.025 * canvas.noise(0.7, octaves=2))


def add_walls(site: Site) -> None:
    front, back, door, windows = walls(site.with_detail(70))
    for wall in (front, back):
        wall.face((-HALF_WIDTH_M, 0, 0), (_WIDTH_M, 0, 0), (0, 0, HEIGHT_M), _plaster)
    door.face((-BACK_Y, 0, 0), (_LENGTH_M, 0, 0), (0, 0, HEIGHT_M), _plaster)
    edges = [FRONT_Y, *(start + side for start in WINDOWS_Y for side in (0, WINDOW_WIDTH_M)), BACK_Y]
    for number, (left, right) in enumerate(pairwise(edges)):
        for low, high in ((0.0, SILL_M), (LINTEL_M, HEIGHT_M)) if number % 2 else ((0.0, HEIGHT_M),):
            windows.face((left, 0, low), (right - left, 0, 0), (0, 0, high - low), partial(_plaster, bottom=low))
    for start in WINDOWS_Y:
        _add_window(windows.at(start))
    site.with_detail(80).face((HALF_WIDTH_M, FRONT_Y, HEIGHT_M), (-_WIDTH_M, 0, 0), (0, _LENGTH_M, 0), _ceiling)


def _plaster(canvas: Canvas, bottom: float = 0.0) -> None:
    canvas.fill("#f3ecd9", 0.012)
    for high, colour in ((_DADO_M, "#c9a16b"), (_DADO_M - 0.05, "#a5c8b8"), (0.1, "#56706a")):
        lay(canvas, between(canvas, canvas.y + bottom, -1, high), colour)


def _add_window(site: Site) -> None:
    """An opening with its frame, sill and blind, over a radiator."""
    width, tall, bright = WINDOW_WIDTH_M, LINTEL_M - SILL_M, rgb(WHITE) * 1.7  # The bake takes a reveal to be buried.
    site.face((0, 0, SILL_M), (0, _REVEAL_M, 0), (0, 0, tall), bright)
    site.face((width, _REVEAL_M, SILL_M), (0, -_REVEAL_M, 0), (0, 0, tall), bright)
    site.face((0, _REVEAL_M, LINTEL_M), (width, 0, 0), (0, -_REVEAL_M, 0), bright)
    site.box((-0.04, -0.06, SILL_M - 0.03), (width + 0.04, _REVEAL_M, SILL_M + 0.005), WHITE)
    for x in (0.0, width / 2 - 0.03, width - 0.06):
        site.box((x, 0.11, SILL_M), (x + 0.06, _REVEAL_M, LINTEL_M), rgb(WHITE) * 1.3)
    for z in (SILL_M, SILL_M + 1.12):
        site.box((0, 0.12, z), (width, _REVEAL_M, z + 0.055), rgb(WHITE) * 1.3)
    site.box((0.02, 0.05, LINTEL_M - 0.3), (width - 0.02, 0.06, LINTEL_M), rgb("#f2d68a") * 1.4)
    site.box((0.35, -0.09, 0.2), (width - 0.35, -0.02, 0.74), _radiator, WHITE)


def _radiator(canvas: Canvas) -> None:
    canvas.fill(WHITE)
    grooves = ramp(np.cos(canvas.x * 78), 0.0, 1.0) * between(canvas, canvas.y, 0.04, canvas.height - 0.04)
    lay(canvas, grooves, rgb(WHITE) * 0.78)


def _ceiling(canvas: Canvas) -> None:
    """Brighter than its tiles, since the floor throws light up that the bake does not follow."""
    canvas.fill(rgb(WHITE) * 1.04)
    joint = np.minimum(_to_joint(canvas.x / _TILE_M, _TILE_M), _to_joint(canvas.y / _TILE_M, _TILE_M))
    canvas.tone(0.84 + 0.16 * ramp(joint, 0.004, 0.022))
    for column, row in product((2, 6, 10), (2, 6, 10)):
        x, y = column * _TILE_M, row * _TILE_M
        canvas.rect(x, y, x + _TILE_M, y + 2 * _TILE_M, "#c9cbcc")
        canvas.rect(x + 0.035, y + 0.035, x + _TILE_M - 0.035, y + 2 * _TILE_M - 0.035, GLOW)
