"""Labels going out to CSV and JSON sheets and coming back, from one rater or merged from several."""

import csv
import io
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from statistics import mean, stdev
from typing import Any, NamedTuple

from ..base.errors import InputError
from ..base.files import read_json, write_json, write_text
from ..base.tables import Table, read_table
from ..emotion_model.mood import AXES
from .label_agreement import alpha_in_words, interval_alpha
from .label_cells import ClipNames, guarded, restored
from .labels import MAX_RATERS, MAX_SPREAD, Label

VERSION = 1
_SPREADS = tuple(f"{axis}_sd" for axis in AXES)
_REQUIRED = ("clip", *AXES)
_COLUMNS = (*_REQUIRED, "contexts", "body_part", "loop", "labelled_by", "suggested", "raters", *_SPREADS)
# Spreadsheets save truth values in their own language.
_YES = {"yes", "y", "true", "t", "1", "1.0", "x", "ja", "wahr", "waar", "oui", "vrai", "sí", "verdadero", "vero"}
_NO = {"no", "n", "false", "f", "0", "0.0", "nein", "nee", "falsch", "onwaar", "non", "faux", "falso"}


@dataclass(frozen=True)
class Merged:
    labels: dict[str, Label]
    agreement: dict[str, float | None]
    """Krippendorff's alpha for each axis, by name."""
    text: str


class _Row(NamedTuple):
    clip: str
    given: dict[str, Any]
    """The keys of `Label.as_data` that the sheet has a value for."""
    place: str


def write_sheet(labels: Mapping[str, Label], path: Path) -> None:
    try:
        if _is_json(path):
            clips = [{"clip": name, **label.as_data(), "pad": _written_pad(label)} for name, label in labels.items()]
            write_json(path, {"version": VERSION, "clips": clips})
        elif path.suffix.lower() == ".csv":
            write_text(path, _as_csv(labels))
        else:
            raise InputError(f"{path}: a label sheet is CSV or JSON. End its name with .csv or .json.")
    except OSError as error:
        raise InputError(
            f"{path}: cannot be written ({error.strerror}). Check the folder, and close the file if it is open."
        ) from None


def read_sheet(path: Path, known: Mapping[str, Label]) -> dict[str, Label]:
    """The label of each clip that the sheet rates. What it does not say is taken from `known`."""
    return {row.clip: _label(row, known[row.clip], path.stem) for row in _rows(path, known)}


def merge_sheets(paths: Sequence[Path], known: Mapping[str, Label]) -> Merged:
    """Each sheet is one rater. A row still marked as a suggestion is nobody's rating, and is left out."""
    if not paths:
        raise InputError("No label sheet was chosen. Choose one for each rater.")
    ratings: defaultdict[str, list[tuple[Path, Label]]] = defaultdict(list)
    suggestions = 0
    for number, path in enumerate(paths):
        if any(path.resolve() == earlier.resolve() for earlier in paths[:number]):
            raise InputError(f"{path}: chosen twice. Choose each rater's sheet once.")
        for row in _rows(path, known):
            label = _label(row, replace(known[row.clip], labelled_by=""), path.stem)
            if label.suggested:
                suggestions += 1
            else:
                ratings[row.clip].append((path, label))
    labels = {clip: _mean_label(rated, known[clip]) for clip, rated in ratings.items()}
    agreement = {
        axis: interval_alpha([label.pad[at] for _, label in rated] for rated in ratings.values())
        for at, axis in enumerate(AXES)
    }
    return Merged(labels, agreement, _summary(len(paths), len(labels), agreement, suggestions))


def _is_json(path: Path) -> bool:
    return path.suffix.lower() == ".json"


def _written_pad(label: Label) -> list[float] | None:
    """None for a clip that nobody has touched, or a rater who skips it would seem to call it neutral."""
    return None if replace(label, loop=False) == Label() else list(map(float, label.pad))


def _as_csv(labels: Mapping[str, Label]) -> str:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(_COLUMNS)
    for name, label in labels.items():
        loop, suggested = ("yes" if flag else "no" for flag in (label.loop, label.suggested))
        use = guarded(", ".join(label.contexts)), label.body_part, loop
        origin = guarded(label.labelled_by), suggested, label.raters, *map(float, label.spread)
        writer.writerow([guarded(name), *map(str, _written_pad(label) or ("",) * len(AXES)), *use, *origin])
    return "\ufeff" + text.getvalue()  # Without the mark, Excel does not read UTF-8.


def _rows(path: Path, known: Mapping[str, Label]) -> list[_Row]:
    names = ClipNames(known)
    rows: dict[str, _Row] = {}
    for row in _json_rows(path) if _is_json(path) else _csv_rows(path):
        clip = names.find(row.clip, row.place)
        if clip in rows:
            first = rows[clip].place.rpartition(", ")[2]
            raise InputError(f"{row.place}: {clip!r} is also rated at {first}. Keep one, or give each rater a sheet.")
        rows[clip] = row._replace(clip=clip)
    return list(rows.values())


def _json_rows(path: Path) -> Iterator[_Row]:
    sheet = read_json(path)
    version = sheet.get("version") if isinstance(sheet, dict) else None
    if isinstance(version, int) and version > VERSION:
        raise InputError(f"{path}: a label sheet of version {version}, which is newer than ours. Update Affect Stage.")
    if version != VERSION or not isinstance(sheet.get("clips"), list):
        raise InputError(f'{path}: not a label sheet. It needs "version": {VERSION} and a list of "clips".')
    for number, entry in enumerate(sheet["clips"], 1):
        place = f"{path}, entry {number}"
        if not isinstance(entry, dict) or not isinstance(entry.get("clip"), str) or "pad" not in entry:
            raise InputError(f'{place}: no "clip" or no "pad". Write it as {{"clip": "wave", "pad": [0.5, 0, -0.2]}}.')
        if entry["pad"] not in (None, [None] * len(AXES)):
            yield _Row(entry["clip"], {key: value for key, value in entry.items() if value is not None}, place)


def _csv_rows(path: Path) -> Iterator[_Row]:
    with read_table(path, _REQUIRED) as table:
        table.require([column for column in _COLUMNS if column in table.columns])
        for row in table:
            if any(row.optional_number(axis, -1, 1) is not None for axis in AXES):
                yield _Row(restored(row.text("clip")), _given_in(row), row.place)


def _given_in(row: Table) -> dict[str, Any]:
    """An empty cell says "none" in the two columns where that is a value, and says nothing in the others."""
    given: dict[str, Any] = {"pad": [row.number(axis, -1, 1) for axis in AXES]}
    if "contexts" in row.columns:
        given["contexts"] = re.split(r"[,;|/\n]", row.text("contexts"))
    if "labelled_by" in row.columns:
        given["labelled_by"] = restored(row.text("labelled_by"))
    if part := row.text("body_part"):
        given["body_part"] = part
    for column in ("loop", "suggested"):
        if word := row.text(column):
            if word.casefold() not in _YES | _NO:
                raise row.error(f"{column} is {word[:40]!r}. Write yes or no.")
            given[column] = word.casefold() in _YES
    if (raters := row.optional_number("raters", 0, MAX_RATERS)) is not None:
        given["raters"] = raters
    spread = [row.optional_number(column, 0, MAX_SPREAD) for column in _SPREADS]
    if any(value is not None for value in spread):
        given["spread"] = [value or 0.0 for value in spread]
    return given


def _label(row: _Row, before: Label, sheet_name: str) -> Label:
    """A new PAD does not inherit the old one's author, raters or spread."""
    before, given = replace(before, suggested=False), row.given
    if Label.from_data(given, row.place).pad != before.pad:
        if given.get("labelled_by") == before.labelled_by:  # The rater left the cell as we wrote it.
            given = {key: value for key, value in given.items() if key != "labelled_by"}
        before = replace(before, labelled_by=sheet_name, raters=0, spread=(0.0, 0.0, 0.0))
    return Label.from_data(before.as_data() | given, row.place)


def _mean_label(rated: Sequence[tuple[Path, Label]], before: Label) -> Label:
    labels = [label for _, label in rated]
    pleasure, arousal, dominance = zip(*(label.pad for label in labels), strict=True)
    spread = (stdev(pleasure), stdev(arousal), stdev(dominance)) if len(labels) > 1 else (0.0, 0.0, 0.0)
    # Sheets made from one export all carry the exporter's name, so then the files tell the raters apart.
    signed = Counter(label.labelled_by for label in labels)
    raters = [
        label.labelled_by if label.labelled_by and signed[label.labelled_by] == 1 else path.stem
        for path, label in rated
    ]
    return Label(
        pad=(mean(pleasure), mean(arousal), mean(dominance)),
        contexts=_vote(labels, before, "contexts"),
        body_part=_vote(labels, before, "body_part"),
        loop=_vote(labels, before, "loop"),
        labelled_by=", ".join(raters),
        raters=len(labels),
        spread=spread,
    )


def _vote(labels: Sequence[Label], before: Label, field: str) -> Any:
    """The commonest value. A tie goes to the present one, and then to the earliest sheet."""
    votes = Counter(getattr(label, field) for label in labels)
    return max(votes, key=lambda value: (votes[value], value == getattr(before, field)))


def _summary(sheets: int, clips: int, agreement: Mapping[str, float | None], suggestions: int) -> str:
    text = f"Merged {_counted(clips, 'clip')} from {_counted(sheets, 'sheet')}. "
    if all(alpha is None for alpha in agreement.values()):
        text += "Agreement needs two clips that each have two raters, and ratings that differ."
    else:
        alphas = ", ".join(f"{axis} {alpha_in_words(alpha)}" for axis, alpha in agreement.items())
        text += f"Agreement (Krippendorff's alpha): {alphas}."
    return text + (f" Left out {_counted(suggestions, 'row')} still marked as suggested." if suggestions else "")


def _counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"
