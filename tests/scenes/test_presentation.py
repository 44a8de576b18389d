import json
import shutil
from collections import Counter
from functools import partial
from itertools import cycle, islice

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

import affect_stage
from affect_stage.base.intent import ListenerCue, SlideCue, SoundCue, TimerCue
from affect_stage.base.observation import TICK_HZ, Command, Head, Observation
from affect_stage.base.voice import Voice
from affect_stage.scenes.presentation.interventions import rows_of
from affect_stage.scenes.presentation.layout import listeners
from affect_stage.session.core import Core
from affect_stage.session.headless import scripted
from affect_stage.session.setup import new_setup

UNSEEN = Observation(Head((0.0, 0.0, 1.6)))
HANDS = {"left": (-0.25, 0.0, 0.85), "right": (0.25, 0.0, 0.85)}


@pytest.fixture
def talk(visit):
    return partial(visit, scene="presentation")


def hall(**changes):
    return Core(new_setup("presentation", changes))


def play(core, seconds, seen=UNSEEN, *commands):
    """Returns the Cues. `seen` is one Observation, or a stream."""
    stream = (seen for _ in iter(int, 1)) if isinstance(seen, Observation) else seen
    ticks = enumerate(islice(stream, round(seconds * TICK_HZ)))
    return [cue for tick, one in ticks for cue in core.tick(one._replace(commands=() if tick else commands)).cues]


def pleasure(core):
    return core.world.minds.moods[:, 0]


def test_a_good_speaker_wins_the_hall_and_a_poor_one_loses_it(talk):
    good, poor = (talk(script, talk_s=60) for script in ("good", "poor"))
    assert good.summary["audience_mood"][0] > 0.3 and poor.summary["audience_mood"][0] < -0.2
    assert good.summary["eye_contact_share"] > 0.9 > 0.15 > poor.summary["eye_contact_share"]
    assert (good.summary["applause"], poor.summary["applause"]) == ("warm", "thin")
    assert min(good.summary["scores"].values()) > 80 and max(poor.summary["scores"].values()) < 30
    doing = [
        Counter(row["state"] for row in run.rows("avatars.csv") if 40 < float(row["time_s"]) < 57)
        for run in (good, poor)
    ]
    heeding = [(counts["listening"] + counts["taking_notes"]) / counts.total() for counts in doing]
    assert heeding[0] > 0.95 and heeding[1] < 0.6
    assert {"fidgeting", "whispering", "on_the_phone", "dozing"} <= set(poor.column("state"))
    assert good.column("state").count("applauding") > 2 * poor.column("state").count("applauding")
    for run in (good, poor):
        assert run.summary["ended_by"] == "concluded" and run.details("slide") == list("123456")
        assert affect_stage.replay(run.folder) == []


@pytest.mark.parametrize(
    ("yaw", "pitch", "target"),
    [(0, 0, "audience"), (-35, -5, "audience"), (0, -45, "floor"), (45, -40, "slides"), (170, 15, "slides"),
     (-120, 10, "slides"), (85, 0, "elsewhere"), (0, 45, "elsewhere")],
)  # fmt: skip
def test_where_the_head_points(yaw, pitch, target):
    play(core := hall(), 1, Observation(Head((0.0, 0.0, 1.65), (yaw, pitch, 0.0))))
    assert core.measures()["seconds_looking_at"][target] == 1.0


def test_those_left_out_are_named_and_warm_less():
    play(core := hall(variety=0, contagion=0), 60, Observation(Head((0.0, 0.0, 1.65), (25.0, 0.0, 0.0))))
    left_out = np.array([one.name[5:] in core.measures()["seats_left_out"] for one in listeners(30)])
    xs = np.array([one.place[0] for one in listeners(30)])
    assert left_out[xs > 0].all() and 3 < (~left_out).sum() < 12
    assert pleasure(core)[~left_out].min() > pleasure(core)[left_out].max()
    assert core.measures()["practise"][0]["fault"] == "narrow_gaze"


def test_a_stare_at_one_spot_does_not_earn_full_marks():
    play(core := hall(), 60, Observation(Head((0.0, 0.0, 1.65), (0.0, 0.0, 0.0))))
    found = core.measures()
    left_out = len(found["seats_left_out"]) / 30
    assert found["eye_contact_share"] == 1 and left_out > 0.7
    assert found["scores"]["eyes"] == pytest.approx(100 * (20 + 40 * (1 - left_out / 2)) / 60, abs=1)


def test_a_spell_with_breaks_is_no_longer_than_its_fault():
    up, down = (Observation(Head((0.0, 0.0, 1.65), (0.0, pitch, 0.0))) for pitch in (0.0, -50.0))
    play(core := hall(audience=5), 18, cycle([down] * 108 + [up] * 72))
    (found,) = core.measures()["practise"]
    assert found["fault"] == "floor" and found["for_s"] == found["seconds"] == pytest.approx(11, abs=0.3)


def test_the_advice_covers_each_channel_that_was_poor():
    core = hall(audience=5)
    play(core, 60, scripted(core, "poor"))
    assert {found["fault"] for found in core.measures()["practise"]} == {"arms_crossed", "slides", "quiet"}


@pytest.mark.parametrize(("between", "faults"), [("arms_crossed", ["few_gestures"]), ("left_arm_open", [])])
def test_only_an_open_gesture_ends_a_time_without_gestures(between, faults):
    core = hall(audience=1)
    for posture, seconds in (("none", 18), (between, 1), ("none", 18)):
        play(core, seconds, UNSEEN._replace(posture=posture))
    assert [found["fault"] for found in core.measures()["practise"]] == faults


@pytest.mark.parametrize(
    ("posture", "seconds", "words"),
    [
        ("both_arms_open", 2, "The talk was too short for advice. Speak for half a minute at least."),
        ("both_arms_open", 31, "Nothing stood out. Try a larger or a harder hall."),
        ("arms_crossed", 31, "Nothing else stood out."),
    ],
)
def test_a_harder_hall_is_advised_only_after_a_good_talk(talk, posture, seconds, words):
    run = talk(path=lambda _: {"y": 0, "posture": posture}, seconds=seconds, audience=1)
    assert f">{words}<" in (run.folder / "report.html").read_text(encoding="utf-8")


def test_a_script_concludes_however_little_time_it_has():
    core = hall(audience=1, talk_s=1)
    play(core, 5, scripted(core, "poor"))
    assert core.measures()["slide"] == 6 and core.measures()["talk_seconds"] == pytest.approx(3.6, abs=0.1)


def test_slides_and_disturbances_end_with_the_talk():
    core = hall(audience=4)
    play(core, 0.1, UNSEEN, Command("mood", {"who": "all", "mood": [-0.9, 0, 0], "hold": True}), Command("conclude"))
    play(core, 3, UNSEEN, Command("slide", 1), Command("disturb", "phone"))
    assert (core.measures()["slide"], core.measures()["applause"]) == (1, "none")
    assert "applauding" not in {one.state for one in core.world.crowd}


def test_a_misspelt_difficulty_is_told_the_words():
    with pytest.raises(affect_stage.InputError, match=r"'hrad'\. Give easy, normal, hard or a number"):
        hall(difficulty="hrad")


def test_with_nothing_tracked_nothing_changes_and_nothing_is_scored(talk):
    run = talk(path=lambda _: {"y": 0}, seconds=8)
    rows = run.rows("avatars.csv")
    assert [row["pleasure"] for row in rows[:30]] == [row["pleasure"] for row in rows[-30:]]
    assert run.summary["scores"] == {"eyes": None, "posture": None, "voice": None}
    assert run.summary["eye_contact_share"] is None and run.summary["practise"] == run.summary["seats_left_out"] == []
    assert "the voice is left out" in (run.folder / "report.html").read_text(encoding="utf-8")


def test_a_silent_microphone_is_not_a_bad_voice():
    seen = Observation(Head((0.0, 0.0, 1.65), (0.0, 0.0, 0.0)))
    without, silent, stalled = hall(), hall(), hall()
    for core, voice in ((without, None), (silent, Voice(20.0)), (stalled, Voice(20.0, 0.0, 3.0, 140.0, 0.6))):
        play(core, 10, seen._replace(voice=voice))
    assert silent.measures() == without.measures()
    assert stalled.measures()["scores"]["voice"] < 50 and pleasure(stalled).mean() < pleasure(without).mean()


def test_a_voice_is_judged_before_any_sound_check():
    play(core := hall(), 5, UNSEEN._replace(voice=Voice(0.0, None, 0.8, 140.0, 0.15)))
    assert core.measures()["scores"]["voice"] == 67


def test_a_traces_postures_are_judged(talk):
    runs = [
        talk(path=lambda _, name=name: {"y": 0, "posture": name}, seconds=15)
        for name in ("both_arms_open", "arms_crossed")
    ]
    assert [run.summary["scores"]["posture"] for run in runs] == [100, 0]
    assert runs[0].summary["audience_mood"][0] > runs[1].summary["audience_mood"][0] + 0.3
    assert runs[1].summary["practise"] == [
        {"fault": "arms_crossed", "seconds": 15.1, "at_s": 0, "for_s": 15.1, "slide": 1}
    ]


@pytest.mark.parametrize("script", ["good", "poor"])
def test_a_harder_hall_is_less_pleased(script):
    means = []
    for difficulty in ("easy", 0.5, 1):
        core = hall(difficulty=difficulty)
        play(core, 20, scripted(core, script))
        means.append(pleasure(core).mean())
    assert means[0] > means[1] + 0.03 > means[2] + 0.06


def test_personality_sets_each_listeners_mood_and_judgement():
    varied, alike = hall(), hall(variety=0)
    assert pleasure(varied).std() > 0.1 and pleasure(alike).std() == 0
    kind, harsh = (hall(variety=0, agreeableness=trait, default_mood_weight=0) for trait in (0.8, -0.8))
    for core in (kind, harsh):
        play(core, 10, UNSEEN._replace(posture="arms_crossed"))
    assert pleasure(harsh).mean() < pleasure(kind).mean() < 0


def test_the_triggers_turn_slides_and_a_hold_on_the_last_concludes():
    core, rest = hall(), UNSEEN._replace(**HANDS)

    def pull(side, seconds=0.1):
        cues = play(core, seconds, rest._replace(**{f"{side}_trigger": 1.0})) + play(core, 0.1, rest)
        return [cue.number for cue in cues if isinstance(cue, SlideCue)]

    play(core, 0.1, rest)
    assert pull("left") == [] and pull("right", 3) == [2] and pull("left") == [1]
    assert [pull("right") for _ in range(6)] == [[2], [3], [4], [5], [6], []] and not core.measures()["applause"]
    pull("right", 2)
    play(core, 10)
    assert core.world.ended_by == "concluded"


def test_the_timer_counts_down_into_overtime():
    cues = play(core := hall(talk_s=2), 8)
    assert [cue.seconds_left for cue in cues if isinstance(cue, TimerCue)] == list(range(2, -6, -1))
    assert core.measures()["practise"][0]["fault"] == "overtime"


def test_the_instructor_holds_some_in_a_mood_and_it_spreads_to_their_neighbours():
    command = Command("mood", {"who": "left", "mood": [-0.8, -0.5, 0.0], "hold": True})
    catching, immune = hall(variety=0), hall(variety=0, contagion=0)
    for core in (catching, immune):
        play(core, 20, UNSEEN._replace(posture="both_arms_open"), command)
    held, caught = rows_of("left", listeners(30)), pleasure(immune) - pleasure(catching)
    assert (pleasure(catching)[held] == -0.8).all() and all(listeners(30)[row].place[0] <= 0 for row in held)
    assert 0.02 < caught.max() < 0.25 and caught[np.argmax([one.place[0] for one in listeners(30)])] < 0.005
    play(catching, 5, UNSEEN, Command("release"))
    assert (pleasure(catching)[held] > -0.8).all()


def test_seats_are_named_by_row_or_one_by_one():
    assert [listeners(30)[row].name for row in rows_of("b5, C4", listeners(30))] == ["seat_B5", "seat_C4"]
    assert rows_of("A", listeners(30)) == list(range(10))
    with pytest.raises(affect_stage.InputError, match="Nobody sits in Z9"):
        rows_of("A1 Z9", listeners(30))


@pytest.mark.parametrize(
    ("kind", "sound", "least"), [("door", "door_slam", 15), ("phone", "phone_ring", 5), ("cough", "cough", 1)]
)
def test_a_disturbance_is_heard_and_turns_heads(kind, sound, least):
    play(core := hall(), 1)
    cues = play(core, 1, UNSEEN, Command("disturb", kind))
    assert sound in [cue.sound for cue in cues if isinstance(cue, SoundCue)]
    assert sum(one.looking_at == "disturbance" for one in core.world.crowd) >= least


def test_listeners_are_never_in_step():
    cues = [cue for cue in play(hall(variety=0), 10) if isinstance(cue, ListenerCue)]
    assert len({(cue.began_s, cue.tempo) for cue in cues[:30]}) == 30
    assert max(Counter(cue.at_s for cue in cues[30:]).values()) <= 4


@settings(max_examples=8)
@given(st.integers(1, 300), st.lists(st.sampled_from(["door", "chatter", "phone"]), max_size=3))
def test_any_audience_is_seated_and_applauds(audience, disturbances):
    core = hall(audience=audience, agreeableness=0.7)
    assert len({one.listener.place for one in core.world.crowd}) == audience
    play(
        core, 1, Observation(Head((0.0, 0.0, 1.6), (0.0, 0.0, 0.0))), *(Command("disturb", one) for one in disturbances)
    )
    play(core, 2.2, UNSEEN, Command("conclude"))
    assert core.measures()["eye_contact_share"] == 1
    assert sum(one.state == "applauding" for one in core.world.crowd) > 0.9 * audience


def test_a_recording_outlives_its_slides_and_rules(talk, write, tmp_path):
    (slides := tmp_path / "deck").mkdir()
    for number in (1, 2):
        Image.new("RGB", (64, 36), (100 * number, 0, 0)).save(slides / f"{number}.png")
    rules = write("bad = verdict -1 -0.5 0\nIF focused THEN bad", "mine.txt")
    run = talk("good", slides=slides, rules=rules, talk_s=10, audience=5)
    assert run.summary["slide"] == 2 and run.summary["scores"]["eyes"] == 0
    shutil.rmtree(slides)
    rules.unlink()
    assert affect_stage.replay(run.folder) == [] and affect_stage.report(run.folder) == run.summary


@pytest.mark.parametrize(("name", "content"), [("slides", b"%PDF-1.4 cut"), ("rules", b"IF shy THEN bad")])
def test_a_bad_file_is_refused_before_anything_is_written(talk, write, tmp_path, name, content):
    path = write(content, {"slides": "talk.pdf", "rules": "mine.txt"}[name])
    with pytest.raises(affect_stage.InputError, match=path.name):
        talk("good", **{name: path})
    assert not (tmp_path / "run0").exists()


def test_the_debrief_says_what_to_practise_and_how_the_speaker_has_come_on(talk):
    talk("good", 6, participant="someone else")
    first = talk("poor", participant="<P7>", talk_s=30)
    page = (first.folder / "report.html").read_text(encoding="utf-8")
    assert page.count("<h3>") == 3 and "Uncross your arms" in page and "There is no earlier talk" in page
    assert f"left out ({len(first.summary['seats_left_out'])} of 30)" in page and "<P7>" not in page
    second = talk("good", 10, participant="<p7> ")
    page = (second.folder / "report.html").read_text(encoding="utf-8")
    gain = second.summary["scores"]["eyes"] - first.summary["scores"]["eyes"]
    assert page.count('class="bar"') == 6 and f">+{gain}<" in page
    affect_stage.report(first.folder)
    assert "There is no earlier talk" in (first.folder / "report.html").read_text(encoding="utf-8")


@pytest.mark.parametrize("kept", [0.0, 0.5])
def test_a_talk_that_was_cut_off_has_a_debrief(talk, kept):
    run = talk("poor", 12)
    session = json.loads((run.folder / "session.json").read_text("utf-8"))
    (run.folder / "session.json").write_text(json.dumps(session | {"status": "recording"}))
    data = (run.folder / "measures.jsonl").read_bytes()
    (run.folder / "measures.jsonl").write_bytes(data[: int(len(data) * kept)])
    assert affect_stage.report(run.folder)["status"] == "interrupted"
    assert "What to practise" in (run.folder / "report.html").read_text(encoding="utf-8")
