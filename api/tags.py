"""The public functions for a recording's tags. A tag is a dict of `id`, `time_s`, `label` and `comment`."""

import os
from pathlib import Path
from typing import Any

from ..base.errors import InputError
from ..base.files import write_text
from ..session import files
from ..session.recording import Recording
from ..session.tags import Tag, Tags, parse_time
from ..study.chapters import EXPORTS
from ..study.player import update_player

_Path = str | os.PathLike[str]


def list_tags(folder: _Path) -> list[dict[str, Any]]:
    """In order of time."""
    return [tag._asdict() for tag in Tags(Recording(Path(folder)).folder).all()]


def add_tag(folder: _Path, time_s: float | str, label: str, comment: str = "") -> dict[str, Any]:
    """Tags a moment, given in seconds or as "1:23.5". Returns the tag."""
    recording = Recording(Path(folder))
    return _shown(recording, Tags(recording.folder).add(parse_time(time_s, recording.seconds()), label, comment))


def edit_tag(
    folder: _Path,
    id: int | str,
    *,
    time_s: float | str | None = None,
    label: str | None = None,
    comment: str | None = None,
) -> dict[str, Any]:
    """Changes what is given, and keeps the rest. Returns the tag."""
    recording = Recording(Path(folder))
    at_s = None if time_s is None else parse_time(time_s, recording.seconds())
    changes = {"time_s": at_s, "label": label, "comment": comment}
    given = {name: value for name, value in changes.items() if value is not None}
    return _shown(recording, Tags(recording.folder).edit(id, **given))


def remove_tag(folder: _Path, id: int | str) -> dict[str, Any]:
    """Returns the tag that it has removed."""
    recording = Recording(Path(folder))
    return _shown(recording, Tags(recording.folder).remove(id))


def export_tags(folder: _Path, out: _Path | None = None) -> Path:
    """Writes a .csv, or chapters as .vtt or .ffmetadata; by default `tags.csv` in the recording. Returns the path."""
    recording = Recording(Path(folder))
    path = Path(out or recording.folder / "tags.csv")
    if path.suffix.lower() not in EXPORTS or not path.parent.is_dir() or path.is_dir():
        raise InputError(f"{path}: cannot hold the tags. Name a file in a folder that exists: {', '.join(EXPORTS)}.")
    if path.name.lower() in files.ALL and (path.parent / files.SESSION).exists():
        raise InputError(f"{path}: this is a part of a recording, which is never overwritten. Choose another name.")
    write_text(path, EXPORTS[path.suffix.lower()](recording, Tags(recording.folder).all()))
    return path


def _shown(recording: Recording, tag: Tag) -> dict[str, Any]:
    update_player(recording)
    return tag._asdict()
