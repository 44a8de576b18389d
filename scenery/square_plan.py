"""Puts the square together from the kit, as square.toml lays it out."""

import tomllib
from dataclasses import replace
from pathlib import Path
from typing import Any

from ..base.geometry import Vec3, turned
from . import furniture, plants
from .bake import bake
from .facades import House
from .finishes import fan_setts
from .ground import lay_ground
from .houses import add_house
from .model import Scenery
from .site import Site
from .sky import sky_dome
from .tower import WIDTH_M as TOWER_WIDTH_M
from .tower import add_tower

STREET_WIDTH_M = 4.5
STREET_LENGTH_M = 21.0
STREET_DETAIL = 14.0
SETBACKS_M = (0.0, 0.22, 0.08, 0.3, 0.14)
"""No two neighbours are flush, which gives each house an edge of shadow."""


def build_square(fountain: Vec3) -> Scenery:
    plan = tomllib.loads(Path(__file__).with_name("square.toml").read_text(encoding="utf-8"))
    site, sides = Site(), plan["side"]
    for number, side in enumerate(sides):
        left, right = sides[number - 1]["distance"], sides[(number + 1) % 4]["distance"]
        front = site.at(yaw_deg=-90 * number).at(-left, side["distance"])
        _add_side(front.with_detail(side["detail"]), left + right - STREET_WIDTH_M, side["houses"])
        _add_street(front, [House(**house) for house in plan["street"][number:] + plan["street"][:number]])
    furniture.fountain(site.at(*fountain[:2]))
    _furnish(site, plan["furniture"])
    parts, daylight = bake(site, "Town")

    def ground_detail(x: float, y: float) -> int:
        views = [turned(x, y, 90 * number) for number in range(4)]
        beyond = [ahead - side["distance"] for (_, ahead), side in zip(views, sides, strict=True)]
        if max(beyond) < 1.5:
            return 64 if max(beyond) < -2.5 else 32
        in_street = any(-STREET_WIDTH_M - 2 < beyond[n] < 1.5 and beyond[n - 1] > 0 for n in range(4))
        return (32 if max(beyond) < 8 else 16) if in_street else 0

    return Scenery((*parts, *lay_ground(fan_setts, daylight, 46, ground_detail), sky_dome(plan["sky_seed"])))


def _add_side(site: Site, length: float, entries: list[dict[str, Any]]) -> None:
    """A row of houses, stretched to fill `length`."""
    houses = [None if entry.get("tower") else House(**entry) for entry in entries]
    stretch = (length - TOWER_WIDTH_M * houses.count(None)) / sum(house.width for house in houses if house)
    x = 0.0
    for number, house in enumerate(houses):
        if house is None:
            add_tower(site.at(x + TOWER_WIDTH_M / 2, TOWER_WIDTH_M / 2 - 0.9))
            x += TOWER_WIDTH_M
        else:
            fitted = replace(house, width=house.width * stretch)
            add_house(site.at(x, SETBACKS_M[number % len(SETBACKS_M)]), fitted, corner=number == len(houses) - 1)
            x += fitted.width


def _add_street(site: Site, houses: list[House]) -> None:
    """Leaves to the left of a side: that row goes on as its far wall, and the row before ends at its near one."""
    far = site.with_detail(STREET_DETAIL)
    width = STREET_LENGTH_M / 3
    for number in range(3):
        place = far.with_detail(30) if number == 0 else far
        add_house(place.at(-width * (number + 1), 0.15 * (1 - number % 2)), replace(houses[number], width=width))
    closing = far.at(-STREET_LENGTH_M, -STREET_WIDTH_M - 1, yaw_deg=90)
    add_house(closing, replace(houses[3], width=STREET_WIDTH_M + 2))
    start = House.depth - 0.05
    width = (STREET_LENGTH_M - start) / 2
    for number in range(2):
        near = far.with_detail(10).at(-start - width * number, -STREET_WIDTH_M - 0.1 * (number + 1), yaw_deg=180)
        add_house(near, replace(houses[4 + number], width=width))


def _furnish(site: Site, pieces: dict[str, list[list[Any]]]) -> None:
    for x, y, height, radius in pieces["trees"]:
        plants.tree(site.at(x, y), height, radius)
        furniture.tree_bed(site.at(x, y))
    for x, y, yaw_deg in pieces["benches"]:
        furniture.bench(site.at(x, y, yaw_deg=yaw_deg))
    for x, y, yaw_deg, bloom in pieces["planters"]:
        furniture.planter(site.at(x, y, yaw_deg=yaw_deg), bloom)
    for x, y, yaw_deg, cloth in pieces["cafe_tables"]:
        furniture.cafe_table(site.at(x, y, yaw_deg=yaw_deg), cloth)
    for x, y in pieces["lamps"]:
        furniture.lamp(site.at(x, y))
    for x, y in pieces["potted_bays"]:
        furniture.potted_bay(site.at(x, y))
