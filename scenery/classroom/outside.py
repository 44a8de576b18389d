"""What the windows look out on: a playing field, and a painted ring of trees and sky."""

import numpy as np

from ..auditorium.paints import between, lay
from ..canvas import Canvas
from ..pixels import mix, ramp
from ..site import Site
from .plan import HALF_WIDTH_M

_REACH_M, _SKY_M, _GRASS = 18.0, 24.0, "#8fb862"


def add_outside(site: Site) -> None:
    yard = site.at(-HALF_WIDTH_M - 0.2, 2.3, -0.3).with_detail(22)
    angles = np.radians(np.linspace(275, 85, 25))
    ring = _REACH_M * np.column_stack([np.cos(angles), np.sin(angles), 0 * angles])
    yard.sheet([ring, ring + np.array((0, 0, 9.0))], _horizon)
    yard.with_detail(2).sheet([ring + np.array((0, 0, 9.0)), ring * 0.01 + (0, 0, _SKY_M)], "#a9cdf0")
    yard.with_detail(10).face((-_REACH_M, -_REACH_M, 0), (_REACH_M, 0, 0), (0, 2 * _REACH_M, 0), _field)


def _field(canvas: Canvas) -> None:
    canvas.fill(_GRASS, 0.1)
    lay(canvas, between(canvas, canvas.x, canvas.width - 6, 99), "#bdb9b2")


def _horizon(canvas: Canvas) -> None:
    canvas.colour[:] = mix("#e9f2f8", "#a9cdf0", ramp(canvas.y + 0 * canvas.x, 1.5, 9.0))
    lay(canvas, ramp(canvas.noise(5.0, 1.3, octaves=3), 0.25, 0.8) * ramp(canvas.y, 9.0, 7.0), "#ffffff")
    leaves, ragged = canvas.noise(0.45, octaves=3), canvas.noise(0.9, octaves=3)
    for x in np.arange(1.0, canvas.width, 3.6):
        radius, x = canvas.rng.uniform(1.3, 2.1), x + canvas.rng.uniform(-1, 1)
        canvas.line((x, 0), (x, 2.2), 0.26, "#6d5b48")
        above = (canvas.y - radius - 1.7) / radius
        crown = ramp(np.hypot((canvas.x - x) / radius, above) + 0.14 * ragged, 1.0, 0.95)
        lay(canvas, crown, mix("#4f7f48", "#a5c96e", np.clip(0.45 + 0.3 * above + 0.3 * leaves, 0, 1)))
    lay(
        canvas, ramp(canvas.y + 0.12 * ragged, 1.25, 1.15), mix("#4c7846", "#7fa95a", np.clip(0.5 + 0.4 * leaves, 0, 1))
    )
