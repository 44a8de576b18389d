import io
import tempfile
from contextlib import suppress
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageCms
from pytest import approx

from affect_stage.base.errors import InputError
from affect_stage.scenery.slides.deck import open_deck
from affect_stage.scenery.slides.sources import find_source
from affect_stage.scenery.slides.store import MAX_SLIDES

pytestmark = pytest.mark.usefixtures("slide_cache")
RUST = 200, 60, 30
PLAIN = Image.new("RGB", (64, 36), RUST)


def saved(picture, kind="PNG", **options):
    picture.save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


def colour(path, place=(800, 450)):
    return approx(Image.open(open_deck(str(path)).pictures[0]).getpixel(place), abs=5)


@pytest.fixture
def folder_of(tmp_path):
    def folder_of(files):
        folder = Path(tempfile.mkdtemp(dir=tmp_path))
        for name, content in files.items():
            (folder / name).write_bytes(content)
        return folder

    return folder_of


@given(st.data(), st.sets(st.integers(0, 1200), min_size=1, max_size=12))
def test_pictures_go_by_their_numbers_however_they_are_spelled(folder_of, data, numbers):
    parts = ["Slide", "slide ", "SLIDE_", "Slide-"], ["{}", "{:02}", "{:04}"], [".png", ".PNG", ".Jpg", ".JPEG"]
    names = ["".join(data.draw(st.sampled_from(part)) for part in parts).format(number) for number in sorted(numbers)]
    assert [path.name for path in find_source(str(folder_of(dict.fromkeys(names, b"x")))).pictures] == names


def test_stray_files_are_passed_over(folder_of):
    strays = dict.fromkeys(["._2.png", ".DS_Store", "Thumbs.db", "notes.txt", "talk.pptx", "talk.pdf"], b"stray")
    folder = folder_of({"10.PNG": saved(PLAIN), "2.JPG": saved(PLAIN, "JPEG"), **strays})
    (folder / "old.png").mkdir()
    assert open_deck(str(folder)).titles == ("2", "10")


@pytest.mark.parametrize(
    ("picture", "kind", "expected"),
    [
        *((PLAIN, kind, RUST) for kind in ("PNG", "JPEG", "WEBP", "BMP", "GIF", "TIFF")),
        (PLAIN.convert("CMYK"), "JPEG", RUST),
        (PLAIN.convert("CMYK"), "TIFF", RUST),
        (Image.new("RGBA", (64, 36), (0, 0, 0, 0)), "PNG", (255, 255, 255)),
        (Image.new("RGBA", (64, 36), (255, 0, 0, 128)), "PNG", (255, 127, 127)),
        (Image.new("LA", (64, 36), (0, 128)), "PNG", (127, 127, 127)),
        (Image.new("1", (64, 36), 1), "PNG", (255, 255, 255)),
        (Image.fromarray(np.full((36, 64), 100 * 257, np.uint16)), "PNG", (100, 100, 100)),
        (Image.frombytes("I;16B", (64, 36), b"\x64\x00" * 64 * 36), "TIFF", (100, 100, 100)),
    ],
    ids=lambda value: getattr(value, "mode", None),
)
def test_every_kind_of_picture_keeps_its_colour(write, picture, kind, expected):
    assert colour(write(saved(picture, kind), f"slide.{kind}")) == expected


def test_a_colour_profile_is_applied_and_a_damaged_one_is_passed_over(write):
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    red_for_blue = profile.replace(b"rXYZ", b"....").replace(b"bXYZ", b"rXYZ").replace(b"....", b"bXYZ")
    for picture in (PLAIN, PLAIN.convert("RGBA")):
        assert colour(write(saved(picture, icc_profile=red_for_blue), "slide.png")) == RUST[::-1]
    assert colour(write(saved(PLAIN, icc_profile=profile[:99]), "slide.png")) == RUST


def test_a_photo_is_turned_upright_and_set_between_black_bars(write):
    photo, exif = Image.new("RGB", (64, 36), "white"), Image.Exif()
    photo.paste(RUST, (0, 0, 32, 36))
    exif[0x0112] = 6  # Its left side is the top.
    path = write(saved(photo, "JPEG", exif=exif, quality=95), "photo.jpg")
    assert [colour(path, place) for place in ((800, 100), (800, 800), (500, 450))] == [RUST, (255,) * 3, (0,) * 3]


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("2.png", lambda: b"", "empty"),
        ("2.png", lambda: b"words", "broken"),
        ("2.jpg", lambda: saved(Image.linear_gradient("L"), "JPEG")[:-300], "broken"),
        ("2.HEIC", lambda: b"from a phone", "Save it as PNG or JPEG"),
        ("2.png", lambda: saved(Image.new("1", (8001, 8000))), "limit of 64 million pixels"),
        ("2.tif", lambda: saved(PLAIN, "TIFF", save_all=True, append_images=[PLAIN]), "several pages"),
        ("2.tif", lambda: saved(Image.new("F", (8, 8), 0.5), "TIFF"), "floating-point"),
    ],
)
def test_one_bad_picture_is_named_and_stops_the_deck(folder_of, refusal, name, content, words):
    folder = folder_of({"1.png": saved(PLAIN), name: content()})
    message = refusal(folder)
    assert message.startswith(f"{folder / name}: ") and words in message


def test_a_dead_link_does_not_drop_its_slide_unsaid(folder_of, refusal):
    folder = folder_of({"1.png": saved(PLAIN)})
    with suppress(OSError):
        (folder / "2.png").symlink_to(folder / "moved")
    if not (folder / "2.png").is_symlink():
        pytest.skip("This user may not make links.")
    assert "2.png: cannot be read" in refusal(folder)


@pytest.mark.parametrize(
    ("names", "words"),
    [
        ([], "Put PNG or JPEG files in it"),
        (["talk.pptx", "talk.pdf"], "To show talk.pdf, choose that file"),
        (["talk.pptx"], "Export talk.pptx as PDF"),
        ([f"{number}.png" for number in range(MAX_SLIDES + 1)], f"the limit is {MAX_SLIDES}"),
    ],
)
def test_a_folder_that_is_no_deck_gets_advice(folder_of, refusal, names, words):
    assert words in refusal(folder_of(dict.fromkeys(names, b"x")))


@settings(max_examples=30)
@given(st.sampled_from(["PNG", "JPEG", "GIF", "BMP", "WEBP", "TIFF"]), st.integers(0, 150), st.binary(min_size=1))
def test_damage_gives_a_slide_or_a_message(write, slide_cache, kind, place, junk):
    whole = saved(PLAIN, kind)
    path = write(whole[:place] + junk + whole[place + len(junk) :], f"slide.{kind}")
    try:
        assert open_deck(str(path)).titles == ("slide",)
    except InputError as error:
        assert str(error).startswith(str(path))
    assert not list(slide_cache.glob("unfinished*"))
