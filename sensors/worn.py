"""What OpenVR tracks, as parts of the participant in the scene."""

import math

from ..base.geometry import Vec3, turned, wrap_deg
from ..base.observation import Head, Observation
from .frames import Device, PoseFrame
from .play_area import PlayArea

TRACKER_PLACES = ("hips", "left foot", "right foot")
_BRIDGED_S = 0.25
_APART_M, _APART_DEG, _APART_S = 0.15, 15.0, 1.0
_FEET_BELOW, _HIPS_BETWEEN, _WORN_WITHIN_M = 0.25, (0.45, 0.75), 0.6
"""Shares of the head's height, and metres from under it."""


class WornDevices:
    def __init__(self) -> None:
        self.places: dict[str, str] = {}
        """The serial number of the tracker on each of TRACKER_PLACES."""
        self._latest: dict[str, tuple[float, Device]] = {}
        self._stop = False
        self._own_room: PlayArea | None = None
        self._agreed_s = math.inf

    def take(self, frame: PoseFrame) -> None:
        for device in frame.devices:
            self._latest[device.serial if device.role == "tracker" else device.role] = frame.time_s, device
            self._stop |= device.stop
        if len(self.places) < len(TRACKER_PLACES) and (head := self.head(frame.time_s)):
            self._place_trackers(frame, head)

    def head(self, now_s: float) -> Head | None:
        device = self._fresh("head", now_s)
        return device and Head(device.position, device.angles)

    def parts(self, now_s: float) -> list[str]:
        """What is tracked now, in words."""
        names = {"head": "head", "left": "left hand", "right": "right hand"}
        names |= {serial: place for place, serial in self.places.items()}
        return [
            names.get(name, f"unplaced {name}") for name, (seen_s, _) in self._latest.items() if now_s - seen_s < 1.0
        ]

    def recentre(self) -> None:
        self.places, self._own_room, self._stop = {}, None, False

    def observe(self, now_s: float, headset: Head | None, room: PlayArea | None, start: Vec3) -> Observation:
        """`room` is the headset's. Under SteamVR it is OpenVR's too; where the heads show otherwise, they decide."""
        head = self.head(now_s)
        if head and room is None and self._own_room is None:
            self._own_room = PlayArea((0.0, 0.0, 0.0), 0.0).putting(head, *start)
        if (area := self._own_room or room) is None:
            return Observation()
        if head and headset and headset.angles:
            area = self._checked(area, head, headset.position, headset.angles[0], now_s)
        hands = [self._fresh(side, now_s) for side in ("left", "right")]
        trackers = (self._fresh(self.places.get(place, ""), now_s) for place in TRACKER_PLACES)
        left, right = (hand and area.to_scene(hand.position) for hand in hands)
        stop, self._stop = self._stop, False
        return Observation(
            head and Head(area.to_scene(head.position), head.angles and area.angles_in_scene(head.angles)),
            left,
            right,
            hands[0].trigger if hands[0] else 0.0,
            hands[1].trigger if hands[1] else 0.0,
            stop=stop,
            grips=tuple(hand and area.angles_in_scene(hand.angles) for hand in hands),
            trackers=tuple(tracker and area.to_scene(tracker.position) for tracker in trackers),
        )

    def _fresh(self, name: str, now_s: float) -> Device | None:
        seen_s, device = self._latest.get(name, (-math.inf, None))
        return device if now_s - seen_s <= _BRIDGED_S else None

    def _checked(self, area: PlayArea, head: Head, position: Vec3, yaw_deg: float, now_s: float) -> PlayArea:
        off_deg = abs(wrap_deg((head.angles or (0.0,))[0] + area.yaw_deg - yaw_deg))
        if math.dist(area.to_scene(head.position), position) < _APART_M and off_deg < _APART_DEG:
            self._agreed_s = now_s
        elif not 0.0 <= now_s - self._agreed_s < _APART_S:
            area = self._own_room = area.putting(head, *position[:2], yaw_deg).with_eye_height(head, position[2])
            self._agreed_s = now_s
        return area

    def _place_trackers(self, frame: PoseFrame, head: Head) -> None:
        """By where each one is on a person who stands."""
        (x, y, height), yaw = head.position, (head.angles or (0.0,))[0]
        feet = []
        for _, serial, (at_x, at_y, at_z), *_ in (one for one in frame.devices if one.role == "tracker"):
            if height < 1.0 or math.hypot(at_x - x, at_y - y) > _WORN_WITHIN_M or serial in self.places.values():
                continue
            if at_z < _FEET_BELOW * height:
                feet.append((turned(at_x - x, at_y - y, -yaw)[0], serial))
            elif _HIPS_BETWEEN[0] < at_z / height < _HIPS_BETWEEN[1]:
                self.places.setdefault("hips", serial)
        if len(feet) == 2 and "left foot" not in self.places:
            (_, self.places["left foot"]), (_, self.places["right foot"]) = sorted(feet)
