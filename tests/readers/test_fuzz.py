"""Any file gives a result, or one line that names it and the fix. A refusal leaves the folder as it was."""

import json
import os
import re
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import affect_stage
from affect_stage import InputError
from affect_stage.base.postures import POSTURES
from affect_stage.behaviour.bml.reading import read_bml
from affect_stage.clips.label_sheets import merge_sheets, read_sheet
from affect_stage.clips.labels import Label
from affect_stage.clips.library import Library
from affect_stage.clips.retarget.bvh import read_bvh
from affect_stage.clips.retarget.capture import capture
from affect_stage.coaching.fuzzy.rule_file import parse_rules, rules_text
from affect_stage.coaching.posture.features import FEATURES
from affect_stage.coaching.posture.model import PostureModel, load_model
from affect_stage.emotion_model.emotions import load_emotion_table
from affect_stage.link.fitting import load_fits
from affect_stage.scenery.slides.deck import Deck, open_deck
from affect_stage.scenes.registry import all_scenes
from affect_stage.scenes.story.materials import bml_in, read_story, wanted_lines
from affect_stage.sensors.choices import load_choices
from affect_stage.sensors.trace import Trace
from affect_stage.session.playback import Playback
from affect_stage.session.recording import Recording
from affect_stage.session.setup import new_setup
from affect_stage.session.tags import Tags
from affect_stage.study.conduct.folder import Participant, StudyFolder
from affect_stage.study.conduct.sitting import Sitting
from affect_stage.study.design.file import ProtocolFile
from affect_stage.study.questionnaires.loading import load_questionnaire
from affect_stage.study.transcript import kept_segments

ROOT = Path(affect_stage.__file__).parent
CLIPS = {"wave": Label(), "café": Label((0.1, 0, 0)), "001": Label()}
JOINTS = ("Head", "ShoulderLeft", "ShoulderRight", "SpineBase")


def stick_figure():
    def joint(name, offset, *children):
        inner = "".join(children) or "End Site\n{\nOFFSET 0 0 5\n}\n"
        return f"JOINT {name}\n{{\nOFFSET {offset}\nCHANNELS 1 Xrotation\n{inner}}}\n"

    limbs = [joint("Head", "0 60.5 0")]
    for side, x in (("Left", 1), ("Right", -1)):
        hand, foot = joint(f"{side}Hand", f"{25 * x} 0 0"), joint(f"{side}Foot", "0 -42 0")
        limbs.append(joint(f"{side}Arm", f"{18 * x} 45 0", joint(f"{side}ForeArm", f"{28 * x} 0 0", hand)))
        limbs.append(joint(f"{side}UpLeg", f"{9 * x} -5 0", joint(f"{side}Leg", "0 -43 0", foot)))
    frames = "".join(f"95.5{f' {frame}.5' * 13}\n" for frame in range(4))
    skeleton = f"HIERARCHY\nROOT Hips\n{{\nOFFSET 0 0 0\nCHANNELS 1 Yposition\n{''.join(limbs)}}}\n"
    return f"{skeleton}MOTION\nFrames: 4\nFrame Time: 0.04\n{frames}"


def stored(**data):
    return json.dumps({"format": 1, **data}, indent=2, ensure_ascii=False) + "\n"


SAMPLES = {
    "trace.csv": "time_s,x,y,z,yaw_deg,teleported,posture,signal_pulse\n"
    "0,0.5,-3,1.6,10,0,arms_crossed,61\n0.1,0.5,-2.9,1.6,12.5,1,none,62\n0.2,0.4,-2.8,1.6,15,0,none,64\n",
    "skeleton.csv": f"time_s,{','.join(f'{joint}_{axis}' for joint in JOINTS for axis in 'xyz')}\n"
    + "".join(f"0.{row},0,0.7,2.5,-0.2,0.5,2.5,0.2,0.5,2.5,0,-0.1,2.5\n" for row in range(3)),
    "feel.csv": "time_s,emotion,intensity,cause\n0,joy,0.5,a café\n0.5,fear,0.25,a dog\n1,happy_for,1,news\n",
    "emotions.csv": "emotion,pleasure,arousal,dominance,traits\njoy,0.4,0.2,0.1,E\nrépit,-0.6,0.6,-0.4,N -O\n",
    "labels.csv": "clip,pleasure,arousal,dominance,contexts,body_part,loop,labelled_by,raters\n"
    'wave,0.5,0.3,-0.2,"greet, idle",arms,no,Ana,0\ncafé,-0.6,0,1,idle,full,yes,Zoë,2\n',
    "labels.json": '{"version": 1, "clips": [\n{"clip": "café", "pad": [0.5, 0.3, -0.2], "contexts": ["greet"],\n'
    '"body_part": "arms", "loop": false, "labelled_by": "Zoë", "raters": 2, "spread": [0.1, 0, 0]}]}\n',
    "answers.csv": "participant,pleasure,arousal,dominance\nZoë,1,5,9\np2,3,4,5\np3,7,2,6\n",
    "asked.toml": 'format = 1\ntitle = "Là"\nchoices = ["Never", "Often"]\nvalues = [0, 1]\nwords = { no = 0 }\n\n'
    '[[items]]\nname = "there"\ntext = "I was there."\nreverse = true\n\n'
    '[[scales]]\nname = "presence"\nitems = ["there"]\ntimes = 2.5\n',
    "protocol.toml": 'format = 1\ntitle = "Café"\nseed = 7\nlibrary = "library"\n\n[groups.near]\n'
    'settings = { neuroticism = 0.5 }\n\n[[step]]\nkind = "questionnaire"\nquestionnaire = "asked.toml"\n\n'
    '[[step]]\nkind = "block"\nscene = "proxemics"\nrepeats = 1\n'
    'trial = [{ condition = "a", settings = { duration_s = 0.2, set_file = "" } }]\n',
    "story.toml": (ROOT / "scenes/story/story.toml").read_text("utf-8").replace('key." }', 'key.", sound = "" }', 1),
    "direction.xml": '<bml id="b" characterId="ann">\n<speech id="s" start="1.5"><text>A <sync id="x"/> café.</text>'
    '</speech>\n<gaze target="door" start="s:x - 0.5" end="s:end"/>\n<face lexeme="smile" amount="0.8"/>\n</bml>\n',
    "rules.txt": (ROOT / "coaching/fuzzy/rules.txt").read_text("utf-8"),
    "figure.bvh": stick_figure(),
    "tags.json": stored(last_id=2, tags=[{"id": 2, "time_s": 0.25, "label": "Café", "comment": "too near"}]),
    "transcript.json": stored(model="base", spoken_s=4.5, segments=[{"start_s": 0.5, "text": "Um, a café."}]),
    "sensors.json": stored(
        body="vmc",
        vmc_port=39540,
        microphone_name="Røde",
        speaking_levels={"Røde": -20.5},
        lsl_streams=["pulse"],
        calibrations={"vmc": {"turn": [1, 0, 0, 0, 1, 0, 0, 0, 1], "place": [0, 1.5, 1], "error_m": 0, "delay_s": 0}},
    ),
    "puppeteers.json": stored(puppeteers={"ZÖ": {"pose_upright": [0, 0, 0, 0.2, 0.1, -0.5, -0.2, 0.1, -0.5]}}),
    "library/library.json": stored(),
    "library/built_in/wave.json": stored(label={"pad": [0.5, 0, 0], "contexts": ["wave"]}),
    "library/rigs/0123.json": stored(source="é.bvh", family="hand", bones=["pelvis"], map={"Hips": "pelvis"}),
    "library/cast/zoe.json": stored(
        member={"description": "Zoë", "height_m": 1.7, "eye_height_m": 1.6, "voice": "female", "leg_scale": 0.9}
    ),
}


def labels(path):
    return read_sheet(path, CLIPS), merge_sheets([path], CLIPS).agreement


def story(path):
    read = read_story(path)[1]
    return read, wanted_lines(read, path)


def designed(path):
    planned = affect_stage.plan_study(path, 2)
    return planned, bool(ProtocolFile(path).document)


def motion(path):
    take = capture(read_bvh(path))
    return take.seconds, take.hips.tolist(), take.turns.tolist()


def tagged(path):
    tags = Tags(path.parent, waits_for_disk=False)
    return [tags.edit(tag.id) for tag in tags.all()]


def sensors(_):
    (choices := load_choices()).save()
    return choices


def library(path):
    folder = path.parents[1]
    setup = new_setup("proxemics", {}, 0, folder)
    members = [(member, member.stride_scale) for member in Library(folder).cast().values()]
    return [clip for clip in setup.index if clip.imported or clip.name == "wave"], members, Library(folder).bone_maps()


def played(path):
    playback = Playback(Recording(path.parent))
    return [(moment, playback.mood(moment.time_s)) for moment in playback.moments(10)]


def of_folder(function):
    return lambda path: [function(path.parent)]


def resumed(path):
    participant = Participant(path.parent)
    journal = (path.parent / "journal.jsonl").read_bytes()
    try:
        sitting = Sitting(participant)
        return participant.status, participant.plan, sitting.step and sitting.page
    finally:
        (path.parent / "journal.jsonl").write_bytes(journal)


READERS = {
    "trace.csv": lambda path: list(zip(Trace(path), range(30), strict=False)),
    "skeleton.csv": lambda path: list(zip(Trace(path), range(30), strict=False)),
    "feel.csv": lambda path: affect_stage.feel(None, path, seconds=2, rate=1),
    "emotions.csv": lambda path: load_emotion_table(str(path)).kinds,
    "labels.csv": labels,
    "labels.json": labels,
    "answers.csv": lambda path: affect_stage.score("sam", path),
    "asked.toml": lambda path: load_questionnaire(str(path), path).as_data(),
    "protocol.toml": designed,
    "story.toml": story,
    "direction.xml": lambda path: read_bml(bml_in(path), str(path), ["ann", "bo"], ["door"]),
    "rules.txt": lambda path: parse_rules(rules_text(str(path)), str(path)),
    "figure.bvh": motion,
    "tags.json": tagged,
    "posture.json": lambda path: load_model(str(path)).as_data(),
    "transcript.json": lambda path: kept_segments(path.parent),
    "sensors.json": sensors,
    "puppeteers.json": lambda _: load_fits(),
    "library/built_in/wave.json": library,
    "library/rigs/0123.json": library,
    "library/cast/zoe.json": library,
    "library/clips/own.json": library,
    "talk/slides/slides.json": lambda path: Deck.kept_in(path.parents[1]).titles,
    "study/study.json": lambda path: vars(StudyFolder(path.parent)),
    "study/sub-sim001/participant.json": resumed,
    "study/sub-sim001/journal.jsonl": resumed,
    **{
        f"run/{name}": (played, *map(of_folder, (affect_stage.report, affect_stage.why, affect_stage.replay)))
        for name in (
            *("session.json", "setup.json", "participant.csv", "commands.jsonl", "avatars.csv", "events.csv"),
            *("emotions.csv", "stage.jsonl", "measures.jsonl"),
        )
    },
}
PIECES = {
    "word": r'"[^"\n]*"|[-+.\w]+',
    "group": r"\[[^][]*\]|\{[^{}]*\}|<[^<>]*>|[^\w\s]",
    "line": r".*\n",
    "letter": r"(?s).",
}
WRONG = [
    *("", "0", "-1", "0.5", "99", "1e-300", "1e300", "1e999", "nan", "NaN", "9" * 5000, "0x" + "f" * 5000, "x"),
    *("true", "null", "[]", "{}", "[[1]]", "[{}]", "[" * 400 + "]" * 400, "a." * 2000 + "a", "2026-01-01", '"', "'"),
    *('""', '"x"', '"~nobody/x"', '"a\\nb"', '"\\u0000"', '"\\ud800"', f'"{"é" * 5000}"', "\0", "\n", ",", "#", "<"),
]
EDITS = st.tuples(
    st.sampled_from(
        [("word", "replace")] * 5
        + [("group", "replace"), ("line", "drop"), ("line", "double"), ("letter", "cut"), ("letter", "noise")]
    ),
    st.integers(0, 9999),
    st.sampled_from(WRONG),
    st.binary(max_size=6),
)


def make_samples(folder):
    for name, text in SAMPLES.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    smallest = PostureModel([np.full((FEATURES + 1, len(POSTURES)), 0.5)], ["Zoë"])
    (folder / "posture.json").write_text(stored(**smallest.as_data()), encoding="utf-8")
    Library(folder / "library").add("own", capture(read_bvh(folder / "figure.bvh")), label=Label(contexts=("idle",)))
    affect_stage.run("proxemics", folder / "run", script="intruder", seconds=0.2, participant="Zoë")
    (folder / "run/commands.jsonl").write_text('{"tick": 3, "command": "pin", "value": [0.5, 0, 0]}\n')
    affect_stage.simulate_study(folder / "protocol.toml", folder / "study", 1)
    journal = folder / "study/sub-sim001/journal.jsonl"
    journal.write_text("".join(journal.read_text().splitlines(keepends=True)[:-1]))
    open_deck("").copy_to(folder / "talk")


@pytest.fixture(scope="module")
def samples(tmp_path_factory):
    make_samples(folder := tmp_path_factory.mktemp("samples"))
    return folder


def edited(content, edit, where, wrong, noise):
    text, (piece, kind) = content.decode("utf-8", "surrogateescape"), edit
    spans = [found.span() for found in re.finditer(PIECES[piece], text)] or [(0, 0)]
    start, end = spans[where * len(spans) // 10_000]
    new = {"replace": wrong, "double": text[start:end] * 2, "noise": noise.decode("utf-8", "surrogateescape")}
    return (text[:start] + new.get(kind, "") + text[end:] * (kind != "cut")).encode("utf-8", "surrogateescape")


def contents(folder):
    return {entry.name: Path(entry).read_bytes() for entry in os.scandir(folder) if entry.is_file()}


def check_message(error):
    assert re.fullmatch(r"[^\0-\x1f]{20,1500}", str(error))


def readers_of(name):
    return found if isinstance(found := READERS[name], tuple) else (found,)


def check_reader(read, folder, name, content):
    path = folder / name
    whole = contents(path.parent)
    path.write_bytes(content)
    try:
        assert not re.search(r"(=|: |, |\(|\[)-?(nan|inf)[,)}\]]", repr(read(path)))
    except InputError as error:
        check_message(error)
        # One of a folder's files can make another look wrong.
        assert str(folder / Path(name).parts[0]) in str(error)
        assert contents(path.parent) == whole | {path.name: content}
    finally:
        for own, _ in contents(path.parent).items() - whole.items():
            path.with_name(own).write_bytes(whole[own])


@pytest.mark.parametrize("name", READERS)
def test_any_damage_is_read_or_refused_in_one_line(name, samples, monkeypatch):
    monkeypatch.setenv("AFFECT_STAGE_CONFIG", str(samples))
    assert all(read(samples / name) for read in readers_of(name))

    @settings(max_examples=max(1, settings().max_examples // 2))
    @given(st.sampled_from(readers_of(name)), st.lists(EDITS, min_size=1, max_size=2))
    def check(read, edits):
        content = (samples / name).read_bytes()
        for edit in edits:
            content = edited(content, *edit)
        check_reader(read, samples, name, content)

    check()


def test_a_stored_number_that_would_overflow_is_damage(tmp_path):
    affect_stage.run("proxemics", tmp_path / "run", seconds=0.1)
    setup = json.loads((file := tmp_path / "run/setup.json").read_bytes())
    setup["clips"][0]["pad"][0] = 1e300
    file.write_text(json.dumps(setup))
    with pytest.raises(InputError, match=r"setup\.json.*out of range"):
        affect_stage.replay(file.parent)


@given(st.sampled_from(list(all_scenes())), st.data(), st.sampled_from([*WRONG, "~nobody/x"]) | st.text(max_size=8))
def test_any_typed_setting_is_taken_or_refused_in_one_line(scene, data, value):
    name = data.draw(st.sampled_from(["personality", *all_scenes()[scene].settings.fields()]))
    try:
        assert new_setup(scene, {name: value}).layout
    except InputError as error:
        check_message(error)
