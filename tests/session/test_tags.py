import csv
import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as st

import affect_stage
from affect_stage import InputError, add_tag, edit_tag, export_tags, list_tags, remove_tag
from affect_stage.session.tags import Tag, Tags, parse_time
from affect_stage.study.chapters import chapters_of


@pytest.fixture
def folder(visit):
    return visit("demo", 3, participant="P7").folder


def test_tags_are_added_edited_and_removed_and_the_run_still_replays(folder):
    late, early = add_tag(folder, "0:02,5", "Late"), add_tag(folder, 1, " Too\nclose ", "Zoë's idea")
    assert list_tags(folder) == [early, late]
    assert early == {"id": 2, "time_s": 1.0, "label": "Too close", "comment": "Zoë's idea"}
    assert edit_tag(folder, 2, time_s=3, comment="") == early | {"time_s": 3.0, "comment": ""}
    assert remove_tag(folder, "2")["label"] == "Too close"
    assert [add_tag(folder, 0, "New")["id"] for _ in range(2)] == [3, 4]
    assert "Zoë" not in (folder / "tags.json").read_text("utf-8") + (folder / "report.html").read_text("utf-8")
    assert affect_stage.replay(folder) == []


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda folder: add_tag(folder, 3.1, "A"), "from 0 to 3"),
        (lambda folder: add_tag(folder, "nan", "A"), "from 0 to 3"),
        (lambda folder: add_tag(folder, 1, " "), "label is empty"),
        (lambda folder: edit_tag(folder, 1, comment="x" * 2001), "limit of 2000"),
        (lambda folder: remove_tag(folder, 2), "no tag '2'"),
        (lambda folder: export_tags(folder, folder / "Events.csv"), "never overwritten"),
        (lambda folder: export_tags(folder, folder / "tags.xlsx"), r"\.vtt"),
        (lambda folder: affect_stage.video(folder, tag=1, out=folder / "video.mp4"), "whole run"),
        (lambda folder: affect_stage.video(folder, tag=1, before=-1), "before is"),
    ],
)
def test_bad_input_changes_nothing(folder, change, message):
    add_tag(folder, 1, "Kept")
    before = {path: path.read_bytes() for path in folder.iterdir()}
    with pytest.raises(InputError, match=message):
        change(folder)
    assert {path: path.read_bytes() for path in folder.iterdir()} == before


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [('"format": 1', '"format": 2', "Update"), ("1.0", '"soon"', "entry 1"), ("]", "", "broken JSON")],
)
def test_a_damaged_file_is_kept_and_the_report_says_so(folder, old, new, message):
    add_tag(folder, 1, "Kept")
    (path := folder / "tags.json").write_text(damaged := path.read_text("utf-8").replace(old, new))
    with pytest.raises(InputError, match=message):
        add_tag(folder, 2, "More")
    affect_stage.report(folder)
    assert path.read_text("utf-8") == damaged and message in (folder / "report.html").read_text("utf-8")


def test_no_tag_is_lost_to_a_second_writer_or_to_a_crash(tmp_path):
    adding = (
        "import runpy, sys, pathlib; runpy.run_path(sys.argv[1])['_package']()\n"
        "from affect_stage.session.tags import Tags\n"
        "for n in range(2000): print(Tags(pathlib.Path(sys.argv[2])).add(1, 'theirs').id, flush=True)"
    )
    main, tags = affect_stage.__file__.replace("__init__", "__main__"), Tags(tmp_path)
    with subprocess.Popen([sys.executable, "-P", "-c", adding, main, tmp_path], stdout=subprocess.PIPE) as other:
        promised = {int(other.stdout.readline()) for _ in range(5)}
        other.kill()
        promised |= {int(line) for line in other.stdout}
    (tmp_path / "tags.lock").touch()
    os.utime(tmp_path / "tags.lock", (0, 0))
    promised.add(tags.add(0, "after").id)
    with ThreadPoolExecutor(4) as pool:
        ours = set(pool.map(lambda _: tags.add(2, "ours").id, range(20)))
    assert len(ours) == 20 and {tag.id for tag in tags.all()} >= promised | ours


@given(st.text(max_size=80), st.text(max_size=200), st.floats(0, 86_400))
def test_what_is_added_reads_back(tmp_path_factory, label, comment, time_s):
    tags = Tags(tmp_path_factory.mktemp("tags"), waits_for_disk=False)
    added = tags.add(time_s, "x" + label[1:], comment)
    assert tags.all() == [added] and len(added.words.splitlines()) == 1 and abs(added.time_s - time_s) < 0.001


@given(st.integers(0, 863_999))
def test_a_clock_reads_as_seconds(tenths):
    minutes, seconds = tenths // 600, f"{tenths % 600 / 10:04.1f}"
    spellings = f"{minutes}:{seconds}", f"{minutes // 60}:{minutes % 60:02}:{seconds}", tenths / 10
    assert {parse_time(spelling) for spelling in spellings} == {tenths / 10}


@given(st.lists(st.floats(0, 20)), st.floats(0, 9), st.floats(10, 20))
def test_chapters_cover_a_cut_with_no_gap(times, start_s, end_s):
    chapters = chapters_of([Tag(1, time_s, "T") for time_s in sorted(times)], start_s, end_s)
    assert [one.start_ms for one in chapters] == [0, *(one.end_ms for one in chapters[:-1])]
    assert chapters[-1].end_ms == round(1000 * (end_s - start_s)) and all(end > start for start, end, _ in chapters)
    assert sum(one.title.count("T") for one in chapters) == sum(start_s <= time_s <= end_s for time_s in times)


def test_exports_keep_text_as_text(folder):
    add_tag(folder, 1.25, "=1+1", 'a "b", <c> --> d; #e')
    with export_tags(folder).open(encoding="utf-8", newline="") as file:
        (row,) = csv.DictReader(file)
    assert list(row.values()) == ["1", "1.250", "'=1+1", 'a "b", <c> --> d; #e', "P7", "proxemics", folder.name]
    chapters = export_tags(folder, folder / "a.VTT").read_text("utf-8")
    assert chapters.endswith('00:00:01.250 --> 00:00:03.000\n=1+1: a "b", &lt;c&gt; --&gt; d; #e\n')
    assert export_tags(folder, folder / "a.ffmetadata").read_text("utf-8").endswith("d\\; \\#e\n")


def test_the_commands(folder, capsys):
    from affect_stage.cli.main import main

    def tags(*words):
        assert main(["tags", words[0], str(folder), *words[1:], "--json"]) == 0
        return json.loads(capsys.readouterr().out)

    tags("add", "0:01", "Good", "--comment", "Calm")
    assert tags("edit", "1", "--at", "2", "--label", "Best") == {
        "id": 1,
        "time_s": 2,
        "label": "Best",
        "comment": "Calm",
    }
    assert tags("export") == {"file": str(folder / "tags.csv")}
    assert tags("list") == [tags("remove", "1")] and tags("list") == []
    assert main(["review", str(folder), "--tag", "1"]) == 2 and "no tag '1'" in capsys.readouterr().err
