"""The vet's waiting room: chairs, posters and a reception desk, with a corridor beyond an open doorway."""

from functools import partial

import numpy as np

from ..auditorium.paints import STEEL, lay
from ..canvas import Canvas
from ..classroom.displays import PAPER, scribble
from ..classroom.fittings import _add_clock
from ..finishes import _lots, _to_joint
from ..locations.shells import hull
from ..model import Scenery
from ..pixels import mix, ramp, rgb
from ..site import Site
from . import emblems
from .emblems import CREAM, poster, sign
from .indoors import DOORWAY_M, WHITE, Interior, add_casing, add_door, add_plant, hang
from .plan import VET_CORRIDOR, VET_DOOR, VET_DOOR_WIDTH_M
from .wares import WOOD, add_bowl, add_shelves

_ROOM = (-3.5, -2.0, 2.6, VET_DOOR[1])
_WINDOW = (-1.9, 1.05, 0.1, 2.3)
_TEAL, _CLOTH = "#4f8488", "#7fa3b4"
_POSTER_M = 0.56, 0.78


def build() -> Scenery:
    start, end = VET_DOOR[0] - VET_DOOR_WIDTH_M / 2, VET_DOOR[0] + VET_DOOR_WIDTH_M / 2
    room = Interior([_ROOM, VET_CORRIDOR], (1.0, 0.99, 0.97), "#eef0e6", "#b4ccc8")
    room.doorways.append((start, VET_DOOR[1] - 0.7, end, VET_CORRIDOR[1] + 0.7))
    room.enclose({0: (start, 0, end, DOORWAY_M), 1: _WINDOW}, _linoleum)
    room.enclose({2: (-end, 0, -start, DOORWAY_M)}, _linoleum, 1)
    room.window(1, _WINDOW, 2)
    room.floor.face((start, VET_DOOR[1], 0), (end - start, 0, 0), (0, VET_CORRIDOR[1] - VET_DOOR[1], 0), "#b8b4a8")
    ahead, right, behind, left = room.walls(room.fittings)
    add_casing(ahead, (start, 0, end, DOORWAY_M))
    hang(ahead, (VET_DOOR[0], 2.36), (1.1, 0.19), partial(sign, words="SURGERY", ground=_TEAL))
    hang(ahead, (-0.85, 1.7), (1.3, 0.8), _landscape)
    hang(
        ahead,
        (2.08, 1.65),
        _POSTER_M,
        partial(poster, lines=("WE CARE", "FOR THEM"), emblem=emblems.paw, ground="#8a9cc0", coat=CREAM),
    )
    add_plant(ahead.at(2.15, -0.42), 1.15)
    for wall, places in (
        (ahead, (-1.45, -0.85, -0.25)),
        (right, (-1.85, -1.25, -0.05, 0.55)),
        (behind, (0.6, 1.2, 1.8)),
    ):
        for along in places:
            _add_chair(room, wall.at(along, -0.36))
    _add_table(room, right.at(-0.65, -0.34))
    hang(
        right,
        (1.0, 1.65),
        _POSTER_M,
        partial(poster, lines=("A CHECK UP", "EVERY YEAR"), emblem=emblems.cat, ground="#a08cb4", coat="#9a9aa4"),
    )
    add_door(behind.at(-1.1), "#86aab0", "WAY OUT")
    hang(behind, (1.2, 1.68), (1.4, 0.85), _notices)
    add_bowl(behind.at(-0.15, -0.25), "#c8ccd0", "#9fd0e8")
    add_plant(behind.at(-2.15, -0.42), 1.0)
    add_shelves(room, left.at(-1.1), [("sacks", "cartons", "tins", "cartons")], 2)
    _add_reception(room, left.at(1.6))
    far = room.walls(room.fittings, 1)[0]
    add_door(far.at(2.15), "#86aab0", "THEATRE")
    hang(
        far,
        (1.05, 1.6),
        _POSTER_M,
        partial(poster, lines=("QUIET", "PLEASE"), emblem=emblems.cat, ground="#7fa890", coat="#e0b078"),
    )
    return room.finish()


def _linoleum(canvas: Canvas) -> None:
    column, row = canvas.x / 0.5, canvas.y / 0.5
    canvas.fill("#d4cebe")
    canvas.tone(0.9 + 0.1 * ramp(np.minimum(_to_joint(column, 0.5), _to_joint(row, 0.5)), 0.0, 0.01))
    canvas.tone(1 + 0.04 * _lots(canvas, column, row) + 0.04 * canvas.noise(0.025))


def _add_chair(room: Interior, site: Site) -> None:
    def cloth(canvas: Canvas) -> None:
        canvas.fill(_CLOTH)
        canvas.tone(1 + 0.06 * canvas.noise(0.015))

    site.with_detail(70).sheet(
        hull([(-0.25, 0.21, 0.4, 0.45), (-0.22, 0.23, 0.385, 0.47), (0.2, 0.23, 0.385, 0.47)], 6, 16), cloth
    )
    site.with_detail(70).sheet(
        hull([(0.18, 0.2, 0.57, 0.85), (0.2, 0.23, 0.54, 0.88), (0.25, 0.23, 0.54, 0.88)], 6, 24), cloth
    )
    frame = site.with_detail(20)
    for x in (-0.26, 0.225):
        frame.box((x, -0.22, 0), (x + 0.035, -0.185, 0.62), WOOD)
        frame.box((x, 0.21, 0), (x + 0.035, 0.245, 0.8), WOOD)
        frame.box((x, -0.185, 0.38), (x + 0.035, 0.21, 0.42), WOOD)
        frame.box((x - 0.005, -0.24, 0.62), (x + 0.04, 0.21, 0.645), WOOD)
    room.shade(site, (-0.22, -0.2, 0.2), (0.22, 0.22, 0.4))


def _add_table(room: Interior, site: Site) -> None:
    """With a box of tissues, and something to read."""
    room.solid(site, (-0.25, -0.25, 0.45), (0.25, 0.25, 0.48), WOOD)
    for yaw_deg in range(0, 360, 90):
        site.at(yaw_deg=yaw_deg).box((0.19, 0.19, 0), (0.225, 0.225, 0.45), WOOD)
    top = site.at(z=0.48)
    top.box((-0.2, 0.06, 0), (0.02, 0.18, 0.08), "#b8a8d0")
    top.at(-0.09, 0.12, 0.08).lathe([(0.015, 0), (0.045, 0.06), (0, 0.04)], rgb(WHITE) * 1.2, 5)
    for number, colour in enumerate(("#d9a05c", "#7fa890")):
        top.at(0.08, -0.1, 0.008 * number, 20 * number).box((-0.09, -0.12, 0), (0.09, 0.12, 0.007), PAPER, colour)


def _add_reception(room: Interior, wall: Site) -> None:
    hang(wall, (0, 1.85), (1.7, 0.28), partial(sign, words="RECEPTION", ground=_TEAL))
    _add_clock(wall.at(0, 0, 2.35))
    for along, lines, ground in (
        (-1.3, ("HEALTHY", "AND HAPPY"), "#7fa890"),
        (1.4, ("BRUSH", "THEIR TEETH"), "#c49a78"),
    ):
        hang(
            wall,
            (along, 1.65),
            _POSTER_M,
            partial(poster, lines=lines, emblem=emblems.dog, ground=ground, coat="#d9a05c"),
        )

    def front(canvas: Canvas) -> None:
        WOOD(canvas)
        canvas.rect(-1, 0.5, 9, 0.78, _TEAL)
        canvas.rect(-1, -1, 9, 0.09, "#6f7a7a")
        if canvas.width > 1:
            emblems.caption(canvas, "LINDEN VETS", (canvas.width / 2, 0.64), 1.6, 0.12, CREAM)

    room.solid(wall.with_detail(120), (-1.1, -1.35, 0), (1.1, -0.85, 1.0), front, WHITE)
    wall.box((-1.15, -1.41, 1.0), (1.15, -0.8, 1.04), WHITE)
    top = wall.at(0, -1.1, 1.04)
    top.box((0.0, 0.02, 0), (0.22, 0.18, 0.012), "#55606a")
    top.box((0.09, 0.05, 0.012), (0.13, 0.07, 0.22), "#55606a")
    top.box((-0.13, 0.07, 0.1), (0.35, 0.095, 0.39), "#3c444c")
    top.at(-0.4, -0.15).lathe(
        [(0.045, 0), (0.045, 0.012), (0.035, 0.04), (0.006, 0.052), (0.006, 0.066), (0, 0.068)], STEEL
    )
    add_plant(top.at(-0.85), 0.45)


def _landscape(canvas: Canvas) -> None:
    """Hills at evening."""
    canvas.fill(mix("#f8e0c0", "#b4d0e4", ramp(canvas.y + 0 * canvas.x, 0.35, 0.8)))
    canvas.disc((0.88, 0.5), 0.075, "#fff6dc")
    for number, colour in enumerate(("#b0bcd0", "#9ab8b0", "#8ab08c", "#a4c084")):
        ridge = 0.45 - 0.1 * number + 0.05 * np.sin((4.5 - 0.6 * number) * canvas.x + 2.3 * number)
        lay(canvas, ramp(canvas.y - ridge, 0.003, -0.003), colour)
    canvas.line((0.3, 0.16), (0.3, 0.34), 0.016, "#6d5b48")
    for x, y in canvas.rng.normal((0.3, 0.38), (0.04, 0.03), (40, 2)):
        canvas.disc((x, y), 0.026, mix("#4f8058", "#86b070", canvas.rng.uniform()))


def _notices(canvas: Canvas) -> None:
    """Cards from grateful owners."""
    canvas.fill("#c8a478")
    canvas.tone(1 + 0.08 * canvas.noise(0.01))
    canvas.text("THANK YOU", (0.7, 0.77), 0.065, "#4a3828")
    for number in range(8):
        x, y = np.array((0.22 + 0.32 * (number % 4), 0.19 + 0.33 * (number // 4))) + canvas.rng.uniform(-0.02, 0.02, 2)
        canvas.rect(x - 0.115, y - 0.14, x + 0.115, y + 0.14, PAPER)
        canvas.rect(x - 0.1, y - 0.05, x + 0.1, y + 0.125, ("#b4d0e4", "#c4dcb0", "#f0d4c4")[number % 3])
        coat = ("#d9a05c", "#9a9aa4", "#8a5a38", "#e89a4a", "#e8d0a0")[number % 5]
        (emblems.cat if number % 3 == 1 else emblems.dog)(canvas, (x, y + 0.035), 0.075, coat)
        scribble(canvas, x - 0.09, y - 0.125, x + 0.1, y - 0.075, 0.03, "#4a5a8a")
        canvas.disc((x, y + 0.132), 0.008, "#c8453c")
