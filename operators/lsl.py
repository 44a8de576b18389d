"""Lab Streaming Layer's switches and buttons. Once it is on, it stays on between runs."""

import time
from typing import Any

import bpy
from bpy.props import BoolProperty, StringProperty

from ..base.errors import InputError
from ..sensors.lsl.link import MAX_STREAMS, LslLink, stream_key
from .button import Button, with_properties
from .sensor_choices import CHOSEN
from .state import STATE, redraw_panels

_REDRAW_EVERY_S = 0.5


def send_marker(text: str) -> None:
    """Sends `text` on the marker stream, stamped now. It never waits, and does nothing while LSL is off."""
    if link := lsl_link():
        link.send_marker(time.perf_counter(), text)


def lsl_link() -> LslLink | None:
    """None while LSL is off."""
    choices = CHOSEN.choices
    if STATE.lsl and not (choices.lsl and STATE.lsl.network == choices.lsl_network):
        close_lsl()
    if choices.lsl and STATE.lsl is None:
        STATE.lsl = LslLink(choices.lsl_streams, network=choices.lsl_network)
        if not bpy.app.timers.is_registered(watch_lsl):
            bpy.app.timers.register(watch_lsl, persistent=True)
    return STATE.lsl


def close_lsl() -> None:
    link, STATE.lsl = STATE.lsl, None
    if link:
        link.close()


def watch_lsl() -> float | None:
    """It also opens the outlets as Blender starts, so that a lab's recorder finds them before the first run."""
    if (link := lsl_link()) is None:
        return None
    if STATE.live is None:
        link.keep_samples(False)  # A run that failed has not said so itself.
        redraw_panels()
    return _REDRAW_EVERY_S


def _kept(name: str) -> dict[str, Any]:
    def put(_: object, value: bool) -> None:
        setattr(CHOSEN.choices, name, value)
        CHOSEN.save()
        lsl_link()

    return {"get": lambda _: getattr(CHOSEN.choices, name), "set": put}


@with_properties(stream=StringProperty(name="Stream", options={"SKIP_SAVE"}))
class RecordStream(Button):
    """Record this stream with every run, and offer its values to the scene. Press again to leave it out"""

    bl_idname, bl_label = "affect_stage.record_stream", "Record Stream"

    def press(self, context: bpy.types.Context) -> None:
        chosen = CHOSEN.choices.lsl_streams
        if same := [name for name in chosen if stream_key(name) == stream_key(self.stream)]:
            chosen.remove(same[0])
        elif not stream_key(self.stream):
            raise InputError(f"The LSL stream {self.stream[:60]!r} has no letter or digit. Rename it in its program.")
        elif len(chosen) >= MAX_STREAMS:
            raise InputError(f"At most {MAX_STREAMS} LSL streams are recorded. Leave one out.")
        else:
            chosen.append(self.stream)
        CHOSEN.save()
        if link := lsl_link():
            link.record(chosen)


_PROPERTIES = {
    "is_on": BoolProperty(
        name="Use LSL", description="Send markers and PAD, and record the streams that are ticked", **_kept("lsl")
    ),
    "network": BoolProperty(
        name="Network",
        description="Look for streams on other computers, and let them find ours. LSL has no passwords or encryption",
        **_kept("lsl_network"),
    ),
}
LslProperties = type("AffectStageLsl", (bpy.types.PropertyGroup,), {"__annotations__": _PROPERTIES})
CLASSES = (LslProperties, RecordStream)


def register() -> None:
    bpy.types.WindowManager.affect_stage_lsl = bpy.props.PointerProperty(type=LslProperties)
    if not bpy.app.background:
        bpy.app.timers.register(watch_lsl, persistent=True)


def unregister() -> None:
    close_lsl()
    if bpy.app.timers.is_registered(watch_lsl):
        bpy.app.timers.unregister(watch_lsl)
    del bpy.types.WindowManager.affect_stage_lsl
