"""Breaks a paragraph into lines, also in scripts that leave no space between words."""

import unicodedata
from collections.abc import Callable, Iterator
from itertools import pairwise

from .shaping import width_of

_NEVER_FIRST = "、。，．：；！？・ー…‥々ゝゞヽヾぁぃぅぇぉっゃゅょゎァィゥェォッャュョヮヵヶ%％,.:;!?ะาำๆฯະາຳ\u200d"  # noqa: RUF001
_THAI_OPENERS, _THAI_CLOSERS = "เแโใไເແໂໃໄ", "ะำๆ์ະຳ"
"""Vowels that are written before their syllable, and signs that end one."""
_SPACES = " \u200b\u3000"
_STACKING = 9
"""The combining class of a virama, which ties two consonants together."""


def words_of(text: str) -> list[str]:
    """The pieces between which a line may well break, each with the spaces that follow it."""
    return list(_split(text, _is_between_words))


def wrapped(text: str, size: float, width: float) -> list[str]:
    lines, used = [""], 0.0
    for word in words_of(text):
        for piece in _fitting(word, size, width, (_is_between_syllables, _is_between_letters)):
            if lines[-1] and used + width_of(piece.rstrip(_SPACES), size) > width:
                lines.append("")
                used = 0.0
            lines[-1] += piece
            used += width_of(piece, size)
    return [line.rstrip(_SPACES) for line in lines]


def _fitting(word: str, size: float, width: float, rules: tuple[Callable[[str, str], bool], ...]) -> Iterator[str]:
    if not rules or width_of(word.rstrip(_SPACES), size) <= width:
        yield word
        return
    for piece in _split(word, rules[0]):
        yield from _fitting(piece, size, width, rules[1:])


def _split(text: str, may_break: Callable[[str, str], bool]) -> Iterator[str]:
    places = (place for place, pair in enumerate(pairwise(text), 1) if may_break(*pair))
    return (text[start:end] for start, end in pairwise((0, *places, len(text))))


def _is_between_letters(before: str, after: str) -> bool:
    if after in _NEVER_FIRST or after in _SPACES or unicodedata.category(after) in ("Mn", "Mc", "Me", "Pe", "Pf"):
        return False
    is_tied = before in _THAI_OPENERS or before == "\u200d" or unicodedata.combining(before) == _STACKING
    return not is_tied and unicodedata.category(before) not in ("Ps", "Pi")


def _is_between_syllables(before: str, after: str) -> bool:
    return (after in _THAI_OPENERS or before in _THAI_CLOSERS or before in "/.@") and _is_between_letters(before, after)


def _is_between_words(before: str, after: str) -> bool:
    if before in _SPACES:  # French sets a space before some marks.
        return after not in _SPACES and after not in ":;!?»%"
    is_gap = (before in "-\u2013\u2014\u0f0b" and after.isalpha()) or _is_ideographic(before) or _is_ideographic(after)
    return is_gap and _is_between_letters(before, after)


def _is_ideographic(character: str) -> bool:
    """Korean is as wide, but has spaces."""
    return unicodedata.east_asian_width(character) in "WF" and not "\uac00" <= character <= "\ud7a3"
