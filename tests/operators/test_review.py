"""On the `bpy` module, which has no keys and does not play. The story `review` in `.ci/xr` has both."""

import pytest
from pytest import approx

import affect_stage


@pytest.fixture
def shown(blender, chosen):
    return blender.context.window_manager.affect_stage_review


def test_a_run_is_tagged_as_it_goes_and_reviewed_afterwards(blender, chosen, buttons, state, shown, belongings):
    from affect_stage.operators.review.playing import tick_review

    before, home, chosen.tag_label_5 = belongings(), blender.context.scene, "Eye contact"
    assert not buttons.tag.poll()
    buttons.start()
    for frame in range(21):
        state.live.frame(1 + frame / 10)
        if frame == 10:
            buttons.tag(key=5)
    shown.comment, folder = "Held well", state.live.run.recorder.folder
    buttons.stop()
    assert affect_stage.list_tags(folder) == [
        {"id": 1, "time_s": approx(1, abs=0.02), "label": "Eye contact", "comment": "Held well"}
    ]
    assert "Held well" in (folder / "report.html").read_text("utf-8")

    buttons.review(camera="observer")
    shown.position = 75
    buttons.tag(key=9)
    assert (shown.label, shown.time) == ("Key 9", "0:01.5")
    shown.time = "never"
    assert state.is_error and shown.time == "0:01.5"
    buttons.jump_to_tag(by=-1)
    assert state.review.moment.time_s == approx(1, abs=0.04) and shown.row == 0
    assert state.review.captions[0].text == "Eye contact: Held well"
    buttons.remove_tag()
    affect_stage.add_tag(folder, 0.5, "From a script")
    tick_review()
    markers = blender.context.window.scene.timeline_markers
    assert [marker.name for marker in markers] == [row.name for row in shown.rows] == ["From a script", "Key 9"]
    buttons.export_tags(filepath=str(folder / "chapters.vtt"))
    assert "Key 9" in (folder / "chapters.vtt").read_text("utf-8")

    view = state.review.viewport.area.spaces.active.region_3d
    view.view_location.z += 5
    moved = view.view_location.copy()
    shown.position = 10
    assert shown.camera == "free" and view.view_location == moved
    shown.camera = "participant"
    assert state.review.viewport.matrix.translation[:] == approx(state.review.moment.view.position, abs=1e-4)
    buttons.close_review()
    assert belongings() == before and blender.context.window.scene == home and home.frame_current == 1
    assert not blender.app.handlers.frame_change_pre and affect_stage.replay(folder) == []


def test_a_review_gives_way_to_a_run_and_stops_at_damage(chosen, buttons, state, shown, belongings, visit):
    from affect_stage.operators.review.playing import tick_review

    before, folder = belongings(), visit("demo", 1).folder
    buttons.review(folder=str(folder))
    buttons.start()
    buttons.stop()
    assert state.review is None and belongings() == before
    *lines, last = (log := folder / "stage.jsonl").read_text("utf-8").splitlines(keepends=True)
    log.write_text("".join(lines).replace('{"tick":60,"intents":[{', '{"tick":60,"intents":[') + last)
    buttons.review(folder=str(folder), time_s=0.66)
    assert tick_review() is None and "stage.jsonl, line" in state.message and belongings() == before
