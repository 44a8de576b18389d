import json
import random
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from affect_stage import InputError
from affect_stage.coaching.fuzzy.evaluator import Evaluator, by_channel
from affect_stage.coaching.fuzzy.reference import Reference, largest_gap, random_evidence
from affect_stage.coaching.fuzzy.rule_file import parse_rules, rules_text
from affect_stage.coaching.fuzzy.rules import Evidence, grouped

TEXT = rules_text("")
RULES = parse_rules(TEXT, "rules")
reference = cache(Reference)


def torn(focused_s, crossed_s):
    return Evidence({"eyes": "audience", "posture": "arms_crossed"}, {"eyes": focused_s, "posture": crossed_s})


def smoothly(evidence):
    channels = by_channel(Evaluator(RULES).verdicts(evidence), evidence)
    return sum(channels.values()) / len(channels)


def test_the_papers_twelve_rules_flip_on_a_second_and_the_default_does_not():
    assert len(grouped(RULES, jointly=True)["jointly"]) == 12
    paper = Evaluator(RULES, jointly=True)
    assert paper.verdicts(torn(19, 20)) == {"jointly": pytest.approx(-0.9)}
    assert paper.verdicts(torn(20, 19)) == {"jointly": pytest.approx(0.9)}
    assert abs(smoothly(torn(19, 20))) < 0.01 and abs(smoothly(torn(20, 19))) < 0.01


@pytest.mark.parametrize(("seconds", "verdict"), [(0, 0.3), (8, 0.6), (20, 0.9), (5000, 0.9)])
def test_the_longer_the_stronger(seconds, verdict):
    assert Evaluator(RULES).verdicts(torn(seconds, seconds)) == pytest.approx({"eyes": verdict, "posture": -verdict})


def test_a_missing_channel_is_left_out_and_one_that_fires_no_rule_changes_nothing():
    alone = Evidence({"eyes": "audience"}, {"eyes": 30})
    assert smoothly(alone) == pytest.approx(0.9)
    assert Evaluator(RULES).verdicts(Evidence({"posture": "none"}, {"posture": 30})) == {}
    assert Evaluator(RULES).verdicts(Evidence({}, {})) == {}


@pytest.mark.parametrize("jointly", [False, True])
def test_it_agrees_with_scikit_fuzzy(jointly):
    assert largest_gap(RULES, jointly, 60) < 0.01
    for case in (torn(a, b) for a in (0, 5, 14, 20) for b in (0, 5, 14, 20)):  # Where rules tie.
        assert Evaluator(RULES, jointly).verdicts(case) == pytest.approx(
            reference(RULES, jointly).verdicts(case), abs=0.01
        )


def corners(low, high):
    return st.lists(st.integers(low, high), min_size=3, max_size=4, unique=True).map(sorted)


@settings(max_examples=20)
@given(st.lists(st.tuples(corners(0, 300), corners(-100, 100), st.booleans()), min_size=1, max_size=4), st.integers())
def test_it_agrees_with_scikit_fuzzy_on_an_instructors_own_rules(drawn, seed):
    lines = []
    for number, (pace, verdict, negated) in enumerate(drawn):
        lines.append(f"p{number} = pace {' '.join(map(str, pace))}")
        lines.append(f"v{number} = verdict {' '.join(str(one / 100) for one in verdict)}")
        lines.append(f"IF {'NOT ' * negated}p{number} THEN v{number}")
    rules = parse_rules("\n".join(lines), "own")
    evidence = random_evidence(rules, random.Random(seed), tracked=1.0)
    ours, theirs = Evaluator(rules).verdicts(evidence), Reference(rules).verdicts(evidence)
    assert ours.get("pace", 0.0) == pytest.approx(theirs["pace"], abs=0.01)


@pytest.mark.parametrize(
    "saved",
    [
        TEXT.encode("utf-8-sig"),
        TEXT.replace("\n", "\r\n").encode("utf-16"),
        TEXT.replace("\n", "\r").encode(),
        TEXT.upper().encode(),
        TEXT.replace("0.", "0,").replace("1.2", "1,2").replace(" -", " \u2212").encode(),
        ("My rules, spring term\n\n" + TEXT.replace("\nIF", "\n1- IF").replace("ment\n", "ment.\n")).encode(),
        TEXT.replace("0 0 2 8", "0, 0, 2, 8").replace("2 8 20", "(2;8;20)").replace(" AND ", "\tand ").encode(),
    ],
    ids=range(7),
)
def test_a_file_reads_however_it_was_saved(write, saved):
    assert parse_rules(rules_text(str(write(saved, "mine.txt"))), "") == RULES


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("IF focussed THEN small increment", "unknown term 'focussed'. Did you mean 'focused'"),
        ("IF focused THEN huge increment", "unknown term 'huge increment'"),
        ("IF focused", "has no verdict"),
        ("IF focused OR quiet THEN small increment", "one rule for each side"),
        ("IF small time THEN small increment", "time is that of the eyes or the posture"),
        ("IF focused THEN quiet", "a term of the verdict goes after THEN"),
        ("brisk = tempo 1 2 3", "unknown measure 'tempo'"),
        ("brisk = pace 3 2 1", "must rise"),
        ("brisk = pace 1 2", "three or four numbers"),
        ("huge = verdict 0 1 2", "from -1 to 1"),
        ("quiet = pace 1 2 3", "already defined"),
        ("focused THEN small increment", "neither a term"),
        ("format 2", "Update Affect Stage"),
        ("x" * 600, "limit of 500"),
    ],
)
def test_a_mistake_is_named_with_its_line(write, line, message):
    with pytest.raises(InputError, match=rf"mine\.txt, line {TEXT.count(chr(10)) + 1}: .*{message}"):
        rules_text(str(write(TEXT + line, "mine.txt")))


@given(st.lists(st.sampled_from([*TEXT.split(), "\n", "\n", "=", "nan", "1e999"]), max_size=40))
def test_any_jumble_is_read_or_refused(words):
    try:
        rules = parse_rules(TEXT + " ".join(words), "jumble")
    except InputError as error:
        assert str(error).startswith("jumble, line ")
    else:
        assert rules[: len(RULES)] == RULES


def test_the_command_writes_rules_to_edit_and_never_over_a_file(command):
    assert json.loads(command("rules", "mine.txt", "--new", "--json").stdout)["rules"] == len(RULES)
    again = command("rules", "mine.txt", "--new")
    assert again.returncode == 2 and "Name a new file" in again.stderr
