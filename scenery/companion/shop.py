"""The pet shop: three pens ahead, shelves and an aquarium at the sides, and the counter and the window behind."""

from functools import partial
from itertools import pairwise

import numpy as np

from ..auditorium.paints import floorboards, lay
from ..canvas import Canvas
from ..model import TAU, Scenery
from ..pixels import mix, ramp, rgb
from ..site import Site
from . import emblems
from .emblems import CREAM, oval, poster, sign
from .indoors import WHITE, Interior, add_door, add_plant, hang
from .pickets import add_pickets
from .plan import GATE_WIDTH_M, PEN_BACK_Y, PEN_FRONT_Y, PEN_HEIGHT_M, PEN_WIDTH_M, PENS_X
from .wares import WOOD, add_bowl, add_leads, add_shelves

_ROOM = (-3.05, -2.7, 3.05, PEN_BACK_Y)
_WINDOW = (-0.75, 0.75, 1.45, 2.3)
_PENS = ("HONEY", "#d98a24"), ("BISCUIT", "#cc5a4a"), ("PEPPER", "#3f7fb8")
_GREEN = "#3f7a62"


def build() -> Scenery:
    room = Interior([_ROOM], (1.06, 1.0, 0.92), "#fcebc4", "#9cc8ac")
    room.enclose({2: _WINDOW}, _boards)
    room.window(2, _WINDOW, 3)
    ahead, right, behind, left = room.walls(room.fittings)
    for x, (name, colour) in zip(PENS_X, _PENS, strict=True):
        _add_pen(room, room.fittings.at(x, PEN_FRONT_Y), name, colour)
    for x in (-3.0, -1.0, 1.0, 3.0):
        site = room.fittings.at(x).with_detail(40)
        room.solid(site, (-0.045, PEN_FRONT_Y, 0), (0.045, PEN_BACK_Y, PEN_HEIGHT_M - 0.03), WHITE, WOOD)
        site.box((-0.05, PEN_FRONT_Y - 0.04, 0), (0.05, PEN_FRONT_Y + 0.06, PEN_HEIGHT_M + 0.03), WHITE, WOOD)
    hang(ahead, (0, 2.14), (3.2, 0.32), partial(sign, words="LOOKING FOR A HOME", ground=_GREEN), detail=170)
    for wall, start, end in ((ahead, -3.05, 3.05), (left, -2.7, PEN_BACK_Y), (right, -PEN_BACK_Y, 2.7)):
        _add_bunting(wall.at(z=2.66), start, end)

    food = (
        ("sacks", "cartons", "tins", "cartons"),
        ("sacks", "tins", "cartons", "tins"),
        ("sacks", "bowls", "tins", "cartons"),
    )
    add_shelves(room, left.at(0.4), food)
    hang(left, (0.4, 2.05), (1.3, 0.24), partial(sign, words="FOOD", ground=_GREEN))
    hang(
        left,
        (3.2, 1.6),
        (0.6, 0.84),
        partial(poster, lines=("A FRIEND", "FOR LIFE"), emblem=emblems.dog, ground="#3f7fb8", coat="#d9a05c"),
    )
    hang(
        left,
        (-1.9, 1.6),
        (0.6, 0.84),
        partial(poster, lines=("CATS", "WELCOME"), emblem=emblems.cat, ground="#8a64b4", coat="#e89a4a"),
    )
    add_shelves(room, right.at(-1.4), [("sacks", "bowls", "balls", "balls")], 3)
    hang(right, (-1.4, 2.05), (1.0, 0.24), partial(sign, words="TOYS", ground=_GREEN))
    _add_aquarium(room, right.at(0.1))
    add_leads(right.at(-3.2, 0, 1.75), 7)
    hang(
        right,
        (1.9, 1.65),
        (0.6, 0.84),
        partial(poster, lines=("GOOD DOGS", "GET TREATS"), emblem=emblems.bone, ground="#cc5a4a", coat=CREAM),
    )

    add_door(behind.at(2.25), _GREEN, "WELCOME")
    hang(behind, (-1.95, 2.05), (1.8, 0.3), partial(sign, words="HAPPY TAILS", ground="#cc5a4a"))
    add_leads(behind.at(-1.95, 0, 1.7), 9)
    _add_counter(room, behind.at(-2.0, -0.85))
    add_plant(behind.at(-0.4, -0.4), 1.1)
    add_plant(behind.at(1.1, -0.01, _WINDOW[1]), 0.45)
    return room.finish()


def _boards(canvas: Canvas) -> None:
    """With a round rug where the participant starts, and straw in the pens."""
    canvas.fill(floorboards(canvas) * 1.25)
    x, y = -_ROOM[0], 0.4 - _ROOM[1]
    for radius, colour in ((1.15, _GREEN), (1.08, "#f0dcae"), (1.02, "#d98a68"), (0.78, "#f0dcae")):
        canvas.disc((x, y), radius, colour)
    emblems.paw(canvas, (x, y), 0.5, "#d98a68")
    canvas.tone(1 + 0.06 * canvas.noise(0.02))
    front = PEN_FRONT_Y - _ROOM[1]
    canvas.rect(-1, front, 9, 9, "#d2ac62")
    for x, y, turn, tone in canvas.rng.uniform(
        (0, front + 0.03, 0, 0), (canvas.width, canvas.height, TAU, 1), (9000, 4)
    ):
        canvas.line((x, y), (x + 0.11 * np.cos(turn), y + 0.11 * np.sin(turn)), 0.008, mix("#b48c48", "#f8e4a4", tone))


def _add_pen(room: Interior, site: Site, name: str, colour: str) -> None:
    """Round the middle of its front. The bed and the bowls are at the back, out of the dog's way."""
    half, deep, gap = PEN_WIDTH_M / 2, PEN_BACK_Y - PEN_FRONT_Y, GATE_WIDTH_M / 2
    for side in (-1, 1):
        add_pickets(site.with_detail(20).at(side * (half + gap + 0.05) / 2 - 0.225), 0.45)
        x = side * (gap + 0.028)
        site.box((x - 0.025, -0.03, 0), (x + 0.025, 0.025, PEN_HEIGHT_M + 0.03), colour)
    plate = partial(sign, words=name, ground=colour)
    hang(site.at(y=-0.02), ((half + gap + 0.05) / 2, 0.42), (0.4, 0.09), plate, detail=480)
    hang(site.at(y=deep), (0, 1.42), (1.35, 0.3), plate)
    bed = site.with_detail(130).at(-0.5, deep - 0.43)
    bed.lathe([(0.35, 0), (0.4, 0.14), (0.38, 0.16), (0.35, 0.14), (0.32, 0.03)], _wicker, 20)
    bed.lathe([(0.33, 0.03), (0.29, 0.07), (0.15, 0.085), (0, 0.07)], colour, 20)
    room.shade(bed, (-0.3, -0.3, 0), (0.3, 0.3, 0.02))
    add_bowl(site.at(0.42, deep - 0.2), colour, "#8a5a30")
    add_bowl(site.at(0.72, deep - 0.22), "#c8ccd0", "#9fd0e8")


def _wicker(canvas: Canvas) -> None:
    canvas.fill("#a87440")
    canvas.tone(1 + 0.3 * np.sin(canvas.x * 60) * np.sin(canvas.y * 130))


def _add_bunting(wall: Site, start: float, end: float) -> None:
    colours = "#e0584a", "#f5c240", "#4fa878", "#4a90d0", "#ec8cb4"
    along = np.linspace(start, end, 28)
    cord = np.column_stack([along, np.full(28, -0.03), -0.11 * np.abs(np.sin(np.arange(28) * np.pi / 9))])
    wall.with_detail(4).tube(cord, 0.004, "#8a7458", 3)
    for number, (left, right) in enumerate(pairwise(cord)):
        edge, tip = 0.1 * (right - left), (left + right) / 2 - (0, 0, 0.19)
        wall.with_detail(10).sheet([[tip - edge / 50, tip], [left + edge, right - edge]], colours[number % 5])


def _water(canvas: Canvas) -> None:
    rng = canvas.rng
    canvas.fill(mix("#2a8cae", "#9fe6ea", canvas.y / canvas.height + 0 * canvas.x) * 1.15)
    for x in rng.uniform(0, canvas.width, round(16 * canvas.width)):
        green = rgb("#3fa050") * rng.uniform(0.6, 1.4)
        for number, y in enumerate(np.arange(0.06, rng.uniform(0.14, 0.4), 0.03)):
            oval(canvas, (x + 0.012 * (-1) ** number, y), (0.03, 0.008), green, TAU / 4 - 0.6 * (-1) ** number)
    lay(
        canvas,
        ramp(canvas.y + 0.015 * canvas.noise(0.2), 0.065, 0.055),
        mix("#b89868", "#f0e0b8", 0.5 + 0.5 * canvas.noise(0.012)),
    )
    for number, x in enumerate(np.arange(0.12, canvas.width - 0.08, 0.15)):
        emblems.fish(
            canvas,
            (x, rng.uniform(0.14, 0.42)),
            rng.uniform(0.035, 0.055),
            ("#ff8a2a", "#ffd83c", "#f0584a")[number % 3],
        )


def _add_aquarium(room: Interior, wall: Site) -> None:
    room.solid(wall, (-0.7, -0.38, 0), (0.7, 0, 0.8), partial(_panels, colour=_GREEN), WOOD)
    wall.with_detail(260).box((-0.65, -0.35, 0.83), (0.65, -0.02, 1.33), _water, "#30343a")
    for z in (0.8, 1.33):
        wall.box((-0.66, -0.36, z), (0.66, -0.01, z + 0.04), "#30343a")
    hang(wall, (0, 1.75), (1.0, 0.24), partial(sign, words="FISH", ground=_GREEN))


def _panels(canvas: Canvas, colour: str) -> None:
    canvas.fill(rgb(colour) * 1.2, 0.03)
    edges = np.linspace(0, canvas.width, max(1, round(canvas.width / 0.65)) + 1)
    for left, right in pairwise(edges):
        canvas.rect(left + 0.06, 0.12, right - 0.06, canvas.height - 0.08, rgb(colour) * 0.8)
        canvas.rect(left + 0.08, 0.14, right - 0.08, canvas.height - 0.1, rgb(colour) * 1.35)
        emblems.paw(canvas, ((left + right) / 2, 0.52 * canvas.height), 0.09, CREAM)


def _add_counter(room: Interior, site: Site) -> None:
    room.solid(site.with_detail(110), (-1.05, -0.5, 0), (0.85, 0, 0.92), partial(_panels, colour="#c4584a"))
    site.box((-1.05, -0.55, 0.92), (0.9, 0.04, 0.96), WOOD)
    top = site.at(z=0.96)
    top.box((-0.5, -0.38, 0), (-0.12, -0.05, 0.1), "#e8e2d2", "#55606a")
    top.box((-0.33, -0.34, 0.1), (-0.29, -0.31, 0.18), "#55606a")
    top.box((-0.46, -0.35, 0.18), (-0.16, -0.3, 0.28), "#30343a")

    def display(canvas: Canvas) -> None:
        canvas.fill("#16281e")
        canvas.text("HELLO", (0.13, 0.035), 0.04, "#8af0a8")

    top.with_detail(400).face((-0.44, -0.353, 0.195), (0.26, 0, 0), (0, 0, 0.07), display)
    add_bowl(top.at(0.25, -0.33), "#3f7fb8", "#b87a40")
    add_plant(top.at(0.68, -0.25), 0.4)
