"""Starts, ticks and stops the preview."""

import bpy

from ...base.errors import AffectStageError
from ..button import BetweenRuns
from ..state import STATE, redraw_panels

_FRAME_S = 1 / 30


def start_preview(context: bpy.types.Context) -> None:
    from .stand import Stand

    stop_preview()
    STATE.preview = Stand(context)
    STATE.say("")
    if tick_preview() and not bpy.app.timers.is_registered(tick_preview):
        bpy.app.timers.register(tick_preview)


def stop_preview(*, remove_stage: bool = True) -> None:
    """And a review, which borrows the viewport in the same way."""
    borrower, STATE.preview, STATE.review = STATE.preview or STATE.review, None, None
    if borrower:
        borrower.close(remove_stage=remove_stage)


def tick_preview() -> float | None:
    stand = STATE.preview
    if stand is None:
        return None
    playing = stand.playing
    try:
        if stand.was_left:
            stop_preview()
            return None
        stand.frame(bpy.context)
    except (AffectStageError, OSError, ReferenceError) as error:
        stop_preview()
        STATE.say(f"The preview stopped. {error}", error=True)
        return None
    except BaseException:
        stop_preview()
        raise
    if stand.playing != playing:
        redraw_panels()
    return _FRAME_S


class Preview(BetweenRuns):
    """Play the selected clip, or the mood on the sliders, on the chosen avatar. Press again for your own scene"""

    bl_idname, bl_label = "affect_stage.preview", "Preview"

    def press(self, context: bpy.types.Context) -> None:
        if STATE.preview:
            stop_preview()
        else:
            start_preview(context)


CLASSES = (Preview,)
