"""Things to hold and throw. A throw is worked out whole as it leaves the hand, so it always ends within reach."""

import math
from collections import deque
from collections.abc import Iterator

from ...base.geometry import GRAVITY, Vec3
from ...base.intent import PropCue, SoundCue
from ...scenery.companion.plan import THING_RADII_M
from ..world import World
from .grounds import Ground

BALL, BONE, TEDDY, PLUSH = "ball", "bone", "teddy", "plush"
APPEALS = {BALL: 3, "blue_ball": 2, BONE: 2, TEDDY: 1, "cube": 0, PLUSH: 0}
"""How much a dog likes each."""
_BOUNCES = {BALL: 0.5, "blue_ball": 0.62}
_DULL_BOUNCE, _SKID, _FAINTEST_M_S, _ROLL_S = 0.2, 0.5, 0.9, 0.3
_FROM_EDGES_M = 0.6
"""So that a dog has room to pick it up."""


class Toy:
    def __init__(self, name: str, world: World) -> None:
        self.name, self.appeal, self.radius_m, self._world = name, APPEALS[name], THING_RADII_M[name], world
        self.is_offered = True
        """Whether the participant may take it."""
        self.carried_at: Vec3 = (0.0, 0.0, 0.0)
        """Kept up by whoever holds it."""
        self._cue = PropCue(name)
        self._hops: deque[PropCue] = deque()

    @property
    def holder(self) -> str:
        return self._cue.held_by

    @property
    def is_on_stage(self) -> bool:
        return bool(self._cue.end)

    @property
    def is_loose(self) -> bool:
        return self.is_on_stage and not self.holder

    @property
    def is_at_rest(self) -> bool:
        return self.is_loose and not self._hops and self._world.time_s >= self._cue.at_s + self._cue.seconds

    @property
    def place(self) -> Vec3:
        if self.holder:
            return self.carried_at
        x, y, z, _ = self._cue.place_at(self._world.time_s)
        return x, y, z

    @property
    def rests_at(self) -> tuple[float, float]:
        x, y, *_ = self.carried_at if self.holder else (self._hops[-1] if self._hops else self._cue).end
        return x, y

    def step(self) -> None:
        if self._hops and self._world.time_s >= self._hops[0].at_s:
            if self._cue.falls:
                self._world.cues.append(SoundCue("bounce", self.place, round(min(1.0, self._cue.seconds), 2)))
            self._tell(self._hops.popleft())

    def remove(self) -> None:
        self.is_offered = True
        if self.is_on_stage:
            self._begin(PropCue(self.name, self._world.time_s))

    def put(self, x: float, y: float, above_m: float = 0.0, yaw_deg: float = 0.0) -> None:
        self._begin(PropCue(self.name, self._world.time_s, end=(x, y, above_m + self.radius_m, yaw_deg)))

    def roll_to(self, x: float, y: float, seconds: float) -> None:
        yaw_deg = self._cue.end[3]
        ends = (*self.place, yaw_deg), (x, y, self.radius_m, yaw_deg)
        self._begin(PropCue(self.name, self._world.time_s, *ends, seconds, eased=True))

    def give(self, holder: str, at: Vec3, from_grip: Vec3 = (0.0, 0.0, 0.0), yaw_deg: float = 0.0) -> None:
        self.carried_at = at
        self._begin(PropCue(self.name, self._world.time_s, end=(*from_grip, yaw_deg), held_by=holder))

    def throw(self, start: Vec3, velocity: Vec3, ground: Ground) -> None:
        first, *rest = self._flight(start, velocity, ground)
        self._begin(first)
        self._hops.extend(rest)

    def _flight(self, start: Vec3, velocity: Vec3, ground: Ground) -> Iterator[PropCue]:
        share = min(1.0, ground.hardest_throw_m_s / max(math.hypot(*velocity), 1e-9))
        (x, y, z), (vx, vy, up) = start, (speed * share for speed in velocity)
        at_s, yaw_deg, z = self._world.time_s, 0.0, max(z, self.radius_m)

        def hop(seconds: float, *, falls: bool) -> PropCue:
            nonlocal x, y, z, at_s, yaw_deg
            before, began_s = (x, y, z, yaw_deg), at_s
            x, y = ground.nearest(x + vx * seconds, y + vy * seconds, _FROM_EDGES_M if vx or vy else 0.0)
            z, at_s, yaw_deg = self.radius_m, at_s + seconds, yaw_deg + 60 * math.hypot(vx, vy) * seconds
            return PropCue(self.name, began_s, before, (x, y, z, yaw_deg), seconds, falls=falls)

        while True:
            down = math.sqrt(up * up + 2 * GRAVITY * (z - self.radius_m))
            yield hop((up + down) / GRAVITY, falls=True)
            vx, vy, up = vx * _SKID, vy * _SKID, down * _BOUNCES.get(self.name, _DULL_BOUNCE)
            if up < _FAINTEST_M_S:
                break
        for _ in range(3 if self.name in _BOUNCES else 1):
            yield hop(_ROLL_S, falls=False)
            vx, vy = vx * _SKID, vy * _SKID

    def _begin(self, cue: PropCue) -> None:
        self._hops.clear()
        self._tell(cue)

    def _tell(self, cue: PropCue) -> None:
        self._cue = cue
        self._world.cues.append(cue)


def held_by(toys: dict[str, Toy], holder: str) -> Toy | None:
    return next((toy for toy in toys.values() if toy.holder == holder), None)
