"""The lecture hall, in three sizes. Importing this builds nothing."""

from pathlib import Path

from ...base.assets import Asset
from ...base.errors import unknown_name
from ...base.progress import announce
from ..model import Scenery
from .plan import ROWS


def _build(folder: Path) -> None:
    from .assembly import build_hall

    announce("Building the lecture hall (once)")
    for size in ROWS:
        (folder / size).mkdir()
        build_hall(size).save(folder / size)


HALL = Asset("hall", _build, ("scenery/auditorium/*.py", "scenery/*.py", "scenery/letters.toml"))


def hall(size: str) -> Scenery:
    if size not in ROWS:
        raise unknown_name("size of hall", size, ROWS)
    return Scenery.load(HALL.folder() / size)
