"""The exports and the report, read as an outside script would read them."""

import csv
import json
import math
import re
import shutil
from html import unescape
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats
from scipy.spatial.transform import Rotation

import affect_stage
from affect_stage.base.geometry import look_angles
from affect_stage.base.observation import Head, Observation
from affect_stage.session.realtime import RealtimeRun
from affect_stage.session.recorder import Recorder
from affect_stage.study.conduct.folder import StudyFolder
from affect_stage.study.conduct.sitting import Sitting
from affect_stage.study.exports import bids
from affect_stage.study.exports.uxf import in_unity
from affect_stage.study.protocols.reading import parse_protocol
from affect_stage.study.results.comparison import published
from affect_stage.study.results.estimates import difference_interval, estimate, t_95
from affect_stage.study.results.tracks import Track

PROTOCOL = """
name = "short"
compare_with = "territory"
[[step]]
kind = "consent"
text = "Will you?"
[[step]]
kind = "block"
scene = "territory"
settings = { duration_s = 0.3 }
after_each = ["sam"]
trial = [{ condition = "a" }, { condition = "b", settings = { variant = "relaxed" } }, { condition = "a" }]
[[step]]
kind = "questionnaire"
questionnaire = "sus"
"""
PARK = """
name = "park"
[[step]]
kind = "block"
scene = "companion"
settings = { start_at = "park", duration_s = 2 }
trial = [{ condition = "a" }]
"""
NOTE = '=1+1, "quoted"\n<b>Zoë</b>\t\0'
SEEN = Observation(Head((0.1, -0.05, 1.7), (30.0, 10.0, 5.0)))
EMOTIONML = "{http://www.w3.org/2009/10/emotionml}"


def begin(sitting):
    sitting.choose(0)
    return RealtimeRun(Recorder(sitting.begin_trial(), sitting.setup(), sitting.participant.id, "test"), [])


def do(sitting, *answers, frames=()):
    run = begin(sitting)
    for seconds, seen in frames:
        run.advance(seconds, seen)
    while run.recorder.is_open:
        run.advance(1 / 90, SEEN)
    run.end()
    sitting.end_trial()
    answer(sitting, *answers)


def answer(sitting, *answers):
    for value in answers:
        sitting.choose(value - 1)


@pytest.fixture(scope="module")
def conducted(tmp_path_factory):
    """A study in which everything happened."""
    folder = tmp_path_factory.mktemp("conducted")
    protocol = parse_protocol(PROTOCOL, folder / "short.toml")
    study = StudyFolder.for_protocol(folder / "study", protocol, simulated=False)

    def sit(who, consent=0):
        sitting = Sitting(study.admit(protocol, who, resume=False))
        sitting.choose(consent)
        return sitting

    repeater = sit("007")
    do(repeater, 1, 1, 1)
    repeater.repeat()
    do(repeater, 9, 5, 5)
    do(repeater, 7, 3, frames=[(0, SEEN), (0.105, SEEN), (0.02, Observation()), (0.02, Observation())])
    repeater.note(NOTE)
    answer(repeater, 7)
    do(repeater, 7, 5, 5)
    repeater.note("Liked it")
    answer(repeater, 4, 1, 5, 2, 5, 1, 4, 2, 3, 1)
    sit("refuser", consent=1)
    killed = sit("killed")
    do(killed, 3, 9)
    killed.skip()
    killed.skip()
    run = begin(killed)
    for _ in range(10):
        run.advance(1 / 90, SEEN)
    run.recorder.abandon()
    with (run.recorder.folder / "participant.csv").open("a") as file:
        file.write("0.1111,0.")
    leaver = sit("leaver")
    do(leaver, frames=[(0, SEEN), (0.02, SEEN._replace(stop=True))])
    leaver.choose(1)
    sit("waiting").note("Late")
    affect_stage.export_study(study.folder)
    return study.folder


@pytest.fixture
def study(conducted, tmp_path):
    return shutil.copytree(conducted, tmp_path / "study")


@pytest.fixture(scope="module")
def dry(tmp_path_factory):
    folder = affect_stage.simulate_study(Path(__file__).with_name("three_scenes.toml"), tmp_path_factory.mktemp("d"), 2)
    assert affect_stage.export_study(folder)["problems"] == affect_stage.report_study(folder)["problems"] == []
    return folder


def rows(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t" if path.suffix == ".tsv" else ","))


def cells(study, *names):
    return [tuple(row[name] for name in names) for row in rows(study / "export/trials.csv")]


def contents(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def words(study):
    page = (study / "report.html").read_text(encoding="utf-8")
    assert not re.search(r"src=|href=|@import|https?:|\bnan\b|<b>|<cenas>|<script", page)
    return " ".join(unescape(re.sub(r"<[^>]*>", " ", page)).split())


def test_every_attempt_has_its_row_and_its_own_answers(conducted):
    assert cells(conducted, "participant", "trial", "attempt", "status", "counts", "withdrew", "sam_pleasure") == [
        ("007", "1", "1", "done", "0", "0", "-1.0"),
        ("007", "1", "2", "done", "1", "0", "1.0"),
        ("007", "2", "1", "done", "1", "0", "0.5"),
        ("007", "3", "1", "done", "1", "0", "0.5"),
        ("killed", "1", "1", "done", "1", "0", "-0.5"),
        ("killed", "2", "0", "skipped", "0", "0", ""),
        ("killed", "3", "1", "interrupted", "0", "0", ""),
        ("leaver", "1", "1", "done", "1", "1", ""),
    ]
    assert cells(conducted, "sam_item_arousal", "sam_item_dominance", "sam_dominance")[4] == ("9", "", "")
    assert cells(conducted, "sus", "participant_notes")[:5] == [("85.0", "Liked it")] * 4 + [("", "")]
    assert cells(conducted, "setting_variant")[1:3] == [("hostile",), ("relaxed",)]
    assert "setting_decay" not in rows(conducted / "export/trials.csv")[0]
    assert json.loads((conducted / "export/export.json").read_text("utf-8"))["problems"] == []


def test_faults_and_notes_lie_on_their_trial_and_stay_text(conducted):
    clean, faulty = cells(conducted, "dropped_frames", "seconds_tracking_lost", "notes")[1:3]
    assert clean == ("0", "0.0", "")
    assert faulty[0] == "5" and 0.02 < float(faulty[1]) < 0.08 and faulty[2] == '\'=1+1, "quoted" <b>Zoë</b>'


def test_who_declined_is_nowhere_and_who_had_no_trial_is_listed(conducted):
    assert not any(
        "refuser" in str(path) or b"refuser" in data for path, data in contents(conducted / "export").items()
    )
    last = rows(conducted / "export/participants.csv")[-1]
    assert (last["participant"], last["participant_status"], last["participant_notes"]) == (
        "waiting",
        "unfinished",
        "Late",
    )


def test_the_codebook_describes_every_column_of_every_scene(dry):
    book, trials = rows(dry / "export/codebook.csv"), rows(dry / "export/trials.csv")
    assert [entry["column"] for entry in book] == list(trials[0])
    assert {"task_formal_distance_m", "nearest_m_woman", "audience_pleasure", "x2_later_nausea"} < set(trials[0])
    assert [row["counts"] for row in trials if row["practice"] == "1"] == ["0", "0"]
    assert {(row["group"], row["setting_neuroticism"]) for row in trials} == {("calm", "-0.5"), ("tense", "0.5")}
    for entry in book:
        assert re.fullmatch(r"[a-z]\w*", entry["column"]) and "A measure of the scene" not in entry["description"]
        if entry["type"] == "number":
            assert entry["unit"] and all(math.isfinite(float(row[entry["column"]] or 0)) for row in trials)


def test_a_dry_run_is_marked_in_every_format_and_a_real_one_in_none(dry, conducted):
    export = dry / "export"
    sheets = [*export.glob("[tp]*.csv"), *export.glob("uxf/**/trial_results.csv"), *export.glob("bids/**/*_beh.tsv")]
    assert len(sheets) == 6 and {row["simulated"] for path in sheets for row in rows(path)} == {"1"}
    for pattern in ("bids/README", "bids/dataset_description.json", "**/*_motion.json", "**/*.emotionml", "../*.html"):
        assert {"These are no person" in path.read_text(encoding="utf-8") for path in export.glob(pattern)} == {True}
    assert not any(b"These are no person" in data for data in contents(conducted / "export").values())


def test_uxf_has_y_up_and_one_clock_for_a_session(conducted):
    trials = rows(conducted / "export/uxf/short/007/S001/trial_results.csv")
    assert [(row["trial_num"], row["trial"], row["block_num"]) for row in trials][:2] == [
        ("1", "1", "1"),
        ("2", "1", "1"),
    ]
    times = [float(row[key]) for row in trials for key in ("start_time", "end_time")]
    assert times == sorted(times)
    head = rows(conducted / "export/uxf" / trials[2]["head_movement_location_0"])
    assert list(map(float, head[0].values())) == [times[4], 0.1, 1.7, -0.05, 350, 330, 355]
    assert float(head[-1]["time"]) == pytest.approx(times[5], abs=1e-3) and any(row["pos_x"] == "" for row in head)


@given(st.floats(-180, 180), st.floats(-85, 85), st.floats(-179, 179))
def test_angles_turn_a_head_the_same_way_in_every_frame(yaw, pitch, roll):
    order = bids._FRAME["RotationOrder"].lower()
    right, ahead, up = Rotation.from_euler(order, [roll, pitch, yaw], degrees=True).as_matrix().T
    assert np.cos(np.radians(np.subtract(look_angles(ahead, right[2], up[2]), (yaw, pitch, roll)))) == pytest.approx(1)
    x, y, z = in_unity(Track("head", np.zeros(1), np.zeros((1, 3)), np.array([[yaw, pitch, roll]])))[0, 3:]
    unity = Rotation.from_euler("zxy", [z, x, y], degrees=True).as_matrix().T
    assert unity == pytest.approx(np.array([right, up, ahead])[:, [0, 2, 1]], abs=1e-9)


def test_bids_channels_name_the_columns_and_scans_name_the_attempt(conducted):
    folder = conducted / "export/bids/sub-007"
    scans = [row for row in rows(folder / "sub-007_scans.tsv") if "tracksys-participant" in row["filename"]]
    assert [(row["condition"], row["counts"]) for row in scans] == [("a", "0"), ("a", "1"), ("b", "1"), ("a", "1")]
    lines = (folder / scans[2]["filename"]).read_text("utf-8").splitlines()
    names = [row["name"] for row in rows(folder / scans[2]["filename"].replace("_motion.tsv", "_channels.tsv"))]
    first = dict(zip(names, map(float, lines[0].split("\t")), strict=True))
    assert (first["head_pos_z"], first["head_rot_z"], first["head_rot_x"]) == (1.7, 30, 10)
    assert len(lines) == 28 and "\t".join(["n/a"] * 6) in lines


def test_emotionml_has_the_avatars_traces_and_the_ratings_from_0_to_1(conducted):
    root = ElementTree.parse(conducted / "export/emotionml/sub-007.emotionml").getroot()
    mood, rating = root.findall(f"{EMOTIONML}emotion")[2:4]
    assert [child.tag.removeprefix(EMOTIONML) for child in mood] == ["info", *["dimension"] * 3, *["reference"] * 2]
    recorded = rows(conducted / "sub-007/trial-01_a_attempt-2/avatars.csv")
    trace = mood[1][0]
    assert (mood[1].get("name"), trace.get("freq")) == ("pleasure", "30Hz")
    assert [2 * float(x) - 1 for x in trace.get("samples").split()] == pytest.approx(
        [float(row["pleasure"]) for row in recorded]
    )
    assert [child.get("value") for child in rating[1:4]] == ["1", "0.5", "0.5"]


def test_a_trials_last_mood_leaves_out_whoever_is_off_stage(tmp_path):
    (protocol := tmp_path / "park.toml").write_text(PARK, encoding="utf-8")
    folder = affect_stage.simulate_study(protocol, tmp_path / "study", 1)
    (log,) = folder.rglob("avatars.csv")
    with log.open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    for row in rows:
        row |= dict.fromkeys(("pleasure", "arousal", "dominance"), 0.3 if row["avatar"] == "honey" else -1.0)
    with log.open("w", encoding="utf-8", newline="") as file:
        (writer := csv.DictWriter(file, rows[0])).writeheader()
        writer.writerows(rows)
    affect_stage.report_study(folder)
    names, counts = words(folder).partition("mean mood at the end")[2].split("in all")[:2]
    assert dict(zip(names.split(), counts.split()[1:], strict=False))["exuberant"] == "1"


def test_the_report_averages_within_a_participant_first(study):
    means = affect_stage.report_study(study)["means"]
    mean = next(one for one in means if (one["column"], one["condition"]) == ("sam_pleasure", "a"))
    assert (mean["n"], mean["mean"]) == (2, (0.75 - 0.5) / 2)
    assert mean["interval"] == pytest.approx(stats.ttest_1samp([0.75, -0.5], 0).confidence_interval())
    text = words(study)
    assert "a 1 0 0 0 0 0 0 0 1 paper 4 3 4 0 2 6 2 4 25 b 0 0 1 0 0 0 0 0 1 paper 3 0 17" in text
    assert "b: pleasure 1 0.50 0.31 [0.15, 0.47] 0.19" in text
    assert re.search(r"007 2: b 1 yes 0.0\d+ 5 0.105", text) and "<b>Zoë</b>" in text
    assert "Another 1 declined consent" in text and "refuser" not in text and "Simulated" not in text


def test_the_methods_hold_every_version_setting_and_seed(dry):
    text = words(dry)
    for path in dry.glob("sub-*/trial-*/session.json"):
        session = json.loads(path.read_text(encoding="utf-8"))
        assert all(str(fact) in text for fact in (session["seed"], *session["versions"].values()))
        assert all(f"{name} = " in text for name in session["settings"])
    assert "Its seed was 7" in text and "neuroticism = -0.5" in text
    assert "calm: SUS 1" in text and "83.3" in text and "16 of 25 (64%)" in text


def test_the_papers_figures_agree_with_each_other():
    items = published()["proxemics"]["item_means"]
    assert 2.5 * (sum(items[::2]) - sum(items[1::2]) + 20) == pytest.approx(published()["proxemics"]["sus"])
    assert [sum(one["octants"].values()) for one in published()["territory"].values()] == [25] * 3


@pytest.mark.filterwarnings("ignore:Precision loss")
@given(*[st.lists(st.integers(0, 100), min_size=2, max_size=60, unique=True)] * 2, st.integers(1, 500))
def test_intervals_are_scipys(one, other, freedom):
    assert t_95(freedom) == pytest.approx(stats.t.ppf(0.975, freedom))
    assert estimate(one).interval == pytest.approx(stats.ttest_1samp(one, 0).confidence_interval(), abs=1e-6)
    welch, (low, high) = (
        stats.ttest_ind(one, other, equal_var=False),
        difference_interval(estimate(one), estimate(other)),
    )
    exact = welch.confidence_interval()
    widening = stats.t.ppf(0.975, int(welch.df + 1e-9)) / stats.t.ppf(0.975, welch.df)
    assert (low + high, high - low) == pytest.approx((sum(exact), (exact.high - exact.low) * widening), abs=1e-6)


@pytest.mark.parametrize("name", ["session.json", "measures.jsonl", "participant.csv", "avatars.csv", "events.csv"])
def test_a_damaged_file_is_named_and_costs_no_other_trial(study, name):
    before = cells(study, "participant", "min_distance_m", "sam_pleasure")
    (study / "sub-007/trial-02_b" / name).write_text("{broken\n")
    (problem,) = affect_stage.export_study(study)["problems"]
    assert problem.startswith(str(Path("sub-007/trial-02_b") / name))
    after = cells(study, "participant", "min_distance_m", "sam_pleasure")
    assert after[:2] + after[3:] == before[:2] + before[3:] and after[2][2] == "0.5"
    assert (after[2][1] == "") == (name in ("session.json", "measures.jsonl"))
    assert affect_stage.report_study(study)["problems"] == [problem] and problem in words(study)


@settings(max_examples=settings().max_examples // 5)
@given(st.data())
def test_any_cut_or_wrong_value_in_one_participant_spares_the_others(study, data):
    own = sorted(path for path in (study / "sub-killed").rglob("*.*") if path.name not in ("setup.json", "stage.jsonl"))
    path = data.draw(st.sampled_from(own))
    whole = path.read_text(encoding="utf-8")
    start, end = data.draw(st.sampled_from([found.span() for found in re.finditer(r'[-\d.]+|"[^"]*"|$', whole)]))
    wrong = data.draw(st.sampled_from(["", "null", '"x"', "[]", "{}", "-7", "99", "1e999", "NaN", None]))
    path.write_text(whole[:start] + ("" if wrong is None else wrong + whole[end:]), encoding="utf-8")
    try:
        affect_stage.export_study(study)
        affect_stage.report_study(study)
    finally:
        path.write_text(whole, encoding="utf-8")
    assert cells(study, "participant", "sus").count(("007", "85.0")) == 4


def test_a_failed_export_leaves_the_last_one_whole(study, monkeypatch):
    before, rename = contents(study), Path.rename

    def locked(path, target):
        if path == study / "export/trials.csv":
            raise PermissionError(13, "Permission denied")
        return rename(path, target)

    monkeypatch.setattr(Path, "rename", locked)
    with pytest.raises(affect_stage.AffectStageError, match="close its files"):
        affect_stage.export_study(study)
    assert contents(study) == before


def test_a_killed_export_leaves_nothing_that_a_removal_would_miss(study, command):
    affect_stage.report_study(study)
    process = command("study", "export", study, wait=False)
    while process.poll() is None and not any(study.glob("export/unfinished-*/new/trials.csv")):
        pass
    process.kill()
    process.wait()
    affect_stage.remove_participant(study, "leaver")
    assert not any("leaver" in str(path) or b"leaver" in data for path, data in contents(study).items())


def test_the_commands_write_what_is_asked_and_refuse_the_rest(study, command, tmp_path):
    shutil.rmtree(study / "export")
    assert json.loads(command("study", "report", study, "--json").stdout)["trials"] == 5
    assert not (study / "export").exists()
    (study / "export").mkdir()
    (study / "export/analysis.R").write_text("mine")
    assert command("study", "export", study, "--format", "BIDS").returncode == 0
    assert sorted(path.name for path in (study / "export").iterdir()) == ["analysis.R", "bids", "export.json"]
    with pytest.raises(affect_stage.InputError, match="Did you mean 'uxf'"):
        affect_stage.export_study(study, "uxg")
    with pytest.raises(affect_stage.InputError, match="not a study"):
        affect_stage.report_study(tmp_path)


def test_a_study_that_has_hardly_begun_has_a_report(study):
    for who in ("007", "killed", "leaver"):
        affect_stage.remove_participant(study, who)
    assert affect_stage.export_study(study)["attempts"] == 0 and affect_stage.report_study(study)["means"] == []
    assert "No trial has been done yet" in words(study) and "nothing to compare yet" in words(study)
    affect_stage.remove_participant(study, "waiting")
    with pytest.raises(affect_stage.InputError, match="Run a participant first"):
        affect_stage.export_study(study)
    assert not (study / "export").exists()
