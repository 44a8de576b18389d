import csv
import json

import pytest

import affect_stage
from affect_stage.sensors.choices import choices_file, load_choices
from affect_stage.sensors.trace import Trace


@pytest.fixture
def sensors(blender, chosen, skeleton_trace, standing):
    sensors = blender.context.window_manager.affect_stage_sensors
    sensors.body, sensors.file = "recording", str(skeleton_trace(lambda _: standing(0.2, 3.0), 1))
    return sensors


def test_a_screen_run_logs_a_sensors_gap_and_goes_on(sensors, chosen, buttons, state, until, belongings):
    before, chosen.display = belongings(), "SCREEN"
    buttons.start()
    live = state.live
    until(lambda: live.run, live.frame)
    assert live.last_sample.head.position == pytest.approx((0.2, -1.91, 1.65), abs=0.05)
    driver = state.sensors.links["recording"].source
    driver.process.kill()
    until(lambda: not live.last_sample.head, live.frame)
    until(lambda: live.last_sample.head and not live.commands, live.frame)
    buttons.stop()
    folder = live.run.recorder.folder
    with (folder / "events.csv").open() as file:
        events = [(row["source"], row["event"]) for row in csv.DictReader(file)]
    assert {("recording", "sensor_fault"), ("recording", "sensor_back"), ("participant", "tracking_lost")} <= set(
        events
    )
    assert json.loads((folder / "session.json").read_text("utf-8"))["input"] == "screen + recording"
    assert "A sensor failed: recording" in (folder / "report.html").read_text(encoding="utf-8")
    assert affect_stage.replay(folder) == [] and belongings() == before
    buttons.connect_sensors()
    until(lambda: driver.process.poll() is not None)


def test_a_recorded_skeleton_is_a_trace(sensors, buttons, state, until, standing):
    from affect_stage.operators.sensors import read_sensors

    buttons.connect_sensors()
    buttons.record_skeleton()
    tape = state.sensors.tape
    until(lambda: tape.seconds > 0.6, read_sensors)
    buttons.record_skeleton()
    first = next(Trace(tape.path).skeletons.frames())
    assert first.people[0].joints == pytest.approx(standing(0.2, 3.0), abs=1e-4)


def test_choices_are_remembered_for_the_computer(sensors):
    sensors.vmc_port = 40_000
    assert (load_choices().body, load_choices().vmc_port) == ("recording", 40_000)


def test_choices_of_a_later_version_are_left_alone(blender, chosen):
    choices_file().parent.mkdir()
    choices_file().write_text('{"format": 2}')
    blender.context.window_manager.affect_stage_sensors.body = "vmc"
    assert choices_file().read_text("utf-8") == '{"format": 2}'


def test_what_cannot_work_says_why(sensors, chosen, buttons):
    sensors.file = "gone.csv"
    with pytest.raises(RuntimeError, match=r"gone\.csv: a recording needs"):
        buttons.start()
    sensors.body, chosen.display = "none", "SCREEN"
    with pytest.raises(RuntimeError, match="needs a sensor"):
        buttons.start()


@pytest.mark.parametrize("scene", ["territory", "eyewitness", "companion"])
def test_the_mirror_hides_the_stage_and_gives_it_back_as_it_was(scene, chosen, buttons, state):
    def shown():
        for _ in range(3):
            state.live.frame()
        layer = state.live.viewport.window.view_layer
        return {one.name for one in layer.objects if one.type == "MESH" and one.visible_get(view_layer=layer)}

    chosen.scene_name = scene
    buttons.start()
    plain = shown()
    buttons.stop()
    getattr(chosen, scene).mirror = True
    buttons.start()
    in_the_room = shown()
    cast = {part.name for one in state.live._theatre.characters.values() for part in one.parts}
    buttons.confirm()
    assert bool(cast & plain) == (scene != "companion"), "Only the dogs come on later."
    assert not cast & in_the_room
    assert shown() == plain


def test_the_mirror_comes_first_and_is_logged(chosen, buttons, state):
    chosen.scene_name, chosen.territory.mirror, chosen.territory.variant = "territory", True, "surrounded"
    buttons.start()
    live = state.live
    for _ in range(3):
        live.frame()
    assert live.run is None and len(live.setup.layout.roles) == 5
    buttons.confirm()
    for _ in range(3):
        live.frame()
    buttons.stop()
    assert ",mirror,for " in (live.run.recorder.folder / "events.csv").read_text("utf-8")
