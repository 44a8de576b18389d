"""The classroom as an asset. Importing this builds nothing."""

from pathlib import Path

from ...base.assets import Asset
from ...base.progress import announce
from ..model import Scenery


def _build(folder: Path) -> None:
    from .assembly import build_classroom

    announce("Building the classroom (once)")
    build_classroom().save(folder)


_BORROWED = ("scenery/auditorium/lighting.py", "scenery/auditorium/paints.py", "scenery/*.py", "scenery/letters.toml")
CLASSROOM = Asset("classroom", _build, ("scenery/classroom/*.py", *_BORROWED))


def classroom() -> Scenery:
    return Scenery.load(CLASSROOM.folder())
