"""A long, full skirt, which MakeHuman lacks. It is skinned to hips and thighs, and suits standing and walking."""

import numpy as np

from .arrays import Floats, ramp
from .canvas import Canvas, colour, noise
from .figure import Figure
from .surface import Surface, sheet

AROUND = 72
ROWS = 18
FOLDS = 12
HEM_M = 0.05
HEM_RADIUS = 0.245
"""As a share of the wearer's height."""


def long_skirt(figure: Figure, under: Surface) -> Surface:
    """From the waist, and outside what is `under` it."""
    skeleton = figure.skeleton
    waist, hip = skeleton.head_of("Spine1")[2], skeleton.head_of("LeftUpLeg")[2]
    worn = under.vertices[figure.share_of(under, "LeftArm", "RightArm") < 0.1]
    belt = worn[np.abs(worn[:, 2] - waist) < 0.02]
    middle = np.array([0.0, (belt[:, 1].min() + belt[:, 1].max()) / 2])
    bearing = np.linspace(-np.pi, np.pi, AROUND + 1)
    outwards = np.column_stack([np.sin(bearing), -np.cos(bearing)])
    down = np.linspace(0.0, 1.0, ROWS)[:, None] ** 1.5
    heights = waist + (HEM_M - waist) * down

    facing = outwards @ outwards.T
    radii = []
    for height in heights[:, 0]:
        reach = ((worn[np.abs(worn[:, 2] - height) < 0.025, :2] - middle) @ outwards.T).max(axis=0, initial=0.0)
        radii.append(np.where(facing > 0.2, reach / np.maximum(facing, 0.2), np.inf).min(axis=1))
    fitted = np.maximum.accumulate(radii, axis=0) + 0.008 * ramp(down, -0.01, 0.015)
    bell = fitted[0] + (HEM_RADIUS * figure.base.vertices[:, 2].max() - fitted[0]) * down**0.85
    folds = np.cos(FOLDS * bearing + 1.3 * np.sin(3 * bearing))
    radius = np.maximum(fitted, bell) * (1 + 0.055 * ramp(down, 0.1, 0.8) * folds)
    points = np.dstack([middle + outwards * radius[..., None], heights + 0 * radius])

    legs, left = 0.85 * ramp(heights, hip + 0.05, hip - 0.3), ramp(outwards[:, 0], -0.8, 0.8)
    trunk = ramp(heights, hip + 0.03, waist) + 0 * left
    shares = {"Spine": trunk, "LeftUpLeg": legs * left, "RightUpLeg": legs * (1 - left)}
    weights = figure.held_by(shares | {"Hips": np.maximum(1 - trunk - legs, 0.0)})
    return sheet(points[::-1], weights[::-1], figure.base)


def paint_skirt(canvas: Canvas, dye: str, light: Floats) -> Floats:
    """Satin, with a sash and a border of lace."""
    points = canvas.points
    below = points[:, 2].max() - points[:, 2]
    lace = ramp(points[:, 2], HEM_M + 0.13, HEM_M + 0.12) * ramp(noise(points, 0.012), 0.0, 0.3)
    tone = 1 - 0.08 * lace - 0.12 * ramp(below, 0.05, 0.045) + 0.03 * noise(points, (0.02, 0.02, 0.5))
    satin: Floats = colour(dye) * (tone * (0.5 + 0.5 * canvas.at(light)))[:, None]
    return satin
