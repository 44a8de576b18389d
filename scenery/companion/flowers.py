"""Cut-out pictures of flowering plants, and of sprays of leaves and blossom."""

import math
from collections.abc import Callable
from functools import partial

import numpy as np

from .. import plants
from ..canvas import Canvas, Point
from ..model import TAU, Floats
from ..pixels import Colour, mix, rgb
from .emblems import oval

Head = Callable[[Canvas, Point], None]
PLANT_WIDTH_M = 0.56


def _green(canvas: Canvas) -> Floats:
    return mix("#3d6e34", "#8db04e", canvas.rng.uniform())


def _bloom(canvas: Canvas, centre: Point, radius: float, colour: Colour, eye: Colour, petals: int = 5) -> None:
    """Seen a little from the side."""
    start, squash = canvas.rng.uniform(0, TAU), canvas.rng.uniform(0.65, 1.0)
    for turn in start + np.arange(petals) * TAU / petals:
        middle = centre[0] + 0.52 * radius * math.cos(turn), centre[1] + 0.52 * radius * squash * math.sin(turn)
        oval(canvas, middle, (0.5 * radius, 2.0 * radius / petals), rgb(colour) * canvas.rng.uniform(0.76, 1.05), turn)
    oval(canvas, centre, (0.26 * radius, 0.26 * radius * squash), eye)


def _spike(canvas: Canvas, tip: Point, colour: str, length: float, width: float) -> None:
    rng = canvas.rng
    for share in np.linspace(0, 1, 46):
        half = width * (0.2 + 0.8 * share**0.6)
        floret = mix(colour, "#fbf0f4", 0.3 * (1 - share) * rng.uniform()) * rng.uniform(0.6, 1.15)
        canvas.disc((tip[0] + rng.uniform(-0.7, 0.7) * half, tip[1] - share * length), 0.5 * half, floret)


def _hollyhock(canvas: Canvas, tip: Point) -> None:
    colour = ("#f08cb4", "#fbe3ea", "#d8467c")[canvas.rng.integers(3)]
    for row in range(8):
        centre = tip[0] + (-1) ** row * 0.004 * row, tip[1] - 0.062 * row
        _bloom(canvas, centre, min(0.018 + 0.009 * row, 0.052), colour, "#f5dc7a")


def _tulip(canvas: Canvas, tip: Point) -> None:
    colour = rgb(("#e8303a", "#f8cc30", "#f278a8")[canvas.rng.integers(3)])
    for side, tone in ((0, 0.65), (-1, 0.85), (1, 1.05)):
        oval(canvas, (tip[0] + 0.011 * side, tip[1]), (0.016, 0.034), colour * tone, -0.12 * side)


def _plant(canvas: Canvas, head: Head, stems: int) -> None:
    rng, middle = canvas.rng, canvas.width / 2
    spread = rng.permutation(np.linspace(-1, 1, stems))
    tips = [(middle + 0.2 * aside, (canvas.height - 0.065) * rng.uniform(0.62, 1.0)) for aside in spread]
    for x, y in tips:
        knee = middle + 0.8 * (x - middle), 0.45 * y
        canvas.line((middle + 0.3 * (x - middle), 0), knee, 0.008, _green(canvas) * 0.7)
        canvas.line(knee, (x, y), 0.007, _green(canvas))
    for _ in range(round(130 * canvas.height)):
        aside, up = rng.uniform(-1, 1), rng.uniform() ** 1.5
        centre = middle + 0.2 * aside * (1 - 0.2 * up), 0.03 + 0.52 * canvas.height * up
        turn = TAU / 4 - aside + rng.normal(0, 0.35)
        oval(canvas, centre, (0.058, 0.015), _green(canvas) * (0.6 + 0.5 * up), turn)
    for tip in tips:
        head(canvas, tip)


def _spray(canvas: Canvas, tint: tuple[float, float, float], colour: str = "", count: int = 0, size: float = 0) -> None:
    plants._spray(canvas, 0.085, None)
    canvas.colour *= np.array(tint, np.float32)
    for number in range(count):
        out, turn = 0.42 * math.sqrt((number + 0.5) / count), 2.4 * number + canvas.rng.uniform(0, 0.7)
        petal = mix(colour, "#fff6f4", canvas.rng.uniform(0, 0.25))
        centre = 0.5 + out * math.cos(turn), 0.5 + out * math.sin(turn)
        _bloom(canvas, centre, size * canvas.rng.uniform(0.8, 1.2), petal, mix(colour, "#c98a2a", 0.6))


def _flower(height_m: float, stems: int, head: Head) -> tuple[float, Callable[[Canvas], None]]:
    return height_m, partial(_plant, head=head, stems=stems)


PLANTS = {
    "hollyhock": _flower(1.5, 3, _hollyhock),
    "delphinium": _flower(1.25, 5, partial(_spike, colour="#4f6fe8", length=0.4, width=0.04)),
    "lupin": _flower(0.95, 6, partial(_spike, colour="#d860b8", length=0.28, width=0.036)),
    "coneflower": _flower(0.8, 11, partial(_bloom, radius=0.052, colour="#ffc526", eye="#54321a", petals=11)),
    "poppy": _flower(0.65, 9, partial(_bloom, radius=0.044, colour="#f03a2c", eye="#2c2422")),
    "daisy": _flower(0.5, 15, partial(_bloom, radius=0.036, colour="#ffffff", eye="#f2bc22", petals=12)),
    "lavender": _flower(0.48, 24, partial(_spike, colour="#8f6ee0", length=0.1, width=0.013)),
    "tulip": _flower(0.42, 9, _tulip),
}
"""Each one's height and paint, tallest first."""
SPRAYS = {
    "lime": partial(_spray, tint=(1.1, 1.1, 0.9)),
    "oak": partial(_spray, tint=(0.75, 0.9, 0.9)),
    "cherry": partial(_spray, tint=(1.2, 1.1, 1), colour="#f7a6c6", count=95, size=0.037),
    "may": partial(_spray, tint=(1, 1.05, 1), colour="#fffaf0", count=60, size=0.034),
    "rose": partial(_spray, tint=(0.8, 0.95, 0.9), colour="#e83462", count=13, size=0.065),
    "lilac": partial(_spray, tint=(0.8, 0.95, 1), colour="#9f7fe8", count=48, size=0.042),
}
"""Each is painted on a square metre."""
