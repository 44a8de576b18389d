"""The pupils' desks and chairs, with what lies on and beside them."""

from functools import partial

import numpy as np

from ..auditorium.paints import veneer
from ..canvas import Canvas, Paint, Point
from ..pixels import rgb
from ..site import Site
from .displays import scribble
from .plan import (
    BACKREST_M,
    DESK_DEPTH_M,
    DESK_EDGE_M,
    DESK_HEIGHT_M,
    DESK_WIDTH_M,
    PLACES,
    SEAT_FRONT_M,
    SEAT_HEIGHT_M,
    SPARE_PLACES,
)

BEECH, FRAME, _CHAIR = "#dcb883", "#4a5866", "#3a78a8"
_BELONGINGS = ("#d8483c", "#2f2f38", "#2a9d8f", "#3d62b8", "#e98a2b")
"""The colour of each pupil's bag, pencil case and book."""


def add_desks(site: Site) -> None:
    for (x, y, yaw_deg), colour in zip(PLACES.values(), _BELONGINGS, strict=True):
        place = site.at(x, y, 0, yaw_deg + 180).with_detail(90)
        _add_desk(place)
        add_chair(place)
        _add_belongings(place, colour)
    for x, y, yaw_deg in SPARE_PLACES:
        place = site.at(x, y, 0, yaw_deg + 180).with_detail(60)
        _add_desk(place)
        add_chair(place.at(y=-0.2))


def add_slab(site: Site, halves: Point, thick_m: float, paint: Paint, edge: Paint) -> None:
    """A board with cut corners, whose top is at the origin."""
    (x, y), cut = halves, 0.025
    outline = [(cut, 0), (2 * x - cut, 0), (2 * x, cut), (2 * x, 2 * y - cut)]
    outline += [(2 * x - along, 2 * y - up) for along, up in outline]
    site.face((-x, -y, 0), (2 * x, 0, 0), (0, 2 * y, 0), paint, outline)
    site.with_detail(20).face((x, -y, -thick_m), (-2 * x, 0, 0), (0, 2 * y, 0), edge, outline)
    rim = [(along - x, up - y) for along, up in (*outline, outline[0])]
    site.with_detail(40).sheet([[(*corner, z) for corner in rim] for z in (-thick_m, 0.0)], edge)


def _add_desk(site: Site) -> None:
    """Round the origin of a sitter who faces -Y."""
    half, deep, under = DESK_WIDTH_M / 2, DESK_DEPTH_M / 2, DESK_HEIGHT_M - 0.036
    middle = site.at(y=DESK_EDGE_M - deep)
    add_slab(
        middle.at(z=DESK_HEIGHT_M).with_detail(2 * site.detail),
        (half, deep),
        0.025,
        partial(veneer, colour=BEECH),
        "#a87c4c",
    )
    near, far = deep - 0.04, 0.04 - deep
    for x in (0.035 - half, half - 0.035):
        path = [
            (far, 0),
            (far, under - 0.03),
            (far + 0.03, under),
            (near - 0.03, under),
            (near, under - 0.03),
            (near, 0),
        ]
        middle.with_detail(30).tube([(x, y, z) for y, z in path], 0.014, FRAME, 6)
    middle.with_detail(30).tube([(x, far, under - 0.06) for x in (0.035 - half, half - 0.035)], 0.012, FRAME, 6)


def add_chair(site: Site, colour: str = _CHAIR) -> None:
    deep, under, edge = (BACKREST_M - SEAT_FRONT_M) / 2, SEAT_HEIGHT_M - 0.03, rgb(colour) * 0.7
    add_slab(site.at(0, SEAT_FRONT_M + deep, SEAT_HEIGHT_M), (0.21, deep), 0.02, colour, edge)
    across = np.linspace(-0.21, 0.21, 7)
    front, back = (
        np.array([[(x, BACKREST_M + behind - 0.5 * x * x + 0.12 * (z - 0.7), z) for x in across] for z in (0.63, 0.83)])
        for behind in (0.0, 0.014)
    )
    site.sheet(front, colour)
    site.sheet(back[:, ::-1], colour)
    site.sheet([front[1], back[1]], edge)
    for x in (-0.18, 0.18):
        legs, rear = site.with_detail(30), BACKREST_M + 0.005
        ahead = [
            (SEAT_FRONT_M + 0.01, 0),
            (SEAT_FRONT_M + 0.03, under - 0.03),
            (SEAT_FRONT_M + 0.06, under),
            (rear, under),
        ]
        legs.tube([(x, y, z) for y, z in ahead], 0.011, FRAME, 6)
        legs.tube([(x, rear + 0.05, 0), (x, rear - 0.01, under), (x, rear + 0.016, 0.8)], 0.011, FRAME, 6)


def _add_belongings(site: Site, colour: str) -> None:
    """The book is thin, since hands rest at the height of the desk."""
    top = site.at(z=DESK_HEIGHT_M)
    book = top.at(-0.02, -0.01, 0.002, 184).with_detail(500)
    book.face((-0.17, -0.11, 0), (0.34, 0, 0), (0, 0.22, 0), partial(_open_book, cover=colour))
    case = [(x, -0.23 + 0.12 * x, 0.02) for x in (0.08, 0.085, 0.11, 0.25, 0.275, 0.28)]
    top.tube(case, (0.001, 0.016, 0.022, 0.022, 0.016, 0.001), colour, 8)
    bag = site.at(0.4, 0.36, 0, 75)
    radii, heights = np.array([(0.9, 0), (1, 0.06), (1, 0.24), (0.82, 0.34), (0.45, 0.39), (0.01, 0.4)]).T[:, :, None]
    angles = np.radians(np.linspace(90, 450, 13))
    shape = np.dstack([0.15 * radii * np.cos(angles), 0.095 * radii * np.sin(angles), heights + 0 * angles])
    bag.with_detail(130).sheet(shape, partial(_rucksack, colour=colour))


def _open_book(canvas: Canvas, cover: str) -> None:
    canvas.fill(cover)
    canvas.rect(0.005, 0.004, 0.335, 0.216, "#f8f6ee")
    for y in np.arange(0.02, 0.2, 0.015):
        canvas.line((0.008, y), (0.332, y), 0.0007, "#a9c2dc")
    for left, lowest in ((0.028, 0.03), (0.195, 0.11)):
        canvas.line((left - 0.005, 0.005), (left - 0.005, 0.215), 0.0008, "#e09a9a")
        scribble(canvas, left, lowest, left + 0.13, 0.19, 0.015, "#33468c")
    canvas.tone(1 - 0.3 * np.exp(-np.abs(canvas.x - 0.17) / 0.006) + 0 * canvas.y)


def _rucksack(canvas: Canvas, colour: str) -> None:
    canvas.fill(colour)
    middle = canvas.width / 2
    canvas.rect(middle - 0.1, 0.06, middle + 0.1, 0.22, rgb(colour) * 0.65)
    canvas.rect(-1, -1, 9, 0.04, "#2b2a2c")
    canvas.line((middle - 0.09, 0.2), (middle + 0.09, 0.2), 0.008, "#d9d9d4")
    canvas.line((0.1, 0.33), (canvas.width - 0.1, 0.33), 0.008, "#2b2a2c")
