"""A story's characters on the stage: where they are, what they say, and what they look at."""

import math
from collections.abc import Iterator

from ...base.geometry import Vec3
from ...base.intent import PropCue, SubtitleCue
from ...behaviour.actor import Actor
from ...behaviour.performer import LIE, STAND, Performer
from ...behaviour.steering import BODY_RADIUS_M, Circle
from ...sound.lines import Line
from ..world import World
from .model import PARTICIPANT, Story

Thread = Iterator[float]
"""Something that goes on over time. It yields the time at which it wants to go on."""
_EYE_HEIGHT_M, _PROP_MIDDLE_M, _KEEPS_OFF_M = 1.62, 0.9, 0.6


class Company:
    def __init__(self, story: Story, world: World, obstacles: list[Vec3]) -> None:
        self._story, self._world = story, world
        self._obstacles = [(x, y, size + BODY_RADIUS_M) for x, y, size in obstacles]
        self.eyes: Vec3 = (*story.start[:2], _EYE_HEIGHT_M)
        """The participant's, as last known."""
        self.shows_subtitles = True
        self.props = {name: PropCue(name) for name in story.props}
        self.performers: dict[str, Performer] = {}
        self.speaking_until_s, self.directed_until_s = (dict.fromkeys(story.characters, 0.0) for _ in range(2))
        self._subtitle: object = None
        for actor, character in zip(world.actors, story.characters.values(), strict=True):
            self.performers[actor.name] = one = Performer(
                actor, character.posture, self.find, self._looks_back, self._in_the_way
            )
            actor.is_away, one.concern = character.place is None, character.concern

    def find(self, name: str) -> Vec3 | None:
        if name == PARTICIPANT:
            return self.eyes
        if one := self.performers.get(name):
            return None if one.actor.is_away else one.actor.eye
        if (prop := self.props.get(name)) and prop.held_by:
            return self.find(prop.held_by)
        if prop and prop.end:
            x, y, z, _ = prop.place_at(self._world.time_s)
            return x, y, z + _PROP_MIDDLE_M
        return (place[0], place[1], place[2]) if (place := self._story.places.get(name)) else None

    def watch(self, target: str, seconds: float, addressed: str = "") -> None:
        self._world.spotlight = lambda: self.find(target)
        for name, one in self.performers.items():
            if name != target:
                one.notice(target, seconds, is_addressed=name == addressed)

    def say(self, who: str, line: Line, to: str) -> Thread:
        world, called = self._world, self._story.called[who]
        while world.time_s < self.speaking_until_s[who]:
            yield self.speaking_until_s[who]
        seconds = self.performers[who].speak(line, to)
        self.speaking_until_s[who] = world.time_s + seconds
        self.watch(who, seconds, to)
        world.log(who, "says", line.text)
        self._subtitle = token = object()
        world.cues.append(SubtitleCue(called[0].upper() + called[1:], line.text, self.shows_subtitles))
        yield world.time_s + seconds + 0.25
        if self._subtitle is token:
            world.cues.append(SubtitleCue(""))

    def change_posture(self, who: str, posture: str) -> Thread:
        """The way from kneeling to lying leads through standing."""
        performer = self.performers[who]
        for passing in (STAND, LIE) if posture == LIE else (posture,):
            if seconds := performer.change_posture(passing):
                yield self._world.time_s + seconds

    def move(self, cue: PropCue) -> None:
        before, self.props[cue.prop] = self.props[cue.prop], cue
        self._world.cues.append(cue)
        for name in filter(None, (before.held_by, cue.held_by)):
            self.performers[name].hold(any(prop.held_by == name for prop in self.props.values()))

    def _looks_back(self, name: str) -> bool:
        return self.performers[name].posture != LIE if name in self.performers else name == PARTICIPANT

    def _in_the_way(self, actor: Actor) -> list[Circle]:
        near = [one for one in self._obstacles if math.dist(one[:2], (actor.x, actor.y)) < one[2] + 3.0]
        others = [one for one in self._world.actors if one is not actor and not one.is_away]
        return [*near, *((one.x, one.y, 1.6 * BODY_RADIUS_M) for one in others), (*self.eyes[:2], _KEEPS_OFF_M)]
