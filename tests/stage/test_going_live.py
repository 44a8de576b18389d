"""The live stage's short cuts must not show."""

import bpy
import numpy as np
import pytest
from scipy.spatial import cKDTree

from affect_stage.base.intent import ClipPlay, Gaze, Intent, Posture
from affect_stage.base.observation import Head, Observation
from affect_stage.cast.roster import OUTFITS
from affect_stage.clips.builtin import builtin_index
from affect_stage.session.setup import new_setup
from affect_stage.stage.cameras import head_matrix
from affect_stage.stage.character import Character
from affect_stage.stage.own_body.avatar import OwnAvatar
from affect_stage.stage.ownership import scratch_scene
from affect_stage.stage.theatre import NEAR_CLIP_M


@pytest.fixture
def layer():
    bpy.ops.wm.read_factory_settings(use_empty=True)
    return bpy.context.view_layer


def skin(person):
    depsgraph = bpy.context.evaluated_depsgraph_get()
    return np.array([vertex.co for mesh in person.meshes for vertex in mesh.evaluated_get(depsgraph).data.vertices])


def shape_of(mesh):
    mesh.vertices.foreach_get("co", points := np.empty(3 * len(mesh.vertices), np.float32))
    return points.reshape(-1, 3)


def corners(parts):
    """The place and the normal of each corner of each face, in the world."""
    depsgraph, rows = bpy.context.evaluated_depsgraph_get(), []
    for part in (part.evaluated_get(depsgraph) for part in parts if "shadow" not in part.name):
        world, mesh = np.array(part.matrix_world), part.data
        points = np.array([vertex.co for vertex in mesh.vertices])[[loop.vertex_index for loop in mesh.loops]]
        normals = np.array([normal.vector for normal in mesh.corner_normals])
        rows.append(np.hstack((points @ world[:3, :3].T + world[:3, 3], normals @ world[:3, :3].T)))
    return np.concatenate(rows)


def test_a_live_character_looks_as_one_with_shape_keys_does(layer):
    keyed, live = (Character("woman", bpy.context.collection) for _ in range(2))
    live.go_live(layer)
    assert live.person.face.data.shape_keys is None and len(live.person.face.data.vertices) < 900
    faces = [{}, {"jawOpen": 0.4, "mouthSmileLeft": 1.0}, {"eyeBlinkLeft": 0.5, "jawOpen": 0.1}, {}, {}]
    shown = []
    for face, height_m in zip(faces, (1.5, 1.5, 0.0, 2.5, 1.5), strict=True):
        intent = Intent("", 1, 0, 30, (ClipPlay("idle_bored", 0.5, 1.0),), Gaze((0, 2, height_m)), face, Posture())
        for _ in range(2):  # The lids follow a frame later.
            keyed.apply(intent)
            live.apply(intent)
            layer.update()
        shown.append(corners(live.parts)[:, :3])
        wanted = corners(keyed.parts)[:, :3]
        assert len(wanted) == len(shown[-1]) and cKDTree(shown[-1]).query(wanted)[0].max() < 1e-4
    assert np.abs(shown[1] - shown[0]).max() > 0.005 and np.abs(shown[4] - shown[0]).max() < 1e-4


def test_the_cut_between_head_and_neck_does_not_show_and_the_head_leaves_with_the_rest(layer):
    live = Character("man", bpy.context.collection)
    live.go_live(layer)
    live.apply(Intent("", 1, 0, 30, (ClipPlay("idle_bored", 0.5, 1.0),), Gaze((0, 2, 1)), {"jawOpen": 0.2}, Posture()))
    neck, head = corners([live.person.face]), corners(live.parts[-2:-1])
    apart, nearest = cKDTree(head[:, :3]).query(neck[:, :3])
    cosines = (neck[:, 3:] * head[nearest, 3:]).sum(axis=1)[apart < 1e-5]
    assert len(cosines) > 50 and np.degrees(np.arccos(cosines.clip(-1, 1))).max() < 3
    live.vanish()
    assert not any(one.visible_get() for one in bpy.context.scene.objects if one.type == "MESH")


def test_hair_rides_on_the_head_and_a_far_face_leaves_out_only_what_cannot_be_seen(layer):
    near, far = (Character("man", bpy.context.collection) for _ in range(2))
    whole = len(far.person.body.data.vertices)
    for one in (near, far):
        one.go_live(layer)
    assert len(far.person.body.data.vertices) < whole - 900
    gaps = []
    for smile in (0.05, 0.1, 0.8, 0.0):
        intent = Intent("", 0, 0, 0, (), Gaze((0, 2, 1.6)), {"mouthSmileLeft": smile}, Posture())
        for _ in range(2):
            near.apply(intent)
            far.apply(intent, 10.0)
            layer.update()
        gaps.append(np.abs(corners(near.parts)[:, :3] - corners(far.parts)[:, :3]).max())
    assert 1e-4 < max(gaps) < 10.0 * np.radians(0.02)


def test_lids_that_lag_the_eyes_are_under_half_a_pixel_off(layer):
    near, far = (Character("man", bpy.context.collection) for _ in range(2))
    for one in (near, far):
        one.go_live(layer)
    for far_m in (0.5, 3.0, 10.0):
        gaps = []
        for height_m in np.linspace(2.4, 0.4, 25):
            intent = Intent("", 0, 0, 0, (), Gaze((0, 2, height_m)), {}, Posture())
            for _ in range(2):
                near.apply(intent)
                far.apply(intent, far_m)
                layer.update()
            heads = (shape_of(one.parts[-2].data) for one in (near, far))
            gaps.append(np.linalg.norm(np.subtract(*heads), axis=1).max())
        assert max(gaps) < far_m * np.radians(0.02)


def test_whoever_is_away_when_the_stage_goes_live_stays_so_until_called(layer):
    (live := Character("man", bpy.context.collection)).vanish()
    live.go_live(layer)
    assert not any(part.visible_get() for part in live.parts)
    live.vanish(False)
    assert all(part.visible_get() for part in live.parts)


def test_the_own_body_loses_only_what_was_hidden_in_its_head(layer):
    whole, live = (OwnAvatar(new_setup("proxemics", {}), bpy.context.collection, headless=True) for _ in range(2))
    live.go_live()
    for avatar in (whole, live):
        avatar.show(Observation(Head((0, 0, 1.6), (0, -40, 0))), 0.1)
    before, after = skin(whole.figure.person), skin(live.figure.person)
    neck = np.array(whole.figure.rig.evaluated_get(layer.depsgraph).pose.bones["mixamorig:Head"].head)
    seen_before, seen_after = (points[np.linalg.norm(points - neck, axis=1) > 0.001] for points in (before, after))
    assert len(after) < 0.6 * len(before) and np.allclose(seen_before, seen_after, atol=1e-5)


def test_the_live_mix_gives_the_poses_of_the_nla(layer):
    tracked, live = (Character("man", bpy.context.collection) for _ in range(2))
    live.go_live(layer)
    assert live.rig.animation_data is None
    chance, index = np.random.default_rng(3), builtin_index()
    whole, parts = ([clip for clip in index if (clip.body_part == "full") == is_full] for is_full in (True, False))

    def plays(clips, weights):
        chosen = zip(chance.choice(len(clips), len(weights), replace=False), weights, strict=True)
        return tuple(ClipPlay(clips[at].name, chance.uniform(-0.1, clips[at].seconds + 0.1), w) for at, w in chosen)

    for step in range(60):
        clips, layers = plays(whole, chance.dirichlet([1] * (1 + step % 3))), plays(parts, chance.random(step % 4 // 2))
        gaze, posture = Gaze((0, 2, 1.6), *chance.uniform(-20, 20, 3)), Posture(*chance.uniform(-1, 1, 4))
        for one in (tracked, live):
            one.apply(Intent("", 1, 0, 30, clips, gaze, {}, posture, layers, 0.5))
        layer.update()
        wanted, shown = (
            np.array([bone.matrix for bone in one.rig.evaluated_get(layer.depsgraph).pose.bones])
            for one in (tracked, live)
        )
        assert np.abs(shown - wanted).max() < 2e-3


def test_a_character_keeps_its_pose_as_it_goes_live():
    with scratch_scene() as scene:
        live, layer = Character("man", scene.collection), scene.view_layers[0]
        live.apply(Intent("", 0, 0, 0, (ClipPlay("idle_bored", 0.5, 1.0),), Gaze((0, 2, 1.6)), {}, Posture()))
        live.go_live(layer)
        bones = live.rig.evaluated_get(layer.depsgraph).pose.bones
        assert abs(bones["mixamorig:LeftHand"].head.x) < 0.35


@pytest.mark.parametrize("outfit", OUTFITS)
def test_the_own_body_is_left_unposed_only_while_no_headset_would_show_it(layer, outfit):
    setup = new_setup("proxemics", {"own_outfit": outfit})
    always, sparing = (OwnAvatar(setup, bpy.context.collection, headless=True) for _ in range(2))
    chance, place, yaw, spared = np.random.default_rng(2), np.array((0.0, 0.0, 1.6)), 0.0, 0
    for avatar in (always, sparing):
        avatar.go_live()
    for step in range(150):
        place[:2] += chance.normal(0, 0.5 if step % 25 == 0 else 0.03, 2)
        yaw += chance.normal(0, 8)
        head = Head(tuple(place), (yaw, chance.uniform(-20, 20), chance.normal(0, 4)))
        hands = [(*(place[:2] + chance.normal(0, 0.2, 2)), chance.uniform(0.75, 1.0)) for _ in range(2)]
        seen = Observation(head, *hands, teleported=step % 25 == 0)
        always.show(seen, 0.1)
        sparing.show(seen, 0.1, head)
        layer.update()
        wanted, shown = (skin(one.figure.person) * one.figure.rig.scale.x for one in (always, sparing))
        if np.abs(shown - wanted).max() > 1e-5:
            spared += 1
            points = np.concatenate((wanted, shown))
            _, up, back = ((points - place) @ np.array(head_matrix(head).to_3x3())).T
            is_drawn = -back > NEAR_CLIP_M
            assert (np.degrees(np.arctan2(-up, -back))[is_drawn] > 58).all()
    assert 20 < spared < 130
