import dataclasses
import math
import re

import numpy as np
import pytest
from pytest import approx

import affect_stage
from affect_stage.base.errors import InputError
from affect_stage.base.intent import ClipPlay, Gaze, Intent, Posture
from affect_stage.clips.dogs.channels import COLUMNS
from affect_stage.clips.dogs.own.frame_file import read_frame
from affect_stage.clips.dogs.own.mapping import DOG_NEEDED, check_dog_map, from_humanoid_map, guess_dog_map
from affect_stage.clips.dogs.store import built_in_take
from affect_stage.clips.dogs.take import DogTake
from affect_stage.clips.labels import Label
from affect_stage.clips.library import Library
from affect_stage.clips.retarget.bvh import read_bvh
from affect_stage.clips.retarget.mapping import guess_map
from affect_stage.clips.retarget.motion import Rig
from affect_stage.clips.rotations import about
from affect_stage.dogs.breeds import BREEDS
from affect_stage.dogs.skeleton import BONES, LEG_PARTS, LEGS, PARENTS
from affect_stage.session.setup import new_setup

BEAGLE = BREEDS["beagle"].frame


def nameless(turn=None, without=()):
    """A beagle's skeleton, with numbers for names."""
    kept = [bone for bone in BONES if not bone.endswith(without)]
    parents = tuple(kept.index(PARENTS[bone]) if PARENTS[bone] else -1 for bone in kept)
    heads = np.array([BEAGLE.joints[bone] for bone in kept]) @ (np.eye(3) if turn is None else turn).T
    return Rig("rex.glb", tuple(map(str, range(len(kept)))), parents, heads), kept


@pytest.fixture(scope="module")
def download(tmp_path_factory):
    """Our beagle as a stranger's file: ten times the size, facing another way, and trotting on the spot."""
    import bpy

    from affect_stage.stage.dog import DogCharacter

    bpy.ops.wm.read_factory_settings(use_empty=True)
    dog, scene = DogCharacter("beagle", bpy.context.collection), bpy.context.scene
    take, intents = built_in_take("dog_trot"), []
    for frame in range(29):
        play = ClipPlay("dog_trot", take.seconds * frame / 14 % take.seconds, 1.0)
        intents.append(
            Intent("", 0, take.metres * BEAGLE.scale * frame / 14, 0, (play,), Gaze((0, 99, 0)), {}, Posture())
        )
    dog.bake(intents, 30)
    from affect_stage.stage.actions import all_curves

    for curve in all_curves(dog.rig.animation_data.action):
        curve.mute = not curve.data_path.startswith("pose")
    bpy.data.batch_remove(dog.parts[1:])
    dog.rig.scale, dog.rig.rotation_euler.z = (10, 10, 10), math.pi / 2
    scene.render.fps, scene.frame_end, path = 30, 29, tmp_path_factory.mktemp("dog") / "rex.glb"
    bpy.ops.export_scene.gltf(filepath=str(path))
    return path


@pytest.fixture
def library(blender, download, tmp_path):
    (result,) = affect_stage.import_clips(download, tmp_path / "library", characters=True)
    assert result.get("character") == "rex", result
    return Library(tmp_path / "library")


@pytest.mark.parametrize("turn", [None, about(0, -90) @ about(2, 180), about(2, 90) * 100])
@pytest.mark.parametrize("without", [(), ("Paw",), ("Tail1", "Tail2", "Tail3", "Tail4")])
def test_legs_and_head_are_found_by_shape_alone(turn, without):
    rig, names = nameless(turn, without)
    found = {role: names[int(bone)] for role, bone in guess_dog_map(rig).items()}
    assert set(DOG_NEEDED) <= set(found) and all(role == bone for role, bone in found.items())


def test_a_person_is_no_dog_unless_built_on_all_fours(downloads):
    rig = read_bvh(downloads / "stroll.bvh").rig
    bones = guess_map(rig).bones
    assert not guess_dog_map(rig) and not from_humanoid_map(rig, bones)
    heads = rig.heads.copy()
    above = [not re.search("Leg|Foot|Toe", bone) for bone in rig.bones]
    heads[above] = (heads[above] - heads[0]) @ about(0, 85).T + heads[0]
    assert set(DOG_NEEDED) <= set(from_humanoid_map(dataclasses.replace(rig, heads=heads), bones))


def test_a_bad_map_gets_one_clear_message():
    rig, _ = nameless()
    bones = guess_dog_map(rig)
    with pytest.raises(InputError, match=r"rex.glb: not known as a four-legged animal: no bone was found for Head\."):
        check_dog_map(rig, {role: bone for role, bone in bones.items() if role != "Head"})
    with pytest.raises(InputError, match="LeftForeUpper and LeftForeLower lie at one point"):
        check_dog_map(rig, bones | {"LeftForeLower": bones["LeftForeUpper"]})


def test_an_imported_dog_keeps_its_build_and_its_gait(library):
    member, frame = library.member("rex"), read_frame(library.cast_file("rex", ".npz"))
    assert member.legs == 4 and member.stride_scale == approx(0.36 / 0.44)
    joints = [*(leg + part for leg in LEGS for part in LEG_PARTS), "Head", "Jaw", "LeftEar", "Tail3"]
    ours, theirs = (np.array([one.joints[joint] for joint in joints]) / one.scale for one in (BEAGLE, frame))
    assert theirs - theirs[0] == approx(ours - ours[0], abs=0.01)
    take, trot = DogTake.load(library.take_file("rex")), built_in_take("dog_trot")
    assert library.entry("rex").legs == 4 and take.metres == approx(2 * trot.metres, rel=0.05)
    assert len(take.footfalls_s) == 2
    for channel, within in {"LeftFore.travel": 0.04, "RightHind.up": 0.03, "neck": 4, "hind_down": 0.03}.items():
        for share in (0.1, 0.3, 0.8):
            got = take.at(share * take.seconds / 2)[COLUMNS[channel]]
            assert got == approx(trot.at(share * trot.seconds)[COLUMNS[channel]], abs=within), channel


def test_an_own_dog_plays_its_own_clip_in_the_scene(library, tmp_path):
    from affect_stage.stage.dog import DogCharacter

    library.relabel("rex", Label(contexts=("dog_trot",), labelled_by="me"))
    setup = new_setup("companion", {"dog": "rex"}, library=library.folder)
    assert setup.cast["rex"].legs == 4 and [clip.legs for clip in setup.index if clip.name == "rex"] == [4]
    import bpy

    dog = DogCharacter(setup.cast["rex"], bpy.context.collection, index=setup.index, library=library)
    heights = []
    for clip in ("rex", "dog_lie"):
        dog.apply(Intent("", 0, 0, 0, (ClipPlay(clip, 0.1, 1.0),), Gaze((0, 9, 0)), {}, Posture()))
        skin = dog.meshes[0].evaluated_get(bpy.context.evaluated_depsgraph_get())
        heights.append([way(vertex.co.z for vertex in skin.data.vertices) for way in (min, max)])
    assert np.array(heights)[:, 0] == approx(0, abs=0.03) and heights[0][1] > heights[1][1] + 0.08
    with pytest.raises(InputError, match="rex"):
        new_setup("proxemics", {"avatar": "rex"}, library=library.folder)


def test_what_cannot_be_done_with_a_dog_says_so(library, download, tmp_path):
    with pytest.raises(InputError, match="'rex' is a dog's clip"):
        affect_stage.export_clip("rex", library.folder, tmp_path / "out.bvh")
    with pytest.raises(InputError, match="four-legged"):
        affect_stage.suggest_label(download)
    library.add("still", built_in_take("dog_sit"), label=Label(contexts=("dog_walk",), labelled_by="me"))
    with pytest.raises(InputError, match="'still' stays on the spot"):
        new_setup("companion", {}, library=library.folder)
    library.cast_file("rex", ".npz").write_bytes(b"PK")
    with pytest.raises(InputError, match="Import the dog again"):
        read_frame(library.cast_file("rex", ".npz"))


def test_the_workbench_lists_previews_and_edits_a_dogs_clips(download, chosen, buttons, state, belongings, tmp_path):
    from affect_stage.operators.workbench.preview import tick_preview
    from affect_stage.operators.workbench.shelf import SHELF, is_shown

    affect_stage.import_clips(download, tmp_path / "library", characters=True)
    chosen.library, shown = str(tmp_path / "library"), chosen.id_data.affect_stage_clips
    buttons.reload_library()
    shown.legs, shown.active, chosen.companion.dog = "dogs", shown.rows.find("rex"), "rex"
    listed = [row.name for row in shown.rows if is_shown(row, shown)]
    assert listed[0] == "rex" and "dog_sit" in listed and all(name.startswith("dog_") for name in listed[1:])
    before = belongings()
    buttons.preview()
    assert state.preview.playing == "rex" and "rex skin" in belongings()["objects"]
    shown.preview, shown.preview_context = "MOOD", "dog_sit"
    chosen.pleasure = chosen.arousal = chosen.dominance = -0.6
    assert tick_preview() and state.preview.playing == "dog_sit_bored"
    shown.preview_context = "idle"
    assert tick_preview() and state.preview.playing == "idle_bored"
    buttons.preview()
    assert belongings() == before

    shown.active = shown.rows.find("dog_scratch")
    buttons.mirror_clip()
    shown.end_s = 0.5
    buttons.trim_clip()
    take = DogTake.load(Library(tmp_path / "library").take_file("dog_scratch_mirror_trim"))
    assert take.seconds == 0.5 and take.rows[0, COLUMNS["LeftHind.up"]] > 0.2 and take.rows[0, COLUMNS["tilt"]] < 0

    buttons.swap_legs()
    (result,) = affect_stage.import_clips(download, tmp_path / "library")
    assert [one["legs"] for one in SHELF.bone_maps.values()] == [2] and "not known as a humanoid" in result["error"]
