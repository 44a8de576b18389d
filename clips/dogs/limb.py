"""One leg, bent so that its paw is where it is wanted."""

import math

from ...base.geometry import Vec3, clamp
from ...dogs.skeleton import LEG_PARTS, Frame
from .turns import Turn, about, after, arc, carried, minus, undone

_STRAIGHTEST, _MOST_SLIDE_M = 0.992, 0.085
_STRAIGHT = math.radians(4.0)


class Limb:
    def __init__(self, name: str, frame: Frame) -> None:
        self.bones = tuple(name + part for part in LEG_PARTS)
        self.is_fore, self.side = "Fore" in name, 1.0 if "Right" in name else -1.0
        socket, middle, wrist, self.paw = (frame.joints[bone] for bone in self.bones)
        girdle = frame.joints["Chest" if self.is_fore else "Hips"]
        self.socket, self.paw_from_girdle = minus(socket, girdle), minus(self.paw, girdle)
        self._up_the_cannon, self._line = minus(wrist, self.paw), minus(wrist, socket)
        self._most_slide_m = _MOST_SLIDE_M * frame.scale
        reach = math.hypot(*self._line)
        upright = arc((0.0, 0.0, -1.0), self._line)
        self._hinge, self._axis = carried(upright, (1.0, 0.0, 0.0)), carried(upright, (0.0, 0.0, 1.0))
        _, ahead, up = carried(undone(upright), minus(middle, socket))
        self._upper_m, self._lower_m = math.hypot(ahead, up), math.hypot(ahead, reach + up)
        self._rest = math.atan2(ahead, -up), math.atan2(-ahead, reach + up)
        self._reach_m, self._spare_m = reach, max(1e-6, _STRAIGHTEST * (self._upper_m + self._lower_m) - reach)
        is_bent = abs(self._rest[0]) > _STRAIGHT
        self._way = math.copysign(1.0, self._rest[0]) if is_bent else -1.0 if self.is_fore else 1.0
        """Which way the middle joint points: an elbow back, and a knee forwards."""

    def reach(self, girdle: Turn, socket: Vec3, paw: Vec3, cannon: Turn, splay: float) -> tuple[Turn, Turn, Vec3]:
        """The turns of the two long bones, and how far the socket slides after a paw that is out of reach."""
        line = carried(undone(girdle), minus(carried(cannon, self._up_the_cannon, paw), socket))
        upper, lower, far = self._upper_m, self._lower_m, math.hypot(*line) + 1e-9
        span = max(far, abs(upper - lower) + 0.1 * upper)
        if span > self._reach_m:  # It straightens ever more slowly, or the joint would snap.
            span = self._reach_m + self._spare_m * math.tanh((span - self._reach_m) / self._spare_m)
        slide = min(far - span, self._most_slide_m) / far
        plane = after(girdle, arc(self._line, line))
        if splay:
            plane = after(plane, about(self._axis, -self.side * splay))
        way = self._way
        top = way * math.acos(clamp((upper**2 + span**2 - lower**2) / (2 * upper * span), -1.0, 1.0))
        bottom = -way * math.acos(clamp((lower**2 + span**2 - upper**2) / (2 * lower * span), -1.0, 1.0))
        return (
            after(plane, about(self._hinge, math.degrees(top - self._rest[0]))),
            after(plane, about(self._hinge, math.degrees(bottom - self._rest[1]))),
            (line[0] * slide, line[1] * slide, line[2] * slide),
        )
