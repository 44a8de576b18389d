"""The park: a wide lawn with a path round it, trees, benches, flower beds, and a glade among blossom."""

import copy
import math

import numpy as np

from .. import furniture
from ..canvas import Canvas
from ..locations import country
from ..locations.terrain import cover, grain, within
from ..model import TAU, Scenery
from ..pixels import ramp, rgb
from ..site import Site
from . import plan
from .foliage import Foliage
from .grove import add_grove, paint_glade
from .lawn import Square, loam
from .outdoors import facing_origin, finish, plant_copses
from .park_edge import add_edge
from .street import add_street, paint_street

_PATH_RADIUS_M, _PATH_HALF_M = 9.6, 0.7
_SQUARES = (Square(6, 17, 4, 96), Square(0, 1, 16, 64, 16.6), Square(4, 20, 12, 24), Square(0, 2, 34, 8))
_BED_PLANTS = (
    ("tulip", "poppy", "lupin"),
    ("daisy", "coneflower", "delphinium"),
    ("lavender", "daisy", "lupin"),
    ("tulip", "coneflower", "lupin"),
)
"""From the edge of each bed inwards."""


def build() -> Scenery:
    site, foliage = Site(), Foliage()
    add_edge(site, foliage)
    add_street(site, foliage)
    for number, (x, y, _) in enumerate(plan.PARK_TREES):
        foliage.tree(site.with_detail(56).at(x, y), ("lime", "oak", "lime")[number % 3], 1.1)
    for x, y, _ in plan.PARK_BENCHES:
        furniture.bench(facing_origin(site.with_detail(70), x, y))
    for x, y, _ in plan.PARK_LAMPS:
        furniture.lamp(site.at(x, y))
    for (x, y, radius), kinds in zip(plan.PARK_BEDS, _BED_PLANTS, strict=True):
        _add_bed(site.with_detail(60).at(x, y), foliage, radius, kinds)
    add_grove(site, foliage)
    _add_surroundings(site, foliage)
    return finish(site, foliage, "Park", _SQUARES, _ground, sky_seed=5)


def _add_bed(site: Site, foliage: Foliage, radius: float, kinds: tuple[str, ...]) -> None:
    site.lathe([(radius, 0), (radius, 0.09), (radius - 0.09, 0.09), (radius - 0.09, 0)], country.rubble, sides=20)
    for kind, out, count in zip(kinds, (radius - 0.27, radius - 0.52, 0.13), (15, 8, 3), strict=True):
        for turn in np.arange(count) * TAU / count:
            foliage.flower(kind, site.place((out * math.cos(turn), out * math.sin(turn), 0)), 0.85)


def _add_surroundings(site: Site, foliage: Foliage) -> None:
    for number, bearing in enumerate(np.linspace(150, 390, 19)):
        out, turn = 19.0 + 4.5 * (number % 2), math.radians(bearing)
        place = site.with_detail(12).at(out * math.cos(turn), out * math.sin(turn))
        kind = ("lime", "oak", "oak", "lime", "may", "oak", "lime")[number % 7]
        foliage.tree(place, kind, foliage.rng.uniform(1.05, 1.45), boughs=False)
    for x, y, colour in ((-30.0, -12.0, "#f0e2c4"), (3.0, -32.0, "#ecd2b8"), (29.0, -13.0, "#e6e8dc")):
        country.cottage(facing_origin(site.with_detail(14), x, y), 8.0, colour, "#4f7a5c", storeys=2)
    plant_copses(site, foliage, 18)


def _about(canvas: Canvas, x: float, y: float, reach_m: float) -> Canvas:
    """A view of the part of the canvas near this place, which is quicker to paint than the whole."""
    part = copy.copy(canvas)
    window, part.x, part.y = canvas._near(x - reach_m, y - reach_m, x + reach_m, y + reach_m)
    part.colour, part.alpha = canvas.colour[window], canvas.alpha[window]
    return part


def _ground(canvas: Canvas) -> None:
    if canvas.width < 100:
        _paint_path(canvas)
        patches = [(x, y, radius - 0.03, "#5c4a32") for x, y, radius in plan.PARK_BEDS]
        patches += [(x, y, radius + 0.15, "#75623f") for x, y, radius in plan.PARK_TREES]
        for x, y, radius, colour in patches:
            near = _about(canvas, x, y, radius + 0.3)
            loam(near, np.hypot(near.x - x, near.y - y) - radius, colour)
        for x, y in plan.DIG_SPOTS:
            near = _about(canvas, x, y, 1.2)
            out = np.hypot(near.x - x, near.y - y) + 0.12 * grain(near, 0.35, 34) + 0.08 * grain(near, 0.06, 35)
            loam(near, out - 0.68, "#8f7250")
            loam(near, out - 0.36, "#73573a")
        paint_glade(_about(canvas, *plan.GROVE[:2], 4.6))
    paint_street(_about(canvas, 0, 95, 80))


def _paint_path(canvas: Canvas) -> None:
    """From the gate, and three quarters of the way round the lawn to a bench."""
    x, y = canvas.x, canvas.y
    ring = np.maximum(np.abs(np.hypot(x, y) - _PATH_RADIUS_M) - _PATH_HALF_M, np.minimum(-x, y))
    spur = np.maximum(np.abs(x) - plan.PARK_GATE_WIDTH_M / 2, np.maximum(_PATH_RADIUS_M - y, y - 15.8))
    ends = np.minimum(np.hypot(x + _PATH_RADIUS_M + 0.3, y) - 1.2, np.hypot(x, y - _PATH_RADIUS_M) - 1.25)
    outside = np.minimum(np.minimum(ring, spur), ends) + 0.02 * grain(canvas, 0.06, 36)
    gravel = 1 + 0.17 * grain(canvas, 0.018, 37) + 0.05 * grain(canvas, 0.5, 38) - 0.25 * ramp(outside, -0.1, 0.0)
    cover(canvas, within(canvas, outside), rgb("#c4b08c") * gravel[..., None])
