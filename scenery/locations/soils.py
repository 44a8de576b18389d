"""Paints for the terrain: grass, bare earth, asphalt and flagstones."""

import numpy as np

from ..canvas import Canvas
from ..model import Floats
from ..pixels import mix, ramp, rgb
from .terrain import cover, grain

ASPHALT = "#77767a"
ROAD_PAINT = "#e6e2d6"


def grass(canvas: Canvas, dry: float) -> None:
    """With a patchwork of fields on the hills."""
    patches = 0.5 * grain(canvas, 5.0, 1) + 0.35 * grain(canvas, 1.3, 2) + 0.3 * grain(canvas, 0.3, 3)
    canvas.fill(mix("#5c8438", "#a3a655", ramp(patches + dry, -0.8, 1.4)))
    blades = 0.2 * grain(canvas, 0.017, 4, 0.06) + 0.13 * grain(canvas, 0.05, 5, 0.11) + 0.1 * grain(canvas, 0.17, 6)
    canvas.tone(1 + 1.3 * blades)
    if canvas.width > 100:
        across, up = (canvas.x + 0.4 * canvas.y) / 17 + 0.15 * patches, (canvas.y - 0.3 * canvas.x) / 13
        crops = np.array([rgb(colour) for colour in ("#7c9a46", "#b9ac5e", "#5f8640", "#93a650", "#6d9044")])
        crop = crops[(np.floor(across) * 2 + np.floor(up) * 3).astype(int) % len(crops)]
        hedge = np.minimum(across % 1 * 17, up % 1 * 13) < 0.9
        fields = mix(crop, "#3f6034", hedge * 0.8) * (1 + 0.12 * grain(canvas, 0.6, 7))[..., None]
        cover(canvas, ramp(np.hypot(canvas.x, canvas.y), 40, 47), fields)


def daisies(canvas: Canvas) -> None:
    for seed, colour in ((8, "#f4f1e4"), (9, "#ecd040")):
        drifts = ramp(grain(canvas, 1.7, seed + 20), -0.1, 0.7)
        cover(canvas, ramp(grain(canvas, 0.037, seed), 0.88, 0.95) * drifts, rgb(colour))


def earth(canvas: Canvas, outside_m: Floats, share: float = 1.0) -> None:
    """Worn ground with a ragged edge, where a signed distance is negative."""
    ragged = outside_m + 0.22 * grain(canvas, 0.7, 10) + 0.16 * grain(canvas, 0.13, 11) + 0.12 * grain(canvas, 0.03, 12)
    stones = 1 + 0.16 * grain(canvas, 0.022, 13) + 0.08 * grain(canvas, 0.09, 14) + 0.08 * grain(canvas, 0.8, 15)
    cover(canvas, share * ramp(ragged, 0.2, -0.2), rgb("#a8946f") * stones[..., None])


def asphalt(canvas: Canvas, share: Floats, wear: float) -> None:
    tone = 1 + 0.13 * grain(canvas, 0.015, 16) + 0.04 * grain(canvas, 0.12, 17) + 0.07 * grain(canvas, 6.0, 18, 0.6)
    tone += 0.07 * wear * grain(canvas, 1.4, 19)
    seams = np.abs(grain(canvas, 1.9, 20) + 0.22 * grain(canvas, 0.33, 21) + 0.06 * grain(canvas, 0.06, 22))
    cracks = ramp(seams, 0.022, 0.004) * ramp(grain(canvas, 2.7, 23), 0.1, 0.5) * min(1.0, 0.02 / canvas.pixel)
    cover(canvas, share, rgb(ASPHALT) * (tone * (1 - 0.5 * wear * cracks))[..., None])


def flagstones(canvas: Canvas, share: Floats, colour: str, length: float, width: float) -> None:
    row = canvas.y / width
    column = canvas.x / length + 0.5 * np.floor(row)
    lots = np.random.default_rng(0).uniform(-1, 1, 997)[(np.floor(row) * 61 + np.floor(column)).astype(int) % 997]
    inset = np.minimum((0.5 - np.abs(row % 1 - 0.5)) * width, (0.5 - np.abs(column % 1 - 0.5)) * length)
    joint = np.clip(1 - inset / max(0.014, canvas.pixel), 0, 1) * min(1.0, 0.02 / canvas.pixel)
    tone = (1 + 0.08 * lots + 0.05 * grain(canvas, 0.025, 24) + 0.05 * grain(canvas, 0.4, 25)) * (1 - 0.6 * joint)
    cover(canvas, share, rgb(colour) * tone[..., None])
