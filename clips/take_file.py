"""Opens the file in which a library stores a clip's motion."""

import zipfile
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np

from ..base.errors import InputError

_MAX_STORED_BYTES = 40_000_000


@contextmanager
def stored_arrays(path: Path, newest_format: int) -> Iterator[Mapping[str, Any]]:
    """A ValueError in the block counts as damage to the file."""
    try:
        with np.load(path, allow_pickle=False) as stored:
            if sum(entry.file_size for entry in stored.zip.infolist()) > _MAX_STORED_BYTES:
                raise ValueError("too large")
            if stored["format"] > newest_format:
                raise InputError(f"{path}: saved by a newer Affect Stage. Update the add-on.")
            yield stored
    except InputError:
        raise
    except (OSError, ValueError, KeyError, TypeError, EOFError, zipfile.BadZipFile, zlib.error):
        raise InputError(f"{path}: missing or damaged. Import the clip again.") from None
