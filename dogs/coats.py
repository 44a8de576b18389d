"""Each breed's markings: the colour of its fur at any point."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from ..base.geometry import Vec3
from ..cast.arrays import Floats, mix, ramp
from ..cast.canvas import colour, noise
from .anatomy import Anatomy
from .breeds import EYE
from .fields import egg, length, mirrored


class Coat(NamedTuple):
    fur: Callable[[Anatomy, Floats, bool], Floats]
    """Its last argument says whether the points are on an ear."""
    brows: str
    collar: str
    streaks: float
    """How plainly its hairs show."""


def patch(points: Floats, middle: Vec3, radii: Vec3, edge_m: float) -> Floats:
    """From 1 inside an egg, and its mirror image, to 0 outside."""
    return ramp(mirrored(egg(middle, radii))(points), edge_m, -edge_m)


def _golden(anatomy: Anatomy, points: Floats, is_ear: bool) -> Floats:
    at, head, cream = anatomy.breed.on_body, anatomy.in_head(points), colour("#fbe9c6")
    if is_ear:
        return mix(colour("#dc9f50"), colour("#c07c35"), ramp(head[:, 2], 0.08, -0.03))
    fur = mix(colour("#f2cb8a"), colour("#e3a755"), ramp(points[:, 2], 0.2, 0.5))
    fur = mix(fur, colour("#eebb6e"), patch(head, (0.0, 0.09, 0.02), (0.09, 0.1, 0.08), 0.03))
    fur = mix(fur, cream, 0.9 * patch(head, (0.0, 0.15, -0.03), (0.06, 0.085, 0.05), 0.018))
    fur = mix(fur, cream, 0.9 * patch(points, at((0.0, 0.32, 0.42)), (0.075, 0.1, 0.19), 0.035))
    root = anatomy.breed.joints["Tail1"]
    plume = ramp(points[:, 1], root[1] - 0.04, root[1] - 0.12) * ramp(points[:, 2], root[2] + 0.01, root[2] - 0.06)
    return mix(fur, cream, 0.8 * np.maximum(plume, ramp(points[:, 2], 0.09, 0.02)))


def _tricolour(anatomy: Anatomy, points: Floats, is_ear: bool) -> Floats:
    at, head, white = anatomy.breed.on_body, anatomy.in_head(points), colour("#fbf7ef")
    if is_ear:
        return mix(colour("#b9702f"), colour("#8c4c20"), ramp(head[:, 2], 0.08, -0.06))
    rough = points + (0.009 * noise(points, 0.035) + 0.003 * noise(points, (0.004, 0.012, 0.008)))[:, None] * (0, 1, 1)
    fur = mix(
        white,
        colour("#cd853c"),
        ramp(rough[:, 2] - 0.05 * ramp(rough[:, 1], -0.15, -0.05), *(at((0, 0, z))[2] for z in (0.27, 0.29))),
    )
    fur = mix(fur, colour("#2f2927"), patch(rough, at((0.0, -0.07, 0.53)), (0.2, 0.22, 0.145), 0.012))
    root, end = anatomy.breed.joints["Tail1"][1], anatomy.breed.joints["TailEnd"][1]
    fur = mix(
        fur,
        colour("#2f2927"),
        ramp(rough[:, 1], root + 0.02, root - 0.04) * ramp(rough[:, 2], *(at((0, 0, z))[2] for z in (0.43, 0.46))),
    )
    fur = mix(fur, white, ramp(rough[:, 1], end + 0.11, end + 0.09))
    fur = mix(fur, white, patch(rough, at((0.0, 0.31, 0.4)), (0.078, 0.11, 0.22), 0.005))
    fur = mix(fur, white, ramp(np.abs(anatomy.past_collar(rough) + 0.02), 0.04, 0.03))
    blaze = ramp(np.abs(head[:, 0]) - 0.005 - 0.014 * ramp(head[:, 2], 0.06, 0.015), 0.002, -0.002) * ramp(
        head[:, 1], 0.02, 0.06
    )
    return mix(fur, white, np.maximum(blaze, patch(head, (0.0, 0.15, -0.03), (0.07, 0.075, 0.058), 0.003)))


def _spotted(anatomy: Anatomy, points: Floats, is_ear: bool) -> Floats:
    head, black = anatomy.in_head(points), colour("#2b292d")
    if is_ear:
        return mix(black, colour("#f0ede8"), ramp(noise(points, 0.014), 0.62, 0.7))
    # One spot in each cell of a lattice, moved at random, and drawn only where it lies near the skin.
    spots = np.zeros(len(points), np.float32)
    on_face = ramp(anatomy.past_collar(points), -0.01, 0.01)
    is_small = (on_face > 0.5) | (points[:, 2] < 0.3) | (points[:, 1] < anatomy.breed.joints["Tail1"][1] - 0.03)
    for cell_m, chosen in ((0.056, ~is_small), (0.037, is_small)):
        cells = np.floor(points[chosen] / cell_m + 0.37)
        x, y, z, size = (noise(cells + 17.0 * number, 1.0) for number in range(4))
        middles = (cells + 0.13 + 0.17 * np.column_stack([x, y, z])) * cell_m
        _, first, back = np.unique(cells @ (1.0, 211.0, 44521.0), return_index=True, return_inverse=True)
        depth = anatomy.whole(middles[first])
        clear = mirrored(egg((0.0, 0.13, 0.02), (0.07, 0.1, 0.062)))(anatomy.in_head(middles[first])) > 0.0
        far = np.sqrt(np.maximum(length(points[chosen] - middles) ** 2 - depth[back] ** 2, 0.0))
        radius = cell_m * (0.25 + 0.08 * size) + 0.002 * noise(points[chosen], 0.012)
        spots[chosen] = ramp(far - radius, 0.001, -0.001) * (clear & (np.abs(depth) < 0.45 * cell_m))[back]
    fur = mix(colour("#faf8f4"), black, spots)
    eye_patch = ramp(egg((-EYE[0] - 0.008, EYE[1], EYE[2] + 0.002), (0.03, 0.04, 0.031))(head), 0.001, -0.001)
    return mix(fur, colour("#454147"), eye_patch)


COATS = {
    "retriever": Coat(_golden, "#b9772f", "#2f7fc4", 0.075),
    "beagle": Coat(_tricolour, "#7a431b", "#2f9e6b", 0.04),
    "dalmatian": Coat(_spotted, "#8f8a8c", "#d5322f", 0.018),
}
