"""The Sensors panel's values. They are kept for this computer, and not in the .blend."""

import time
from functools import lru_cache
from pathlib import Path
from typing import Any

import bpy
from bpy.props import BoolProperty, EnumProperty, IntProperty, StringProperty

from ..base.errors import AffectStageError
from ..sensors.choices import BODY_SOURCES, TITLES, VMC_PORT, Choices, load_choices
from ..sensors.microphone import microphone_names
from .panel_values import stage_properties
from .state import STATE


class Chosen:
    def __init__(self) -> None:
        self.message, self.is_error = "", False
        self._choices: Choices | None = None
        self._is_readable = True

    @property
    def choices(self) -> Choices:
        if self._choices is None:
            try:
                self._choices = load_choices()
            except AffectStageError as error:
                self._choices, self._is_readable = Choices(), False
                self.say(f"{error} Or delete it. Until then, choices are not remembered.", error=True)
        return self._choices

    def say(self, message: str, *, error: bool = False) -> None:
        self.message, self.is_error = message, error

    def save(self) -> None:
        """A file that could not be read is left as it is: it may be a later version's."""
        try:
            if self._is_readable:
                self.choices.save()
        except OSError as error:
            self.say(f"{error.filename}: cannot be written ({error.strerror}), so this is not remembered.", error=True)

    def forget(self) -> None:
        self._choices, self._is_readable, self.message = None, True, ""


CHOSEN = Chosen()
_BODIES = list(BODY_SOURCES)
_NAMES_KEPT_S = 20


def _kept(name: str) -> dict[str, Any]:
    def get(_: object) -> Any:
        value = getattr(CHOSEN.choices, name)
        return _BODIES.index(value) if name == "body" else value

    def put(_: object, value: Any) -> None:
        from .sensors import reconnect, reconnect_microphone

        if name == "file" and value:
            value = str(Path(bpy.path.abspath(value)).expanduser().resolve())
        value = _BODIES[value] if name == "body" else value
        if value != getattr(CHOSEN.choices, name):
            setattr(CHOSEN.choices, name, value)
            CHOSEN.save()
            if STATE.sensors or STATE.microphone:
                (reconnect_microphone if name.startswith("microphone") else reconnect)()

    return {"get": get, "set": put}


@lru_cache(maxsize=1)
def _microphones(_period: float) -> list[str]:
    """Blender asks at every key that is typed."""
    try:
        return microphone_names()
    except AffectStageError as error:
        CHOSEN.say(str(error), error=True)
        return []


def _agree(_: object, value: bool) -> None:
    STATE.agreed_by = stage_properties(bpy.context).participant if value else None


_PROPERTIES = {
    "body": EnumProperty(
        name="Body",
        description="What tracks the participant's body",
        items=[(name, TITLES[name], help, number) for number, (name, help) in enumerate(BODY_SOURCES.items())],
        **_kept("body"),
    ),
    "openvr": BoolProperty(
        name="OpenVR", description="Take head, controllers and body trackers from SteamVR too", **_kept("openvr")
    ),
    "vmc_port": IntProperty(
        name="Port", description="The UDP port to listen on", default=VMC_PORT, min=1, max=65_535, **_kept("vmc_port")
    ),
    "vmc_sender": StringProperty(
        name="Sender",
        description="The IPv4 address of the phone or computer that sends. If empty, only this computer is heard",
        **_kept("vmc_sender"),
    ),
    "address": StringProperty(
        name="Address", description="The name or IP address of the bridge's computer, or HOST:PORT", **_kept("address")
    ),
    "code": StringProperty(
        name="Code", description="The pairing code that the bridge was started with", **_kept("code")
    ),
    "file": StringProperty(name="File", description="A trace with a skeleton", subtype="FILE_PATH", **_kept("file")),
    "microphone": BoolProperty(
        name="Microphone",
        description="Measure loudness, pitch, pace and pauses. The sound is kept only if the participant agrees",
        **_kept("microphone"),
    ),
    "microphone_name": StringProperty(
        name="Input",
        description="Which microphone. If empty, the system's default",
        # Listing them takes long enough to freeze a headset.
        search=lambda _self, _context, _text: (
            [] if STATE.is_running else _microphones(time.monotonic() // _NAMES_KEPT_S)
        ),
        **_kept("microphone_name"),
    ),
    "voice_agreed": BoolProperty(
        name="Agrees to voice recording",
        description="This participant has agreed that their voice is recorded, and put in the video. For one run",
        get=lambda _: STATE.agreed_by == stage_properties(bpy.context).participant,
        set=_agree,
    ),
    "skeleton": BoolProperty(
        name="Show skeleton", description="Draw what the body sensor sees in the viewport", default=True
    ),
}
SensorProperties = type("AffectStageSensors", (bpy.types.PropertyGroup,), {"__annotations__": _PROPERTIES})
CLASSES = (SensorProperties,)
