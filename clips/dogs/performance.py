"""A described clip as a table of channels."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from ...dogs.skeleton import LEGS
from ..curves import Array, through_keys
from .channels import CHANNELS, COLUMNS
from .take import DogTake

_ROWS_PER_S, _ROWS_PER_STRIDE = 90, 200


def perform(clip: Mapping[str, Any]) -> DogTake:
    seconds, gait = clip["seconds"], clip["gait"]
    shares = np.linspace(0.0, 1.0, (_ROWS_PER_STRIDE if gait else round(seconds * _ROWS_PER_S)) + 1)
    rows = np.zeros((len(shares), len(CHANNELS)))
    for name, value in clip["pose"].items():
        rows[:, _columns(name)] += value
    swell = _keyed(clip["swell"], shares) if "swell" in clip else 1.0
    for name, (size, cycles, peak) in clip["wave"].items():
        rows[:, _columns(name)] += swell * size * np.cos(2 * np.pi * (cycles * shares[:, None] - peak))
    for name, keys in clip["keys"].items():
        rows[:, _columns(name)] += _keyed(keys, shares)
    for leg, fall in zip(LEGS, gait["falls"], strict=True) if gait else ():
        for name, curve in _stepping(gait, (shares - fall) % 1.0, is_fore="Fore" in leg).items():
            rows[:, COLUMNS[f"{leg}.{name}"]] += curve
    ups = _columns("Fore_up") + _columns("Hind_up")
    rows[:, ups] = np.maximum(rows[:, ups], 0.0)
    return DogTake(seconds, rows, gait["stride"], (0.0,)) if gait else DogTake(seconds, rows)


def _columns(name: str) -> list[int]:
    """`Fore_up` stands for both forelegs, and `LeftFore_up` for one."""
    legs, _, channel = name.partition("_")
    return [COLUMNS[f"{leg}.{channel}"] for leg in LEGS if leg.endswith(legs)] or [COLUMNS[name]]


def _keyed(keys: list[list[float]], shares: Array) -> Array:
    table = np.array(keys, float)
    return through_keys(table[:, 0], table[:, 1:], shares)


def _stepping(gait: Mapping[str, Any], phase: Array, *, is_fore: bool) -> dict[str, Array]:
    """On the ground a paw goes back exactly as the dog goes on. It leaves and lands at nearly that speed."""
    duty = gait["duty"]
    swing = np.clip((phase - duty) / (1.0 - duty), 0.0, 1.0)
    eased = swing**2 * (3.0 - 2.0 * swing)
    follow_through = (1.0 - duty) * swing * (1.0 - swing) * (1.0 - 2.0 * swing) * np.abs(1.0 - 2.0 * swing)
    sweep = np.where(phase < duty, duty / 2 - phase, duty * (eased - 0.5) - follow_through)
    folded = np.sin(np.pi * swing**0.8) ** 2 * gait["fold"]
    return {
        "sweep": sweep,
        "travel": sweep * gait["stride"],
        "up": np.abs(np.sin(np.pi * swing)) ** 0.8 * gait["lift"] * (1.0 if is_fore else 0.8),
        "cannon": -folded * (1.0 if is_fore else 0.25),
        "paw": -folded * (1.25 if is_fore else 0.7),
    }
