"""Shelves and what is sold from them: sacks, cartons, tins, bowls, balls and leads."""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np

from ..auditorium.paints import STEEL, veneer
from ..canvas import Canvas
from ..locations.shells import ball
from ..model import TAU
from ..pixels import rgb
from ..site import Site
from . import emblems
from .emblems import CREAM
from .indoors import Interior

WOOD = partial(veneer, colour="#ddb67e")
_BAY_M, _DEEP_M = 1.0, 0.32
_LEVELS_M = (0.1, 0.66, 1.06, 1.42)
_BRANDS = (
    ("WOOF", emblems.dog, "#d8503c", "#d9a05c"),
    ("PURR", emblems.cat, "#7a5cb0", "#9a9aa4"),
    ("PUPPY", emblems.dog, "#3a8ccc", "#e8c88c"),
    ("CHEWS", emblems.bone, "#3f9e68", "#a86a34"),
    ("TUNA", emblems.fish, "#2a9d9f", "#f08a3a"),
    ("TREATS", emblems.paw, "#ec9a2a", "#7a4a2a"),
)
"""Each one's name, emblem, colour, and its emblem's colour."""
_TOYS = "#e0443a", "#2a7de8", "#f5c230", "#35a060", "#e878b0", "#8a60d0"


def _label(canvas: Canvas, brand: int) -> None:
    (words, emblem, ground, coat), wide, tall = _BRANDS[brand], canvas.width, canvas.height
    size = min(0.38 * wide, 0.28 * tall)
    canvas.fill(ground)
    canvas.disc((wide / 2, 0.38 * tall), size, CREAM)
    emblem(canvas, (wide / 2, 0.38 * tall), 0.85 * size, coat)
    emblems.caption(canvas, words, (wide / 2, 0.8 * tall), 0.86 * wide, 0.13 * tall, CREAM)


def _sacks(shelf: Site, brand: int) -> None:
    rows = (0, 0.13, 0.06), (0.08, 0.145, 0.09), (0.3, 0.145, 0.075), (0.43, 0.14, 0.008), (0.47, 0.145, 0.004)
    for x in (-0.315, 0.0, 0.315):
        sack = shelf.at(x)
        front = [[(side * half, -deep, z) for side in (-1, 1)] for z, half, deep in rows]
        sack.with_detail(230).sheet(front, partial(_label, brand=brand))
        back = [[(half, -deep, z), (half, deep, z), (-half, deep, z), (-half, -deep, z)] for z, half, deep in rows]
        sack.with_detail(10).sheet(back, rgb(_BRANDS[brand][2]) * 0.85)


def _cartons(shelf: Site, brand: int) -> None:
    for number, x in enumerate(np.linspace(-0.45, 0.28, 5)):
        own = (brand + (number > 2)) % len(_BRANDS)
        shelf.with_detail(10).box((x, -0.1, 0), (x + 0.165, 0.08, 0.25), _BRANDS[own][2])
        shelf.with_detail(330).face((x, -0.102, 0), (0.165, 0, 0), (0, 0, 0.25), partial(_label, brand=own))


def _tins(shelf: Site, brand: int) -> None:
    def wrapper(canvas: Canvas) -> None:
        """Two tins, one on the other."""
        canvas.fill(STEEL)
        for z in (0.0, 0.11):
            canvas.rect(-1, z + 0.008, 1, z + 0.102, _BRANDS[brand][2])
            canvas.disc((canvas.width / 2, z + 0.055), 0.034, CREAM)
            _BRANDS[brand][1](canvas, (canvas.width / 2, z + 0.055), 0.029, _BRANDS[brand][3])

    for x in np.linspace(-0.41, 0.41, 8):
        tin = shelf.at(x, -0.06, 0, 162)
        tin.with_detail(260).lathe([(0.047, 0), (0.047, 0.22)], wrapper, 10)
        tin.with_detail(10).lathe([(0.047, 0.22), (0, 0.22)], STEEL, 10)


def add_bowl(site: Site, colour: str, filling: str = "") -> None:
    site.lathe([(0.115, 0), (0.095, 0.06), (0.085, 0.06), (0.07, 0.015), (0, 0.012)], colour, 16)

    def fill(canvas: Canvas) -> None:
        canvas.fill(filling)
        canvas.tone(1 + 0.3 * canvas.noise(0.02))

    if filling:
        site.with_detail(150).lathe([(0.081, 0.044), (0, 0.046)], fill, 16)


def _bowls(shelf: Site, brand: int) -> None:
    for number, x in enumerate((-0.31, 0.0, 0.31)):
        for level in range(2 + number % 2):
            add_bowl(shelf.with_detail(30).at(x, -0.02, 0.04 * level), _TOYS[(brand + number) % len(_TOYS)])


def _balls(shelf: Site, brand: int) -> None:
    for number, x in enumerate(np.linspace(-0.39, 0.39, 7)):
        shelf.sheet(ball(0.058, (x, -0.06, 0.058)), _TOYS[(brand + number) % len(_TOYS)])


_STOCK: dict[str, Callable[[Site, int], None]] = {
    "sacks": _sacks,
    "cartons": _cartons,
    "tins": _tins,
    "bowls": _bowls,
    "balls": _balls,
}


def add_shelves(room: Interior, wall: Site, bays: Sequence[Sequence[str]], first_brand: int = 0) -> None:
    """Centred on the wall's origin. A bay names what is on each of its four shelves, from the lowest."""
    half = len(bays) * _BAY_M / 2
    for z in (*_LEVELS_M, 1.78):
        room.solid(wall.with_detail(24), (-half, -_DEEP_M, z - 0.03 if z > 0.2 else 0), (half, 0, z), WOOD)
    for x in np.linspace(-half, half, len(bays) + 1):
        wall.with_detail(40).box((x - 0.014, -_DEEP_M - 0.004, 0), (x + 0.014, 0, 1.79), WOOD)
    wall.face((-half, -0.01, 0.1), (2 * half, 0, 0), (0, 0, 1.66), WOOD)
    for bay, kinds in enumerate(bays):
        for level, (z, kind) in enumerate(zip(_LEVELS_M, kinds, strict=True)):
            shelf = wall.at((bay + 0.5) * _BAY_M - half, -0.19, z)
            _STOCK[kind](shelf, (first_brand + 2 * bay + level) % len(_BRANDS))


def add_leads(wall: Site, count: int) -> None:
    """Leads and collars by turns, on a row of pegs that is centred on the origin."""
    half, turns = 0.09 * count, np.linspace(0, TAU, 15)
    wall.box((-half, -0.02, -0.04), (half, 0, 0.04), WOOD)
    for number, x in enumerate(np.linspace(0.09 - half, half - 0.09, count)):
        wall.box((x - 0.007, -0.07, -0.007), (x + 0.007, 0, 0.007), STEEL)
        wide, long = (0.06, 0.07) if number % 2 else (0.04, 0.26)
        loop = [
            [(x + (wide + out) * np.sin(turn), -0.04, 0.008 - long + (long + out) * np.cos(turn)) for turn in turns]
            for out in (0.0, 0.018)
        ]
        wall.sheet(loop, _TOYS[number % len(_TOYS)])
