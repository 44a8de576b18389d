"""The kinds of failure that a user is told about in one line."""

import difflib
from collections.abc import Iterable


class AffectStageError(Exception):
    """Something could not be done. The message says what, and how to mend it."""


class InputError(AffectStageError, ValueError):
    """A file, setting or argument is wrong. The message names the place and the fix."""


class DiskFullError(AffectStageError, OSError):
    """It is the system's error too, with the name of the file that was meant."""

    def __str__(self) -> str:
        return f"{self.filename}: cannot be written ({self.strerror}). Free some space on the disk, and try again."


def unknown_name(kind: str, name: str, known: Iterable[str], place: str = "") -> InputError:
    """The error for a name that is not in `known`, with the nearest one suggested."""
    names = sorted(known)
    nearest = difflib.get_close_matches(name.lower(), names, n=1, cutoff=0.5)
    advice = f"Did you mean '{nearest[0]}'?" if nearest else f"Choose from: {', '.join(names)}."
    return InputError(f"{place + ': ' if place else ''}unknown {kind} {name[:60]!r}. {advice}")
