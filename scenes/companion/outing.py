"""What the parts of the story share: the participant, the dogs, the toys and the ground that they are on."""

import math
from collections import Counter

from ...base.geometry import Vec3
from ...base.intent import HUSH, BoardCue, PlaceCue, PropCue, SoundCue, SubtitleCue
from ..world import World
from .grounds import GROUNDS
from .hand import Deed, Hand
from .layout import BUTTERFLIES
from .legs import LEGS_RADIUS_M
from .lights import Lights
from .person import Person
from .pet import HURT, PENNED, Pet
from .play import Play
from .settings import PARK, ROADSIDE, TOUCH_LEVEL, TOYS_LEVEL, VET, CompanionSettings
from .temperaments import TEMPERAMENTS, Traits, given_dog
from .touch import Coat
from .toys import APPEALS, PLUSH, Toy

_WALKS_M, _STROKES_FROM_M, _FROM_OTHERS_M = 2.5, 2.0, 0.3
_NOTICE_S = 2.5


class Outing:
    """It is also the displays' Surroundings."""

    def __init__(self, settings: CompanionSettings, world: World) -> None:
        self.settings, self.world, self.person, self.lights = settings, world, Person(), Lights(world)
        self.toys = {name: Toy(name, world) for name in APPEALS}
        self.hands = [Hand(side, world, self.person, self.toys) for side in (0, 1)]
        added = Traits(settings.curiosity, settings.playfulness, settings.obedience, settings.bond)
        self.pets = [Pet(row, world, self.person, self.toys, added) for row in range(len(TEMPERAMENTS))]
        self.pet = next(one for one in self.pets if one.name == given_dog(settings.dog))
        self.vet = world.actors[-1]
        self.play: Play | None = None
        """While the dog heeds throws and gestures."""
        self.chapter, self.ground = settings.start_at, GROUNDS[settings.start_at]
        self.arrivals = 0
        """How often the participant has been put at the start of a place."""
        self.deeds: list[tuple[Hand, Deed]] = []
        """Of this tick."""
        self.is_stroking = self.has_teleported = self.heeds_gestures = False
        self.board = BoardCue("")
        self.tally: Counter[str] = Counter()
        self.beats: dict[str, float] = {}
        self.interacted_at_s, self._notice_until_s = 0.0, math.inf

    def enter(self, chapter: str) -> None:
        self.chapter, self.ground, self.play = chapter, GROUNDS[chapter], None
        self.heeds_gestures, self.vet.is_away = False, True
        for pet in self.pets:
            pet.leave()
        for toy in self.toys.values():
            toy.remove()
        fittings = (*BUTTERFLIES, *(f"{name} gate" for name in TEMPERAMENTS)) if self.beats else ()
        self.world.cues += [PropCue(name, self.world.time_s) for name in fittings]
        self.world.cues += [HUSH, SoundCue(self.ground.sound, loop=True)]
        self.show(BoardCue(""))
        self.note(chapter)
        self.put_at_start()

    def put_at_start(self) -> None:
        self.arrivals += 1
        self.world.cues.append(PlaceCue(self.ground.place))

    def note(self, beat: str) -> None:
        self.beats.setdefault(beat, round(self.world.time_s, 2))
        self.world.log("scene", "beat", beat)

    def show(self, board: BoardCue) -> None:
        if board != self.board:
            self.board = board
            self.world.cues.append(board)

    def tell(self, speaker: str, text: str, seconds: float = _NOTICE_S) -> None:
        self._notice_until_s = self.world.time_s + seconds
        self.world.cues.append(SubtitleCue(speaker, text))

    def chime(self) -> None:
        self.world.cues.append(SoundCue("understood"))

    def interact(self) -> None:
        self.tally["interactions"] += 1
        self.interacted_at_s = self.world.time_s

    def step(self) -> None:
        for toy in self.toys.values():
            toy.step()
        for pet in self.pets:
            pet.step()
        if self.world.time_s >= self._notice_until_s:
            self._notice_until_s = math.inf
            self.world.cues.append(SubtitleCue(""))

    def coats(self) -> list[tuple[Pet | None, Coat]]:
        """Those within reach. The tutorial's toy duck is one."""
        if self.settings.level < TOUCH_LEVEL:
            return []
        near = (one for one in self.pets if not one.dog.is_away and one.legs.apart_m < _STROKES_FROM_M)
        found: list[tuple[Pet | None, Coat]] = [(pet, coat) for pet in near for coat in pet.coats]
        if (plush := self.toys[PLUSH]).is_loose and math.dist(plush.rests_at, self.person.feet) < _STROKES_FROM_M:
            found.append((None, Coat(plush.place, plush.place, 0.22)))
        return found

    def is_out_of_bounds(self, slack_m: float) -> bool:
        """A dog that is penned or hurt cannot make way, so its place is out of bounds too."""
        feet = self.person.feet
        is_outside = math.dist(feet, self.ground.within(*feet, 0.0)) > slack_m
        return is_outside or any(one.state in (PENNED, HURT) and one.legs.gap_m < 0.02 for one in self.pets)

    @property
    def offers_teleports(self) -> bool:
        return self.settings.level >= TOYS_LEVEL and self.lights.are_on and self.chapter not in (ROADSIDE, VET)

    @property
    def right_hand_is_full(self) -> bool:
        return self.hands[1].toy is not None

    def may_walk_to(self, x: float, y: float) -> bool:
        """Where there is no teleporting, keys take nobody further than a room would."""
        if self.chapter == PARK and self.settings.level < TOYS_LEVEL and math.hypot(x, y) > _WALKS_M:
            return False
        here = self.person.eyes[:2]
        return self.ground.holds(x, y) and self._room_m(x, y) >= min(0.0, self._room_m(*here))

    def may_teleport_to(self, x: float, y: float) -> bool:
        return self.ground.holds(x, y) and self._room_m(x, y) > _FROM_OTHERS_M

    def touched_along(self, origin: Vec3, ahead: Vec3) -> Vec3 | None:
        return next(filter(None, (coat.met_by(origin, ahead) for _, coat in self.coats())), None)

    def _room_m(self, x: float, y: float) -> float:
        sizes = [(one.dog, one.dog.half_length_m) for one in self.pets]
        gaps = (math.hypot(one.x - x, one.y - y) - size for one, size in (*sizes, (self.vet, 0.35)) if not one.is_away)
        return min(gaps, default=math.inf) - LEGS_RADIUS_M
