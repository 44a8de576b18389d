"""The part of a report that shows what the characters felt, and why."""

from collections import defaultdict
from collections.abc import Sequence
from html import escape
from itertools import groupby

import numpy as np

from ..base.times import clock
from ..behaviour.focus import BODY, COMMUNICATIVE, TRANSITIONAL
from ..emotion_model.mood import AXES
from ..emotion_model.reasons import sentence, sentences_of
from ..scenes.world import Event
from ..session.recording import AVATAR_NUMBERS, Recording
from ..session.why import RecordedWhy
from .charts import Lane, Line, Points, Span, lane_chart, mood_lines, time_chart
from .markup import section, seek_button

_MOST_ENTRIES, _WORTH_A_LINE = 400, 0.15
_STYLES = (("#d55e00", ""), ("#0072b2", ""), ("#00875f", ""), ("#7b3294", "7 5"), ("#b58900", "7 5"), ("#444", "1 5"))
_FILLS = {COMMUNICATIVE: "#8fcfb4", TRANSITIONAL: "#f3d48a", BODY: "#8d9fd6"}
_FILLS |= {"forage": "#8fcfb4", "shelter": "#8d9fd6", "confront": "#e58c6b", "rest": "#f3d48a", "wait": "#dcdad4"}
_TOLD = ("says", "choice", "event", "appraisal", "trait", "storm", "threatens")


def reasons(recording: Recording, names: Sequence[str], seconds: float, events: Sequence[Event], tables: str) -> str:
    recorded, avatars, charts = RecordedWhy(recording), recording.outline()[0], ""
    called = {role.avatar: role.called or role.avatar for role in recording.setup.layout.roles}
    kinds = recording.setup.emotions.kinds
    for name in names:
        title, states = sentence(called.get(name, name))[:-1], _states(name, events, seconds)
        levels, groups = _levels(recorded, name), dict[str, dict[str, Points]]()
        if len(levels) <= len(_STYLES):
            groups["emotions" if levels else "behaviour"] = levels
        else:
            for emotion, points in levels.items():
                is_pleasant = emotion in kinds and kinds[emotion].pad[0] > 0
                groups.setdefault(f"{'un' * (not is_pleasant)}pleasant emotions", {})[emotion] = points
        fills = {span.label: span.colour for span in states}
        for kind, group in groups.items():
            lines = [
                Line(emotion.replace("_", " "), colour, points, dashes)
                for (emotion, points), (colour, dashes) in zip(group.items(), _STYLES, strict=False)
            ]
            charts += lane_chart(f"{title}: {kind}", seconds, lines, Lane("state", states), fills)
        if name in avatars and recorded.history(name):
            lines = mood_lines(avatars[name][:, [0, *map(AVATAR_NUMBERS.index, AXES)]])
            chart = time_chart(f"{title}: mood", "PAD", seconds, (-1.0, 1.0), lines)
            charts += (
                chart if name == names[0] else f"<details><summary>{escape(title)}: mood</summary>{chart}</details>"
            )
    return f"{tables}{charts}{_timeline(events)}"


def _levels(recorded: RecordedWhy, name: str) -> dict[str, Points]:
    """Of each emotion that is worth a line, the strongest first."""
    history = recorded.history(name)
    levels: dict[str, Points] = defaultdict(lambda: np.zeros(len(history)))
    for place, (_, felt) in enumerate(history):
        for one in felt:
            levels[one.emotion][place] = max(levels[one.emotion][place], one.intensity)
    times = np.array([time_s for time_s, _ in history])
    # A mind with no emotion is not sampled, so after a gap each level rises from 0.
    stepped, after_a_gap = np.column_stack((times - 0.01, times)).ravel().clip(0), np.diff(times, prepend=-9.0) > 0.6
    return {
        emotion: np.column_stack((stepped, np.column_stack((np.where(after_a_gap, 0.0, level), level)).ravel()))
        for emotion, level in sorted(levels.items(), key=lambda named: -named[1].max())
        if level.max() >= _WORTH_A_LINE
    }


def _states(name: str, events: Sequence[Event], seconds: float) -> list[Span]:
    changes = [event for event in events if (event.source, event.event) == (name, "state")]
    ends = [*(event.time_s for event in changes[1:]), seconds]
    return [
        Span(event.time_s, end_s, event.detail.replace("_", " "), _FILLS[event.detail])
        for event, end_s in zip(changes, ends, strict=False)
        if event.detail in _FILLS
    ]


def _timeline(events: Sequence[Event]) -> str:
    rows = []
    told = [event for event in events if event.event in _TOLD][:_MOST_ENTRIES]
    # One character's appraisals of an event share a row.
    for (time_s, source, kind, _), same in groupby(
        told, lambda one: (*one[:3], one.event == "appraisal" or one.detail)
    ):
        details = [event.detail for event in same]
        if kind == "appraisal":
            felt = ", ".join(detail.partition(":")[0].replace("_", " ") for detail in details)
            fullest = max((detail.partition(": ")[2] for detail in details), key=len)
            text = f"<b>{escape(felt)}</b><br>{escape(' '.join(sentences_of(fullest)[1:]))}"
        elif kind in ("choice", "event"):
            text = f"<i>{escape(details[0].partition(': ')[2])}</i>"
        else:
            text = escape(f"\u201c{details[0]}\u201d" if kind == "says" else f"{kind} {details[0]}")
        who = "" if kind == "event" or source == "scene" else source.replace("_", " ")
        rows.append(f"<tr><td>{seek_button(time_s, clock(time_s))}</td><td>{escape(who)}</td><td>{text}</td></tr>")
    return section("What happened", f'<table class="told">{"".join(rows)}</table>') if rows else ""
