"""The territory scene's part of a report."""

from collections.abc import Mapping
from typing import Any

from ...behaviour.zones import HALLS_EDGES_M, ZONES
from ..definition import Findings


def _shown(value: float | None, form: str) -> str:
    return "not tracked" if value is None else form.format(value)


def findings(settings: Mapping[str, Any], summary: Mapping[str, Any]) -> Findings:
    figures = [
        ("Nearest", _shown(summary["min_distance_m"], "{:.2f} m")),
        ("Flinches", str(summary["flinches"])),
        ("Tried to back away", f"{summary['retreat_m']:.1f} m"),
        ("Variant", str(settings["variant"]).title()),
    ]
    if "back_offs" in summary:
        backed_off = f"{summary['seconds_backed_off']:.0f} s" if summary["seconds_with_signal"] else "no signal"
        figures.append(("Backed off", backed_off))
    rows = [
        [name.replace("_", " "), _shown(metres, "{:.2f} m"), _shown(summary["seconds_looking_at"][name], "{:.1f} s")]
        for name, metres in summary["nearest_m"].items()
    ]
    tables = {"Each avatar": [["Avatar", "Nearest", "Looked at for"], *rows]}
    return Findings(figures, tables, dict(zip(ZONES, HALLS_EDGES_M, strict=False)))
