"""Works out what an event makes each character feel, from their goals, standards, likes and memory."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from .memory import Impact, Memory, by_name
from .minds import Floats, Integers, SceneMinds
from .motives import Happening, Motives
from .plans import Plans

GRIEVANCES = ("distress", "anger", "remorse")
_OF_A_GAIN = ("hope", "satisfaction"), ("joy", "relief"), ("gratitude", "gratification")
_OF_A_LOSS = ("fear", "disappointment"), ("distress", "fears_confirmed"), ("anger", "remorse")
_FORTUNES = ("happy_for", "pity", "resentment", "gloating")
_LEAST_CHANGE, _LEAST_FORTUNE, _SECURE = 0.005, 0.1, 0.95
_SHARED_WITH_BLAME = 0.6
"""Of joy or distress, so much is left beside the emotion towards whoever is responsible."""
GRIEVANCE_HALF_LIFE_S = 30.0


class Turn(NamedTuple):
    """For each character, the goal that an event has moved most in one direction."""

    column: Integers
    share: Floats
    """Of the doubt that has gone, or of the chance. It is 0 where no goal has moved that way."""
    before: Floats
    after: Floats


class Account(NamedTuple):
    """What an appraisal went by, for whoever must put it into words."""

    event: Happening
    impact: Impact
    moved: dict[str, float]
    """By how much it has changed each fact."""
    gain: Turn
    loss: Turn
    praise: Floats
    fortunes: dict[str, tuple[float, Floats]]
    """How good it was for someone, and each character's sympathy for them."""


class Thoughts:
    def __init__(self, facts: Mapping[str, float], everyone: Sequence[Motives], minds: SceneMinds) -> None:
        self.everyone, self._minds = everyone, minds
        self.plans, self.memory = Plans(facts, everyone), Memory([one.likes for one in everyone])
        self.kindness = np.zeros(len(everyone))
        """Added to every liking, where another's fortune is judged."""
        self._rows, self._row_of = np.arange(len(everyone)), {one.name: row for row, one in enumerate(everyone)}
        self._first = np.zeros(len(everyone), np.intp)
        self._standards = by_name([one.standards for one in everyone])
        self._causes = np.zeros(self.plans.importance.shape, np.intp)
        self._grievances = np.zeros((len(GRIEVANCES), *self._causes.shape))
        self._blames: dict[str, dict[str, list[int]]] = {}
        for row, one in enumerate(everyone):
            self._causes[row, : len(one.goals)] = minds.cause_keys(goal.cause for goal in one.goals)
            for event, blamed in one.blames.items():
                self._blames.setdefault(event, {}).setdefault(blamed, []).append(row)

    def forget(self) -> None:
        """Events, grievances, and what deeds have done to liking."""
        self.memory, self._grievances[:] = Memory([one.likes for one in self.everyone]), 0.0

    def responsible(self, row: int, event: Happening) -> str:
        return self.everyone[row].blames.get(event.name, event.by)

    def appraise(self, event: Happening, present: Floats, now_s: float) -> Account:
        """`present` is 1 for those who witness it, and 0 for the rest, who feel nothing."""
        impact, plans = self.memory.meet(event, present, now_s), self.plans
        force, before = present * impact.by_surprise * impact.by_habit, plans.likelihood
        was_settled, facts = plans.settled, {fact: plans.fact(fact) for fact in (*event.sets, *event.settles)}
        if facts:
            plans.change(event.sets, event.settles)
        held = self._held_responsible(event)
        own, other = np.zeros((2, len(self._rows)))
        for name, rows in held.items():
            other[rows] = 1.0
            if (row := self._row_of.get(name)) is not None and row in rows:
                own[row], other[row] = 1.0, 0.0
        change = plans.likelihood - before
        won = np.where(change > _LEAST_CHANGE, change / np.maximum(1.0 - before, _LEAST_CHANGE), 0.0)
        lost = np.where(change < -_LEAST_CHANGE, -change / np.maximum(before, _LEAST_CHANGE), 0.0)
        if event.settles:  # What seemed certain has its ending too.
            ended = plans.settled & ~was_settled
            won, lost = np.where(ended, plans.likelihood, won), np.where(ended, 1.0 - plans.likelihood, lost)
        self._grievances *= 1.0 - won
        (gain, good), (loss, bad) = (
            self._turn(shares, before, is_gain, own, other, force) for shares, is_gain in ((won, True), (lost, False))
        )
        praise = self._judge(event, own, other, force)
        for name, rows in held.items():
            deeds = np.zeros(len(self._rows))
            deeds[rows] = (other * force * (good - bad + praise))[rows]
            self.memory.credit(name, deeds)
        fortunes = self._sympathise(event, good - bad, force)
        moved = {fact: plans.fact(fact) - was for fact, was in facts.items()}
        return Account(event, impact, moved, gain, loss, praise, fortunes)

    def revive(self, row: int, column: int, share: float) -> None:
        """Brings back that share of what the character feels about one goal, as things stand. Of hope and fear, only
        the stronger returns.
        """
        goal, likelihood = self.everyone[row].goals[column], float(self.plans.likelihood[row, column])
        felt = dict(zip(GRIEVANCES, self._grievances[:, row, column].tolist(), strict=True))
        if not self.plans.settled[row, column] and likelihood < _SECURE:
            felt["hope" if likelihood >= 0.5 else "fear"] = goal.importance * max(likelihood, 1.0 - likelihood)
        for emotion, intensity in felt.items():
            if intensity * share >= _LEAST_FORTUNE:
                self._minds.feel([row], emotion, min(1.0, intensity * share), goal.cause)

    def let_pass(self, seconds: float) -> None:
        self._grievances *= 0.5 ** (seconds / GRIEVANCE_HALF_LIFE_S)

    def most_pressing(self, row: int) -> int | None:
        """The goal that a character's thoughts return to."""
        plans = self.plans
        is_open = ~plans.settled[row] & (plans.likelihood[row] < _SECURE)
        weights = np.maximum(plans.importance[row] * is_open, self._grievances[:, row].max(axis=0))
        return int(weights.argmax()) if weights.max() >= _LEAST_FORTUNE else None

    def _held_responsible(self, event: Happening) -> dict[str, Integers]:
        """For each who is, the characters who think so."""
        believers = self._blames.get(event.name, {})
        rest = np.delete(self._rows, [row for name, rows in believers.items() if name != event.by for row in rows])
        held = {name: np.array(rows) for name, rows in believers.items()} | {event.by: rest}
        return {name: rows for name, rows in held.items() if name}

    def _turn(
        self, shares: Floats, before: Floats, is_gain: bool, own: Floats, other: Floats, force: Floats
    ) -> tuple[Turn, Floats]:
        """Raises the emotions of the goal that has moved most. Also gives how much that mattered."""
        plans, minds = self.plans, self._minds
        column = (shares * plans.importance).argmax(axis=1)
        cells = self._rows * shares.shape[1] + column
        turn = Turn(column, shares.take(cells), before.take(cells), plans.likelihood.take(cells))
        importance, causes = plans.importance.take(cells) * (turn.share > 0), self._causes.take(cells)
        size, settled = importance * turn.share, plans.settled.take(cells)
        if not size.any():
            return turn, size
        minds.soften(("fear", *GRIEVANCES) if is_gain else ("hope", "joy"), turn.share, causes)
        if settled.any():
            minds.soften(("hope", "fear"), settled * (size > 0), causes)
        prospect, outcome, attribution = _OF_A_GAIN if is_gain else _OF_A_LOSS
        # Once it is settled, what was hoped and what was feared each have their ending.
        awaited = np.where(settled, turn.before, turn.after if is_gain else 1.0 - turn.after)
        plain, blame = size * np.where(other > 0, _SHARED_WITH_BLAME, 1.0), size * (own + other)
        minds.feel_each(prospect, settled.astype(np.intp), force * importance * awaited, causes)
        minds.feel_each(outcome, self._first, force * plain, causes)
        minds.feel_each(outcome, self._first + 1, force * importance * settled * (1.0 - turn.before), causes)
        minds.feel_each(attribution, own.astype(np.intp), force * blame, causes)
        if not is_gain:
            for kept, fresh in zip(self._grievances, (plain, blame * other, blame * own), strict=True):
                kept.put(cells, np.maximum(kept.take(cells), force * fresh))
        return turn, size

    def _judge(self, event: Happening, own: Floats, other: Floats, force: Floats) -> Floats:
        """What befalls a character, the deed and the things share one cause, so that they merge. Gives the praise."""
        praise, appeal, luck = (np.zeros(len(self._rows)) for _ in range(3))
        for standard, upheld in event.shows.items():
            praise += upheld * self._standards.get(standard, 0.0)
        for thing in event.things:
            appeal += self.memory.liking(thing)
        for name, desirability in event.befalls.items():
            if name in self._row_of:
                luck[self._row_of[name]] = desirability
        for judged, good, bad in (
            (luck, "joy", "distress"),
            (appeal, "liking", "disliking"),
            (praise * own, "pride", "shame"),
            (praise * other, "admiration", "reproach"),
        ):
            for emotion, signed in ((good, judged * force), (bad, -judged * force)):
                if (rows := np.flatnonzero(signed > 0)).size:
                    self._minds.feel(rows, emotion, np.minimum(signed[rows], 1.0), event.words)
        return praise

    def _sympathise(self, event: Happening, for_goals: Floats, force: Floats) -> dict[str, tuple[float, Floats]]:
        """What the event does to another's goals counts only with those who have a liking for them."""
        known = {name: float(for_goals[self._row_of[name]]) for name in self.memory.likes if name in self._row_of}
        fortunes = {}
        for name, desirability in (known | dict(event.befalls)).items():
            if abs(desirability) >= _LEAST_FORTUNE:
                liking = self.memory.liking(name)
                sympathy = (liking + self.kindness * ((name in event.befalls) | (liking != 0))).clip(-1.0, 1.0)
                sympathy[self._rows == self._row_of.get(name)] = 0.0
                which = (desirability < 0) + 2 * (sympathy < 0)
                causes = self._minds.cause_keys([event.words]).repeat(len(self._rows))
                self._minds.feel_each(_FORTUNES, which, force * np.abs(desirability * sympathy), causes)
                fortunes[name] = desirability, sympathy
        return fortunes
