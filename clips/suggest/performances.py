"""The table that suggestions start from: features of real performances, with model-labelled PAD."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from ...base.tables import read_table
from ...emotion_model.mood import AXES
from ..curves import Array
from .features import FEATURES

TABLE = Path(__file__).with_name("performances.csv")


@dataclass(frozen=True)
class Performances:
    performers: tuple[str, ...]
    features: Array
    """(clips, FEATURES)"""
    pads: Array
    """(clips, AXES)"""


@cache
def performances() -> Performances:
    columns = (*AXES, *FEATURES)
    with read_table(TABLE, ("performer", *columns)) as table:
        rows = [(row.text("performer"), [row.number(name, -1000, 1000) for name in columns]) for row in table]
    numbers = np.array([values for _, values in rows])
    return Performances(tuple(name for name, _ in rows), numbers[:, len(AXES) :], numbers[:, : len(AXES)])
