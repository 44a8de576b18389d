"""The survival scene, tick by tick: the actors go where the contest has them go."""

from typing import Any

from ...base.geometry import Vec3, wrap_deg
from ...base.intent import BoardCue, PropCue, SoundCue
from ...base.observation import Observation
from ...behaviour.actor import Actor
from ...emotion_model.mood import Mood
from ..world import World
from .agents import CONFRONT, FORAGE, SERVED_BY, SHELTER, Agent
from .arena import BUSHES, STEP_TICKS, WALK_M_S, Storm
from .contest import Contest
from .settings import SurvivalSettings

PROPS = {"storm": "storm"} | {f"berries_{bush}": "berries" for bush in range(len(BUSHES))}
COLLAPSED = "collapsed"
_BOARD_EVERY_TICKS, _STORM_CUE_S, _RIVALS_MOOD = 45, 60.0, Mood(-0.3, -0.2, 0.4)


class SurvivalScript:
    def __init__(self, settings: SurvivalSettings, world: World) -> None:
        self.settings, self._world = settings, world
        self._contest = Contest(settings, world.minds, world.chance, self._explain)
        self._from = self._places()
        self._storm: Storm | None = None
        self._ripe: set[int] = set()
        self._meals, self._threats = [0] * len(world.actors), 0
        self._board = BoardCue("")
        for row, mood in ((1, Mood(0.0, 0.0, 0.0)), (2, _RIVALS_MOOD)):
            world.minds.anchor(row, mood)
            world.actors[row].begin_in(mood)
        world.spotlight = lambda: (world.actors[0].x / 2, 8.0, 1.7)
        world.cues.append(SoundCue("meadow", loop=True))
        self._show_the_meadow()
        for actor, agent in zip(world.actors, self._contest.agents, strict=True):
            actor.state = agent.behaviour

    def retune(self) -> None:
        self._contest.emotional.settings = self.settings

    def step(self, observation: Observation) -> None:
        world = self._world
        if (ticks := world.tick % STEP_TICKS) == 0 and world.tick and not world.ended_by:
            self._from = self._places()
            self._contest.step()
            self._show_the_meadow()
            for row, agent in enumerate(self._contest.agents):
                self._direct(row, agent, world.actors[row])
        share = 1.0 if world.ended_by else ticks / STEP_TICKS
        for actor, (x, y, yaw), (to_x, to_y, to_yaw) in zip(world.actors, self._from, self._places(), strict=True):
            actor.x, actor.y = x + (to_x - x) * share, y + (to_y - y) * share
            actor.yaw_deg = wrap_deg(yaw + wrap_deg(to_yaw - yaw) * share)
        if world.tick % _BOARD_EVERY_TICKS == 0 and not world.ended_by:
            self._show_the_score()

    def conclude(self) -> None:
        self._world.cues += [SoundCue("finish"), self._board._replace(title="Time is up")]
        for actor in self._world.actors:
            actor.context, actor.speed_m_s = actor.resting_context, 0.0

    def measures(self) -> dict[str, Any]:
        return {"agents": self._contest.measures()}

    def _places(self) -> list[Vec3]:
        return [(one.x, one.y, one.yaw_deg) for one in self._contest.arena.foragers]

    def _explain(self, emotion: str, cause: str, because: str) -> None:
        self._world.reasons[0, emotion, cause] = because

    def _direct(self, row: int, agent: Agent, actor: Actor) -> None:
        body, arena = agent.body, self._contest.arena
        if body.health <= 0:
            if actor.state != COLLAPSED:
                actor.state, actor.is_limp, actor.speed_m_s = COLLAPSED, True, 0.0
                actor.context = actor.resting_context = "lie"
                actor.gesture("fall")
            return
        actor.state, actor.speed_m_s = agent.behaviour, body.speed_m_s
        context = "run" if body.speed_m_s > 1.5 * WALK_M_S else "walk" if body.speed_m_s else "idle"
        turn_deg = wrap_deg(body.yaw_deg - self._from[row][2])
        if context == "idle" and abs(turn_deg) > 1.0 and not actor.is_gesturing:
            actor.gesture("turn_left" if turn_deg > 0 else "turn_right")
        if context != "idle" and actor.is_gesturing:
            actor.interrupt(context)
        actor.context = context
        if body.meals > self._meals[row]:
            self._meals[row] = body.meals
            self._world.log(actor.name, "eats")
            actor.gesture("pick")
        if agent is self._contest.emotional and self._contest.emotional.threats > self._threats:
            self._threats += 1
            self._world.log(actor.name, "threatens")
            actor.gesture("threaten")
        bush = agent.bush if body.eating is None else body.eating
        if agent.behaviour == CONFRONT:
            actor.attend((rival := self._world.actors[2]).name, rival.eye)
        elif agent.behaviour == FORAGE and bush is not None:
            actor.attend("food", (*BUSHES[bush], 0.9), looks_back=False)
        elif agent.behaviour == SHELTER and arena.storm:
            actor.attend("storm", (arena.storm.x, arena.storm.y, 4.0), looks_back=False)
        else:
            actor.attend()

    def _show_the_meadow(self) -> None:
        world, arena = self._world, self._contest.arena
        for bush in sorted(self._ripe ^ (ripe := set(arena.ripe()))):
            world.cues.append(PropCue(f"berries_{bush}", world.time_s, end=(*BUSHES[bush], 0.0, 0.0) * (bush in ripe)))
        if arena.storm is not self._storm:
            world.log("scene", "storm", "comes" if arena.storm else "has passed")
            cue = PropCue("storm", world.time_s)
            if storm := arena.storm:
                end = storm.x + storm.dx_m_s * _STORM_CUE_S, storm.y + storm.dy_m_s * _STORM_CUE_S, 0.0, 0.0
                cue = cue._replace(start=(storm.x, storm.y, 0.0, 0.0), end=end, seconds=_STORM_CUE_S)
                world.cues.append(SoundCue("thunder"))
            world.cues.append(cue)
        self._ripe, self._storm = ripe, arena.storm

    def _show_the_score(self) -> None:
        (emotional, plain), felt = (agent.body for agent in self._contest.agents[:2]), self._world.minds.emotions(0)
        actors = self._world.actors
        feeling = next((f"{one.name}, so " for one in felt if SERVED_BY.get(one.name) == actors[0].state), "")
        board = BoardCue(
            "With emotions, and without",
            f"She (yellow): {feeling}{actors[0].state}. Health {emotional.health:.0%}\n"
            f"He (blue): {actors[1].state}. Health {plain.health:.0%}",
        )
        if board != self._board:
            self._board = board
            self._world.cues.append(board)
