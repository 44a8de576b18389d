"""Behaviours claim parts of the body, so that no two ever drive one part."""

import math
from enum import IntEnum
from typing import NamedTuple

GAZE, HEAD, ARMS, LEGS, FACE = "gaze", "head", "arms", "legs", "face"
PARTS = {"head": {HEAD}, "arms": {ARMS}, "upper": {HEAD, ARMS}, "full": {HEAD, ARMS, LEGS}}
"""What a clip takes, by its body part."""


class Priority(IntEnum):
    HABIT = 0
    WORK = 1
    SPEECH = 2
    STORY = 3
    DIRECTED = 4


class Claim(NamedTuple):
    priority: Priority
    parts: set[str]
    what: str
    """A clip's context, or whom to look at."""
    until_s: float = math.inf


class Claims:
    """A claim gets all its parts or none. The higher priority wins, and of two equals the newer."""

    def __init__(self) -> None:
        self.holders: dict[str, str] = {}
        """For each part that is taken, the behaviour that has it."""
        self._claims: dict[str, Claim] = {}
        self._next_end_s = math.inf

    def ask(self, behaviour: str, claim: Claim | None) -> bool:
        """Whether it now has its parts. If not, it waits for them. None gives them up."""
        if self._claims.get(behaviour) != claim:
            self._claims.pop(behaviour, None)
            self._claims |= {behaviour: claim} if claim else {}
            self._share_out()
        return behaviour in self.holders.values()

    def drop(self, priority: Priority) -> None:
        self._claims = {name: claim for name, claim in self._claims.items() if claim.priority != priority}
        self._share_out()

    def on(self, part: str) -> str:
        """What the holder of a part does with it."""
        return self._claims[self.holders[part]].what if part in self.holders else ""

    def expire(self, now_s: float) -> None:
        if now_s >= self._next_end_s:
            self._claims = {name: claim for name, claim in self._claims.items() if claim.until_s > now_s}
            self._share_out()

    def _share_out(self) -> None:
        self.holders = {}
        newest_first = reversed(self._claims.items())
        for name, claim in sorted(newest_first, key=lambda named: -named[1].priority):
            if claim.parts.isdisjoint(self.holders):
                self.holders |= dict.fromkeys(claim.parts, name)
        self._next_end_s = min((claim.until_s for claim in self._claims.values()), default=math.inf)
