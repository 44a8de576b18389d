"""The rules as scikit-fuzzy control systems. Too slow for a frame, it is what the Evaluator is held to."""

import operator
import random
from functools import reduce
from typing import Any

import numpy as np

from ...base.packages import require
from ...base.postures import POSTURES
from .evaluator import STEP, Evaluator
from .rules import EYES, POSTURE, TARGETS, VERDICT, Crisp, Evidence, Fuzzy, Rule, grouped

_STATES = {EYES: TARGETS, POSTURE: POSTURES}
_TRACKED = 0.9


class Reference:
    def __init__(self, rules: tuple[Rule, ...], jointly: bool = False) -> None:
        self._fuzz, self._control = require("skfuzzy", "scikit-fuzzy"), require("skfuzzy.control", "scikit-fuzzy")
        self._groups = grouped(rules, jointly)
        self._systems: dict[tuple[Rule, ...], Any] = {}

    def verdicts(self, evidence: Evidence) -> dict[str, float]:
        """Where no rule fires, every verdict is a maximum, and their mean is 0."""
        inputs = {f"{aspect} state": float(_STATES[aspect].index(state)) for aspect, state in evidence.states.items()}
        inputs |= evidence.measures
        found = {}
        for name, rules in self._groups.items():
            # A system needs every one of its inputs, so there is one for each set of rules that can be judged.
            usable = tuple(rule for rule in rules if all(_input(term) in inputs for term, _ in rule.conditions))
            if not usable:
                continue
            if usable not in self._systems:
                self._systems[usable] = self._system(usable)
            system = self._systems[usable]
            system.inputs({_input(term): inputs[_input(term)] for rule in usable for term, _ in rule.conditions})
            system.compute()
            found[name] = float(system.output[VERDICT])
        return found

    def _system(self, rules: tuple[Rule, ...]) -> Any:
        control, terms = self._control, {term for rule in rules for term, _ in rule.conditions}
        inputs = {}
        for name in {_input(term) for term in terms}:
            own = [term for term in terms if _input(term) == name]
            universe = np.unique([point for term in own for point in _points(term)])
            inputs[name] = control.Antecedent(universe, name)
            for term in own:
                inputs[name][str(term)] = self._membership(term, universe)
        outcomes = {rule.verdict for rule in rules}
        samples = np.unique(
            [*np.arange(-1.0, 1.0 + STEP / 2, STEP).round(6), *(point for one in outcomes for point in one)]
        )
        verdict = control.Consequent(samples, VERDICT, defuzzify_method="mom")
        for corners in outcomes:
            verdict[str(corners)] = self._fuzz.trapmf(samples, corners)

        def premise(rule: Rule) -> Any:
            parts = ((inputs[_input(term)][str(term)], negated) for term, negated in rule.conditions)
            return reduce(operator.and_, (~part if negated else part for part, negated in parts))

        system = control.ControlSystem([control.Rule(premise(rule), verdict[str(rule.verdict)]) for rule in rules])
        return control.ControlSystemSimulation(system, cache=False)

    def _membership(self, term: Fuzzy | Crisp, universe: Any) -> Any:
        if isinstance(term, Crisp):
            return np.array([state in term.states for state in _STATES[term.aspect]], float)
        foot, left, right, end = term.corners
        start = (universe[0],) * 2 if foot == left else (foot, left)
        return self._fuzz.trapmf(universe, (*start, *((universe[-1],) * 2 if right == end else (right, end))))


def _input(term: Fuzzy | Crisp) -> str:
    return f"{term.aspect} state" if isinstance(term, Crisp) else term.measure


def _points(term: Fuzzy | Crisp) -> tuple[float, ...]:
    return tuple(range(len(_STATES[term.aspect]))) if isinstance(term, Crisp) else term.corners


def random_evidence(rules: tuple[Rule, ...], chance: random.Random, tracked: float = _TRACKED) -> Evidence:
    """Each measure lies in or a little beyond one of its terms."""
    states = {aspect: chance.choice(names) for aspect, names in _STATES.items() if chance.random() < tracked}
    terms = [term for rule in rules for term, _ in rule.conditions if isinstance(term, Fuzzy)]
    measures = {}
    for measure, (foot, _, _, end) in chance.sample(terms, len(terms)):
        measures[measure] = foot + (end - foot) * chance.uniform(-0.1, 1.1)
    kept = (name for name in measures if (name in states if name in _STATES else chance.random() < tracked))
    return Evidence(states, {name: measures[name] for name in kept})


def largest_gap(rules: tuple[Rule, ...], jointly: bool, cases: int) -> float:
    """Between the Evaluator and scikit-fuzzy."""
    ours, theirs, chance, gap = Evaluator(rules, jointly), Reference(rules, jointly), random.Random(0), 0.0
    for evidence in (random_evidence(rules, chance) for _ in range(cases)):
        fast, slow = ours.verdicts(evidence), theirs.verdicts(evidence)
        gap = max([gap, *(abs(fast.get(name, 0.0) - slow.get(name, 0.0)) for name in fast | slow)])
    return gap
