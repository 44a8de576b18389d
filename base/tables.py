"""The one reader of users' CSV files, and the guard for text that we write into one."""

import csv
import re
import unicodedata
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import NamedTuple, TextIO

from .errors import InputError
from .files import open_text
from .numbers import parse_number

MAX_LINE_CHARACTERS = 100_000
MAX_LINES_ABOVE_HEADER = 50
UNCLOSED = "a quotation mark here is never closed. Close it, or remove it."
SUMMARIES = {"mean", "average", "median", "sum", "total", "sd"}
"""What people call a row of figures that they add under a table."""
_DELIMITERS = ",;\t| "
_SPREADSHEET_ERROR = re.compile(r"#(N/[ADBV]|NV|[\w/¡¿]+[!?])")
"""Such as #DIV/0!, in any language. It starts as a comment does."""
_NO_VALUE = {"", "nan", "-nan", "na", "n/a", "#n/a", "null", "none", "-", "inf", "-inf", "infinity", "-infinity"}


def plain_name(text: str) -> str:
    """`Time (s)` and `time_s` are the same name, and so are `Happy-For` and `happy_for`."""
    # macOS stores an accent apart from its letter, and an East Asian keyboard types wide letters.
    return re.sub(r"[\W_]+", "_", unicodedata.normalize("NFKC", text).casefold()).strip("_")


def spreadsheet_text(text: str) -> str:
    """Keeps a spreadsheet from running `text` as a formula."""
    return "'" + text if text.lstrip().startswith(("=", "+", "-", "@")) else text


class Table:
    """Iterating moves from row to row; the other methods read the current one."""

    def __init__(self, path: Path, file: TextIO, required: Collection[str], cut_off: bool) -> None:
        self.path = path
        self.line = 0
        self._cut_off, self._has_ended = cut_off, False
        self._lines = self._read_lines(file)
        self._cells: list[str] = []
        self._delimiter, self._header = self._find_header(required)
        self.columns = {name: place for place, name in enumerate(self._header) if name}
        self.require(required)

    def require(self, names: Collection[str]) -> None:
        if missing := [name for name in names if name not in self.columns]:
            found = ", ".join(self.columns)[:200]
            raise self.error(f"no column {', '.join(missing)}. Add it to the header, which has: {found}.")
        if doubled := [name for name in names if self._header.count(name) > 1]:
            raise self.error(f"the column {doubled[0]} is there twice. Remove or rename one.")

    def error(self, message: str) -> InputError:
        return InputError(f"{self.place}: {message}")

    @property
    def place(self) -> str:
        return f"{self.path}, line {self.line}"

    def __iter__(self) -> Iterator["Table"]:
        width, above = len(self._header), self.line
        try:
            for cells in self._split(self._lines, self._delimiter):
                if self._has_ended:  # One cell has swallowed the rest of the file.
                    if self._cut_off:
                        return
                    raise InputError(f"{self.path}, line {above + 1}: {UNCLOSED}")
                above = self.line
                first = next((cell for cell in cells if cell.strip()), "#").lstrip()
                if first.startswith("#") and not _SPREADSHEET_ERROR.fullmatch(first.rstrip()):
                    continue
                if first[0].isalpha() and [plain_name(cell) for cell in cells] == self._header:
                    continue
                if any(cell.strip() for cell in cells[width:]):
                    raise self.error(
                        f"{len(cells)} cells under {width} columns. With decimal commas, separate cells by semicolons."
                    )
                self._cells = cells + [""] * (width - len(cells))
                yield self
        except csv.Error as error:
            raise self.error(f"not CSV ({error}). Check the quotation marks above this line.") from None

    def text(self, column: str) -> str:
        return self._cells[self.columns[column]].strip() if column in self.columns else ""

    def optional_number(self, column: str, low: float, high: float) -> float | None:
        """None for an empty cell, NaN, or a column that is not there."""
        text = self.text(column)
        number = parse_number(text) if text else None
        if number is None:
            if text.casefold() in _NO_VALUE:
                return None
            raise self.error(f"{column} is {text[:40]!r}. Write a number.")
        if not low <= number <= high:
            raise self.error(f"{column} is {text[:40]}. Write a number from {low:g} to {high:g}.")
        return number

    def number(self, column: str, low: float, high: float) -> float:
        number = self.optional_number(column, low, high)
        if number is None:
            raise self.error(f"{column} has no value. Write a number, or remove the row.")
        return number

    def _read_lines(self, file: TextIO) -> Iterator[str]:
        while line := file.readline(MAX_LINE_CHARACTERS + 1):
            if self._cut_off and (not line.endswith("\n") or "\0" in line):
                break
            self.line += 1
            if len(line) > MAX_LINE_CHARACTERS:
                raise self.error(f"longer than the limit of {MAX_LINE_CHARACTERS} characters. Is this a CSV file?")
            yield line.replace("\ufeff", "").replace("\x1a", "")
        self._has_ended = True

    @staticmethod
    def _split(lines: Iterator[str], delimiter: str) -> Iterator[list[str]]:
        if delimiter == " ":
            lines = (line.strip() for line in lines)
        return csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=False)

    def _find_header(self, required: Collection[str]) -> tuple[str, list[str]]:
        """The first line with all the required names; failing that the likeliest, for the message."""
        best: tuple[tuple[int, int], int, str, list[str]] | None = None
        for line in islice(self._lines, MAX_LINES_ABOVE_HEADER + 1):
            for delimiter in _DELIMITERS:
                names = [plain_name(cell) for cell in next(self._split(iter([line.replace("\0", "")]), delimiter), [])]
                found = sum(name in names for name in required)
                # A title in prose may well mention the columns, but they would not come first.
                if found == len(required) and (delimiter != " " or names[0] in required):
                    return delimiter, names
                likeness = (found, len(names) if delimiter != " " else 0)
                if any(names) and (best is None or likeness > best[0]):
                    best = (likeness, self.line, delimiter, names)
        if best is None:
            raise InputError(f"{self.path}, line 1: the file is empty. It needs the header {','.join(required)}.")
        if not best[0][0] and next(self._lines, None) and self.line > MAX_LINES_ABOVE_HEADER + 1:
            raise InputError(
                f"{self.path}, line 1: no column {', '.join(required)} in the header, which has: "
                f"{', '.join(filter(None, best[3]))[:200]}. "
                f"Add it, or keep to the limit of {MAX_LINES_ABOVE_HEADER} lines above the header."
            )
        self.line = best[1]
        return best[2], best[3]


@contextmanager
def read_table(path: Path, required: Collection[str], *, cut_off: bool = False) -> Iterator[Table]:
    """With `cut_off`, the writer may have died in mid-line, so an unfinished last line is dropped."""
    with open_text(path) as file:
        yield Table(path, file, required, cut_off)


class Row(NamedTuple):
    line: int
    cells: list[str]
    is_unclosed: bool = False
    """Its last cell has swallowed the rest of the file."""

    def cell(self, place: int) -> str:
        return self.cells[place].strip() if place < len(self.cells) else ""


def readings(path: Path, max_bytes: int) -> Iterator[list[Row]]:
    """The rows that are not blank, by each separator in turn: for a sheet whose columns have no set names."""
    with open_text(path, max_bytes) as file:
        text = file.read().replace("\ufeff", "").replace("\x1a", "").replace("\0", "")
    lines = [line + "\n" for line in text.split("\n")] + ["\n"]
    for delimiter in [one for one in _DELIMITERS.strip(" ") if one in text] or " ":
        reader, rows, start = csv.reader(lines, delimiter=delimiter, skipinitialspace=True), [], 1
        try:
            for cells in reader:
                if any(cell.strip() for cell in cells):
                    rows.append(Row(start, cells, reader.line_num == len(lines)))
                start = reader.line_num + 1
        except csv.Error as error:
            raise InputError(f"{path}, line {start}: not CSV ({error}). Check its quotation marks.") from None
        yield rows
