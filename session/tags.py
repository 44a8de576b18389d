"""The instructor's tags. They lie beside what a run recorded, in a file that no replay reads."""

import json
import os
import re
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

from ..base.errors import AffectStageError, InputError
from ..base.files import read_json, replacing
from ..base.numbers import parse_number
from ..sensors.trace import MAX_SECONDS
from . import files

FORMAT = 1
MAX_TAGS, MAX_LABEL_CHARACTERS, MAX_COMMENT_CHARACTERS = 2000, 80, 2000
_CLOCK = re.compile(r"(?:(\d{1,2}):(?=[0-5]\d:))?(\d{1,4}):([0-5]\d(?:[.,]\d*)?)", re.ASCII)
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]")
_STALE_LOCK_S = 3.0


class Tag(NamedTuple):
    id: int
    """It stays the same through edits, and is never given to another tag of the run."""
    time_s: float
    label: str
    comment: str = ""

    @property
    def words(self) -> str:
        return f"{self.label}: {self.comment}" if self.comment else self.label


def parse_time(value: object, seconds: float = MAX_SECONDS, name: str = "The time") -> float:
    """Seconds, or a clock's reading, within a run that lasts `seconds`."""
    if clock := _CLOCK.fullmatch(text := str(value).strip()):
        found: float | None = 3600 * int(clock[1] or 0) + 60 * int(clock[2]) + float(clock[3].replace(",", "."))
    else:
        found = parse_number(text)
    if found is None or not 0 <= found <= seconds + 0.005:
        raise InputError(f"{name} is {text[:40]!r}. Give seconds from 0 to {seconds:g}, or minutes as in 1:23.5.")
    return round(found, 3) + 0.0


class Tags:
    """Every change is in the file before it returns, and the file is always whole."""

    def __init__(self, folder: Path, *, waits_for_disk: bool = True) -> None:
        """Waiting guards against a power cut too, but could cost a headset its frames."""
        self._path, self._waits_for_disk = folder / files.TAGS, waits_for_disk

    def all(self) -> list[Tag]:
        """In order of time."""
        return _in_order(self._read()[0])

    def find(self, id: object) -> Tag:
        return self._among(self._read()[0], id)

    def add(self, time_s: float, label: str, comment: str = "") -> Tag:
        with self._locked():
            tags, last_id = self._read()
            if len(tags) >= MAX_TAGS:
                raise InputError(f"{self._path}: has reached the limit of {MAX_TAGS} tags. Remove some.")
            tag = _checked(Tag(last_id + 1, time_s, label, comment))
            self._write(tags | {tag.id: tag}, tag.id)
        return tag

    def edit(self, id: object, **changes: Any) -> Tag:
        with self._locked():
            tags, last_id = self._read()
            tag = _checked(self._among(tags, id)._replace(**changes))
            self._write(tags | {tag.id: tag}, last_id)
        return tag

    def remove(self, id: object) -> Tag:
        with self._locked():
            tags, last_id = self._read()
            tag = tags.pop(self._among(tags, id).id)
            self._write(tags, last_id)
        return tag

    def _among(self, tags: dict[int, Tag], id: object) -> Tag:
        if found := next((tag for tag in tags.values() if str(tag.id) == str(id).strip()), None):
            return found
        advice = "`tags list` shows the ids." if tags else "The run has none yet."
        raise InputError(f"{self._path}: there is no tag {str(id)[:40]!r}. {advice}")

    def _read(self) -> tuple[dict[int, Tag], int]:
        if not self._path.exists():
            return {}, 0
        match read_json(self._path):
            case {"format": int(version)} if version > FORMAT:
                raise InputError(
                    f"{self._path}: format {version}, but this version reads {FORMAT}. Update Affect Stage."
                )
            case {"format": 1, "last_id": int(last_id), "tags": list(stored)} if len(stored) <= MAX_TAGS:
                tags: dict[int, Tag] = {}
                for number, entry in enumerate(stored, 1):
                    tag = _stored(entry, place := f"{self._path}, entry {number}")
                    if tags.setdefault(tag.id, tag) is not tag:
                        raise InputError(f"{place}: the id {tag.id} is there twice. Give it another.")
                return tags, max((0, last_id, *tags))
        raise InputError(
            f"{self._path}: needs format, last_id and a list of at most {MAX_TAGS} tags. Restore it from a copy."
        )

    def _write(self, tags: dict[int, Tag], last_id: int) -> None:
        stored = [tag._asdict() for tag in _in_order(tags)]
        with replacing(self._path) as draft, draft.open("w", encoding="utf-8", newline="\n") as file:
            text = json.dumps({"format": FORMAT, "last_id": last_id, "tags": stored}, indent=2, ensure_ascii=False)
            file.write(text + "\n")
            file.flush()
            if self._waits_for_disk:
                os.fsync(file.fileno())

    @contextmanager
    def _locked(self) -> Iterator[None]:
        """Blender and a script may tag one run at once. A lock that a crash has left is soon taken over."""
        lock = self._path.with_suffix(".lock")
        try:
            while not _claim(lock):
                time.sleep(0.01)
            try:
                yield
            finally:
                lock.unlink(missing_ok=True)
        except OSError as error:
            raise AffectStageError(
                f"{self._path}: cannot be written ({error.strerror}). The earlier tags are kept. Check the disk."
            ) from None


def _claim(lock: Path) -> bool:
    try:
        lock.touch(exist_ok=False)
    except FileExistsError:
        with suppress(FileNotFoundError):
            if abs(time.time() - lock.stat().st_mtime) > _STALE_LOCK_S:
                lock.unlink()
        return False
    return True


def _in_order(tags: dict[int, Tag]) -> list[Tag]:
    return sorted(tags.values(), key=lambda tag: (tag.time_s, tag.id))


def _stored(entry: object, place: str) -> Tag:
    match entry:
        case {"id": int(id), "time_s": time_s, "label": str(label), **rest} if id > 0:
            try:
                return _checked(Tag(int(id), time_s, label, str(rest.get("comment") or "")))
            except InputError as error:
                raise InputError(f"{place}: {error}") from None
    raise InputError(f"{place}: give an id from 1, time_s, and a label in quotes.")


def _checked(tag: Tag) -> Tag:
    label = _one_line(tag.label, "label", MAX_LABEL_CHARACTERS)
    if not label:
        raise InputError("The label is empty. Give the tag a word or two.")
    return Tag(tag.id, parse_time(tag.time_s), label, _one_line(tag.comment, "comment", MAX_COMMENT_CHARACTERS))


def _one_line(text: object, name: str, most: int) -> str:
    line = " ".join(_UNPRINTABLE.sub(" ", str(text)).split())
    if len(line) > most:
        raise InputError(f"The {name} is over the limit of {most} characters. Shorten it.")
    return line
