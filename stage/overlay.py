"""The mood, the captions, and at the end the score, along the foot of a video. The board has the top."""

import textwrap
from collections.abc import Sequence
from functools import lru_cache

import bpy
from mathutils import Matrix

from ..emotion_model.mood import AXES, Mood
from ..session.captions import Caption
from .card import Card, Shape, box

_DEPTH_M = 0.07
_WIDTH, _HEIGHT = 960, 540
"""The layout's units, whatever the video's size."""
_BAR_LEFT, _BAR_RIGHT = 122, 226
_CAPTION_SIZE, _CAPTION_LINE, _CAPTION_WIDTH = 25, 27, 600
_MOST_CAPTIONS, _MOST_LINES = 2, 2
"""Of each kind at once, and in each."""
_box = lru_cache(1024)(box)


class Overlay:
    def __init__(self, collection: bpy.types.Collection, camera: bpy.types.Object) -> None:
        self._card, self._camera = Card("Overlay", collection), camera
        self._lines: dict[str, list[str]] = {}

    def draw(self, mood: Mood | None, status: str, closing_words: str, captions: Sequence[Caption]) -> None:
        """With no mood, there are only the captions."""
        card, shapes = self._card, []
        if mood is not None:
            shapes += [
                _box(14, 14, 292, 146, "ground", 0, radius=9),
                card.text(mood.description.capitalize(), 28, 117, 26),
                card.text(status, 28, 25, 19, "pale"),
            ]
            for row, (axis, value) in enumerate(zip(AXES, mood, strict=True)):
                shapes += self._bar(axis, round(value, 2), 92 - 21 * row)
        if has_closing := mood is not None and closing_words:
            shapes.append(_box(918 - card.width(closing_words, 30), 14, 946, 62, "ground", 0, radius=9))
            shapes.append(card.text(closing_words, 932, 28, 30, align=1.0))
        shapes += self._captions(captions, _WIDTH / 2 if mood is None else 626, 70 if has_closing else 14)
        unit = _DEPTH_M * self._camera.data.sensor_width / self._camera.data.lens / _WIDTH
        corner = Matrix.Translation((-unit * _WIDTH / 2, -unit * _HEIGHT / 2, -_DEPTH_M))
        card.object.matrix_world = self._camera.matrix_world @ corner @ Matrix.Diagonal((unit, unit, 0.02, 1.0))
        card.draw(shapes, self._camera.matrix_world)

    def _bar(self, axis: str, value: float, y: float) -> list[Shape]:
        middle = (_BAR_LEFT + _BAR_RIGHT) / 2
        end = middle + value * (_BAR_RIGHT - middle)
        return [
            self._card.text(axis, 28, y, 19, "pale"),
            _box(_BAR_LEFT, y, _BAR_RIGHT, y + 10, "track"),
            _box(min(middle, end), y, max(middle, end), y + 10, axis, 2),
            _box(middle - 0.75, y - 2, middle + 0.75, y + 12, "white", 3),
            self._card.text(f"{value:+z.2f}", 280, y, 19, align=1.0),
        ]

    def _captions(self, captions: Sequence[Caption], middle: float, y: float) -> list[Shape]:
        """What is heard, and above it the tags, dark on yellow."""
        shapes = []
        for is_tag, (ground, ink) in ((False, ("ground", "white")), (True, ("tag", "ground"))):
            for caption in [one for one in reversed(captions) if one.is_tag == is_tag][:_MOST_CAPTIONS]:
                lines = self._wrapped(caption.text)
                half = max(self._card.width(line, _CAPTION_SIZE) for line in lines) / 2 + 14
                top = y + 12 + _CAPTION_LINE * len(lines)
                shapes.append(_box(middle - half, y, middle + half, top, ground, 0, radius=9))
                for row, line in enumerate(lines, 1):
                    shapes.append(self._card.text(line, middle, top + 1 - _CAPTION_LINE * row, _CAPTION_SIZE, ink, 0.5))
                y = top + 6
        return shapes

    def _wrapped(self, text: str) -> list[str]:
        """Narrowed until it fits, since a letter in one script is twice as wide as in another."""
        characters = 64
        while text not in self._lines:
            lines = textwrap.wrap(text, characters)
            lines[_MOST_LINES - 1 :] = [
                line + "…" * (len(lines) > _MOST_LINES) for line in lines[_MOST_LINES - 1 :][:1]
            ]
            if characters <= 8 or max(self._card.width(line, _CAPTION_SIZE) for line in lines) <= _CAPTION_WIDTH:
                self._lines[text] = lines
            characters -= 4
        return self._lines[text]
