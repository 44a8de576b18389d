"""The add-on on the `bpy` module, which has a window's data but no events. `.ci/xr` drives a real window."""

import gc
import json
import time
import weakref
from pathlib import Path

import pytest
from pytest import approx

import affect_stage


@pytest.fixture
def play(state):
    clock = [1.0]

    def play(seconds):
        for _ in range(round(seconds * 10)):
            clock[0] += 0.1
            state.live.frame(clock[0])
        return state.live.run.recorder.folder

    return play


def status(folder):
    return json.loads((folder / "session.json").read_bytes())["status"]


def test_the_panel_steers_a_run_and_it_all_replays(chosen, buttons, state, play, belongings):
    before = belongings()
    buttons.start()
    play(0.5)
    actor = state.live.core.world.actors[0]
    chosen.pleasure, chosen.arousal, chosen.dominance = -0.6, -0.6, -0.6
    play(1)
    assert (chosen.control, actor.clip) == ("MANUAL", "idle_bored")
    chosen.control, chosen.emotion = "AUTO", "pride"
    chosen.proxemics.profile, chosen.proxemics.neuroticism = "close_friend", 0.75
    buttons.feel()
    folder = play(1)
    assert -0.6 < chosen.pleasure == approx(actor.mood.pleasure, abs=0.006) and chosen.pleasure < -0.4
    assert state.live.core.world.minds.emotions(0)[0][::2] == ("pride", "the operator")
    assert (state.live.core.settings.intimate_m, state.live.core.settings.neuroticism) == (0.28, 0.75)
    buttons.stop()
    assert status(folder) == "complete" and affect_stage.replay(folder) == []
    assert belongings() == before


def test_camera_view_and_what_was_added_in_mid_run_come_home(blender, buttons, play):
    view = next(area for area in blender.context.screen.areas if area.type == "VIEW_3D").spaces.active.region_3d
    view.view_perspective, home = "CAMERA", blender.context.scene
    buttons.start()
    blender.context.window.scene.collection.objects.link(blender.data.objects.new("Mine", None))
    play(0.2)
    buttons.stop()
    assert view.view_perspective == "CAMERA" and "Mine" in home.objects


def test_zones_out_of_order_never_reach_a_run(chosen, buttons, state, play):
    buttons.start()
    chosen.proxemics.intimate_m = 2
    play(0.3)
    assert state.live.core.settings.intimate_m == 0.46
    buttons.stop()
    with pytest.raises(RuntimeError, match="out of order"):
        buttons.start()


def test_asking_for_vr_says_what_is_missing(chosen, buttons, belongings):
    before, chosen.display = belongings(), "VR"
    with pytest.raises(RuntimeError, match=r"has no VR.*Desktop"):
        buttons.start()
    assert belongings() == before


def test_a_run_can_wait_for_the_trigger_without_answering_a_task(chosen, buttons, state, play):
    chosen.wait_for_trigger = True
    buttons.start()
    state.live.frame(1.0)
    assert state.live.run is None
    buttons.confirm()
    play(0.5)
    assert state.live.core.measures()["tasks"] == []


def test_loading_a_file_that_was_saved_in_mid_run(blender, buttons, state, play, belongings, tmp_path):
    blender.data.orphans_purge()
    before = belongings()
    buttons.start()
    folder = play(0.3)
    blender.ops.wm.save_as_mainfile(filepath=str(tmp_path / "mine.blend"))
    blender.ops.wm.open_mainfile(filepath=str(tmp_path / "mine.blend"))
    assert state.live is None and status(folder) == "complete" and belongings() == before


def test_disabling_the_add_on_closes_the_recording(buttons, play, belongings):
    before = belongings()
    buttons.start()
    folder = play(0.3)
    affect_stage.unregister()
    affect_stage.register()
    assert status(folder) == "complete" and belongings() == before


def test_the_settings_are_saved_in_the_blend(blender, chosen, tmp_path):
    chosen.proxemics.avatar, chosen.proxemics.openness, chosen.emotion, chosen.arousal = "man", -0.5, "hate", 0.25
    blender.ops.wm.save_as_mainfile(filepath=str(tmp_path / "mine.blend"))
    blender.ops.wm.read_homefile(use_factory_startup=True)
    blender.ops.wm.open_mainfile(filepath=str(tmp_path / "mine.blend"))
    again = blender.context.scene.affect_stage
    assert (again.proxemics.avatar, again.proxemics.openness, again.emotion) == ("man", -0.5, "hate")
    assert (again.format, again.control, again.arousal) == (1, "MANUAL", 0.25)


def test_everything_has_a_tooltip(chosen, buttons):
    clips = chosen.id_data.affect_stage_clips
    groups = chosen, chosen.proxemics, clips, clips.rows.add()
    fields = [field for group in groups for field in group.bl_rna.properties if field.is_runtime]
    described = [field for field in fields if field.type != "POINTER"]
    described += [getattr(buttons, name).get_rna_type() for name in dir(buttons)]
    assert len(described) > 70 and [item.name for item in described if len(item.description) < 12] == []


def test_a_video_renders_in_the_background_and_can_be_cancelled(chosen, buttons, state):
    from affect_stage.operators.recordings import watch_video

    chosen.proxemics.duration_s = 0.2
    buttons.simulate()
    folder = Path(state.last_recording)
    buttons.video()
    buttons.cancel_video()
    assert not list(folder.glob("*.mp4"))
    buttons.video()
    while not state.video.is_done:
        time.sleep(0.1)
    assert state.video.progress == 1 and watch_video() is None
    assert [path.name for path in folder.glob("*.mp4")] == ["video.mp4"] and not state.is_error


def test_a_slow_machine_sheds_detail_keeps_time_and_says_so(chosen, buttons, state):
    chosen.scene_name = "survival"
    buttons.start()
    live, frozen = state.live, gc.get_freeze_count()
    for frame in range(1, 42):
        live.frame(frame / 10)
    assert live.core.world.time_s == pytest.approx(4.0, abs=0.02) and live.pace.cost.frames_a_second == pytest.approx(
        10
    )
    buttons.stop()
    assert frozen > gc.get_freeze_count() == 0
    folder = live.run.recorder.folder
    steps = [line.split(",")[-1] for line in (folder / "events.csv").read_text().splitlines() if ",detail," in line]
    facts = json.loads((folder / "session.json").read_text())["live"]
    assert steps == ["less by 1", "less by 2", "less by 3"]
    assert facts["seconds_in_less_detail"] == pytest.approx(3.2, abs=0.4) and facts["p99_frame_cost_ms"] > 0


def test_a_stopped_run_is_let_go(chosen, buttons, state, play):
    buttons.start()
    play(0.3)
    run = weakref.ref(state.live)
    buttons.stop()
    gc.collect()
    assert run() is None
