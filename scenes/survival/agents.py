"""The three ways of deciding: by emotions, by fixed rules, and the rival's."""

import math
from collections.abc import Callable

from ...base.geometry import clamp
from ...emotion_model.minds import SceneMinds
from .arena import BUSHES, RUN_M_S, STEP_S, WALK_M_S, Arena, Forager
from .settings import SurvivalSettings

SHELTER, FORAGE, CONFRONT, REST, WAIT = "shelter", "forage", "confront", "rest", "wait"
SERVED_BY = {"fear": SHELTER, "hope": FORAGE, "anger": CONFRONT, "distress": REST}
DITHER_S = 2.0
"""A behaviour that is left so soon, for the one before it, was a dither."""
_WORTH_ACTING_ON, _APPRAISES_EVERY_STEPS = 0.15, 5
_FORESIGHT_S, _THREAT_M, _WARY_M, _HUNGRY = 6.0, 3.0, 3.0, 0.4
_SCARED_OFF_S, _THREAT_S, _FACE_TO_FACE_M = 20.0, 2.0, 1.5


class Agent:
    """It goes by fixed rules: the storm first, then hunger."""

    def __init__(self, body: Forager, arena: Arena) -> None:
        self.body, self._arena = body, arena
        self.behaviour = self._before = WAIT
        self.switches = self.dithers = 0
        self._since_s = 0.0
        self.bush: int | None = None

    def step(self) -> None:
        arena, body = self._arena, self.body
        if not arena.is_free(body):
            return
        self.bush = arena.nearest_ripe(body)
        if (wanted := self._decide()) != self.behaviour:
            self.switches += 1
            self.dithers += wanted == self._before and arena.time_s - self._since_s < DITHER_S
            self._before, self.behaviour, self._since_s = self.behaviour, wanted, arena.time_s
        self._act()

    def _decide(self) -> str:
        storm, body = self._arena.storm, self.body
        if storm and storm.gap_m(body.place) < _WARY_M:
            return SHELTER
        return FORAGE if body.hunger > _HUNGRY and self.bush is not None else WAIT

    def _act(self) -> None:
        arena, body = self._arena, self.body
        if self.behaviour in (SHELTER, REST):
            arena.go(body, body.home, RUN_M_S if self.behaviour == SHELTER else WALK_M_S)
        elif self.behaviour == FORAGE and self.bush is not None:
            arena.forage(body, self.bush)
        else:
            body.speed_m_s = 0.0


class Rival(Agent):
    """Always hungry, and too hardy to come to harm. Once threatened, it keeps to the shelter for a while."""

    scared_until_s = 0.0

    def _decide(self) -> str:
        self.body.health = 1.0
        if self._arena.time_s < self.scared_until_s:
            return REST
        return FORAGE if self.bush is not None and self.body.hunger > 0.15 else WAIT


class EmotionalAgent(Agent):
    """It does what its strongest emotion asks. Another must be clearly stronger to take over."""

    def __init__(
        self, body: Forager, arena: Arena, rival: Rival, minds: SceneMinds, explain: Callable[[str, str, str], None]
    ) -> None:
        super().__init__(body, arena)
        self.settings = SurvivalSettings()
        self.threats = 0
        self._rival, self._minds, self._explain = rival, minds, explain

    def step(self) -> None:
        arena, body = self._arena, self.body
        if body.health > 0:
            for eater, bush in arena.meals:
                if eater is self._rival.body and bush == self.bush and self.behaviour == FORAGE:
                    because = "The rival has taken the berries that it was going for, and is responsible."
                    self._set("anger", 0.45 + 0.5 * body.hunger, "the rival", because)
            if round(arena.time_s / STEP_S) % _APPRAISES_EVERY_STEPS == 0:
                self._appraise()
        meals = body.meals
        super().step()
        if body.meals > meals:
            self._set("hope", 0.0, "food", "")
            self._set("satisfaction", 0.6, "food", "It has reached the berries that it hoped for.")

    def _appraise(self) -> None:
        """Each is a goal's importance times how likely it is to be reached or lost."""
        body, storm, bush = self.body, self._arena.storm, self._arena.nearest_ripe(self.body)
        risk = clamp(1.0 - storm.gap_m(body.place, _FORESIGHT_S) / _THREAT_M, 0.0, 1.0) if storm else 0.0
        because = f"Its goal is to stay unhurt. The storm is {risk:.0%} likely to reach it."
        self._set("fear", risk * (1.0 - 0.25 * body.health), "the storm", because)
        chance = 0.0 if bush is None else 1.0 - 0.025 * math.dist(body.place, BUSHES[bush])
        because = f"Its goal is to eat. It is {body.hunger:.0%} hungry, and {chance:.0%} likely to get to ripe berries."
        self._set("hope", body.hunger * chance * (body.hunger > 0.25), "food", because)
        self._set("distress", 0.6 * (1.0 - body.health), "its injuries", f"Its health is down to {body.health:.0%}.")

    def _set(self, emotion: str, intensity: float, cause: str, because: str) -> None:
        """The emotion follows the situation down as well as up."""
        self._minds.drop(0, emotion, cause)
        if intensity > 0.02:
            self._minds.feel([0], emotion, min(1.0, intensity), cause)
            self._explain(emotion, cause, because)

    def _decide(self) -> str:
        urges = {WAIT: _WORTH_ACTING_ON}
        for emotion, intensity, _ in reversed(self._minds.emotions(0)):
            urges[SERVED_BY.get(emotion, "")] = intensity
        urges.pop("", None)
        strongest, held = max(urges, key=urges.__getitem__), urges.get(self.behaviour, 0.0)
        is_fresh = self._arena.time_s - self._since_s < self.settings.least_s
        margin = self.settings.margin * (3.0 if is_fresh else 1.0 if held and self.behaviour != WAIT else 0.0)
        return strongest if urges[strongest] > held + margin else self.behaviour

    def _act(self) -> None:
        arena, body, rival = self._arena, self.body, self._rival
        if self.behaviour != CONFRONT:
            super()._act()
        elif math.dist(body.place, rival.body.place) > _FACE_TO_FACE_M:
            arena.go(body, rival.body.place, RUN_M_S)
        elif rival.scared_until_s <= arena.time_s:
            body.speed_m_s, body.busy_until_s, self.threats = 0.0, arena.time_s + _THREAT_S, self.threats + 1
            rival.body.speed_m_s, rival.body.busy_until_s = 0.0, body.busy_until_s
            rival.scared_until_s = arena.time_s + _SCARED_OFF_S
            self._minds.drop(0, "anger", "the rival")
            self._set("pride", 0.5, "driving the rival off", "It has driven the rival off.")
        else:
            body.speed_m_s = 0.0
