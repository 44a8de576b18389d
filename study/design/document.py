"""A protocol's text, sound or not, and changes to it that leave the rest as it was typed."""

import copy
import json
import tomllib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import Any

from ...base.errors import InputError
from ...base.packages import require
from ...base.tables import plain_name
from .sections import TOKEN, Address, Section, comments_in, split

_MARK = "key-being-renamed"


class Document:
    def __init__(self, text: str) -> None:
        self.text, self.data = text, tomllib.loads(text)

    def get(self, address: Address, default: Any = None) -> Any:
        found = _at(self.data, self._spelt(address))
        return default if found is None else found

    def table(self, address: Address) -> dict[str, Any]:
        return found if isinstance(found := self.get(address), dict) else {}

    def count(self, address: Address) -> int:
        return len(found) if isinstance(found := self.get(address), list) else 0

    def text_at(self, address: Address) -> str:
        return str(self.get(address, "")).strip()

    def names(self, address: Address) -> list[str]:
        """One name may stand for a list of one."""
        found = self.get(address, [])
        return [str(one).strip() for one in (found if isinstance(found, list | dict) else [found])]

    def put(self, address: Address, value: object) -> None:
        *parents, key = address = self._spelt(address)
        if repr(_at(self.data, address)) == repr(value):
            return
        with self._changing() as (sections, wanted):
            for parent in parents:
                wanted = wanted[parent] if isinstance(parent, int) else wanted.setdefault(parent, {})
            wanted[key] = value
            with _body(sections, address) as (table, rest):
                while len(rest) > 1 and (isinstance(rest[0], int) or rest[0] in table):
                    table, rest = table[rest[0]], rest[1:]
                for inner in reversed(rest[1:]):
                    value = {inner: value}
                table[rest[0]] = _item(value)

    def remove(self, address: Address) -> None:
        if _at(self.data, address := self._spelt(address)) is None:
            return
        with self._changing() as (sections, wanted):
            del _at(wanted, address[:-1])[address[-1]]
            sections[:] = [section for section in sections if not section.is_in(address)]
            with _body(sections, address) as (table, rest):
                if _at(table, rest) is not None:
                    del _at(table, rest[:-1])[rest[-1]]

    def add_table(self, address: Address, comments: Sequence[str] = ()) -> None:
        """An empty one, after its siblings and in their style. A number at the end of `address` adds to a list."""
        parent, key = (address := self._spelt(address))[:-1], address[-1]
        with self._changing() as (sections, wanted):
            is_inline = _at(self.data, parent) is not None and not any(one.is_in(parent) for one in sections)
            siblings = _at(wanted, parent[:-1]).setdefault(parent[-1], [] if isinstance(key, int) else {})
            _add(siblings, key, {})
            if is_inline:
                with _body(sections, parent) as (table, rest):
                    _add(_at(table, rest), key, _item({}))
                return
            name = ".".join(_tomlkit().key(one).as_string() for one in address if isinstance(one, str))
            header = f"[[{name}]]\n" if isinstance(key, int) else f"[{name}]\n"
            place = _last_in(sections, parent) or (len(parent) > 1 and _last_in(sections, parent[:-1]))
            place = place or (len(sections) - 2 if isinstance(key, int) else 0)  # Steps go last, other tables first.
            sections.insert(place + 1, Section(address, "\n" + "".join(f"{one}\n" for one in comments), header))

    def arrange(self, address: Address, order: Sequence[int]) -> None:
        """Makes a list of tables out of those at the places in `order`, which may leave out or repeat some."""
        address = self._spelt(address)
        with self._changing() as (sections, wanted):
            old = _at(wanted, address)
            _at(wanted, address[:-1])[address[-1]] = [old[place] for place in order]
            if not any(section.is_in(address) for section in sections):
                with _body(sections, address) as (table, rest):
                    _arrange_inline(_at(table, rest), order)
                return
            moved = [[one for one in sections if one.is_in((*address, place))] for place in range(len(old))]
            first = sections.index(moved[0][0])
            sections[:] = [section for section in sections if not section.is_in(address)]
            sections[first:first] = [
                replace(one, above="\n" + one.above) if one is moved[place][0] and one.above[:1] != "\n" else one
                for place in order
                for one in moved[place]
            ]

    def rename(self, address: Address, name: str) -> None:
        """Of the words that look like the key, those that are it are found by trying each."""
        *parent, key = self._spelt(address)
        with self._changing() as (sections, wanted):
            table = _at(wanted, parent)
            renamed = {name if one == key else one: value for one, value in table.items()}
            table.clear()
            table.update(renamed)
            text = "".join(map(str, sections))
            for token in reversed([one for one in TOKEN.finditer(text) if one[0].strip("\"'") == key]):
                before, after = text[: token.start()], text[token.end() :]
                with suppress(tomllib.TOMLDecodeError):
                    if _MARK in (_at(tomllib.loads(before + _MARK + after), parent) or ()):
                        text = before + _tomlkit().key(name).as_string() + after
            sections[:] = [Section((), body=text)]

    def _spelt(self, address: Address) -> Address:
        """As the file has it: the reader takes a key in any case, but not a group's name."""
        spelt: Address = ()
        for key in address:
            table, is_group = _at(self.data, spelt), len(spelt) == 1 and address[0] == "groups"
            if isinstance(table, dict) and key not in table and not is_group:
                key = next((one for one in table if plain_name(one) == key), key)
            spelt += (key,)
        return spelt

    @contextmanager
    def _changing(self) -> Iterator[tuple[list[Section], Any]]:
        """Each change is made twice, to the text and to plain data, and stands only if the two agree."""
        sections, wanted = split(self.text), copy.deepcopy(self.data)
        refusal = InputError("this part is written in a way that the panel cannot change. Use a text editor for it.")
        try:
            yield sections, wanted
            data = tomllib.loads(text := "".join(map(str, sections)))
        except InputError:
            raise
        except (ValueError, LookupError, TypeError, AttributeError, _tomlkit().exceptions.TOMLKitError):
            raise refusal from None
        if _essence(data) != _essence(wanted):
            raise refusal
        self.text, self.data = text, data


def _tomlkit() -> Any:
    return require("tomlkit", "tomlkit")


def _at(data: Any, address: Sequence[str | int]) -> Any:
    for key in address:
        if isinstance(key, int):
            data = data[key] if isinstance(data, list) and 0 <= key < len(data) else None
        else:
            data = data.get(key) if isinstance(data, dict) else None
    return data


def _add(siblings: Any, key: str | int, table: object) -> None:
    if isinstance(key, int):
        siblings.append(table)
    else:
        siblings[key] = table


def _last_in(sections: list[Section], address: Address) -> int:
    return max((place for place, section in enumerate(sections) if section.is_in(address)), default=0)


@contextmanager
def _body(sections: list[Section], address: Address) -> Iterator[tuple[Any, Address]]:
    """The keys of the section that holds `address`, and the way to it from there."""
    holders = (section for section in sections if address[:-1][: len(section.address)] == section.address)
    section = max(holders, key=lambda one: len(one.address))
    table = _tomlkit().parse(section.body)
    yield table, address[len(section.address) :]
    section.body = table.as_string()


def _item(value: object) -> Any:
    tomlkit = _tomlkit()
    if isinstance(value, dict):
        pairs = ", ".join(f"{tomlkit.key(key).as_string()} = {_item(one).as_string()}" for key, one in value.items())
        return tomlkit.value(f"{{ {pairs} }}" if pairs else "{}")
    if isinstance(value, str) and "\n" in value:
        return tomlkit.value('"""\n' + tomlkit.string(value, multiline=True).as_string()[3:])
    return tomlkit.item(value)


def _arrange_inline(array: Any, order: Sequence[int]) -> None:
    if comments_in(array.as_string()):
        raise InputError("this list has comments inside its [ ], which would be mixed up. Use a text editor for it.")
    old = [one.as_string() for one in array]
    for place, source in enumerate(order):
        if place < len(old):
            array[place] = _tomlkit().value(old[source])
        else:
            array.append(_tomlkit().value(old[source]))
    while len(array) > len(order):
        array.pop()


def _essence(data: object) -> str:
    """A table or list with nothing in it may be written or not."""

    def pruned(value: Any) -> Any:
        if isinstance(value, dict):
            return {key: kept for key, one in value.items() if (kept := pruned(one)) not in ({}, [])}
        return list(map(pruned, value)) if isinstance(value, list) else value

    return json.dumps(pruned(data), sort_keys=True, default=str)
