"""Puts the classroom together, as five objects."""

from collections.abc import Callable

import numpy as np

from ..auditorium.lighting import Light, bake
from ..model import Part, Scenery
from ..site import Site
from .desks import add_desks
from .fittings import add_fittings
from .lighting import room_light
from .outside import add_outside
from .shell import add_floor, add_walls


def build_classroom() -> Scenery:
    def part(name: str, add: Callable[[Site], None], light: Light = room_light) -> Part:
        add(site := Site())
        return bake(site, name, light)

    return Scenery(
        (
            part("Floor", add_floor),
            part("Walls", add_walls),
            part("Fittings", add_fittings),
            part("Desks", add_desks),
            part("Outside", add_outside, lambda points, _: np.ones_like(points)),
        )
    )
