"""A Motion-BIDS dataset. A task is a scene, and a run is an attempt at a trial."""

from collections.abc import Iterable, Sequence
from datetime import UTC
from pathlib import Path
from typing import Any

import numpy as np

from ...base.observation import TICK_HZ
from ...base.version import version
from ...scenes.registry import all_scenes
from ...session.lines import SAMPLE_EVERY_TICKS
from ..conduct.folder import label_of
from ..results.gathering import SIMULATED, Person, Results, Trial
from ..results.measures import TEXT, Cell
from ..results.table import Column, Table
from ..results.tracks import UNMAPPED, Track, Tracks
from .sheets import new_file, write_data, write_numbers, write_rows
from .tidy import write_table

BIDS_VERSION = "1.10.0"
_CHANNEL = ("name", "component", "type", "tracked_point", "units", "reference_frame")
_KINDS = ("POS", "ORNT", "ACCEL", "ANGACCEL", "GYRO", "JNTANG", "LATENCY", "MAGN", "MISC", "VEL")
_SCAN = ("trial", "attempt", "counts", "status", "block", "condition")
_FRAME = {
    "SpatialAxes": "RFU",
    "RotationRule": "right-hand",
    "RotationOrder": "YXZ",
    "Description": "The scene's frame, with Z up and its origin on the floor. With no rotation a head faces +Y. "
    "Rotations are about the fixed axes: first roll (y), then pitch (x), then yaw (z).",
}
_EVENTS = {
    "trial_type": {"Description": "The condition, in the first row, which spans the trial. Below it, a kind of event."},
    "source": {"Description": "Who or what the event came from."},
    "detail": {"Description": "More about the event."},
}
_README = f"""Recorded with Affect Stage.

A task is a scene. A run is an attempt at a trial, numbered through a participant's whole session. Each participant's
scans.tsv gives a run's condition, and whether it is the attempt that counts. beh/ has their measures and answers.

The tracking system 'participant' has the head, the hands and any trackers, resampled to {TICK_HZ} Hz. Where a
scene does not let the participant walk, the point '{UNMAPPED}' is how far they did: add it to the others for where
they really went. The tracking system 'avatars' has the virtual people who can walk. Time stands still in a pause.
"""


class Bids:
    def __init__(self, folder: Path, results: Results, table: Table) -> None:
        self._folder, self._results, self._table = folder, results, table
        self._scans: list[Sequence[Cell]] = []
        self._run = 0

    def add_trial(self, person: Person, trial: Trial, tracks: Tracks) -> None:
        self._run += 1
        start, run = f"motion/{person.subject}_task-{label_of(trial.step.scene)}", f"run-{self._run:02}"
        folder, row = self._folder / person.subject, self._table.row(person, trial)
        began = trial.began.astimezone(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")
        for system, own, rate in (
            ("participant", tracks.participant, TICK_HZ),
            ("avatars", tracks.avatars, TICK_HZ // SAMPLE_EVERY_TICKS),
        ):
            if own:
                stem = f"{start}_tracksys-{system}_{run}"
                self._motion(folder, stem, own, self._sidecar(trial, system, rate))
                self._scans.append((f"{stem}_motion.tsv", began, *(row[name] for name in _SCAN)))
        if moving := tracks.participant or tracks.avatars:
            whole = 0.0, float(moving[0].times[-1]), trial.step.name, "protocol", None
            events = ((event.time_s, 0.0, event.event, event.source, event.detail) for event in tracks.events)
            write_rows(folder / f"{start}_{run}_events.tsv", ("onset", "duration", *_EVENTS), (whole, *events))
            write_data(folder / f"{start}_{run}_events.json", _EVENTS)

    def add_person(self, person: Person) -> None:
        folder, table = self._folder / person.subject, self._table
        if self._scans:
            write_rows(folder / f"{person.subject}_scans.tsv", ("filename", "acq_time", *_SCAN), self._scans)
        if person.trials:
            rows = (table.row(person, trial) for trial in person.trials)
            write_table(folder / "beh" / f"{person.subject}_task-study_beh.tsv", table.columns, rows)
        self._scans, self._run = [], 0

    def finish(self) -> None:
        folder, table, study = self._folder, self._table, self._results.study
        title = "SIMULATED: " * study.simulated + study.title
        maker = {"Name": "Affect Stage", "Version": version()} | ({"Description": SIMULATED} if study.simulated else {})
        description = {"Name": title, "BIDSVersion": BIDS_VERSION, "DatasetType": "raw", "GeneratedBy": [maker]}
        write_data(folder / "dataset_description.json", description)
        with new_file(folder / "README") as file:
            file.write(f"{title}\n\n" + f"{SIMULATED}\n\n" * study.simulated + _README)
        names = [column.name for column in table.participant_columns]
        rows = ((one.subject, *map(table.row(one).get, names)) for one in self._results.people if one.trials)
        write_rows(folder / "participants.tsv", ("participant_id", *names), rows)
        write_data(folder / "participants.json", _described(table.participant_columns))
        write_data(folder / "task-study_beh.json", {"TaskName": "study", **_described(table.columns)})
        if any(folder.glob("*/*_scans.tsv")):
            write_data(folder / "scans.json", _described(one for one in table.columns if one.name in _SCAN))

    def _sidecar(self, trial: Trial, system: str, rate: int) -> dict[str, Any]:
        scene = all_scenes().get(trial.step.scene)
        about = [SIMULATED] * self._results.study.simulated + ([scene.description] if scene else [])
        return {
            "TaskName": trial.step.scene,
            "TaskDescription": " ".join(about),
            "TrackingSystemName": str(trial.session.get("input", "")) if system == "participant" else "Affect Stage",
            "SoftwareVersions": ", ".join(f"{name} {number}" for name, number in trial.session["versions"].items()),
            "SamplingFrequency": rate,
            "MissingValues": "n/a",
        }

    def _motion(self, folder: Path, stem: str, tracks: list[Track], sidecar: dict[str, Any]) -> None:
        channels: list[tuple[str, ...]] = []
        numbers = []
        for name, _, places, angles in tracks:
            channels += [(f"{name}_pos_{axis}", axis, "POS", name, "m", "scene") for axis in "xyz"]
            numbers.append(places)
            if angles is not None:
                channels += [(f"{name}_rot_{axis}", axis, "ORNT", name, "deg", "scene") for axis in "xyz"]
                numbers.append(angles[:, [1, 2, 0]])
        write_numbers(folder / f"{stem}_motion.tsv", (), np.column_stack(numbers))
        write_rows(folder / f"{stem}_channels.tsv", _CHANNEL, channels)
        write_data(folder / f"{stem}_channels.json", {"reference_frame": {"Levels": {"scene": _FRAME}}})
        kinds = [channel[2] for channel in channels]
        counts = {f"{kind}ChannelCount": kinds.count(kind) for kind in _KINDS}
        sizes = {"MotionChannelCount": len(kinds), "TrackedPointsCount": len(tracks)}
        length = {"RecordingDuration": float(tracks[0].times[-1])}
        write_data(folder / f"{stem}_motion.json", sidecar | counts | sizes | length)


def _described(columns: Iterable[Column]) -> dict[str, dict[str, str]]:
    return {
        one.name: {"Description": one.meaning} | ({} if one.unit == TEXT else {"Units": one.unit}) for one in columns
    }
