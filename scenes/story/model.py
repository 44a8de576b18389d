"""A story, once its file has been read and found sound."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from ...base.geometry import Vec3
from ...emotion_model.motives import Condition, Happening, Motives
from ...emotion_model.personality import Personality

FORMAT = 1
PARTICIPANT, CHOSEN, OTHERWISE, NOBODY = "participant", "chosen", "otherwise", "nobody"


class Character(NamedTuple):
    name: str
    cast: str
    outfit: str
    place: Vec3 | None
    """None for one who enters later."""
    posture: str
    concern: str
    personality: Personality
    voice: str
    pitch: float
    motives: Motives

    @property
    def feels(self) -> bool:
        return any(self.motives[1:])


class Action(NamedTuple):
    verb: str
    value: Any
    options: Mapping[str, Any]
    only_if: tuple[Condition, ...]
    meanwhile: bool
    place: str


class Choice(NamedTuple):
    text: str
    beat: str
    only_if: tuple[Condition, ...]


class Menu(NamedTuple):
    question: str
    choices: tuple[Choice, ...]
    within_s: float
    otherwise: str
    """The beat for no answer in that time."""


@dataclass(frozen=True)
class Story:
    title: str
    location: str
    start: Vec3
    observer: tuple[float, ...]
    facts: Mapping[str, float]
    fact_words: Mapping[Condition, str]
    called: Mapping[str, str]
    places: Mapping[str, tuple[float, ...]]
    props: Mapping[str, str]
    characters: Mapping[str, Character]
    events: Mapping[str, Happening]
    menus: Mapping[str, Menu]
    beats: Mapping[str, tuple[Action, ...]]

    @property
    def targets(self) -> list[str]:
        """What can be looked at."""
        return [PARTICIPANT, *self.characters, *self.props, *self.places]

    def actions(self, verb: str) -> Iterator[Action]:
        return (action for beat in self.beats.values() for action in beat if action.verb == verb)
