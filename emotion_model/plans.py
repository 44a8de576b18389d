"""How likely each character's goals are, from the facts and from their own plans, for all of them at once."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from graphlib import TopologicalSorter
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .minds import Floats, Integers
from .motives import Motives, Step

_NEARLY_ONE = 1.0 - 1e-12


def facts_in_order(plan: Iterable[Step]) -> list[str]:
    """Those that the plan bears on, each after what it depends on. A circular plan raises graphlib's CycleError."""
    needs: dict[str, list[str]] = {}
    for step in plan:
        for effect in step.effects:
            needs.setdefault(effect.fact, []).extend(need.fact for need in step.needs)
    return [fact for fact in TopologicalSorter(needs).static_order() if fact in needs]


def bearing_on(fact: str, plan: Sequence[Step]) -> set[str]:
    """That fact, and all that the plan needs for it or against it."""
    found, fresh = set[str](), {fact}
    while fresh:
        found |= fresh
        steps = (step for step in plan if any(effect.fact in fresh for effect in step.effects))
        fresh = {need.fact for step in steps for need in step.needs} - found
    return found


class _Effect(NamedTuple):
    node: int
    helps: bool
    chance: float
    needs: list[tuple[int, bool]]


class _Level:
    """Nodes that depend only on earlier levels. A node is one fact as one character sees it."""

    def __init__(self, facts: Mapping[int, int], effects: Sequence[_Effect], certain: int) -> None:
        self._nodes, self._facts = np.array(list(facts)), np.array(list(facts.values()))
        places = {node: place for place, node in enumerate(facts)}
        self._bins = np.array([places[one.node] + len(facts) * (not one.helps) for one in effects])
        self._chances = np.array([one.chance * _NEARLY_ONE for one in effects])
        width = max(1, *(len(one.needs) for one in effects))
        needs = np.array([one.needs + [(certain, True)] * (width - len(one.needs)) for one in effects])
        self._needs: Integers = needs[..., 0].T.copy()
        self._negated = 1.0 - needs[..., 1].T

    def work_out(self, likely: Floats, settled: NDArray[np.bool_]) -> None:
        """A fact comes about by itself or by any step that gives it, unless a step that undoes it comes off."""
        comes_off = self._chances * np.abs(self._negated - likely.take(self._needs)).prod(axis=0)
        logs = np.bincount(self._bins, np.log(1.0 - comes_off), 2 * len(self._nodes))
        not_given, not_undone = np.exp(logs).reshape(2, -1)
        alone = likely.take(self._facts)
        likely[self._nodes] = np.where(settled.take(self._facts), alone, (1.0 - (1.0 - alone) * not_given) * not_undone)


class Plans:
    """Arrays of goals have a row a character. Nothing is worked out except when a fact changes."""

    def __init__(self, facts: Mapping[str, float], everyone: Sequence[Motives]) -> None:
        self._numbers = {fact: number for number, fact in enumerate(facts)}
        certain = last = len(facts)
        levels: dict[int, tuple[dict[int, int], list[_Effect]]] = defaultdict(lambda: ({}, []))
        shape = len(everyone), max(1, *(len(one.goals) for one in everyone))
        self._goal_nodes, self._goal_facts = np.full(shape, certain), np.full(shape, certain)
        self._negated, self.importance = np.zeros(shape), np.zeros(shape)
        for row, one in enumerate(everyone):
            nodes, depths = dict(self._numbers), dict[str, int]()
            for fact in facts_in_order(one.plan):
                nodes[fact] = last = last + 1
                bearing = [(step, effect) for step in one.plan for effect in step.effects if effect.fact == fact]
                depths[fact] = 1 + max(
                    (depths.get(need.fact, 0) for step, _ in bearing for need in step.needs), default=0
                )
                own_facts, effects = levels[depths[fact]]
                own_facts[last] = self._numbers[fact]
                for step, effect in bearing:
                    needs = [(nodes[need.fact], need.holds) for need in step.needs]
                    effects.append(_Effect(last, effect.holds, step.chance, needs))
            for column, (wanted, importance, _) in enumerate(one.goals):
                self._goal_nodes[row, column], self._goal_facts[row, column] = (
                    nodes[wanted.fact],
                    self._numbers[wanted.fact],
                )
                self._negated[row, column], self.importance[row, column] = not wanted.holds, importance
        self._levels = [_Level(*levels[depth], certain) for depth in sorted(levels)]
        self._likely, self._settled = np.ones(last + 1), np.zeros(certain + 1, bool)
        self.change(facts, {})

    def fact(self, name: str) -> float:
        """How likely it is by itself."""
        return float(self._likely[self._numbers[name]])

    def change(self, sets: Mapping[str, float], settles: Mapping[str, float]) -> None:
        for fact, value in (*sets.items(), *settles.items()):
            if not self._settled[number := self._numbers[fact]]:
                self._likely[number] = value
        self._settled[[self._numbers[fact] for fact in settles]] = True
        for level in self._levels:
            level.work_out(self._likely, self._settled)
        self.likelihood: Floats = np.abs(self._negated - self._likely.take(self._goal_nodes)).round(9)
        self.settled: NDArray[np.bool_] = self._settled.take(self._goal_facts)
