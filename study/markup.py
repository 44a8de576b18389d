"""Pieces of a report's HTML. Whatever is passed in stays text."""

from collections.abc import Iterable, Sequence
from html import escape


def table(rows: Iterable[Sequence[object]]) -> str:
    """The first row is the header."""
    lines = [
        "".join(f"<{tag}>{escape(str(cell))}</{tag}>" for cell in row)
        for number, row in enumerate(rows)
        for tag in ["td" if number else "th"]
    ]
    return f"<table>{''.join(f'<tr>{line}</tr>' for line in lines)}</table>"


def section(title: str, html: str) -> str:
    return f"<section><h2>{escape(title)}</h2>{html}</section>"


def note(text: str) -> str:
    return f'<p class="aside">{escape(text)}</p>'


def seek_button(time_s: float, text: str) -> str:
    """The report's player goes to that time."""
    return f'<button type="button" class="seek" data-at="{time_s:.3f}">{escape(text)}</button>'
