"""Removes all that a folder holds of one participant."""

import os
import shutil
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from ...base.errors import AffectStageError, InputError
from ...session import files
from ...session.recording import Recording
from .folder import EXPORT, PREFIX, REPORT, STUDY, label_of

_DEEPEST, _POSTURES = 6, "postures"


def belongings(folder: Path, participant_id: str) -> list[Path]:
    """In every study and recording under `folder`. A study's exports and report hold their rows, so those go too."""
    if not folder.is_dir():
        raise InputError(f"{folder}: not a folder. Name that of a study, or of recordings.")
    if not (wanted := label_of(participant_id).casefold()):
        raise InputError("Give the id of the participant to remove.")
    return list(_under(folder, wanted, _DEEPEST))


def remove(paths: list[Path]) -> None:
    for path in paths:
        try:
            shutil.rmtree(path) if path.is_dir() else path.unlink()
        except OSError as error:
            raise AffectStageError(
                f"{error.filename or path}: cannot be removed ({error.strerror}). Close it, and try again."
            ) from None


def _under(folder: Path, wanted: str, depth: int) -> Iterator[Path]:
    if (folder / files.SESSION).is_file():
        with suppress(InputError):
            if label_of(Recording(folder).session["participant"]).casefold() == wanted:
                yield folder
        return
    children = sorted(Path(entry) for entry in os.scandir(folder) if entry.is_dir(follow_symlinks=False))
    if (folder / STUDY).is_file():
        if own := [child for child in children if child.name.casefold() == PREFIX + wanted]:
            # Their own folder goes last, so that a removal that fails half way can be run again.
            yield from (path for path in (folder / EXPORT, folder / REPORT, *own) if path.exists())
        return
    if folder.name == _POSTURES:
        yield from (path for path in sorted(folder.glob("*.csv")) if label_of(path.stem).casefold() == wanted)
    for child in children if depth else ():
        yield from _under(child, wanted, depth - 1)
