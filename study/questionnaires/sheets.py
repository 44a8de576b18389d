"""Reads a sheet of answers that was collected elsewhere: a row a participant, in numbers or in words."""

import re
from collections import Counter
from functools import cache
from pathlib import Path
from typing import NamedTuple

from ...base.errors import InputError, unknown_name
from ...base.numbers import parse_number
from ...base.tables import MAX_LINES_ABOVE_HEADER, SUMMARIES, UNCLOSED, Row, readings
from .columns import Match, is_time, match_items, named_id, plain, settled
from .definition import Item, Questionnaire

MAX_BYTES, MOST_COLUMNS = 20_000_000, 2000
_NO_ANSWER = {"", "na", "n a", "nan", "null", "none", "missing", "no answer", "prefer not to say", "not applicable"}
_NUMBER_AND_WORDS = re.compile(r"\(?(?P<a>-?\d+)\)?[\s.:=)\u2013-]+(?P<b>\D+)|(?P<c>\D+?)[\s(]+(?P<d>-?\d+)\)?")
_LONGEST_ANSWER = 300
_SURELY_SHIFTED_ROWS = 5
"""So many participants, and not one of them without some symptom: the sheet cannot have been counted from 0."""


class Sheet(NamedTuple):
    rows: list[tuple[str, dict[str, int | None]]]
    """Each participant's id, and their answers by item."""
    notes: list[str]
    """What was assumed, or looks wrong."""


def read_sheet(path: Path, questionnaire: Questionnaire, id_column: str = "", lowest: int | None = None) -> Sheet:
    """`lowest` is the number that the sheet has for the lowest choice, if it is not the questionnaire's own."""
    head, match, rows = _find_header(path, questionnaire)
    if rows and rows[-1].is_unclosed:
        raise InputError(f"{path}, line {rows[-1].line}: {UNCLOSED}")
    try:
        who, columns, notes = _choose_columns(head.cells, match, rows, questionnaire, id_column)
    except InputError as error:
        raise InputError(f"{path}, line {head.line}: {error}") from None
    answers, found = _Answers(questionnaire, lowest), []
    rows = [row for row in rows if _is_participant(row, who, columns, notes)]
    if not rows:
        raise InputError(f"{path}: there are no answers under the header. Add a row for each participant.")
    hint = answers.shift_hint([row.cell(at) for row in rows for at in columns])
    for number, row in enumerate(rows, 1):
        participant = row.cell(who) if who is not None else str(number)
        place = f"{path}, line {row.line}" + (f" (participant {participant[:40]})" if participant else "")
        if any(cell.strip() for cell in row.cells[len(head.cells) :]):
            raise InputError(f"{place}: {len(row.cells)} cells under {len(head.cells)} columns. Remove the extra ones.")
        if min(columns) < len(row.cells) <= max(columns):
            notes.append(f"The row of {participant} is short of cells. Check that its answers have not moved left.")
        given = {}
        for item, at in zip(questionnaire.items, columns, strict=True):
            try:
                given[item.name] = answers.read(item, row.cell(at))
            except InputError as error:
                column = " ".join(head.cells[at].split())[:60]
                named = item.name if plain(column) == plain(item.name) else f"{item.name} ({column})"
                raise InputError(f"{place}: item {named} is {row.cell(at)[:40]!r}. {error}{hint}") from None
        found.append((participant, given))
    if hint and questionnaire.like == "ssq":
        doubt = f"No answer is 0, which is rare in an SSQ.{hint} If it does count from 0, give --lowest 0."
        if len(rows) >= _SURELY_SHIFTED_ROWS:
            raise InputError(f"{path}: {doubt}")
        notes.append(doubt)
    if twice := [name for name, count in Counter(name for name, _ in found).items() if name and count > 1]:
        notes.append(f"{', '.join(twice[:10])}: more than one row each. Every row is scored.")
    return Sheet(found, notes)


def _find_header(path: Path, questionnaire: Questionnaire) -> tuple[Row, Match, list[Row]]:
    """Of all separators and the first rows, those with which most items are known; failing that, the widest row."""
    best: tuple[tuple[int, bool, int], Row, Match, list[Row]] | None = None
    count = len(questionnaire.items)
    for rows in readings(path, MAX_BYTES):
        for at, row in enumerate(rows[: MAX_LINES_ABOVE_HEADER + 1]):
            if len(row.cells) > MOST_COLUMNS:
                raise InputError(f"{path}, line {row.line}: over {MOST_COLUMNS} columns. Remove those of other tests.")
            numbers = [number for cell in row.cells if (number := parse_number(cell)) is not None]
            if 2 * len(numbers) > count and numbers != list(range(1, count + 1)):
                break  # The answers have begun.
            match, width = match_items(row.cells, questionnaire), sum(bool(cell.strip()) for cell in row.cells)
            # A title may well name an item or two.
            rank = (*match.rank, width) if 2 * match.found >= count and 2 * width > count else (0, False, width)
            if best is None or rank > best[0]:
                best = rank, row, match, rows[at + 1 :]
            if 2 * len(numbers) > count:
                break
    if best is None or best[0][2] < 2 <= count:
        first, last = questionnaire.items[0].name, questionnaire.items[-1].name
        raise InputError(f"{path}: there is no header. Start the file with the line participant,{first},...,{last}")
    _, head, match, rows = best
    return head, match, [row for row in rows if not _is_more_header(row, head)]


def _is_more_header(row: Row, head: Row) -> bool:
    """Qualtrics describes its columns in a further row, and joined files repeat the header."""
    is_again = all(row.cell(at).casefold() == head.cell(at).casefold() for at in range(len(head.cells)))
    return is_again or row.cell(0).startswith('{"ImportId"')


def _choose_columns(
    header: list[str], match: Match, rows: list[Row], questionnaire: Questionnaire, id_column: str
) -> tuple[int | None, list[int], list[str]]:
    def cells(at: int) -> list[str]:
        return [row.cell(at) for row in rows[:20] if row.cell(at)]

    taken, notes = {at for columns in match.columns for at in columns}, []
    others = [at for at, name in enumerate(header) if at not in taken and (name.strip() or cells(at))]
    others = [at for at in others if not is_time(header[at], cells(at))]
    who = named_id(header, others)
    if id_column:
        names = [plain(name) for name in header]
        if plain(id_column) not in names:
            raise unknown_name("column", id_column, filter(None, header))
        who = names.index(plain(id_column))
    elif who is None and others and others[0] < min(taken, default=len(header)):
        is_spare = len(others) + len(taken) > len(questionnaire.items)
        if is_spare and not any("@" in cell for cell in cells(others[0])):
            who = others[0]
            notes.append(f"The column {header[who][:60]!r} is taken as the participant. Name another with --id.")
    if who is None:
        notes.append("No column names the participant, so the rows are numbered. Name one with --id.")
    columns = settled(match, header, [at for at in sorted((*taken, *others)) if at != who], questionnaire)
    if match.found < len(columns):
        known = _Answers(questionnaire, None)
        if all(known.is_word(item, header[at]) for item, at in zip(questionnaire.items, columns, strict=True)):
            raise InputError("these are answers, so the header is missing. Add a line that names the columns.")
        notes.append("Not all headers are known, so the columns are taken to be the items in their order.")
    return who, columns, notes


def _is_participant(row: Row, who: int | None, columns: list[int], notes: list[str]) -> bool:
    """A remark under the table is not, and nor is a row of means."""
    name = "" if who is None else row.cell(who)
    if plain(name) in SUMMARIES:
        notes.append(f"The row {name!r} is left out, as it is no participant's.")
        return False
    is_named = bool(plain(name)) and len(name.split()) <= 2 and not name.startswith("#")
    return is_named or any(row.cell(at).strip("-") for at in columns)


class _Answers:
    def __init__(self, questionnaire: Questionnaire, lowest: int | None) -> None:
        self._questionnaire, self._lowest = questionnaire, lowest
        self._seen: dict[str, int] = {}
        self.read = cache(self._read)

    def is_word(self, item: Item, text: str) -> bool:
        return plain(text) in self._words(item)

    def shift_hint(self, cells: list[str]) -> str:
        """Advice, if the numbers would fit a scale that is counted from 1 in place of 0, or from 0 in place of 1."""
        ranges = {(min(item.values), max(item.values)) for item in self._questionnaire.items}
        numbers = {number for cell in set(cells) if (number := parse_number(cell)) is not None}
        if self._lowest is not None or len(ranges) > 1 or not numbers:
            return ""
        low, high = ranges.pop()
        shift = {0: 1, 1: -1}.get(low, 0)
        if shift and low + shift <= min(numbers) and max(numbers) <= high + shift:
            return f" If the sheet is coded {low + shift} to {high + shift}, give --lowest {low + shift}."
        return ""

    def _read(self, item: Item, text: str) -> int | None:
        shift = 0 if self._lowest is None else self._lowest - min(item.values)
        number, words = parse_number(text), text
        both = _NUMBER_AND_WORDS.fullmatch(text) if len(text) <= _LONGEST_ANSWER else None
        if number is None and both and not self.is_word(item, text):
            number, words = float(both["a"] or both["d"]), both["b"] or both["c"]
        exact = {choice.label.casefold(): choice.value for choice in item.choices if parse_number(choice.label) is None}
        value = exact.get(words.casefold(), self._words(item).get(plain(words)))
        # Beside its words, a number may count from either end or from 1. It may not be that of a longer scale.
        if value is not None and (number is None or number - shift in item.values or number == value + 1):
            self._refuse_finer_steps(plain(words), value, item)
            return value
        if number is not None and number - shift in item.values:
            return round(number - shift)
        if number is None and plain(text) in _NO_ANSWER:
            return None
        low, high = min(item.values) + shift, max(item.values) + shift
        numbers = f"a whole number from {low} to {high}"
        if high - low >= len(item.values):
            numbers = f"one of {', '.join(str(value + shift) for value in item.values)}"
        if number is not None:
            raise InputError(f"Write {numbers}, or leave the cell empty.")
        raise InputError(f"Write {numbers}, or add these words under [words] in a questionnaire file.")

    def _words(self, item: Item) -> dict[str, int]:
        """Labels that differ only in their signs, as "+" and "++" do, are left to be read exactly."""
        words = {plain(word.label): word.value for word in self._questionnaire.words if word.value in item.values}
        words |= {plain(end): value for end, value in zip(item.ends, (item.values[0], item.values[-1]), strict=False)}
        labels = [plain(choice.label) for choice in item.choices]
        words |= {label: value for label, value in zip(labels, item.values, strict=True) if labels.count(label) == 1}
        return {word: value for word, value in words.items() if word and not word.replace(" ", "").isdecimal()}

    def _refuse_finer_steps(self, word: str, value: int, item: Item) -> None:
        """Both "agree" and "somewhat agree" can be the fourth of five steps. Together they are two steps of seven."""
        if self._questionnaire.like != "sus":
            return
        for other, same in self._seen.items():
            if same == value and (word.endswith(f" {other}") or other.endswith(f" {word}")):
                raise InputError(
                    f"The sheet also has {other!r}, so it has more steps than {len(item.values)}. Recode it."
                )
        self._seen[word] = value
