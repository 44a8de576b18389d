"""Scores other people's real sheets, and checks each against the SUS's own arithmetic on the sheet of numbers."""

import csv
import sys
from pathlib import Path

import affect_stage

SHEETS = Path(__file__).resolve().parents[2] / "shared" / "data" / "sheets"


def by_hand():
    with (SHEETS / "cafe_numerical_sus.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.reader(file))[1:]
    return [
        (name, 2.5 * (sum(int(x) - 1 for x in answers[0::2]) + sum(5 - int(x) for x in answers[1::2])))
        for name, *answers in rows
    ]


def main():
    expected, paths = by_hand(), sorted(SHEETS.iterdir())
    wrong = len(paths) < 2
    for path in paths:
        result = affect_stage.score("sus", path)
        found = [(row["participant"], row["sus"]) for row in result["scores"]]
        differing = [(ours, theirs) for ours, theirs in zip(found, expected, strict=True) if ours != theirs]
        print(f"{path.name}: {len(found)} rows, mean {result['means']['sus']:.1f}, {len(differing)} differ")
        for problem in (*differing, *result["notes"]):
            print("  ", problem)
            wrong = True
    return int(wrong)


sys.exit(main())
