"""Buildings with a real opening, into which people or cars can go out of sight."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..canvas import Canvas
from ..finishes import STONE
from ..model import Floats, grid_triangles
from ..site import Site, Surface

GLOOM = "#2a2420"
REVEAL_M = 0.25


class Opening(NamedTuple):
    """With a round head, if it has a `rise`."""

    middle: float
    width: float
    height: float
    rise: float = 0.0

    def head(self) -> Floats:
        """(x, z) along its top, from the left."""
        angles = np.linspace(np.pi, 0, 13)
        return np.column_stack(
            [self.middle + np.cos(angles) * self.width / 2, self.height + self.rise * np.sin(angles)]
        )


@dataclass(frozen=True, eq=False)
class _Pierced(Surface):
    """A flat wall, as upright strips."""

    strips: Floats = field(default_factory=lambda: np.zeros((0, 3)))
    """The x, bottom and top of each edge."""

    def mesh(self) -> tuple[Floats, NDArray[np.int32], Floats]:
        up, across = self.spans()
        uvs = np.concatenate([self.strips[:, [0, 1]], self.strips[:, [0, 2]]]) / (across[-1], up[-1])
        origin = self.grid[0, 0]
        edges = np.array([self.grid[0, 1] - origin, self.grid[1, 0] - origin])
        triangles = grid_triangles(2, len(self.strips))
        return origin + uvs @ edges, triangles[np.repeat(np.diff(self.strips[:, 0]) > 0, 2)], uvs


def pierced_wall(
    site: Site, width: float, eaves: float, gable: float, opening: Opening, paint: Callable[[Canvas], None]
) -> None:
    """In the plane y = 0, from x = 0. `gable` is how far its middle rises above the eaves."""
    head = opening.head()
    feet = [(0.0, 0.0), (head[0, 0], 0.0), *head, (head[-1, 0], 0.0), (width, 0.0)]
    x, low = np.array(feet).T
    top = eaves + gable * (1 - np.abs(2 * x / width - 1))

    def paint_and_cut(canvas: Canvas) -> None:
        paint(canvas)
        canvas.alpha[:] = (canvas.y >= np.interp(canvas.x, x, low)) & (canvas.y <= np.interp(canvas.x, x, top))

    grid = site.place([[(0, 0, z), (width, 0, z)] for z in (0, eaves + gable)])
    site.surfaces.append(_Pierced(grid, paint_and_cut, site.detail, strips=np.column_stack([x, low, top])))
    site.with_detail(16).sheet([[(x, y, z) for x, z in feet[1:-1]] for y in (REVEAL_M, 0)], STONE)


def dark_room(site: Site, left: float, right: float, depth: float, height: float) -> None:
    """Behind a pierced wall. Its floor is the ground."""
    site, width = site.with_detail(4), right - left
    site.face((left, depth, 0), (width, 0, 0), (0, 0, height), GLOOM)
    site.face((left, 0.02, 0), (0, depth, 0), (0, 0, height), GLOOM)
    site.face((right, depth, 0), (0, 0.02 - depth, 0), (0, 0, height), GLOOM)
    site.face((left, depth, height), (width, 0, 0), (0, 0.02 - depth, 0), GLOOM)
