import json
from itertools import count

import pytest

import affect_stage
from affect_stage.study.conduct.folder import StudyFolder

PROTOCOL = """
[[step]]
kind = "consent"
text = "Will you?"
[[step]]
kind = "block"
settings = { duration_s = 3, own_body = "none" }
after_each = ["sam"]
[[step.trial]]
scene = "proxemics"
[[step.trial]]
scene = "territory"
[[step.trial]]
scene = "presentation"
settings = { audience = 2 }
"""


class Console:
    def __init__(self, buttons, state):
        self._buttons, self._state, self._frames = buttons, state, count(1)

    def wait(self, seconds):
        for _ in range(round(seconds * 5)):
            self._state.study.frame(next(self._frames) / 5)

    def answer(self, *choices):
        for choice in choices:
            self._state.study.sitting.choose(choice)
            self.wait(0.2)

    def begin_trial(self):
        self.answer(0)
        self.wait(1.2)
        assert self._state.live.run


@pytest.fixture
def console(blender, chosen, buttons, state, write, tmp_path):
    values = blender.context.scene.affect_stage_study
    values.protocol, values.folder, chosen.participant = str(write(PROTOCOL, "mine.toml")), str(tmp_path / "s"), "P1"
    return Console(buttons, state)


def trials(tmp_path):
    (participant,) = StudyFolder(tmp_path / "s").participants()
    return [(one.folder, one.status) for one in participant.journal.attempts if one.folder]


def test_three_scenes_follow_each_other_on_one_display(blender, console, chosen, buttons, state, belongings, tmp_path):
    before = belongings()
    buttons.start_study()
    display = state.study.display
    console.answer(0)
    console.begin_trial()
    chosen.proxemics.duration_s = 99  # The panel's settings do not reach a study.
    blender.context.scene.get("affect_stage_home").affect_stage_study.note = "sneezed"
    buttons.take_note()
    buttons.pause()
    left = state.study.seconds_left
    console.wait(2)
    assert state.study.seconds_left == left and 6 < left[1] < 9
    buttons.pause()
    buttons.repeat_trial()
    console.begin_trial()
    console.wait(7.5)
    assert state.live is None and state.study.sitting.page.figure == "pleasure"
    console.answer(0, 1, 2)
    console.begin_trial()
    assert state.live.last_sample.head.position[:2] == (0, 0)
    buttons.skip_step()
    console.begin_trial()
    assert state.live.display is display
    buttons.finish_trial()
    console.answer(4, 4, 4)
    buttons.stop()
    assert "P1 has finished" in state.message and belongings() == before
    assert trials(tmp_path) == [
        ("trial-01_proxemics", "repeated"),
        ("trial-01_proxemics_attempt-2", "done"),
        ("trial-02_territory", "skipped"),
        ("trial-03_presentation", "done"),
    ]
    for folder in (tmp_path / "s" / "sub-P1").glob("trial-*"):
        assert affect_stage.replay(folder) == [] and (folder / "report.html").exists()
    assert "sneezed" in (tmp_path / "s/sub-P1/trial-01_proxemics/events.csv").read_text("utf-8")
    assert (
        json.loads((tmp_path / "s/sub-P1/trial-01_proxemics_attempt-2/summary.json").read_text("utf-8"))["seconds"] == 3
    )


def test_a_study_stopped_in_a_trial_resumes_there_and_its_id_is_not_given_twice(
    console, buttons, state, belongings, tmp_path
):
    before = belongings()
    buttons.start_study()
    console.answer(0)
    console.begin_trial()
    buttons.stop()
    assert "P1 can be resumed" in state.message and trials(tmp_path) == [("trial-01_proxemics", "interrupted")]
    with pytest.raises(RuntimeError, match="P1 is in use"):
        buttons.start_study()
    buttons.start_study(resume=True)
    assert state.study.sitting.step.trial == 1 and not buttons.start.poll()
    buttons.stop()
    assert belongings() == before
    buttons.remove_participant()
    assert StudyFolder(tmp_path / "s").participants() == []


def test_a_dry_run_and_its_export_go_on_in_a_second_process(blender, console, buttons, state, until, tmp_path):
    from affect_stage.operators.study_data import watch_study_job

    values = blender.context.scene.affect_stage_study
    values.simulated = 1
    with pytest.raises(RuntimeError, match="nobody has taken part"):
        buttons.export_study()
    buttons.dry_run()
    until(lambda: state.study_job is None, watch_study_job)
    assert "Simulated" in (tmp_path / "s_dry_run/report.html").read_text(encoding="utf-8") and not state.is_error
    with pytest.raises(RuntimeError, match="nobody has taken part"):
        buttons.remove_participant()
    next((tmp_path / "s_dry_run").glob("*/trial-02*/session.json")).write_text("{")
    buttons.export_study()
    until(lambda: state.study_job is None, watch_study_job)
    assert state.is_error and "Left out" in state.message and (tmp_path / "s_dry_run/export/export.json").exists()
