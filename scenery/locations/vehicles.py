"""A hatchback, a truck and a helicopter. Each stands on the site's origin and faces +Y."""

from functools import partial

import numpy as np

from ..model import TAU, Floats
from ..openings import GLASS, SKY_IN_GLASS
from ..pixels import mix, ramp, rgb
from ..site import Site
from .shells import Skin, Station, Warp, ball, hull, lettering, lumpy, shell, slab

WHITE = "#f1f0ea"
RUBBER = "#252527"
STEEL = "#b4b8bc"
RED = "#d02a26"
LAMP = "#fbf6dc"
HUB_M = 3.05
"""The height of the helicopter's rotor."""

_CAR: tuple[Station, ...] = (
    (-1.9, 0.66, 0.36, 0.8),
    (-1.84, 0.78, 0.26, 0.98),
    (-1.66, 0.83, 0.22, 1.2),
    (-1.42, 0.85, 0.2, 1.42),
    (-1.1, 0.85, 0.2, 1.48),
    (-0.6, 0.85, 0.2, 1.5),
    (-0.1, 0.85, 0.2, 1.49),
    (0.25, 0.85, 0.2, 1.44),
    (0.6, 0.85, 0.2, 1.23),
    (0.98, 0.85, 0.2, 0.99),
    (1.3, 0.84, 0.2, 0.93),
    (1.6, 0.82, 0.21, 0.87),
    (1.82, 0.76, 0.24, 0.79),
    (1.92, 0.62, 0.32, 0.68),
)
_CAB: tuple[Station, ...] = (
    (0.3, 0.98, 0.62, 2.3),
    (0.8, 0.98, 0.62, 2.34),
    (1.35, 0.98, 0.62, 2.3),
    (1.5, 0.98, 0.62, 2.0),
    (1.68, 0.97, 0.62, 1.62),
    (2.3, 0.93, 0.62, 1.52),
    (2.42, 0.88, 0.66, 1.44),
)
_FUSELAGE: tuple[Station, ...] = (
    (-6.0, 0.08, 1.8, 2.02),
    (-4.2, 0.17, 1.66, 2.06),
    (-2.7, 0.3, 1.45, 2.12),
    (-2.1, 0.6, 0.95, 2.2),
    (-1.5, 0.88, 0.58, 2.26),
    (-0.7, 0.98, 0.46, 2.3),
    (0.3, 1.0, 0.45, 2.3),
    (1.1, 0.96, 0.46, 2.24),
    (1.7, 0.86, 0.5, 2.02),
    (2.2, 0.7, 0.56, 1.64),
    (2.6, 0.48, 0.66, 1.34),
    (2.8, 0.22, 0.82, 1.14),
)


def _glaze(skin: Skin, low: float, high: float, *shapes: Floats) -> None:
    skin.lay(RUBBER, *(shape - 0.025 for shape in shapes))
    sheen = 0.08 + 0.4 * ramp(skin.z, low, high) + 0.08 * np.sin(5 * (skin.x + skin.y) + 6 * skin.z)
    skin.lay(mix(GLASS, SKY_IN_GLASS, sheen), *shapes)


def _wheels(site: Site, track: float, axles: tuple[float, ...], radius: float, rim: str) -> None:
    def decorate(skin: Skin) -> None:
        out, angle = np.hypot(skin.y, skin.z), np.arctan2(skin.y, skin.z)
        skin.lay(rim, out - 0.6 * radius)
        skin.lay(RUBBER, slab(out, 0.28 * radius, 0.5 * radius), 0.04 * np.cos(6 * angle) + 0.012)

    profile = ((-0.9, 0), (-0.9, 0.88), (-0.7, 1), (-0.1, 1), (0, 0.88), (0, 0.62), (-0.08, 0.3), (0, 0))
    angles = np.linspace(0, TAU, 19)
    grid = radius * np.array(
        [np.column_stack([x + 0 * angles, r * np.cos(angles), r * np.sin(angles)]) for x, r in profile]
    )
    for y in axles:
        for side, yaw_deg in ((1, 0), (-1, 180)):
            shell(site.at(side * track / 2, y, radius, yaw_deg), grid, RUBBER, decorate)


def car(site: Site, colour: str = "#c9241f", crumpled: bool = False) -> None:
    grid = hull(_CAR, 6.0, 40)
    grid[..., 0] *= 1 - 0.36 * np.maximum(grid[..., 2] - 0.9, 0)
    warp: Warp | None = _crumple if crumpled else None
    shell(site, grid, colour, partial(_car_body, colour=colour, crumpled=crumpled), warp)
    _wheels(site, 1.73, (-1.2, 1.15), 0.31, STEEL)
    for side in (-1, 1):
        shell(site, ball((0.1, 0.04, 0.06), (side * 0.9, 0.66, 1.0), 8), colour)


def _car_body(skin: Skin, colour: str, crumpled: bool) -> None:
    aside, y, z = np.abs(skin.x), skin.y, skin.z
    roof = np.interp(y, [station[0] for station in _CAR], [station[3] for station in _CAR])
    skin.lay(mix(colour, "#ffffff", 0.12), slab(z, 0.8, 0.84), 0.75 - aside)
    for seam in (-0.42, 0.78):
        skin.lay(rgb(colour) * 0.3, np.abs(y - seam) - 0.007, 0.6 - aside, slab(z, 0.3, 0.95))
    skin.lay(RUBBER, slab(y, -0.32, -0.14), slab(z, 0.83, 0.87), 0.7 - aside)
    _glaze(skin, 0.9, 1.5, 0.97 - z, z - roof + 0.14, 0.58 - aside, -1.35 - y, 0.05 - np.abs(y + 0.42))
    _glaze(skin, 0.9, 1.5, slab(y, 0.3, 0.93), aside - 0.52 - 0.22 * (y - 0.3), 0.9 - z)
    _glaze(skin, 0.9, 1.5, slab(y, -1.78, -1.47), aside - 0.52, 1.0 - z)
    skin.lay(RUBBER, z - 0.3)
    skin.lay(RUBBER, np.hypot(np.abs(y + 0.025) - 1.175, z - 0.31) - 0.38)
    skin.lay(RUBBER, 1.7 - y, aside - 0.32, slab(z, 0.56, 0.66))
    skin.lay(RUBBER, 1.7 - np.abs(y), slab(z, 0.3, 0.46))
    skin.lay(WHITE, 1.8 - np.abs(y), aside - 0.24, slab(z, 0.4, 0.5))
    skin.lay(LAMP, 1.66 - y, slab(aside, 0.42, 0.74), slab(z, 0.6, 0.73))
    skin.lay("#f0702c", y + 1.72, 0.54 - aside, slab(z, 0.72, 0.88))
    if crumpled:
        scraped = 0.035 - 0.06 * skin.canvas.noise(0.05, 0.2, octaves=2) * ramp(skin.x, -0.3, -0.7)
        skin.lay("#9a9894", scraped, slab(z, 0.45, 0.9))
        creases: Floats = 0.4 * skin.canvas.noise(0.3, 0.12) * ramp(y, 1.0, 1.3)
        skin.canvas.tone(1.0 + creases)
        angle, out = np.arctan2(y - 0.62, skin.x + 0.2), np.hypot(y - 0.62, skin.x + 0.2)
        web = np.minimum(np.abs(np.sin(5.5 * angle)) * out / 5.5, np.abs(out % 0.15 - 0.075) + 0.002)
        skin.lay("#d7e2e6", web + 0.001, out - 0.42, slab(y, 0.3, 0.93), 0.95 - z)


def _crumple(grid: Floats) -> Floats:
    """The nose is pushed in, the bonnet folded up, and the left side stove in."""
    x, y, z = np.moveaxis(grid, -1, 0)
    nose, dent = ramp(y, 0.95, 1.9), np.exp(-((y / 0.9) ** 2)) * ramp(x, -0.2, -0.8)
    fold = 0.13 * np.exp(-(((y - 1.33) / 0.2) ** 2)) * ramp(z, 0.6, 0.9) * (1 - 0.9 * x)
    bent = np.dstack([x + 0.26 * dent, y - nose * (0.3 - 0.16 * x), z + fold])
    crushed: Floats = bent + (lumpy(bent, np.random.default_rng(2), 0.45, 0.028) - bent) * (nose + dent)[..., None]
    return crushed


def truck(site: Site) -> None:
    shell(site, hull(_CAB, 12.0, 40), WHITE, _cab)
    hoops = [(y, 1.0 - 0.025 * (n % 2), 0.92, 2.66 - 0.05 * (n % 2)) for n, y in enumerate(np.linspace(-2.5, 0.22, 9))]
    shell(site, hull(hoops, 9.0, 40), "#e4e2d8", _cargo)
    dark = site.with_detail(10)
    dark.box((-0.6, -2.4, 0.45), (0.6, 2.3, 0.95), RUBBER)
    dark.box((-0.98, 2.36, 0.5), (0.98, 2.52, 0.72), "#38393b")
    dark.box((-0.92, -0.7, 0.5), (0.92, 0.2, 0.88), "#45474a")
    for side in (-1, 1):
        dark.box((side * 1.08 - 0.07, 1.48, 1.68), (side * 1.08 + 0.07, 1.53, 2.0), RUBBER)
    _wheels(site, 2.02, (-1.5, 1.6), 0.48, WHITE)


def _cab(skin: Skin) -> None:
    aside, y, z = np.abs(skin.x), skin.y, skin.z
    skin.lay("#8a8a86", np.abs(np.maximum(slab(y, 0.42, 1.42), slab(z, 0.85, 2.2))) - 0.008, 0.85 - aside)
    _glaze(skin, 1.6, 2.3, slab(y, 0.52, 1.3), slab(z, 1.66, 2.08), 0.8 - aside)
    _glaze(skin, 1.6, 2.3, slab(y, 1.41, 1.65), slab(aside, 0.03, 0.76), 1.62 - z)
    skin.lay(RUBBER, lettering("UN", (y - 0.9) * np.sign(skin.x), z - 1.32, 0.3), 0.85 - aside)
    skin.lay(RUBBER, np.hypot(y - 1.6, z - 0.48) - 0.58)
    skin.lay(RUBBER, 2.38 - y, aside - 0.46, slab(z, 0.84, 1.34), np.abs(z % 0.1 - 0.05) - 0.034)
    for colour, radius in ((RUBBER, 0.14), (LAMP, 0.11)):
        skin.lay(colour, 2.3 - y, np.hypot(aside - 0.66, z - 1.08) - radius)


def _cargo(skin: Skin) -> None:
    aside, y, z = np.abs(skin.x), skin.y, skin.z
    skin.lay(WHITE, z - 1.46)
    for height in (1.1, 1.28, 1.46):
        skin.lay("#8a8a86", np.abs(z - height) - 0.008)
    skin.lay("#8a8068", np.abs(y % 0.34 - 0.17) - 0.012, slab(z, 1.36, 1.58), 0.9 - aside)
    skin.lay("#5b92d6", slab(z, 1.6, 1.68))
    skin.lay(RUBBER, lettering("UN", (y + 1.14) * np.sign(skin.x), z - 2.06, 0.54), 0.85 - aside)
    skin.lay(RUBBER, lettering("UN", skin.x, z - 2.06, 0.5), y + 2.48)
    skin.lay(RED, y + 2.48, slab(aside, 0.62, 0.84), slab(z, 1.12, 1.26))


def helicopter(site: Site) -> None:
    shell(site, hull(_FUSELAGE, 2.8), WHITE, _fuselage)
    engine = [(-1.9, 0.2, 2.1, 2.4), (-1.3, 0.48, 2.0, 2.66), (0.3, 0.5, 2.0, 2.7), (0.95, 0.3, 2.0, 2.36)]
    shell(
        site,
        hull(engine, 3.0, 16),
        WHITE,
        lambda skin: skin.lay(RUBBER, slab(skin.y, -1.1, -0.4), slab(skin.z, 2.36, 2.5)),
    )
    fin = [(-6.55, 0.02, 2.95, 3.2), (-6.1, 0.06, 1.35, 3.1), (-5.8, 0.06, 1.6, 2.6), (-5.4, 0.03, 1.85, 2.05)]
    shell(site, hull(fin, 3.0, 12), RED)
    shell(site, ball((1.0, 0.26, 0.04), (0, -4.6, 1.9)), WHITE)
    metal = site.with_detail(12)
    metal.tube([(0, 0, 2.6), (0, 0, HUB_M)], 0.08, "#55585c", sides=8)
    metal.tube([(0, -6.05, 2.4), (0.18, -6.05, 2.4)], 0.05, "#55585c")
    for y, z in ((0.5, 0.4), (-0.4, 0.5)):
        metal.tube([(0.16, -6.05 - y, 2.4 - z), (0.16, -6.05 + y, 2.4 + z)], 0.045, RUBBER, sides=4)
    for side in (-1, 1):
        x = side * 1.1
        metal.tube([(x, -1.5, 0.05), (x, 1.5, 0.05), (x, 1.85, 0.12), (x, 2.05, 0.28)], 0.05, "#3c3e42", sides=6)
        for y in (-0.9, 1.0):
            metal.tube([(side * 0.5, y, 0.62), (side * 0.98, y, 0.45), (x, y, 0.05)], 0.045, "#3c3e42", sides=6)


def _fuselage(skin: Skin) -> None:
    aside, y, z = np.abs(skin.x), skin.y, skin.z
    skin.lay(RED, slab(z, 0.68, 0.8))
    skin.lay(RED, slab(y, -4.0, -3.5))
    skin.lay("#8a8a86", np.abs(np.maximum(slab(y, -0.1, 0.92), slab(z, 0.86, 2.06))) - 0.008)
    _glaze(skin, 1.2, 2.3, slab(y, 1.15, 2.4), 1.36 - z, 0.04 - aside, z - 2.12)
    _glaze(skin, 1.2, 2.3, slab(y, 0.02, 0.8), slab(z, 1.4, 1.94))
    for across, up in ((0.46, 0.15), (0.15, 0.46)):
        skin.lay(RED, np.abs(y + 0.8) - across, np.abs(z - 1.44) - up)
        skin.lay(RED, np.abs(y - 0.2) - across, aside - up, z - 0.62)


def rotor(site: Site) -> None:
    site = site.with_detail(14).at(z=HUB_M)
    shell(site, ball((0.26, 0.26, 0.12)), "#55585c")
    for turn in range(4):
        blade = site.at(yaw_deg=90 * turn)
        blade.box((-0.05, 0.1, -0.025), (0.05, 0.7, 0.025), "#55585c")
        blade.box((-0.14, 0.7, -0.018), (0.14, 4.3, 0.018), "#34363a")
        blade.box((-0.14, 4.3, -0.018), (0.14, 4.7, 0.018), "#e8c23a")
