"""Edits to a protocol's groups, which its steps follow."""

from ...base.errors import InputError
from ...base.keys import Keys
from ..protocols.reading import MAX_GROUPS
from .document import Document
from .sections import Address, comments_in
from .steps import STEPS, put_names, unused

GROUPS: Address = ("groups",)


def column_name(name: str) -> str:
    """To the reader, `no sound` is `no_sound`."""
    return name.replace(" ", "_")


def groups_of(document: Document, step: Address) -> list[str]:
    """None means all."""
    return list(map(column_name, document.names((*step, "groups"))))


def add_group(document: Document) -> None:
    if len(names := document.names(GROUPS)) >= MAX_GROUPS:
        raise InputError(f"has the limit of {MAX_GROUPS} groups. Remove one first.")
    if document.table(GROUPS):
        document.add_table((*GROUPS, unused("group", names)))
    else:
        document.put(GROUPS, [*names, unused("group", names)])


def rename_group(document: Document, old: str, typed: str) -> None:
    new, names = Keys({}, "the group's name").checked_name("groups", typed.strip()), document.names(GROUPS)
    if new in [column_name(name) for name in names if name != old]:
        raise InputError(f"has a group '{new}' already. Give another name.")
    if document.table(GROUPS):
        document.rename((*GROUPS, old), new)
    else:
        document.put(GROUPS, [new if name == old else name for name in names])
    for step, own in _steps_for(document, old).items():
        put_names(document, (*step, "groups"), (new if name == column_name(old) else name for name in own))


def remove_group(document: Document, name: str) -> None:
    for step, own in _steps_for(document, name).items():
        if not (others := [one for one in own if one != column_name(name)]):
            raise InputError(
                f"step {int(step[1]) + 1} is only for '{name}', and would go to everyone. Change or remove it first."
            )
        put_names(document, (*step, "groups"), others)
    if document.table(GROUPS):
        document.remove((*GROUPS, name))
    else:
        put_names(document, GROUPS, (one for one in document.names(GROUPS) if one != name))


def give_groups_tables(document: Document) -> None:
    """A list of names has no room for settings. Its comments go above the first table."""
    if not document.table(GROUPS):
        names, comments = document.names(GROUPS), comments_in(document.text)
        document.remove(GROUPS)
        for kept in comments_in(document.text):
            comments.remove(kept)
        for place, name in enumerate(dict.fromkeys(names)):
            document.add_table((*GROUPS, name), () if place else comments)


def _steps_for(document: Document, name: str) -> dict[Address, list[str]]:
    steps = ((*STEPS, place) for place in range(document.count(STEPS)))
    return {step: own for step in steps if column_name(name) in (own := groups_of(document, step))}
