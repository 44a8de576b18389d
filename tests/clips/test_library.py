import json
import shutil

import pytest
from hypothesis import given
from hypothesis import strategies as st

import affect_stage
from affect_stage import InputError
from affect_stage.clips.coverage import coverage, gaps
from affect_stage.clips.labels import Label
from affect_stage.clips.library import Library, catalogue, clip_name
from affect_stage.clips.repertoire import take_of

CALM = (0.2, -0.1, 0.07)


@pytest.fixture
def library(tmp_path):
    return Library(tmp_path / "library", create=True)


def clips_played(library, folder, **settings):
    affect_stage.run("proxemics", folder, script="demo", seconds=5, library=library.folder, settings=settings)
    return [line.split(",")[10] for line in (folder / "avatars.csv").read_text("utf-8").splitlines()[1:]]


def test_a_labelled_clip_plays_and_the_recording_outlives_the_library(library, tmp_path):
    library.add("mine", take_of("greet_curt", None), label=Label(CALM, ("idle",), labelled_by="me"))
    library.add("unused", take_of("greet_curt", None))
    assert clips_played(library, tmp_path / "run")[:100] == ["mine"] * 100
    shutil.rmtree(library.folder)
    assert affect_stage.replay(tmp_path / "run") == [] and Library(tmp_path / "run" / "library").names() == ["mine"]


def test_a_suggestion_does_not_play_until_it_is_accepted(library, walk, tmp_path):
    library.add("mine", walk, label=Label(CALM, ("idle",), labelled_by="suggester", suggested=True))
    assert "mine" not in clips_played(library, tmp_path / "run")


def test_new_motion_keeps_the_label(library, walk):
    library.add("Mine", walk, label=Label(CALM, ("walk",)))
    library.add("mine", walk.trimmed(0, 0.5))
    assert [(entry.label.pad, entry.seconds) for entry in map(library.entry, library.names())] == [(CALM, 0.5)]


def test_a_built_in_clip_can_be_relabelled_and_is_not_lost_to_one_of_its_name(library, walk, tmp_path):
    library.add("run", walk)
    library.relabel("run (built-in)", Label(CALM, ("run",), labelled_by="me"))
    entries = catalogue(library)
    assert (entries["run"].label.contexts, entries["run (built-in)"].label.pad) == ((), CALM)
    library.relabel("run (built-in)", Label(CALM))
    with pytest.raises(InputError, match="needs a whole-body clip with the context 'run'"):
        clips_played(library, tmp_path / "run")


def test_a_removed_clip_can_be_moved_back(library, walk):
    library.add("mine", walk)
    library.remove("mine")
    assert library.names() == []
    shutil.copytree(library.folder / "removed", library.folder / "clips", dirs_exist_ok=True)
    assert library.take("mine").frames == walk.frames


@given(st.text(max_size=200) | st.sampled_from(["../up", "CON", "=1+1", "a,b", " .", "nul.txt"]))
def test_any_name_becomes_a_safe_one(text):
    name = clip_name(text)
    assert name == clip_name(name) and not set(name) & set('/\\,"\n:*?<>|') and name[0] not in "=+-@."
    assert clip_name("नमस्ते") == "नमस्ते"


@pytest.mark.parametrize(
    ("file", "content", "advice"),
    [
        ("library.json", '{"format": 2}', "Update the add-on"),
        ("clips/mine.json", '{"format": 1}', "mine.json: not as it was saved"),
        ("clips/mine.npz", "half", "mine.npz: missing or damaged"),
    ],
)
def test_a_damaged_library_names_the_file(file, content, advice, library, walk):
    library.add("mine", walk)
    (library.folder / file).write_text(content)
    with pytest.raises(InputError, match=advice):
        Library(library.folder).entry("mine"), library.take("mine")


def test_a_walk_that_stays_on_the_spot_is_refused(library, tmp_path):
    library.add("mine", take_of("greet_curt", None), label=Label(CALM, ("walk",)))
    with pytest.raises(InputError, match="'mine' stays on the spot"):
        clips_played(library, tmp_path / "run")


def test_coverage_names_the_gaps():
    counts = coverage([Label((1, 1, 1), ("idle", "bow")), Label((-1, 1, 1), ("idle",), suggested=True)])
    assert list(counts) == ["idle", "sit", "walk", "talk", "bow"]
    assert "exuberant" not in gaps(counts["idle"]) and "hostile" in gaps(counts["idle"])


def test_a_blend_is_recorded_and_replays(library, tmp_path):
    clips_played(library, tmp_path / "run", clip_choice="blend", neuroticism=0.3, extraversion=0.6)
    line = json.loads((tmp_path / "run" / "stage.jsonl").read_text("utf-8").splitlines()[60])["intents"][0]
    assert len(line["clips"]) > 1 and line["fading"] == 0 and affect_stage.replay(tmp_path / "run") == []
