"""A crowd with goals and plans, for the benchmarks of appraisal."""

import random
from collections.abc import Callable
from itertools import cycle

import numpy as np

from ..emotion_model.emotions import load_emotion_table
from ..emotion_model.minds import SceneMinds
from ..emotion_model.motives import Condition, Goal, Happening, Motives, Step
from ..emotion_model.settings import ModelSettings
from ..emotion_model.thoughts import Thoughts

_GOALS, _CAUSES = 10, 6


def one_event(characters: int) -> Callable[[], object]:
    """Each goal has a step of its own with two preconditions, and every event moves half of all the preconditions."""
    chance, causes = random.Random(1), [f"cause {number}" for number in range(_CAUSES)]
    goals = [f"goal {number}" for number in range(_GOALS)]
    everyone = [
        Motives(
            str(row),
            tuple(Goal(Condition(goal, chance.random() < 0.7), chance.random(), goal) for goal in goals),
            tuple(
                Step(goal, tuple(map(Condition, chance.sample(causes, 2))), (Condition(goal),), chance.random())
                for goal in goals
            ),
            {"fairness": chance.random()},
            {"0": chance.uniform(-1, 1)},
        )
        for row in range(characters)
    ]
    traits = [[chance.uniform(-1, 1) for _ in range(5)] for _ in everyone]
    minds = SceneMinds(traits, ModelSettings(), load_emotion_table(""))
    thoughts, present = Thoughts(dict.fromkeys(causes + goals, 0.3), everyone, minds), np.ones(characters)
    events = cycle(
        Happening(
            str(n), str(n), "1", {one: chance.random() for one in chance.sample(causes, 3)}, shows={"fairness": -0.5}
        )
        for n in range(200)
    )
    return lambda: thoughts.appraise(next(events), present, 0.0)
