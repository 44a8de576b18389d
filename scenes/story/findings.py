"""A story's figures and tables in a report."""

from collections.abc import Mapping
from typing import Any

from ..definition import Findings


def _words(name: str) -> str:
    return name.replace("_", " ")


def findings(_settings: Mapping[str, Any], summary: Mapping[str, Any]) -> Findings:
    choices, characters = summary["choices"], summary["characters"]
    figures = [("Outcome", summary["outcome"] or "None reached"), ("Choices", str(len(choices)))]
    made = [
        [f"{one['time_s']:.0f} s", _words(one["choice"] or "no answer"), f"{one['took_s']:.1f} s"] for one in choices
    ]
    people = [
        [
            _words(name),
            ", ".join(
                f"{_words(emotion)} {peak:.2f}"
                for emotion, peak in sorted(one["peaks"].items(), key=lambda named: -named[1])[:3]
            ),
            ", ".join(f"{_words(goal)} {likely:.0%}" for goal, likely in one["goals"].items()),
            f"{one['liking']['participant']:+.2f}",
        ]
        for name, one in characters.items()
    ]
    tables = {
        "Choices": [["Time", "Choice", "Time taken"], *made],
        "The characters": [
            ["Character", "Strongest emotions", "Goals at the end", "Liking for the participant"],
            *people,
        ],
    }
    return Findings(figures, {title: rows for title, rows in tables.items() if len(rows) > 1}, {})
