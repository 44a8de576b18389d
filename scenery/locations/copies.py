"""Bakes a tree or a far house once, and stands copies of it about, which share its picture."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ..daylight import Daylight
from ..model import Floats, Part
from ..site import Site

YARD_Y = -104.0
"""Originals are baked in a row along here, where they shade nothing of the set."""
SPACING_M = 26.0
SHADOW_REACH_M = 10.0


class Copy(NamedTuple):
    original: int
    place: Floats
    scale: float

    @property
    def home(self) -> Floats:
        return np.array([self.original * SPACING_M, YARD_Y, 0.0])


class Copies:
    """A copy is moved and scaled but never turned, so that its baked light still comes from the sun."""

    def __init__(self, site: Site) -> None:
        self._site, self._originals = site, 0
        self._copies: list[Copy] = []

    def original(self, draw: Callable[[Site], None], detail: float = 40.0) -> int:
        draw(self._site.with_detail(detail).at(self._originals * SPACING_M, YARD_Y))
        self._originals += 1
        return self._originals - 1

    def stand(self, original: int, x: float, y: float, z: float = 0.0, scale: float = 1.0) -> None:
        self._copies.append(Copy(original, np.array([x, y, z]), scale))

    def spread(self, part: Part) -> Part:
        """The baked part with its originals taken out, and the copies put in."""
        x, y, _ = part.vertices[part.triangles[:, 0]].T
        owners = np.where(y < YARD_Y + SPACING_M / 2, np.round(x / SPACING_M), -1)
        vertices, triangles, uvs, count = [], [], [], 0
        for copy in (None, *self._copies):
            used, corners = np.unique(part.triangles[owners == (copy.original if copy else -1)], return_inverse=True)
            points = part.vertices[used]
            vertices.append((points - copy.home) * copy.scale + copy.place if copy else points)
            triangles.append(corners.reshape(-1, 3) + count)
            uvs.append(part.uvs[used])
            count += len(used)
        return replace(
            part,
            vertices=np.concatenate(vertices).astype(np.float32),
            triangles=np.concatenate(triangles).astype(np.int32),
            uvs=np.concatenate(uvs),
        )

    def sun(self, ground: Floats, daylight: Daylight) -> Floats:
        """The share of the sun that the copies leave to a grid of points, whose rows run along X."""
        share = np.ones(ground.shape[:2], np.float32)
        for copy in self._copies:
            reach = np.array([-1, 1]) * min(SHADOW_REACH_M * copy.scale, SHADOW_REACH_M * 1.5)
            rows = slice(*np.searchsorted(ground[:, 0, 1], copy.place[1] + reach))
            columns = slice(*np.searchsorted(ground[0, :, 0], copy.place[0] + reach))
            if share[rows, columns].size:
                local = (ground[rows, columns] - copy.place) / copy.scale * (1, 1, 0) + copy.home + (0, 0, 0.03)
                share[rows, columns] *= daylight.sun(local)
        return share
