"""A station's keys and mouse, while the pointer is over the picture."""

import bpy

from ...base.errors import AffectStageError
from ...link.controls import Controls, within_reach
from ...link.roles import COACH, PUPPETEER
from ...link.station import Station
from ...stage.viewport import Viewport
from ..properties import TAG_KEYS
from .properties import station_properties

POSE_KEYS, BEHAVIOUR_KEYS = "QWERTYUIOP", "ASDFGHJKL"
_ARROWS = {"UP_ARROW": (0, 1), "DOWN_ARROW": (0, -1), "LEFT_ARROW": (-1, 0), "RIGHT_ARROW": (1, 0)}
_PRIVATELY = {"T": "trainee", "P": "puppeteers"}
_HELD = {PUPPETEER: ("LEFTMOUSE", "RIGHTMOUSE", "SPACE", *_ARROWS), COACH: tuple(_PRIVATELY)}
_PIXELS_TO_THE_EDGE = 120


class Keys:
    def __init__(self, station: Station, controls: Controls, viewport: Viewport) -> None:
        self._station, self._controls, self._viewport = station, controls, viewport
        self._held: set[str] = set()
        self._mouse = 0, 0

    @property
    def speaks_to(self) -> str:
        return next((whom for key, whom in _PRIVATELY.items() if key in self._held), "")

    def take(self, event: bpy.types.Event) -> bool:
        """True if it has used the event."""
        key, (last_x, last_y), self._mouse = event.type, self._mouse, (event.mouse_x, event.mouse_y)
        if key in ("MOUSEMOVE", "INBETWEEN_MOUSEMOVE"):
            return self._drag(
                (event.mouse_x - last_x) / _PIXELS_TO_THE_EDGE, (event.mouse_y - last_y) / _PIXELS_TO_THE_EDGE
            )
        if key == "WINDOW_DEACTIVATE":
            for held in list(self._held):
                self._hold(held, False)
        elif event.value == "RELEASE" and key in self._held:
            self._hold(key, False)
            return True
        elif event.value == "PRESS" and not (event.ctrl or event.alt or event.oskey) and self._viewport.is_under(event):
            if key in _HELD.get(self._station.role, ()):
                self._hold(key, True)
            elif key in TAG_KEYS and self._station.role == COACH:
                return False  # They tag, as in a review.
            elif not event.is_repeat:
                self._press(key, is_back=event.shift)
            return True  # Blender's own keys would move or delete the stage.
        return False

    def _press(self, key: str, *, is_back: bool) -> None:
        controls, chosen = self._controls, station_properties()
        try:
            if key == "V":
                chosen.view = "room" if chosen.view == "eyes" else "eyes"
            elif key == "N" and (area := self._viewport.area):
                area.spaces.active.show_region_ui ^= True
            elif self._station.role != PUPPETEER:
                return
            elif key in TAG_KEYS:
                controls.take(TAG_KEYS.index(key))
            elif key == "TAB":
                controls.take_next(-1 if is_back else 1)
            elif key in ("ZERO", "ESC"):
                controls.hand_back()
            elif key in set(POSE_KEYS):
                controls.strike_pose(POSE_KEYS.index(key))
            elif key in set(BEHAVIOUR_KEYS):
                controls.act(BEHAVIOUR_KEYS.index(key))
        except AffectStageError as error:
            self._station.advice = str(error)

    def _hold(self, key: str, is_down: bool) -> None:
        self._held = self._held | {key} if is_down else self._held - {key}
        self._controls.is_flapping = "SPACE" in self._held
        if key in _ARROWS or key == "RIGHTMOUSE":
            ways = [way for arrow, way in _ARROWS.items() if arrow in self._held]
            self._controls.face = within_reach(sum(x for x, _ in ways), sum(y for _, y in ways))

    def _drag(self, right: float, up: float) -> bool:
        controls = self._controls
        if "LEFTMOUSE" in self._held:
            controls.point = within_reach(controls.point[0] + right, controls.point[1] + up)
        if "RIGHTMOUSE" in self._held:
            controls.face = within_reach(controls.face[0] + right, controls.face[1] + up)
        return bool(self._held & {"LEFTMOUSE", "RIGHTMOUSE"})
