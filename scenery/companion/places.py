"""The places and the things as assets. Importing this builds nothing."""

from importlib import import_module
from pathlib import Path

from ...base.assets import Asset
from ...base.errors import unknown_name
from ...base.progress import announce
from ..model import Scenery
from .plan import THING_RADII_M

THING_NAMES = tuple(THING_RADII_M)
_KIT = ("scenery/*.py", "scenery/letters.toml", "scenery/locations/*.py", "scenery/auditorium/*.py")
_OUTDOORS = ("outdoors", "foliage", "flowers", "lawn", "palette")
_INDOORS = ("indoors", "wares")


def _recipe(*modules: str) -> tuple[str, ...]:
    own = (f"scenery/companion/{module}.py" for module in ("plan", "emblems", *modules))
    return (*own, *_KIT, "scenery/classroom/*.py")


def _place(name: str, title: str, *modules: str) -> Asset:
    def fill(folder: Path) -> None:
        announce(f"Building the {title} (once)")
        import_module(f".{name}", __package__).build().save(folder)

    return Asset(f"companion_{name}", fill, _recipe(name, *modules))


def _build_things(folder: Path) -> None:
    from .things import build

    announce("Building the toys (once)")
    for name in THING_NAMES:
        (folder / name).mkdir()
        build(name).save(folder / name)


PLACES: dict[str, Asset] = {
    "garden": _place("garden", "garden", *_OUTDOORS),
    "shop": _place("shop", "pet shop", "pickets", *_INDOORS),
    "park": _place("park", "park", "park_edge", "grove", "street", *_OUTDOORS),
    "vet": _place("vet", "vet's waiting room", *_INDOORS),
}
THINGS = Asset("companion_things", _build_things, _recipe("things", "soft_toys", "pickets"))


def place(name: str) -> Scenery:
    if name not in PLACES:
        raise unknown_name("place", name, PLACES)
    return Scenery.load(PLACES[name].folder())


def thing(name: str) -> Scenery:
    """One part, with its origin at its middle. The pen's gate has it on the floor, under its hinge."""
    if name not in THING_NAMES:
        raise unknown_name("thing", name, THING_NAMES)
    return Scenery.load(THINGS.folder() / name)
