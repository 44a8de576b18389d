"""The outdoor sets by name, and the props that a scene moves about. Importing this builds nothing.

The participant stands at the origin and faces +Y. The ground is at z = 0 wherever people go.
"""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from ...base.assets import Asset
from ...base.errors import unknown_name
from ...base.geometry import Vec3
from ...base.progress import announce
from .. import square
from ..model import Scenery
from . import high_street, meadow, props, village

__all__ = ["LOCATIONS", "PROPS", "PROP_NAMES", "Location", "prop"]

_RECIPE = ("scenery/locations/*.py", "scenery/*.py", "scenery/letters.toml")


@dataclass(frozen=True)
class Location:
    asset: Asset
    obstacles: Callable[[], list[Vec3]]
    """What stands where people might walk, as circles: x, y and radius. It needs no build."""
    ambience: str
    """The name of a sound that loops."""

    def scenery(self) -> Scenery:
        return Scenery.load(self.asset.folder())


def _location(name: str, build: Callable[[], Scenery], obstacles: Callable[[], list[Vec3]]) -> Location:
    def fill(folder: Path) -> None:
        announce(f"Building the {name.replace('_', ' ')} (once)")
        build().save(folder)

    return Location(Asset(name, fill, _RECIPE), obstacles, name)


LOCATIONS = {
    "square": Location(square.SQUARE, square.obstacles, "square"),
    "village": _location("village", village.build, village.obstacles),
    "high_street": _location("high_street", high_street.build, high_street.obstacles),
    "meadow": _location("meadow", meadow.build, meadow.obstacles),
}
PROP_NAMES = tuple(props.MAKERS)


def _build_props(folder: Path) -> None:
    announce("Building the props (once)")
    for name in PROP_NAMES:
        (folder / name).mkdir()
        props.build(name).save(folder / name)


PROPS = Asset("props", _build_props, _RECIPE)


def prop(name: str) -> Scenery:
    """It stands on its origin and faces +Y. What is carried has its grip there."""
    if name not in PROP_NAMES:
        raise unknown_name("prop", name, PROP_NAMES)
    return Scenery.load(PROPS.folder() / name)
