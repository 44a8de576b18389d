"""A story from the user's own file: the manual's tutorial, mistakes, sounds, memory, BML and why."""

import csv
import json
import re
import shlex
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

import affect_stage
from affect_stage import InputError
from affect_stage.base.intent import SoundCue, SubtitleCue
from affect_stage.emotion_model.plans import Plans
from affect_stage.scenes.story.materials import read_story
from affect_stage.scenes.story.reading import parse_story
from affect_stage.session.playback import Playback
from affect_stage.session.recording import Recording

ROOT = Path(affect_stage.__file__).parent
EXAMPLE = (ROOT / "scenes/story/story.toml").read_text("utf-8")
ALONE = EXAMPLE[: EXAMPLE.index("[menus")]


@pytest.fixture
def story(visit, write):
    def story(text=EXAMPLE, script="first", seconds=None, **settings):
        return visit(script, seconds, scene="story", story=write(text, "mine.toml"), **settings)

    return story


def test_the_manuals_tutorial_builds_a_scene_from_a_data_file_alone(command, write, tmp_path):
    page = (ROOT / "docs/story-tutorial.md").read_text("utf-8")
    write("\n".join(re.findall(r"```toml\n(.*?)```", page, re.S)), "key.toml")
    assert parse_story((tmp_path / "key.toml").read_text("utf-8"), "") == parse_story(EXAMPLE, "")
    typed = [shlex.split(line) for line in re.findall(r"^    affect-stage (.*)", page, re.M)]
    done = [command(*words) for words in typed if words[0] not in ("live", "video")]
    assert [one.returncode for one in done] == [0] * 4, [one.stderr for one in done]
    (promised,) = re.findall(r"```text\n(.*?)```", page, re.S)
    assert " ".join(promised.split()) in " ".join(done[-1].stdout.split())
    assert "The first loaf is yours" in (tmp_path / "helped/report.html").read_text("utf-8")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('wants = "shop_opens"', 'wants = "shop_open"', r"baker\], goal 1, key 'wants': unknown fact 'shop_open'. Did"),
        (
            'needs = ["has_key"]',
            'needs = ["shop_opens"]',
            r"baker\], key 'plan': it is circular: shop_opens needs shop",
        ),
        ('who = "baker", say = "Oh', 'say = "Oh', "beat 'opening', action 4: the line has no speaker"),
        ('who = "baker", say = "Oh', 'who = "bakr", say = "Oh', "action 4: unknown who 'bakr'"),
        ("{ has_key = 0.1 }", "{ has_kye = 0.1 }", r"key_is_lost\], key 'sets': unknown fact 'has_kye'"),
        ("importance = 0.8", "importance = 8", "goal 1: importance"),
        ("{ shop_opens = false }", "{ shop_opens = 0.5 }", "a fact is settled as true or false"),
        ("{ kindness = -1 }", "{ courage = -1 }", "no character has this standard"),
        ("gratitude =", "thanks =", "action 7, key 'say': unknown key 'thanks'"),
        ("{ wait = 3 }", "{ wiat = 3 }", "action 8: unknown key 'wiat'. Did you mean 'wait'"),
        ("{ wait = 3 }", '{ who = "baker", gesture = "wav" }', "action 8: unknown gesture 'wav'"),
        ("{ wait = 3 }", '{ who = "baker", say = "Hi", sound = "hi.wav" }', r"action 8: the sound .*hi\.wav is not"),
        ('[{ event = "walk_on" }]', '[{ call = "opening" }]', r"\[beats\]: .* calls .*, in a circle"),
        ('"older_woman"', '"old_woman"', "unknown avatar 'old_woman'"),
        ("[characters.baker]", "[characters.participant]", "that name is taken"),
        ("place = [0, 0, 180]", "", "action 1: 'baker' is never on the stage"),
        ('help", by = "participant"', 'help"', "walk_on.*needs a doer"),
        ("format = 1", "format = 2", "this version reads format 1"),
        ("[0, 0, 180]", "[0, 0]", r"key 'place': has 2 numbers. Write \[x, y, yaw\]"),
        ('set = "square"', "set = square", "line 3: not TOML"),
    ],
)
def test_a_mistake_is_refused_with_its_place_before_anything_is_written(story, tmp_path, old, new, message):
    assert old in EXAMPLE
    with pytest.raises(InputError, match=rf"mine\.toml.*{message}"):
        story(EXAMPLE.replace(old, new))
    assert [path.name for path in tmp_path.iterdir()] == ["mine.toml"]


VALUES = list(re.finditer(r'"[^"]*"|-?\d[\d.]*|true|false|\{[^{}]*\}|\[[^][\n]*\](?!\n)', EXAMPLE))
WRONG = ['""', '"baker"', '"not"', "-1", "nan", "1e99", "true", "[]", "{}", "[[1]]", "[{}]", "{ a = [] }", "2026-01-01"]


@given(st.sampled_from(VALUES), st.sampled_from(WRONG))
def test_any_value_in_any_place_is_read_or_refused(place, value):
    try:
        assert parse_story(EXAMPLE[: place.start()] + value + EXAMPLE[place.end() :], "mine.toml").characters
    except InputError as error:
        assert str(error).startswith("mine.toml")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_story_reads_the_same_however_it_was_saved(write, encoding):
    clean = EXAMPLE.replace("Oh no.", "Mon café!")
    saved = clean.replace("has_key =", "Has_Key =").replace("\n", "\r\n").encode(encoding)
    assert read_story(path := write(saved, "a.toml"))[1] == parse_story(clean, str(path))


def test_a_beat_that_only_goes_to_itself_does_not_hold_the_run_up(story):
    assert story(ALONE + '[beats]\nagain = [{ go = "again" }]', seconds=1).summary["ended_by"] == "time"


def test_a_plan_is_not_worked_out_again_until_a_fact_changes(story, monkeypatch):
    changes, change = [], Plans.change
    monkeypatch.setattr(Plans, "change", lambda *given: (changes.append(given[1]), change(*given)))
    story(script="silent", seconds=30)
    assert changes == [{"has_key": 0.9, "shop_opens": 0}, {"has_key": 0.1}]


@pytest.fixture
def beat(story):
    return lambda *actions, before=ALONE, **settings: story(
        f"{before}[beats]\nall = [{', '.join(actions)}]", **settings
    )


def said_at(run):
    return {row["detail"]: float(row["time_s"]) for row in run.rows("events.csv") if row["event"] == "says"}


def test_why_keeps_the_event_that_raised_an_emotion_and_names_the_fact_that_moved(beat):
    before = ALONE.replace('"the baker"', '"Mrs. Vera"').replace('["has_key"]', '["is_awake", "has_key"]')
    before = before.replace("[facts]", "[facts]\nis_awake = true")
    before += 'snatch = { by = "participant", sets = { is_awake = true, has_key = 0.2 } }\n'
    run = beat('{ event = "snatch" }', "{ wait = 1 }", '{ event = "key_is_lost" }', "{ wait = 0.5 }", before=before)
    told = affect_stage.why(run.folder)
    because = {one["emotion"]: one["because"] for one in told["emotions"]}
    assert (
        because["anger"].startswith("Snatch. That weakens a precondition")
        and "that she has her key" in because["anger"]
    )
    assert "Mrs. Vera holds the participant responsible." in " ".join(told["sentences"])
    assert "Mrs. Vera feels responsible." in " ".join(told["sentences"])


def test_a_line_goes_by_what_is_still_felt(beat):
    line = '{ who = "baker", say = { fear = "Help", hope = "Good" } }'
    run = beat('{ event = "key_is_lost" }', line, "{ set = { has_key = 1 } }", "{ wait = 25 }", line)
    assert list(said_at(run)) == ["Help", "Good"]


def test_a_walk_to_a_taken_spot_ends_beside_it(beat):
    run = beat('{ who = "baker", walk = [0, -2.1] }', '{ who = "baker", say = "Here" }')
    assert said_at(run)["Here"] < 5 and np.hypot(run.last("x"), run.last("y") + 2.2) < 1.2


def test_what_goes_on_meanwhile_begins_at_once_and_the_kneeling_can_lie_down(beat):
    lie = '{ who = "baker", posture = "lie", if = "not has_key" }'
    run = beat(
        '{ who = "baker", posture = "kneel" }', '{ event = "key_is_lost", meanwhile = true }', lie, "{ wait = 1 }"
    )
    assert run.column("clip")[-1].startswith("lie")


def test_the_story_waits_for_bml_and_bml_for_a_line_that_has_begun(beat, write):
    bml = '<all><bml><speech>One</speech><wait duration="4"/></bml><bml><speech>Two</speech></bml></all>'
    times = said_at(beat("{ wait = 0.1 }", '{ who = "baker", say = "Three" }', bml=write(bml, "cue.xml")))
    assert times["One"] + 0.3 < times["Two"] < 4 <= times["Three"]


@pytest.mark.parametrize("fact", ["shop_opens", "has_key"])
def test_talk_of_a_matter_revives_its_emotion(beat, fact):
    run = beat('{ event = "walk_on" }', "{ wait = 22 }", f'{{ who = "baker", say = "My shop.", about = "{fact}" }}')
    before, after = (affect_stage.why(run.folder, at=at)["emotions"][0] for at in (21.9, 23))
    assert before["emotion"] == after["emotion"] == "anger" and after["intensity"] > 1.4 * before["intensity"]
    assert after["because"].endswith("Talk of it revives the feeling.")


def test_liking_lasts_into_the_same_participants_next_run(story):
    def liking(script, participant, **settings):
        run = story(script=script, seconds=1 if script == "silent" else None, participant=participant, **settings)
        assert affect_stage.replay(run.folder) == []
        return run.summary["characters"]["baker"]["liking"]["participant"]

    kind, rude = liking("first", "P1", remembers=True), liking("last", "P2", remembers=True)
    assert kind > 0.2 > -0.2 > rude
    assert [liking("silent", name, remembers=True) for name in ("p1", "P2", "P3")] == [kind, rude, 0]
    assert liking("first", "P1", remembers=True) > kind and liking("silent", "P1") == 0


def test_liking_lasts_from_trial_to_trial_of_a_study_and_is_exported(write, tmp_path):
    trial = '[[step.trial]]\ncondition = "{}"\nscript = "first"\n'.format
    block = '[[step]]\nkind = "block"\nname = "visits"\nscene = "story"\nsettings = { remembers = true }\n'
    affect_stage.simulate_study(write(f'name = "keys"\n{block}{trial("a")}{trial("b")}', "p.toml"), tmp_path / "s", 1)
    first, second = (json.loads(path.read_bytes()) for path in sorted(tmp_path.glob("s/**/summary.json")))
    assert (
        second["characters"]["baker"]["liking"]["participant"] > first["characters"]["baker"]["liking"]["participant"]
    )
    affect_stage.export_study(tmp_path / "s")
    (codebook,) = (path.read_text("utf-8-sig") for path in tmp_path.glob("s/export/codebook.csv"))
    with (tmp_path / "s/export/trials.csv").open(encoding="utf-8-sig", newline="") as file:
        assert [row["interventions"] for row in csv.DictReader(file)] == ["0", "0"], "an answer is none"
    assert "baker_liking_participant" in codebook and "A measure of the scene" not in codebook


def test_a_line_from_a_sound_file_moves_the_lips_and_is_kept_in_the_recording(
    story, sound_file, syllables, tmp_path, monkeypatch
):
    monkeypatch.setattr("affect_stage.sound.spoken.cache_root", lambda: tmp_path / "cache")
    sound_file(syllables(4, pauses=[(1.5, 2.7)]), "hello.flac")
    run = story(ALONE + '[beats]\nall = [{ who = "baker", say = "<b>Hello</b>", sound = "hello.flac" }]')
    playback = Playback(Recording(run.folder))
    (spoken,) = (cue for _, cue in playback.cues if isinstance(cue, SoundCue) and cue.sound.startswith("lines/"))
    assert (run.folder / f"{spoken.sound}.wav").stat().st_size > 100_000
    assert SubtitleCue("The baker", "<b>Hello</b>") in [cue for _, cue in playback.cues]
    jaw = np.array([dict(moment.intents[0].face).get("jawOpen", 0) for moment in playback.moments(30)])
    assert np.ptp(jaw[10:40]) > 0.1 > 5 * np.ptp(jaw[55:70]) and run.summary["seconds"] == approx(4.2, abs=0.5)
    assert "beat" in {layer.name.split("_")[0] for moment in playback.moments(30) for layer in moment.intents[0].layers}
    assert "<b>Hello" not in (run.folder / "report.html").read_text("utf-8")


def test_the_manuals_bml_directs_a_character(story, write):
    (block,) = re.findall(r"```xml\n(.*?)```", (ROOT / "docs/bml.md").read_text("utf-8"), re.S)
    run = story(ALONE + "[places]\ndoor = [4, 0, 1.2]", seconds=14, bml=write(block, "cue.xml"))
    began = {row["detail"].split()[1]: float(row["time_s"]) for row in run.rows("events.csv") if row["event"] == "bml"}
    assert began["speech"] < began["gaze"] < began["head"] < began["posture"] and len(began) == 6
    assert run.details("bml_skipped") == [] and "door" in run.column("looking_at")
    pointing = next(row for row in run.rows("avatars.csv") if float(row["time_s"]) > began["pointing"] + 0.3)
    assert float(pointing["yaw_deg"]) == approx(-90, abs=25)
    assert run.column("clip")[-1].startswith("kneel") and affect_stage.replay(run.folder) == []


def test_why_names_what_is_wrong(story, command):
    folder = story(seconds=2).folder
    for flags, words in (("--avatar bakr", "Did you mean 'baker'"), ("--at 9", "lasts 2 s"), ("--at soon", "the time")):
        done = command("why", folder, *flags.split())
        assert done.returncode == 2 and words in done.stderr


def test_why_also_explains_the_scenes_that_hand_out_emotions(visit):
    crowded = affect_stage.why(visit("intruder", 20).folder)
    assert crowded["emotions"][0]["cause"] in crowded["sentences"][0] and crowded["clip"] in crowded["sentences"][-1]
    listener = affect_stage.why(visit("poor", 20, scene="presentation", audience=3).folder, at="15,5")
    assert listener["time_s"] == 15.5 and listener["octant"] in " ".join(listener["sentences"])


def test_a_shipped_story_is_copied_to_edit_and_never_over_a_file(command, tmp_path):
    assert command("story", "mine.toml", "--new", "peacekeeping").returncode == 0
    assert affect_stage.check_story(tmp_path / "mine.toml")["characters"][:2] == ["mother", "medic"]
    assert command("story", "mine.toml", "--new").returncode == 2
    assert "mother" in (tmp_path / "mine.toml").read_text("utf-8")
