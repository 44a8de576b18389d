"""What is painted over finished cloth and skin to show a part in a scene: camouflage, a red cross, a mask, a graze."""

import numpy as np

from .arrays import Floats, mix, ramp, unit
from .canvas import Canvas, colour, noise
from .figure import Figure
from .recipe import Skin

PATCH_M = (0.06, 0.06, 0.04)


def camouflaged(ground: Floats, points: Floats, dyes: tuple[str, ...]) -> Floats:
    for number, dye in enumerate(dyes):
        shifted = points + 1.7 * (number + 1)
        patches = noise(shifted, PATCH_M) + 0.3 * noise(shifted, 0.017)
        ground = mix(ground, colour(dye), ramp(patches, 0.14 + 0.08 * number, 0.18 + 0.08 * number))
    return ground


def with_red_crosses(cloth: Floats, canvas: Canvas, figure: Figure) -> Floats:
    """A white band round each upper arm, with a cross in front, outside and behind, and a badge on the chest."""
    points = np.column_stack([np.abs(canvas.points[:, 0]), canvas.points[:, 1:]])
    shoulder, elbow = figure.skeleton.head_of("LeftArm"), figure.skeleton.head_of("LeftForeArm")
    axis, away = unit(elbow - shoulder), points - (0.45 * shoulder + 0.55 * elbow)
    along, outside = away @ axis, np.cross(axis, (0.0, 1.0, 0.0))
    around = (np.arctan2(away[:, 1], away @ outside) + 0.9) % 1.8 - 0.9
    band = ramp(np.abs(along), 0.057, 0.054) * (canvas.at(figure.share_of(canvas.source, "LeftArm", "RightArm")) > 0.6)
    cloth = _crossed(cloth, band, 0.055 * around, along)
    across, up = canvas.points[:, 0] - 0.62 * shoulder[0], points[:, 2] - shoulder[2] + 0.085
    badge = ramp(np.hypot(across, up), 0.046, 0.044) * (points[:, 1] < shoulder[1] - 0.03)
    return _crossed(cloth, badge, 1.15 * across, 1.15 * up)


def _crossed(cloth: Floats, where: Floats, x: Floats, y: Floats) -> Floats:
    near, far = np.minimum(np.abs(x), np.abs(y)), np.maximum(np.abs(x), np.abs(y))
    cross = ramp(near, 0.014, 0.012) * ramp(far, 0.039, 0.037)
    return mix(mix(cloth, colour("#f6f4ee"), where), colour("#cf1f26"), where * cross)


def marked_face(colours: Floats, side: Floats, points: Floats, skin: Skin) -> Floats:
    """`side` is each texel's place from between the eyes: outwards, backwards and up."""
    x, _, z = side.T
    if skin.graze:
        near = ramp(np.linalg.norm(side - (0.047, 0.0, -0.03), axis=1), 0.027, 0.008) * (points[:, 0] > 0)
        scratches = ramp(noise(np.column_stack([x + z, 0.15 * (x - z), 0 * x]), 0.0016), -0.4, 0.5)
        colours = mix(colours, colour("#9c4238"), skin.graze * near * (0.35 + 0.65 * scratches))
    if skin.mask:
        half_height = np.interp(x, (0.0, 0.03, 0.055, 0.072), (0.018, 0.028, 0.025, 0.009))
        band = ramp(np.abs(z - 0.003) - half_height, 0.001, 0.0)
        holes = ramp(np.hypot((x - 0.031) / 0.017, z / 0.0085), 1.0, 1.12)
        colours = mix(colours, colour(skin.mask), band * holes)
    return colours
