"""The display for VR: it starts Blender's session, places the room in the scene, and samples head and hands."""

import math
import time
from contextlib import suppress

import bpy
from mathutils import Vector

from ..base.errors import AffectStageError
from ..base.geometry import Vec3, direction, yaw_towards
from ..base.intent import HapticCue
from ..base.observation import Head, Observation
from ..base.pointing import Pointing, Ray
from ..sensors import openxr
from ..sensors.openxr import HANDS, SessionState
from ..sensors.play_area import PlayArea, landing
from ..sensors.watchdog import FreezeWatch
from ..stage.teleport_marker import TeleportMarker
from ..stage.viewport import Viewport
from .displays import Venue

_START_PATIENCE_S, _SETTLING_S = 60.0, 2.0
_LOWEST_HEAD_M = 0.4
"""A first pose below this means that the runtime knows no floor."""
_NO_HEADSET = "VR did not start. Connect and wake the headset, start its OpenXR runtime, and close other VR programs."


class HeadsetDisplay:
    name = "vr"

    def __init__(self, viewport: Viewport, venue: Venue, eye_height_m: float) -> None:
        self._viewport, self._venue, self._eye_height_m, layout = viewport, venue, eye_height_m, venue.layout
        self._marker = TeleportMarker(venue.collection)
        self._asked_at_s: float | None = None
        self._asked_old_session_to_end = self._has_run = self._moved = False
        self._in_room: Head | None = None
        self._stale: Head | None = None
        self._last_read: Head | None = None
        self._watches = {part: FreezeWatch() for part in ("head", *HANDS)}
        self._buzzing: dict[str, tuple[float, float]] = {}
        self._slip = self._drawn_slip = 0.0, 0.0
        """How far the scene has gone along with a walk that it does not map: as asked for, and as last drawn."""
        self._last_drawn: Head | None = None
        self._moved_s = 0.0
        self._tracked: tuple[str, ...] = ()
        self._area = PlayArea((layout.start[0], layout.start[1], 0.0), layout.start[2])
        self._move(self._area)

    @property
    def room(self) -> PlayArea:
        return self._area

    @property
    def is_settling(self) -> bool:
        return self._stale is not None and time.perf_counter() - self._moved_s < _SETTLING_S

    def sample(self, now_s: float, seconds: float) -> Observation | None:
        self._tracked = ()
        if not self._is_up(now_s):
            return None
        state = SessionState()
        if (head := state.head()) != self._last_drawn:
            self._last_drawn, self._drawn_slip = head, self._slip
        self._last_read = head
        if self._base_pose() != self._our_base_pose:
            self._go_to_landmark()
        # Blender learns of a move of the room only when it next draws. Until then the pose is an old one.
        if head is None or head == self._stale:
            return Observation() if self._in_room else None
        self._stale, head = None, head._replace(position=self._unslipped(head.position))
        first, self._in_room = self._in_room is None, self._area.to_room(head)
        if first:
            self.recentre()
            if head.position[2] < _LOWEST_HEAD_M:
                self.calibrate_floor(self._eye_height_m)
            return None
        left, right = (self._hand(state, hand, now_s) for hand in HANDS)
        triggers = state.pressed("trigger", "left"), state.pressed("trigger", "right")
        frozen = self._watches["head"].is_frozen(head.position, now_s)
        found = Observation(
            None if frozen else head,
            left,
            right,
            *triggers,
            self._moved,
            stop=any(state.pressed("stop", hand) > 0.5 for hand in HANDS),
            grips=tuple(at and state.grip_angles(hand) for hand, at in zip(HANDS, (left, right), strict=True)),
        )
        self._moved = False
        self._tracked = tuple(part for part, at in zip(("head", *HANDS), found[:3], strict=True) if at)
        self._teleport(state, [hand for hand, at in zip(HANDS, (left, right), strict=True) if at and not frozen])
        for hand, (until_s, strength) in list(self._buzzing.items()):
            state.buzz(hand, strength)
            if now_s >= until_s:
                del self._buzzing[hand]
        return found

    def follow(self, head: Head | None, slip: tuple[float, float]) -> Head | None:
        if slip != self._slip:
            self._slip = slip
            self._move(self._area)
        return head

    def handle(self, event: bpy.types.Event) -> bool:
        return False

    def pointing(self) -> Pointing:
        head = self._last_read
        if head is None or head.angles is None or "head" not in self._tracked:
            return Pointing()
        rays = tuple(Ray(hand, *SessionState().aim(hand)) for hand in HANDS if hand in self._tracked)
        return Pointing(head, rays or (Ray("head", head.position, direction(*head.angles[:2])),))

    def enter(self, venue: Venue) -> None:
        self._venue, self._slip, self._buzzing = venue, (0.0, 0.0), {}
        self._marker.enter(venue.collection)
        self._move(self._area.putting(self._in_room, *venue.layout.start) if self._in_room else self._area)

    def recentre(self) -> None:
        if self._in_room:
            self._move(self._area.putting(self._in_room, *self._venue.layout.start))
            self._venue.note("recentre", "")

    def calibrate_floor(self, eye_height_m: float) -> None:
        if self._in_room:
            self._move(self._area.with_eye_height(self._in_room, eye_height_m))
            self._venue.note(
                "calibrate_floor", f"eyes at {eye_height_m:.2f} m, floor moved by {self._area.origin[2]:.3f} m"
            )

    def buzz(self, cue: HapticCue, now_s: float) -> None:
        self._buzzing[cue.hand] = now_s + cue.seconds, cue.strength

    def close(self) -> None:
        if self._asked_at_s is not None and not openxr.is_gone():
            with suppress(RuntimeError):
                self._toggle()

    def _toggle(self) -> None:
        with self._viewport.as_context():
            openxr.toggle_session()

    def _is_up(self, now_s: float) -> bool:
        if self._asked_at_s is None:
            # Actions can be added only as a session starts, so one that is already running has to end first.
            if not openxr.is_gone():
                if openxr.is_running() and not self._asked_old_session_to_end:
                    self._asked_old_session_to_end = True
                    self._toggle()
                return False
            self._asked_at_s = now_s
            try:
                self._toggle()
            except RuntimeError as error:
                raise AffectStageError(f"{_NO_HEADSET} ({' '.join(str(error).split())})") from None
        if openxr.is_running():
            self._has_run = True
            return True
        if self._has_run:
            raise AffectStageError("The VR session ended, so the run was stopped.")
        if openxr.is_gone() or now_s - self._asked_at_s > _START_PATIENCE_S:
            raise AffectStageError(_NO_HEADSET)
        return False

    def _hand(self, state: SessionState, hand: str, now_s: float) -> Vec3 | None:
        position = self._unslipped(read := state.grip(hand))
        # A controller that has never been seen is reported at the room's origin.
        unseen = not any(read) or math.dist(position, self._area.origin) < 1e-3
        return None if unseen or self._watches[hand].is_frozen(position, now_s) else position

    def _unslipped(self, position: Vec3) -> Vec3:
        return position[0] + self._drawn_slip[0], position[1] + self._drawn_slip[1], position[2]

    def _teleport(self, state: SessionState, tracked_hands: list[str]) -> None:
        aiming = next((hand for hand in tracked_hands if state.pressed("teleport", hand) > 0.5), None)
        if aiming:
            spot = landing(*state.aim(aiming))
            self._marker.show(spot if self._venue.offers_teleports() else None, is_allowed=self._venue.allows(*spot))
            return
        if self._marker.target and tracked_hands and self._in_room:
            self._move(self._area.putting(self._in_room, *self._marker.target))
        self._marker.show(None, is_allowed=False)

    def _go_to_landmark(self) -> None:
        """VR Scene Inspection has set the base pose. The participant is stood there, with their feet on the floor."""
        settings = bpy.context.window_manager.xr_session_settings
        anchors = {"OBJECT": settings.base_pose_object, "SCENE_CAMERA": self._viewport.window.scene.camera}
        (x, y, _), yaw = settings.base_pose_location, math.degrees(settings.base_pose_angle)
        if anchor := anchors.get(settings.base_pose_type):
            x, y, _ = anchor.matrix_world.translation
            ahead = anchor.matrix_world.to_3x3() @ Vector((0, 0, -1) if anchor.type == "CAMERA" else (0, 1, 0))
            yaw = yaw_towards(ahead.x, ahead.y)
        if self._in_room and (anchor or settings.base_pose_type == "CUSTOM"):
            self._move(self._area.putting(self._in_room, x, y, yaw))
            self._venue.note("landmark", f"x {x:.2f}, y {y:.2f}")
        else:
            self._move(self._area)

    def _move(self, area: PlayArea) -> None:
        if math.dist(area.origin, self._area.origin) > 1e-3 or abs(area.yaw_deg - self._area.yaw_deg) > 0.01:
            self._stale, self._moved, self._moved_s = self._last_read, True, time.perf_counter()
        self._area = area
        settings = bpy.context.window_manager.xr_session_settings
        settings.show_controllers = self._venue.shows_controllers
        settings.base_pose_type, settings.base_scale = "CUSTOM", 1.0
        settings.base_pose_location = Vector(area.origin) - Vector((*self._slip, 0.0))
        settings.base_pose_angle = math.radians(area.yaw_deg)
        self._our_base_pose = self._base_pose()

    @staticmethod
    def _base_pose() -> tuple[object, ...]:
        settings = bpy.context.window_manager.xr_session_settings
        return settings.base_pose_type, settings.base_pose_location[:], settings.base_pose_angle, settings.base_scale
