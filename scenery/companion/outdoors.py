"""Lights the garden or the park, and puts it together with its lawn, its foliage and the sky."""

import math
from collections.abc import Callable, Sequence

import numpy as np

from ..atlas import Piece, merge
from ..bake import _light_on, _paint, _sky_shares
from ..canvas import Canvas
from ..daylight import TO_SUN, Daylight, DepthMaps, expose
from ..locations.terrain import hill_height
from ..model import TAU, Floats, Scenery
from ..pixels import blur, to_bytes
from ..site import Site, Surface
from ..sky import sky_dome
from .foliage import Foliage
from .lawn import Square, lay_lawn

_LEAF_CELL_M, _LEAF_SHADE_REACH_M = 0.07, 34.0


class _DappledLight(Daylight):
    """Daylight that the foliage's cards shade too."""

    def __init__(self, painted: Sequence[tuple[Surface, Canvas]], foliage: Foliage) -> None:
        super().__init__(painted)
        self._leaves = DepthMaps(TO_SUN[None], foliage.casters(_LEAF_SHADE_REACH_M, _LEAF_CELL_M), _LEAF_CELL_M)

    def sun(self, points: Floats, normals: Floats | None = None) -> Floats:
        through = blur(self._leaves.clear(points.reshape(-1, 3)).reshape(points.shape[:2]))
        share: Floats = super().sun(points, normals) * (0.12 + 0.88 * through)
        return share


def facing_origin(site: Site, x: float, y: float) -> Site:
    return site.at(x, y, 0, math.degrees(math.atan2(y, x)) - 90)


def plant_copses(site: Site, foliage: Foliage, count: int) -> None:
    """On the hills, where a clump of leaves passes for a wood."""
    for number in range(count):
        turn, out = (number + foliage.rng.uniform()) * TAU / count, foliage.rng.uniform(48, 68)
        x, y, radius = out * math.cos(turn), out * math.sin(turn), foliage.rng.uniform(2.4, 3.8)
        foliage.shrub(site.at(x, y, float(hill_height(x, y)) - 0.3), "oak", radius, 1.3 * radius)


def finish(
    site: Site, foliage: Foliage, name: str, squares: Sequence[Square], ground: Callable[[Canvas], None], sky_seed: int
) -> Scenery:
    painted = [(surface, _paint(surface, number)) for number, surface in enumerate(site.surfaces)]
    daylight = _DappledLight(painted, foliage)
    pieces = []
    for (surface, canvas), sky in zip(painted, _sky_shares(site.surfaces, daylight), strict=True):
        picture = to_bytes(expose(canvas.colour * _light_on(surface, canvas, sky, daylight)))
        vertices, triangles, uvs = surface.mesh()
        pieces.append(Piece(vertices, triangles, uvs * (np.array(picture.shape[1::-1]) - 1), picture))
    lawn = lay_lawn(squares, ground, daylight)
    return Scenery((merge(name, pieces), foliage.part(daylight), *lawn, sky_dome(sky_seed)))
