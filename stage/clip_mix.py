"""How much of each clip an Intent shows, and at what moment, as tracks that lie over one another."""

from typing import NamedTuple

import bpy

from ..base.errors import InputError, unknown_name
from ..base.intent import ClipPlay, Intent
from .actions import LABEL, read_label


class Track(NamedTuple):
    name: str
    influence: float
    time_s: float


class ClipMix:
    """Tracks are mixed channel by channel, so the result is the weighted mean of the clips in whatever order they lie.

    Actions for a part of the body must come last.
    """

    def __init__(self, actions: dict[str, bpy.types.Action]) -> None:
        self.actions, self.seconds = actions, dict[str, float]()
        for name, action in actions.items():
            if (label := read_label(action)) is None:
                raise InputError(f"The action {action.name!r} is not a clip. Give it a label ({LABEL}).")
            self.seconds[name] = label.seconds
        self._order = {name: order for order, name in enumerate(actions)}

    def tracks(self, intent: Intent) -> list[Track]:
        """Of the clips that play, from the lowest up."""
        tracks, total = [], 0.0
        for play in sorted(intent.clips, key=self._place_of):
            if play.weight > 0.0:
                total += play.weight
                tracks.append(Track(play.name, play.weight / total, play.time_s))
        for play in sorted(intent.layers, key=self._place_of):
            if play.weight > 0.0:
                tracks.append(Track(play.name, play.weight, play.time_s))
        return tracks

    def _place_of(self, play: ClipPlay) -> int:
        if play.name not in self._order:
            raise unknown_name("clip", play.name, self._order)
        return self._order[play.name]
