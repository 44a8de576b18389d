"""The paper's states of a dog at play, and what moves it from one to another."""

import math
from collections import Counter
from collections.abc import Callable

from ...base.geometry import Vec3, turned
from ...base.intent import HANDS
from ...scenery.companion import plan
from .hand import BEG, COME, SIT
from .legs import Spot, Thread, wait
from .pet import CHASE, DIG, EXPLORE, FETCH, IDLE, RETURN, SHOW_GROVE, Pet
from .settings import TOUCH_LEVEL, TOYS_LEVEL
from .toys import BONE, TEDDY, Toy

GROVE = "grove"
_NEAR_M, _NOTICES_BONE_M, _LEADS_BY_M, _LEADS_S = 3.0, 3.5, 5.0, 20.0
_BOND_A_FETCH, _BOND_A_FIND, _BOND_AN_ORDER = 0.05, 0.08, 0.02
_POSES = {SIT: "sit", BEG: "beg"}


class Play:
    def __init__(self, pet: Pet, level: int, tally: Counter[str], note: Callable[[str], None]) -> None:
        """`note` is told of the teddy and the grove."""
        self.pet, self._level, self._tally, self._note = pet, level, tally, note
        self.has_dug_up_teddy = self.has_led_to_grove = False
        self.may_roam = True
        self._chased: Toy | None = None
        self.is_bent_on_it = False

    @property
    def is_free(self) -> bool:
        """For the director, which does not break into a game."""
        return self.pet.state in (IDLE, EXPLORE, RETURN) and not self.is_bent_on_it and not self.pet.is_stroked

    def begin(self, thread: Thread | None = None, *, is_bent_on_it: bool = False) -> None:
        def whole() -> Thread:
            yield from thread or ()
            self.is_bent_on_it = False
            yield from self._idle()

        self.is_bent_on_it = is_bent_on_it
        self.pet.begin(whole())

    def see_throw(self, toy: Toy) -> None:
        pet = self.pet
        if self.is_bent_on_it or (pet.state in (EXPLORE, DIG) and pet.rolls(pet.traits.ignores_throw(toy.appeal))):
            pet.log("ignores", f"the {toy.name.replace('_', ' ')}")
        else:
            pet.feel("joy", 0.6 + 0.1 * toy.appeal, "a throw")
            self.begin(self.chase(toy))

    def hear(self, gesture: str) -> bool:
        """Whether it obeys."""
        pet = self.pet
        if gesture == COME:
            appeal = self._chased.appeal if self._chased and pet.state == CHASE else 0
            obeys = not pet.rolls(pet.traits.ignores_call(appeal))
        else:
            obeys = pet.state != CHASE and pet.rolls(pet.traits.obeys())
        if obeys := obeys and not self.is_bent_on_it:
            pet.grow_bond(_BOND_AN_ORDER)
            pet.feel("pride", 0.6, "obeying")
            self.begin(self._return() if gesture == COME else self._perform(_POSES[gesture]))
        return obeys

    def chase(self, toy: Toy, *, is_thrown: bool = True) -> Thread:
        pet, self._chased = self.pet, toy
        pet.dog.state = CHASE
        if is_thrown and pet.rolls(0.6):
            yield from _together(pet.bark(), pet.pick_up(toy))
        else:
            yield from pet.pick_up(toy)
        if pet.toy:
            yield from self._fetch(_BOND_A_FETCH * is_thrown)
            self._tally["fetches"] += is_thrown

    def dig(self, spot: Spot, *, finds: bool) -> Thread:
        pet, teddy = self.pet, self.pet.toys[TEDDY]
        pet.dog.state = EXPLORE
        yield from pet.put_down()
        pet.watching = _nothing
        yield from pet.legs.go(lambda: spot, pet.hurry if self.is_bent_on_it else pet.amble, pet.dog.reach_m)
        pet.dog.state = DIG
        for _ in range(2):
            yield from pet.hold("dig", 0.5)
            pet.sound("dig")
            yield from pet.hold("dig", 1.5)
        if finds and not self.has_dug_up_teddy:
            self.has_dug_up_teddy = True
            dx, dy = turned(0.0, pet.dog.reach_m, pet.dog.yaw_deg)
            teddy.put(*pet.legs.room_for(pet.dog.x + dx, pet.dog.y + dy), -2 * teddy.radius_m)
            teddy.roll_to(*teddy.rests_at, 0.5)
            self._note(TEDDY)
            pet.feel("pride", 0.9, "finding the teddy")
            yield from pet.pick_up(teddy)
        yield from self._fetch(_BOND_A_FIND) if pet.toy else self._return()

    def show_grove(self) -> Thread:
        """It leads, and waits for a participant who lags. If they do not come, it gives up."""
        pet, (x, y, radius_m) = self.pet, plan.GROVE
        pet.dog.state, self.has_led_to_grove = SHOW_GROVE, True
        pet.log("leads", "to the grove")
        pet.feel("hope", 0.9, "the grove")
        yield from pet.put_down()
        yield from pet.bark()

        def has_come() -> bool:
            return math.dist(pet.person.feet, (x, y)) < radius_m + 1.5

        yield from _together(self._lead((x, y), has_come), wait(_LEADS_S, has_come))
        if has_come():
            self._note(GROVE)
            pet.grow_bond(_BOND_A_FIND)
            pet.feel("joy", 1.0, "the grove")
            yield from pet.legs.go(lambda: (x, y), pet.amble, 0.8)
            pet.watching = lambda: (x + 1.0, y + 1.0, 1.3)
            yield from pet.hold("bow", 1.5)
            yield from pet.bark()
            yield from pet.hold("beg", 2.5)
        else:
            pet.feel("disappointment", 0.6, "not being followed")
        yield from self._return()

    def _lead(self, spot: Spot, has_come: Callable[[], bool]) -> Thread:
        pet = self.pet
        while not has_come():
            way, began_m = pet.legs.go(lambda: spot, lambda _: "trot", 0.8), pet.legs.metres_to(spot)
            pet.watching = _nothing
            while pet.legs.apart_m < _LEADS_BY_M or pet.legs.metres_to(spot) > began_m - 1.5:
                if next(way, True):
                    break
                yield
            pet.watching = lambda: pet.person.eyes
            yield from pet.legs.face(lambda: pet.person.feet)
            yield from pet.bark()
            yield from pet.hold("bow", 2.0, lambda: pet.legs.apart_m < _LEADS_BY_M / 2)

    def _idle(self) -> Thread:
        pet = self.pet
        while True:
            if pet.toy or pet.legs.apart_m > _NEAR_M:
                yield from self._fetch(0.0) if pet.toy else self._return()
            pet.dog.state = IDLE
            if toy := self._shown_toy():
                yield from self._beg_for(toy)
                continue
            pet.watching = lambda: pet.person.eyes
            if abs(pet.dog.bearing_to(*pet.person.feet)) > 60.0 and not pet.is_stroked:
                yield from pet.legs.face(lambda: pet.person.feet)
            yield from pet.hold(pet.chance.choice(pet.temperament.habits), pet.chance.uniform(3, 5), self._shown_toy)
            if self._shown_toy():
                continue
            if self.may_roam and pet.rolls(pet.traits.explores()):
                yield from self._explore()
            elif pet.rolls(pet.traits.plays()):
                yield from self._romp()

    def _shown_toy(self) -> Toy | None:
        return next((toy for toy in self.pet.toys.values() if toy.holder in HANDS and toy.appeal), None)

    def _beg_for(self, toy: Toy) -> Thread:
        pet = self.pet
        pet.watching = lambda: toy.place if toy.is_on_stage else None
        pet.feel("hope", 0.3 * toy.appeal, "a toy")
        yield from pet.legs.face(lambda: pet.person.feet)
        pose = "bow" if pet.rolls(2 * pet.traits.plays()) else "sit"
        yield from pet.hold(pose, 2.5, lambda: toy.holder not in HANDS)
        yield

    def _romp(self) -> Thread:
        pet = self.pet
        pet.feel("joy", 0.5, "playing")
        yield from pet.hold("bow", 1.2)
        yield from pet.bark()
        side = pet.chance.choice((-1, 1))
        for ahead, right in ((2.6, 1.5 * side), (4.0, 0.0), (2.6, -1.5 * side)) if self.may_roam else ():
            yield from self._go_by(pet.legs.room_for(*pet.person.ahead(ahead, right)))
        yield from pet.come()

    def _go_by(self, spot: Spot) -> Thread:
        return self.pet.legs.go(lambda: spot, lambda _: "trot", 0.9)

    def _perform(self, pose: str) -> Thread:
        pet = self.pet
        pet.dog.state = IDLE
        yield from pet.put_down()
        yield from pet.hold(pose, 6.0 if pose == "sit" else 3.5)

    def _fetch(self, bond: float) -> Thread:
        pet = self.pet
        pet.dog.state = FETCH
        yield from pet.come()
        if toy := pet.toy:
            yield from pet.put_down()
            pet.log("brings", toy.name)
        pet.grow_bond(bond)
        pet.feel("gratification", 0.7, "bringing something")
        pet.sound("pant", 0.5)
        self.is_bent_on_it = False
        if self.may_roam and pet.rolls(pet.traits.wanders_off()):
            yield from self._explore()

    def _return(self) -> Thread:
        self.pet.dog.state = RETURN
        yield from self.pet.come()

    def _explore(self) -> Thread:
        pet, bone = self.pet, self.pet.toys[BONE]
        pet.dog.state, pet.watching = EXPLORE, _nothing
        if self._level >= TOUCH_LEVEL and not self.has_led_to_grove and pet.rolls(pet.traits.shows_grove()):
            yield from self.show_grove()
            return
        for spot in pet.chance.sample((*plan.SNIFF_SPOTS, *plan.DIG_SPOTS), 1 + pet.rolls(pet.traits.explores())):
            if spot in plan.DIG_SPOTS:
                yield from self.dig(spot, finds=self._level >= TOYS_LEVEL and pet.rolls(0.5))
                return
            yield from self._sniff_at(spot)
            is_near = bone.is_loose and pet.legs.metres_to(bone.rests_at) < _NOTICES_BONE_M
            if is_near and math.dist(bone.rests_at, pet.person.feet) > _NEAR_M and pet.rolls(pet.traits.brings_bone()):
                pet.feel("pride", 0.7, "finding a bone")
                yield from self.chase(bone, is_thrown=False)
                return
        yield from self._return()

    def _sniff_at(self, spot: Spot) -> Thread:
        pet = self.pet
        yield from pet.legs.go(lambda: spot, lambda left_m: "sniff" if left_m < 1.2 else pet.amble(left_m), 0.4)
        pet.sound("sniff")
        yield from pet.hold("sniff", 2.5)


def _nothing() -> Vec3 | None:
    return None


def _together(first: Thread, last: Thread) -> Thread:
    """Both at once, until `last` ends."""
    for _ in last:
        next(first, None)
        yield
