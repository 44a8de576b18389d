"""Stores a small sample of every format, as this version writes it, for later versions' tests to open.

    python tools/make_samples.py tests/release/format-N

Run it when a format changes, with a Python that has Affect Stage and `bpy`. A released folder is never made again.
"""

import contextlib
import os
import shutil
import sys
import tarfile
import tempfile
import wave
from pathlib import Path

import bpy
import numpy as np
from PIL import Image

import affect_stage
from affect_stage.base.files import read_json, write_json
from affect_stage.cast.body import load_body
from affect_stage.clips.dogs.store import built_in_take
from affect_stage.clips.label_sheets import write_sheet
from affect_stage.clips.labels import Label
from affect_stage.clips.library import Library
from affect_stage.clips.repertoire import REFERENCE, take_of
from affect_stage.coaching.posture.model import load_model
from affect_stage.coaching.voice.transcript import Segment, Transcript
from affect_stage.link.fitting import save_fit
from affect_stage.operators.state import STATE
from affect_stage.operators.workbench.linked_actions import link
from affect_stage.sensors.calibration import Calibration
from affect_stage.sensors.choices import Choices
from affect_stage.sensors.frames import BodyFrame, Device, PoseFrame, Report, encode, person
from affect_stage.sensors.lsl.link import Chunk
from affect_stage.sensors.pairing import GREETING, PROTOCOL, WELCOME, proof
from affect_stage.sensors.placement import Placement
from affect_stage.sensors.skeleton_csv import HEADER
from affect_stage.sensors.steadying import usual_skeleton
from affect_stage.session.stream_tape import SceneClock, StreamTape
from affect_stage.stage.clip_files import whole_action
from affect_stage.stage.dog import DogCharacter
from affect_stage.stage.people import add_rig
from affect_stage.study.transcript import keep_transcript

STROLL = Label((0.5, -0.25, 0.125), ("walk",), loop=True, labelled_by="Zoë", raters=2, spread=(0.25, 0.0, 0.125))
ARCHIVED = ("recordings", "study", "library", "posture-model.json")
"""They repeat each other, and so are a tenth of the size together."""
TYPED = {
    "rules.txt": """format 1
long time = time 8 20 60 60
worse = verdict -1 -0.9 -0.6
IF looking at floor AND long time THEN worse
""",
    "presence.toml": """format = 1
title = "Être là"
choices = ["Never", "Seldom", "Often"]
items = [{ name = "there", text = "I was there." }, { name = "room", text = "I saw the room.", reverse = true }]
scales = [{ name = "presence", items = ["there", "room"] }]
""",
    "protocol.toml": """format = 1
name = "sample"
title = "Étude"
seed = 3
groups = { near.settings.stop_distance_m = 0.7, far.settings.stop_distance_m = 1.5 }

[[step]]
kind = "consent"
title = "Taking part"
text = "You may stop at any time."

[[step]]
kind = "block"
scene = "territory"
order = "latin_square"
settings = { duration_s = 0.5 }
after_each = ["sam"]
trial = [
    { condition = "hostile", settings.variant = "hostile" },
    { condition = "relaxed", settings.variant = "relaxed" },
]

[[step]]
kind = "questionnaire"
questionnaire = "presence.toml"
""",
    "story.toml": """format = 1
title = "The key"
set = "square"
start = [0, -2.2, 0]
facts.has_key = { that = "she has her key", likely = 0.9 }
events.key_is_lost = { that = "her key is gone", sets = { has_key = 0.1 }, expected = 0.1 }
menus.help = { question = "Will you help?", choices = [{ text = "Yes.", beat = "helped" }] }

[characters.baker]
called = "the baker"
cast = "older_woman"
place = [0, 0, 180]
goals = [{ wants = "has_key", importance = 0.8 }]

[beats]
opening = [{ event = "key_is_lost" }, { who = "baker", say = "Oh!", sound = "oh.wav" }, { ask = "help" }]
helped = [{ end = "helped" }]
""",
    "wave.bml": '<bml characterId="baker"><gesture id="hello" lexeme="wave" start="0.1"/></bml>\n',
    "emotions.csv": "emotion,pleasure,arousal,dominance,traits\nglee,0.8,0.5,0.25,E -N\n",
}


def joints():
    """Of someone who stands 2.5 m from a sensor."""
    return usual_skeleton() + np.array((0, -0.08, 2.5))


def write_sound(name, seconds):
    """A sung "ba ba", which repeats exactly and so weighs little."""
    times = np.arange(11_025) / 44_100
    voice = sum(np.sin(2 * np.pi * 140 * harmonic * times) / harmonic for harmonic in range(1, 10))
    syllable = (3000 * voice * np.sin(4 * np.pi * times) ** 2).astype("<i2")
    with wave.open(name, "wb") as file:
        file.setparams((1, 2, 44_100, 0, "NONE", ""))
        file.writeframes(np.tile(syllable, round(4 * seconds)).tobytes())


def add_to_cast(rig, name):
    """With a skin of one small tetrahedron on each bone."""
    bones, corners = rig.data.bones, 0.02 * np.array([(1, 1, 1), (1, -1, -1), (-1, 1, -1), (-1, -1, 1)])
    faces = [np.delete(np.arange(4), side) + 4 * number for number in range(len(bones)) for side in range(4)]
    mesh = bpy.data.meshes.new(name)
    mesh.from_pydata(np.concatenate([corners + bone.head_local for bone in bones]), [], np.array(faces).tolist())
    skin = bpy.data.objects.new(name + " skin", mesh)
    bpy.context.scene.collection.objects.link(skin)
    skin.parent = skin.modifiers.new("Armature", "ARMATURE").object = rig
    for number, bone in enumerate(bones):
        skin.vertex_groups.new(name=bone.name).add(range(4 * number, 4 * number + 4), 1.0, "REPLACE")
    rig.name, bpy.context.view_layer.objects.active = name, rig
    bpy.ops.affect_stage.character_from_rig()


def make_library():
    library, collection = Library(Path("library"), create=True), bpy.context.scene.collection
    library.add("stroll", take_of("walk", None), "stroll.bvh", label=STROLL)
    library.add("trot", built_in_take("dog_trot"), "trot.glb", label=Label(contexts=("dog_trot",), loop=True))
    library.relabel("greet_warm", Label((0.75, 0.5, 0.0), ("greet",), "arms"))
    bpy.context.scene.affect_stage.library = "library"
    add_to_cast(add_rig("rig", load_body(REFERENCE), collection), "guest")
    dog = DogCharacter("beagle", collection)
    bpy.data.batch_remove(dog.parts)
    add_to_cast(dog.rig, "rex")
    for path in Path("library/rigs").iterdir():  # Its source is a whole path of this computer.
        write_json(path, (rig := read_json(path)) | {"source": Path(rig["source"]).name})
    for suffix in ("json", "csv"):
        write_sheet({"stroll": STROLL}, Path(f"labels.{suffix}"))


def make_blend():
    library, scene = Library(Path("library")), bpy.data.scenes.new("Sample")
    rig = add_rig("Walker", load_body(REFERENCE), scene.collection)
    action = whole_action(library.entry("stroll"), library.take("stroll"), rig)
    link(action, rig, library.entry("stroll"))
    bpy.data.objects.remove(rig)
    values, study = scene.affect_stage, scene.affect_stage_study
    values.scene_name, values.display, values.participant, values.seed = "territory", "DESKTOP", "P07", 7
    values.library, values.tag_label_4, values.camera = "//library", "Très bien", "both"
    values.territory.variant, values.territory.stop_distance_m = "relaxed", 1.25
    values.proxemics.avatar, values.presentation.audience, values.companion.dog = "older_man", 12, "beagle"
    study.protocol, study.folder, scene.affect_stage_clips.rater = "//protocol.toml", "//study", "Zoë"
    scene.render.filepath = "//"
    bpy.data.libraries.write("panel.blend", {scene, action}, fake_user=True, compress=True)


def make_live_recording():
    """With what only a live run has: the operator's commands, and a stream."""
    values = bpy.context.scene.affect_stage
    values.display, values.recordings_folder, values.participant, values.sound = "DESKTOP", "recordings", "P07", False
    values.proxemics.avatar, values.proxemics.own_body, values.seed, values.emotion = "guest", "none", 7, "pride"
    bpy.ops.affect_stage.start()
    for frame in range(11):
        STATE.live.frame(1 + frame / 10)
        if frame == 3:
            bpy.ops.affect_stage.feel()
    recorder = STATE.live.run.recorder
    facts = {"name": "Heart Rate", "type": "HR", "source_id": "strap", "rate_hz": 1.0, "format": "float32"}
    facts |= {"labels": ["bpm"], "units": [""], "columns": ["bpm"], "signals": ["heart_rate"]}
    StreamTape(recorder, SceneClock(0.0, 0.0)).add(Chunk(facts, [0.5], ["100.500000,72.5"], False))
    bpy.ops.affect_stage.stop()
    affect_stage.add_tag(recorder.folder.rename("recordings/proxemics"), 0.5, "Trop près", "Wait for the greeting.")


def make_recordings():
    Image.new("RGB", (16, 9), "navy").save("Welcome.png")
    write_sound("talk.wav", 3)
    rows = (",".join(f"{cell:.3f}" for cell in (step / 10, *joints().ravel())) for step in range(6))
    Path("skeleton.csv").write_text("\n".join((HEADER, *rows)))
    talk = {"audience": 3, "slides": "Welcome.png", "rules": "rules.txt"}
    for scene, options in {
        "presentation": {"input": "skeleton.csv", "settings": talk, "sound": "talk.wav", "keep_sound": True},
        "story": {"seconds": 1, "settings": {"story": "story.toml", "bml": "wave.bml"}},
        "companion": {"settings": {"dog": "rex"}, "library": "library"},
        **{scene: {} for scene in ("territory", "peacekeeping", "eyewitness", "survival", "classroom")},
    }.items():
        affect_stage.run(scene, f"recordings/{scene}", seed=7, participant="P07", **{"seconds": 0.5, **options})
    transcript = Transcript((Segment(0.0, "Um, good morning."),), 0.5, "openai/whisper-small")
    keep_transcript(Path("recordings/presentation/transcript.json"), transcript)
    for name in ("Welcome.png", "talk.wav", "skeleton.csv"):
        Path(name).unlink()


def make_room():
    choices = Choices(
        "vmc", vmc_port=39_600, microphone_name="Desk", speaking_levels={"Desk": -30.0}, lsl_streams=["HR"]
    )
    choices.calibration = Calibration(Placement(np.eye(3), np.array((0.0, 2.0, 1.0))), 0.02, 0.05)
    choices.save()
    save_fit("Zoë", {"pose_slouch": (0.0, 0.1, -0.2, -0.3, 0.3, -0.4, 0.3, 0.3, -0.4)})
    challenge, head = b"0123456789abcdef" * 2, Device("head", "HMD-1", (0.0, -1.0, 1.6), (90.0, 0.0, 0.0))
    pairing = b"%s %d %s\n%s\n%s\n" % (GREETING, PROTOCOL, challenge, proof("ABCD-EFGH", challenge), WELCOME)
    frames = BodyFrame(1.0, (person(4, joints()),), (0.0, 1.0, 0.0, 1.0)), PoseFrame(2.0, (head,)), Report(3.0, "Gone.")
    Path("bridge.txt").write_bytes(pairing + b"".join(map(encode, frames)))


def anonymous(member):
    return member.replace(uid=0, gid=0, uname="", gname="", mtime=0, deep=False)


def make_all(out):
    for name, text in TYPED.items():
        Path(name).write_text(text, "utf-8", newline="\n")
    write_sound("oh.wav", 0.25)
    write_json(Path("posture-model.json"), load_model("").as_data())
    make_library()
    make_live_recording()
    make_recordings()
    make_blend()
    make_room()
    affect_stage.export_study(affect_stage.simulate_study("protocol.toml", "study", 1))
    for report in Path().rglob("report.html"):  # It is never read, and is written again at any time.
        report.unlink()
    with tarfile.open("folders.tar.xz", "w:xz") as archive:
        for name in ARCHIVED:
            archive.add(name, filter=anonymous)
    shutil.copytree(".", out, ignore=shutil.ignore_patterns(*ARCHIVED))


if __name__ == "__main__":
    folder = Path(sys.argv[1]).resolve()
    os.environ["AFFECT_STAGE_CONFIG"] = "."
    affect_stage.register()
    with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):
        make_all(folder)
