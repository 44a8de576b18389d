"""Makes one participant of what the display, a body sensor and OpenVR each see. Each stands in for the others."""

import math
from typing import NamedTuple

import numpy as np

from ..base.geometry import Vec3, turned, wrap_deg, yaw_towards
from ..base.joints import EYES_AHEAD_M, JOINT, Joints
from ..base.observation import Head, Observation
from .body_track import BodyTrack
from .frames import BodyFrame, Floats, Frame
from .placement import Placement
from .play_area import PlayArea
from .worn import WornDevices

_CALIBRATED_LAG_S = 1.5
_HINT_AGE_S = 0.3
_MOST_HEADINGS = 1800
_HEAD, _LEFT, _RIGHT = JOINT["Head"], JOINT["ShoulderLeft"], JOINT["ShoulderRight"]
_HANDS = "HandLeft", "HandRight"


class Standpoint(NamedTuple):
    """Where a participant with no headset is put."""

    start: Vec3
    """X, y and yaw."""
    sensor: tuple[float, float] | None = None
    """Where the sensor stands in the scene, if that decides and not `start`."""


def joints_of(points: Floats) -> Joints:
    return tuple(map(tuple, (points.round(3) + 0.0).tolist()))


def _facing_deg(points: Floats) -> float:
    x, y, _ = (points[_RIGHT] - points[_LEFT]).tolist()
    return yaw_towards(-y, x)


def _eyes(points: Floats, yaw_deg: float) -> Vec3:
    (x, y, z), (dx, dy) = points[_HEAD].tolist(), turned(0.0, EYES_AHEAD_M, yaw_deg)
    return x + dx, y + dy, z


class Fusion:
    def __init__(self, calibration: Placement | None = None) -> None:
        self.calibration = calibration
        self.track, self.worn = BodyTrack(), WornDevices()
        self._in_room: tuple[float, Head] | None = None
        self._has_worn = False
        self.begin(Standpoint((0.0, 0.0, 0.0)))

    def begin(self, standpoint: Standpoint) -> None:
        self._standpoint = standpoint
        self._leaps = self.track.gaps, self.track.changes_of_person
        self.track.follower.keep()
        self.place_anew()

    def place_anew(self) -> None:
        self._area: PlayArea | None = None
        self._pull: Floats | None = None
        """Takes the sensor's head to the headset."""
        self._placed: tuple[Floats | None, PlayArea | None] = None, None
        self._body: Joints | None = None
        self._eyes: Vec3 = (0.0, 0.0, 0.0)
        self._placed_s, self._headings = 0.0, 0
        self.worn.recentre()

    @property
    def disagreement_m(self) -> float:
        """How far a calibrated sensor has lately put the head from the headset."""
        return math.hypot(*self._pull) if self.calibration and self._pull is not None and not self._area else 0.0

    def headset_in_room(self, now_s: float) -> tuple[float, Head] | None:
        """When it was last seen, and where."""
        is_recent = self._in_room and now_s - self._in_room[0] < _HINT_AGE_S
        head = None if is_recent else self.worn.head(now_s)
        return (now_s, head) if head else self._in_room

    def take(self, frame: Frame) -> None:
        if not isinstance(frame, BodyFrame):
            self._has_worn = True
            self.worn.take(frame)
        elif self.calibration and (worn := self.headset_in_room(frame.time_s)) and frame.time_s - worn[0] < _HINT_AGE_S:
            (turn, place), head = self.calibration, worn[1]
            right = (*turned(1.0, 0.0, (head.angles or (0.0,))[0]), 0.0)
            self.track.take(frame, (head.position - place) @ turn, right @ turn)
        else:
            self.track.take(frame)

    def merge(self, own: Observation, now_s: float, room: PlayArea | None = None) -> Observation:
        """`own` is the display's, and comes first. `room` is where a headset's room lies in the scene."""
        if own.head and room:
            self._in_room = now_s, room.to_room(own.head)
        if own.teleported and own.head:
            self.place_anew()
        if self._has_worn and (room or not own.head):
            own = _filled(own, self.worn.observe(now_s, own.head, room, self._standpoint.start))
        if self.track.joints is None or not self.track.is_tracked(now_s):
            return own
        if self._placed[0] is not self.track.joints or self._placed[1] != room:
            self._place(self.track.joints, own.head, room, now_s)
        assert self._body is not None
        head = None if own.head else Head(self._eyes)
        left, right = (
            self._body[JOINT[joint]] if not held and self.track.is_tracked(now_s, joint) else None
            for joint, held in zip(_HANDS, (own.left, own.right), strict=True)
        )
        (gaps, changes), self._leaps = self._leaps, (self.track.gaps, self.track.changes_of_person)
        return own._replace(
            teleported=own.teleported or (bool(head) and changes != self._leaps[1]),
            after_gap=bool(head or left or right) and gaps != self._leaps[0],
            head=own.head or head,
            left=own.left or left,
            right=own.right or right,
            body=self._body,
            from_body=(bool(head), bool(left), bool(right)),
        )

    def _place(self, joints: Floats, head: Head | None, room: PlayArea | None, now_s: float) -> None:
        if self.calibration and room:
            points, share = self.calibration.within(room).of(joints), (now_s - self._placed_s) / _CALIBRATED_LAG_S
        else:
            self._area = self._turned_to(head, self.track.level.of(joints))
            points, share = self.track.level.within(self._area).of(joints), 1.0
        self._eyes = _eyes(points, head.angles[0] if head and head.angles else _facing_deg(points))
        if head:
            gap = np.subtract(head.position, self._eyes)
            self._pull = gap if self._pull is None else self._pull + (gap - self._pull) * min(share, 1.0)
        if self._pull is not None:
            points += self._pull
            x, y, z = (self._pull + self._eyes).tolist()
            self._eyes = x, y, z
        self._body, self._placed, self._placed_s = joints_of(points), (joints, room), now_s

    def _turned_to(self, head: Head | None, points: Floats) -> PlayArea:
        """With a head to go by, the body faces as that does on average. With none, the sensor lies ahead."""
        (x, y, yaw), sensor = self._standpoint
        if head and head.angles:
            self._headings = min(self._headings + 1, _MOST_HEADINGS)
            area = self._area or PlayArea((0.0, 0.0, 0.0), 0.0)
            off_deg = wrap_deg(head.angles[0] - _facing_deg(points) - area.yaw_deg)
            return area._replace(yaw_deg=area.yaw_deg + off_deg / self._headings)
        if self._area:
            return self._area
        if sensor:
            return PlayArea((*sensor, 0.0), yaw)
        return PlayArea((0.0, 0.0, 0.0), yaw).putting(Head(_eyes(points, _facing_deg(points))), x, y)


def _filled(own: Observation, worn: Observation) -> Observation:
    hands = zip((own.left, own.right), own.grips, worn.grips, strict=True)
    return own._replace(
        head=own.head or worn.head,
        left=own.left or worn.left,
        right=own.right or worn.right,
        left_trigger=max(own.left_trigger, worn.left_trigger),
        right_trigger=max(own.right_trigger, worn.right_trigger),
        stop=own.stop or worn.stop,
        grips=tuple(ours if hand else theirs for hand, ours, theirs in hands),
        trackers=worn.trackers,
    )
