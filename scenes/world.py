"""What a scene's script can see and act on."""

import random
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from ..base.geometry import Vec3
from ..base.intent import Cue
from ..base.observation import TICK_HZ
from ..base.surroundings import Surroundings
from ..behaviour.actor import Actor
from ..behaviour.listener import Listening
from ..emotion_model.minds import SceneMinds
from ..emotion_model.mood import Mood
from .participant import ParticipantTrack


class Event(NamedTuple):
    time_s: float
    source: str
    event: str
    detail: str


class World:
    def __init__(
        self,
        actors: list[Actor],
        crowd: list[Listening],
        minds: SceneMinds,
        chance: random.Random,
        footprints: Sequence[Vec3],
        materials: Mapping[str, Any],
    ) -> None:
        self.actors, self.crowd, self.footprints, self.materials = actors, crowd, footprints, materials
        self.minds = minds
        """A row for each actor, or for each of the crowd."""
        self.chance = chance
        self.participant = ParticipantTrack(self.log)
        self.tick = 0
        self.cues: list[Cue] = []
        self.events: list[Event] = []
        self.reasons: dict[tuple[int, str, str], str] = {}
        """Why a mind has an emotion from a cause, in sentences."""
        self.stirred: set[int] = set()
        """The minds that have a new reason, and are to be recorded in this tick."""
        self.menu: tuple[str, ...] = ()
        """The names of the choices that the participant has now."""
        self.spotlight: Callable[[], Vec3 | None] = lambda: None
        """Where a scripted participant should look."""
        self.surroundings: Surroundings | None = None
        self.ended_by: str | None = None
        self.ending: str | None = None
        """The reason, once the end is under way: it stands even if time or input runs out first."""

    @property
    def time_s(self) -> float:
        return self.tick / TICK_HZ

    @property
    def lead(self) -> int:
        """The row of the first actor who is on the stage."""
        return next((row for row, actor in enumerate(self.actors) if not actor.is_away), 0)

    @property
    def mood(self) -> Mood:
        """The lead's, or the crowd's mean."""
        return self.actors[self.lead].mood if self.actors else Mood(*self.minds.moods.mean(axis=0).tolist())

    def log(self, source: str, event: str, detail: str = "") -> None:
        self.events.append(Event(self.time_s, source, event, detail))

    def explain(self, row: int, emotion: str, cause: str, because: str) -> None:
        self.reasons[row, emotion, cause] = because
        self.stirred.add(row)

    def end(self, reason: str) -> None:
        self.ended_by = self.ended_by or self.ending or reason
