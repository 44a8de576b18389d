"""Hall's zones round a character, measured on the floor."""

import math
from bisect import bisect_right
from typing import NamedTuple

ZONES = ("intimate", "personal", "social", "public", "outside")
HALLS_EDGES_M = (0.46, 1.22, 3.66, 7.62)
_HYSTERESIS_M = 0.05


class Zones(NamedTuple):
    edges_m: tuple[float, ...]
    front_stretch: float = 0.0
    """How much further the zones reach straight ahead than to the sides and back."""

    def felt_distance(self, distance_m: float, bearing_deg: float) -> float:
        return distance_m / (1.0 + self.front_stretch * max(0.0, math.cos(math.radians(bearing_deg))))

    def at(self, felt_m: float) -> str:
        return ZONES[bisect_right(self.edges_m, felt_m)]

    def settled_at(self, felt_m: float, before: str) -> str:
        """Leaving a zone takes a little more than entering it, so that swaying on an edge does not flicker."""
        return before if self.at(felt_m - _HYSTERESIS_M) == before else self.at(felt_m)

    def span(self, zone: str) -> tuple[float, float]:
        edges = (0.0, *self.edges_m, math.inf)
        return edges[ZONES.index(zone)], edges[ZONES.index(zone) + 1]
