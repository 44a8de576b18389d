"""The classroom scene's figures and tables in a report."""

from collections.abc import Mapping
from typing import Any

from ..definition import Findings
from .pupils import PUPILS

_COLUMNS = {
    "seconds_near": "Near",
    "seconds_looking_at": "Looked at",
    "longest_ignored_s": "Longest ignored",
    "seconds_off_task": "Off task",
    "seconds_played": "Played",
}


def findings(settings: Mapping[str, Any], summary: Mapping[str, Any]) -> Findings:
    share, near, looked_at = summary["teacher_talk_share"], summary["seconds_near"], summary["seconds_looking_at"]
    heeded_s = {name: near[name] + (looked_at[name] or 0.0) for name in PUPILS}
    least = [name.title() for name in PUPILS if heeded_s[name] == min(heeded_s.values())]
    unplayed_s = len(PUPILS) * summary["seconds"] - sum(summary["seconds_played"].values())
    figures = [
        ("Teacher's share of the talking", "not measured" if share is None else f"{share:.0%}"),
        ("Least attention", "everyone" if len(least) == len(PUPILS) else ", ".join(least)),
        ("Off task", f"{sum(summary['seconds_off_task'].values()) / max(unplayed_s, 1.0):.0%}"),
        ("Misbehaviour", f"level {settings['misbehaviour']}"),
    ]
    rows = [
        [name.title(), pupil.kind, *(_seconds(summary[key][name]) for key in _COLUMNS)]
        for name, pupil in PUPILS.items()
    ]
    return Findings(figures, {"Each pupil": [["Pupil", "Kind", *_COLUMNS.values()], *rows]}, {})


def _seconds(seconds: float | None) -> str:
    return "not tracked" if seconds is None else f"{seconds:.0f} s"
