"""The tidy table, its participants and its codebook, as CSV."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from ..results.gathering import Results
from ..results.measures import TEXT
from ..results.table import Column, Row, Table
from .sheets import write_rows

TRIALS, PARTICIPANTS, CODEBOOK = "trials.csv", "participants.csv", "codebook.csv"


def write_table(path: Path, columns: Sequence[Column], rows: Iterable[Row]) -> None:
    names = [column.name for column in columns]
    write_rows(path, names, (map(row.get, names) for row in rows))


def write_tidy(folder: Path, results: Results, table: Table) -> None:
    rows = (table.row(person, trial) for person in results.people for trial in person.trials)
    write_table(folder / TRIALS, table.columns, rows)
    write_table(folder / PARTICIPANTS, table.participant_columns, map(table.row, results.people))
    write_rows(
        folder / CODEBOOK,
        ("column", "type", "unit", "level", "part", "description"),
        (
            (one.name, *((TEXT, "") if one.unit == TEXT else ("number", _unit(one))), one.level, one.part, one.meaning)
            for one in table.columns
        ),
    )


def _unit(column: Column) -> str:
    """A spreadsheet would take "-1 to 1" for a formula."""
    return "from " * column.unit.startswith("-") + column.unit
