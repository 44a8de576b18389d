"""Tells the story, part by part, and keeps the measures."""

from typing import Any

from ...base.observation import Command, Observation
from ..world import World
from . import words
from .findings import BEAT_TITLES
from .heeding import Heeding
from .legs import Thread, wait
from .meeting import shop, tutorial
from .outing import Outing
from .park import CHANGE, park
from .parting import calm, roadside, vet
from .settings import CALM, CHAPTERS, ROADSIDE, TOUCH_LEVEL, CompanionSettings

NEXT_PART = "next_part"

_COUNTS = "lessons_done", "interactions", "throws", "fetches", "gestures", "gestures_obeyed", "times_put_back"
_TELLERS = dict(zip(CHAPTERS, (tutorial, shop, park, roadside, vet, calm), strict=True))
_FADE_S, _DARK_S, _LIES_DOWN_S = 1.5, 0.6, 3.0


class CompanionScript:
    def __init__(self, settings: CompanionSettings, world: World) -> None:
        self.settings, self._world = settings, world
        self.outing = world.surroundings = Outing(settings, world)
        self._heeding, self._first_bonds = Heeding(self.outing), {one.name: one.traits.bond for one in self.outing.pets}
        self._skips = False
        self._story = self._tell()
        next(self._story)

    def step(self, observation: Observation) -> None:
        self._heeding.step(observation)
        if not self._world.ended_by:
            next(self._story, None)
        self.outing.step()

    def obey(self, command: Command) -> None:
        self._skips = command.name == NEXT_PART

    def status(self) -> dict[str, str]:
        pet = self.outing.pet
        return {
            "Part": self.outing.chapter.title(),
            pet.name.title(): pet.state.replace("_", " "),
            "Bond": f"{pet.traits.bond:.2f}",
        }

    def retune(self) -> None:
        self.outing.settings = self.settings

    def conclude(self) -> None:
        self.outing.lights.lift(CHANGE, _FADE_S)
        self.outing.show(words.THE_END)

    def measures(self) -> dict[str, Any]:
        outing, pet = self.outing, self.outing.pet
        return {
            "level": self.settings.level,
            "dog": pet.name,
            "chose_dog": bool(outing.tally["chose_dog"]),
            "bond_at_first": round(self._first_bonds[pet.name], 3),
            "bond": round(pet.traits.bond, 3),
            **{name: int(outing.tally[name]) for name in _COUNTS},
            **{f"seconds_{name}": round(seconds, 2) for name, seconds in self._heeding.seconds.items()},
            "beats_s": {beat: outing.beats.get(beat) for beat in BEAT_TITLES},
        }

    def _tell(self) -> Thread:
        outing, first = self.outing, self.settings.start_at
        for chapter in CHAPTERS[CHAPTERS.index(first) :]:
            if chapter != first:
                if not {ROADSIDE: self.settings.level >= TOUCH_LEVEL, CALM: self.settings.calming_end}.get(
                    chapter, True
                ):
                    continue
                outing.lights.dim(CHANGE, _FADE_S)
                yield from wait(_FADE_S + 0.1)
            elif chapter == ROADSIDE:
                outing.lights.dim(CHANGE, 0.0)
            outing.enter(chapter)
            next(thread := _TELLERS[chapter](outing))
            yield
            if not outing.lights.are_on:
                yield from wait(_LIES_DOWN_S if chapter == ROADSIDE else _DARK_S)
                outing.lights.lift(CHANGE, _FADE_S)
                self._heeding.keep_in_bounds()  # They may have wandered in the dark.
            self._skips = False
            while not self._skips and not next(thread, True):
                yield
        self._world.end("concluded")
