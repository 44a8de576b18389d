"""The keys and buttons that tag a moment, and that take tags out of Blender."""

from pathlib import Path
from typing import Any

import bpy
from bpy.props import EnumProperty, IntProperty, StringProperty

from ... import api
from ...base.errors import InputError
from ...base.observation import TICK_S
from ...base.times import fine_clock
from ...link.roles import COACH
from ...session.recording import Recording
from ...session.tags import MAX_LABEL_CHARACTERS, Tag, Tags
from ..button import BetweenRuns, Button, FileButton, with_properties
from ..panel_values import stage_properties
from ..properties import TAG_KEYS
from ..recordings import start_video
from ..state import STATE
from ..stations.properties import station_properties
from .shown_tags import SHOWN, folder_in_hand

_KEYMAPS = ("Object Mode", "Window")
"""Over a viewport the first comes before Blender's own use of the number keys. The second is for everywhere else."""
_bound: list[tuple[Any, Any]] = []


def label_of(properties: Any, key: int) -> str:
    """A key with no label still tags, since the moment would be gone."""
    return str(getattr(properties, f"tag_label_{key}")).strip()[:MAX_LABEL_CHARACTERS] or f"Key {key}"


@with_properties(key=IntProperty(name="Key", default=1, min=1, max=len(TAG_KEYS), options={"SKIP_SAVE", "HIDDEN"}))
class TagMoment(Button):
    """Tag this moment of the run or the review, as its number key does"""

    bl_idname, bl_label = "affect_stage.tag", "Tag This Moment"

    @classmethod
    def poll(cls, context: bpy.types.Context) -> bool:
        cls.poll_message_set("Start a scene, or review a run")
        is_coach = STATE.station and STATE.station.station.role == COACH and STATE.station.stage
        return bool(STATE.review or (STATE.live and STATE.live.run) or is_coach)

    def press(self, context: bpy.types.Context) -> None:
        label, live, review = label_of(stage_properties(context), self.key), STATE.live, STATE.review
        if STATE.station:
            chosen = station_properties(context)
            at_s, chosen.comment = STATE.station.station.tag(label, chosen.comment), ""
            STATE.say(f"Tagged at {fine_clock(at_s)}: {label}")
            return
        if live and live.run:
            recorder = live.run.recorder
            recorder.await_saved()
            # The scene's clock runs on after its recording has closed.
            at_s = recorder.core.world.time_s - TICK_S if recorder.is_open else Recording(recorder.folder).seconds()
            tag = Tags(recorder.folder, waits_for_disk=False).add(max(0.0, at_s), label)
        else:
            assert review
            at_s = min(review.moment.time_s, Recording(review.folder).seconds())
            tag = Tag(**api.add_tag(review.folder, at_s, label))
        SHOWN.pick(tag.id)
        SHOWN.changed()
        STATE.say(f"Tagged at {fine_clock(tag.time_s)}: {tag.label}")


def _picked() -> tuple[Path, Tag]:
    SHOWN.refresh()
    if not ((folder := folder_in_hand()) and (tag := SHOWN.picked)):
        raise InputError("No tag is chosen. Click one in the list.")
    return folder, tag


class RemoveTag(Button):
    """Remove the chosen tag from the recording. Undo does not bring it back"""

    bl_idname, bl_label = "affect_stage.remove_tag", "Remove Tag"

    def invoke(self, context: bpy.types.Context, event: bpy.types.Event) -> set[str]:
        return set(context.window_manager.invoke_confirm(self, event))

    def press(self, context: bpy.types.Context) -> None:
        folder, tag = _picked()
        api.remove_tag(folder, tag.id)
        SHOWN.changed()
        STATE.say(f"Removed the tag at {fine_clock(tag.time_s)}: {tag.label}")


class CutVideo(BetweenRuns):
    """Render the seconds round the chosen tag to a video of their own, in the background"""

    bl_idname, bl_label = "affect_stage.cut_video", "Cut Round Tag"

    def press(self, context: bpy.types.Context) -> None:
        (folder, tag), shown = _picked(), context.window_manager.affect_stage_review
        start_video(context, folder, f"--tag={tag.id}", f"--before={shown.before:g}", f"--after={shown.after:g}")


@with_properties(
    filepath=StringProperty(subtype="FILE_PATH", options={"SKIP_SAVE"}),
    kind=EnumProperty(
        name="As",
        items=[
            (".csv", "CSV", "A table, with a row a tag"),
            (".vtt", "WebVTT chapters", "For players on the web"),
            (".ffmetadata", "FFmpeg chapters", "To put into another video"),
        ],
    ),
)
class ExportTags(FileButton):
    """Save the tags as a table, or as chapters"""

    bl_idname, bl_label = "affect_stage.export_tags", "Export Tags"

    def file_name(self, context: bpy.types.Context) -> str:
        return str((folder_in_hand() or Path()) / f"tags{self.kind}")

    def check(self, context: bpy.types.Context) -> bool:
        """Keeps the file browser's name in step with the kind."""
        path = Path(self.filepath)
        if is_changed := bool(path.name and not path.is_dir() and path.suffix.lower() != self.kind):
            self.filepath = str(path.with_suffix(self.kind))
        return is_changed

    def press(self, context: bpy.types.Context) -> None:
        if not (folder := folder_in_hand()):
            raise InputError("No recording is chosen. Run a scene, or pick a run's folder.")
        STATE.say(f"The tags are in {api.export_tags(folder, bpy.path.abspath(self.filepath)).name}.")


def bind_keys() -> None:
    """Outside a run or a review the button is off, and Blender passes the key on."""
    if config := bpy.context.window_manager.keyconfigs.addon:
        for keymap in (config.keymaps.new(name=name) for name in _KEYMAPS):
            for number, key in enumerate(TAG_KEYS, 1):
                _bound.append((keymap, item := keymap.keymap_items.new(TagMoment.bl_idname, key, "PRESS")))
                item.properties.key = number


def unbind_keys() -> None:
    while _bound:
        keymap, item = _bound.pop()
        keymap.keymap_items.remove(item)


CLASSES = (TagMoment, RemoveTag, CutVideo, ExportTags)
