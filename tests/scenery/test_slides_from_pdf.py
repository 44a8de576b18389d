import zipfile

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image
from pytest import approx

from affect_stage.base.errors import InputError
from affect_stage.scenery.slides.deck import open_deck
from affect_stage.scenery.slides.sources import MAX_FILE_BYTES
from affect_stage.scenery.slides.store import MAX_SLIDES

pytestmark = pytest.mark.usefixtures("slide_cache")


def page(width=960, height=540, lines=(), rotate=0):
    """White, with a red top left quarter. `lines` are pairs of size and words."""
    drawing = f"1 0 0 rg 0 {height / 2} {width / 2} {height / 2} re f 0 g"
    for row, (size, words) in enumerate(lines):
        drawing += f" BT /F 1 Tf {size} 0 0 {size} 20 {height - 60 * (row + 1)} Tm ({words}) Tj ET"
    return f"/MediaBox [0 0 {width} {height}] /Rotate {rotate}", drawing


def pdf(*pages, trailer=""):
    kids = " ".join(f"{3 + 2 * index} 0 R" for index in range(len(pages)))
    font = "/Resources << /Font << /F << /Type /Font /Subtype /Type1 /BaseFont /Helvetica >> >> >>"
    bodies = ["<< /Type /Catalog /Pages 2 0 R >>", f"<< /Type /Pages /Kids [{kids}] /Count {len(pages)} >>"]
    for box, drawing in pages:
        bodies.append(f"<< /Type /Page /Parent 2 0 R {box} {font} /Contents {len(bodies) + 2} 0 R >>")
        bodies.append(f"<< /Length {len(drawing)} >>\nstream\n{drawing}\nendstream")
    text, table = "%PDF-1.4\n", f"xref\n0 {len(bodies) + 1}\n0000000000 65535 f \n"
    for number, body in enumerate(bodies, 1):
        table += f"{len(text):010} 00000 n \n"
        text += f"{number} 0 obj\n{body}\nendobj\n"
    end = f"trailer\n<< /Size {len(bodies) + 1} /Root 1 0 R {trailer} >>\nstartxref\n{len(text)}\n%%EOF"
    return (text + table + end).encode()


def red_box(picture):
    """Left, top, right and bottom."""
    pixels = np.asarray(Image.open(picture), int)
    assert pixels.shape == (900, 1600, 3)
    rows, columns = np.nonzero(pixels[..., 0] - pixels[..., 1] > 128)
    return columns.min(), rows.min(), columns.max() + 1, rows.max() + 1


TALK = pdf(page(lines=[(40, "One")]), page(lines=[(40, "Two")]))


@settings(max_examples=15)
@given(st.lists(st.tuples(st.integers(100, 2000), st.integers(100, 2000)), min_size=1, max_size=2), st.integers(1, 7))
def test_pages_of_any_size_are_fitted_whole_and_centred(write, sizes, times):
    deck = open_deck(str(write(pdf(*(page(times * width, times * height) for width, height in sizes)), "talk.pdf")))
    for (width, height), picture in zip(sizes, deck.pictures, strict=True):
        scale = min(1600 / width, 900 / height)
        assert red_box(picture) == approx((800 - scale * width / 2, 450 - scale * height / 2, 800, 450), abs=2)


def test_a_turned_page_is_shown_turned(write):
    (picture,) = open_deck(str(write(pdf(page(540, 960, rotate=90)), "talk.pdf"))).pictures
    assert red_box(picture) == approx((800, 0, 1600, 450), abs=2)


def test_a_title_is_the_largest_line_of_words(write):
    lines = (10, "Annual meeting"), (50, "7"), (36, "What we found"), (36, "and more"), (20, "A point")
    assert open_deck(str(write(pdf(page(lines=lines), page()), "talk.pdf"))).titles == ("What we found", "")


@pytest.mark.parametrize(
    ("name", "content"),
    [("TALK.PDF", TALK), ("talk", TALK), ("Größe 講演.pdf", TALK), ("padded.pdf", TALK + bytes(9000))],
    ids=["capitals", "no suffix", "not ASCII", "padded"],
)
def test_a_pdf_is_known_by_its_content_and_its_path_may_be_quoted(write, name, content):
    assert open_deck(f' "{write(content, name)}" ').titles == ("One", "Two")


def test_a_locked_pdf_is_refused(write, refusal):
    lock = f"/Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O <{'1' * 64}> /U <{'2' * 64}> >> /ID [<01> <01>]"
    assert "without a password" in refusal(write(pdf(page(), trailer=lock), "talk.pdf"))


@given(st.integers(5, len(TALK) - 1))
def test_a_pdf_that_is_cut_anywhere_is_refused(write, refusal, length):
    assert "cut short" in refusal(write(TALK[:length], "talk.pdf"))


def test_a_pdf_that_is_cut_in_its_last_revision_does_not_show_the_one_before(write, refusal):
    assert "cut short" in refusal(write(TALK + b"\n4 0 obj\n<< /Length 90 >>\nstream\n0 0 1 rg", "talk.pdf"))


def test_a_broken_page_is_named(write, refusal):
    assert ", page 2: " in refusal(write(TALK.replace(b"5 0 R]", b"9 0 R]"), "talk.pdf"))


@settings(max_examples=30)
@given(st.integers(0, len(TALK)), st.binary(min_size=1, max_size=30))
def test_damage_gives_slides_or_a_message(write, slide_cache, place, junk):
    path = write(TALK[:place] + junk + TALK[place + len(junk) :], "talk.pdf")
    try:
        assert {Image.open(picture).size for picture in open_deck(str(path)).pictures} == {(1600, 900)}
    except InputError as error:
        assert str(error).startswith(str(path))
    assert not list(slide_cache.glob("unfinished*"))


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"", "empty"),
        (pdf(), "no pages"),
        (b"%PDF-1.4\nnothing\n%%EOF", "broken"),
        (b"<html>Sign in to download</html>", "not a PDF"),
        (pdf(*[page()] * (MAX_SLIDES + 1)), f"{MAX_SLIDES + 1} pages. Export from 1 to {MAX_SLIDES}"),
    ],
    ids=["empty", "no pages", "broken", "a web page", "too long"],
)
def test_what_is_wrong_with_a_pdf_is_said(write, refusal, content, words):
    assert words in refusal(write(content, "talk.pdf"))


def test_a_huge_file_is_refused(write, refusal):
    with (path := write(TALK, "talk.pdf")).open("r+b") as file:
        file.truncate(MAX_FILE_BYTES + 1)
    assert "limit of 200 MB" in refusal(path)


@pytest.mark.parametrize("name", ["talk.pptx", "TALK.PPTX", "talk.key", "talk.odp", "talk.docx", "renamed.pdf"])
def test_another_programs_file_is_to_be_exported(tmp_path, refusal, name):
    with zipfile.ZipFile(tmp_path / name, "w") as archive:
        archive.writestr("ppt/presentation.xml", "<presentation/>")
    assert "Export the slides as PDF" in refusal(tmp_path / name)


def test_a_missing_file_is_named(tmp_path, refusal):
    assert "no such file" in refusal(tmp_path / "talk.pdf")
