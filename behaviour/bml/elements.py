"""Parses XML that has no document type, so that no entity is ever expanded."""

import unicodedata
from typing import NamedTuple
from xml.parsers import expat

from ...base.errors import InputError

MAX_BYTES, MAX_DEPTH = 200_000, 8


class Element(NamedTuple):
    tag: str
    """In lower case, like the attributes' names, and with no prefix."""
    attributes: dict[str, str]
    place: str
    content: list["Element | str"]

    @property
    def children(self) -> list["Element"]:
        return [one for one in self.content if isinstance(one, Element)]

    def error(self, message: str) -> InputError:
        return InputError(f"{self.place}, <{self.tag[:40]}>: {message}")


def parse_xml(text: str, source: str) -> Element:
    if len(text) > MAX_BYTES:
        raise InputError(f"{source}: longer than the limit of {MAX_BYTES} characters. Split it.")
    text = unicodedata.normalize("NFC", text)  # A mark is timed by the letters before it, and a Mac splits accents off.
    parser, stack = expat.ParserCreate("utf-8"), [Element("", {}, source, [])]
    trimmed = text.lstrip("\ufeff \t\r\n")
    blank_lines = text[: len(text) - len(trimmed)].count("\n")

    def place() -> str:
        return f"{source}, line {blank_lines + parser.CurrentLineNumber}"

    def start(tag: str, attributes: dict[str, str]) -> None:
        if len(stack) > MAX_DEPTH:
            raise InputError(f"{place()}: nested deeper than the limit of {MAX_DEPTH}. Close the outer elements.")
        own = {name.lower(): value.strip() for name, value in attributes.items()}
        stack[-1].content.append(element := Element(tag.rpartition(":")[2].lower(), own, place(), []))
        stack.append(element)

    def refuse(*_: object) -> None:
        raise InputError(f"{place()}: a DOCTYPE and its entities are not read. Remove it.")

    parser.StartElementHandler, parser.EndElementHandler = start, lambda _: stack.pop()
    parser.CharacterDataHandler, parser.StartDoctypeDeclHandler = lambda data: stack[-1].content.append(data), refuse
    try:
        parser.Parse(trimmed.rstrip("\x1a").encode("utf-8", "replace"), True)
    except expat.ExpatError as error:
        raise InputError(
            f"{source}, line {blank_lines + error.lineno}: not XML ({expat.ErrorString(error.code)}). "
            "Check that each tag is closed, that values are in straight quotes, and that & is written &amp;."
        ) from None
    return stack[0].children[0]
