"""Cuts valid TOML at its headers, so that a table can move with the comments above it.

tomlkit counts those comments to the table before, and would leave them behind.
"""

import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

Address = tuple[str | int, ...]
TOKEN = re.compile(
    r'"""(?:\\.|[^\\])*?"{3,5}|' r"'''.*?'{3,5}|" r'"(?:\\.|[^"\\])*"|' r"'[^']*'|#[^\n]*|[\w-]+|.", re.DOTALL
)


@dataclass
class Section:
    address: Address
    above: str = ""
    """Comments and blank lines."""
    header: str = ""
    body: str = ""

    def __str__(self) -> str:
        return self.above + self.header + self.body

    def is_in(self, address: Address) -> bool:
        return self.address[: len(address)] == address


def split(text: str) -> list[Section]:
    """The first has the keys above any header. The last has only the comments that end the file."""
    sections, counts = [Section(())], dict[Address, int]()
    loose: list[str] = []

    def begin(address: Address, header: str) -> None:
        # Comments that touch the keys above, with a gap below, are about those keys.
        gap = next((place for place, line in enumerate(loose) if not line.strip()), 0 if header else len(loose))
        sections[-1].body += "".join(loose[:gap])
        sections.append(Section(address, "".join(loose[gap:]), header))
        loose.clear()

    for statement in _statements(text if text.endswith("\n") or not text else text + "\n"):
        if (first := statement.lstrip()[:1]) in ("", "#"):
            loose.append(statement)
        elif first == "[":
            begin(_address(statement, counts), statement)
        else:
            sections[-1].body += "".join(loose) + statement
            loose.clear()
    begin((-1,), "")
    return sections


def comments_in(text: str) -> list[str]:
    return [token for token in TOKEN.findall(text) if token.startswith("#")]


def _statements(text: str) -> Iterator[str]:
    start = depth = 0
    for token in TOKEN.finditer(text):
        depth += (token[0] in ("[", "{")) - (token[0] in ("]", "}"))
        if token[0] == "\n" and not depth:
            yield text[start : token.end()]
            start = token.end()


def _address(header: str, counts: dict[Address, int]) -> Address:
    address: Address = ()
    below: Any = tomllib.loads(header)
    while isinstance(below, dict) and below:
        ((key, below),) = below.items()
        address += (key,)
        if isinstance(below, list):
            counts[address] = counts.get(address, -1) + 1
        if address in counts:
            address += (counts[address],)
    return address
