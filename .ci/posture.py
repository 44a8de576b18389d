"""What the shipped posture model says of real recordings, and the sensor errors that those hold."""

import math
import sys
from collections import Counter
from pathlib import Path

import numpy as np

from affect_stage.base.joints import JOINT, NAMES
from affect_stage.base.observation import TICK_HZ
from affect_stage.base.postures import BAD, GOOD, NONE, POSTURES
from affect_stage.clips.retarget.bvh import read_bvh
from affect_stage.coaching.posture.judge import PostureJudge
from affect_stage.coaching.posture.model import UNSEEN, load_model
from affect_stage.coaching.posture.traces import classify_trace
from affect_stage.sensors.trace import Trace

DATA = Path(__file__).resolve().parents[2] / "shared" / "data"
LEAST_NONE = 0.9
ORDINARY = {
    "ap1_test1": [(0, 1.5)],
    "laban_chickenwing": [(4.7, math.inf)],
    "laban_comehere": [(0, 0.6), (4.8, math.inf)],
    "laban_demopoint": [(5.3, math.inf)],
    "laban_joints": [(0, 3.0)],
    "laban_wavehand": [(0, 0.9), (4.3, math.inf)],
    "sosa_diagonal_1": [(0, math.inf)],
    "sosa_diagonal_2": [(0, math.inf)],
}
"""Seconds of plain standing or walking. Model-labelled, from the data's index and from plots."""
CAPTURES = ("69_01", "69_16", "69_18", "69_20", "76_09", "77_02", "82_08", "111_28", "113_21", "139_02", "143_32")
"""Optical motion capture whose title says only that someone stands, turns or walks."""
CAPTURED = {
    "SpineBase": ("lThigh", "rThigh"),
    "SpineShoulder": ("lShldr", "rShldr"),
    "Head": ("leftEye", "rightEye", "head"),
    **{
        ours + side: (side[0].lower() + theirs,)
        for ours, theirs in (("Shoulder", "Shldr"), ("Elbow", "ForeArm"), ("Wrist", "Hand"))
        for side in ("Left", "Right")
    },
}


def shares(names):
    counts = Counter(name for name in names if name)
    total = sum(counts.values())
    good, bad = (sum(counts[name] for name in kind) / total for kind in (GOOD, BAD))
    which = ", ".join(f"{name} {counts[name]}" for name in BAD if counts[name])
    return (
        f"judged {total:4} of {len(names):4}: none {counts[NONE] / total:4.0%} open {good:4.0%} bad {bad:4.0%} {which}"
    )


def errors(trace):
    frames = [frame for frame in trace.skeletons.frames() if frame.people]
    joints = np.array([frame.people[0].joints for frame in frames])
    # A second difference holds six times a frame's variance, and 1.48 medians are one deviation.
    jerks = 1000 * np.abs(np.diff(joints, 2, axis=0)) / math.sqrt(6)
    trunk, wrist = (
        jerks[:, [JOINT[name] for name in pair]]
        for pair in (("SpineBase", "SpineShoulder"), ("WristLeft", "WristRight"))
    )
    forearms = [joints[:, JOINT[f"Wrist{side}"]] - joints[:, JOINT[f"Elbow{side}"]] for side in ("Left", "Right")]
    stretch = 1000 * np.nanstd(np.linalg.norm(forearms, axis=2), axis=1).mean() / math.sqrt(2)
    tilt = math.degrees(math.atan2(frames[0].floor[2], frames[0].floor[1]))
    return (
        f"tilt {tilt:5.1f} deg; jitter of trunk {1.48 * np.nanmedian(trunk):.1f} "
        f"and wrist {1.48 * np.nanmedian(wrist):.1f} mm, "
        f"1% over {np.nanpercentile(wrist, 99):.0f} mm; {stretch:.0f} mm a joint by the forearm's length"
    )


def is_ordinary(path, time_s):
    return any(start <= time_s <= end for start, end in ORDINARY.get(path.stem, ()))


def kinect(model):
    rows, ticks = [], []
    for path in sorted((DATA / "skeletons").glob("*_*.csv")):
        trace, found, judge = Trace(path), classify_trace(path, model), PostureJudge(model)
        live = [judge.step(seen) for seen in trace]
        print(f"{path.stem:25} {shares(found)}\n{'  live':25} {shares(live)}\n{'':25} {errors(trace)}")
        rows += [name for name, time_s in zip(found, trace.samples[:, 0], strict=True) if is_ordinary(path, time_s)]
        ticks += [name for tick, name in enumerate(live) if is_ordinary(path, tick / TICK_HZ)]
    return {"Kinect, row by row": rows, "Kinect, live": ticks}


def captured(model):
    found = []
    for name in CAPTURES:
        motion = read_bvh(DATA / "everyday" / f"{name}.bvh")
        bodies = np.zeros((motion.heads.shape[1], len(NAMES), 3))
        for joint, bones in CAPTURED.items():
            bodies[:, JOINT[joint]] = motion.heads[[motion.rig.bones.index(bone) for bone in bones]].mean(axis=0)
        names = [None if number == UNSEEN else POSTURES[number] for number in model.classify(bodies)]
        print(f"capture {name:17} {shares(names)}")
        found += names
    return {"motion capture": found}


def main():
    model = load_model("")
    ordinary = kinect(model) | captured(model)
    for kind, names in ordinary.items():
        print(f"Standing and walking, {kind}: {names.count(NONE) / sum(map(bool, names)):.1%}; {shares(names)}")
    return int(any(names.count(NONE) < LEAST_NONE * sum(map(bool, names)) for names in ordinary.values()))


if __name__ == "__main__":
    sys.exit(main())
