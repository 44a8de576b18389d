"""Finds the files that a user's path stands for, and refuses early what cannot be slides."""

import hashlib
import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from ...base.errors import InputError
from ...base.paths import typed_path
from .pdf import pdf_slides
from .pictures import picture_slides
from .store import MAX_SLIDES, Slide

MAX_FILE_BYTES = 200_000_000
MAX_FOLDER_BYTES = 1_000_000_000
_PICTURES = {".png", ".jpg", ".jpeg", ".jpe", ".jfif", ".webp", ".bmp", ".gif", ".tif", ".tiff"}
_OTHER_PICTURES = {".heic", ".heif", ".avif", ".svg", ".emf", ".wmf", ".jxl"}
_PRESENTATIONS = {".pptx", ".ppt", ".ppsx", ".pps", ".pptm", ".key", ".odp", ".fodp", ".gslides"}
_EXPORT = "Export the slides as PDF, and choose that file."


class Source(NamedTuple):
    path: Path
    pictures: tuple[Path, ...]
    """Empty for a PDF."""
    digest: str
    """Of all that decides the slides and their titles."""

    def slides(self) -> Iterator[Slide]:
        return picture_slides(self.pictures) if self.pictures else pdf_slides(self.path)


def find_source(text: str) -> Source:
    path = typed_path(text)
    try:
        if not path.exists():
            raise InputError(f"{path}: there is no such file or folder. Check the path of the slides.")
        if path.suffix.lower() in _PRESENTATIONS:
            raise InputError(f"{path}: a presentation program's own file cannot be read. {_EXPORT}")
        pictures = _pictures_in(path) if path.is_dir() else () if _is_pdf(path) else (path,)
        return Source(path, pictures, _digest(path, pictures))
    except OSError as error:
        raise InputError(f"{error.filename or path}: cannot be read ({error.strerror}). Check the path.") from None


def _is_pdf(path: Path) -> bool:
    if not path.is_file():
        raise InputError(f"{path}: not an ordinary file. Choose a PDF or a folder of pictures.")
    if path.suffix.lower() in _PICTURES | _OTHER_PICTURES:
        return False
    with path.open("rb") as file:
        start = file.read(1024)
    if not start or b"%PDF-" in start:  # An empty file has a message of its own.
        return True
    if path.suffix.lower() == ".pdf":
        raise InputError(f"{path}: not a PDF, in spite of its name. {_EXPORT}")
    raise InputError(f"{path}: neither a PDF nor a picture. {_EXPORT}")


def _pictures_in(folder: Path) -> tuple[Path, ...]:
    files = sorted(path for path in folder.iterdir() if not path.name.startswith((".", "~$")) and not path.is_dir())
    pictures = [path for path in files if path.suffix.lower() in _PICTURES | _OTHER_PICTURES]
    if not pictures:
        raise InputError(f"{folder}: no pictures in this folder. {_advice(files)}")
    if len(pictures) > MAX_SLIDES:
        raise InputError(f"{folder}: {len(pictures)} pictures, and the limit is {MAX_SLIDES}. Take some out.")
    return tuple(sorted(pictures, key=_natural_order))


def _advice(files: list[Path]) -> str:
    for suffixes, advice in (({".pdf"}, "To show {}, choose that file."), (_PRESENTATIONS, "Export {} as PDF.")):
        if name := next((path.name for path in files if path.suffix.lower() in suffixes), ""):
            return advice.format(name)
    return "Put PNG or JPEG files in it, or choose a PDF."


def _natural_order(path: Path) -> tuple[list[str | int], str]:
    pieces = re.split(r"(\d+)", path.stem.casefold())
    return [int(piece) if place % 2 else piece.strip(" _-") for place, piece in enumerate(pieces)], path.name


def _digest(source: Path, pictures: tuple[Path, ...]) -> str:
    sizes = {path: path.stat().st_size for path in pictures or (source,)}
    for path, size in sizes.items():
        if path.suffix.lower() in _OTHER_PICTURES:  # To pass over it would drop a slide without a word.
            raise InputError(f"{path}: this kind of picture cannot be read. Save it as PNG or JPEG in its place.")
        if not size:
            raise InputError(f"{path}: the file is empty. Export or copy it again.")
        if size > MAX_FILE_BYTES:
            raise InputError(f"{path}: larger than the limit of {MAX_FILE_BYTES // 10**6} MB. Export it smaller.")
    if sum(sizes.values()) > MAX_FOLDER_BYTES:
        raise InputError(f"{source}: more than the limit of {MAX_FOLDER_BYTES // 10**6} MB. Save the pictures smaller.")
    digest = hashlib.sha256()
    for path in sizes:
        with path.open("rb") as file:
            digest.update(hashlib.file_digest(file, "sha256").digest() + (os.fsencode(path.stem) if pictures else b""))
    return digest.hexdigest()
