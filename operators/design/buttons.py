"""The Design panel's buttons."""

from pathlib import Path
from typing import Any

import bpy
from bpy.props import BoolProperty, EnumProperty, IntProperty, StringProperty

from ...base.errors import InputError
from ...scenes.registry import all_scenes
from ...study.design import groups, settings, steps
from ...study.design.document import Document
from ...study.design.file import new_protocol
from ...study.protocols.protocol import BLOCK, BREAK, CONSENT, INSTRUCTIONS, QUESTIONNAIRE, TRIAL
from ...study.protocols.reading import SHIPPED
from ..button import Button, FileButton, with_properties
from ..field_properties import kept_items
from ..panel_values import library_folder, scene_settings, stage_properties
from ..study_properties import study_properties
from .desk import DESK, GROUP, LISTS, LOCKED, STEP, editing, fit_rows, follow, is_locked, refuse, writing
from .fields import file_name

KINDS = {
    CONSENT: ("CHECKMARK", "A text to agree to. Whoever declines goes no further"),
    INSTRUCTIONS: ("TEXT", "A text to read"),
    BLOCK: ("SEQUENCE", "Trials, each a scene with its settings"),
    QUESTIONNAIRE: ("QUESTION", "SAM, SUS, SSQ or your own"),
    BREAK: ("PAUSE", "A rest"),
}
_HIDDEN = {"HIDDEN", "SKIP_SAVE"}
_PART = EnumProperty(items=[(part, part, "") for part in LISTS], options=_HIDDEN)
_NAME = StringProperty(options=_HIDDEN)
_TOML = {
    "filepath": StringProperty(subtype="FILE_PATH"),
    "filter_glob": StringProperty(default="*.toml", options=_HIDDEN),
}


class _Unlocked(Button):
    bl_options = {"INTERNAL"}  # noqa: RUF012

    @classmethod
    def poll(cls, context: bpy.types.Context) -> bool:
        cls.poll_message_set(LOCKED)
        return not is_locked()

    def fail(self, message: str) -> set[str]:
        self.report({"ERROR"}, refuse(message))
        return {"CANCELLED"}


class _Edit(_Unlocked):
    def change(self, context: bpy.types.Context, document: Document) -> int | None:
        """Returns the place to select in its list, if that changes."""
        raise NotImplementedError

    def press(self, context: bpy.types.Context) -> None:
        part = getattr(self, "part", STEP)
        with editing(context, part) as document:
            if not isinstance(self, AddStep | AddItem) and not DESK.count(part):
                raise InputError(f"has no {part} here. Add one first.")
            place = self.change(context, document)
        if place is not None:
            DESK.places[part] = place
            fit_rows(context)


@with_properties(
    source=EnumProperty(
        name="Start from",
        items=[("NOTHING", "Empty", "A protocol with no steps"), *((name, f"Copy of {name}", "") for name in SHIPPED)],
    ),
    **_TOML,
)
class NewProtocol(_Unlocked, FileButton):
    """Save a new protocol, empty or a copy of a shipped one, and choose it"""

    bl_idname, bl_label = "affect_stage.design_new", "New Protocol"

    def file_name(self, context: bpy.types.Context) -> str:
        return "my_study.toml"

    def press(self, context: bpy.types.Context) -> None:
        path = Path(bpy.path.abspath(self.filepath)).expanduser().absolute()
        if path.is_dir():
            raise InputError(f"{path}: this is a folder. Type a name for the protocol.")
        path = path if path.suffix.lower() == ".toml" else path.with_name(f"{path.name}.toml")
        new_protocol(path, self.source if self.source in SHIPPED else "")
        study_properties(context).protocol = str(path)
        follow(context)


class CheckAgain(_Unlocked):
    """Check again, after a change to a file that the protocol names"""

    bl_idname, bl_label = "affect_stage.design_check", "Check Again"

    def press(self, context: bpy.types.Context) -> None:
        DESK.say("")
        follow(context, check_again=True)


@with_properties(redo=BoolProperty(options=_HIDDEN))
class Undo(_Unlocked):
    bl_idname, bl_label = "affect_stage.design_undo", "Undo or Redo"

    @classmethod
    def description(cls, context: bpy.types.Context, properties: Any) -> str:
        return f"{'Redo' if properties.redo else 'Undo'} the last edit to the protocol's file"

    def press(self, context: bpy.types.Context) -> None:
        with writing(context) as file:
            file.undo(redo=self.redo)


@with_properties(
    kind=EnumProperty(
        name="Kind",
        items=[(kind, kind.title(), help, icon, place) for place, (kind, (icon, help)) in enumerate(KINDS.items())],
    )
)
class AddStep(_Edit):
    """Add a step below the selected one"""

    bl_idname, bl_label = "affect_stage.design_add_step", "Add Step"

    def change(self, context: bpy.types.Context, document: Document) -> int:
        steps.add_step(document, place := DESK.place(STEP) + 1, self.kind, stage_properties(context).scene_name)
        return place


@with_properties(part=_PART)
class AddItem(_Edit):
    """Add one to the list"""

    bl_idname, bl_label = "affect_stage.design_add", "Add"

    def change(self, context: bpy.types.Context, document: Document) -> int:
        if self.part == GROUP:
            groups.add_group(document)
            return DESK.count(GROUP)
        if steps.kind_of(document, DESK.address(STEP)) != BLOCK:
            raise InputError("only a block has trials. Select one first.")
        steps.add_trial(document, DESK.address(STEP), place := DESK.place(TRIAL) + 1)
        return place


@with_properties(part=_PART)
class Remove(_Edit):
    """Remove the selected one, with its comments"""

    bl_idname, bl_label = "affect_stage.design_remove", "Remove"

    def change(self, context: bpy.types.Context, document: Document) -> None:
        if self.part == GROUP:
            groups.remove_group(document, str(DESK.address(GROUP)[1]))
        else:
            steps.remove(document, DESK.address(self.part))


@with_properties(part=_PART)
class Duplicate(_Edit):
    """Copy the selected one, under a name of its own"""

    bl_idname, bl_label = "affect_stage.design_duplicate", "Duplicate"

    def change(self, context: bpy.types.Context, document: Document) -> int:
        steps.duplicate(document, DESK.address(self.part))
        return DESK.place(self.part) + 1


@with_properties(part=_PART, by=IntProperty(default=1, options=_HIDDEN))
class Move(_Edit):
    """Move the selected one up or down the list"""

    bl_idname, bl_label = "affect_stage.design_move", "Move"

    def change(self, context: bpy.types.Context, document: Document) -> int | None:
        if not 0 <= (place := DESK.place(self.part) + int(self.by)) < DESK.count(self.part):
            return None
        steps.move(document, DESK.address(self.part), place)
        return place


@with_properties(part=_PART)
class PasteText(_Edit):
    """Put the clipboard's text, with all its paragraphs, in the place of this text"""

    bl_idname, bl_label = "affect_stage.design_paste", "Paste Text"

    def change(self, context: bpy.types.Context, document: Document) -> None:
        if not (text := context.window_manager.clipboard).strip():
            raise InputError("the clipboard holds no text. Copy some first.")
        steps.put_text(document, (*DESK.address(self.part), "text"), text)


@with_properties(
    key=EnumProperty(items=[(key, key, "") for key in ("groups", "after_each")], options=_HIDDEN), name=_NAME
)
class Toggle(_Edit):
    bl_idname, bl_label = "affect_stage.design_toggle", "Switch"

    @classmethod
    def description(cls, context: bpy.types.Context, properties: Any) -> str:
        if properties.key == "groups":
            return "Give the step only to the ticked groups. With none ticked, everyone gets it"
        return "Ask this questionnaire after each trial, or stop asking it"

    def change(self, context: bpy.types.Context, document: Document) -> None:
        address, name = (*DESK.address(STEP), self.key), self.properties.name
        names = groups.groups_of(document, address[:-1]) if self.key == "groups" else document.names(address)
        steps.put_names(document, address, [one for one in names if one != name] if name in names else [*names, name])


@with_properties(**_TOML)
class Ask(_Edit, FileButton):
    """Ask this questionnaire"""

    bl_idname, bl_label = "affect_stage.design_ask", "Choose Questionnaire"

    def change(self, context: bpy.types.Context, document: Document) -> None:
        steps.ask(document, DESK.address(STEP), file_name(self.filepath))


def _unset_settings(button: Any, _: object) -> list[tuple[Any, ...]]:
    own = settings.own_settings(DESK.document, DESK.address(button.part))
    fields = settings.offered(DESK.scenes(button.part)).items()
    return kept_items(*((name, f"{one.group}: {one.label}", one.help) for name, one in fields if name not in own))


@with_properties(part=_PART, setting=EnumProperty(name="Setting", items=_unset_settings))
class AddSetting(_Edit):
    """Choose one of the scene's settings to change here"""

    bl_idname, bl_label, bl_property = "affect_stage.design_add_setting", "Add Setting", "setting"

    def invoke(self, context: bpy.types.Context, _: bpy.types.Event) -> set[str]:
        context.window_manager.invoke_search_popup(self)
        return {"FINISHED"}

    def change(self, context: bpy.types.Context, document: Document) -> None:
        settings.add_setting(document, DESK.address(self.part), self.setting)


@with_properties(part=_PART, setting=_NAME)
class RemoveSetting(_Edit):
    """Stop changing this setting here"""

    bl_idname, bl_label = "affect_stage.design_remove_setting", "Remove Setting"

    def change(self, context: bpy.types.Context, document: Document) -> None:
        settings.remove_setting(document, DESK.address(self.part), self.setting)


@with_properties(part=_PART)
class TakeSettings(_Edit):
    """Replace these settings with the scene and the values that are now set in the Affect Stage tab"""

    bl_idname, bl_label = "affect_stage.design_take", "Take from Stage Tab"

    def change(self, context: bpy.types.Context, document: Document) -> None:
        stage = stage_properties(context)
        count = settings.take_settings(
            document, DESK.address(self.part), stage.scene_name, scene_settings(stage), DESK.folder
        )
        note = f"Took {all_scenes()[stage.scene_name].title}. Settings that differ: {count}."
        if (library := library_folder(stage)) and library != (DESK.folder / document.text_at(("library",))).resolve():
            note += " That tab's library is not the study's: see Library below."
        DESK.say(note)


CLASSES = (
    *(NewProtocol, CheckAgain, Undo, AddStep, AddItem, Remove, Duplicate, Move),
    *(PasteText, Toggle, Ask, AddSetting, RemoveSetting, TakeSettings),
)
