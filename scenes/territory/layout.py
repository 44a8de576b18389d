"""Who stands where. The participant is at the origin and faces +Y, near the square's fountain."""

import math
from collections.abc import Sequence
from itertools import cycle

from ...base.geometry import Vec3, turned, wrap_deg
from ...base.names import first_free
from ...behaviour.steering import BODY_RADIUS_M, Circle
from ...cast.roster import OUTFITS, ROSTER
from ...scenery import square
from ..definition import Layout, Role
from .settings import TerritorySettings

_IN_THE_SQUARE = 0.3, 11.0
FOUNTAIN: Vec3 = (square.FOUNTAIN[0] - _IN_THE_SQUARE[0], square.FOUNTAIN[1] - _IN_THE_SQUARE[1], square.FOUNTAIN[2])
_TARGET: Vec3 = (0.6, 3.0, 100.0)
_TARGETS_SIDE_DEG = 105.0
"""A target avatar is met from the side, so that the participant sees both."""
_STROLL_M, _ELBOW_ROOM_M, _KEYS_REACH_M = 3.0, 0.4, 100.0


def obstacles(settings: TerritorySettings, footprints: Sequence[Vec3]) -> list[Circle]:
    if not settings.set_file:
        footprints = [(x - _IN_THE_SQUARE[0], y - _IN_THE_SQUARE[1], size) for x, y, size in square.obstacles()]
    return [(x, y, size + BODY_RADIUS_M) for x, y, size in footprints]


def homes(settings: TerritorySettings, in_the_way: Sequence[Circle]) -> list[Vec3]:
    """For each avatar that comes: x and y of where it belongs, and the yaw of its side."""
    apart = 360.0 / settings.count
    # Of a ring, two come from the front, so that the participant sees at once that it is not one alone.
    first = _TARGETS_SIDE_DEG if settings.target == "avatar" else -apart / 2 * (settings.count > 3)
    sides = (first + apart * row for row in range(settings.count))
    return [(*_free_place(settings, in_the_way, side), side) for side in sides]


def strolls(row: int) -> bool:
    return row % 2 == 1


def _free_place(settings: TerritorySettings, in_the_way: Sequence[Circle], side_deg: float) -> tuple[float, float]:
    """At the start distance, or as little beyond it as the furniture allows."""
    x, y, _ = _TARGET if settings.target == "avatar" else (0.0, 0.0, 0.0)
    reach = min(settings.start_distance_m, 5.5) if settings.target == "avatar" else settings.start_distance_m
    while True:
        dx, dy = turned(0.0, reach, side_deg)
        taken = (*in_the_way, (0.0, 0.0, 0.6))
        if all(math.hypot(x + dx - at_x, y + dy - at_y) > size + _ELBOW_ROOM_M for at_x, at_y, size in taken):
            return x + dx, y + dy
        reach += 0.1


def layout(settings: TerritorySettings, footprints: Sequence[Vec3], _materials: object) -> Layout:
    places, in_the_way = [], obstacles(settings, footprints)
    for row, (x, y, side) in enumerate(homes(settings, in_the_way)):
        if strolls(row):
            aside_deg = min(math.degrees(_STROLL_M / settings.start_distance_m), 180.0 / settings.count)
            places.append((*_free_place(settings, in_the_way, side + aside_deg), side + aside_deg - 90.0))
        else:
            places.append((x, y, side + 150.0))
    places += [_TARGET] * (settings.target == "avatar")
    others = [name for name in ROSTER if name not in (settings.avatar, settings.own_body)]
    roles: dict[str, Role] = {}
    for place, member in zip(places, cycle((settings.avatar, *others))):
        # Someone who has to be there twice wears something else.
        outfit = OUTFITS[(OUTFITS.index(settings.outfit) + (member in roles)) % len(OUTFITS)]
        name = first_free(member, roles.__contains__)
        roles[name] = Role(name, member, (*place[:2], wrap_deg(place[2])), outfit)
    return Layout(
        tuple(roles.values()),
        (0.0, 0.0, 0.0),
        _KEYS_REACH_M,
        lambda: square.square().around(*_IN_THE_SQUARE),
        maps_walking=False,
    )
