"""Fades. The view is dark for as long as anything has a reason to keep it so."""

from ...base.intent import FadeCue
from ..world import World

_BLINK_S = 0.25


class Lights:
    def __init__(self, world: World) -> None:
        self._world, self._cue = world, FadeCue()
        self._reasons: set[str] = set()

    @property
    def are_on(self) -> bool:
        return not self._reasons

    @property
    def darkness(self) -> float:
        return self._cue.darkness_at(self._world.time_s)

    def dim(self, reason: str, seconds: float) -> None:
        if self.are_on:  # A fade that is under way is not slowed.
            self._fade(seconds, self.darkness, 1.0)
        self._reasons.add(reason)

    def lift(self, reason: str, seconds: float) -> None:
        if self._reasons == {reason}:
            self._fade(seconds, self.darkness, 0.0)
        self._reasons.discard(reason)

    def blink(self) -> None:
        if self.are_on:
            self._fade(_BLINK_S, 1.0, 0.0)

    def _fade(self, seconds: float, start: float, end: float) -> None:
        self._cue = FadeCue(round(self._world.time_s, 3), seconds, round(start, 3), end)
        self._world.cues.append(self._cue)
