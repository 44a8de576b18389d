"""Where the participant, a dog and a toy may be in each part of the story."""

import math
from typing import NamedTuple

from ...base.geometry import Vec3, clamp
from ...behaviour.steering import pushed_out
from ...scenery.companion import plan
from .settings import CALM, PARK, ROADSIDE, SHOP, TUTORIAL, VET

_ANYWHERE = -math.inf, -math.inf, math.inf, math.inf


class Ground(NamedTuple):
    place: str
    sound: str
    floor: plan.Floor = _ANYWHERE
    radius_m: float = math.inf
    obstacles: tuple[Vec3, ...] = ()
    hardest_throw_m_s: float = 3.0

    def within(self, x: float, y: float, margin_m: float) -> tuple[float, float]:
        """The nearest spot that is so far inside the bounds."""
        least_x, least_y, most_x, most_y = self.floor
        x, y = clamp(x, least_x + margin_m, most_x - margin_m), clamp(y, least_y + margin_m, most_y - margin_m)
        share = min(1.0, (self.radius_m - margin_m) / max(math.hypot(x, y), 1e-9))
        return x * share, y * share

    def nearest(self, x: float, y: float, margin_m: float) -> tuple[float, float]:
        """The same, and so far from any obstacle."""
        circles = ((at_x, at_y, radius + margin_m) for at_x, at_y, radius in self.obstacles)
        return pushed_out(*self.within(x, y, margin_m), circles)

    def holds(self, x: float, y: float) -> bool:
        return self.nearest(x, y, 0.0) == (x, y)


_GARDEN = Ground("garden", "garden", radius_m=plan.GARDEN_RADIUS_M, obstacles=(plan.TABLE,), hardest_throw_m_s=5.5)
GROUNDS = {
    TUTORIAL: _GARDEN,
    SHOP: Ground("shop", "pet_shop", plan.SHOP_FLOOR),
    PARK: Ground("park", "park", radius_m=plan.PARK_RADIUS_M, obstacles=plan.PARK_OBSTACLES, hardest_throw_m_s=11.0),
    ROADSIDE: Ground("roadside", "park", (-1.6, -0.6, 1.6, 1.3)),
    VET: Ground("vet", "vet_room", plan.VET_FLOOR),
    CALM: _GARDEN._replace(sound="calm"),
}
