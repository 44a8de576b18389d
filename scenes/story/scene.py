"""Makes a scene of a story's file."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from ...base.geometry import Vec3
from ...base.observation import Head
from ...behaviour.bml.reading import GESTURES, HEAD_MOVES
from ...behaviour.performer import CONTEXTS
from ...emotion_model.emotions import load_emotion_table
from ...scenery.locations import LOCATIONS, PROPS
from ...sensors.scripted import Moves, Walker
from ..definition import Layout, Role, SceneDefinition
from .findings import findings
from .materials import gather, story_of
from .script import StoryScript
from .settings import StorySettings

_REACH_M = 12.0


def _layout(_settings: object, _footprints: Sequence[Vec3], materials: Mapping[str, Any]) -> Layout:
    story = story_of(materials)
    roles = (
        Role(one.name, one.cast, one.place or (0.0, 0.0, 0.0), one.outfit, story.called[one.name])
        for one in story.characters.values()
    )
    x, y, z, yaw, pitch = story.observer or (0.0,) * 5
    return Layout(
        tuple(roles),
        story.start,
        _REACH_M,
        LOCATIONS[story.location].scenery,
        props=story.props,
        contexts={action.value: action.place for action in story.actions("gesture")},
        observer=Head((x, y, z), (yaw, pitch, 0.0)) if story.observer else None,
    )


def story_scene(
    name: str,
    description: str,
    file: Path,
    participants: Mapping[str, Callable[[Walker, Any], Moves]],
    settings: type[StorySettings] = StorySettings,
) -> SceneDefinition:
    def materials(chosen: StorySettings, earlier: Iterable[Path]) -> dict[str, Any]:
        own = getattr(chosen, "story", "")
        return gather(Path(own or file), chosen, earlier, is_shipped=not own)

    return SceneDefinition(
        name=name,
        title=name.title(),
        description=description,
        settings=settings,
        layout=_layout,
        script=StoryScript,
        participants=participants,
        emotions=tuple(load_emotion_table("").kinds),
        contexts=(*CONTEXTS, *GESTURES, *HEAD_MOVES.values()),
        assets=(*(location.asset for location in LOCATIONS.values()), PROPS),
        findings=findings,
        steers=True,
        materials=materials,
        commands=("choose", "bml"),
    )
