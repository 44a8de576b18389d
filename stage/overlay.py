"""The mood, and at the end the score, in the lower corners of a video. The board has the top."""

import bpy
from mathutils import Matrix

from ..emotion_model.mood import AXES, Mood
from .card import Card, Shape, box

_DEPTH_M = 0.07
_WIDTH, _HEIGHT = 960, 540
"""The layout's units, whatever the video's size."""
_BAR_LEFT, _BAR_RIGHT = 122, 226


class MoodOverlay:
    def __init__(self, collection: bpy.types.Collection, camera: bpy.types.Object) -> None:
        self._card, self._camera = Card("Overlay", collection), camera

    def draw(self, mood: Mood, caption: str, closing_words: str) -> None:
        card = self._card
        shapes = [
            box(14, 14, 292, 146, "ground", 0, radius=9),
            card.text(mood.description.capitalize(), 28, 117, 26),
            card.text(caption, 28, 25, 19, "pale"),
        ]
        for row, (axis, value) in enumerate(zip(AXES, mood, strict=True)):
            shapes += self._bar(axis, value, 92 - 21 * row)
        if closing_words:
            shapes.append(box(918 - card.width(closing_words, 30), 14, 946, 62, "ground", 0, radius=9))
            shapes.append(card.text(closing_words, 932, 28, 30, align=1.0))
        unit = _DEPTH_M * self._camera.data.sensor_width / self._camera.data.lens / _WIDTH
        corner = Matrix.Translation((-unit * _WIDTH / 2, -unit * _HEIGHT / 2, -_DEPTH_M))
        card.object.matrix_world = self._camera.matrix_world @ corner @ Matrix.Diagonal((unit, unit, 0.02, 1.0))
        card.draw(shapes, self._camera.matrix_world)

    def _bar(self, axis: str, value: float, y: float) -> list[Shape]:
        middle = (_BAR_LEFT + _BAR_RIGHT) / 2
        end = middle + value * (_BAR_RIGHT - middle)
        return [
            self._card.text(axis, 28, y, 19, "pale"),
            box(_BAR_LEFT, y, _BAR_RIGHT, y + 10, "track"),
            box(min(middle, end), y, max(middle, end), y + 10, axis, 2),
            box(middle - 0.75, y - 2, middle + 0.75, y + 12, "white", 3),
            self._card.text(f"{value:+z.2f}", 280, y, 19, align=1.0),
        ]
