"""Walks a character to a place, round whatever stands in the way."""

import math
from collections.abc import Callable, Iterable, Sequence

from ..base.geometry import Vec3, clamp, turned, wrap_deg, yaw_towards
from ..base.observation import TICK_S
from ..clips.contexts import GAITS
from .actor import Actor

Circle = Vec3
"""X, y, and how near a character's middle may come."""

BODY_RADIUS_M = 0.27
_LOOK_AHEAD_M, _BERTH_M = 2.5, 0.15
_DETOURS_DEG = tuple(range(0, 180, 10))
_TURN_DEG_S, _TURN_FIRST_DEG = 150.0, 100.0
_SLOWEST_M_S = 0.4
_PLAN_EVERY_TICKS = 9


def pushed_out(x: float, y: float, circles: Iterable[Circle]) -> tuple[float, float]:
    """The last circle has the last word."""
    for at_x, at_y, radius in circles:
        if (gap := math.hypot(x - at_x, y - at_y)) < radius:
            dx, dy = ((x - at_x) / gap, (y - at_y) / gap) if gap else (0.0, 1.0)
            x, y = at_x + dx * radius, at_y + dy * radius
    return x, y


def is_clear(x: float, y: float, yaw_deg: float, metres: float, circles: Iterable[Circle]) -> bool:
    dx, dy = turned(0.0, 1.0, yaw_deg)
    for at_x, at_y, radius in circles:
        if (ahead := (at_x - x) * dx + (at_y - y) * dy) > 0.0:
            along = min(ahead, metres)
            if math.hypot(x + dx * along - at_x, y + dy * along - at_y) < radius + _BERTH_M:
                return False
    return True


def turn_to(actor: Actor, x: float, y: float, beyond_deg: float) -> bool:
    """Takes a turning step if the place lies that far to a side. True while it does."""
    if abs(bearing := actor.bearing_to(x, y)) <= beyond_deg:
        return False
    actor.context = "idle"
    if not actor.is_gesturing:
        actor.gesture("turn_left" if bearing > 0 else "turn_right")
    return True


class Steering:
    def __init__(self, actor: Actor, in_the_way: Callable[[Actor], Sequence[Circle]]) -> None:
        self._actor, self._in_the_way = actor, in_the_way
        self._side = 1.0
        self._heading: float | None = None
        self._ticks = 0

    def walk(self, x: float, y: float, speed_m_s: float, metres_left: float, *, run: bool = False) -> None:
        """Call it in every tick. Nothing beyond `metres_left` is in the way. A run has its clip's own speed."""
        actor = self._actor
        is_still = actor.context not in GAITS
        if (heading := self.heading_to(x, y, metres_left, anew=is_still)) is None:
            actor.context = "idle"
            return
        dx, dy = turned(0.0, 1.0, heading)
        if is_still and (turn_to(actor, actor.x + dx, actor.y + dy, _TURN_FIRST_DEG) or actor.is_gesturing):
            return
        actor.context = "run" if run else "walk"
        actor.steer(actor.x + dx, actor.y + dy, _TURN_DEG_S * TICK_S)
        straightness = 1.0 - abs(wrap_deg(heading - actor.yaw_deg)) / 90.0
        actor.speed_m_s = clamp(speed_m_s * min(1.0, 0.3 + straightness), min(_SLOWEST_M_S, speed_m_s), speed_m_s)
        if run:
            actor.speed_m_s = 0.0

    def heading_to(self, x: float, y: float, metres_left: float, *, anew: bool) -> float | None:
        """The straightest way that is free, if there is one. It is planned only in some ticks."""
        if self._ticks % _PLAN_EVERY_TICKS == 0 or anew:
            straight_deg = yaw_towards(x - self._actor.x, y - self._actor.y)
            self._heading = self._free_heading(straight_deg, min(metres_left, _LOOK_AHEAD_M))
        self._ticks += 1
        return self._heading

    def has_room_behind(self, metres: float) -> bool:
        actor = self._actor
        return is_clear(actor.x, actor.y, actor.yaw_deg + 180.0, metres, self._in_the_way(actor))

    def _free_heading(self, straight_deg: float, metres: float) -> float | None:
        """Having chosen a side to pass on, it prefers that one, or it would dither before a wide obstacle."""
        x, y = self._actor.x, self._actor.y
        near = [one for one in self._in_the_way(self._actor) if math.dist((x, y), one[:2]) < one[2] + metres + _BERTH_M]
        detouring = self._heading is not None and abs(wrap_deg(self._heading - straight_deg)) > 5.0
        options = [
            (detour + 60.0 * detouring * (side != self._side), detour, side)
            for detour in _DETOURS_DEG
            for side in (self._side, -self._side)
        ]
        for _, detour, side in sorted(options, key=lambda option: option[0]):
            if is_clear(x, y, straight_deg + side * detour, metres, near):
                self._side = side
                return straight_deg + side * detour
        return None
