"""The old town square. Importing this builds nothing.

The floor is flat and empty for `CLEAR_RADIUS_M` round the origin. A street leaves each
corner like the arm of a pinwheel, so that whoever runs down one is soon out of sight.
"""

import tomllib
from pathlib import Path

from ..base.assets import Asset
from ..base.geometry import Vec3, turned
from ..base.progress import announce
from .model import Scenery

CLEAR_RADIUS_M = 11.0
FOUNTAIN: Vec3 = (-4.9, 13.7, 1.0)
"""Where its water is heard."""
EXITS: tuple[tuple[Vec3, Vec3], ...] = (
    ((15.7, 19.5, 0.0), (14.7, 39.0, 0.0)),
    ((16.5, -16.7, 0.0), (36.0, -15.7, 0.0)),
    ((-15.7, -17.5, 0.0), (-14.7, -37.0, 0.0)),
    ((-16.5, 18.7, 0.0), (-36.0, 17.7, 0.0)),
)
"""Each street's mouth, in a straight run from within 6 m of the origin, and a place along it that is out of sight."""


def _build(folder: Path) -> None:
    from .square_plan import build_square

    announce("Building the town square (once)")
    build_square(FOUNTAIN).save(folder)


SQUARE = Asset("square", _build, ("scenery/*.py", "scenery/*.toml"))


def square() -> Scenery:
    return Scenery.load(SQUARE.folder())


def obstacles() -> list[Vec3]:
    """What stands on the paving, as circles: x, y and radius."""
    pieces = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))["furniture"]
    circles = [(*FOUNTAIN[:2], 2.35)]
    for kind, radius in {"trees": 0.95, "cafe_tables": 1.2, "lamps": 0.2, "potted_bays": 0.45}.items():
        circles += [(x, y, radius) for x, y, *_ in pieces[kind]]
    for x, y, yaw_deg, *_ in (*pieces["benches"], *pieces["planters"]):
        circles += [(x + dx, y + dy, 0.48) for dx, dy in (turned(along, 0.0, yaw_deg) for along in (-0.6, 0.0, 0.6))]
    return circles
