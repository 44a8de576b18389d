"""What is measured of the participant: how near each avatar came, where they looked, and when they flinched."""

import math
from typing import Any

from ...base.geometry import angle_off, clamp, direction
from ...base.observation import TICK_HZ, Head, Observation
from ...behaviour.actor import Actor
from ..world import World
from .flinches import FlinchWatch
from .settings import TerritorySettings

_CONE_DEG, _BODY_RADIUS_M, _HIPS_SHARE = 10.0, 0.25, 0.55
_GAZE_SETTLES_TICKS = 18


def _share_off(head: Head, angles: tuple[float, float], actor: Actor) -> float:
    """From the line of sight to the avatar, from its hips up, as a share of what counts as looking at it."""
    x, y, z = head.position
    distance_m, (dx, dy, dz) = math.hypot(actor.x - x, actor.y - y), direction(*angles)
    height = z + distance_m * dz / max(math.hypot(dx, dy), 1e-3)
    aim = actor.x, actor.y, clamp(height, _HIPS_SHARE * actor.member.height_m, actor.member.eye_height_m)
    return angle_off(*angles, head.position, aim) / max(_CONE_DEG, math.degrees(math.atan2(_BODY_RADIUS_M, distance_m)))


class Responses:
    def __init__(self, world: World) -> None:
        self.touches = 0
        self._world = world
        self._nearest_m = {actor.name: math.inf for actor in world.actors}
        self._gaze_ticks = dict.fromkeys(self._nearest_m, 0)
        self._knows_gaze = False
        self._logged_gaze, self._gaze, self._steady_ticks = "", "", 0
        self._watch, self._flinches = FlinchWatch(), 0
        self._retreat_m = 0.0

    def step(self, observation: Observation, settings: TerritorySettings) -> None:
        world, head = self._world, observation.head
        flinch = self._watch.step(observation, world.participant.is_broken_off, settings)
        self._follow_gaze(head)
        if head is None:
            return
        self._retreat_m = max(self._retreat_m, math.hypot(*observation.unmapped))
        distances = {actor.name: math.dist(head.position[:2], (actor.x, actor.y)) for actor in world.actors}
        for name, distance_m in distances.items():
            self._nearest_m[name] = min(self._nearest_m[name], distance_m)
        if flinch:
            self._flinches += 1
            nearest = min(world.actors, key=lambda actor: distances[actor.name])
            cause = f"{nearest.name} at {distances[nearest.name]:.2f} m, {nearest.state}"
            world.log("participant", "flinch", f"{flinch}; {cause}")

    def measures(self) -> dict[str, Any]:
        nearest = {name: round(metres, 3) if metres < math.inf else None for name, metres in self._nearest_m.items()}
        gaze = {
            name: round(ticks / TICK_HZ, 3) if self._knows_gaze else None for name, ticks in self._gaze_ticks.items()
        }
        return {
            "min_distance_m": min((metres for metres in nearest.values() if metres is not None), default=None),
            "nearest_m": nearest,
            "seconds_looking_at": gaze,
            "flinches": self._flinches,
            "touches": self.touches,
            "retreat_m": round(self._retreat_m, 2),
        }

    def _follow_gaze(self, head: Head | None) -> None:
        gaze = ""
        if head and head.angles:
            self._knows_gaze = True
            off, name = min((_share_off(head, head.angles[:2], actor), actor.name) for actor in self._world.actors)
            if off <= 1.0:
                gaze = name
                self._gaze_ticks[name] += 1
        self._gaze, self._steady_ticks = gaze, self._steady_ticks + 1 if gaze == self._gaze else 0
        if self._steady_ticks == _GAZE_SETTLES_TICKS and gaze != self._logged_gaze:
            self._logged_gaze = gaze
            self._world.log("participant", "gaze", gaze or "nobody")
