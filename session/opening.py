"""Knows the folder of a run that was killed while it was being opened."""

from pathlib import Path

from . import files

NEVER_BEGAN = "a run opened this folder, but has not reached its first tick, so nothing is recorded in it."
_LONGEST_HEADER_BYTES = 10_000


def never_began(folder: Path) -> bool:
    """`session.json` is written last, and whole. Until then, the first file to be opened is empty."""
    first, trace = folder / files.COMMANDS, folder / files.PARTICIPANT
    if (folder / files.SESSION).exists() or not first.is_file() or first.stat().st_size:
        return False
    if not trace.is_file():
        return True
    with trace.open("rb") as file:
        return file.read(_LONGEST_HEADER_BYTES).count(b"\n") <= 1
