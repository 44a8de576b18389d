import json
import math
import shutil
import struct

import numpy as np
import pytest
from pytest import approx

import affect_stage
from affect_stage.base.intent import ClipPlay, Gaze, Intent, Posture
from affect_stage.clips.labels import Label
from affect_stage.clips.library import Library, catalogue
from affect_stage.clips.standard import MAIN_BONES


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "library"


@pytest.fixture(scope="module")
def glb(tmp_path_factory):
    return affect_stage.export_clip("walk", None, tmp_path_factory.mktemp("glb") / "walker.glb")


def apart(one, other):
    theirs = other.joints()
    return max(np.abs(place - theirs[bone]).max() for bone, place in one.joints().items() if bone in MAIN_BONES)


def mixamo_download(blender, glb, path, prefix):
    """Our own character with Mixamo's quirks: a prefix, centimetres, Y up, and an action called mixamo.com."""
    blender.ops.wm.read_factory_settings(use_empty=True)
    blender.context.scene.render.fps = 30
    blender.ops.import_scene.gltf(filepath=str(glb))
    rig = next(one for one in blender.data.objects if one.type == "ARMATURE")
    for bone in rig.data.bones:
        bone.name = bone.name.replace("mixamorig:", prefix)
    rig.animation_data.action.name = "mixamo.com"
    blender.context.scene.frame_start, blender.context.scene.frame_end = map(
        round, rig.animation_data.action.frame_range
    )
    options = {"bake_anim_use_nla_strips": False, "bake_anim_use_all_actions": False, "bake_anim_simplify_factor": 0}
    blender.ops.export_scene.fbx(filepath=str(path), object_types={"ARMATURE"}, **options)
    blender.ops.wm.read_factory_settings()


@pytest.mark.parametrize("prefix", ["mixamorig7:", ""])
def test_a_mixamo_fbx_is_named_after_its_file_and_the_scene_is_left_alone(
    prefix, blender, belongings, glb, folder, walk
):
    path = folder.with_name("Happy Walk.fbx")
    mixamo_download(blender, glb, path, prefix)
    before, scene = belongings(), blender.context.scene
    (result,) = affect_stage.import_clips(path, folder)
    assert result["clips"] == [{"name": "Happy Walk", "seconds": approx(walk.seconds, abs=0.001)}]
    assert apart(Library(folder).take("Happy Walk"), walk) < 0.04
    assert (belongings(), blender.context.scene, scene.render.fps) == (before, scene, 24)
    assert blender.context.active_object.name == "Cube"


def test_bad_files_say_what_is_wrong_and_the_rest_still_imports(blender, command, downloads, glb, tmp_path):
    mixed = shutil.copytree(downloads, tmp_path / "mixed")
    (mixed / "cut.glb").write_bytes(glb.read_bytes()[:9000])
    (mixed / "cut.fbx").write_bytes(b"Kaydara FBX Binary  \0\x1a\0\xe8\x1c\0\0\x55\x07")
    blender.ops.export_scene.gltf(filepath=str(mixed / "cube.glb"))
    done = command("library", "import", mixed, "--library", "library", "--json")
    found = {result["file"].removeprefix(str(mixed))[1:]: result for result in json.loads(done.stdout)}
    assert done.returncode == 2 and "Traceback" not in done.stderr
    assert "no skeleton" in found["cube.glb"]["error"]
    assert all("cut off" in found[name]["error"] for name in ("cut.glb", "cut.fbx"))
    assert Library(tmp_path / "library").names() == ["Hello_ there", "stroll"]


def test_importing_again_keeps_the_labels_and_another_file_of_the_name_does_not_replace(downloads, glb, folder):
    affect_stage.import_clips(downloads, folder)
    Library(folder).relabel("stroll", Label((0.5, 0, 0), ("walk",)))
    namesake = shutil.copy(glb, folder.with_name("stroll.glb"))
    for _ in range(2):
        affect_stage.import_clips([namesake, downloads], folder)
    assert Library(folder).names() == ["Hello_ there", "stroll", "stroll_2"]
    assert Library(folder).entry("stroll").label.pad == (0.5, 0, 0)


def test_a_namesake_from_another_folder_is_another_clip_and_a_changed_file_keeps_its_old_motion(downloads, folder):
    other = folder.with_name("pack") / "stroll.bvh"
    other.parent.mkdir()
    shutil.copy(downloads / "Hello, there.bvh", other)
    for path in (downloads / "stroll.bvh", other, other):
        affect_stage.import_clips(path, folder)
    assert Library(folder).names() == ["stroll", "stroll_2"] and not (folder / "removed").exists()
    shutil.copy(downloads / "stroll.bvh", other)
    affect_stage.import_clips(other, folder)
    assert (folder / "removed" / "stroll_2.npz").exists()


def test_a_corrected_bone_map_is_used(downloads, folder):
    affect_stage.import_clips(downloads / "stroll.bvh", folder)
    library, before = Library(folder), Library(folder).take("stroll")
    ((signature, rig),) = library.bone_maps().items()
    library.keep_bone_map(signature, rig | {"map": rig["map"] | {"LeftHand": "mixamorig:LeftHandMiddle3"}})
    affect_stage.import_clips(downloads / "stroll.bvh", folder)
    assert 0.01 < apart(library.take("stroll"), before) < 0.2


def test_a_characters_missing_pictures_are_named(blender, folder):
    from affect_stage.stage.people import add_person

    blender.ops.wm.read_factory_settings(use_empty=True)
    person = add_person("man", blender.context.scene.collection)
    blender.data.batch_remove(person.shadows)
    picture, cloth = blender.data.images.new("shirt", 4, 4), blender.data.materials.new("cloth")
    cloth.use_nodes = True
    texture = cloth.node_tree.nodes.new("ShaderNodeTexImage")
    texture.image = picture
    cloth.node_tree.links.new(texture.outputs[0], cloth.node_tree.nodes["Principled BSDF"].inputs[0])
    person.face.data.materials[0] = cloth
    blender.ops.export_scene.gltf(filepath=str(path := folder.with_name("his.gltf")), export_format="GLTF_SEPARATE")
    assert "warning" not in affect_stage.import_clips(path, folder)[0]
    shirt = folder.with_name("shirt.png")
    for spoil in (lambda: shirt.write_text("Not found"), shirt.unlink):
        spoil()
        (result,) = affect_stage.import_clips(path, folder)
        assert result["character"] == "his" and "missing or damaged: shirt.png. Export" in result["warning"]


def test_a_users_character_plays_built_in_clips_with_gaze_and_face(blender, belongings, folder):
    from affect_stage.stage.character import Character
    from affect_stage.stage.people import add_person

    blender.ops.wm.read_factory_settings(use_empty=True)
    person = add_person("woman", blender.context.scene.collection)
    blender.data.batch_remove(person.shadows)
    person.rig.rotation_euler.z, person.rig.scale = math.radians(90), (100, 100, 100)
    blender.ops.export_scene.gltf(filepath=str(path := folder.with_name("Her Own.glb")))
    (result,) = affect_stage.import_clips(path, folder)
    assert (result["clips"], result["character"]) == ([], "her_own") and "no motion" in result["note"]

    library = Library(folder)
    member, index = library.cast()["her_own"], [catalogue(None)["idle_disdainful"].info]
    own = Character(member, blender.context.scene.collection, index=index, library=library)
    ours = Character("woman", blender.context.scene.collection, index=index)
    look = Gaze((0.5, -2, 1.5))
    for character in (own, ours):
        character.apply(
            Intent("", 0, 0, 180, (ClipPlay(index[0].name, 1, 1),), look, {"jawOpen": 0.5, "cheekPuff": 1}, Posture())
        )
    blender.context.view_layer.update()
    for name in ("LeftHand", "Head", "RightFoot", "LeftEye"):
        theirs, mine = (character.rig.pose.bones[f"mixamorig:{name}"] for character in (own, ours))
        assert (theirs.head - mine.head).length < 0.05
    assert theirs.y_axis.angle(mine.y_axis) < 0.05
    assert own.person.face.data.shape_keys.key_blocks["jawOpen"].value == 0.5
    summary = affect_stage.run(
        "proxemics", folder.with_name("run"), seconds=1, library=folder, settings={"avatar": "her_own"}
    )
    assert summary["status"] == "complete" and "her_own" in Library(folder.with_name("run") / "library").cast()


def test_vroid_shapes_are_known_by_name(blender):
    from affect_stage.stage.importing.face_shapes import adopt_shapes

    cube = blender.data.objects["Cube"]
    for number, name in enumerate(("Basis", "Face.M_F00_000_Fcl_ALL_Angry", "Hat")):
        key = cube.shape_key_add(name=name, from_mix=False)
        key.data[0].co.x, key.value = 1 + number, 0
    adopt_shapes(cube, (), "Cube")
    assert {key.name: key.data[0].co.x for key in cube.data.shape_keys.key_blocks} == {"Basis": 1, "browDownLeft": 2}


def shapes_of(blender, folder, name):
    """How far each of a library character's shapes moves its furthest vertex, and how many it moves."""
    with blender.data.libraries.load(str(Library(folder).cast_file(name, ".blend"))) as (found, wanted):
        wanted.meshes = found.meshes
    return moves_of(next(mesh for mesh in wanted.meshes if mesh.shape_keys))


def moves_of(mesh):
    points = {key.name: np.array([point.co for point in key.data]) for key in mesh.shape_keys.key_blocks}
    moves = {name: np.linalg.norm(shape - points["Basis"], axis=1) for name, shape in points.items() if name != "Basis"}
    return {name: (move.max(), (move > 1e-4).sum()) for name, move in moves.items()}


@pytest.mark.parametrize("version", [0, 1])
def test_a_vrms_expressions_are_made_of_all_their_binds(blender, folder, version):
    from affect_stage.stage.people import add_person

    blender.ops.wm.read_factory_settings(use_empty=True)
    person = add_person("woman", blender.context.scene.collection)
    blender.data.batch_remove(person.shadows)
    ours, keys = moves_of(person.face.data), person.face.data.shape_keys.key_blocks[1:]
    numbers = {key.name: number for number, key in enumerate(keys)}
    for number, key in enumerate(keys):
        key.name = f"morph {number}"
    blender.ops.export_scene.gltf(filepath=str(glb := folder.with_name("her.glb")))
    data = glb.read_bytes()
    end = 20 + int.from_bytes(data[12:16], "little")
    document = json.loads(data[20:end])
    node = next(number for number, node in enumerate(document["nodes"]) if node["name"] == person.face.name)
    wanted = {"blink": {"eyeBlinkLeft": 1, "eyeBlinkRight": 1}, ("a", "aa")[version]: {"jawOpen": 0.25}}
    if version:
        presets = {
            name: {"morphTargetBinds": [{"node": node, "index": numbers[key], "weight": w} for key, w in parts.items()]}
            for name, parts in wanted.items()
        }
        document["extensions"] = {"VRMC_vrm": {"expressions": {"preset": presets | {"happy": {}}}}}
    else:
        mesh = document["nodes"][node]["mesh"]
        groups = [
            {
                "presetName": name,
                "binds": [{"mesh": mesh, "index": numbers[k], "weight": 100 * w} for k, w in parts.items()],
            }
            for name, parts in wanted.items()
        ]
        document["extensions"] = {"VRM": {"blendShapeMaster": {"blendShapeGroups": [*groups, {"presetName": "joy"}]}}}
    text = json.dumps(document).encode()
    text += b" " * (-len(text) % 4)
    sizes = struct.pack("<II", 20 + len(text) + len(data) - end, len(text))
    glb.with_suffix(".vrm").write_bytes(data[:8] + sizes + b"JSON" + text + data[end:])
    affect_stage.import_clips(glb.with_suffix(".vrm"), folder)
    shapes = shapes_of(blender, folder, "her")
    assert shapes.keys() == {"eyeBlinkLeft", "jawOpen"}
    assert shapes["jawOpen"][0] == pytest.approx(0.5 * ours["jawOpen"][0], rel=0.01)
    assert shapes["eyeBlinkLeft"][1] >= 1.6 * ours["eyeBlinkLeft"][1]  # Both eyes.


def test_a_mirrored_half_keeps_its_shapes(blender, buttons, chosen, folder):
    from affect_stage.stage.people import add_person

    person = add_person("man", blender.context.scene.collection)
    blender.data.batch_remove(person.shadows)
    ours = moves_of(person.face.data)
    person.face.modifiers.new("Mirror", "MIRROR").use_mirror_merge = False
    chosen.library, blender.context.view_layer.objects.active = str(folder), person.rig
    buttons.character_from_rig()
    furthest, count = shapes_of(blender, folder, "man_own")["jawOpen"]
    assert (furthest, count) == (pytest.approx(ours["jawOpen"][0], rel=0.01), 2 * ours["jawOpen"][1])
    assert moves_of(person.face.data) == ours and not person.face.show_only_shape_key


def test_a_clip_for_the_arms_lies_over_a_walk(blender, downloads, folder):
    from affect_stage.stage.character import Character

    affect_stage.import_clips(downloads, folder)
    library = Library(folder)
    library.relabel("Hello_ there", Label(body_part="arms"))
    wave, stroll = (library.entry(name).info for name in library.names())
    character = Character("man", blender.context.scene.collection, index=[wave, stroll], library=library)

    def pose(*layers):
        character.apply(Intent("", 0, 0, 0, (ClipPlay("stroll", 0.3, 1),), Gaze((0, 5, 1)), {}, Posture(), layers))
        blender.context.view_layer.update()
        return [character.rig.pose.bones[f"mixamorig:{name}"].head.copy() for name in ("RightHand", "LeftFoot")]

    (low, foot), (high, same_foot) = pose(), pose(ClipPlay(wave.name, wave.seconds / 2, 1))
    assert high.z > low.z + 0.4 and foot == same_foot


def test_the_quick_way_through_plain_keys_agrees_with_blender(blender, glb):
    from affect_stage.stage.importing.files import opened
    from affect_stage.stage.importing.plain_keys import is_plain
    from affect_stage.stage.importing.sampling import describe, sample

    with opened(glb) as (scene, actions):
        rig = next(one for one in scene.objects if one.type == "ARMATURE")
        described = describe(rig, "")
        assert is_plain(rig)
        (quick,) = sample(rig, described, actions, 24, described.bones)
        rig.constraints.new("LIMIT_SCALE")
        assert not is_plain(rig)
        (stepped,) = sample(rig, described, actions, 24, described.bones)
    assert quick.heads == approx(stepped.heads, abs=1e-4) and quick.turns == approx(stepped.turns, abs=1e-4)


def test_suggest_gives_a_pad_and_a_confidence(command, downloads):
    found = json.loads(command("library", "suggest", downloads / "stroll.bvh", "--json").stdout)
    assert len(found["pad"]) == 3 and 0 <= found["confidence"] <= 1 and found["reasons"]["arousal"]
