"""Who sits where. It depends on the size of the audience alone, so that two talks can be compared seat by seat."""

import random
from functools import cache, partial
from itertools import product

from ...base.geometry import wrap_deg
from ...base.listener import HAIRS, TOPS, TROUSERS, Listener
from ...cast.roster import OUTFITS, ROSTER
from ...scenery.auditorium import plan
from ...scenery.auditorium.hall import hall
from ..definition import Layout
from .settings import PresentationSettings

PREFIX = "seat_"
_SENSOR = 0.0, 2.4
_NEIGHBOURS_M = 1.6


def layout(settings: PresentationSettings, *_: object) -> Layout:
    return Layout(
        (),
        (0.0, 0.0, 0.0),
        plan.STAGE_RADIUS_M,
        partial(hall, plan.size_for(settings.audience)),
        sensor=_SENSOR,
        listeners=listeners(settings.audience),
        trait_spread=settings.variety,
        slides=settings.slides,
    )


@cache
def taken_seats(audience: int) -> tuple[plan.Seat, ...]:
    """People fill a hall from the middle of its front, and leave gaps."""
    seats, chance = plan.seats(plan.size_for(audience)), random.Random("seats")
    gaps = min(1.0, (audience - 1) / 12)
    appeal = {
        seat: seat.row / 3 + abs(wrap_deg(seat.yaw_deg - 180.0)) / 30 + 1.5 * gaps * chance.random() for seat in seats
    }
    return tuple(sorted(sorted(seats, key=appeal.__getitem__)[:audience]))


@cache
def listeners(audience: int) -> tuple[Listener, ...]:
    chance, looks = random.Random("looks"), list(product(ROSTER, OUTFITS, range(TOPS)))
    seated: list[Listener] = []
    unused: list[tuple[str, str, int]] = []
    for seat in taken_seats(audience):
        unused = unused or chance.sample(looks, len(looks))
        x, y, _ = seat.place
        near = [one for one in seated[-80:] if abs(one.place[0] - x) + abs(one.place[1] - y) < _NEIGHBOURS_M]
        member, outfit, top = look = min(unused, key=lambda look: sum(one.member == look[0] for one in near))
        unused.remove(look)
        colours = top, chance.randrange(TROUSERS), chance.randrange(HAIRS)
        mirrored, scale = chance.random() < 0.35, round(chance.uniform(0.97, 1.02), 3)
        seated.append(Listener(PREFIX + seat.label, seat.place, seat.yaw_deg, member, outfit, colours, mirrored, scale))
    return tuple(seated)
