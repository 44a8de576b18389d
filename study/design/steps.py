"""Edits to a protocol's steps, trials and texts."""

import re
from collections.abc import Iterable
from itertools import count
from pathlib import Path

from ...base.errors import InputError
from ...base.tables import plain_name
from ..protocols.protocol import BLOCK, BREAK, QUESTIONNAIRE, TRIAL
from ..protocols.reading import MAX_STEPS, MAX_TRIALS
from .document import Document
from .sections import Address

STEPS: Address = ("step",)
_BREAKS = re.compile(r"(\s*\n\s*)")
_UNPRINTABLE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f\ufeff\ufffd]")


def kind_of(document: Document, step: Address) -> str:
    return plain_name(document.text_at((*step, "kind")))


def scene_of(document: Document, owner: Address) -> str:
    """A trial with none has its block's. A block with none has its first trial's."""
    places = (owner, owner[:2], *([(*owner, TRIAL, 0)] if len(owner) == 2 else []))
    return next((plain_name(name) for place in places if (name := document.text_at((*place, "scene")))), "")


def name_of(document: Document, owner: Address) -> str:
    """What the data call a block, a questionnaire or a trial."""
    if len(owner) > 2:
        return document.text_at((*owner, "condition")) or scene_of(document, owner)
    if kind_of(document, owner) == BLOCK:
        return document.text_at((*owner, "name")) or ("practice" if document.get((*owner, "practice")) else "main")
    return document.text_at((*owner, "name")) or Path(document.text_at((*owner, QUESTIONNAIRE))).stem


def add_step(document: Document, place: int, kind: str, scene: str) -> None:
    step = _insert(document, STEPS, place)
    document.put((*step, "kind"), kind)
    if kind == BLOCK:
        document.put((*step, "name"), unused("block", _names(document, STEPS)))
        document.put((*step, "scene"), scene)
        add_trial(document, step, 0)
    elif kind == QUESTIONNAIRE:
        ask(document, step, "sam")
    elif kind == BREAK:
        document.put((*step, "seconds"), 60)


def ask(document: Document, step: Address, questionnaire: str) -> None:
    """After each of a block's trials, or as the step itself. One that is asked twice gets a numbered name."""
    if kind_of(document, step) == BLOCK:
        put_names(document, (*step, "after_each"), [*document.names((*step, "after_each")), questionnaire])
        return
    old, name = Path(document.text_at((*step, QUESTIONNAIRE))).stem, document.text_at((*step, "name"))
    document.put((*step, QUESTIONNAIRE), questionnaire)
    if not name or re.fullmatch(rf"{re.escape(old)}_\d+", name):
        others = [(*STEPS, place) for place in range(document.count(STEPS)) if place != step[-1]]
        taken = [name_of(document, one) for one in others]
        taken += [Path(asked).stem for one in others for asked in document.names((*one, "after_each"))]
        new = Path(questionnaire).stem
        put_text(document, (*step, "name"), unused(new, taken) if new in taken else "")


def add_trial(document: Document, step: Address, place: int) -> None:
    name = unused("condition", _names(document, (*step, TRIAL)))
    document.put((*_insert(document, (*step, TRIAL), place), "condition"), name)


def duplicate(document: Document, owner: Address) -> None:
    """The copy gets a name of its own, or its data would mix with the original's."""
    items, place = owner[:-1], int(owner[-1])
    _refuse_too_many(document, items)
    document.arrange(items, sorted([*range(document.count(items)), place]))
    if name := name_of(document, owner):
        key = "name" if items == STEPS else "condition"
        document.put((*items, place + 1, key), unused(name, _names(document, items)))


def remove(document: Document, owner: Address) -> None:
    document.arrange(owner[:-1], [place for place in range(document.count(owner[:-1])) if place != owner[-1]])


def move(document: Document, owner: Address, to: int) -> None:
    order = list(range(document.count(owner[:-1])))
    order.insert(to, order.pop(int(owner[-1])))
    document.arrange(owner[:-1], order)


def put_text(document: Document, address: Address, text: str) -> None:
    """No text is no key."""
    if text := _UNPRINTABLE.sub("", "\n".join(text.splitlines())).strip():
        document.put(address, text)
    else:
        document.remove(address)


def put_names(document: Document, address: Address, names: Iterable[str]) -> None:
    if kept := list(dict.fromkeys(names)):
        document.put(address, kept)
    else:
        document.remove(address)


def paragraphs(document: Document, owner: Address) -> list[str]:
    return [one for one in _BREAKS.split(document.text_at((*owner, "text")))[::2] if one]


def put_paragraph(document: Document, owner: Address, place: int, text: str) -> None:
    """One past the last adds a paragraph, and no text removes one. The others keep the gaps between them."""
    pieces = _BREAKS.split(document.text_at((*owner, "text")))
    if place >= len(paragraphs(document, owner)):
        pieces += ["\n\n", text.strip()]
    else:
        pieces[2 * place : 2 * place + (1 if text.strip() else 2)] = [text.strip()]
    put_text(document, (*owner, "text"), "".join(pieces))


def path_from(folder: Path, path: Path) -> str:
    """A file beside the protocol is named from there, so that the two can move together."""
    return (path.relative_to(folder) if path.is_relative_to(folder) else path).as_posix()


def unused(name: str, taken: Iterable[str]) -> str:
    stem, known = re.sub(r"_\d+$", "", name)[:35], {plain_name(one) for one in taken}
    first = 2 if plain_name(stem) in known else 1
    return next(f"{stem}_{number}" for number in count(first) if plain_name(f"{stem}_{number}") not in known)


def _names(document: Document, items: Address) -> list[str]:
    return [name_of(document, (*items, place)) for place in range(document.count(items))]


def _refuse_too_many(document: Document, items: Address) -> None:
    if document.count(items) >= (most := MAX_STEPS if items == STEPS else MAX_TRIALS):
        raise InputError(f"has the limit of {most} {items[-1]}s. Remove one first.")


def _insert(document: Document, items: Address, place: int) -> Address:
    _refuse_too_many(document, items)
    document.add_table((*items, last := document.count(items)))
    if place < last:
        move(document, (*items, last), place)
    return (*items, min(place, last))
