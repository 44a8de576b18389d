"""W3C EmotionML 1.0, a file a participant: the avatars' PAD over time, and the participant's own SAM."""

from collections.abc import Iterable
from pathlib import Path
from urllib.parse import quote
from xml.etree.ElementTree import Element, SubElement, indent, tostring

import numpy as np

from ...emotion_model.mood import AXES
from ..results.gathering import SIMULATED, Form, Person, Results, Trial
from ..results.table import Row, Table
from ..results.tracks import Tracks
from .sheets import new_file, one_line

_ROOT = {
    "xmlns": "http://www.w3.org/2009/10/emotionml",
    "xmlns:stage": "urn:affect-stage:export:1",
    "version": "1.0",
    "dimension-set": "http://www.w3.org/TR/emotion-voc/xml#pad-dimensions",
}
_OF_A_TRIAL = ("trial", "attempt", "counts", "status", "practice", "block", "condition")


class EmotionMl:
    def __init__(self, folder: Path, results: Results, table: Table) -> None:
        self._folder, self._study, self._table = folder, results.study, table
        self._emotions: list[Element] = []

    def add_trial(self, person: Person, trial: Trial, tracks: Tracks) -> None:
        row = self._table.row(person, trial)
        for avatar, samples in tracks.moods.items():
            length_s = float(samples[-1, 0] - samples[0, 0])
            scaled = np.clip((samples[:, 1:].T + 1) / 2, 0, 1).tolist()
            dimensions = [_dimension(axis, values, length_s) for axis, values in zip(AXES, scaled, strict=True)]
            emotion = self._emotion("stage:mood", f"avatar:{avatar}", row, dimensions)
            emotion.set("start", str(round(trial.began.timestamp() * 1000)))
            emotion.set("duration", str(round(length_s * 1000)))
        self._add_ratings(person, trial.forms, row)

    def add_person(self, person: Person) -> None:
        self._add_ratings(person, person.forms, {})
        root, row = Element("emotionml", _ROOT), self._table.row(person)
        about = _attributes(row, ("study", "simulated", "participant", "group", "participant_status"))
        SubElement(SubElement(root, "info"), "stage:study", about).text = SIMULATED * self._study.simulated
        root.extend(self._emotions)
        indent(root)
        with new_file(self._folder / f"{person.subject}.emotionml") as file:
            file.write(f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(root, encoding="unicode")}\n')
        self._emotions = []

    def finish(self) -> None:
        """Each file stands alone."""

    def _add_ratings(self, person: Person, forms: Iterable[Form], row: Row) -> None:
        for form in forms:
            rated = {axis: score for axis in AXES if (score := form.scores.get(axis)) is not None}
            if form.questionnaire.like == "sam" and rated:
                dimensions = [_dimension(axis, [(score + 1) / 2]) for axis, score in rated.items()]
                who = f"participant:{person.participant.id}"
                self._emotion("stage:rating", who, row, dimensions, questionnaire=form.name)

    def _emotion(self, kind: str, who: str, row: Row, dimensions: list[Element], **more: str) -> Element:
        """The schema wants its children in this order."""
        emotion = Element("emotion", id=f"e{len(self._emotions) + 1}")
        SubElement(SubElement(emotion, "info"), kind, _attributes(row, _OF_A_TRIAL) | more)
        emotion.extend(dimensions)
        SubElement(emotion, "reference", role="experiencedBy", uri=f"urn:affect-stage:{quote(who, safe=':')}")
        if row.get("recording"):
            SubElement(emotion, "reference", role="triggeredBy", uri=quote(f"../../{row['recording']}/"))
        self._emotions.append(emotion)
        return emotion


def _dimension(axis: str, values: list[float], length_s: float = 0.0) -> Element:
    if length_s <= 0:
        return Element("dimension", name=axis, value=f"{values[0]:g}")
    dimension, samples = Element("dimension", name=axis), "%.5f " * len(values) % tuple(values)
    SubElement(dimension, "trace", freq=f"{round((len(values) - 1) / length_s)}Hz", samples=samples.rstrip())
    return dimension


def _attributes(row: Row, names: Iterable[str]) -> dict[str, str]:
    return {name: one_line(str(row[name])) for name in names if row.get(name) not in (None, "")}
