"""The tidy table: a row an attempt at a trial, and what each column means."""

import math
import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, field
from itertools import count
from typing import Any, NamedTuple

from ...scenes.registry import all_scenes
from ..questionnaires.definition import Questionnaire
from .gathering import Form, Person, Results, Trial
from .measures import TEXT, Cell

Row = dict[str, Cell]
PARTICIPANT, TRIAL = "participant", "trial"
DESIGN, SETTING, MEASURE, SCORE, ANSWER, REMARK = _PARTS = "design", "setting", "measure", "score", "answer", "remark"
SWITCH = "0 or 1"
_UNITS = {"_m_s": "m/s", "_m": "m", "_s": "s", "_deg": "degrees", "_db": "dB", "_hz": "Hz"}


@dataclass
class Column:
    name: str
    level: str
    """A participant's value is the same in all their rows."""
    part: str
    unit: str
    label: str = ""
    meanings: list[str] = field(default_factory=list)
    """More than one if scenes, groups or versions of the protocol differ."""

    @property
    def meaning(self) -> str:
        return " Or, in other rows: ".join(self.meanings)

    @property
    def span(self) -> list[float]:
        """What a plot of it must cover: the ends of its scale, or else zero."""
        return [float(end) for end in self.unit.split(" to ")] if " to " in self.unit else [0.0]


class _Fact(NamedTuple):
    name: str
    unit: str
    meaning: str
    of: Callable[[Any], Cell]
    part: str = DESIGN


def _live(key: str) -> Callable[[Trial], Cell]:
    def read(trial: Trial) -> Cell:
        value = trial.session.get("live", {}).get(key)
        return value if isinstance(value, int | float) and math.isfinite(value) else None

    return read


# fmt: off
_OF_A_PERSON = (
    _Fact("participant", TEXT, "The participant's id, as it was typed.", lambda one: one.participant.id),
    _Fact("subject", TEXT, "Their folder, and their name in BIDS. Unlike an id such as 007, it is never read as a "
          "number.", lambda one: one.subject),
    _Fact("number", "number", "Their place in the design, from which group, order and seeds follow.",
          lambda one: one.participant.plan.number),
    _Fact("group", TEXT, "Their between-subject group.", lambda one: one.participant.plan.group),
    _Fact("order", TEXT, "Their conditions in the planned order, without practice.",
          lambda one: " > ".join(step.name for step in one.participant.plan.trials if not step.practice)),
    _Fact("participant_status", TEXT, "complete, unfinished or withdrew. Whoever declined consent has no row.",
          lambda one: one.participant.status),
    _Fact("withdrew", SWITCH, "1 if they left the study before its end.",
          lambda one: int(one.participant.status == "withdrew")),
    _Fact("protocol", TEXT, "The file of the version of the protocol that they were given.",
          lambda one: f"protocols/{one.participant.protocol}.toml"),
    _Fact("participant_notes", TEXT, "The operator's notes outside any trial, with | between them.",
          lambda one: " | ".join(one.notes), REMARK),
)
_OF_A_TRIAL = (
    _Fact("trial", "number", "The trial's place in their order, from 1, practice included.",
          lambda one: one.step.trial),
    _Fact("attempt", "number", "From 1. It is 0 for a trial that was skipped before it began.",
          lambda one: one.attempt.number),
    _Fact("counts", SWITCH, "1 for the row to analyse: the last attempt that is done, unless it is practice.",
          lambda one: int(one.counts)),
    _Fact("status", TEXT, "done; skipped; repeated, if the operator broke it off to begin again; or interrupted, by a "
          "stop or a crash, or if it was still running.", lambda one: one.status),
    _Fact("practice", SWITCH, "1 in a practice block.", lambda one: int(one.step.practice)),
    _Fact("block", TEXT, "The block's name.", lambda one: one.step.block),
    _Fact("condition", TEXT, "The condition's name.", lambda one: one.step.name),
    _Fact("scene", TEXT, "The scene.", lambda one: one.step.scene),
    _Fact("seed", "number", "The scene's seed. A repeat has the same.", lambda one: one.step.seed),
    _Fact("began", TEXT, "When the attempt began, in ISO 8601.", lambda one: one.attempt.began),
    _Fact("input", TEXT, "What tracked the participant, or the script that stood in for them.",
          lambda one: str(one.session.get("input", ""))),
    _Fact("frames", "count", "Frames of a live run. Empty without a window, or after a crash.",
          _live("frames"), REMARK),
    _Fact("dropped_frames", "count", "Whole sixtieths of a second that passed with no frame.",
          _live("dropped_frames"), REMARK),
    _Fact("longest_frame_s", "s", "The longest time between two frames.", _live("longest_frame_s"), REMARK),
    _Fact("p99_frame_cost_ms", "ms", "What the scene cost in 99 of 100 frames at most, without drawing.",
          _live("p99_frame_cost_ms"), REMARK),
    _Fact("seconds_in_less_detail", "s", "How long distant characters were posed less often, since frames were late.",
          _live("seconds_in_less_detail"), REMARK),
    _Fact("interventions", "count", "Commands by which the operator changed the running scene, such as a setting or "
          "a mood. The recording's events.csv lists them.", lambda one: one.interventions, REMARK),
    _Fact("notes", TEXT, "The operator's notes while this trial or its questions were due, with | between them.",
          lambda one: " | ".join(one.notes), REMARK),
    _Fact("problem", TEXT, "What could not be read of the recording's settings and measures.",
          lambda one: one.problem, REMARK),
    _Fact("recording", TEXT, "The recording's folder, inside the study's.",
          lambda one: one.folder and f"{one.folder.parent.name}/{one.folder.name}", REMARK),
)
# fmt: on


class Table:
    def __init__(self, results: Results) -> None:
        self._columns: dict[Hashable, Column] = {}
        self._names: set[str] = set()
        self._people: dict[str, Row] = {person.subject: {} for person in results.people}
        self._trials: dict[int, Row] = defaultdict(dict)
        trials = results.trials
        # The fixed names are given out first, so that no questionnaire can take one.
        simulated = self._column(
            "simulated", PARTICIPANT, DESIGN, SWITCH, "1 in a dry run: these are no person's data."
        )
        study = self._column("study", PARTICIPANT, DESIGN, TEXT, "The study's name.")
        for person in results.people:
            row = self._people[person.subject]
            row |= {simulated: int(results.study.simulated), study: results.study.name}
            row |= self._facts(_OF_A_PERSON, PARTICIPANT, person)
        for fact in _OF_A_TRIAL:
            self._column(fact.name, TRIAL, fact.part, fact.unit, fact.meaning)
        varied = _varied_settings(trials)
        for trial in trials:
            self._trials[id(trial)] |= self._facts(_OF_A_TRIAL, TRIAL, trial) | self._scene(trial, varied)
        for person in results.people:
            self._people[person.subject] |= self._forms(person.forms, PARTICIPANT)
            for trial in person.trials:
                self._trials[id(trial)] |= self._forms(trial.forms, TRIAL)
        self.columns = sorted(self._columns.values(), key=lambda column: _PARTS.index(column.part))

    @property
    def participant_columns(self) -> list[Column]:
        return [column for column in self.columns if column.level == PARTICIPANT]

    def row(self, person: Person, trial: Trial | None = None) -> Row:
        """It lacks the columns that do not apply."""
        return self._people[person.subject] | (self._trials[id(trial)] if trial else {})

    def _column(
        self, wanted: str, level: str, part: str, unit: str, meaning: str, label: str = "", of: str = ""
    ) -> str:
        """Names are those that R leaves as they are. Two things that want one name do not share it."""
        if (key := (wanted, level, part, unit == TEXT, of)) not in self._columns:
            plain = re.sub(r"^(?=[\d_])", "x", re.sub(r"[-\s.]", "_", wanted))
            name = next(name for n in count(1) if (name := plain + f"_{n}" * (n > 1)).casefold() not in self._names)
            self._names.add(name.casefold())
            self._columns[key] = Column(name, level, part, unit, label)
        column = self._columns[key]
        if meaning not in column.meanings:
            column.meanings.append(meaning)
        return column.name

    def _facts(self, facts: Iterable[_Fact], level: str, owner: object) -> Row:
        return {self._column(fact.name, level, fact.part, fact.unit, fact.meaning): fact.of(owner) for fact in facts}

    def _scene(self, trial: Trial, varied: list[str]) -> Row:
        row: Row = {}
        scene, settings = all_scenes().get(trial.step.scene), trial.settings
        for name in (name for name in varied if name in settings):
            value, known = settings[name], scene.settings.fields().get(name) if scene else None
            unit = next((unit for end, unit in _UNITS.items() if name.endswith(end)), known.allowed if known else "")
            unit = SWITCH if isinstance(value, bool) else unit if isinstance(value, int | float) else TEXT
            meaning = "A setting at the trial's start" + (f". {known.label}: {known.help}." if known else ".")
            cell = str(value) if unit == TEXT else value + 0
            row[self._column(f"setting_{name}", TRIAL, SETTING, unit, meaning)] = cell
        for one in trial.measures:
            row[self._column(one.name, TRIAL, MEASURE, one.unit, one.meaning, one.label)] = one.value
        return row

    def _forms(self, forms: Iterable[Form], level: str) -> Row:
        row: Row = {}
        for name, questionnaire, answers, scores in forms:
            ranges = _ranges(questionnaire)
            for scale, meaning in questionnaire.score_meanings.items():
                is_whole = scale in (name, questionnaire.like) and len(scores) == 1
                wanted = name if is_whole else f"{name}_{scale}"
                title = name.upper() if name == questionnaire.like else name
                label = title if is_whole else f"{title}: {scale}"
                meaning += " Empty unless all its items were answered."
                row[self._column(wanted, level, SCORE, ranges[scale], meaning, label, name)] = scores[scale]
            for item in questionnaire.items:
                words = [f"{value} = {label}" for value, label in item.choices if label != str(value)]
                if item.ends and not words:
                    words = [f"{item.values[0]} = {item.ends[0]}", f"{item.values[-1]} = {item.ends[-1]}"]
                meaning = f"As answered: {item.text}" + f" ({'; '.join(words)})" * bool(words)
                meaning += " Scores count it from the other end." * bool(item.reverse)
                unit = f"{min(item.values)} to {max(item.values)}"
                column = self._column(f"{name}_item_{item.name}", level, ANSWER, unit, meaning, of=name)
                row[column] = answers.get(item.name)
        return row


def _ranges(questionnaire: Questionnaire) -> dict[str, str]:
    values, ranges = {item.name: item.values for item in questionnaire.items}, {}
    for scale in questionnaire.scales:
        low, high = sorted(scale.of([end(values[name]) for name in scale.items]) for end in (min, max))
        ranges[scale.name] = f"{low:g} to {high:g}"
    return ranges


def _varied_settings(trials: Iterable[Trial]) -> list[str]:
    """The names of those that are not the same in every recording that has them."""
    seen: dict[str, set[str]] = defaultdict(set)
    for trial in trials:
        for name, value in trial.settings.items():
            seen[name].add(repr(value))
    return [name for name, values in seen.items() if len(values) > 1]
