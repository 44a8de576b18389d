"""A run's `report.html`: one page that needs nothing beside it, and plays the video if that is there."""

from collections.abc import Mapping, Sequence
from html import escape
from pathlib import Path
from typing import Any

import numpy as np

from ..base.files import damage_in, write_json, write_text
from ..emotion_model.mood import AXES
from ..scenes.registry import find_scene
from ..scenes.world import Event
from ..sensors.trace import COLUMNS
from ..session import files
from ..session.recording import AVATAR_NUMBERS, Recording
from .bonding import bonding
from .charts import Line, Mark, Points, map_chart, mood_lines, time_chart
from .debrief import debrief, missing_channels
from .lesson import lesson
from .markup import section, table
from .player import player
from .reasons import reasons
from .summary import summary_of

_PARTICIPANT, _AVATAR = "#1f4e6b", "#c2410c"
_MARKED_EVENTS = ("task", "stop", "hit", "rush", "touch", "flinch")
_MOST_MARKS, _MOST_EVENTS = 12, 2000
_ENDINGS = {
    "time": "Time",
    "input": "Input",
    "hit": "A hit",
    "operator": "Operator",
    "participant": "Participant",
    None: "Interrupted",
}


def write_report(recording: Recording) -> dict[str, Any]:
    """Writes the summary and the report, and returns the summary."""
    events = recording.events()
    summary = summary_of(recording)
    session = recording.session
    scene = find_scene(session["scene"], str(recording.folder / files.SESSION))
    with damage_in(f"{recording.folder / files.SESSION} or {files.MEASURES}"):
        findings = scene.findings(session["settings"], summary)
        figures = [
            *findings.figures,
            ("Length", f"{summary.get('talk_seconds', summary['seconds']):.0f} s"),
            *([] if summary["ended_by"] == "concluded" else [("Ended by", _ENDINGS[summary["ended_by"]])]),
        ]
        warnings = _warnings(recording, summary, events)
        facts = {**session["settings"], "seed": session["seed"], **session["versions"], **session.get("live", {})}
        title = str(summary.get("story", scene.title))
        who = f"Participant {session['participant']}" if session["participant"] else "No participant id"
        subtitle = " · ".join((who, session["started"].replace("T", " "), session["input"]))
        tables = "".join(section(title, table(rows)) for title, rows in findings.tables.items())
        is_talk = "practise" in summary
        warnings += missing_channels(summary) if is_talk else []
    if is_talk:
        with damage_in(recording.folder):
            body = debrief(recording, summary, events, tables)
    elif thinkers := list(summary.get("characters") or summary.get("agents") or ()):
        body = reasons(recording, thinkers, summary["seconds"], events, tables)
    elif "teacher_talk_share" in summary:
        avatars, samples = recording.outline()
        body = lesson(avatars, summary["seconds"], events, tables, _map(avatars, samples, ()))
    elif "bond" in summary:
        with damage_in(recording.folder):
            body = bonding(summary["dog"], recording.outline()[0], summary["seconds"], events, tables)
    else:
        body = _encounters(recording, summary["seconds"], events, findings.zones_m, tables)
    listed = [(f"{event.time_s:.2f} s", *event[1:]) for event in events[:_MOST_EVENTS]]
    shown = f"first {_MOST_EVENTS} of {len(events)}" if len(events) > _MOST_EVENTS else len(events)
    page = f"""<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<title>{escape(title)}: {escape(who)}</title>
<style>{Path(__file__).with_name("report.css").read_text(encoding="utf-8")}</style></head><body><main class="run">
<header><h1>{escape(title)}</h1><p>{escape(subtitle)}</p></header>
{"".join(f'<p class="warning">{escape(warning)}</p>' for warning in warnings)}
<dl class="figures">{"".join(f"<div><dt>{escape(k)}</dt><dd>{escape(v)}</dd></div>" for k, v in figures)}</dl>
<div class="review">{player(recording)}<div class="evidence">{body}
<details><summary>Events ({shown})</summary>{table([("Time", "Source", "Event", "Detail"), *listed])}</details>
<details><summary>Settings and versions</summary>{table([("Name", "Value"), *facts.items()])}</details>
</div></div></main><script>{Path(__file__).with_name("report.js").read_text(encoding="utf-8")}</script></body></html>
"""
    # Only now, so that damaged measures never take the place of a sound summary.
    write_json(recording.folder / files.SUMMARY, summary)
    write_text(recording.folder / files.REPORT, page)
    return summary


def _warnings(recording: Recording, summary: Mapping[str, Any], events: Sequence[Event]) -> list[str]:
    found = []
    if not recording.is_complete:
        found.append("This run was interrupted. The report covers what was written until then.")
    if recording.session["input"].endswith("(simulated)"):
        found.append("The participant was simulated by a script. These are not a person's data.")
    if "recording" in recording.session["input"].split(" + "):
        found.append("The body was played from a recorded skeleton, and is not this participant's.")
    if faults := dict.fromkeys(event.source for event in events if event.event == "sensor_fault"):
        found.append(f"A sensor failed: {', '.join(faults)}. The events tell when, and for how long.")
    if any(event.event == "new_person" for event in events):
        found.append("The body sensor took up someone who may not have been the participant. See the events.")
    if lost_s := summary["seconds_tracking_lost"]:
        found.append(f"Tracking was lost for {lost_s:.2f} s. That time is not measured, and is a gap in the plots.")
    if summary["teleports"] and "bond" not in summary:
        found.append(
            f"The participant walked {summary['walked_m']:.1f} m, and was teleported {summary['teleported_m']:.1f} m."
        )
    return found


def _encounters(
    recording: Recording, seconds: float, events: Sequence[Event], zones: Mapping[str, float], tables: str
) -> str:
    avatars, samples = recording.outline()
    moods = "".join(_mood_chart(name, rows, seconds) for name, rows in avatars.items())
    distances = "".join(_distance_chart(name, rows, samples, seconds, zones, events) for name, rows in avatars.items())
    path = _map(avatars, samples, list(zones.values()))
    return f'{moods}{distances}<div class="columns">{path}<div>{tables}</div></div>'


def _mood_chart(avatar: str, rows: Points, seconds: float) -> str:
    lines = mood_lines(rows[:, [0, *map(AVATAR_NUMBERS.index, AXES)]])
    return time_chart(f"Mood of the {avatar.replace('_', ' ')}", "PAD", seconds, (-1.0, 1.0), lines)


def _distance_chart(
    avatar: str, rows: Points, samples: Points, seconds: float, zones: Mapping[str, float], events: Sequence[Event]
) -> str:
    times = samples[:, 0]
    distances = np.hypot(*(samples[:, axis] - np.interp(times, rows[:, 0], rows[:, axis]) for axis in (1, 2)))
    if np.isnan(distances).all():
        return ""
    marks = [
        Mark(
            event.time_s, distance, event.detail.split()[0].replace("_", " ") if event.event == "task" else event.event
        )
        for event in events
        if event.event in _MARKED_EVENTS and np.isfinite(distance := float(np.interp(event.time_s, times, distances)))
    ]
    top = max(2.0, 1.08 * float(np.nanmax(distances)))
    line = Line("", _PARTICIPANT, np.column_stack((times, distances)))
    return time_chart(
        f"Distance to the {avatar.replace('_', ' ')}", "metres", seconds, (0.0, top), [line], zones, marks[:_MOST_MARKS]
    )


def _map(avatars: Mapping[str, Points], samples: Points, radii: Sequence[float]) -> str:
    path = samples[:, 1:3]
    tracked = path[~np.isnan(path).any(axis=1)]
    jumps = np.flatnonzero(samples[1:, COLUMNS.index("teleported")] > 0) + 1
    lines = [Line("participant", _PARTICIPANT, np.insert(path, jumps, np.nan, axis=0))]
    if len(jumps):
        hops = np.stack((path[jumps - 1], path[jumps], np.full((len(jumps), 2), np.nan)), axis=1)
        lines.append(Line("teleport", _PARTICIPANT, hops.reshape(-1, 2), "1 6"))
    paths = [np.pad(rows[:, 1:3], ((0, 1), (0, 0)), constant_values=np.nan) for rows in avatars.values()]
    lines += [Line("avatars" if len(paths) > 1 else "avatar", _AVATAR, np.concatenate(paths))] if paths else []
    marks = [Mark(rows[-1, 1], rows[-1, 2], name.replace("_", " ")) for name, rows in avatars.items()]
    if len(tracked):
        marks.append(Mark(tracked[0, 0], tracked[0, 1], "start"))
    walkers = [(_PARTICIPANT, samples[:, :3]), *((_AVATAR, rows[:, :3]) for rows in avatars.values())]
    return map_chart("The path from above", lines, radii, marks, walkers)
