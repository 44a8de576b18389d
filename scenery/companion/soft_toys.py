"""The teddy and the plush duck, sewn from ovals. Each faces +Y."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ...base.geometry import Vec3
from ..auditorium.lighting import Light, even_light
from ..canvas import Canvas
from ..locations.shells import ball
from ..model import Floats
from ..pixels import rgb
from ..site import Site

_FUR, _PALE, _BLACK, _RIBBON = "#bd8548", "#f0d8ac", "#241a16", "#d23440"
_YELLOW, _ORANGE = "#ffd83c", "#f5862a"


class Oval(NamedTuple):
    centre: Vec3
    radii: Vec3
    colour: str
    pitch_deg: float = 0.0
    yaw_deg: float = 0.0
    """One that is off the middle has a mirror image."""


TEDDY = (
    Oval((0, 0, -0.058), (0.06, 0.052, 0.072), _FUR),
    Oval((0, 0.026, -0.062), (0.04, 0.031, 0.048), _PALE),
    Oval((0, 0.006, 0.056), (0.061, 0.053, 0.054), _FUR),
    Oval((0, 0.05, 0.042), (0.027, 0.023, 0.021), _PALE),
    Oval((0, 0.07, 0.05), (0.01, 0.006, 0.007), _BLACK),
    Oval((0, 0.0715, 0.04), (0.0012, 0.002, 0.007), _BLACK),
    Oval((0.005, 0.0695, 0.034), (0.006, 0.002, 0.0012), _BLACK, 0, -15),
    Oval((0.023, 0.051, 0.071), (0.0065, 0.005, 0.007), _BLACK),
    Oval((0.022, 0.0555, 0.0735), (0.0017, 0.001, 0.0017), "#ffffff"),
    Oval((0.046, 0.002, 0.104), (0.023, 0.012, 0.023), _FUR),
    Oval((0.047, 0.009, 0.105), (0.014, 0.007, 0.014), _PALE),
    Oval((0.064, 0.025, -0.035), (0.021, 0.048, 0.022), _FUR, -35, -28),
    Oval((0.046, 0.052, -0.104), (0.026, 0.052, 0.026), _FUR, 0, -22),
    Oval((0.062, 0.09, -0.098), (0.026, 0.02, 0.032), _FUR, 0, -22),
    Oval((0.067, 0.103, -0.098), (0.018, 0.009, 0.023), _PALE, 0, -22),
    Oval((0, -0.053, -0.1), (0.016, 0.016, 0.016), _FUR),
    Oval((0, 0.003, 0.004), (0.042, 0.039, 0.009), _RIBBON),
    Oval((0.019, 0.043, 0.0), (0.018, 0.007, 0.012), _RIBBON),
    Oval((0, 0.048, 0.0), (0.007, 0.007, 0.007), _RIBBON),
)
DUCK = (
    Oval((0, -0.008, -0.03), (0.052, 0.066, 0.045), _YELLOW),
    Oval((0, -0.066, -0.008), (0.022, 0.03, 0.014), _YELLOW, -42),
    Oval((0, 0.026, 0.036), (0.038, 0.038, 0.038), _YELLOW),
    Oval((0, 0.065, 0.028), (0.02, 0.021, 0.007), _ORANGE, 8),
    Oval((0, 0.061, 0.021), (0.016, 0.018, 0.005), _ORANGE, -8),
    Oval((0.019, 0.054, 0.048), (0.0055, 0.0055, 0.0065), _BLACK),
    Oval((0.02, 0.0585, 0.0505), (0.0015, 0.0015, 0.0015), "#ffffff"),
    Oval((0.048, -0.014, -0.022), (0.012, 0.04, 0.024), "#f8c428", -15, -8),
    Oval((0.026, 0.046, -0.068), (0.018, 0.026, 0.007), _ORANGE, 0, -20),
)


def _axes(oval: Oval, side: int) -> Floats:
    pitch = np.radians(oval.pitch_deg)
    tip = np.array([(1, 0, 0), (0, np.cos(pitch), np.sin(pitch)), (0, -np.sin(pitch), np.cos(pitch))])
    axes: Floats = tip @ Site().at(yaw_deg=side * oval.yaw_deg).axes
    return axes


def sew(site: Site, ovals: Sequence[Oval]) -> Light:
    """Gives the light for it, which is dimmer in its creases."""
    placed = [
        (oval, np.multiply(oval.centre, (side, 1, 1)), _axes(oval, side))
        for oval in ovals
        for side in ((-1, 1) if oval.centre[0] else (1,))
    ]
    for oval, centre, axes in placed:

        def pile(canvas: Canvas, colour: str = oval.colour) -> None:
            canvas.fill(rgb(colour) * 1.15)
            canvas.tone(1 + 0.1 * canvas.noise(0.002, 0.005) + 0.05 * canvas.noise(0.009))

        sides = 20 if max(oval.radii) > 0.035 else 12 if max(oval.radii) > 0.005 else 6
        site.sheet(ball(oval.radii, sides=sides) @ axes + centre, pile)

    def light(points: Floats, normals: Floats) -> Floats:
        out = points + 0.014 * normals
        gaps = [
            (np.linalg.norm((out - centre) @ axes.T / oval.radii, axis=-1) - 1) * np.mean(oval.radii)
            for oval, centre, axes in placed
            if min(oval.radii) > 0.01
        ]
        lit: Floats = even_light(normals) * (0.62 + 0.38 * np.clip(np.min(gaps, axis=0) / 0.011, 0, 1))[..., None]
        return lit

    return light
