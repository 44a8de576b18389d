"""The part of a report that shows a lesson: whom the teacher heeded, who talked, and what the pupils did."""

from collections.abc import Mapping, Sequence
from html import escape

from ..emotion_model.mood import AXES
from ..scenes.classroom.pupils import HAND_UP, LISTEN, OFF_TASK, PLAYED, WRITE
from ..scenes.world import Event
from ..session.recording import AVATAR_NUMBERS
from .charts import Lane, Points, Span, lanes_chart, mood_lines, time_chart

_NEAR, _LOOKED_AT, _TALKING = "#1f4e6b", "#8fc1e3", "#5b6770"
_DOINGS = {"on task": "#8fcfb4", "hand up": "#f3c04a", "off task": "#e0764f", "played": "#9b86c9"}
_DOING = {LISTEN: "on task", WRITE: "on task", HAND_UP: "hand up", PLAYED: "played"} | dict.fromkeys(
    OFF_TASK, "off task"
)


def lesson(avatars: Mapping[str, Points], seconds: float, events: Sequence[Event], tables: str, path: str) -> str:
    def spans(source: str, event: str) -> list[Span]:
        changes = [one for one in events if (one.source, one.event) == (source, event)]
        ends = [*(one.time_s for one in changes[1:]), seconds]
        return [Span(one.time_s, end_s, one.detail) for one, end_s in zip(changes, ends, strict=False)]

    def those(source: str, event: str, detail: str, label: str, colour: str) -> list[Span]:
        return [one._replace(label=label, colour=colour) for one in spans(source, event) if one.label == detail]

    heeded, doing, moods = [], [], ""
    for name, rows in avatars.items():
        looks = those("participant", "looks_at", name, "looked at", _LOOKED_AT)
        heeded.append(Lane(name.title(), looks + those("participant", "near", name, "near", _NEAR)))
        states = (one for one in spans(name, "state") if one.label in _DOING)
        doing.append(
            Lane(
                name.title(),
                [Span(*one[:2], one.label.replace("_", " "), _DOINGS[_DOING[one.label]]) for one in states],
            )
        )
        chart = time_chart(
            "Mood", "PAD", seconds, (-1.0, 1.0), mood_lines(rows[:, [0, *map(AVATAR_NUMBERS.index, AXES)]])
        )
        moods += f"<details><summary>{escape(name.title())}: mood</summary>{chart}</details>"
    talk = [
        Lane(who, those(source, "talking", "yes", "talking", _TALKING))
        for who, source in (("teacher", "participant"), ("pupils", "class"))
    ]
    return (
        tables
        + lanes_chart("Who had the teacher's attention", seconds, heeded, {"looked at": _LOOKED_AT, "near": _NEAR})
        + lanes_chart("What the pupils did", seconds, doing, _DOINGS)
        + lanes_chart("Who talked", seconds, talk, {})
        + f'<div class="columns">{path}<div>{moods}</div></div>'
    )
