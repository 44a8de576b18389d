"""The public functions that explain a character, check a story, and compare the survival scene's agents."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from ..base.numbers import checked_number
from ..session.recording import Recording
from ..session.setup import new_setup
from ..session.why import RecordedWhy
from ..study.survival import compare

_Path = str | os.PathLike[str]
MAX_SEEDS = 10_000


def why(folder: _Path, avatar: str = "", at: float | str | None = None) -> dict[str, Any]:
    """The chain from event to goal, emotion, mood and clip, as data and as `sentences`. By default, of the first
    character at the end of the run.
    """
    recorded = RecordedWhy(recording := Recording(Path(folder)))
    return recorded.at(recorded.find(avatar), recording.seconds() if at is None else at).as_data(recording.setup)


def check_story(file: _Path, library: _Path | None = None) -> dict[str, Any]:
    """Checks a story whole, and has Piper speak its lines if that is installed. Returns what it holds."""
    setup = new_setup("story", {"story": file}, 0, None if library is None else Path(library))
    lines = setup.materials["lines"].values()
    return {
        "characters": [role.avatar for role in setup.layout.roles],
        "lines": len(lines),
        "silent_lines": [line["text"] for line in lines if not line["sound"]],
    }


def compare_survival(seeds: int | str = 100, settings: Mapping[str, object] | None = None) -> dict[str, Any]:
    """The means of the agent with emotions and of the one without, and their difference with its 95% interval."""
    return compare(settings or {}, round(checked_number(seeds, "seeds", 2, MAX_SEEDS)))
