"""The Design panel's open protocol, and what is selected in it. A timer reads and checks; drawing never does."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import bpy

from ...base.errors import AffectStageError, InputError
from ...study.design.document import Document
from ...study.design.file import ProtocolFile
from ...study.design.groups import GROUPS
from ...study.design.review import Review, review
from ...study.design.sections import Address
from ...study.design.settings import scenes_under
from ...study.design.steps import STEPS
from ...study.protocols.protocol import TRIAL
from ..state import STATE, redraw_panels
from ..study_properties import chosen_protocol, study_properties

STUDY, STEP, GROUP = "study", "step", "group"
LISTS = (STEP, TRIAL, GROUP)
LOCKED = "The design is locked during a run."
_WATCH_S, _SETTLE_S = 1.0, 0.2
_NOTHING = Document("")


@dataclass
class Desk:
    chosen_as: tuple[str, str] | None = None
    file: ProtocolFile | None = None
    review: Review = field(default_factory=Review)
    is_checked: bool = True
    message: str = ""
    is_error: bool = False
    edited: str = ""
    """The part that the message is about."""
    places: dict[str, int] = field(default_factory=lambda: dict.fromkeys(LISTS, 0))

    @property
    def document(self) -> Document:
        return (self.file and self.file.document) or _NOTHING

    @property
    def folder(self) -> Path:
        return self.file.path.resolve().parent if self.file else Path()

    def count(self, part: str) -> int:
        if part == GROUP:
            return len(self.document.names(GROUPS))
        return self.document.count(STEPS if part == STEP else (*self.address(STEP), TRIAL))

    def place(self, part: str) -> int:
        return max(0, min(self.places[part], self.count(part) - 1))

    def address(self, part: str, place: int | None = None) -> Address:
        """Of the study, or of a step, trial or group: the selected one, unless `place` is given."""
        if part == STUDY:
            return ()
        place = self.place(part) if place is None else place
        if part == GROUP:
            return (*GROUPS, "".join(self.document.names(GROUPS)[place : place + 1]))
        return (*STEPS, place) if part == STEP else (*self.address(STEP), TRIAL, place)

    def scenes(self, part: str) -> list[str]:
        return scenes_under(self.document, self.address(part))

    def say(self, message: str, *, error: bool = False) -> None:
        self.message, self.is_error = message, error


DESK = Desk()


def design_properties(context: bpy.types.Context) -> Any:
    return context.window_manager.affect_stage_design


def is_locked() -> bool:
    return bool(STATE.live or STATE.study)


def is_open(context: bpy.types.Context) -> bool:
    return DESK.chosen_as == _choice(context)


def is_editable(context: bpy.types.Context) -> bool:
    return bool(is_open(context) and DESK.file and DESK.file.document and not DESK.file.is_shipped and not is_locked())


def follow(context: bpy.types.Context, *, check_again: bool = False) -> None:
    """Catches up with the choice of protocol, with its file and with the edits."""
    shown = DESK.file, DESK.review
    if not is_open(context):
        vars(DESK).update(vars(Desk(_choice(context))))
    try:
        if DESK.file is None:
            DESK.file, DESK.is_checked = ProtocolFile(chosen_protocol(context)), False
        elif DESK.file.follow():
            DESK.say("Another program changed the file. This is its version.")
            DESK.is_checked, DESK.edited = False, ""
    except (AffectStageError, OSError) as error:
        DESK.file, DESK.review = None, Review(str(error))
    if is_due := bool(check_again or not DESK.is_checked):
        DESK.review = review(DESK.file.text, DESK.file.path) if DESK.file else DESK.review
        DESK.is_checked = True
    if fit_rows(context) or is_due or shown != (DESK.file, DESK.review):
        redraw_panels()


def watch() -> float:
    if not is_locked():
        follow(bpy.context)
    return _WATCH_S


def keep_watching(*, soon: bool = False) -> None:
    if soon and bpy.app.timers.is_registered(watch):
        bpy.app.timers.unregister(watch)
    if not bpy.app.timers.is_registered(watch):
        bpy.app.timers.register(watch, first_interval=_SETTLE_S)


def forget() -> None:
    if bpy.app.timers.is_registered(watch):
        bpy.app.timers.unregister(watch)
    vars(DESK).update(vars(Desk()))


@contextmanager
def writing(context: bpy.types.Context, part: str = "") -> Iterator[ProtocolFile]:
    """The check waits until the edits pause, so that a number can be dragged in a long protocol."""
    DESK.edited = part
    if is_locked():
        raise InputError(LOCKED)
    if DESK.file is None or not is_open(context):
        raise InputError("No protocol is open. Choose one, or press New.")
    DESK.say("")
    try:
        yield DESK.file
    finally:
        DESK.is_checked = False
        fit_rows(context)
        keep_watching(soon=True)
        redraw_panels()


@contextmanager
def editing(context: bpy.types.Context, part: str, topic: object = None) -> Iterator[Document]:
    with writing(context, part) as file, file.editing(topic) as document:
        yield document


def refuse(error: object) -> str:
    """Names the file without its folder, for which the sidebar has no room."""
    reason = str(error).replace(str(DESK.file.path), DESK.file.path.name) if DESK.file else str(error)
    DESK.say(f"Not saved. {reason}", error=True)
    return DESK.message


def fit_rows(context: bpy.types.Context) -> bool:
    """Blender's lists need a row for each item. The rows hold nothing but their place. Says whether any changed."""
    changed = False
    for part in LISTS:
        rows, size = getattr(design_properties(context), f"{part}_rows"), DESK.count(part)
        changed |= len(rows) != size
        while len(rows) > size:
            rows.remove(len(rows) - 1)
        for place in range(len(rows), size):
            row = rows.add()
            row.place, row.part = place, part
    return changed


def _choice(context: bpy.types.Context) -> tuple[str, str]:
    typed = study_properties(context).protocol
    return typed, bpy.data.filepath if typed.startswith("//") else ""
