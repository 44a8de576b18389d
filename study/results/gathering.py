"""Reads a study's folder as it stands. Whatever is damaged is named, and the rest is kept."""

import math
import operator
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple

from ...base.errors import InputError
from ...base.files import damage_in, read_json
from ...session import files
from ...session.recording import Recording
from ..conduct.folder import JOURNAL, PARTICIPANT, PREFIX, Participant, StudyFolder
from ..conduct.journal import DECLINED, DONE, INTERRUPTED, RUNNING, Attempt
from ..protocols.plan import Step
from ..protocols.protocol import QUESTIONNAIRE, TRIAL
from ..questionnaires.definition import Questionnaire
from .measures import Measure, flattened

SIMULATED = "Simulated: scripts took the participants' place, and their answers are random. These are no person's data."


class Form(NamedTuple):
    """A questionnaire that was due, with as much as was answered."""

    name: str
    questionnaire: Questionnaire
    answers: dict[str, int]
    scores: dict[str, float | None]


@dataclass
class Trial:
    """One attempt at a trial."""

    step: Step
    attempt: Attempt
    status: str
    began: datetime
    folder: Path | None
    counts: bool = False
    session: dict[str, Any] = field(default_factory=dict)
    """Empty if there is no recording that can be read."""
    summary: dict[str, Any] = field(default_factory=dict)
    measures: list[Measure] = field(default_factory=list)
    interventions: int | None = None
    forms: list[Form] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    problem: str = ""

    @property
    def settings(self) -> dict[str, Any]:
        return dict(self.session.get("settings", {}))


@dataclass
class Person:
    participant: Participant
    trials: list[Trial]
    forms: list[Form]
    """Those that are about no one trial."""
    notes: list[str]

    @property
    def subject(self) -> str:
        return self.participant.folder.name


@dataclass
class Results:
    study: StudyFolder
    people: list[Person] = field(default_factory=list)
    declined: int = 0
    problems: list[str] = field(default_factory=list)

    @property
    def trials(self) -> list[Trial]:
        return [trial for person in self.people for trial in person.trials]

    def overview(self) -> dict[str, Any]:
        return {
            "study": self.study.name,
            "simulated": self.study.simulated,
            "participants": len(self.people),
            "declined": self.declined,
            "attempts": len(self.trials),
            "trials": sum(trial.counts for trial in self.trials),
            "problems": self.problems,
        }

    @contextmanager
    def noting(self, consequence: str) -> Iterator[None]:
        """Goes on after a damaged file. The note holds no path above the study's folder, since it is passed on."""
        try:
            yield
        except InputError as error:
            inside = str(error)
            for separator in "/\\":
                inside = inside.replace(f"{self.study.folder}{separator}{PREFIX}", PREFIX)
            self.problems.append(f"{inside} {consequence}")


def gather(study: StudyFolder) -> Results:
    results, folder = Results(study), study.folder
    for own in sorted(path for path in folder.glob(f"{PREFIX}*") if path.is_dir()):
        with results.noting("This participant is left out."):
            participant = Participant(own)
            if participant.status == DECLINED:
                results.declined += 1
                continue
            with damage_in(own / PARTICIPANT):
                _check_plan(participant)
            with damage_in(own / JOURNAL):
                results.people.append(_person(participant, results))
    if not results.people:
        reason = results.problems[0] if results.problems else "Run a participant first."
        raise InputError(f"{folder}: holds nobody whose data can be used. {reason}")
    results.people.sort(key=lambda person: (person.participant.plan.number, person.participant.enrolled))
    return results


def _check_plan(participant: Participant) -> None:
    """Raises what `damage_in` reports, here rather than among everyone's rows."""
    words: list[object] = []
    for step in participant.plan.steps:
        words += step.kind, step.name, step.block, step.scene
        if not all(isinstance(number, int) for number in (step.trial, step.seed, step.practice)):
            raise TypeError(f"a number of the step {step.name!r}")
    for one in participant.questionnaires.values():
        words += one.title, one.credit, one.like, *one.score_meanings, *one.score_meanings.values()
        words += (word for item in one.items for word in (item.name, item.text))
        lowest = one.scores({item.name: min(map(operator.index, item.values)) for item in one.items})
        if not all(score is not None and math.isfinite(score) for score in lowest.values()):
            raise ValueError(f"a scale of {one.name!r}")
    if wrong := [word for word in words if not isinstance(word, str)]:
        raise TypeError(f"{wrong[0]!r} for a text")


def _person(participant: Participant, results: Results) -> Person:
    steps, attempts = participant.plan.steps, participant.journal.attempts
    at_step: dict[int, list[Attempt]] = defaultdict(list)
    for attempt in attempts:
        at_step[attempt.step].append(attempt)
    asked: dict[int, list[tuple[Step, list[Attempt]]]] = defaultdict(list)
    for place, step in enumerate(steps):
        if step.kind == QUESTIONNAIRE:
            asked[step.trial].append((step, at_step[place]))
    # A trial that was skipped twice has two attempts numbered 0, which say the same.
    distinct = {(one.step, one.number): one for one in attempts if steps[one.step].kind == TRIAL}
    trials = [_trial(participant, attempt, results) for attempt in distinct.values()]
    trials.sort(key=lambda trial: trial.began)
    for trial in trials:
        trial.forms = [
            _form(participant, step, [one for one in tries if trial.folder and one.number == trial.attempt.number])
            for step, tries in asked[trial.step.trial]
        ]
    for trial in {one.step.trial: one for one in trials if one.status == DONE}.values():
        trial.counts = not trial.step.practice
    person = Person(participant, trials, [_form(participant, step, tries) for step, tries in asked[0]], [])
    for note in participant.journal.notes:
        own = [one for one in trials if note.step < len(steps) and one.step.trial == steps[note.step].trial]
        begun = [one for one in own if one.began <= datetime.fromisoformat(note.at)]
        (begun[-1].notes if begun else own[0].notes if own else person.notes).append(note.text)
    return person


def _form(participant: Participant, step: Step, tries: list[Attempt]) -> Form:
    questionnaire, begun = participant.questionnaires[step.questionnaire], [one for one in tries if one.answers]
    chosen = [one for one in begun if one.status == DONE] or begun
    answers = chosen[-1].answers if chosen else {}
    return Form(step.name, questionnaire, answers, questionnaire.scores(answers))


def _trial(participant: Participant, attempt: Attempt, results: Results) -> Trial:
    folder = participant.folder / Path(attempt.folder).name if attempt.folder else None
    began = datetime.fromisoformat(attempt.began).astimezone()
    trial = Trial(participant.plan.steps[attempt.step], attempt, attempt.status, began, folder)
    known, is_complete = len(results.problems), False
    # A crash may come before the recording's first file, which is no damage.
    if folder and (attempt.status == DONE or (folder / files.SESSION).exists()):
        with results.noting("What depends on that file is left out."):
            recording = Recording(folder)
            with damage_in(folder / files.SESSION):
                more = {key: dict(recording.session.get(key, {})) for key in ("versions", "live")}
                trial.session, is_complete = recording.session | more, recording.is_complete
            with damage_in(folder / files.MEASURES):
                if not (summary := recording.measures()).get("ended_by") and is_complete:
                    raise InputError("its end is missing. Restore the file from a copy.")
                trial.summary, trial.measures = summary, flattened(trial.step.scene, summary)
            with damage_in(folder / files.COMMANDS):
                commands = [entry["command"] for _, entry in recording.entries(files.COMMANDS)]
                trial.interventions = sum(name not in ("note", "end", "choose") for name in commands)
        trial.problem = " ".join(results.problems[known:])
        if trial.problem and not trial.summary:
            with suppress(InputError), damage_in(folder):
                summary = dict(read_json(folder / files.SUMMARY))
                trial.summary, trial.measures = summary, flattened(trial.step.scene, summary)
    if trial.status == RUNNING:  # As resuming would find it.
        trial.status = DONE if is_complete and trial.summary.get("ended_by") not in (None, "operator") else INTERRUPTED
    return trial
