"""Typed settings. One declaration gives the panel, `--set` and the docs their field."""

import dataclasses
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any, Self, TypeVar

from .errors import InputError, unknown_name
from .numbers import checked_number
from .paths import cleaned_path
from .tables import plain_name

Value = bool | int | float | str
T = TypeVar("T", bool, int, float, str)

_LONGEST_NAME = 200
_SWITCH_WORDS = dict.fromkeys(("true", "yes", "on", "1"), True) | dict.fromkeys(("false", "no", "off", "0"), False)


@dataclass(frozen=True)
class Field:
    default: Value
    label: str
    help: str
    group: str
    low: float = 0.0
    high: float = 1.0
    choices: tuple[str, ...] = ()
    """Text without choices is the path of a file."""
    live: bool = True
    """Whether a change takes effect in mid-run."""
    cast: bool = False
    """It names a cast member, so a library may add to its choices."""
    is_name: bool = False
    """It is text that names something, and no file."""

    @property
    def is_file(self) -> bool:
        return isinstance(self.default, str) and not self.choices and not self.is_name

    @property
    def shown_default(self) -> str:
        return f"{self.default:g}" if isinstance(self.default, float) else str(self.default).lower()

    @property
    def allowed(self) -> str:
        if isinstance(self.default, bool):
            return "true, false"
        if isinstance(self.default, int | float):
            return f"{self.low:g} to {self.high:g}"
        return ", ".join(self.choices) or ("a name" if self.is_name else "a file")

    def parse(self, name: str, value: object) -> Value:
        if isinstance(self.default, bool):
            if (switch := _SWITCH_WORDS.get(str(value).strip().casefold())) is None:
                raise InputError(f"{name} is {str(value)[:40]!r}. Give true or false.")
            return switch
        if isinstance(self.default, float):
            return checked_number(value, name, self.low, self.high)
        if isinstance(self.default, int):
            if not (number := checked_number(value, name, self.low, self.high)).is_integer():
                raise InputError(f"{name} is {number:g}. Give a whole number.")
            return int(number)
        if not self.choices:
            return plain_name(str(value)[:_LONGEST_NAME]) if self.is_name else cleaned_path(str(value))
        if (choice := plain_name(str(value))) not in self.choices and not (self.cast and choice):
            raise unknown_name(name, str(value), self.choices)
        return choice


def setting(
    default: T,
    label: str,
    help: str,
    *,
    group: str,
    within: tuple[float, float] = (0.0, 1.0),
    choices: Iterable[str] = (),
    live: bool = True,
    cast: bool = False,
    is_name: bool = False,
) -> T:
    described = Field(default, label, help, group, *within, tuple(choices), live, cast, is_name)
    return dataclasses.field(default=default, metadata={"setting": described})


@dataclass(frozen=True, kw_only=True)
class Settings:
    """The base of every group of settings. An instance is always valid."""

    def __post_init__(self) -> None:
        for name, field in self.fields().items():
            object.__setattr__(self, name, field.parse(name, getattr(self, name)))
        self.check()

    def check(self) -> None:
        """Refuses values that are wrong only together."""

    @classmethod
    @cache
    def fields(cls) -> dict[str, Field]:
        return {field.name: field.metadata["setting"] for field in dataclasses.fields(cls)}

    @classmethod
    def with_default(cls, name: str, default: T) -> T:
        """For a subclass, which keeps the rest of that setting."""
        described = dataclasses.replace(cls.fields()[name], default=default)
        return dataclasses.field(default=default, metadata={"setting": described})

    @classmethod
    def groups(cls) -> dict[str, dict[str, Field]]:
        """The most particular first: a scene's own groups come before those that it inherits."""
        fields = cls.fields().items()
        names = dict.fromkeys(field.group for kind in cls.__mro__ for name, field in fields if name in vars(kind))
        return {group: {name: field for name, field in fields if field.group == group} for group in names}

    @classmethod
    def implied_by(cls, name: str, value: object) -> dict[str, Any]:
        """The settings that a profile or a shorthand stands for."""
        return {}

    def changed(self, changes: Mapping[str, object]) -> Self:
        """A copy with `changes`, which may be text. What is named outright wins over what is implied."""
        implied: dict[str, Any] = {}
        named: dict[str, Any] = {}
        for typed, value in changes.items():
            name = plain_name(typed)
            stands_for = self.implied_by(name, value)
            implied |= stands_for
            if name in self.fields():
                named[name] = value
            elif not stands_for:
                raise unknown_name("setting", typed, self.fields())
        return dataclasses.replace(self, **(implied | named))

    def as_dict(self) -> dict[str, Value]:
        return {name: getattr(self, name) for name in self.fields()}
