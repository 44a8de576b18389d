"""Lays a Page out on as many sheets as its text needs, and paints them."""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...base.errors import InputError
from ...base.page import BACK, MOST_CHOICES, Page
from ...study.questionnaires.figures import draw_figure
from .canvas import Box, Canvas, Colour
from .shaping import runs_right_to_left, width_of
from .wrapping import words_of, wrapped

WIDTH, HEIGHT = 1536, 1024
NEXT, PREVIOUS = -2, -3
"""What the buttons that leaf through a long text do."""
FOOTER = Box(400, 900, 736, 88)
GROUND, _BUTTON, _ACCENT = (24, 33, 45), (58, 74, 94), (32, 104, 186)
_WHITE, _PALE = (255, 255, 255), (190, 208, 224)
_BODY = Box(64, 40, WIDTH - 128, 836)
_CORNER_BUTTON_WIDTH, _GAP, _PADDING, _LEADING = 320, 16, 18, 1.42
_HEADING, _QUESTION, _TITLE, _PROSE, _SMALL = 72, 60, 46, 44, 38
"""Sizes of type, in pixels. A pixel stands about a millimetre high."""
_LABEL_SIZES = (48, 44, 40, 36, 32, 28, 24, 20, 16)
_MOST_FIGURES, _LARGEST_FIGURE = 7, 236


class Button(NamedTuple):
    answer: int
    """A choice's index, BACK, NEXT or PREVIOUS."""
    box: Box
    figure: Box | None = None
    """Pointing at the figure is pointing at its button."""
    key: str = ""

    def holds(self, x: float, y: float) -> bool:
        return self.box.grown(_GAP / 2 - 1).holds(x, y) or bool(self.figure and self.figure.holds(x, y))


class _Line(NamedTuple):
    text: str
    size: float
    colour: Colour = _WHITE
    align: float = 0.5
    right_to_left: bool = False

    @property
    def height(self) -> float:
        return self.size * _LEADING


def _lines(text: str, size: float, width: float, colour: Colour = _WHITE, *, centred: bool = True) -> list[_Line]:
    lines = []
    for paragraph in text.strip().replace("\t", " ").splitlines():
        turned = runs_right_to_left(paragraph)
        align = 0.5 if centred else float(turned)
        lines += [
            _Line(line, size if line else size / 2, colour, align, turned) for line in wrapped(paragraph, size, width)
        ]
    return lines


def _height(lines: Sequence[_Line]) -> float:
    return sum(line.height for line in lines)


def _fitted(text: str, size: int, width: float, height: float, colour: Colour = _WHITE) -> list[_Line]:
    """In smaller type if need be."""
    for smaller in range(size, 12, -2):
        if _height(lines := _lines(text, smaller, width, colour)) <= height:
            break
    return lines


def _write(canvas: Canvas, lines: Sequence[_Line], box: Box, down: float = 0.5) -> None:
    top = box.top + down * (box.height - _height(lines))
    for line in lines:
        canvas.line(line.text, box._replace(top=top, height=line.height), *line[1:])
        top += line.height


class Layout:
    """With `keys`, a choice that is not a number shows the digit that picks it."""

    def __init__(self, page: Page, *, keys: bool) -> None:
        if len(page.choices) > MOST_CHOICES:
            raise InputError(f"The page {page.title!r} has {len(page.choices)} choices. Give {MOST_CHOICES} at most.")
        self._page, self._shows_keys = page, keys
        self._turned = runs_right_to_left(" ".join((page.text, page.title, *page.choices)))
        has_text = bool(page.text.strip() or page.hint.strip())
        self._title = _fitted(page.title, _TITLE, _BODY.width, 110, _PALE) if has_text else []
        top = _BODY.top + _height(self._title) + (36 if self._title else 0)
        self._ends = [_fitted(end, _SMALL + 2, _BODY.width * 0.42, 114, _PALE) for end in page.ends]
        self._choices, self._labels = self._arranged(_BODY.bottom - top - 200)
        tops = [box.top for button in self._choices for box in (button.box, button.figure) if box]
        self._whole = _BODY._replace(top=top, height=_BODY.bottom - top)
        self._last = self._whole._replace(height=min(tops, default=_BODY.bottom + _GAP) - _GAP - top)
        self._is_prose = False
        self._texts = self._paged() if has_text else [_fitted(page.title, _HEADING, *self._last[2:])]

    @property
    def sheets(self) -> int:
        return len(self._texts)

    def buttons(self, sheet: int) -> list[Button]:
        start = Box(_BODY.left, FOOTER.top, _CORNER_BUTTON_WIDTH, FOOTER.height)
        end = start._replace(left=_BODY.right - start.width)
        backwards = [Button(PREVIOUS if sheet else BACK, self._mirrored(start))] if sheet or self._page.back else []
        return backwards + (self._choices if sheet == self.sheets - 1 else [Button(NEXT, self._mirrored(end))])

    def picture(self, sheet: int) -> NDArray[np.uint8]:
        canvas, is_last = Canvas(WIDTH, HEIGHT, GROUND), sheet == self.sheets - 1
        if self._title:
            _write(canvas, self._title, _BODY, 0.0)
            canvas.box(_BODY._replace(top=self._whole.top - 26, height=3), _BUTTON, 1)
        _write(canvas, self._texts[sheet], self._last if is_last else self._whole, 0.0 if self._is_prose else 0.5)
        for button in self.buttons(sheet):
            if button.answer >= 0:
                self._paint_choice(canvas, button)
            else:
                self._paint_corner(canvas, button, sheet)
        if is_last and self._choices:
            for end, button, align in zip(self._ends, (self._choices[0], self._choices[-1]), (0.0, 1.0), strict=False):
                under = _BODY._replace(top=button.box.bottom + 8)
                _write(canvas, [line._replace(align=abs(self._turned - align)) for line in end], under, 0.0)
        return canvas.pixels

    def _paged(self) -> list[list[_Line]]:
        page, width = self._page, _BODY.width
        hint = _lines(page.hint, _SMALL + 2, width, _PALE)
        hint += [_Line("", 12)] * bool(hint and page.text)
        for size in (_QUESTION, _QUESTION - 8, _PROSE):
            lines = _lines(page.text, size, width)
            if len(lines) <= 3 and _height(hint + lines) <= self._last.height:
                return [hint + lines]
        self._is_prose = True
        rest, sheets = hint + _lines(page.text, _PROSE, width, centred=False), []
        while _height(rest) > self._last.height:
            heights = np.cumsum([line.height for line in rest])
            # The choices never stand alone: the last lines stay with them.
            count = max(1, min(int(np.searchsorted(heights, self._whole.height, "right")), len(rest) - 2))
            sheets.append(rest[:count])
            rest = rest[count + (count < len(rest) and not rest[count].text) :]
        return [*sheets, rest]

    def _arranged(self, most_height: float) -> tuple[list[Button], list[list[_Line]]]:
        """In the largest type at which no word is broken: a row if that fits, and else a list."""
        page, count = self._page, len(self._page.choices)
        if not count:
            return [], []
        bottom = _BODY.bottom - max((_height(end) + 8 for end in self._ends), default=0.0)
        for size, columns in self._grids():
            rows = math.ceil(count / columns)
            width = min((_BODY.width + _GAP) / columns - _GAP, 620 if rows == 1 and not page.ends else 1200)
            room = width - 2 * (_PADDING if width > 200 else 6) - (48 if rows > 1 else 0)
            labels = [_lines(label, size, room) for label in page.choices]
            height = max(max(map(_height, labels)) + _PADDING * (3 if rows == 1 else 1), 120 if rows == 1 else 68)
            words = (word.strip() for label in page.choices for word in words_of(label))
            is_whole = rows > 1 or all(width_of(word, size) <= room for word in words)
            if is_whole and max(map(len, labels)) <= 3 and rows * (height + _GAP) <= most_height:
                break
        left = _BODY.middle[0] - (columns * (width + _GAP) - _GAP) / 2
        top = bottom - rows * (height + _GAP) + _GAP
        boxes = [
            self._mirrored(Box(left + at // rows * (width + _GAP), top + at % rows * (height + _GAP), width, height))
            for at in range(count)
        ]
        keys = self._keys()
        return [Button(at, box, self._figure_over(at, box), keys[at]) for at, box in enumerate(boxes)], labels

    def _grids(self) -> Iterator[tuple[int, int]]:
        """Sizes of type, and numbers of columns. A scale with figures or ends has to be a row."""
        count, is_scale = len(self._page.choices), self._page.figure or self._page.ends
        yield from ((size, count) for size in _LABEL_SIZES if is_scale or size >= 36)
        if not is_scale:
            yield from ((size, columns) for size in _LABEL_SIZES[1:] for columns in (1, 2))

    def _keys(self) -> list[str]:
        """Numbers are picked by themselves, and words by their place."""
        labels = self._page.choices
        if all(label.isdecimal() and len(label) < 3 for label in labels):
            numbers = [int(label) for label in labels]
        else:
            numbers = list(range(1, len(labels) + 1))
        return [str(number) if number < 10 else "0" * (number == 10 and 0 not in numbers) for number in numbers]

    def _figure_over(self, at: int, box: Box) -> Box | None:
        """A long scale has a figure on every second step."""
        count = len(self._page.choices)
        step = 2 if count > _MOST_FIGURES and count % 2 else 1
        if not self._page.figure or at % step:
            return None
        size = min(_LARGEST_FIGURE, round(step * box.width))
        return Box(round(box.middle[0] - size / 2), round(box.top - size - 10), size, size)

    def _mirrored(self, box: Box) -> Box:
        """Choices run the way that the text does."""
        return box._replace(left=WIDTH - box.right) if self._turned else box

    def _paint_choice(self, canvas: Canvas, button: Button) -> None:
        page, box = self._page, button.box
        canvas.box(box, _ACCENT if button.answer == page.chosen or len(page.choices) == 1 else _BUTTON)
        _write(canvas, self._labels[button.answer], box)
        if self._shows_keys and len(page.choices) > 1 and not page.choices[button.answer].isdecimal():
            corner = Box(box.left + 10, box.top + 6, box.width - 20, 26)
            canvas.line(button.key, corner, 22, _PALE, float(self._turned), False)
        if button.figure:
            value = 2 * button.answer / max(len(page.choices) - 1, 1) - 1
            figure = _figure(page.figure, value, round(button.figure.width))
            canvas.paint(round(button.figure.left), round(button.figure.top), figure[..., 3], figure[..., :3] * 255)

    def _paint_corner(self, canvas: Canvas, button: Button, sheet: int) -> None:
        """Leafing takes no words, so it needs no translation."""
        box, is_next = button.box, button.answer == NEXT
        canvas.box(box, _ACCENT if is_next else _BUTTON)
        way = 1 if is_next != self._turned else -1
        canvas.chevron(box.middle[0] + way * (box.width / 2 - 40), box.middle[1], 24, way, _WHITE)
        label = {BACK: self._page.back, NEXT: f"{sheet + 1} / {self.sheets}"}.get(button.answer, "")
        room = box._replace(left=box.left + (12 if way > 0 else 64), width=box.width - 76)
        _write(canvas, _fitted(label, _SMALL, room.width, room.height), room)


def footer_picture(text: str) -> NDArray[np.uint8]:
    box = FOOTER._replace(left=0, top=0)
    canvas = Canvas(round(box.width), round(box.height), GROUND)
    _write(canvas, _fitted(text, _SMALL + 2, box.width - 16, box.height, _PALE), box)
    return canvas.pixels


@lru_cache(maxsize=32)
def _figure(axis: str, value: float, size: int) -> NDArray[np.float32]:
    return draw_figure(axis, value, size)[::-1]
