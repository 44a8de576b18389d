"""The folders of the Unity Experiment Framework, in Unity's axes."""

import re
from pathlib import Path

import numpy as np

from ...session.files import EVENT_COLUMNS
from ..charts import Points
from ..results.gathering import SIMULATED, Person, Results, Trial
from ..results.measures import Cell
from ..results.table import Row, Table
from ..results.tracks import Track, Tracks
from .sheets import write_data, write_numbers, write_rows
from .tidy import write_table

_TRACKER = ("time", "pos_x", "pos_y", "pos_z", "rot_x", "rot_y", "rot_z")
_FIRST = ("experiment", "ppid", "session_num", "trial_num", "block_num", "trial_num_in_block", "start_time", "end_time")


def in_unity(track: Track) -> Points:
    """Position and Euler angles. Swapping Y and Z mirrors the frame, so every turn changes its sign."""
    angles = np.full_like(track.places, np.nan) if track.angles is None else track.angles
    return np.column_stack((track.places[:, [0, 2, 1]], -angles[:, [1, 0, 2]] % 360.0))


class Uxf:
    """Every attempt is a trial of its own, as it would be in UXF."""

    def __init__(self, folder: Path, results: Results, table: Table) -> None:
        self._folder, self._results, self._table = folder, results, table
        self._experiment = _file_name(results.study.name)
        self._rows: list[Row] = []
        self._block, self._block_num, self._in_block, self._end_s = "", 0, 0, 0.0

    def add_trial(self, person: Person, trial: Trial, tracks: Tracks) -> None:
        if not self._rows or trial.step.block != self._block:
            self._block, self._block_num, self._in_block = trial.step.block, self._block_num + 1, 0
        self._in_block += 1
        number, session = len(self._rows) + 1, self._session(person)
        # A dry run is faster than the clock, and its trials would overlap.
        start_s = round(max(self._end_s, (trial.began - person.trials[0].began).total_seconds()), 4)
        movers = [*tracks.participant, *(one._replace(name=f"avatar_{one.name}") for one in tracks.avatars)]
        lengths = [trial.summary.get("seconds") or 0.0, *(float(one.times[-1]) for one in movers)]
        self._end_s = round(start_s + max(lengths), 4)
        first: list[Cell] = [self._experiment, person.participant.id, 1, number, self._block_num, self._in_block]
        row = self._table.row(person, trial) | dict(zip(_FIRST, (*first, start_s, self._end_s), strict=True))
        for track in movers:
            name = f"{_file_name(track.name)}_movement"
            row[f"{name}_location_0"] = path = f"{session}/trackers/{name}_T{number:03}.csv"
            write_numbers(self._folder / path, _TRACKER, np.column_stack((track.times + start_s, in_unity(track))))
        if tracks.events:
            row["events_location_0"] = path = f"{session}/other/events_T{number:03}.csv"
            events = ((round(event.time_s + start_s, 4), *event[1:]) for event in tracks.events)
            write_rows(self._folder / path, ("time", *EVENT_COLUMNS[1:]), events)
        self._rows.append(row)

    def add_person(self, person: Person) -> None:
        folder, table, study = self._folder / self._session(person), self._table, self._results.study
        names = [*_FIRST, *(column.name for column in table.columns), *(name for row in self._rows for name in row)]
        names = list(dict.fromkeys(names))
        write_rows(folder / "trial_results.csv", names, (map(row.get, names) for row in self._rows))
        write_table(folder / "session_info/participant_details.csv", table.participant_columns, [table.row(person)])
        settings = {
            "study": study.name,
            "simulated": study.simulated,
            **({"note": SIMULATED} if study.simulated else {}),
        }
        trials = {f"T{number:03}": trial.settings for number, trial in enumerate(person.trials, 1)}
        write_data(folder / "session_info/settings.json", settings | {"trials": trials})
        self._rows, self._block_num, self._end_s = [], 0, 0.0

    def finish(self) -> None:
        """UXF has no file about the whole study."""

    def _session(self, person: Person) -> str:
        return f"{self._experiment}/{_file_name(person.participant.id)}/S001"


def _file_name(name: str) -> str:
    return re.sub(r"[^\w-]", "_", name) or "_"
