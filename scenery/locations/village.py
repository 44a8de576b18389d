"""A road through a hill village, where a peacekeepers' truck has hit a car.

At each end the road bends towards -Y, behind a house.
"""

import math
from dataclasses import replace
from functools import partial
from itertools import pairwise

import numpy as np

from ...base.geometry import Vec3, turned
from .. import plants, sky
from ..canvas import Canvas
from ..model import TAU, Floats, Part, Scenery
from ..pixels import encode_png, mix, noise, ramp, rgb, to_bytes
from ..site import Site
from ..tower import add_tower
from . import country, soils, vehicles
from .copies import Copies
from .shells import Skin, hull, shell, slab
from .terrain import cover, finish, grain, hill_height, within

ROAD_Y = 4.25
ROAD_HALF_WIDTH_M = 3.25
BEND_X = 22.0
BEND_RADIUS_M = 6.75
WAY_TO_TOWN = ((-22.0, 4.25), (-26.8, 2.3), (-28.75, -2.5), (-28.75, -6.0))
"""The middle of the road through its bend. The last place is out of sight."""
BLANKET = (0.3, 3.6)
BAG = (1.7, 4.3)
CAR = (5.5, 6.0, 111.0)
TRUCK = (7.25, 3.4, 55.0)
HOUSES = (
    (7.0, 10.6, 0, 7.4, "#ecdfc2", "#567a94", 2),
    (16.6, 9.8, 0, 7.0, None, "#6f8560", 1),
    (-18.0, 10.2, 0, 7.6, "#e4c48c", "#7a4a36", 1),
    (-17.4, -1.2, 180, 8.0, None, "#567a94", 2),
    (17.6, -1.2, 180, 7.6, "#e2b9a0", "#55785a", 2),
    (-6.0, -7.5, 180, 7.2, "#efe6d2", "#55785a", 1),
    (5.2, -8.2, 172, 7.6, "#dcc08c", "#7a4a36", 1),
    (-33.0, 4.0, 80, 8.0, "#efe6d2", "#8c4636", 2),
    (33.0, 8.0, -70, 8.0, "#ecdfc2", "#567a94", 1),
)
"""The middle of the front, yaw, width, plaster, shutters and storeys."""
WALLS = (
    (-13.6, -5.2, 8.6),
    (-0.2, 3.0, 8.6),
    (11.0, 13.0, 9.2),
    (-13.2, -7.0, -4.4),
    (-4.8, 3.6, -4.4),
    (6.2, 13.6, -4.4),
)
"""From x, to x, at y."""
TREES = (
    *((-15.5, 21.0), (-11.0, 29.5), (-2.0, 30.0), (6.5, 22.0), (12.2, 18.5), (3.5, 33.0), (-19.5, 22.0), (-18.0, 31.0)),
    *((23.5, 12.5), (27.5, 15.5), (-36.0, -8.0), (-11.6, -8.5), (11.6, -8.5), (-0.6, -12.5), (36.0, -1.0)),
    *((-36.5, -2.0), (-15.0, -13.0), (15.5, -13.0), (0.5, -20.0), (18.0, 26.0), (-21.0, -15.0), (21.5, -14.0)),
)
BUSHES = ((3.9, 10.0, "#e8628f"), (10.0, 10.0, None), (-2.0, -5.4, "#f2ede4"), (2.0, -5.3, None))
TOWN = (-55.0, 20.0)
SMOKE_BEARING_DEG = 153.0
"""Counter-clockwise from +X."""


def obstacles() -> list[Vec3]:
    circles = [(*BAG, 0.3), *((x, y, 0.5) for x, y in TREES), *((x, y, 0.65) for x, y, _ in BUSHES)]
    for (x, y, yaw_deg), half_length, radius in ((CAR, 1.1, 1.05), (TRUCK, 1.75, 1.25)):
        dx, dy = turned(0, half_length, yaw_deg)
        circles += country.circles_along((x - dx, y - dy), (x + dx, y + dy), radius)
    for left, right, y in WALLS:
        circles += country.circles_along((left, y), (right, y), 0.35)
    for x, y, yaw_deg, width, *_ in HOUSES:
        plan = [
            turned(side * (width / 2 - 0.5), back, yaw_deg) for side, back in ((-1, 5.5), (-1, 0.5), (1, 0.5), (1, 5.5))
        ]
        for (ax, ay), (bx, by) in pairwise([*plan, plan[0]]):
            circles += country.circles_along((x + ax, y + ay), (x + bx, y + by), 0.75)
    return circles


def build() -> Scenery:
    site = Site()
    copies = Copies(site)
    for x, y, yaw_deg, width, colour, shutters, storeys in HOUSES:
        near = site.with_detail(min(42, 520 / math.hypot(x, y)))
        country.cottage(near.at(x, y, yaw_deg=yaw_deg), width, colour, shutters, storeys)
    for left, right, y in WALLS:
        country.stone_wall(site.at(left, y), right - left)
    for x, y, bloom in BUSHES:
        plants.bush(site.at(x, y, 0.45), 0.6, bloom)
    _accident(site)
    country.plant_trees(copies, TREES, 0.25, seed=2)
    country.scatter_tufts(copies, 900, 14, _is_verge)
    _town(copies)
    return Scenery((*finish(site, copies, "Village", _ground), _smoky_sky()))


def _is_verge(x: float, y: float) -> bool:
    return (-4.1 < y < 0.2 and math.hypot(x, y) > 3.3) or (8.0 < y < 8.4 and not -5 < x < -0.2)


def _town(copies: Copies) -> None:
    house = copies.original(partial(country.cottage, width=8.0, colour="#eee4d0", shutters="#7a5a44", storeys=2), 10)
    copies.stand(copies.original(add_tower, 9), *TOWN, float(hill_height(*TOWN)) - 0.5, 0.62)
    for x, y in ((-51, 31), (-53, 26), (-47, 22), (-46, 35), (-59, 14), (-52, 39), (-14, 52), (20, 55), (26, 50)):
        copies.stand(house, x, y, float(hill_height(x, y)) - 0.3, 0.55)


def _accident(site: Site) -> None:
    vehicles.car(site.with_detail(72).at(*CAR[:2], yaw_deg=CAR[2]), "#4f86b0", crumpled=True)
    vehicles.truck(site.with_detail(60).at(*TRUCK[:2], yaw_deg=TRUCK[2]))
    site.with_detail(110).at(*BLANKET).box((-1.0, -0.45, 0), (1.0, 0.45, 0.005), "#5d6650", top=_blanket)
    _bag(site.with_detail(160).at(*BAG, yaw_deg=-20))
    rng = np.random.default_rng(1)
    for x, y, yaw_deg in rng.uniform((3.6, 2.2, 0), (4.6, 4.4, 180), (9, 3)):
        shard = site.at(x, y, yaw_deg=yaw_deg)
        size = rng.uniform(0.08, 0.26)
        shard.sheet(
            [[(0.0, 0.0, 0.004), (size, 0.0, 0.01)], [(0.3 * size, 0.5 * size, 0.05), (0.7 * size, 0.4 * size, 0.02)]],
            ("#4f86b0", "#2c2c2e")[rng.integers(2)],
        )
    site.at(3.9, 3.2).lathe([(0.18, 0), (0.16, 0.025), (0.06, 0.035), (0, 0.05)], vehicles.STEEL)


def _blanket(canvas: Canvas) -> None:
    canvas.fill("#7f8a6c", 0.1)
    for x in (0.12, 0.24, 1.7, 1.82):
        canvas.rect(x, -1, x + 0.06, 2, "#d9d2bc")
    canvas.tone(1 + 0.07 * canvas.noise(0.012))
    canvas.relief[:] = 0.012 * canvas.noise(0.16, 0.6, octaves=2)


def _bag(site: Site) -> None:
    def badge(skin: Skin, height: float) -> None:
        skin.lay(vehicles.WHITE, np.hypot(skin.x, skin.z - height) - 0.075)
        for across, up in ((0.055, 0.018), (0.018, 0.055)):
            skin.lay(vehicles.RED, np.abs(skin.x) - across, np.abs(skin.z - height) - up)

    def decorate(skin: Skin) -> None:
        badge(skin, 0.1)
        skin.lay("#3b3a2a", slab(np.abs(skin.x), 0.13, 0.16))
        skin.lay("#1e1f1a", 0.19 - skin.z, np.abs(skin.x) - 0.19, np.abs(skin.y) - 0.1)

    shell(
        site,
        hull([(-0.14, 0.21, 0.01, 0.19), (-0.1, 0.23, 0, 0.21), (0.1, 0.23, 0, 0.21), (0.14, 0.21, 0.01, 0.19)], 7.0),
        "#6a7348",
        decorate,
    )
    lid = hull([(0.12, 0.22, 0.19, 0.46), (0.15, 0.22, 0.19, 0.46)], 6.0)
    shell(site, lid, "#596140", partial(badge, height=0.35), lambda grid: grid + (grid[..., 2:] - 0.19) * (0, 0.3, 0))
    site.box((-0.16, -0.07, 0.18), (-0.05, 0.05, 0.245), vehicles.WHITE)
    site.tube([(0.0, -0.08, 0.215), (0.0, 0.06, 0.215)], 0.03, "#efe3c8", sides=8)
    site.at(0.12, 0, 0.18).lathe([(0.03, 0), (0.03, 0.07), (0.013, 0.09), (0.013, 0.11), (0, 0.11)], "#8a4a22", sides=8)


def _from_the_middle_of_the_road(x: Floats, y: Floats) -> Floats:
    beyond, above = np.maximum(np.abs(x) - BEND_X, 0), y - ROAD_Y + BEND_RADIUS_M
    distance: Floats = np.abs(np.hypot(beyond, np.maximum(above, 0)) - BEND_RADIUS_M)
    return distance


def _ground(canvas: Canvas) -> None:
    x, y = canvas.x, canvas.y
    aside = _from_the_middle_of_the_road(x, y) + 4 * ramp(y, -26, -36)
    soils.grass(canvas, dry=0.3)
    soils.daisies(canvas)
    soils.earth(canvas, aside - ROAD_HALF_WIDTH_M - 0.6)
    soils.earth(canvas, np.hypot(x / 1.6, y - 0.6) - 2.0)
    track = np.abs(np.abs(x + 2 + (y - 6) * 3 / 11) - 0.7) - 0.22
    soils.earth(canvas, np.maximum(track + 0.6 * ramp(y, 10, 17), 7 - y), 0.8)
    for door_x, door_y, *_ in HOUSES[:7]:
        soils.earth(canvas, np.maximum(np.abs(x - door_x) - 0.6, slab(y, min(door_y, ROAD_Y), max(door_y, ROAD_Y))))
    edge = 0.05 * grain(canvas, 0.4, 30) + 0.03 * grain(canvas, 0.08, 31)
    soils.asphalt(canvas, within(canvas, aside - ROAD_HALF_WIDTH_M + edge), wear=1.0)
    worn = 0.5 + 0.3 * grain(canvas, 0.04, 32) + 0.2 * grain(canvas, 0.5, 33)
    cover(
        canvas,
        within(canvas, np.maximum(aside - 0.05, np.abs((x + 0.5) % 5 - 2.5) - 0.9)) * worn,
        rgb(soils.ROAD_PAINT),
    )
    for middle, start, end in ((1.75, 8.0, 19.0), (3.45, 9.0, 19.0), (5.3, 6.0, 15.0), (6.7, 6.0, 15.0)):
        skid = np.abs(y - middle - 0.012 * (x - 12) ** 2 * (1 if middle < 4 else -0.6)) - 0.11
        cover(canvas, within(canvas, skid) * (x > start) * ramp(x, end, end - 6) * (0.4 + worn / 2), rgb("#222224"))
    cover(canvas, 0.75 * ramp(np.hypot(x - 4.0, y - 4.9) + 4 * edge, 0.6, 0.45), rgb("#2b2a2c"))
    glass = ramp(grain(canvas, 0.027, 34), 0.72, 0.85) * ramp(np.hypot(x - 4.2, y - 3.9), 1.7, 0.4)
    cover(canvas, glass, rgb("#dcecf0"))


def _smoky_sky() -> Part:
    """The plume is painted on the dome, where it can fade: solid shading would cut a mesh's edge hard."""
    rng = np.random.default_rng(3)
    picture = sky._paint(rng)
    x, y = np.meshgrid(*[np.linspace(-1, 1, sky.PIXELS, dtype=np.float32)] * 2)
    up = np.maximum(1 - np.hypot(x, y), 0) * 90
    aside = np.arctan2(y, x) * 360 / TAU - SMOKE_BEARING_DEG + 0.011 * up**2
    billows = noise(rng, x.shape, (60, 60), 3)
    thickness = ramp(np.abs(aside) / (0.4 + 0.002 * up**2 + 0.08 * up) + 0.42 * billows, 1.2, 0.5) * ramp(up, 46, 20)
    smoke = mix("#38363a", "#8c8a8c", np.clip(up / 60 + 0.22 * billows, 0, 1))
    return replace(sky.sky_dome(), png=encode_png(to_bytes(mix(picture, smoke, 0.95 * thickness))))
