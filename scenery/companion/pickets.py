"""The fence that a pen's front and its gate share."""

import numpy as np

from ..site import Site
from .emblems import CREAM
from .plan import PEN_HEIGHT_M


def add_pickets(site: Site, length: float) -> None:
    """From the origin along +X. It is open enough to see a small dog through."""
    for z in (0.09, PEN_HEIGHT_M - 0.15):
        site.box((0, -0.008, z), (length, 0.012, z + 0.035), CREAM)
    for x in np.linspace(0.03, length - 0.03, round(length / 0.125) + 1):
        top = PEN_HEIGHT_M - 0.03
        outline = (-0.016, 0.03), (0.016, 0.03), (0.016, top), (0, PEN_HEIGHT_M), (-0.016, top), (-0.016, 0.03)
        site.sheet([[(x + aside, y, z) for aside, z in outline] for y in (-0.008, -0.02)], CREAM)
        flat = [(aside + 0.016, z - 0.03) for aside, z in outline[:-1]]
        site.at(x - 0.016, -0.02, 0.03).wall(flat, CREAM)
        site.at(x + 0.016, -0.0085, 0.03, 180).wall(flat, CREAM)
