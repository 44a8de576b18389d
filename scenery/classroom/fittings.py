"""What stands and hangs in the classroom: the whiteboard, the teacher's desk, the door, shelves and pictures."""

from functools import partial

import numpy as np

from ..auditorium.paints import STEEL, veneer
from ..canvas import Canvas, Paint, Point
from ..model import TAU
from ..pixels import rgb
from ..site import Site
from . import displays
from .desks import BEECH, FRAME, add_chair, add_slab
from .displays import BLUE, GREEN, INK, ORANGE, PAPER, RED
from .plan import SILL_M, TEACHERS_DESK
from .shell import walls

_WOOD = partial(veneer, colour=BEECH)
_SPINES = "#b8433a", "#2f6db0", "#e0b13c", "#3f9463", "#e9e4d6", "#7a56a3", "#dd7f35", "#2d4a63"
_BAY_M, _SHELF_M = 0.6, 0.4


def add_fittings(site: Site) -> None:
    site = site.with_detail(70)
    front, back, door, windows = walls(site)
    _add_whiteboard(front)
    _hang(
        front, (2.6, 1.6), (0.6, 0.84), partial(displays.motto, lines=("MISTAKES", "HELP US", "LEARN"), ground=ORANGE)
    )
    _hang(
        front, (-2.7, 1.6), (0.7, 0.9), partial(displays.motto, lines=("LISTEN", "ASK", "TRY", "BE KIND"), ground=GREEN)
    )
    _add_teachers_desk(site.at(*TEACHERS_DESK, 0, 180))

    _hang(back, (0, 1.72), (3.0, 1.12), partial(displays.pinboard, title="OUR WORK", ground="#2f6f9f"), 0.02)
    _hang(back, (-2.65, 1.7), (1.2, 0.8), displays.planets)
    _hang(back, (2.1, 1.75), (0.56, 0.78), partial(displays.motto, lines=("STAY", "CURIOUS"), ground=RED))
    _add_clock(back.at(z=2.6))
    _add_shelves(back, 6, 0.38)
    _add_cupboard(back.at(3.2))
    _add_plant(back.at(-1.5, -0.2, 0.86))
    for x, colour in ((0.7, RED), (1.15, BLUE)):
        back.box((x, -0.33, 0.86), (x + 0.36, -0.06, 0.98), colour, PAPER)

    _add_door(door.at(0.7))
    _hang(door, (-2.0, 1.65), (2.0, 1.12), partial(displays.pinboard, title="SCIENCE", ground="#3b8560"), 0.02)
    _hang(door, (-4.6, 1.7), (1.3, 0.9), displays.islands)
    _add_shelves(door.at(-4.6), 3, 0.3)
    for along in (0.5, 4.1):
        _add_plant(windows.at(along, 0.02, SILL_M))


def _hang(wall: Site, centre: Point, size: Point, paint: Paint, proud_m: float = 0.006, detail: float = 220) -> None:
    left, bottom = centre[0] - size[0] / 2, centre[1] - size[1] / 2
    wall.with_detail(detail).face((left, -proud_m, bottom), (size[0], 0, 0), (0, 0, size[1]), paint)
    if proud_m > 0.01:
        wall.with_detail(12).box(
            (left - 0.02, 0.006 - proud_m, bottom - 0.02), (left + size[0] + 0.02, 0.01, bottom + size[1] + 0.02), STEEL
        )


def _add_whiteboard(wall: Site) -> None:
    _hang(wall, (0, 1.55), (3.0, 1.2), displays.lesson, 0.025, 340)
    wall.box((-0.9, -0.09, 0.915), (0.9, 0, 0.93), STEEL)
    for x, colour in ((-0.6, BLUE), (-0.42, RED), (0.1, INK), (0.27, GREEN)):
        wall.tube([(x, -0.06, 0.94), (x + 0.13, -0.055, 0.94)], 0.009, colour, 6)
    wall.box((0.55, -0.08, 0.93), (0.69, -0.03, 0.96), "#34363c", BLUE)


def _add_teachers_desk(site: Site) -> None:
    """The teacher's side is towards +Y."""
    add_slab(site.at(z=0.75).with_detail(140), (0.72, 0.36), 0.03, _WOOD, "#a87c4c")
    site.box((-0.66, -0.31, 0.25), (0.66, -0.29, 0.72), _WOOD)
    site.box((-0.69, -0.33, 0), (-0.66, 0.32, 0.72), _WOOD)
    site.box((0.27, -0.33, 0), (0.69, 0.32, 0.72), _WOOD)
    for z in (0.2, 0.41, 0.62):
        site.box((0.41, 0.32, z), (0.55, 0.34, z + 0.015), FRAME)
        site.box((0.27, 0.32, z - 0.13), (0.69, 0.323, z - 0.124), "#7d5b38")
    add_chair(site.at(-0.2, 0.1), "#a8443c")
    top = site.at(z=0.75)
    for number in range(7):
        book = top.at(0.42, 0, 0.012 * number, 7 * np.sin(2.4 * number))
        book.box((-0.09, -0.12, 0), (0.09, 0.12, 0.011), PAPER, _SPINES[number % 4])
    top.at(-0.15, 0.1, 0.002, 172).with_detail(350).face((-0.105, -0.15, 0), (0.21, 0, 0), (0, 0.3, 0), _notes)
    top.at(-0.5, -0.05).lathe([(0.036, 0), (0.042, 0.095), (0.037, 0.095), (0.036, 0.07)], "#2a9d8f")
    top.at(-0.5, -0.05).lathe([(0.037, 0.075), (0.0, 0.075)], "#4a2e1c")


def _notes(canvas: Canvas) -> None:
    canvas.fill(PAPER)
    displays.scribble(canvas, 0.02, 0.05, 0.195, 0.27, 0.018, INK)


def _add_clock(wall: Site) -> None:
    radius, angles = 0.18, np.linspace(0, TAU, 25)
    rim = radius * np.column_stack([np.cos(angles), np.sin(angles)])
    outline = [(radius + x, radius + z) for x, z in rim[:-1]]
    wall.with_detail(400).face(
        (-radius, -0.04, -radius), (2 * radius, 0, 0), (0, 0, 2 * radius), displays.clock_face, outline
    )
    wall.sheet([[(x, y, z) for x, z in rim] for y in (0.0, -0.04)], INK)


def _add_shelves(wall: Site, bays: int, deep_m: float) -> None:
    """Two low shelves of books, which are painted on a sheet a little way in."""
    half = bays * _BAY_M / 2
    for z in (0.03, 0.03 + _SHELF_M, 0.03 + 2 * _SHELF_M):
        wall.box((-half, -deep_m, z if z > 0.1 else 0.0), (half, 0, z + 0.03), _WOOD)
    for x in np.linspace(-half, half, bays + 1):
        wall.box((x - 0.012, -deep_m - 0.004, 0), (x + 0.012, 0, 0.855), _WOOD)
    wall.with_detail(160).face((-half, 0.06 - deep_m, 0.06), (2 * half, 0, 0), (0, 0, 2 * _SHELF_M - 0.03), _books)


def _books(canvas: Canvas) -> None:
    canvas.fill("#6f5436")
    for bay in np.arange(0, canvas.width - 0.1, _BAY_M):
        for floor in (0.0, _SHELF_M):
            x, end = bay + 0.015, bay + canvas.rng.uniform(0.36, 0.54)
            while x < end:
                # Schools buy their books in sets.
                wide, tall = canvas.rng.uniform((0.022, 0.2), (0.045, 0.32))
                colour = rgb(_SPINES[canvas.rng.integers(len(_SPINES))]) * 1.2
                for left in np.arange(x, min(x + wide * canvas.rng.integers(1, 6), end), wide):
                    canvas.rect(left, floor, left + wide - 0.004, floor + tall, colour)
                    canvas.rect(left + 0.004, floor + 0.65 * tall, left + wide - 0.008, floor + 0.8 * tall, PAPER)
                    x = left + wide


def _add_cupboard(wall: Site) -> None:
    wall.box((-0.5, -0.44, 0), (0.5, 0, 1.92), _WOOD)
    for left in (-0.48, 0.005):
        wall.box((left, -0.46, 0.08), (left + 0.475, -0.44, 1.89), "#e6b84a")
    for x in (-0.06, 0.045):
        wall.box((x, -0.485, 0.95), (x + 0.015, -0.46, 1.1), FRAME)


def _add_door(wall: Site) -> None:
    wall.with_detail(130).face((-0.46, -0.015, 0), (0.92, 0, 0), (0, 0, 2.05), _door_leaf)
    for x in (-0.53, 0.46):
        wall.box((x, -0.035, 0), (x + 0.07, 0.01, 2.05), "#56706a")
    wall.box((-0.53, -0.035, 2.05), (0.53, 0.01, 2.12), "#56706a")
    wall.box((-0.4, -0.07, 1.02), (-0.27, -0.05, 1.04), STEEL)
    wall.box((-0.41, -0.05, 0.95), (-0.37, -0.015, 1.1), STEEL)
    wall.box((-0.74, -0.012, 1.15), (-0.66, 0.01, 1.23), PAPER)


def _door_leaf(canvas: Canvas) -> None:
    veneer(canvas, "#c8965c")
    canvas.rect(0.17, 1.13, 0.43, 1.87, "#7d5b38")
    canvas.rect(0.195, 1.155, 0.405, 1.845, "#d3e3e4")
    canvas.rect(0.03, 0.02, 0.89, 0.22, STEEL)


def _add_plant(site: Site) -> None:
    site.lathe([(0.05, 0), (0.075, 0.13), (0.065, 0.13), (0.0, 0.115)], "#c26a45", 10)
    for leaf in range(13):
        out, tall = 0.03 + 0.008 * leaf, 0.36 - 0.014 * leaf
        rows = (0.1, 0.0, 0.008), (0.4, 0.5, 0.024), (0.75, 0.85, 0.018), (1.2, 1.0, 0.001)
        blade = [[(side * half, out * along, 0.11 + tall * up) for side in (-1, 1)] for along, up, half in rows]
        site.at(yaw_deg=137.5 * leaf).sheet(blade, rgb("#4f9a48") * (0.8 + 0.2 * (leaf % 3)))
