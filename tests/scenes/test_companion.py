"""The companion scene with no stage. AFFECT_STAGE_STORIES sets the number of erratic participants."""

import math
import os
from collections import Counter, deque
from functools import cache
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from affect_stage.base.geometry import turned
from affect_stage.base.intent import HANDS, FadeCue, HapticCue, PlaceCue, PropCue, SoundCue, SubtitleCue
from affect_stage.base.observation import TICK_HZ, TICK_S, Command, Head, Observation
from affect_stage.scenery.companion import plan
from affect_stage.scenes.companion.hand import gesture_of
from affect_stage.scenes.companion.temperaments import TEMPERAMENTS, Traits
from affect_stage.scenes.companion.visitor import Visitor
from affect_stage.session.core import Core
from affect_stage.session.headless import scripted
from affect_stage.session.setup import new_setup

STORIES = int(os.environ.get("AFFECT_STAGE_STORIES", "3"))


class Story:
    """It looks for every fault in every tick."""

    def __init__(self, seed=0, **changes):
        self.core = Core(new_setup("companion", changes, seed))
        self.world, self.outing = self.core.world, self.core.world.surroundings
        self.cues, self.events, self.faults = [], [], Counter()
        self._holders, self._fade, self._outside_ticks = {}, FadeCue(), 0
        self._strides = deque(maxlen=TICK_HZ)

    def play(self, moves, until=bool):
        for seen in moves:
            if self.world.ended_by or until():
                break
            dog = self.outing.pet.dog
            before, arrivals = (dog.x, dog.y), self.outing.arrivals
            frame = self.core.tick(seen.rounded())
            self.cues += frame.cues
            self.events += frame.events
            self._strides.append((dog.moving_m_s * TICK_S * (not dog.is_away), math.dist(before, (dog.x, dog.y))))
            self._check(frame, seen, has_arrived=arrivals != self.outing.arrivals)
        return self

    def told(self, script):
        return self.play(scripted(self.core, script))

    def details(self, event):
        return [one.detail for one in self.events if one.event == event]

    def _check(self, frame, seen, has_arrived):
        outing, faults = self.outing, self.faults
        for cue in frame.cues:
            self._fade = cue if isinstance(cue, FadeCue) else self._fade
            if isinstance(cue, PropCue):
                self._holders[cue.prop] = cue.held_by
                holders = list(filter(None, self._holders.values()))
                faults["holds two things"] += len(holders) != len(set(holders))
            if isinstance(cue, PlaceCue) and frame.tick:
                faults["a change of place is seen"] += self._fade.darkness_at(frame.tick * TICK_S) < 0.999
        if has_arrived or not outing.lights.are_on:
            self._strides.clear()
            return
        if frame.tick % 30 == 0:
            stepped_m, moved_m = (sum(one[part] for one in self._strides) for part in (0, 1))
            faults["runs on the spot"] += stepped_m > 0.4 and moved_m < 0.5 * stepped_m
            for toy in outing.toys.values():
                faults["a toy is out of reach"] += (
                    toy.is_at_rest and math.dist(toy.rests_at, outing.ground.within(*toy.rests_at, 0.0)) > 0.3
                )
        for pet in outing.pets:
            faults["under the participant"] += not pet.dog.is_away and pet.legs.apart_m < 1 and pet.legs.gap_m < 0
        if seen.head and outing.chapter == "park":
            faults["out of the park"] += math.hypot(*seen.head.position[:2]) > plan.PARK_FENCE_M - 0.5
        for hand, place in zip(outing.hands, (seen.left, seen.right), strict=True):
            faults["drifts"] += bool(hand.toy and place and math.dist(hand.toy.place, place) > 0.001)


@cache
def whole(script, level, seed=0):
    story = Story(seed, level=level, play_s=120).told(script)
    return story, story.core.measures()


def in_the_park(seed=0, **changes):
    story = Story(seed, start_at="park", **changes)
    return story, Visitor(story.outing), story.outing.pet


@pytest.mark.parametrize("seed", range(STORIES))
def test_an_erratic_participant_meets_no_fault_and_reaches_the_end(seed):
    dog = list(TEMPERAMENTS.values())[seed // 3 % 3].member
    story = Story(seed, level=2 - seed % 3, dog=dog, play_s=180 if seed % 10 == 9 else 60, calming_end=seed % 2 == 0)
    summary = story.told("erratic").core.measures()
    assert +story.faults == {} and summary["ended_by"] == "concluded" and summary["beats_s"]["news"]


@pytest.mark.parametrize(
    ("level", "beats"),
    [(0, set()), (1, {"teddy", "keepsake"}), (2, {"teddy", "keepsake", "grove", "roadside"})],
)
def test_each_level_adds_its_own_beats(level, beats):
    story, summary = whole("playful", level)
    met = {beat for beat, at_s in summary["beats_s"].items() if at_s is not None}
    assert met == beats | {"tutorial", "shop", "dog", "park", "runs_off", "accident", "vet", "news", "calm"}
    assert +story.faults == {} and summary["lessons_done"] == (2, 3, 6)[level] and summary["fetches"] >= 2
    assert summary["chose_dog"] == (level > 0) and story.details("takes")[-1] == ("ball", "ball", "teddy")[level]
    assert all((summary[key] > 0) == (level == 2) for key in ("gestures", "seconds_stroking", "seconds_comforting"))


def test_the_director_brings_an_idle_participant_the_same_beats_at_the_same_times():
    (story, idle), (_, keen) = whole("passive", 2), whole("playful", 2)
    assert {"ball", "bond"} <= set(story.details("orders"))
    assert idle["beats_s"]["teddy"] and story.details("leads") and "ball" in story.details("brings")
    for beat in ("park", "runs_off", "accident", "roadside", "vet", "news"):
        since_shop_s = [one["beats_s"][beat] - one["beats_s"]["shop"] for one in (idle, keen)]
        assert since_shop_s[0] == approx(since_shop_s[1], abs=2.0)
    assert keen["bond"] > idle["bond"]


@pytest.mark.parametrize("part", ["shop", "park", "roadside", "vet", "calm"])
def test_it_starts_at_any_part(part):
    story = Story(start_at=part)
    story.play(Visitor(story.outing).wait(5))
    assert story.details("beat") == [part] and story.outing.lights.darkness == 0


def test_the_operator_moves_the_story_on():
    story, visitor, _ = in_the_park(level=0)
    story.play(visitor.wait(1)).play([visitor.observe()._replace(commands=(Command("next_part"),))])
    assert story.play(visitor.wait(3)).details("beat") == ["park", "vet"]


def test_stroking_buzzes_gently_and_grows_the_bond_and_love():
    story, visitor, pet = in_the_park()
    bond = pet.traits.bond
    story.play(visitor.stroke(lambda: pet.dog.eye, 6))
    buzzes = [cue for cue in story.cues if isinstance(cue, HapticCue)]
    assert len(buzzes) > 10 and max(cue.strength for cue in buzzes) <= 0.2 and pet.traits.bond > bond + 0.02
    assert "love" in {one.name for one in story.world.minds.emotions(0)}


def test_the_bond_changes_how_it_obeys():
    def obeyed(bond):
        story, visitor, _ = in_the_park(bond=bond, curiosity=-1.5)
        for _ in range(20):
            story.play(visitor.gesture("sit"))
        return story.core.measures()["gestures_obeyed"]

    assert obeyed(-1.5) < 12 and obeyed(1.5) == 20


@pytest.mark.parametrize("gesture", ["come", "sit", "beg"])
def test_a_gesture_shows_that_it_was_understood(gesture):
    story, visitor, _ = in_the_park()
    story.play(visitor.gesture(gesture))
    assert story.details("gesture") == [gesture] and SoundCue("understood") in story.cues
    assert any(isinstance(cue, SubtitleCue) and cue.text.startswith(gesture.title()) for cue in story.cues)


def test_a_gesture_too_small_says_so_and_a_click_says_nothing():
    assert gesture_of([(0, 0, 0), (0.09, 0, 0)]) == "" and gesture_of([(0, 0, 0), (0.03, 0, 0)]) is None


def test_a_teleport_blinks_and_chimes_and_never_lands_on_the_dog():
    story, visitor, pet = in_the_park()
    story.play(visitor.wait(1))
    assert not story.outing.may_teleport_to(pet.dog.x, pet.dog.y) and not story.outing.may_teleport_to(0, 14.5)
    visitor.teleport(3.0, -2.0)
    story.play(visitor.wait(0.1))
    assert SoundCue("understood") in story.cues and 0 < story.outing.lights.darkness < 1


def test_an_input_that_cannot_be_put_back_stays_in_the_dark_until_it_returns():
    story = Story(start_at="park")
    outside, inside = (Observation(Head((0.0, y, 1.6), (0.0, 0.0, 0.0))) for y in (16.0, 0.0))
    assert story.play([outside] * 400).outing.lights.darkness == 1
    assert story.play([inside] * 90).outing.lights.darkness == 0


@given(
    st.floats(-180, 180), st.floats(0, 100), st.floats(-30, 30), st.floats(0, 13.5), st.sampled_from(["ball", "cube"])
)
def test_a_throw_is_unbroken_and_ends_in_the_park(yaw_deg, speed, up, from_m, name):
    outing = _a_park()
    toy = outing.toys[name]
    toy.throw((from_m, 0.0, 1.3), (*turned(0.0, speed, yaw_deg), up), outing.ground)
    hops = [toy._cue, *toy._hops]
    assert all(one.end == after.start and one.at_s + one.seconds == approx(after.at_s) for one, after in pairwise(hops))
    assert math.hypot(*toy.rests_at) <= plan.PARK_RADIUS_M and hops[-1].at_s < 8 and toy.holder not in HANDS


@cache
def _a_park():
    return Story(start_at="park").outing


def test_the_papers_formulas():
    traits = Traits(curiosity=1.8, playfulness=1.5, obedience=1.2, bond=0.5)
    chances = traits.obeys(), traits.explores(), traits.plays(), traits.ignores_call(3), traits.wanders_off()
    assert chances == approx((0.18, 0.54, 0.375, 0.42, 0.30))
    assert (traits.ignores_throw(2), traits.shows_grove(), traits.brings_bone()) == approx((0.2375, 0.175, 0.3375))


@given(st.tuples(*[st.floats(-5, 5)] * 4), st.integers(0, 3))
def test_traits_and_chances_are_clamped(added, appeal):
    traits = TEMPERAMENTS["honey"].traits.plus(Traits(*added))
    chances = traits.obeys(), traits.wanders_off(), traits.ignores_call(appeal), traits.ignores_throw(appeal)
    assert all(0.5 <= one <= 2 for one in traits) and all(0 <= one <= 1 for one in (*chances, traits.brings_bone()))
