import affect_stage
from affect_stage.scenes.survival.settings import SurvivalSettings
from affect_stage.study.survival import contest_of


def test_a_run_shows_the_contest_that_the_comparison_counts(visit):
    run = visit("watcher", 60, scene="survival", seed=3)
    assert run.summary["agents"] == contest_of(SurvivalSettings(duration_s=60), 3)
    assert {"forage", "shelter"} <= set(run.details("state")) and run.details("storm")[0] == "comes"
    assert max(one["seconds_alive"] for one in run.summary["agents"].values()) == 60
    assert affect_stage.replay(run.folder) == []
    fled_s = next(
        row["time_s"] for row in run.rows("events.csv") if (row["source"], row["detail"]) == ("emotional", "shelter")
    )
    assert "The storm is" in " ".join(affect_stage.why(run.folder, "emotional", float(fled_s) + 0.6)["sentences"])


def test_the_margin_is_what_keeps_emotions_from_dithering():
    held, loose = (affect_stage.compare_survival(5, changes)["measures"]["dithers"] for changes in ({}, {"margin": 0}))
    assert held["emotional"] < 1 and loose["emotional"] > 3 * max(held["emotional"], 0.5)
    assert held["interval_95"][0] < held["difference"] < held["interval_95"][1]
