"""A file's path, as a person types or pastes it."""

import os
from pathlib import Path

from .errors import InputError

_LONGEST_PATH, _LONGEST_NAME = 4000, 255


def cleaned_path(typed: str) -> str:
    """Without the quotes that Windows's "Copy as path" adds, and with the home folder for ~."""
    text = typed.strip()
    text = text[1:-1] if len(text) > 1 and text[0] == text[-1] == '"' else text
    try:
        # Windows counts a name's characters, and the others its bytes.
        sizes = [len(name if os.name == "nt" else os.fsencode(name)) for name in Path(text).parts]
        if "\0" in text or sum(sizes) + len(sizes) > _LONGEST_PATH or max(sizes, default=0) > _LONGEST_NAME:
            raise ValueError(text)
        return os.path.expanduser(text)  # noqa: PTH111  Path's own fails on an unknown ~name.
    except ValueError:
        raise InputError(f"{text[:60]!r} cannot be a file's name. Check the path.") from None


def typed_path(typed: str | os.PathLike[str]) -> Path:
    return Path(cleaned_path(os.fspath(typed)))
