"""The public function that scores a sheet of answers."""

import os
from pathlib import Path
from statistics import fmean
from typing import Any

from ..base.errors import InputError
from ..study.questionnaires.loading import load_questionnaire
from ..study.questionnaires.sheets import read_sheet
from ..study.questionnaires.sus_grades import sus_grade


def score(
    questionnaire: str | os.PathLike[str],
    file: str | os.PathLike[str],
    *,
    id_column: str = "",
    lowest: int | None = None,
) -> dict[str, Any]:
    """Scores a CSV with a row a participant, by `sus`, `sam`, `ssq` or a questionnaire's file.

    `lowest` is the number that the sheet has for the lowest choice, such as 1 for an SSQ coded 1 to 4.
    """
    asked = load_questionnaire(os.fspath(questionnaire), Path())
    if not asked.scales:
        raise InputError(f"{questionnaire}: there is nothing to score. Add [[scales]] with a name.")
    sheet = read_sheet(Path(file), asked, id_column, lowest)
    rows: list[dict[str, Any]] = []
    for participant, answers in sheet.rows:
        scores = asked.scores(answers)
        row: dict[str, Any] = {"participant": participant, **scores}
        if asked.like == "sus":
            row["grade"] = None if scores["sus"] is None else sus_grade(scores["sus"])
        if asked.like == "sam":
            row["pad"] = None if None in scores.values() else list(scores.values())
        rows.append(row | {"missing": [name for name, answer in answers.items() if answer is None]})
    given = {scale.name: [row[scale.name] for row in rows if row[scale.name] is not None] for scale in asked.scales}
    means = {name: round(fmean(values), 6) if values else None for name, values in given.items()}
    return {"questionnaire": asked.name, "scores": rows, "means": means, "notes": sheet.notes}
