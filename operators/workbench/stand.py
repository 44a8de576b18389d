"""The preview's stage: one character in the scene's set, who plays the selected clip or the mood on the sliders."""

import dataclasses
import time
from typing import Any

import bpy

from ...base.errors import unknown_name
from ...base.geometry import Vec3
from ...base.tables import plain_name
from ...behaviour.dog_rehearsal import DogRehearsal
from ...behaviour.rehearsal import Rehearsal, bare_clip
from ...clips.contexts import DESK, SEATED
from ...clips.dogs.contexts import DOG_CONTEXTS
from ...clips.index import ClipInfo
from ...clips.library import Library
from ...dogs.kennel import DOGS
from ...session.setup import Setup, new_setup
from ...stage.stool import Stool
from ...stage.theatre import Theatre
from ...stage.viewport import Viewport, leave_stages
from ..panel_values import scene_changes, shown_mood, stage_properties
from ..properties import DOG_SCENE, STAND_SCENE
from .properties import known_contexts
from .shelf import SHELF, active_row, bench, open_library, previews_a_dog

_LONGEST_FRAME_S = 0.25


def _with_a_dog(setup: Setup, name: str, library: Library | None) -> Setup:
    """The same set, with a dog in the avatar's place."""
    dogs = DOGS | {one.name: one for one in (library.cast().values() if library else ()) if one.legs == 4}
    if name not in dogs:
        raise unknown_name("dog", name, dogs)
    layout = setup.layout._replace(roles=(setup.layout.roles[0]._replace(member=name, legs=4),))
    scene = dataclasses.replace(setup.scene, layout=lambda *_: layout)
    return dataclasses.replace(setup, scene=scene, cast={name: dogs[name]})


class Stand:
    def __init__(self, context: bpy.types.Context) -> None:
        self.playing, self.time_s = "", 0.0
        self.viewport = Viewport.find(context)
        self._theatre: Theatre | None = None
        self._built: tuple[Any, ...] = ()
        self._rehearsed: tuple[Any, ...] = ()
        self._rehearsal: Rehearsal | DogRehearsal | None = None
        self._last_frame_s = time.perf_counter()
        self._place = 0.0, 0.0

    def frame(self, context: bpy.types.Context) -> None:
        chosen, shown = stage_properties(context), bench(context)
        index = self._index(context)
        self._build(context, index)
        assert self._theatre is not None
        now_s = time.perf_counter()
        seconds, self._last_frame_s = min(now_s - self._last_frame_s, _LONGEST_FRAME_S), now_s
        role = self._setup.layout.roles[0]
        member = self._setup.cast[role.member]
        if shown.preview == "CLIP":
            self.playing, self.time_s = index[0].name, self.time_s + seconds
            intent = bare_clip(role.avatar, member, index[0], index[-1], self.time_s)
        else:
            mood, doing = shown_mood(chosen), plain_name(shown.preview_context)
            if self._rehearsal is None or self._rehearsed != (doing, index):
                kind = Rehearsal if role.legs == 2 else DogRehearsal
                self._rehearsal, self._rehearsed = kind(role.avatar, member, index, doing, mood), (doing, index)
            self._rehearsal.actor.blends = getattr(chosen, STAND_SCENE).clip_choice == "blend"
            intent = self._rehearsal.step(seconds, mood, self._viewer(), self._setup.emotions)
            self.playing = self._rehearsal.actor.clip
        self._theatre.show([intent], None, seconds)
        contexts = {name for clip in index if clip.name == self.playing for name in clip.contexts}
        self._stool.show(intent if contexts & {*SEATED, *DESK} else None, at_desk=not contexts.isdisjoint(DESK))
        self.viewport.pan(intent.x - self._place[0], intent.y - self._place[1])
        self._place = intent.x, intent.y

    @property
    def was_left(self) -> bool:
        """The user has gone to another scene."""
        return self._theatre is not None and self.viewport.window.scene != self._theatre.scene

    def close(self, *, remove_stage: bool) -> None:
        if remove_stage:
            leave_stages(restore_viewport=False)
            if self._theatre:
                self._theatre.remove()
        self.viewport.give_back()

    @staticmethod
    def _index(context: bpy.types.Context) -> tuple[ClipInfo, ...]:
        active, entries = active_row(context).name, SHELF.entries
        legs = 4 if previews_a_dog(bench(context)) else 2
        if bench(context).preview == "CLIP" and legs == 4:
            return (dataclasses.replace(entries[active].info, body_part="full"),)
        if bench(context).preview == "CLIP":
            neutral = next(
                entry for name, entry in entries.items() if name.startswith("idle_neutral") and not entry.imported
            )
            under = dataclasses.replace(neutral.info, body_part="full")
            return (entries[active].info, under) if active != under.name else (under,)
        if (doing := plain_name(bench(context).preview_context)) not in known_contexts():
            raise unknown_name("context", doing, known_contexts())
        usable = (entry for entry in entries.values() if entry.legs == legs and not entry.label.suggested)
        wanted = {doing, "idle"} if legs == 2 else set(DOG_CONTEXTS)
        return tuple(entry.info for entry in usable if wanted & set(entry.label.contexts))

    def _build(self, context: bpy.types.Context, index: tuple[ClipInfo, ...]) -> None:
        """Only when the actions or the body have to change: a new PAD does not."""
        chosen = stage_properties(context)
        changes = scene_changes(chosen, STAND_SCENE)
        motions = [(clip.name, clip.body_part, clip.loop, SHELF.entries[clip.name].motion_id) for clip in index]
        dog = getattr(chosen, DOG_SCENE).dog if previews_a_dog(bench(context)) else ""
        wanted = (motions, [value for value in changes.values() if isinstance(value, str)], dog)
        if wanted == self._built:
            return
        library = open_library(chosen.id_data)
        setup = new_setup(STAND_SCENE, changes, library=library.folder if library else None)
        setup = _with_a_dog(setup, dog, library) if dog else setup
        changes_height = not self._built or bool(dog) != bool(self._built[-1])
        self._setup, self._built = dataclasses.replace(setup, index=index), wanted
        self._rehearsal, self.time_s = None, 0.0
        if self._theatre:
            self._theatre.recast(self._setup)
        else:
            self._theatre = Theatre(self._setup, "Affect Stage preview")
            with self._theatre.building():
                self._stool = Stool(self._theatre.collection)
            self.viewport.borrow(self._theatre, vr=False)
        if changes_height:
            self.viewport.orbit((*self._place, 0.4 if dog else 0.95), 1.8 if dog else 2.6)

    def _viewer(self) -> Vec3:
        area = self.viewport.area
        x, y, z = area.spaces.active.region_3d.view_matrix.inverted().translation if area else (0.0, -3.0, 1.6)
        return x, y, z
