"""The three dogs' characters, and the paper's formulas for what a dog is likely to do."""

from typing import NamedTuple

from ...base.geometry import clamp
from ...emotion_model.personality import Personality

LEAST_TRAIT, MOST_TRAIT = 0.5, 2.0


def _chance(percent: float) -> float:
    return clamp(percent / 100, 0.0, 1.0)


class Traits(NamedTuple):
    """`appeal` is the paper's object type: how much a dog likes a toy, from 0 to 3."""

    curiosity: float
    playfulness: float
    obedience: float
    bond: float

    def plus(self, added: "Traits") -> "Traits":
        return Traits(*(clamp(own + more, LEAST_TRAIT, MOST_TRAIT) for own, more in zip(self, added, strict=True)))

    def obeys(self) -> float:
        return _chance(30 * self.obedience * self.bond)

    def explores(self) -> float:
        """And, having set out, goes on for long."""
        return _chance(30 * self.curiosity)

    def plays(self) -> float:
        return _chance(25 * self.playfulness)

    def ignores_call(self, appeal: int) -> float:
        return _chance(30 * (self.playfulness - self.obedience * self.bond) + 5 * appeal)

    def wanders_off(self) -> float:
        return _chance(25 * self.curiosity - 25 * self.obedience * self.bond)

    def ignores_throw(self, appeal: int) -> float:
        return _chance(30 * (self.curiosity - (self.playfulness + self.obedience) * self.bond / 2) - 5 * appeal)

    def shows_grove(self) -> float:
        return _chance(35 * self.bond)

    def brings_bone(self) -> float:
        return _chance(45 * self.playfulness * self.bond)


class Temperament(NamedTuple):
    member: str
    about: str
    traits: Traits
    personality: Personality
    bark: str
    habits: tuple[str, ...]
    """The poses in which it passes the time."""


TEMPERAMENTS = {
    "honey": Temperament(
        "retriever",
        "Gentle, and eager to please",
        Traits(0.7, 1.0, 1.8, 0.9),
        Personality(0.0, 0.6, 0.1, 0.9, -0.5),
        "bark_large",
        ("sit", "lie", "sit", "stand"),
    ),
    "biscuit": Temperament(
        "beagle",
        "Nosy, and has plans of his own",
        Traits(1.9, 1.1, 0.8, 0.7),
        Personality(0.9, -0.3, 0.3, 0.3, -0.1),
        "bark_small",
        ("sniff", "sit", "scratch", "stand"),
    ),
    "pepper": Temperament(
        "dalmatian",
        "Never tires of a game",
        Traits(1.1, 1.9, 1.1, 0.8),
        Personality(0.4, 0.0, 0.9, 0.4, 0.3),
        "bark_middle",
        ("stand", "bow", "sit", "beg"),
    ),
}
"""In the order of the shop's pens."""


def given_dog(member: str) -> str:
    """The name of the dog that a member of the cast plays."""
    return next((name for name, one in TEMPERAMENTS.items() if one.member == member), next(iter(TEMPERAMENTS)))
