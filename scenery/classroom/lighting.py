"""The classroom's light: ceiling lamps, daylight from the windows, and soft shade in corners and under furniture."""

import numpy as np

from ...base.geometry import Vec3
from ..model import Floats
from ..pixels import blur, ramp
from . import plan
from .plan import BACK_Y, FRONT_Y, HALF_WIDTH_M, HEIGHT_M, LINTEL_M, SILL_M, WINDOW_WIDTH_M, WINDOWS_Y

_OCCLUSION = (0.05, 0.1), (0.15, 0.13), (0.42, 0.15), (0.7, 0.14)
"""How far out from a surface to look for other things, and how much of the light they can take there."""
_TO_SUN = np.array((-0.4, -0.25, 0.88), np.float32)
"""Steep, so that its patches stop short of the pupils, who would cast no shadow in them."""
_SUNLIGHT, _SKYLIGHT = np.array((0.62, 0.54, 0.38), np.float32), np.array((0.9, 0.97, 1.05), np.float32)


def _furniture() -> list[tuple[Vec3, Vec3]]:
    """What casts shade, as each box's middle and half its size."""
    boxes = [
        ((*plan.TEACHERS_DESK, 0.5), (0.68, 0.32, 0.22)),
        ((0.0, BACK_Y - 0.2, 0.42), (1.78, 0.18, 0.42)),
        ((3.2, BACK_Y - 0.22, 0.95), (0.48, 0.2, 0.95)),
        ((HALF_WIDTH_M - 0.16, 4.6, 0.42), (0.14, 0.88, 0.42)),
    ]
    for x, y, _ in (*plan.PLACES.values(), *plan.SPARE_PLACES):
        desk_y = y + plan.DESK_EDGE_M - plan.DESK_DEPTH_M / 2
        boxes += [((x, desk_y, 0.68), (0.33, 0.22, 0.01)), ((x, y + 0.43, 0.43), (0.17, 0.15, 0.01))]
    return boxes


def _clearance(points: Floats) -> Floats:
    x, y, z = np.moveaxis(points, -1, 0)
    nearest: Floats = np.minimum.reduce([HALF_WIDTH_M - np.abs(x), y - FRONT_Y, BACK_Y - y, z, HEIGHT_M - z])
    middles, halves = np.array(_furniture(), np.float32).swapaxes(0, 1)
    gaps = np.maximum(np.abs(points[..., None, :] - middles) - halves, 0)
    return np.minimum(nearest, np.linalg.norm(gaps, axis=-1).min(axis=-1))


def _in_the_sun(points: Floats) -> Floats:
    """Follows each point's ray to the window wall."""
    at_wall = points + _TO_SUN * ((-HALF_WIDTH_M - points[..., :1]) / _TO_SUN[0])
    y, z = at_wall[..., 1], at_wall[..., 2]
    from_mullion = np.min([np.abs(y - start - WINDOW_WIDTH_M / 2) for start in WINDOWS_Y], axis=0)
    across = ramp(from_mullion, 0.0, 0.06) * ramp(from_mullion, WINDOW_WIDTH_M / 2, WINDOW_WIDTH_M / 2 - 0.08)
    lit: Floats = across * ramp(z, SILL_M, SILL_M + 0.15) * ramp(z, LINTEL_M - 0.2, LINTEL_M - 0.4)
    return lit


def room_light(points: Floats, normals: Floats) -> Floats:
    shut: Floats = np.zeros(points.shape[:2], np.float32)
    for reach, weight in _OCCLUSION:
        shut += weight * np.clip(1 - _clearance(points + normals * reach) / reach, 0, 1)
    lamps = 0.82 + 0.1 * normals[..., 2] - 0.03 * normals[..., 1]
    near_windows = 1 / (1 + ((points[..., 0] + HALF_WIDTH_M) / 4.5) ** 2)
    sky = (0.08 + 0.24 * near_windows) * np.clip(0.6 - 0.7 * normals[..., 0], 0, 1)
    sun = _in_the_sun(points) * np.clip(normals @ _TO_SUN, 0, 1)
    soft = (lamps[..., None] + sky[..., None] * _SKYLIGHT) * blur(1 - shut)[..., None]
    lit: Floats = soft + sun[..., None] * _SUNLIGHT
    return lit
