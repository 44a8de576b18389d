import time

import numpy as np
import pytest
from pytest import approx

import affect_stage
from affect_stage.clips.labels import Label
from affect_stage.clips.library import Library


@pytest.fixture
def library(chosen, buttons, downloads, tmp_path):
    affect_stage.import_clips(downloads, tmp_path / "library")
    chosen.library = str(tmp_path / "library")
    buttons.reload_library()
    return Library(tmp_path / "library")


@pytest.fixture
def shown(chosen, library):
    shown = chosen.id_data.affect_stage_clips
    shown.rater, shown.active = "me", shown.rows.find("stroll")
    return shown


@pytest.fixture
def tidy(chosen):
    from affect_stage.operators.workbench.upkeep import tidy

    def until_done():
        while tidy():
            pass

    return until_done


def test_a_folder_imports_in_a_second_blender(chosen, buttons, state, downloads, tmp_path):
    from affect_stage.operators.workbench.importing import watch_import

    chosen.library = str(tmp_path / "new")
    buttons.import_clips(directory=str(downloads))
    while watch_import():
        time.sleep(0.1)
    assert state.message == "Imported 2 clips."
    assert chosen.id_data.affect_stage_clips.rows.keys()[:2] == ["Hello_ there", "stroll"]


def test_an_edit_reaches_the_library_and_so_does_its_undo(blender, buttons, shown, library):
    blender.ops.ed.undo_push(message="Before")
    shown.rows["stroll"].pleasure, shown.rows["stroll"].contexts = 0.5, "Walk, step back"
    shown.kind = "mine"
    buttons.pick_clips()
    buttons.copy_label(pad=True)
    blender.ops.ed.undo_push(message="After")
    assert [library.entry(name).label.contexts for name in library.names()] == [("walk", "step_back")] * 2
    assert library.entry("Hello_ there").label == Label((0.5, 0, 0), ("walk", "step_back"), loop=True, labelled_by="me")
    blender.ops.ed.undo()
    assert [library.entry(name).label.contexts for name in library.names()] == [()] * 2
    blender.ops.ed.redo()
    assert library.entry("stroll").label.pad == (0.5, 0, 0)


def test_an_undo_leaves_alone_what_another_blender_changed(blender, shown, library):
    blender.ops.ed.undo_push(message="Before")
    shown.rows["stroll"].arousal = 0.5
    library.relabel("Hello_ there", Label((1, 1, 1)))
    blender.ops.ed.undo_push(message="After")
    blender.ops.ed.undo()
    assert [library.entry(name).label.pad for name in library.names()] == [(1, 1, 1), (0, 0, 0)]


def test_an_edit_keeps_the_parts_that_another_blender_changed_and_a_stray_file_is_no_clip(buttons, shown, library):
    library.relabel("stroll", Label((0.9, 0.1, 0.2), ("run",), loop=True, labelled_by="a colleague"))
    shown.rows["stroll"].body_part = "arms"
    assert library.entry("stroll").label == Label((0.9, 0.1, 0.2), ("run",), "arms", True, "a colleague")
    (library.folder / "clips" / "stroll (conflicted copy).json").write_text("{}")
    (library.folder / "clips" / "Hello_ there.json").write_text("{")
    buttons.reload_library()
    assert [name for name in shown.rows.keys() if "stroll" in name or "Hello" in name] == ["stroll"]  # noqa: SIM118


def test_the_first_edit_of_a_new_clip_can_be_undone(blender, buttons, shown, library):
    blender.ops.ed.undo_push(message="Before the clip was there")
    buttons.mirror_clip()
    shown.rows["stroll_mirror"].arousal = 0.7
    blender.ops.ed.undo_push(message="Labelled")
    blender.ops.ed.undo()
    assert library.entry("stroll_mirror").label.pad == (0, 0, 0)


def test_a_suggestion_stays_marked_until_it_is_accepted(buttons, shown, library):
    buttons.suggest_label()
    suggested = library.entry("stroll").label
    assert suggested.suggested and any(suggested.pad)
    buttons.accept_label()
    label = library.entry("stroll").label
    assert (label.pad, label.suggested, label.labelled_by) == (
        approx(suggested.pad, abs=1e-4),
        False,
        "suggester, accepted by me",
    )


def test_sheets_go_out_come_back_and_merge_and_a_bad_one_changes_nothing(
    buttons, state, shown, library, write, tmp_path
):
    def read(*names):
        buttons.import_labels(directory=str(tmp_path), files=[{"name": name} for name in names])

    shown.kind = "mine"
    buttons.label_as_emotion(emotion="fear")
    buttons.export_labels(filepath=str(tmp_path / "out.csv"))
    header = "clip;pleasure;arousal;dominance\n"
    (
        write(header + "stroll;0,2;1;0\nHello_ there;-1;0;1\n", "a.csv"),
        write(header + "stroll;0,4;1;0\nHello_ there;-1;0;0\n", "b.csv"),
    )
    read("a.csv", "b.csv")
    assert library.entry("stroll").label.pad == approx((0.3, 1, 0)) and shown.rows["stroll"].raters == 2
    write(header + "stroll;0;0;0\nHello_ there;2;0;0\n", "bad.csv")
    with pytest.raises(RuntimeError, match=r"bad\.csv, line 3"):
        read("bad.csv")
    assert library.entry("stroll").label.raters == 2
    read("out.csv")
    assert library.entry("stroll").label.pad == approx((-0.64, 0.6, -0.43))


def test_trim_split_and_mirror_make_new_clips(buttons, shown, library):
    shown.start_s, shown.end_s = 0.2, 0.7
    for button in (buttons.trim_clip, buttons.split_clip, buttons.mirror_clip):
        shown.active = shown.rows.find("stroll")
        button()
    whole = library.entry("stroll").seconds
    lengths = {name: library.entry(name).seconds for name in library.names() if name.startswith("stroll_")}
    assert lengths == approx({"stroll_a": 0.2, "stroll_b": whole - 0.2, "stroll_mirror": whole, "stroll_trim": 0.5})


def test_the_preview_follows_the_list_and_the_sliders_and_leaves_nothing(chosen, buttons, state, shown, belongings):
    from affect_stage.operators.workbench.preview import tick_preview

    before = belongings()
    buttons.preview()
    assert state.preview.playing == "stroll"
    shown.preview, chosen.proxemics.avatar = "MOOD", "man"
    chosen.pleasure = chosen.arousal = chosen.dominance = -0.6
    assert tick_preview() and state.preview.playing == "idle_bored"
    buttons.preview()
    assert belongings() == before


def test_an_edit_to_the_keys_is_saved_and_the_label_is_on_the_action(blender, buttons, shown, library, tidy):
    from affect_stage.stage.actions import all_curves, read_label

    before = library.take("stroll")
    buttons.edit_clip()
    action, scene = blender.data.actions["stroll"], blender.context.scene
    tidy()
    assert np.array_equal(library.take("stroll").turns, before.turns)
    buttons.edit_clip()
    action.name = "Renamed"
    assert len(blender.data.actions) == 1
    curve = next(one for one in all_curves(action) if "Head" in one.data_path and one.array_index == 2)
    for key in curve.keyframe_points:
        key.co.y += 0.4
    scene.affect_stage_clips.rows["stroll"].pleasure = -0.5
    tidy()
    after = library.take("stroll")
    assert np.abs(after.turn("Head") - before.turn("Head")).max() > 0.5 and after.hips == approx(before.hips, abs=0.01)
    assert read_label(action).pad == (-0.5, 0, 0) and "hostile" in action.asset_data.tags


def test_an_action_takes_its_label_to_another_file_and_library(blender, buttons, chosen, shown, library, tidy):
    from affect_stage.stage.actions import play_action
    from affect_stage.stage.people import add_person

    label = Label((-0.5, 0.25, 0.0), ("walk",), "full", True, "Ana, Bo", False, 2, (0.125, 0.0, 0.0))
    library.relabel("stroll", label)
    buttons.share_as_assets()
    tidy()
    chosen.library = str(library.folder.with_name("another"))
    with blender.data.libraries.load(str(library.asset_file("stroll"))) as (found, wanted):
        wanted.actions = found.actions
    rig = blender.context.view_layer.objects.active = add_person("man", blender.context.scene.collection).rig
    play_action(rig, wanted.actions[0])
    buttons.clip_from_action()
    assert Library(library.folder.with_name("another")).entry("stroll").label == label


def test_a_control_rig_is_baked_and_left_as_it_was(blender, buttons, shown, library, belongings):
    from affect_stage.stage.people import add_person

    scene = blender.context.scene
    rig = blender.context.view_layer.objects.active = add_person("man", scene.collection).rig
    reach = rig.pose.bones["mixamorig:LeftForeArm"].constraints.new("IK")
    reach.target, reach.chain_count = scene.objects["Cube"], 2
    for frame, height in ((1, 1.0), (25, 1.9)):
        scene.objects["Cube"].location = 0.35, -0.2, height
        scene.objects["Cube"].keyframe_insert("location", frame=frame)
        rig.pose.bones["mixamorig:Head"].keyframe_insert("rotation_quaternion", frame=frame)
    rig.animation_data.action.name = "Reach up"
    scene.frame_set(7)
    before = belongings()
    buttons.clip_from_action()
    buttons.character_from_rig()
    hand = library.take("Reach up").joints()["LeftHand"]
    assert library.entry("Reach up").seconds == 1 and hand[-1, 2] - hand[0, 2] > 0.7
    assert list(library.cast()) == ["man_own"] and (belongings(), scene.frame_current) == (before, 7)


def test_a_rig_made_a_character_has_its_missing_pictures_named(blender, buttons, state, library):
    from affect_stage.stage.people import add_person

    person = add_person("man", blender.context.scene.collection)
    blender.context.view_layer.objects.active = person.rig
    lost = blender.data.images.new("shirt", 4, 4)
    lost.source, lost.filepath = "FILE", "//textures/shirt.png"
    person.body.data.materials[0].node_tree.nodes.active.image = lost
    buttons.character_from_rig()
    assert list(library.cast()) == ["man_own"] and "shirt.png. Use File > External Data" in state.message


def test_labels_are_tags_in_the_asset_files(blender, buttons, shown, library, tidy):
    mine = blender.data.actions.new("stroll")
    buttons.share_as_assets()
    tidy()
    time.sleep(0.02)
    shown.rows["stroll"].contexts = "walk"
    tidy()
    with blender.data.libraries.load(str(library.asset_file("stroll")), link=True, assets_only=True) as (found, wanted):
        wanted.actions = found.actions
    assert mine.name == wanted.actions[0].name == "stroll"
    assert set(wanted.actions[0].asset_data.tags.keys()) == {"neutral", "walk", "full", "loop"}


def test_what_an_action_does_not_key_stays_as_posed_and_does_not_leak_into_another(blender, buttons, shown, library):
    from affect_stage.stage.people import add_person

    scene = blender.context.scene
    rig = blender.context.view_layer.objects.active = add_person("man", scene.collection).rig
    head, arm = (rig.pose.bones[f"mixamorig:{name}"] for name in ("Head", "LeftForeArm"))
    reach = arm.constraints.new("IK")
    reach.target, reach.chain_count, scene.objects["Cube"].location = scene.objects["Cube"], 2, (0.35, -0.2, 1.9)
    arm["reach"] = 0.0
    switch = reach.driver_add("influence").driver
    switch.type, target = "SUM", switch.variables.new().targets[0]
    target.id, target.data_path = rig, arm.path_from_id() + '["reach"]'
    for name in ("Plain", "Reaching"):
        rig.animation_data.action = None
        for frame in (1, 13):
            rig.pose.bones["mixamorig:Spine"].keyframe_insert("rotation_quaternion", frame=frame)
        rig.animation_data.action.name = name
    arm["reach"], head.rotation_quaternion = 1.0, (0.92, 0, 0.38, 0)
    arm.keyframe_insert('["reach"]', frame=1)
    buttons.clip_from_action(every=True)
    plain, reaching = library.take("Plain"), library.take("Reaching")
    assert reaching.joints()["LeftHand"][0, 2] > plain.joints()["LeftHand"][0, 2] + 0.5
    assert (plain.turn("Head")[0, 0, 0], reaching.turn("Head")[0, 0, 0]) == approx((1, 0.71), abs=0.03)
