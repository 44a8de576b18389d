"""What the first release stored opens, whole, in this version. tools/make_samples.py made it, and it never changes."""

import csv
import json
import re
import shutil
import socket
import tarfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
from pytest import approx

import affect_stage
from affect_stage import AffectStageError, InputError
from affect_stage.base.intent import ClipPlay, Gaze, Intent, Posture
from affect_stage.clips.dogs.own.frame_file import read_frame
from affect_stage.clips.dogs.take import DogTake
from affect_stage.clips.label_sheets import read_sheet
from affect_stage.clips.labels import Label
from affect_stage.clips.library import Library, catalogue
from affect_stage.coaching.fuzzy.rule_file import parse_rules, rules_text
from affect_stage.coaching.posture.model import load_model
from affect_stage.coaching.posture.traces import classify_trace
from affect_stage.link.fitting import load_fits
from affect_stage.sensors.choices import load_choices
from affect_stage.sensors.frames import decode
from affect_stage.sensors.sources import RemoteBridge
from affect_stage.session.playback import Playback
from affect_stage.session.recording import Recording
from affect_stage.study.conduct.folder import Participant, StudyFolder
from affect_stage.study.transcript import kept_segments

SAMPLES = Path(__file__).with_name("format-1")
SCENES = "proxemics territory presentation peacekeeping eyewitness survival companion classroom story".split()  # noqa: SIM905
CROWDED = ("peacekeeping", "eyewitness", "classroom")
STROLL = Label((0.5, -0.25, 0.125), ("walk",), loop=True, labelled_by="Zoë", raters=2, spread=(0.25, 0.0, 0.125))
LIVE, TALK = Path("recordings/proxemics"), Path("recordings/presentation")


@pytest.fixture(autouse=True)
def samples(tmp_path, monkeypatch, own_config):
    """Each test works in its own copy."""
    shutil.copytree(SAMPLES, tmp_path, dirs_exist_ok=True)
    with tarfile.open(SAMPLES / "folders.tar.xz") as archive:
        archive.extraction_filter = getattr(tarfile, "data_filter", None)  # From Python 3.11.4 on.
        archive.extractall(tmp_path)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("AFFECT_STAGE_CONFIG", str(tmp_path))


def rows(path):
    with Path(path).open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def stored(path):
    return json.loads(Path(path).read_bytes())


@pytest.mark.parametrize("scene", SCENES)
def test_a_recording_reports_what_it_did_then(scene):
    folder = Path("recordings", scene)
    then, settings = stored(folder / "summary.json"), stored(folder / "session.json")["settings"]
    (folder / "summary.json").unlink()
    now = affect_stage.report(folder)
    assert (now["scene"], now["participant"], now["status"]) == (scene, "P07", "complete")
    assert {key: now[key] for key in then} == then | {"format": now["format"]}
    assert "P07" in (folder / "report.html").read_text("utf-8")
    setup = Recording(folder).setup
    assert setup.seed == 7 and {key: setup.settings.as_dict()[key] for key in settings} == settings


@pytest.mark.parametrize("scene", SCENES)
def test_a_recording_plays_back_as_it_was(scene):
    """It need not replay: a later version's characters may behave otherwise."""
    recording = Recording(Path("recordings", scene))
    playback, logged = Playback(recording), rows(recording.folder / "avatars.csv")
    assert playback.seconds == approx(stored(recording.folder / "summary.json")["seconds"], abs=0.04)
    assert len(list(recording.observations())) == len(rows(recording.folder / "participant.csv"))
    last = {row["avatar"]: row for row in logged}
    assert set(recording.avatars()) == set(last)
    shown = playback.moment(float(logged[-1]["time_s"])).intents
    assert shown or scene == "presentation"
    for one in (one for one in shown if not one.away):
        assert (one.x, one.y) == approx((float(last[one.avatar]["x"]), float(last[one.avatar]["y"])), abs=0.002)
    lines = map(json.loads, recording.lines("stage.jsonl"))
    assert len(playback.cues) == sum(len(line.get("cues", ())) for line in lines)


@pytest.mark.parametrize("scene", [pytest.param(one, marks=[pytest.mark.long] * (one in CROWDED)) for one in SCENES])
def test_a_recording_is_shown_on_the_stage(scene, buttons, state):
    buttons.review(folder=str(Path("recordings", scene).resolve()), time_s=0.4)
    assert state.review.moment.time_s == approx(0.4, abs=0.04) and not state.is_error


def test_a_live_runs_commands_tags_and_reasons():
    (command,) = (one for seen in Recording(LIVE).observations() for one in seen.commands if one.name == "feel")
    assert "pride" in str(command.value)
    assert "pride" in " ".join(affect_stage.why(LIVE, at=0.9)["sentences"]).lower()
    tag = {"id": 1, "time_s": 0.5, "label": "Trop près", "comment": "Wait for the greeting."}
    assert affect_stage.list_tags(LIVE) == [tag] and affect_stage.add_tag(LIVE, 0.7, "New")["id"] == 2


def test_a_talks_slides_transcript_voice_and_skeleton():
    recording = Recording(TALK)
    deck, playback = recording.setup.deck(), Playback(recording)
    assert len(deck.titles) == 1 and deck.thumbnail(0) == (TALK / "slides/001-small.jpg").read_bytes()
    assert kept_segments(TALK) == ((0.0, "Um, good morning."),)
    assert playback.voices == [TALK / "voice.wav"] and playback.moment(0.4).observation.body is not None


def test_a_trace_is_input_still():
    summary = affect_stage.run("proxemics", "again", input=LIVE / "participant.csv")
    assert (summary["ended_by"], summary["seconds"]) == ("input", approx(1, abs=0.02))


def test_streams_are_described_as_they_were(tmp_path):
    """Only other programs read them, so this version must write what those expect."""
    from affect_stage.sensors.lsl.link import Chunk
    from affect_stage.session.recorder import Recorder
    from affect_stage.session.setup import new_setup
    from affect_stage.session.stream_tape import SceneClock, StreamTape

    then, recorder = stored(LIVE / "lsl.jsonl"), Recorder(tmp_path / "now", new_setup("proxemics", {}), "", "test")
    StreamTape(recorder, SceneClock(0.0, 0.0)).add(Chunk(then["stream"], [0.5], ["100.500000,72.5"], False))
    recorder.abandon()
    assert {key: stored("now/lsl.jsonl")[key] for key in then} == then
    expected = [{"time_s": "0.500000", "lsl_time_s": "100.500000", "bpm": "72.5"}]
    assert rows(LIVE / then["file"]) == rows(Path("now", then["file"])) == expected


def test_a_protocol_gives_each_participant_the_same_plan():
    plan = affect_stage.plan_study("protocol.toml")
    assert (plan["name"], plan["title"], plan["balanced_at"]) == ("sample", "Étude", 4)
    assert [one["group"] for one in plan["participants"]] == ["near", "far", "far", "near"]
    assert [one["order"] for one in plan["participants"]] == [["hostile", "relaxed"]] * 2 + [["relaxed", "hostile"]] * 2
    (first,) = StudyFolder(Path("study")).participants()
    assert [trial["seed"] for trial in plan["participants"][0]["trials"]] == [step.seed for step in first.plan.trials]


def test_a_study_is_exported_with_every_column_and_file_that_it_had():
    files, then = set(Path("study/export").rglob("*")), rows("study/export/trials.csv")
    about = stored("study/export/export.json")
    shutil.rmtree("study/export")
    done = affect_stage.export_study("study")
    assert (done["participants"], done["trials"], done["problems"]) == (1, 2, []) and set(about) <= set(done)
    assert files <= set(Path("study/export").rglob("*"))
    assert [{key: row[key] for key in then[0]} for row in rows("study/export/trials.csv")] == then
    assert all(row["sam_pleasure"] and row["presence"] for row in then)


def test_a_study_goes_on_where_it_was_cut_off():
    journal = Path("study/sub-sim001/journal.jsonl")
    journal.write_bytes(b"".join(journal.read_bytes().splitlines(keepends=True)[:-2]))
    assert Participant(journal.parent).status == "unfinished"
    affect_stage.simulate_study("protocol.toml", "study", 2)
    first, second = StudyFolder(Path("study")).participants()
    assert (first.status, second.status, first.questionnaires["presence"].title) == ("complete", "complete", "Être là")
    assert affect_stage.report_study("study")["trials"] == 4


def test_a_questionnaire(write):
    (row,) = affect_stage.score("presence.toml", write("participant,there,room\nP07,Often,Seldom\n"))["scores"]
    assert row == {"participant": "P07", "presence": 2.5, "missing": []}


def test_a_story_with_its_bml(visit):
    assert affect_stage.check_story("story.toml") == {"characters": ["baker"], "lines": 1, "silent_lines": []}
    run = visit("first", 20, scene="story", story="story.toml", bml="wave.bml")
    assert run.summary["outcome"] == "helped" and len(run.details("bml")) == 1


def test_rules():
    (rule,) = parse_rules(rules_text("rules.txt"), "")
    assert (rule.aspect, rule.conditions[1].term.corners, rule[-1]) == ("eyes", (8, 20, 60, 60), (-1, -0.9, -0.9, -0.6))


def test_an_emotion_table():
    mind = affect_stage.Mind(emotion_table="emotions.csv").pin((0.8, 0.5, 0.25))
    assert mind.closest_emotion == mind.feel("glee").emotions[0].name == "glee"


def test_a_posture_model():
    assert classify_trace(TALK / "skeleton.csv", load_model("posture-model.json"))[-1] == "none"


@pytest.mark.parametrize("name", ["labels.json", "labels.csv"])
def test_a_label_sheet(name):
    assert read_sheet(Path(name), {"stroll": Label()}) == {"stroll": STROLL}


def test_a_librarys_clips_labels_and_bone_maps():
    library = Library(Path("library"))
    entries, take, trot = catalogue(library), library.take("stroll"), DogTake.load(library.take_file("trot"))
    assert (library.names(), entries["stroll"].label, entries["trot"].legs) == (["stroll", "trot"], STROLL, 4)
    assert entries["greet_warm"].label == Label((0.75, 0.5, 0.0), ("greet",), "arms")
    assert (take.seconds, take.frames) == (1.2, 37)
    assert take.joints()["LeftHand"][-1] == approx((0.283, -1.136, 0.849), abs=0.001)
    assert (trot.seconds, trot.metres) == approx((0.46, 0.88), abs=0.001)
    maps = {one["legs"]: one["map"] for one in library.bone_maps().values()}
    assert (maps[2]["LeftHand"], maps[4]["LeftForePaw"]) == ("mixamorig:LeftHand", "LeftForePaw")


@pytest.mark.parametrize(("name", "clip", "height_m"), [("guest", "stroll", 1.6), ("rex", "trot", 0.4)])
def test_a_librarys_character_plays_its_clip(name, clip, height_m, blender):
    from affect_stage.stage.character import Character
    from affect_stage.stage.dog import DogCharacter

    library = Library(Path("library"))
    member, index = library.member(name), [entry.info for entry in catalogue(library).values()]
    kind = Character if member.legs == 2 else DogCharacter
    index = [one for one in index if one.name == clip or (member.legs == one.legs == 4)]
    character = kind(member, blender.context.collection, index=index, library=library)
    character.apply(Intent("", 0, 0, 0, (ClipPlay(clip, 0.1, 1.0),), Gaze((0, 9, 1)), {}, Posture()))
    skin = blender.data.objects[f"{name} skin"].evaluated_get(blender.context.evaluated_depsgraph_get())
    assert max(vertex.co.z for vertex in skin.data.vertices) == approx(height_m, abs=0.1)


def open_blend():
    import bpy

    bpy.ops.wm.open_mainfile(filepath=str(Path("panel.blend").resolve()), load_ui=False)
    return bpy.data.scenes["Sample"], bpy.data.actions["stroll"]


def test_the_panels_values_and_a_clips_action(chosen, tmp_path):
    from affect_stage.operators.properties import scene_settings
    from affect_stage.operators.workbench.linked_actions import clip_of
    from affect_stage.stage.actions import label_on

    scene, action = open_blend()
    values, settings = scene.affect_stage, scene_settings(scene.affect_stage)
    assert (values.format, values.scene_name, values.display, values.camera) == (1, "territory", "DESKTOP", "both")
    assert (values.participant, values.seed, values.library, values.tag_label_4) == ("P07", 7, "//library", "Très bien")
    assert (settings.variant, settings.stop_distance_m) == ("relaxed", 1.25)
    assert (values.proxemics.avatar, values.presentation.audience, values.companion.dog) == ("older_man", 12, "beagle")
    assert (scene.affect_stage_study.protocol, scene.affect_stage_clips.rater) == ("//protocol.toml", "Zoë")
    assert (label_on(action), clip_of(action, Library(Path("library")))) == (STROLL, "stroll")


def test_the_rooms_sensors_and_puppeteers():
    choices = load_choices()
    assert (choices.body, choices.vmc_port, choices.lsl_streams) == ("vmc", 39_600, ["HR"])
    assert (choices.speaking_levels, choices.calibration.delay_s) == ({"Desk": -30}, 0.05)
    assert choices.calibration.placement.place.tolist() == [0, 2, 1]
    assert load_fits() == {"Zoë": {"pose_slouch": (0, 0.1, -0.2, -0.3, 0.3, -0.4, 0.3, 0.3, -0.4)}}


def from_the_bridge():
    """Plays the bridge's side of the stored talk. Gives the proof that it was sent and expected, and the frames."""
    greeting, proof, *rest = Path("bridge.txt").read_bytes().splitlines(keepends=True)

    def serve():
        with server.accept()[0] as connection, connection.makefile("rb") as lines:
            connection.sendall(greeting)
            if answer := lines.readline():
                connection.sendall(b"".join(rest))
            return answer

    with socket.create_server(("127.0.0.1", 0)) as server, ThreadPoolExecutor() as pool:
        server.settimeout(60)
        answer = pool.submit(serve)
        with RemoteBridge(f"127.0.0.1:{server.getsockname()[1]}", "ABCD-EFGH").connect() as connection:
            connection.settimeout(60)
            with connection.makefile("rb") as lines:
                return (answer.result(), proof), list(map(decode, lines))


def test_a_bridge_that_was_never_updated():
    (sent, expected), (body, poses, report) = from_the_bridge()
    assert sent == expected and report == (3, "Gone.")
    assert (body.time_s, body.floor, body.people[0].id) == (1, (0, 1, 0, 1), 4)
    assert body.people[0].joints[0] == approx((0, -0.08, 2.5))
    assert poses.devices[0][:4] == ("head", "HMD-1", (0, -1, 1.6), (90, 0, 0))


def library():
    return Library(Path("library"))


READERS = {
    "recordings/proxemics/session.json": lambda: affect_stage.report(LIVE),
    "recordings/proxemics/tags.json": lambda: affect_stage.list_tags(LIVE),
    "recordings/presentation/transcript.json": lambda: affect_stage.report(TALK),
    "recordings/presentation/slides/slides.json": lambda: Recording(TALK).setup.deck(),
    "protocol.toml": lambda: affect_stage.plan_study("protocol.toml"),
    "presence.toml": lambda: affect_stage.plan_study("protocol.toml"),
    "study/study.json": lambda: affect_stage.export_study("study"),
    "study/sub-sim001/participant.json": lambda: StudyFolder(Path("study")).participants(),
    "story.toml": lambda: affect_stage.check_story("story.toml"),
    "rules.txt": lambda: rules_text("rules.txt"),
    "posture-model.json": lambda: load_model("posture-model.json"),
    "labels.json": lambda: read_sheet(Path("labels.json"), {"stroll": Label()}),
    "library/library.json": library,
    "library/clips/stroll.json": lambda: catalogue(library()),
    "library/clips/stroll.npz": lambda: library().take("stroll"),
    "library/clips/trot.npz": lambda: DogTake.load(library().take_file("trot")),
    "library/built_in/greet_warm.json": lambda: catalogue(library()),
    "library/rigs/*.json": lambda: library().bone_maps(),
    "library/cast/guest.json": lambda: library().cast(),
    "library/cast/rex.npz": lambda: read_frame(library().cast_file("rex", ".npz")),
    "sensors.json": load_choices,
    "puppeteers.json": load_fits,
}
NEWER = r"(?i)update|newer|this affect stage reads"


@pytest.mark.parametrize("name", READERS)
def test_a_newer_format_is_refused_by_the_files_name(name):
    path = min(Path().glob(name))
    if path.suffix == ".npz":
        with np.load(path) as arrays:
            newer = {**arrays, "format": 99}
        np.savez(path, **newer)
    else:
        path.write_bytes(re.sub(rb'((?:format|version)"?[ :=]+)1\b', rb"\g<1>99", path.read_bytes(), count=1))
    with pytest.raises(InputError, match=NEWER) as refusal:
        READERS[name]()
    assert path.name in str(refusal.value)


def test_a_newer_copy_of_a_questionnaire_is_refused():
    data = stored(path := Path("study/sub-sim001/participant.json"))
    data["questionnaires"]["presence"]["format"] = 99
    path.write_text(json.dumps(data))
    with pytest.raises(InputError, match=NEWER):
        _ = Participant(path.parent).questionnaires


def test_a_newer_label_on_an_action_is_refused(chosen):
    from affect_stage.stage.actions import label_on

    action = open_blend()[1]
    action["affect_stage_label"] = json.dumps(json.loads(action["affect_stage_label"]) | {"version": 99})
    with pytest.raises(InputError, match=NEWER):
        label_on(action)


def test_a_newer_bridge_is_refused():
    Path("bridge.txt").write_bytes(Path("bridge.txt").read_bytes().replace(b"bridge 1 ", b"bridge 99 "))
    with pytest.raises(AffectStageError, match="another version"):
        from_the_bridge()
