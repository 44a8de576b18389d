"""Opens, ticks and steers a review."""

from pathlib import Path

import bpy
from bpy.props import EnumProperty, FloatProperty, IntProperty, StringProperty

from ...base.errors import AffectStageError, InputError
from ...session.playback import Playback
from ...session.recording import Recording
from ..button import BetweenRuns, Button, with_properties
from ..panel_values import stage_properties
from ..state import STATE, redraw_panels
from ..workbench.preview import stop_preview
from .shown_tags import CAMERAS, SHOWN, folder_in_hand

_TICK_S = 0.1
_ONCE = {"SKIP_SAVE", "HIDDEN"}
_drawn: list[object] = [None]


def tick_review() -> float | None:
    viewer = STATE.review
    if viewer is None:
        return None
    try:
        if viewer.failure:
            raise viewer.failure
        if viewer.was_left:
            stop_preview()
            redraw_panels()
            return None
        viewer.keep_up()
        SHOWN.refresh()
        viewer.show_tags(SHOWN.tags)
    except (AffectStageError, OSError, ReferenceError) as error:
        stop_preview()
        STATE.say(f"The review stopped. {error}", error=True)
        return None
    except BaseException:
        stop_preview()
        raise
    if (shown := (viewer.moment.time_s, viewer.camera, viewer.is_playing, SHOWN.tags)) != _drawn[0]:
        _drawn[0] = shown
        redraw_panels(pictures_too=not viewer.is_playing)
    return _TICK_S


@with_properties(
    folder=StringProperty(name="Run", description="If empty: the chosen recording", options=_ONCE),
    time_s=FloatProperty(name="Time (s)", description="Where to begin", min=0, options=_ONCE),
    camera=EnumProperty(name="View", items=CAMERAS, options=_ONCE),
)
class Review(BetweenRuns):
    """Play the recording in the viewport, with its sound and tags. Nothing is rendered, and your scene is kept"""

    bl_idname, bl_label = "affect_stage.review", "Review"

    def press(self, context: bpy.types.Context) -> None:
        from .viewer import Viewer

        if not (folder := Path(bpy.path.abspath(self.folder)) if self.folder else folder_in_hand()):
            raise InputError("No recording is chosen. Run a scene, or pick a run's folder.")
        playback = Playback(recording := Recording(folder.resolve()))
        stop_preview()
        sound = stage_properties(bpy.context).sound
        viewer = STATE.review = Viewer(bpy.context, recording, playback, sound=sound)
        STATE.last_recording = str(recording.folder)
        if not bpy.app.timers.is_registered(tick_review):
            bpy.app.timers.register(tick_review)
        viewer.seek(self.time_s)
        viewer.look_through(self.camera)
        SHOWN.changed()
        STATE.say(viewer.speakers.problem if sound else "")


class _DuringReview(Button):
    @classmethod
    def poll(cls, context: bpy.types.Context) -> bool:
        cls.poll_message_set("Press Review first")
        return STATE.review is not None


class CloseReview(_DuringReview):
    """Go back to your own scene. The tags are saved already"""

    bl_idname, bl_label = "affect_stage.close_review", "Close"

    def press(self, context: bpy.types.Context) -> None:
        stop_preview()
        STATE.say("")


class PlayReview(_DuringReview):
    """Play or pause, as the space bar does"""

    bl_idname, bl_label = "affect_stage.play_review", "Play"

    def press(self, context: bpy.types.Context) -> None:
        if STATE.review:
            STATE.review.play(not STATE.review.is_playing)


@with_properties(by=IntProperty(name="By", default=1, min=-1, max=1, options=_ONCE))
class JumpToTag(_DuringReview):
    """Go to the next tag, or to the one before"""

    bl_idname, bl_label = "affect_stage.jump_to_tag", "Jump to Tag"

    def press(self, context: bpy.types.Context) -> None:
        if STATE.review and (tag := STATE.review.tag_beside(self.by or 1)):
            SHOWN.pick(tag.id)
            STATE.review.seek(tag.time_s)
        elif STATE.review and self.by < 0:
            STATE.review.seek(0.0)


CLASSES = (Review, CloseReview, PlayReview, JumpToTag)
