"""Draws a short talk about giving talks."""

import math
from collections.abc import Iterator, Sequence

from PIL import Image, ImageDraw, ImageFont

from .store import HEIGHT, WIDTH, Slide

INK, PAPER, TEAL, AMBER, MIST, SLATE = "#14293d", "#f8f5ee", "#17828a", "#f2a93b", "#dde5e3", "#4b5f70"
_OVERSAMPLING = 2
Point = tuple[float, float]


class _Page:
    """Measured in the finished slide's pixels, from the top left."""

    def __init__(self, title: str, ground: str) -> None:
        self._title = title
        self._picture = Image.new("RGB", (WIDTH * _OVERSAMPLING, HEIGHT * _OVERSAMPLING), ground)
        self._pen = ImageDraw.Draw(self._picture)

    def text(self, words: str, x: float, y: float, size: int, colour: str, anchor: str = "lm", bold: int = 0) -> None:
        font = ImageFont.load_default(size * _OVERSAMPLING)
        self._pen.text((x * _OVERSAMPLING, y * _OVERSAMPLING), words, colour, font, anchor, stroke_width=bold)

    def box(self, left: float, top: float, right: float, bottom: float, colour: str, radius: float = 0) -> None:
        edges = [round(edge * _OVERSAMPLING) for edge in (left, top, right, bottom)]
        self._pen.rounded_rectangle(edges, round(radius * _OVERSAMPLING), colour)

    def disc(self, x: float, y: float, radius: float, colour: str) -> None:
        self._pen.ellipse([edge * _OVERSAMPLING for edge in (x - radius, y - radius, x + radius, y + radius)], colour)

    def line(self, points: Sequence[Point], width: int, colour: str) -> None:
        self._pen.line([(x * _OVERSAMPLING, y * _OVERSAMPLING) for x, y in points], colour, width * _OVERSAMPLING)
        for x, y in points:
            self.disc(x, y, width / 2, colour)

    def slide(self) -> Slide:
        return Slide(self._picture.reduce(_OVERSAMPLING), self._title)


def _headed(title: str, *points: str) -> _Page:
    page = _Page(title, PAPER)
    page.box(0, 0, 28, HEIGHT, TEAL)
    page.text(title, 110, 135, 96, INK, bold=3)
    page.box(112, 222, 272, 232, AMBER)
    for row, point in enumerate(points):
        page.disc(126, 382 + 140 * row, 13, TEAL)
        page.text(point, 168, 380 + 140 * row, 62, INK, bold=1)
    return page


def _audience(page: _Page, x: float, y: float, scale: float, colour: str, chosen: str) -> None:
    """Rows of seats round a speaker at (x, y), who looks at three of them."""
    looked_at = (1, 0), (3, 4), (2, 6)
    places = {}
    for row in range(4):
        for seat in range(5 + row):
            angle, radius = math.radians(-40 + 80 * seat / (4 + row)), (215 + 72 * row) * scale
            places[row, seat] = x + radius * math.sin(angle), y - radius * math.cos(angle)
            page.disc(*places[row, seat], 23 * scale, colour)
    for key in looked_at:
        page.line([(x, y), places[key]], 5, chosen)
        page.disc(*places[key], 27 * scale, chosen)
    page.disc(x, y, 36 * scale, AMBER)


def _cover() -> _Page:
    page = _Page("How to hold a room", INK)
    _audience(page, 1250, 690, 0.95, "#27506a", AMBER)
    page.text("How to", 110, 305, 140, PAPER, bold=5)
    page.text("hold a room", 110, 460, 140, PAPER, bold=5)
    page.box(116, 585, 336, 597, AMBER)
    page.text("Eyes, body and voice", 112, 675, 66, "#9fd3d4", bold=1)
    return page


def _message() -> _Page:
    page = _headed("Bring one idea")
    steps = ("Why", "it matters"), ("What", "you found"), ("How", "to use it")
    for place, (word, rest) in enumerate(steps):
        left = 112 + 480 * place
        page.box(left, 310, left + 420, 690, (INK, TEAL, INK)[place], 28)
        page.text(word, left + 210, 455, 116, PAPER, "mm", 3)
        page.text(rest, left + 210, 580, 60, PAPER, "mm", 1)
        if place:
            page.line([(left - 40, 478), (left - 20, 500), (left - 40, 522)], 10, AMBER)
    page.text("Can you say it in one breath?", 112, 790, 60, SLATE, bold=1)
    return page


def _eyes() -> _Page:
    page = _headed("Look at people", "One thought, one face", "Reach the back and sides", "Only glance at the slides")
    _audience(page, 1245, 730, 0.92, "#c3d0cf", TEAL)
    return page


def _body() -> _Page:
    page = _headed("Stand open", "Plant both feet", "Let your hands be seen", "Face the room")
    page.disc(1230, 520, 290, MIST)
    page.disc(1230, 335, 48, INK)
    for side in (-1, 1):
        page.line([(1230 + 29 * side, 570), (1230 + 48 * side, 745)], 48, INK)
        page.line([(1230 + 48 * side, 422), (1230 + 112 * side, 510), (1230 + 200 * side, 472)], 36, TEAL)
    page.box(1172, 398, 1288, 580, TEAL, 26)
    return page


def _voice() -> _Page:
    page = _headed("Let your voice move", "Speak to the last row", "Vary pitch and pace", "Pause after a key point")
    for bar in (*range(10), *range(15, 23)):
        phrase = math.sin(math.pi * ((bar + 0.7) / 10.6 if bar < 10 else (bar - 14.3) / 8.6))
        half = 14 + 175 * phrase * (0.72 + 0.28 * math.sin(2.4 * bar))
        page.box(950 + 25 * bar, 510 - half, 965 + 25 * bar, 510 + half, TEAL, 7)
    page.line([(1205, 640), (1205, 660), (1310, 660), (1310, 640)], 8, AMBER)
    page.text("pause", 1258, 715, 52, SLATE, "mm", 1)
    return page


def _close() -> _Page:
    page = _Page("End on your idea", INK)
    page.text("End on your idea", 800, 300, 140, PAPER, "mm", 5)
    page.box(690, 415, 910, 427, AMBER)
    page.text("Say it once more. Stop. Look up.", 800, 530, 70, "#9fd3d4", "mm", 1)
    page.text("Thank you", 800, 715, 84, AMBER, "mm", 2)
    return page


def slides() -> Iterator[Slide]:
    return (draw().slide() for draw in (_cover, _message, _eyes, _body, _voice, _close))
