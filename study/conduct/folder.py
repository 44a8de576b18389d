"""A study's folder: who has taken part, the plan that each was given, and their journals and recordings."""

import dataclasses
import hashlib
import json
import re
import shutil
import uuid
from contextlib import suppress
from datetime import datetime
from functools import cached_property
from itertools import count
from pathlib import Path
from typing import Any

from ...base.errors import InputError
from ...base.files import damage_in, read_json, write_json, write_text
from ...base.records import restored
from ...base.version import version
from ..protocols.plan import Plan, plan_for
from ..protocols.protocol import QUESTIONNAIRE, WORDS, Protocol
from ..questionnaires.definition import Questionnaire
from .journal import DECLINED, Journal

FORMAT = 1
STUDY, PARTICIPANT, JOURNAL = "study.json", "participant.json", "journal.jsonl"
PROTOCOLS, EXPORT, REPORT = "protocols", "export", "report.html"
PREFIX = "sub-"
_ID = re.compile(r"[A-Za-z0-9][A-Za-z0-9_-]{0,31}")


def checked_id(typed: str) -> str:
    if not _ID.fullmatch(typed := typed.strip()):
        raise InputError(
            f"{typed[:40]!r} cannot be a participant's id. Give a code, not a name: up to 32 of A-Z, 0-9, _ and -."
        )
    return typed


def label_of(participant_id: str) -> str:
    """Letters and digits only, as BIDS wants. Two ids are the same if their labels differ only in case."""
    return re.sub(r"[\W_]", "", participant_id)


def _versioned(path: Path) -> dict[str, Any]:
    data = read_json(path)
    with damage_in(path):
        if int(data["format"]) > FORMAT:
            raise InputError(f"format {data['format']}, but this version reads {FORMAT}. Update Affect Stage.")
        return dict(data)


class Participant:
    """All that they need is kept at enrolment, so a later change to the protocol does not reach them."""

    def __init__(self, folder: Path) -> None:
        self.folder, self._data = folder, _versioned(folder / PARTICIPANT)
        data = self._data
        with damage_in(folder / PARTICIPANT):
            self.id, self.enrolled, self.library = str(data["id"]), str(data["enrolled"]), str(data["library"])
            self.protocol = str(data["protocol"])
            """The fingerprint of its version of the protocol, which is kept under that name."""
            self.words = WORDS | {key: restored(str, word) for key, word in data["words"].items()}
            self.plan = restored(Plan, {key: data[key] for key in ("number", "group", "steps")})
            for step in self.plan.steps:
                if step.kind == QUESTIONNAIRE and step.questionnaire not in data["questionnaires"]:
                    raise KeyError(step.questionnaire)
        self.journal = journal = Journal(folder / JOURNAL)
        steps = range(len(self.plan.steps))
        if not 0 <= journal.position <= len(steps) or any(one.step not in steps for one in journal.attempts):
            raise InputError(f"{folder / JOURNAL}: names a step that {PARTICIPANT} lacks. Restore both from a copy.")

    @cached_property
    def questionnaires(self) -> dict[str, Questionnaire]:
        with damage_in(self.folder / PARTICIPANT):
            return {name: Questionnaire.from_data(one) for name, one in self._data["questionnaires"].items()}

    @property
    def status(self) -> str:
        """`complete`, `unfinished`, `withdrew` or `declined`."""
        return self.journal.left or ("complete" if self.journal.position >= len(self.plan.steps) else "unfinished")


class StudyFolder:
    def __init__(self, folder: Path) -> None:
        if not (folder / STUDY).is_file():
            raise InputError(
                f"{folder}: not a study, since it has no {STUDY}. Name the folder that a study was run into."
            )
        self.folder, data = folder, _versioned(folder / STUDY)
        with damage_in(folder / STUDY):
            self.name, self.title, self.compare_with = str(data["name"]), str(data["title"]), str(data["compare_with"])
            self.simulated, self.seed = bool(data["simulated"]), int(data["seed"])

    @classmethod
    def for_protocol(cls, folder: Path, protocol: Protocol, *, simulated: bool) -> "StudyFolder":
        """Makes it, unless it is there. Its title and comparison follow the newest version of the protocol."""
        if (folder / STUDY).exists():
            cls(folder)._check_holds(protocol, simulated)
        elif folder.is_file() or (folder / REPORT).exists() or (folder / EXPORT).exists():
            raise InputError(f"{folder}: holds something that a study would overwrite. Choose a new folder.")
        facts = {key: getattr(protocol, key) for key in ("name", "title", "seed", "compare_with")}
        try:
            folder.mkdir(parents=True, exist_ok=True)
            write_json(folder / STUDY, {"format": FORMAT, **facts, "simulated": simulated})
        except OSError as error:
            raise InputError(f"{folder}: cannot be written ({error.strerror}). Choose another folder.") from None
        return cls(folder)

    def _check_holds(self, protocol: Protocol, simulated: bool) -> None:
        if self.name != protocol.name:
            raise InputError(f"{self.folder}: holds the study '{self.name}', not '{protocol.name}'. Choose another.")
        if self.simulated != simulated:
            held = "simulated" if self.simulated else "real"
            raise InputError(f"{self.folder}: holds {held} participants, who never mix with others. Choose another.")
        if self.seed != protocol.seed and self.folders():
            raise InputError(
                f"{protocol.source}, key 'seed': this study began with {self.seed}, and another would unbalance its "
                "groups. Put it back, or choose a new folder."
            )

    def folders(self) -> list[Path]:
        return sorted(path.parent for path in self.folder.glob(f"{PREFIX}*/{PARTICIPANT}"))

    def participants(self, problems: list[str] | None = None) -> list[Participant]:
        """With a list for `problems`, one whose files are damaged is told of there, and left out."""
        found = []
        for folder in self.folders():
            try:
                found.append(Participant(folder))
            except InputError as error:
                if problems is None:
                    raise
                problems.append(str(error))
        return sorted(found, key=lambda one: (one.plan.number, one.enrolled))

    def folder_of(self, participant_id: str) -> Path | None:
        wanted = (PREFIX + label_of(participant_id)).casefold()
        return next((path for path in self.folder.glob(f"{PREFIX}*") if path.name.casefold() == wanted), None)

    def next_number(self) -> int:
        """Whoever declines or is removed frees their number, and so their place in the design."""
        taken: list[object] = []
        for folder in self.folders():
            with suppress(InputError):  # One damaged file must not keep the next participant waiting.
                taken.append(_versioned(folder / PARTICIPANT).get("number"))
                if Participant(folder).status == DECLINED:
                    taken.pop()
        return next(number for number in count(1) if number not in taken)

    def admit(self, protocol: Protocol, participant_id: str, *, resume: bool, number: int | None = None) -> Participant:
        known = self.find(participant_id, resume=resume)
        return known or self._enrol(protocol, checked_id(participant_id), number or self.next_number())

    def find(self, participant_id: str, *, resume: bool) -> Participant | None:
        """The one to resume, or None for an id that is free. Anything else is refused."""
        if (folder := self.folder_of(participant_id := checked_id(participant_id))) is None:
            if resume:
                raise InputError(f"{self.folder}: has no participant {participant_id} to resume. Check the id.")
            return None
        known = Participant(folder)
        if known.status == "complete":
            raise InputError(f"{folder}: {known.id} has finished this study. Give a new participant another id.")
        if not resume:
            raise InputError(f"{folder}: the id {known.id} is in use. Resume that participant, or give another id.")
        return known

    def _enrol(self, protocol: Protocol, participant_id: str, number: int) -> Participant:
        plan, folder = plan_for(protocol, number), self.folder / (PREFIX + label_of(participant_id))
        questionnaires = {name: one.as_data() for name, one in protocol.questionnaires.items()}
        fingerprint = hashlib.sha256(json.dumps((protocol.text, questionnaires)).encode()).hexdigest()[:8]
        data = {
            "format": FORMAT,
            "id": participant_id,
            "number": number,
            "group": plan.group,
            "enrolled": datetime.now().astimezone().isoformat(timespec="seconds"),
            "affect_stage": version(),
            "protocol": fingerprint,
            "library": protocol.library,
            "words": dict(protocol.words),
            "steps": [dataclasses.asdict(step) for step in plan.steps],
            "questionnaires": questionnaires,
        }
        draft = self.folder / f"unfinished-{uuid.uuid4().hex[:12]}"
        try:
            (self.folder / PROTOCOLS).mkdir(exist_ok=True)
            write_text(self.folder / PROTOCOLS / f"{fingerprint}.toml", protocol.text)
            draft.mkdir()
            write_json(draft / PARTICIPANT, data)
            draft.rename(folder)
        except OSError as error:
            shutil.rmtree(draft, ignore_errors=True)
            raise InputError(f"{folder}: cannot be written ({error.strerror}). Check the disk.") from None
        return Participant(folder)
