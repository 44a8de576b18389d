"""What has happened to one participant, a line at a time, and where that leaves them."""

import json
import os
import re
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from typing import Any

from ...base.errors import AffectStageError, InputError
from ...base.files import damage_in, open_text, parse_json, write_text

MAX_BYTES = 50_000_000
RUNNING, DONE, SKIPPED, REPEATED, INTERRUPTED = "running", "done", "skipped", "repeated", "interrupted"
DECLINED, WITHDREW = "declined", "withdrew"
_FOLDER = re.compile(r"[\w-]{0,100}")


@dataclass
class Attempt:
    """At one step. A trial and the questionnaires about it share an attempt's number."""

    step: int
    number: int
    began: str
    status: str = RUNNING
    ended: str = ""
    folder: str = ""
    """A trial's recording, beside the journal."""
    answers: dict[str, int] = field(default_factory=dict)


@dataclass
class Note:
    at: str
    step: int
    text: str


class Journal:
    def __init__(self, path: Path) -> None:
        self._path = path
        self.position = 0
        """The step that the participant is at."""
        self.attempts: list[Attempt] = []
        self.notes: list[Note] = []
        self.left = ""
        """DECLINED or WITHDREW, if they have."""
        self.sittings = 0
        self._whole_bytes = 0
        self._retyped: str | None = None
        """Its text, if an editor has saved it in a form to which no line can be added."""
        if path.exists():
            self._read()

    @property
    def running(self) -> Attempt | None:
        return self.attempts[-1] if self.attempts and self.attempts[-1].status == RUNNING else None

    def add(self, event: str, **facts: Any) -> None:
        """It is on the disk before it counts."""
        entry = {"at": datetime.now().astimezone().isoformat(timespec="milliseconds"), "event": event, **facts}
        line = (json.dumps(entry) + "\n").encode()
        try:
            if self._retyped is not None:
                write_text(self._path, self._retyped)
                self._retyped = None
            with self._path.open("ab") as file:
                file.truncate(self._whole_bytes)  # A line that a crash or a full disk has cut short.
                file.write(line)
                file.flush()
                os.fsync(file.fileno())
        except OSError as error:
            raise AffectStageError(
                f"{self._path}: cannot be written ({error.strerror}). What was written is kept. "
                "Check the disk, and resume."
            ) from None
        self._whole_bytes += len(line)
        self._apply(entry)

    def _read(self) -> None:
        with open_text(self._path, MAX_BYTES) as file:
            *lines, rest = file.read().split("\n")
        with suppress(InputError):  # It lacks only its line's end, or else a crash has cut it short.
            lines += [rest] * isinstance(parse_json(rest, ""), dict)
        whole = (text := "".join(f"{line}\n" for line in lines)).encode()
        self._whole_bytes, self._retyped = len(whole), None if self._path.read_bytes().startswith(whole) else text
        for number, line in enumerate(lines, 1):
            if line.strip():
                with damage_in(place := f"{self._path}, line {number}"):
                    self._apply(parse_json(line, place))

    def _apply(self, entry: dict[str, Any]) -> None:
        at, running = str(entry["at"]), self.running
        match entry["event"]:
            case "sitting":
                self.sittings, self.left = self.sittings + 1, ""
            case "begin":
                if not _FOLDER.fullmatch(folder := entry["folder"]):
                    raise ValueError("folder")
                self.attempts.append(Attempt(int(entry["step"]), int(entry["attempt"]), at, folder=folder))
            case "answer" if running:
                running.answers[str(entry["item"])] = int(entry["value"])
            case "take_back" if running:
                del running.answers[entry["item"]]
            case "end":
                if running:
                    running.status, running.ended = str(entry["status"]), at
                self.position = int(entry["next"])
            case "leave":
                self.left = str(entry["how"])
            case "note":
                # Until the next trial begins, a note is still about the last.
                is_after_a_trial = self.attempts and self.attempts[-1].folder
                step = self.attempts[-1].step if is_after_a_trial else self.position
                self.notes.append(Note(at, step, str(entry["text"])))
