"""One of a recording's tables, read at any time without parsing the rest: a long run then opens at once."""

import io
from bisect import bisect_right

from ..base.files import damage_in
from ..base.observation import TICK_HZ
from ..base.tables import Table, read_table
from ..sensors.trace import MAX_SECONDS
from .recording import Recording

_PLAIN_CELL = str.maketrans(',"\n', ".' ")


class TimedRows:
    def __init__(self, recording: Recording, name: str) -> None:
        self._path = recording.folder / name
        self._header, *self.lines = [*recording.lines(name)] or [""]
        if not self._header.startswith("time_s,") or not all("0" <= line[0] <= "9" for line in self.lines):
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
            # The time and the head's place are looked for at a line's start.
            names = sorted(table.columns, key=lambda name: (name != "time_s", name != "x"))
            self._header = ",".join(names) + "\n"
            self.lines = [
                ",".join((f"{row.number('time_s', 0, MAX_SECONDS)}", *(_cell(row, name) for name in names[1:]))) + "\n"
                for row in table
            ]


def _cell(row: Table, name: str) -> str:
    return row.text(name).translate(_PLAIN_CELL)
