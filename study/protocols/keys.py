"""Takes typed values out of a table of a protocol, and names the key when one is wrong."""

import re
from collections.abc import Collection, Iterator
from typing import Any

from ...base.errors import InputError, unknown_name
from ...base.numbers import checked_number
from ...base.tables import plain_name

MAX_TEXT = 20_000
_NAME = re.compile(r"[^\W_][\w-]{0,39}")


class Keys:
    def __init__(self, table: object, place: str) -> None:
        self.place = place
        if not isinstance(table, dict):
            raise InputError(
                f"{place}: must be a table of keys, and is {str(table)[:40]!r}. See the shipped protocols."
            )
        self._table = {plain_name(key): value for key, value in table.items()}
        if len(self._table) < len(table):
            raise InputError(f"{place}: two keys differ only in case or spacing. Remove one.")

    def allow(self, known: Collection[str]) -> None:
        if wrong := [key for key in self._table if key not in known]:
            raise unknown_name("key", wrong[0], known, self.place)

    def __contains__(self, key: str) -> bool:
        return key in self._table

    def error(self, key: str, message: str) -> InputError:
        return InputError(f"{self.place}, key '{key}': {message}")

    def raw(self, key: str) -> Any:
        return self._table.get(key)

    def text(self, key: str, default: str | None = "") -> str:
        """With no default, it is needed."""
        value = self._table.get(key, "")
        if not isinstance(value, str | int) or isinstance(value, bool):
            raise self.error(key, "must be text. Put it in quotes.")
        if len(text := str(value).strip()) > MAX_TEXT:
            raise self.error(key, f"longer than the limit of {MAX_TEXT} characters. Split it over several steps.")
        if not text and default is None:
            raise self.error(key, f'missing. Add {key} = "...".')
        return text or default or ""

    def name(self, key: str, default: str | None = None) -> str:
        return self.checked_name(key, self.text(key, default))

    def checked_name(self, key: str, name: str) -> str:
        if not _NAME.fullmatch(name := name.replace(" ", "_")):
            raise self.error(key, f"{name[:50]!r} names columns and folders. Use up to 40 letters, digits, _ and -.")
        return name

    def choice(self, key: str, choices: Collection[str], default: str | None = None) -> str:
        if (chosen := plain_name(typed := self.text(key, default))) not in choices and typed != default:
            raise unknown_name(key, typed, choices, self.place)
        return chosen

    def number(self, key: str, default: float, low: float, high: float) -> float:
        try:
            return checked_number(self._table.get(key, default), key, low, high)
        except InputError as error:
            raise InputError(f"{self.place}: {error}") from None

    def whole(self, key: str, default: int, low: int, high: int) -> int:
        if not (number := self.number(key, default, low, high)).is_integer():
            raise self.error(key, f"{number:g} is not whole. Give a whole number.")
        return int(number)

    def switch(self, key: str) -> bool:
        if not isinstance(value := self._table.get(key, False), bool):
            raise self.error(key, "must be true or false, with no quotes.")
        return value

    def texts(self, key: str) -> list[str]:
        values = value if isinstance(value := self._table.get(key, []), list) else [value]
        if not all(isinstance(one, str) for one in values):
            raise self.error(key, 'must be a list of names, such as ["a", "b"].')
        return [one.strip() for one in values]

    def table(self, key: str) -> dict[str, Any]:
        if not isinstance(value := self._table.get(key, {}), dict):
            raise self.error(key, "must be a table, such as { duration_s = 30 }.")
        return value

    def tables(self, key: str, header: str, most: int) -> Iterator["Keys"]:
        values = self._table.get(key)
        if not isinstance(values, list) or not values:
            raise InputError(f"{self.place}: has no {key}. Begin each with [[{header}]], in double brackets.")
        if len(values) > most:
            raise InputError(f"{self.place}: more than the limit of {most} [[{header}]]. Remove some.")
        return (Keys(value, f"{self.place}, {key} {number}") for number, value in enumerate(values, 1))
