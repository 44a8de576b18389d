"""Reads BML into JSON data, which a recording keeps."""

import re
from collections.abc import Collection
from typing import Any

from ...base.errors import unknown_name
from ...base.keys import at
from ...base.numbers import checked_number, parse_number
from ...base.tables import plain_name
from ..face import expression_names
from ..layers import BEATS
from ..performer import KNEEL, LIE, STAND
from .elements import Element, parse_xml
from .timing import SYNC_POINTS, Behaviour, spans

Block = dict[str, Any]
MAX_BEHAVIOURS, MAX_SECONDS, _LONGEST_SPEECH = 500, 86_400, 400
GESTURES = ("wave", "point", "shrug", "applaud", "salute", "gasp", "greet", "threaten", "cower", "cheer")
HEAD_MOVES = {"nod": "nod", "shake": "shake_head"}
_STANCES = {"standing": STAND, "crouching": KNEEL, "kneeling": KNEEL, "lying": LIE}
FACE_LEXEMES = {
    "raise_brows": {"browInnerUp": 1.0, "browOuterUp": 1.0},
    "raise_left_brow": {"browOuterUpLeft": 1.0},
    "raise_right_brow": {"browOuterUpRight": 1.0},
    "lower_brows": {"browDown": 1.0},
    "lower_left_brow": {"browDownLeft": 1.0},
    "lower_right_brow": {"browDownRight": 1.0},
    "oblique_brows": {"browInnerUp": 1.0, "browDown": 0.2},
    "raise_mouth_corners": {"mouthSmile": 1.0},
    "raise_left_mouth_corner": {"mouthSmileLeft": 1.0},
    "raise_right_mouth_corner": {"mouthSmileRight": 1.0},
    "lower_mouth_corners": {"mouthFrown": 1.0},
    "lower_left_mouth_corner": {"mouthFrownLeft": 1.0},
    "lower_right_mouth_corner": {"mouthFrownRight": 1.0},
    "open_mouth": {"jawOpen": 0.6},
    "open_lips": {"mouthUpperUp": 0.6, "mouthLowerDown": 0.6},
    "widen_eyes": {"eyeWide": 1.0},
    "close_eyes": {"eyeBlink": 1.0},
}
_KINDS = {
    **{kind: kind for kind in ("speech", "gaze", "gesture", "pointing", "head", "face", "posture", "wait")},
    **{"gazeshift": "gaze", "faceshift": "face", "facelexeme": "face", "postureshift": "posture"},
}
_REFERENCE = re.compile(r"([^\s:]+):(\w+)\s*(?:([+-])\s*(\S+))?")


def read_bml(text: str, source: str, characters: Collection[str], targets: Collection[str]) -> list[Block]:
    """One <bml> element, or several inside any other."""
    root = parse_xml(text, source)
    elements = [root] if root.tag == "bml" else root.children
    if wrong := [one for one in elements or [root] if one.tag != "bml"]:
        raise wrong[0].error("this is no BML block. Put the behaviours inside <bml>.")
    return [_block(element, characters, targets) for element in elements]


def _block(element: Element, characters: Collection[str], targets: Collection[str]) -> Block:
    listed = [one for child in element.children for one in (child.children if child.tag == "required" else [child])]
    if len(listed) > MAX_BEHAVIOURS:
        raise element.error(f"more than the limit of {MAX_BEHAVIOURS} behaviours. Split it.")
    behaviours: dict[str, Behaviour] = {}
    for number, one in enumerate(listed, 1):
        if (name := one.attributes.get("id") or f"#{number}") in behaviours:
            raise one.error(f"the id {name[:40]!r} is used above. Give each its own.")
        behaviours[name] = _behaviour(one, targets)
    spans(behaviours, dict.fromkeys(behaviours, 1.0))
    return {
        "id": element.attributes.get("id", "")[:60],
        "who": _chosen(element, "characterid", characters, next(iter(characters)) if len(characters) == 1 else ""),
        "composition": _chosen(element, "composition", ("merge", "append", "replace"), "merge"),
        "behaviours": behaviours,
    }


def _chosen(element: Element, attribute: str, choices: Collection[str], default: str = "") -> str:
    if (chosen := plain_name(typed := element.attributes.get(attribute, default))) not in choices:
        if not typed:
            raise element.error(f'{attribute} is missing. Add it, such as {attribute}="{min(choices)}".')
        raise unknown_name(attribute, typed, choices, element.place)
    return chosen


def _number(element: Element, attribute: str, default: float, most: float) -> float:
    with at(element.place):
        return checked_number(element.attributes.get(attribute, default), attribute, 0, most)


def _behaviour(element: Element, targets: Collection[str]) -> Behaviour:
    if element.tag not in _KINDS:
        raise unknown_name("behaviour", element.tag, _KINDS, element.place)
    kind = _KINDS[element.tag]
    found: Behaviour = {"kind": kind, "place": element.place, "stays": element.tag.endswith("shift"), "marks": {}}
    found["syncs"] = {point: _time(element, point) for point in element.attributes if point in SYNC_POINTS}
    if kind == "speech":
        found |= _speech(element)
    elif kind in ("gaze", "pointing"):
        found["target"] = _chosen(element, "target", targets)
        found |= {"context": "point"} if kind == "pointing" else {}
    elif kind == "gesture":
        found["context"] = _chosen(element, "lexeme", (BEATS, *GESTURES))
    elif kind == "head":
        found["context"] = HEAD_MOVES[_chosen(element, "lexeme", HEAD_MOVES)]
    elif kind == "face":
        lexemes = (*FACE_LEXEMES, *expression_names())
        found["lexemes"] = [
            [_chosen(one, "lexeme", lexemes), _number(one, "amount", 0.5, 1)] for one in element.children or [element]
        ]
    elif kind == "posture":
        stance = next((one for one in element.children if one.tag == "stance"), element)
        found["posture"] = _STANCES[_chosen(stance, "type", _STANCES)]
    else:
        found["seconds"] = _number(element, "duration", 1.0, MAX_SECONDS)
    return found


def _speech(element: Element) -> Behaviour:
    """A mark's time is taken from its place in the text."""
    text, marks = "", {}
    for part in next((one for one in element.children if one.tag == "text"), element).content:
        if isinstance(part, str):
            text += part
        elif part.tag == "sync" and re.fullmatch(r"\w+", part.attributes.get("id", "")):
            marks[part.attributes["id"].lower()] = len(" ".join(text.split()))
        else:
            raise part.error(
                'a speech holds only words and marks such as <sync id="a1"/>, named in letters and digits.'
            )
    if not 0 < len(text := " ".join(text.split())) <= _LONGEST_SPEECH:
        raise element.error(f"it has {len(text)} characters. Write from 1 to {_LONGEST_SPEECH}, inside <text>.")
    return {"text": text, "marks": {name: place / len(text) for name, place in marks.items()}}


def _time(element: Element, point: str) -> list[Any]:
    """Another behaviour's id or none, its sync point, and seconds from that."""
    typed = element.attributes[point]
    if (seconds := parse_number(typed)) is not None and 0 <= seconds <= MAX_SECONDS:
        return ["", "", seconds]
    found = _REFERENCE.fullmatch(typed)
    if found and (offset := parse_number(found[4] or "0")) is not None and abs(offset) <= MAX_SECONDS:
        return [found[1], found[2].lower(), -offset if found[3] == "-" else offset]
    raise element.error(f"{point} is {typed[:40]!r}. Give seconds, or a sync point such as speech1:end + 0.5.")
