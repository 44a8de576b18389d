"""Pages in real `bpy`. A headset is stood in for at its pointing; `.ci/xr` has the real one, and real clicks."""

from itertools import combinations
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

from affect_stage.base.observation import Head, Observation
from affect_stage.base.page import BACK, Page
from affect_stage.base.pointing import Pointing, Ray
from affect_stage.study.questionnaires.loading import load_questionnaire

SAM = load_questionnaire("sam", Path()).pages()
CONSENT = Page("Consent", "You may stop at any time, and need give no reason. " * 40, ("I agree", "I do not"))


class Wearer:
    def __init__(self, asker):
        self.asker, self.head, self.rays, self.buzzed = asker, Head((1.0, 2.0, 1.6), (40.0, 0.0, 0.0)), {}, []

    def pointing(self):
        return Pointing(self.head, tuple(self.rays.values()))

    def buzz(self, cue, now_s):
        self.buzzed.append(cue.hand)

    def frame(self, seconds=0.5, **sample):
        return self.asker.frame(self, Observation(self.head, **sample), seconds)

    def aim(self, answer, source="right"):
        origin = np.add(self.head.position, (0.1, 0.1, -0.4))
        self.rays[source] = Ray(source, tuple(origin), tuple(self.asker.place_of(answer) - origin))

    def pull(self, answer, hand="right"):
        self.frame()
        self.aim(answer, hand)
        return self.frame(**{f"{hand}_trigger": 1.0})


@pytest.fixture
def wearer(blender, belongings):
    from affect_stage.operators.asking import Asker

    before, asker = belongings(), Asker(blender.context.scene.collection)
    yield Wearer(asker)
    asker.remove()
    assert belongings() == before


def test_either_hand_answers_what_it_points_at(blender, wearer):
    wearer.asker.ask(SAM[1])
    assert [wearer.pull(answer) for answer in (*range(9), BACK)] == [*range(9), BACK]
    assert wearer.pull(2, "left") == 2 and wearer.buzzed[-1] == "left"
    lit = [one for one in blender.data.objects if one.name.startswith("Page highlight")]
    middles = [np.mean([corner.co for corner in one.data.vertices], axis=0) for one in lit]
    assert np.array(middles) == approx(np.array([wearer.asker.place_of(answer) for answer in (BACK, 2)]), abs=0.01)
    wearer.rays = {}
    assert wearer.frame(right_trigger=1.0) is None
    wearer.aim(4, "head")
    assert wearer.frame(left_trigger=1.0) == 4


def test_a_held_trigger_or_a_double_pull_does_not_answer_the_next_page(wearer):
    wearer.asker.ask(SAM[0])
    assert wearer.pull(3) == 3
    wearer.asker.ask(SAM[1])
    assert [wearer.frame(right_trigger=value) for value in (1, 1, 0.45, 0.55, 0, 1)] == [None] * 5 + [3]
    wearer.asker.ask(SAM[2])
    assert [wearer.frame(0.05, right_trigger=value) for value in (0, 0, 1)] == [None] * 3
    assert wearer.frame(right_trigger=1.0) is None


def test_consent_can_be_given_only_on_its_last_sheet(wearer):
    from affect_stage.operators.asking import NEXT, PREVIOUS

    asker, turned = wearer.asker, 0
    asker.ask(CONSENT)
    wearer.frame()
    while asker.place_of(NEXT):
        assert asker.place_of(0) is None and wearer.pull(NEXT) is None
        turned += 1
        asker.ask(CONSENT._replace(footer=str(turned)))
    assert turned >= 2 and wearer.pull(PREVIOUS) is None and wearer.pull(NEXT) is None and wearer.pull(1) == 1


def test_the_page_stands_still_until_it_is_left_behind(blender, wearer):
    asker, page = wearer.asker, Page("Break", "Rest.", ("Go on",), footer="0:30")

    def packed():
        return [blender.data.images[name].packed_file.data for name in ("Page", "Page footer")]

    asker.ask(page)
    wearer.frame()
    place, (sheet, footer) = asker.place_of(0), packed()
    wearer.head = Head((1.1, 2.1, 1.5), (10.0, -50.0, 5.0))
    asker.ask(page._replace(footer="0:29"))
    wearer.frame(10)
    assert asker.place_of(0) == place and packed()[0] == sheet and packed()[1] != footer
    wearer.head = Head((1.0, 2.0, 1.6), (180.0, 0.0, 0.0))
    wearer.frame(1)
    assert asker.place_of(0) == place
    wearer.frame(3)
    assert asker.place_of(0)[:2] == approx((1.0, 0.42), abs=0.05)
    asker.ask(None)
    assert wearer.frame(right_trigger=1.0) is None and not blender.data.objects["Page"].data.polygons


@pytest.mark.parametrize("on_screen", [False, True])
def test_mouse_and_keys_answer_on_a_flat_display(blender, wearer, on_screen):
    from affect_stage.operators.displays import DesktopDisplay, ScreenDisplay, Venue
    from affect_stage.session.setup import new_setup
    from affect_stage.stage.ownership import owned_by, remove_owned
    from affect_stage.stage.viewport import Viewport

    viewport, asker = Viewport.find(blender.context), wearer.asker
    given = viewport, Venue(new_setup("proxemics", {}, 0, None).layout, blender.context.scene.collection), 1.6
    with owned_by("the display"):
        display = (ScreenDisplay if on_screen else DesktopDisplay)(*given)
    region = next(region for region in viewport.area.regions if region.type == "WINDOW")

    def press(key, down=0.5):
        place = {"mouse_x": region.x + region.width // 2, "mouse_y": region.y + round(region.height * (1 - down))}
        flags = dict.fromkeys(("ctrl", "alt", "oskey", "is_repeat"), False)
        is_used = display.handle(SimpleNamespace(type=key, value="PRESS", **place, **flags))
        sample = display.sample(0.0, 0.5)
        display.follow(sample.head, (0.0, 0.0))
        return is_used, asker.frame(display, sample, 0.5)

    asker.ask(SAM[1])
    assert press("SEVEN") == (False, None)
    keys = "SEVEN", "NUMPAD_1", "BACK_SPACE", "ZERO", "SPACE"
    assert [press(key)[1] for key in keys] == [6, 0, BACK, None, None]
    assert [press("LEFTMOUSE", down)[1] for down in (0.3, 0.7)] == [None, 4]
    asker.ask(Page("Ready?", choices=("Begin",)))
    assert [press("RET")[1], press("X")[1], press("RET")[1]] == [None, None, 0]
    remove_owned("the display")


def test_letters_join_and_run_their_own_way(blender):
    from affect_stage.operators.asking import prepare
    from affect_stage.stage.pages.shaping import _shaped

    def glyphs(text, right_to_left=False):
        return [glyph.number for glyph in _shaped(text, right_to_left)[0]]

    assert len(set(glyphs("ععع", True))) == 3
    assert glyphs("שלם", True) == [glyphs(letter)[0] for letter in "םלש"]
    assert glyphs("ש ab (cd)", True)[:7] == glyphs("ab (cd)")
    assert len(glyphs("क्ष")) == 1 and glyphs("कि")[1] == glyphs("क")[0]
    assert prepare([Page("Ελληνικά Русский", "ที่นี่ 日本語 한국어")]) == ""


def test_lines_break_where_the_script_allows(blender):
    from affect_stage.stage.pages.wrapping import wrapped

    for width in range(200, 400, 20):
        japanese = wrapped("「やめたい」と思ったら、いつでも（SUS）ちょっと休めます。" * 2, 40, width)  # noqa: RUF001
        assert not any(line[0] in "」、。ょっ" or line[-1] == "「" for line in japanese)
        assert sum("SUS" in line for line in japanese) == 2
        thai = wrapped("ฉันต้องการความช่วยเหลือจากผู้เชี่ยวชาญเพื่อให้ใช้งานได้", 40, width)
        assert len(thai) > 1 and not any(line[0] in "ัิีื่้ะา" or line[-1] in "เแโใไ" for line in thai)


_TEXT = st.text("Wil  \n\t.(שב)عر\u200c\u2067\u202e語。ไก่कि", max_size=120)


@settings(max_examples=25)
@given(_TEXT, _TEXT, st.integers(1, 12), st.lists(_TEXT.map(lambda text: " ".join(text.split())), max_size=12))
def test_any_page_loses_no_letter_and_keeps_its_buttons_apart(title, text, times, choices):
    import bpy  # noqa: F401

    from affect_stage.stage.pages.layout import HEIGHT, WIDTH, Layout

    layout = Layout(Page(title, "a" + text * times, tuple(choices), back="Back"), keys=True)
    shown = "".join(line.text for sheet in layout._texts for line in sheet)
    assert "".join(shown.split()) == "".join(("a" + text * times).split())
    boxes = [button.box for button in layout.buttons(layout.sheets - 1)]
    assert len(boxes) == len(choices) + 1 and layout.picture(layout.sheets - 1).shape == (HEIGHT, WIDTH, 3)
    assert all(min(box[:2]) >= 0 and box.right <= WIDTH and box.bottom <= HEIGHT for box in boxes)
    assert not any(one.holds(*other.middle) for one, other in combinations(boxes, 2))
