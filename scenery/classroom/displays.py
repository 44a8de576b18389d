"""What is written and pinned up in the classroom: the lesson on the whiteboard, posters, pupils' work and the clock."""

import math
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from ..auditorium.paints import between, lay
from ..canvas import Canvas, Point
from ..model import TAU
from ..pixels import Colour, mix, ramp, rgb

BLUE, RED, GREEN, INK, ORANGE, PAPER = "#2456a8", "#c8352e", "#2c8a4b", "#26282e", "#e8912a", "#fbfaf4"


def scribble(canvas: Canvas, left: float, bottom: float, right: float, top: float, pitch: float, ink: Colour) -> None:
    """Lines of handwriting, too small to read."""
    for y in np.arange(top, bottom, -pitch):
        x, end = left, right - canvas.rng.uniform(0, 0.25) * (right - left)
        while x < end - pitch:
            xs = np.arange(x, min(x + pitch * canvas.rng.uniform(0.8, 2.4), end), 0.2 * pitch)
            _stroke(
                canvas, list(zip(xs, y + pitch * canvas.rng.uniform(-0.2, 0.2, len(xs)), strict=True)), pitch / 11, ink
            )
            x = xs[-1] + 0.6 * pitch


def _stroke(canvas: Canvas, points: Sequence[Point], width: float, ink: Colour) -> None:
    for start, end in pairwise(points):
        canvas.line(start, end, width, ink)


def _arc(centre: Point, radius: float, start_deg: float = 0.0, end_deg: float = 360.0) -> list[Point]:
    angles = np.radians(np.linspace(start_deg, end_deg, 21))
    return [(centre[0] + radius * math.cos(angle), centre[1] + radius * math.sin(angle)) for angle in angles]


def _arrow(canvas: Canvas, start: Point, end: Point, ink: Colour) -> None:
    back = math.atan2(start[1] - end[1], start[0] - end[0])
    for tip in (
        start,
        *((end[0] + 0.06 * math.cos(back + turn), end[1] + 0.06 * math.sin(back + turn)) for turn in (-0.5, 0.5)),
    ):
        canvas.line(tip, end, 0.009, ink)


def lesson(canvas: Canvas) -> None:
    """For a board of 3 by 1.2 m."""
    canvas.fill("#fbfcfc")
    canvas.tone(1 - 0.035 * ramp(canvas.noise(0.5, 0.12, octaves=2), 0.1, 0.9))
    canvas.text("THE WATER CYCLE", (1.05, 1.08), 0.085, BLUE)
    canvas.line((0.4, 1.005), (1.7, 1.01), 0.008, BLUE)
    for y in (0.2, 0.14, 0.08):
        _stroke(canvas, [(x, y + 0.012 * math.sin(45 * x)) for x in np.arange(0.12, 1.0 - y / 2, 0.02)], 0.007, BLUE)
    _stroke(canvas, [(0.92, 0.2), (1.3, 0.25), (1.55, 0.45), (1.66, 0.37), (1.8, 0.52), (2.02, 0.2)], 0.009, GREEN)
    _stroke(canvas, _arc((0.24, 0.82), 0.07), 0.009, ORANGE)
    for inner, outer in zip(_arc((0.24, 0.82), 0.095)[::2], _arc((0.24, 0.82), 0.14)[::2], strict=True):
        canvas.line(inner, outer, 0.008, ORANGE)
    cloud = _arc((1.5, 0.79), 0.06, 270, 80) + _arc((1.62, 0.84), 0.1, 170, 10) + _arc((1.75, 0.79), 0.06, 110, -90)
    _stroke(canvas, [*cloud, cloud[0]], 0.008, INK)
    for x in np.arange(1.52, 1.8, 0.06):
        canvas.line((x, 0.68), (x - 0.025, 0.58), 0.007, BLUE)
    for start, end in (((0.5, 0.27), (0.56, 0.68)), ((0.72, 0.79), (1.36, 0.81)), ((1.5, 0.2), (1.05, 0.12))):
        _arrow(canvas, start, end, RED)
    for words, centre in (
        ("EVAPORATION", (0.88, 0.5)),
        ("CONDENSATION", (1.02, 0.88)),
        ("RAIN", (1.95, 0.64)),
        ("RIVERS", (1.55, 0.1)),
    ):
        canvas.text(words, centre, 0.048, INK)
    canvas.line((2.16, 0.08), (2.15, 1.12), 0.006, INK)
    for row, words in enumerate(
        ("TODAY", "LISTEN", "DRAW THE CYCLE", "LABEL EACH STEP", "", "HOMEWORK", "WHY IS THE SEA", "SALTY")
    ):
        ink = RED if words in ("TODAY", "HOMEWORK") else INK
        canvas.text(words, (2.22 + 0.024 * len(words), 1.06 - 0.125 * row), 0.048, ink)


def planets(canvas: Canvas) -> None:
    canvas.fill("#1b2550")
    for x, y in canvas.rng.uniform(0, 1, (70, 2)) * (canvas.width, canvas.height):
        canvas.disc((x, y), 0.003, "#c9d2f0")
    x, y = 0.2, 0.42 * canvas.height
    canvas.disc((-0.08, y), 0.24, "#ffc53d")
    colours = "#b5aba0", "#e6c58a", "#4f9be0", "#d9643c", "#dba879", "#e8d39c", "#9fdde3", "#4a6fe0"
    for radius, colour in zip((0.012, 0.022, 0.024, 0.017, 0.085, 0.066, 0.04, 0.038), colours, strict=True):
        canvas.disc((x + radius, y), radius, colour)
        x += 2 * radius + 0.04
    canvas.line((0.72, y - 0.03), (0.915, y + 0.03), 0.009, "#b9a470")
    canvas.text("OUR SOLAR SYSTEM", (canvas.width / 2, canvas.height - 0.09), 0.06, PAPER)


def islands(canvas: Canvas) -> None:
    """A map of nowhere."""
    inland = np.minimum(
        np.minimum(canvas.x, canvas.width - canvas.x), np.minimum(canvas.y, canvas.height - 0.1 - canvas.y)
    )
    height = canvas.noise(0.3, octaves=4) + 0.15 - ramp(inland, 0.2, 0.0)
    canvas.colour[:] = mix("#6fb0dc", "#c2e4f2", ramp(height, -0.5, 0.0))
    lay(canvas, ramp(height, 0.0, 0.03), mix("#9cc873", "#b98b55", ramp(height, 0.2, 0.8)))
    lay(canvas, 1 - between(canvas, inland, 0.02, 9), PAPER)
    canvas.text("COASTS AND ISLANDS", (canvas.width / 2, canvas.height - 0.06), 0.055, BLUE)


def motto(canvas: Canvas, lines: Sequence[str], ground: str) -> None:
    canvas.fill(PAPER)
    canvas.rect(0.02, 0.02, canvas.width - 0.02, canvas.height - 0.02, ground)
    size = (canvas.width - 0.1) / max(map(len, lines))
    for row, words in enumerate(lines):
        canvas.text(words, (canvas.width / 2, canvas.height * (1 - (row + 1) / (len(lines) + 1))), size, PAPER)


def pinboard(canvas: Canvas, title: str, ground: str) -> None:
    """Two rows of pupils' sheets, each with a drawing and some writing."""
    canvas.fill("#f2c744")
    canvas.rect(0.04, 0.04, canvas.width - 0.04, canvas.height - 0.04, ground)
    canvas.text(title, (canvas.width / 2, canvas.height - 0.15), 0.11, PAPER)
    columns = int((canvas.width - 0.1) / 0.32)
    for place in range(2 * columns):
        row, column = divmod(place, columns)
        x, y = np.array((canvas.width / 2 + 0.32 * (column - columns / 2) + 0.05, 0.1 + 0.38 * row))
        x, y = x + canvas.rng.uniform(-0.02, 0.02), y + canvas.rng.uniform(-0.02, 0.02)
        canvas.rect(x + 0.006, y - 0.008, x + 0.226, y + 0.3, rgb(ground) * 0.55)
        canvas.rect(x, y, x + 0.22, y + 0.31, (PAPER, PAPER, "#fdf0b8", PAPER, "#fbdfe4")[canvas.rng.integers(5)])
        for _ in range(4):
            start, end = canvas.rng.uniform((x + 0.05, y + 0.18), (x + 0.17, y + 0.26), (2, 2)).tolist()
            canvas.line(
                start,
                end,
                canvas.rng.uniform(0.015, 0.06),
                (BLUE, RED, GREEN, ORANGE, "#7cc0e8")[canvas.rng.integers(5)],
            )
        scribble(canvas, x + 0.02, y + 0.02, x + 0.21, y + 0.13, 0.03, INK)


def clock_face(canvas: Canvas) -> None:
    """At twenty to twelve."""
    radius = canvas.width / 2

    def at(share: float, turn: float) -> Point:
        return radius * (1 + share * math.sin(TAU * turn)), radius * (1 + share * math.cos(TAU * turn))

    canvas.fill(INK)
    canvas.disc(at(0, 0), 0.9 * radius, PAPER)
    for hour in range(12):
        canvas.line(at(0.8, hour / 12), at(0.7 if hour % 3 else 0.62, hour / 12), 0.009, INK)
    canvas.line(at(0, 0), at(0.45, 11.67 / 12), 0.016, INK)
    canvas.line(at(0, 0), at(0.7, 40 / 60), 0.011, INK)
    canvas.disc(at(0, 0), 0.012, RED)
