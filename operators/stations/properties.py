"""The values of the Affect Stations tab. They are for this sitting, and are not saved."""

from collections.abc import Callable
from typing import Any

import bpy
from bpy.props import BoolProperty, EnumProperty, FloatVectorProperty, IntProperty, StringProperty

from ...base.errors import AffectStageError
from ...link.codes import DEFAULT_PORT
from ...link.pose_weights import MODES
from ..field_properties import kept_items
from ..sensor_choices import CHOSEN
from ..state import STATE

EVERYONE = "everyone"


def station_properties(context: bpy.types.Context | None = None) -> Any:
    return (context or bpy.context).window_manager.affect_stage_stations


def microphone_for(chosen: Any) -> str | None:
    return CHOSEN.choices.microphone_name if chosen.voice else None


def avatars_on_stage() -> list[str]:
    setup = STATE.live.setup if STATE.live else STATE.station.station.setup if STATE.station else None
    return [role.avatar for role in setup.layout.roles] if setup else []


def _avatars(*first: str) -> Callable[[object, object], list[tuple[Any, ...]]]:
    def items(_group: object, _context: object) -> list[tuple[Any, ...]]:
        names = [*first, *avatars_on_stage()] or ["nobody"]
        return kept_items(*((name, name.replace("_", " ").capitalize(), "") for name in names))

    return items


def _place_among(key: str, *first: str) -> dict[str, Any]:
    """The cast may be smaller in the next scene."""
    return {
        "items": _avatars(*first),
        "get": lambda group: min(group.get(key, 0), max(0, len(first) + len(avatars_on_stage()) - 1)),
        "set": lambda group, place: group.__setitem__(key, place),
    }


def _voice_changed(chosen: Any, _: object) -> None:
    if STATE.host:
        STATE.host.use_sound(microphone_for(chosen), headphones=chosen.voice)


def _share_camera(chosen: Any, is_shared: bool) -> None:
    if STATE.host:
        STATE.host.share_camera(chosen.camera_number - 1 if is_shared else None)


def _devices_changed(chosen: Any, _: object) -> None:
    try:
        if STATE.station:
            STATE.station.use_devices(chosen)
    except (AffectStageError, OSError) as error:
        STATE.say(str(error), error=True)


_PROPERTIES = {
    "network": BoolProperty(
        name="Network", description="Let other computers join. If not, only programs on this computer can"
    ),
    "port": IntProperty(name="Port", description="The UDP port to listen on", default=DEFAULT_PORT, min=1, max=65_535),
    "voice": BoolProperty(
        name="Voice",
        description="Speak and listen, through the input chosen under Sensors and the default output",
        default=True,
        update=_voice_changed,
    ),
    "camera": BoolProperty(
        name="Agrees to the camera",
        description="The trainee has agreed that puppeteers and coaches see their webcam. It is never recorded",
        get=lambda _: bool(STATE.host and STATE.host.shares_camera),
        set=_share_camera,
    ),
    "camera_number": IntProperty(
        name="Camera",
        description="Which webcam, if there are several",
        default=1,
        min=1,
        max=9,
        update=lambda chosen, _: _share_camera(chosen, chosen.camera),
    ),
    "address": StringProperty(
        name="Address", description="The trainee's computer, as its panel shows it. If empty, this computer"
    ),
    "code": StringProperty(name="Code", description="From the trainee's panel. It decides this station's role"),
    "view": EnumProperty(
        name="View",
        description="Where the scene is seen from. V changes it",
        items=[
            ("eyes", "Trainee's Eyes", "What the trainee sees"),
            ("room", "Room", "From a corner, with the trainee"),
        ],
    ),
    "mode": EnumProperty(
        name="Blend",
        description="How micro-poses are mixed",
        items=[(name, *help.split(": ")) for name, help in MODES.items()],
        default="two",
    ),
    "gamepad": BoolProperty(name="Gamepad", description="Play with a gamepad too", update=_devices_changed),
    "body": BoolProperty(
        name="Body",
        description="Pick poses with your head and hands, as the sensors see them. Sit at rest as you tick it",
        update=_devices_changed,
    ),
    "puppeteer": StringProperty(
        name="Puppeteer",
        description="Your initials, under which this computer remembers your calibration",
        maxlen=40,
        update=_devices_changed,
    ),
    "voice_agreed": BoolProperty(
        name="Record my voice",
        description="You agree that what you say as a character is recorded, and put in the video",
    ),
    "who": EnumProperty(name="Who", description="Whose mood to steer", **_place_among("who", EVERYONE)),
    "mood": FloatVectorProperty(name="Mood", description="Pleasure, arousal and dominance", min=-1, max=1, step=5),
    "speaks_to": EnumProperty(
        name="Speak to",
        description="Who hears you. Nobody else does, and it is not recorded. Or hold T or P",
        items=[("nobody", "Nobody", ""), ("trainee", "Trainee", ""), ("puppeteers", "Puppeteers", "")],
    ),
    "comment": StringProperty(name="Comment", description="It goes with your next tag", maxlen=1000),
    "vmc_address": StringProperty(
        name="To", description="The VMC receiver's computer, or HOST:PORT. If empty, port 39539 of this computer"
    ),
    "vmc_avatar": EnumProperty(
        name="Character", description="Whose pose and face to send", **_place_among("vmc_avatar")
    ),
}
StationProperties = type("AffectStageStations", (bpy.types.PropertyGroup,), {"__annotations__": _PROPERTIES})
CLASSES = (StationProperties,)
