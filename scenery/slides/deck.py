"""A talk's slides, converted and ready to show."""

import shutil
from dataclasses import dataclass
from pathlib import Path

from ...base.errors import AffectStageError, InputError
from ...base.files import damage_in, read_json
from ...base.progress import announce
from .cache import cached_folder
from .sample import SAMPLE_DECK
from .sources import find_source
from .store import FORMAT, INDEX, MAX_SLIDES, is_whole, picture_name, thumbnail_name, whole_folder, write_slides

__all__ = ["SAMPLE_DECK", "Deck", "open_deck"]

_KEPT = "slides"


@dataclass(frozen=True)
class Deck:
    folder: Path
    titles: tuple[str, ...]
    """One for each slide, perhaps empty."""

    @property
    def pictures(self) -> tuple[Path, ...]:
        """JPEGs of 1600 x 900."""
        return tuple(self.folder / picture_name(index) for index in range(len(self.titles)))

    def thumbnail(self, index: int) -> bytes:
        """A JPEG of 192 x 108. `index` is from 0."""
        return (self.folder / thumbnail_name(range(len(self.titles))[index])).read_bytes()

    def copy_to(self, folder: Path) -> None:
        """Into `slides/` in this folder, whole or not at all."""
        if (folder / _KEPT).resolve() == self.folder.resolve():
            return
        try:
            with whole_folder(folder / _KEPT) as draft:
                for path in (self.folder / INDEX, *self._jpegs()):
                    shutil.copyfile(path, draft / path.name)
        except OSError as error:
            raise AffectStageError(
                f"{folder / _KEPT}: the slides cannot be kept there ({error}). Free some space, or record elsewhere."
            ) from None

    @classmethod
    def kept_in(cls, folder: Path) -> "Deck":
        """What `copy_to` has put there."""
        return _read(folder / _KEPT)

    def _jpegs(self) -> list[Path]:
        thumbnails = (self.folder / thumbnail_name(index) for index in range(len(self.titles)))
        return [*self.pictures, *thumbnails]


def open_deck(source: str) -> Deck:
    """From a PDF, a folder of pictures or a single picture. With no source, the built-in talk."""
    if not source.strip():
        return _read(SAMPLE_DECK.folder())
    found = find_source(source)
    try:
        folder = cached_folder(found.digest)
        try:
            return _read(folder)
        except InputError:  # Not converted yet, or something has cleaned part of the cache.
            announce(f"Reading the slides of {found.path.name}")
        with whole_folder(folder) as draft:
            write_slides(found.slides(), draft)
    except OSError as error:
        raise AffectStageError(
            f"{found.path}: its slides cannot be stored ({error}). Free some space, or set AFFECT_STAGE_CACHE."
        ) from None
    return _read(folder)


def _read(folder: Path) -> Deck:
    index = read_json(folder / INDEX)
    with damage_in(folder / INDEX):
        if index["format"] > FORMAT:
            raise InputError("saved by a newer Affect Stage. Update the add-on.")
        titles = index["titles"]
        if not (isinstance(titles, list) and 0 < len(titles) <= MAX_SLIDES and set(map(type, titles)) == {str}):
            raise ValueError("titles")
    deck = Deck(folder, tuple(titles))
    for path in deck._jpegs():
        if not is_whole(path):
            raise InputError(f"{path}: missing or cut short. Restore it from a copy.")
    return deck
