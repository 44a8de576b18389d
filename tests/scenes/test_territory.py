import math
from functools import partial
from itertools import combinations, groupby

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import affect_stage
from affect_stage.base.observation import Command, Head, Observation
from affect_stage.behaviour.encounter import State
from affect_stage.scenes.territory.layout import obstacles
from affect_stage.session.core import Core
from affect_stage.session.setup import new_setup

STILL = Observation(Head((0.0, 0.0, 1.6), (0.0, 0.0, 0.0)))


@pytest.fixture
def territory(visit):
    return partial(visit, scene="territory")


@pytest.mark.parametrize(
    ("variant", "octant", "count"), [("hostile", "hostile", 1), ("relaxed", "relaxed", 1), ("surrounded", "hostile", 5)]
)
def test_the_mood_deepens_in_its_octant_as_the_distance_falls(territory, variant, octant, count):
    run = territory(seconds=16, variant=variant)
    assert set(run.column("octant")) == {octant} and len(set(run.column("avatar"))) == count
    rows = [row for row in run.rows("avatars.csv") if row["avatar"] == "man"]
    distances = [math.hypot(float(row["x"]), float(row["y"])) for row in rows]
    depths = [math.hypot(*(float(row[axis]) for axis in ("pleasure", "arousal", "dominance"))) for row in rows]
    assert np.corrcoef(distances, depths)[0, 1] < -0.99 and depths[-1] > 2.4 * depths[0]
    assert {"hostile": "threaten", "relaxed": "greet_warm"}[octant] in run.column("clip")
    assert affect_stage.replay(run.folder) == []


def test_the_surrounded_have_someone_on_every_side(territory):
    last = territory(seconds=16, variant="surrounded").rows("avatars.csv")[-5:]
    sides = sorted(math.degrees(math.atan2(float(row["y"]), float(row["x"]))) for row in last)
    assert np.diff([*sides, sides[0] + 360]).max() < 90


@pytest.mark.parametrize(("speed", "stop"), [(0.6, 0.6), (1.8, 1.5)])
def test_speed_and_stopping_distance_are_as_set(territory, speed, stop):
    run = territory(seconds=19, speed_m_s=speed, stop_distance_m=stop)
    walked = [float(y) for y in run.column("y")]
    seconds = sum(3.0 < y < 6.0 for y in walked) / 30
    assert 3.0 / seconds == pytest.approx(speed, rel=0.06)
    assert run.summary["min_distance_m"] == pytest.approx(stop, abs=0.05)
    assert ("threaten" in run.column("clip")) == (stop > 0.8)  # A fist would reach into the participant's head.


def test_every_state_is_reached_and_two_avatars_take_turns(territory):
    pair = territory(target="avatar")
    assert set(pair.details("state") + territory(seconds=4, count=2).details("state")) == set(State)
    rows = pair.rows("avatars.csv")
    acting = [
        [row["avatar"] for row in pair if row["state"].startswith("acting")]
        for pair in zip(rows[::2], rows[1::2], strict=True)
    ]
    assert max(map(len, acting)) == 1
    assert [name for name, _ in groupby(names[0] for names in acting if names)][:4] == ["man", "woman"] * 2
    assert {(row["avatar"], row["looking_at"]) for row in rows if row["looking_at"]} == {
        ("man", "woman"),
        ("woman", "man"),
    }
    assert [row["state"] for row in rows[-2:]] == ["leaving"] * 2


@settings(max_examples=8)
@given(
    st.integers(1, 8),
    st.floats(3, 8),
    st.floats(0.8, 2),
    st.floats(0.6, 2.5),
    st.sampled_from(["participant", "avatar"]),
)
def test_all_arrive_and_leave_and_nobody_passes_through_anything(count, start, speed, stop, target):
    chosen = {"count": count, "start_distance_m": start, "speed_m_s": speed, "stop_distance_m": stop, "target": target}
    core = Core(new_setup("territory", chosen | {"wait_s": 1, "interaction_s": 10}))
    circles, engaged = np.array(obstacles(core.settings, ())), set()
    for tick in range(90 * 42):
        core.tick(STILL._replace(head=Head((0.2 * math.sin(tick / 50), 0.0, 1.6))))
        if tick % 9 == 0:
            places = np.array([(actor.x, actor.y) for actor in core.world.actors])
            assert np.hypot(places[:, 0] - 0.2 * math.sin(tick / 50), places[:, 1]).min() > 0.48
            assert (np.linalg.norm(places[:, None] - circles[:, :2], axis=2) - circles[:, 2]).min() > -0.04
            assert all(math.dist(*pair) > 0.48 for pair in combinations(places, 2))
            engaged |= {actor.name for actor in core.world.actors if actor.state == "engaged"}
    assert len(engaged) == len(places) and {actor.state for actor in core.world.actors} == {"leaving"}


def test_backing_away_gains_nothing_and_is_logged(territory):
    run = territory("retreater", 25)
    assert run.summary["retreat_m"] == pytest.approx(1.3, abs=0.01)
    last = run.rows("participant.csv")[-1]
    assert (float(last["y"]), float(last["unmapped_y"])) == pytest.approx((-0.2, -1.3), abs=0.01)
    assert run.last("y") - float(last["y"]) < 1.2
    again = affect_stage.run("territory", run.folder / "again", input=run.folder / "participant.csv", seconds=25)
    assert again == run.summary | {"ended_by": "input"}


def test_flinches_are_counted_and_calm_is_not(territory):
    assert territory("calm", 20).summary["flinches"] == 0
    run = territory("flincher", 20)
    assert run.summary["flinches"] == 2 and "; man at 1." in run.details("flinch")[0]


def test_gaze_is_timed_for_each_avatar(territory):
    run = territory(seconds=4, path=lambda time_s: {"y": 0, "yaw_deg": 0 if time_s < 1 else 120}, count=3, wait_s=99)
    seconds = run.summary["seconds_looking_at"]
    assert seconds["man"] == pytest.approx(1.0, abs=0.05) and seconds["woman"] > 0.5 and seconds["older_woman"] == 0
    assert run.details("gaze")[0] == "man" and run.details("gaze")[-1] == "woman"


@pytest.mark.parametrize("scene", ["proxemics", "territory"])
def test_the_participants_button_ends_any_scene_at_once(visit, scene):
    run = visit(seconds=3, scene=scene, path=lambda time_s: {"y": -4, "stop": int(time_s == 1)})
    assert (run.summary["ended_by"], run.summary["seconds"]) == ("participant", 1.0)
    assert '"cue":"curtain"' in (run.folder / "stage.jsonl").read_text("utf-8")
    assert affect_stage.replay(run.folder) == []


def test_the_operator_can_still_pin_the_mood_and_retune():
    core = Core(new_setup("territory", {}))
    core.tick(STILL._replace(commands=(Command("set", {"speed_m_s": 1.0}),)))
    for _ in range(90):
        core.tick(STILL)
    assert core.world.actors[0].mood == pytest.approx((-0.3, 0.3, 0.3), abs=0.01)
    for tick in range(900):
        core.tick(STILL._replace(commands=(Command("pin", [0.5, 0.0, 0.0]),) * (tick == 0)))
    assert core.world.actors[0].mood == (0.5, 0.0, 0.0)


def test_a_count_is_a_whole_number():
    with pytest.raises(affect_stage.InputError, match="whole number"):
        new_setup("territory", {"count": "2.5"})


@pytest.mark.parametrize(("side", "limit", "roused"), [("above", 100, 120), ("below", 50, 40)])
def test_avatars_back_off_while_a_signal_is_past_its_limit(territory, side, limit, roused):
    def path(t):
        return {"y": 0, "Signal Heart-Rate": 70 if t < 6 or t > 16 else roused if t < 8 else ""}

    settings = {"signal": "heart rate", "signal_side": side, "signal_limit": limit, "calm_s": 1}
    run = territory(seconds=24, path=path, wait_s=0, start_distance_m=3, **settings)
    distances = [math.hypot(float(row["x"]), float(row["y"])) for row in run.rows("avatars.csv")]
    assert distances[6 * 30] < 1.0 and distances[16 * 30] > 1.65 and distances[-1] < 1.2
    assert run.details("past_limit") == [f"heart_rate {roused}"] and run.details("within_limit") == ["heart_rate 70"]
    assert run.summary["seconds_backed_off"] == pytest.approx(11, abs=0.1) and affect_stage.replay(run.folder) == []


def test_a_trace_must_have_the_signal_and_a_script_has_none(territory):
    with pytest.raises(affect_stage.InputError, match=r"input\.csv: no column signal_pulse"):
        territory(seconds=1, path=lambda _: {"y": 0}, signal="pulse")
    run = territory(seconds=1, signal="pulse")
    assert "no signal" in (run.folder / "report.html").read_text(encoding="utf-8")
