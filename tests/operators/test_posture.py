import time

import pytest

from affect_stage.coaching.posture import routine
from affect_stage.coaching.posture.model import load_model
from affect_stage.sensors.trace import Trace


@pytest.fixture
def posture(blender, chosen, skeleton_trace, standing, monkeypatch):
    from affect_stage.operators import posture

    monkeypatch.setattr(routine, "READY_S", 0.05)
    monkeypatch.setattr(routine, "HOLD_S", 0.15)
    sensors = blender.context.window_manager.affect_stage_sensors
    sensors.body, sensors.file = "recording", str(skeleton_trace(lambda _: standing(), 1))
    return posture


def test_a_person_is_recorded_and_a_model_trained_on_them(posture, chosen, buttons, until, tmp_path):
    from affect_stage.operators.sensors import read_sensors

    assert not buttons.record_postures.poll()
    with pytest.raises(RuntimeError, match="nobody is recorded"):
        buttons.train_postures()
    buttons.connect_sensors()
    chosen.participant = "p1"
    buttons.record_postures()
    until(lambda: not posture.LESSON.routine, lambda: (read_sensors(), posture.follow_routine()))
    trace = Trace(tmp_path / "recordings" / "postures" / "p1.csv")
    assert len(set(trace.samples[:, -1])) == 9
    buttons.connect_sensors()

    buttons.train_postures()
    job, deadline = posture.LESSON.training, time.monotonic() + 600
    while not job.is_done and time.monotonic() < deadline:
        time.sleep(0.1)
    assert job.progress == 1
    posture.watch_training()
    # The stand-in only ever stood still, and the verdict must show that.
    assert "lowest recall 0%" in posture.LESSON.message
    assert load_model(posture.LESSON.trained).people == ("p1",)


def test_a_routine_that_is_cut_short_saves_nothing(posture, buttons, tmp_path):
    buttons.connect_sensors()
    buttons.record_postures()
    for _ in routine.PROMPTS:
        buttons.skip_posture()
    posture.follow_routine()
    assert "Every posture was skipped" in posture.LESSON.message
    buttons.record_postures()
    buttons.connect_sensors()
    posture.follow_routine()
    assert "disconnected" in posture.LESSON.message and not list(tmp_path.glob("recordings/postures/*"))
