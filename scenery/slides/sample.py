"""The built-in talk, as an asset: a zip that ships it built shows it without Pillow."""

from pathlib import Path

from ...base.assets import Asset
from ...base.packages import require
from .store import write_slides


def _build(folder: Path) -> None:
    require("PIL.Image", "Pillow")
    from .sample_talk import slides

    write_slides(slides(), folder)


SAMPLE_DECK = Asset("sample_slides", _build, ("scenery/slides/sample*.py", "scenery/slides/store.py"))
