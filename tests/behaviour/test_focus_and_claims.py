import math
from itertools import groupby

import pytest
from hypothesis import given
from hypothesis import strategies as st

from affect_stage.behaviour.claims import ARMS, FACE, GAZE, HEAD, LEGS, Claim, Claims, Priority
from affect_stage.behaviour.focus import BODY, COMMUNICATIVE, LEAST_S, TRANSITIONAL, Focus
from affect_stage.behaviour.performer import delivery
from affect_stage.emotion_model.emotions import Emotion
from affect_stage.emotion_model.mood import Mood


def modes(feelings, focus=None):
    """One every 0.2 s."""
    focus = focus or Focus()
    for felt in feelings:
        focus.step([Emotion(name, intensity, "") for name, intensity in felt.items()], 0.2)
        yield focus.mode


@pytest.mark.parametrize("inward", ["distress", "remorse"])
@pytest.mark.parametrize("outward", ["hope", "anger"])
def test_distress_or_remorse_turns_inward_and_hope_or_anger_outward(inward, outward):
    feelings = [{inward: 0.7}] * 30 + [{inward: 0.5, outward: 0.35}] * 30 + [{inward: 0.5, outward: 0.45}] * 30
    found = list(modes([*feelings, *[{inward: 0.3, outward: 0.8}] * 30]))
    assert found[29::30] == [BODY, BODY, TRANSITIONAL, COMMUNICATIVE]


@given(st.floats(0, 0.9), st.floats(0, 0.9), st.floats(0.1, 10))
def test_emotions_that_waver_about_any_level_settle_in_a_mode(distress, hope, speed):
    feelings = (
        {"distress": distress + 0.05 + 0.05 * math.sin(speed * step), "hope": hope + 0.01} for step in range(300)
    )
    assert len(list(groupby(modes(feelings)))) <= 3


@given(st.lists(st.fixed_dictionaries({"distress": st.floats(0, 1), "anger": st.floats(0, 1)}), max_size=100))
def test_no_mode_is_a_flicker_whatever_is_felt(feelings):
    spells = [0.2 * len(list(same)) for _, same in groupby(modes(feelings))]
    assert min(spells[1:-1], default=LEAST_S) >= 1.5


def test_a_claim_waits_for_its_parts_and_gets_them_back():
    claims = Claims()
    assert claims.ask("fidget", Claim(Priority.HABIT, {ARMS}, "wring"))
    assert claims.ask("salute", Claim(Priority.STORY, {ARMS, HEAD}, "salute", until_s=2))
    assert not claims.ask("beats", Claim(Priority.SPEECH, {ARMS}, "beats", until_s=3))
    shown = []
    for now_s in (1, 2, 3):
        claims.expire(now_s)
        shown.append((claims.on(ARMS), claims.on(HEAD)))
    assert shown == [("salute", "salute"), ("beats", ""), ("wring", "")]


parts = st.sets(st.sampled_from([GAZE, HEAD, ARMS, LEGS, FACE]), min_size=1)


@given(st.lists(st.builds(Claim, st.sampled_from(Priority), parts, st.just(""), st.just(math.inf)), max_size=8))
def test_a_claim_has_all_its_parts_or_has_lost_one_to_its_equal_or_better(wanted):
    claims = Claims()
    for number, claim in enumerate(wanted):
        claims.ask(str(number), claim)
    for number, claim in enumerate(wanted):
        holders = {int(claims.holders.get(part, -1)) for part in claim.parts}
        is_beaten = any(wanted[other].priority >= claim.priority for other in holders - {-1})
        assert holders == {number} or (number not in holders and is_beaten)


def test_the_mood_sets_pace_and_loudness():
    hostile, bored = delivery(Mood(-0.6, 0.7, 0.6)), delivery(Mood(-0.6, -0.7, -0.6))
    assert delivery(Mood(0, 0, 0)) == (1, 1) and hostile[0] > 1.05 > 0.95 > bored[0] and hostile[1] > 3 * bored[1]
