"""A speaker's earlier talks: the recordings beside this one that have the same participant's id."""

from collections.abc import Mapping
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple

from ..base.errors import InputError
from ..base.files import damage_in, read_json
from ..coaching.fuzzy.rules import CHANNELS
from ..session import files
from ..session.earlier import identity
from ..session.recording import Recording

MOST_TALKS = 12
_LEAST_S = 5.0


class PastTalk(NamedTuple):
    started: datetime
    written_ns: int
    """Tells apart two that began in one second."""
    scores: tuple[float | None, ...]
    pleasure: float
    audience: int
    difficulty: float


def talks_until(recording: Recording, summary: Mapping[str, Any]) -> list[PastTalk]:
    """Oldest first, with this one last. Simulated talks and real ones are not mixed."""
    own, talks = _talk(recording, summary), []
    if not identity(recording)[0]:
        return [own]
    with suppress(OSError):
        for folder in recording.folder.resolve().parent.iterdir():
            with suppress(InputError, OSError):  # Another run's damage is for its own report to tell.
                if _may_count(folder) and identity(other := Recording(folder)) == identity(recording):
                    talks.append(_talk(other, read_json(folder / files.SUMMARY), _LEAST_S))
    return [*sorted((talk for talk in talks if talk[:2] < own[:2]), key=lambda talk: talk[:2])[1 - MOST_TALKS :], own]


def _may_count(folder: Path) -> bool:
    return (folder / files.SLIDES).is_dir() and (folder / files.SUMMARY).is_file()


def _talk(recording: Recording, summary: Mapping[str, Any], least_s: float = 0.0) -> PastTalk:
    path, settings = recording.folder / files.SUMMARY, recording.session["settings"]
    with damage_in(path):
        if summary["seconds"] < least_s:
            raise InputError("a false start.")
        return PastTalk(
            datetime.fromisoformat(recording.session["started"]),
            (recording.folder / files.SETUP).stat().st_mtime_ns,
            tuple(None if (score := summary["scores"][name]) is None else float(score) for name in CHANNELS),
            float(summary["audience_mood"][0]),
            int(settings["audience"]),
            float(settings["difficulty"]),
        )
