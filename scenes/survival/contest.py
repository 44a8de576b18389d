"""One contest in the meadow. The scene shows it, and a comparison runs many with nobody watching."""

import random
from collections.abc import Callable
from typing import Any

from ...emotion_model.minds import SceneMinds
from .agents import Agent, EmotionalAgent, Rival
from .arena import Arena
from .settings import SurvivalSettings

EMOTIONAL, PLAIN, RIVAL = NAMES = "emotional", "plain", "rival"


class Contest:
    def __init__(
        self,
        settings: SurvivalSettings,
        minds: SceneMinds,
        chance: random.Random,
        explain: Callable[[str, str, str], None] = lambda *_: None,
    ) -> None:
        """The first row of `minds` is the emotional agent's."""
        self.arena = arena = Arena(NAMES, chance)
        rival = Rival(arena.foragers[2], arena)
        self.emotional = EmotionalAgent(arena.foragers[0], arena, rival, minds, explain)
        self.emotional.settings = settings
        self.agents = self.emotional, Agent(arena.foragers[1], arena), rival
        self._steps = 0

    def step(self) -> None:
        """The two take turns at going first, or one would win every tie."""
        self.arena.advance()
        self._steps += 1
        for place in (2, self._steps % 2, 1 - self._steps % 2):
            self.agents[place].step()

    def measures(self) -> dict[str, Any]:
        return {
            agent.body.name: {
                "survived": agent.body.health > 0,
                "seconds_alive": round(agent.body.seconds_alive, 1),
                "health": round(agent.body.health, 3),
                "meals": agent.body.meals,
                "seconds_in_storm": round(agent.body.seconds_in_storm, 1),
                "switches": agent.switches,
                "dithers": agent.dithers,
            }
            for agent in self.agents[:2]
        }
