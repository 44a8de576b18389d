import json
from itertools import count

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import affect_stage
from affect_stage.base.observation import Observation
from affect_stage.base.page import BACK
from affect_stage.session.recorder import Recorder
from affect_stage.study.conduct.folder import StudyFolder
from affect_stage.study.conduct.sitting import Sitting
from affect_stage.study.protocols.reading import read_protocol

SHORT = """
[words]
agree = "Sim"
back = "Voltar"
[[step]]
kind = "consent"
text = "Will you?"
[[step]]
kind = "block"
scene = "proxemics"
settings = { duration_s = 0.1 }
after_each = ["sam"]
[[step.trial]]
condition = "a"
[[step.trial]]
condition = "b"
[[step]]
kind = "break"
seconds = 3
[[step]]
kind = "questionnaire"
questionnaire = "sam"
name = "at_last"
"""
_folders = count()


@pytest.fixture
def protocol(write):
    return read_protocol(write(SHORT, "short.toml"))


@pytest.fixture
def study(protocol, tmp_path):
    return StudyFolder.for_protocol(tmp_path / "study", protocol, simulated=False)


@pytest.fixture
def sit(study, protocol):
    return lambda who="P-1", resume=False: Sitting(study.admit(protocol, who, resume=resume))


def record(sitting, seen=Observation(), ticks=20):  # noqa: B008
    sitting.choose(0)
    recorder = Recorder(sitting.begin_trial(), sitting.setup(), sitting.participant.id, "test")
    for _ in range(ticks):
        recorder.tick(seen)
    recorder.abandon()


def advance(sitting, choice=0):
    if sitting.step.kind == "trial" and not sitting.asks_to_go_on:
        record(sitting)
        sitting.end_trial()
    else:
        sitting.wait(3)
        sitting.choose(choice)


def finish(sitting):
    while sitting.step:
        advance(sitting)


def trials(participant):
    return [(attempt.folder, attempt.status) for attempt in participant.journal.attempts if attempt.folder]


def answers(participant):
    return [(one.number, *one.answers.values()) for one in participant.journal.attempts if one.answers]


def test_a_repeat_is_kept_beside_the_first_attempt_and_is_asked_about_again(sit, study):
    sitting = sit()
    assert sitting.page.choices == ("Sim", "I do not agree")
    for choice in (0, 0, 8, 7, BACK, 6, 5):
        advance(sitting, choice)
    sitting.repeat()
    finish(sitting)
    (kept,) = study.participants()
    assert trials(kept) == [("trial-01_a", "done"), ("trial-01_a_attempt-2", "done"), ("trial-02_b", "done")]
    assert answers(kept) == [(1, 9, 7, 6), (2, 1, 1, 1), (1, 1, 1, 1), (1, 1, 1, 1)] and kept.status == "complete"
    assert affect_stage.replay(kept.folder / "trial-01_a") == []


def test_a_repeat_at_the_very_end_does_not_ask_the_rest_again(sit):
    finish(sitting := sit())
    sitting.repeat()
    for _ in range(4):
        advance(sitting)
    assert sitting.step is None and len(answers(sitting.participant)) == 4


def test_a_skipped_trial_takes_its_questions_along_and_consent_cannot_be_skipped(sit):
    with pytest.raises(affect_stage.InputError, match="Consent cannot be skipped"):
        (sitting := sit()).skip()
    advance(sitting)
    sitting.skip()
    assert (sitting.step.kind, sitting.step.name) == ("trial", "b")


def test_a_break_cannot_be_left_early(sit):
    sitting = sit()
    while sitting.step.kind != "break":
        advance(sitting)
    sitting.wait(1.5)
    sitting.choose(0)
    assert (sitting.page.footer, sitting.page.choices) == ("0:02", ())


def test_after_a_crash_it_resumes_at_the_trial_and_then_at_the_item(sit):
    advance(sitting := sit())
    record(sitting, ticks=3)
    record(sitting := sit("p1", resume=True))  # This one ends, but the crash comes before the journal hears of it.
    advance(sitting := sit(resume=True), 4)
    with (sitting.participant.folder / "journal.jsonl").open("a") as journal:
        journal.write('{"at": "cut')
    sitting = sit(resume=True)
    assert sitting.page.figure == "arousal"
    finish(sitting)
    assert trials(sitting.participant)[:2] == [("trial-01_a", "interrupted"), ("trial-01_a_attempt-2", "done")]
    assert answers(sitting.participant)[0] == (2, 5, 1, 1)


def test_an_id_is_never_used_twice(sit):
    sitting = sit()
    for who, resume, message in (
        ("p_1", False, "P-1 is in use"),
        ("P2", True, "no participant P2"),
        ("Jo Smith", False, "a code"),
    ):
        with pytest.raises(affect_stage.InputError, match=message):
            sit(who, resume)
    finish(sitting)
    with pytest.raises(affect_stage.InputError, match="has finished"):
        sit(resume=True)


def test_who_declines_frees_their_place_and_who_stops_a_scene_may_leave(sit, study):
    (declining := sit("A")).choose(1)
    advance(leaving := sit("B"))
    record(leaving, Observation(stop=True))
    leaving.end_trial()
    assert leaving.page.choices == ("Continue", "End the study")
    leaving.choose(1)
    assert declining.step is leaving.step is None
    assert [(one.id, one.plan.number, one.status) for one in study.participants()] == [
        ("A", 1, "declined"),
        ("B", 1, "withdrew"),
    ]


def test_a_changed_protocol_reaches_only_new_participants(sit, study, write):
    first, changed = sit(), read_protocol(write(SHORT.replace('"b"', '"z"'), "short.toml"))
    resumed, new = study.admit(changed, "P-1", resume=True), study.admit(changed, "P-2", resume=False)
    assert resumed.plan == first.participant.plan and new.plan.trials[1].name == "z"
    assert (study.folder / "protocols" / f"{resumed.protocol}.toml").read_text("utf-8") == SHORT


def test_a_changed_seed_is_refused_and_a_damaged_journal_keeps_nobody_else_out(sit, study, write):
    (sit().participant.folder / "journal.jsonl").write_text("{broken\n")
    assert sit("P-2").participant.plan.number == 2
    with pytest.raises(affect_stage.InputError, match="key 'seed': this study began with 0"):
        StudyFolder.for_protocol(study.folder, read_protocol(write("seed = 5" + SHORT, "short.toml")), simulated=False)


@settings(max_examples=15)
@given(st.lists(st.sampled_from(["on", "on", "on", "skip", "repeat", "crash", "cut", "note"]), max_size=14))
def test_whatever_happens_the_journal_tells_the_same_and_the_study_can_be_finished(protocol, tmp_path, moves):
    study = StudyFolder.for_protocol(tmp_path / f"study{next(_folders)}", protocol, simulated=False)
    advance(sitting := Sitting(study.admit(protocol, "P", resume=False)))
    for move in moves:
        if sitting.step is None:
            break
        if move == "cut" and sitting.step.kind == "trial":
            record(sitting, ticks=2)
        if move in ("crash", "cut"):
            sitting = Sitting(study.admit(protocol, "P", resume=True))
        elif move == "note":
            sitting.note("a note")
        elif move != "repeat" or sitting.repeatable is not None:
            {"on": advance, "skip": Sitting.skip, "repeat": Sitting.repeat}[move](sitting)
    finish(sitting)
    (kept,) = study.participants()
    assert kept.status == "complete" and kept.journal.attempts == sitting.participant.journal.attempts
    assert sorted(name for name, _ in trials(kept)) == sorted(path.name for path in kept.folder.glob("trial-*"))


def test_a_dry_run_is_marked_goes_on_where_it_was_and_never_mixes_with_people(protocol, study, tmp_path):
    for participants in (1, 2):
        folder = affect_stage.simulate_study(protocol.source, tmp_path / "dry", participants)
    assert [one.status for one in StudyFolder(folder).participants()] == ["complete"] * 2
    assert json.loads((folder / "study.json").read_text("utf-8"))["simulated"] is True
    with pytest.raises(affect_stage.InputError, match="holds real participants"):
        affect_stage.simulate_study(protocol.source, study.folder, 1)


def test_one_command_removes_all_of_a_participant_and_nobody_else(sit, study, command, tmp_path):
    for who in ("Zq-17", "Zq-170"):
        finish(sit(who))
        affect_stage.run("proxemics", tmp_path / f"loose{len(who)}", seconds=0.1, participant=who)
    (study.folder / "export").mkdir()
    (study.folder / "export" / "trials.csv").write_text("Zq-17")
    (tmp_path / "postures").mkdir()
    (tmp_path / "postures" / "Zq-17.csv").write_text("time_s")
    before = sorted(tmp_path.rglob("*"))
    assert command("study", "remove", tmp_path, "--participant", "zq-17", "--dry-run").stdout.count("Would remove") == 4
    assert sorted(tmp_path.rglob("*")) == before
    assert command("study", "remove", tmp_path, "--participant", "zq-17").returncode == 0
    left = b"".join(path.name.encode() + path.read_bytes() for path in tmp_path.rglob("*") if path.is_file())
    assert left.count(b"Zq-17") == left.count(b"Zq-170") > 0 and study.next_number() == 1
    assert command("study", "remove", tmp_path, "--participant", "zq-17").returncode == 2


def test_the_protocols_word_for_back_is_on_a_questionnaires_button(sit):
    sitting = sit()
    sitting.choose(0)
    record(sitting)
    sitting.end_trial()
    assert sitting.page.back == ""
    sitting.choose(4)
    assert sitting.page.back == "Voltar"


def test_status_names_a_damaged_participant_and_lists_the_rest(sit, study, command):
    sit("P1"), sit("P2")
    (study.folder / "sub-P1" / "participant.json").write_text("{", encoding="utf-8")
    status = json.loads(command("study", "status", study.folder, "--json").stdout)
    assert [one["participant"] for one in status["participants"]] == ["P2"] and "sub-P1" in status["problems"][0]
