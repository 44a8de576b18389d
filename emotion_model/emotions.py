"""The table of emotions: where each lies in the cube, which traits strengthen it, and which pairs merge."""

import math
import re
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from ..base.errors import InputError, unknown_name
from ..base.tables import SUMMARIES, plain_name, read_table
from .mood import AXES, Mood

MAX_KINDS = 256
MAX_ACTIVE = 8
GONE_BELOW = 0.001
COMPOUNDS = (
    ("joy", "pride", "gratification"),
    ("joy", "admiration", "gratitude"),
    ("distress", "shame", "remorse"),
    ("distress", "reproach", "anger"),
    ("liking", "admiration", "love"),
    ("disliking", "reproach", "hate"),
)
_TRAIT = r"([+-]?) ?([OCEAN])"


class EmotionKind(NamedTuple):
    name: str
    pad: Mood
    trait_signs: tuple[int, ...]


class Emotion(NamedTuple):
    """An active emotion."""

    name: str
    intensity: float
    cause: str


class EmotionTable:
    def __init__(self, kinds: Iterable[EmotionKind]) -> None:
        self.kinds = {kind.name: kind for kind in sorted(kinds)}
        self.merges: dict[str, list[tuple[str, str]]] = {name: [] for name in self.kinds}
        """For each emotion, its partners and what the pair becomes."""
        for first, second, compound in COMPOUNDS:
            if {first, second, compound} <= self.kinds.keys():
                self.merges[first].append((second, compound))
                self.merges[second].append((first, compound))

    def find(self, name: str, place: str = "") -> EmotionKind:
        kind = self.kinds.get(name) or self.kinds.get(plain_name(str(name)))
        if kind is None:
            raise unknown_name("emotion", str(name), self.kinds, place)
        return kind

    def closest(self, mood: Mood, active: Sequence[Emotion] = ()) -> str:
        """A tie goes to the stronger active emotion, then to the first by name."""

        def rank(kind: EmotionKind) -> tuple[float, float]:
            felt = max((emotion.intensity for emotion in active if emotion.name == kind.name), default=0.0)
            return round(math.dist(mood, kind.pad), 9), -felt

        return min(self.kinds.values(), key=rank).name


def strongest_first(emotions: Iterable[Emotion]) -> list[Emotion]:
    return sorted(emotions, key=lambda emotion: (-emotion.intensity, emotion.name, emotion.cause))


def load_emotion_table(path: str) -> EmotionTable:
    """The built-in table for an empty path."""
    return _read(Path(path)) if path else _built_in()


@cache
def _built_in() -> EmotionTable:
    return _read(Path(__file__).with_name("emotions.csv"))


def _read(path: Path) -> EmotionTable:
    kinds: dict[str, EmotionKind] = {}
    with read_table(path, ("emotion", *AXES)) as table:
        for row in table:
            name = plain_name(row.text("emotion"))
            if not name or name in kinds:
                raise row.error(f"the emotion's name {name!r} is empty or used above. Give each row its own.")
            if name in SUMMARIES:
                raise row.error(f"{name!r} sums up the rows above, and is no emotion. Remove the row.")
            if len(kinds) == MAX_KINDS:
                raise row.error(f"more than the limit of {MAX_KINDS} emotions. Remove some.")
            traits = " ".join(row.text("traits").split()).upper().replace("\u2212", "-")
            if re.sub(_TRAIT, "", traits).strip(" ,;'\u00a0"):
                raise row.error(f"traits is {traits[:40]!r}. Write signed letters out of OCEAN, such as 'N -O'.")
            signs = {letter: -1 if sign == "-" else 1 for sign, letter in re.findall(_TRAIT, traits)}
            pad = Mood(*(row.number(axis, -1, 1) for axis in AXES))
            kinds[name] = EmotionKind(name, pad, tuple(signs.get(letter, 0) for letter in "OCEAN"))
    if not kinds:
        raise InputError(f"{path}: no emotions under the header. Add a row for each.")
    return EmotionTable(kinds.values())
