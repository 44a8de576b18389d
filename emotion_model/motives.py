"""What a character wants, plans, values and believes, and the events that bear on it."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple

_NONE: Mapping[str, float] = MappingProxyType({})


class Condition(NamedTuple):
    fact: str
    holds: bool = True


class Goal(NamedTuple):
    wanted: Condition
    importance: float
    words: str
    """A clause, such as "her son lives"."""

    @property
    def cause(self) -> str:
        """Of the goal's emotions."""
        return f"the goal that {self.words}"


class Step(NamedTuple):
    """Of a plan, or of what threatens one. It comes off by `chance` if all that it needs holds."""

    words: str
    needs: tuple[Condition, ...]
    effects: tuple[Condition, ...]
    chance: float = 1.0


class Motives(NamedTuple):
    name: str
    goals: tuple[Goal, ...] = ()
    plan: tuple[Step, ...] = ()
    standards: Mapping[str, float] = _NONE
    """How much each matters."""
    likes: Mapping[str, float] = _NONE
    """People and things."""
    blames: Mapping[str, str] = MappingProxyType({})
    """For an event, whom they hold responsible in place of its doer. Empty is nobody."""


class Happening(NamedTuple):
    name: str
    words: str
    by: str = ""
    sets: Mapping[str, float] = _NONE
    """How likely each fact now is by itself."""
    settles: Mapping[str, float] = _NONE
    """Facts that are now 1 or 0 for good, whatever any plan says."""
    befalls: Mapping[str, float] = _NONE
    """How good it is for each person, apart from their goals."""
    shows: Mapping[str, float] = _NONE
    """How far the doer upholds each standard, or breaks it."""
    things: tuple[str, ...] = ()
    expected: float = 0.5
