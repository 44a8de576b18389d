import io
import json
import os
import shutil

import pytest
from PIL import Image

from affect_stage.base.errors import AffectStageError, InputError
from affect_stage.scenery.slides.cache import MOST_DECKS
from affect_stage.scenery.slides.deck import Deck, open_deck


@pytest.fixture
def source(tmp_path, slide_cache):
    (tmp_path / "talk").mkdir()
    for name in ("red", "white"):
        Image.new("RGB", (16, 9), name).save(tmp_path / "talk" / f"{name}.png")
    return tmp_path / "talk"


@pytest.fixture
def recording(tmp_path, source):
    open_deck(str(source)).copy_to(tmp_path / "run")
    return tmp_path / "run"


def contents(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_no_source_gives_the_built_in_talk():
    deck = open_deck("")
    assert len(set(deck.titles)) == len({path.read_bytes() for path in deck.pictures}) == 6
    assert Image.open(io.BytesIO(deck.thumbnail(5))).size == (192, 108)


def test_a_recording_keeps_its_slides_when_source_and_cache_are_gone(source, slide_cache, recording):
    before = contents(open_deck(str(source)).folder)
    shutil.rmtree(source)
    shutil.rmtree(slide_cache)
    Deck.kept_in(recording).copy_to(recording)
    assert Deck.kept_in(recording).titles == ("red", "white")
    assert contents(recording / "slides") == before


def test_the_first_format_is_written_and_read(recording):
    """What a release stored must open in every later one, so these names are fixed."""
    assert json.loads((recording / "slides/slides.json").read_text("utf-8")) == {
        "format": 1,
        "titles": ["red", "white"],
    }
    names = {path.name for path in contents(recording)}
    assert names == {"slides.json", "001.jpg", "001-small.jpg", "002.jpg", "002-small.jpg"}
    assert [path.name for path in Deck.kept_in(recording).pictures] == ["001.jpg", "002.jpg"]


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("slides.json", b'{"format": 2}', "newer Affect Stage"),
        ("slides.json", b'{"titles": ["a"]}', "Restore"),
        ("slides.json", b'{"format": 1, "titles": []}', "Restore"),
        ("slides.json", b'{"format": 1, "titles": "ab"}', "Restore"),
        ("slides.json", b'{"format": 1, "tit', "Restore"),
        ("002.jpg", b"", "Restore"),
        ("002.jpg", b"\xff\xd8\xff\xe0 and no more", "cut short"),
    ],
)
def test_a_damaged_or_newer_copy_is_named(recording, name, content, words):
    (recording / "slides" / name).write_bytes(content)
    with pytest.raises(InputError, match=f"{name}.*{words}"):
        Deck.kept_in(recording)


def test_a_copy_that_fails_leaves_the_former_one(source, recording):
    before, deck = contents(recording), open_deck(str(source))
    deck.pictures[1].unlink()
    with pytest.raises(AffectStageError, match="cannot be kept"):
        deck.copy_to(recording)
    assert contents(recording) == before


def test_a_deck_is_converted_once_and_again_if_it_changes_or_the_cache_is_damaged(source):
    picture = open_deck(str(source)).pictures[0]
    whole = picture.read_bytes()
    os.utime(picture, (1e9, 1e9))
    assert open_deck(str(source)).pictures[0].stat().st_mtime == 1e9
    picture.write_bytes(whole[:500])
    assert open_deck(str(source)).pictures[0].read_bytes() == whole
    Image.new("RGB", (16, 9), "blue").save(source / "red.png")
    assert Image.open(open_deck(str(source)).pictures[0]).getpixel((9, 9))[2] > 250


def test_the_cache_drops_the_decks_that_were_unused_longest(source, slide_cache):
    for number in range(MOST_DECKS + 2):
        (slide_cache / f"1-{number}").mkdir(parents=True)
        os.utime(slide_cache / f"1-{number}", (1e9 + number, 1e9 + number))
    newest = open_deck(str(source)).folder.name
    assert {path.name for path in slide_cache.iterdir()} == {newest, *(f"1-{n}" for n in range(3, MOST_DECKS + 2))}


def test_a_cache_that_cannot_be_written_is_reported(source, slide_cache):
    slide_cache.parent.write_text("a file in the way")
    with pytest.raises(AffectStageError, match="AFFECT_STAGE_CACHE"):
        open_deck(str(source))
