"""The trials that count, by condition and group. Every figure is taken over participants, not over trials."""

import statistics
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from ...emotion_model.mood import AXES, Mood
from .gathering import Form, Person, Results, Trial
from .table import Row, Table

_NO_TRIAL = {"block": "", "condition": "", "scene": ""}


@dataclass
class Condition:
    """One cell of the design. With no trials, it is a whole group."""

    label: str
    facts: dict[str, str]
    """Its block, condition, scene and group."""
    trials: list[tuple[Person, Trial | None]] = field(default_factory=list)
    rows: list[Row] = field(default_factory=list)

    def values(self, column: str) -> list[float]:
        return self._means((person, row.get(column)) for (person, _), row in zip(self.trials, self.rows, strict=True))

    def scores(self, like: str, name: str, scale: str) -> list[float]:
        """From the questionnaire step `name`, if it is the built-in questionnaire `like`."""
        return self._means((person, form.scores.get(scale)) for person, form in self._forms(like) if form.name == name)

    def answers(self, like: str, name: str, item: int) -> list[float]:
        forms = ((person, form) for person, form in self._forms(like) if form.name == name)
        return self._means((person, form.answers.get(form.questionnaire.items[item].name)) for person, form in forms)

    def names_of(self, like: str) -> list[str]:
        return list(dict.fromkeys(form.name for _, form in self._forms(like)))

    def octants(self, name: str) -> Counter[str]:
        """Of each participant's mean SAM."""
        whole = [(who, one) for who, one in self._forms("sam") if one.name == name and None not in one.scores.values()]
        axes = (self._means((person, form.scores.get(axis)) for person, form in whole) for axis in AXES)
        return Counter(Mood(*pad).octant for pad in zip(*axes, strict=False))

    def _forms(self, like: str) -> list[tuple[Person, Form]]:
        forms = ((person, form) for person, trial in self.trials for form in (trial or person).forms)
        return [(person, form) for person, form in forms if form.questionnaire.like == like]

    @staticmethod
    def _means(values: Iterable[tuple[Person, object]]) -> list[float]:
        own: dict[str, list[float]] = defaultdict(list)
        for person, value in values:
            if isinstance(value, int | float):
                own[person.subject].append(value)
        return [statistics.fmean(some) for some in own.values()]


def conditions_of(results: Results, table: Table) -> list[Condition]:
    """One name in two blocks is two conditions, since a block has settings of its own."""
    found: dict[tuple[str, ...], Condition] = {}
    for person in results.people:
        for trial in (trial for trial in person.trials if trial.counts):
            step, group = trial.step, person.participant.plan.group
            facts = {"block": step.block, "condition": step.name, "scene": step.scene, "group": group}
            condition = found.setdefault(tuple(facts.values()), Condition("", facts))
            condition.trials.append((person, trial))
            condition.rows.append(table.row(person, trial))
    conditions = [found[key] for key in sorted(found)]
    blocks = Counter(name for _, name in {key[:2] for key in found})
    scenes = Counter(key[:2] for key in {key[:3] for key in found})
    for condition in conditions:
        block, name, scene, group = condition.facts.values()
        words = (block * (blocks[name] > 1), name, scene * (scenes[block, name] > 1), group)
        condition.label = " · ".join(word for word in words if word)
    return conditions


def groups_of(results: Results, table: Table) -> list[Condition]:
    found: dict[str, Condition] = {}
    for person in results.people:
        name = person.participant.plan.group
        group = found.setdefault(name, Condition(name or "everyone", _NO_TRIAL | {"group": name}))
        group.trials.append((person, None))
        group.rows.append(table.row(person))
    return [found[name] for name in sorted(found)]
