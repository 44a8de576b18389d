"""The presentation scene's figures and tables in a report."""

from collections.abc import Mapping
from typing import Any

from ..definition import Findings

_HALLS = ((0.3, "Won over"), (0.1, "Warming"), (-0.05, "Undecided"), (-0.2, "Drifting"), (-2.0, "Lost"))
"""From each final pleasure upwards."""
_VOICE = {
    "loudness_db": ("Loudness", "{:+.1f} dB"),
    "pitch_variety_st": ("Pitch variety", "{:.1f} semitones"),
    "words_per_minute": ("Pace", "{:.0f} words a minute"),
    "pause_share": ("Pauses", "{:.0%} of the time"),
}


def _shares(header: str, seconds: Mapping[str, float]) -> list[list[str]]:
    total, ranked = sum(seconds.values()), sorted(seconds.items(), key=lambda named: -named[1])
    words = {"none": "ordinary standing"}
    rows = [
        [words.get(name, name.replace("_", " ")), f"{spent:.0f} s", f"{spent / total:.0%}"]
        for name, spent in ranked
        if spent
    ]
    return [[header, "Time", "Share"], *rows]


def findings(_settings: Mapping[str, Any], summary: Mapping[str, Any]) -> Findings:
    figures = [("The hall", next(word for least, word in _HALLS if summary["audience_mood"][0] >= least))]
    for channel, score in summary["scores"].items():
        figures.append((channel.title(), "not measured" if score is None else f"{score} / 100"))
    if summary["applause"]:
        figures.append(("Applause", summary["applause"].capitalize()))
    heard = [
        [label, form.format(value)]
        for key, (label, form) in _VOICE.items()
        if (value := summary["voice"][key]) is not None
    ]
    if summary["voice"]["words_per_minute"] is None and summary["voice"]["pause_share"] is not None:
        heard.append(["Pace", "left out: too few words were understood"])
    tables = {
        "Eyes": _shares("Looking at", summary["seconds_looking_at"]),
        "Posture": _shares(
            f"From the {summary['posture_from']}".replace("given", "trace"), summary["seconds_in_posture"]
        ),
        "Voice": [["Measure", "Mean"], *heard],
    }
    return Findings(figures, {title: rows for title, rows in tables.items() if len(rows) > 1}, {})
