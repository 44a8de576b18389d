"""What rings the park: railings, a hedge that is tall on the road's side, and the open gate."""

import math
from functools import partial

import numpy as np

from ..finishes import GOLD, IRON, STONE, ashlar
from ..locations.shells import ball
from ..model import Floats
from ..pixels import ramp
from ..site import Site
from .emblems import sign
from .foliage import Foliage, thicket
from .plan import PARK_FENCE_M, PARK_GATE, PARK_GATE_WIDTH_M

_TALL_M, _LOW_M, _THICK_M = 2.45, 1.25, 0.5
_PIER_M = 0.55
_PIER_FROM_Y, _PIER_TO_Y = -0.45, 0.75
"""From the gate. They are deep, so that no line of sight through it slants as far as the hurt dog."""
_START = (PARK_GATE_WIDTH_M / 2 + _PIER_M - 0.05) / PARK_FENCE_M
"""Radians from the gate to where the hedge begins."""


def add_edge(site: Site, foliage: Foliage) -> None:
    _add_hedge(site, foliage)
    _add_railings(site.with_detail(4))
    _add_gate(site.with_detail(60).at(*PARK_GATE))


def _ring(turns: Floats, radius: Floats | float, height: Floats | float) -> Floats:
    """Clockwise from the gate."""
    return np.column_stack([radius * np.sin(turns), radius * np.cos(turns), height + 0 * turns])


def _hedge_height(turns: Floats) -> Floats:
    height: Floats = _LOW_M + (_TALL_M - _LOW_M) * ramp(np.abs(turns - math.pi), math.radians(96), math.radians(110))
    return height


def _add_hedge(site: Site, foliage: Foliage) -> None:
    near, far, rng = PARK_FENCE_M + 0.12, PARK_FENCE_M + 0.12 + _THICK_M, foliage.rng
    for turns in np.linspace(_START, math.tau - _START, 12 * 6 + 1)[np.arange(12)[:, None] * 6 + np.arange(7)]:
        top = _hedge_height(turns)
        rows = [_ring(turns, out, up) for out, up in ((near, 0.0), (near, top), (far, top), (far, 0.0))]
        site.with_detail(16).sheet(rows, thicket)
    turns = np.arange(_START + 0.015, math.tau - _START - 0.015, 0.3 / PARK_FENCE_M)
    top = _hedge_height(turns)
    for up in np.arange(0.2, _TALL_M, 0.32):
        for out, side, seen in ((near - 0.03, -1, top > up), (far + 0.03, 1, (top > up) & (np.cos(turns) > 0.3))):
            along = turns[seen] + rng.uniform(-0.007, 0.007, seen.sum())
            points = _ring(along, out, up + rng.uniform(-0.1, 0.1, len(along)))
            foliage.clothe("oak", points, _ring(along, side, 0.15), 0.66)
    foliage.clothe("oak", _ring(turns, near + 0.15, top), _ring(turns, -0.6, 0.8), 0.66)
    foliage.clothe("oak", _ring(turns[::2], far - 0.15, top[::2]), _ring(turns[::2], 0.6, 0.8), 0.66)


def _add_railings(site: Site) -> None:
    turns, radius = np.linspace(_START, math.tau - _START, 64 * 6 + 1), PARK_FENCE_M - 0.1
    for height in (0.18, 0.92):
        section = (0.0, -0.02), (-0.02, 0.0), (0.0, 0.02), (0.02, 0.0)
        site.sheet([_ring(turns[::6], radius + out, height + up) for out, up in section], IRON)
    for number, (x, y, _) in enumerate(_ring(turns, radius, 0.0)):
        thick, tall = (0.014, 1.08) if number % 6 else (0.035, 1.18)
        site.at(x, y).lathe([(thick, 0), (0.6 * thick, tall)], IRON, sides=3)


def _add_gate(site: Site) -> None:
    half = PARK_GATE_WIDTH_M / 2
    for side in (-1, 1):
        pier = site.at(side * (half + _PIER_M / 2))
        pier.box((-_PIER_M / 2, _PIER_FROM_Y, 0), (_PIER_M / 2, _PIER_TO_Y, 2.5), partial(ashlar, course=0.25))
        pier.box((-0.33, _PIER_FROM_Y - 0.05, 2.5), (0.33, _PIER_TO_Y + 0.04, 2.62), STONE)
        pier.sheet(ball(0.2, (0, -0.15, 2.8)), STONE)
        _add_leaf(site.with_detail(10).at(side * (half + 0.06), _PIER_FROM_Y - 0.04, 0, -90 + 65 * side), half)
    name = partial(sign, words="LINDEN PARK", ground="#2f5a44")
    for yaw_deg in (0, 180):
        site.with_detail(150).at(0, 0.15, 0, yaw_deg).face((-half, -0.01, 2.3), (2 * half, 0, 0), (0, 0, 0.28), name)


def _add_leaf(site: Site, width: float) -> None:
    for z in (0.12, 1.2):
        site.tube([(0, 0, z), (width, 0, z)], 0.02, IRON, sides=4)
    for x in np.linspace(0, width, 8):
        top = 1.35 + 0.3 * math.sin(x / width * math.pi / 2)
        site.tube([(x, 0, 0.06), (x, 0, top)], 0.014, IRON, sides=4)
        site.at(x, 0, top).lathe([(0, -0.02), (0.03, 0.02), (0, 0.11)], GOLD, sides=4)
