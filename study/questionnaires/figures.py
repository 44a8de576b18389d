"""The pictures of the SAM, which also stand beside the PAD sliders. Each changes smoothly with its value.

Shapes are distances: negative inside, on a sheet that runs from -1 to 1 both ways.
"""

import math
from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from ...base.errors import InputError, unknown_name
from ...base.geometry import clamp, smoothstep

Field = NDArray[np.float32]
Point = tuple[float, float]
Colour = tuple[float, ...]

INK = (0.14, 0.12, 0.16)
WHITE = (1.0, 1.0, 1.0)
OUTLINE = 0.055
"""A dark edge round a bright fill shows on light themes and on dark ones."""


class _Sheet:
    def __init__(self, size: int) -> None:
        steps = (np.arange(size, dtype=np.float32) + 0.5) * (2 / size) - 1
        self.x, self.y = steps[None, :], steps[:, None]
        self.either_x = np.abs(self.x)
        """Draws a shape on both sides."""
        self._sharpness = size / 2
        self._layers = np.zeros((4, size, size), np.float32)

    def disc(self, x: float, y: float, radius: float, both: bool = False) -> Field:
        distance: Field = np.sqrt(((self.either_x if both else self.x) - x) ** 2 + (self.y - y) ** 2) - radius
        return distance

    def stroke(self, points: Sequence[Point], radius: float, both: bool = False) -> Field:
        nearest = np.float32(9.0)
        for (x0, y0), (x1, y1) in pairwise(points):
            x, y, dx, dy = (self.either_x if both else self.x) - x0, self.y - y0, x1 - x0, y1 - y0
            along = np.clip((x * dx + y * dy) / (dx * dx + dy * dy + 1e-9), 0, 1)
            nearest = np.minimum(nearest, (x - along * dx) ** 2 + (y - along * dy) ** 2)
        return np.asarray(np.sqrt(nearest) - radius, np.float32)

    def fill(self, shape: Field, colour: Colour, opacity: float = 1.0) -> None:
        if opacity > 0.0:
            cover = np.clip(0.5 - shape * self._sharpness, 0, 1) * opacity
            self._layers += (np.array([*colour, 1.0], np.float32)[:, None, None] - self._layers) * cover

    def outlined(self, shape: Field, colour: Colour, opacity: float = 1.0, edge: float = OUTLINE) -> None:
        self.fill(shape - edge, INK, opacity)
        self.fill(shape, colour, opacity)

    def picture(self) -> Field:
        straight = np.concatenate([self._layers[:3] / np.maximum(self._layers[3], 1e-6), self._layers[3:]])
        return np.ascontiguousarray(np.clip(straight, 0, 1).transpose(1, 2, 0), np.float32)


def _between(value: float, low: float, middle: float, high: float) -> float:
    return middle + abs(value) * ((high if value > 0 else low) - middle)


def _blend(value: float, low: Colour, middle: Colour, high: Colour) -> Colour:
    return tuple(_between(value, *three) for three in zip(low, middle, high, strict=True))


def _pleasure(sheet: _Sheet, value: float) -> None:
    """From blue and weeping to yellow and beaming."""
    glad, sad = smoothstep(value), smoothstep(-1.6 * value - 0.5)
    sheet.outlined(sheet.disc(0, 0, 0.88), _blend(value, (0.47, 0.64, 0.9), (0.9, 0.86, 0.72), (1.0, 0.82, 0.2)))
    sheet.fill(sheet.disc(0.6, -0.03, 0.16, both=True), (1.0, 0.5, 0.35), 0.65 * glad)
    # Smiling cheeks push the eyes into arches.
    eyes = np.maximum(
        sheet.disc(0.32, 0.2, 0.105 + 0.06 * glad, True), -sheet.disc(0.32, -0.1 + 0.21 * glad, 0.15, True)
    )
    sheet.fill(eyes, INK)
    inner, outer = _between(value, 0.58, 0.47, 0.56), _between(value, 0.36, 0.47, 0.52)
    sheet.fill(
        sheet.stroke([(0.17, inner), (0.35, (inner + outer) / 2 + 0.04 * value), (0.52, outer)], 0.04, True), INK
    )

    half, corner = _between(value, 0.38, 0.3, 0.48), _between(value, -0.56, -0.38, -0.17)
    upper, lower = _between(value, 0.29, 0.0, -0.06), _between(value, 0.27, 0.0, -0.46)
    across = (0.0, 0.3, 0.58, 0.82, 1.0)
    bulge = np.interp(sheet.either_x / half, across, [1 - share**2.4 for share in across]).astype(np.float32)
    lips = [
        sheet.stroke([(half * s, corner + bow * (1 - s**2.4)) for s in across], 0.05, True) for bow in (upper, lower)
    ]
    inside = np.maximum(
        np.maximum(sheet.y - corner - upper * bulge, corner + lower * bulge - sheet.y), sheet.either_x - half
    )
    sheet.fill(inside, (0.55, 0.14, 0.16), min(1.0, 8 * max(value, 0.0)))
    sheet.fill(np.maximum(inside, corner - 0.2 - sheet.y), WHITE, min(1.0, 8 * max(value, 0.0)))
    sheet.fill(np.minimum(*lips), INK)
    tear = sheet.stroke([(0.48, 0.03), (0.53, -0.17)], 0.0) - np.clip(0.02 - sheet.y, 0, 0.21) * 0.5
    sheet.outlined(tear, (0.87, 0.96, 1.0), sad, edge=0.03)


def _arousal(sheet: _Sheet, value: float) -> None:
    """From fast asleep to wide-eyed and throwing sparks."""
    buzz, asleep = max(value, 0.0), smoothstep(-1.5 * value - 0.3)
    size, drop = _between(value, 0.74, 0.74, 0.62), _between(value, -0.16, 0.0, 0.0)
    skin = _blend(value, (0.66, 0.62, 0.88), (0.9, 0.86, 0.72), (1.0, 0.55, 0.25))
    for angle in np.radians((-72, -36, 0, 36, 72)).tolist() if buzz else ():
        reach = 0.29 * math.sqrt(buzz)
        zigzag = [
            (size, 0.0),
            (size + 0.55 * reach, 0.08 * buzz),
            (size + 0.5 * reach, -0.07 * buzz),
            (size + reach, 0),
        ]
        spark = [(out * math.cos(angle + turn), out * math.sin(angle + turn)) for out, turn in zigzag]
        sheet.outlined(sheet.stroke(spark, 0.036, True), (1.0, 0.88, 0.25), min(1.0, 6 * buzz), edge=0.028)
    sheet.outlined(sheet.disc(0, drop, size), skin)

    radius, height = _between(value, 0.17, 0.16, 0.22), drop + 0.12
    eye = sheet.disc(0.28, height, radius, both=True)
    lid = sheet.y - height - radius * _between(value, -1.05, 0.55, 1.3)
    sheet.fill(np.maximum(eye - 0.045, np.minimum(lid - 0.05, sheet.y - height + 0.03)), INK)
    sheet.fill(np.maximum(eye, lid), WHITE)
    sheet.fill(np.maximum(sheet.disc(0.27, height, _between(value, 0.09, 0.09, 0.075), True), lid), INK)
    # The closing lid, which leaves only the curve of the lashes.
    sheet.fill(np.maximum(sheet.disc(0.28, height + 0.03, radius, True), 0.05 - lid), skin)
    wide, tall = _between(value, 0.02, 0.17, 0.0), _between(value, 0.06, 0.042, 0.14)
    mouth = drop - 0.35
    sheet.fill(sheet.stroke([(0, mouth), (wide, mouth)], tall, True), INK)
    for x, y, half in ((0.33, 0.46, 0.1), (0.71, 0.69, 0.17)) if asleep else ():
        letter = [(x - half, y + half), (x + half, y + half), (x - half, y - half), (x + half, y - half)]
        sheet.outlined(sheet.stroke(letter, 0.045), WHITE, asleep, edge=0.04)


def _dominance(sheet: _Sheet, value: float) -> None:
    """From tiny and huddled to towering, caped and hands on hips, before a doorway that gives the scale."""
    floor, scale = -0.88, _between(value, 0.86, 1.3, 1.77)

    def at(low: Point, middle: Point, high: Point) -> Point:
        x, y = _blend(value, low, middle, high)
        return x * scale, floor + y * scale

    sheet.fill(sheet.stroke([(0, -2), (0, 0.08)], 0.62).clip(floor - sheet.y), (0.55, 0.56, 0.6), 0.45)
    sheet.fill(sheet.stroke([(0, floor - 0.04), (0.85, floor - 0.04)], 0.03, True), (0.55, 0.56, 0.6))
    shoulder = at((0.085, 0.52), (0.11, 0.69), (0.17, 0.7))
    hem, flare = floor + 0.14 * scale, smoothstep(1.5 * value - 0.3)
    cape = np.maximum(sheet.either_x - shoulder[0] - (shoulder[1] - sheet.y) * 0.52 * flare, hem - sheet.y)
    sheet.outlined(np.maximum(cape, sheet.y - shoulder[1]), (0.86, 0.27, 0.22), min(1.0, 3 * flare), edge=0.04)

    colour, limb = _blend(value, (0.66, 0.8, 0.86), (0.42, 0.74, 0.74), (0.25, 0.6, 0.95)), 0.047 * scale
    hip = at((0.055, 0.33), (0.055, 0.4), (0.055, 0.42))
    leg = [hip, at((0.03, 0.18), (0.068, 0.22), (0.125, 0.23)), at((0.085, 0.05), (0.075, 0.05), (0.19, 0.05))]
    trunk = sheet.stroke(
        [(0.0, hip[1]), hip, (shoulder[0] * 0.75, shoulder[1]), (0.0, shoulder[1]), (0.0, hip[1])], limb * 1.3, True
    )
    sheet.outlined(np.minimum(sheet.stroke(leg, limb * 1.08, True), trunk), colour, edge=0.04)
    arm = [shoulder, at((0.14, 0.38), (0.17, 0.54), (0.33, 0.57)), at((0.03, 0.43), (0.18, 0.39), (0.15, 0.45))]
    arms = sheet.stroke(arm, limb * 0.9, True)
    sheet.fill(np.maximum(arms - 0.04, np.minimum(sheet.y - shoulder[1] + 0.12 * scale, -trunk)), INK)
    sheet.fill(arms, colour)

    head, radius = at((0, 0.63), (0, 0.86), (0, 0.875))[1], _between(value, 0.155, 0.175, 0.215)
    sheet.outlined(sheet.disc(0, head, radius), (0.9, 0.86, 0.72), edge=0.04)
    sheet.fill(sheet.disc(0.4 * radius, head + radius * _between(value, -0.4, 0.05, 0.25), 0.16 * radius, True), INK)


_FIGURES = {"pleasure": _pleasure, "arousal": _arousal, "dominance": _dominance}


def draw_figure(axis: str, value: float, size: int = 128) -> Field:
    """(size, size, 4) sRGB with straight alpha, bottom row first. A value beyond [-1, 1] draws as the end does."""
    if axis not in _FIGURES:
        raise unknown_name("axis", axis, _FIGURES)
    if math.isnan(value) or size < 1:
        raise InputError(
            f"Cannot draw {axis} {value} at {size} pixels. Give a number from -1 to 1, and a size above 0."
        )
    sheet = _Sheet(size)
    _FIGURES[axis](sheet, clamp(float(value), -1.0, 1.0))
    return sheet.picture()
