"""What a scene's folder must provide."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from types import MappingProxyType
from typing import Any, NamedTuple, Protocol, runtime_checkable

from ..base.assets import Asset
from ..base.geometry import Vec3
from ..base.listener import Listener
from ..base.observation import Command, Head, Observation
from ..emotion_model.personality import Personality
from ..scenery.locations import prop
from ..scenery.model import Scenery
from ..sensors.fusion import Standpoint
from ..sensors.leash import Leash
from ..sensors.scripted import Moves, Walker
from .settings import SceneSettings
from .world import World


class Role(NamedTuple):
    avatar: str
    member: str
    """Who in the cast plays it."""
    place: Vec3
    """X, y and yaw."""
    outfit: str
    called: str = ""
    """In a sentence, if not by name."""
    personality: Personality = Personality()
    """The settings' traits are added to it."""
    resting_context: str = "idle"
    legs: int = 2


class Place(NamedTuple):
    """One of a scene's several sets. The participant begins each at the layout's start."""

    scenery: Callable[[], Scenery] | None = None
    """None is the layout's own."""
    origin: tuple[float, float] = (0.0, 0.0)
    """The spot in that set which is to lie at the scene's origin."""
    observer: Head | None = None
    nook: Vec3 | None = None
    """X, y and radius. With one, `observer` holds only while the participant is in it."""


class Layout(NamedTuple):
    roles: tuple[Role, ...]
    start: Vec3
    """The participant's x, y and yaw."""
    radius_m: float
    """How far from the origin the participant may be taken by keys or a teleport."""
    scenery: Callable[[], Scenery]
    maps_walking: bool = True
    """If not, the participant stays at `start`."""
    sensor: tuple[float, float] | None = None
    """Where a body sensor stands when there is no headset. With none, the participant is put at `start`."""
    listeners: tuple[Listener, ...] = ()
    """A seated crowd, row by row. A scene has roles or listeners."""
    trait_spread: float = 0.0
    """The standard deviation of the listeners' traits."""
    slides: str | None = None
    """What is projected, as `open_deck` takes it."""
    props: Mapping[str, str] = MappingProxyType({})
    """The model of each thing that the script moves."""
    contexts: Mapping[str, str] = MappingProxyType({})
    """Those that it needs beyond the scene's own, and where each is asked for."""
    observer: Head | None = None
    """Where the observer's camera stands. With none, it follows the first avatar."""
    least_y: float = -math.inf
    """Where a wall cuts `radius_m` short."""
    places: Mapping[str, Place] = MappingProxyType({})
    """Those that a PlaceCue may name. All are built at the start, so that a change takes no time."""
    prop_model: Callable[[str], Scenery] = prop
    by_mouse: Mapping[str, str] = MappingProxyType({})
    """A board's texts, as they are worded for mouse and keys."""
    pitch_deg: float = -4.0
    """Where the view on a flat screen begins."""

    def observer_in(self, name: str, participant: Vec3) -> Head | None:
        if (place := self.places.get(name)) is None:
            return self.observer
        return None if place.nook and math.dist(participant[:2], place.nook[:2]) > place.nook[2] else place.observer

    def may_stand_at(self, x: float, y: float) -> bool:
        return math.hypot(x, y) <= self.radius_m and y >= self.least_y

    @property
    def standpoint(self) -> Standpoint:
        return Standpoint(self.start, self.sensor)

    def new_leash(self) -> Leash | None:
        return None if self.maps_walking else Leash(self.start[:2])


class Script(Protocol):
    settings: Any

    def step(self, observation: Observation) -> None:
        """Reads one tick's input, and directs the actors."""

    def retune(self) -> None:
        """The operator has changed `settings`."""

    def conclude(self) -> None:
        """The run has ended. Live, `step` goes on, unrecorded, so that the world does not freeze."""

    def measures(self) -> dict[str, Any]:
        """The summary so far."""


@runtime_checkable
class Steerable(Protocol):
    """A Script with commands of its own."""

    def obey(self, command: Command) -> None: ...

    def status(self) -> dict[str, str]: ...


class Findings(NamedTuple):
    """What a scene adds to its report."""

    figures: list[tuple[str, str]]
    """Labels and values; the first is the headline."""
    tables: dict[str, list[list[str]]]
    """By title; the first row is the header."""
    zones_m: dict[str, float]


@dataclass(frozen=True)
class SceneDefinition:
    name: str
    title: str
    description: str
    settings: type[SceneSettings]
    layout: Callable[[Any, Sequence[Vec3], Mapping[str, Any]], Layout]
    """From the settings, the footprints of the user's own set, and the materials."""
    script: Callable[[Any, World], Script]
    participants: Mapping[str, Callable[[Walker, Any], Moves]]
    """Scripted participants. The first is the default."""
    emotions: tuple[str, ...]
    """Those that the script raises, which a user's own table must hold."""
    contexts: tuple[str, ...]
    """Those that the script asks for. Only their clips are loaded."""
    assets: tuple[Asset, ...]
    """What its set is built into, for `package` to ship."""
    findings: Callable[[Mapping[str, Any], Mapping[str, Any]], Findings]
    """From the recorded settings and the summary."""
    steers: bool = False
    """Whether its avatars walk round things, and so must know the user's own set."""
    materials: Callable[[Any, Iterable[Path]], dict[str, Any]] | None = None
    """From the settings and the participant's earlier runs: what the script needs from files, as JSON data."""
    commands: tuple[str, ...] = ()
    """Those that its script obeys."""
    behaviours: Mapping[str, str] = field(default_factory=dict)
    """What a puppeteer can trigger, each with its context. Its characters can be played if it has any."""
    optional_contexts: tuple[str, ...] = ()
    """Their clips are loaded too, if there are any."""
