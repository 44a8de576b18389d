"""The chairs. One is made and lit, and all share its picture."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ...base.geometry import Vec3
from ..canvas import Canvas, Paint, Point
from ..model import Floats, Part
from ..pixels import ramp
from ..site import Site
from . import paints
from .lighting import bake, even_light
from .plan import Seat

UPHOLSTERY = "#2f7183"
SEAT_HEIGHT_M, SEAT_FRONT_M = 0.45, 0.24
"""As the seated clips assume, which a set may not import."""
_BACK: Vec3 = 0.0, 0.725, 0.665
_BACK_LEAN_DEG = 16.0


def chairs(seats: Sequence[Seat]) -> Part:
    chair = bake(_chair(), "Seats", _light)
    return copies(chair, [_site_of(Site(), seat).place(chair.vertices) for seat in seats])


def copies(part: Part, placings: Sequence[Floats]) -> Part:
    """One part that has this one's mesh at each of these sets of vertices."""
    return replace(
        part,
        vertices=np.concatenate(placings).astype(np.float32),
        triangles=np.concatenate([part.triangles + copy * len(part.vertices) for copy in range(len(placings))]),
        uvs=np.tile(part.uvs, (len(placings), 1)),
    )


def add_row_ends(site: Site, seats: Sequence[Seat]) -> None:
    """On the speaker's right. They stay below a sitter's elbow."""
    for seat in {seat.row: seat for seat in seats}.values():
        end = _site_of(site, seat).with_detail(70)
        end.box((0.3, 0.27, 0.0), (0.34, 0.74, 0.55), paints.veneer)
        end.box((0.29, 0.25, 0.55), (0.355, 0.76, 0.575), paints.walnut)


def _site_of(site: Site, seat: Seat) -> Site:
    return site.at(*seat.place, yaw_deg=seat.yaw_deg + 180)


def _chair() -> Site:
    """Round the origin of a sitter who faces -Y."""
    site, lean = Site(detail=110), math.radians(_BACK_LEAN_DEG)
    flat = replace(site, origin=np.array([0, SEAT_FRONT_M + 0.215, SEAT_HEIGHT_M]))
    _pad(flat, (0.265, 0.215), [(0.025, -0.11), (0, -0.035), (0.035, 0), (1, 0)], UPHOLSTERY)
    up, ahead = (0, math.sin(lean), math.cos(lean)), (0, -math.cos(lean), math.sin(lean))
    front = replace(site, origin=np.array(_BACK), axes=np.array([(1, 0, 0), up, ahead]))
    _pad(front, (0.265, 0.225), [(0, 0), (0.012, 0.035), (0.07, 0.055), (1, 0.04)], UPHOLSTERY)
    behind = replace(front, axes=front.axes * np.array([[-1], [1], [-1]]))
    _pad(behind, (0.285, 0.245), [(0.025, -0.002), (0, 0), (0.004, 0.02), (1, 0.02)], _plywood)
    site.tube([(0, 0.45, -0.01), (0, 0.47, 0.2), (0, 0.49, 0.36)], (0.075, 0.04, 0.07), "#33363b", 4)
    return site


def _plywood(canvas: Canvas) -> None:
    """Its picture runs from the edge to the middle. The dark edge tells one back from the next."""
    canvas.fill(paints.OAK)
    canvas.tone(0.82 + 0.2 * ramp(canvas.y, 0.05, 0.3) + 0 * canvas.x)
    canvas.rect(-1, 0.03, canvas.width + 1, 0.062, paints.WALNUT)


def _pad(site: Site, halves: Point, profile: Sequence[Point], paint: Paint) -> None:
    """A cushion with round corners, which bulges towards +Z. The profile is insets from its edge, and heights."""
    radius, rings = 0.085, []
    angles = np.radians([quarter + step for quarter in (0, 90, 180, 270) for step in (0, 45, 90)] + [0])
    corners = np.array([corner for corner in ((1, 1), (-1, 1), (-1, -1), (1, -1)) for _ in range(3)] + [(1, 1)])
    outline = corners * (np.array(halves) - radius) + radius * np.column_stack([np.cos(angles), np.sin(angles)])
    for inset, height in profile:
        rings.append(np.column_stack([outline * np.maximum(1 - inset / np.array(halves), 1e-4), [height] * 13]))
    site.sheet(rings, paint)


def _light(points: Floats, normals: Floats) -> Floats:
    """Dim near the floor, and in the crease between seat and back."""
    crease = np.hypot(points[..., 1] - 0.64, points[..., 2] - SEAT_HEIGHT_M)
    share = (0.55 + 0.45 * ramp(points[..., 2], 0.25, 0.47)) * (0.5 + 0.55 * ramp(crease, -0.05, 0.36))
    light: Floats = even_light(normals * (0, 1, 1.3)) * share[..., None]
    return light
