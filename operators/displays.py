"""What the live loop asks of a display, and the two displays on a flat screen."""

from collections.abc import Callable
from typing import NamedTuple, Protocol

import bpy

from ..base.geometry import Vec3, ease, mix
from ..base.intent import HapticCue
from ..base.observation import Head, Observation
from ..base.pointing import Pointing, Ray
from ..base.surroundings import Surroundings
from ..scenes.definition import Layout
from ..sensors.desktop import DesktopWalker
from ..sensors.mouse_hand import MouseHand
from ..sensors.play_area import PlayArea, on_the_floor
from ..stage.cameras import head_matrix
from ..stage.teleport_marker import TeleportMarker
from ..stage.viewport import Viewport
from .mouse import Mouse

_HELD_KEYS = {
    "W": "forward", "UP_ARROW": "forward", "S": "back", "DOWN_ARROW": "back", "A": "left", "D": "right",
    "LEFT_ARROW": "turn_left", "Q": "turn_left", "RIGHT_ARROW": "turn_right", "E": "turn_right",
    "LEFT_SHIFT": "run", "RIGHTMOUSE": "look",
}  # fmt: skip
_TRIGGER_KEYS = ("LEFTMOUSE", "SPACE", "RET")
_TELEPORT_KEYS = ("T", "MIDDLEMOUSE")
_CAMERA_LAG_S = 0.05


class Venue(NamedTuple):
    """What a display needs of the scene that it shows."""

    layout: Layout
    collection: bpy.types.Collection
    may_teleport_to: Callable[[float, float], bool] = lambda _x, _y: False
    note: Callable[[str, str], None] = lambda _event, _detail: None
    recentre_sensors: Callable[[], None] = lambda: None
    offers_teleports: Callable[[], bool] = lambda: False
    surroundings: Callable[[], Surroundings | None] = lambda: None
    shows_controllers: bool = True

    def allows(self, x: float, y: float) -> bool:
        """A teleport."""
        return self.offers_teleports() and self.layout.may_stand_at(x, y) and self.may_teleport_to(x, y)


class Display(Protocol):
    name: str

    @property
    def room(self) -> PlayArea | None:
        """Where a headset's room lies in the scene."""

    @property
    def is_settling(self) -> bool:
        """The room has just been moved, and the last sample lacks a head for that reason alone."""

    def sample(self, now_s: float, seconds: float) -> Observation | None:
        """None while it is still starting. Raises an AffectStageError once it cannot go on."""

    def follow(self, head: Head | None, slip: tuple[float, float]) -> Head | None:
        """Shows the scene from the participant's head, from which `slip` has been taken. Gives the view."""

    def handle(self, event: bpy.types.Event) -> bool:
        """True if it has used the event."""

    def pointing(self) -> Pointing:
        """Asked after `sample` and `follow`, in each frame in which a page is shown."""

    def enter(self, venue: Venue) -> None:
        """Goes on to another scene, with the participant at its start."""

    def recentre(self) -> None: ...

    def calibrate_floor(self, eye_height_m: float) -> None: ...

    def buzz(self, cue: HapticCue, now_s: float) -> None: ...

    def close(self) -> None: ...


def _walker_in(layout: Layout, eye_height_m: float) -> DesktopWalker:
    return DesktopWalker(layout.start, eye_height_m, layout.radius_m, layout.least_y, layout.pitch_deg)


class DesktopDisplay:
    name = "desktop"
    room, is_settling = None, False

    def __init__(self, viewport: Viewport, venue: Venue, eye_height_m: float) -> None:
        self._viewport, self._venue = viewport, venue
        self._walker = _walker_in(venue.layout, eye_height_m)
        self._mouse = 0, 0
        self._pointer = Mouse(viewport)
        self._hand, self._marker, self._is_aiming = MouseHand(), TeleportMarker(venue.collection), False

    def sample(self, now_s: float, seconds: float) -> Observation:
        if (around := self._venue.surroundings()) is None:
            return self._walker.sample(seconds)
        ray = self._pointer.ray()
        self._teleport(ray)
        return self._hand.added_to(self._walker.sample(seconds, around.may_walk_to), ray, around, seconds)

    def follow(self, head: Head | None, slip: tuple[float, float]) -> Head | None:
        if head:
            self._viewport.look_from(head_matrix(head))
        self._pointer.follow(head)
        return head

    def pointing(self) -> Pointing:
        return self._pointer.pointing()

    def handle(self, event: bpy.types.Event) -> bool:
        walker, key = self._walker, event.type
        (last_x, last_y), self._mouse = self._mouse, (event.mouse_x, event.mouse_y)
        if self._pointer.takes(event, self._viewport.is_under):
            return True
        if self._venue.surroundings() and self._handles_things(event):
            return True
        if key == "WINDOW_DEACTIVATE":
            walker.held.clear()
        elif key in ("MOUSEMOVE", "INBETWEEN_MOUSEMOVE") and "look" in walker.held:
            walker.look(event.mouse_x - last_x, event.mouse_y - last_y)
            return True
        elif event.value == "RELEASE" and _HELD_KEYS.get(key) in walker.held:
            walker.held.remove(_HELD_KEYS[key])
            return True
        elif event.value == "PRESS" and key == "ESC":
            walker.stop()
            return True
        if event.value != "PRESS" or event.ctrl or event.alt or event.oskey or not self._viewport.is_under(event):
            return False
        if key in _HELD_KEYS:
            walker.held.add(_HELD_KEYS[key])
        elif key in _TRIGGER_KEYS and not event.is_repeat:
            walker.pull_trigger()
        elif key == "F" and not event.is_repeat:
            walker.swing()
        return key in (*_HELD_KEYS, *_TRIGGER_KEYS, "F")

    def enter(self, venue: Venue) -> None:
        self._venue, self._hand, self._is_aiming = venue, MouseHand(), False
        self._marker.enter(venue.collection)
        self._walker = _walker_in(venue.layout, self._walker.eye_height_m)

    def recentre(self) -> None:
        self._walker.put_at(self._venue.layout.start)

    def calibrate_floor(self, eye_height_m: float) -> None:
        self._walker.eye_height_m = eye_height_m

    def buzz(self, cue: HapticCue, now_s: float) -> None:
        """A mouse has nothing to buzz with."""

    def close(self) -> None:
        """The viewport is given back by whoever borrowed it."""

    def _handles_things(self, event: bpy.types.Event) -> bool:
        """The left button is a trigger that can be held, and T or the middle button aims a teleport."""
        if event.type == "WINDOW_DEACTIVATE":
            self._hand.press(is_down=False)
            self._is_aiming = False
        if event.type not in ("LEFTMOUSE", *_TELEPORT_KEYS) or event.value not in ("PRESS", "RELEASE"):
            return False
        is_down, was_down = event.value == "PRESS", self._hand.is_down if event.type == "LEFTMOUSE" else self._is_aiming
        if not (self._viewport.is_under(event) if is_down else was_down):
            return False
        if event.type == "LEFTMOUSE":
            self._hand.press(is_down=is_down)
        else:
            self._is_aiming = is_down
            self._aim(self._pointer.ray())
        return True

    def _teleport(self, ray: Ray | None) -> None:
        if self._is_aiming:
            self._aim(ray)
            return
        if self._marker.target:
            self._walker.jump_to(*self._marker.target)
        self._marker.show(None, is_allowed=False)

    def _aim(self, ray: Ray | None) -> None:
        spot = on_the_floor(ray.origin, ray.direction) if ray and self._venue.offers_teleports() else None
        self._marker.show(spot, is_allowed=bool(spot and self._venue.allows(*spot)))


class ScreenDisplay(DesktopDisplay):
    """A sensor gives head and hands, and the camera goes where the head does. Mouse and keys only turn the camera."""

    name = "screen"

    def __init__(self, viewport: Viewport, venue: Venue, eye_height_m: float) -> None:
        super().__init__(viewport, venue, eye_height_m)
        self._angles: Vec3 | None = None
        self._position: Vec3 = (*venue.layout.start[:2], eye_height_m)
        self._seconds = 0.0

    def sample(self, now_s: float, seconds: float) -> Observation:
        keys = self._walker.sample(seconds)
        self._angles, self._seconds = keys.head and keys.head.angles, seconds
        return Observation(right_trigger=keys.right_trigger, teleported=keys.teleported, stop=keys.stop)

    def _handles_things(self, event: bpy.types.Event) -> bool:
        return False

    def follow(self, head: Head | None, slip: tuple[float, float]) -> Head | None:
        if head:  # Eased, since a sensor has a third of the screen's frames.
            self._position = mix(self._position, head.position, ease(0.0, 1.0, self._seconds, _CAMERA_LAG_S))
        return super().follow(Head(self._position, self._angles), slip)

    def enter(self, venue: Venue) -> None:
        super().enter(venue)
        self._position = (*venue.layout.start[:2], self._walker.eye_height_m)

    def recentre(self) -> None:
        super().recentre()
        self._venue.recentre_sensors()
