"""Writes rows and numbers as text that pandas, R and spreadsheets read alike."""

import csv
import json
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TextIO

from ...base.tables import spreadsheet_text
from ..charts import Points
from ..results.measures import Cell

_ROWS_AT_ONCE = 10_000


def new_file(path: Path) -> TextIO:
    path.parent.mkdir(parents=True, exist_ok=True)
    return path.open("w", encoding="utf-8", errors="replace", newline="")


def write_data(path: Path, data: object) -> None:
    with new_file(path) as file:
        file.write(json.dumps(data, indent=2, ensure_ascii=False) + "\n")


def write_rows(path: Path, header: Sequence[str], rows: Iterable[Iterable[Cell]]) -> None:
    """A .tsv is BIDS's, which marks a missing value."""
    separator, missing = _dialect(path)
    with new_file(path) as file:
        writer = csv.writer(file, delimiter=separator, lineterminator="\n")
        writer.writerow(header)
        for row in rows:
            cells = (one_line(cell) if isinstance(cell, str) else cell for cell in row)
            writer.writerow(missing if cell in (None, "") else cell for cell in cells)


def write_numbers(path: Path, header: Sequence[str], numbers: Points) -> None:
    separator, missing = _dialect(path)
    form = separator.join(["%.4f"] * numbers.shape[1]) + "\n"
    with new_file(path) as file:
        file.write(separator.join(header) + "\n" if header else "")
        for start in range(0, len(numbers), _ROWS_AT_ONCE):
            block = numbers[start : start + _ROWS_AT_ONCE].round(4) + 0.0
            file.write((form * len(block) % tuple(block.ravel().tolist())).replace("nan", missing))


def one_line(text: str) -> str:
    if not text.isprintable():
        text = "".join(" " if letter < " " or letter in "\x85\u2028\u2029\ufffe\uffff" else letter for letter in text)
    return spreadsheet_text(text.strip())


def _dialect(path: Path) -> tuple[str, str]:
    return ("\t", "n/a") if path.suffix == ".tsv" else (",", "")
