"""Makes a Blender property of a setting's Field, and reads its value back."""

import zlib
from collections.abc import Callable, Iterable
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import bpy
from bpy.props import BoolProperty, EnumProperty, FloatProperty, IntProperty, StringProperty

from ..base.errors import InputError
from ..base.settings import Field
from ..cast.roster import ROSTER
from ..clips.library import Library
from ..dogs.kennel import DOGS

_UNITS = {"_m_s": " (m/s)", "_m": " (m)", "_s": " (s)"}
# `//` paths are allowed without a warning from Blender 4.5 on only if the property says so.
PATH_OPTIONS = {"PATH_SUPPORTS_BLEND_RELATIVE"} if bpy.app.version >= (4, 5) else set()


@cache
def kept_items(*items: tuple[Any, ...]) -> list[tuple[Any, ...]]:
    """Blender keeps no reference to the text of a dynamic enum's items, so they are kept here."""
    return list(items)


def enum_items(names: Iterable[str], help: Callable[[str], str]) -> list[tuple[str, str, str, int]]:
    """A .blend stores an item's number. Taken from the name, it stays right when a later version adds items."""
    return [(name, name.replace("_", " ").capitalize(), help(name), zlib.crc32(name.encode()) >> 9) for name in names]


def label_with_unit(name: str, field: Field) -> str:
    return field.label + next((unit for ending, unit in _UNITS.items() if name.endswith(ending)), "")


def property_for(name: str, field: Field, update: Callable[[Any, Any], None]) -> Any:
    help = field.help + ("" if field.live else ". Takes effect at the next start")
    common: dict[str, Any] = {
        "name": label_with_unit(name, field),
        "description": help,
        "default": field.default,
        "update": update,
        "options": set(),
    }
    if isinstance(field.default, int | float):
        return number_property(field, common)
    if field.cast:
        return EnumProperty(
            items=_cast(field.choices), **(common | {"default": enum_items([field.default], str)[0][-1]})
        )
    if field.choices:
        return EnumProperty(items=enum_items(field.choices, lambda _: ""), **common)
    if field.is_name:
        return StringProperty(**common)
    return StringProperty(subtype="FILE_PATH", **(common | {"options": PATH_OPTIONS}))


def number_property(field: Field, common: dict[str, Any]) -> Any:
    """A switch counts as a number."""
    if isinstance(field.default, bool):
        return BoolProperty(**common)
    if isinstance(field.default, float):
        return FloatProperty(min=field.low, max=field.high, step=1 if field.high <= 30 else 100, **common)
    return IntProperty(min=round(field.low), max=round(field.high), **common)


def value_of(field: Field, stored: Any) -> object:
    if isinstance(stored, float):
        return float(f"{stored:.6g}")  # Blender keeps 32 bits: 0.46 comes back as 0.46000000834.
    return bpy.path.abspath(stored) if isinstance(stored, str) and not (field.choices or field.is_name) else stored


def _cast(built_in: tuple[str, ...]) -> Callable[[Any, object], list[tuple[Any, ...]]]:
    helps = {name: one.description for name, one in (ROSTER | DOGS).items()}
    legs = 4 if built_in[0] in DOGS else 2

    def items(group: Any, _: object) -> list[tuple[Any, ...]]:
        path = group.id_data.affect_stage.library
        files = Path(bpy.path.abspath(path), "cast").expanduser().glob("*.json") if path else ()
        own = sorted(file.stem for file in files if _legs(file, file.stat().st_mtime) in (legs, None))
        return kept_items(*enum_items((*built_in, *own), lambda name: helps.get(name, "Your own" * (name in own))))

    return items


@lru_cache(maxsize=256)
def _legs(cast_file: Path, _changed_at: float) -> int | None:
    """A character who cannot be read stays on the menu, so that Start can say what is wrong."""
    try:
        return Library(cast_file.parents[1]).member(cast_file.stem).legs
    except InputError:
        return None
