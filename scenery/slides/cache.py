"""Keeps the decks that were opened last, so that each is converted only once."""

import os
import shutil
import time
from contextlib import suppress
from pathlib import Path

from ...base.assets import cache_root
from .store import FORMAT

MOST_DECKS = 20
MOST_BYTES = 300_000_000
_ABANDONED_S = 3600


def cached_folder(digest: str) -> Path:
    """Where these slides are, or are to go. Others make room, the longest unused first."""
    folder = cache_root() / "slides" / f"{FORMAT}-{digest[:24]}"
    with suppress(OSError):  # Another process may be tidying too, and a cache that is read-only still serves.
        if folder.is_dir():
            os.utime(folder)
        else:
            _make_room(folder.parent)
    return folder


def _make_room(home: Path) -> None:
    decks = size = 0
    for folder in sorted(home.iterdir(), key=lambda path: path.stat().st_mtime, reverse=True):
        if folder.name.startswith("unfinished-"):
            unwanted = time.time() - folder.stat().st_mtime > _ABANDONED_S
        else:
            decks, size = decks + 1, size + sum(path.stat().st_size for path in folder.glob("*"))
            unwanted = decks >= MOST_DECKS or size > MOST_BYTES
        if unwanted:
            shutil.rmtree(folder, ignore_errors=True)
