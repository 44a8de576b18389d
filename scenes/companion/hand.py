"""One of the participant's hands: it takes, throws, and makes gestures."""

import math
from collections import deque
from itertools import pairwise
from typing import NamedTuple

from ...base.geometry import Vec3, angle_off, pitch_towards, turned, yaw_towards
from ...base.intent import HANDS, HapticCue
from ...base.observation import TICK_HZ, TICK_S, TRIGGER_PULLED
from ..world import World
from .grounds import Ground
from .person import Person
from .toys import Toy, held_by

TAKES, THROWS, DROPS, POINTS, GESTURES = "takes", "throws", "drops", "points", "gesture"
COME, SIT, BEG = "come", "sit", "beg"
_TOUCHING_M, _REACHES_M, _REACHING_DEG, _STRETCHED_M = 0.2, 2.2, 14.0, 0.52
_SHOULDER_ASIDE_M, _SHOULDER_BELOW_M = 0.18, 0.22
_SWING_TICKS, _SPEED_TICKS = 16, 4
_THROWN_M_S = 1.5
_STILL_M, _GESTURE_M, _SAMPLE_M = 0.06, 0.14, 0.02


class Deed(NamedTuple):
    kind: str
    what: str = ""
    """A toy, or a gesture. A gesture that was not understood has no name."""


def gesture_of(path: list[Vec3]) -> str | None:
    """None if the hand was held still."""
    length_m = sum(math.dist(*step) for step in pairwise(path))
    if length_m < _STILL_M:
        return None
    rise_m = path[-1][2] - path[0][2]
    across_m = max(math.dist(path[0][:2], one[:2]) for one in path)
    if abs(rise_m) >= max(_GESTURE_M, across_m):
        return BEG if rise_m > 0 else SIT
    return COME if across_m >= _GESTURE_M or length_m >= 3 * _GESTURE_M else ""


def _angles(start: Vec3, end: Vec3) -> tuple[float, float]:
    x, y, z = end[0] - start[0], end[1] - start[1], end[2] - start[2]
    return yaw_towards(x, y), pitch_towards(x, y, z)


class Hand:
    def __init__(self, side: int, world: World, person: Person, toys: dict[str, Toy]) -> None:
        self.name, self._side, self._world, self._person, self._toys = HANDS[side], side, world, person, toys
        self.place: Vec3 | None = None
        self.toy: Toy | None = None
        self._trail: deque[Vec3] = deque(maxlen=_SWING_TICKS)
        self._path: list[Vec3] = []
        """From the eyes, since the trigger was pulled with nothing to take."""
        self._unseen_ticks = 0

    @property
    def moved_m(self) -> float:
        """In the last sixth of a second."""
        return math.dist(self._trail[0], self._trail[-1]) if self._trail else 0.0

    @property
    def pointing(self) -> tuple[float, float]:
        """Yaw and pitch of the line from the eyes through the hand."""
        return _angles(self._person.eyes, self.place or self._person.eyes)

    def buzz(self, seconds: float, strength: float) -> None:
        self._world.cues.append(HapticCue(("left", "right")[self._side], seconds, strength))

    def step(self, place: Vec3 | None, trigger: float, ground: Ground) -> Deed | None:
        self.place, track = place, self._world.participant
        self.toy = self.toy and held_by(self._toys, self.name)
        if place is None or track.is_broken_off:
            self._trail.clear()
            self._path.clear()
        if place is None:  # A controller that drops out for a moment has not been let go of.
            self._unseen_ticks += 1
            return self._let_go(self.toy, ground) if self.toy and self._unseen_ticks >= TICK_HZ else None
        self._unseen_ticks = 0
        self._trail.append(place)
        if self.toy:
            self.toy.carried_at = place
            return self._let_go(self.toy, ground) if trigger < TRIGGER_PULLED else None
        if track.pulled[self._side]:
            return self._close(place)
        if self._path and trigger < TRIGGER_PULLED:
            gesture, self._path = gesture_of(self._path), []
            return None if gesture is None else Deed(GESTURES, gesture)
        if self._path and math.dist(self._path[-1], now := self._from_eyes()) > _SAMPLE_M:
            self._path.append(now)
        return None

    def forget_gesture(self) -> None:
        self._path.clear()

    def _from_eyes(self) -> Vec3:
        (x, y, z), eyes = self.place or self._person.eyes, self._person.eyes
        return x - eyes[0], y - eyes[1], z - eyes[2]

    def _close(self, place: Vec3) -> Deed:
        offered = (toy for toy in self._toys.values() if toy.is_on_stage and toy.is_offered and toy.holder not in HANDS)
        toy = min(offered, key=lambda one: self._miss(place, one), default=None)
        if toy is None or self._miss(place, toy) > 1.0:
            self._path = [self._from_eyes()]
            return Deed(POINTS)
        self.toy = toy
        toy.give(self.name, place, (0.0, 0.85 * toy.radius_m, 0.0), 180.0)  # In the palm, and facing them.
        self.buzz(0.05, 0.4)
        return Deed(TAKES, toy.name)

    def _miss(self, place: Vec3, toy: Toy) -> float:
        """Up to 1, the hand touches the toy or reaches towards it. So nobody has to stoop to the ground."""
        touch, eyes = math.dist(place, toy.place) / (_TOUCHING_M + toy.radius_m), self._person.eyes
        if math.dist(eyes[:2], toy.place[:2]) > _REACHES_M or math.dist(eyes, place) < _STRETCHED_M:
            return touch
        dx, dy = turned(_SHOULDER_ASIDE_M * (2 * self._side - 1), 0.0, self._person.yaw_deg)
        shoulder = eyes[0] + dx, eyes[1] + dy, eyes[2] - _SHOULDER_BELOW_M
        off_deg = min(angle_off(*_angles(start, place), start, toy.place) for start in (eyes, shoulder))
        return min(touch, off_deg / _REACHING_DEG)

    def _let_go(self, toy: Toy, ground: Ground) -> Deed:
        """People open the hand late, so the throw takes the swing's fastest moment."""
        trail = list(self._trail)
        start, end = max(
            zip(trail, trail[_SPEED_TICKS:], strict=False), key=lambda ends: math.dist(*ends), default=[toy.place] * 2
        )
        vx, vy, vz = ((after - before) / (_SPEED_TICKS * TICK_S) for before, after in zip(start, end, strict=True))
        toy.throw(toy.place, (vx, vy, vz), ground)
        self.toy = None
        return Deed(THROWS if math.hypot(vx, vy, vz) > _THROWN_M_S else DROPS, toy.name)
