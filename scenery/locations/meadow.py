"""A clearing with a thatched shelter and four berry bushes, watched from behind a fence."""

import math
from itertools import pairwise

import numpy as np

from ...base.geometry import Vec3
from .. import plants
from ..canvas import Canvas, Point
from ..model import TAU, Scenery
from ..pixels import mix, ramp
from ..site import Site
from ..sky import sky_dome
from . import country, soils
from .copies import Copies
from .terrain import finish

BUSHES = ((-5.5, 5.5), (-4.0, 10.0), (4.0, 10.0), (5.5, 5.5))
BUSH_RADIUS_M = 0.5
BUSH_CENTRE_M = 0.58
SHELTER = (0.0, 12.0)
POSTS = tuple((x, y) for x in (-1.7, 1.7) for y in (-1.2, 1.2))
"""From the shelter's centre."""
HEADROOM_M = 2.3
FENCE_Y = 1.5
FENCE_REACH_M = 9.0
ROCKS = (
    (-9.0, 8.0, 1.2),
    (-8.4, 9.6, 0.6),
    (9.3, 11.0, 1.5),
    (8.4, 4.2, 0.7),
    (-5.6, 15.2, 1.3),
    (5.0, 15.0, 0.8),
    (-4.6, -4.0, 0.9),
    (6.0, -5.5, 1.3),
)


def _trees() -> list[Point]:
    rng = np.random.default_rng(4)
    rings = [(15.0, 19), (21.0, 22), (28.0, 14)]
    turns = [
        (out + rng.uniform(-1.5, 1.5), (n + rng.uniform(0, 0.6)) * TAU / count)
        for out, count in rings
        for n in range(count)
    ]
    return [(out * math.cos(angle), 5 + out * math.sin(angle)) for out, angle in turns]


def obstacles() -> list[Vec3]:
    circles = [(x, y, BUSH_RADIUS_M) for x, y in BUSHES] + [(x, y + SHELTER[1], 0.1) for x, y in POSTS]
    circles += country.circles_along((-1.7, SHELTER[1] + 1.2), (1.7, SHELTER[1] + 1.2), 0.2)
    circles += country.circles_along((-FENCE_REACH_M, FENCE_Y), (FENCE_REACH_M, FENCE_Y), 0.25)
    return [*circles, *ROCKS, *((x, y, 0.5) for x, y in _trees())]


def build() -> Scenery:
    site = Site()
    copies = Copies(site)
    _shelter(site.with_detail(56).at(*SHELTER))
    _fence(site.with_detail(90).at(0, FENCE_Y))
    for x, y in BUSHES:
        plants.bush(site.at(x, y, BUSH_CENTRE_M), BUSH_RADIUS_M * 0.9)
        plants.bush(site.at(x, y, 0.3), BUSH_RADIUS_M * 0.75)
    for x, y, radius in ROCKS:
        country.rock(site.at(x, y, yaw_deg=40 * x), radius)
    country.plant_trees(copies, _trees(), 0.5, seed=1)
    country.scatter_tufts(
        copies, 620, 13, lambda x, y: math.hypot(x, y) > 1.3 and not (abs(x) < 7.3 and 2.2 < y < 13.4)
    )
    return Scenery((*finish(site, copies, "Meadow", _ground), sky_dome(5)))


def _ground(canvas: Canvas) -> None:
    x, y = canvas.x, canvas.y
    soils.grass(canvas, dry=-0.1)
    soils.daisies(canvas)
    soils.earth(canvas, np.hypot(x / 1.3, y - SHELTER[1] + 0.2) - 1.45)
    soils.earth(canvas, np.maximum(np.abs(x - 0.7 * np.sin(y * 0.35)) - 0.45, y - 0.6), 0.85)
    for bush_x, bush_y in BUSHES:
        soils.earth(canvas, np.hypot(x - bush_x, y - bush_y) - 0.6, 0.6)


def _fence(site: Site) -> None:
    rng = np.random.default_rng(0)
    posts = np.linspace(-FENCE_REACH_M, FENCE_REACH_M, 10)
    for x in posts:
        site.at(x).lathe([(0.065, 0), (0.058, 0.74), (0.045, 0.77), (0, 0.78)], country.bark, sides=8)
    for left, right in pairwise(posts):
        for height in (0.28, 0.6):
            rail = [(x, -0.07, height + rng.normal(0, 0.018)) for x in np.linspace(left - 0.1, right + 0.1, 4)]
            site.tube(rail, [0.04, 0.038, 0.035, 0.03], country.bark, sides=7)


def _shelter(site: Site) -> None:
    for x, y in POSTS:
        site.tube([(x, y, 0), (x, y, HEADROOM_M + 0.2)], 0.08, country.bark, sides=8)
    for (ax, ay), (bx, by) in pairwise(POSTS[number] for number in (0, 1, 3, 2, 0)):
        site.tube([(ax, ay, HEADROOM_M + 0.08), (bx, by, HEADROOM_M + 0.08)], 0.07, country.bark, sides=6)
    site.box((-1.7, 1.17, 0), (1.7, 1.23, 1.5), _wattle)
    corners = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1), (-1, -1)])
    layers = ((2.1, 1.6, 2.48, 1.62, 1.1, 2.98), (1.7, 1.18, 2.98, 1.2, 0.6, 3.45), (1.28, 0.68, 3.45, 0.8, 0.0, 3.95))
    for wide, deep, low, top_wide, top_deep, top in layers:
        rings = [(wide - 0.4, deep - 0.4, low), (wide - 0.06, deep - 0.06, low - 0.16), (wide, deep, low)]
        rings.append((top_wide, top_deep, top))
        for start, end in pairwise(corners):
            site.sheet([[(x * a, y * b, z) for x, y in np.linspace(start, end, 9)] for a, b, z in rings], _thatch)
    site.with_detail(20).face((-1.75, 1.25, 2.49), (3.5, 0, 0), (0, -2.5, 0), _thatch)
    site.tube([(-0.95, 0, 3.94), (0.95, 0, 3.94)], 0.08, country.bark, sides=6)


def _thatch(canvas: Canvas) -> None:
    canvas.fill(mix("#c9a860", "#94805a", ramp(canvas.noise(0.6, octaves=2), -0.6, 1.0)))
    canvas.tone(1 + 0.36 * canvas.noise(0.025, 0.35) + 0.14 * canvas.noise(0.1, 0.6))


def _wattle(canvas: Canvas) -> None:
    canvas.fill("#9a7c54", 0.15)
    rods = canvas.y / 0.07
    weave = np.cos(canvas.x * TAU / 0.85 + np.pi * np.floor(rods))
    canvas.tone((0.55 + 0.45 * np.sin(np.pi * (rods % 1))) * (1.05 + 0.25 * weave))
