"""What is thrown, found, opened or chased. Light is baked from above, so that a thing suits every place."""

from collections.abc import Callable
from functools import partial

import numpy as np

from ..auditorium.lighting import bake, even_light
from ..auditorium.paints import STEEL, veneer
from ..bake import _unit
from ..canvas import Canvas
from ..locations.shells import Skin, ball, shell
from ..model import TAU, Floats, Part, Scenery
from ..pixels import mix, ramp, rgb
from ..site import Site
from .emblems import CREAM, DARK, oval, paw
from .pickets import add_pickets
from .plan import GATE_WIDTH_M, PEN_HEIGHT_M, THING_RADII_M
from .soft_toys import DUCK, TEDDY, sew

_SOFT_TOYS = {"teddy": TEDDY, "plush": DUCK}
_WING_M = 0.07
_WING = (
    (0, 0.78),
    (0, 0.5),
    (0.14, 0.2),
    (0.34, 0.05),
    (0.56, 0.07),
    (0.72, 0.24),
    (0.75, 0.46),
    (0.62, 0.66),
    (0.84, 0.76),
    (0.96, 1.0),
    (1.0, 1.26),
    (0.9, 1.38),
    (0.62, 1.34),
    (0.3, 1.14),
    (0, 0.85),
)
"""The right one's outline from above, in wing lengths."""


def build(name: str) -> Scenery:
    title = name.replace("_", " ").capitalize()
    if name in _SOFT_TOYS:
        light = sew(site := Site(detail=900), _SOFT_TOYS[name])
        return Scenery((bake(site, title, light),))
    draw, detail = _MAKERS[name]
    draw(site := Site(detail=detail))
    if name.startswith("butterfly"):
        return Scenery((_two_sided(bake(site, title, lambda points, _: np.ones_like(points))),))
    return Scenery((bake(site, title, _from_above),))


def _two_sided(part: Part) -> Part:
    """Solid shading darkens a face that is seen from behind, so each gets a twin just behind it."""
    corners = part.vertices[part.triangles]
    normals = _unit(np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0]))
    vertices = np.concatenate([corners, (corners - 0.0003 * normals[:, None])[:, ::-1]]).reshape(-1, 3)
    uvs = np.concatenate([part.uvs[part.triangles], part.uvs[part.triangles[:, ::-1]]]).reshape(-1, 2)
    return Part(part.name, vertices, np.arange(len(vertices), dtype=np.int32).reshape(-1, 3), uvs, part.png)


def _from_above(_: Floats, normals: Floats) -> Floats:
    return 0.12 + even_light(normals)


def _tennis_ball(site: Site) -> None:
    radius = THING_RADII_M["ball"]

    def felt(skin: Skin) -> None:
        turns = np.linspace(0, TAU, 240)
        x, y = 0.72 * np.cos(turns) + 0.28 * np.cos(3 * turns), 0.72 * np.sin(turns) - 0.28 * np.sin(3 * turns)
        seam = np.array([x, y, 0.898 * np.sin(2 * turns)])
        points = np.dstack([skin.x, skin.y, skin.z])
        nearness = (points @ seam).max(axis=-1) / np.linalg.norm(points, axis=-1)
        skin.canvas.fill(mix(skin.canvas.colour, "#f6f6ea", ramp(nearness, 0.9965, 0.9985)))
        skin.canvas.tone(1 + 0.07 * skin.canvas.noise(0.0015))

    shell(site, ball(radius, sides=24), "#d2e63a", felt)


def _blue_ball(site: Site) -> None:
    radius = THING_RADII_M["blue_ball"]

    def spots(skin: Skin) -> None:
        sizes = np.abs([skin.x, skin.y, skin.z]) / np.sqrt(skin.x**2 + skin.y**2 + skin.z**2)
        nearness = np.maximum(sizes.max(axis=0), sizes.sum(axis=0) / np.sqrt(3))
        skin.canvas.fill(mix(skin.canvas.colour, CREAM, ramp(nearness, 0.979, 0.983)))

    shell(site, ball(radius, sides=24), "#2a7de8", spots)


def _cube(site: Site) -> None:
    half = THING_RADII_M["cube"]

    def side(canvas: Canvas, colour: str) -> None:
        veneer(canvas, "#e8c890")
        canvas.rect(0.005, 0.005, canvas.width - 0.005, canvas.height - 0.005, colour)
        paw(canvas, (half, half), 0.65 * half, CREAM)

    for number in range(4):
        paint = partial(side, colour=("#e0443a", "#35a060")[number % 2])
        site.at(yaw_deg=90 * number).face((-half, -half, -half), (2 * half, 0, 0), (0, 0, 2 * half), paint)
    for up in (-half, half):
        site.face((-half, -up, up), (2 * half, 0, 0), (0, 2 * up, 0), partial(side, colour="#f0a020"))


def _bone(site: Site) -> None:
    """Along X, as a dog that faces +Y carries it."""
    radius, ivory = THING_RADII_M["bone"], "#f2e6c8"
    along = np.linspace(-0.07, 0.07, 7)
    site.tube([(x, 0, 0) for x in along], (0.013 + 1.5 * along**2).tolist(), ivory, sides=12)
    for x in (-0.075, 0.075):
        for y in (-0.016, 0.016):
            site.sheet(ball(radius, (x, y, 0)), ivory)


def _pen_gate(site: Site) -> None:
    add_pickets(site, GATE_WIDTH_M)
    for z in (0.095, PEN_HEIGHT_M - 0.145):
        site.box((0, -0.024, z), (0.11, 0.015, z + 0.025), "#4a4642")
    site.box((GATE_WIDTH_M - 0.09, -0.028, 0.408), (GATE_WIDTH_M, -0.02, 0.428), STEEL)


def _butterfly(site: Site, inner: str, outer: str, rim: str) -> None:
    """The wings are raised a little, so that scaling Z beats them."""
    outline = np.array(_WING) * _WING_M

    def wing(canvas: Canvas) -> None:
        x, y = canvas.x / _WING_M, canvas.y / _WING_M - 0.7
        out, bearing = np.hypot(x, y), np.arctan2(y, x)
        edge = np.array(_WING[2:-1]) - (0, 0.7)
        share = out / np.interp(bearing, np.arctan2(edge[:, 1], edge[:, 0]), np.hypot(*edge.T))
        canvas.fill(mix(rgb(inner) * 1.1, outer, ramp(share, 0.15, 0.7)))
        canvas.tone(1 - 0.4 * ramp(np.cos(15 * bearing), 0.85, 1.0))
        canvas.fill(mix(canvas.colour, rim, ramp(share, 0.77, 0.82)))
        for corner in edge[1:-1] * 0.89 + (0, 0.7):
            canvas.disc(corner * _WING_M, 0.0019, "#ffffff")
        for radius, colour in ((0.007, rim), (0.004, CREAM)):
            oval(canvas, (0.42 * _WING_M, 0.36 * _WING_M), (radius, radius), colour)

    for side in (-1, 1):
        right, along = (side * _WING_M * 0.92, 0, _WING_M * 0.392), (0, 1.4 * _WING_M, 0)
        site.face((0, -0.7 * _WING_M, 0), right, along, wing, [(x, y) for x, y in outline])
        site.tube([(0, 0.02, 0.002), (side * 0.005, 0.035, 0.008), (side * 0.012, 0.045, 0.009)], 0.0006, DARK, 3)
    site.sheet(ball((0.004, 0.023, 0.004), sides=8), DARK)


_MAKERS: dict[str, tuple[Callable[[Site], None], float]] = {
    "ball": (_tennis_ball, 1100),
    "blue_ball": (_blue_ball, 800),
    "cube": (_cube, 1200),
    "bone": (_bone, 400),
    "pen_gate": (_pen_gate, 60),
    "butterfly_0": (partial(_butterfly, inner="#ffc030", outer="#f5741a", rim="#2c2020"), 1400),
    "butterfly_1": (partial(_butterfly, inner="#9af0ff", outer="#2a80ff", rim="#1a2050"), 1400),
    "butterfly_2": (partial(_butterfly, inner="#fff4b0", outer="#ff7ac0", rim="#7a2a88"), 1400),
}
"""What draws each, and its pixels a metre."""
