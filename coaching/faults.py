"""What cost a speaker most, and when each thing was at its worst."""

from collections import Counter
from dataclasses import dataclass
from typing import Any, NamedTuple

from ..base.postures import GOOD, NONE
from .eye_contact import EyeContact
from .fuzzy.rules import AUDIENCE, EYES, POSTURE, VOICE, VOICE_ASPECTS, Evidence

OVERTIME, STILL, NARROW = "overtime", "few_gestures", "narrow_gaze"
_VOICE_FAULTS = {
    "loudness": (0.0, "quiet", "loud"),
    "pitch_variety": (4.0, "monotone", "sing_song"),
    "pace": (140.0, "slow", "fast"),
    "pauses": (0.15, "no_pauses", "long_pauses"),
}
"""When the rules disapprove: a usual value, and the fault's name below it and above it."""
_LONG_SILENCE_S = 3.0
_VOICE_COST, _STILL_COST, _NARROW_COST, _OVERTIME_COST = 0.3, 0.2, 0.5, 0.6
"""A second's, beside a verdict on eyes or posture."""
_STILL_AFTER_S, _NARROW_AFTER_S, _NARROW_SHARE = 20.0, 20.0, 0.25
_SAME_SPELL_S = 1.0
_LEAST_COST, _SHOWN = 2.0, 3
_AGAIN = 0.5
"""What a fault weighs for each one of its channel that is shown already, so that no channel takes all the places."""


class _Spell(NamedTuple):
    seconds: float
    """Without the short breaks in it."""
    at_s: float
    slide: int


_NO_SPELL = _Spell(0.0, 0.0, 1)


def overlooked(time_s: float, evidence: Evidence, eyes: EyeContact) -> float:
    """The share of the hall that is left out, while a speaker keeps to the rest. Otherwise 0."""
    if evidence.states.get(EYES) != AUDIENCE or time_s <= _NARROW_AFTER_S:
        return 0.0
    share = float((left_out := eyes.left_out).mean())
    return share if share > _NARROW_SHARE and not (left_out & eyes.seen).any() else 0.0


@dataclass
class _Fault:
    channel: str
    cost: float = 0.0
    seconds: float = 0.0
    last_s: float = -1e9
    latest: _Spell = _NO_SPELL
    longest: _Spell = _NO_SPELL


class Faults:
    def __init__(self) -> None:
        self._faults: dict[str, _Fault] = {}
        self._still_s = 0.0

    def add(
        self, time_s: float, step_s: float, slide: int, evidence: Evidence, verdicts: dict[str, float], left_out: float
    ) -> None:
        """`left_out` is what `overlooked` gives."""
        states, measures = evidence
        costs = {(name, states[name]): -verdicts.get(name, 0.0) for name in states}
        for aspect in VOICE_ASPECTS:
            usual, below, above = _VOICE_FAULTS[aspect]
            is_silent = aspect == "pauses" and measures.get("silence", 0.0) > _LONG_SILENCE_S
            name = above if is_silent or measures.get(aspect, usual) >= usual else below
            costs[VOICE, name] = -_VOICE_COST * verdicts.get(aspect, 0.0)
        if states.get(POSTURE) in GOOD:
            self._still_s = 0.0
        elif states.get(POSTURE) == NONE:
            self._still_s += step_s
            costs[POSTURE, STILL] = _STILL_COST * (self._still_s > _STILL_AFTER_S)
        costs[EYES, NARROW] = _NARROW_COST * left_out
        for (channel, name), cost in costs.items():
            if cost > 0:
                self._count(channel, name, cost, time_s, step_s, slide)

    def add_overtime(self, time_s: float, step_s: float, slide: int) -> None:
        self._count(OVERTIME, OVERTIME, _OVERTIME_COST, time_s, step_s, slide)

    def worst(self) -> list[dict[str, Any]]:
        """At most three, the costliest first, each with its longest spell."""
        weights: dict[str, float] = {}
        shown: Counter[str] = Counter()
        for name, fault in sorted(self._faults.items(), key=lambda named: -named[1].cost):
            if fault.cost >= _LEAST_COST:
                weights[name] = fault.cost * _AGAIN ** shown[fault.channel]
                shown[fault.channel] += 1
        ranked = [(name, self._faults[name]) for name in sorted(weights, key=lambda name: -weights[name])]
        return [
            {
                "fault": name,
                "seconds": round(fault.seconds, 1),
                "at_s": round(fault.longest.at_s, 1),
                "for_s": round(fault.longest.seconds, 1),
                "slide": fault.longest.slide,
            }
            for name, fault in ranked[:_SHOWN]
        ]

    def _count(self, channel: str, name: str, cost: float, time_s: float, step_s: float, slide: int) -> None:
        fault = self._faults.setdefault(name, _Fault(channel))
        if time_s - fault.last_s > _SAME_SPELL_S:
            fault.latest = _Spell(0.0, time_s, slide)
        fault.cost, fault.seconds, fault.last_s = fault.cost + cost * step_s, fault.seconds + step_s, time_s
        fault.latest = fault.latest._replace(seconds=fault.latest.seconds + step_s)
        if fault.latest.seconds > fault.longest.seconds:
            fault.longest = fault.latest
