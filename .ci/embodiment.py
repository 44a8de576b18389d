"""Plays each real Kinect recording on the participant's avatar, and measures the rig against the raw joints."""

import math
import os
import sys
from pathlib import Path

import bpy
import numpy as np
from mathutils import Quaternion, Vector

from affect_stage.base.joints import JOINT
from affect_stage.base.observation import TICK_HZ, Observation
from affect_stage.cast.roster import ROSTER
from affect_stage.sensors.fusion import Fusion
from affect_stage.sensors.placement import levelled
from affect_stage.sensors.trace import Trace
from affect_stage.session.setup import new_setup
from affect_stage.stage.own_body.avatar import OwnAvatar

RECORDINGS = Path(__file__).resolve().parents[2] / "shared" / "data" / "skeletons"
PARTS = (
    ("Arm", "ForeArm", "Shoulder", "Elbow"),
    ("ForeArm", "Hand", "Elbow", "Wrist"),
    ("UpLeg", "Leg", "Hip", "Knee"),
    ("Leg", "Foot", "Knee", "Ankle"),
)
LIMBS = [(side + a, side + b, JOINT[c + side], JOINT[d + side]) for side in ("Left", "Right") for a, b, c, d in PARTS]
MOST_OFF_DEG, FLIP_DEG = 10.0, 90.0
"""A flip is a roll about the limb's own line, within a thirtieth of a second."""


def roll_deg(before, after):
    step = before.to_quaternion().inverted() @ after.to_quaternion()
    roll = math.degrees(Quaternion((step.w, 0.0, step.y, 0.0)).normalized().angle)
    return min(roll, 360.0 - roll)


def measure(path, member):
    """Frames come as they would live, and each is compared with the pose just before the next."""
    bpy.ops.wm.read_factory_settings(use_empty=True)
    avatar = OwnAvatar(new_setup("territory", {"own_body": member}), bpy.context.scene.collection, headless=False)
    frames, fusion, offs, rolls, before = list(Trace(path).skeletons.frames()), Fusion(), [], [0.0], None
    ticks = [round(frame.time_s * TICK_HZ) for frame in frames]
    for frame, start, end in zip(frames, ticks, [*ticks[1:], ticks[-1] + 3], strict=True):
        fusion.take(frame)
        for tick in range(start, end):
            avatar.show(seen := fusion.merge(Observation(), tick / TICK_HZ), 1 / TICK_HZ)
            if tick % 3 == 0 or tick == end - 1:
                bpy.context.view_layer.update()
                posed = {name: bone.matrix.copy() for name, bone in avatar.figure.bones.items()}
            if tick % 3 == 0:
                rolls += [roll_deg(before[bone], posed[bone]) for bone, *_ in LIMBS] if before else []
                before = posed if seen.body else None
        if frame.people and end > start:
            raw = levelled(frame.floor).of(frame.people[0].joints)
            spans = [(posed[b].translation - posed[a].translation, Vector(raw[d] - raw[c])) for a, b, c, d in LIMBS]
            offs.append([math.degrees(ours.angle(theirs)) if theirs.length > 0 else math.nan for ours, theirs in spans])
    return np.nanmean(offs), np.nanmean(offs, axis=0).max(), max(rolls)


failed = False
paths = sorted(RECORDINGS.glob("*_*.csv"))
for number, path in enumerate(paths):
    member = list(ROSTER)[number % len(ROSTER)]
    mean, worst_limb, roll = measure(path, member)
    failed |= not (mean <= MOST_OFF_DEG and roll < FLIP_DEG)
    print(f"{path.stem:26} {member:12} off {mean:4.1f}, worst limb {worst_limb:4.1f}, fastest roll {roll:4.1f} degrees")
sys.stdout.flush()
os._exit(int(failed or not paths))
