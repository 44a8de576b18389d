"""What one pupil feels about the teacher's attention, and does when nobody plays them."""

import math
import random
from typing import NamedTuple

from ...base.geometry import Vec3, clamp, smoothstep, turned
from ...behaviour.actor import Actor
from ..world import World
from .attention import Attention
from .pupils import CALL_OUT, CHAT, DAYDREAM, DOZE, HAND_UP, LISTEN, LOUNGE, OFF_TASK, PHONE, PLAYED, PUPILS, WRITE
from .settings import MOST_MISBEHAVIOUR, ClassroomSettings

EMOTIONS = (
    *("joy", "gratitude", "satisfaction", "fear", "shame", "distress"),
    *("anger", "reproach", "resentment", "disliking", "disappointment"),
)
_DESK = "desk"
_LOOPS = {WRITE: "desk_write", HAND_UP: "hand_up", PHONE: "desk_phone", LOUNGE: "desk_lounge", DOZE: "desk_doze"}
_CHATS = "desk_chat_right", "desk_chat_left"
CONTEXTS = (_DESK, *_LOOPS.values(), *_CHATS)
_SECONDS = {LISTEN: (5, 11), WRITE: (5, 10), HAND_UP: (10, 15), CALL_OUT: (3, 4), CHAT: (5, 9)}
_OFF_TASK_S = 9, 20
_PATIENCE_S = {True: 18.0, False: 35.0}
"""Of the dependent and the independent. It is twice as long if the teacher's gaze is not known."""
_STARE_S, _TOO_CLOSE_M, _HEEDED_S, _FEELS_EVERY_S = 5.0, 0.55, 1.0, 4.0
_BETWEEN_LINES_S, _OWN_LINES_S = 2.5, 12.0
_VOICE_RATES = {"zara": 0.94, "maya": 1.03, "omar": 0.93, "leo": 1.03, "sam": 1.11}
"""The girls share one voice, and the boys another. A rate tells them apart."""
_EYES_AT = -0.15, 0.805


class Room(NamedTuple):
    """What every pupil knows at this moment."""

    settings: ClassroomSettings
    attention: Attention
    teacher: Vec3 | None
    teacher_talks: bool
    quiet_s: float
    """Since a pupil last spoke."""


class Conduct:
    def __init__(self, world: World, row: int) -> None:
        self._world, self._row, self._chance = world, row, random.Random(world.chance.random())
        self.actor: Actor = world.actors[row]
        self.pupil, self.actor.eyes_at, self.actor.state = PUPILS[self.actor.name], _EYES_AT, LISTEN
        self.neighbour = self
        self._until_s = self._chance.uniform(3.0, 9.0)
        self._heeded_s, self._spoke_s, self._defies = 0.0, -_OWN_LINES_S, False
        self._felt_s: dict[str, float] = {}
        self._startled: tuple[float, Actor] = 0.0, self.actor

    @property
    def is_off_task(self) -> bool:
        return self.actor.state in OFF_TASK

    def think(self, room: Room, seconds: float) -> bool:
        """Whether they have just called out."""
        name, state, now_s = self.actor.name, self.actor.state, self._world.time_s
        is_near, is_watched = room.attention.near == name, room.attention.is_watching(name)
        self._heeded_s = self._heeded_s + seconds if is_near or is_watched else 0.0
        self._feel_attention(room, is_near, is_watched)
        if self.actor.puppet:
            self._take_up(PLAYED, 0.0)
        elif self._heeded_s >= _HEEDED_S and state == HAND_UP:
            self._feel("gratitude", 0.7, "being called on")
            self._say(room, self._chance.choice(self.pupil.asks), is_asked=True)
            self._take_up(LISTEN)
        elif self._heeded_s >= _HEEDED_S and self._notices(is_near) and not self._defies:
            self._be_caught(room, is_near)
        elif now_s >= self._until_s:
            if state == HAND_UP:
                self._give_up(room)
            self._choose(room)
        self._look(room)
        return self.actor.state == CALL_OUT and state != CALL_OUT

    def hear_call(self, caller: Actor, room: Room) -> None:
        self._startled = self._world.time_s + self._chance.uniform(1.5, 2.8), caller
        if not self.pupil.is_aggressive or self.pupil.is_dependent:
            self._feel("disliking" if self.pupil.is_aggressive else "distress", 0.25, f"{caller.name} calling out")
        elif self._chance.random() < 0.3 + 0.5 * _level(room):
            self._feel("joy", 0.4, f"{caller.name} calling out")
            if self.actor.state in (LISTEN, LOUNGE):
                self.actor.gesture("desk_laugh")

    def _feel(self, emotion: str, intensity: float, cause: str) -> None:
        """What lasts is felt anew every few seconds."""
        if self._world.time_s - self._felt_s.get(cause, -math.inf) >= _FEELS_EVERY_S:
            self._felt_s[cause] = self._world.time_s
            self._world.minds.feel([self._row], emotion, clamp(intensity, 0.0, 1.0), cause)

    def _neglect(self, room: Room) -> float:
        """It passes 1 as their patience runs out."""
        patience_s = _PATIENCE_S[self.pupil.is_dependent] * (1 if room.attention.knows_gaze else 2)
        return room.attention.ignored_s[self.actor.name] / patience_s

    def _feel_attention(self, room: Room, is_near: bool, is_watched: bool) -> None:
        pupil = self.pupil
        if room.teacher and is_near and math.dist(room.teacher[:2], self.actor.eye[:2]) < _TOO_CLOSE_M:
            self._feel("anger" if pupil.is_aggressive else "fear", 0.6, "the teacher looming")
        elif is_watched and room.attention.look_s > _STARE_S and not (pupil.is_aggressive and pupil.is_dependent):
            self._feel("disliking" if pupil.is_aggressive else "fear", 0.4, "being stared at")
        elif is_near and pupil.is_dependent:
            self._feel("joy" if pupil.is_aggressive else "gratitude", 0.65, "the teacher coming over")
        elif is_near:
            self._feel("reproach" if pupil.is_aggressive else "satisfaction", 0.25, "the teacher coming over")
        elif is_watched:
            self._feel("joy" if pupil.is_dependent else "satisfaction", 0.45, "being looked at")
        elif (neglect := self._neglect(room)) > 1.0:
            hurt = ("anger" if pupil.is_aggressive else "distress") if pupil.is_dependent else "resentment"
            self._feel(hurt, min(0.3 * neglect, 0.7 if pupil.is_dependent else 0.4), "being ignored")

    def _notices(self, is_near: bool) -> bool:
        """Someone whose eyes are down does not see a look."""
        return self.is_off_task and self.actor.state != CALL_OUT and (is_near or self.actor.state not in (DOZE, PHONE))

    def _be_caught(self, room: Room, is_near: bool) -> None:
        pupil = self.pupil
        defiance = _level(room) ** 2 * (0.4 if is_near else 0.8) * (pupil.is_aggressive and not pupil.is_dependent)
        self._defies = self._chance.random() < defiance
        self._world.log(self.actor.name, "defies" if self._defies else "caught", self.actor.state)
        self._feel("reproach" if pupil.is_aggressive else "shame", 0.6 if self._defies else 0.35, "being caught")
        if is_near or self._defies:
            self._say(room, "pupil_what" if self._defies else "pupil_okay" if pupil.is_aggressive else "pupil_sorry")
        if not self._defies:
            self._take_up(LISTEN)

    def _give_up(self, room: Room) -> None:
        self._feel("anger" if self.pupil.is_aggressive else "disappointment", 0.55, "a hand raised in vain")
        if self.pupil.is_aggressive and self._chance.random() < _level(room) and self._say(room, "pupil_ages"):
            self.actor.gesture("desk_slap")

    def _choose(self, room: Room) -> None:
        pupil, sour = self.pupil, smoothstep(-self.actor.mood.pleasure / 0.6)
        neglect = smoothstep(self._neglect(room) - 0.4)
        strays = _level(room) ** 1.5 * (0.4 + 1.2 * pupil.is_aggressive) * (0.5 + sour + 2.0 * neglect)
        odds = {
            LISTEN: 1.0 - 0.5 * sour,
            WRITE: (0.4 + 0.4 * pupil.personality.conscientiousness) * (0.7 if room.teacher_talks else 1.4),
            HAND_UP: 0.0 if self.actor.state == HAND_UP else 0.12 + 0.8 * neglect if pupil.is_dependent else 0.03,
            **{habit: share * strays * (0.15 if self._heeded_s else 1.0) for habit, share in pupil.habits.items()},
        }
        (state,) = self._chance.choices(list(odds), list(odds.values()))
        if state == CALL_OUT and not (self._has_the_floor(room) and self.actor.state != CALL_OUT):
            state = LISTEN
        self._take_up(state)
        if state == CALL_OUT:
            self._say(room, self._chance.choice(pupil.calls))
            self.actor.gesture("desk_raise_hand" if pupil.is_dependent else "desk_shrug")
        elif state == CHAT and self.neighbour.actor.state in (LISTEN, LOUNGE) and self._chance.random() < 0.6:
            self.neighbour._take_up(CHAT, self._until_s - self._world.time_s)

    def _take_up(self, state: str, seconds: float | None = None) -> None:
        seconds = self._chance.uniform(*_SECONDS.get(state, _OFF_TASK_S)) if seconds is None else seconds
        actor, self._until_s, self._defies = self.actor, self._world.time_s + seconds, False
        is_leftwards = actor.bearing_to(self.neighbour.actor.x, self.neighbour.actor.y) > 0
        actor.state, actor.context = state, _CHATS[is_leftwards] if state == CHAT else _LOOPS.get(state, _DESK)

    def _has_the_floor(self, room: Room) -> bool:
        return room.quiet_s > _BETWEEN_LINES_S and self._world.time_s - self._spoke_s > _OWN_LINES_S

    def _say(self, room: Room, line: str, *, is_asked: bool = False) -> bool:
        if not (self._has_the_floor(room) or (is_asked and room.quiet_s)):
            return False
        self._spoke_s = self._world.time_s
        if room.settings.pupils_speak:
            self.actor.say(line, _VOICE_RATES[self.actor.name])
        return True

    def _look(self, room: Room) -> None:
        actor, (startled_until_s, caller) = self.actor, self._startled
        if actor.state == CHAT:
            actor.attend(self.neighbour.actor.name, self.neighbour.actor.eye)
        elif actor.state in (WRITE, PHONE, DOZE, DAYDREAM):
            right, ahead, height_m = (3.0, 2.0, 1.5) if actor.state == DAYDREAM else (0.0, 0.1, 0.7)
            dx, dy = turned(right, ahead, actor.yaw_deg)
            actor.attend("", (actor.x + dx, actor.y + dy, height_m), looks_back=False)
        elif self._world.time_s < startled_until_s and not actor.puppet:
            actor.attend(caller.name, caller.eye)
        elif room.teacher:
            actor.attend("participant", room.teacher, looks_back=actor.state != HAND_UP and not actor.is_speaking)


def _level(room: Room) -> float:
    return room.settings.misbehaviour / MOST_MISBEHAVIOUR
