"""Numbers as people type them."""

import math
import re

from .errors import InputError

_NUMBER = re.compile(r"[+-]?(\d++[.,]?\d*|[.,]\d+)([eE][+-]?\d+)?", re.ASCII)
_TYPOGRAPHY = str.maketrans({"\u2212": "-", "\u2013": "-", "\u00a0": None, "\u202f": None, "'": None})
_FULL_WIDTH = {code + 0xFEE0: chr(code) for code in range(ord("+"), ord("9") + 1)}


def parse_number(text: str) -> float | None:
    """A finite number with a decimal point or comma, or None."""
    try:
        number = float(text) if "_" not in text else math.nan
    except ValueError:
        plain = text.translate(_TYPOGRAPHY | _FULL_WIDTH).strip()
        number = float(plain.replace(",", ".")) if _NUMBER.fullmatch(plain) else math.nan
    return number if math.isfinite(number) else None


def checked_number(value: object, name: str, low: float, high: float) -> float:
    """`value`, a number or its text, refused by `name` unless it lies in the range."""
    number = None if isinstance(value, bool) else parse_number(str(value))
    if number is None or not low <= number <= high:
        raise InputError(f"{name} is {str(value)[:40]!r}. Give a number from {low:g} to {high:g}.")
    return number
