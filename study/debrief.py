"""The body of a talk's report: what to practise, and the evidence for it."""

import base64
from collections.abc import Mapping, Sequence
from html import escape
from typing import Any, NamedTuple

import numpy as np

from ..base.postures import BAD, GOOD
from ..base.times import clock
from ..coaching.advice import advice_for
from ..coaching.fuzzy.rules import AUDIENCE, CHANNELS, EYES, POSTURE, VOICE
from ..scenery.auditorium import plan
from ..scenery.slides.deck import Deck
from ..scenes.world import Event
from ..session.recording import Recording
from .charts import Lane, Mark, Points, Span, mood_lines, talk_chart
from .markup import note, section, seek_button, table
from .progress import talks_until
from .seat_map import seat_map
from .transcript import transcript_of

_GOOD, _BAD, _NEITHER = "#00875f", "#d55e00", "#c9c5bc"
_MISSING = {
    EYES: "The head's direction was not tracked, so eye contact is left out.",
    POSTURE: "Neither a body nor two controllers were tracked, so posture is left out.",
    VOICE: "No microphone heard speech, so the voice is left out.",
}
_LEVEL, _SHORT_TALK_S, _MASTERED = 0.03, 30.0, 85


class _Showing(NamedTuple):
    slide: int
    start_s: float
    end_s: float


def missing_channels(summary: Mapping[str, Any]) -> list[str]:
    found = [_MISSING[channel] for channel in CHANNELS if summary["scores"][channel] is None]
    if summary["posture_from"] == "controllers":
        found.append(
            "Posture was judged from the headset and the controllers alone, which is rougher than a body sensor."
        )
    return found


def debrief(recording: Recording, summary: Mapping[str, Any], events: Sequence[Event], tables: str) -> str:
    deck, moods, talk_s = Deck.kept_in(recording.folder), recording.audience_moods(), summary["talk_seconds"]
    showings = [_Showing(int(slide), *times) for slide, *times in _spells(events, "slide", talk_s)]
    seats = plan.seats(plan.size_for(len(summary["seconds_on_seat"])))
    has_eyes = summary["eye_contact_share"] is not None
    return "".join(
        (
            _to_practise(recording, summary, deck),
            _timeline(summary, events, moods, showings),
            _slides(deck, showings, moods),
            seat_map(seats, summary["seconds_on_seat"], summary["seats_left_out"]) if has_eyes else "",
            f'<div class="columns narrow">{tables}</div>',
            _progress(recording, summary),
            _transcript(recording),
        )
    )


def _spells(events: Sequence[Event], kind: str, until_s: float) -> list[tuple[str, float, float]]:
    """Each of the participant's states, with its start and its end."""
    own = [event for event in events if (event.source, event.event) == ("participant", kind) and event.time_s < until_s]
    ends = [*(event.time_s for event in own[1:]), until_s]
    return [(event.detail, event.time_s, end_s) for event, end_s in zip(own, ends, strict=False)]


def _picture(deck: Deck, slide: int) -> str:
    data = base64.b64encode(deck.thumbnail(slide - 1)).decode()
    return f'<img alt="{escape(deck.titles[slide - 1] or f"Slide {slide}")}" src="data:image/jpeg;base64,{data}">'


def _to_practise(recording: Recording, summary: Mapping[str, Any], deck: Deck) -> str:
    cards = []
    for number, found in enumerate(summary["practise"], 1):
        advice, at_s, slide = advice_for(found["fault"]), float(found["at_s"]), int(found["slide"])
        moment = seek_button(at_s, clock(at_s))
        cards.append(
            f"<li>{_picture(deck, slide)}<div><h3>{number}. {escape(advice.title)}</h3><p>{escape(advice.drill)}</p>"
            f'<p class="aside">You {escape(advice.seen)} for {found["seconds"]:.0f} s. See <b>{moment}</b>, on slide '
            f"{slide}, where it lasted {found['for_s']:.0f} s.</p></div></li>"
        )
    rest = _why_no_more(summary)
    return section("What to practise", f'<ol class="practise">{"".join(cards)}</ol>{note(rest) if rest else ""}')


def _why_no_more(summary: Mapping[str, Any]) -> str:
    scores, found = [score for score in summary["scores"].values() if score is not None], len(summary["practise"])
    if found == 3:
        return ""
    if not scores:
        return f"Nothing was measured, so there is no {'other ' * bool(found)}advice."
    if summary["talk_seconds"] < _SHORT_TALK_S:
        return f"The talk was too short for {'more ' * bool(found)}advice. Speak for half a minute at least."
    return f"Nothing {'else ' * bool(found)}stood out.{' Try a larger or a harder hall.' * (min(scores) >= _MASTERED)}"


def _timeline(summary: Mapping[str, Any], events: Sequence[Event], moods: Points, showings: Sequence[_Showing]) -> str:
    def colour(state: str) -> str:
        return (
            _GOOD
            if state in (AUDIENCE, *GOOD)
            else _BAD
            if state in (*BAD, "slides", "floor", "elsewhere")
            else _NEITHER
        )

    lanes = [
        Lane(
            channel,
            [
                Span(start, end, state.replace("_", " "), colour(state))
                for state, start, end in spells
                if state != "lost"
            ],
        )
        for channel in (EYES, POSTURE)
        if (spells := _spells(events, channel, summary["talk_seconds"]))
    ]
    moments = [(found["at_s"], f"practise {number}") for number, found in enumerate(summary["practise"], 1)]
    moments += [(event.time_s, event.detail) for event in events if event.event == "disturbance"]
    marks = [Mark(at_s, _pleasure(moods, at_s), label) for at_s, label in moments]
    slides = [Span(start_s, end_s, str(slide)) for slide, start_s, end_s in showings]
    keys = {"helps": _GOOD, "neither": _NEITHER, "hurts": _BAD} if lanes else {}
    return talk_chart(
        "The hall's mood, slide by slide", summary["seconds"], mood_lines(moods), slides, lanes, marks, keys
    )


def _pleasure(moods: Points, time_s: float) -> float:
    return float(np.interp(time_s, moods[:, 0], moods[:, 1])) if len(moods) else 0.0


def _slides(deck: Deck, showings: Sequence[_Showing], moods: Points) -> str:
    cells = []
    for slide in sorted({showing.slide for showing in showings}):
        own = [showing for showing in showings if showing.slide == slide]
        change = sum(_pleasure(moods, end_s) - _pleasure(moods, start_s) for _, start_s, end_s in own)
        kind, words = ("", "held") if abs(change) < _LEVEL else ("won", "warmed") if change > 0 else ("lost", "cooled")
        spent_s = sum(end_s - start_s for _, start_s, end_s in own)
        cells.append(
            f"<li>{_picture(deck, slide)}<b>{seek_button(own[0].start_s, str(slide))}</b> · {clock(spent_s)}<br>"
            f'<span class="{kind}">{words}{f" {change:+.2f}" * bool(kind)}</span></li>'
        )
    explained = note("The time on each slide, and the change in the hall's pleasure during it.")
    return section("Slides", f'<ol class="slides">{"".join(cells)}</ol>{explained}') if cells else ""


def _progress(recording: Recording, summary: Mapping[str, Any]) -> str:
    talks = talks_until(recording, summary)
    if len(talks) == 1:
        how = "Earlier talks are found by the participant's id, among the recordings in the same folder."
        return section("Progress", note(f"There is no earlier talk. {how}"))

    def cell(score: float | None, before: float | None) -> str:
        if score is None:
            return "<td>-</td>"
        change = "" if before is None or score == before else f"{score - before:+.0f}"
        bar = f'<span class="bar"><span style="width:{min(max(score, 0), 100):.0f}%"></span></span>'
        return f'<td>{bar}{score:.0f} <span class="{"won" if "+" in change else "lost"}">{change}</span></td>'

    rows, scores = [], [(None,) * len(CHANNELS), *(talk.scores for talk in talks)]
    for talk, before in zip(talks, scores, strict=False):
        when = "<b>This talk</b>" if talk is talks[-1] else f"{talk.started:%Y-%m-%d %H:%M}"
        hall = f"<td>{talk.pleasure:+.2f}</td><td>{talk.audience} at difficulty {talk.difficulty:g}</td>"
        rows.append(f"<tr><td>{when}</td>{''.join(map(cell, talk.scores, before))}{hall}</tr>")
    header = "".join(f"<th>{title}</th>" for title in ("Talk", *map(str.title, CHANNELS), "Final pleasure", "Audience"))
    return section("Progress", f"<table><tr>{header}</tr>{''.join(rows)}</table>")


def _transcript(recording: Recording) -> str:
    if (transcript := transcript_of(recording.folder)) is None:
        return ""
    fillers = ", ".join(f"{word} ({count})" for word, count in transcript.fillers.items())
    rate, aim = transcript.fillers_in_100_words, recording.session["settings"]["most_fillers"]
    counts = (
        f"<p><b>{transcript.words_per_minute:.0f} words a minute.</b> Fillers: {escape(fillers or 'none found')}. "
        f'That is <span class="{"lost" if rate > aim else "won"}">{rate:.1f} in 100 words</span>'
        f"; the aim is {aim:g} at most.</p>"
    )
    rows = [("Time", "Words"), *((clock(segment.start_s), segment.text) for segment in transcript.segments)]
    return section("Transcript", f'{counts}{note(transcript.caveat)}<div class="words">{table(rows)}</div>')
