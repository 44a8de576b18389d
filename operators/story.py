"""The operator's part in a story: answering for the participant, directing by BML, and asking why."""

from pathlib import Path
from typing import Any

import bpy
from bpy.props import EnumProperty, IntProperty, StringProperty

from ..base.errors import InputError
from ..base.observation import Command
from ..scenes.story.materials import bml_in, story_of, voiced_bml
from ..session.why import avatars_of, why_now
from .button import Button, with_properties
from .field_properties import PATH_OPTIONS, kept_items
from .state import STATE


def is_story_under_way() -> bool:
    live = STATE.live
    return bool(live and live.chooser and live.run and not live.is_finished)


class _InStory(Button):
    @classmethod
    def poll(cls, context: bpy.types.Context) -> bool:
        cls.poll_message_set("Start a story first")
        return is_story_under_way()


@with_properties(choice=IntProperty(name="Choice", description="Its place in the menu, from 0", min=0))
class Choose(_InStory):
    """Answer the menu for a participant who says their choice aloud"""

    bl_idname, bl_label = "affect_stage.choose", "Choose"

    def press(self, context: bpy.types.Context) -> None:
        assert STATE.live and STATE.live.core
        if self.choice >= len(STATE.live.core.world.menu):
            raise InputError("The menu has no such choice now.")
        STATE.live.commands.append(Command("choose", self.choice))


@with_properties(
    bml=StringProperty(name="BML", description="The XML itself. Empty takes the panel's file", options={"SKIP_SAVE"})
)
class Direct(_InStory):
    """Have the characters perform this BML now"""

    bl_idname, bl_label = "affect_stage.direct", "Perform BML"

    def press(self, context: bpy.types.Context) -> None:
        assert STATE.live
        file, setup = bpy.path.abspath(context.window_manager.affect_stage_story.bml_file), STATE.live.setup
        if not (self.bml or file):
            raise InputError("There is no BML to perform. Choose a file.")
        text, source = (self.bml, "The BML") if self.bml else (bml_in(Path(file)), file)
        home = Path(getattr(setup.settings, "story", ""))
        # Piper would freeze the headset, so only what has been spoken before has a voice.
        blocks = voiced_bml(text, source, story_of(setup.materials), home, may_speak=False)
        STATE.live.commands += [Command("bml", block) for block in blocks]


def _avatars() -> list[str]:
    setup = STATE.live.setup if STATE.live else STATE.review.playback.setup if STATE.review else None
    return avatars_of(setup) if setup else []


def why_shown(context: bpy.types.Context) -> list[str]:
    """Of the run or of the review, at this moment."""
    if not (avatars := _avatars()):
        return []
    avatar = avatars[min(context.window_manager.affect_stage_story.get("avatar", 0), len(avatars) - 1)]
    if STATE.live and STATE.live.core:
        return why_now(STATE.live.core, avatar).sentences(STATE.live.setup)
    if review := STATE.review:
        return review.why.at(avatar, review.moment.time_s).sentences(review.playback.setup)
    return []


def _avatar_items(_group: object, _context: object) -> list[tuple[Any, ...]]:
    return kept_items(*((name, name.replace("_", " ").capitalize(), "") for name in _avatars()))


_PROPERTIES = {
    "avatar": EnumProperty(
        name="Character",
        description="Whose feelings to explain",
        items=_avatar_items,
        get=lambda group: min(group.get("avatar", 0), max(0, len(_avatars()) - 1)),
        set=lambda group, place: group.__setitem__("avatar", place),
    ),
    "bml_file": StringProperty(
        name="BML", description="A file of BML blocks", subtype="FILE_PATH", options=PATH_OPTIONS
    ),
}
StoryProperties = type("AffectStageStoryTools", (bpy.types.PropertyGroup,), {"__annotations__": _PROPERTIES})
CLASSES = (StoryProperties, Choose, Direct)
