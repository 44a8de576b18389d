"""The road outside the park's gate, with its pavements, verge and houses."""

import numpy as np

from .. import furniture
from ..canvas import Canvas
from ..finishes import ashlar
from ..locations import country, soils
from ..locations.terrain import cover, within
from ..model import Floats
from ..pixels import ramp, rgb
from ..site import Site
from .foliage import Foliage
from .plan import HURT_DOG

_PAVEMENT_Y, _VERGE_Y, _KERB_Y, _FAR_KERB_Y, _WALLS_Y, _FRONTS_Y = 15.75, 17.0, 18.6, 24.6, 26.3, 28.6
_STRAIGHT_M = 28.0
_HOUSES = (
    (-22.0, "#e8d0b0", "#7a4a3a", 1),
    (-12.0, None, "#4f7a5c", 2),
    (-2.0, "#f2e0b4", "#4a6f96", 2),
    (8.0, "#e9c4b4", "#3f6a5a", 2),
    (18.0, "#dfe4dc", "#8a4438", 2),
)


def add_street(site: Site, foliage: Foliage) -> None:
    for number, (x, colour, shutters, storeys) in enumerate(_HOUSES):
        house = site.with_detail(32 if abs(x - 4) < 8 else 22).at(x, _FRONTS_Y)
        country.cottage(house, 7.6, colour, shutters, storeys)
        for left in (-5.0, 0.6):
            wall = house.with_detail(24).at(left, _WALLS_Y - _FRONTS_Y)
            wall.box((0, 0, 0), (4.4, 0.25, 0.55), _bricks, "#cfc2a8")
            foliage.shrub(wall.at(2.2, 1.1), ("rose", "lilac", "may")[(number + (left > 0)) % 3], 0.75, 1.3)
        foliage.tree(site.with_detail(10).at(x + 5, _FRONTS_Y + 6.5), "oak", 1.15, boughs=False)
        foliage.shrub(site.at(x + 5, _FRONTS_Y + 1), "lime", 1.4, 2.4)
    for y in (_KERB_Y, _FAR_KERB_Y):
        for x in np.arange(-_STRAIGHT_M, _STRAIGHT_M, 8.0):
            near = y == _KERB_Y and abs(x) < 8
            site.with_detail(90 if near else 14).box((x, y, 0), (x + 8, y + 0.14, 0.05), _kerb)
    for x in (-9.0, 11.5):
        furniture.lamp(site.at(x, 18.1))
    for x in (-24.0, -15.0, 17.0, 25.0):
        foliage.tree(site.with_detail(24).at(x, 17.8), "lime", 0.95)
    # The road bends out of sight in front of these.
    for side in (-1, 1):
        for x, y in ((33, 14.5), (39, 19), (43, 24), (29, 31)):
            foliage.tree(site.with_detail(8).at(side * x, y), "oak", 1.35, boughs=False)
        for x, y in ((37, 16.5), (41, 21)):
            foliage.shrub(site.at(side * x, y), "lime", 2.4, 3.4)
    for x, y, kind in ((8.8, 14.4, "may"), (10.8, 13.6, "lilac"), (13.0, 14.2, "rose"), (-9.5, 14.2, "lilac")):
        foliage.shrub(site.at(x, y), kind, 0.75, 1.3)
    for number, x in enumerate(np.arange(4.6, 8.0, 0.33)):
        foliage.flower(("daisy", "lavender")[number // 3 % 2], (x, 15.3 - 0.06 * number + 0.1 * (number % 2), 0.0))


def _bricks(canvas: Canvas) -> None:
    ashlar(canvas, "#b07a5e", course=0.14)


def _kerb(canvas: Canvas) -> None:
    canvas.fill("#b4b0a6")
    canvas.tone(1 + 0.08 * canvas.noise(0.03) + 0.06 * canvas.noise(0.6))
    if canvas.width > 1:
        for x in np.arange(0, canvas.width, 1.0):
            canvas.rect(x, -1, x + 0.015, 1, "#6f6c66")


def paint_street(canvas: Canvas) -> None:
    """On the terrain."""
    bent = canvas.y - 0.075 * np.maximum(np.abs(canvas.x) - _STRAIGHT_M, 0) ** 2

    def band(low: float, high: float) -> Floats:
        return within(canvas, np.maximum(low - bent, bent - high))

    paths = np.min([np.abs(canvas.x - house[0]) for house in _HOUSES], axis=0) < 0.6
    paved = band(_PAVEMENT_Y, _VERGE_Y) + band(_FAR_KERB_Y, _WALLS_Y) + band(_WALLS_Y, _FRONTS_Y) * paths
    soils.flagstones(canvas, np.minimum(paved, 1), "#b9b3a5", 0.75, 0.5)
    soils.asphalt(canvas, band(_KERB_Y, _FAR_KERB_Y), wear=0.3)
    middle = (_KERB_Y + _FAR_KERB_Y) / 2
    cover(canvas, band(middle - 0.06, middle + 0.06) * (canvas.x % 5 < 2.4), rgb(soils.ROAD_PAINT))
    along = canvas.x - HURT_DOG[0]
    skid = 0.7 * ramp(along, -0.3, 0.1) * ramp(along, 8.0, 1.0)
    for y in (_KERB_Y + 0.6, _KERB_Y + 2.05):
        cover(canvas, skid * within(canvas, np.abs(canvas.y - y - 0.012 * along**2) - 0.085), rgb("#2c2a2c"))
