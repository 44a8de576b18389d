"""`tags` and `review`."""

from argparse import Namespace
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from .. import api
from ..base.times import fine_clock
from ..session.playback import Playback
from ..session.recording import Recording
from ..session.tags import Tag, Tags, parse_time
from .live import open_and_press


def tags(parsed: Namespace) -> tuple[Any, str]:
    match parsed.action:
        case "list":
            found = api.list_tags(parsed.folder)
            return found, "\n".join(map(_line, found)) or "There are no tags."
        case "export":
            path = str(api.export_tags(parsed.folder, parsed.out))
            return {"file": path}, path
        case "add":
            tag = api.add_tag(parsed.folder, parsed.at, parsed.label, parsed.comment)
        case "edit":
            tag = api.edit_tag(parsed.folder, parsed.id, time_s=parsed.at, label=parsed.label, comment=parsed.comment)
        case _:
            tag = api.remove_tag(parsed.folder, parsed.id)
            return tag, f"Removed {_line(tag).strip()}"
    return tag, _line(tag)


def _line(tag: Mapping[str, Any]) -> str:
    return f"{tag['id']:>3}  {fine_clock(tag['time_s']):>7}  {Tag(**tag).words}"


def open_review(parsed: Namespace) -> int:
    """What is wrong with the recording is said here, before any window opens."""
    recording = Recording(Path(parsed.folder))
    seconds = Playback(recording).seconds
    at_s = parse_time(parsed.at, seconds) if parsed.tag is None else Tags(recording.folder).find(parsed.tag).time_s
    arguments = {"folder": str(recording.folder.resolve()), "time_s": at_s, "camera": parsed.camera}
    return open_and_press("review", arguments, {}, {})
