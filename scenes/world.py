"""What a scene's script can see and act on."""

import random
from collections.abc import Sequence
from typing import NamedTuple

from ..base.geometry import Vec3
from ..base.intent import Cue
from ..base.observation import TICK_HZ
from ..behaviour.actor import Actor
from ..emotion_model.minds import SceneMinds
from .participant import ParticipantTrack


class Event(NamedTuple):
    time_s: float
    source: str
    event: str
    detail: str


class World:
    def __init__(
        self, actors: list[Actor], minds: SceneMinds, chance: random.Random, footprints: Sequence[Vec3]
    ) -> None:
        self.actors, self.footprints = actors, footprints
        self.minds = minds
        """A row an actor."""
        self.chance = chance
        self.participant = ParticipantTrack(self.log)
        self.tick = 0
        self.cues: list[Cue] = []
        self.events: list[Event] = []
        self.ended_by: str | None = None
        self.ending: str | None = None
        """The reason, once the end is under way: it stands even if time or input runs out first."""

    @property
    def time_s(self) -> float:
        return self.tick / TICK_HZ

    def log(self, source: str, event: str, detail: str = "") -> None:
        self.events.append(Event(self.time_s, source, event, detail))

    def end(self, reason: str) -> None:
        self.ended_by = self.ended_by or self.ending or reason
