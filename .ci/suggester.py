"""Measures the CMU performances again, checks the suggester's table against them, and prints its evaluation.

    python .ci/suggester.py [--write] [--data ../shared/data]

With `--write` the table is replaced. Without it, a table that differs from the measurements is a failure.
"""

import argparse
import csv
import sys
from pathlib import Path

import numpy as np

from affect_stage.base.files import write_text
from affect_stage.clips.retarget.bvh import read_bvh
from affect_stage.clips.retarget.capture import capture
from affect_stage.clips.suggest import features, reliability
from affect_stage.clips.suggest.features import FEATURES
from affect_stage.clips.suggest.performances import TABLE, performances
from affect_stage.emotion_model.mood import AXES

CREDIT = """\
# Measured from the CMU Graphics Lab Motion Capture Database (mocap.cs.cmu.edu), funded by NSF EIA-0196217,
# as converted by Bruce Hahne and Ward Dewaele. Groups and PAD values are model-labelled, from CMU's descriptions.
# Written by .ci/suggester.py.
"""
GROUP_PADS = {
    "afraid": (-0.6, 0.6, -0.4),
    "angry": (-0.5, 0.6, 0.3),
    "excited": (0.6, 0.8, 0.4),
    "happy": (0.7, 0.4, 0.4),
    "neutral": (0.0, 0.0, 0.0),
    "proud": (0.4, 0.3, 0.6),
    "relaxed": (0.6, -0.5, 0.2),
    "sad": (-0.6, -0.4, -0.4),
    "shy": (-0.2, 0.0, -0.5),
    "stern": (-0.3, 0.2, 0.5),
    "surprised": (0.3, 0.7, -0.1),
    "upset": (-0.5, 0.3, -0.2),
}
# Plain standing, talking and walking. Most emotional clips are walks, and most users' clips are not.
NEUTRAL = "18_08 19_08 69_01 80_14 82_08 111_28 113_21 138_11 138_30 139_02 139_25 141_20 143_32"
TOLERANCE_IN_DEVIATIONS = 0.05


def measure(data):
    with (data / "emotion" / "labels.csv").open(encoding="utf-8", newline="") as file:
        groups = {data / "emotion" / row["file"]: row["model_labelled_group"] for row in csv.DictReader(file)}
    groups |= {data / "everyday" / f"{name}.bvh": "neutral" for name in NEUTRAL.split()}
    return [(path.stem, group, features(capture(read_bvh(path)))) for path, group in groups.items()]


def write_table(clips):
    rows = [["take", "performer", "group", *AXES, *FEATURES]]
    for name, group, measured in clips:
        numbers = [*GROUP_PADS[group], *(round(measured[feature], 3) for feature in FEATURES)]
        rows.append([name, f"cmu_{name.partition('_')[0]}", group, *map(str, numbers)])
    write_text(TABLE, CREDIT + "".join(",".join(row) + "\n" for row in rows))


def table_matches(clips):
    table = performances()
    measured = np.array([[values[feature] for feature in FEATURES] for _, _, values in clips])
    return np.array_equal(table.pads, [GROUP_PADS[group] for _, group, _ in clips]) and bool(
        (np.abs(table.features - measured) <= TOLERANCE_IN_DEVIATIONS * measured.std(axis=0)).all()
    )


def print_evaluation():
    print("| axis | clips | performers | sign right (95%) | commonest sign | gain (95%) | RMS error | verdict |")
    print("| --- " * 8 + "|")
    for name, axis in reliability().items():
        right = "{:.0%} ({:.0%} to {:.0%})".format(axis.accuracy, *axis.interval)
        gain = "{:+.0%} ({:+.0%} to {:+.0%})".format(axis.accuracy - axis.baseline, *axis.gain_interval)
        verdict = "reliable" if axis.reliable else "unreliable"
        cells = name, axis.clips, axis.performers, right, f"{axis.baseline:.0%}", gain, f"{axis.error:.2f}", verdict
        print("| " + " | ".join(map(str, cells)) + " |")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--write", action="store_true")
    parser.add_argument("--data", type=Path, default=Path(__file__).resolve().parents[2] / "shared" / "data")
    arguments = parser.parse_args()
    clips = measure(arguments.data)
    if arguments.write:
        write_table(clips)
    elif not table_matches(clips):
        sys.exit(f"{TABLE} differs from the measurements. Run this with --write, and update docs/labels.md.")
    print_evaluation()


if __name__ == "__main__":
    main()
