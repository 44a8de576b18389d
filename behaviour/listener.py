"""What one member of an audience does, from their mood. They think only now and then, so hundreds cost little."""

import math
import random
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from ..base.geometry import Vec3, clamp, pitch_towards, smoothstep, wrap_deg, yaw_towards
from ..base.intent import ListenerCue, Look
from ..base.listener import FACE_HEIGHT_M, Listener
from ..emotion_model.mood import Mood
from ..emotion_model.personality import Personality
from .clip_choice import ClipChooser

LISTEN, NOTES, FIDGET, YAWN, WHISPER, PHONE, DOZE, APPLAUD = (
    "listening", "taking_notes", "fidgeting", "yawning", "whispering", "on_the_phone", "dozing", "applauding"
)  # fmt: skip
CONTEXTS = {
    LISTEN: "listen",
    NOTES: "take_notes",
    FIDGET: "sit_restless",
    YAWN: "yawn",
    PHONE: "phone",
    DOZE: "doze",
    APPLAUD: "sit_applaud",
}
PARTICIPANT = "participant"
_SECONDS = {LISTEN: (4, 11), NOTES: (6, 14), FIDGET: (4, 8), WHISPER: (4, 8), PHONE: (10, 28), DOZE: (15, 40)}
_THINKS_S = 1.2, 3.2
_OWN_TASTE, _RESTLESS = 0.17, 0.35
_COPYING = 0.7
_WAKES_AT, _CLAPS_FROM = 0.1, -0.3
_FARTHEST_TURN_DEG, _NEXT_SEAT_M = 70.0, 0.9


class Surroundings(NamedTuple):
    time_s: float
    mood: Mood
    speaker: Vec3
    screen: Vec3
    is_looked_at: bool
    slide_is_new: bool


class Listening:
    def __init__(
        self, row: int, listener: Listener, traits: Personality, clips: ClipChooser, chance: random.Random
    ) -> None:
        self.row, self.listener, self.traits = row, listener, traits
        self.beside: list[Listening] = []
        """In the next seats of the row."""
        self.state, self.clip, self.looking_at = LISTEN, "", PARTICIPANT
        self.thinks_at_s = 0.0
        x, y, z = listener.place
        self.face: Vec3 = x, y, z + FACE_HEIGHT_M * listener.scale
        self._clips, self._chance = clips, chance
        self._taste = self._new_taste()
        self._tempo, self._began_s = chance.uniform(0.85, 1.15), 0.0
        self._until_s = chance.uniform(0.0, _SECONDS[LISTEN][1])
        self._partner: Listening | None = None
        self._startled: tuple[float, Vec3] = 0.0, self.face
        self._has_heard_the_end = False

    def think(self, around: Surroundings) -> ListenerCue:
        time_s, chance = around.time_s, self._chance
        is_roused = self.state in (PHONE, DOZE, FIDGET) and around.mood.pleasure > _WAKES_AT and chance.random() < 0.5
        if self._has_heard_the_end:
            self._applaud(around)
        elif time_s >= self._until_s or is_roused:
            self._choose(around)
        self._choose_clip(around)
        self.thinks_at_s = time_s + chance.uniform(*_THINKS_S)
        if self.state != LISTEN:
            self.thinks_at_s = min(self.thinks_at_s, max(self._until_s, time_s + 0.5))
        head, face, gesture = self._aim(around), self._look(around), self._gesture(around)
        return ListenerCue(
            self.row, round(time_s, 3), self.clip, self._began_s, round(self._tempo, 3), head, face, gesture
        )

    def startle(self, time_s: float, source: Vec3, seconds: float) -> None:
        self.thinks_at_s = time_s + self._chance.uniform(0.15, 0.7)
        if not self._has_heard_the_end:
            self.state, self._until_s = LISTEN, time_s + seconds
        self._startled = time_s + seconds * self._chance.uniform(0.6, 1.0), source

    def take_up(self, state: str, time_s: float, seconds: float) -> None:
        if state == WHISPER and not self._find_partner(time_s, seconds):
            return
        self.state, self._until_s, self._startled = state, time_s + seconds, (0.0, self.face)
        self.thinks_at_s = min(self.thinks_at_s, time_s + self._chance.uniform(0.1, 0.8))

    def reconsider(self, time_s: float) -> None:
        """Their mood has been set from outside."""
        self.thinks_at_s = min(self.thinks_at_s, time_s + self._chance.uniform(0.0, 1.5))
        if not self._has_heard_the_end:
            self._until_s = time_s

    def hear_the_end(self, time_s: float, pleasure: float) -> bool:
        """Whether they will clap. The pleased begin sooner, and go on for longer."""
        keenness, chance = smoothstep((pleasure + 0.4) / 0.9), self._chance
        claps = pleasure > _CLAPS_FROM + chance.uniform(-0.3, 0.1)
        self._has_heard_the_end, self._startled = True, (0.0, self.face)
        self.thinks_at_s = time_s + chance.uniform(0.1, 0.7) + 1.2 * (1.0 - keenness)
        self._until_s = time_s + 3.0 + 4.5 * keenness + chance.uniform(-0.5, 0.5) if claps else 0.0
        return claps

    def _applaud(self, around: Surroundings) -> None:
        if around.time_s < self._until_s:
            self.state = APPLAUD
        elif self.state != PHONE:
            self.state = LISTEN

    def _choose(self, around: Surroundings) -> None:
        (pleasure, arousal, _), traits = around.mood, self.traits
        keen, bored = smoothstep(pleasure / 0.4), smoothstep((0.05 - pleasure) / 0.5)
        drowsy, lax = smoothstep((0.05 - arousal) / 0.45), 1.0 - 0.7 * traits.conscientiousness
        odds = {
            LISTEN: 1.0 - 0.7 * bored,
            NOTES: (0.06 + 0.14 * keen) * (1.0 - bored) * (1.0 + traits.conscientiousness),
            FIDGET: (0.02 + 0.25 * bored) * (1.0 - keen) * (1.0 + traits.neuroticism),
            YAWN: 0.15 * bored * drowsy,
            WHISPER: (0.01 + 0.2 * bored) * (1.0 - keen) * (1.0 + traits.extraversion),
            PHONE: (0.005 + 0.12 * bored) * (1.0 - keen) * lax,
            DOZE: 0.16 * bored * bored * drowsy * lax,
        }
        for other in self.beside:
            if other.state in (NOTES, YAWN, PHONE):
                odds[other.state] *= 1.0 + _COPYING
        if around.is_looked_at:  # Nobody takes out a phone under the speaker's eye.
            odds[PHONE] = odds[WHISPER] = 0.0
        (state,) = self._chance.choices(list(odds), list(odds.values()))
        seconds = self._chance.uniform(*_SECONDS[state]) if state != YAWN else self._yawn_s(around.mood)
        if state == WHISPER and not self._find_partner(around.time_s, seconds):
            state = FIDGET
        self.state, self._until_s = state, around.time_s + seconds
        if self._chance.random() < _RESTLESS:
            self._taste = self._new_taste()

    def _new_taste(self) -> list[float]:
        """Added to the mood that picks a clip, so that a row in one mood does not sit alike."""
        return [self._chance.gauss(0.0, _OWN_TASTE) for _ in range(3)]

    def _yawn_s(self, mood: Mood) -> float:
        return self._clips.choose(CONTEXTS[YAWN], mood, whole_body=True).seconds / self._tempo - 0.5

    def _find_partner(self, time_s: float, seconds: float) -> bool:
        free = [other for other in self.beside if other.state in (LISTEN, FIDGET)]
        if free:
            self._partner = other = self._chance.choice(free)
            other._partner, other.state, other._until_s = self, WHISPER, time_s + seconds + 0.4
            other.thinks_at_s = min(other.thinks_at_s, time_s + 0.6)
        return bool(free)

    def _choose_clip(self, around: Surroundings) -> None:
        if self.state == WHISPER and self._partner:
            is_left = (self._bearing(self._partner.face) > 0) != self.listener.mirrored
            context = "whisper_left" if is_left else "whisper_right"
        else:
            context = CONTEXTS[self.state]
        mood = Mood(*(axis + taste for axis, taste in zip(around.mood, self._taste, strict=True)))
        clip = self._clips.choose(context, mood, self.clip, whole_body=True)
        if clip.name != self.clip:
            into_s = 0.0 if self.state == YAWN else self._chance.uniform(0.0, clip.seconds)
            self.clip, self._began_s = clip.name, round(around.time_s - into_s, 3)

    def _aim(self, around: Surroundings) -> tuple[float, float]:
        chance, bored = self._chance, smoothstep(-around.mood.pleasure / 0.5)
        target, self.looking_at = around.speaker, PARTICIPANT
        if around.time_s < self._startled[0]:
            target, self.looking_at = self._startled[1], "disturbance"
        elif self.state not in (LISTEN, APPLAUD):
            self.looking_at = self._partner.listener.name if self.state == WHISPER and self._partner else ""
            return 0.0, 0.0
        elif chance.random() < 0.65 * bored * (0.4 if around.is_looked_at else 1.0):
            self.looking_at = ""
            return chance.choice((-1, 1)) * chance.uniform(20.0, 45.0), chance.uniform(-18.0, 12.0)
        elif (
            self.state == LISTEN and chance.random() < (0.7 if around.slide_is_new else 0.1) and not around.is_looked_at
        ):
            target, self.looking_at = around.screen, "slides"
        yaw = clamp(self._bearing(target), -_FARTHEST_TURN_DEG, _FARTHEST_TURN_DEG) + chance.uniform(-2.0, 2.0)
        pitch = pitch_towards(*(to - at for to, at in zip(target, self.face, strict=True)))
        return -yaw if self.listener.mirrored else yaw, 0.8 * pitch

    def _look(self, around: Surroundings) -> Look:
        pleasure, arousal, _ = around.mood
        if around.time_s < self._startled[0]:
            return Look(brows=0.9)
        if self.state in (DOZE, YAWN):
            return Look(lids=1.0 if self.state == DOZE else 0.7)
        warmth = smoothstep((pleasure - 0.05) / 0.5) * self._chance.uniform(0.55, 1.0)
        return Look(
            smile=min(1.0, warmth * (1.4 if around.is_looked_at or self.state == APPLAUD else 1.0)),
            frown=smoothstep((-pleasure - 0.05) / 0.6),
            brows=0.6 * smoothstep(arousal / 0.6),
            lids=0.4 if self.state in (PHONE, NOTES) else 0.4 * smoothstep(-arousal / 0.6),
            talk=float(self.state == WHISPER and self._chance.random() < 0.6),
        )

    def _gesture(self, around: Surroundings) -> str:
        if self.state != LISTEN or self.looking_at != PARTICIPANT or not around.time_s:
            return ""
        pleasure, _, dominance = around.mood
        nods = smoothstep(pleasure / 0.5) * (0.45 if around.is_looked_at else 0.12) * (1.0 + self.traits.agreeableness)
        shakes = 0.1 * smoothstep(-pleasure / 0.5) * (dominance > 0)
        luck = self._chance.random()
        if luck >= nods + shakes:
            return ""
        return self._clips.choose("nod" if luck < nods else "shake_head", around.mood).name

    def _bearing(self, point: Vec3) -> float:
        """To their left."""
        return wrap_deg(yaw_towards(point[0] - self.face[0], point[1] - self.face[1]) - self.listener.yaw_deg)


def seat_together(crowd: Sequence[Listening]) -> None:
    """They are listed row by row, from one end to the other."""
    for one, other in pairwise(crowd):
        if math.dist(one.listener.place, other.listener.place) < _NEXT_SEAT_M:
            one.beside.append(other)
            other.beside.append(one)
