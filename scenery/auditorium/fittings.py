"""What stands and hangs in the hall: the screen's frame, the lectern, the timer and the doors."""

from functools import partial

import numpy as np

from ...base.geometry import yaw_towards
from ..canvas import Canvas, Paint
from ..pixels import rgb
from ..site import Site
from . import paints
from .paints import BLACK, BRASS, STEEL, WALNUT
from .plan import DISPLAY_BLACK, FOCUS, LECTERN_SCREEN, SCREEN, TIMER, Panel, door
from .room import FRONT_Y, STAGE_HALF_M, Room

_BEHIND_DISPLAY_M = 0.004


def add_fittings(site: Site, room: Room) -> None:
    _add_screen(site.with_detail(50))
    _add_lectern(site.with_detail(260))
    _add_console(site.with_detail(160), TIMER, 0.03, 0.2, "#3a3d44")
    x, y, _ = door(room.size)
    for side in (-1, 1):
        yaw_deg = yaw_towards(side * x - FOCUS[0], y - FOCUS[1])
        _add_door(site.at(side * x, y, room.top_row_z, yaw_deg).with_detail(80))
        _add_door(site.at(side * (STAGE_HALF_M - 0.05), -1.5, 0, -90 * side).with_detail(130))


def _add_screen(site: Site) -> None:
    """Its cloth lies far enough behind the slide that the back row does not see the two fight."""
    wall = site.at(SCREEN.centre[0], FRONT_Y, SCREEN.centre[2], 180)
    half, tall, proud = SCREEN.width_m / 2, SCREEN.height_m / 2, FRONT_Y - SCREEN.centre[1]
    wall.face((-half, proud + 0.03, -tall), (2 * half, 0, 0), (0, 0, 2 * tall), "#d9dce0")
    for side in (-1, 1):
        left, bottom = side * (half + 0.045) - 0.05, side * (tall + 0.045) - 0.05
        wall.box((left, proud - 0.02, -tall + 0.005), (left + 0.1, 0.01, tall - 0.005), BLACK)
        wall.box((-half - 0.095, proud - 0.02, bottom), (half + 0.095, 0.01, bottom + 0.1), BLACK)
        wall.box((side * 3.55 - 0.11, -0.16, -0.5), (side * 3.55 + 0.11, 0.01, 0.7), "#2a2c31")


def _add_console(site: Site, panel: Panel, rim_m: float, depth_m: float, paint: Paint) -> None:
    """A sloping case for a display, which reaches straight down to `depth_m` below its centre."""
    top = np.array(panel.corners(rim_m, -_BEHIND_DISPLAY_M))
    site.sheet(top, partial(_bezel, rim_m=rim_m - 0.012, paint=paint))
    edge = np.array([top[0, 0], top[0, 1], top[1, 1], top[1, 0], top[0, 0]])
    foot = edge * (1, 1, 0) + (0, 0, panel.centre[2] - depth_m)
    for start in range(4):
        site.sheet([foot[start : start + 2], edge[start : start + 2]], paint)
    site.sheet([foot[[3, 2]], foot[[0, 1]]], paint)


def _bezel(canvas: Canvas, rim_m: float, paint: Paint) -> None:
    if callable(paint):
        paint(canvas)
    else:
        canvas.fill(paint)
    canvas.rect(rim_m, rim_m, canvas.width - rim_m, canvas.height - rim_m, DISPLAY_BLACK)


def _add_lectern(site: Site) -> None:
    screen = LECTERN_SCREEN
    desk = screen._replace(centre=screen.at(0, -0.027), height_m=screen.height_m + 0.054)
    _add_console(site, desk, 0.045, 0.14, paints.walnut)
    stand = site.at(*desk.centre[:2], 0, screen.yaw_deg)
    under = desk.centre[2] - 0.135
    stand.box((-0.27, -0.19, 0), (0.27, 0.17, 0.045), paints.walnut)
    stand.box((-0.2, -0.13, 0.045), (0.2, 0.09, under), paints.veneer)
    stand.face((-0.15, -0.134, 0.1), (0.3, 0, 0), (0, 0, under - 0.16), _lectern_front)
    for x in (-0.225, 0.195):
        stand.box((x, -0.15, 0.045), (x + 0.03, 0.11, under), paints.walnut)


def _lectern_front(canvas: Canvas) -> None:
    """Slats, and a brass roundel with an open book."""
    paints.slats(canvas, np.ones_like(canvas.relief), 0.0375)
    x, y = canvas.width / 2, canvas.height - 0.16
    for radius, colour in ((0.105, BRASS), (0.092, "#1f4552")):
        canvas.disc((x, y), radius, colour)
    for side in (-1, 1):
        for line in np.linspace(-0.035, 0.025, 7):
            canvas.line((x + side * 0.01, y + line), (x + side * 0.052, y + line + 0.012), 0.013, BRASS)


def _add_door(site: Site) -> None:
    site.face((-0.8, 0, 0), (1.6, 0, 0), (0, 0, 2.1), _leaves)
    for x in (-0.89, 0.8):
        site.box((x, -0.04, 0), (x + 0.09, 0.14, 2.1), paints.walnut)
    site.box((-0.89, -0.04, 2.1), (0.89, 0.14, 2.19), paints.walnut)
    for x in (-0.72, 0.08):
        site.box((x, -0.06, 0.98), (x + 0.64, 0.01, 1.03), STEEL)
    site.box((-0.3, -0.03, 2.3), (0.3, 0.14, 2.54), "#d9dad6")
    site.with_detail(200).face((-0.28, -0.045, 2.32), (0.56, 0, 0), (0, 0, 0.2), _exit_sign)


def _leaves(canvas: Canvas) -> None:
    paints.veneer(canvas, "#a8744a")
    middle = canvas.width / 2
    for x in (middle - 0.24, middle + 0.24):
        canvas.rect(x - 0.1, 1.18, x + 0.1, 1.9, WALNUT)
        canvas.rect(x - 0.075, 1.205, x + 0.075, 1.875, rgb("#cfe0e6") * 1.2)
    canvas.rect(0.03, 0.02, canvas.width - 0.03, 0.24, STEEL)
    canvas.line((middle, 0), (middle, canvas.height), 0.016, BLACK)


def _exit_sign(canvas: Canvas) -> None:
    canvas.fill(rgb("#12a150") * 1.6)
    canvas.text("EXIT", (canvas.width / 2, canvas.height / 2), 0.115, paints.GLOW)
