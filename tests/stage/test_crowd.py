import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import affect_stage
from affect_stage.base.geometry import angle_off
from affect_stage.base.observation import Head, Observation
from affect_stage.scenes.presentation.layout import listeners
from affect_stage.session.core import Core
from affect_stage.session.playback import Playback
from affect_stage.session.recording import Recording
from affect_stage.session.setup import new_setup
from affect_stage.stage.crowd.rota import Rota
from affect_stage.stage.detail import DETAILS


def points(shown, depsgraph=None):
    mesh = (shown.evaluated_get(depsgraph) if depsgraph else shown).data
    own = np.empty(len(mesh.vertices) * 3, np.float32)
    mesh.vertices.foreach_get("co", own)
    return own.reshape(-1, 3)


@pytest.mark.parametrize("together", [1, 6])
@settings(max_examples=10)
@given(st.integers(1, 300), st.sampled_from([45, 60, 72, 90, 120]), st.floats(-60, 60))
def test_the_five_nearest_the_gaze_move_every_frame_and_all_in_view_at_15_hz(together, audience, rate, yaw):
    faces = np.array([one.place for one in listeners(audience)]) + np.array((0, 0, 1.15))
    rota, view = Rota(faces), Head((0.0, 0.0, 1.6), (yaw, 0.0, 0.0))
    groups = [list(range(audience))[first : first + together] for first in range(56, audience, together)]
    for rows in groups if together > 1 else ():
        rota.join(rows)
    off = np.array([angle_off(yaw, 0.0, view.position, face) for face in faces])
    posed = np.zeros((rate, audience), bool)
    for frame in range(rate):
        posed[frame, rota.due(frame / rate, view)] = True
    assert posed[:, off < np.sort(off)[:6][-1] - 1e-6].all()
    for row in np.flatnonzero(off < 60):
        assert np.diff(np.flatnonzero(posed[:, row]), append=rate).max() / rate <= 1 / 15 + 1e-6
    # No frame takes far more than its share.
    assert posed[1:].sum(axis=1).max() <= 7 + 2 * together * (together > 1) + audience / (rate // 15)
    for rows in groups:
        unwatched = [row for row in rows if not posed[:, row].all()]
        assert (posed[:, unwatched] == posed[:, unwatched[:1]]).all()


@pytest.mark.parametrize(("audience", "most_vertices"), [(30, 150_000), (300, 420_000)])
def test_what_is_drawn_is_kept_in_check(blender, audience, most_vertices):
    from affect_stage.stage.theatre import Theatre

    theatre = Theatre(new_setup("presentation", {"audience": audience}))
    assert sum(len(shown.data.vertices) for shown in theatre.crowd.objects) < most_vertices
    assert len(theatre.scene.objects) < audience + 20


def test_on_a_slow_machine_far_listeners_get_lighter_figures_in_the_same_pose(blender):
    from affect_stage.stage.theatre import Theatre

    theatre = Theatre(setup := new_setup("presentation", {"audience": 12}))
    rota, view = theatre.go_live(), Head((0.0, 0.0, 1.6), (180.0, 0.0, 0.0))
    for cue in Core(setup).tick(Observation()).cues:
        theatre.take(cue)
    shown, meshes = [], len(blender.data.meshes)
    for rota.detail in (*DETAILS, DETAILS[0]):
        theatre.show_crowd(0.0, view)
        shown.append([points(one) for one in theatre.crowd.objects])
    counts = [sum(map(len, hall)) for hall in shown]
    assert counts[0] > counts[1] > counts[2] > counts[3] and counts[3] < 0.45 * counts[0] and counts[4] == counts[0]
    nearest = np.argmin([np.hypot.reduce(one.place) for one in theatre.crowd.listeners])
    assert len(shown[3][nearest]) == len(shown[0][nearest]) and len(blender.data.meshes) == meshes
    for full, light in zip(shown[0], shown[3], strict=True):
        assert np.abs(full.max(axis=0) - light.max(axis=0)).max() < 0.03


def triangles(objects):
    """In the hall: where each is, the way that it faces and how its picture lies on it; and which picture that is."""
    found, pictures = [], []
    for shown in dict.fromkeys(objects):
        mesh, seat = shown.data, np.array(shown.matrix_basis)
        corners, uvs = np.empty(len(mesh.loops), np.int32), np.empty(2 * len(mesh.loops), np.float32)
        mesh.loops.foreach_get("vertex_index", corners)
        mesh.uv_layers[0].uv.foreach_get("vector", uvs)
        a, b, c = (points(shown) @ seat[:3, :3].T + seat[:3, 3])[corners.reshape(-1, 3).T]
        facing = np.cross(b - a, c - a) * np.sign(np.linalg.det(seat))
        own_uvs = uvs.reshape(-1, 3, 2).swapaxes(0, 1)
        tied = sum(place[:, 2:] * uv for place, uv in zip((a, b, c), own_uvs, strict=True))
        found.append(np.hstack(((a + b + c) / 3, 100 * facing, own_uvs.mean(axis=0), tied)))
        pictures += [mesh.materials[one.material_index].name.split(".")[0] for one in mesh.polygons]
    return np.concatenate(found), pictures


def test_far_listeners_who_share_a_live_mesh_look_and_move_as_they_do_alone(blender):
    from affect_stage.stage.theatre import Theatre

    setup = new_setup("presentation", {"audience": 70})
    apart, live = Theatre(setup), Theatre(setup)
    for theatre in (apart, live):
        for cue in Core(setup).tick(Observation()).cues:
            theatre.take(cue)
        theatre.show_crowd(0.0, None)
    live.go_live()
    far = [row for row, shown in enumerate(live.crowd.objects) if shown.name.startswith("Far")]
    assert len(far) == 14 and {live.crowd.listeners[row].mirrored for row in far} == {True, False}
    assert len(live.scene.objects) == len(apart.scene.objects) - 11
    for time_s in (2.0, 4.0):
        (one, pictures), (other, same) = (triangles(hall.crowd.objects[row] for row in far) for hall in (apart, live))
        assert np.abs(one - other).max() < 1e-3 and pictures == same
        for theatre in (apart, live):
            theatre.show_crowd(time_s, None)


def test_a_baked_hall_moves_as_the_live_one(blender, visit):
    from affect_stage.stage.theatre import Theatre

    run = visit("poor", scene="presentation", audience=6, talk_s=20, agreeableness=-0.3)
    baked, recording = affect_stage.bake(run.folder), Recording(run.folder)
    live, gaps, travel, before = Theatre(recording.setup), [], [], {}
    for frame, moment in enumerate(Playback(recording).moments(30), 1):
        for cue in moment.cues:
            live.take(cue)
        if frame % 45 == 1:
            live.show_crowd(moment.time_s, None)
            baked.frame_set(frame)
            for listener, shown in zip(live.crowd.listeners, live.crowd.objects, strict=True):
                now = points(shown)
                gaps.append(np.abs(points(baked.objects[listener.name], baked.view_layers[0].depsgraph) - now).mean())
                travel.append(np.abs(now - before.setdefault(listener.name, now)).mean())
    assert np.median(gaps) < 0.002 and np.percentile(gaps, 90) < 0.01 and max(travel) > 0.04


def test_a_talks_video_is_rendered(blender, visit):
    run = visit("good", 0.3, scene="presentation", audience=3)
    assert affect_stage.video(run.folder, camera="observer", height=90).stat().st_size > 2000


def test_the_observer_has_the_speakers_arms_between_the_overlays_corners(blender, visit):
    from affect_stage.stage.cameras import LENSES_MM, Observer, head_matrix

    run = visit("good", 0.1, scene="presentation", audience=1)
    playback = Playback(Recording(run.folder))
    seen_from = head_matrix(Observer(playback.setup.layout).view(playback.moment(0.0), 0.0)).inverted()
    for side in (-0.5, 0.5):
        x, _, z = (np.array(seen_from) @ (side, 0.0, 1.2, 1.0))[:3]
        assert 0.3 < 0.5 + x / -z * LENSES_MM["observer"] / 36 < 0.8
