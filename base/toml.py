"""Parses TOML that a person has typed, and says how to mend it."""

import re
import tomllib
from contextlib import suppress
from pathlib import Path
from typing import Any

from .errors import InputError
from .files import MAX_DEPTH, leaves

_DEEP_KEY = re.compile(rf"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){{{MAX_DEPTH}}}""")
"""tomllib takes time and memory by the square of a key's parts."""


def parse_toml(text: str, path: Path) -> dict[str, Any]:
    text = text.replace("\ufeff", "").rstrip("\x1a")
    if deep := _DEEP_KEY.search(text.replace("\u00a0", " ")):
        line = text.count("\n", 0, deep.start()) + 1
        raise InputError(f"{path}, line {line}: nested too deeply, past the limit of {MAX_DEPTH} levels. Remove dots.")
    data = _parsed(text, path)
    if any(isinstance(value, int) and value.bit_length() > 64 for value in leaves(data, path)):
        raise InputError(f"{path}: a whole number has too many digits for TOML. Shorten it, or put it in quotes.")
    return data


def _parsed(text: str, path: Path) -> dict[str, Any]:
    try:
        with suppress(ValueError):
            return tomllib.loads(text)
        return tomllib.loads(text.replace("\u00a0", " "))  # As a web page or a word processor gives it.
    except RecursionError:
        raise InputError(f"{path}: nested too deeply. Remove the inner brackets.") from None
    except ValueError as error:
        found = re.search(r" \(at line (\d+).*", str(error))
        line = text.split("\n")[int(found[1]) - 1] if found else ""
        advice = "Check the quotes and brackets."
        for sign, fix in (
            (r"=\s*[^\W\d]", 'Put text in quotes, as in name = "text".'),
            (r"=\s*-?\d+,\d", "Write numbers with a decimal point."),
            (r"\\", "Write a Windows path in single quotes, or with forward slashes."),
            (r"=\s*[\u201c\u201d\u201e\u2018\u00ab]", 'Use straight quotes: ".'),
        ):
            advice = fix if re.search(sign, line) else advice
        place, reason = (f"{path}, line {found[1]}", str(error)[: found.start()]) if found else (path, error)
        raise InputError(f"{place}: not TOML ({str(reason)[:100]}). {advice}") from None
