"""A shopping street between two town gates, with a lottery shop, a church and a bank across the road."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from ...base.geometry import Vec3
from .. import furniture, openings, plants
from ..canvas import Canvas
from ..facades import House
from ..finishes import GOLD, IRON, STONE, ashlar, plaster, roof_tiles
from ..houses import add_house, pitched_roof
from ..model import TAU, Scenery
from ..pixels import mix, ramp, rgb
from ..site import Site
from ..sky import sky_dome
from ..tower import SANDSTONE, add_tower
from . import soils
from .copies import Copies
from .country import circles_along
from .doorways import GLOOM, Opening, dark_room, pierced_wall
from .shells import ball, shell, slab
from .terrain import cover, finish, grain, within

ROAD = (3.0, 6.5)
NEAR_FRONT_Y = -3.15
FAR_FRONT_Y = 10.15
"""The walls stand back a little, so that drainpipes and flowers are clear of the pavements."""
GATE_X = 25.0
CHURCH_HALF_M = 2.7
BANK_WIDTH_M = 6.6
LOTTERY_WIDTH_M = 4.6
DOOR_M = 1.6
LOBBY_DEPTH_M = 2.8
CHURCH_HIDDEN: Vec3 = (1.9, 11.1, 0.0)
BANK_HIDDEN: Vec3 = (3.4, 11.1, 0.0)
"""Beside each door, indoors, where the near pavement cannot see."""
TRIM = "#e8dcc2"
LAMPS = ((-7.5, 2.4), (7.5, 2.4), (-18.0, 2.4), (18.0, 2.4))
BENCHES = ((-6.4, -2.3), (9.6, -2.3))
PLANTERS = ((5.6, -2.4), (-9.2, -2.4))
TREES = ((-13.0, 0.6), (13.5, 0.6))

_PANES = ("#3f68b0", "#a8403c", "#d9b040", "#4f7fb8", "#35548f")
_FAR_LEFT = (
    House(6.0, "#9db8c6", 3, "bell", joinery="#2f4a66", flowers=True),
    House(5.6, "#f0e5cb", 2, "point", shop="BAKERY", wares="bread", joinery="#7a3b2a", timbered=True, flowers=True),
    House(6.1, "#dba7a0", 3, shutters="#7d937c"),
)
_FAR_RIGHT = (
    House(5.2, "#cf8368", 2, "steps", shutters="#ece4d0", shop="BOOKS", wares="books", joinery="#27433c"),
    House(5.4, "#b7c6a2", 3, shutters="#f0e8d4", flowers=True),
    House(5.1, "#e6be80", 2, "point", shutters="#7a5a44"),
)
_NEAR = (
    House(6.5, "#e2c48e", shutters="#7d5a44"),
    House(7.0, "#b4c8c4", shop="PHARMACY", wares="jars", joinery="#2f5648"),
    House(7.0, "#e8b7a0", shutters="#55785a", shop="CAFE", joinery="#6b2f2c", awning="#a8332f", flowers=True),
    House(4.5, "#f0e2c0", shop="FLOWERS", wares="flowers", joinery="#3f5e3a"),
    House(4.5, "#9db8c6", shop="CLOCKS", wares="clocks", joinery="#2f4a66"),
    House(7.0, "#ecc880", shutters="#7a4a36", shop="GROCER", wares="fruit", joinery="#3c5a3a", awning="#3f7250"),
    House(7.0, "#efdcc0", shutters="#5d82a0", ivy=True, flowers=True),
    House(6.5, "#d68e72", shutters="#ece4d0"),
)


def obstacles() -> list[Vec3]:
    circles = [(x, y, 0.2) for x, y in LAMPS] + [(x, y, 0.95) for x, y in TREES]
    for x, y in (*BENCHES, *PLANTERS):
        circles += circles_along((x - 0.6, y), (x + 0.6, y), 0.48)
    return circles


def build() -> Scenery:
    site = Site()
    far = site.with_detail(52).at(0, FAR_FRONT_Y)
    _church(far.at(-CHURCH_HALF_M))
    _bank(far.at(CHURCH_HALF_M))
    _lottery(far.at(-CHURCH_HALF_M - LOTTERY_WIDTH_M))
    _row(far.at(-GATE_X), _FAR_LEFT[::-1])
    _row(far.at(CHURCH_HALF_M + BANK_WIDTH_M), _FAR_RIGHT)
    _row(site.at(GATE_X, NEAR_FRONT_Y, yaw_deg=180), _NEAR)
    _gate(site.at(-GATE_X, NEAR_FRONT_Y - 0.5, yaw_deg=90), sum(ROAD) / 2 - NEAR_FRONT_Y + 0.5)
    _gate(site.at(GATE_X, FAR_FRONT_Y + 0.5, yaw_deg=-90), FAR_FRONT_Y + 0.5 - sum(ROAD) / 2)
    for x, y in LAMPS:
        furniture.lamp(site.at(x, y))
    for x, y in BENCHES:
        furniture.bench(site.at(x, y, yaw_deg=180))
    for (x, y), bloom in zip(PLANTERS, openings.BLOOMS, strict=False):
        furniture.planter(site.at(x, y), bloom)
    for x, y in TREES:
        plants.tree(site.at(x, y), 6.0, 1.8)
        furniture.tree_bed(site.at(x, y))
    return Scenery((*finish(site, Copies(site), "Street", _ground, hills=False), sky_dome(3)))


def _row(site: Site, houses: Sequence[House]) -> None:
    x = 0.0
    for number, house in enumerate(houses):
        distance = float(np.linalg.norm(site.place((x + house.width / 2, 0, 0))))
        add_house(site.with_detail(min(76, 440 / distance)).at(x, 0.08 * (number % 2)), replace(house, depth=6.0))
        x += house.width


def _walls(site: Site, width: float, depth: float, eaves: float, colour: str) -> None:
    """The sides and the back."""
    site = site.with_detail(10)
    for start, along in (
        ((width, 0, 0), (0, depth, 0)),
        ((width, depth, 0), (-width, 0, 0)),
        ((0, depth, 0), (0, -depth, 0)),
    ):
        site.face(start, along, (0, 0, eaves), partial(ashlar, colour=colour))


def _hipped_roof(site: Site, width: float, depth: float, tiles: str) -> None:
    inset = min(width, depth) / 2
    eaves = [(-0.2, -0.25), (width + 0.2, -0.25), (width + 0.2, depth), (-0.2, depth)]
    ridge = [(inset, inset), (width - inset, inset), (width - inset, depth - inset), (inset, depth - inset)]
    for side in range(4):
        grid = [[(*ring[(side + step) % 4], z) for step in (0, 1)] for ring, z in ((eaves, 0.2), (ridge, 2.8))]
        site.with_detail(16 if side == 0 else 5).sheet(grid, partial(roof_tiles, colour=tiles))
    site.with_detail(8).box((-0.15, -0.2, 0), (width + 0.15, depth, 0.2), TRIM)


def _church(site: Site) -> None:
    width, eaves, rise = 2 * CHURCH_HALF_M, 5.6, 2.6
    door = Opening(CHURCH_HALF_M, DOOR_M, 2.2, DOOR_M / 2)
    pierced_wall(site, width, eaves, rise, door, _church_front)
    dark_room(site, 0.15, width - 0.15, LOBBY_DEPTH_M, 3.2)
    _walls(site, width, 8.0, eaves, SANDSTONE)
    pitched_roof(site.with_detail(14).at(width, -0.25, eaves, 90), 8.0, width, rise, "#8f5a48", 0.1, both_seen=True)
    add_tower(site.with_detail(20).at(CHURCH_HALF_M, 5.6, 2.4))
    gold = site.with_detail(10).at(CHURCH_HALF_M, -0.15, eaves + rise)
    gold.box((-0.05, 0, 0), (0.05, 0.1, 1.1), GOLD)
    gold.box((-0.3, -0.01, 0.68), (0.3, 0.11, 0.78), GOLD)
    reach = DOOR_M / 2 + 0.27
    garland = [(reach * math.cos(angle), 2.2 + reach * math.sin(angle)) for angle in np.linspace(0, math.pi, 13)]
    garland += [(side * reach, z) for side in (-1, 1) for z in np.arange(0.2, 2.1, 0.29)]
    for number, (x, z) in enumerate(garland):
        plants.bush(site.at(CHURCH_HALF_M + x, 0, z), 0.19, ("#fff6ee", "#f58cb0", "#ffd0dc")[number % 3])
        for bloom, (across, up) in enumerate(((-0.08, 0.07), (0.09, 0.02), (-0.02, -0.09))):
            rose = ball((0.075, 0.04, 0.075), (CHURCH_HALF_M + x + across, -0.17, z + up), 8)
            shell(site, rose, ("#f06c9c", "#fff6ee", "#e0405a", "#ffb8cc")[(number + bloom) % 4])


def _stained_glass(canvas: Canvas, x: float, y: float, radius: float, number: int) -> None:
    canvas.disc((x, y), radius, _PANES[number], -0.08)


def _church_front(canvas: Canvas) -> None:
    middle = CHURCH_HALF_M
    ashlar(canvas, SANDSTONE)
    for left in (0.0, canvas.width - 0.36):
        canvas.rect(left, 0, left + 0.36, 5.6, TRIM, 0.1)
    canvas.rect(-1, 3.75, canvas.width + 1, 3.9, TRIM, 0.1)
    canvas.arch(middle, 0, 1.3, 3.5, TRIM, 0.08)
    canvas.disc((middle, 5.3), 1.1, TRIM, 0.08)
    canvas.disc((middle, 5.3), 0.92, "#2c3450", -0.08)
    _stained_glass(canvas, middle, 5.3, 0.26, 2)
    for ring, size, count in ((0.42, 0.1, 10), (0.71, 0.16, 12)):
        for number, angle in enumerate(np.arange(count) * TAU / count):
            _stained_glass(canvas, middle + ring * math.cos(angle), 5.3 + ring * math.sin(angle), size, number % 2)
    for x in (0.86, canvas.width - 0.86):
        canvas.arch(x, 1.3, 0.34, 3.3, TRIM, 0.06)
        canvas.arch(x, 1.42, 0.22, 3.18, "#2c3450", -0.08)
        for y in np.arange(1.46, 2.95, 0.19):
            for left in (x - 0.19, x - 0.055, x + 0.08):
                canvas.rect(left, y, left + 0.11, y + 0.16, _PANES[canvas.rng.integers(len(_PANES))])


def _bank(site: Site) -> None:
    door = Opening(5.0 - CHURCH_HALF_M, DOOR_M, 2.5)
    pierced_wall(site, BANK_WIDTH_M, 7.0, 0.0, door, partial(_bank_front, door=door.middle))
    dark_room(site, 0.15, 4.6, LOBBY_DEPTH_M, 3.2)
    _walls(site, BANK_WIDTH_M, 6.0, 7.0, "#d9d6cc")
    _hipped_roof(site.at(z=7.0), BANK_WIDTH_M, 6.0, "#66707c")
    for side in (-1, 1):
        column = [(0.24, 0), (0.24, 0.2), (0.18, 0.26), (0.15, 2.55), (0.23, 2.66), (0.23, 2.76)]
        site.at(door.middle + side * 1.2, 0.06).lathe(column, "#f0ebdf")
    site.box((door.middle - 1.6, -0.25, 3.56), (door.middle + 1.6, 0, 3.68), "#f0ebdf")


def _bank_front(canvas: Canvas, door: float) -> None:
    ashlar(canvas, "#d9d6cc", course=0.45)
    canvas.rect(door - 0.95, 0, door + 0.95, 2.7, "#f0ebdf", 0.05)
    canvas.rect(door - 1.5, 2.76, door + 1.5, 3.56, "#1f3550", 0.1)
    canvas.text("BANK", (door, 3.14), 0.52, "#f6dc92")
    canvas.rect(-1, 3.7, canvas.width + 1, 3.86, "#f0ebdf", 0.1)
    for x in (1.0, 2.55, 4.1, 5.65):
        openings.window(canvas, x, 4.55, 1.6, None)
    openings.window(canvas, 5.2, 1.0, 1.8, None, half=0.7)
    for x in np.linspace(4.58, 5.82, 8):
        canvas.line((x, 1.0), (x, 2.8), 0.035, IRON, 0.03)


def _lottery(site: Site) -> None:
    house = House(LOTTERY_WIDTH_M, "#f2dc9a", 2, "steps", shutters="#3f7250", flowers=True, depth=6.0)
    add_house(site.with_detail(44).at(0, 0.1), house)
    site.with_detail(70).face((0.25, 0, 0), (LOTTERY_WIDTH_M - 0.5, 0, 0), (0, 0, 3.4), _kiosk)
    site.with_detail(12).box((0.25, 0.01, 0), (LOTTERY_WIDTH_M - 0.25, 0.1, 3.4), "#a8261f")
    site.box((1.1, -0.15, 0.98), (3.5, 0, 1.04), "#d9b77a")


def _kiosk(canvas: Canvas) -> None:
    middle = canvas.width / 2
    canvas.fill("#b32d26", 0.06)
    canvas.rect(0.12, 2.6, canvas.width - 0.12, 3.28, "#ffd23f", 0.06)
    canvas.text("LOTTERY", (middle, 2.94), 0.46, "#8f1d18")
    canvas.rect(middle - 1.18, 1.0, middle + 1.18, 2.42, GOLD, 0.03)
    for share in np.arange(6) / 6:
        canvas.rect(middle - 1.1, 1.04 + 1.3 * share, middle + 1.1, 2.34, mix("#8a6a40", "#3a2e28", share), -0.1)
    for number, x in enumerate(np.linspace(middle - 1.0, middle + 0.84, 9)):
        for row, y in enumerate((1.7, 2.02)):
            canvas.rect(x, y, x + 0.16, y + 0.22, ("#ffd23f", "#f6f1e6", "#6fb7e0", "#8fc96a")[(number + row) % 4])
    canvas.arch(middle + 0.6, 1.04, 0.2, 1.42, "#55585c")
    for x in (0.43, canvas.width - 0.43):
        for y, letter, colour in zip((2.1, 1.6, 1.1), "WIN", ("#6fb7e0", "#ffd23f", "#8fc96a"), strict=True):
            canvas.disc((x, y), 0.22, colour, 0.02)
            canvas.text(letter, (x, y), 0.2, "#27221c")
    canvas.rect(middle - 1.1, 0.2, middle + 1.1, 0.8, "#8f1d18", -0.02)
    canvas.text("JACKPOT", (middle, 0.5), 0.24, "#ffd23f")


def _gate(site: Site, road: float) -> None:
    """It closes the street. What drives through its dark arch is gone 6 m on."""
    width = FAR_FRONT_Y - NEAR_FRONT_Y + 1.0

    def paint(canvas: Canvas) -> None:
        plaster(canvas, "#ead9b4")
        ashlar(canvas, top=4.9)
        canvas.arch(road, 0, 2.45, 4.75, TRIM, 0.08)
        canvas.rect(-1, 4.9, width + 1, 5.1, TRIM, 0.1)
        for x in np.linspace(1.6, width - 1.6, 6):
            openings.window(canvas, x, 5.8, 1.3, "#8c4636")
        for x in (road - 3.9, road + 3.9):
            openings.door(canvas, x, "#5c3d28")

    site = site.with_detail(20)
    pierced_wall(site, width, 8.0, 0.0, Opening(road, 4.0, 2.4, 2.0), paint)
    dark_room(site, road - 2.05, road + 2.05, 6.0, 4.5)
    _hipped_roof(site.at(z=8.0), width, 6.0, "#a2593d")


def _ground(canvas: Canvas) -> None:
    x, y = canvas.x + 0 * canvas.y, canvas.y + 0 * canvas.x
    street, off_road = slab(y, NEAR_FRONT_Y - 0.3, FAR_FRONT_Y + LOBBY_DEPTH_M + 0.3), slab(y, *ROAD)
    canvas.fill("#6d9044")
    soils.flagstones(canvas, within(canvas, street), "#d2c2a4", 0.75, 0.5)
    soils.flagstones(canvas, within(canvas, off_road - 0.25), STONE, 1.0, 0.25)
    soils.asphalt(canvas, within(canvas, off_road), wear=0.3)
    canvas.tone(1 - 0.4 * within(canvas, np.abs(off_road + 0.025) - 0.025))
    bars = np.maximum(np.abs((y - ROAD[0]) % 0.7 - 0.35) - 0.19, np.maximum(np.abs(x) - 1.4, off_road))
    lines = np.maximum(np.abs(off_road + 0.22) - 0.04, 2.2 - np.abs(x))
    cover(
        canvas, within(canvas, np.minimum(bars, lines)) * (0.88 + 0.12 * grain(canvas, 0.03, 40)), rgb(soils.ROAD_PAINT)
    )
    petals = ramp(grain(canvas, 0.05, 41), 0.7, 0.8) * ramp(np.hypot(x, y - 9.8), 2.0, 0.6)
    cover(canvas, petals, rgb("#f58cb0"))
    indoors = np.maximum(ramp(y, FAR_FRONT_Y, FAR_FRONT_Y + 1.8), ramp(np.abs(x), GATE_X, GATE_X + 3))
    cover(canvas, indoors * (street < 0) * (np.abs(x) < GATE_X + 6), rgb(GLOOM))
