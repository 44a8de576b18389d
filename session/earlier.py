"""Finds a participant's earlier runs among the recordings in a folder."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from ..base.errors import InputError
from . import files
from .recording import Recording


def identity(recording: Recording) -> tuple[str, bool]:
    """Whose run it is, and whether it was simulated."""
    session = recording.session
    return session["participant"].strip().casefold(), str(session.get("input")).endswith("(simulated)")


def earlier_runs(folder: Path, participant: str, *, simulated: bool) -> Iterator[Path]:
    """Those with a summary, newest first. Nothing is read until the first is asked for."""
    found = []
    for summary in folder.glob(f"*/{files.SUMMARY}"):
        with suppress(InputError, OSError):  # Another run's damage is for its own report to tell.
            if identity(Recording(summary.parent)) == (participant.strip().casefold(), simulated):
                # By the file that is written once, as a run begins.
                found.append((summary.with_name(files.SETUP).stat().st_mtime_ns, summary.parent))
    yield from (run for _, run in sorted(found, reverse=True))
