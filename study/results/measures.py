"""A scene's summary as flat columns, each with its unit and meaning."""

import tomllib
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from ...emotion_model.mood import AXES

TEXT = "text"
"""The unit of what is not a number."""
Cell = float | int | str | None
_LARGEST = 1e12
_NOT_MEASURES = ("format", "scene", "participant", "status")


class Measure(NamedTuple):
    name: str
    value: Cell
    unit: str
    meaning: str
    label: str
    """If it has one, the report plots it."""


def flattened(scene: str, summary: Mapping[str, Any]) -> list[Measure]:
    """Raises ValueError for a value of the wrong kind, so that no word gets into a column of numbers."""
    found = []
    for path, value in _leaves((), _regular(summary)):
        entry, own = _entry("story" if "story" in summary else scene, path)
        unit = entry.get("unit", TEXT if isinstance(value, str) else "")
        is_number = isinstance(value, int | float) and abs(value) < _LARGEST
        if value is not None and not (isinstance(value, str) if unit == TEXT else is_number):
            raise ValueError(f"{'.'.join(path)} is {value!r}")
        meaning, label = entry.get("is", "A measure of the scene."), entry.get("label", "")
        value = int(value) if isinstance(value, bool) else value
        found.append(Measure("_".join(path), value, unit, meaning.format(*own), label.format(*own)))
    return found


def _regular(summary: Mapping[str, Any]) -> dict[str, Any]:
    """Gives names to what is in lists."""
    regular: dict[str, Any] = {}
    for key, value in summary.items():
        if key == "tasks":
            regular["task"] = {
                task["task"]: {name: part for name, part in task.items() if name != "task"}
                | {"in_zone": task["zone"] == task["asked_zone"]}
                for task in value
            }
        elif key == "audience_mood":
            regular["audience"] = dict(zip(AXES, value, strict=True))
        elif key == "seats_left_out":
            regular |= {key: len(value), "seats_left_out_names": " ".join(value)}
        elif key not in _NOT_MEASURES:
            regular[key] = value
    return regular


def _leaves(path: tuple[str, ...], value: Any) -> Iterator[tuple[tuple[str, ...], Any]]:
    if isinstance(value, dict | list):
        for key, part in value.items() if isinstance(value, dict) else enumerate(value, 1):
            yield from _leaves((*path, str(key)), part)
    else:
        yield path, value


@cache
def _entry(scene: str, path: tuple[str, ...]) -> tuple[Mapping[str, str], list[str]]:
    """And the words that stand for its stars, which can be the second name and the fourth."""
    known = _known()["every_scene"] | _known().get(scene, {})
    patterns = (
        ".".join("*" if place in stars else name for place, name in enumerate(path)) for stars in ((), (1,), (1, 3))
    )
    return next((known[one] for one in patterns if one in known), {}), [name.replace("_", " ") for name in path[1::2]]


@cache
def _known() -> dict[str, dict[str, dict[str, str]]]:
    return tomllib.loads(Path(__file__).with_name("measures.toml").read_text(encoding="utf-8"))
