"""The names that a story's file declares, and the values that refer to them."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass

from ...base.errors import unknown_name
from ...base.keys import Keys, at
from ...base.numbers import checked_number
from ...base.tables import plain_name
from ...emotion_model.motives import Condition
from .model import CHOSEN, NOBODY, PARTICIPANT

MOST_ENTRIES, LONGEST_LINE, FARTHEST_M = 500, 400, 360.0
_RESERVED = (PARTICIPANT, CHOSEN, NOBODY, "floor", "scene", "operator")


def section(keys: Keys, key: str, most: int = MOST_ENTRIES) -> Keys:
    """A table whose keys are names of the author's."""
    found = Keys(keys.table(key), f"{keys.place}, [{key}]")
    if len(keys.table(key)) > most:
        raise found.error("", f"more than the limit of {most} entries. Remove some.")
    for name in found:
        found.checked_name(name, name)
    return found


def entries(keys: Keys, key: str, known: Collection[str], most: int = MOST_ENTRIES) -> Iterator[tuple[str, Keys]]:
    table = section(keys, key, most)
    return ((name, Keys(table.raw(name), f"{keys.place}, [{key}.{name}]", known)) for name in table)


def numbers(keys: Keys, key: str, form: str, default: tuple[float, ...] | None = None) -> tuple[float, ...]:
    """`form` names them, as in "x, y"."""
    if key not in keys and default is not None:
        return default
    if len(values := keys.values(key)) != form.count(",") + 1:
        raise keys.error(key, f"has {len(values)} numbers. Write [{form}].")
    with at(keys.place):
        return tuple(checked_number(value, key, -FARTHEST_M, FARTHEST_M) for value in values)


def likelihood(keys: Keys, key: str) -> float:
    return float(value) if isinstance(value := keys.raw(key), bool) else keys.number(key, 0, 0, 1)


@dataclass(frozen=True)
class Vocabulary:
    facts: Collection[str]
    characters: Collection[str]
    others: Collection[str]
    """People and things that are only spoken of."""
    props: Collection[str]
    places: Collection[str]
    events: Collection[str]
    beats: Collection[str]
    menus: Collection[str]

    @classmethod
    def of(cls, top: Keys) -> "Vocabulary":
        names = [list(section(top, key)) for key in ("characters", "called", "props", "places")]
        taken = list(_RESERVED)
        for key, own in zip(("characters", "props", "places"), (names[0], *names[2:]), strict=True):
            if twins := [name for name in own if name in taken]:
                raise section(top, key).error(twins[0], "that name is taken. Choose another.")
            taken += own
        facts, events, beats, menus = (list(section(top, key)) for key in ("facts", "events", "beats", "menus"))
        return cls(facts, names[0], names[1], names[2], names[3], events, beats, menus)

    @property
    def subjects(self) -> list[str]:
        """Who can do a deed, and what can be liked."""
        return [PARTICIPANT, *self.characters, *self.others]

    @property
    def targets(self) -> list[str]:
        return [PARTICIPANT, *self.characters, *self.props, *self.places]

    def conditions(self, keys: Keys, key: str) -> tuple[Condition, ...]:
        """Each is a fact, or "not" and a fact."""
        found = []
        for typed in keys.texts(key):
            name = plain_name(typed)
            holds = name in self.facts or not name.startswith("not_")
            if (fact := name if holds else name.removeprefix("not_")) not in self.facts:
                raise self._unknown("fact", fact, self.facts, f"{keys.place}, key '{key}'", "facts")
            found.append(Condition(fact, holds))
        return tuple(found)

    def likelihoods(self, keys: Keys, key: str) -> dict[str, float]:
        table = self._table(keys, key, "fact", self.facts, "facts")
        return {fact: likelihood(table, fact) for fact in table}

    def attitudes(self, keys: Keys, key: str) -> dict[str, float]:
        table = self._table(keys, key, "person or thing", self.subjects, "called")
        return {name: table.number(name, 0, -1, 1) for name in table}

    def _table(self, keys: Keys, key: str, kind: str, known: Collection[str], home: str) -> Keys:
        table = Keys(keys.table(key), f"{keys.place}, key '{key}'")
        if wrong := [name for name in table if name not in known]:
            raise self._unknown(kind, wrong[0], known, table.place, home)
        return table

    @staticmethod
    def _unknown(kind: str, name: str, known: Collection[str], place: str, home: str) -> Exception:
        error = unknown_name(kind, name, known, place)
        return type(error)(f"{error} Or add it under [{home}].".replace(" Choose from: . Or add", " Add"))
