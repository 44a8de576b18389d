"""Mamdani minimum and mean of maxima, in closed form. `reference.py` does the same in scikit-fuzzy."""

from collections.abc import Mapping

from .rules import EYES, POSTURE, VOICE, VOICE_ASPECTS, Corners, Crisp, Evidence, Rule, grouped

STEP = 0.001
"""Between scikit-fuzzy's samples of the verdict."""


class Evaluator:
    def __init__(self, rules: tuple[Rule, ...], jointly: bool = False) -> None:
        self._groups = grouped(rules, jointly)

    def verdicts(self, evidence: Evidence) -> dict[str, float]:
        """From -1 to 1, for each group in which a rule fires."""
        found = {}
        for name, rules in self._groups.items():
            height, winners = 0.0, []
            for rule in rules:
                degree = _degree(rule, evidence)
                if degree > height:
                    height, winners = degree, [rule.verdict]
                elif degree and degree == height:
                    winners.append(rule.verdict)
            if winners:
                found[name] = _mean_of_maxima(winners, height)
        return found


def by_channel(verdicts: Mapping[str, float], evidence: Evidence) -> dict[str, float]:
    """What is tracked and fires no rule counts as 0. What is not tracked is left out."""
    channels = {channel: verdicts.get(channel, 0.0) for channel in (EYES, POSTURE) if channel in evidence.states}
    if heard := [verdicts.get(name, 0.0) for name in VOICE_ASPECTS if name in evidence.measures or name in verdicts]:
        channels[VOICE] = sum(heard) / len(heard)
    return channels


def _degree(rule: Rule, evidence: Evidence) -> float:
    least = 1.0
    for term, negated in rule.conditions:
        if isinstance(term, Crisp):
            state = evidence.states.get(term.aspect)
            if state is None or (state in term.states) == negated:
                return 0.0
            continue
        if (value := evidence.measures.get(term.measure)) is None:
            return 0.0
        foot, left, right, end = term.corners
        if value < left and foot < left:
            degree = (value - foot) / (left - foot) if value > foot else 0.0
        elif value > right and right < end:
            degree = (end - value) / (end - right) if value < end else 0.0
        else:
            degree = 1.0
        if negated:
            degree = 1.0 - degree
        if degree < least:
            least = degree
    return least


def _mean_of_maxima(winners: list[Corners], height: float) -> float:
    """Each winner is cut off at `height`. This is the middle of the flat tops, each weighted by its samples."""
    tops = sorted((foot + height * (left - foot), end - height * (end - right)) for foot, left, right, end in winners)
    joined = [tops[0]]
    for start, stop in tops[1:]:
        if start <= joined[-1][1]:
            joined[-1] = joined[-1][0], max(stop, joined[-1][1])
        else:
            joined.append((start, stop))
    total = weights = 0.0
    for start, stop in joined:
        weight = stop - start + STEP
        total, weights = total + weight * (start + stop) / 2, weights + weight
    return total / weights
