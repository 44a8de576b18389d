"""Takes a dog from place to place, and keeps it from under the participant's feet."""

import math
from collections.abc import Callable, Iterator

from ...base.geometry import Vec3, clamp, turned, wrap_deg, yaw_towards
from ...base.observation import TICK_HZ, TICK_S
from ...behaviour.dog import Dog
from ...behaviour.steering import Circle, Steering
from .grounds import Ground
from .person import Person
from .touch import nearest_on

Thread = Iterator[None]
"""Something that goes on over time. It yields once a tick."""
Spot = tuple[float, float]

LEGS_RADIUS_M = 0.2
"""The participant's."""
_PUSHED_M, _CROWDED_M = 0.09, 0.14
_ARRIVED_M, _FACING_DEG, _TURNING_S = 0.2, 14.0, 2.5
_PROGRESS_M, _PATIENCE_S, _MOST_HELD_BACK_M = 0.15, 3.0, 0.05
_MAKES_WAY_M = 1.3


def ticks(seconds: float) -> range:
    return range(round(seconds * TICK_HZ))


def wait(seconds: float, until: Callable[[], object] = bool) -> Thread:
    for _ in ticks(seconds):
        if until():
            return
        yield


class Legs:
    def __init__(self, dog: Dog, person: Person) -> None:
        self._dog, self._person = dog, person
        self.ground: Ground | None = None
        """With none, it goes straight to where it is sent."""
        self.others: list[Dog] = []
        self._held_back_m = 0.0
        """Steps of this way that the participant's legs have brought to nothing."""
        self._steering = Steering(dog, lambda _: self._in_the_way())

    @property
    def gap_m(self) -> float:
        """Between its coat and the participant's legs."""
        return math.dist(self._nearest_to_person()[:2], self._person.feet) - self._dog.half_width_m - LEGS_RADIUS_M

    @property
    def apart_m(self) -> float:
        return self.metres_to(self._person.feet)

    def metres_to(self, spot: Spot) -> float:
        return math.hypot(spot[0] - self._dog.x, spot[1] - self._dog.y)

    def room_for(self, x: float, y: float) -> Spot:
        return self.ground.nearest(x, y, self._dog.half_length_m) if self.ground else (x, y)

    def go(self, goal: Callable[[], Spot], gait: Callable[[float], str], within_m: float = _ARRIVED_M) -> Thread:
        """`gait` is asked with the metres left. A way that is blocked, or gets no nearer, is given up."""
        self._held_back_m = 0.0
        dog, nearest_m, idle_ticks, is_first = self._dog, math.inf, 0, True
        while (left_m := self.metres_to(spot := goal())) > within_m and idle_ticks < _PATIENCE_S * TICK_HZ:
            if self._held_back_m > _MOST_HELD_BACK_M:
                dog.stay("stand")
                yield from wait(1.0)
                break
            nearest_m, idle_ticks = (left_m, 0) if left_m < nearest_m - _PROGRESS_M else (nearest_m, idle_ticks + 1)
            if (heading := self._steering.heading_to(*spot, left_m, anew=is_first)) is None:
                dog.stay("stand")
            elif abs(wrap_deg(heading - yaw_towards(spot[0] - dog.x, spot[1] - dog.y))) < 8.0:
                dog.go(*spot, gait(left_m))
            else:
                dx, dy = turned(0.0, left_m, heading)
                dog.go(dog.x + dx, dog.y + dy, gait(left_m))
            is_first = False
            yield
        dog.stay("stand")

    def face(self, goal: Callable[[], Spot]) -> Thread:
        for _ in ticks(_TURNING_S):
            if abs(self._dog.bearing_to(*goal())) < _FACING_DEG:
                break
            self._dog.turn_to(*goal())
            yield
        self._dog.stay("stand")

    def is_crowded(self) -> bool:
        return self.apart_m < 1.5 and self.gap_m < _CROWDED_M

    def make_way(self) -> Thread:
        """To whichever side needs the least turning and has room."""
        dog, (x, y) = self._dog, self._person.feet
        away_deg = yaw_towards(dog.x - x, dog.y - y)
        offsets = (turned(0.0, _MAKES_WAY_M, away_deg + side) for side in (0, 50, -50, 90, -90))
        spots = [self.room_for(x + dx, y + dy) for dx, dy in offsets]
        spot = max(spots, key=lambda one: math.dist(one, (x, y)) - abs(dog.bearing_to(*one)) / 600)
        yield from self.go(lambda: spot, lambda _: "trot", 0.3)

    def keep_clear(self) -> None:
        """The last resort, for someone who is quicker than the dog."""
        if self.apart_m < 1.5 and (short_m := _PUSHED_M - self.gap_m) > 0.0:
            dog, (x, y), (near_x, near_y, _) = self._dog, self._person.feet, self._nearest_to_person()
            length_m = math.hypot(near_x - x, near_y - y)
            dx, dy = ((near_x - x) / length_m, (near_y - y) / length_m) if length_m else turned(1.0, 0.0, dog.yaw_deg)
            dog.x, dog.y = dog.x + dx * short_m, dog.y + dy * short_m
            ahead_x, ahead_y = turned(0.0, short_m, dog.yaw_deg)
            self._held_back_m += clamp(-dx * ahead_x - dy * ahead_y, 0.0, dog.moving_m_s * TICK_S)

    def _nearest_to_person(self) -> Vec3:
        dog = self._dog
        dx, dy = turned(0.0, dog.half_length_m - dog.half_width_m, dog.yaw_deg)
        return nearest_on((dog.x - dx, dog.y - dy, 0.0), (dog.x + dx, dog.y + dy, 0.0), (*self._person.feet, 0.0))

    def _in_the_way(self) -> list[Circle]:
        if self.ground is None:
            return []
        dog = self._dog
        circles = [(x, y, radius + dog.half_width_m) for x, y, radius in self.ground.obstacles]
        circles += [(one.x, one.y, one.half_length_m + dog.half_width_m) for one in self.others if not one.is_away]
        return [*circles, (*self._person.feet, LEGS_RADIUS_M + _CROWDED_M + dog.half_width_m)]
