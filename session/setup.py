"""All that the core reads at the start of a run. A recording keeps it, so that the run can be made again."""

import dataclasses
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from numbers import Integral
from pathlib import Path
from typing import Any

from ..base.errors import InputError, unknown_name
from ..base.geometry import Vec3
from ..base.records import restored
from ..behaviour.puppet import MAX_POSES, micro_poses
from ..cast.roster import BUILT_IN, CastMember
from ..clips.contexts import GAITS, WHOLE_BODY
from ..clips.dogs.contexts import DOG_CONTEXTS, DOG_GAITS
from ..clips.index import ClipInfo
from ..clips.library import Library, catalogue
from ..dogs.kennel import DOGS
from ..emotion_model.emotions import EmotionKind, EmotionTable, load_emotion_table
from ..emotion_model.personality import TRAITS
from ..scenery.slides.deck import Deck, open_deck
from ..scenes.definition import Layout, SceneDefinition
from ..scenes.registry import find_scene
from ..scenes.settings import NOBODY, SceneSettings
from . import files

MAX_SEED = 2**31 - 1


@dataclass(frozen=True)
class Setup:
    scene: SceneDefinition
    settings: SceneSettings
    seed: int
    index: tuple[ClipInfo, ...]
    emotions: EmotionTable
    cast: Mapping[str, CastMember]
    library: Path | None = None
    """Where the imported clips and characters are."""
    footprints: tuple[Vec3, ...] = ()
    """What stands in the user's own set, as x, y and radius."""
    materials: Mapping[str, Any] = dataclasses.field(default_factory=dict)
    recording: Path | None = None
    """The folder that it was read from."""

    @property
    def needs_footprints(self) -> bool:
        return self.scene.steers and bool(self.settings.set_file)

    @cached_property
    def layout(self) -> Layout:
        return self.scene.layout(self.settings, self.footprints, self.materials)

    def deck(self) -> Deck | None:
        if self.layout.slides is None:
            return None
        return Deck.kept_in(self.recording) if self.recording else open_deck(self.layout.slides)

    def keep_library(self, folder: Path) -> None:
        """Copies what the run may show, so that its video does not depend on what becomes of the library."""
        clips, cast = ([item.name for item in items if item.imported] for items in (self.index, self.cast.values()))
        if self.library and (clips or cast):
            Library(self.library).copy_to(folder, clips, cast)

    def as_data(self) -> dict[str, Any]:
        """What `session.json` does not already say."""
        return {
            "cast": [dataclasses.asdict(member) for member in self.cast.values()],
            "emotions": [kind._asdict() for kind in self.emotions.kinds.values()],
            "clips": [dataclasses.asdict(clip) for clip in self.index],
            "footprints": self.footprints,
            "materials": self.materials,
        }


def new_setup(
    scene_name: str,
    changes: Mapping[str, object],
    seed: int = 0,
    library: Path | None = None,
    earlier: Iterable[Path] = (),
) -> Setup:
    """`earlier` gives this participant's recordings, newest first."""
    scene = find_scene(scene_name)
    settings = scene.settings().changed(changes)
    if isinstance(seed, bool) or not isinstance(seed, Integral) or not 0 <= int(seed) <= MAX_SEED:
        raise InputError(f"seed is {seed!r}. Give a whole number from 0 to {MAX_SEED}.")
    if settings.set_file:
        if not Path(settings.set_file).is_file():
            raise InputError(f"{settings.set_file}: set_file is not there. Name a .blend file, or leave it empty.")
        settings = settings.changed({"set_file": Path(settings.set_file).resolve()})
    emotions = load_emotion_table(settings.emotion_table)
    if missing := [name for name in scene.emotions if name not in emotions.kinds]:
        raise InputError(
            f"{settings.emotion_table}: the {scene.name} scene needs {', '.join(missing)}. Add a row each."
        )
    opened = Library(library) if library else None
    everyone = BUILT_IN | DOGS | (opened.cast() if opened else {})
    cast = {}
    materials = scene.materials(settings, earlier) if scene.materials else {}
    layout = scene.layout(settings, (), materials)
    wanted = [("own_body", settings.own_body, 2)] * (settings.own_body != NOBODY)
    wanted += [("avatar" if role.legs == 2 else "dog", role.member, role.legs) for role in layout.roles]
    for kind, member, legs in wanted:
        if member not in (fitting := [name for name, one in everyone.items() if one.legs == legs]):
            raise unknown_name(kind, member, fitting, materials.get("source", "") if kind == "avatar" else "")
        cast[member] = everyone[member]
    return Setup(
        scene, settings, int(seed), _index(scene, layout, opened), emotions, cast, library, materials=materials
    )


def _index(scene: SceneDefinition, layout: Layout, library: Library | None) -> tuple[ClipInfo, ...]:
    """The clips that the scene can ask for. A suggestion that nobody has accepted is no label yet."""
    entries = catalogue(library).values()
    wanted = {*scene.contexts, *scene.optional_contexts, *layout.contexts}
    index = [entry.info for entry in entries if set(entry.label.contexts) & wanted and not entry.label.suggested]
    # Only a dog plays a dog's context, so a clip for other legs cannot serve it.
    index = [
        clip for clip in index if (clip.legs == 4) == (not wanted.isdisjoint(set(DOG_CONTEXTS) & {*clip.contexts}))
    ]
    for context, asked_at in layout.contexts.items():
        if not any(context in clip.contexts for clip in index):
            raise unknown_name("gesture", context, {name for one in entries for name in one.label.contexts}, asked_at)
    for context in scene.contexts:
        whole = context in WHOLE_BODY
        if not any(context in clip.contexts and (clip.body_part == "full" or not whole) for clip in index):
            place, kind = library.folder if library else scene.name, "whole-body " * whole
            raise InputError(
                f"{place}: the scene needs a {kind}clip with the context '{context}'. Label or accept one."
            )
    for clip in index:
        if clip.body_part == "full" and not clip.root_motion and (gaits := set(clip.contexts) & {*GAITS, *DOG_GAITS}):
            raise InputError(
                f"The clip '{clip.name}' stays on the spot, so it cannot be a {min(gaits)}. Change its context."
            )
    for role in layout.roles:
        if scene.behaviours and not 0 < (count := len(micro_poses(index, role.avatar))) <= MAX_POSES:
            raise InputError(
                f"{role.avatar} has {count} micro-poses, and may have 1 to {MAX_POSES}. Change some clips' contexts."
            )
    return tuple(index)


def stored_setup(session: Mapping[str, Any], data: Mapping[str, Any], recording: Path) -> Setup:
    scene = find_scene(session["scene"])
    kinds = [restored(EmotionKind, kind) for kind in data["emotions"]]
    index = tuple(restored(ClipInfo, clip) for clip in data["clips"])
    if any(len(kind.trait_signs) != len(TRAITS) for kind in kinds) or any(clip.seconds <= 0 for clip in index):
        raise ValueError("an emotion's traits, or a clip's length")
    return Setup(
        scene,
        scene.settings().changed(session["settings"]),
        int(session["seed"]),
        index,
        EmotionTable(kinds),
        {member["name"]: restored(CastMember, member) for member in data["cast"]},
        recording / files.LIBRARY,
        tuple((float(x), float(y), float(radius)) for x, y, radius in data["footprints"]),
        dict(data.get("materials", {})),
        recording,
    )
