"""Crowns, shrubs, hedges and flowers, as cards that share a few sharp pictures.

A picture is kept in several strengths of light, and each card takes the one that suits its place. So a park's
worth of leaves weighs no more than one tree's, and each plant still stands in the shade of the others.
"""

import zlib
from collections import defaultdict
from dataclasses import replace
from functools import cache

import numpy as np
from numpy.typing import ArrayLike

from .. import plants
from ..atlas import Piece, merge
from ..bake import _unit
from ..canvas import Canvas
from ..daylight import TO_SUN, Daylight, expose, light
from ..locations.shells import ball
from ..model import Floats, Part, grid_triangles
from ..pixels import blur, mix, ramp, resize, to_bytes
from ..site import Site
from .flowers import PLANT_WIDTH_M, PLANTS, SPRAYS

_SPRAY_SUN, _PLANT_SUN = np.array((0.08, 0.3, 0.58, 0.92)), np.array((0.35, 0.9))
_SPRAY_PIXELS, _PLANT_PIXELS_PER_M = 176, 230
_CORNERS = np.array([(-1, -1), (1, -1), (-1, 1), (1, 1)])


def thicket(canvas: Canvas) -> None:
    """The dark inside of a hedge or a shrub."""
    canvas.fill(mix("#24401f", "#48722f", ramp(canvas.noise(0.07), -0.5, 1.0)))


@cache
def _picture(kind: str) -> Canvas:
    rng = np.random.default_rng(zlib.crc32(kind.encode()))
    if kind in SPRAYS:
        SPRAYS[kind](canvas := Canvas(1.0, 1.0, (_SPRAY_PIXELS, _SPRAY_PIXELS), rng))
        return canvas
    height, paint = PLANTS[kind]
    shape = round(height * _PLANT_PIXELS_PER_M), round(PLANT_WIDTH_M * _PLANT_PIXELS_PER_M)
    canvas = Canvas(PLANT_WIDTH_M, height, shape, rng)
    canvas.fill("#5c8a3e")
    canvas.alpha[:] = 0
    paint(canvas)
    # From afar, what is cut away blurs into what is left, so it takes the colour of its neighbours.
    solid = (canvas.alpha > 0.6)[..., None].astype(np.float32)
    near = (blur(canvas.colour * solid, 3) + 0.01 * canvas.colour) / (blur(solid, 3) + 0.01)
    canvas.colour = np.where(solid > 0, canvas.colour, near)
    return canvas


class Foliage:
    def __init__(self) -> None:
        self.rng = np.random.default_rng(0)
        self._cards: dict[str, list[Floats]] = defaultdict(list)
        """By kind, (n, 6, 3): four corners, the way that the card is lit as facing, and where its light is taken."""

    def _add(self, kind: str, corners: Floats, normals: Floats, places: Floats) -> None:
        self._cards[kind].append(np.concatenate([corners, normals[:, None], places[:, None]], axis=1))

    def tree(self, site: Site, kind: str, scale: float = 1.0, boughs: bool = True) -> None:
        grown = replace(site, surfaces=[], axes=site.axes * scale)
        plants.tree(grown, self.rng.uniform(6.0, 7.2), self.rng.uniform(2.5, 2.9))
        wood = [surface for surface in grown.surfaces if surface.leaf_normal is None]
        site.surfaces.extend(wood if boughs else wood[:1])
        sprays = [surface for surface in grown.surfaces if surface.leaf_normal is not None]
        corners = np.array([spray.grid.reshape(4, 3) for spray in sprays])
        normals = _unit(np.array([spray.leaf_normal for spray in sprays]))
        self._add(kind, corners, normals, corners.mean(axis=1) + 0.7 * scale * (normals + TO_SUN))

    def clothe(self, kind: str, points: Floats, normals: Floats, size_m: float) -> None:
        """A spray at each point, that faces roughly along its normal."""
        facing = _unit(normals + self.rng.normal(0, 0.24, points.shape))
        right = _unit(np.cross(self.rng.normal(size=points.shape), facing))
        edges = np.stack([right, np.cross(facing, right)], axis=1) * size_m / 2
        lit_as = _unit(facing + np.array((0, 0, 0.45)))
        self._add(kind, points[:, None] + _CORNERS @ edges, lit_as, points + 0.3 * size_m * (normals + TO_SUN))

    def shrub(self, site: Site, kind: str, radius: float, height: float) -> None:
        """It stands on the site's origin."""
        radii, centre = np.array((radius, radius, 0.6 * height)), np.array((0, 0, 0.4 * height))
        site.with_detail(12 / radius).sheet(ball(0.72 * radii, centre * 0.9, 8), thicket)
        count = round(42 * max(1.0, 0.6 * height / radius))
        rise, turn = 1 - 1.55 * (np.arange(count) + 0.5) / count, 2.4 * np.arange(count)
        outward = np.column_stack([np.cos(turn) * np.sqrt(1 - rise**2), np.sin(turn) * np.sqrt(1 - rise**2), rise])
        points = centre + outward * radii * self.rng.uniform(0.75, 0.95, (count, 1))
        self.clothe(kind, site.place(points), outward @ site.axes, 1.05 * radius)

    def flower(self, kind: str, place: ArrayLike, scale: float = 1.0) -> None:
        """Three cards that lean outwards, so that it is full from above too."""
        scale *= self.rng.uniform(0.85, 1.12)
        turns = self.rng.uniform(0, 7) + np.radians((0, 120, 240))
        right = np.column_stack([np.cos(turns), np.sin(turns), 0 * turns])
        out, upwards = right[:, [1, 0, 2]] * (1, -1, 0), np.array((0.0, 0.0, 1.0))
        up = (PLANTS[kind][0] * upwards + 0.16 * out) * scale
        middle = np.asarray(place) + up / 2
        corners = middle[:, None] + _CORNERS @ np.stack([right * PLANT_WIDTH_M * scale, up], axis=1) / 2
        # Each has a back of its own, since solid shading darkens a face that is seen from behind.
        both = np.concatenate([corners + 0.002 * out[:, None], corners - 0.002 * out[:, None]])
        self._add(kind, both, np.tile(upwards, (6, 1)), np.tile(middle.mean(axis=0) + up.mean(axis=0) / 4, (6, 1)))

    def casters(self, reach_m: float, cell_m: float) -> Floats:
        """Points on the leaves within reach of the origin, close enough together for a depth map."""
        clouds = []
        for kind in self._cards.keys() & SPRAYS.keys():
            cards = np.concatenate(self._cards[kind]).astype(np.float32)
            cards = cards[np.linalg.norm(cards[:, 0, :2], axis=1) < reach_m]
            edges = cards[:, 1:3] - cards[:, :1]
            counts = np.ceil(np.linalg.norm(edges[:, 0], axis=1) / cell_m / 4).astype(int) * 4
            for count in np.unique(counts):
                shares = np.argwhere(resize(_picture(kind).alpha, count, count) > 0.5).astype(np.float32) / count
                clouds.append((cards[counts == count, :1] + shares @ edges[counts == count]).reshape(-1, 3))
        return np.concatenate(clouds)

    def part(self, daylight: Daylight) -> Part:
        pieces = []
        for kind, batches in self._cards.items():
            cards, canvas = np.concatenate(batches), _picture(kind)
            clear = daylight.sun(np.repeat(cards[:, 5:], 3, axis=0).astype(np.float32))[1::3, 0]
            sun = np.clip(0.45 + 0.7 * cards[:, 4] @ TO_SUN, 0.1, 1) * (0.3 + 0.7 * clear)
            strengths = _SPRAY_SUN if kind in SPRAYS else _PLANT_SUN
            nearest = np.abs(sun[:, None] - strengths).argmin(axis=1)
            triangles = np.tile(grid_triangles(2, 2), (len(cards), 1, 1))
            if kind in PLANTS:
                backs = np.arange(len(cards)) % 6 > 2
                triangles[backs] = triangles[backs, :, ::-1]
            for number in np.unique(nearest):
                chosen, strength = nearest == number, strengths[number : number + 1]
                colour = to_bytes(expose(canvas.colour * light(strength, 0.75 + 0.25 * strength, np.full(1, 0.6))))
                picture = np.dstack([colour & np.uint8(0xF8), (canvas.alpha > 0.6).astype(np.uint8) * 255])
                count = int(chosen.sum())
                places = np.tile((_CORNERS + 1) / 2 * (np.array(picture.shape[1::-1]) - 1), (count, 1))
                joined = (triangles[chosen] + 4 * np.arange(count)[:, None, None]).reshape(-1, 3).astype(np.int32)
                pieces.append(Piece(cards[chosen, :4].reshape(-1, 3), joined, places, picture))
        return merge("Foliage", pieces)
