"""The butterflies' glade: blossom, lanterns, banks of flowers and a ring of toadstools."""

import math

import numpy as np

from ..canvas import Canvas, Point
from ..locations.shells import ball
from ..model import TAU
from ..pixels import ramp, rgb
from ..site import Site
from . import plan
from .foliage import Foliage
from .outdoors import facing_origin

_LANTERNS = "#ffc850", "#fff0c0", "#ff9a70", "#fff0c0", "#80d0ff", "#fff0c0"
_GROVE_PLANTS = (
    ("lavender", "daisy", "poppy", "daisy"),
    ("coneflower", "lupin", "poppy", "lupin"),
    ("delphinium", "lupin", "hollyhock"),
    ("hollyhock", "delphinium"),
)
"""From the glade outwards."""


def add_grove(site: Site, foliage: Foliage) -> None:
    x, y, radius = plan.GROVE
    glade, rng = facing_origin(site, x, y), foliage.rng
    for number, (trunk_x, trunk_y, _) in enumerate(plan.GROVE_TRUNKS):
        foliage.tree(site.with_detail(60).at(trunk_x, trunk_y), ("cherry", "may", "cherry", "cherry")[number], 0.76)
    for row, kinds in enumerate(_GROVE_PLANTS):
        for turn in np.arange(0.42, TAU - 0.42, 0.105):
            out = radius + 0.32 + 0.3 * row + rng.uniform(0, 0.12)
            kind = kinds[int(2.2 * turn + row + rng.uniform(0, 0.8)) % len(kinds)]
            foliage.flower(kind, glade.place((out * math.sin(turn), -out * math.cos(turn), 0)), 1.08)
    # Beyond where people may stand, since they are not obstacles.
    for number, yaw_deg in enumerate((-42, -21, 0, 21, 42)):
        foliage.shrub(
            glade.at(yaw_deg=yaw_deg).at(0, 4.15 + abs(yaw_deg) / 70), ("lilac", "rose")[number % 2], 0.75, 2.1
        )
    trunks = [trunk[:2] for trunk in plan.GROVE_TRUNKS]
    for start, end in zip(trunks, [*trunks[1:], trunks[0]], strict=True):
        _add_lanterns(site, start, end)
    for turn in np.arange(0.5, TAU - 0.45, 0.33):
        clump = glade.at(yaw_deg=math.degrees(turn + rng.uniform(-0.08, 0.08))).at(0, 0.12 - radius)
        for x, y, height in ((0, 0, rng.uniform(0.15, 0.22)), (0.15, 0.07, rng.uniform(0.08, 0.12))):
            _add_toadstool(clump.at(x, y), height)


def _add_lanterns(site: Site, start: Point, end: Point) -> None:
    """On a cord from one crown to the next, above people's heads. They are painted too bright for shade to dim."""
    shares = np.linspace(0, 1, round(math.dist(start, end) / 0.42) + 1)
    cord = np.column_stack([np.linspace(start, end, len(shares)), 2.6 - 1.5 * shares * (1 - shares)])
    site.with_detail(2).tube(cord, 0.006, "#4a4030", 3)
    for number, (x, y, z) in enumerate(cord[1:-1]):
        radius, colour = (0.085, 0.055)[number % 2], rgb(_LANTERNS[number % len(_LANTERNS)])
        site.with_detail(20).sheet(ball(radius, (x, y, z - radius)), colour * 2.6)


def _add_toadstool(site: Site, height: float) -> None:
    def cap(canvas: Canvas) -> None:
        canvas.fill(rgb("#f0382c") * 1.3)
        for number, x in enumerate(np.linspace(0.04, 0.96, 13) * canvas.width):
            canvas.disc((x, (0.2, 0.5)[number % 2] * canvas.height), 0.06 * height, rgb("#fff8e8") * 1.5)

    stem = np.array([(0.17, 0), (0.11, 0.62), (0.55, 0.58)]) * height
    site.with_detail(20).lathe(stem.tolist(), rgb("#f8f0dc") * 1.4, 10)
    site.with_detail(200).lathe(
        (np.array([(0.55, 0.58), (0.48, 0.78), (0.28, 0.94), (0, 1)]) * height).tolist(), cap, 10
    )


def paint_glade(canvas: Canvas) -> None:
    """Deeper green under the flowers, and fallen petals."""
    out = np.hypot(canvas.x - plan.GROVE[0], canvas.y - plan.GROVE[1])
    canvas.colour *= 1 - 0.25 * (ramp(out, 2.3, 2.8) * ramp(out, 4.2, 3.6))[..., None]
    for x, y, tone in np.random.default_rng(0).normal((*plan.GROVE[:2], 1.25), (1.7, 1.7, 0.2), (1500, 3)):
        canvas.disc((x, y), 0.015, rgb("#f9c4da") * tone)
