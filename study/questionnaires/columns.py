"""Finds the header of a sheet of answers, and which column is which item's."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from ...base.errors import InputError
from .definition import Item, Questionnaire

_NUMBERING = re.compile(r"^(?:[a-z]{1,8} ?)?\d+ ")
_NUMBERED = re.compile(r"(.*?) ?0*(\d{1,3})(\D*)")
_NEGATION = re.compile(r"\b(not|never|\w+n t)\b")
_ID_NAMES = (
    r"(participant|subject|proband|ppid|pid|vp)( (id|code|number|no|nr))?",
    r".*\b(participant|subject) ?(id|code|number)\b.*",
    r"id",
    r"(user|respondent|response|person)? ?(id|code)?|name",
)
_TIME_NAMES = re.compile(r"(\w+ )?(timestamp|time stamp|time|date|zeitstempel|horodateur)|marca temporal|submitted at")
_DATE = re.compile(r"\d{1,4}[-/.]\d{1,2}[-/.]\d{1,4}|\d:\d\d")
_LEAST_KNOWN_SHARE = 0.7
"""Of the headers, to take the rest in order. The SUS's all-positive version rewords half, and scores otherwise."""


def plain(text: str) -> str:
    """The words alone, in small letters. Unlike a column's plain name it keeps vowel signs, which tell words apart."""
    folded = unicodedata.normalize("NFKC", text.casefold())
    kept = (
        one if unicodedata.category(one)[0] in "LMN" else " " for one in folded if unicodedata.category(one) != "Cf"
    )
    return " ".join("".join(kept).split())


class Match(NamedTuple):
    columns: list[list[int]]
    """For each item, those that may be its."""
    by_words: bool

    @property
    def found(self) -> int:
        return sum(map(bool, self.columns))

    @property
    def rank(self) -> tuple[int, bool]:
        """A form tool's codes, such as Q1, count every question of the form. So its words go first."""
        return self.found, self.by_words


def match_items(header: Sequence[str], questionnaire: Questionnaire) -> Match:
    names = [plain(cell) for cell in header]
    worded = [_worded(names, item, questionnaire.name) for item in questionnaire.items]
    return max(Match(worded, True), Match(_numbered(names, questionnaire), False), key=lambda match: match.rank)


def _worded(names: list[str], item: Item, owner: str) -> list[int]:
    """The columns that have just its words, or else those that have them among others."""
    wordings = [item.text, *item.headers] + [item.name] * (not re.fullmatch(r"q\d+", item.name))
    tight = {(start + plain(wording)).replace(" ", "") for wording in wordings for start in ("", plain(owner))} - {""}
    exact = [
        at
        for at, name in enumerate(names)
        if tight & {name.replace(" ", ""), _NUMBERING.sub("", name).replace(" ", "")}
    ]
    if exact:
        return exact
    phrases = [[plain(part) for part in wording.split("*")] for wording in wordings if len(plain(wording)) > 3]
    is_negative = bool(_NEGATION.search(plain(item.text)))
    return [
        at
        for at, name in enumerate(names)
        if any(_has_in_order(name, parts) for parts in phrases)
        and (name.endswith(plain(item.text)) or bool(_NEGATION.search(name)) == is_negative)
    ]


def _has_in_order(name: str, parts: list[str]) -> bool:
    rest = f" {name} "
    for part in filter(None, parts):
        _, found, rest = rest.partition(f" {part} ")
        if not found:
            return False
        rest = " " + rest
    return True


def _numbered(names: list[str], questionnaire: Questionnaire) -> list[list[int]]:
    """Such as q1 to q10, or SUS_01 to SUS_10. A series that runs on past the last item is some other one."""
    series: dict[tuple[str, str], list[tuple[int, int]]] = defaultdict(list)
    for at, name in enumerate(names):
        if len(name) < 40 and (parts := _NUMBERED.fullmatch(name)):
            series[parts[1], parts[3]].append((int(parts[2]), at))
    items = questionnaire.items
    numbers = [int(item.name[1:]) if re.fullmatch(r"q\d+", item.name) else at for at, item in enumerate(items, 1)]
    fitting = {key: found for key, found in series.items() if {number for number, _ in found} <= set(numbers)}
    longest = max(map(len, fitting.values()), default=0)
    keys = [key for key, found in fitting.items() if len(found) == longest]
    own = plain(questionnaire.like or questionnaire.name)
    keys = [key for key in keys if own in " ".join(key)] or keys
    return [[at for key in keys for found, at in fitting[key] if found == number] for number in numbers]


def is_time(header: str, cells: Sequence[str]) -> bool:
    return bool(_TIME_NAMES.fullmatch(plain(header))) or (bool(cells) and all(_DATE.search(cell) for cell in cells))


def named_id(header: Sequence[str], among: Sequence[int]) -> int | None:
    names = {at: name for at in among if (name := plain(header[at]))}
    return next((at for pattern in _ID_NAMES for at, name in names.items() if re.fullmatch(pattern, name)), None)


def settled(match: Match, header: Sequence[str], spare: list[int], questionnaire: Questionnaire) -> list[int]:
    """One column an item. Unknown headers are taken in their order if `spare` are just as many as the items."""
    items = questionnaire.items
    for item, columns in zip(items, match.columns, strict=True):
        if len(columns) > 1:
            first, second = (header[at].strip()[:80] for at in columns[:2])
            raise InputError(f"both {first!r} and {second!r} may be item {item.name}. Keep one set of answers a file.")
    chosen = [columns[0] for columns in match.columns if columns]
    if shared := [at for at in chosen if chosen.count(at) > 1]:
        raise InputError(f"the column {header[shared[0]][:80]!r} may be either of two items. Head it with one's name.")
    if len(chosen) == len(items):
        return chosen
    is_known = not chosen or len(chosen) >= _LEAST_KNOWN_SHARE * len(items)
    if (
        is_known
        and len(spare) == len(items)
        and all(own in ([], [at]) for own, at in zip(match.columns, spare, strict=True))
    ):
        return spare
    lacking = items[match.columns.index([])]
    raise InputError(
        f"no column for item {lacking.name}, {lacking.text[:90]!r}. "
        f"Head the answers' columns, and no others, {items[0].name} to {items[-1].name}, or with the questions."
    )
