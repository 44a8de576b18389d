"""The live stage's short cuts must not show."""

import bpy
import numpy as np
import pytest

from affect_stage.base.intent import ClipPlay, Gaze, Intent, Posture
from affect_stage.base.observation import Head, Observation
from affect_stage.session.setup import new_setup
from affect_stage.stage.character import Character
from affect_stage.stage.own_body.avatar import OwnAvatar


@pytest.fixture
def layer():
    bpy.ops.wm.read_factory_settings(use_empty=True)
    return bpy.context.view_layer


def skin(person):
    depsgraph = bpy.context.evaluated_depsgraph_get()
    return np.array([vertex.co for mesh in person.meshes for vertex in mesh.evaluated_get(depsgraph).data.vertices])


def test_a_live_character_looks_as_one_with_shape_keys_does(layer):
    keyed, live = (Character("woman", bpy.context.collection) for _ in range(2))
    live.go_live(layer)
    assert live.person.face.data.shape_keys is None
    faces = [{}, {"jawOpen": 0.4, "mouthSmileLeft": 1.0}, {"eyeBlinkLeft": 0.5, "jawOpen": 0.1}, {}, {}]
    shown = []
    for face, height_m in zip(faces, (1.5, 1.5, 0.0, 2.5, 1.5), strict=True):
        intent = Intent("", 0, 0, 0, (ClipPlay("idle_neutral", 0.5, 1.0),), Gaze((0, 2, height_m)), face, Posture())
        for _ in range(2):  # The lids follow a frame later.
            keyed.apply(intent)
            live.apply(intent)
            layer.update()
        shown.append(skin(live.person))
        assert np.abs(shown[-1] - skin(keyed.person)).max() < 1e-4
    assert np.abs(shown[1] - shown[0]).max() > 0.005 and np.abs(shown[4] - shown[0]).max() < 1e-4


def test_the_own_body_loses_only_what_was_hidden_in_its_head(layer):
    whole, live = (OwnAvatar(new_setup("proxemics", {}), bpy.context.collection, headless=True) for _ in range(2))
    live.go_live()
    for avatar in (whole, live):
        avatar.show(Observation(Head((0, 0, 1.6), (0, -40, 0))), 0.1)
    before, after = skin(whole.figure.person), skin(live.figure.person)
    neck = np.array(whole.figure.rig.evaluated_get(layer.depsgraph).pose.bones["mixamorig:Head"].head)
    seen_before, seen_after = (points[np.linalg.norm(points - neck, axis=1) > 0.001] for points in (before, after))
    assert len(after) < 0.6 * len(before) and np.allclose(seen_before, seen_after, atol=1e-5)
