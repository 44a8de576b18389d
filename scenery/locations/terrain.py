"""Ground that does not repeat: nested squares of one painting, each coarser than the last, that rise into hills."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from ..atlas import Piece, merge
from ..bake import bake
from ..canvas import Canvas
from ..daylight import TO_SUN, Daylight, expose, light
from ..model import Floats, Part, grid_triangles
from ..pixels import blur, mix, pick, ramp, resize, to_bytes
from ..site import Site
from ..sky import RADIUS_M
from .copies import Copies

SQUARES = ((2, 6, 76, 2), (4, 14, 34, 2), (0, 28, 14, 2), (0, 80, 5, 4))
"""The y of its middle, half its side, its pixels a metre, and the side of a cell of its mesh."""
FLAT_RADIUS_M = 40.0
FAR_AIR = "#a9c0d2"


def hill_height(x: ArrayLike, y: ArrayLike) -> Floats:
    angle, out = np.arctan2(y, x), np.hypot(x, y)
    crest = 11.5 + 3.5 * np.sin(3 * angle + 2.2) + 2.2 * np.sin(5 * angle + 0.6) + 1.1 * np.sin(9 * angle)
    height: Floats = crest * ramp(np.asarray(out, np.float32), FLAT_RADIUS_M, RADIUS_M - 3)
    return height


def grain(canvas: Canvas, size: float, seed: int, along_y: float | None = None) -> Floats:
    """Noise from -1 to 1 that belongs to the place, so that every square agrees. It fades where pixels are too big."""
    values: Floats = np.pad(np.random.default_rng(seed).uniform(-1, 1, (251, 251)).astype(np.float32), (0, 1), "wrap")
    for axis, places in ((1, canvas.x[0] / size), (0, canvas.y[:, 0] / (along_y or size))):
        values = pick(values, np.floor(places) % 251 + ramp(places - np.floor(places), 0, 1), axis)
    return values * min(1.0, size / canvas.pixel)


def cover(canvas: Canvas, share: Floats, colour: Floats) -> None:
    canvas.colour += (colour - canvas.colour) * share[..., None]


def within(canvas: Canvas, outside_m: Floats) -> Floats:
    """An antialiased mask of where a signed distance is negative."""
    return np.clip(0.5 - outside_m / canvas.pixel, 0, 1)


def finish(site: Site, copies: Copies, name: str, paint: Callable[[Canvas], None], hills: bool = True) -> list[Part]:
    """Bakes what stands on the site, and lays the ground under it. `paint` gets canvases in the site's metres."""
    parts, daylight = bake(site, name)
    height = hill_height if hills else lambda x, y: np.zeros_like(x)
    pieces = []
    for number, (middle, half, detail, cell) in enumerate(SQUARES):
        canvas = Canvas(2 * half, 2 * half, (2 * half * detail + 1,) * 2, np.random.default_rng(0))
        canvas.x, canvas.y = canvas.x - half, canvas.y + (middle - half)
        paint(canvas)
        picture = to_bytes(_lit(canvas, height, daylight, copies))
        steps = np.arange(-half, half + 1.0, cell)
        plan = np.stack(np.meshgrid(steps, steps + middle), axis=-1).reshape(-1, 2)
        triangles = grid_triangles(len(steps), len(steps))
        triangles = triangles[np.linalg.norm(plan[triangles], axis=2).min(axis=1) < RADIUS_M]
        if number:
            inner_middle, inner_half = SQUARES[number - 1][:2]
            triangles = triangles[np.abs(plan[triangles].mean(axis=1) - (0, inner_middle)).max(axis=1) > inner_half]
            unseen = np.maximum(np.abs(canvas.x), np.abs(canvas.y - inner_middle)) < inner_half - 12 / detail
            picture[unseen] = picture[unseen].mean(axis=0)  # It then weighs nothing.
        plan *= RADIUS_M / np.maximum(np.linalg.norm(plan, axis=1, keepdims=True), RADIUS_M)
        vertices = np.column_stack([plan, height(plan[:, 0], plan[:, 1])])
        pieces.append(Piece(vertices, triangles, (plan + np.array([half, half - middle])) * detail, picture))
    return [*map(copies.spread, parts), merge("Ground", pieces)]


def _lit(canvas: Canvas, height: Callable[[Floats, Floats], Floats], daylight: Daylight, copies: Copies) -> Floats:
    def points(count: int) -> Floats:
        x, y = np.meshgrid(*(np.linspace(axis.min(), axis.max(), count) for axis in (canvas.x, canvas.y)))
        return np.dstack([x, y, height(x, y) + 0.03]).astype(np.float32)

    fine, coarse = points(420), points(140)
    rise, run = np.gradient(fine[..., 2], canvas.width / 419)
    facing = (TO_SUN[2] - run * TO_SUN[0] - rise * TO_SUN[1]) / np.sqrt(1 + run**2 + rise**2)
    sun = blur(daylight.sun(fine) * copies.sun(fine, daylight)) * facing
    sky = resize(blur(daylight.sky(coarse.reshape(-1, 3)).reshape(140, 140), 2), 420, 420)
    lit = expose(canvas.colour * resize(light(sun, sky, np.ones((1, 1), np.float32)), *canvas.relief.shape))
    return mix(lit, FAR_AIR, 0.3 * ramp(np.hypot(canvas.x, canvas.y), 25, 95))
