"""The companion scene's figures and tables in a report."""

from collections.abc import Mapping
from typing import Any

from ...base.times import clock
from ..definition import Findings

BEAT_TITLES = {
    "tutorial": "The tutorial",
    "shop": "The pet shop",
    "dog": "The dog is let out",
    "park": "The park",
    "teddy": "It digs up the teddy",
    "grove": "They reach the grove",
    "runs_off": "It runs off",
    "accident": "The accident",
    "roadside": "The roadside",
    "vet": "The vet's",
    "news": "The news",
    "keepsake": "The keepsake is taken",
    "calm": "The calming end",
}


def findings(_settings: Mapping[str, Any], summary: Mapping[str, Any]) -> Findings:
    figures = [
        ("Bond", f"{summary['bond_at_first']:.2f} to {summary['bond']:.2f}"),
        ("Dog", f"{summary['dog'].title()}, {'chosen' if summary['chose_dog'] else 'given'}"),
        ("Interaction", f"level {summary['level']}"),
    ]
    together = [
        ["Throws", str(summary["throws"])],
        ["Brought back", str(summary["fetches"])],
        ["Gestures obeyed", f"{summary['gestures_obeyed']} of {summary['gestures']}"],
        ["Stroking", f"{summary['seconds_stroking']:.0f} s"],
        ["Comforting", f"{summary['seconds_comforting']:.0f} s"],
    ]
    beats = sorted((at_s, BEAT_TITLES[beat]) for beat, at_s in summary["beats_s"].items() if at_s is not None)
    story = [[title, clock(at_s)] for at_s, title in beats]
    return Findings(figures, {"Together": [["What", "How much"], *together], "The story": [["Beat", "At"], *story]}, {})
