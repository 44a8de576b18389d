import math

import bpy
import numpy as np
import pytest

from affect_stage.base.errors import InputError
from affect_stage.base.intent import ClipPlay, Gaze, Intent, Posture
from affect_stage.clips.builtin import builtin_index
from affect_stage.clips.store import load_clips, stored_clips
from affect_stage.clips.take import FPS
from affect_stage.stage.actions import LABEL, add_action, read_label
from affect_stage.stage.clip_player import ClipPlayer
from affect_stage.stage.people import add_person

CLIPS = [clip for clip in builtin_index() if clip.name in stored_clips("woman")]
AHEAD = Gaze((0.0, 0.0, 0.0))
UPRIGHT = Posture()


@pytest.fixture
def rig():
    bpy.ops.wm.read_factory_settings(use_empty=True)
    person = add_person("woman", bpy.context.scene.collection)
    bpy.data.batch_remove(person.meshes)
    return person.rig


@pytest.fixture
def actions(rig):
    solved = load_clips("woman", [clip.name for clip in CLIPS])
    return {clip.name: add_action(clip, solved[clip.name], rig) for clip in CLIPS}


@pytest.fixture
def player(rig, actions):
    return ClipPlayer(rig, actions)


def intent(*plays, gaze=AHEAD, posture=UPRIGHT):
    return Intent("", 0.0, 0.0, 0.0, tuple(ClipPlay(*play) for play in plays), gaze, {}, posture)


def joints(rig):
    bpy.context.view_layer.update()
    return np.array([bone.tail for bone in rig.pose.bones])


def bone(rig, name):
    bpy.context.view_layer.update()
    return rig.pose.bones[f"mixamorig:{name}"]


def facing(rig, name):
    """Degrees to the left and upwards."""
    posed = bone(rig, name)
    x, y, z = -(posed.matrix @ posed.bone.matrix_local.inverted()).to_3x3().col[1]
    return np.degrees((math.atan2(x, -y), math.asin(z)))


def test_labels_come_back_from_a_saved_file(actions, tmp_path):
    for action in actions.values():
        action.use_fake_user = True
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "clips.blend"))
    bpy.ops.wm.open_mainfile(filepath=str(tmp_path / "clips.blend"))
    assert {read_label(action) for action in bpy.data.actions} == set(CLIPS)


@pytest.mark.parametrize(("label", "advice"), [("{", "damaged"), (3, "damaged"), ('{"version": 99}', "newer")])
def test_a_bad_label_names_its_action(label, advice):
    action = bpy.data.actions.new("mine")
    assert read_label(action) is None
    action[LABEL] = label
    with pytest.raises(InputError, match=f"'mine.*{advice}"):
        read_label(action)


def test_a_clip_plays_as_its_action_does_on_its_own(rig, actions, player):
    player.apply(intent(("run", 12 / FPS, 1.0)))
    played = joints(rig)
    rig.animation_data.use_nla = False
    rig.animation_data.action = actions["run"]
    if bpy.app.version >= (4, 4):
        rig.animation_data.action_slot = actions["run"].slots[0]
    bpy.context.scene.frame_set(13)
    assert joints(rig) == pytest.approx(played, abs=1e-4)


def test_any_number_of_clips_mix_by_weight_in_any_order(rig, player):
    plays = [("walk", 0.3, 0.2), ("idle_anxious", 2.0, 0.5), ("talk_stern", 1.0, 0.3)]
    mean = np.zeros(4)
    for name, time, weight in plays:
        player.apply(intent((name, time, 1.0)))
        mean += weight * np.array(bone(rig, "RightHandMiddle1").rotation_quaternion)
    for order in (plays, plays[::-1], [("run", 0.0, 0.0), *plays]):
        player.apply(intent(*order))
        assert list(bone(rig, "RightHandMiddle1").rotation_quaternion) == pytest.approx(mean, abs=1e-5)
    assert sum(not track.mute for track in rig.animation_data.nla_tracks) == len(plays) + 1


def test_the_pose_depends_on_neither_the_past_nor_the_scene_frame(rig, player):
    player.apply(intent(("idle_bored", 3.0, 1.0)))
    first = joints(rig)
    player.apply(intent(("run", 0.1, 0.5), ("idle_bored", 1.0, 0.5), posture=Posture(5.0, 1.0, 5.0, 1.0)))
    assert np.abs(joints(rig) - first).max() > 0.1
    bpy.context.scene.frame_set(5000)
    player.apply(intent(("idle_bored", 3.0, 1.0)))
    assert joints(rig) == pytest.approx(first, abs=3e-4)


def test_gaze_adds_its_angles_and_posture_leaves_them(rig, player):
    play = ("idle_neutral", 0.0, 1.0)
    player.apply(intent(play))
    head, chest, neck = facing(rig, "Head"), facing(rig, "Spine2"), bone(rig, "Neck").head.copy()
    player.apply(intent(play, gaze=AHEAD._replace(head_yaw_deg=35.0, head_pitch_deg=10.0, chest_yaw_deg=15.0)))
    assert facing(rig, "Head") - head == pytest.approx((50.0, 10.0), abs=3.0)
    assert facing(rig, "Spine2") - chest == pytest.approx((15.0, 0.0), abs=1.0)
    player.apply(intent(play, posture=Posture(lean_deg=8.0, chest=-0.5, chin_deg=5.0)))
    assert facing(rig, "Head") - head == pytest.approx((0.0, 5.0), abs=1.0)
    assert bone(rig, "Neck").head.y < neck.y - 0.04


def test_a_hand_on_the_hip_stays_there_while_the_shoulders_move(rig, player):
    play = ("idle_relaxed", 1.0, 1.0)
    player.apply(intent(play))
    hand, shoulder = bone(rig, "LeftHand").tail.copy(), bone(rig, "LeftArm").head.copy()
    player.apply(intent(play, gaze=AHEAD._replace(chest_yaw_deg=-18.0), posture=Posture(4.0, -0.4, 0.0, 0.5)))
    assert (bone(rig, "LeftArm").head - shoulder).length > 0.06
    assert (bone(rig, "LeftHand").tail - hand).length < 0.025


def test_a_bake_shows_what_was_played(rig, player):
    intents = []
    for frame in range(90):
        time, walking = frame / 24, min(max(1.6 * math.cos(frame / 12) + 0.3, 0.0), 1.0)
        plays = [("idle_hostile", time, 1.0 - walking), ("walk", time % 1.2, walking)]
        gaze = AHEAD._replace(head_yaw_deg=30.0 * math.sin(time), chest_yaw_deg=10.0 * math.sin(2.0 * time))
        intents.append(intent(*(play for play in plays if play[2]), gaze=gaze, posture=Posture(time, 0.3, 2.0, -0.2)))
    live = []
    for each in intents:
        player.apply(each)
        live.append(joints(rig))
    player.bake(intents, 24.0)
    assert [len(track.strips) for track in rig.animation_data.nla_tracks] == [2, 2, 1]
    for frame in reversed(range(len(intents))):
        bpy.context.scene.frame_set(frame + 1)
        assert joints(rig) == pytest.approx(live[frame], abs=0.001), frame
    player.apply(intents[40])
    assert joints(rig) == pytest.approx(live[40], abs=0.001)


def test_an_unknown_clip_suggests_the_nearest(player):
    with pytest.raises(InputError, match="idle_bored"):
        player.apply(intent(("idle_bord", 0.0, 1.0)))
