"""Rebuilds a dataclass or a named tuple from stored JSON, and holds each field to its annotation."""

import dataclasses
from collections.abc import Callable, Mapping
from functools import cache
from types import UnionType
from typing import Any, TypeVar, Union, cast, get_args, get_origin, get_type_hints

T = TypeVar("T")
_Builder = Callable[[Any], Any]
_LARGEST = 1e12
"""No stored quantity comes near it, and sums and squares of it do not overflow."""


def restored(kind: type[T], data: object) -> T:
    """Data of another shape raises what `damage_in` reports."""
    return cast(T, _builder(cast(Any, kind))(data))


@cache
def _builder(kind: Any) -> _Builder:
    origin, parts = get_origin(kind), get_args(kind)
    if origin in (Union, UnionType):
        return _either(parts)
    if origin is Mapping:
        build = _builder(parts[1])
        return lambda data: {key: build(value) for key, value in data.items()}
    if origin is tuple:
        builders = [_builder(part) for part in parts if part is not ...]
        if ... in parts:
            return lambda data: tuple(map(builders[0], _checked(data, list, tuple)))
        return lambda data: tuple(
            build(value) for build, value in zip(builders, _checked(data, list, tuple), strict=True)
        )
    if dataclasses.is_dataclass(kind) or hasattr(kind, "_fields"):
        return _record(kind)
    return _number if kind is float else lambda data: _checked(data, kind)


def _number(data: Any) -> Any:
    if not abs(_checked(data, float, int)) < _LARGEST:
        raise ValueError(f"{data!r:.30} is out of range")
    return data


def _record(kind: Any) -> _Builder:
    builders = {name: _builder(hint) for name, hint in get_type_hints(kind).items()}

    def build(data: Any) -> Any:
        pairs = zip(builders, data, strict=True) if isinstance(data, list | tuple) else data.items()
        return kind(**{name: builders[name](value) for name, value in pairs})

    return build


def _either(kinds: tuple[Any, ...]) -> _Builder:
    *earlier, last = map(_builder, kinds)

    def build(data: Any) -> Any:
        for one in earlier:
            try:
                return one(data)
            except TypeError:
                continue
        return last(data)

    return build


def _checked(data: Any, *kinds: type) -> Any:
    if not isinstance(data, kinds):
        raise TypeError(f"{data!r:.30} is no {kinds[0].__name__}")
    return data
