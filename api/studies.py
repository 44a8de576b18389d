"""The public functions that plan a study, try it out, export and report it, and remove a participant."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from ..base.errors import InputError
from ..base.numbers import checked_number
from ..study.conduct.dry_run import dry_run
from ..study.conduct.removal import belongings, remove
from ..study.exports.export import export
from ..study.protocols.plan import balanced_at, plan_for
from ..study.protocols.reading import read_protocol
from ..study.results.report import write_study_report
from .runs import surveyed

_Path = str | os.PathLike[str]
MAX_PARTICIPANTS = 10_000


def plan_study(protocol: _Path, participants: int | None = None) -> dict[str, Any]:
    """Checks a protocol whole, and gives each participant's group and order. By default, one balanced round of them."""
    read = read_protocol(Path(protocol))
    count = min(balanced_at(read), 200) if participants is None else _count(participants)
    return {
        "name": read.name,
        "title": read.title,
        "balanced_at": balanced_at(read),
        "participants": [
            {
                "number": plan.number,
                "group": plan.group,
                "order": [step.name for step in plan.trials],
                "trials": [
                    {key: getattr(step, key) for key in ("trial", "block", "practice", "scene", "settings", "seed")}
                    | {"condition": step.name}
                    for step in plan.trials
                ],
            }
            for plan in (plan_for(read, number) for number in range(1, count + 1))
        ],
    }


def simulate_study(protocol: _Path, out: _Path, participants: int, *, seconds: float | None = None) -> Path:
    """A dry run with no window, into the folder `out`. `seconds` cuts every trial short. Returns the folder."""
    most_seconds = None if seconds is None else checked_number(seconds, "seconds", 0.1, 86_400)
    return dry_run(read_protocol(Path(protocol)), Path(out), _count(participants), most_seconds, surveyed).folder


def export_study(folder: _Path, formats: str | Iterable[str] = ()) -> dict[str, Any]:
    """Writes `export/` in a study's folder: `table`, `uxf`, `bids` and `emotionml`, or those of them that are named.

    Returns its `folder`, what it holds, and the `problems`: files that are damaged, and so were left out.
    """
    return export(Path(folder), [formats] if isinstance(formats, str) else formats)


def report_study(folder: _Path) -> dict[str, Any]:
    """Writes `report.html` in a study's folder. Returns its path as `report`, the `means` and any `problems`."""
    return write_study_report(Path(folder))


def remove_participant(folder: _Path, participant: str, *, dry_run: bool = False) -> list[Path]:
    """Deletes their data from every study and recording under `folder`. Returns what went, or with `dry_run` would."""
    if not (found := belongings(Path(folder), participant)):
        raise InputError(
            f"{folder}: holds nothing of the participant {participant[:40]!r}. Check the id and the folder."
        )
    if not dry_run:
        remove(found)
    return found


def _count(participants: object) -> int:
    if not (count := checked_number(participants, "participants", 1, MAX_PARTICIPANTS)).is_integer():
        raise InputError(f"participants is {count:g}. Give a whole number.")
    return int(count)
