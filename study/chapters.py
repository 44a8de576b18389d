"""Tags on their way out: a CSV, or chapters in a file of their own or inside an MP4."""

import csv
import io
import os
import re
import struct
from collections.abc import Callable, Sequence
from html import escape
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from ..base.tables import spreadsheet_text
from ..session.recording import Recording
from ..session.tags import Tag

_MOST_IN_MP4 = 255
"""Chapters, and bytes in the title of one."""


class Chapter(NamedTuple):
    start_ms: int
    end_ms: int
    title: str


def chapters_of(tags: Sequence[Tag], start_s: float, end_s: float) -> list[Chapter]:
    """They cover that part of the run with no gap, and count from its start. Tags at one time share a chapter."""
    length = max(1, round((end_s - start_s) * 1000))

    def place(tag: Tag) -> int:
        return min(round((tag.time_s - start_s) * 1000), length - 1)

    inside = (tag for tag in tags if start_s <= tag.time_s <= end_s)
    titles = {0: "Start"} | {at: "; ".join(tag.words for tag in same) for at, same in groupby(inside, place)}
    ends = [*titles, length][1:]
    return [Chapter(start, end, title) for (start, title), end in zip(titles.items(), ends, strict=True)]


def _whole_run(recording: Recording, tags: Sequence[Tag]) -> list[Chapter]:
    seconds = recording.seconds()
    return chapters_of([tag._replace(time_s=min(tag.time_s, seconds)) for tag in tags], 0.0, seconds)


def _csv(recording: Recording, tags: Sequence[Tag]) -> str:
    text = io.StringIO()
    writer, run = csv.writer(text, lineterminator="\n"), (recording.session[key] for key in ("participant", "scene"))
    which = [spreadsheet_text(name) for name in (*run, recording.folder.resolve().name)]
    writer.writerow((*Tag._fields, "participant", "scene", "recording"))
    writer.writerows((tag.id, f"{tag.time_s:.3f}", *map(spreadsheet_text, tag[2:]), *which) for tag in tags)
    return text.getvalue()


def _webvtt(recording: Recording, tags: Sequence[Tag]) -> str:
    def stamp(ms: int) -> str:
        return f"{ms // 3_600_000:02}:{ms // 60_000 % 60:02}:{ms // 1000 % 60:02}.{ms % 1000:03}"

    return "WEBVTT\n" + "".join(
        f"\n{stamp(start)} --> {stamp(end)}\n{escape(title, quote=False)}\n"
        for start, end, title in _whole_run(recording, tags)
    )


def _ffmetadata(recording: Recording, tags: Sequence[Tag]) -> str:
    def escaped(title: str) -> str:
        # FFmpeg takes a last backslash to go on in the next line, even if it is escaped.
        return re.sub(r"[=;#\\]", r"\\\g<0>", title) + " " * title.endswith("\\")

    return ";FFMETADATA1\n" + "".join(
        f"[CHAPTER]\nTIMEBASE=1/1000\nSTART={start}\nEND={end}\ntitle={escaped(title)}\n"
        for start, end, title in _whole_run(recording, tags)
    )


EXPORTS: dict[str, Callable[[Recording, Sequence[Tag]], str]] = {
    ".csv": _csv,
    ".vtt": _webvtt,
    ".ffmetadata": _ffmetadata,
}


def embed_chapters(video: Path, chapters: Sequence[Chapter]) -> None:
    """Blender writes no chapters. It does put the MP4's index last, where a `chpl` box moves nothing else."""
    listed = b""
    for chapter in (kept := chapters[:_MOST_IN_MP4]):
        title = chapter.title.encode()[:_MOST_IN_MP4].decode(errors="ignore").encode()
        listed += struct.pack(">QB", chapter.start_ms * 10_000, len(title)) + title
    added = _box(b"chpl", struct.pack(">B7xB", 1, len(kept)) + listed)
    with video.open("r+b") as file:
        *_, (kind, start, _) = _boxes(file, 0, video.stat().st_size)
        if kind != b"moov":
            return
        parts = {}
        for kind, first, end in _boxes(file, start + 8, video.stat().st_size):
            file.seek(first)
            parts[first if kind != b"udta" else -1] = file.read(end - first)
        user_data = _box(b"udta", parts.pop(-1, b"")[8:] + added)
        file.seek(start)
        file.write(_box(b"moov", b"".join(parts.values()) + user_data))
        file.flush()
        os.fsync(file.fileno())


def _box(kind: bytes, content: bytes) -> bytes:
    return struct.pack(">I4s", 8 + len(content), kind) + content


def _boxes(file: io.BufferedRandom, start: int, end: int) -> list[tuple[bytes, int, int]]:
    """The kind, start and end of each. A size of 1 is followed by the true one, and 0 means all the rest."""
    found = []
    while start + 8 <= end:
        file.seek(start)
        size, kind = struct.unpack(">I4s", file.read(8))
        size = max(8, int.from_bytes(file.read(8)) if size == 1 else size or end - start)
        found.append((kind, start, start := start + size))
    return found
