"""Flat drawings in a corner of the viewport."""

import math
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import Any

import bpy
import numpy as np

GROUND, EDGE = (0.06, 0.08, 0.11, 0.88), (1.0, 1.0, 1.0, 0.22)
Word = tuple[str, Any, Sequence[float]]
"""Text, the place of its middle, and its colour."""


class Picture:
    """Coloured triangles, which every graphics backend draws alike."""

    def __init__(self) -> None:
        self.corners: list[Any] = []
        self.colours: list[Sequence[float]] = []

    def polygon(self, points: Sequence[Any], colour: Sequence[float]) -> None:
        for pair in pairwise(points[1:]):
            self.corners += [tuple(points[0]), *map(tuple, pair)]
            self.colours += [colour] * 3

    def line(self, start: Any, end: Any, colour: Sequence[float], width: float = 1.2) -> None:
        along = end - start
        side = np.array((-along[1], along[0])) * width / 2 / max(math.hypot(*along), 1e-6)
        self.polygon((start - side, end - side, end + side, start + side), colour)

    def dot(self, centre: Any, radius: float, colour: Sequence[float]) -> None:
        angles = np.linspace(0.0, math.tau, 10, endpoint=False)
        self.polygon(list(centre + radius * np.column_stack([np.cos(angles), np.sin(angles)])), colour)


def show(
    pictures: Iterable[Picture],
    words: Iterable[Word],
    origin: Sequence[float],
    text_px: float = 11,
    *,
    centred: bool = True,
) -> None:
    import blf
    import gpu
    from gpu_extras.batch import batch_for_shader

    scale, shader = bpy.context.preferences.system.ui_scale or 1.0, gpu.shader.from_builtin("SMOOTH_COLOR")
    gpu.state.blend_set("ALPHA")
    for picture in pictures:
        corners = np.pad((np.array(picture.corners) + origin) * scale, ((0, 0), (0, 1))).astype(np.float32)
        batch_for_shader(shader, "TRIS", {"pos": corners, "color": np.array(picture.colours, np.float32)}).draw(shader)
    gpu.state.blend_set("NONE")
    blf.size(0, text_px * scale)
    for text, place, colour in words:
        x, y = np.add(place, origin) * scale
        blf.color(0, *colour)
        blf.position(0, x - centred * blf.dimensions(0, text)[0] / 2, y, 0)
        blf.draw(0, text)
