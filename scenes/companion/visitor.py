"""A simulated participant with hands, who can stoop, throw, stroke and teleport. Its moves are generators."""

import math
from collections.abc import Callable

from ...base.geometry import Vec3, clamp, ease, mix, pitch_towards, smoothstep, turned, wrap_deg, yaw_towards
from ...base.observation import TICK_S, Head, Observation
from ...sensors.scripted import Moves
from .legs import ticks
from .outing import Outing

EYES_M = 1.64
_AT_REST = 0.24, 0.02, -0.78
"""The right hand: right, ahead and up from the eyes."""
_WAVES = {"come": (0.3, 0.0), "sit": (0.0, -0.32), "beg": (0.0, 0.3)}


class Visitor:
    def __init__(self, outing: Outing) -> None:
        self.outing, self._arrivals = outing, outing.arrivals
        self.x = self.y = self.yaw_deg = self.pitch_deg = self.trigger = 0.0
        self.height_m, self._wanted_m = EYES_M, EYES_M
        self.hand: Vec3 = _AT_REST
        self.looking_at: Callable[[], Vec3 | None] | None = None
        self._has_jumped = False

    def observe(self) -> Observation:
        """Like a display, it goes to the start of a place when the scene says so."""
        if self._arrivals != self.outing.arrivals:
            self._arrivals, self.yaw_deg = self.outing.arrivals, 0.0
            self.teleport(0.0, 0.0)
        self.height_m = ease(self.height_m, self._wanted_m, TICK_S, 0.35)
        if point := (self.looking_at or self.outing.world.spotlight)():
            dx, dy, dz = point[0] - self.x, point[1] - self.y, point[2] - self.height_m
            turn_deg = ease(0.0, wrap_deg(yaw_towards(dx, dy) - self.yaw_deg), TICK_S, 0.35)
            self.yaw_deg = wrap_deg(self.yaw_deg + clamp(turn_deg, -1.5, 1.5))
            self.pitch_deg = ease(self.pitch_deg, clamp(0.85 * pitch_towards(dx, dy, dz), -55.0, 20.0), TICK_S, 0.4)
        jumped, self._has_jumped = self._has_jumped, False
        left = self._in_scene((-_AT_REST[0], _AT_REST[1], max(_AT_REST[2], 0.45 - self.height_m)))
        head = Head((self.x, self.y, self.height_m), (self.yaw_deg, self.pitch_deg, 0.0))
        return Observation(head, left, self._in_scene(self.hand), 0.0, self.trigger, jumped)

    def wait(self, seconds: float, until: Callable[[], object] = bool) -> Moves:
        for _ in ticks(seconds):
            if until():
                return
            yield self.observe()

    def teleport(self, x: float, y: float) -> None:
        self.x, self.y, self._has_jumped = x, y, True

    def walk(self, yaw_deg: float, speed_m_s: float, seconds: float) -> Moves:
        dx, dy = turned(0.0, speed_m_s * TICK_S, yaw_deg)
        for _ in ticks(seconds):
            self.x, self.y = self.x + dx, self.y + dy
            yield self.observe()

    def move_hand(self, to: Vec3 = _AT_REST, seconds: float = 0.5) -> Moves:
        start, count = self.hand, len(ticks(seconds))
        for tick in range(count):
            self.hand = mix(start, to, smoothstep((tick + 1) / count))
            yield self.observe()

    def point_and_pull(self, point: Callable[[], Vec3]) -> Moves:
        self.looking_at = point
        yield from self.wait(0.7)
        for seconds in (0.4, 0.1):
            offset = self._from_eyes(point())
            yield from self.move_hand(mix((0.0, 0.0, 0.0), offset, min(1.0, 0.62 / math.hypot(*offset))), seconds)
        self.trigger, self.looking_at = 1.0, None
        yield from self.wait(0.2)

    def throw(self, yaw_deg: float, hardness: float = 1.0) -> Moves:
        """Underarm."""
        dx, dy = turned(0.0, 6.0, yaw_deg)
        point = self.x + dx, self.y + dy, 0.6
        self.looking_at = lambda: point
        yield from self.move_hand((0.2, 0.35, -0.4), 0.7)
        yield from self.wait(0.8)
        yield from self.move_hand((0.26, -0.15, -0.72), 0.45)
        yield from self.move_hand((0.2, 0.55, -0.25), 0.17 / hardness)
        self.trigger, self.looking_at = 0.0, None
        yield from self.move_hand()

    def gesture(self, name: str) -> Moves:
        across, up = _WAVES[name]
        yield from self.move_hand((0.0, 0.45, -0.2 - max(up, 0.0) / 2))
        self.trigger = 1.0
        yield from self.move_hand((self.hand[0] + across, 0.45, self.hand[2] + up))
        self.trigger = 0.0
        yield from self.move_hand()

    def stroke(self, point: Callable[[], Vec3], seconds: float) -> Moves:
        """Steps up to it, and crouches."""
        self.looking_at, self._wanted_m = point, clamp(point()[2] + 0.58, 0.85, 1.4)
        x, y, _ = point()
        apart_m = math.hypot(x - self.x, y - self.y)
        yield from self.walk(yaw_towards(x - self.x, y - self.y), clamp(apart_m - 0.55, 0.0, 1.0), 1.0)
        for tick in ticks(seconds):
            right, ahead, up = self._from_eyes(point())
            wanted = right + 0.05 * math.cos(4 * tick * TICK_S), ahead + 0.08 * math.sin(4 * tick * TICK_S), up + 0.04
            wanted = mix((0.0, 0.0, 0.0), wanted, min(1.0, 0.95 / math.hypot(*wanted)))
            self.hand = mix(self.hand, wanted, 0.1)
            yield self.observe()
        self.looking_at, self._wanted_m = None, EYES_M
        yield from self.move_hand(seconds=0.8)

    def _in_scene(self, offset: Vec3) -> Vec3:
        dx, dy = turned(offset[0], offset[1], self.yaw_deg)
        return self.x + dx, self.y + dy, self.height_m + offset[2]

    def _from_eyes(self, point: Vec3) -> Vec3:
        return *turned(point[0] - self.x, point[1] - self.y, -self.yaw_deg), point[2] - self.height_m
