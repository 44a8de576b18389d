"""The park: play, and then the dog runs off."""

import math

from ...base.geometry import yaw_towards
from ...base.intent import PropCue, SoundCue
from ...base.observation import TICK_HZ
from ...scenery.companion import plan
from .director import direct
from .layout import BUTTERFLIES
from .legs import Thread, wait
from .outing import Outing
from .pet import RUN_OFF, Pet
from .play import Play
from .settings import TOUCH_LEVEL, TOYS_LEVEL
from .toys import BALL, BONE

CHANGE = "a change of place"
_TOYS = {"blue_ball": (-1.3, 1.5), "cube": (1.5, 1.2), BONE: (4.0, -3.2)}
_FLUTTER_S, _SEEN_FROM_M = 1.5, 8.0
_RUNS_S, _SCREECH_S, _AFTERMATH_S = 8.0, 0.9, 4.0


def park(outing: Outing) -> Thread:
    pet, level = outing.pet, outing.settings.level
    pet.appear(0.3, 1.9, 170.0)
    pet.legs.ground = outing.ground
    pet.grow_bond(0.0)
    pet.feel("joy", 0.8, "the park")
    outing.toys[BALL].put(0.25, 0.9)
    for name, spot in _TOYS.items() if level >= TOYS_LEVEL else ():
        outing.toys[name].put(*spot)
    outing.play = play = Play(pet, level, outing.tally, outing.note)
    outing.heeds_gestures = level >= TOUCH_LEVEL
    outing.world.spotlight = lambda: pet.dog.eye
    play.begin()
    yield
    butterflies = _fluttering(outing)
    for _ in direct(outing, play):
        if level >= TOUCH_LEVEL:
            next(butterflies)
        yield
    outing.play = None
    outing.note("runs_off")
    pet.begin(_running_off(pet, outing))
    yield from wait(_RUNS_S)
    outing.note("accident")
    outing.world.cues.append(SoundCue("accident", (*plan.HURT_DOG[:2], 0.6), 4.0))
    yield from wait(_SCREECH_S)
    outing.lights.dim(CHANGE, 1.1)  # Dark before the thump, so that nobody looks for what they cannot see.
    yield from wait(_AFTERMATH_S)


def _running_off(pet: Pet, outing: Outing) -> Thread:
    (x, y), dog = plan.PARK_GATE, pet.dog
    dog.state, pet.watching = RUN_OFF, lambda: (x, y, 0.5)
    pet.feel("hope", 1.0, "something beyond the gate")
    yield from pet.put_down()
    yield from pet.bark()
    outing.world.cues.append(SoundCue(pet.temperament.bark, dog.mouth))
    pet.watching = lambda: None
    yield from pet.legs.go(lambda: (x, y - 2.0), lambda _: "run", 1.6)
    pet.legs.ground = None
    yield from pet.legs.go(lambda: (x, plan.ROADSIDE[1] + 0.6), lambda _: "run", 1.2)
    yield from pet.legs.go(lambda: (x + 60.0, plan.ROADSIDE[1]), lambda _: "run")


def _fluttering(outing: Outing) -> Thread:
    """They cost a frame nothing while the participant is far away."""
    world, (x, y, radius_m) = outing.world, plan.GROVE
    places: dict[str, tuple[float, ...]] = {}
    while True:
        for name in BUTTERFLIES:
            if math.dist(outing.person.feet, (x, y)) < _SEEN_FROM_M:
                start = places.get(name) or (x, y, 0.4, 0.0)
                to_x, to_y = (
                    now + world.chance.uniform(-0.9, 0.9) + 0.6 * (middle - now) / radius_m
                    for now, middle in ((start[0], x), (start[1], y))
                )
                yaw_deg = yaw_towards(to_x - start[0], to_y - start[1])
                places[name] = end = to_x, to_y, world.chance.uniform(0.6, 1.7), yaw_deg
                flaps_hz = world.chance.uniform(5.0, 8.0)
                world.cues.append(
                    PropCue(name, world.time_s, (*start[:3], yaw_deg), end, _FLUTTER_S, flaps_hz=flaps_hz)
                )
            elif places.pop(name, None):
                world.cues.append(PropCue(name, world.time_s))
            yield from wait(round(_FLUTTER_S * TICK_HZ / len(BUTTERFLIES)) / TICK_HZ)
