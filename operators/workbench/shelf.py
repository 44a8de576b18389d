"""Keeps the clip list and the library's folder in step.

The folder is the truth. The list is a copy in the scene, which is what gives an edit its undo.
"""

import math
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import bpy

from ...base.errors import AffectStageError, InputError
from ...base.tables import plain_name
from ...clips.dogs.contexts import DOG_CONTEXTS
from ...clips.labels import Label, plain_contexts
from ...clips.library import MARKER, Entry, Library, catalogue
from ...emotion_model.mood import Mood
from ..panel_values import library_folder, stage_properties
from ..state import STATE, redraw_panels

LINK = "affect_stage_clip"
"""The property by which an action in the open file names its clip."""
DEFAULT_FOLDER = "Affect Stage library"


@dataclass
class Shelf:
    token: str = field(default_factory=lambda: uuid.uuid4().hex)
    """Tells a list that is up to date from one that a file or an undo has brought back."""
    entries: dict[str, Entry] = field(default_factory=dict)
    bone_maps: dict[str, dict[str, Any]] = field(default_factory=dict)
    folder: str = ""
    """The library that `edited` speaks of."""
    edited: dict[str, Label] = field(default_factory=dict)
    """The labels that this Blender has written, as it last wrote them."""
    originals: dict[str, Label] = field(default_factory=dict)
    """Those clips' labels before that, for an undo to a time when the list lacked them."""
    reasons: dict[str, str] = field(default_factory=dict)
    filling: bool = False
    version: int = 0
    """Grows with every change, for whatever shows the clips."""


SHELF = Shelf()


def bench(context: bpy.types.Context) -> Any:
    return stage_properties(context).id_data.affect_stage_clips


def open_library(scene: bpy.types.Scene) -> Library | None:
    folder = library_folder(scene.affect_stage)
    return Library(folder) if folder and (folder / MARKER).exists() else None


def writable_library(scene: bpy.types.Scene) -> Library:
    if not scene.affect_stage.library:
        scene.affect_stage.library = str(Path.home() / DEFAULT_FOLDER)
    folder = library_folder(scene.affect_stage)
    assert folder is not None
    return Library(folder, create=True)


def label_of(row: Any) -> Label:
    pleasure, arousal, dominance, *spread = (
        round(value, 4) for value in (row.pleasure, row.arousal, row.dominance, *row.spread)
    )
    contexts = plain_contexts(row.contexts.replace(";", ",").split(","))
    rated = row.labelled_by.strip(), row.suggested, row.raters, (spread[0], spread[1], spread[2])
    return Label((pleasure, arousal, dominance), contexts, row.body_part, row.loop, *rated)


def set_label(row: Any, label: Label) -> None:
    """In the list and in the library. What this does not change stays as another Blender may have left it."""
    library = writable_library(row.id_data)
    if SHELF.folder != row.id_data.affect_stage.library:
        SHELF.folder, SHELF.edited, SHELF.originals = row.id_data.affect_stage.library, {}, {}
    if (known := SHELF.entries.get(row.name)) is not None:
        SHELF.originals.setdefault(row.name, known.label)
        changed = {name: value for name, value in vars(label).items() if _differ(value, getattr(known.label, name))}
        if "pad" in changed:
            changed |= {name: getattr(label, name) for name in ("labelled_by", "suggested", "raters", "spread")}
        label = replace(library.label(row.name) or known.label, **changed)
    library.relabel(row.name, label)
    _show(row, label)
    SHELF.edited[row.name] = label_of(row)
    if row.name in SHELF.entries:
        SHELF.entries[row.name] = replace(SHELF.entries[row.name], label=label)
    SHELF.version += 1
    redraw_panels(pictures_too=True)


def is_current(scene: bpy.types.Scene) -> bool:
    return bool(scene.affect_stage_clips.token == SHELF.token + scene.affect_stage.library)


def refresh(scene: bpy.types.Scene, select: str = "") -> None:
    """Reads the library again. What was selected and picked stays so."""
    shown = scene.affect_stage_clips
    SHELF.token = uuid.uuid4().hex
    shown.token = SHELF.token + scene.affect_stage.library
    try:
        library = open_library(scene)
        SHELF.entries = catalogue(library, lambda error: STATE.say(str(error), error=True))
        SHELF.bone_maps = library.bone_maps() if library else {}
    except (AffectStageError, OSError) as error:
        SHELF.entries, SHELF.bone_maps = {}, {}
        STATE.say(str(error), error=True)
    select = select or (selected.name if (selected := selected_row(shown)) else "")
    picked = {row.name for row in shown.rows if row.picked}
    with _filling():
        shown.rows.clear()
        for name, entry in SHELF.entries.items():
            row = shown.rows.add()
            row.name, row.picked = name, name in picked
            _show(row, entry.label)
        shown.active = max(0, shown.rows.find(select))
    SHELF.version += 1
    redraw_panels(pictures_too=True)


def after_undo(scene: bpy.types.Scene) -> None:
    """Carries an undone edit to the library. Labels that this Blender never changed are left to the folder."""
    shown = scene.affect_stage_clips
    if not (shown.rows or SHELF.edited):
        return
    restored = (
        {row.name: label_of(row) for row in shown.rows} if shown.token.endswith(scene.affect_stage.library) else {}
    )
    refresh(scene)
    for name, written in list(SHELF.edited.items()) if SHELF.folder == scene.affect_stage.library != "" else ():
        label = restored.get(name) or SHELF.originals.get(name, written)
        if name in shown.rows and any(map(_differ, vars(label).values(), vars(written).values())):
            set_label(shown.rows[name], label)


def forget() -> None:
    vars(SHELF).update(vars(Shelf(version=SHELF.version + 1)))


def selected_row(shown: Any) -> Any:
    """None if there is none. It changes nothing, so it may be called while drawing."""
    return shown.rows[shown.active] if 0 <= shown.active < len(shown.rows) else None


def active_row(context: bpy.types.Context) -> Any:
    shown = bench(context)
    if not is_current(shown.id_data):
        refresh(shown.id_data)
    if (row := selected_row(shown)) is None:
        raise InputError("No clip is selected. Click one in the list.")
    return row


def is_shown(row: Any, shown: Any) -> bool:
    entry = SHELF.entries.get(row.name)
    if entry is None:
        return False
    label = entry.label
    kinds = {
        "all": True,
        "mine": entry.imported,
        "built_in": not entry.imported,
        "unlabelled": not (label.labelled_by and label.contexts),
        "suggested": label.suggested,
    }
    words = " ".join((row.name, *label.contexts, label.labelled_by)).casefold()
    return (
        kinds[shown.kind]
        and shown.legs in ("any", "people" if entry.legs == 2 else "dogs")
        and all(word in words for word in shown.search.casefold().split())
        and shown.octant in ("any_mood", Mood(*label.pad).octant)
        and (not shown.context or shown.context in label.contexts)
    )


def previews_a_dog(shown: Any) -> bool:
    if shown.preview == "MOOD":
        return plain_name(shown.preview_context) in DOG_CONTEXTS
    entry = SHELF.entries.get(row.name) if (row := selected_row(shown)) else None
    return entry is not None and entry.legs == 4


def picked_rows(context: bpy.types.Context) -> list[Any]:
    """The ticked ones that the list shows, or else the selected one."""
    active = active_row(context)
    return [row for row in bench(context).rows if row.picked and is_shown(row, bench(context))] or [active]


def _differ(one: Any, other: Any) -> bool:
    """The list holds four decimals."""
    is_triple = isinstance(one, tuple) and bool(one) and not isinstance(one[0], str)
    return bool(math.dist(one, other) > 9e-5 if is_triple else one != other)


def _show(row: Any, label: Label) -> None:
    with _filling():
        row.pleasure, row.arousal, row.dominance = label.pad
        row.contexts, row.body_part, row.loop = ", ".join(label.contexts), label.body_part, label.loop
        row.labelled_by, row.suggested, row.raters, row.spread = (
            label.labelled_by,
            label.suggested,
            label.raters,
            label.spread,
        )


@contextmanager
def _filling() -> Iterator[None]:
    before, SHELF.filling = SHELF.filling, True
    try:
        yield
    finally:
        SHELF.filling = before
