"""Appraisal from plans, goals, standards, likes and memory."""

import math
from functools import cache

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from affect_stage.emotion_model.emotions import load_emotion_table
from affect_stage.emotion_model.memory import HALF_LIFE_S
from affect_stage.emotion_model.minds import SceneMinds
from affect_stage.emotion_model.motives import Condition, Goal, Happening, Motives, Step
from affect_stage.emotion_model.personality import Personality
from affect_stage.emotion_model.plans import Plans
from affect_stage.emotion_model.reasons import Narrator
from affect_stage.emotion_model.settings import ModelSettings
from affect_stage.emotion_model.thoughts import Thoughts

TABLE = load_emotion_table("")
ANN = Motives(
    "ann",
    (Goal(Condition("harvest"), 0.8, "the harvest comes in"),),
    (Step("it ripens", (Condition("rain"),), (Condition("harvest"),), 0.9),),
    {"honesty": 0.8},
    {"friend": 0.9, "foe": -0.9},
)


class Village:
    def __init__(self, *everyone):
        self.everyone = everyone or (ANN,)
        self.minds = SceneMinds([Personality()] * len(self.everyone), ModelSettings(congruence=0), TABLE)
        self.thoughts = Thoughts({"rain": 0.5, "harvest": 0.0}, self.everyone, self.minds)

    def sees(self, now_s=0.0, present=1.0, name="news", **event):
        present = np.ones(len(self.everyone)) * present
        self.account = self.thoughts.appraise(Happening(name, "it happens", **event), present, now_s)
        return self.felt()

    def felt(self, row=0):
        return {one.name: one.intensity for one in self.minds.emotions(row)}


EVENTS = [
    ({"sets": {"rain": 0.9}}, {"hope", "joy"}),
    ({"sets": {"rain": 0.1}}, {"fear", "distress"}),
    ({"sets": {"rain": 0.9}, "by": "foe"}, {"hope", "joy", "gratitude"}),
    ({"sets": {"rain": 0.9}, "by": "ann"}, {"hope", "joy", "gratification"}),
    ({"sets": {"rain": 0.1}, "by": "friend"}, {"fear", "distress", "anger"}),
    ({"sets": {"rain": 0.1}, "by": "ann"}, {"fear", "distress", "remorse"}),
    ({"settles": {"harvest": 1}}, {"satisfaction", "relief", "joy"}),
    ({"settles": {"harvest": 0}}, {"disappointment", "fears_confirmed", "distress"}),
    ({"befalls": {"friend": 0.8}}, {"happy_for"}),
    ({"befalls": {"friend": -0.8}}, {"pity"}),
    ({"befalls": {"foe": 0.8}}, {"resentment"}),
    ({"befalls": {"foe": -0.8}}, {"gloating"}),
    ({"shows": {"honesty": 1}, "by": "ann"}, {"pride"}),
    ({"shows": {"honesty": -1}, "by": "ann"}, {"shame"}),
    ({"shows": {"honesty": 1}, "by": "stranger"}, {"admiration"}),
    ({"shows": {"honesty": -1}, "by": "stranger"}, {"reproach"}),
    ({"things": ("friend",)}, {"liking"}),
    ({"things": ("foe",)}, {"disliking"}),
    ({"shows": {"honesty": 1}, "by": "friend", "things": ("friend",)}, {"love"}),
    ({"shows": {"honesty": -1}, "by": "foe", "things": ("foe",)}, {"hate"}),
]


@pytest.mark.parametrize(("event", "emotions"), EVENTS)
def test_an_event_raises_its_emotions_and_each_has_a_reason(event, emotions):
    village = Village()
    assert set(village.sees(**event)) == emotions
    reasons = Narrator(village.thoughts, {}, {Condition("rain"): "it rains"}).of_event(village.account, 0)
    assert all(reasons[one.name, one.cause].startswith("It happens. ") for one in village.minds.emotions(0))


def test_all_24_emotions_can_arise():
    assert set().union(*(emotions for _, emotions in EVENTS)) == set(TABLE.kinds) and len(TABLE.kinds) == 24


def test_fear_is_importance_times_the_chance_of_failing():
    assert Village().sees(sets={"rain": 0.1})["fear"] == approx(0.8 * (1 - 0.1 * 0.9))


@pytest.mark.parametrize(("rain", "emotion"), [(0, "fears_confirmed"), (1, "satisfaction")])
def test_a_goal_that_seemed_certain_has_its_ending_too(rain, emotion):
    village = Village(ANN._replace(plan=(ANN.plan[0]._replace(chance=1),)))
    village.sees(sets={"rain": rain})
    felt = village.sees(name="end", settles={"harvest": rain})
    assert felt[emotion] == approx(0.8) and not {"hope", "fear"} & set(felt)


def test_whom_one_blames_decides_between_anger_remorse_and_neither():
    village = Village(
        ANN, ANN._replace(name="bob", blames={"news": "bob"}), ANN._replace(name="cy", blames={"news": ""})
    )
    village.sees(sets={"rain": 0}, by="stranger")
    assert [set(village.felt(row)) - {"fear", "distress"} for row in range(3)] == [{"anger"}, {"remorse"}, set()]


def test_someone_who_is_away_feels_nothing_and_does_not_get_used_to_it():
    village = Village()
    assert village.sees(present=0, befalls={"ann": 0.6}) == {}
    assert village.sees(befalls={"ann": 0.6}) == {"joy": approx(0.6)}


def test_a_repeated_event_is_felt_less_until_it_is_forgotten():
    village, felt = Village(), []
    for now_s in (0, 1, 2, 30 * HALF_LIFE_S):
        village.minds.calm(0)
        felt.append(village.sees(now_s, befalls={"ann": 0.6})["joy"])
    assert felt[0] > 1.5 * felt[1] > 1.5 * 1.3 * felt[2] and felt[3] == approx(felt[0])


def test_surprise_scales_an_emotion_and_is_none_itself():
    felt = [Village().sees(befalls={"ann": 0.6}, expected=expected) for expected in (0, 0.5, 1)]
    assert felt == [{"joy": approx(0.75)}, {"joy": approx(0.6)}, {"joy": approx(0.45)}]


def test_liking_grows_from_deeds_and_then_makes_sympathy():
    village = Village()
    assert village.sees(name="fall", befalls={"stranger": -1}) == {}
    village.sees(name="help", by="stranger", sets={"rain": 1})
    liking = village.thoughts.memory.liking("stranger")[0]
    assert liking > 0.2 and village.sees(name="slip", befalls={"stranger": -1})["pity"] == approx(liking)
    village.sees(name="harm", by="stranger", sets={"rain": 0})
    assert village.thoughts.memory.liking("stranger")[0] < 0


def test_thinking_of_a_matter_revives_its_emotions_less_as_time_passes():
    village, angers = Village(), []
    village.sees(sets={"rain": 0}, by="stranger")
    for _ in range(2):
        village.minds.calm(0)
        village.thoughts.revive(0, village.thoughts.most_pressing(0), 1.0)
        angers.append(village.felt()["anger"])
        village.thoughts.let_pass(30)
    assert angers == approx([0.8, 0.4]) and village.felt()["fear"] == approx(0.8)


FACTS = "abcdef"
chances = st.floats(0, 1)


@st.composite
def steps(draw):
    """A fact needs only earlier ones, so no plan is circular."""
    place = draw(st.integers(1, len(FACTS) - 1))
    needs = draw(st.lists(st.builds(Condition, st.sampled_from(FACTS[:place]), st.booleans()), max_size=3))
    return Step("", tuple(needs), (Condition(FACTS[place], draw(st.booleans())),), draw(chances))


def plainly(facts, plan, settled):
    @cache
    def likely(condition):
        if not condition.holds:
            return 1 - likely(Condition(condition.fact))
        fails = {True: 1 - facts[condition.fact], False: 1.0}
        for step in plan * (condition.fact not in settled):
            if step.effects[0].fact == condition.fact:
                fails[step.effects[0].holds] *= 1 - step.chance * math.prod(map(likely, step.needs))
        return (1 - fails[True]) * fails[False]

    return [likely(Condition(fact, fact != "c")) for fact in FACTS]


def people_with(plans):
    goals = tuple(Goal(Condition(fact, fact != "c"), 0.7, fact) for fact in FACTS)
    return [Motives(f"p{row}", goals, tuple(plan)) for row, plan in enumerate(plans)]


all_facts = st.fixed_dictionaries(dict.fromkeys(FACTS, chances))
all_plans = st.lists(st.lists(steps(), max_size=8), min_size=1, max_size=4)
settlings = st.dictionaries(st.sampled_from(FACTS), st.sampled_from([0.0, 1.0]), max_size=2)


@given(all_facts, all_plans, settlings)
def test_the_arrays_agree_with_the_rule_said_plainly(facts, plans, settled):
    found = Plans(facts, people_with(plans))
    found.change({}, settled)
    found.change(facts, {})
    assert found.likelihood == approx(np.array([plainly(facts | settled, one, settled) for one in plans]), abs=1e-8)


@given(all_facts, all_plans, st.lists(st.tuples(all_facts, settlings, st.sampled_from(["", "p0", "x"]), chances)))
def test_any_events_leave_emotions_and_likings_in_range(facts, plans, events):
    minds = SceneMinds([Personality(neuroticism=1)] * len(plans), ModelSettings(), TABLE)
    thoughts = Thoughts(facts, people_with(plans), minds)
    for now_s, (sets, settles, by, expected) in enumerate(events[:6]):
        thoughts.appraise(Happening("e", "e", by, sets, settles, expected=expected), np.ones(len(plans)), now_s)
        minds.advance(1)
        assert all(0 < one.intensity <= 1 for row in range(len(plans)) for one in minds.emotions(row))
    assert np.abs([*thoughts.memory.liking("x"), *minds.moods.ravel()]).max() <= 1
