"""A walled cottage garden: a lawn with a table, deep borders, a pond, and a bench under a cherry tree."""

import math
from functools import partial

import numpy as np

from .. import furniture, openings
from ..canvas import Canvas, Paint, Point
from ..classroom.displays import _arc
from ..finishes import STONE, ashlar, planks
from ..locations import country, soils
from ..locations.terrain import within
from ..model import TAU, Floats, Scenery
from ..pixels import mix, ramp, rgb
from ..site import Site
from .emblems import oval
from .flowers import PLANTS
from .foliage import Foliage
from .lawn import Square, loam
from .outdoors import facing_origin, finish, plant_copses
from .plan import TABLE, TABLE_TOP_M

_HALF_M, _HOUSE_Y, _WALL_M = 6.4, 7.0, 1.75
_HOUSE_X, _HOUSE_WIDTH_M = -1.3, 8.0
_BENCH, _TREE, _BIRD_BATH = (3.0, 3.2), (4.6, 4.9), (-2.9, 3.1)
_POND, _POND_RADIUS_M = (-4.65, 0.6), 0.8
_SQUARES = (Square(0, 0, 7, 96), Square(0, 0, 16, 8))
_PAINT = "#5f8f86"


def build() -> Scenery:
    site, foliage = Site(), Foliage()
    country.cottage(site.with_detail(56).at(_HOUSE_X, _HOUSE_Y), _HOUSE_WIDTH_M, "#f2e3c2", _PAINT, storeys=2)
    _add_walls(site.with_detail(56), foliage)
    _add_arch(site.at(0, -4.9), foliage)
    _add_table(site.at(*TABLE[:2]))
    _add_pond(site.at(*_POND))
    _add_bird_bath(site.with_detail(110).at(*_BIRD_BATH))
    furniture.bench(facing_origin(site.with_detail(90), *_BENCH))
    foliage.tree(site.with_detail(70).at(*_TREE), "cherry", 0.8)
    for x in (_HOUSE_X - 0.95, _HOUSE_X + 0.95):
        pot = site.with_detail(60).at(x, _HOUSE_Y - 0.45)
        pot.lathe([(0.17, 0), (0.24, 0.36), (0.27, 0.36), (0.27, 0.43), (0.22, 0.43), (0, 0.4)], furniture.TERRACOTTA)
        foliage.shrub(pot.at(z=0.42), "rose", 0.33, 0.55)
    _plant_borders(site, foliage)
    for number, bearing in enumerate((-68, -45, -20, 2, 24, 48, 132, 156, 180, 204, 228, 252, 272)):
        out, turn = 12.5 + 4.0 * (number % 2), math.radians(bearing)
        place = site.with_detail(16).at(out * math.cos(turn), out * math.sin(turn))
        foliage.tree(place, ("lime", "oak", "lime", "oak", "may")[number % 5], foliage.rng.uniform(0.95, 1.25))
    plant_copses(site, foliage, 18)
    return finish(site, foliage, "Garden", _SQUARES, _ground, sky_seed=2)


def _off_paths(x: Floats, y: Floats) -> Floats:
    """Signed distance from the paths to the house and to the door in the wall."""
    to_house = np.maximum(np.abs(x - _HOUSE_X) - 0.6, 4.1 - y)
    distance: Floats = np.minimum(to_house, np.maximum(np.abs(x) - 0.6, y + 4.2))
    return distance


def _off_borders(x: Floats, y: Floats) -> Floats:
    lawn = np.minimum(np.hypot(x, y) - 4.3, np.hypot(x - _BENCH[0], y - _BENCH[1]) - 1.15)
    distance: Floats = np.maximum(-lawn, np.maximum(np.abs(x) - _HALF_M, np.maximum(-_HALF_M - y, y - _HOUSE_Y)) - 0.1)
    return distance


def _ground(canvas: Canvas) -> None:
    if canvas.width < 100:
        loam(canvas, _off_borders(canvas.x, canvas.y), "#5c4a32")
        paved = np.maximum(_off_paths(canvas.x, canvas.y), np.abs(canvas.y) - _HOUSE_Y)
        soils.flagstones(canvas, within(canvas, paved), "#c2b49a", 0.6, 0.42)


def _plant_borders(site: Site, foliage: Foliage) -> None:
    """In drifts of one kind, low at the lawn's edge and tall at the back."""
    rng, kinds = foliage.rng, list(PLANTS)[::-1]
    shrubs = (-5.4, 5.6, "lilac"), (-5.4, -5.3, "may"), (5.3, -5.3, "lilac"), (5.5, 0.4, "rose"), (-5.6, -2.4, "rose")
    for x, y, kind in shrubs:
        foliage.shrub(site.at(x, y), kind, 0.8, 1.7)
    grid = np.stack(np.meshgrid(np.arange(-6.05, 6.1, 0.36), np.arange(-6.05, 6.7, 0.36)), axis=-1).reshape(-1, 2)
    for x, y in grid + rng.uniform(-0.1, 0.1, grid.shape):
        if _off_borders(x, y) > -0.12 or _off_paths(x, y) < 0.22 or math.dist((x, y), _POND) < _POND_RADIUS_M + 0.35:
            continue
        if min(math.dist((x, y), shrub[:2]) for shrub in shrubs) < 0.6:
            continue
        drift = math.sin(2.3 * x + 1.1 * y) + math.sin(2.6 * y - 0.9 * x)
        rank = np.clip(-3.0 * _off_borders(x, y) + 1.0 * drift + rng.normal(0.4, 0.5), 0, 7.9 + drift)
        foliage.flower(kinds[min(int(rank), len(kinds) - 1)], (x, y, 0.0))


def _add_walls(site: Site, foliage: Foliage) -> None:
    left, right = _HOUSE_X - _HOUSE_WIDTH_M / 2, _HOUSE_X + _HOUSE_WIDTH_M / 2
    runs = (
        (site.at(-_HALF_M, -_HALF_M, 0, 90), _HALF_M + _HOUSE_Y),
        (site.at(_HALF_M, _HOUSE_Y, 0, -90), _HALF_M + _HOUSE_Y),
        (site.at(_HALF_M, -_HALF_M, 0, 180), 2 * _HALF_M),
        (site.at(-_HALF_M, _HOUSE_Y), left + _HALF_M),
        (site.at(right, _HOUSE_Y), _HALF_M - right),
    )
    for wall, length in runs:
        wall.face((0, 0, 0), (length, 0, 0), (0, 0, _WALL_M), partial(ashlar, colour="#c08462", course=0.125))
        wall.with_detail(20).box((0, -0.05, _WALL_M), (length, 0.3, _WALL_M + 0.08), STONE)
        for number, along in enumerate(np.arange(1.9, length - 1, 3.0)):
            _add_climber(wall.at(along), foliage, ("rose", "oak", "lilac", "may")[number % 4], 1.95, 0.75)
    for x, kind in ((left + 0.2, "lilac"), (_HOUSE_X + 1.25, "rose"), (_HOUSE_X - 1.25, "rose"), (right - 0.2, "oak")):
        _add_climber(site.at(x, _HOUSE_Y), foliage, kind, 2.9, 0.22)
    door = site.at(0.85, 0.3 - _HALF_M, 0, 180)
    door.with_detail(80).face((0, 0, 0), (1.7, 0, 0), (0, 0, 2.45), _garden_door)
    door.box((-0.001, 0.01, 0), (1.701, 0.5, 2.45), partial(ashlar, colour="#c08462", course=0.125))
    door.with_detail(20).box((-0.07, -0.07, 2.45), (1.77, 0.55, 2.55), STONE)


def _garden_door(canvas: Canvas) -> None:
    ashlar(canvas, "#c08462", course=0.125)
    openings.door(canvas, 0.85, _PAINT, half=0.45, top=2.1)


def _add_climber(wall: Site, foliage: Foliage, kind: str, height: float, half_width: float) -> None:
    count = round(height * (8 + 26 * half_width))
    up = np.linspace(0.02, 1, count) ** 0.7
    aside = foliage.rng.uniform(-1, 1, count) * half_width * (0.3 + up)
    points = np.column_stack([aside, foliage.rng.uniform(-0.2, -0.08, count), up * height])
    foliage.clothe(kind, wall.place(points), np.tile(-wall.axes[1], (count, 1)), 0.6)


def _add_arch(site: Site, foliage: Foliage) -> None:
    hoop = [(0.75, 0.0), (0.75, 1.0), *_arc((0, 1.7), 0.75, 0, 180)[::2], (-0.75, 1.0), (-0.75, 0.0)]
    for y in (-0.2, 0.2):
        site.tube([(x, y, z) for x, z in hoop], 0.02, openings.WHITE)
    along = np.linspace(0, len(hoop) - 1, 26)
    along = np.concatenate([along, np.linspace(0.2, 2, 9), len(hoop) - 1 - np.linspace(0.2, 2, 9)])
    x, z = (np.interp(along, np.arange(len(hoop)), axis) for axis in np.array(hoop).T)
    for side in (-1, 1):
        points = np.column_stack([x, np.full(len(x), 0.2 * side), z]) + foliage.rng.normal(0, 0.04, (len(x), 3))
        foliage.clothe("rose", site.place(points), np.tile((0.0, side, 0.2), (len(x), 1)), 0.5)


def _add_table(site: Site) -> None:
    radius, top = TABLE[2], TABLE_TOP_M
    _add_disc(site.with_detail(520).at(z=top), radius, _slats)
    edge = [(0, top - 0.03), (radius, top - 0.03), (radius, top)]
    site.with_detail(120).at(yaw_deg=180 / 32).lathe(edge, "#b08a5a", sides=32)
    bends = (0.25, 0.0), (0.2, 0.1), (0.07, 0.3), (0.04, 0.42), (0.08, 0.58), (0.2, top - 0.03)
    for yaw_deg in (30, 150, 270):
        site.at(yaw_deg=yaw_deg).tube([(0, out, z) for out, z in bends], 0.013, openings.WHITE, sides=8)
    site.lathe([(0, 0.39), (0.058, 0.4), (0.058, 0.44), (0, 0.45)], openings.WHITE)


def _add_disc(site: Site, radius: float, paint: Paint) -> None:
    turns = np.arange(32) * TAU / 32
    outline: list[Point] = [(radius * (1 + math.cos(turn)), radius * (1 + math.sin(turn))) for turn in turns]
    site.face((-radius, -radius, 0), (2 * radius, 0, 0), (0, 2 * radius, 0), paint, outline)


def _slats(canvas: Canvas) -> None:
    planks(canvas, "#bd9868")
    canvas.tone(1 + 0.1 * canvas.noise(0.25, 0.004))
    for y in np.linspace(0, canvas.height, 9)[1:-1]:
        canvas.rect(-1, y - 0.002, 1, y + 0.002, "#5e452a")


def _water(canvas: Canvas) -> None:
    canvas.fill(mix("#3f7480", "#8fbfd2", ramp(canvas.noise(0.5, 0.14, octaves=2), -0.7, 1.3)))


def _lily_pond(canvas: Canvas) -> None:
    _water(canvas)
    for number in range(11):
        out = 0.62 * math.sqrt((number + 0.5) / 11)
        x, y = _POND_RADIUS_M + out * math.cos(2.4 * number), _POND_RADIUS_M + out * math.sin(2.4 * number)
        if number % 4 == 1:
            oval(canvas, (x, y), (0.075, 0.022), "#e8843a", number)
            continue
        canvas.disc((x, y), canvas.rng.uniform(0.07, 0.11), rgb("#5f9a44") * canvas.rng.uniform(0.8, 1.2))
        canvas.line((x, y), (x + 0.1 * math.cos(number), y + 0.1 * math.sin(number)), 0.012, "#4f8490")
        for turn in np.arange(4 if number % 3 == 0 else 0) * TAU / 8:
            oval(canvas, (x, y), (0.055, 0.015), "#fbd0e0", turn)


def _add_pond(site: Site) -> None:
    _add_disc(site.with_detail(130).at(z=0.03), _POND_RADIUS_M, _lily_pond)
    for number in range(21):
        stone = site.with_detail(70).at(yaw_deg=number * 360 / 21).at(0, _POND_RADIUS_M + 0.03)
        country.rock(stone, 0.165 + 0.025 * math.sin(2.4 * number))


def _add_bird_bath(site: Site) -> None:
    stem = [(0.2, 0), (0.2, 0.07), (0.1, 0.13), (0.06, 0.3), (0.09, 0.5), (0.06, 0.66)]
    site.lathe([*stem, (0.24, 0.72), (0.32, 0.8), (0.32, 0.83), (0.28, 0.83), (0.26, 0.79)], furniture._weathered, 18)
    _add_disc(site.at(z=0.81), 0.28, _water)
