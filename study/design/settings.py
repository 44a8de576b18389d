"""The scene's settings that a block, a trial or a group holds. Any of the three is an `owner`."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from ...base.errors import InputError
from ...base.settings import Field, Settings, Value
from ...base.tables import plain_name
from ...scenes.registry import all_scenes
from ..protocols.protocol import TRIAL
from .document import Document
from .groups import GROUPS, column_name, give_groups_tables, groups_of
from .sections import Address
from .steps import STEPS, path_from, scene_of


def own_settings(document: Document, owner: Address) -> dict[str, Any]:
    return {plain_name(name): value for name, value in document.table((*owner, "settings")).items()}


def scenes_under(document: Document, owner: Address) -> list[str]:
    """Those of the trials that its settings reach."""
    steps = [owner] if owner[:1] == STEPS else [(*STEPS, place) for place in range(document.count(STEPS))]
    if owner[:1] == GROUPS:
        steps = [step for step in steps if not (own := groups_of(document, step)) or column_name(str(owner[1])) in own]
    trials = [(*step, TRIAL, place) for step in steps for place in range(document.count((*step, TRIAL)))]
    names = dict.fromkeys(scene_of(document, one) for one in trials or steps)
    return [name for name in names if name in all_scenes()]


def offered(scenes: list[str]) -> dict[str, Field]:
    """Those that all of the scenes have, the most particular first."""
    kinds = [all_scenes()[name].settings for name in scenes]
    fields = (pair for group in kinds[0].groups().values() for pair in group.items()) if kinds else ()
    return {name: field for name, field in fields if all(name in kind.fields() for kind in kinds)}


def put_setting(document: Document, owner: Address, name: str, value: Value) -> None:
    if owner[:1] == GROUPS:
        give_groups_tables(document)
    document.put((*owner, "settings", name), value)


def add_setting(document: Document, owner: Address, name: str) -> None:
    """It starts at the value that is in force."""
    scenes = scenes_under(document, owner)
    if name not in offered(scenes):
        raise InputError(f"the scenes here have no setting '{name}'. Choose one from the list.")
    changes = _inherited(document, owner) | own_settings(document, owner)
    put_setting(document, owner, name, _in_force(all_scenes()[scenes[0]].settings, changes)[name])


def remove_setting(document: Document, owner: Address, name: str) -> None:
    groups = document.names(GROUPS)
    document.remove((*owner, "settings", name))
    if owner[:1] == STEPS and not own_settings(document, owner):
        document.remove((*owner, "settings"))
    if document.names(GROUPS) != groups:  # Dotted keys were all that there was of it.
        raise InputError(f"the group '{owner[1]}' would go with its last setting. Use a text editor for it.")


def take_settings(document: Document, owner: Address, scene: str, values: Settings, folder: Path) -> int:
    """Makes a block or a trial run as `values` say, with no more settings than that needs. Returns how many."""
    if scene != scene_of(document, owner):
        document.put((*owner, "scene"), scene)
    kind, inherited = type(values), _inherited(document, owner)
    wanted = {
        name: path_from(folder, Path(str(value))) if value and kind.fields()[name].is_file else value
        for name, value in values.as_dict().items()
    }
    own: dict[str, Value] = {}
    # Profiles first, since what they imply need not be said.
    for name in sorted(wanted, key=lambda name: not kind.implied_by(name, wanted[name])):
        if _in_force(kind, inherited | own)[name] != wanted[name]:
            own[name] = wanted[name]
    for name, value in own.items():
        put_setting(document, owner, name, value)
    for name in own_settings(document, owner).keys() - own.keys():
        remove_setting(document, owner, name)
    return len(own)


def _inherited(document: Document, owner: Address) -> dict[str, Any]:
    return own_settings(document, owner[:2]) if len(owner) > 2 else {}


def _in_force(kind: type[Settings], changes: Mapping[str, Any]) -> dict[str, Value]:
    """As `Settings.changed`, but for settings that may be wrong, since they are being edited."""
    implied: dict[str, Any] = {name: field.default for name, field in kind.fields().items()}
    named = {}
    for name, value in changes.items():
        with suppress(InputError, KeyError):
            implied |= kind.implied_by(name, value)
            named[name] = kind.fields()[name].parse(name, value)
    return implied | named
