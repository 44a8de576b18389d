"""Peacekeeping and eyewitness, as their recordings tell them."""

import csv
from functools import cache
from itertools import groupby, pairwise

import pytest

import affect_stage


class Told:
    def __init__(self, folder, summary):
        self.folder, self.summary = folder, summary
        with (folder / "events.csv").open(encoding="utf-8", newline="") as file:
            self._events = list(csv.DictReader(file))

    def events(self, kind, source=None):
        own = (row for row in self._events if row["event"] == kind and source in (None, row["source"]))
        return [(float(row["time_s"]), row["detail"]) for row in own]

    def times(self, event):
        return [time_s for time_s, detail in self.events("event") if detail.startswith(f"{event}:")]

    def why(self, event, later_s=0.1, avatar="mother", time=0):
        return affect_stage.why(self.folder, avatar, self.times(event)[time] + later_s)

    def felt(self, *moment, **whose):
        return {one["emotion"]: one["intensity"] for one in reversed(self.why(*moment, **whose)["emotions"])}


@pytest.fixture(scope="module")
def told(tmp_path_factory):
    @cache
    def told(scene, script, seconds=None):
        folder = tmp_path_factory.mktemp(script) / "run"
        return Told(folder, affect_stage.run(scene, folder, script=script, seconds=seconds))

    return told


@pytest.fixture
def wavering(told):
    return told("peacekeeping", "wavering")


def test_the_troops_leaving_breaks_a_precondition_so_her_fear_and_anger_rise(wavering):
    before, after = wavering.felt("troops_leave", -0.1), wavering.felt("troops_leave")
    assert after["fear"] > before.get("fear", 0) + 0.3 and after["anger"] > 0.7 and "anger" not in before
    said = " ".join(wavering.why("troops_leave")["sentences"])
    assert 'That breaks a precondition of the step "the soldiers treat him": that the troops stay.' in said
    assert "The mother holds the lieutenant responsible." in said


def test_calling_a_medevac_brings_hope(wavering):
    before, after = wavering.felt("medevac", -0.1), wavering.felt("medevac")
    assert after["hope"] > max(0.5, before.get("hope", 0) + 0.3) and after.get("fear", 0) < before["fear"]


def test_her_focus_follows_her_emotions_without_flicker(wavering):
    after = {
        event: wavering.why(event, 2.5)["state"] for event in ("grim_news", "she_let_go", "troops_leave", "medevac")
    }
    assert list(after.values()) == ["body_focus", "body_focus", "communicative_focus", "communicative_focus"]
    assert wavering.felt("she_let_go")["remorse"] > 0.7
    for name in ("mother", "medic", "sergeant"):
        changes = [time_s for time_s, _ in wavering.events("state", name)]
        assert len(changes) <= 9 and all(later - earlier >= 3.9 for earlier, later in pairwise(changes[1:])), name


def test_in_body_focus_she_heeds_others_less(wavering):
    with (wavering.folder / "avatars.csv").open(encoding="utf-8") as file:
        rows = sorted(
            (row["state"], row["looking_at"] not in ("boy", ""))
            for row in csv.DictReader(file)
            if row["avatar"] == "mother"
        )
    shares = {
        state: sum(looks := [look for _, look in own]) / len(looks) for state, own in groupby(rows, lambda row: row[0])
    }
    assert shares["body_focus"] < 0.15 < 0.5 < shares["communicative_focus"]


def test_a_rescue_ends_in_gladness_and_replays(wavering):
    end = affect_stage.why(wavering.folder, "mother")
    assert wavering.summary["outcome"] == "The boy and the platoon are saved"
    assert end["mood"][0] > 0.3 and end["state"] == "communicative_focus"
    assert wavering.summary["characters"]["mother"]["liking"]["participant"] > 0.2
    assert affect_stage.replay(wavering.folder) == []


def test_the_report_plots_her_hope_and_her_fear_and_tells_why(wavering):
    page = (wavering.folder / "report.html").read_text("utf-8")
    for words in ("The mother: pleasant emotions", ">hope<", ">fear<", "breaks a precondition", "Call a medevac"):
        assert words in page


@pytest.mark.parametrize("script", ["leaver", "silent"])
def test_leaving_or_dithering_costs_his_life_and_her_liking(told, script):
    run = told("peacekeeping", script)
    assert run.summary["outcome"] == "The boy has died" and run.felt("too_late")["fears_confirmed"] > 0.7
    assert run.summary["characters"]["mother"]["liking"]["participant"] < -0.1


def test_repeated_reassurance_is_felt_less(told):
    run = told("peacekeeping", "soother", 65)
    first, second, third = (run.felt("reassured", time=time)["gratitude"] for time in range(3))
    assert first > 1.3 * second > 1.3 * third


def test_witnesses_differ_and_a_changed_trait_changes_a_reaction(told):
    run = told("eyewitness", "student")

    def strongest(event, time=0):
        felt = (run.why(event, avatar=name, time=time)["emotions"] for name in ("anna", "ben", "clara"))
        return [one[0]["emotion"] if one and one[0]["intensity"] > 0.1 else "" for one in felt]

    assert strongest("lottery") == ["happy_for", "resentment", ""]
    assert strongest("wedding") == ["happy_for", "resentment", "love"]
    assert strongest("robbery")[:2] == ["reproach", "hate"] and strongest("robbery")[2] in ("fear", "anger")
    assert strongest("accident") == ["pity", "gloating", "reproach"]
    assert strongest("accident", 1) == ["pity", "pity", "reproach"]
    tutor = [line for _, line in run.events("says", "tutor")]
    assert "Bad fortune, for someone you dislike, brings gloating." in tutor and len(tutor) == 2 + 5 * 3
    assert run.summary["outcome"] == "The lesson is over"


def test_witnesses_who_see_it_again_feel_it_less_and_the_tutor_can_say_so(told):
    first, again = (told("eyewitness", "repeater", 60).why("lottery", avatar="ben", time=time) for time in (0, 1))
    assert again["emotions"][0]["intensity"] < 0.7 * first["emotions"][0]["intensity"]
    assert "It has happened before" in again["sentences"][0]
