"""The hall's materials."""

import numpy as np

from ..canvas import Canvas
from ..finishes import _lots, _to_joint
from ..model import TAU, Floats
from ..pixels import Colour, mix, ramp, rgb

OAK, WALNUT, CARPET, FELT = "#d2a36c", "#7d5538", "#77747a", "#44525e"
PLASTER, BLACK, STEEL, BRASS = "#ece5d8", "#17191d", "#aeb2b6", "#d0ac62"
GLOW: Floats = rgb("#fff3dc") * 4
"""Bright enough to stay white in any shade."""


def veneer(canvas: Canvas, colour: Colour = OAK) -> None:
    """With an upright grain."""
    canvas.fill(colour)
    canvas.tone(1 + 0.07 * canvas.noise(0.035, 1.3, octaves=2) + 0.05 * canvas.noise(0.2, 2.0))


def walnut(canvas: Canvas) -> None:
    veneer(canvas, WALNUT)


def panelling(canvas: Canvas, width: float = 0.62, height: float = 1.22) -> None:
    """Sheets of oak, no two alike, with dark joints."""
    veneer(canvas)
    column, row = canvas.x / width, canvas.y / height
    joint = ramp(np.minimum(_to_joint(column, width), _to_joint(row, height)), 0.0, max(0.012, canvas.pixel))
    canvas.tone(1 + 0.08 * _lots(canvas, row, column))
    canvas.tone(0.55 + 0.45 * joint)


def slats(canvas: Canvas, where: Floats, pitch: float) -> None:
    """Upright battens over black cloth. The gaps are soft, since hard ones would shimmer from afar."""
    gap = ramp(np.cos(canvas.x / pitch * TAU), 0.1, 1.0)
    batten = 1 + 0.1 * _lots(canvas, 0 * canvas.x, canvas.x / pitch) + 0.05 * canvas.noise(0.04, 1.5)
    canvas.colour[:] = mix(canvas.colour, rgb(OAK) * (batten * (1 - 0.72 * gap))[..., None], where)


def cloth(canvas: Canvas, where: Floats, colour: Colour = FELT, width: float = 1.15) -> None:
    """Acoustic panels."""
    column = canvas.x / width
    tone = (0.7 + 0.3 * ramp(_to_joint(column, width), 0.0, 0.035)) * (1 + 0.06 * _lots(canvas, 0 * column, column))
    canvas.colour[:] = mix(canvas.colour, rgb(colour) * tone[..., None], where)


def between(canvas: Canvas, values: Floats, low: float, high: float) -> Floats:
    """1 where the values lie in this range, with smooth edges, for each pixel."""
    cover = np.clip(0.5 + np.minimum(values - low, high - values) / canvas.pixel, 0, 1)
    return np.broadcast_to(cover, canvas.relief.shape).astype(np.float32)


def lay(canvas: Canvas, where: Floats, colour: Colour) -> None:
    canvas.colour[:] = mix(canvas.colour, colour, where)


def carpet(canvas: Canvas) -> None:
    canvas.fill(CARPET)
    canvas.tone(1 + 0.07 * canvas.noise(0.03) + 0.04 * canvas.noise(0.5, octaves=2))


def tread(canvas: Canvas) -> None:
    """Carpet with a pale nosing along its front edge."""
    carpet(canvas)
    canvas.rect(-1, -1, canvas.width + 1, 0.05, "#c9c2b4")


def riser(canvas: Canvas) -> None:
    canvas.fill("#a37a4e")
    canvas.tone(1 + 0.1 * canvas.noise(1.5, 0.05))
    canvas.rect(-1, canvas.height - 0.03, canvas.width + 1, canvas.height + 1, "#d8d1c2")


def floorboards(canvas: Canvas) -> Floats:
    row = canvas.y / 0.13
    column = canvas.x / 1.5 + 3 * _lots(canvas, row, 0 * row)
    joint = ramp(np.minimum(_to_joint(row, 0.13), _to_joint(column, 1.5)), 0.0, canvas.pixel)
    tone = (1 + 0.11 * _lots(canvas, row, column) + 0.07 * canvas.noise(0.8, 0.02)) * (0.68 + 0.32 * joint)
    boards: Floats = rgb("#b98a58") * tone[..., None]
    return boards
