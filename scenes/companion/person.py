"""Where the participant stands, as far as their head tells."""

from ...base.geometry import Vec3, clamp, turned
from ...base.observation import Head

_BEHIND_M, _BEHIND_A_METRE_DOWN, _MOST_BEHIND_M = 0.08, 0.55, 0.4


class Person:
    def __init__(self) -> None:
        self.eyes: Vec3 = (0.0, 0.0, 1.62)
        self.yaw_deg = self.pitch_deg = self._tallest_m = 0.0
        self.feet = 0.0, 0.0

    def step(self, head: Head) -> None:
        """Someone who bends down to a dog leaves their feet behind."""
        self.eyes = x, y, z = head.position
        self.yaw_deg, self.pitch_deg, _ = head.angles or (0.0, 0.0, 0.0)
        self._tallest_m = max(self._tallest_m, z)
        behind_m = clamp(_BEHIND_M + _BEHIND_A_METRE_DOWN * (self._tallest_m - z), 0.0, _MOST_BEHIND_M)
        dx, dy = turned(0.0, -behind_m, self.yaw_deg)
        self.feet = x + dx, y + dy

    def ahead(self, metres: float, right_m: float = 0.0) -> tuple[float, float]:
        dx, dy = turned(right_m, metres, self.yaw_deg)
        return self.feet[0] + dx, self.feet[1] + dy
