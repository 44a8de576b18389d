"""What the shop and the waiting room share: walls with openings, windows, doors, plants and light."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import product

import numpy as np

from ...base.geometry import Vec3
from ..auditorium.lighting import bake
from ..auditorium.paints import GLOW, STEEL, between, lay
from ..canvas import Canvas, Paint, Point
from ..classroom import plan as classroom
from ..classroom.outside import add_outside
from ..model import Floats, Part, Scenery
from ..pixels import blur, ramp, rgb
from ..site import Site
from .emblems import sign
from .plan import Floor

Opening = tuple[float, float, float, float]
"""Left, bottom, right and top."""
WHITE, HEIGHT_M, DOORWAY_M, WALL_M = "#f8f5ec", 2.8, 2.1, 0.15
_OCCLUSION = (0.05, 0.12), (0.15, 0.14), (0.4, 0.14), (0.7, 0.1)
"""How far out from a surface to look for other things, and how much of the light they can take there."""


class Interior:
    """Rooms that are being furnished. `finish` bakes them as four objects."""

    def __init__(self, rooms: Sequence[Floor], lamplight: Vec3, plaster: str, dado: str) -> None:
        self._rooms, self._lamplight, self._plaster, self._dado = rooms, np.array(lamplight, np.float32), plaster, dado
        self.floor, self.shell, self.fittings = Site(detail=130), Site(detail=70), Site(detail=60)
        self._outside = Site()
        self._solids: list[tuple[Floats, Floats]] = []
        self.doorways: list[Floor] = []
        """Each reaches into both of its rooms. The bake takes all else to be inside a wall."""

    def walls(self, site: Site, number: int = 0) -> tuple[Site, Site, Site, Site]:
        """Ahead, right, behind and left. Seen from the room, X runs to the right on each and -Y comes out of it."""
        left, near, right, far = self._rooms[number]
        return site.at(0, far), site.at(right, 0, 0, -90), site.at(0, near, 0, 180), site.at(left, 0, 0, 90)

    def enclose(self, openings: dict[int, Opening], floor: Paint, number: int = 0) -> None:
        """A wall may have one opening, under its place in `walls`."""
        left, near, right, far = self._rooms[number]
        spans = (left, right), (-far, -near), (-right, -left), (near, far)
        for side, (wall, (start, end)) in enumerate(zip(self.walls(self.shell, number), spans, strict=True)):
            x0, z0, x1, z1 = openings.get(side, (end, 0, end, HEIGHT_M))
            for a, b, low, high in (
                (start, x0, 0, HEIGHT_M),
                (x1, end, 0, HEIGHT_M),
                (x0, x1, 0, z0),
                (x0, x1, z1, HEIGHT_M),
            ):
                if a < b and low < high:
                    wall.face((a, 0, low), (b - a, 0, 0), (0, 0, high - low), partial(self._wall, bottom=low))
        self.floor.face((left, near, 0), (right - left, 0, 0), (0, far - near, 0), floor)
        self.shell.with_detail(50).face((right, near, HEIGHT_M), (left - right, 0, 0), (0, far - near, 0), _ceiling)

    def _wall(self, canvas: Canvas, bottom: float) -> None:
        canvas.fill(self._plaster, 0.012)
        for high, colour in ((HEIGHT_M + 1, WHITE), (HEIGHT_M - 0.09, self._plaster), (1.0, WHITE), (0.94, self._dado)):
            lay(canvas, between(canvas, canvas.y + bottom, -1, high), colour)
        grooves = ramp(np.cos(canvas.x * 42), 0.75, 1.0) * between(canvas, canvas.y + bottom, 0, 0.94)
        lay(canvas, grooves, rgb(self._dado) * 0.9)
        lay(canvas, between(canvas, canvas.y + bottom, -1, 0.11), WHITE)

    def window(self, side: int, opening: Opening, panes: int) -> None:
        """It looks out on the classroom's painted field and trees."""
        wall, (left, low, right, high) = self.walls(self.fittings)[side].with_detail(20), opening
        add_casing(wall, opening)
        wall.box((left - 0.1, -0.08, low - 0.04), (right + 0.1, WALL_M, low + 0.004), WHITE)
        for x in np.linspace(left + 0.02, right - 0.02, panes + 1):
            wall.box((x - 0.025, 0.08, low), (x + 0.025, 0.13, high), rgb(WHITE) * 1.5)
        wall.box((left, 0.09, high - 0.42), (right, 0.12, high - 0.38), rgb(WHITE) * 1.5)
        outer = self.walls(self._outside)[side]
        add_outside(outer.at((left + right) / 2 - 2.3, -classroom.HALF_WIDTH_M, 0.2, -90))

    def shade(self, site: Site, low: Vec3, high: Vec3) -> None:
        """Makes this box darken what is near it."""
        corners = site.place(list(product(*zip(low, high, strict=True))))
        self._solids.append(((corners.max(axis=0) + corners.min(axis=0)) / 2, np.ptp(corners, axis=0) / 2))

    def solid(self, site: Site, low: Vec3, high: Vec3, paint: Paint, top: Paint | None = None) -> None:
        site.box(low, high, paint, top)
        self.shade(site, low, high)

    def _clearance(self, points: Floats) -> Floats:
        x, y, z = np.moveaxis(points, -1, 0)
        airs = [(*room, HEIGHT_M) for room in self._rooms] + [(*way, DOORWAY_M) for way in self.doorways]
        inside = [np.minimum.reduce([x - x0, x1 - x, y - y0, y1 - y, z, top - z]) for x0, y0, x1, y1, top in airs]
        nearest: Floats = np.max(inside, axis=0)
        middles, halves = np.array(self._solids, np.float32).swapaxes(0, 1)
        low, high = points.min(axis=(0, 1)), points.max(axis=(0, 1))
        near = (np.abs(middles - (low + high) / 2) < halves + (high - low) / 2 + _OCCLUSION[-1][0]).all(axis=1)
        gaps = np.maximum(np.abs(points[..., None, :] - middles[near]) - halves[near], 0)
        return np.minimum(nearest, np.sqrt((gaps**2).sum(axis=-1).min(axis=-1, initial=9.0)))

    def _light(self, points: Floats, normals: Floats) -> Floats:
        shut: Floats = np.zeros(points.shape[:2], np.float32)
        for reach, weight in _OCCLUSION:
            shut += weight * np.clip(1 - self._clearance(points + normals * reach) / reach, 0, 1)
        lamps = 0.92 + 0.13 * normals[..., 2] + 0.04 * normals[..., 0] - 0.04 * normals[..., 1]
        lit: Floats = (lamps * blur(1 - shut))[..., None] * self._lamplight
        return lit

    def finish(self) -> Scenery:
        sites = {"Floor": self.floor, "Walls": self.shell, "Fittings": self.fittings}
        parts: list[Part] = [bake(site, name, self._light) for name, site in sites.items()]
        return Scenery((*parts, bake(self._outside, "Outside", lambda points, _: np.ones_like(points))))


def _ceiling(canvas: Canvas) -> None:
    """Brighter than its paint, since the floor throws light up that the bake does not follow."""
    canvas.fill(rgb(WHITE) * 1.08)
    across, along = (
        np.linspace(0, size, 2 * max(1, round(size / 2.2)) + 1)[1::2] for size in (canvas.width, canvas.height)
    )
    for x, y in product(across, along):
        canvas.tone(1 + 0.2 * np.exp(-((canvas.x - x) ** 2 + (canvas.y - y) ** 2) / 0.3))
        canvas.disc((x, y), 0.22, "#cfc6b4")
        canvas.disc((x, y), 0.19, GLOW)


def add_casing(wall: Site, opening: Opening, deep_m: float = WALL_M + 0.02) -> None:
    """Boards that line an opening's sides and head."""
    (left, low, right, high), site = opening, wall.with_detail(20)
    for x0, x1 in ((left - 0.08, left + 0.004), (right - 0.004, right + 0.08)):
        site.box((x0, -0.02, low), (x1, deep_m, high - 0.004), rgb(WHITE) * 1.08)
    site.box((left - 0.08, -0.02, high - 0.004), (right + 0.08, deep_m, high + 0.08), rgb(WHITE) * 1.08)


def add_door(wall: Site, colour: str, words: str) -> None:
    """Shut, with frosted glass and a notice."""

    def leaf(canvas: Canvas) -> None:
        canvas.fill(colour, 0.03)
        for low, high, inner in ((0.2, 0.85, rgb(colour) * 0.92), (1.1, 1.9, rgb("#e4f1f2") * 1.1)):
            canvas.rect(0.14, low, 0.78, high, rgb(colour) * 0.68)
            canvas.rect(0.16, low + 0.02, 0.76, high - 0.02, inner)

    wall.with_detail(110).face((-0.46, -0.008, 0), (0.92, 0, 0), (0, 0, 2.05), leaf)
    add_casing(wall, (-0.46, 0, 0.46, 2.05), 0.01)
    hang(wall, (0, 1.55), (0.56, 0.11), partial(sign, words=words, ground="#3f6a68"), 0.016, 380)
    wall.box((-0.41, -0.065, 0.98), (-0.28, -0.045, 1.0), STEEL)
    wall.box((-0.42, -0.045, 0.91), (-0.38, 0, 1.06), STEEL)


def hang(
    wall: Site, centre: Point, size: Point, paint: Callable[[Canvas], None], proud_m: float = 0.02, detail: float = 240
) -> None:
    """A picture in a wooden frame."""
    left, bottom = centre[0] - size[0] / 2, centre[1] - size[1] / 2
    wall.with_detail(detail).face((left, -proud_m, bottom), (size[0], 0, 0), (0, 0, size[1]), paint)
    low, high = (left - 0.015, 0.005 - proud_m, bottom - 0.015), (left + size[0] + 0.015, 0, bottom + size[1] + 0.015)
    wall.with_detail(10).box(low, high, "#b98d5a")


def add_plant(site: Site, height: float) -> None:
    """In a pot, with leaves that arch outwards."""
    pot = [(0.11, 0), (0.15, 0.26), (0.135, 0.26), (0.13, 0.23)]
    site.lathe([(out * height, up * height) for out, up in pot], "#d08a62", 14)
    site.lathe([(0.135 * height, 0.235 * height), (0, 0.24 * height)], "#4a3828", 14)
    for leaf in range(22):
        out, tall = 0.06 + 0.012 * leaf, 0.76 - 0.02 * leaf
        rows = (0.05, 0.0, 0.004), (0.22, 0.45, 0.008), (0.5, 0.8, 0.042), (0.8, 0.97, 0.036), (1.1, 1.0, 0.001)
        blade = [[(side * half, out * along, 0.23 + tall * up) for side in (-1, 1)] for along, up, half in rows]
        green, turned = rgb("#5a9e50") * (0.8 + 0.2 * (leaf % 3)), site.with_detail(12).at(yaw_deg=137.5 * leaf)
        turned.sheet(np.array(blade) * height, green)
        turned.sheet(np.array(blade)[:, ::-1] * height + (0, 0.002, -0.002), green)
