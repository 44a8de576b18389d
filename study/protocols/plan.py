"""The steps that one participant goes through, in their order. It follows from the protocol and their number alone."""

import math
import random
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from ...base.settings import Value
from ...session.setup import MAX_SEED
from .protocol import BLOCK, FIXED, QUESTIONNAIRE, SHUFFLED, TRIAL, Part, Protocol

_Item = TypeVar("_Item")


@dataclass(frozen=True)
class Step:
    kind: str
    name: str = ""
    """A trial's condition, or what a questionnaire's columns are called."""
    title: str = ""
    text: str = ""
    seconds: float = 0.0
    questionnaire: str = ""
    trial: int = 0
    """From 1: its own number, or that of the trial that a questionnaire is about."""
    block: str = ""
    practice: bool = False
    scene: str = ""
    settings: Mapping[str, Value] = field(default_factory=dict)
    seed: int = 0
    script: str = ""


@dataclass(frozen=True)
class Plan:
    number: int
    group: str
    steps: tuple[Step, ...]

    @property
    def trials(self) -> list[Step]:
        return [step for step in self.steps if step.kind == TRIAL]


def latin_rows(size: int) -> int:
    return 2 * size if size % 2 and size > 1 else size


def latin_row(size: int, row: int) -> list[int]:
    """Of Williams's square, where each is in every place, and follows every other, equally often."""
    items = [(row + ((place + 1) // 2 if place % 2 else -(place // 2))) % size for place in range(size)]
    return items if row % latin_rows(size) < size else items[::-1]


def rows_needed(order: str, size: int) -> int:
    return 1 if order in (FIXED, SHUFFLED) or not size else latin_rows(size)


def plan_for(protocol: Protocol, number: int) -> Plan:
    """`number` counts from 1. Each run of as many participants as there are groups has one of each, by lot."""
    groups = list(protocol.groups) or [""]
    rank, place = divmod(number - 1, len(groups))
    group = random.Random(f"{protocol.seed}/groups/{rank}").sample(groups, len(groups))[place]
    chance = random.Random(f"{protocol.seed}/order/{number}")
    parts = [part for part in protocol.parts if not part.groups or group in part.groups]
    blocks = [part for part in parts if _is_moved(part)]
    ordered = iter(_ordered(blocks, protocol.block_order, rank, chance))
    # The blocks' square turns first, so that its rows are not tied to those of the trials'.
    row = rank // rows_needed(protocol.block_order, len(blocks))
    steps: list[Step] = []
    count = 0
    for part in (next(ordered) if _is_moved(part) else part for part in parts):
        if part.kind != BLOCK:
            steps.append(Step(part.kind, part.name, part.title, part.text, part.seconds, "".join(part.questionnaires)))
        for trial in (
            one for again in range(part.repeats) for one in _ordered(part.trials, part.order, row + again, chance)
        ):
            count += 1
            drawn = random.Random(f"{protocol.seed}/seed/{number}/{count}").randint(0, MAX_SEED)
            steps.append(
                Step(
                    TRIAL,
                    trial.condition,
                    trial.title,
                    trial.text,
                    trial=count,
                    block=part.name,
                    practice=part.practice,
                    scene=trial.scene,
                    settings={**trial.settings, **protocol.groups.get(group, {})},
                    seed=drawn if trial.seed is None else trial.seed,
                    script=trial.script,
                )
            )
            steps += (Step(QUESTIONNAIRE, name, questionnaire=name, trial=count) for name in part.questionnaires)
    return Plan(number, group, tuple(steps))


def balanced_at(protocol: Protocol) -> int:
    """The fewest participants with whom every group has had every order."""
    sizes = []
    for group in list(protocol.groups) or [""]:
        blocks = [part for part in protocol.parts if part.kind == BLOCK and (not part.groups or group in part.groups)]
        within = math.lcm(*(rows_needed(part.order, len(part.trials)) for part in blocks))
        sizes.append(within * rows_needed(protocol.block_order, sum(map(_is_moved, blocks))))
    return len(sizes) * math.lcm(*sizes)


def _is_moved(part: Part) -> bool:
    return part.kind == BLOCK and not part.practice


def _ordered(items: Sequence[_Item], order: str, row: int, chance: random.Random) -> Sequence[_Item]:
    if order == FIXED or not items:
        return items
    if order == SHUFFLED:
        return chance.sample(items, len(items))
    return [items[place] for place in latin_row(len(items), row)]
