"""Keeps a dog's paws where they landed. One that the pose has left too far behind is lifted and put down again."""

import math
from dataclasses import dataclass

from ...base.geometry import Vec3, smoothstep, turned

_LIFTED_M, _STEP_S, _STEP_HEIGHT_M = 0.0015, 0.17, 0.03
_ASTRAY_M, _ASTRAY_STRIDING_M, _FURTHEST_M = 0.03, 0.13, 0.22
_CATCHING_UP_S = 0.05
_DIAGONAL = (3, 2, 1, 0)


@dataclass
class _Paw:
    x: float
    y: float
    """Where it is in the scene."""
    off: tuple[float, float] = (0.0, 0.0)
    """From where the pose would have it."""
    is_down: bool = True
    step: float | None = None
    """How far through a step of its own it is."""
    start: tuple[float, float] = (0.0, 0.0)


class Footing:
    def __init__(self, heights: list[float], scale: float) -> None:
        """`heights` are those of the paws' joints, on the ground."""
        self._heights, self._scale = heights, scale
        self._paws: list[_Paw] = []

    def forget(self) -> None:
        self._paws = []

    def settle(self, wanted: list[Vec3], place: Vec3, seconds: float, *, is_striding: bool) -> list[Vec3]:
        """Paws are in the dog's own frame, and `place` is its x, y and yaw."""
        (right_x, right_y), scale = turned(1.0, 0.0, place[2]), self._scale
        goals = [(place[0] + x * right_x - y * right_y, place[1] + x * right_y + y * right_x) for x, y, _ in wanted]
        self._paws = self._paws or [_Paw(*goal) for goal in goals]
        settled = []
        for number, (paw, (x, y), (right, ahead, up)) in enumerate(zip(self._paws, goals, wanted, strict=True)):
            lift_m = up - self._heights[number]
            is_down = lift_m < _LIFTED_M
            if paw.step is not None:
                paw.step = min(1.0, paw.step + seconds / _STEP_S)
                left = 1.0 - smoothstep(paw.step)
                dx, dy = (paw.start[0] - x) * left, (paw.start[1] - y) * left
                up += max(0.0, _STEP_HEIGHT_M * scale * math.sin(math.pi * paw.step) - lift_m)
                paw.step = None if paw.step >= 1.0 else paw.step
            elif is_down and paw.is_down:
                dx, dy = paw.x - x, paw.y - y
                astray = math.hypot(dx, dy) / ((_ASTRAY_STRIDING_M if is_striding else _ASTRAY_M) * scale)
                if astray > 1.0 and (astray > 3.0 or self._may_step(number)):
                    paw.step, paw.start = 0.0, (paw.x, paw.y)
            else:
                # A paw that hardly clears the ground stays over its spot, or it would seem to skate.
                free = smoothstep((lift_m - _LIFTED_M) / ((0.004 if is_striding else 0.012) * scale))
                keep = math.exp(-free * seconds / _CATCHING_UP_S)
                dx = paw.off[0] * keep * free + (paw.x - x) * (1.0 - free)
                dy = paw.off[1] * keep * free + (paw.y - y) * (1.0 - free)
            if (too_far := math.hypot(dx, dy) / (_FURTHEST_M * scale)) > 1.0:
                dx, dy = dx / too_far, dy / too_far
            paw.x, paw.y, paw.off, paw.is_down = x + dx, y + dy, (dx, dy), is_down
            settled.append((right + dx * right_x + dy * right_y, ahead - dx * right_y + dy * right_x, up))
        return settled

    def _may_step(self, number: int) -> bool:
        others = (paw for other, paw in enumerate(self._paws) if other != _DIAGONAL[number])
        return all(paw.step is None or paw.step > 0.6 for paw in others)
