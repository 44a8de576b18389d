"""Puts what is made of a study's data into its folder, whole or not at all."""

import shutil
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from ...base.errors import AffectStageError
from ..conduct.folder import EXPORT


@contextmanager
def publishing(study: Path, into: Path, kind: str) -> Iterator[Path]:
    """Yields a draft folder, whose entries then take the places of those in `into`.

    The draft lies in `export/`, so that removing a participant also removes what a killed process has left.
    """
    home = study / EXPORT
    work = home / f"unfinished-{kind}-{uuid.uuid4().hex[:8]}"
    try:
        for stale in home.glob(f"unfinished-{kind}-*"):
            shutil.rmtree(stale / "old", ignore_errors=True)
            shutil.rmtree(stale, ignore_errors=True)
        for part in ("new", "old"):
            (work / part).mkdir(parents=True)
        yield work / "new"
        if not (work / "old").is_dir():
            raise AffectStageError(f"{study}: a participant was removed, or another {kind} began. Try again.")
        _swap(work / "new", into, work / "old")
    except OSError as error:
        raise AffectStageError(
            f"{into}: the {kind} cannot be written ({error.strerror}). Any earlier one is kept. "
            "Check the disk, and close its files in other programs."
        ) from None
    finally:
        shutil.rmtree(work, ignore_errors=True)
        with suppress(OSError):
            home.rmdir()


def _swap(new: Path, into: Path, old: Path) -> None:
    names = sorted(entry.name for entry in new.iterdir())
    moves = [(into / name, old / name) for name in names if (into / name).exists()]
    moves += [(new / name, into / name) for name in names]
    made: list[tuple[Path, Path]] = []
    try:
        for source, target in moves:
            made.append((source, source.rename(target)))
    except BaseException:
        for source, target in reversed(made):
            target.rename(source)
        raise
