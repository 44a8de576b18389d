"""Takes typed values out of a table of a user's TOML file, and names the key when one is wrong."""

import re
import unicodedata
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from .errors import InputError, unknown_name
from .numbers import checked_number
from .paths import typed_path
from .tables import plain_name

MAX_TEXT = 20_000
_NAME = re.compile(r"[^\W_][\w-]{0,39}")


@contextmanager
def at(place: str) -> Iterator[None]:
    """Puts the place before any complaint from within."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{place}: {error}") from None


def as_name(typed: str) -> str:
    return unicodedata.normalize("NFC", typed).replace(" ", "_")


class Keys:
    """Keys match whatever their case and spacing."""

    def __init__(self, table: object, place: str, known: Collection[str] | None = None) -> None:
        self.place = place
        if not isinstance(table, dict):
            raise InputError(f"{place}: this is {table!r:.40}. Write a table of keys and values.")
        self._table = {plain_name(key): value for key, value in table.items()}
        if len(self._table) < len(table):
            raise InputError(f"{place}: two keys differ only in case or spacing. Remove one.")
        if known is not None:
            self.allow(known)

    def allow(self, known: Collection[str]) -> None:
        if wrong := [key for key in self._table if key not in known]:
            raise unknown_name("key", wrong[0], known, self.place)

    def __contains__(self, key: str) -> bool:
        return key in self._table

    def __iter__(self) -> Iterator[str]:
        return iter(self._table)

    def error(self, key: str, message: str) -> InputError:
        """With no key, it is about the whole table."""
        return InputError(f"{self.place}, key '{key}': {message}" if key else f"{self.place}: {message}")

    def raw(self, key: str) -> Any:
        return self._table.get(key)

    def text(self, key: str, default: str | None = "", longest: int = MAX_TEXT) -> str:
        """With no default, it is needed."""
        text = self._checked_text(key, self._table.get(key, ""), longest)
        if not text and default is None:
            raise self.error(key, f'missing. Add {key} = "...".')
        return text or default or ""

    def name(self, key: str, default: str | None = None) -> str:
        return self.checked_name(key, self.text(key, default))

    def checked_name(self, key: str, name: str) -> str:
        if not _NAME.fullmatch(name := as_name(name)):
            raise self.error(key, f"{name[:50]!r} names columns and folders. Use up to 40 letters, digits, _ and -.")
        return name

    def path(self, key: str) -> Path | None:
        text = self.text(key)
        with at(f"{self.place}, key '{key}'"):
            return typed_path(text) if text else None

    def choice(self, key: str, choices: Collection[str], default: str | None = None) -> str:
        if (chosen := plain_name(typed := self.text(key, default))) not in choices and typed != default:
            raise unknown_name(key, typed, choices, self.place)
        return chosen

    def number(self, key: str, default: float, low: float, high: float) -> float:
        with at(self.place):
            return checked_number(self._table.get(key, default), key, low, high)

    def whole(self, key: str, default: int, low: int, high: int) -> int:
        if not (number := self.number(key, default, low, high)).is_integer():
            raise self.error(key, f"{number:g} is not whole. Give a whole number.")
        return int(number)

    def switch(self, key: str, default: bool = False) -> bool:
        if not isinstance(value := self._table.get(key, default), bool):
            raise self.error(key, "must be true or false, with no quotes.")
        return value

    def values(self, key: str) -> list[Any]:
        """One value stands for a list of it."""
        return value if isinstance(value := self._table.get(key, []), list) else [value]

    def texts(self, key: str, longest: int = MAX_TEXT) -> list[str]:
        return [self._checked_text(key, one, longest) for one in self.values(key)]

    def table(self, key: str) -> dict[str, Any]:
        if not isinstance(value := self._table.get(key, {}), dict):
            raise self.error(key, "must be a table, such as { name = 1 }.")
        return value

    def tables(self, key: str, header: str, most: int, *, needed: bool = True) -> Iterator["Keys"]:
        values = self._table.get(key, [])
        if not isinstance(values, list) or (needed and not values):
            raise InputError(f"{self.place}: has no {key}. Begin each with [[{header}]], in double brackets.")
        if len(values) > most:
            raise InputError(f"{self.place}: more than the limit of {most} [[{header}]]. Remove some.")
        kind = key.removesuffix("s")
        return (Keys(value, f"{self.place}, {kind} {number}") for number, value in enumerate(values, 1))

    def _checked_text(self, key: str, value: object, longest: int) -> str:
        if not isinstance(value, str | int) or isinstance(value, bool):
            raise self.error(key, f"must be text, and is {value!r:.40}. Put it in quotes.")
        if len(text := str(value).strip()) > longest:
            raise self.error(key, f"longer than the limit of {longest} characters. Shorten it, or split it up.")
        if "\ufffd" in text:
            raise self.error(key, "has characters that cannot be read. Save the file as UTF-8.")
        return text
