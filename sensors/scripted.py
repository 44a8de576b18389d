"""A simulated participant, for demos, tests and dry runs. Its moves are generators that a script chains."""

import math
from collections.abc import Callable, Iterator

from ..base.geometry import Vec3, clamp, ease, mix, pitch_towards, smoothstep, turned, wrap_deg, yaw_towards
from ..base.observation import TICK_HZ, TICK_S, Head, Observation
from ..base.surroundings import Surroundings

Moves = Iterator[Observation]
_EYE_HEIGHT_M = 1.66
_ACCELERATION = 2.5
_STEP_M = 0.68


class Walker:
    def __init__(
        self,
        start: Vec3,
        face: Callable[[], Vec3],
        menu: Callable[[], tuple[str, ...]] = tuple,
        surroundings: Surroundings | None = None,
    ) -> None:
        """`start` is x, y and yaw; `face` tells where the eyes of the person being visited are now."""
        self._x, self._y, self._yaw = start
        self._pitch = 0.0
        self._face, self.menu, self.surroundings = face, menu, surroundings
        self._time_s = self._walked_m = self._speed = 0.0

    @property
    def distance_m(self) -> float:
        return math.dist((self._x, self._y), self._face()[:2])

    def wait(self, seconds: float, look_aside_deg: float = 0.0) -> Moves:
        for _ in range(round(seconds * TICK_HZ)):
            yield self._observe(look_aside_deg)

    def chat(self) -> Moves:
        """Stands for ever, glancing aside now and then as people do."""
        while True:
            for side in (24.0, -20.0):
                yield from self.wait(3.5)
                yield from self.wait(1.2, side)

    def walk_to(self, x: float, y: float, speed: float = 1.1) -> Moves:
        while (left := math.hypot(x - self._x, y - self._y)) > 0.005:
            self._speed = min(speed, self._speed + _ACCELERATION * TICK_S, math.sqrt(2 * _ACCELERATION * left))
            stride = min(left, self._speed * TICK_S)
            self._x += (x - self._x) * stride / left
            self._y += (y - self._y) * stride / left
            self._walked_m += stride
            yield self._observe()
        self._speed = 0.0

    def walk_to_distance(self, distance_m: float, speed: float = 1.1) -> Moves:
        x, y, _ = mix(self._face(), (self._x, self._y, 0.0), distance_m / max(self.distance_m, 1e-6))
        yield from self.walk_to(x, y, speed)

    def pull_trigger(self) -> Moves:
        for observation in self.wait(0.15):
            yield observation._replace(right_trigger=1.0)
        yield from self.wait(0.1)

    def strike(self) -> Moves:
        x, y, z = self._face()
        ticks = round(0.5 * TICK_HZ)
        for tick in range(ticks):
            observation = self._observe()
            reach = smoothstep(1.0 - abs(2.0 * tick / ticks - 1.0))
            yield observation._replace(right=mix(self._hand(1.0), (x, y, z - 0.35), reach))

    def flinch(self) -> Moves:
        """Jerks back and down, with both hands up, and then recovers."""
        for tick in range(round(1.6 * TICK_HZ)):
            seen, seconds = self._observe(), tick * TICK_S
            assert seen.head and seen.left and seen.right
            share = min(smoothstep(seconds / 0.22), smoothstep((1.6 - seconds) / 0.9))
            head, left, right = (
                mix(rest, (self._x + dx, self._y + dy, _EYE_HEIGHT_M - below), share)
                for rest, (dx, dy), below in (
                    (seen.head.position, turned(0.0, -0.14, self._yaw), 0.09),
                    (seen.left, turned(-0.12, 0.16, self._yaw), 0.24),
                    (seen.right, turned(0.12, 0.16, self._yaw), 0.24),
                )
            )
            yield Observation(seen.head._replace(position=head), left, right)

    def _hand(self, side: float) -> Vec3:
        dx, dy = turned(0.24 * side, 0.0, self._yaw)
        return self._x + dx, self._y + dy, 0.85

    def _observe(self, look_aside_deg: float = 0.0) -> Observation:
        self._time_s += TICK_S
        x, y, z = self._face()
        dx, dy = x - self._x, y - self._y
        yaw = yaw_towards(dx, dy) + look_aside_deg + 0.8 * math.sin(0.9 * self._time_s)
        pitch = pitch_towards(dx, dy, z - 0.03 - _EYE_HEIGHT_M) - 3.0 + 0.5 * math.sin(1.3 * self._time_s)
        self._yaw = wrap_deg(self._yaw + ease(0.0, wrap_deg(yaw - self._yaw), TICK_S, 0.3))
        self._pitch = ease(self._pitch, clamp(pitch, -25.0, 25.0), TICK_S, 0.3)
        bob = 0.01 * min(1.0, self._speed) * math.cos(math.tau * self._walked_m / _STEP_M)
        head = Head((self._x, self._y, _EYE_HEIGHT_M + bob), (self._yaw, self._pitch, 0.0))
        return Observation(head, self._hand(-1.0), self._hand(1.0))
