"""The clips' curves as tables, which are far quicker to read than the curves themselves."""

from bisect import bisect
from collections.abc import Sequence
from typing import NamedTuple

import bpy
import numpy as np
from mathutils import Quaternion, Vector

from ..base.intent import ClipPlay
from ..cast.arrays import Floats
from .actions import all_curves


class _Table(NamedTuple):
    times_s: list[float]
    """Of every key of any curve. Straight lines join them."""
    rows: Floats
    is_keyed: Floats


class ClipCurves:
    """A row is the first bone's location and then each one's rotation, as a pose bone holds them."""

    def __init__(self, bones: Sequence[str], actions: dict[str, bpy.types.Action], seconds: dict[str, float]) -> None:
        channels = [(f'pose.bones["{bones[0]}"].location', axis) for axis in range(3)]
        channels += [(f'pose.bones["{bone}"].rotation_quaternion', axis) for bone in bones for axis in range(4)]
        self.at_rest = np.array([0, 0, 0, *(1, 0, 0, 0) * len(bones)], np.float32)
        self._tables = {name: self._table(action, channels, seconds[name]) for name, action in actions.items()}

    def is_keyed(self, name: str) -> Floats:
        """1 for each number of a row that the clip has a curve for, and 0 for the others."""
        return self._tables[name].is_keyed

    def has(self, play: ClipPlay) -> bool:
        """Whether the clip turns the first bone."""
        return bool(self.is_keyed(play.name)[3])

    def row(self, name: str, time_s: float) -> Floats:
        times_s, rows, _ = self._tables[name]
        after = bisect(times_s, time_s, 1, len(times_s) - 1)
        share = (time_s - times_s[after - 1]) / (times_s[after] - times_s[after - 1])
        before = rows[after - 1]
        row: Floats = before + (rows[after] - before) * min(max(share, 0.0), 1.0)
        return row

    def at(self, play: ClipPlay) -> tuple[Vector, list[Quaternion]]:
        row = self.row(play.name, play.time_s).tolist()
        return Vector(row[:3]), [Quaternion(row[start : start + 4]).normalized() for start in range(3, len(row), 4)]

    def _table(self, action: bpy.types.Action, channels: Sequence[tuple[str, int]], seconds: float) -> _Table:
        curves = {(curve.data_path, curve.array_index): curve for curve in all_curves(action)}
        keys = {column: _keys(curves[channel]) for column, channel in enumerate(channels) if channel in curves}
        first, last = action.frame_range
        frames = np.unique(np.concatenate([(first, last), *(own[0] for own in keys.values())]).clip(first, last))
        rows, is_keyed = np.tile(self.at_rest, (len(frames), 1)), np.zeros_like(self.at_rest)
        for column, own in keys.items():
            rows[:, column], is_keyed[column] = np.interp(frames, *own), 1.0
        return _Table(((frames - first) * (seconds / (last - first))).tolist(), rows, is_keyed)


def _keys(curve: bpy.types.FCurve) -> Floats:
    """A row of frames and one of values."""
    keys = np.empty((len(curve.keyframe_points), 2), np.float32)
    curve.keyframe_points.foreach_get("co", keys.ravel())
    return keys.T


def mean(weights: Sequence[float], values: Sequence[Vector | Quaternion]) -> Vector | Quaternion:
    whole = sum(weights)
    total = values[0] * (weights[0] / whole)
    for weight, value in zip(weights[1:], values[1:], strict=True):
        total = total + value * (weight / whole)
    return total
