"""A run's `summary.json`."""

from typing import Any

from ..base.files import write_json
from ..session import files
from ..session.core import Core
from ..session.recording import Recording


def write_summary(recording: Recording) -> dict[str, Any]:
    write_json(recording.folder / files.SUMMARY, summary := summary_of(recording))
    return summary


def summary_of(recording: Recording) -> dict[str, Any]:
    """From the measures that the run wrote as it went, so an interrupted one has a summary too."""
    session = recording.session
    return {
        "format": files.FORMAT,
        "scene": session["scene"],
        "participant": session["participant"],
        "status": "complete" if recording.is_complete else "interrupted",
        **(recording.measures() or Core(recording.setup).measures()),
    }
