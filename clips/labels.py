"""What a person says of a clip: its PAD, where it fits, and who said so."""

import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from ..base.errors import InputError, unknown_name
from ..base.geometry import Vec3
from ..base.numbers import checked_number
from ..base.tables import plain_name
from ..emotion_model.mood import AXES

BODY_PARTS = ("full", "upper", "arms", "head")
MAX_RATERS = 1_000_000
MAX_SPREAD = 2.0


@dataclass(frozen=True)
class Label:
    pad: Vec3 = (0.0, 0.0, 0.0)
    contexts: tuple[str, ...] = ()
    body_part: str = "full"
    loop: bool = False
    labelled_by: str = ""
    suggested: bool = False
    """The PAD is a suggestion that nobody has accepted yet."""
    raters: int = 0
    """How many sheets were merged into the PAD; 0 if it was set directly."""
    spread: Vec3 = (0.0, 0.0, 0.0)
    """The standard deviation across those raters."""

    def as_data(self) -> dict[str, Any]:
        return {
            "pad": [float(value) for value in self.pad],
            "contexts": list(self.contexts),
            "body_part": self.body_part,
            "loop": self.loop,
            "labelled_by": self.labelled_by,
            "suggested": self.suggested,
            "raters": self.raters,
            "spread": [float(value) for value in self.spread],
        }

    @classmethod
    def from_data(cls, data: object, place: str) -> "Label":
        """A missing key takes its default, and other keys (such as a version) are ignored."""
        if not isinstance(data, Mapping):
            raise InputError(f'{place}: not a label. Write one such as {{"pad": [0.5, 0, -0.2]}}.')
        given = cls().as_data() | dict(data)
        contexts = given["contexts"]
        if not isinstance(contexts, list | tuple) or not all(isinstance(context, str) for context in contexts):
            raise InputError(f'{place}: contexts is {_shown(contexts)}. Give a list of names, such as ["idle"].')
        if not isinstance(given["labelled_by"], str):
            raise InputError(f"{place}: labelled_by is {_shown(given['labelled_by'])}. Give a name in quotes.")
        return cls(
            pad=_triple(given["pad"], "pad", -1.0, 1.0, place),
            contexts=plain_contexts(contexts),
            body_part=_body_part(given["body_part"], place),
            loop=_flag(given["loop"], "loop", place),
            labelled_by=given["labelled_by"].strip(),
            suggested=_flag(given["suggested"], "suggested", place),
            raters=_raters(given["raters"], place),
            spread=_triple(given["spread"], "spread", 0.0, MAX_SPREAD, place),
        )


def plain_contexts(names: Iterable[str]) -> tuple[str, ...]:
    """Each name once, in its order, as `step_back` for `Step Back`."""
    plain = (plain_name(unicodedata.normalize("NFC", name)) for name in names)
    return tuple(dict.fromkeys(filter(None, plain)))


def _shown(value: object) -> str:
    return repr(value)[:40]


def _triple(values: object, name: str, low: float, high: float, place: str) -> Vec3:
    if not isinstance(values, list | tuple) or len(values) != len(AXES):
        raise InputError(f"{place}: {name} is {_shown(values)}. Give three numbers: {', '.join(AXES)}.")
    pleasure, arousal, dominance = (
        checked_number(value, f"{place}: {axis} in {name}", low, high) for axis, value in zip(AXES, values, strict=True)
    )
    return pleasure, arousal, dominance


def _body_part(value: object, place: str) -> str:
    part = plain_name(str(value))
    if part not in BODY_PARTS:
        raise unknown_name("body part", str(value), BODY_PARTS, place)
    return part


def _flag(value: object, name: str, place: str) -> bool:
    if value not in (True, False):
        raise InputError(f"{place}: {name} is {_shown(value)}. Write true or false.")
    return bool(value)


def _raters(value: object, place: str) -> int:
    count = checked_number(value, f"{place}: raters", 0, MAX_RATERS)
    if not count.is_integer():
        raise InputError(f"{place}: raters is {count:g}. Give a whole number.")
    return int(count)
