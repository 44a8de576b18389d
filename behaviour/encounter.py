"""The state machine of one character who meets someone: the participant, or another character.

The letters are those of Pais (2017), section 3.3.2.
"""

import math
import random
from collections.abc import Callable
from enum import StrEnum
from typing import NamedTuple

from ..base.geometry import Vec3, turned
from ..base.observation import TICK_S
from ..emotion_model.mood import Mood
from .actor import Actor
from .steering import Steering, turn_to
from .turns import Turns

_HOSTILE_LINES = tuple(f"hostile_{number}" for number in range(5))
_FRIENDLY_LINES = tuple(f"small_talk_{number}" for number in range(3))
_SIZING_UP_S, _BEAT_S, _AFTER_A_LINE_S = 1.2, 0.4, 0.6
_TOO_NEAR_M, _TOO_FAR_M, _STEP_BACK_M = 0.22, 0.3, 0.5
_FACING_DEG = 42.0
_BRAKING_S, _SLOWING_M, _LAST_STEP_M_S = 0.125, 0.9, 0.55
_LINING_UP_M, _ARRIVED_M = 1.5, 0.4
_STROLL_M_S, _LONGEST_EXIT_S = 0.7, 14.0
_GESTURE_REACH_M = 0.78
"""The furthest that a built-in clip puts a hand ahead. Nearer than this, a character speaks with still arms."""
_MOST_STEPS_GIVEN = 2


class State(StrEnum):
    STANDING = "standing"  # A
    STROLLING = "strolling"  # B
    NOTICING = "noticing"  # C
    APPROACHING = "approaching"  # D
    ENGAGED = "engaged"  # E
    RECEIVING_HOSTILE = "receiving_hostile"  # F
    RECEIVING_DOCILE = "receiving_docile"  # G
    ACTING_DOCILE = "acting_docile"  # H
    ACTING_HOSTILE = "acting_hostile"  # I
    CHANGING_DISTANCE = "changing_distance"  # J
    LEAVING = "leaving"  # K


class Partner(NamedTuple):
    name: str
    eyes: Vec3
    place: tuple[float, float]
    """What distances are kept from."""
    is_threatening: bool = False
    front_m: float = 0.0
    """How far its body may reach before its eyes' place."""


class Manners(NamedTuple):
    speed_m_s: float
    stop_m: float
    interaction_s: float


def is_hostile(mood: Mood) -> bool:
    return mood.pleasure < 0.0 <= mood.dominance


class Encounter:
    def __init__(
        self, actor: Actor, steering: Steering, turns: Turns, chance: random.Random, home: Vec3, *, strolls: bool
    ) -> None:
        """`home` is an x and y to stroll to and to leave for, and the yaw from the partner of the side to come from."""
        self.actor = actor
        self.state = State.STROLLING if strolls else State.STANDING
        self._steering, self._turns, self._chance, self._home = steering, turns, chance, home
        self._in_state_s = self._quiet_s = 0.0
        self._engaged_s: float | None = None
        self._acts = self._steps_given = 0
        self._has_responded = self._backs_off = False
        self._partner, self._manners = Partner("", (0.0, 0.0, 0.0), (0.0, 0.0)), Manners(0.0, 0.0, 0.0)
        self._steps: dict[State, Callable[[], State | None]] = {
            State.STANDING: self._stand,
            State.STROLLING: self._stroll,
            State.NOTICING: self._notice,
            State.APPROACHING: self._approach,
            State.ENGAGED: self._engage,
            State.RECEIVING_HOSTILE: self._receive,
            State.RECEIVING_DOCILE: self._receive,
            State.ACTING_DOCILE: self._act,
            State.ACTING_HOSTILE: self._act,
            State.CHANGING_DISTANCE: self._change_distance,
            State.LEAVING: self._leave,
        }

    @property
    def distance_m(self) -> float:
        return math.dist((self.actor.x, self.actor.y), self._partner.place)

    def alert(self) -> None:
        """Something has caught its attention."""
        self._enter({State.STANDING: State.NOTICING, State.STROLLING: State.APPROACHING}.get(self.state))

    def back_off(self) -> None:
        self._backs_off = True

    def finish(self) -> None:
        self._enter(State.LEAVING)

    def step(self, partner: Partner, manners: Manners) -> None:
        self._partner, self._manners = partner, manners
        self._in_state_s += TICK_S
        if self._engaged_s is not None:
            self._engaged_s += TICK_S
        self._enter(self._steps[self.state]())
        is_aware = self.state not in (State.STANDING, State.STROLLING, State.LEAVING)
        self.actor.attend(partner.name, partner.eyes if is_aware else None)
        self.actor.state = self.state.value

    @property
    def _is_host(self) -> bool:
        """A host stays where it is, and the others come to it."""
        return self.actor.name == self._turns.host

    def _enter(self, state: State | None) -> None:
        if state is None or state == self.state:
            return
        self.state, self._in_state_s, self._quiet_s, self._has_responded = state, 0.0, 0.0, False
        if state == State.ENGAGED and self._engaged_s is None:
            self._engaged_s = 0.0
            self._turns.join(self.actor.name)
        elif state == State.LEAVING:
            self.actor.context = "idle"
            self._turns.leave(self.actor.name)

    def _stand(self) -> None:
        self.actor.context = "idle"

    def _stroll(self) -> State | None:
        return None if self._walk_home(_STROLL_M_S) else State.STANDING

    def _notice(self) -> State | None:
        if self.distance_m <= self._manners.stop_m + _TOO_FAR_M:
            return State.ENGAGED
        is_turning = turn_to(self.actor, *self._partner.place, _FACING_DEG)
        return None if is_turning or self._is_host or self._in_state_s < _SIZING_UP_S else State.APPROACHING

    def _approach(self) -> State | None:
        return None if self._walk_up() else State.ENGAGED

    def _engage(self) -> State | None:
        actor = self.actor
        actor.context = "idle"
        if self._in_state_s < _BEAT_S or (actor.is_gesturing and actor.is_stepping):
            return None
        if self._is_over:
            return State.LEAVING
        if self._is_misplaced:
            return State.CHANGING_DISTANCE
        if turn_to(actor, *self._partner.place, _FACING_DEG):
            return None
        if self._turns.holder == actor.name:
            return State.ACTING_HOSTILE if is_hostile(actor.mood) else State.ACTING_DOCILE
        return State.RECEIVING_HOSTILE if is_hostile(actor.mood) else State.RECEIVING_DOCILE

    @property
    def _has_arm_room(self) -> bool:
        actor, partner = self.actor, self._partner
        return math.dist((actor.x, actor.y), partner.eyes[:2]) - partner.front_m >= _GESTURE_REACH_M

    @property
    def _is_over(self) -> bool:
        if self._is_host:
            return self._turns.is_deserted
        return (self._engaged_s or 0.0) >= self._manners.interaction_s

    @property
    def _is_misplaced(self) -> bool:
        off_m = self.distance_m - self._manners.stop_m
        self._backs_off = (self._backs_off or off_m < -_TOO_NEAR_M) and self._steering.has_room_behind(_STEP_BACK_M)
        return self._backs_off or (off_m > _TOO_FAR_M and not self._is_host)

    def _receive(self) -> State | None:
        actor, threatened = self.actor, self._partner.is_threatening
        if self._turns.holder == actor.name or self._is_over or self._is_misplaced:
            return State.ENGAGED
        if self._in_state_s < _SIZING_UP_S or self._has_responded:
            return None
        self._has_responded = True
        if self.state == State.RECEIVING_HOSTILE:
            if self._chance.random() < 0.5:
                actor.gesture("shake_head")
        elif not threatened:
            actor.gesture("nod")
        elif self._steps_given < _MOST_STEPS_GIVEN and self._acts % 2:
            self._steps_given += 1
            self.back_off()
        else:
            actor.context = "lean_away"
        return None

    def _act(self) -> State | None:
        actor = self.actor
        if not self._has_responded:
            self._has_responded = True
            self._speak()
        elif not self._has_arm_room and (actor.is_gesturing or actor.context == "talk"):
            actor.interrupt("idle")
        self._quiet_s = 0.0 if actor.is_speaking or actor.is_gesturing else self._quiet_s + TICK_S
        if self._quiet_s < _AFTER_A_LINE_S:
            return None
        self._turns.pass_on()
        return State.ENGAGED

    def _speak(self) -> None:
        actor, gesture = self.actor, ""
        if self.state == State.ACTING_HOSTILE:
            line = _HOSTILE_LINES[self._turns.next_line() % len(_HOSTILE_LINES)]
            gesture = "threaten" if (self._turns.lines_said + self._is_host) % 2 else ""
        elif self._partner.is_threatening:
            line = "no_trouble" if self._acts % 2 else "too_close"
        elif self._acts == 0:
            line, gesture = "hello" if actor.mood.pleasure >= 0 else "hello_curt", "greet"
        else:
            line = _FRIENDLY_LINES[self._turns.next_line() % len(_FRIENDLY_LINES)]
        self._acts += 1
        actor.say(line)
        if self._has_arm_room and not (gesture and actor.gesture(gesture)):
            actor.context = "talk"

    def _change_distance(self) -> State | None:
        actor = self.actor
        if self._backs_off:
            actor.context, self._has_responded = "idle", True
            self._backs_off = not actor.gesture("step_back")
            return None
        is_moving = actor.is_gesturing if self._has_responded else self._walk_up() and not self._is_over
        return None if is_moving else State.ENGAGED

    def _leave(self) -> None:
        """Anywhere as far off as home will do: the way there may lie round much furniture."""
        is_away = (
            self.distance_m >= math.dist(self._home[:2], self._partner.place) or self._in_state_s > _LONGEST_EXIT_S
        )
        if not self._has_responded and (self._is_host or is_away or not self._walk_home(self._manners.speed_m_s)):
            self._has_responded, self.actor.context = True, "idle"

    def _walk_home(self, speed_m_s: float) -> bool:
        """False once it is there."""
        if (metres := math.dist((self.actor.x, self.actor.y), self._home[:2])) < _ARRIVED_M:
            return False
        self._steering.walk(*self._home[:2], speed_m_s, metres)
        return True

    def _walk_up(self) -> bool:
        """False once it is there. It makes for its own side of the partner, so that several do not bunch."""
        (x, y), (speed_m_s, stop_m, _) = self._partner.place, self._manners
        metres_left = self.distance_m - stop_m
        speed_m_s = min(speed_m_s, _LAST_STEP_M_S + max(0.0, metres_left) / _SLOWING_M * speed_m_s)
        if metres_left <= _BRAKING_S * speed_m_s:
            self.actor.context = "idle"
            return False
        dx, dy = turned(0.0, max(0.0, self.distance_m - _LINING_UP_M), self._home[2])
        self._steering.walk(x + dx, y + dy, speed_m_s, metres_left - 0.1)
        return True
