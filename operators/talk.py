"""The instructor's buttons and keys in the presentation scene."""

from pathlib import Path

import bpy
from bpy.props import BoolProperty, EnumProperty, FloatVectorProperty, IntProperty, StringProperty

from ..base.observation import Command
from ..coaching.fuzzy.rule_file import copy_built_in
from ..scenes.presentation.interventions import GROUPS, rows_of
from .button import Button, FileButton, with_properties
from .panel_values import stage_properties
from .state import STATE

KEYS = {"PAGE_DOWN": Command("slide", 1), "PAGE_UP": Command("slide", -1), "END": Command("conclude")}
"""A presenter's remote sends the first two."""
_DISTURBANCES = {
    "phone": "A phone rings",
    "door": "The door slams",
    "cough": "Someone coughs",
    "chatter": "A few start to chatter",
}


def is_talk_under_way() -> bool:
    live = STATE.live
    return bool(live and live.setup.layout.listeners and live.run and not live.run.paused and not live.is_finished)


def takes_key(event: bpy.types.Event) -> bool:
    if not (event.type in KEYS and event.value == "PRESS" and STATE.live and is_talk_under_way()):
        return False
    if not event.is_repeat:
        STATE.live.commands.append(KEYS[event.type])
    return True


class _DuringTalk(Button):
    @classmethod
    def poll(cls, context: bpy.types.Context) -> bool:
        cls.poll_message_set("Start or resume the presentation scene first")
        return is_talk_under_way()

    def command(self, context: bpy.types.Context) -> Command:
        raise NotImplementedError

    def press(self, context: bpy.types.Context) -> None:
        if STATE.live:
            STATE.live.commands.append(self.command(context))


@with_properties(by=IntProperty(name="By", default=1, min=-1000, max=1000, options={"SKIP_SAVE"}))
class TurnSlide(_DuringTalk):
    """Turn the slide, as Page Down and Page Up do"""

    bl_idname, bl_label = "affect_stage.turn_slide", "Turn Slide"

    def command(self, context: bpy.types.Context) -> Command:
        return Command("slide", self.by)


class Conclude(_DuringTalk):
    """End the talk, as the End key does. The hall applauds as it feels, and then the recording closes"""

    bl_idname, bl_label = "affect_stage.conclude", "Conclude"

    def command(self, context: bpy.types.Context) -> Command:
        return Command("conclude")


@with_properties(
    kind=EnumProperty(name="Kind", items=[(name, name.title(), help) for name, help in _DISTURBANCES.items()])
)
class Disturb(_DuringTalk):
    """Cause a disturbance"""

    bl_idname, bl_label = "affect_stage.disturb", "Disturb"

    @classmethod
    def description(cls, context: bpy.types.Context, properties: bpy.types.OperatorProperties) -> str:
        return _DISTURBANCES[properties.kind]

    def command(self, context: bpy.types.Context) -> Command:
        return Command("disturb", self.kind)


@with_properties(mood=FloatVectorProperty(name="Mood", description="Pleasure, arousal and dominance", min=-1, max=1))
class SetAudienceMood(_DuringTalk):
    """Put the chosen listeners in this mood"""

    bl_idname, bl_label = "affect_stage.set_audience_mood", "Set Mood"

    def command(self, context: bpy.types.Context) -> Command:
        chosen = context.window_manager.affect_stage_talk
        who = chosen.seats if chosen.who == "seats" else chosen.who
        assert STATE.live
        rows_of(who, STATE.live.setup.layout.listeners)  # A slip of the keys must not reach the run.
        if STATE.is_error:  # Any other message stays, or the buttons would jump from under the pointer.
            STATE.say("")
        return Command("mood", {"who": who, "mood": [round(axis, 3) for axis in self.mood], "hold": chosen.hold})


class ReleaseAudience(_DuringTalk):
    """Let every listener's mood follow the talk again"""

    bl_idname, bl_label = "affect_stage.release_audience", "Release All"

    def press(self, context: bpy.types.Context) -> None:
        stage_properties(context).control = "AUTO"


@with_properties(filepath=StringProperty(subtype="FILE_PATH"))
class CopyRules(FileButton):
    """Save the built-in rules as a text file to edit, and choose that file"""

    bl_idname, bl_label = "affect_stage.copy_rules", "Save Rules to Edit"

    def file_name(self, context: bpy.types.Context) -> str:
        return "rules.txt"

    def press(self, context: bpy.types.Context) -> None:
        copy_built_in(path := Path(bpy.path.abspath(self.filepath)))
        stage_properties(context).presentation.rules = str(path)
        STATE.say(f"Edit {path.name} in any text editor. It is read at each start.")


_PROPERTIES = {
    "who": EnumProperty(
        name="Who",
        description="Whose mood to set. Left and right are the speaker's",
        items=[(name, name.replace("_", " ").capitalize(), "") for name in (*GROUPS, "seats")],
    ),
    "seats": StringProperty(name="Seats", description="Rows and seats, such as: A B4 B5. Row A is the front"),
    "hold": BoolProperty(name="Hold", description="Keep them in that mood, whatever the speaker does, until released"),
    "mood": FloatVectorProperty(name="Mood", description="Pleasure, arousal and dominance", min=-1, max=1, step=5),
}
TalkProperties = type("AffectStageTalk", (bpy.types.PropertyGroup,), {"__annotations__": _PROPERTIES})
CLASSES = (TalkProperties, TurnSlide, Conclude, Disturb, SetAudienceMood, ReleaseAudience, CopyRules)
