"""The folder that converted slides are kept in, be it in the cache or in a recording."""

import os
import shutil
import uuid
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from ...base.files import write_json

if TYPE_CHECKING:
    from PIL.Image import Image

FORMAT = 1
INDEX = "slides.json"
WIDTH, HEIGHT = 1600, 900
THUMBNAIL = 192, 108
MAX_SLIDES = 200
_LONGEST_TITLE = 100


class Slide(NamedTuple):
    picture: "Image"
    """RGB, of any size."""
    title: str


def picture_name(index: int) -> str:
    return f"{index + 1:03}.jpg"


def thumbnail_name(index: int) -> str:
    return f"{index + 1:03}-small.jpg"


def is_whole(picture: Path) -> bool:
    """Whether a JPEG still has its first and last marks. Blender would show one that is cut short as pink."""
    try:
        with picture.open("rb") as file:
            start = file.read(2)
            file.seek(-2, os.SEEK_END)
            return start + file.read() == b"\xff\xd8\xff\xd9"
    except OSError:
        return False


def write_slides(slides: Iterable[Slide], folder: Path) -> None:
    titles = []
    for index, slide in enumerate(slides):
        picture = _letterboxed(slide.picture)
        picture.save(folder / picture_name(index), quality=90, subsampling=0)
        picture.resize(THUMBNAIL).save(folder / thumbnail_name(index), quality=80)
        words = "".join(letter if letter.isprintable() else " " for letter in slide.title).split()
        titles.append(" ".join(words)[:_LONGEST_TITLE])
    write_json(folder / INDEX, {"format": FORMAT, "titles": titles})


def _letterboxed(picture: "Image") -> "Image":
    from PIL import Image

    scale = min(WIDTH / picture.width, HEIGHT / picture.height)
    width, height = max(1, round(picture.width * scale)), max(1, round(picture.height * scale))
    page = Image.new("RGB", (WIDTH, HEIGHT))
    fitted = picture.resize((width, height), Image.Resampling.LANCZOS, reducing_gap=3.0)
    page.paste(fitted, ((WIDTH - width) // 2, (HEIGHT - height) // 2))
    return page


@contextmanager
def whole_folder(folder: Path) -> Iterator[Path]:
    """Yields an empty draft, which takes the folder's place only if the block ends well."""
    draft = folder.with_name(f"unfinished-{uuid.uuid4().hex[:12]}")
    former = draft.with_name(f"{draft.name}-former")
    draft.mkdir(parents=True)
    try:
        yield draft
        if folder.is_dir():
            folder.rename(former)
        try:
            draft.rename(folder)
        except OSError:
            if not folder.is_dir():  # Or else another process has just made the same.
                if former.is_dir():
                    former.rename(folder)
                raise
    finally:
        shutil.rmtree(draft, ignore_errors=True)
        shutil.rmtree(former, ignore_errors=True)
