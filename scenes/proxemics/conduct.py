"""The avatar's state machine: what it does about the participant."""

import math

from ...base.observation import TICK_S
from ...behaviour.actor import Actor
from ...scenery.square import EXITS
from ..world import World
from .perception import Perception

_TURN_BEYOND_DEG = 42.0
_LEAN_FROM, _LEAN_UNTIL = 0.65, 0.55
_ENDURE_S = 0.9
_ROAM_M = 6.0
_GREET_AGAIN_AFTER_S = 30.0
_PROTEST_GAP_S = 12.0
_TALK_LINES = 3
_FLEE_TURN_DEG_S, _WALK_TURN_DEG_S = 320.0, 50.0
_WAYPOINT_M = 0.8


class Conduct:
    def __init__(self, actor: Actor, world: World) -> None:
        self._actor, self._world = actor, world
        self._crowded_s = 0.0
        self._startled = False
        self._last_near_s = self._last_protest_s = -math.inf
        self._owes_greeting = False
        self._talk_at_s, self._talks = 0.0, 0
        self._escape: list[tuple[float, float]] = []

    def startle(self) -> None:
        self._startled = True

    def stand(self, seen: Perception) -> None:
        """Ignores, watches, greets, talks, leans away or gives ground, by how near the participant is."""
        actor, now = self._actor, self._world.time_s
        actor.attend("participant", None if seen.zone == "outside" else seen.eyes)
        self._crowded_s = self._crowded_s + TICK_S if seen.tracked and seen.zone == "intimate" else 0.0
        if seen.is_near:
            self._owes_greeting |= now - self._last_near_s > _GREET_AGAIN_AFTER_S
            self._last_near_s = now
        self._startled &= seen.is_near
        uneasy = seen.unease > (_LEAN_UNTIL if actor.context == "lean_away" else _LEAN_FROM)
        if uneasy:
            actor.context, self._owes_greeting = "lean_away", False
            self._talk_at_s = max(self._talk_at_s, now + 6.0)
        elif actor.context != "talk" or not actor.is_speaking:
            actor.context = "idle"
        if actor.is_gesturing and actor.is_stepping:
            return
        if seen.tracked and seen.is_near and abs(seen.bearing_deg) > _TURN_BEYOND_DEG:
            if actor.gesture("turn_left" if seen.bearing_deg > 0 else "turn_right"):
                actor.state = "turning"
        elif (self._startled or self._crowded_s > _ENDURE_S) and self._has_room():
            self._give_ground()
        elif uneasy:
            if actor.is_gesturing:
                actor.interrupt("lean_away")
            actor.state = "uneasy"
        elif not seen.is_near:
            actor.state = "unaware" if seen.zone == "outside" else "watching"
        elif not actor.is_gesturing:
            self._converse()

    def approach(self, seen: Perception) -> None:
        actor = self._actor
        actor.attend("participant", seen.eyes)
        # Never walk at someone whose place is not known.
        actor.context, actor.state = ("walk", "approaching") if seen.tracked else ("idle", "waiting")
        if seen.tracked and seen.eyes:
            actor.steer(seen.eyes[0], seen.eyes[1], _WALK_TURN_DEG_S * TICK_S)

    def wait(self, seen: Perception, state: str) -> None:
        self._actor.attend("participant", seen.eyes)
        self._actor.context, self._actor.state = "idle", state

    def start_fleeing(self, threat: tuple[float, float]) -> None:
        actor = self._actor
        away = actor.x - threat[0], actor.y - threat[1]

        def leads_away(mouth: tuple[float, float]) -> float:
            dx, dy = mouth[0] - actor.x, mouth[1] - actor.y
            return (dx * away[0] + dy * away[1]) / max(math.hypot(dx, dy), 1e-6)

        self._escape = max(
            ([(point[0], point[1]) for point in way] for way in EXITS), key=lambda way: leads_away(way[0])
        )
        actor.attend()
        actor.say("hey")
        actor.interrupt("run")
        actor.state = "fleeing"

    def flee(self) -> None:
        actor = self._actor
        if self._escape and math.dist((actor.x, actor.y), self._escape[0]) < _WAYPOINT_M:
            self._escape.pop(0)
        if self._escape:
            actor.steer(*self._escape[0], _FLEE_TURN_DEG_S * TICK_S)
        else:
            actor.context, actor.state = "idle", "gone"

    def _has_room(self) -> bool:
        """Backed to the edge of the open paving, the avatar stands its ground."""
        actor = self._actor
        return math.hypot(actor.x, actor.y) < _ROAM_M or abs(actor.bearing_to(0.0, 0.0)) > 90.0

    def _give_ground(self) -> None:
        actor, now = self._actor, self._world.time_s
        if not actor.gesture("step_back"):
            return
        actor.state, self._owes_greeting = "giving_ground", False
        self._talk_at_s = max(self._talk_at_s, now + 6.0)
        if now - self._last_protest_s > _PROTEST_GAP_S and not actor.is_speaking:
            self._last_protest_s = now
            actor.say("hey" if self._startled else "too_close")
        self._startled = False

    def _converse(self) -> None:
        actor, now = self._actor, self._world.time_s
        if self._owes_greeting:
            if actor.gesture("greet"):
                actor.state, self._owes_greeting = "greeting", False
                actor.say("hello" if actor.mood.pleasure >= 0 else "hello_curt")
                self._talk_at_s = now + 3.2
            return
        if now >= self._talk_at_s and not actor.is_speaking:
            actor.context = "talk"
            actor.say(f"small_talk_{self._talks % _TALK_LINES}")
            self._talks += 1
            # Having said all that it has to say, it leaves longer silences.
            self._talk_at_s = now + self._world.chance.uniform(11.0, 15.0) * (1 if self._talks < _TALK_LINES else 3)
        actor.state = "talking" if actor.context == "talk" else "listening"
