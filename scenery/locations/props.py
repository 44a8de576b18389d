"""Things that a scene moves about."""

import math
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from ..atlas import Piece, merge
from ..bake import bake
from ..canvas import Canvas
from ..daylight import TO_SUN, expose, light
from ..finishes import GOLD
from ..model import TAU, Part, Scenery, grid_triangles
from ..pixels import mix, ramp, rgb, to_bytes
from ..site import Site
from . import vehicles
from .meadow import BUSH_CENTRE_M, BUSH_RADIUS_M
from .shells import Skin, ball, hull, lettering, lumpy, shell, slab
from .soils import ASPHALT

CLOUD_BASE_M = 4.5
SHADOWS = {"car": (0.85, 1.9), "truck": (1.0, 2.5)}
"""Half the width and length of what casts one."""
PHONE_CASE, PHONE_TILT_DEG = "#3fd6e6", 46.0
PENCIL_POINT, PENCIL_TOWARDS = (-0.064, 0.013, -0.055), (0.44, -0.42, 0.8)


def build(name: str) -> Scenery:
    draw, detail = MAKERS[name]
    site, title = Site(detail=detail), name.replace("_", " ").capitalize()
    draw(site)
    parts = bake(site, title)[0]
    return Scenery((*parts, _road_shadow(title, *SHADOWS[name])) if name in SHADOWS else tuple(parts))


def _road_shadow(title: str, half_width: float, half_length: float) -> Part:
    """Solid shading cannot blend, so this is a patch of asphalt that darkens towards its middle."""
    rim = hull([(0.0, half_width + 0.22, -half_length - 0.22, half_length + 0.22)], 6.0)[4][:, [0, 2]]
    plan = np.concatenate([rim, 0 * rim])[::-1]
    x, y = np.meshgrid(*(np.linspace(-1, 1, 96) * reach for reach in rim.max(axis=0)))
    out = (np.abs(x / x.max()) ** 6 + np.abs(y / y.max()) ** 6) ** (1 / 6)
    open_sky = ramp(out, 0.7, 1.02)
    picture = expose(rgb(ASPHALT) * light(open_sky**2 * TO_SUN[2], open_sky, np.ones((1, 1), np.float32)))
    vertices = np.column_stack([plan, np.full(len(plan), 0.012)])
    places = (plan / rim.max(axis=0) + 1) * 47.5
    return merge(f"{title} shadow", [Piece(vertices, grid_triangles(2, len(rim)), places, to_bytes(picture))])


def _storm(site: Site) -> None:
    def decorate(skin: Skin) -> None:
        billows = 0.35 * skin.canvas.noise(0.7, octaves=3)
        skin.canvas.fill(mix("#555c70", "#8f96a6", ramp(skin.z + billows, CLOUD_BASE_M, CLOUD_BASE_M + 2.4)))

        skin.canvas.tone(1.15 + 1.1 * billows)

    rng = np.random.default_rng(0)
    for number in range(26):
        out, angle = 2.7 * math.sqrt(number / 25), number * 2.4
        radius = rng.uniform(0.85, 1.1) * (1.55 - 0.24 * out)
        centre = (out * math.cos(angle), out * math.sin(angle), CLOUD_BASE_M + radius * rng.uniform(0.85, 1.2))
        puff = lumpy(ball((radius, radius, 0.8 * radius), centre, 16), rng, 0.8, 0.06)
        puff[..., 2] = np.maximum(puff[..., 2], CLOUD_BASE_M)
        shell(site, puff, "#555c70", decorate)
    # Streaks are meshes: in a cut-out picture they would run together from afar, and hide whoever stands in them.
    for number in range(260):
        out, angle, low = 2.9 * math.sqrt(rng.uniform()), rng.uniform(0, TAU), max(0.0, rng.uniform(-0.5, 4.2))
        x, y, length = out * math.cos(angle), out * math.sin(angle), rng.uniform(0.45, 0.9)
        streak = [(x + 0.08 * z, y, z) for z in (low, low + length)]
        site.with_detail(2).tube(streak, 0.007, rgb("#c3d8f2") * (1.5 + 0.4 * (number % 2)), sides=3)


def _berries(site: Site) -> None:
    rng = np.random.default_rng(0)
    for bunch in range(34):
        rise, angle = 0.97 - 1.5 * bunch / 33, bunch * 2.4
        level = math.sqrt(1 - rise**2)
        centre = np.array([level * math.cos(angle), level * math.sin(angle), rise]) * (BUSH_RADIUS_M + 0.02)
        for offset in rng.normal(0, 0.032, (3, 3)):
            shell(site.at(z=BUSH_CENTRE_M), ball(0.042, centre + offset, 6), rgb("#ff2420") * rng.uniform(0.85, 1.25))


def _bouquet(site: Site) -> None:
    def petals(skin: Skin) -> None:
        skin.canvas.tone(1.1 - 0.5 * np.exp(-8 * np.abs(skin.canvas.noise(0.025, 0.014))))

    site.lathe([(0, -0.1), (0.02, -0.1), (0.014, 0.0), (0.02, 0.06)], "#4c7a35", sides=8)
    site.lathe([(0.019, -0.02), (0.022, 0.05)], "#e8628f", sides=8)
    site.lathe([(0.02, 0.05), (0.06, 0.12), (0.115, 0.18)], "#f6f1e6", sides=12)
    shell(site, ball((0.105, 0.105, 0.06), (0, 0, 0.2)), "#4c7a35")
    for number in range(24):
        out, angle = 0.11 * math.sqrt(number / 23), number * 2.4
        centre = (out * math.cos(angle), out * math.sin(angle), 0.275 - 5.6 * out**2)
        shell(site, ball(0.029, centre, 8), ("#f0709c", "#fff8ee", "#e0353f", "#ffc9d6")[number % 4], petals)


def _ticket(site: Site) -> None:
    def paint(canvas: Canvas) -> None:
        canvas.fill("#a8261f")
        canvas.rect(0.006, 0.006, 0.244, 0.124, mix("#ffc933", "#fff0a0", 0.2))
        canvas.text("LOTTERY", (0.125, 0.098), 0.03, "#a8261f")
        for place, letter in enumerate("WIN"):
            canvas.disc((0.065 + 0.06 * place, 0.042), 0.026, "#fffaf0")
            canvas.text(letter, (0.065 + 0.06 * place, 0.042), 0.028, "#27221c")

    for yaw_deg in (0, 180):
        site.at(yaw_deg=yaw_deg).face((-0.125, -0.001, -0.01), (0.25, 0, 0), (0, 0, 0.13), paint)


def _money_bag(site: Site) -> None:
    def decorate(skin: Skin) -> None:
        skin.canvas.tone(1 + 0.2 * np.sin(9 * np.arctan2(skin.y, skin.x)) * ramp(skin.z, -0.22, -0.08))
        for across, depth in ((skin.x * -np.sign(skin.y), skin.y), (skin.y * np.sign(skin.x), skin.x)):
            stroke = np.maximum(np.abs(across) - 0.007, slab(skin.z, -0.37, -0.19))
            skin.lay("#24301f", np.minimum(lettering("S", across, skin.z + 0.28, 0.12), stroke), 0.11 - np.abs(depth))

    profile = [(0, -0.44), (0.11, -0.43), (0.165, -0.37), (0.175, -0.29), (0.15, -0.2), (0.08, -0.11), (0.026, -0.05)]
    radii, heights = np.array([*profile, (0.022, 0.02), (0.06, 0.08), (0, 0.05)]).T[:, :, None]
    angles = np.linspace(0, TAU, 25)
    shell(site, np.dstack([radii * np.cos(angles), radii * np.sin(angles), heights + 0 * angles]), "#d2b983", decorate)
    site.lathe([(0.034, -0.065), (0.034, -0.04)], rgb(GOLD) * 0.3)


def _stretcher(site: Site) -> None:
    def cloth(canvas: Canvas) -> None:
        canvas.fill("#6a7348", 0.12)
        for y in (0.35, 1.05):
            canvas.rect(-1, y, 1, y + 0.05, "#2d2f2a", 0.004)
        canvas.disc((0.28, 0.72), 0.15, vehicles.WHITE)
        canvas.rect(0.18, 0.685, 0.38, 0.755, vehicles.RED)
        canvas.rect(0.245, 0.62, 0.315, 0.82, vehicles.RED)

    site.face((-0.28, -0.78, 0.085), (0.56, 0, 0), (0, 1.56, 0), cloth)
    for x in (-0.29, 0.29):
        site.tube([(x, -0.95, 0.08), (x, 0.95, 0.08)], 0.018, vehicles.STEEL, sides=6)
        for end in (-1, 1):
            site.tube([(x, end * 0.83, 0.08), (x, end * 0.95, 0.08)], 0.023, vehicles.RUBBER, sides=6)
            site.tube([(x, end * 0.65, 0.0), (x, end * 0.65, 0.08)], 0.016, vehicles.RUBBER)


def _phone(site: Site) -> None:
    """It lies on the fingers of the hand in `desk_phone`, tipped towards the face."""

    def screen(canvas: Canvas) -> None:
        canvas.fill("#15171c")
        canvas.rect(0.003, 0.006, 0.065, 0.134, rgb("#dcebf7") * 1.5)
        canvas.rect(0.003, 0.12, 0.065, 0.134, "#2f8fe0")
        for row, (left, right) in enumerate(((7, 44), (26, 61), (7, 36), (20, 61), (7, 50))):
            y = 0.102 - 0.021 * row
            canvas.rect(left / 1000, y, right / 1000, y + 0.013, "#5fd068" if row % 2 else rgb("#ffffff") * 1.6)

    def back(canvas: Canvas) -> None:
        canvas.fill(PHONE_CASE)
        canvas.rect(0.005, 0.104, 0.029, 0.134, "#23252b")
        for y in (0.112, 0.126):
            canvas.disc((0.014, y), 0.005, "#5a6a85")

    sin, cos = math.sin(math.radians(PHONE_TILT_DEG)), math.cos(math.radians(PHONE_TILT_DEG))
    axes = np.array([(1, 0, 0), (0, cos, sin), (0, -sin, cos)])
    held = replace(site, origin=np.array((-0.016, -0.004, 0.03)), axes=axes)
    held.box((-0.034, -0.07, 0.0), (0.034, 0.07, 0.008), PHONE_CASE, screen)
    held.face((0.034, -0.07, -0.001), (-0.068, 0, 0), (0, 0.14, 0), back)


def _pencil(site: Site) -> None:
    """It runs through the fingers of the hand in `desk_write`, down to the page."""
    point, towards = np.array(PENCIL_POINT), np.array(PENCIL_TOWARDS) / np.linalg.norm(PENCIL_TOWARDS)
    for along_m, radii, colour in (
        ((0.0, 0.006), (0.0002, 0.0013), "#2b2b30"),
        ((0.006, 0.02), (0.0013, 0.004), "#e8c9a0"),
        ((0.02, 0.15), (0.004, 0.004), "#f0a81c"),
        ((0.15, 0.158), (0.0042, 0.0042), "#c4c7cc"),
        ((0.158, 0.167, 0.168), (0.004, 0.004, 0.0002), "#e8798a"),
    ):
        site.tube(point + np.outer(along_m, towards), radii, colour, sides=6)


MAKERS: dict[str, tuple[Callable[[Site], None], float]] = {
    "car": (vehicles.car, 80),
    "truck": (vehicles.truck, 64),
    "helicopter": (vehicles.helicopter, 48),
    "rotor": (vehicles.rotor, 14),
    "storm": (_storm, 12),
    "berries": (_berries, 40),
    "bouquet": (_bouquet, 300),
    "ticket": (_ticket, 1200),
    "money_bag": (_money_bag, 300),
    "stretcher": (_stretcher, 120),
    "phone": (_phone, 1200),
    "pencil": (_pencil, 400),
}
"""What draws each, and its pixels a metre."""
