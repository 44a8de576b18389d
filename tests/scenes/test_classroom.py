"""The classroom by itself, and played by commands."""

import math
from collections import Counter
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

from affect_stage.base.geometry import pitch_towards, yaw_towards
from affect_stage.base.observation import TICK_HZ, Command, Head, Observation
from affect_stage.base.voice import Voice
from affect_stage.behaviour.puppet import EXPRESSIONS, micro_poses, swept_face
from affect_stage.scenes.classroom.pupils import OFF_TASK, PUPILS
from affect_stage.session.core import Core
from affect_stage.session.setup import new_setup

AT_THE_CEILING = Observation(Head((0.0, 0.0, 1.65), (0.0, 60.0, 0.0)))


class Lesson:
    def __init__(self, seed=0, **changes):
        self.core = Core(new_setup("classroom", changes, seed))
        self.pupils, self.frames = {actor.name: actor for actor in self.core.world.actors}, []

    def wait(self, seconds, seen=AT_THE_CEILING):
        self.frames += [self.core.tick(seen) for _ in range(round(seconds * TICK_HZ))]
        return self

    def order(self, name, **value):
        self.frames.append(
            self.core.tick(AT_THE_CEILING._replace(commands=(Command(name, {"by": "someone", **value}),)))
        )

    def facing(self, name, metres=None):
        """From the board, or from so far before that pupil's eyes."""
        x, y, z = self.pupils[name].eye
        eye = (x, y - metres, 1.65) if metres else (0.0, 0.0, 1.65)
        way = x - eye[0], y - eye[1], z - eye[2]
        return Observation(Head(eye, (yaw_towards(*way[:2]), pitch_towards(*way), 0.0)))

    def felt(self, name):
        return {(one.name, one.cause) for one in self.core.world.minds.emotions(list(PUPILS).index(name))}

    def details(self, event):
        return [(one.source, one.detail) for frame in self.frames for one in frame.events if one.event == event]


def test_the_five_cover_every_kind_and_begin_in_different_moods():
    assert len({pupil.kind for pupil in PUPILS.values()}) == 4
    assert len({actor.mood.octant for actor in Lesson().pupils.values()}) >= 4


@pytest.mark.parametrize(
    ("name", "approached", "looked_at", "ignored"),
    [
        ("leo", "joy", "joy", "anger"),
        ("sam", "gratitude", "joy", "distress"),
        ("zara", "reproach", "satisfaction", "resentment"),
        ("maya", "satisfaction", "satisfaction", "resentment"),
    ],
)
def test_each_kind_takes_attention_in_its_own_way(name, approached, looked_at, ignored):
    lesson = Lesson(misbehaviour=0)
    assert (looked_at, "being looked at") in lesson.wait(2, lesson.facing(name)).felt(name)
    assert (ignored, "being ignored") in lesson.wait(42).felt(name)
    assert (approached, "the teacher coming over") in lesson.wait(1, lesson.facing(name, 0.9)).felt(name)


def test_a_stare_or_looming_frightens_the_timid():
    lesson = Lesson(misbehaviour=0)
    assert ("fear", "being stared at") in lesson.wait(6, lesson.facing("sam")).felt("sam")
    assert ("fear", "the teacher looming") in lesson.wait(1, lesson.facing("sam", 0.4)).felt("sam")


def test_misbehaviour_grows_with_its_level_and_among_the_aggressive():
    off_s = [Counter(Lesson(misbehaviour=level).wait(100).core.measures()["seconds_off_task"]) for level in (0, 2, 5)]
    assert 0 == off_s[0].total() < off_s[1].total() < off_s[2].total()
    assert off_s[2]["zara"] + off_s[2]["omar"] > off_s[2]["sam"] + off_s[2]["maya"]


def test_coming_near_ends_a_passive_pupil_s_straying_and_a_look_answers_a_hand():
    lesson = Lesson(misbehaviour=5, duration_s=3000)
    for name, states, metres in (("maya", OFF_TASK, 0.9), ("sam", ("hand_up",), None)):
        while lesson.pupils[name].state not in states:
            lesson.wait(0.2)
        assert lesson.wait(1.6, lesson.facing(name, metres)).pupils[name].state == "listening"
    assert ("gratitude", "being called on") in lesson.felt("sam") and lesson.details("caught")[0][0] == "maya"


def test_the_measures_are_those_of_a_known_lesson():
    lesson = Lesson(misbehaviour=0, pupils_speak=False)
    lesson.wait(6, lesson.facing("maya")._replace(voice=Voice(0.0)))
    lesson.order("take", avatar="leo")
    lesson.order("move", avatar="leo", poses={"pose_upright": 1}, face=[0, 0], mouth=0.8)
    lesson.wait(4, lesson.facing("leo", 0.9)._replace(voice=Voice(1.0))).wait(0.01, Observation())
    found, nobody = lesson.core.measures(), dict.fromkeys(PUPILS, 0)
    assert found["seconds_looking_at"] == approx(nobody | {"maya": 6, "leo": 4}, abs=0.1)
    assert found["seconds_near"] == approx(nobody | {"leo": 4}, abs=0.1) == found["seconds_played"]
    assert found["teacher_talk_share"] == approx(0.6, abs=0.01) and found["longest_ignored_s"]["zara"] == approx(
        10, abs=0.1
    )


def test_what_no_sensor_gave_is_not_measured(visit):
    run = visit(scene="classroom", seconds=3, path=lambda time_s: {"y": time_s / 2, "x": -0.7})
    assert run.summary["teacher_talk_share"] is None and set(run.summary["seconds_looking_at"].values()) == {None}
    assert run.summary["seconds_near"]["leo"] > 0.3 and "not tracked" in (run.folder / "report.html").read_text("utf-8")


def test_an_attentive_teacher_has_the_better_class(visit):
    good, poor = (visit(script, 150, scene="classroom", misbehaviour=3) for script in ("attentive", "lecturer"))
    assert min(good.summary["seconds_near"].values()) > 2 and min(good.summary["seconds_looking_at"].values()) > 8
    assert sum(good.summary["seconds_off_task"].values()) < 0.6 * sum(poor.summary["seconds_off_task"].values())
    assert good.summary["teacher_talk_share"] < poor.summary["teacher_talk_share"]
    pleasures = [sum(map(float, run.column("pleasure")[-5:])) / 5 for run in (good, poor)]
    assert pleasures[0] > pleasures[1] + 0.25
    assert "Who had the teacher&#x27;s attention" in (good.folder / "report.html").read_text("utf-8")


_ORDERS = st.lists(
    st.tuples(st.sampled_from(["take", "hand_back", "act", "move", "move"]), st.integers(0, 99), st.floats(0, 0.7)),
    max_size=12,
)


@settings(max_examples=max(1, settings().max_examples // 3))
@given(_ORDERS)
def test_whatever_a_puppeteer_does_the_body_never_jumps(orders):
    lesson = Lesson().wait(0.1)
    poses, behaviours = micro_poses(lesson.core.setup.index, "zara"), list(lesson.core.setup.scene.behaviours)
    for name, number, seconds in orders:
        weights = {poses[number % 9].name: 1.0, poses[number // 12].name: 0.5}
        lesson.order(
            name, avatar="zara", behaviour=behaviours[number % 7], poses=weights, face=[number / 99, 1], mouth=0
        )
        lesson.wait(seconds)
    lesson.order("hand_back", avatar="zara")
    for before, after in pairwise(frame.intents[0] for frame in lesson.wait(1).frames):
        assert sum(play.weight for play in after.clips) == approx(1, abs=0.01)
        for lead in (0, 1):
            one, other = (
                {play.name: play.weight + lead * play.arms_lead for play in each.clips} for each in (before, after)
            )
            assert max(abs(one.get(name, 0) - other.get(name, 0)) for name in one | other) < 0.09


def test_triggers_that_come_at_once_are_each_performed():
    lesson = Lesson(misbehaviour=0)
    lesson.order("take", avatar="sam")
    for behaviour in ("laugh", "laugh", "raise_hand"):
        lesson.order("act", avatar="sam", behaviour=behaviour)
    clips = [clip for name, clip in lesson.wait(12).details("clip") if name == "sam"]
    assert [clip for clip in clips if clip in ("desk_laugh", "desk_raise_hand")] == [
        "desk_laugh",
        "desk_laugh",
        "desk_raise_hand",
    ]


def test_each_pupil_has_a_pose_of_their_own():
    index = new_setup("classroom", {}).index
    poses = [[clip.name for clip in micro_poses(index, name)] for name in PUPILS]
    assert {one[0] for one in poses} == {"pose_upright"} and len({one[-1] for one in poses}) == 5


@given(st.floats(0, 1))
def test_the_stick_sweeps_the_face_with_no_step(turn):
    one, other = swept_face(turn, 1), swept_face(turn + 0.005, 1)
    assert max(abs(one.get(shape, 0) - other.get(shape, 0)) for shape in one | other) <= 0.005 * len(EXPRESSIONS) + 1e-9
    assert math.fsum(one.values()) > 1
