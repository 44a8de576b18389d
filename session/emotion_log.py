"""Samples what each mind feels and why, for `emotions.csv`."""

from typing import NamedTuple

from ..base.observation import TICK_HZ
from ..scenes.world import World

ACTORS_EVERY_TICKS, CROWD_EVERY_TICKS = TICK_HZ // 2, 2 * TICK_HZ


class Felt(NamedTuple):
    """With no emotion, it says that the last has gone."""

    avatar: str
    emotion: str = ""
    intensity: float = 0.0
    cause: str = ""
    because: str = ""
    """Empty if it is as it was."""


class EmotionLog:
    def __init__(self, world: World) -> None:
        self._world = world
        self._names = [actor.name for actor in world.actors] + [one.listener.name for one in world.crowd]
        self._every = CROWD_EVERY_TICKS if world.crowd else ACTORS_EVERY_TICKS
        self._told: dict[tuple[int, str, str], str] = {}
        self._feeling: set[int] = set()

    def sample(self) -> list[Felt]:
        """The minds take turns, and one with a new reason does not wait for its own."""
        world, found = self._world, []
        due = range(world.tick % self._every, len(self._names), self._every)
        for row in sorted(world.stirred.union(due)) if world.stirred else due:
            if emotions := world.minds.emotions(row):
                self._feeling.add(row)
            elif row in self._feeling:
                self._feeling.remove(row)
                found.append(Felt(self._names[row]))
            for emotion, intensity, cause in emotions:
                because = world.reasons.get(key := (row, emotion, cause), "")
                found.append(
                    Felt(self._names[row], emotion, intensity, cause, because * (self._told.get(key) != because))
                )
                self._told[key] = because
        world.stirred.clear()
        return found
