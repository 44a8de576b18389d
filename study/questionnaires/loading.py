"""Reads a questionnaire's TOML file, ours or a lab's, and checks it whole."""

import re
from dataclasses import replace
from functools import cache
from pathlib import Path

from ...base.errors import InputError, unknown_name
from ...base.files import open_text
from ...base.keys import Keys
from ...base.page import FIGURES, MOST_CHOICES
from ...base.paths import typed_path
from ...base.tables import plain_name
from ...base.toml import parse_toml
from .definition import BACK_LABEL, FORMAT, Choice, Item, Questionnaire, Scale

BUILT_IN = ("sam", "ssq", "sus")
MAX_BYTES, MOST_ITEMS = 1_000_000, 300
LONGEST_LABEL, LONGEST_TITLE, LONGEST_HINT, LONGEST_TEXT = 120, 120, 400, 5000
_LARGEST_NUMBER = 1_000_000
_CHOICE_KEYS = ("choices", "values", "ends")
_TOP_KEYS = ("format", "name", "title", "like", "credit", "instructions", "buttons", "words", "items", "scales")
_ITEM_KEYS = ("name", "text", "reverse", "figure", "headers", *_CHOICE_KEYS)


def load_questionnaire(name_or_path: str, beside: Path) -> Questionnaire:
    """`sam`, `sus`, `ssq`, or a file. A relative path starts from the folder `beside`, or that file's folder."""
    if (name := name_or_path.strip().casefold()) in BUILT_IN:
        return _built_in(name)
    path = (beside.parent if beside.is_file() else beside) / typed_path(name_or_path)
    if not path.suffix and not path.is_file():
        raise InputError(f"{unknown_name('questionnaire', name_or_path, BUILT_IN)} Or name a .toml file.")
    return _read(path)


@cache
def _built_in(name: str) -> Questionnaire:
    return replace(_read(Path(__file__).with_name(f"{name}.toml")), like=name)


def _name(keys: Keys, default: str | None) -> str:
    """It may be in any script, with its marks."""
    name = keys.text("name", default, 60)
    if not re.fullmatch(r"[^\W\d_][^\s!-,./:-@\[-^`{-~]*", name):
        raise keys.error("name", f"it is {name!r}. Start with a letter, and use letters, digits, - and _ only.")
    return name


def _whole(keys: Keys, key: str, value: object) -> int:
    if type(value) is not int or abs(value) > _LARGEST_NUMBER:
        raise keys.error(key, f"it has {value!r:.40}. Write a whole number of at most a million.")
    return value


def _read(path: Path) -> Questionnaire:
    with open_text(path, MAX_BYTES) as file:
        top = Keys(parse_toml(file.read(), path), str(path))
    if top.raw("format") != FORMAT:
        found = f"has format {top.raw('format')!r:.20}" if "format" in top else "has no format"
        raise InputError(f"{path}: it {found}. This Affect Stage reads a file that starts with format = {FORMAT}.")
    top.allow((*_TOP_KEYS, *_CHOICE_KEYS))
    like = top.choice("like", BUILT_IN, "")
    original = _built_in(like) if like else None
    items = _items(top, original)
    if original and "scales" in top:
        raise top.error("", f"it has both like and scales. Remove the scales to score as {like}, or remove like.")
    buttons = Keys(top.table("buttons"), f"{path}, buttons", ("back",))
    words = top.table("words")
    values = {value for item in items for value in item.values}
    for word, value in words.items():
        if _whole(top, "words", value) not in values:
            raise top.error("words", f"{word!r} is {value}, which no item has. Give the value of a choice.")
    name = _name(top, re.sub(r"^[\d_]+", "", plain_name(path.stem))[:60] or "questionnaire")
    return Questionnaire(
        name,
        top.text("title", longest=LONGEST_TITLE),
        items,
        original.scales if original else _scales(top, items),
        top.text("instructions", longest=LONGEST_HINT),
        buttons.text("back", BACK_LABEL, 24),
        like,
        top.text("credit", original.credit if original else "", LONGEST_TEXT),
        (*(original.words if original else ()), *(Choice(value, word) for word, value in words.items())),
    )


def _items(top: Keys, original: Questionnaire | None) -> tuple[Item, ...]:
    listed = top.values("items")
    if not 1 <= len(listed) <= MOST_ITEMS:
        raise top.error("", f"it has {len(listed)} items. Write from 1 to {MOST_ITEMS}, each under [[items]].")
    if original and len(listed) != len(original.items):
        count = len(original.items)
        raise top.error("", f"it has {len(listed)} items, but {original.name} has {count}. Write all, in their order.")
    items = tuple(
        _item(
            Keys({"text": one} if isinstance(one, str) else one, f"{top.place}, item {number}", _ITEM_KEYS),
            top,
            original.items[number - 1] if original else Item(f"q{number}", "", ()),
        )
        for number, one in enumerate(listed, 1)
    )
    _refuse_twins(top, "items", [item.name for item in items])
    return items


def _item(own: Keys, top: Keys, model: Item) -> Item:
    """`model` is the item that it translates, which has choices, or else holds only its default name."""
    source = own if "choices" in own else top
    labels = tuple(source.texts("choices", LONGEST_LABEL)) or tuple(choice.label for choice in model.choices)
    if not 2 <= len(labels) <= MOST_CHOICES:
        raise own.error(
            "", f"it has {len(labels)} choices. Give it, or the whole file, from 2 to {MOST_CHOICES} choices."
        )
    valued = own if "values" in own else source
    values = [_whole(valued, "values", value) for value in valued.values("values")]
    values = values or model.values or _usual_values(labels)
    if len(set(values)) != len(labels) or len(values) != len(labels):
        raise own.error(
            "", f"it has {len(labels)} choices for the values {values}. Give each choice a value of its own."
        )
    labels = tuple(label or str(value) for label, value in zip(labels, values, strict=True))
    if len({label.casefold() for label in labels}) < len(labels):
        raise own.error("", "two of its choices have the same label. Reword one.")
    ends = (own if "ends" in own else source).texts("ends", LONGEST_LABEL // 2)
    if len(ends) not in (0, 2):
        raise own.error("", f"ends has {len(ends)} labels. Write two: for the first choice and for the last.")
    item = Item(
        _name(own, model.name),
        own.text("text", None, LONGEST_TEXT),
        tuple(map(Choice, values, labels)),
        own.switch("reverse", model.reverse),
        own.choice("figure", ("", *FIGURES), model.figure),
        tuple(ends),
        tuple(own.texts("headers", LONGEST_TEXT)) + ((model.text, *model.headers) if model.choices else ()),
    )
    if model.choices and (item.name, item.values, item.reverse) != (model.name, model.values, model.reverse):
        raise own.error("", "a translation keeps the original's name, values and reverse. Remove them here.")
    return item


def _usual_values(labels: tuple[str, ...]) -> list[int]:
    """Labels that are all numbers are their own values."""
    if all(re.fullmatch(r"[+-]?\d{1,6}", label) for label in labels):
        return [int(label) for label in labels]
    return list(range(1, len(labels) + 1))


def _scales(top: Keys, items: tuple[Item, ...]) -> tuple[Scale, ...]:
    names, scales = [item.name for item in items], []
    for own in top.tables("scales", "scales", MOST_ITEMS, needed=False):
        own.allow(Scale._fields)
        # An item is named, or counted from 1.
        members = [
            names[one - 1] if type(one) is int and 1 <= one <= len(names) else str(one)
            for one in (own.values("items") if "items" in own else names)
        ]
        if not members:
            raise own.error("", "items is empty. Name some, or remove the key to take them all.")
        if unknown := [member for member in members if member not in names]:
            raise unknown_name("item", unknown[0], names, own.place)
        method = own.choice("method", ("mean", "sum"), "mean")
        plus, times = (own.number(*one, -_LARGEST_NUMBER, _LARGEST_NUMBER) for one in (("plus", 0), ("times", 1)))
        scales.append(
            Scale(_name(own, None), tuple(members), method, plus, times, own.text("meaning", longest=LONGEST_TEXT))
        )
    _refuse_twins(top, "scales", [scale.name for scale in scales])
    if reserved := {"participant", "missing"} & {scale.name for scale in scales}:
        raise top.error("", f"a scale is named {reserved.pop()}, as a column of the scores is. Rename it.")
    return tuple(scales)


def _refuse_twins(top: Keys, kind: str, names: list[str]) -> None:
    plain = [name.casefold().replace("-", "_") for name in names]
    if twins := [name for name, same in zip(names, plain, strict=True) if plain.count(same) > 1]:
        raise top.error("", f"two {kind} are named {twins[0]}. Rename one.")
