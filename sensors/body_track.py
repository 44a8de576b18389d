"""One steady body, from a sensor's frames of whoever is in view."""

import math

import numpy as np

from ..base.joints import JOINT
from .following import Follower
from .frames import BodyFrame, Floats, Person, Plane
from .placement import Placement, floor_under, levelled
from .sides import Sides
from .steadying import Steadier

BRIDGED_S = 0.4
"""A dropout shorter than this is not a loss."""
_SLOWEST_INTERVAL_S, _SHORTEST_GAP_S = 0.4, 0.085
_INPUTS = [JOINT[name] for name in ("Head", "HandLeft", "HandRight")]
_FLOOR_FROM_FRAMES = (1, 15, 45, 120)
_FLOOR_MOVED = 0.03


class BodyTrack:
    """All in the sensor's frame."""

    def __init__(self) -> None:
        self.follower = Follower()
        self.frame = BodyFrame(-math.inf, ())
        self.person: Person | None = None
        """The participant in the newest frame, as the sensor gave them."""
        self.joints: Floats | None = None
        self.level: Placement = levelled((0.0, 1.0, 0.0, 1.0))
        self.gaps = self.changes_of_person = 0
        """Counts of the times that head or hands have leapt, for these two reasons."""
        self._floor: Plane | None = None
        self._first_bodies: list[Floats] = []
        self._sides, self._steadier = Sides(), Steadier()
        self._seen_s, self._interval_s = -math.inf, 0.0

    def take(self, frame: BodyFrame, headset: Floats | None = None, heads_right: Floats | None = None) -> None:
        if (interval_s := frame.time_s - self.frame.time_s) < _SLOWEST_INTERVAL_S:
            self._interval_s += 0.3 * (interval_s - self._interval_s)
        self.frame, self.person = frame, self.follower.pick(frame.people, frame.time_s, headset)
        if self.person is None:
            return
        self._seen_s = frame.time_s
        if self.follower.may_be_another:
            self._sides, self._steadier = Sides(), Steadier()
            self.changes_of_person += 1
        mended = self._sides.mend(self.person, frame.time_s, heads_right)
        self.joints = self._steadier.step(mended, frame.time_s, max(_SHORTEST_GAP_S, 2.5 * self._interval_s))
        self.gaps += bool(self._steadier.resumed[_INPUTS].any())
        self._find_floor(frame.floor, self.person)

    def is_tracked(self, now_s: float, joint: str = "") -> bool:
        seen_s = self._steadier.seen_s[JOINT[joint]] if joint else self._seen_s
        return bool(now_s - seen_s <= BRIDGED_S + self._interval_s)

    def _find_floor(self, floor: Plane | None, person: Person) -> None:
        if floor:
            # The sensor's own estimate trembles, so it is followed only when the sensor has been moved.
            if self._floor is None or math.dist(floor, self._floor) > _FLOOR_MOVED:
                self._floor, self.level = floor, levelled(floor)
        elif self._floor is None and len(self._first_bodies) < _FLOOR_FROM_FRAMES[-1]:
            self._first_bodies.append(person.joints)
            if len(self._first_bodies) in _FLOOR_FROM_FRAMES:
                self.level = levelled(floor_under(np.array(self._first_bodies)))
