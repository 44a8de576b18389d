"""The part of a report that shows the companion scene: the story's parts, the bond, and what each of the two did."""

from collections.abc import Mapping, Sequence
from itertools import cycle

import numpy as np

from ..emotion_model.mood import AXES
from ..scenes.companion.settings import CHAPTERS
from ..scenes.companion.temperaments import MOST_TRAIT
from ..scenes.world import Event
from ..session.recording import AVATAR_NUMBERS
from .charts import Lane, Line, Points, Span, lanes_chart, mood_lines, time_chart

_FILLS = {"with you": "#8fcfb4", "fetching": "#f3c04a", "exploring": "#8fc1e3", "gone or hurt": "#e0764f"}
_STATES = {
    "with you": ("greeting", "idle", "return"),
    "fetching": ("chase", "fetch"),
    "exploring": ("explore", "dig", "show_grove"),
    "gone or hurt": ("run_off", "hurt"),
}
_DEEDS = {"throw": "throws", "stroke": "strokes", "gesture": "gesture"}
_INK, _PARTS = "#1f4e6b", ("#c9d3dc", "#e2e7ec")


def bonding(dog: str, avatars: Mapping[str, Points], seconds: float, events: Sequence[Event], tables: str) -> str:
    def spans(changes: Sequence[Event]) -> list[Span]:
        ends = [*(one.time_s for one in changes[1:]), seconds]
        return [Span(one.time_s, end_s, one.detail) for one, end_s in zip(changes, ends, strict=False)]

    def those(source: str, event: str) -> list[Event]:
        return [one for one in events if (one.source, one.event) == (source, event)]

    parts = spans([one for one in those("scene", "beat") if one.detail in CHAPTERS])
    doings = [
        one._replace(label=one.label.replace("_", " "), colour=_FILLS[doing])
        for one in spans(those(dog, "state"))
        for doing, states in _STATES.items()
        if one.label in states
    ]
    lanes = [
        Lane("part", [one._replace(colour=colour) for one, colour in zip(parts, cycle(_PARTS), strict=False)]),
        Lane("dog", doings),
        *(
            Lane(label, [Span(one.time_s, one.time_s + seconds / 250, one.detail, _INK) for one in deeds])
            for label, event in _DEEDS.items()
            if (deeds := those("participant", event))
        ),
    ]
    page = lanes_chart("What happened", seconds, lanes, _FILLS)
    if bonds := [(at_s, float(one.label)) for one in spans(those(dog, "bond")) for at_s in (one.start, one.end)]:
        page += time_chart("The bond", "bond", seconds, (0.0, MOST_TRAIT), [Line("", _INK, np.array(bonds))])
    if dog in avatars:  # A run that was cut off in its first moment has no row.
        moods = mood_lines(avatars[dog][:, [0, *map(AVATAR_NUMBERS.index, AXES)]])
        page += time_chart(f"{dog.title()}: mood", "PAD", seconds, (-1.0, 1.0), moods)
    return f'{page}<div class="columns">{tables}</div>'
