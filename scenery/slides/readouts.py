"""The timer and the slide counter: a sheet of signs, and cells that each show one of them."""

from functools import cache
from itertools import pairwise

import numpy as np

from ..auditorium.plan import DISPLAY_BLACK, LECTERN_STRIP, TIMER, Panel
from ..canvas import Canvas, Point
from ..model import Part, grid_triangles
from ..pixels import encode_png, to_bytes

SIGNS = " 0123456789:+/@"
"""The last is a little clock."""
INKS = {"white": "#f2f6f8", "amber": "#ffb020", "red": "#ff4033"}
WARNING_S = 30
TIMER_CELLS, COUNTER_CELLS = 6, 7
_LONGEST_S = 99 * 60 + 59
_CELL = 1.0, 1.5
_CELL_PIXELS = 96, 144
_TIMER_WIDTHS = 1.0, 0.8, 0.8, 0.4, 0.8, 0.8
_COUNTER_WIDTHS = (0.8,) * COUNTER_CELLS

Sign = tuple[str, str]
"""One of SIGNS, and one of INKS."""


def timer_signs(seconds_left: int) -> list[Sign]:
    minutes, seconds = divmod(min(abs(seconds_left), _LONGEST_S), 60)
    ink = "red" if seconds_left < 0 else "amber" if seconds_left <= WARNING_S else "white"
    text = f"{'+' * (seconds_left < 0)}{minutes}:{seconds:02}"
    return [(sign, ink) for sign in (text if len(text) == TIMER_CELLS else "@" + text.rjust(TIMER_CELLS - 1))]


def counter_signs(number: int, count: int) -> list[Sign]:
    spaced = f"{number} / {count}"
    return [(sign, "white") for sign in (spaced if count < 100 else spaced.replace(" ", "")).ljust(COUNTER_CELLS)]


def offset_to(sign: Sign) -> Point:
    """On the sheet, from the blank that a cell shows at first."""
    return SIGNS.index(sign[0]) / len(SIGNS), list(INKS).index(sign[1]) / len(INKS)


def readouts() -> tuple[Part, list[list[int]]]:
    """Both timers and the counter, and the vertices of each cell: the timer's cells and then the counter's."""
    rows = (
        (TIMER, 0.5, _TIMER_WIDTHS, 0),
        (LECTERN_STRIP, 1.0, _TIMER_WIDTHS, 0),
        (LECTERN_STRIP, 0.0, _COUNTER_WIDTHS, TIMER_CELLS),
    )
    vertices: list[tuple[float, ...]] = []
    uvs: list[Point] = []
    cells: list[list[int]] = [[] for _ in range(TIMER_CELLS + COUNTER_CELLS)]
    for panel, align, widths, first_cell in rows:
        for cell, (left, right) in enumerate(_edges(panel, align, widths)):
            cells[first_cell + cell] += range(len(vertices), len(vertices) + 4)
            for up in (-0.5, 0.5):
                vertices += [panel.at(x, up * panel.height_m) for x in (left, right)]
                uvs += [((0.5 + side * widths[cell]) / len(SIGNS), (0.5 + up) / len(INKS)) for side in (-0.5, 0.5)]
    triangles = np.concatenate([grid_triangles(2, 2) + first for first in range(0, len(vertices), 4)])
    return Part("Readouts", np.array(vertices), triangles, np.array(uvs, np.float32), _sheet()), cells


def _edges(panel: Panel, align: float, widths: tuple[float, ...]) -> list[Point]:
    edges = np.cumsum((0.0, *widths)) * panel.height_m / _CELL[1]
    return list(pairwise(edges - panel.width_m / 2 + align * (panel.width_m - edges[-1])))


def _arc(x: float, y: float, across: float, up: float, start_deg: float = 0, end_deg: float = 360) -> list[Point]:
    angles = np.radians(np.linspace(start_deg, end_deg, 17))
    return list(zip(x + across * np.cos(angles), y + up * np.sin(angles), strict=True))


def _strokes() -> dict[str, list[list[Point]]]:
    """Round each sign's middle. A digit is 1 high."""
    six = [_arc(0, -0.22, 0.26, 0.28), [(-0.23, -0.09), (0.1, 0.5)]]
    return {
        " ": [],
        "0": [_arc(0, 0.22, 0.26, 0.28, 0, 180) + _arc(0, -0.22, 0.26, 0.28, 180, 360) + [(0.26, 0.22)]],
        "1": [[(-0.18, 0.32), (0.06, 0.5), (0.06, -0.5)]],
        "2": [[*_arc(0, 0.25, 0.25, 0.25, 165, -35), (-0.25, -0.5), (0.26, -0.5)]],
        "3": [_arc(-0.01, 0.27, 0.23, 0.23, 155, -95), _arc(-0.01, -0.23, 0.26, 0.27, 95, -155)],
        "4": [[(0.14, -0.5), (0.14, 0.5), (-0.28, -0.22), (0.28, -0.22)]],
        "5": [[(0.22, 0.5), (-0.17, 0.5), *_arc(-0.02, -0.19, 0.28, 0.31, 132, -145)]],
        "6": six,
        "7": [[(-0.25, 0.5), (0.26, 0.5), (-0.1, -0.5)]],
        "8": [_arc(0, 0.27, 0.22, 0.23), _arc(0, -0.23, 0.26, 0.27)],
        "9": [[(-x, -y) for x, y in stroke] for stroke in six],
        ":": [_arc(0, 0.22, 0.02, 0.02), _arc(0, -0.22, 0.02, 0.02)],
        "+": [[(-0.25, 0), (0.25, 0)], [(0, -0.25), (0, 0.25)]],
        "/": [[(-0.18, -0.5), (0.18, 0.5)]],
        "@": [_arc(0, 0, 0.36, 0.36, 0, 180), _arc(0, 0, 0.36, 0.36, 180, 360), [(0, 0.2), (0, 0), (0.13, -0.1)]],
    }


@cache
def _sheet() -> bytes:
    shape = len(INKS) * _CELL_PIXELS[1], len(SIGNS) * _CELL_PIXELS[0]
    canvas = Canvas(len(SIGNS) * _CELL[0], len(INKS) * _CELL[1], shape, np.random.default_rng(0))
    canvas.fill(DISPLAY_BLACK)
    for sign, strokes in _strokes().items():
        for row, ink in enumerate(INKS.values()):
            x, y = (SIGNS.index(sign) + 0.5) * _CELL[0], (row + 0.5) * _CELL[1]
            for (x0, y0), (x1, y1) in (pair for stroke in strokes for pair in pairwise(stroke)):
                canvas.line((x + x0, y + y0), (x + x1, y + y1), 0.07 if sign == "@" else 0.13, ink)
    return encode_png(to_bytes(canvas.colour))
