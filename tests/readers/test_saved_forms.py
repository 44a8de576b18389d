"""What the shared readers make of files as editors, spreadsheets and other systems leave them."""

import csv
import os
import unicodedata

import pytest

import affect_stage
from affect_stage import InputError
from affect_stage.base.files import open_text, read_json
from affect_stage.base.tables import read_table
from affect_stage.base.toml import parse_toml
from affect_stage.behaviour.bml.reading import read_bml
from affect_stage.emotion_model.emotions import load_emotion_table
from affect_stage.session.playback import Playback
from affect_stage.session.recording import Recording
from affect_stage.session.setup import new_setup
from affect_stage.study.conduct.journal import Journal

TABLE = "emotion,pleasure,arousal,dominance\n"


def test_a_windows_file_keeps_an_accent_that_comes_late(write):
    text = "a,b\n" * 20_000 + "Zoë,€\n"
    for encoding in ("cp1252", "utf-8"):
        with open_text(write(text.encode(encoding))) as file:
            assert file.read() == text


@pytest.mark.parametrize("typed", ["re\u0301pit", "\uff32é\uff50\uff49\uff54"])
def test_a_name_is_the_same_from_a_mac_or_in_wide_letters(typed, write):
    assert list(load_emotion_table(str(write(f"{TABLE}{typed},0,0,0"))).kinds) == ["répit"]


def test_a_protocols_names_may_come_from_a_mac(write):
    text = 'groups = ["âgé"]\n[[step]]\nkind = "block"\ngroups = "âgé"\n'
    text += 'trial = [{ scene = "proxemics", condition = "près" }]'
    (person,) = affect_stage.plan_study(write(unicodedata.normalize("NFD", text), "a.toml"))["participants"]
    assert (person["group"], person["order"]) == ("âgé", ["près"])


def test_a_speechs_mark_keeps_its_place_in_a_file_from_a_mac():
    text = unicodedata.normalize("NFD", '<bml><speech>Où <sync id="x"/> déjà?</speech></bml>')
    assert "'text': 'Où déjà?'" in (read := str(read_bml(text, "a.xml", ["ann"], []))) and "{'x': 0.25}" in read


def test_a_row_of_totals_is_no_emotion(write):
    with pytest.raises(InputError, match="line 4: 'total' sums up"):
        load_emotion_table(str(write(f"{TABLE}awe,0,0.5,0\nglee,0.5,0,0\nTotal,0.5,0.5,0")))


def test_a_quotation_mark_that_is_never_closed_swallows_no_rows(write):
    events = write('time_s,emotion,intensity,cause\n0,joy,1,"two\nlines"\n1,joy,1,"a dog\n2,fear,1,a cat\n')
    with pytest.raises(InputError, match=r"input\.csv, line 4: a quotation mark"):
        affect_stage.feel(events=events)
    with read_table(events, ["cause"], cut_off=True) as table:
        assert [row.text("cause") for row in table] == ["two\nlines"]
    sheet = 'id;pleasure;arousal;dominance;remark\np1;1;5;9;"odd,"\np2;9;5;1;fine\n'
    assert [row["pleasure"] for row in affect_stage.score("sam", write(sheet))["scores"]] == [-1, 1]
    with pytest.raises(InputError, match=r"input\.csv, line 2: a quotation mark"):
        affect_stage.score("sam", write(sheet.replace(',"', "")))


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="Windows has no such pipes")
def test_a_pipe_is_refused_before_it_is_waited_for(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with pytest.raises(InputError, match="pipe: this is a pipe"):
        affect_stage.feel(events=tmp_path / "pipe")


@pytest.mark.parametrize("typed", ["~/input.csv", ' "~/input.csv" '])
def test_a_typed_path_may_have_a_tilde_and_quotes(typed, write, monkeypatch):
    for home in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(home, str(write(f"{TABLE}awe,0,1,0").parent))
    assert affect_stage.feel(emotion_table=typed).closest_emotion == "awe"


@pytest.mark.parametrize("setting", ["rules", "posture_model", "slides", "emotion_table"])
def test_a_path_in_an_unknown_users_home_is_refused(setting):
    with pytest.raises(InputError, match=r"no-such-user.a\.json: "):
        new_setup("presentation", {setting: "~no-such-user/a.json"}).deck()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{\n// mine\n"a": 1}', ", line 2: .*Remove the comment"),
        ('```json\n{"a": 1}\n```', ", line 1: .*backticks"),
        ('{"a": [1,\n]}', r", line \d: .*comma"),
        ('{"a": NaN}', ": NaN is no finite number"),
        ('{"a": 1e999}', ": 1e999 is no finite number"),
    ],
)
def test_typed_json_is_refused_with_its_own_fix(text, message, write):
    with pytest.raises(InputError, match=rf"a\.json{message}"):
        read_json(write(text, "a.json"))


@pytest.mark.parametrize("text", ["a." * 5000 + "a = 1", "a = 0x" + "f" * 5000], ids=["key", "number"])
def test_toml_that_no_message_could_quote_is_refused(text, tmp_path):
    with pytest.raises(InputError, match=r"a\.toml.*(nested too deeply|too many digits)"):
        parse_toml(text, tmp_path / "a.toml")


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.rstrip().encode(),
        lambda text: text.encode("utf-16"),
        lambda text: text.replace("\n", "\r").encode(),
        lambda text: f'{text}{{"at": "cut'.encode(),
    ],
    ids=["no last line end", "UTF-16", "old Mac lines", "cut by a crash"],
)
def test_a_journal_that_an_editor_has_saved_loses_nothing_on_resuming(saved, tmp_path):
    journal = Journal(path := tmp_path / "journal.jsonl")
    journal.add("note", text="one"), journal.add("note", text="two")
    path.write_bytes(saved(path.read_text()))
    Journal(path).add("note", text="three")
    assert [note.text for note in Journal(path).notes] == ["one", "two", "three"]


def test_a_recording_plays_the_same_with_its_columns_in_another_order(visit):
    def shown():
        playback = Playback(Recording(folder))
        return playback.moment(0.5), playback.mood(0.5), affect_stage.why(folder)

    folder = visit("intruder", 1).folder
    before = shown()
    for path in folder.glob("*.csv"):
        rows = list(csv.reader(path.read_text("utf-8").splitlines()))
        with path.open("w", encoding="utf-8", newline="") as file:
            csv.writer(file, delimiter=";").writerows(row[::-1] for row in rows)
    assert shown() == before


def test_damaged_measures_do_not_take_the_place_of_the_summary(visit):
    run = visit("intruder", 1)
    (run.folder / "measures.jsonl").write_text('{"seconds": 1}\n')
    with pytest.raises(InputError, match=r"measures\.jsonl"):
        affect_stage.report(run.folder)
    assert read_json(run.folder / "summary.json") == run.summary


def test_a_stored_field_of_the_wrong_type_is_refused_when_it_is_read(visit):
    path = visit("intruder", 1).folder / "setup.json"
    path.write_text(path.read_text("utf-8").replace('"legs": 2', '"legs": "2"'), "utf-8")
    with pytest.raises(InputError, match=r"setup\.json: .*'2' is no int"):
        affect_stage.replay(path.parent)
