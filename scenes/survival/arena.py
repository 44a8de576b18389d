"""The meadow as numbers: three foragers, four bushes, a shelter and a storm. It draws nothing."""

import math
import random
from dataclasses import dataclass

from ...base.geometry import clamp, turned, wrap_deg, yaw_towards
from ...base.observation import TICK_S
from ...behaviour.steering import pushed_out

Point = tuple[float, float]
STEP_TICKS = 9
STEP_S = STEP_TICKS * TICK_S
BUSHES: tuple[Point, ...] = ((-5.5, 5.5), (-4.0, 10.0), (4.0, 10.0), (5.5, 5.5))
SHELTER_SPOTS: tuple[Point, ...] = ((-0.8, 11.9), (0.8, 11.9), (0.0, 12.4))
STORM_RADIUS_M, REACH_M = 3.5, 1.15
WALK_M_S, RUN_M_S = 1.15, 2.6
_DOOR: Point = (0.0, 10.0)
_EATING_S, _MEAL, _REGROWTH_S = 2.0, 0.4, (25.0, 50.0)
_HUNGER_A_S, _RUNNING_HUNGER = 1 / 70, 2.0
_STARVING_A_S, _STORM_HARM_A_S, _HEALING_A_S = 0.03, 0.1, 0.005
_STORM_GAP_S, _STORM_M_S, _STORM_EDGE_M = (2.0, 12.0), (1.1, 1.9), 17.0
_FACING_OUT_DEG, _STANDING_TURN_DEG_S = 180.0, 50.0
_TURN_DEG_S, _ARRIVED_M, _ELBOW_M = 220.0, 0.3, 0.65


@dataclass
class Forager:
    name: str
    x: float
    y: float
    yaw_deg: float
    home: Point
    health: float = 1.0
    hunger: float = 0.3
    speed_m_s: float = 0.0
    eating: int | None = None
    """The bush."""
    busy_until_s: float = 0.0
    meals: int = 0
    seconds_in_storm: float = 0.0
    seconds_alive: float = 0.0

    @property
    def place(self) -> Point:
        return self.x, self.y

    @property
    def is_sheltered(self) -> bool:
        return abs(self.x) < 1.6 and self.y > 10.9

    def turn_to(self, yaw_deg: float, deg_s: float) -> float:
        """By one step. Gives how far off it was."""
        off_deg = wrap_deg(yaw_deg - self.yaw_deg)
        self.yaw_deg = wrap_deg(self.yaw_deg + clamp(off_deg, -deg_s * STEP_S, deg_s * STEP_S))
        return off_deg


@dataclass
class Storm:
    x: float
    y: float
    dx_m_s: float
    dy_m_s: float

    def gap_m(self, place: Point, ahead_s: float = 0.0) -> float:
        """From its edge, at its nearest within that time."""
        speed = math.hypot(self.dx_m_s, self.dy_m_s)
        along_s = ((place[0] - self.x) * self.dx_m_s + (place[1] - self.y) * self.dy_m_s) / speed**2
        seconds = clamp(along_s, 0.0, ahead_s)
        return math.dist(place, (self.x + self.dx_m_s * seconds, self.y + self.dy_m_s * seconds)) - STORM_RADIUS_M


class Arena:
    def __init__(self, names: tuple[str, str, str], chance: random.Random) -> None:
        """The first two change sides by lot."""
        side = chance.choice((-1.0, 1.0))
        starts = (1.3 * side, 6.0), (-1.3 * side, 6.0), (0.0, 8.5)
        homes = (SHELTER_SPOTS[side > 0], SHELTER_SPOTS[side < 0], SHELTER_SPOTS[2])
        self.foragers = [
            Forager(name, *start, 180.0, home) for name, start, home in zip(names, starts, homes, strict=True)
        ]
        self.time_s = 0.0
        self.ripe_at_s = [0.0] * len(BUSHES)
        self.storm: Storm | None = None
        self.meals: list[tuple[Forager, int]] = []
        """Those begun in this step."""
        # Apart, so that what the foragers do cannot change the weather.
        self._weather, self._growth = random.Random(chance.random()), random.Random(chance.random())
        self._next_storm_s = 6.0 + self._weather.uniform(*_STORM_GAP_S)

    def ripe(self) -> list[int]:
        return [bush for bush, ripe_s in enumerate(self.ripe_at_s) if ripe_s <= self.time_s]

    def nearest_ripe(self, one: Forager) -> int | None:
        return min(self.ripe(), key=lambda bush: math.dist(one.place, BUSHES[bush]), default=None)

    def is_free(self, one: Forager) -> bool:
        return one.health > 0 and self.time_s >= one.busy_until_s

    def forage(self, one: Forager, bush: int) -> None:
        if math.dist(one.place, BUSHES[bush]) > REACH_M:
            self.go(one, BUSHES[bush], WALK_M_S)
            return
        one.eating, one.busy_until_s, one.speed_m_s = bush, self.time_s + _EATING_S, 0.0
        one.hunger, one.meals = max(0.0, one.hunger - _MEAL), one.meals + 1
        self.ripe_at_s[bush] = self.time_s + self._growth.uniform(*_REGROWTH_S)
        self.meals.append((one, bush))

    def go(self, one: Forager, goal: Point, speed_m_s: float) -> None:
        """It turns as it goes, and passes the shelter's posts by its front."""
        if one.is_sheltered != (goal in SHELTER_SPOTS) and math.dist(one.place, _DOOR) > 1.2 and one.y > 8.5:
            goal = _DOOR
        if (left_m := math.dist(one.place, goal)) < _ARRIVED_M * (1 + (one.speed_m_s == 0)):
            one.speed_m_s = 0.0
            if goal in SHELTER_SPOTS:
                one.turn_to(_FACING_OUT_DEG, _STANDING_TURN_DEG_S)
            return
        off_deg = one.turn_to(yaw_towards(goal[0] - one.x, goal[1] - one.y), _TURN_DEG_S)
        wanted = min(speed_m_s * max(0.0, 1.0 - abs(off_deg) / 100.0), 2.0 * left_m)
        one.speed_m_s = clamp(wanted, 0.45, one.speed_m_s + 0.5)
        dx, dy = turned(0.0, one.speed_m_s * STEP_S, one.yaw_deg)
        others = ((other.x, other.y, _ELBOW_M) for other in self.foragers if other is not one)
        one.x, one.y = pushed_out(one.x + dx, one.y + dy, (*others, *((x, y, 0.85) for x, y in BUSHES)))

    def advance(self) -> None:
        self.time_s, self.meals = round(self.time_s + STEP_S, 6), []
        self._blow()
        for one in (one for one in self.foragers if one.health > 0):
            one.eating = one.eating if self.time_s < one.busy_until_s else None
            effort = _RUNNING_HUNGER if one.speed_m_s > 1.5 * WALK_M_S else 1.0
            one.hunger, one.seconds_alive = min(1.0, one.hunger + effort * _HUNGER_A_S * STEP_S), self.time_s
            is_wet = bool(self.storm and self.storm.gap_m(one.place) < 0 and not one.is_sheltered)
            one.seconds_in_storm += is_wet * STEP_S
            harm = is_wet * _STORM_HARM_A_S + (one.hunger >= 1.0) * _STARVING_A_S
            one.health = clamp(one.health + STEP_S * (-harm or _HEALING_A_S * (one.hunger < 0.7)), 0.0, 1.0)
            one.speed_m_s *= one.health > 0

    def _blow(self) -> None:
        if storm := self.storm:
            storm.x, storm.y = storm.x + storm.dx_m_s * STEP_S, storm.y + storm.dy_m_s * STEP_S
            if abs(storm.x) > _STORM_EDGE_M:
                self.storm, self._next_storm_s = None, self.time_s + self._weather.uniform(*_STORM_GAP_S)
        elif self.time_s >= self._next_storm_s:
            side, speed = self._weather.choice((-1.0, 1.0)), self._weather.uniform(*_STORM_M_S)
            from_y, to_y = self._weather.uniform(5.5, 10.5), self._weather.uniform(5.5, 10.5)
            self.storm = Storm(
                side * _STORM_EDGE_M, from_y, -side * speed, (to_y - from_y) * speed / (2 * _STORM_EDGE_M)
            )
