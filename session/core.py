"""The tick: one Observation in, Intents and Cues out. It reads no clock and touches no device."""

import json
import random
from typing import Any, NamedTuple

from ..base.errors import unknown_name
from ..base.geometry import clamp
from ..base.intent import BoardCue, Cue, CurtainCue, Intent
from ..base.observation import TICK_HZ, TICK_S, Command, Observation
from ..behaviour.actor import Actor
from ..behaviour.clip_choice import ClipChooser
from ..behaviour.dog import Dog
from ..behaviour.face import expression
from ..behaviour.focus import bearing, leading
from ..behaviour.listener import Listening, seat_together
from ..emotion_model.emotions import Emotion
from ..emotion_model.minds import SceneMinds
from ..emotion_model.personality import Personality
from ..scenes.definition import Steerable
from ..scenes.world import Event, World
from . import puppetry
from .emotion_log import EmotionLog, Felt
from .setup import Setup

MIND_EVERY_TICKS = 3
_FACE_EVERY_TICKS = 9
_COMMANDS = ("set", "pin", "release", "feel", "note", "end")
_LOGGED_INTENSITY = 0.05
_STOPPED = BoardCue("You have ended the scene", "Take your time.")


class Frame(NamedTuple):
    tick: int
    intents: list[Intent]
    cues: list[Cue]
    events: list[Event]
    felt: list[Felt]


def chance_of(seed: int, stream: object) -> random.Random:
    return random.Random(f"{seed}/{stream}")


class Core:
    def __init__(self, setup: Setup) -> None:
        self.setup, self.settings = setup, setup.settings
        roles = setup.layout.roles
        personalities = self._personalities()
        minds = SceneMinds(personalities, self.settings, setup.emotions)
        actors = [
            # Each has its own stream of chance, so that one character's luck does not change another's.
            (Actor if role.legs == 2 else Dog)(
                role.avatar,
                setup.cast[role.member],
                role.place,
                minds.mood(row),
                [clip for clip in setup.index if clip.legs == role.legs],
                self._chance(row),
                role.resting_context,
            )
            for row, role in enumerate(roles)
        ]
        clips = ClipChooser(setup.index, self._chance("crowd"))
        crowd = [
            Listening(row, listener, personalities[row], clips, self._chance(listener.name))
            for row, listener in enumerate(setup.layout.listeners)
        ]
        seat_together(crowd)
        self.world = World(actors, crowd, minds, self._chance("scene"), setup.footprints, setup.materials)
        self.world.log("scene", "start", setup.scene.name)
        self._set_clip_choice()
        self._script = setup.scene.script(self.settings, self.world)
        self._puppetry = puppetry.Puppetry(setup, self.world)
        self._logged: list[tuple[str, ...]] = [("", "", "")] * len(actors)
        self._logged_emotions: list[set[tuple[str, str]]] = [set() for _ in actors]
        self._emotion_log = EmotionLog(self.world)
        self._asked_to_end = ""
        self._concluded = self._stopped = False

    def tick(self, observation: Observation) -> Frame:
        world = self.world
        for command in observation.commands:
            self._obey(command)
        world.participant.step(observation)
        self._script.step(observation)
        self._puppetry.step()
        if observation.stop and not world.ended_by:
            world.ended_by = "participant"
        if self._asked_to_end:  # After the step, so that the last Observation counts like any other.
            world.end(self._asked_to_end)
        # The minds and the faces take different ticks, to keep the longest tick short.
        if world.tick % MIND_EVERY_TICKS == 1:
            world.minds.advance(MIND_EVERY_TICKS * TICK_S)
            for row, actor in enumerate(world.actors):
                actor.mood = world.minds.mood(row)
                actor.drawn_to = bearing(actor.mood, actor.led_by, self.setup.emotions) if actor.led_by else None
        if world.tick % _FACE_EVERY_TICKS == 2:
            self._express()
        intents = [actor.step(TICK_S, world.cues) for actor in world.actors]
        self._log_changes()
        if world.tick >= round(self.settings.duration_s * TICK_HZ):
            world.end("time")
        if world.ended_by and not self._concluded:
            self._concluded = True
            self._script.conclude()
            world.log("scene", "end", world.ended_by)
        if self._stopped:
            world.cues = []
        elif observation.stop:
            self._stopped, world.cues = True, [CurtainCue(), _STOPPED]
        frame = Frame(world.tick, intents, world.cues, world.events, self._emotion_log.sample())
        world.cues, world.events = [], []
        world.tick += 1
        return frame

    def measures(self) -> dict[str, Any]:
        world = self.world
        return {
            "seconds": round(max(0, world.tick - 1) / TICK_HZ, 3),
            "ended_by": world.ended_by,
            **self._script.measures(),
            **world.participant.measures(),
        }

    def status(self) -> dict[str, str]:
        """Labels and values for the operator."""
        return self._script.status() if isinstance(self._script, Steerable) else {}

    def _chance(self, stream: object) -> random.Random:
        return chance_of(self.setup.seed, stream)

    def _personalities(self) -> list[Personality]:
        layout, mean, chance = self.setup.layout, self.settings.personality, self._chance("traits")
        own = (zip(role.personality, mean, strict=True) for role in layout.roles)
        return [Personality(*(clamp(trait + added, -1.0, 1.0) for trait, added in traits)) for traits in own] + [
            Personality(*(clamp(chance.gauss(trait, layout.trait_spread), -1.0, 1.0) for trait in mean))
            for _ in layout.listeners
        ]

    def _set_clip_choice(self) -> None:
        for actor in self.world.actors:
            actor.blends = self.settings.clip_choice == "blend"

    def _obey(self, command: Command) -> None:
        world, value = self.world, command.value
        rows = range(len(world.minds))
        match command.name:
            case "set":
                self.settings = self._script.settings = self.settings.changed(value)
                world.minds.retune(personalities := self._personalities(), self.settings)
                for one in world.crowd:
                    one.traits = personalities[one.row]
                self._set_clip_choice()
                self._script.retune()
            case "pin":
                for row in rows:
                    world.minds.pin(row, value)
            case "release":
                for row in rows:
                    world.minds.release(row)
            case "feel":
                world.minds.feel(rows, value["emotion"], value["intensity"], "the operator")
            case "note":
                world.log(value.get("source", "operator"), value["event"], value["detail"])
                return
            case "end":
                self._asked_to_end = value
                return
            case name if name in puppetry.COMMANDS:
                self._puppetry.obey(command)
                return
            case name if name in self.setup.scene.commands and isinstance(self._script, Steerable):
                self._script.obey(command)
                if name in ("choose", "bml"):  # The script logs these in words.
                    return
            case _:
                raise unknown_name(
                    "command", command.name, (*_COMMANDS, *puppetry.COMMANDS, *self.setup.scene.commands)
                )
        world.log("operator", command.name, "" if value is None else json.dumps(value))

    def _express(self) -> None:
        minds, table = self.world.minds, self.setup.emotions
        for row, actor in enumerate(self.world.actors):
            emotions = minds.emotions(row)
            self._log_new_emotions(row, emotions)
            if minds.is_pinned(row):  # The operator wants this mood shown, whatever the scene makes it feel.
                emotions = [emotion for emotion in emotions if emotion.cause == "the operator"]
            actor.led_by = None if minds.is_pinned(row) else leading(actor.state, emotions)
            actor.face.goal = expression(actor.mood, emotions, table)

    def _log_new_emotions(self, row: int, emotions: list[Emotion]) -> None:
        logged = self._logged_emotions[row]
        logged &= {(emotion.name, emotion.cause) for emotion in emotions}
        for name, intensity, cause in emotions:
            if intensity >= _LOGGED_INTENSITY and (name, cause) not in logged:
                logged.add((name, cause))
                self.world.log(self.world.actors[row].name, "emotion", f"{name} {intensity:.2f}: {cause}")

    def _log_changes(self) -> None:
        for row, actor in enumerate(self.world.actors):
            now = actor.state, actor.mood.octant, actor.clip
            if now != self._logged[row]:
                for event, before, after in zip(("state", "octant", "clip"), self._logged[row], now, strict=True):
                    if before != after:
                        self.world.log(actor.name, event, after)
                self._logged[row] = now
