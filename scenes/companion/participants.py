"""Scripted participants: one who plays, one who only watches, and one who does anything at all."""

import math
import random
from functools import partial
from itertools import cycle
from operator import attrgetter

from ...base.geometry import Vec3, mix, turned, yaw_towards
from ...scenery.companion import plan
from ...sensors.scripted import Moves, Walker
from . import words
from .outing import Outing
from .pet import HURT, IDLE, SHOW_GROVE
from .settings import CALM, SHOP, TOUCH_LEVEL, TUTORIAL, CompanionSettings
from .toys import BALL, PLUSH, Toy
from .visitor import Visitor


def _visitor(walker: Walker) -> Visitor:
    assert isinstance(walker.surroundings, Outing)
    return Visitor(walker.surroundings)


def passive(walker: Walker, _settings: CompanionSettings) -> Moves:
    visitor = _visitor(walker)
    while True:
        yield visitor.observe()


def playful(walker: Walker, settings: CompanionSettings) -> Moves:
    """Does as the boards say, and whatever the level allows."""
    visitor = _visitor(walker)
    outing, games = visitor.outing, cycle(("throw", "stroke", "throw", "sit", "throw", "come", "stroke", "beg"))
    throws_deg = cycle((20.0, -60.0, 100.0, -10.0, -130.0))
    while True:
        yield from visitor.wait(0.7)
        pet = outing.pet
        if outing.chapter == TUTORIAL or outing.board in (words.CHOOSE, words.TAKE):
            yield from _following_the_board(visitor)
        elif pet.state == SHOW_GROVE and math.dist((visitor.x, visitor.y), plan.GROVE[:2]) > plan.GROVE[2]:
            yield from visitor.wait(2.5)
            _teleport_towards(visitor, *plan.GROVE[:2], 3.5)
        elif pet.state == HURT or outing.chapter == CALM:
            if settings.level >= TOUCH_LEVEL and outing.lights.are_on:
                yield from visitor.wait(3.0)
                yield from _stroking(visitor, 8.0)
        elif pet.state == IDLE and outing.play and pet.legs.apart_m < 2.0:
            game, toy = next(games), _toy_in_reach(visitor)
            if toy and (game == "throw" or settings.level < TOUCH_LEVEL):
                yield from _taking(visitor, toy)
                yield from visitor.throw(next(throws_deg))
            elif settings.level >= TOUCH_LEVEL:
                yield from _stroking(visitor, 4.0) if game in ("throw", "stroke") else visitor.gesture(game)
                yield from visitor.wait(1.5 * (outing.chapter == SHOP) + 1.0)


def erratic(walker: Walker, _settings: CompanionSettings) -> Moves:
    """Runs at the dog and the fence, throws wildly, jumps anywhere, and loses tracking."""
    visitor = _visitor(walker)
    outing = visitor.outing
    chance = random.Random(repr(outing.world.chance.getstate()))  # The scene's own stream must be as in a replay.
    while True:
        dog, any_deg = outing.pet.dog, chance.uniform(-180, 180)
        match chance.randrange(11):
            case 0:
                yield from visitor.walk(
                    yaw_towards(dog.x - visitor.x, dog.y - visitor.y), chance.uniform(0.5, 2.5), 1.5
                )
            case 1:
                yield from visitor.walk(any_deg, chance.uniform(0.5, 3.0), chance.uniform(0.5, 7.0))
            case 2:
                dx, dy = turned(0.0, chance.uniform(1.0, 16.0), any_deg)
                visitor.teleport(*chance.choice(((dog.x, dog.y), (dx, dy), (dx / 4, dy / 4))))
                yield from visitor.wait(0.4)
            case 3 | 4 | 5 if toy := _toy_in_reach(visitor):
                yield from _taking(visitor, toy)
                if chance.random() < 0.8:
                    yield from visitor.throw(any_deg, chance.uniform(0.2, 4.0))
            case 6:
                yield from visitor.gesture(chance.choice(("come", "sit", "beg")))
            case 7:
                yield from _stroking(visitor, chance.uniform(0.3, 3.0))
            case 8:
                sees_head, sees_left, sees_right = chance.choice(((0, 1, 1), (1, 1, 0), (0, 0, 0)))
                for seen in visitor.wait(chance.uniform(0.1, 2.0)):
                    yield seen._replace(
                        head=seen.head if sees_head else None,
                        left=seen.left if sees_left else None,
                        right=seen.right if sees_right else None,
                    )
            case 9:
                visitor.trigger = float(chance.random() < 0.5)
                yield from visitor.move_hand((chance.uniform(-0.5, 0.5), 0.4, chance.uniform(-1.5, 0.5)), 0.2)
            case _:
                yield from visitor.wait(chance.uniform(0.5, 5.0))


def _following_the_board(visitor: Visitor) -> Moves:
    outing = visitor.outing
    match outing.board:
        case words.PICK_UP:
            yield from _taking(visitor, outing.toys[BALL])
        case words.THROW:
            yield from visitor.throw(20.0, 0.7)
        case words.STROKE:
            yield from visitor.stroke(
                lambda: outing.toys[PLUSH].place if outing.toys[PLUSH].is_on_stage else plan.TABLE, 2.0
            )
        case words.CALL | words.COMMAND:
            yield from visitor.gesture("come" if outing.board == words.CALL else "sit")
        case words.TELEPORT:
            yield from visitor.wait(1.0)
            _teleport_towards(visitor, -1.2, 1.0, 2.0)
        case words.CHOOSE:
            for pet in (*outing.pets[::-1], outing.pet):
                visitor.looking_at = partial(attrgetter("eye"), pet.dog)
                yield from visitor.wait(2.5)
            yield from visitor.point_and_pull(lambda: outing.pet.dog.eye)
            visitor.trigger = 0.0
            yield from visitor.move_hand()
        case words.TAKE if toy := _toy_in_reach(visitor):
            yield from _taking(visitor, toy)
            visitor.looking_at = lambda: toy.place if toy.is_on_stage else None
            yield from visitor.move_hand((0.0, 0.45, -0.25), 1.0)
            yield from visitor.wait(15.0, lambda: not toy.is_on_stage)
            visitor.trigger, visitor.looking_at = 0.0, None
            yield from visitor.move_hand()


def _toy_in_reach(visitor: Visitor) -> Toy | None:
    toys = (one for one in visitor.outing.toys.values() if one.is_on_stage and one.is_offered)
    return next((one for one in toys if math.dist(one.place[:2], (visitor.x, visitor.y)) < 2.0), None)


def _taking(visitor: Visitor, toy: Toy) -> Moves:
    place, visitor.trigger = toy.place, 0.0
    return visitor.point_and_pull(lambda: toy.place if toy.is_on_stage else place)


def _stroking(visitor: Visitor, seconds: float) -> Moves:
    dog = visitor.outing.pet.dog

    def crown() -> Vec3:
        return *mix(dog.eye, dog.back, 0.3)[:2], dog.eye[2] + 0.04

    return visitor.stroke(lambda: dog.back if dog.state == HURT else crown(), seconds)


def _teleport_towards(visitor: Visitor, x: float, y: float, most_m: float) -> None:
    apart_m = math.hypot(x - visitor.x, y - visitor.y)
    for aside_deg in (0, 25, -25, 50, -50):
        dx, dy = turned(0.0, min(most_m, apart_m), yaw_towards(x - visitor.x, y - visitor.y) + aside_deg)
        if visitor.outing.may_teleport_to(visitor.x + dx, visitor.y + dy):
            visitor.teleport(visitor.x + dx, visitor.y + dy)
            return
