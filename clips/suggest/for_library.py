"""The suggester, taught by a library's own labels."""

from functools import lru_cache
from pathlib import Path

from ..library import Library
from ..take import Take
from .features import features
from .model import Suggester

SUGGESTER = "suggester"


def taught_by(library: Library | None) -> Suggester:
    """It learns from every imported clip of a person whose PAD somebody has set or accepted."""
    if library is None:
        return Suggester()
    labels = {entry.name: entry.label for entry in map(library.entry, library.names()) if entry.legs == 2}
    taught = {name: label.pad for name, label in labels.items() if label.labelled_by and not label.suggested}
    return Suggester((stored_features(library, name), pad) for name, pad in taught.items())


def stored_features(library: Library, name: str) -> dict[str, float]:
    path = library.take_file(name)
    return _features(path, path.stat().st_mtime_ns if path.exists() else 0)


@lru_cache(maxsize=10_000)
def _features(path: Path, _changed_at: int) -> dict[str, float]:
    return features(Take.load(path))
