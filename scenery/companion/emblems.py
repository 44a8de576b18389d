"""Small drawings for signs, labels and posters. Each fits in a circle of radius `size` about its centre."""

import math
from collections.abc import Callable

import numpy as np

from ..canvas import Canvas, Point
from ..pixels import Colour, rgb

Emblem = Callable[[Canvas, Point, float, Colour], None]
CREAM, DARK = "#fdf6e6", "#2c2422"


def oval(canvas: Canvas, centre: Point, radii: Point, colour: Colour, turn: float = 0.0) -> None:
    """Its first radius lies `turn` radians from the X axis."""
    (x, y), reach = centre, max(radii)
    window, across, up = canvas._near(x - reach, y - reach, x + reach, y + reach)
    along = (across - x) * math.cos(turn) + (up - y) * math.sin(turn)
    aside = (up - y) * math.cos(turn) - (across - x) * math.sin(turn)
    outside = (np.hypot(along / radii[0], aside / radii[1]) - 1) * min(radii)
    canvas._lay(window, 0.5 - outside / canvas.pixel, colour, None)


def _mirrored(canvas: Canvas, centre: Point, size: float) -> Callable[..., None]:
    """Draws an oval and its mirror image, in units of `size`."""

    def pair(x: float, y: float, wide: float, tall: float, colour: Colour, turn: float = 0.0) -> None:
        for side in (-1, 1):
            middle = centre[0] + side * x * size, centre[1] + y * size
            oval(canvas, middle, (wide * size, tall * size), colour, side * turn)

    return pair


def paw(canvas: Canvas, centre: Point, size: float, colour: Colour) -> None:
    pair = _mirrored(canvas, centre, size)
    pair(0.15, -0.38, 0.46, 0.32, colour, -0.7)
    pair(0.27, 0.48, 0.21, 0.3, colour, -0.15)
    pair(0.7, 0.1, 0.18, 0.26, colour, -0.45)


def bone(canvas: Canvas, centre: Point, size: float, colour: Colour) -> None:
    x, y = centre
    canvas.rect(x - 0.7 * size, y - 0.17 * size, x + 0.7 * size, y + 0.17 * size, colour)
    for up in (-0.19, 0.19):
        _mirrored(canvas, centre, size)(0.72, up, 0.25, 0.25, colour)


def dog(canvas: Canvas, centre: Point, size: float, colour: Colour) -> None:
    pair = _mirrored(canvas, centre, size)
    pair(0, 0.05, 0.64, 0.7, colour)
    pair(0.7, 0.1, 0.23, 0.55, rgb(colour) * 0.4, 0.3)
    pair(0, 0.15, 0.09, 0.5, CREAM)
    pair(0, -0.4, 0.33, 0.32, CREAM)
    pair(0, -0.58, 0.12, 0.18, "#e8687c")
    pair(0.16, -0.37, 0.22, 0.17, DARK)
    pair(0.17, -0.32, 0.24, 0.19, CREAM)
    pair(0, -0.18, 0.16, 0.11, DARK)
    pair(0.28, 0.2, 0.09, 0.11, DARK)
    pair(0.26, 0.24, 0.03, 0.03, CREAM)


def cat(canvas: Canvas, centre: Point, size: float, colour: Colour) -> None:
    pair = _mirrored(canvas, centre, size)
    pair(0.46, 0.4, 0.23, 0.45, colour, -0.4)
    pair(0.49, 0.47, 0.1, 0.26, "#f0a9b0", -0.4)
    pair(0, -0.12, 0.74, 0.62, colour)
    pair(0.3, 0.0, 0.15, 0.12, "#c9e070", 0.25)
    pair(0.3, 0.0, 0.05, 0.11, DARK)
    pair(0.13, -0.38, 0.17, 0.13, CREAM)
    pair(0, -0.26, 0.09, 0.06, "#e8687c")
    for turn in (-0.2, 0.12):
        pair(0.62, -0.36 + 0.35 * turn, 0.33, 0.016, DARK, turn)


def fish(canvas: Canvas, centre: Point, size: float, colour: Colour) -> None:
    x, y = centre
    for side in (-1, 1):
        oval(canvas, (x - 0.62 * size, y + side * 0.17 * size), (0.36 * size, 0.14 * size), colour, -0.7 * side)
    oval(canvas, (x + 0.2 * size, y), (0.7 * size, 0.4 * size), colour)
    canvas.disc((x + 0.58 * size, y + 0.08 * size), 0.08 * size, DARK)


def caption(canvas: Canvas, words: str, centre: Point, room_m: float, most_m: float, colour: Colour) -> None:
    """As high as `most_m`, if that fits in a width of `room_m`."""
    canvas.text(words, centre, min(most_m, room_m / len(words)), colour)


def poster(canvas: Canvas, lines: tuple[str, str], emblem: Emblem, ground: str, coat: str) -> None:
    wide, tall = canvas.width, canvas.height
    canvas.fill(CREAM)
    canvas.rect(0.03 * wide, 0.03 * wide, 0.97 * wide, tall - 0.03 * wide, ground)
    canvas.disc((wide / 2, 0.62 * tall), 0.38 * wide, rgb(ground) * 0.45 + 0.5)
    emblem(canvas, (wide / 2, 0.62 * tall), 0.33 * wide, coat)
    size = min(0.075 * tall, 0.84 * wide / max(map(len, lines)))
    for words, up in zip(lines, (0.23, 0.11), strict=True):
        canvas.text(words, (wide / 2, up * tall), size, CREAM)


def sign(canvas: Canvas, words: str, ground: str) -> None:
    """With a paw at either end."""
    tall = canvas.height
    canvas.fill(CREAM)
    canvas.rect(0.05 * tall, 0.05 * tall, canvas.width - 0.05 * tall, 0.95 * tall, ground)
    caption(canvas, words, (canvas.width / 2, tall / 2), canvas.width - 2 * tall, 0.46 * tall, CREAM)
    for x in (0.55 * tall, canvas.width - 0.55 * tall):
        paw(canvas, (x, tall / 2), 0.28 * tall, "#f7cf5a")
