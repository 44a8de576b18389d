"""Writes a study's `export/`. Each recording is read once, whatever the formats, and only one is in memory."""

from collections.abc import Callable, Iterable
from datetime import datetime
from pathlib import Path
from typing import Any, Protocol

from ...base.errors import unknown_name
from ...base.progress import show_progress
from ...base.tables import plain_name
from ...base.version import version
from ..conduct.folder import EXPORT, StudyFolder
from ..results.gathering import Person, Results, Trial, gather
from ..results.publishing import publishing
from ..results.table import Table
from ..results.tracks import Tracks, tracks_of
from .bids import Bids
from .emotionml import EmotionMl
from .sheets import write_data
from .tidy import write_tidy
from .uxf import Uxf

FORMAT = 1
ABOUT = "export.json"


class _Writer(Protocol):
    def add_trial(self, person: Person, trial: Trial, tracks: Tracks) -> None: ...

    def add_person(self, person: Person) -> None:
        """After their trials."""

    def finish(self) -> None: ...


_WRITERS: dict[str, Callable[[Path, Results, Table], _Writer]] = {"uxf": Uxf, "bids": Bids, "emotionml": EmotionMl}
FORMATS = ("table", *_WRITERS)


def export(folder: Path, formats: Iterable[str]) -> dict[str, Any]:
    """Formats that are not named stay as an earlier export left them."""
    named = [plain_name(name) for name in formats] or FORMATS
    if wrong := [name for name in named if name not in FORMATS]:
        raise unknown_name("format", wrong[0], FORMATS)
    wanted = [name for name in FORMATS if name in named]
    study = StudyFolder(folder)
    with publishing(folder, folder / EXPORT, "export") as draft:
        results = gather(study)
        table = Table(results)
        if "table" in wanted:
            write_tidy(draft, results, table)
        if "bids" in wanted and not results.trials:
            results.problems.append("Nobody has begun a trial, so the BIDS dataset is empty, and not yet valid.")
        _write([_WRITERS[name](draft / name, results, table) for name in wanted if name in _WRITERS], results)
        about = {
            "format": FORMAT,
            "affect_stage": version(),
            "written": datetime.now().astimezone().isoformat(timespec="seconds"),
            "formats": wanted,
            **results.overview(),
        }
        write_data(draft / ABOUT, about)
    return {"folder": str(folder / EXPORT), **about}


def _write(writers: list[_Writer], results: Results) -> None:
    for number, person in enumerate(results.people if writers else (), 1):
        for trial in person.trials:
            tracks = tracks_of(trial, results)
            for writer in writers:
                writer.add_trial(person, trial, tracks)
        for writer in writers:
            writer.add_person(person)
        show_progress("Exported participants", number, len(results.people))
    for writer in writers:
        writer.finish()
