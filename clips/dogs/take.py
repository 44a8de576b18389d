"""A dog's motion, free of any one body. It is what a library stores."""

from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from ...base.files import replacing
from ..curves import Array
from ..take import check_span, sampled
from ..take_file import stored_arrays
from .channels import CHANNELS, COLUMNS, MIRROR_COLUMNS, MIRROR_SIGNS

FORMAT = 1
_EASED_S = 0.5


def footfalls(rows: Array, seconds: float) -> tuple[float, ...]:
    """When the left hind paw lands, after a swing that brought it from behind to ahead."""
    up, travel = rows[:-1, COLUMNS["LeftHind.up"]], rows[:-1, COLUMNS["LeftHind.travel"]]
    falls, was_behind, count = [], False, len(up)
    for row in range(2 * count):  # The first lap only finds how the second begins.
        was_behind |= travel[row % count] < 0.5 * travel.min()
        if was_behind and up[row % count] < 1e-6 and travel[row % count] > 0.0:
            was_behind = False
            falls += [(row - count) * seconds / count] * (row >= count)
    return tuple(falls)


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

    def looped(self) -> "DogTake":
        """With its end eased into its start."""
        shares = 1.0 - np.linspace(self.seconds, 0.0, len(self.rows)) / min(_EASED_S, self.seconds)
        eased = np.clip(shares, 0.0, 1.0)[:, None]
        return replace(self, rows=self.rows + (self.rows[0] - self.rows[-1]) * eased**2 * (3.0 - 2.0 * eased))

    def trimmed(self, start_s: float, end_s: float) -> "DogTake":
        check_span(start_s, end_s, self.seconds)
        seconds, rate = min(end_s, self.seconds) - start_s, (len(self.rows) - 1) / self.seconds
        rows = sampled(self.rows, np.linspace(start_s, start_s + seconds, max(1, round(seconds * rate)) + 1) * rate)
        falls = tuple(fall - start_s for fall in self.footfalls_s if start_s <= fall < end_s)
        return DogTake(seconds, rows, self.metres * seconds / self.seconds, falls)

    def mirrored(self) -> "DogTake":
        rows = self.rows[:, MIRROR_COLUMNS] * MIRROR_SIGNS
        return replace(self, rows=rows, footfalls_s=footfalls(rows, self.seconds) if self.metres else ())

    def save(self, path: Path) -> None:
        rows, falls = self.rows.astype(np.float32), np.array(self.footfalls_s)
        with replacing(path) as draft, draft.open("wb") as file:
            np.savez_compressed(file, format=FORMAT, seconds=self.seconds, rows=rows, metres=self.metres, falls=falls)

    @classmethod
    def load(cls, path: Path) -> "DogTake":
        with stored_arrays(path, FORMAT) as stored:
            rows, falls = stored["rows"].astype(float), tuple(stored["falls"].tolist())
            take = cls(float(stored["seconds"]), rows, float(stored["metres"]), falls)
            if (
                rows.shape[1:] != (len(CHANNELS),)
                or len(rows) < 2
                or not (np.isfinite(rows).all() and take.seconds > 0)
            ):
                raise ValueError("not a take")
        return take
