"""The story's first parts: learning the controls, and choosing a dog. Each sets its stage before it first yields."""

from collections.abc import Callable

from ...base.geometry import wrap_deg, yaw_towards
from ...base.intent import BoardCue, PropCue, SoundCue
from ...base.observation import TICK_HZ, TICK_S
from ...scenery.companion import plan
from . import words
from .hand import BEG, COME, GESTURES, POINTS, SIT, TAKES, THROWS, Deed
from .legs import Thread, ticks, wait
from .outing import Outing
from .pet import GREETING, PENNED, Pet
from .play import Play
from .settings import TOUCH_LEVEL, TOYS_LEVEL
from .toys import BALL, PLUSH

_WELCOME_S, _A_LESSON_S, _STROKES_S = 6.0, 20.0, 1.0
_SHOP_S, _CHOOSES_S, _GIVEN_AFTER_S = 45.0, 28.0, 6.0
_AT_A_PEN_DEG, _GATE_S = 24.0, 1.2


def tutorial(outing: Outing) -> Thread:
    ball, level, (x, y, _) = outing.toys[BALL], outing.settings.level, plan.TABLE
    stroked_s = 0.0

    def lesson(board: BoardCue, is_done: Callable[[], object]) -> Thread:
        outing.show(board)
        for _ in ticks(_A_LESSON_S):
            if ball.is_at_rest and ball.place[2] < plan.TABLE_TOP_M:
                ball.put(x - 0.12, y - 0.08, plan.TABLE_TOP_M)
            if is_done():
                outing.tally["lessons_done"] += 1
                outing.show(BoardCue("Well done"))
                outing.chime()
                yield from wait(1.5)
                return
            yield

    def does(*deeds: tuple[str, str]) -> Callable[[], bool]:
        return lambda: any(deed in deeds for _, deed in outing.deeds)

    def has_stroked() -> bool:
        nonlocal stroked_s
        stroked_s += TICK_S * outing.is_stroking
        return stroked_s > _STROKES_S

    ball.put(x - 0.12, y - 0.08, plan.TABLE_TOP_M)
    outing.world.spotlight = lambda: ball.place
    yield
    outing.show(words.WELCOME)
    yield from wait(_WELCOME_S, does((TAKES, BALL)))
    yield from lesson(words.PICK_UP, lambda: ball.holder)
    yield from lesson(words.THROW, lambda: does((THROWS, BALL))() or (ball.is_loose and not ball.is_at_rest))
    if level >= TOUCH_LEVEL:
        outing.toys[PLUSH].put(x + 0.08, y + 0.04, plan.TABLE_TOP_M, 60.0)
        outing.toys[PLUSH].is_offered, outing.heeds_gestures = False, True
        yield from lesson(words.STROKE, has_stroked)
        yield from lesson(words.CALL, does((GESTURES, COME)))
        yield from lesson(words.COMMAND, does((GESTURES, SIT), (GESTURES, BEG)))
    if level >= TOYS_LEVEL:
        yield from lesson(words.TELEPORT, lambda: outing.has_teleported)


def shop(outing: Outing) -> Thread:
    world, may_choose = outing.world, outing.settings.level >= TOYS_LEVEL
    pens = dict(zip(outing.pets, plan.PENS_X, strict=True))
    for pet, x in pens.items():
        world.cues.append(PropCue(f"{pet.name} gate", world.time_s, end=_hinge(x, 0.0)))
        if may_choose or pet is outing.pet:
            pet.appear(x, plan.PEN_FRONT_Y + 0.2 + pet.dog.half_length_m, 180.0)
            pet.begin(_in_its_pen(pet))
    world.spotlight = lambda: outing.pet.dog.eye
    yield
    ends_s = world.time_s + _SHOP_S
    if may_choose:
        yield from _choosing(outing)
    else:
        outing.show(BoardCue(f"This is {outing.pet.name.title()}", outing.pet.temperament.about))
        yield from wait(_GIVEN_AFTER_S)
    pet, x = outing.pet, pens[outing.pet]
    outing.note("dog")
    outing.show(BoardCue(f"{pet.name.title()} is yours"))
    world.cues += [
        PropCue(f"{pet.name} gate", world.time_s, _hinge(x, 0.0), _hinge(x, -100.0), _GATE_S, eased=True),
        SoundCue("gate", (x, plan.PEN_FRONT_Y, 0.4)),
    ]
    pet.grow_bond(0.0)
    pet.begin(_greeting(outing, x))
    yield from wait(4.0)
    outing.show(BoardCue(""))
    yield from wait(ends_s - world.time_s)


def _choosing(outing: Outing) -> Thread:
    """Someone who does not choose gets the dog that they looked at longest."""
    person, looks = outing.person, {outing.pet: 0} | dict.fromkeys(outing.pets, 0)

    def towards(yaw_deg: float) -> Pet | None:
        def off_deg(pet: Pet) -> float:
            return abs(wrap_deg(yaw_towards(pet.dog.x - person.eyes[0], pet.dog.y - person.eyes[1]) - yaw_deg))

        return pet if off_deg(pet := min(outing.pets, key=off_deg)) < _AT_A_PEN_DEG else None

    outing.show(words.CHOOSE)
    for tick in ticks(_CHOOSES_S):
        if tick % (TICK_HZ // 2) == 0 and (seen := towards(person.yaw_deg)):
            looks[seen] += 1
            seen.feel("hope", 0.6, "being looked at")
            outing.tell(seen.name.title(), seen.temperament.about, 0.6)
        for hand, deed in outing.deeds:
            yaw_deg, pitch_deg = hand.pointing
            if deed == Deed(POINTS) and (chosen := towards(yaw_deg if pitch_deg > -60.0 else person.yaw_deg)):
                hand.forget_gesture()
                hand.buzz(0.08, 0.5)
                outing.chime()
                outing.pet, outing.tally["chose_dog"] = chosen, 1
                outing.world.log("participant", "chooses", chosen.name)
                return
        yield
    outing.pet = max(looks, key=looks.__getitem__)


def _hinge(pen_x: float, yaw_deg: float) -> tuple[float, ...]:
    return pen_x - plan.GATE_WIDTH_M / 2, plan.PEN_FRONT_Y, 0.0, yaw_deg


def _in_its_pen(pet: Pet) -> Thread:
    pet.dog.state = PENNED
    while True:
        yield from pet.hold(pet.chance.choice(pet.temperament.habits), pet.chance.uniform(2.5, 5.0))
        if pet.rolls(pet.traits.plays() / 2):
            yield from pet.bark()


def _greeting(outing: Outing, pen_x: float) -> Thread:
    pet = outing.pet
    pet.feel("joy", 1.0, "being chosen")
    yield from pet.hold("stand", _GATE_S)
    pet.dog.state = GREETING
    yield from pet.legs.go(lambda: (pen_x, plan.PEN_FRONT_Y - 0.4 - pet.dog.half_length_m), lambda _: "walk", 0.3)
    pet.legs.ground = outing.ground
    yield from pet.come()
    yield from pet.bark()
    outing.play = Play(pet, outing.settings.level, outing.tally, outing.note)
    outing.play.may_roam, outing.heeds_gestures = False, outing.settings.level >= TOUCH_LEVEL
    outing.play.begin()
