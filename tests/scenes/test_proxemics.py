import math

import pytest
from pytest import approx

from affect_stage import InputError


def standing(distance, **cells):
    return lambda _: {"y": -distance, **cells}


def coming(speed, stop=1.5):
    return lambda time_s: {"y": -max(stop, 6 - speed * time_s)}


def test_outside_the_public_zone_the_avatar_ignores_you(visit):
    run = visit(path=standing(9, yaw_deg=0), seconds=12)
    assert set(run.column("looking_at")) == {""}
    assert len(set(run.column("pleasure"))) == 1
    assert run.summary["seconds_in_zone"]["outside"] == 12
    assert (run.summary["ended_by"], run.summary["score"]) == ("input", 0)


def test_inside_it_she_looks_and_nearer_she_greets_and_talks(visit):
    public, social = (visit(path=standing(distance), seconds=10) for distance in (6, 2))
    assert public.column("looking_at").count("participant") > 200
    assert set(public.column("state")) == {"watching"}
    assert {"greeting", "talking"} <= set(social.column("state"))
    assert social.last("pleasure") > float(social.column("pleasure")[0]) + 0.1


def test_too_near_she_sours_and_gives_ground(visit):
    run = visit(path=standing(0.3), seconds=12)
    assert {"uneasy", "giving_ground"} <= set(run.column("state"))
    assert run.last("y") > 0.3 and run.last("pleasure") < 0
    assert run.summary["min_distance_m"] == approx(0.3, abs=0.01)


def test_personality_decides_between_fear_and_anger(visit):
    timid, bold = (visit("intruder", 20, personality=traits) for traits in ("0,0,-.6,.4,.6", ".3,.3,.8,-.7,0"))
    assert (timid.column("octant")[-1], bold.column("octant")[-1]) == ("anxious", "hostile")


def test_a_close_friend_may_stand_where_a_stranger_may_not(visit):
    stranger, friend = (visit(path=standing(0.4), seconds=8, profile=name) for name in ("stranger", "close_friend"))
    assert "giving_ground" in stranger.column("state") and "giving_ground" not in friend.column("state")
    assert friend.last("pleasure") > 0.3 > 0 > stranger.last("pleasure")


def test_a_rush_counts_and_a_teleport_does_not(visit):
    slow, fast = (visit(path=coming(speed), seconds=8) for speed in (0.8, 3))
    jump = visit(path=lambda time_s: {"y": -6 if time_s < 2 else -1.5}, seconds=8)
    assert [run.summary["rushes"] for run in (slow, fast, jump)] == [0, 1, 0]
    assert fast.last("arousal") > slow.last("arousal") + 0.1
    assert (jump.summary["teleports"], jump.summary["teleported_m"], jump.summary["walked_m"]) == (1, 4.5, 0)
    assert slow.summary["walked_m"] == approx(4.5, abs=0.1)


def test_staring_counts(visit):
    stare, aside = (visit(path=standing(1.5, yaw_deg=yaw), seconds=30) for yaw in (0, 40))
    assert (stare.summary["stares"], aside.summary["stares"]) == (1, 0)
    from_afar = visit(path=standing(3.2, yaw_deg=0), seconds=30)
    assert stare.last("pleasure") < 0 < from_afar.last("pleasure") < aside.last("pleasure")


def reaching(speed):
    return lambda time_s: {"y": -0.8, "left_x": 0, "left_y": min(-0.6 + speed * time_s, -0.15), "left_z": 1.2}


def test_a_hit_makes_her_run_off_and_ends_the_scene(visit):
    run = visit(path=reaching(2), seconds=20)
    assert (run.summary["ended_by"], run.summary["score"]) == ("hit", 0)
    assert run.summary["seconds"] < 4 and run.column("clip")[-1] == "run"
    assert math.hypot(run.last("x"), run.last("y")) > 5


def test_a_gentle_touch_is_no_hit(visit):
    run = visit(path=reaching(0.2), seconds=5)
    assert (run.summary["ended_by"], run.summary["touches"]) == ("input", 1)


def test_a_hand_that_is_only_carried_into_her_is_no_hit(visit):
    def walking_up(time_s):
        y = min(-1 + 0.9 * time_s, -0.42)
        return {"y": y, "right_x": 0.1, "right_y": y + 0.25, "right_z": 1.1}

    def swaying(time_s):
        return {"y": -2, "right_x": 0.02 * math.sin(6 * time_s), "right_y": -1.55, "right_z": 1.1}

    for run in (visit(path=walking_up, seconds=3), visit(path=swaying, seconds=9, mode="approach")):
        assert (run.summary["ended_by"], run.summary["touches"]) == ("input", 1)


def test_a_controller_that_drops_out_does_not_answer_twice(visit):
    def holding(time_s):
        cells = ("",) * 4 if 1 < time_s < 1.2 else (0.3, -2, 1, 1)
        return {"y": -2, **dict(zip(("left_x", "left_y", "left_z", "left_trigger"), cells, strict=True))}

    assert len(visit(path=holding, seconds=2).summary["tasks"]) == 1


def test_someone_who_rushed_at_her_is_not_greeted(visit):
    run = visit(path=coming(4), seconds=6)
    assert "greeting" not in run.column("state") and not any("joy" in felt for felt in run.details("emotion"))


@pytest.mark.parametrize("profile", ["stranger", "close_friend"])
def test_every_profile_can_be_stopped_at_its_own_distance(profile, visit):
    assert visit(mode="approach", profile=profile, start_distance_m=3).summary["score"] > 90


def test_lost_tracking_is_logged_and_is_no_position(visit):
    run = visit(path=lambda time_s: {"y": "nan" if 2 <= time_s < 5 else -3}, seconds=7)
    assert run.summary["min_distance_m"] == 3
    assert run.summary["seconds_tracking_lost"] == approx(3, abs=0.05)
    assert sum(run.summary["seconds_in_zone"].values()) == approx(4, abs=0.05)
    assert run.details("tracking_lost") == run.details("tracking_found") == ["head"]


def test_a_polite_visit_lasts_two_minutes_and_shows_its_score(visit):
    run = visit()
    assert (run.summary["seconds"], run.summary["ended_by"], run.summary["score"]) == (120, "time", 100)
    assert [task["zone"] for task in run.summary["tasks"]] == ["social", "personal", "intimate"]
    assert "Score: 100 of 100" in (run.folder / "stage.jsonl").read_text("utf-8").splitlines()[-1]


def test_the_score_is_the_documented_one(visit):
    run = visit(path=lambda time_s: {"y": -1.525, "right_trigger": int(time_s % 2 > 1.5)}, seconds=12)
    assert [task["accuracy"] for task in run.summary["tasks"]] == [1, 0.5, 0]
    assert run.summary["score"] == 0.6 * 50 + 0.4 * 100


def test_the_avatar_comes_until_you_say_stop(visit):
    run = visit(path=lambda time_s: {"y": -6, "left_trigger": int(time_s > 6)}, seconds=20, mode="approach")
    assert "walk" in run.column("clip") and run.column("state")[-1] == "stopped"
    assert 6 + run.last("y") == approx(run.summary["stop_distance_m"] - 0.15, abs=0.1)
    assert run.summary["score"] == round(100 * 1.35 / run.summary["stop_distance_m"])


def test_an_avatar_that_nobody_stops_does_not_walk_through_you(visit):
    run = visit(path=standing(4), seconds=20, mode="approach", avatar="man")
    assert 0.3 < run.summary["min_distance_m"] < 0.55 and run.summary["stop_distance_m"] is None


def test_she_turns_to_someone_who_walks_round_her(visit):
    run = visit("circler", 30)
    assert {"turn_left"} == {clip for clip in run.column("clip") if clip.startswith("turn")}


@pytest.mark.parametrize(
    ("settings", "advice"),
    [
        ({"personal_m": 0.3}, "zones are out of order"),
        ({"profile": "close_friend", "intimate_m": 0.9}, "zones are out of order"),
        ({"openness": -1.01}, "from -1 to 1"),
        ({"ring": True}, "Did you mean 'rings'"),
        ({"avatar": "women"}, "Did you mean 'woman'"),
        ({"rings": "maybe"}, "true or false"),
        ({"set_file": "nowhere.blend"}, "is not there"),
    ],
)
def test_bad_settings_are_refused_before_anything_is_written(settings, advice, visit, tmp_path):
    with pytest.raises(InputError, match=advice):
        visit(**settings)
    assert not list(tmp_path.iterdir())
