"""Paints a site's surfaces, and bakes indoor light into them."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from ...base.geometry import Vec3
from ..atlas import Piece, merge
from ..bake import _paint, _sample
from ..model import Floats, Part
from ..pixels import blur, ramp, resize, to_bytes
from ..site import Site
from .room import Room

Light = Callable[[Floats, Floats], Floats]
"""From points and their normals, to the colour of the light on them."""

_SAMPLES_PER_M = 18.0
_LAMPLIGHT = np.array([1.0, 0.86, 0.66], np.float32)
_OCCLUSION = (0.06, 0.14), (0.16, 0.22), (0.36, 0.27), (0.8, 0.17), (1.7, 0.14)
"""How far out from a surface to look for other things, and how much of the light they can take there."""


class Spot(NamedTuple):
    place: Vec3
    power: float
    aim_z: float = -1.0
    """Straight down, or at 1 straight up."""


def even_light(normals: Floats) -> Floats:
    """Most comes from the ceiling, and a little more from the stage's left than from its right."""
    share = 0.76 + 0.26 * normals[..., 2] + 0.07 * normals[..., 0] - 0.05 * normals[..., 1]
    light: Floats = share[..., None] * np.ones(3, np.float32)
    return light


def hall_light(room: Room, spots: Sequence[Spot]) -> Light:
    def light(points: Floats, normals: Floats) -> Floats:
        shut: Floats = np.zeros(points.shape[:2], np.float32)
        for reach, weight in _OCCLUSION:
            shut += weight * np.clip(1 - room.clearance(points + normals * reach) / reach, 0, 1)
        lamps: Floats = np.zeros_like(shut)
        for spot in spots:
            to_lamp = np.array(spot.place, np.float32) - points
            distance = np.linalg.norm(to_lamp, axis=-1) + 1e-6
            facing = np.clip((to_lamp * normals).sum(axis=-1) / distance, 0, 1) ** 0.5
            in_beam = ramp(-spot.aim_z * to_lamp[..., 2] / distance, 0.62, 0.88)
            lamps += spot.power * in_beam * facing / (0.8 + distance**2)
        lit: Floats = (even_light(normals) + lamps[..., None] * _LAMPLIGHT) * blur(1 - shut)[..., None] ** 1.15
        return lit

    return light


def bake(site: Site, name: str, light: Light) -> Part:
    pieces = []
    for number, surface in enumerate(site.surfaces):
        canvas = _paint(surface, number)
        per_metre = surface.detail if canvas.width * canvas.height < 1 else min(_SAMPLES_PER_M, surface.detail)
        picture = to_bytes(canvas.colour * resize(light(*_sample(surface, per_metre)), *canvas.relief.shape))
        vertices, triangles, uvs = surface.mesh()
        pieces.append(Piece(vertices, triangles, uvs * (picture.shape[1] - 1, picture.shape[0] - 1), picture))
    return merge(name, pieces)
