"""A dog in the story: its traits and feelings, and the small things that every state is made of."""

import math
from collections.abc import Callable

from ...base.geometry import Vec3, turned
from ...base.intent import SoundCue
from ...base.observation import TICK_S
from ...behaviour.dog import Dog
from ..world import World
from .legs import LEGS_RADIUS_M, Legs, Spot, Thread, ticks, wait
from .person import Person
from .temperaments import TEMPERAMENTS, Traits
from .touch import Coat
from .toys import Toy, held_by

AWAY, PENNED, GREETING, IDLE, CHASE, FETCH, RETURN = "away", "penned", "greeting", "idle", "chase", "fetch", "return"
EXPLORE, DIG, SHOW_GROVE, RUN_OFF, HURT = "explore", "dig", "show_grove", "run_off", "hurt"
_KEEPS_M = 0.26
"""From its nose to the participant's legs."""
_COAT_M, _ENJOYS_S, _NUDGES_M = 0.13, 1.0, 0.55
_BOND_A_STROKED_S = 0.006
_TROTS_FROM = 0.15
"""Arousal."""


class Pet:
    def __init__(self, row: int, world: World, person: Person, toys: dict[str, Toy], added: Traits) -> None:
        dog = world.actors[row]
        assert isinstance(dog, Dog)
        self.dog, self.name, self.temperament = dog, dog.name, TEMPERAMENTS[dog.name]
        self.traits, self.legs = self.temperament.traits.plus(added), Legs(dog, person)
        self.toys, self.person, self.chance = toys, person, world.chance
        self.watching: Callable[[], Vec3 | None] = self._eyes
        self._row, self._world, self._logged_bond = row, world, 0.0
        self._thread: Thread = iter(())
        self._making_way: Thread | None = None
        self._stroked_at_s = self._loved_at_s = -math.inf
        self.leave()

    @property
    def state(self) -> str:
        return self.dog.state

    @property
    def toy(self) -> Toy | None:
        """The one in its mouth."""
        return held_by(self.toys, self.name)

    @property
    def is_stroked(self) -> bool:
        return self._world.time_s - self._stroked_at_s < _ENJOYS_S

    @property
    def coats(self) -> tuple[Coat, Coat]:
        dog, back = self.dog, self.dog.back
        dx, dy = turned(0.0, -0.4 * dog.half_length_m, dog.yaw_deg)
        radius_m = dog.half_width_m + _COAT_M
        return Coat((back[0] + dx, back[1] + dy, back[2] - 0.05), back, radius_m), Coat(back, dog.mouth, radius_m)

    def begin(self, thread: Thread) -> None:
        self._thread, self.watching = thread, self._eyes

    def appear(self, x: float, y: float, yaw_deg: float) -> None:
        self.dog.is_away, self._making_way = False, None
        self.dog.put(x, y, yaw_deg)

    def leave(self) -> None:
        self.dog.is_away, self.dog.state, self.legs.ground = True, AWAY, None
        self._thread = iter(())

    def step(self) -> None:
        dog, legs = self.dog, self.legs
        if dog.is_away:
            return
        is_loose = dog.state not in (PENNED, HURT)
        if is_loose and self._making_way is None and not dog.moving_m_s and legs.is_crowded():
            self._making_way = legs.make_way()
        if self._making_way and next(self._making_way, True):
            self._making_way = None
        if self._making_way is None:
            next(self._thread, None)
        if is_loose:
            legs.keep_clear()
        dog.attend(self.watching())
        dog.is_carrying = (toy := self.toy) is not None
        if toy:
            toy.carried_at = dog.mouth

    def feel(self, emotion: str, intensity: float, cause: str) -> None:
        self._world.minds.feel(self._row, emotion, intensity, cause)

    def log(self, event: str, detail: str) -> None:
        self._world.log(self.name, event, detail)

    def grow_bond(self, by: float) -> None:
        self.traits = self.traits.plus(Traits(0.0, 0.0, 0.0, by))
        if abs(self.traits.bond - self._logged_bond) >= 0.02 or not by:
            self._logged_bond = self.traits.bond
            self.log("bond", f"{self.traits.bond:.2f}")

    def be_stroked(self) -> None:
        self._stroked_at_s = now_s = self._world.time_s
        self.grow_bond(_BOND_A_STROKED_S * TICK_S)
        if now_s - self._loved_at_s > 2.0 and self.state != HURT:
            self._loved_at_s = now_s
            self.feel("love", 0.8, "being stroked")

    def rolls(self, chance: float) -> bool:
        return self.chance.random() < chance

    def sound(self, name: str, gain: float = 1.0) -> None:
        self._world.cues.append(SoundCue(name, self.dog.mouth, gain))

    def hold(self, pose: str, seconds: float, until: Callable[[], object] = bool) -> Thread:
        """A dog on its feet leans into a stroking hand, and any dog stays for as long as that goes on."""
        left = len(ticks(seconds))
        while (left > 0 or self.is_stroked) and not until():
            self.dog.stay("petted" if self.is_stroked and pose not in ("sit", "lie", "hurt") else pose)
            left -= 1
            yield

    def bark(self) -> Thread:
        if not self.toy:
            self.dog.act("bark")
            self.sound(self.temperament.bark)
            yield from wait(0.5)

    def amble(self, _left_m: float) -> str:
        return "trot" if self.dog.mood.arousal > _TROTS_FROM and self.dog.mood.pleasure > 0.0 else "walk"

    def hurry(self, left_m: float) -> str:
        return "run" if left_m > 3.5 else "trot" if left_m > 0.9 else "walk"

    def come(self) -> Thread:
        """To where the participant sees it and can reach it."""
        person, legs, metres = self.person, self.legs, self.dog.half_length_m + LEGS_RADIUS_M + _KEEPS_M
        self.watching = self._eyes
        for _ in range(3):
            yield from self._go_to_person(metres)
            if legs.apart_m < metres + 0.6:
                break
        yield from legs.face(lambda: person.feet)

    def pick_up(self, toy: Toy) -> Thread:
        """It has the toy afterwards, unless someone was quicker or is standing on it."""
        dog, legs = self.dog, self.legs
        yield from self.put_down()
        self.watching = lambda: toy.place if toy.is_on_stage else None
        for _ in range(3):
            yield from _while(lambda: toy.is_loose, legs.go(lambda: self._short_of(toy), self.hurry, 0.15))
            yield from wait(4.0, lambda: not toy.is_loose or (toy.is_at_rest and not dog.moving_m_s))
            yield from _while(lambda: toy.is_loose, legs.face(lambda: toy.rests_at))
            if not toy.is_loose:
                break
            if math.dist(toy.rests_at, self._under_nose()) < _NUDGES_M:
                yield from self._stoop("pick_up")
                if toy.is_loose:
                    toy.roll_to(*self._under_nose(), dog.GRAB_S)
                yield from wait(dog.GRAB_S)
                if toy.is_loose:
                    toy.give(self.name, dog.mouth, (0.0, 0.0, min(0.0, 0.04 - toy.radius_m)))
                yield from wait(2.0, lambda: not dog.is_acting)
                break
        self.watching = self._eyes

    def put_down(self) -> Thread:
        if self.toy:
            yield from self._stoop("drop")
            yield from wait(self.dog.GRAB_S)
            if toy := self.toy:
                toy.put(*self._under_nose(), yaw_deg=self.dog.yaw_deg)
            yield from wait(2.0, lambda: not self.dog.is_acting)

    def _go_to_person(self, metres: float) -> Thread:
        spot, feet = self._beside_person(metres), self.person.feet
        return _while(lambda: math.dist(feet, self.person.feet) < 0.8, self.legs.go(lambda: spot, self.hurry, 0.12))

    def _stoop(self, act: str) -> Thread:
        dog = self.dog
        yield from self.hold("stand", 2.5, lambda: dog.pose in ("stand", "petted") and not dog.is_acting)
        dog.act(act)

    def _under_nose(self) -> Spot:
        dog, ground = self.dog, self.legs.ground
        dx, dy = turned(0.0, dog.reach_m, dog.yaw_deg)
        return ground.nearest(dog.x + dx, dog.y + dy, 0.0) if ground else (dog.x + dx, dog.y + dy)

    def _short_of(self, toy: Toy) -> Spot:
        (x, y), dog = toy.rests_at, self.dog
        share = dog.reach_m / max(self.legs.metres_to((x, y)), dog.reach_m)
        return x + (dog.x - x) * share, y + (dog.y - y) * share

    def _beside_person(self, metres: float) -> Spot:
        """Before them if there is room, and on the side from which it comes."""
        person = self.person
        offsets = (turned(0.0, metres, side) for side in (0, 25, -25, 70, -70, 120, -120, 180))
        spots = [person.ahead(ahead, right) for right, ahead in offsets]
        free = [one for one in spots if math.dist(self.legs.room_for(*one), one) < 0.1] or spots
        return self.legs.room_for(*min(free[:3], key=self.legs.metres_to))

    def _eyes(self) -> Vec3:
        return self.person.eyes


def _while(holds: Callable[[], bool], thread: Thread) -> Thread:
    while holds() and not next(thread, True):
        yield
