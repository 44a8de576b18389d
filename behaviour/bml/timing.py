"""Works out from their sync points when the behaviours of a block start and end."""

from collections.abc import Mapping
from graphlib import CycleError, TopologicalSorter
from typing import Any

from ...base.errors import InputError, unknown_name

Behaviour = dict[str, Any]
SYNC_POINTS = {
    "stroke": 0.4, "start": 0.0, "ready": 0.2, "attackpeak": 0.2, "strokestart": 0.3, "strokeend": 0.6,
    "relax": 0.8, "end": 1.0,
}  # fmt: skip
"""As shares of a behaviour's length. Of those that are given, the first here places it."""
_STRETCHED = ("gaze", "face", "posture", "wait")


def spans(behaviours: Mapping[str, Behaviour], lengths: Mapping[str, float]) -> dict[str, tuple[float, float]]:
    """If one would have to start before the block does, all are put off by that much."""
    found: dict[str, tuple[float, float]] = {}
    for name in _in_order(behaviours):
        one, times = behaviours[name], []
        for point in (point for point in SYNC_POINTS if point in one["syncs"]):
            other, its_point, seconds = one["syncs"][point]
            if other:
                shares, (start, end) = SYNC_POINTS | behaviours[other]["marks"], found[other]
                if its_point not in shares:
                    raise unknown_name(f"sync point of {other[:40]}", its_point, shares, one["place"])
                seconds += start + shares[its_point] * (end - start)
            times.append((SYNC_POINTS[point], seconds))
        (share, at_s), length = (times or [(0.0, 0.0)])[0], lengths[name]
        (first, first_s), (last, last_s) = min(times, default=(0.0, 0.0)), max(times, default=(0.0, 0.0))
        if one["kind"] in _STRETCHED and last > first:
            share, at_s, length = first, first_s, max(0.0, last_s - first_s) / (last - first)
        found[name] = at_s - share * length, at_s + (1.0 - share) * length
    early_s = min([0.0, *(start for start, _ in found.values())])
    return {name: (found[name][0] - early_s, found[name][1] - early_s) for name in behaviours}


def _in_order(behaviours: Mapping[str, Behaviour]) -> list[str]:
    waits_for = {name: [other for other, *_ in one["syncs"].values() if other] for name, one in behaviours.items()}
    for name, others in waits_for.items():
        if wrong := [other for other in others if other not in behaviours]:
            raise unknown_name("id", wrong[0], behaviours, behaviours[name]["place"])
    try:
        return list(TopologicalSorter(waits_for).static_order())
    except CycleError as error:
        circle = error.args[1]
        raise InputError(
            f"{behaviours[circle[0]]['place']}: {' and '.join(circle[1:])[:200]} wait in a circle. Give one a time."
        ) from None
