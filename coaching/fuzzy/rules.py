"""What rules are made of, and what they are applied to."""

from collections.abc import Mapping
from typing import NamedTuple

from ...base.postures import BAD, GOOD, NONE

EYES, POSTURE, VOICE = CHANNELS = "eyes", "posture", "voice"
AUDIENCE, SLIDES, FLOOR, ELSEWHERE = TARGETS = "audience", "slides", "floor", "elsewhere"
TIME, VERDICT = "time", "verdict"
VOICE_ASPECTS = ("loudness", "pitch_variety", "pace", "pauses")
ASPECTS = (EYES, POSTURE, *VOICE_ASPECTS)
"""What is judged alone."""
ASPECT_OF_MEASURE = {**{aspect: aspect for aspect in VOICE_ASPECTS}, "silence": "pauses"}
JOINTLY = "jointly"

Corners = tuple[float, float, float, float]


class Fuzzy(NamedTuple):
    measure: str
    corners: Corners
    """Of a trapezoid. If two at an end are the same, it stays true beyond them."""


class Crisp(NamedTuple):
    aspect: str
    states: tuple[str, ...]


CRISP = {
    "focused": Crisp(EYES, (AUDIENCE,)),
    "unfocused": Crisp(EYES, (SLIDES, FLOOR, ELSEWHERE)),
    "looking_at_slides": Crisp(EYES, (SLIDES,)),
    "looking_at_floor": Crisp(EYES, (FLOOR,)),
    "looking_elsewhere": Crisp(EYES, (ELSEWHERE,)),
    "correct_posture": Crisp(POSTURE, GOOD),
    "incorrect_posture": Crisp(POSTURE, BAD),
    "ordinary_posture": Crisp(POSTURE, (NONE,)),
    **{name: Crisp(POSTURE, (name,)) for name in (*GOOD, *BAD)},
}


class Condition(NamedTuple):
    term: Fuzzy | Crisp
    """A term of time has its aspect's name as its measure."""
    negated: bool


class Rule(NamedTuple):
    aspect: str
    """That of its first term."""
    conditions: tuple[Condition, ...]
    verdict: Corners


class Evidence(NamedTuple):
    """What is not tracked is left out."""

    states: Mapping[str, str]
    """Of eyes and posture."""
    measures: Mapping[str, float]
    """Of the voice; and under "eyes" and "posture", the seconds that each has been in its state."""


def grouped(rules: tuple[Rule, ...], jointly: bool) -> dict[str, tuple[Rule, ...]]:
    """The sets of rules that are each taken together. The joint form is the paper's, which has no voice."""
    groups = {JOINTLY: (EYES, POSTURE)} if jointly else {aspect: (aspect,) for aspect in ASPECTS}
    found = {name: tuple(rule for rule in rules if rule.aspect in aspects) for name, aspects in groups.items()}
    return {name: own for name, own in found.items() if own}
