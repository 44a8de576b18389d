"""The manual's links and pictures."""

import re
from pathlib import Path
from urllib.parse import unquote

import pytest
from PIL import Image

import affect_stage

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def prose(page):
    return re.sub(r"^ *```.*?```", "", page.read_text("utf-8"), flags=re.S | re.M)


def links(page):
    """The file and the anchor of each relative one."""
    targets = re.findall(r"\]\((?![a-z]+:)([^)\s]*)\)", re.sub(r"`[^`]*`", "", prose(page)))
    parts = (unquote(target).partition("#") for target in targets)
    return [((page.parent / file).resolve() if file else page, anchor) for file, _, anchor in parts]


def anchors(page):
    """As GitHub makes them."""
    headings = re.findall(r"^#+ (.*)", prose(page), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_every_link_leads_somewhere(page):
    found = links(page)
    assert [file for file, _ in found if not file.exists()] == []
    assert [f"{file.name}#{anchor}" for file, anchor in found if anchor and anchor not in anchors(file)] == []


def test_every_page_and_picture_is_linked_to():
    linked = {file for page in PAGES for file, _ in links(page) if file != page}
    assert {*PAGES[1:], *ROOT.glob("docs/pictures/*")} - linked == set()


# `story` plays the user's own file.
@pytest.mark.parametrize("scene", [one["name"] for one in affect_stage.list_scenes() if one["name"] != "story"])
def test_a_scenes_page_opens_with_its_picture(scene):
    opening = prose(ROOT / "docs" / f"{scene}.md").partition("\n## ")[0]
    shown = re.findall(r"!\[[^\]]+\]\((.*?)\)", opening)
    assert shown
    with Image.open(ROOT / "docs" / shown[0]) as picture:
        assert picture.width >= 600
