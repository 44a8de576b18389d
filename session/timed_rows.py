"""One of a recording's tables, read at any time without parsing the rest: a long run then opens at once."""

import io
from bisect import bisect_right

from ..base.files import damage_in
from ..base.observation import TICK_HZ
from ..base.tables import Table, read_table
from .recording import Recording


class TimedRows:
    def __init__(self, recording: Recording, name: str) -> None:
        self._path = recording.folder / name
        self._header, *self.lines = [*recording.lines(name)] or [""]
        if not self._header.startswith("time_s,") or not all(line[0].isdigit() for line in self.lines):
            self._tidy(cut_off=not recording.is_complete)

    def until(self, tick: int) -> int:
        """How many rows there are up to that tick, with its own."""
        with damage_in(self._path):
            return bisect_right(self.lines, (tick + 0.5) / TICK_HZ, key=lambda line: float(line.partition(",")[0]))

    def table(self, first: int, end: int) -> Table:
        table = Table(self._path, io.StringIO("".join((self._header, *self.lines[first:end]))), ("time_s",), False)
        table.line += first
        return table

    def _tidy(self, *, cut_off: bool) -> None:
        """A spreadsheet has saved it in its own way, so it has to be parsed after all."""
        with read_table(self._path, ("time_s",), cut_off=cut_off) as table:
            self._header = ",".join(table.columns) + "\n"
            self.lines = [",".join(row.text(name).replace(",", ".") for name in row.columns) + "\n" for row in table]
