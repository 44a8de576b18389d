"""The operator's button in the companion scene."""

import bpy

from ..base.observation import Command
from ..scenes.companion.script import NEXT_PART
from .button import Button
from .state import STATE


class NextPart(Button):
    """Fade to the next part of the story. The recording notes it"""

    bl_idname, bl_label = "affect_stage.next_part", "Next Part"

    @classmethod
    def poll(cls, context: bpy.types.Context) -> bool:
        cls.poll_message_set("Start the companion scene first")
        live = STATE.live
        return bool(live and NEXT_PART in live.setup.scene.commands and live.run and not live.is_finished)

    def press(self, context: bpy.types.Context) -> None:
        if STATE.live:
            STATE.live.commands.append(Command(NEXT_PART))


CLASSES = (NextPart,)
