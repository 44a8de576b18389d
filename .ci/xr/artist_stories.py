"""What a technical artist does: clips, characters and posture models."""

from pathlib import Path

import bpy
import lab
from lab import actor, closed, panel, press, state, until, wait


def lessons():
    """On a flat screen, number keys change a witness's trait, and the survival scene plays."""
    panel().scene_name = "territory"
    yield from lab.show_only("AFFECT_STAGE_PT_backing_off")
    yield from wait(1)
    lab.picture("panel-backing-off")
    panel().scene_name = "eyewitness"
    yield from lab.show_only("AFFECT_STAGE_PT_story")
    folder = yield from lab.start("DESKTOP")
    world = state().live.core.world
    for beat in ("change", "ben", "kinder"):
        yield from until(lambda beat=beat: beat in world.menu and state().live.chooser.open_s > 1, "the menu")
        lab.picture(f"lessons-{beat}")
        lab.xdotool("mousemove", 400, 600, "key", 1 + world.menu.index(beat))
    yield from until(lambda: world.minds.emotions(1) and world.minds.emotions(1)[0].name == "happy_for", "a kind Ben")
    press("stop")
    assert len(closed(folder)["choices"]) == 3 and lab.module().list_tags(folder) == []
    panel().scene_name, panel().survival.duration_s = "survival", 20
    folder = yield from lab.start("DESKTOP")
    yield from until(lambda: state().live.is_finished, "the end")
    lab.picture("lessons-survival")
    press("stop")
    assert closed(folder)["agents"]["emotional"]["meals"] > 0


def retraining():
    """A person is recorded, a second Blender trains on them, and a talk is judged with that model."""
    panel().scene_name, panel().recordings_folder = "presentation", str(Path("recordings").resolve())
    yield from lab.show_only("AFFECT_STAGE_PT_posture")
    routine, lesson = lab.module(".coaching.posture.routine"), lab.module(".operators.posture").LESSON
    routine.READY_S, routine.HOLD_S, panel().participant = 0.5, 1.5, "P1"
    lab.sensors().body, lab.sensors().file = "recording", "kinectron_demo.csv"
    press("connect_sensors")
    yield from until(lambda: state().sensors.fusion.track.person, "a body")
    press("record_postures")
    yield from wait(3)
    lab.picture("retraining-prompt")
    yield from until(lambda: not lesson.routine, "the routine")
    press("train_postures")
    yield from until(lambda: not lesson.training, "the training", 600)
    assert lesson.trained, lesson.message
    press("use_posture_model")
    yield from wait(1)
    lab.picture("retraining-done")
    folder = yield from lab.start("DESKTOP")
    yield from until(lambda: state().live.core.world.time_s > 3, "some talk")
    press("stop")
    assert closed(folder)["posture_from"] == "body" and panel().presentation.posture_model == lesson.trained


def workbench():
    """From a folder of downloads to a labelled clip that plays in the scene, by the panel's buttons alone."""
    yield from lab.open_sidebar("Affect Clips")
    before, shown = lab.belongings(), lab.window().scene.affect_stage_clips
    panel().library, shown.rater, shown.characters = str(Path("library").resolve()), "AB", True
    yield from until(lambda: len(shown.rows), "the list to fill")
    press("import_clips", directory=str(Path("downloads").resolve()))
    yield from until(lambda: state().importing is None, "the import")
    assert "mesh2motion_fox_dog" in state().message and "khronos_cesium_man" in state().message, state().message
    assert lab.belongings() == before
    yield from wait(1)
    lab.picture("workbench-imported")

    state().say("")
    shown.active = shown.rows.find("79_72")
    press("preview")
    press("suggest_label")
    assert shown.rows[shown.active].suggested, state().message
    state().say("")
    yield from lab.scroll_sidebar(7)
    lab.picture("workbench-suggested")
    press("accept_label")
    row = shown.rows[shown.active]
    row.contexts, row.pleasure, row.arousal, row.dominance = "idle", -0.7, -0.6, -0.7
    with lab.in_view():
        bpy.ops.ed.undo_push(message="Labelled")
        row.contexts = "talk"
        bpy.ops.ed.undo_push(message="A slip")
    with bpy.context.temp_override(window=lab.window()):
        bpy.ops.ed.undo()
    yield from wait(1)
    shown = panel().id_data.affect_stage_clips
    assert shown.rows["79_72"].contexts == "idle" and state().preview

    shown.preview, shown.cube, panel().proxemics.avatar = "MOOD", True, "older_man"
    for step in range(11):
        panel().pleasure, panel().arousal, panel().dominance = (
            0.6 - 0.13 * step,
            0.6 - 0.012 * step**2,
            0.5 - 0.12 * step,
        )
        yield from wait(0.4)
    yield from until(lambda: state().preview.playing == "79_72", "the labelled clip")
    yield from wait(2)
    lab.picture("workbench-mood")

    panel().proxemics.avatar = "khronos_cesium_man"
    folder = yield from lab.start("DESKTOP")
    yield from until(lambda: actor().clip == "79_72", "the labelled clip in a run")
    press("stop")
    closed(folder)
    assert lab.belongings() == before

    press("share_as_assets")
    yield from until(lambda: len(list(Path("library/assets").glob("[!u]*.blend"))) == 5, "the asset files")
    stored = Path("library/clips/79_72.npz").read_bytes()
    press("edit_clip")
    yield from wait(2)
    lab.module(".stage.actions").all_curves(bpy.data.actions["79_72"])[0].keyframe_points[5].co.y += 0.1
    yield from until(lambda: Path("library/clips/79_72.npz").read_bytes() != stored, "the edit to be saved")
    lab.picture("workbench-edit")
