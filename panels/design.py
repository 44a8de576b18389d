"""The Design panel of the Affect Study tab."""

import textwrap
from pathlib import Path
from typing import Any

import bpy

from ..base.errors import InputError
from ..base.settings import Field
from ..operators.design.buttons import KINDS
from ..operators.design.desk import (
    DESK,
    GROUP,
    LOCKED,
    STEP,
    STUDY,
    design_properties,
    is_editable,
    is_locked,
    is_open,
    keep_watching,
)
from ..operators.design.fields import PARAGRAPHS
from ..study.design.groups import GROUPS, column_name, groups_of
from ..study.design.settings import offered, own_settings
from ..study.design.steps import STEPS, kind_of, name_of, paragraphs
from ..study.protocols.protocol import BLOCK, BREAK, QUESTIONNAIRE, TRIAL
from ..study.questionnaires.loading import BUILT_IN
from .widgets import StudyPanel, labelled, paragraph

_QUESTIONNAIRES = {"sam": "SAM: feelings", "ssq": "SSQ: sickness", "sus": "SUS: usability"}
_FIELD_CHARACTERS, _SHOWN_CHARACTERS = 28, 600


def _button(layout: Any, action: str, icon: str = "NONE", text: str | None = "", **values: Any) -> None:
    """With `text` None, it has its own label."""
    label = {} if text is None else {"text": text, "translate": False}
    button = layout.operator(f"affect_stage.design_{action}", icon=icon, **label)
    for name, value in values.items():
        setattr(button, name, value)


def _questionnaire_label(name: str) -> str:
    return _QUESTIONNAIRES.get(name.casefold(), Path(name).name)


class ItemList(bpy.types.UIList):
    bl_idname = "AFFECT_STAGE_UL_design"

    def draw_item(
        self, _context: Any, layout: Any, _data: Any, row: Any, _icon: int, _owner: Any, _name: str, _index: int
    ) -> None:
        document, address, icon = DESK.document, DESK.address(row.part, row.place), "NONE"
        label = str(address[1]) if row.part == GROUP else name_of(document, address)
        if row.part == STEP:
            kind = kind_of(document, address)
            label = label or document.text_at((*address, "title")) or kind.title()
            icon = KINDS[kind][0] if kind in KINDS else "ERROR"
        layout.alert = is_wrong = DESK.review.place[: len(address)] == address
        number = "" if row.part == GROUP else f"{row.place + 1}  "
        layout.label(text=number + label, icon="ERROR" if is_wrong else icon, translate=False)

    def draw_filter(self, _: Any, layout: bpy.types.UILayout) -> None:
        layout.label(text="No filters")


class QuestionnaireMenu(bpy.types.Menu):
    bl_idname, bl_label = "AFFECT_STAGE_MT_design_questionnaires", "Questionnaire"

    def draw(self, _: bpy.types.Context) -> None:
        self.layout.operator_context = "EXEC_DEFAULT"
        for name in BUILT_IN:
            _button(self.layout, "ask", text=_questionnaire_label(name), filepath=name)
        self.layout.operator_context = "INVOKE_DEFAULT"
        _button(self.layout, "ask", "FILEBROWSER", "Your Own File...", filepath=f"{DESK.folder}/")


class DesignPanel(StudyPanel):
    bl_idname, bl_label, bl_order = "AFFECT_STAGE_PT_design", "Design", 10

    def draw(self, context: bpy.types.Context) -> None:
        layout, file = self.layout, DESK.file if is_open(context) else None
        if is_locked():
            paragraph(layout, context, LOCKED)
            return
        keep_watching()
        row = layout.row()
        row.operator_menu_enum("affect_stage.design_new", "source", text="New", icon="FILE_NEW")
        tools = row.row(align=True)
        for icon, redo in (("LOOP_BACK", False), ("LOOP_FORWARDS", True)):
            one = tools.row(align=True)
            one.enabled = bool(file and (file.redos if redo else file.undos))
            _button(one, "undo", icon, redo=redo)
        _button(tools, "check", "FILE_REFRESH")
        if not is_open(context):
            return
        if file and file.is_shipped:
            paragraph(layout, context, "This protocol is shipped. To edit a copy, press New.")
        elif file and file.document:
            paragraph(layout, context, f"Each edit is saved at once to {file.path.name}")
        if DESK.message and (DESK.is_error or not DESK.edited):
            paragraph(layout.box(), context, DESK.message, alert=DESK.is_error)
        if file and file.document and file.document.get(STEPS) is None:
            paragraph(layout.box(), context, "Press + to add the first step.")
        elif DESK.review.fault:
            paragraph(layout.box(), context, DESK.review.fault, alert=True)
        else:
            layout.box().label(text="No faults found", icon="CHECKMARK")


class _Part(StudyPanel):
    bl_parent_id = DesignPanel.bl_idname

    @classmethod
    def poll(cls, context: bpy.types.Context) -> bool:
        return bool(is_open(context) and DESK.file and DESK.file.document and not is_locked())

    def fields(self, context: bpy.types.Context, part: str) -> Any:
        """Under what has been said of this part, since the top of the panel may be out of sight."""
        if DESK.message and DESK.edited == part:
            paragraph(self.layout.box(), context, DESK.message, alert=DESK.is_error)
        if part == TRIAL and DESK.review.place == DESK.address(TRIAL):
            paragraph(self.layout.box(), context, DESK.review.fault, alert=True)
        column = self.layout.column()
        column.enabled = is_editable(context)
        return column

    def items(self, context: bpy.types.Context, part: str) -> None:
        """The list can be browsed even where it cannot be edited."""
        shown, column = design_properties(context), self.layout.column(align=True)
        column.template_list(ItemList.bl_idname, part, shown, f"{part}_rows", shown, part, rows=3, maxrows=8)
        row = column.grid_flow(row_major=True, columns=5, even_columns=True, align=True)
        row.enabled = is_editable(context)
        if part == STEP:
            row.operator_menu_enum("affect_stage.design_add_step", "kind", text="", icon="ADD")
        else:
            _button(row, "add", "ADD", part=part)
        if DESK.count(part):
            _button(row, "remove", "REMOVE", part=part)
        if DESK.count(part) and part != GROUP:
            _button(row, "duplicate", "DUPLICATE", part=part)
            _button(row, "move", "TRIA_UP", part=part, by=-1)
            _button(row, "move", "TRIA_DOWN", part=part, by=1)


class StepsPanel(_Part):
    bl_idname, bl_label = "AFFECT_STAGE_PT_design_steps", "Steps"

    def draw(self, context: bpy.types.Context) -> None:
        self.items(context, STEP)
        if not DESK.count(STEP):
            return
        layout, shown, step = self.fields(context, STEP), design_properties(context), DESK.address(STEP)
        kind = kind_of(DESK.document, step)
        layout.label(text=f"Step {DESK.place(STEP) + 1}: {kind}", translate=False)
        if kind == BLOCK:
            _block(layout, context)
        elif kind == QUESTIONNAIRE:
            asked = DESK.document.text_at((*step, QUESTIONNAIRE))
            layout.menu(QuestionnaireMenu.bl_idname, text=_questionnaire_label(asked) or "Choose", translate=False)
            labelled(layout).prop(shown, "step_name", placeholder=Path(asked).stem)
        elif kind in KINDS:
            if kind == BREAK:
                layout.prop(shown, "step_seconds")
            _text(layout, context, STEP)
        own = groups_of(DESK.document, step)
        if names := dict.fromkeys([*map(column_name, DESK.document.names(GROUPS)), *own]):
            layout.label(text="Only for these groups:" if own else "For all groups, or only:")
            column = layout.column(align=True)
            for name in names:
                _button(
                    column, "toggle", "CHECKBOX_HLT" if name in own else "CHECKBOX_DEHLT", name, key="groups", name=name
                )


def _block(layout: Any, context: bpy.types.Context) -> None:
    shown, step, column = design_properties(context), DESK.address(STEP), labelled(layout)
    column.prop(shown, "step_name", placeholder=name_of(DESK.document, step))
    for name in ("scene", "order", "repeats", "practice"):
        column.prop(shown, f"step_{name}")
    layout.label(text="Ask after each trial:")
    column = layout.column(align=True)
    for name in DESK.document.names((*step, "after_each")):
        row = column.row()
        row.label(text=_questionnaire_label(name), icon=KINDS[QUESTIONNAIRE][0], translate=False)
        _button(row, "toggle", "X", key="after_each", name=name)
    layout.menu(QuestionnaireMenu.bl_idname, text="Add Questionnaire")
    _settings(layout, context, STEP, "Settings of all its trials:")


def _text(layout: Any, context: bpy.types.Context, part: str) -> None:
    """Blender's fields have one line, so each paragraph has a field, and a long one is shown below it."""
    shown, texts = design_properties(context), paragraphs(DESK.document, DESK.address(part))
    layout.prop(shown, f"{part}_title", text="", placeholder="Title")
    for place, text in enumerate(texts[:PARAGRAPHS]):
        box = layout.box().column(align=True)
        box.prop(shown, f"{part}_paragraph_{place}", text="")
        if len(text) > _FIELD_CHARACTERS:
            paragraph(box, context, text[:_SHOWN_CHARACTERS] + "..." * (len(text) > _SHOWN_CHARACTERS))
    row = layout.row(align=True)
    if len(texts) < PARAGRAPHS:
        row.prop(shown, f"{part}_paragraph_{len(texts)}", text="", placeholder="Add a paragraph")
    else:
        row.label(text=f"Shows the first {PARAGRAPHS}")
    _button(row, "paste", "PASTEDOWN", part=part)


def _settings(layout: Any, context: bpy.types.Context, part: str, heading: str) -> None:
    scenes = DESK.scenes(part)
    fields = offered(scenes)
    layout.label(text=heading)
    for name, value in own_settings(DESK.document, DESK.address(part)).items():
        row = layout.row(align=True)
        if name in fields and _fits(fields[name], value):
            # A number or a switch carries its own label, and has the whole width for it.
            cell = labelled(row) if isinstance(fields[name].default, str) else row
            cell.prop(getattr(design_properties(context), f"{part}_in_{scenes[0]}"), name)
        else:
            paragraph(row, context, f"{name} = {value}"[:_SHOWN_CHARACTERS])
        _button(row, "remove_setting", "X", part=part, setting=name)
    column = layout.column(align=True)
    if fields:
        _button(column, "add_setting", "ADD", None, part=part)
    else:
        paragraph(column, context, "There are none until a trial has a scene.")
    if part != GROUP:
        _button(column, "take", "IMPORT", None, part=part)


def _fits(field: Field, value: object) -> bool:
    try:
        field.parse("", value)
    except InputError:
        return False
    return True


class TrialsPanel(_Part):
    bl_idname, bl_label = "AFFECT_STAGE_PT_design_trials", "Trials of the block"

    @classmethod
    def poll(cls, context: bpy.types.Context) -> bool:
        return super().poll(context) and kind_of(DESK.document, DESK.address(STEP)) == BLOCK

    def draw(self, context: bpy.types.Context) -> None:
        self.items(context, TRIAL)
        if not DESK.count(TRIAL):
            return
        layout, shown, trial = self.fields(context, TRIAL), design_properties(context), DESK.address(TRIAL)
        column = labelled(layout)
        column.prop(shown, "trial_condition", placeholder=name_of(DESK.document, trial))
        column.prop(shown, "trial_scene")
        column.prop(shown, "trial_script")
        _settings(layout, context, TRIAL, "Settings of this trial:")
        layout.label(text="To read before it:")
        _text(layout, context, TRIAL)


class GroupsPanel(_Part):
    bl_idname, bl_label = "AFFECT_STAGE_PT_design_groups", "Groups"

    def draw(self, context: bpy.types.Context) -> None:
        if not DESK.count(GROUP):
            _button(self.fields(context, GROUP), "add", "ADD", "Add Group", part=GROUP)
            return
        self.items(context, GROUP)
        layout = self.fields(context, GROUP)
        labelled(layout).prop(design_properties(context), "group_name")
        _settings(layout, context, GROUP, "Settings, over every trial's:")


class OrderPanel(_Part):
    bl_idname, bl_label = "AFFECT_STAGE_PT_design_order", "Order"

    def draw(self, context: bpy.types.Context) -> None:
        column = labelled(self.fields(context, STUDY))
        column.prop(design_properties(context), "study_block_order")
        column.prop(design_properties(context), "study_seed")
        if DESK.review.fault:
            paragraph(self.layout, context, "The participants' orders show once there are no faults.")
            return
        box = self.layout.box()
        for plan in DESK.review.plans:
            who = f"{plan.number} ({plan.group})" if plan.group else plan.number
            order = textwrap.shorten(", ".join(trial.name for trial in plan.trials), 200, placeholder=" ...")
            paragraph(box, context, f"{who}: {order or 'no trials'}")
        if DESK.review.balanced_at > 1:
            paragraph(self.layout, context, f"Balanced with every {DESK.review.balanced_at} participants.")


class AboutPanel(_Part):
    bl_idname, bl_label = "AFFECT_STAGE_PT_design_about", "Name and library"

    def draw(self, context: bpy.types.Context) -> None:
        column = labelled(self.fields(context, STUDY))
        for name in ("name", "title", "library", "compare_with"):
            column.prop(design_properties(context), f"study_{name}")


CLASSES = (ItemList, QuestionnaireMenu, DesignPanel, StepsPanel, TrialsPanel, GroupsPanel, OrderPanel, AboutPanel)
