"""What cost a speaker most, and when each thing was at its worst."""

from dataclasses import dataclass
from typing import Any

from ..base.postures import NONE
from .eye_contact import EyeContact
from .fuzzy.rules import AUDIENCE, EYES, POSTURE, VOICE_ASPECTS, Evidence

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


@dataclass
class _Fault:
    cost: float = 0.0
    seconds: float = 0.0
    last_s: float = -1e9
    began: tuple[float, int] = (0.0, 1)
    """The time and the slide, of the latest spell."""
    longest: tuple[float, float, int] = (0.0, 0.0, 1)
    """Seconds, time and slide."""


class Faults:
    def __init__(self) -> None:
        self._faults: dict[str, _Fault] = {}

    def add(
        self, time_s: float, step_s: float, slide: int, evidence: Evidence, verdicts: dict[str, float], eyes: EyeContact
    ) -> None:
        states, measures = evidence
        costs = {states[name]: -verdicts.get(name, 0.0) for name in states}
        for aspect in VOICE_ASPECTS:
            usual, below, above = _VOICE_FAULTS[aspect]
            is_silent = aspect == "pauses" and measures.get("silence", 0.0) > _LONG_SILENCE_S
            name = above if is_silent or measures.get(aspect, usual) >= usual else below
            costs[name] = -_VOICE_COST * verdicts.get(aspect, 0.0)
        if states.get(POSTURE) == NONE and measures[POSTURE] > _STILL_AFTER_S:
            costs[STILL] = _STILL_COST
        if states.get(EYES) == AUDIENCE and time_s > _NARROW_AFTER_S:
            left_out = eyes.left_out
            if (share := float(left_out.mean())) > _NARROW_SHARE and not (left_out & eyes.seen).any():
                costs[NARROW] = _NARROW_COST * share
        for name, cost in costs.items():
            if cost > 0:
                self._count(name, cost, time_s, step_s, slide)

    def add_overtime(self, time_s: float, step_s: float, slide: int) -> None:
        self._count(OVERTIME, _OVERTIME_COST, time_s, step_s, slide)

    def worst(self) -> list[dict[str, Any]]:
        """At most three, the costliest first, each with its longest spell."""
        ranked = sorted(self._faults.items(), key=lambda named: -named[1].cost)
        return [
            {
                "fault": name,
                "seconds": round(fault.seconds, 1),
                "at_s": round(fault.longest[1], 1),
                "for_s": round(fault.longest[0], 1),
                "slide": fault.longest[2],
            }
            for name, fault in ranked[:_SHOWN]
            if fault.cost >= _LEAST_COST
        ]

    def _count(self, name: str, cost: float, time_s: float, step_s: float, slide: int) -> None:
        fault = self._faults.setdefault(name, _Fault())
        if time_s - fault.last_s > _SAME_SPELL_S:
            fault.began = time_s, slide
        fault.cost, fault.seconds, fault.last_s = fault.cost + cost * step_s, fault.seconds + step_s, time_s
        if (length_s := time_s + step_s - fault.began[0]) > fault.longest[0]:
            fault.longest = length_s, *fault.began
