import math

import pytest
from pytest import approx

import affect_stage
from affect_stage import InputError
from affect_stage.base.intent import ClipPlay, Gaze, Intent, Posture, RingsCue
from affect_stage.behaviour.face import expression
from affect_stage.cast.roster import ROSTER
from affect_stage.emotion_model.emotions import load_emotion_table
from affect_stage.session.setup import new_setup
from affect_stage.stage.theatre import Theatre


def shown(theatre, name, target=(0, -3, 1.6), face=None):
    plays = (ClipPlay("idle_neutral", 0, 1),)
    theatre.show([Intent(name, 0, 0, 180, plays, Gaze(target), face or {}, Posture())], None, 0)
    layer = theatre.scene.view_layers[0]
    layer.update()
    return layer.depsgraph


@pytest.mark.parametrize("name", ROSTER)
def test_a_person_stands_on_the_floor_with_eyes_on_their_mark_and_a_face_that_moves(name, blender):
    from mathutils import Vector

    theatre = Theatre(new_setup("proxemics", {"avatar": name}))
    person, target = theatre.characters[name].person, Vector((0.6, -2, 1.3))

    def points(mesh, depsgraph):
        return [vertex.co.copy() for vertex in mesh.evaluated_get(depsgraph).data.vertices]

    depsgraph = shown(theatre, name, target)
    heights = [point.z for mesh in person.meshes for point in points(mesh, depsgraph)]
    assert min(heights) == approx(0, abs=0.01) and max(heights) == approx(ROSTER[name].height_m, abs=0.06)
    bones = person.rig.evaluated_get(depsgraph).pose.bones
    assert {"mixamorig:Hips", "mixamorig:LeftHandPinky3"} <= set(bones.keys()) and len(bones) == 52 + 2
    eye = bones["mixamorig:LeftEye"]
    assert math.degrees((eye.tail - eye.head).angle(target - eye.head)) < 1
    assert eye.head.z == approx(ROSTER[name].eye_height_m, abs=0.03)
    still, table = points(person.face, depsgraph), load_emotion_table("")
    for emotion in table.kinds:
        face = expression(affect_stage.Mood(0, 0, 0), [affect_stage.Emotion(emotion, 1, "")], table)
        moved = points(person.face, shown(theatre, name, target, face))
        assert 0.002 < max((after - before).length for before, after in zip(still, moved, strict=True)) < 0.03


def test_a_theatre_takes_away_all_that_it_brought(belongings):
    before = belongings()
    theatre = Theatre(new_setup("proxemics", {}))
    theatre.take(RingsCue("woman", (0.5, 1, 2, 4)))
    assert max(theatre.scene.objects["Zone rings"].dimensions) == approx(8, abs=0.15)
    theatre.remove()
    assert belongings() == before


def test_a_users_file_can_be_the_set(blender, belongings, tmp_path, write):
    blender.data.objects["Cube"].name = "My lab"
    blender.data.objects["Light"].hide_set(True)
    blender.ops.wm.save_as_mainfile(filepath=str(tmp_path / "lab.blend"), copy=True)
    blender.ops.wm.read_factory_settings()
    before = belongings()
    theatre = Theatre(new_setup("proxemics", {"set_file": tmp_path / "lab.blend"}))
    assert "My lab" in theatre.scene.objects and not {"Town", "Light"} & set(theatre.scene.objects.keys())
    theatre.remove()
    with pytest.raises(InputError, match=r"notes\.blend: cannot be read as a set"):
        Theatre(new_setup("proxemics", {"set_file": write("words", "notes.blend")}))
    assert belongings() == before


def test_a_baked_file_scrubs_with_no_add_on(blender, command, visit, tmp_path):
    run = visit("attacker", 10, start_distance_m=2)
    assert command("bake", run.folder, "--out", "take.blend").returncode == 0
    assert command("bake", run.folder, "--out", "take.blend").returncode == 2
    blender.ops.wm.open_mainfile(filepath=str(tmp_path / "take.blend"))
    scene, rows = blender.context.scene, run.rows("avatars.csv")
    rig = scene.objects["woman"]
    assert "Cube" not in blender.data.objects
    assert {"run", "Posture and gaze"} <= set(rig.animation_data.nla_tracks.keys())
    assert "hit: right_hand" in scene.timeline_markers and blender.data.sounds[0].packed_file
    body = scene.objects["Participant"]
    assert (body.matrix_world @ body.pose.bones[0].head).y == approx(-2, abs=0.2)
    for frame in (scene.frame_end, 1, scene.frame_end - 20):
        scene.frame_set(frame)
        assert rig.location[:2] == approx([float(rows[frame - 1][axis]) for axis in "xy"], abs=0.002)


def test_avatars_walk_round_a_users_own_set(blender, belongings, tmp_path, visit):
    cube = blender.data.objects["Cube"]
    cube.location, cube.scale = (0.3, 3.5, 0.4), (1.2, 0.5, 0.4)
    blender.ops.mesh.primitive_plane_add(size=30)
    blender.ops.wm.save_as_mainfile(filepath=str(tmp_path / "lab.blend"), copy=True)
    before = belongings()
    run = visit(seconds=15, scene="territory", set_file=tmp_path / "lab.blend")
    beside = [float(row["x"]) for row in run.rows("avatars.csv") if 3.0 < float(row["y"]) < 4.0]
    assert min(abs(x - 0.3) for x in beside) > 1.45 and run.summary["min_distance_m"] == approx(0.9, abs=0.05)
    assert belongings() == before
    (tmp_path / "lab.blend").unlink()
    assert affect_stage.replay(run.folder) == []
