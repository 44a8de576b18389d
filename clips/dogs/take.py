"""A dog's motion, free of any one body. It is what a library stores."""

import zipfile
import zlib
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from ...base.errors import InputError
from ...base.files import replacing
from ..curves import Array
from .channels import CHANNELS

FORMAT = 1
_MAX_STORED_BYTES = 40_000_000


@dataclass(frozen=True)
class DogTake:
    seconds: float
    rows: Array
    """(frames, CHANNELS), evenly from the first moment to the last."""
    metres: float = 0.0
    """How far ahead it carries the reference dog."""
    footfalls_s: tuple[float, ...] = ()
    """Of the left hind paw, so one for each stride."""

    def at(self, time_s: float) -> Array:
        last = len(self.rows) - 1
        place = min(max(time_s / self.seconds, 0.0), 1.0) * last
        row = min(int(place), last - 1)
        between: Array = self.rows[row] + (self.rows[row + 1] - self.rows[row]) * (place - row)
        return between

    @property
    def root_motion(self) -> tuple[tuple[float, float, float], ...]:
        return ((0.0, 0.0, 0.0), (0.0, self.metres, 0.0)) if self.metres else ()

    def save(self, path: Path) -> None:
        rows, falls = self.rows.astype(np.float32), np.array(self.footfalls_s)
        with replacing(path) as draft, draft.open("wb") as file:
            np.savez_compressed(file, format=FORMAT, seconds=self.seconds, rows=rows, metres=self.metres, falls=falls)

    @classmethod
    def load(cls, path: Path) -> "DogTake":
        try:
            with np.load(path, allow_pickle=False) as stored:
                if sum(entry.file_size for entry in stored.zip.infolist()) > _MAX_STORED_BYTES:
                    raise ValueError("too large")
                if stored["format"] > FORMAT:
                    raise InputError(f"{path}: saved by a newer Affect Stage. Update the add-on.")
                rows, falls = stored["rows"].astype(float), tuple(stored["falls"].tolist())
                take = cls(float(stored["seconds"]), rows, float(stored["metres"]), falls)
            if (
                rows.shape[1:] != (len(CHANNELS),)
                or len(rows) < 2
                or not (np.isfinite(rows).all() and take.seconds > 0)
            ):
                raise ValueError("not a take")
        except InputError:
            raise
        except (OSError, ValueError, KeyError, TypeError, EOFError, zipfile.BadZipFile, zlib.error):
            raise InputError(f"{path}: missing or damaged. Import the clip again.") from None
        return take
