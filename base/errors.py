"""The kinds of failure that a user is told about in one line."""

import difflib
import re
from collections.abc import Iterable

_MOST_LISTED = 60
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]")
_ENDLESS_WORD = re.compile(r"(?<!\S)(\S{300})\S{100,}(\S{40})")


class AffectStageError(Exception):
    """Something could not be done. The message says what, and how to mend it."""


class InputError(AffectStageError, ValueError):
    """A file, setting or argument is wrong. The message names the place and the fix."""

    def __str__(self) -> str:
        """One printable line, whatever it quotes of the input."""
        return one_line(super().__str__())


class DiskFullError(AffectStageError, OSError):
    """It is the system's error too, with the name of the file that was meant."""

    def __str__(self) -> str:
        return f"{self.filename}: cannot be written ({self.strerror}). Free some space on the disk, and try again."


def one_line(text: str) -> str:
    return _ENDLESS_WORD.sub(r"\1...\2", _UNPRINTABLE.sub(lambda found: ascii(found[0])[1:-1], text))


def unknown_name(kind: str, name: str, known: Iterable[str], place: str = "") -> InputError:
    """The error for a name that is not in `known`, with the nearest one suggested."""
    names = sorted(known)
    nearest = difflib.get_close_matches(name[:200].lower(), names, n=1, cutoff=0.5)
    listed = ", ".join(names[:_MOST_LISTED]) + " and more" * (len(names) > _MOST_LISTED)
    advice = f"Did you mean '{nearest[0]}'?" if nearest else f"Choose from: {listed}."
    return InputError(f"{place + ': ' if place else ''}unknown {kind} {name[:60]!r}. {advice}")
