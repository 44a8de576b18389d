"""A story, tick by tick."""

import heapq
from itertools import count
from typing import Any

from ...base.intent import BoardCue, MenuCue, SoundCue, SubtitleCue
from ...base.observation import Command, Observation
from ...scenery.locations import LOCATIONS
from ..world import World
from .company import Company, Thread
from .direction import Direction
from .feelings import Feelings
from .flow import Flow
from .materials import story_of
from .settings import StorySettings

_MOST_THREADS = 5000


class StoryScript:
    def __init__(self, settings: StorySettings, world: World) -> None:
        self.settings, self._world, story = settings, world, story_of(world.materials)
        self._story, location = story, LOCATIONS[story.location]
        self._waiting: list[tuple[float, int, Thread]] = []
        self._order = count()
        self._company = Company(story, world, list(world.footprints) if settings.set_file else location.obstacles())
        self._feelings = Feelings(story, world, self._company)
        self._flow = Flow(story, world, self._company, self._feelings, self._begin)
        self._direction = Direction(world, self._company, self._begin)
        self.retune()
        self._feelings.calm()
        for row, actor in enumerate(world.actors):
            actor.begin_in(world.minds.mood(row))
        world.cues.append(SoundCue(location.ambience, loop=True))
        self._begin(self._flow.whole())
        for block in world.materials["bml"]:
            self._direction.perform(block)

    def retune(self) -> None:
        self._flow.settings, self._company.shows_subtitles = self.settings, self.settings.subtitles
        self._feelings.tune(self.settings)

    def step(self, observation: Observation) -> None:
        now_s, waiting = self._world.time_s, self._waiting
        if observation.head:
            self._company.eyes = observation.head.position
        later = []
        while waiting and waiting[0][0] <= now_s:
            if (wake_s := next(thread := heapq.heappop(waiting)[2], None)) is not None:
                later.append((wake_s, next(self._order), thread))
        for entry in later:
            heapq.heappush(waiting, entry)
        self._feelings.step()
        for performer in self._company.performers.values():
            performer.step(now_s)

    def obey(self, command: Command) -> None:
        if command.name == "bml":
            self._direction.perform(command.value)
        elif type(command.value) is int and 0 <= command.value < len(self._world.menu):
            self._flow.answer = command.value

    def status(self) -> dict[str, str]:
        return {"Beat": self._flow.beat}

    def conclude(self) -> None:
        world = self._world
        self._waiting.clear()
        world.menu = ()
        world.cues += [MenuCue(""), SubtitleCue(""), SoundCue("finish")]
        world.cues += [] if self._flow.outcome else [BoardCue("Thank you", "This scene is over.")]

    def measures(self) -> dict[str, Any]:
        return {
            "story": self._story.title,
            "outcome": self._flow.outcome or None,
            "choices": list(self._flow.choices),
            "characters": self._feelings.measures(),
        }

    def _begin(self, thread: Thread) -> None:
        if len(self._waiting) < _MOST_THREADS:
            heapq.heappush(self._waiting, (self._world.time_s, next(self._order), thread))
