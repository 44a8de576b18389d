"""The built cast: a folder for each person, with the skeleton, the meshes and their pictures."""

from pathlib import Path

from ..base.assets import Asset
from ..base.errors import unknown_name
from .roster import BUILT_IN, OUTFITS

FORMAT = 1


def _build(folder: Path) -> None:
    from .build import build_cast  # Needs Pillow, which those who only load the cast may lack.

    build_cast(folder)


CAST = Asset("cast", _build, ("cast/**/*.py", "cast/people/*.toml"))


def folder_of(name: str) -> Path:
    if name not in BUILT_IN:
        raise unknown_name("cast member", name, BUILT_IN)
    return CAST.folder() / name


def outfit_folder(person: Path, outfit: str) -> Path:
    """The default outfit lies in the person's own folder. Each other is a subfolder, with only what differs."""
    if outfit not in OUTFITS:
        raise unknown_name("outfit", outfit, OUTFITS)
    return person if outfit == OUTFITS[0] else person / outfit
