"""Reads a questionnaire's TOML file, ours or a lab's, and checks it whole."""

import re
from collections.abc import Iterable
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

from ...base.errors import InputError, unknown_name
from ...base.files import open_text
from ...base.page import FIGURES, MOST_CHOICES
from ...base.tables import plain_name
from ...base.toml import parse_toml
from .definition import FORMAT, Choice, Item, Questionnaire, Scale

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
    path = (beside.parent if beside.is_file() else beside) / Path(name_or_path).expanduser()
    if not path.suffix and not path.is_file():
        raise InputError(f"{unknown_name('questionnaire', name_or_path, BUILT_IN)} Or name a .toml file.")
    return _read(path)


@cache
def _built_in(name: str) -> Questionnaire:
    return replace(_read(Path(__file__).with_name(f"{name}.toml")), like=name)


class _Section:
    """A TOML table that names its place in every complaint."""

    def __init__(self, table: object, place: str, keys: Iterable[str] | None) -> None:
        if not isinstance(table, dict):
            raise InputError(f"{place}: this is {table!r:.40}. Write a table of keys and values.")
        self.table: dict[str, Any] = table
        self.place = place
        if keys is not None and (unknown := [key for key in table if key not in keys]):
            raise unknown_name("key", unknown[0], keys, place)

    def error(self, message: str) -> InputError:
        return InputError(f"{self.place}: {message}")

    def text(self, key: str, longest: int, default: str | None = "") -> str:
        """With no default it is required."""
        value = self.table.get(key, default)
        if value is None or (default is None and not str(value).strip()):
            raise self.error(f'{key} is missing. Add {key} = "...".')
        return self._checked_text(key, value, longest)

    def texts(self, key: str, longest: int) -> tuple[str, ...]:
        return tuple(self._checked_text(key, str(one) if type(one) is int else one, longest) for one in self.list(key))

    def name(self, default: str | None) -> str:
        name = self.text("name", 60, default)
        if not re.fullmatch(r"[^\W\d_][^\s!-,./:-@\[-^`{-~]*", name):
            raise self.error(f"name is {name!r}. Start with a letter, and use letters, digits, - and _ only.")
        return name

    def number(self, key: str, default: float) -> float:
        value = self.table.get(key, default)
        if type(value) not in (int, float) or not abs(value) <= _LARGEST_NUMBER:
            raise self.error(f"{key} is {value!r:.40}. Write a number of at most a million, without quotation marks.")
        return float(value)

    def whole(self, key: str, value: object) -> int:
        if type(value) is not int or abs(value) > _LARGEST_NUMBER:
            raise self.error(f"{key} has {value!r:.40}. Write a whole number of at most a million.")
        return value

    def one_of(self, key: str, known: tuple[str, ...], default: str) -> str:
        value = self.text(key, 60, default).casefold()
        if value != default and value not in known:
            raise unknown_name(key, value, known, self.place)
        return value

    def list(self, key: str) -> list[Any]:
        if not isinstance(value := self.table.get(key, []), list):
            form = (
                f"[[{key}]] above each" if key in ("items", "scales") and isinstance(value, dict) else "a list in [ ]"
            )
            raise self.error(f"{key} is {value!r:.40}. Write {form}.")
        return value

    def _checked_text(self, key: str, value: object, longest: int) -> str:
        if not isinstance(value, str):
            raise self.error(f"{key} has {value!r:.40}. Write text in quotation marks.")
        if len(value) > longest:
            raise self.error(f"{key} has {len(value)} characters. Shorten it to {longest}.")
        if "\ufffd" in value:
            raise self.error(f"{key} has characters that cannot be read. Save the file as UTF-8.")
        return value.strip()


def _read(path: Path) -> Questionnaire:
    with open_text(path, MAX_BYTES) as file:
        table = parse_toml(file.read(), path)
    if table.get("format") != FORMAT:
        found = f"has format {table['format']!r:.20}" if "format" in table else "has no format"
        raise InputError(f"{path}: it {found}. This Affect Stage reads a file that starts with format = {FORMAT}.")
    top = _Section(table, str(path), (*_TOP_KEYS, *_CHOICE_KEYS))
    like = top.one_of("like", BUILT_IN, "")
    original = _built_in(like) if like else None
    items = _items(top, original)
    if original and "scales" in table:
        raise top.error(f"it has both like and scales. Remove the scales to score as {like}, or remove like.")
    buttons = _Section(table.get("buttons", {}), f"{path}, buttons", ("back",))
    words = _Section(table.get("words", {}), f"{path}, words", None)
    values = {value for item in items for value in item.values}
    for word, value in words.table.items():
        if words.whole(word, value) not in values:
            raise words.error(f"{word!r} is {value}, which no item has. Give the value of a choice.")
    name = top.name(re.sub(r"^[\d_]+", "", plain_name(path.stem))[:60] or "questionnaire")
    return Questionnaire(
        name,
        top.text("title", LONGEST_TITLE),
        items,
        original.scales if original else _scales(top, items),
        top.text("instructions", LONGEST_HINT),
        buttons.text("back", 24, "Back"),
        like,
        top.text("credit", LONGEST_TEXT, original.credit if original else ""),
        (*(original.words if original else ()), *(Choice(value, word) for word, value in words.table.items())),
    )


def _items(top: _Section, original: Questionnaire | None) -> tuple[Item, ...]:
    listed = top.list("items")
    if not 1 <= len(listed) <= MOST_ITEMS:
        raise top.error(f"it has {len(listed)} items. Write from 1 to {MOST_ITEMS}, each under [[items]].")
    if original and len(listed) != len(original.items):
        count = len(original.items)
        raise top.error(f"it has {len(listed)} items, but {original.name} has {count}. Write all, in their order.")
    items = tuple(
        _item(
            _Section({"text": one} if isinstance(one, str) else one, f"{top.place}, item {number}", _ITEM_KEYS),
            top,
            original.items[number - 1] if original else Item(f"q{number}", "", ()),
        )
        for number, one in enumerate(listed, 1)
    )
    _refuse_twins(top, "items", [item.name for item in items])
    return items


def _item(own: _Section, top: _Section, model: Item) -> Item:
    """`model` is the item that it translates, which has choices, or else holds only its default name."""
    source = own if "choices" in own.table else top
    labels = source.texts("choices", LONGEST_LABEL) or tuple(choice.label for choice in model.choices)
    if not 2 <= len(labels) <= MOST_CHOICES:
        raise own.error(f"it has {len(labels)} choices. Give it, or the whole file, from 2 to {MOST_CHOICES} choices.")
    valued = own if "values" in own.table else source
    values = [valued.whole("values", value) for value in valued.list("values")]
    values = values or model.values or _usual_values(labels)
    if len(set(values)) != len(labels) or len(values) != len(labels):
        raise own.error(f"it has {len(labels)} choices for the values {values}. Give each choice a value of its own.")
    labels = tuple(label or str(value) for label, value in zip(labels, values, strict=True))
    if len({label.casefold() for label in labels}) < len(labels):
        raise own.error("two of its choices have the same label. Reword one.")
    ends = (own if "ends" in own.table else source).texts("ends", LONGEST_LABEL // 2)
    if len(ends) not in (0, 2):
        raise own.error(f"ends has {len(ends)} labels. Write two: for the first choice and for the last.")
    reverse = own.table.get("reverse", model.reverse)
    if not isinstance(reverse, bool):
        raise own.error(f"reverse is {reverse!r:.40}. Write true or false.")
    item = Item(
        own.name(model.name),
        own.text("text", LONGEST_TEXT, None),
        tuple(map(Choice, values, labels)),
        reverse,
        own.one_of("figure", ("", *FIGURES), model.figure),
        ends,
        own.texts("headers", LONGEST_TEXT) + ((model.text, *model.headers) if model.choices else ()),
    )
    if model.choices and (item.name, item.values, item.reverse) != (model.name, model.values, model.reverse):
        raise own.error("a translation keeps the original's name, values and reverse. Remove them here.")
    return item


def _usual_values(labels: tuple[str, ...]) -> list[int]:
    """Labels that are all numbers are their own values."""
    if all(re.fullmatch(r"[+-]?\d{1,6}", label) for label in labels):
        return [int(label) for label in labels]
    return list(range(1, len(labels) + 1))


def _scales(top: _Section, items: tuple[Item, ...]) -> tuple[Scale, ...]:
    names, scales = [item.name for item in items], []
    for number, table in enumerate(top.list("scales"), 1):
        own = _Section(table, f"{top.place}, scale {number}", Scale._fields)
        # An item is named, or counted from 1.
        members = [
            names[one - 1] if type(one) is int and 1 <= one <= len(names) else str(one)
            for one in (own.list("items") if "items" in own.table else names)
        ]
        if not members:
            raise own.error("items is empty. Name some, or remove the key to take them all.")
        if unknown := [member for member in members if member not in names]:
            raise unknown_name("item", unknown[0], names, own.place)
        method = own.one_of("method", ("mean", "sum"), "mean")
        plus, times = own.number("plus", 0), own.number("times", 1)
        scales.append(Scale(own.name(None), tuple(members), method, plus, times, own.text("meaning", LONGEST_TEXT)))
    _refuse_twins(top, "scales", [scale.name for scale in scales])
    if reserved := {"participant", "missing"} & {scale.name for scale in scales}:
        raise top.error(f"a scale is named {reserved.pop()}, as a column of the scores is. Rename it.")
    return tuple(scales)


def _refuse_twins(top: _Section, kind: str, names: list[str]) -> None:
    plain = [name.casefold().replace("-", "_") for name in names]
    if twins := [name for name, same in zip(names, plain, strict=True) if plain.count(same) > 1]:
        raise top.error(f"two {kind} are named {twins[0]}. Rename one.")
