"""A picture to paint a page on. Places are pixels from its top left corner, and colours are sRGB bytes."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .shaping import ink_of, width_of

Colour = tuple[int, int, int]


class Box(NamedTuple):
    left: float
    top: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.left + self.width

    @property
    def bottom(self) -> float:
        return self.top + self.height

    @property
    def middle(self) -> tuple[float, float]:
        return self.left + self.width / 2, self.top + self.height / 2

    def holds(self, x: float, y: float) -> bool:
        return self.left <= x <= self.right and self.top <= y <= self.bottom

    def grown(self, by: float) -> "Box":
        return Box(self.left - by, self.top - by, self.width + 2 * by, self.height + 2 * by)


class Canvas:
    def __init__(self, width: int, height: int, ground: Colour) -> None:
        self.pixels = np.tile(np.array(ground * width, np.uint8), (height, 1)).reshape(height, width, 3)

    def box(self, box: Box, colour: Colour, radius: int = 16) -> None:
        left, top, width, height = (round(value) for value in box)
        radius = min(radius, width // 2, height // 2)
        steps = np.arange(2 * radius) - radius + 0.5
        disc = np.clip(radius + 0.5 - np.hypot(steps, steps[:, None]), 0, 1)
        for x in (left, left + width - 2 * radius):
            for y in (top, top + height - 2 * radius):
                self.paint(x, y, disc, colour)
        self.pixels[top + radius : top + height - radius, left : left + width] = colour
        self.pixels[top : top + height, left + radius : left + width - radius] = colour

    def line(self, text: str, box: Box, size: float, colour: Colour, align: float, right_to_left: bool) -> None:
        """`align` is 0 for the box's left edge, 0.5 for its middle and 1 for its right."""
        if text:
            ink = ink_of(text, size, right_to_left)
            x, y = box.left + align * (box.width - width_of(text, size)), box.middle[1] + 0.35 * size
            self.paint(round(x) - ink.left, round(y) - ink.baseline, ink.cover / np.float32(255), colour)

    def chevron(self, x: float, y: float, half: int, way: int, colour: Colour) -> None:
        """It points right if `way` is 1, and left if it is -1."""
        steps = np.arange(-half, half + 1)
        across, up = way * steps[None, :], np.abs(steps[:, None])
        inside = np.minimum(0.2 * half - np.abs(across + up - 0.4 * half), 1.4 * half - (up - across) - 0.2 * half)
        self.paint(round(x) - half, round(y) - half, np.clip(inside * 0.7 + 0.5, 0, 1), colour)

    def paint(self, x: int, y: int, cover: NDArray[Any], colour: Colour | NDArray[Any]) -> None:
        """`colour` may be a picture of the cover's size. What lies beyond the edge is left out."""
        under = self.pixels[max(y, 0) : max(y + cover.shape[0], 0), max(x, 0) : max(x + cover.shape[1], 0)]
        shown = np.s_[max(-y, 0) : max(-y, 0) + under.shape[0], max(-x, 0) : max(-x, 0) + under.shape[1]]
        paint = np.broadcast_to(np.asarray(colour, np.float32), (*cover.shape, 3))[shown]
        inked = np.nonzero(cover[shown])
        under[inked] = under[inked] + (paint[inked] - under[inked]) * cover[shown][inked][:, None] + 0.5
