"""Timing two pieces of work in turns, so that a busy machine slows both."""

import statistics
import time
from collections.abc import Callable


def in_turns(ours: Callable[[], object], baseline: Callable[[], object], turns: int, calls: int) -> tuple[float, float]:
    """Mean milliseconds a call, over all of the turns."""
    spent: tuple[list[float], list[float]] = [], []
    for _ in range(turns):
        for work, times in zip((ours, baseline), spent, strict=True):
            start = time.perf_counter()
            for _ in range(calls):
                work()
            times.append((time.perf_counter() - start) * 1000 / calls)
    return statistics.fmean(spent[0]), statistics.fmean(spent[1])
