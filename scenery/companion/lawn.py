"""Mown grass, out to the hills.

Open lawn repeats one sharp tile. A square metre with shade, earth or paving on it shows a coarser painting instead.
"""

from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..atlas import Piece, merge
from ..canvas import Canvas
from ..daylight import TO_SUN, Daylight, expose, light
from ..locations import soils, terrain
from ..locations.copies import Copies
from ..locations.terrain import cover, grain
from ..model import TAU, Floats, Part, grid_triangles
from ..pixels import encode_png, mix, ramp, rgb, to_bytes
from ..site import Site
from ..sky import RADIUS_M
from .palette import in_256_colours

TILE_M, TILE_DETAIL = 4, 192
_HILLS_DETAIL, _HILLS_CELL_M = 4, 4
_SUNK_M = 0.04
"""The hills' ground runs on under the lawn, where it shows through any crack between cells."""


class Square(NamedTuple):
    """A painting of the ground. Its detail, in pixels a metre, divides the tile's."""

    x: int
    y: int
    half: int
    detail: int
    reach_m: float = np.inf
    """It is used only this near its middle."""


def loam(canvas: Canvas, outside_m: Floats, colour: str = "#6b5138") -> None:
    """Dug earth, where a signed distance is negative."""
    clods = 1 + 0.3 * grain(canvas, 0.025, 31) + 0.25 * grain(canvas, 0.07, 32) + 0.14 * grain(canvas, 0.3, 33)
    cover(canvas, ramp(outside_m + 0.08 * (clods - 1), 0.025, -0.025), rgb(colour) * clods[..., None])


@cache
def _tile() -> Floats:
    """Single blades, daisies, and the mower's stripes."""
    rng, side, blades = np.random.default_rng(0), TILE_M * TILE_DETAIL, 110_000
    canvas = Canvas(TILE_M, TILE_M, (side, side), rng)
    canvas.fill("#4c7632")
    roots, turns = rng.uniform(0, side, (2, blades)), rng.uniform(0, TAU, blades)
    greens = mix("#558238", "#8fb052", rng.uniform(0, 1, blades) ** 1.3)
    for step in range(8):
        rows, columns = (roots + step * np.array([np.sin(turns), np.cos(turns)])).astype(int) % side
        canvas.colour[rows, columns] = greens * (0.78 + 0.05 * step)
    canvas.tone(1 + 0.09 * canvas.noise(0.09) + 0.06 * canvas.noise(0.35) + 0.04 * canvas.noise(1.0))
    canvas.tone(1 + 0.055 * np.tanh(4 * np.sin(canvas.x * TAU / 2)) + 0 * canvas.y)
    for x, y in (rng.uniform(0.5, TILE_M - 0.5, (14, 1, 2)) + rng.uniform(-0.4, 0.4, (14, 4, 2))).reshape(-1, 2):
        canvas.disc((x, y), 0.011, "#eeeee2")
        canvas.disc((x, y), 0.004, "#ecc030")
    return canvas.colour


def _in_the_open(colour: Floats) -> NDArray[np.uint8]:
    return to_bytes(expose(colour * light(TO_SUN[2:], np.ones(1, np.float32), np.ones(1, np.float32))))


def _canvas(square: Square) -> Canvas:
    side = 2 * square.half
    canvas = Canvas(side, side, (side * square.detail + 1,) * 2, np.random.default_rng(0))
    canvas.x, canvas.y = canvas.x + (square.x - square.half), canvas.y + (square.y - square.half)
    return canvas


def _painted(square: Square, paint: Callable[[Canvas], None], daylight: Daylight) -> tuple[NDArray[np.uint8], Floats]:
    """Its picture, and how far each square metre of that is from open lawn."""
    canvas, size, side = _canvas(square), TILE_M * square.detail, 2 * square.half
    tile = _tile().reshape(size, -1, size, TILE_DETAIL // square.detail, 3).mean(axis=(1, 3))
    index = np.ix_(*(np.round(axis.ravel() * square.detail).astype(int) % size for axis in (canvas.y, canvas.x)))
    canvas.colour = tile[index]
    paint(canvas)
    picture = to_bytes(terrain._lit(canvas, lambda x, _: np.zeros_like(x), daylight, Copies(Site())))
    change = np.abs(picture[..., :2].astype(np.int16) - _in_the_open(tile)[index][..., :2]).max(axis=2)
    return picture, change[:-1, :-1].reshape(side, square.detail, side, square.detail).max(axis=(1, 3))


def _strips(cells: NDArray[np.bool_], corner: tuple[int, int]) -> tuple[Floats, NDArray[np.int32]]:
    """One quad for each run of cells along X."""
    steps = np.diff(np.pad(cells, ((0, 0), (1, 1))).astype(int), axis=1)
    (rows, starts), (_, ends) = np.nonzero(steps > 0), np.nonzero(steps < 0)
    quads = np.array([(x + corner[0], y + corner[1], 0 * y) for y in (rows, rows + 1) for x in (starts, ends)])
    triangles = grid_triangles(2, 2) + 4 * np.arange(len(rows))[:, None, None]
    return quads.transpose(2, 0, 1).reshape(-1, 3).astype(np.float32), triangles.reshape(-1, 3).astype(np.int32)


def _hills(paint: Callable[[Canvas], None], daylight: Daylight) -> Piece:
    canvas = _canvas(Square(0, 0, round(RADIUS_M), _HILLS_DETAIL))
    soils.grass(canvas, dry=-0.3)
    paint(canvas)
    picture = to_bytes(terrain._lit(canvas, terrain.hill_height, daylight, Copies(Site())))
    steps = np.arange(-RADIUS_M, RADIUS_M + 1, _HILLS_CELL_M)
    plan, triangles = (
        np.stack(np.meshgrid(steps, steps), axis=-1).reshape(-1, 2),
        grid_triangles(len(steps), len(steps)),
    )
    triangles = triangles[np.linalg.norm(plan[triangles], axis=2).min(axis=1) < RADIUS_M]
    plan *= RADIUS_M / np.maximum(np.linalg.norm(plan, axis=1, keepdims=True), RADIUS_M)
    vertices = np.column_stack([plan, terrain.hill_height(plan[:, 0], plan[:, 1]) - _SUNK_M])
    return Piece(vertices, triangles, (plan + RADIUS_M) * _HILLS_DETAIL, picture)


def lay_lawn(squares: Sequence[Square], paint: Callable[[Canvas], None], daylight: Daylight) -> list[Part]:
    """The squares come finest first. `paint` gets canvases of grass, in the site's metres."""
    reach = round(RADIUS_M)
    taken, lawn = np.zeros((2, 2 * reach, 2 * reach), bool)
    pieces = [_hills(paint, daylight)]
    for square in squares:
        picture, change = _painted(square, paint, daylight)
        corner, middles = (square.x - square.half, square.y - square.half), np.arange(-square.half, square.half) + 0.5
        window = tuple(slice(reach + start, reach + start + 2 * square.half) for start in corner[::-1])
        mine = ~taken[window] & (np.hypot(middles, middles[:, None]) < square.reach_m)
        own = mine & (change > 3)
        taken[window] |= mine
        lawn[window] |= mine & ~own
        shown = np.pad(own.repeat(square.detail, 0).repeat(square.detail, 1), (0, 1), "edge")
        for axis in (0, 1):
            shown = shown | np.roll(shown, 8, axis) | np.roll(shown, -8, axis)
        picture[~shown] = _in_the_open(_tile().mean(axis=(0, 1)))  # It then weighs nothing.
        vertices, triangles = _strips(own, corner)
        pieces.append(Piece(vertices, triangles, np.subtract(vertices[:, :2], corner) * square.detail, picture))
    vertices, triangles = _strips(lawn, (-reach, -reach))
    tiled = Part("Lawn", vertices, triangles, vertices[:, :2] / TILE_M, encode_png(_in_the_open(_tile())))
    return [in_256_colours(tiled), in_256_colours(merge("Ground", pieces))]
