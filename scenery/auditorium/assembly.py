"""Puts one size of hall together, as six objects."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from ..model import Part, Scenery
from ..site import Site
from . import shell
from .fittings import add_fittings
from .lighting import bake, hall_light
from .plan import seats
from .room import Room
from .seating import add_row_ends, chairs, copies


def build_hall(size: str) -> Scenery:
    room = Room(size)
    light = hall_light(room, shell.spots(room))

    # Like colours share a picture, so that little shows when neighbours in it blur together from afar.
    def part(name: str, add: Callable[[Site, Room], None]) -> Part:
        add(site := Site(), room)
        return bake(site, name, light)

    return Scenery(
        (
            part("Floor", shell.add_floor),
            part("End walls", shell.add_end_walls),
            _with_mirror_image(part("Side walls", _add_right_side)),
            part("Ceiling", shell.add_ceiling),
            part("Fittings", add_fittings),
            chairs(seats(size)),
        )
    )


def _add_right_side(site: Site, room: Room) -> None:
    shell.add_right_side(site, room)
    add_row_ends(site, seats(room.size))


def _with_mirror_image(part: Part) -> Part:
    both = copies(part, [part.vertices, part.vertices * (-1, 1, 1)])
    right, left = np.split(both.triangles, 2)
    return replace(both, triangles=np.concatenate([right, left[:, ::-1]]))
