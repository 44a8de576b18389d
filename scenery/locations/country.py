"""The countryside's kit: firs, rocks, tufts, dry stone walls, cottages and woods."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from itertools import pairwise

import numpy as np

from ...base.geometry import Vec3
from .. import openings, plants
from ..canvas import Canvas, Point
from ..finishes import ashlar, plaster
from ..houses import pitched_roof
from ..model import TAU
from ..pixels import mix, ramp
from ..site import Site
from .copies import Copies
from .shells import Skin, ball, lumpy, shell
from .terrain import hill_height

BARK = "#6e5c49"


def circles_along(start: Point, end: Point, radius: float) -> list[Vec3]:
    """Obstacles that leave no gap in a line."""
    count = math.ceil(math.dist(start, end) / radius) + 1
    return [(float(x), float(y), radius) for x, y in np.linspace(start, end, count)]


def bark(canvas: Canvas) -> None:
    canvas.fill("#8a7458")
    canvas.tone(1 + 0.35 * canvas.noise(0.03, 0.4, octaves=2) + 0.15 * canvas.noise(0.3))


def fir(site: Site) -> None:
    """9 m tall."""
    rng = np.random.default_rng(0)
    site.with_detail(12).lathe([(0.24, 0), (0.15, 1.6)], BARK, sides=6)
    site.with_detail(8).lathe([(0, 1.5), (1.1, 1.4), (0, 8.8)], lambda canvas: canvas.fill("#2a4a30", 0.4), sides=6)
    for bough in range(64):
        share = bough / 63
        reach, top = 2.3 - 1.95 * share, 2.5 + 6.6 * share
        side = site.at(z=top, yaw_deg=137.5 * bough + rng.uniform(-12, 12))
        half, drop = 0.25 + 0.33 * reach, 0.55 + 0.4 * reach
        grid = [[(-half, -reach, -drop), (half, -reach, -drop)], [(-half, 0.0, 0.0), (half, 0.0, 0.0)]]
        side.leaves(grid, (0, -0.75, 0.66), _bough)


def _bough(canvas: Canvas) -> None:
    aside, up = np.abs(canvas.x / canvas.width - 0.5) * 2, canvas.y / canvas.height
    twigs = np.sin((canvas.y + 0.9 * aside * canvas.width / 2) * 26 + 2 * canvas.noise(0.3))
    canvas.fill(mix("#27492f", "#5c8448", np.clip(0.75 - 0.7 * up + 0.25 * twigs + 0.2 * canvas.noise(0.08), 0, 1)))
    canvas.alpha[:] = aside < np.minimum(up * 2.4, (1 - up) * 1.7) * (0.8 + 0.25 * twigs)


def tuft(site: Site, bloom: str | None = None) -> None:
    def paint(canvas: Canvas) -> None:
        rng = canvas.rng
        canvas.fill("#6d9040")
        canvas.alpha[:] = 0
        for blade in range(22):
            lean, height = rng.uniform(-1, 1), rng.uniform(0.1, 0.26)
            knee, tip = (0.2 + 0.1 * lean, 0.6 * height), (0.2 + 0.17 * lean, height)
            green = mix("#64903c", "#b0c060", rng.uniform())
            canvas.line((0.2 + 0.06 * lean, 0), knee, 0.009, green * 0.85)
            canvas.line(knee, tip, 0.006, green)
            if bloom and blade > 16:
                canvas.disc(tip, 0.017, bloom)
                canvas.disc(tip, 0.006, "#e8b82c")

    for yaw_deg in (20, 110, 200, 290):  # Back to back, since solid shading darkens a face that is seen from behind.
        grid = [[(x, -0.01, z) for x in (-0.2, 0.2)] for z in (0.0, 0.3)]
        site.at(yaw_deg=yaw_deg).leaves(grid, (0, 0, 1), paint)


def rock(site: Site, radius: float) -> None:
    def decorate(skin: Skin) -> None:
        canvas = skin.canvas
        canvas.fill(mix("#a19c92", "#6f7d48", 0.8 * ramp(canvas.noise(0.4, octaves=3) - skin.z / radius, -0.3, 0.6)))
        canvas.tone(1 + 0.2 * canvas.noise(0.25, octaves=4))

    rng = np.random.default_rng(round(abs(site.origin[0]) * 100))
    grid = ball((radius * 0.85, radius * 0.75, radius * 0.62), (0, 0, radius * 0.2))
    shell(site, lumpy(grid, rng, radius, radius * 0.07), "#a19c92", decorate)


def rubble(canvas: Canvas, colour: str = "#b3a891") -> None:
    """Field stones, in rough courses."""
    row = (canvas.y + 0.04 * canvas.noise(0.35, 0.2)) / 0.17
    column = (canvas.x + 0.05 * canvas.noise(0.22)) / 0.34 + 7.3 * np.floor(row)
    lots = canvas.rng.uniform(-1, 1, 997)[(np.floor(row) * 61 + np.floor(column)).astype(int) % 997]
    inset = np.minimum((0.5 - np.abs(row % 1 - 0.5)) * 0.17, (0.5 - np.abs(column % 1 - 0.5)) * 0.34)
    stone = ramp(inset, 0.0, 0.028)
    canvas.fill(mix(colour, "#8f8f88", np.abs(lots)))
    canvas.tone((0.5 + 0.5 * stone) * (1.05 + 0.22 * lots + 0.1 * canvas.noise(0.08)))
    canvas.relief[:] = 0.015 * stone


def stone_wall(site: Site, length: float) -> None:
    """Along X from the origin."""
    site.box((0, -0.22, 0), (length, 0.22, 0.72), rubble)
    rng, edges = np.random.default_rng(round(length * 10)), np.linspace(0, length, round(length / 0.7) + 1)
    for left, right in pairwise(edges):
        colour = mix("#bdb39e", "#8f8f88", rng.uniform())
        site.with_detail(14).box((left, -0.26, 0.72), (right - 0.03, 0.26, rng.uniform(0.79, 0.85)), colour)


def cottage(site: Site, width: float, colour: str | None, shutters: str, storeys: int = 1) -> None:
    """Centred on X, 6 m deep behind its front at y = 0. With no colour it is of bare stone."""
    depth, eaves, rise = 6.0, 0.6 + 2.5 * storeys, 2.0

    def paint(canvas: Canvas, front: bool) -> None:
        if colour:
            plaster(canvas, colour)
            ashlar(canvas, "#a9a08c", top=0.6, course=0.2)
        else:
            rubble(canvas, "#c9b99a")
        count = 3 if canvas.width > 6.4 else 2
        for number, x in enumerate((np.arange(count) + 0.5) * canvas.width / count):
            for storey in range(storeys):
                if front and number == 1 and storey == 0:
                    openings.door(canvas, x, shutters, half=0.5, top=2.35)
                    continue
                openings.window(canvas, x, 1.1 + 2.4 * storey, 1.1, shutters, half=0.38)
                if front and canvas.rng.random() < 0.5:
                    openings.window_box(canvas, x, 1.05 + 2.4 * storey, openings.BLOOMS[0])
        if front and storeys > 1:
            openings.creeper(canvas, 0.2, eaves - 1.2)

    site = site.at(-width / 2)
    long: list[Point] = [(0, 0), (width, 0), (width, eaves), (0, eaves)]
    gable: list[Point] = [(0, 0), (depth, 0), (depth, eaves), (depth / 2, eaves + rise), (0, eaves)]
    coarse = site.with_detail(site.detail * 0.7)
    site.wall(long, partial(paint, front=True))
    site.with_detail(6).at(width, depth, yaw_deg=180).wall(long, partial(paint, front=False))
    for end in (coarse.at(width, yaw_deg=90), coarse.at(0, depth, yaw_deg=-90)):
        end.wall(gable, partial(paint, front=False))
    pitched_roof(coarse.at(-0.3, 0, eaves), width + 0.6, depth, rise, "#a9603f" if colour else "#8f5a48", 0.4)
    coarse.box((1.0, 2.2, eaves + 1), (1.7, 2.8, eaves + rise + 0.7), rubble, top="#3a342e")


def plant_trees(copies: Copies, places: Sequence[Point], fir_share: float, seed: int) -> None:
    """Trees at these places, and woods on the hills."""
    rng = np.random.default_rng(seed)
    limes = [
        copies.original(partial(plants.tree, height=tall, radius=wide), 34) for tall, wide in ((6.8, 2.9), (7.6, 2.4))
    ]
    conifer = copies.original(fir, 24)
    shrub = copies.original(lambda site: plants.bush(site.at(z=0.45), 0.75))
    for x, y in places:
        kind = conifer if rng.uniform() < fir_share else limes[rng.integers(2)]
        copies.stand(kind, x, y, scale=rng.uniform(0.85, 1.3))
        if math.hypot(x, y) > 21:
            away = 1 + 1.6 / math.hypot(x, y)
            copies.stand(shrub, x * away + rng.normal(0, 0.6), y * away + rng.normal(0, 0.6), scale=rng.uniform(1, 2))
    for _ in range(17):
        angle, out, conifers = rng.uniform(0, TAU), rng.uniform(46, 68), rng.uniform() < fir_share
        for x, y in out * np.array([math.cos(angle), math.sin(angle)]) + rng.uniform(-4.5, 4.5, (5, 2)):
            kind, scale = (conifer, 0.5) if conifers else (shrub, 2.3)
            copies.stand(kind, x, y, float(hill_height(x, y)) - 0.3, scale * rng.uniform(0.75, 1.2))


def scatter_tufts(copies: Copies, count: int, reach_m: float, allowed: Callable[[float, float], bool]) -> None:
    """Thickest near the origin."""
    rng = np.random.default_rng(0)
    kinds = [copies.original(partial(tuft, bloom=bloom), 260) for bloom in (None, None, "#f6f3e8", "#b58ad6")]
    for out, angle, kind in zip(
        rng.uniform(1, reach_m, count), rng.uniform(0, TAU, count), rng.choice(kinds, count), strict=True
    ):
        x, y = out * math.cos(angle), out * math.sin(angle)
        if allowed(x, y):
            copies.stand(int(kind), x, y, scale=rng.uniform(0.6, 1.25))
