import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from affect_stage import InputError
from affect_stage.behaviour.bml.reading import read_bml
from affect_stage.behaviour.bml.timing import spans

BLOCK = """<bml xmlns="http://www.bml-initiative.org/bml/bml-1.0" id="b" characterId="Ann">
<speech id="s" start="1"><text>Look at <sync id="that"/> that one, sir.</text></speech>
<pointing id="p" target="door" stroke="s:that"/>
<gaze id="g" target="door" start="s:start - 0.5" end="s:end"/>
<head id="h" lexeme="NOD" start="g:end + 1"/>
<faceLexeme id="f" lexeme="RAISE_BROWS" amount="0.8"/>
<postureShift id="k" start="h:end"><stance type="CROUCHING"/></postureShift>
</bml>"""


def read(text):
    return read_bml(text, "cue.xml", ("ann", "bob"), ("participant", "door"))


def timed(text):
    behaviours = read(text)[0]["behaviours"]
    return spans(behaviours, dict.fromkeys(behaviours, 2.0))


def test_sync_points_place_each_behaviour():
    stroke_s = 1 + 2 * len("Look at") / len("Look at that one, sir.")
    wanted = {"s": (1, 3), "p": (stroke_s - 0.8, stroke_s + 1.2), "g": (0.5, 3), "h": (4, 6), "f": (0, 2), "k": (6, 8)}
    assert timed(BLOCK) == {name: approx(span) for name, span in wanted.items()}


def test_a_block_is_put_off_when_a_gesture_needs_time_to_get_to_its_stroke():
    text = '<bml characterId="bob"><speech id="s">Hi</speech><gesture id="g" lexeme="wave" stroke="s:start"/></bml>'
    assert timed(text) == {"s": approx((0.8, 2.8)), "g": approx((0, 2))}


def test_several_blocks_are_data_that_a_recording_can_keep():
    blocks = read(f'<?xml version="1.0" encoding="UTF-16"?><all>{BLOCK}{BLOCK.replace("Ann", "bob")}</all>')
    assert [block["who"] for block in blocks] == ["ann", "bob"] and json.loads(json.dumps(blocks)) == blocks


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("</speech>", "", r"line 8: not XML \(mismatched tag\)"),
        ("sir", "&sir;", r"line 2: not XML \(undefined entity\)"),
        ("<bml ", '<!DOCTYPE bml [<!ENTITY a "b">]><bml ', "line 1: a DOCTYPE and its entities are not read"),
        ("<bml ", "\n\n<bml composition='x' ", "line 3: unknown composition"),
        ("Ann", "Anne", "line 1: unknown characterid 'Anne'. Did you mean 'ann'"),
        (' characterId="Ann"', "", "line 1, <bml>: characterid is missing"),
        ("<head", "<hed", "line 5: unknown behaviour 'hed'. Did you mean 'head'"),
        ("NOD", "BOW", "line 5: unknown lexeme 'BOW'"),
        ('id="p" target="door"', 'id="p" target="dor"', "line 3: unknown target 'dor'"),
        ("s:that", "x:that", "line 3: unknown id 'x'"),
        ("s:that", "s:this", "line 3: unknown sync point of s 'this'"),
        ("s:that", "soon", "line 3, <pointing>: stroke is 'soon'. Give seconds"),
        ('start="1"', 'start="h:end"', "wait in a circle"),
        ('id="f"', 'id="s"', "line 6, <facelexeme>: the id 's' is used above"),
        ("0.8", "8", "line 6: amount"),
        ("sir", "<a>" * 9, "line 2: nested deeper than the limit of 8"),
        pytest.param("sir", "a" * 500, "line 2, <speech>: it has 519 characters", id="long speech"),
        pytest.param("sir", "a" * 200_000, "longer than the limit", id="long file"),
    ],
)
def test_malformed_bml_is_refused_with_its_place(old, new, message):
    with pytest.raises(InputError, match=rf"^cue\.xml.*{message}"):
        read(BLOCK.replace(old, new))


@given(st.integers(0, len(BLOCK)), st.integers(0, 12), st.text('<>/="&:;+- 019eEns\n\0\ud800', max_size=6))
def test_any_slip_is_read_or_refused(place, cut, typed):
    try:
        found = timed(BLOCK[:place] + typed + BLOCK[place + cut :])
    except InputError as error:
        assert str(error).startswith("cue.xml")
    else:
        assert all(0 <= start <= end < 1e6 for start, end in found.values())
