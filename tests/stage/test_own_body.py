"""The participant's avatar, measured on the rig as Blender evaluates it."""

import math

import bpy  # noqa: F401 - It brings mathutils.
import numpy as np
import pytest
from mathutils import Vector

from affect_stage.base.joints import JOINT
from affect_stage.base.observation import Head, Observation
from affect_stage.sensors.frames import BodyFrame, person
from affect_stage.sensors.fusion import Fusion
from affect_stage.session.setup import new_setup
from affect_stage.stage.own_body.avatar import OwnAvatar
from affect_stage.stage.own_body.mirror import MirrorRoom

SETUP = new_setup("territory", {})
AHEAD = (0.0, 0.0, 0.0)


@pytest.fixture
def avatar(blender):
    return OwnAvatar(SETUP, blender.context.scene.collection, headless=False)


@pytest.fixture
def show(blender, avatar):
    def show(observation, figure=avatar.figure):
        avatar.show(observation, 1 / 90)
        blender.context.view_layer.update()
        return {name: figure.rig.matrix_world @ bone.matrix for name, bone in figure.bones.items()}

    return show


@pytest.mark.parametrize("eyes_m", [1.3, 1.9])
def test_it_is_scaled_to_the_eyes_and_stands_on_the_floor(show, eyes_m):
    at = show(Observation(Head((1.0, 2.0, eyes_m), (90.0, 0.0, 0.0))))
    eyes = (at["LeftEye"].translation + at["RightEye"].translation) / 2
    assert eyes[:] == pytest.approx((1.0, 2.0, eyes_m), abs=0.02)
    assert 0.0 < at["LeftToeBase"].translation.z < 0.03 * eyes_m and at["LeftHand"].translation.y < 1.9


def test_a_crouch_bends_the_knees_and_shrinks_nobody(show, avatar):
    for tick in range(360):
        at = show(Observation(Head((0.0, 0.0, 1.6 - 0.5 * min(1, max(0, tick - 180) / 90)), AHEAD)))
    assert avatar.pose.scale * avatar.figure.body.head_of("LeftEye")[2] == pytest.approx(1.6, abs=0.01)
    assert 0.0 < at["LeftToeBase"].translation.z < 0.05
    assert at["LeftLeg"].translation.y > at["LeftFoot"].translation.y + 0.1


def test_hands_hold_the_controllers_and_turn_with_them(show):
    held = Observation(Head((0.0, 0.0, 1.6), AHEAD), (-0.3, 0.3, 1.2), (0.2, 0.35, 1.4), grips=((0.0, 90.0, 0.0),) * 2)
    at = show(held)
    for side, grip in (("Left", held.left), ("Right", held.right)):
        assert at[f"{side}Hand"].translation[:] == pytest.approx(np.subtract(grip, (0.0, 0.07, 0.0)), abs=0.01)
        assert at[f"{side}HandIndex1"].translation.z > at[f"{side}HandPinky1"].translation.z + 0.04


def test_feet_step_and_do_not_slide_under_a_walking_head(show):
    feet = np.array(
        [show(Observation(Head((0.0, 0.6 * tick / 90, 1.6), AHEAD)))["LeftFoot"].translation for tick in range(270)]
    )
    planted = feet[:, 2] < feet[0, 2] + 0.001
    assert feet[-1, 1] > 1.4 and 0.3 < planted.mean() < 0.8
    assert np.abs(np.diff(feet[:, 1])[planted[1:] & planted[:-1]]).max() < 0.003


def test_a_tracker_lifts_its_foot(show):
    at = show(Observation(Head((0.0, 0.0, 1.6), AHEAD), trackers=(None, (-0.1, 0.2, 0.35), (0.1, -0.1, 0.08))))
    assert at["LeftFoot"].translation[:] == pytest.approx((-0.1, 0.2, 0.35), abs=0.01)


def test_limbs_follow_a_skeleton_all_the_way_round_and_never_flip(show, standing):
    fusion, before = Fusion(), None
    for tick in range(360):
        sin, cos = math.sin(math.tau * tick / 360), math.cos(math.tau * tick / 360)
        # The elbow shakes about straight, as a sensor's does, so it seems to bend either way.
        elbow, wrist = (0.08, 0.25 * sin, -0.25 * cos), (0.08 + 0.06 * (-1) ** (tick // 9), 0.25 * sin, -0.25 * cos)
        fusion.take(BodyFrame(tick / 90, (person(1, standing(ElbowRight=elbow, WristRight=wrist)),), (0, 1, 0, 1)))
        at = show(seen := fusion.merge(Observation(), tick / 90))
        tracked = Vector(seen.body[JOINT["ElbowRight"]]) - Vector(seen.body[JOINT["ShoulderRight"]])
        assert tracked.angle(at["RightForeArm"].translation - at["RightArm"].translation) < math.radians(4)
        for bone in ("RightArm", "RightForeArm") if before else ():
            assert abs(at[bone].to_quaternion().dot(before[bone].to_quaternion())) > math.cos(math.radians(15 / 2))
        before = at


def test_its_bulk_follows_stretched_arms_and_a_skeleton(show, avatar, standing):
    fusion = Fusion()
    fusion.take(BodyFrame(0.0, (person(1, standing(ElbowRight=(0.25, 0.0, 0.0))),), (0, 1, 0, 1)))
    reaching = Observation(Head((0.0, 0.0, 1.6), AHEAD), (-0.3, 1.0, 1.3), (1.0, 0.2, 1.3))
    for seen in (reaching, fusion.merge(Observation(), 0.0)._replace(teleported=True)):
        at = show(seen)
        for bone in ("LeftHand", "RightHand", "RightForeArm", "LeftFoot"):
            assert min((place - at[bone].translation).length for place, _ in avatar.poser.bulk()) < 0.001


def test_the_mirror_reflects_and_then_gives_the_stage_back(blender, avatar, show):
    room = MirrorRoom(SETUP, blender.context.scene.collection, avatar)
    seen = Observation(Head((0.3, 0.0, 1.6), AHEAD), right=(0.6, 0.3, 1.5))
    x, y, z = show(seen)["RightHand"].translation
    room.show()
    assert show(seen, room._reflection)["RightHand"].translation[:] == pytest.approx((x, 2.5 - y, z), abs=0.001)
    assert blender.data.objects["Cube"].hide_viewport
    room.leave()
    assert not blender.data.objects["Cube"].hide_viewport and room._reflection.person.body.hide_viewport
