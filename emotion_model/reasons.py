"""Puts an appraisal into plain sentences."""

import re
from collections.abc import Mapping

from .emotions import COMPOUNDS
from .motives import Condition, Goal, Happening, Motives, Step
from .thoughts import Account, Thoughts

Reasons = dict[tuple[str, str], str]
"""By emotion and cause."""
_PLAIN = {
    True: ("hope", "satisfaction", "joy", "relief"),
    False: ("fear", "disappointment", "distress", "fears_confirmed"),
}
_ATTRIBUTED = {True: ("gratitude", "gratification"), False: ("anger", "remorse")}
_STOP, _UNBROKEN = re.compile(r"(?<=[.!?]) "), "\u2060 "


def sentence(words: str) -> str:
    return words[:1].upper() + words[1:] + "." * (not words.endswith((".", "!", "?")))


def _joined(*sentences: str) -> str:
    """A stop within one, as in "Mrs. Vera", is followed by an invisible word joiner, for `sentences_of`."""
    return " ".join(_STOP.sub(_UNBROKEN, one) for one in sentences)


def sentences_of(reason: str) -> list[str]:
    return [one.replace(_UNBROKEN, " ") for one in _STOP.split(reason)]


class Narrator:
    def __init__(self, thoughts: Thoughts, called: Mapping[str, str], fact_words: Mapping[Condition, str]) -> None:
        """`called` has what to call a person in a sentence, such as "the mother"."""
        self._thoughts, self._called, self._fact_words = thoughts, called, fact_words

    def of_event(self, account: Account, row: int) -> Reasons:
        """For each emotion that it may have raised."""
        event, one = account.event, self._thoughts.everyone[row]
        middles = self._of_goals(account, row, one) | self._of_judgements(account, row, one)
        ending = self._of_memory(account, row)
        return {key: _joined(sentence(event.words), *middle, *ending) for key, middle in middles.items()}

    def of_standing(self, row: int, column: int) -> str:
        one = self._thoughts.everyone[row]
        likelihood = self._thoughts.plans.likelihood[row, column]
        return _joined(self._wants(one, one.goals[column]), f"That is {likelihood:.0%} likely.")

    def name(self, name: str) -> str:
        return self._called.get(name, name.replace("_", " "))

    def _wants(self, one: Motives, goal: Goal) -> str:
        return sentence(f"{self.name(one.name)}'s goal is that {goal.words} (importance {goal.importance:g})")

    def _of_goals(self, account: Account, row: int, one: Motives) -> dict[tuple[str, str], list[str]]:
        found, event = dict[tuple[str, str], list[str]](), account.event
        for is_gain, turn in ((True, account.gain), (False, account.loss)):
            if turn.share[row]:
                goal = one.goals[column := int(turn.column[row])]
                way = "rises" if is_gain else "falls"
                moved = f"Its likelihood {way} from {turn.before[row]:.0%} to {turn.after[row]:.0%}."
                if self._thoughts.plans.settled[row, column]:
                    moved = (
                        f"It was {turn.before[row]:.0%} likely, and now it {'is reached' if is_gain else 'has failed'}."
                    )
                middle = [*self._through_the_plan(one, goal, account, is_gain), self._wants(one, goal), moved]
                found |= {(emotion, goal.cause): middle for emotion in _PLAIN[is_gain]}
                found |= {
                    (emotion, goal.cause): [*middle, self._blame(row, event, is_gain)]
                    for emotion in _ATTRIBUTED[is_gain]
                }
        return found

    def _through_the_plan(self, one: Motives, goal: Goal, account: Account, is_gain: bool) -> list[str]:
        changed = {**account.event.sets, **account.event.settles}
        is_direct = goal.wanted.fact in account.event.settles or account.moved.get(goal.wanted.fact)
        moved = {fact: by if is_gain else -by for fact, by in account.moved.items()}
        if is_direct or not (link := _link(one, goal.wanted, moved, set())):
            return []
        step, need, helps = link
        is_firm = changed[need.fact] in (0.0, 1.0)
        verb = ("meets" if is_firm else "strengthens") if is_gain == helps else ("breaks" if is_firm else "weakens")
        kind = "step" if helps else "threat"
        return [f'That {verb} a precondition of the {kind} "{step.words}": that {self._fact_words[need]}.']

    def _blame(self, row: int, event: Happening, is_good: bool) -> str:
        me, blamed = self._thoughts.everyone[row].name, self._thoughts.responsible(row, event)
        whom = "feels responsible" if blamed == me else f"holds {self.name(blamed)} responsible"
        if is_good:
            whom = "takes the credit" if blamed == me else f"gives {self.name(blamed)} the credit"
        return sentence(f"{self.name(me)} {whom}")

    def _of_judgements(self, account: Account, row: int, one: Motives) -> dict[tuple[str, str], list[str]]:
        event, me, said = account.event, self.name(one.name), dict[str, list[str]]()
        if luck := event.befalls.get(one.name):
            said["joy" if luck > 0 else "distress"] = [f"That is {_good(luck)} for {me} ({luck:+.1f})."]
        likings = {thing: float(self._thoughts.memory.liking(thing)[row]) for thing in event.things}
        if appeal := sum(likings.values()):
            said["liking" if appeal > 0 else "disliking"] = [
                sentence(f"{me} {'likes' if liking > 0 else 'dislikes'} {self.name(thing)} ({liking:+.1f})")
                for thing, liking in likings.items()
                if liking
            ]
        if praise := account.praise[row]:
            deed = []
            for standard, upheld in event.shows.items():
                if (weight := one.standards.get(standard, 0.0)) * upheld * praise > 0:
                    holds, does = "values" if weight > 0 else "scorns", "upholds" if upheld > 0 else "offends"
                    deed.append(sentence(f"{me} {holds} {self.name(standard)}, which that {does}"))
            for emotion in ("pride", "admiration") if praise > 0 else ("shame", "reproach"):
                said[emotion] = [*deed, self._blame(row, event, bool(praise > 0))]
        for name, (luck, sympathies) in sorted(
            account.fortunes.items(), key=lambda one: abs(one[1][0] * one[1][1][row])
        ):
            if sympathy := sympathies[row]:
                emotion = (("gloating", "resentment"), ("pity", "happy_for"))[bool(sympathy > 0)][luck > 0]
                feels = "has sympathy" if sympathy > 0 else "has ill will"
                said[emotion] = [
                    f"That is {_good(luck)} for {self.name(name)}, for whom {me} {feels} ({sympathy:+.1f})."
                ]
        for *parts, compound in COMPOUNDS:
            if all(part in said for part in parts):
                said[compound] = [line for part in parts for line in said[part]]
        return {(emotion, event.words): lines for emotion, lines in said.items()}

    @staticmethod
    def _of_memory(account: Account, row: int) -> list[str]:
        surprise, habit = account.impact.by_surprise[row], account.impact.by_habit[row]
        if habit < 0.95:
            return [f"It has happened before, so it is felt {surprise * habit:.0%} as much."]
        if abs(surprise - 1.0) >= 0.05:
            return [f"It was {'a surprise' if surprise > 1 else 'expected'}, so it is felt {surprise:.0%} as much."]
        return []


def _good(desirability: float) -> str:
    return "good" if desirability > 0 else "bad"


def _link(
    one: Motives, wanted: Condition, moved: Mapping[str, float], seen: set[str]
) -> tuple[Step, Condition, bool] | None:
    """A step under `wanted` that needs a fact which has moved in its favour, that need, and whether the step helps."""
    seen.add(wanted.fact)
    for step in one.plan:
        for helps in [effect.holds == wanted.holds for effect in step.effects if effect.fact == wanted.fact]:
            for need in step.needs:
                deeper = Condition(need.fact, need.holds == helps)
                if (by := moved.get(need.fact)) and (by > 0) == deeper.holds:
                    return step, need, helps
                if need.fact not in seen and (link := _link(one, deeper, moved, seen)):
                    return link
    return None
