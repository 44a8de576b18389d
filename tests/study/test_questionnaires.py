"""Questionnaires' files and scores, and sheets of answers as people and form tools write them."""

import csv
import io
import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from affect_stage import InputError, score
from affect_stage.study.questionnaires.definition import Questionnaire
from affect_stage.study.questionnaires.loading import load_questionnaire

SUS, SAM, SSQ = (load_questionnaire(name, Path()) for name in ("sus", "sam", "ssq"))
WORKED = [4, 1, 5, 2, 5, 1, 4, 2, 3, 1]
WORDS = ["Strongly disagree", "Disagree", "Neutral", "Agree", "Strongly agree"]
QUESTIONS = [item.text for item in SUS.items]
OWN = """
format = 1
title = "Anwesenheit"
choices = ["nie", "selten", "oft", "immer"]
buttons.back = "Zurück"
words = { "ständig" = 4 }

[[items]]
name = "dort"
text = "Ich war dort."
[[items]]
name = "raum"
text = "Ich habe den echten Raum bemerkt."
reverse = true
[[items]]
name = "echt"
text = "Wie echt war es?"
choices = [0, 1, 2]

[[scales]]
name = "presence"
items = ["dort", "raum"]
[[scales]]
name = "all"
method = "sum"
"""


def codes(count, start="q"):
    return [f"{start}{number}" for number in range(1, count + 1)]


def answering(questionnaire, values):
    return dict(zip((item.name for item in questionnaire.items), values, strict=True))


@pytest.fixture
def sheet(write):
    def sheet(*rows, delimiter=",", encoding="utf-8"):
        text = io.StringIO()
        csv.writer(text, delimiter=delimiter).writerows(rows)
        return write(text.getvalue().encode(encoding))

    return sheet


def test_the_published_arithmetic():
    assert SUS.scores(answering(SUS, WORKED)) == {"sus": 85}
    assert SAM.scores(answering(SAM, [1, 5, 8])) == {"pleasure": -1, "arousal": 0, "dominance": 0.75}
    assert list(SSQ.scores(answering(SSQ, [3] * 16)).values()) == [200.34, 159.18, 292.32, 235.62]
    nauseous = SSQ.scores(answering(SSQ, [2 * (number == 8) for number in range(1, 17)]))
    assert nauseous == {"nausea": 19.08, "oculomotor": 0, "disorientation": 27.84, "total": 14.96}


def test_a_missing_answer_takes_only_the_scores_that_need_it():
    scores = SSQ.scores(answering(SSQ, [1, None, *[1] * 14]))
    assert [name for name, value in scores.items() if value is None] == ["oculomotor", "total"]
    with pytest.raises(InputError, match="q1 is 6"):
        SUS.scores({"q1": 6})


def test_a_labs_own(write, sheet):
    own = load_questionnaire("own.toml", write(OWN.encode("utf-16"), "own.toml").parent)
    assert own.scores({"dort": 4, "raum": 1, "echt": 0}) == {"presence": 4, "all": 8}
    assert own.score_meanings["presence"] == "The mean of dort, raum (reversed). From 1 to 4."
    assert [(page.back, page.footer, page.choices[0]) for page in own.pages()[::2]] == [
        ("", "1 / 3", "nie"),
        ("Zurück", "3 / 3", "0"),
    ]
    for one in (own, SAM, SUS, SSQ):
        assert Questionnaire.from_data(json.loads(json.dumps(one.as_data()))) == one
    answers = sheet(["Code", "echt", "Ich war dort.", "raum"], ["a", 1, "STÄNDIG", "oft"])
    assert score(answers.with_name("own.toml"), answers)["scores"] == [
        {"participant": "a", "presence": 3, "all": 7, "missing": []}
    ]


def test_a_translation_scores_as_the_original(write, sheet):
    items, labels = [f"मैं प्रश्न{'ा' * n} हूँ" for n in range(10)], ["कभी नहीं", "कम", "काम", "कमी", "हमेशा"]
    path = write(f"format = 1\nlike = 'sus'\nchoices = {labels}\nitems = {items}", "hindi.toml")
    answers = sheet(["id", *items[::-1]], ["a", *(labels[value - 1] for value in WORKED[::-1])])
    assert score(path, answers)["scores"] == [{"participant": "a", "sus": 85, "grade": "A+", "missing": []}]
    sam = load_questionnaire(write("format = 1\nlike = 'SAM'\nitems = ['أ', 'ب', 'ج']", "ar.toml").name, path)
    assert [page.figure for page in sam.pages()] == ["pleasure", "arousal", "dominance"]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("format = 1", "format = 2", "has format 2"),
        ("reverse", "reversed", "item 2: unknown key 'reversed'. Did you mean 'reverse'"),
        ('["dort", "raum"]', '["dort", "raun"]', "scale 1: unknown item 'raun'"),
        ('name = "echt"', 'name = "dort"', "two items are named dort"),
        ("[0, 1, 2]", "[0]", "item 3: it has 1 choices"),
        ("[0, 1, 2]", "[0, 1, 2]\nvalues = [1, 1, 2]", "item 3: it has 3 choices for the values"),
        ("format = 1", "format = 1\nlike = 'sus'", "3 items, but sus has 10"),
        ('"Anwesenheit"', '"Anwesenheit', "line 3: not TOML"),
        ('"Anwesenheit"', "[" * 5000, "nested too deeply"),
    ],
)
def test_a_wrong_file_names_its_place(write, old, new, message):
    with pytest.raises(InputError, match=f"own.toml.*{message}"):
        load_questionnaire(str(write(OWN.replace(old, new), "own.toml")), Path())


@given(st.integers(0, 25), st.sampled_from(["1", "-7", "1e999", "nan", "true", "[]", "[[1]]", "{}", "''", "[{a=1}]"]))
def test_any_value_under_any_key_loads_or_is_refused(write, line, value):
    lines = OWN.splitlines()
    lines = [text.split("=")[0] + "=" + value if at == line and "=" in text else text for at, text in enumerate(lines)]
    try:
        own = load_questionnaire(str(write("\n".join(lines), "own.toml")), Path())
    except InputError as error:
        assert "own.toml" in str(error)
    else:
        assert None not in own.scores({item.name: item.values[0] for item in own.items}).values()


@given(
    rows=st.lists(st.lists(st.integers(1, 5) | st.none(), min_size=10, max_size=10), min_size=1, max_size=4),
    order=st.permutations(range(10)),
    headers=st.sampled_from(
        [
            codes(10),
            codes(10, "SUS_0"),
            [f"{at}. {text.upper()}" for at, text in enumerate(QUESTIONS, 1)],
            [f"Rate it,\nplease [{text.replace('system', 'VR trainer')}]" for text in QUESTIONS],
        ]
    ),
    written=st.sampled_from(["{0}", "{0},0", " {1} ", "{0} - {1}", "{1} ({0})"]),
    delimiter=st.sampled_from(",;\t"),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
    above=st.sampled_from([[], [["Study 2, as of May"], []]]),
)
def test_a_sheet_scores_the_same_however_it_was_saved(sheet, rows, order, headers, written, delimiter, encoding, above):
    lines = [["Timestamp", "Your age", "Participant ID", *(headers[at] for at in order), "Remarks"]]
    for number, row in enumerate(rows):
        cells = [written.format(row[at], WORDS[row[at] - 1]) if row[at] else "" for at in order]
        lines += [["2025/03/01 10:00", 31, f"é{number}", *cells, "Fine; thanks,\nreally"], []]
    found = score("sus", sheet(*above, *lines, delimiter=delimiter, encoding=encoding))
    expected = [None if None in row else 2.5 * (sum(row[::2]) - 5 + 25 - sum(row[1::2])) for row in rows]
    assert [(row["participant"], row["sus"]) for row in found["scores"]] == [
        (f"é{number}", value) for number, value in enumerate(expected)
    ]
    assert found["notes"] == []


def test_qualtrics_codes_count_every_question_so_its_words_are_used(sheet):
    path = sheet(
        ["StartDate", *codes(11, "Q")],
        ["Start Date", "Your participant code", *QUESTIONS],
        ['{"ImportId":"startDate"}', *['{"ImportId":"QID"}'] * 11],
        ["2025-03-01 10:00:00", "#7", *WORKED],
    )
    assert [(row["participant"], row["sus"]) for row in score("sus", path)["scores"]] == [("#7", 85)]


def test_what_is_assumed_is_said(sheet):
    found = score("sus", sheet(["Wer", *"abcdefghij"], ["x", *WORKED], ["x", *[3] * 10], ["Mean", *[3.5] * 10]))
    assert [row["sus"] for row in found["scores"]] == [85, 50] and found["means"] == {"sus": 67.5}
    for words in ("'Wer' is taken", "in their order", "'Mean' is left out", "x: more than one row"):
        assert words in " ".join(found["notes"])
    assert score("sus", sheet(range(1, 11), WORKED))["scores"][0]["participant"] == "1"


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ([["id", *codes(10)], ["a", *WORKED], ["b", 1, 1, 6, *[1] * 7]], r"line 3 \(participant b\): item q3 is '6'"),
        ([["id", *codes(10)], ["a", 2.5, *[1] * 9]], "item q1 is '2.5'. Write a whole number from 1 to 5"),
        ([["id", *codes(10)], ["a", "yes", *[1] * 9]], "item q1 is 'yes'"),
        ([["id", *codes(10)], ["a", "6 - Agree", *[1] * 9]], "item q1"),
        ([["id", *codes(10)], ["a", *[0, 4] * 5]], "--lowest 0"),
        ([["id", *codes(10)], ["a", *["Agree", "Somewhat agree"] * 5]], "more steps than 5"),
        ([["id", *codes(10)], ["a", *WORKED, 1]], "12 cells under 11 columns"),
        ([["id", *codes(9)], ["a", *WORKED[:9]]], "line 1: no column for item q10"),
        ([["id", *codes(12)], ["a", *WORKED, 1, 1]], "no column for item q1"),
        ([["id", *codes(10, "pre"), *codes(10, "post")], ["a", *WORKED * 2]], "both 'pre1' and 'post1'"),
        ([["id", *(t if at % 2 == 0 else "I liked it" for at, t in enumerate(QUESTIONS))], ["a", *WORKED]], "item q2"),
        ([["a", *WORKED], ["b", *WORKED]], "no header"),
        ([["a", *WORDS * 2], ["b", *WORDS * 2]], "header is missing"),
        ([["id", *codes(10)]], "no answers"),
        ([], "no header"),
    ],
)
def test_a_wrong_sheet_gives_no_score(sheet, rows, message):
    with pytest.raises(InputError, match=f"input.csv.*{message}"):
        score("sus", sheet(*rows))


def test_an_ssq_coded_from_one_is_noticed(sheet):
    header = ["id", *codes(16), "Nausea", "Total"]
    with pytest.raises(InputError, match=r"item q16 is '4'.*coded 1 to 4"):
        score("ssq", sheet(header, ["a", *[1] * 15, 4]))
    assert score("ssq", sheet(header, ["a", *[1] * 15, 4]), lowest=1)["scores"][0]["nausea"] == approx(3 * 9.54)
    assert "coded 1 to 4" in score("ssq", sheet(header, ["a", *[1] * 16]))["notes"][0]
    mild = sheet(header, *([name, *[1] * 15, 2] for name in "abcde"))
    with pytest.raises(InputError, match="No answer is 0"):
        score("ssq", mild)
    assert score("ssq", mild, lowest=0)["means"]["nausea"] == approx(8 * 9.54)
    worded = sheet(["id", *(item.text for item in SSQ.items)], ["a", "2 - Slight", *["None"] * 15])
    assert score("ssq", worded)["scores"][0]["total"] == approx(2 * 3.74)


@given(st.text('q1234,;\t"\n\r\0 -é#', max_size=60))
def test_any_text_is_scored_or_refused(write, text):
    try:
        rows = score("sam", write("id,p,a,d\n" * (len(text) % 2) + text))["scores"]
    except InputError as error:
        assert "input.csv" in str(error)
    else:
        assert all(row["pad"] is None or max(map(abs, row["pad"])) <= 1 for row in rows)


def test_the_command(command, sheet):
    path = sheet(["participant", "valence", "SAM_arousal", "dominance"], ["=a", 9, 5, 1], ["b", 3, "NA", 7])
    rows = json.loads(command("score", "sam", path, "--json").stdout)["scores"]
    assert [(row["participant"], row["pad"]) for row in rows] == [("=a", [1, 0, -1]), ("b", None)]
    assert command("score", "sam", path).stdout.splitlines()[1:] == ["'=a,1.0,0.0,-1.0,", "b,-0.5,,0.5,arousal"]
    refused = command("score", "suss", path)
    assert refused.returncode == 2 and "Did you mean 'sus'" in refused.stderr
