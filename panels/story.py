"""A running story's menu and direction, and the inspector that says why a character feels as it does."""

import bpy

from ..base.errors import AffectStageError
from ..operators.state import STATE
from ..operators.story import is_story_under_way, why_shown
from .widgets import StagePanel, labelled, paragraph


class DirectingPanel(StagePanel):
    bl_idname, bl_label = "AFFECT_STAGE_PT_directing", "Directing"

    @classmethod
    def poll(cls, context: bpy.types.Context) -> bool:
        return is_story_under_way()

    def draw(self, context: bpy.types.Context) -> None:
        layout, live = self.layout, STATE.live
        assert live and live.core and live.chooser
        if live.core.world.menu:
            paragraph(layout, context, live.chooser.menu.cue.question)
            column = layout.column(align=True)
            for place, text in enumerate(live.chooser.menu.cue.choices):
                column.operator("affect_stage.choose", text=text, translate=False).choice = place
        labelled(layout).prop(context.window_manager.affect_stage_story, "bml_file")
        layout.operator("affect_stage.direct")


class _Why(StagePanel):
    bl_label = "Why"

    def draw(self, context: bpy.types.Context) -> None:
        self.layout.prop(context.window_manager.affect_stage_story, "avatar", text="")
        try:
            for sentences in why_shown(context):
                paragraph(self.layout.box(), context, sentences)
        except AffectStageError as error:
            paragraph(self.layout.box(), context, str(error), alert=True)


class WhyPanel(_Why):
    bl_idname, bl_options = "AFFECT_STAGE_PT_why", {"DEFAULT_CLOSED"}

    @classmethod
    def poll(cls, context: bpy.types.Context) -> bool:
        return bool(STATE.live and STATE.live.core)


class ReviewWhyPanel(_Why):
    bl_idname, bl_category, bl_order = "AFFECT_STAGE_PT_review_why", "Affect Review", 5

    @classmethod
    def poll(cls, context: bpy.types.Context) -> bool:
        return STATE.review is not None
