"""Helmets, berets, caps, bandages and veils, which MakeHuman lacks. Each is a shell round the wearer's own skull."""

from dataclasses import dataclass

import numpy as np

from ..base.errors import unknown_name
from .arrays import Floats, mix, ramp, unit
from .canvas import Canvas, colour, noise
from .figure import Figure
from .recipe import Headwear
from .surface import Surface, joined, sheet

AROUND = 32
ROWS = np.array([0.0, 0.0, 0.07, 0.14, 0.22, 0.32, 0.45, 0.6, 0.75, 0.88, 1.0, 1.0])[:, None]
"""From the rim to the top. The doubled ones turn in to the skull."""


@dataclass(frozen=True)
class _Cut:
    rim_deg: tuple[float, float, float]
    """Above the middle of the skull: in front, over the ears and behind."""
    thickness_m: float
    band_deg: float = 0.0
    """The width of one that leaves the crown bare."""


CUTS = {
    "helmet": _Cut((13.0, -14.0, -30.0), 0.024),
    "beret": _Cut((21.0, 10.0, -6.0), 0.006),
    "cap": _Cut((16.0, -2.0, -28.0), 0.009),
    "bandage": _Cut((14.0, 7.0, -10.0), 0.009, band_deg=26.0),
    "veil": _Cut((52.0, 34.0, 18.0), 0.02, band_deg=14.0),
}


class Milliner:
    def __init__(self, figure: Figure, head: Surface, style: Headwear) -> None:
        if style.kind not in CUTS:
            raise unknown_name("headwear", style.kind, CUTS)
        self._figure, self._style, self._cut = figure, style, CUTS[style.kind]
        eyes = figure.skeleton.head_of("LeftEye")[2]
        dome = head.vertices[head.vertices[:, 2] > eyes + 0.02]
        self._middle = np.array([0.0, (dome[:, 1].min() + dome[:, 1].max()) / 2, eyes + 0.008])
        skull = np.vstack([dome - self._middle, (dome - self._middle) * (1, 1, -1)])
        normals = unit(np.random.default_rng(1).standard_normal((600, 3)))
        normals = np.vstack([normals, normals * (-1, 1, 1)])
        self._planes = normals / (skull @ normals.T).max(axis=0)[:, None]

    def pressed(self, hair: Surface) -> Surface:
        """The hair, flat to the skull wherever it is covered."""
        away = hair.vertices - self._middle
        rise = np.degrees(np.arcsin(unit(away)[:, 2])) - self._rim_deg(np.arctan2(away[:, 0], -away[:, 1]))
        covered = ramp(rise, -14.0, -3.0)
        if band := self._cut.band_deg:
            covered *= ramp(rise, band + 16.0, band + 3.0)
        room = self._radius(unit(away)) + 0.25 * self._cut.thickness_m
        excess = np.maximum(np.linalg.norm(away, axis=1) - room, 0.0)
        hair = hair.moved(hair.vertices - unit(away) * (excess * covered)[:, None])
        return hair if band else hair.only((rise[hair.quads] < 6.0).any(axis=1))

    def surface(self) -> Surface:
        kind, cut = self._style.kind, self._cut
        bearing = np.linspace(-np.pi, np.pi, AROUND + 1)
        rim = self._rim_deg(bearing)
        up = np.radians(rim + ROWS * (cut.band_deg or 89.9 - rim))
        outwards = np.stack([np.cos(up) * np.sin(bearing), -np.cos(up) * np.cos(bearing), np.sin(up)], axis=-1)
        thickness = np.full(up.shape, cut.thickness_m)
        if kind == "helmet":
            thickness += 0.008 * ramp(ROWS, 0.14, 0.0)
        elif kind == "cap":
            thickness += 0.005 * (ROWS < 0.25) + 0.012 * ramp(ROWS, 0.5, 1.0)
        thickness[[0, -1]] = -0.003
        points = outwards * (self._radius(outwards) + thickness)[..., None]
        if kind == "beret":  # Full above its band, and pulled down over the right ear.
            full, right = ramp(ROWS, 0.07, 0.3), ramp(points[..., 0], 0.03, -0.09)
            points[..., :2] *= (1 + full * (0.2 + 0.22 * right))[..., None]
            points[..., 2] += full * (0.016 * ramp(ROWS, 0.9, 0.3) * (1 - right) - 0.026 * right * ramp(ROWS, 0.7, 0.3))
        shell = sheet(points + self._middle, self._figure.held_by({"Head": np.ones(up.shape)}), self._figure.base)
        if not cut.band_deg:
            shell = shell.only(np.arange(len(shell.quads)) < len(shell.quads) - AROUND)
        return joined([shell, self._veil()]) if kind == "veil" else shell

    def paint(self, canvas: Canvas, light: Floats) -> Floats:
        kind, away = self._style.kind, canvas.points - self._middle
        bearing = np.arctan2(away[:, 0], -away[:, 1])
        rise = np.degrees(np.arcsin(unit(away)[:, 2])) - self._rim_deg(bearing)
        cloth = colour(self._style.colour) * (1 + 0.03 * noise(away, 0.004))[:, None]
        if kind == "helmet":
            cloth *= 1 - 0.35 * ramp(rise, 3.5, 2.0)[:, None]
        elif kind == "beret":
            cloth = mix(cloth, colour("#26262b"), ramp(rise, 6.0, 4.5) * (rise > -3.0) * self._near_skull(away))
            badge = np.hypot((bearing - 0.42) * 0.09, np.radians(rise - 17.0) * 0.11)
            cloth = mix(cloth, colour("#d9b650"), ramp(badge, 0.015, 0.013))
            cloth = mix(cloth, colour("#f4f4f0"), ramp(badge, 0.01, 0.008))
        elif kind == "cap":
            cloth *= (1 + 0.14 * np.sin(44 * bearing) - 0.3 * ramp(np.abs(rise - 20.0), 3.0, 0.0))[:, None]
        elif kind == "bandage":
            cloth *= 1 - 0.14 * ramp(np.abs((rise + 5.0 * np.sin(bearing)) % 9.0 - 4.5), 1.2, 0.0)[:, None]
            spot = np.hypot(bearing - 0.5, np.radians(rise - 12.0)) + 0.04 * noise(away, 0.006)
            cloth = mix(cloth, colour("#b5574d"), 0.8 * ramp(spot, 0.16, 0.05))
        else:
            petals = 0.2 * ramp(noise(away, 0.009), 0.1, -0.5) * (rise > -1.0)
            cloth *= 1 - petals[:, None] * np.array([1.0, 0.8, 1.3])
        shaded: Floats = cloth * (0.55 + 0.45 * canvas.at(light))[:, None]
        return shaded

    def _veil(self) -> Surface:
        """From the back of the wreath, over the shoulder blades, in pleats."""
        body, skeleton = self._figure.base, self._figure.skeleton
        trunk = body.vertices[np.unique(body.quads)]
        back = trunk[(trunk[:, 2] > skeleton.head_of("Spine1")[2]) & (np.abs(trunk[:, 0]) < 0.15), 1].max()
        drop = np.array([0.0, 0.025, 0.06, 0.11, 0.18, 0.25, 0.32, 0.4, 0.5, 0.6, 0.7])[:, None]
        across = np.linspace(-1.0, 1.0, 37)
        stations = (0.0, 0.06, 0.18, 0.32, 0.7)
        half_width = np.interp(drop, stations, (0.062, 0.1, 0.135, 0.19, 0.27))
        behind = back - self._middle[1]
        depth = np.interp(drop, stations, (0.085, 0.135, 0.15, 0.13, 0.11))
        edge = np.interp(drop, stations, (0.0, 0.0, 0.02, behind - 0.035, behind + 0.01))
        pleats = 1 + 0.07 * ramp(drop, 0.02, 0.4) * np.cos(9 * np.pi * across)
        x, y = half_width * np.sin(1.5 * across), edge + depth * np.cos(1.5 * across) * pleats
        z = 0.07 - drop * (1 - 0.14 * across**2) - 0.018 * np.cos(1.5 * across)
        loose = ramp(drop, 0.1, 0.34) + 0 * across
        weights = self._figure.held_by({"Head": 1 - loose, "Spine2": loose})
        return sheet(np.stack([x, y, z], axis=-1) + self._middle, weights, body)

    def _rim_deg(self, bearing: Floats) -> Floats:
        front, side, back = self._cut.rim_deg
        turn = np.abs(bearing)
        rim: Floats = front + (side - front) * ramp(turn, 0.6, 1.6) + (back - side) * ramp(turn, 1.5, 2.9)
        return rim

    def _radius(self, outwards: Floats) -> Floats:
        nearness = np.maximum(outwards @ self._planes.T, 0.0)
        radius: Floats = 1 / np.sort(nearness, axis=-1)[..., -6:].mean(axis=-1)
        return radius

    def _near_skull(self, away: Floats) -> Floats:
        return ramp(np.linalg.norm(away, axis=1) - self._radius(unit(away)), 0.016, 0.011)
