"""Opens a study's exports with the tools that labs use: pandas, R and the official BIDS validator.

`exports.py STUDY`, with `Rscript` and `bids-validator-deno` on PATH.
"""

import json
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pandas as pd

IN_R = """
folder <- commandArgs(TRUE)[1]
trials <- read.csv(file.path(folder, "trials.csv"), encoding = "UTF-8")
book <- read.csv(file.path(folder, "codebook.csv"), encoding = "UTF-8")
numbers <- trials[book$column[book$type == "number"]]
stopifnot(identical(names(trials), book$column), sapply(numbers, function(x) is.numeric(x) || all(is.na(x))))
cat(dim(trials))
"""


def table(export):
    trials, book = pd.read_csv(export / "trials.csv"), pd.read_csv(export / "codebook.csv")
    assert list(trials) == list(book.column) and book.description.notna().all()
    numbers = book[book.type == "number"]
    assert numbers.unit.notna().all(), numbers[numbers.unit.isna()]
    assert all(pd.api.types.is_numeric_dtype(trials[name]) for name in numbers.column)
    assert not trials.duplicated(["subject", "trial", "attempt"]).any()
    assert trials.groupby(["subject", "trial"]).counts.sum().max() == 1
    in_r = subprocess.run(["Rscript", "-e", IN_R, export], check=True, stdout=subprocess.PIPE, text=True).stdout
    assert tuple(map(int, in_r.split())) == trials.shape
    print(f"pandas and R read {trials.shape[0]} rows of {trials.shape[1]} columns, {len(numbers)} of them numeric.")
    return trials


def uxf(export, trials):
    results = pd.concat(map(pd.read_csv, (export / "uxf").glob("*/*/S001/trial_results.csv")))
    assert len(results) == len(trials)
    for trial in results.dropna(subset="head_movement_location_0").itertuples():
        head = pd.read_csv(export / "uxf" / trial.head_movement_location_0)
        assert head.time.between(trial.start_time - 1e-3, trial.end_time + 1e-3).all()
        assert head.pos_y.dropna().between(0.8, 2.2).all(), "Y is not up"
    print(f"UXF: {len(results)} trials, with their trackers.")


def bids(export):
    words = ["bids-validator-deno", export / "bids", "--format", "json", "--max-rows", "-1"]
    validated = subprocess.run(words, stdout=subprocess.PIPE, check=False)
    found = json.loads(validated.stdout)
    issues, summary = found["issues"]["issues"], found["summary"]
    errors = [issue for issue in issues if issue["severity"] == "error"]
    assert not errors and validated.returncode == 0, errors[:5]
    assert "motion" in summary["dataTypes"]
    # The validator does not hold a motion file against its channels.
    for path in (export / "bids").glob("*/motion/*_motion.tsv"):
        channels = pd.read_csv(str(path).replace("_motion.tsv", "_channels.tsv"), sep="\t")
        motion, about = pd.read_csv(path, sep="\t", header=None), json.loads(path.with_suffix(".json").read_text())
        assert motion.shape == (round(about["RecordingDuration"] * about["SamplingFrequency"]) + 1, len(channels))
        assert all(map(pd.api.types.is_numeric_dtype, motion.dtypes))
    warnings = dict(Counter(issue["code"] for issue in issues))
    print(f"BIDS: {summary['totalFiles']} files of {len(summary['subjects'])} subjects, no error. Warnings: {warnings}")


if __name__ == "__main__":
    export = Path(sys.argv[1]) / "export"
    uxf(export, table(export))
    bids(export)
