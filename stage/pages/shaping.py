"""Sets one line of text in any script. Blender's own text neither joins letters nor runs from right to left."""

import unicodedata
from functools import lru_cache
from itertools import groupby
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...base.packages import require
from .fonts import NO_SCRIPT, font_for, harfbuzz, has, plain_font, script_of

_ABOVE, _BELOW, _BESIDE = 1.35, 0.65, 0.5
"""Room for ink round the baseline, in ems."""
_BIDI_STEPS = ("explicit_embed_and_overrides", "resolve_weak_types", "resolve_neutral_types", "resolve_implicit_levels")

_Run = tuple[int, tuple[str, Any], list[int]]
"""A level, a script with its font, and the places in the text that share them."""


class _Glyph(NamedTuple):
    font: Any
    number: int
    x: float
    y: float


class Ink(NamedTuple):
    cover: NDArray[np.uint8]
    """Top row first."""
    left: int
    baseline: int
    """The column and the row at which the line begins."""


def runs_right_to_left(text: str) -> bool:
    """As its first letter does."""
    return next((kind for kind in map(unicodedata.bidirectional, text) if kind in ("L", "R", "AL")), "L") != "L"


def missing_characters(text: str) -> str:
    """Those that no font on this computer has. It also opens the fonts that the text needs."""
    return "".join(one for one in dict.fromkeys(text) if _is_drawn(one) and font_for(one) is None)


def width_of(text: str, size: float) -> float:
    return _shaped(text, runs_right_to_left(text))[1] * size


def ink_of(text: str, size: float, right_to_left: bool) -> Ink:
    hb, (glyphs, width) = harfbuzz(), _shaped(text, right_to_left)
    left, above, below = round(_BESIDE * size), round(_ABOVE * size), round(_BELOW * size)
    raster = hb.RasterDraw()
    columns = -(-(round(width * size) + 2 * left) // 4) * 4
    raster.extents = hb.RasterExtents(-left, -below, columns, above + below, columns)
    for glyph in glyphs:
        scale = size / glyph.font.face.upem
        raster.transform = scale, 0.0, 0.0, scale, glyph.x * size, glyph.y * size
        raster.draw_glyph(glyph.font, glyph.number)
    return Ink(np.frombuffer(raster.render().buffer, np.uint8).reshape(-1, columns)[::-1], left, above)


def _is_drawn(character: str) -> bool:
    return (
        unicodedata.category(character) not in ("Cc", "Cf", "Zs", "Zl", "Zp") and not "\ufe00" <= character <= "\ufe0f"
    )


@lru_cache(maxsize=8192)
def _shaped(text: str, right_to_left: bool) -> tuple[tuple[_Glyph, ...], float]:
    """The glyphs from left to right and the line's width, in ems."""
    hb, glyphs, x = harfbuzz(), [], 0.0
    keys = list(zip(_levels(text, right_to_left), _scripts_and_fonts(text), strict=True))
    runs: list[_Run] = [(*key, list(places)) for key, places in groupby(range(len(text)), keys.__getitem__)]
    for level, (script, font), places in _left_to_right(runs):
        buffer = hb.Buffer()
        buffer.add_codepoints([ord(one) for one in text], places[0], len(places))
        buffer.direction, buffer.script, buffer.language = "rtl" if level % 2 else "ltr", script, "und"
        hb.shape(font, buffer)
        em = font.face.upem
        for info, place in zip(buffer.glyph_infos, buffer.glyph_positions or (), strict=True):
            glyphs.append(_Glyph(font, info.codepoint, x + place.x_offset / em, place.y_offset / em))
            x += place.x_advance / em
    return tuple(glyphs), x


def _left_to_right(runs: list[_Run], level: int = 0) -> list[_Run]:
    """Each level turns round what lies within it."""
    ordered = []
    for is_deeper, stretch in groupby(runs, lambda run: run[0] > level):
        within = list(stretch)
        ordered += _left_to_right(within, level + 1)[::-1] if is_deeper else within
    return ordered


def _scripts_and_fonts(text: str) -> list[tuple[str, Any]]:
    """Punctuation, digits and accents keep to the letters before them, or else to the first letters."""
    found = []
    first = next((one for one in text if script_of(one) not in NO_SCRIPT), "a")
    script, font = script_of(first), font_for(first) or plain_font()
    for character in text:
        if script_of(character) not in NO_SCRIPT:
            script, font = script_of(character), font_for(character) or font
        is_lacking = _is_drawn(character) and not has(font, character)
        found.append((script, (font_for(character) or font) if is_lacking else font))
    return found


def _levels(text: str, right_to_left: bool) -> list[int]:
    """Of Unicode's bidirectional algorithm: an odd level runs from right to left."""
    base = int(right_to_left)
    if not right_to_left and not any(kind in ("R", "AL", "AN") for kind in map(unicodedata.bidirectional, text)):
        return [0] * len(text)
    bidi = require("bidi.algorithm", "python-bidi")
    # python-bidi gives levels only from its older algorithm, which knows neither isolates nor pairs of brackets.
    known = "".join("*" if unicodedata.bidirectional(one) in ("", "LRI", "RLI", "FSI", "PDI") else one for one in text)
    storage = bidi.get_empty_storage() | {"base_level": base, "base_dir": "LR"[base]}
    bidi.get_embedding_levels(known, storage)
    characters = list(storage["chars"])
    for step in _BIDI_STEPS:
        getattr(bidi, step)(storage, False)
    levels: list[int] = []
    opened = []
    for character, resolved in zip(text, characters, strict=True):
        level, category = resolved["level"], unicodedata.category(character)
        if resolved["orig"] in bidi.X9_REMOVED and levels:  # Such as Persian's non-joiner, which stays in its word.
            level = levels[-1]
        elif category == "Ps":
            opened.append(level)
        elif category == "Pe" and opened:
            level = opened.pop()
        levels.append(level)
    return levels
