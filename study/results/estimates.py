"""Means with 95% confidence intervals, by Student's t. SciPy is not in every zip of the extension."""

import math
import statistics
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple


class Estimate(NamedTuple):
    n: int
    mean: float
    variance: float | None
    """Of the sample. One value has none."""

    @property
    def interval(self) -> tuple[float, float] | None:
        if self.variance is None:
            return None
        half = t_95(self.n - 1) * math.sqrt(self.variance / self.n)
        return self.mean - half, self.mean + half


def estimate(values: Sequence[float]) -> Estimate:
    mean = statistics.fmean(values)
    squares = math.fsum((value - mean) ** 2 for value in values)
    return Estimate(len(values), mean, squares / (len(values) - 1) if len(values) > 1 else None)


def difference_interval(one: Estimate, other: Estimate) -> tuple[float, float] | None:
    """Of `one` less `other`, by Welch's test with its degrees of freedom rounded down."""
    if one.variance is None or other.variance is None or not (one.variance or other.variance):
        return None
    first, second = one.variance / one.n, other.variance / other.n
    freedom = (first + second) ** 2 / (first**2 / (one.n - 1) + second**2 / (other.n - 1))
    half = t_95(int(freedom + 1e-9)) * math.sqrt(first + second)
    return one.mean - other.mean - half, one.mean - other.mean + half


@cache
def t_95(freedom: int) -> float:
    low, high = 1.9, 13.0
    for _ in range(40):
        middle = (low + high) / 2
        low, high = (middle, high) if _share_within(middle, freedom) < 0.95 else (low, middle)
    return low


def _share_within(t: float, freedom: int) -> float:
    """For whole degrees of freedom, the distribution's integral is a finite series."""
    angle, is_odd = math.atan(t / math.sqrt(freedom)), freedom % 2
    total, term = 0.0, math.cos(angle) if is_odd else 1.0
    for power in range(is_odd, freedom - 1, 2):
        total += term
        term *= math.cos(angle) ** 2 * (power + 1) / (power + 2)
    return (angle + math.sin(angle) * total) * 2 / math.pi if is_odd else math.sin(angle) * total
