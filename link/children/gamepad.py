"""Reads a gamepad through pygame's SDL, which gives every make the same layout."""

import asyncio
import os
from typing import Any

from ...base.packages import require
from .main import Parent

_BUTTONS = {
    **{"A": "a", "B": "b", "X": "x", "Y": "y", "BACK": "back", "LEFTSHOULDER": "previous", "RIGHTSHOULDER": "next"},
    **{f"DPAD_{way}": way.lower() for way in ("UP", "DOWN", "LEFT", "RIGHT")},
}
_AXES = {"LEFTX": 1, "LEFTY": -1, "RIGHTX": 1, "RIGHTY": -1, "TRIGGERRIGHT": 1}
_EVERY_S, _RETRY_S = 1 / 120, 0.5


async def run(parent: Parent) -> None:
    os.environ |= {"SDL_VIDEODRIVER": "dummy", "SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS": "1"}
    pygame, controllers = require("pygame", "pygame-ce"), require("pygame._sdl2.controller", "pygame-ce")
    pygame.display.init()
    controllers.init()
    while True:
        pygame.event.get()
        if found := [number for number in range(controllers.get_count()) if controllers.is_controller(number)]:
            await _read(parent, pygame, controllers.Controller(found[0]))
        parent.say("fault", "No gamepad is found. Plug one in.")
        await asyncio.sleep(_RETRY_S)


async def _read(parent: Parent, pygame: Any, pad: Any) -> None:
    """Presses are events, so that a slow frame loses none."""
    names, told = {getattr(pygame, f"CONTROLLER_BUTTON_{button}"): name for button, name in _BUTTONS.items()}, None
    while True:
        for event in pygame.event.get():
            if event.type == pygame.CONTROLLERBUTTONDOWN and event.button in names:
                parent.say("press", names[event.button])
        if not pad.attached():
            return
        axes = [
            round(sign * pad.get_axis(getattr(pygame, f"CONTROLLER_AXIS_{axis}")) / 32_768, 2)
            for axis, sign in _AXES.items()
        ]
        if axes != told:
            parent.say("axes", *(told := axes))
        await asyncio.sleep(_EVERY_S)
