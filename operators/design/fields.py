"""The Design panel's fields. None holds a value: each reads the open protocol, and writes to its file."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

import bpy
from bpy.props import (
    CollectionProperty,
    EnumProperty,
    IntProperty,
    PointerProperty,
    StringProperty,
)

from ...base.errors import AffectStageError, InputError
from ...base.settings import Field, Value
from ...base.tables import plain_name
from ...scenes.registry import all_scenes
from ...session.setup import MAX_SEED
from ...study.design import groups, steps
from ...study.design.document import Document
from ...study.design.settings import put_setting
from ...study.protocols.protocol import FIXED, ORDERS, TRIAL
from ...study.protocols.reading import MAX_TRIALS, PUBLISHED
from ..field_properties import PATH_OPTIONS, kept_items, label_with_unit, number_property
from .desk import DESK, GROUP, LISTS, STEP, STUDY, editing, fit_rows, refuse

PARAGRAPHS = 100


def _save(part: str, change: Callable[[Document], None], topic: object = None, typed: object = "") -> None:
    """A field cannot raise, so the panel tells of a refusal, with any text that it cost."""
    try:
        with editing(bpy.context, part, topic) as document:
            change(document)
    except (AffectStageError, OSError) as error:
        refuse(f"{error}\nYou typed: {typed}" if typed else error)


def file_name(typed: str) -> str:
    if typed.startswith("//") and not bpy.data.filepath:
        raise InputError(f"{typed} is relative to a .blend that is not saved. Choose it again, without Relative Path.")
    path = Path(bpy.path.abspath(typed))
    return steps.path_from(DESK.folder, path.resolve()) if path.is_absolute() else typed


def _field(
    part: str,
    key: str,
    field: Field,
    *,
    is_setting: bool = False,
    subtype: str = "NONE",
    choices: Callable[[], Iterable[str]] | None = None,
    unset: str = "",
) -> Any:
    """`unset` is the label of choosing nothing."""

    def stored() -> Any:
        return DESK.document.get((*DESK.address(part), *(("settings",) if is_setting else ()), key), field.default)

    def get(_: object) -> Value:
        with suppress(InputError):  # The check tells of it.
            return field.parse(key, stored())
        return field.default

    def put(_: object, value: Value) -> None:
        owner, is_number = DESK.address(part), type(value) in (int, float)

        def change(document: Document) -> None:
            # Blender keeps 32 bits: 0.46 comes as 0.46000000834.
            kept = float(f"{value:.6g}") if isinstance(value, float) else value
            kept = file_name(str(kept)) if subtype != "NONE" else kept
            if is_setting:
                put_setting(document, owner, key, kept)
            elif isinstance(kept, str):
                steps.put_text(document, (*owner, key), kept)
            else:
                document.put((*owner, key), kept)

        _save(part, change, (owner, key) if is_number else None, value if field.is_file and not choices else "")

    def names() -> list[str]:
        """With the file's own among them, even if it is wrong."""
        return list(
            dict.fromkeys([*[""] * bool(unset), *(choices() if choices else field.choices), plain_name(str(stored()))])
        )

    def items(_group: object, _context: object) -> list[tuple[Any, ...]]:
        labels = {name or "NONE": name.replace("_", " ").capitalize() or unset for name in names()}
        return kept_items(*((name, label, "", place) for place, (name, label) in enumerate(labels.items())))

    common = {"name": label_with_unit(key, field), "description": field.help, "options": set(), "get": get, "set": put}
    if isinstance(field.default, int | float):
        return number_property(field, common)
    if choices or field.choices:
        common["get"] = lambda _: names().index(plain_name(str(stored())))
        common["set"] = lambda group, place: put(group, names()[place])
        return EnumProperty(items=items, **common)
    common |= {"get": lambda _: str(stored()).strip(), "options": PATH_OPTIONS if subtype != "NONE" else set()}
    return StringProperty(subtype=subtype, **common)


def _key(part: str, key: str, default: Value, label: str, help: str, *limits: float, **options: Any) -> dict[str, Any]:
    low, high = limits or (0, 1)
    return {f"{part}_{key}": _field(part, key, Field(default, label, help, "", low, high), **options)}


def _scripts() -> Iterable[str]:
    return [name for scene in DESK.scenes(TRIAL) for name in all_scenes()[scene].participants]


def _selection(part: str) -> Any:
    def select(_: object, place: int) -> None:
        DESK.places |= {TRIAL: 0, part: place} if part == STEP else {part: place}
        fit_rows(bpy.context)

    return IntProperty(name=part.title(), get=lambda _: DESK.place(part), set=select, options=set())


def _paragraph(part: str, place: int) -> Any:
    """Not a row of a collection, which would move in memory as it grows, under the field that is being typed in."""

    def get(_: object) -> str:
        return "".join(steps.paragraphs(DESK.document, DESK.address(part))[place : place + 1])

    def put(_: object, text: str) -> None:
        _save(part, lambda document: steps.put_paragraph(document, DESK.address(part), place, text), typed=text)

    help = "Empty it to remove the paragraph"
    return StringProperty(name="Paragraph", description=help, get=get, set=put, options=set())


def _group_name(_: object) -> str:
    return str(DESK.address(GROUP)[1])


def _rename_group(_: object, name: str) -> None:
    _save(GROUP, lambda document: groups.rename_group(document, _group_name(None), name))


def _group(name: str, properties: dict[str, Any]) -> type:
    return type(f"AffectStageDesign{name}", (bpy.types.PropertyGroup,), {"__annotations__": properties})


Row = _group("Row", {"place": IntProperty(), "part": StringProperty()})
_SETTINGS = {
    f"{part}_in_{name}": _group(
        f"{part.title()}{name.title()}",
        {
            key: _field(part, key, field, is_setting=True, subtype="FILE_PATH" if field.is_file else "NONE")
            for key, field in scene.settings.fields().items()
        },
    )
    for part in LISTS
    for name, scene in all_scenes().items()
}
_ORDER = "As listed, shuffled for each participant, or balanced over participants by a Latin square"
_PROPERTIES = {
    **_key(STUDY, "name", "", "Name", "What the study's data are called: letters, digits, _ and -"),
    **_key(STUDY, "title", "", "Title", "The heading of the study's report"),
    **_key(STUDY, "library", "", "Library", "The folder of your own clips and characters", subtype="DIR_PATH"),
    **_key(
        STUDY,
        "compare_with",
        "",
        "Compare",
        "The published results that the report sets beside yours",
        choices=lambda: PUBLISHED,
        unset="Nothing",
    ),
    **_key(STUDY, "seed", 0, "Seed", "The same seed gives the same groups, orders and scenes", 0, MAX_SEED),
    **_key(STUDY, "block_order", FIXED, "Blocks", f"{_ORDER}. Practice stays in its place", choices=lambda: ORDERS),
    **_key(STEP, "title", "", "Title", "The heading that the participant reads"),
    **_key(STEP, "seconds", 0.0, "Seconds", "How long the break lasts", 0, 7200),
    **_key(STEP, "name", "", "Name", "What the data call it: letters, digits, _ and -"),
    **_key(STEP, "scene", "", "Scene", "Of the trials that name none", choices=all_scenes, unset="Each trial's"),
    **_key(STEP, "order", FIXED, "Order", _ORDER, choices=lambda: ORDERS),
    **_key(STEP, "repeats", 1, "Repeats", "How many times the participant meets each trial", 1, MAX_TRIALS),
    **_key(STEP, "practice", False, "Practice", "Its trials are marked as practice, and it stays in its place"),
    **_key(TRIAL, "condition", "", "Condition", "What the data call it. Trials may share one"),
    **_key(TRIAL, "scene", "", "Scene", "The scene to run", choices=all_scenes, unset="The block's"),
    **_key(TRIAL, "script", "", "Dry run", "Who plays the participant in a dry run", choices=_scripts, unset="Default"),
    **_key(TRIAL, "title", "", "Title", "The heading that the participant reads before the trial"),
    "group_name": StringProperty(
        name="Name", description="What the data call the group", get=_group_name, set=_rename_group, options=set()
    ),
    **{part: _selection(part) for part in LISTS},
    **{f"{part}_rows": CollectionProperty(type=Row) for part in LISTS},
    **{f"{part}_paragraph_{place}": _paragraph(part, place) for part in (STEP, TRIAL) for place in range(PARAGRAPHS)},
    **{name: PointerProperty(type=group) for name, group in _SETTINGS.items()},
}
DesignProperties = _group("", _PROPERTIES)
CLASSES = (Row, *_SETTINGS.values(), DesignProperties)
