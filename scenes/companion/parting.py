"""The story's last parts: the roadside, the vet, and a calming end."""

from ...base.geometry import Vec3, turned
from ...base.intent import HANDS, BoardCue
from ...base.observation import TICK_HZ
from ...behaviour.claims import Priority
from ...behaviour.performer import STAND, Performer
from ...behaviour.steering import Circle
from ...emotion_model.mood import Mood
from ...scenery.companion import plan
from ...sound.lines import LINES
from . import words
from .legs import Thread, ticks, wait
from .outing import Outing
from .pet import HURT, IDLE, Pet
from .settings import TOUCH_LEVEL, TOYS_LEVEL
from .toys import BALL, TEDDY

_ROADSIDE_S, _CALM_S = 25.0, 30.0
_VET_COMES_S, _OFFERS_S, _LINGERS_S, _TALKS_FROM_M = 3.0, 12.0, 5.0, 1.15
_OUT_OF_SIGHT = -0.3, 4.6
_SORROW = Mood(-0.35, -0.3, -0.2)
_PARTICIPANT = "participant"
_RESTING_PLACES = (-1.3, 1.0, -130.0), (-0.6, 1.7, -160.0), (0.35, 2.3, 170.0)


def roadside(outing: Outing) -> Thread:
    pet, (x, y, yaw_deg) = outing.pet, plan.HURT_DOG
    pet.appear(x - plan.ROADSIDE[0], y - plan.ROADSIDE[1], yaw_deg)
    pet.dog.state = HURT
    outing.world.minds.calm(row := outing.pets.index(pet))
    outing.world.minds.anchor(row, Mood(-0.6, -0.5, -0.6))
    pet.begin(_lying_hurt(pet))
    outing.world.spotlight = lambda: pet.dog.back
    yield
    outing.tell(f"{pet.name.title()} is hurt", words.COMFORT, 5.0)
    yield from wait(_ROADSIDE_S)


def _lying_hurt(pet: Pet) -> Thread:
    while True:
        for _ in ticks(3.0):
            pet.dog.stay("hurt")
            yield
        if pet.is_stroked:
            pet.feel("gratitude", 0.6, "being comforted")
        else:
            pet.feel("distress", 0.8, "pain")
        if pet.rolls(0.25 if pet.is_stroked else 0.7):
            pet.sound("whine", 0.7)


def vet(outing: Outing) -> Thread:
    world, actor, person, level = outing.world, outing.vet, outing.person, outing.settings.level

    def find(name: str) -> Vec3 | None:
        return person.eyes if name == _PARTICIPANT else None

    def in_the_way(_: object) -> list[Circle]:
        return [(*person.feet, 0.6)]

    row = world.actors.index(actor)
    world.minds.anchor(row, _SORROW)
    actor.mood = _SORROW
    doctor = Performer(actor, STAND, find, lambda _: True, in_the_way)
    doctor.put((*_OUT_OF_SIGHT, -90.0), STAND)
    doctor.concern, world.spotlight = _PARTICIPANT, lambda: actor.eye
    actor.is_away = False  # Already in the dark, since a body's first frame is a slow one.
    yield
    yield from wait(_VET_COMES_S)
    keepsake = outing.toys[TEDDY if level >= TOUCH_LEVEL else BALL]
    if level >= TOYS_LEVEL:
        keepsake.give(actor.name, actor.eye)
        keepsake.is_offered = False

    def say(name: str) -> Thread:
        line = LINES[actor.member.voice][name]
        world.minds.feel(row, "pity", 0.45, "the news")
        doctor.face(_PARTICIPANT, Priority.STORY, line.seconds + 3.0)
        seconds = doctor.speak(line, _PARTICIPANT)
        outing.tell("The vet", line.text, seconds + 0.3)
        world.log(actor.name, "says", line.text)
        yield from wait(seconds + 1.5)

    def visit() -> Thread:
        doctor.walk_to(plan.VET_DOOR[0] + 0.5, _OUT_OF_SIGHT[1] - 0.2)
        yield from wait(4.0, lambda: actor.x > plan.VET_DOOR[0] - 0.35)
        doctor.walk_to(plan.VET_DOOR[0], plan.VET_FLOOR[3])
        yield from wait(6.0, lambda: actor.y < plan.VET_FLOOR[3] + 0.5)
        dx, dy = actor.x - person.feet[0], actor.y - person.feet[1]
        share = min(1.0, _TALKS_FROM_M / max((dx * dx + dy * dy) ** 0.5, 1e-6))
        doctor.walk_to(person.feet[0] + dx * share, person.feet[1] + dy * share)
        yield from wait(8.0, lambda: not doctor.is_walking)
        yield from wait(1.0)
        outing.note("news")
        yield from say("vet_sorry")
        if level >= TOYS_LEVEL:
            keepsake.is_offered = True
            yield from say("vet_keepsake")
            outing.show(words.TAKE if keepsake.holder == actor.name else BoardCue(""))
            yield from wait(_OFFERS_S, lambda: keepsake.holder != actor.name)
            outing.show(BoardCue(""))
        yield from wait(_LINGERS_S)

    for _ in visit():
        doctor.hold(keepsake.holder == actor.name)
        if keepsake.holder == actor.name:
            dx, dy = turned(0.12, 0.35, actor.yaw_deg)
            keepsake.carried_at = actor.x + dx, actor.y + dy, 0.66 * actor.member.eye_height_m
        elif keepsake.holder in HANDS and "keepsake" not in outing.beats:
            outing.note("keepsake")
        if world.tick % (TICK_HZ // 10) == 0:
            doctor.feel((), 0.1)
        doctor.step(world.time_s)
        yield


def calm(outing: Outing) -> Thread:
    for row, (pet, place) in enumerate(zip(outing.pets, _RESTING_PLACES, strict=True)):
        outing.world.minds.anchor(row, Mood(0.6, -0.3, 0.2))
        outing.world.minds.calm(row)
        pet.appear(*place)
        pet.legs.ground, pet.legs.others = outing.ground, [one.dog for one in outing.pets if one is not pet]
        pet.begin(_resting(pet))
    outing.world.spotlight = lambda: outing.pet.dog.eye
    yield
    outing.show(words.ONLY_A_STORY)
    yield from wait(8.0)
    outing.show(BoardCue(""))
    yield from wait(_CALM_S - 8.0)


def _resting(pet: Pet) -> Thread:
    pet.dog.state = IDLE
    while True:
        yield from pet.hold(pet.chance.choice(("sit", "lie")), pet.chance.uniform(6.0, 12.0))
