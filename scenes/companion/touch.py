"""What a hand can stroke."""

import math
from typing import NamedTuple

from ...base.geometry import Vec3, clamp, mix

_ALONG = 0.0, 0.25, 0.5, 0.75, 1.0


class Coat(NamedTuple):
    """Everything within `radius_m` of a line."""

    start: Vec3
    end: Vec3
    radius_m: float

    def is_touched_at(self, point: Vec3) -> bool:
        return math.dist(point, nearest_on(self.start, self.end, point)) <= self.radius_m

    def met_by(self, origin: Vec3, ahead: Vec3) -> Vec3 | None:
        """Where a ray passes closest, if that is touching."""
        far = origin[0] + 10 * ahead[0], origin[1] + 10 * ahead[1], origin[2] + 10 * ahead[2]
        spots = (mix(self.start, self.end, share) for share in _ALONG)
        on_ray, spot = min(((nearest_on(origin, far, one), one) for one in spots), key=lambda two: math.dist(*two))
        return on_ray if math.dist(on_ray, spot) <= self.radius_m else None


def nearest_on(start: Vec3, end: Vec3, point: Vec3) -> Vec3:
    dx, dy, dz = end[0] - start[0], end[1] - start[1], end[2] - start[2]
    along = (point[0] - start[0]) * dx + (point[1] - start[1]) * dy + (point[2] - start[2]) * dz
    return mix(start, end, clamp(along / max(dx * dx + dy * dy + dz * dz, 1e-12), 0.0, 1.0))
