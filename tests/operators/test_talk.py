import json
from itertools import count

import pytest

import affect_stage


def test_an_instructor_steers_a_talk(blender, chosen, buttons, state, belongings):
    before, chosen.scene_name, chosen.presentation.audience = belongings(), "presentation", 8
    buttons.start()
    live, frames, choices = state.live, count(), blender.context.window_manager.affect_stage_talk

    def wait(seconds):
        for _ in range(round(seconds * 10)):
            live.frame(1 + next(frames) / 10)

    wait(0.5)
    buttons.turn_slide(by=2)
    buttons.disturb(kind="door")
    choices.who, choices.seats, choices.hold = "seats", "Z1", True
    with pytest.raises(RuntimeError, match="Nobody sits in Z1"):
        buttons.set_audience_mood(mood=(0.7, 0.2, 0))
    choices.who = "all"
    buttons.set_audience_mood(mood=(0.7, 0.2, 0))
    assert state.message == ""
    state.say("The run is silent.")
    buttons.set_audience_mood(mood=(0.7, 0.2, 0.001))
    assert state.message == "The run is silent."
    chosen.presentation.difficulty = 0.9
    wait(1)
    assert chosen.pleasure == pytest.approx(0.7) and live.core.status()["Slide"] == "3 of 6"
    assert chosen.dominance == 0
    buttons.release_audience()
    buttons.conclude()
    wait(10)
    assert live.is_finished and chosen.pleasure < 0.69
    buttons.stop()
    summary = json.loads((live.run.recorder.folder / "summary.json").read_text("utf-8"))
    assert (summary["ended_by"], summary["applause"], summary["slide"]) == ("concluded", "warm", 3)
    assert affect_stage.replay(live.run.recorder.folder) == [] and belongings() == before


def test_rules_are_saved_to_edit_and_a_mistake_in_them_stops_the_start(chosen, buttons, state, tmp_path):
    chosen.scene_name, path = "presentation", tmp_path / "mine.txt"
    buttons.copy_rules(filepath=str(path))
    path.write_text(path.read_text("utf-8").replace("IF quiet", "IF queit"))
    with pytest.raises(RuntimeError, match=r"mine\.txt, line \d+: unknown term 'queit'. Did you mean 'quiet'"):
        buttons.start()
    assert state.live is None
