"""The territory scene, tick by tick."""

import math
from typing import Any

from ...base.geometry import Vec3, clamp, mix
from ...base.intent import BoardCue, HapticCue, SoundCue
from ...base.observation import TICK_S, Observation
from ...behaviour.actor import Actor
from ...behaviour.contact import HandContact
from ...behaviour.encounter import Encounter, Manners, Partner, State, is_hostile
from ...behaviour.steering import BODY_RADIUS_M, Circle, Steering, pushed_out
from ...behaviour.turns import Turns
from ...emotion_model.mood import Mood
from ..world import World
from .layout import FOUNTAIN, homes, obstacles, strolls
from .responses import Responses
from .settings import TerritorySettings
from .signal_watch import SignalWatch

PARTICIPANT = "participant"
NEAREST_M = 0.52
"""No avatar's middle comes nearer to the participant's eyes. A hostile one leans 0.36 m ahead."""
_SHOULDER_TO_SHOULDER_M, _AVATARS_FRONT_M = 1.05, 0.3
_STAGGER_S, _NOTICED_FROM_M, _INSTRUCTION_S = 0.5, 4.0, 5.0
_MOOD_EVERY_TICKS = 3
_HIT_M_S, _REST_LAG_S = 1.5, 3.0
_UNKNOWN_EYES: Vec3 = (0.0, 0.0, 1.62)
_INSTRUCTION = BoardCue("Stay where you are", "To end at any time: B, Y or the menu button, or Esc.")


def deepened(start: Mood, share: float) -> Mood:
    """`share` of the way to the corner of its octant. An axis at 0 stays there."""
    return Mood(*mix(start, (_sign(start[0]), _sign(start[1]), _sign(start[2])), share))


def _sign(value: float) -> float:
    return float((value > 0) - (value < 0))


class TerritoryScript:
    def __init__(self, settings: TerritorySettings, world: World) -> None:
        self.settings, self._world = settings, world
        self._obstacles = obstacles(settings, world.footprints)
        self._eyes = _UNKNOWN_EYES
        """The last known. The participant is on their spot even while tracking is lost."""
        self._rest = _UNKNOWN_EYES
        """Where the head has lately been. A flinch must not draw the avatars nearer."""
        actors, places = world.actors, homes(settings, self._obstacles)
        self._turns = Turns(actors[-1].name if settings.target == "avatar" else PARTICIPANT)
        self._encounters = [
            Encounter(
                actor,
                Steering(actor, self._in_the_way),
                self._turns,
                world.chance,
                places[row] if row < settings.count else (actor.x, actor.y, 0.0),
                strolls=row < settings.count and strolls(row),
            )
            for row, actor in enumerate(actors)
        ]
        self._guests = self._encounters[: settings.count]
        self._host = self._encounters[-1] if settings.target == "avatar" else None
        self._reply_s = 0.0
        self._responses = Responses(world)
        self._signal = SignalWatch(world)
        self._hands = {(side, actor.name): HandContact() for side in ("left", "right") for actor in actors}
        self._touching: set[tuple[str, str]] = set()
        self._is_instructing = True
        self.retune()
        for row, actor in enumerate(actors):
            world.minds.anchor(row, self._start_mood(row))
            actor.begin_in(world.minds.mood(row))
        world.cues += [SoundCue("square", loop=True), _INSTRUCTION]
        if not settings.set_file:
            world.cues.append(SoundCue("fountain", FOUNTAIN, loop=True))

    def retune(self) -> None:
        settings = self.settings
        ring_m = _SHOULDER_TO_SHOULDER_M / (2.0 * math.sin(math.pi / settings.count)) if settings.count > 1 else 0.0
        stop_m = max(ring_m, settings.stop_distance_m + (_AVATARS_FRONT_M if self._host else 0.0))
        self._manners = Manners(settings.speed_m_s, stop_m, settings.interaction_s)
        self._distant_manners = self._manners._replace(stop_m=stop_m + settings.back_off_m)

    def step(self, observation: Observation) -> None:
        world = self._world
        self._eyes = observation.head.position if observation.head else self._eyes
        self._rest = mix(self._rest, self._eyes, TICK_S / _REST_LAG_S)
        if not world.ended_by:
            self._signal.step(observation, self.settings)
        for row, encounter in enumerate(self._encounters):
            actor, partner = encounter.actor, self._partner_of(encounter)
            actor.x, actor.y = pushed_out(actor.x, actor.y, self._in_the_way(actor))
            keeps_away = self._signal.is_past and encounter is not self._host
            encounter.step(partner, self._distant_manners if keeps_away else self._manners)
            if encounter is self._host:
                if encounter.distance_m < _NOTICED_FROM_M:
                    encounter.alert()
            elif world.time_s >= self.settings.wait_s + _STAGGER_S * row:
                encounter.alert()
            if world.tick % _MOOD_EVERY_TICKS == 0:
                world.minds.anchor(row, deepened(self._start_mood(row), self._depth(encounter.distance_m)))
        self._reply_s = self._reply_s + TICK_S if self._turns.holder == PARTICIPANT else 0.0
        if self._reply_s >= self.settings.turn_s:
            self._turns.pass_on()
        if not world.ended_by:
            self._responses.step(observation, self.settings)
            self._notice_hands(observation)
            if self._is_instructing and world.time_s >= _INSTRUCTION_S:
                self._is_instructing = False
                world.cues.append(BoardCue(""))

    def conclude(self) -> None:
        self._world.cues += [SoundCue("finish"), BoardCue("Thank you", "This scene is over.")]
        for encounter in self._encounters:
            encounter.finish()

    def measures(self) -> dict[str, Any]:
        of_signal = self._signal.measures() if self.settings.signal else {}
        return {"variant": self.settings.variant, **self._responses.measures(), **of_signal}

    def _start_mood(self, row: int) -> Mood:
        return self.settings.start_mood if row < self.settings.count else self.settings.target_mood

    def _depth(self, distance_m: float) -> float:
        far_m, near_m = self.settings.start_distance_m, self._manners.stop_m
        return self.settings.deepening * clamp((far_m - distance_m) / (far_m - near_m), 0.0, 1.0)

    def _partner_of(self, encounter: Encounter) -> Partner:
        if self._host is None:
            return Partner(PARTICIPANT, self._eyes, self._rest[:2])
        other = self._host.actor
        if encounter is self._host:
            present = [guest.actor for guest in self._guests if guest.state != State.LEAVING]
            other = min(
                present or [guest.actor for guest in self._guests],
                key=lambda guest: (guest.name != self._turns.last_guest, math.dist(guest.eye, encounter.actor.eye)),
            )
        return Partner(other.name, other.eye, other.eye[:2], is_hostile(other.mood), _AVATARS_FRONT_M)

    def _in_the_way(self, actor: Actor) -> list[Circle]:
        near = [one for one in self._obstacles if abs(one[0] - actor.x) + abs(one[1] - actor.y) < one[2] + 4.5]
        others = ((other.x, other.y, 2.0 * BODY_RADIUS_M) for other in self._world.actors if other is not actor)
        return [*near, *others, (*self._eyes[:2], NEAREST_M)]

    def _notice_hands(self, observation: Observation) -> None:
        world, head = self._world, observation.head and observation.head.position
        for encounter in self._encounters:
            actor = encounter.actor
            for side, hand in (("left", observation.left), ("right", observation.right)):
                key = side, actor.name
                in_reach = hand if hand and abs(hand[0] - actor.x) + abs(hand[1] - actor.y) < 2.0 else None
                contact = self._hands[key].step(in_reach, head, world.participant.is_broken_off, actor, _HIT_M_S)
                if contact and key not in self._touching:
                    self._responses.touches += 1
                    world.log(PARTICIPANT, contact, f"{actor.name} with the {side} hand")
                    world.cues.append(HapticCue(side, 0.08, 0.5))
                    encounter.back_off()
                (self._touching.add if contact else self._touching.discard)(key)
