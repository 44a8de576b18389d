"""Motion on the standard skeleton, free of any one body. It is what a library stores."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np

from ..base.errors import InputError
from ..base.files import replacing
from .curves import Array
from .quaternions import to_matrices, unbroken
from .rotations import rotated, unit
from .standard import BONES, OFFSETS, PARENTS, twin
from .take_file import stored_arrays

FORMAT = 1
FPS = 30
MAX_SECONDS = 600
_NUMBERS = {bone: number for number, bone in enumerate(BONES)}


@dataclass(frozen=True)
class Take:
    """Frames lie evenly from the first moment to the last, about `FPS` to a second."""

    seconds: float
    turns: Array
    """(frames, BONES, 4): each bone's rotation in the world, away from the T pose."""
    hips: Array
    """(frames, 3): midway between the legs' sockets, over a floor at z = 0."""
    soles: Array
    """(frames, 2, 2, 3): for left and right, the sole under the ankle and under the ball."""

    @property
    def frames(self) -> int:
        return len(self.hips)

    @property
    def fps(self) -> float:
        return (self.frames - 1) / self.seconds

    @cached_property
    def _matrices(self) -> Array:
        return to_matrices(self.turns.swapaxes(0, 1))

    def turn(self, bone: str) -> Array:
        return np.asarray(self._matrices[_NUMBERS[bone]])

    def joints(self) -> dict[str, Array]:
        """Where each bone starts, on a body of the standard size."""
        places = {"Hips": self.hips}
        for bone in BONES[1:]:
            places[bone] = places[PARENTS[bone]] + rotated(self.turn(PARENTS[bone]), OFFSETS[bone])
        return places

    def trimmed(self, start_s: float, end_s: float) -> "Take":
        """Also brings any rate to `FPS`."""
        check_span(start_s, end_s, self.seconds)
        end_s = min(end_s, self.seconds)
        places = np.linspace(start_s, end_s, max(1, round((end_s - start_s) * FPS)) + 1) * self.fps
        turns, hips, soles = (sampled(values, places) for values in (unbroken(self.turns), self.hips, self.soles))
        return Take(end_s - start_s, unit(turns), hips, soles)

    def mirrored(self) -> "Take":
        turns = self.turns[:, [_NUMBERS[twin(bone)] for bone in BONES]] * (1, 1, -1, -1)
        return Take(self.seconds, turns, self.hips * (-1, 1, 1), self.soles[:, ::-1] * (-1, 1, 1))

    def save(self, path: Path) -> None:
        turns, hips, soles = (values.astype(np.float32) for values in (self.turns, self.hips, self.soles))
        with replacing(path) as draft, draft.open("wb") as file:
            np.savez(file, format=FORMAT, seconds=self.seconds, turns=turns, hips=hips, soles=soles)

    @classmethod
    def load(cls, path: Path) -> "Take":
        with stored_arrays(path, FORMAT) as stored:
            take = cls(float(stored["seconds"]), *(stored[key].astype(float) for key in ("turns", "hips", "soles")))
            shapes = (take.frames, len(BONES), 4), (take.frames, 3), (take.frames, 2, 2, 3)
            for values, shape in zip((take.turns, take.hips, take.soles), shapes, strict=True):
                if values.shape != shape or not np.isfinite(values).all() or take.frames < 2 or not take.seconds > 0:
                    raise ValueError("not a take")
        return take


def check_span(start_s: float, end_s: float, seconds: float) -> None:
    if not 0.0 <= start_s < end_s <= seconds + 1e-4:
        raise InputError(
            f"Cannot keep {start_s:g} to {end_s:g} s of a clip of {seconds:.2f} s. Choose a span inside it."
        )


def sampled(values: Array, places: Array) -> Array:
    """Straight lines between the rows of `values`, at `places` counted in rows."""
    before = np.minimum(places.astype(int), len(values) - 2)
    share = (places - before).reshape(-1, *[1] * (values.ndim - 1))
    between: Array = values[before] + (values[before + 1] - values[before]) * share
    return between
