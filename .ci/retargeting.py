"""Retargets every humanoid file in ../shared/data, and measures the evaluated rig against the source's.

Both sides are read from Blender, the BVH files too. Exits with 1 if a file misses a figure.
"""

import contextlib
import io
import sys
import time
from itertools import groupby
from pathlib import Path

import bpy
import numpy as np

from affect_stage import InputError
from affect_stage.cast.body import load_body
from affect_stage.clips.labels import Label
from affect_stage.clips.library import Entry
from affect_stage.clips.retarget.bvh import read_bvh
from affect_stage.clips.retarget.capture import capture, upright
from affect_stage.clips.retarget.fit import fit
from affect_stage.clips.retarget.mapping import guess_map
from affect_stage.clips.retarget.motion import without_rest_frame
from affect_stage.clips.rotations import across, cross, dot, length, unit
from affect_stage.clips.take import FPS, sampled
from affect_stage.stage.clip_files import whole_action
from affect_stage.stage.importing.batch import read_file
from affect_stage.stage.importing.files import opened
from affect_stage.stage.importing.sampling import channels_for, describe, sample
from affect_stage.stage.ownership import scratch_scene
from affect_stage.stage.people import add_rig

DATA = Path(__file__).resolve().parents[2] / "shared" / "data"
LIMBS = [
    [side + part for part in limb]
    for side in ("Left", "Right")
    for limb in (("Arm", "ForeArm", "Hand"), ("UpLeg", "Leg", "Foot"))
]
MOST = {"direction": 5.0, "twist": 15.0, "travel": 5.0, "slide": 2.0}
BODY = load_body("man")


def degrees(one, other):
    return np.degrees(np.arccos(np.clip(dot(unit(one), unit(other)), -1, 1)))[..., 0]


def paths(scene, actions):
    """For each action: where each joint goes, and the leg's length."""
    armature = max((one for one in scene.objects if one.type == "ARMATURE"), key=lambda one: len(one.data.bones))
    scene.view_layers[0].update()
    rig = describe(armature, "")
    bones = guess_map(rig).bones
    own = [action for action in actions if channels_for(action, armature).bones_moved]
    for motion in map(without_rest_frame, sample(armature, rig, own, scene.render.fps, bones.values())):
        rows = {role: motion.rig.bones.index(bone) for role, bone in bones.items()}
        rest = {role: motion.rig.heads[row] for role, row in rows.items()}
        leg = length(rest["LeftUpLeg"] - rest["LeftLeg"]) + length(rest["LeftLeg"] - rest["LeftFoot"])
        yield {role: motion.heads[row] @ upright(rest).T for role, row in rows.items()}, float(leg[0])


def source_of(path):
    began = time.process_time()
    if path.suffix != ".bvh":
        with opened(path) as (scene, actions):
            return time.process_time() - began, list(paths(scene, actions))
    with scratch_scene(in_window=True) as scene, contextlib.redirect_stdout(io.StringIO()):
        bpy.ops.import_anim.bvh(filepath=str(path), update_scene_fps=True)
        spent, scene.render.fps_base = time.process_time() - began, 1
        return spent, list(paths(scene, [scene.objects[0].animation_data.action]))


def ours_of(takes):
    with scratch_scene() as scene:
        scene.render.fps = FPS
        rig = add_rig("man", BODY, scene.collection)
        return list(
            paths(scene, [whole_action(Entry(name, Label(), take.seconds), take, rig) for name, take in takes.items()])
        )


def slide(source, ours):
    """The most by which a foot that is down travels further than the source's, in cm."""
    worst = 0.0
    for side in ("Left", "Right"):
        joints = [side + part for part in ("Foot", "ToeBase") if side + part in source]
        heights = np.array([source[joint][:, 2] - source[joint][:, 2].min() for joint in joints])
        for number, joint in enumerate(joints):
            speed = length(np.gradient(source[joint], axis=0))[:, 0] * FPS
            down = (heights[number] < 0.015) & (speed < 0.2)
            for is_down, frames in groupby(range(len(down)), key=down.__getitem__):
                if is_down and len(frames := list(frames)) > 2:
                    theirs, mine = (
                        length(path[joint][frames, :2] - path[joint][frames[0], :2]).max() for path in (source, ours)
                    )
                    worst = max(worst, 100 * (mine - theirs))
    return worst


def compare(source, ours):
    directions, twists = [], []
    for top, middle, end in LIMBS:
        spans = [(path[middle] - path[top], path[end] - path[middle]) for path in (source, ours)]
        directions += [degrees(one, other).mean() for one, other in zip(*spans, strict=True)]
        # Twist shows in the plane that a bent limb lies in, and in the line of the knuckles.
        bent = (degrees(*spans[0]) > 20) & (degrees(*spans[1]) > 20)
        twists += degrees(*(across(cross(*pair), unit(spans[0][0])) for pair in spans))[bent].tolist()
        if f"{end}Pinky1" in source:
            lines = (across(path[f"{end}Index1"] - path[f"{end}Pinky1"], unit(spans[0][1])) for path in (source, ours))
            twists += degrees(*lines).tolist()
    hips = [(path["LeftUpLeg"] + path["RightUpLeg"])[:, :2] / 2 for path in (source, ours)]
    theirs, mine = (length(path - path[0]).max() for path in hips)
    travel = 100 * abs(mine - theirs) / max(theirs, 0.1)
    return np.mean(directions), np.mean(twists or [0.0]), travel, slide(source, ours)


def retargeting_s(path):
    """From the imported rig, or for BVH from the file, to the poses of one of our bodies."""
    with contextlib.ExitStack() as stack:
        scene, actions = stack.enter_context(opened(path)) if path.suffix != ".bvh" else (None, None)
        began = time.process_time()
        if scene:
            armature = max(
                (one for one in scene.objects if one.type == "ARMATURE"), key=lambda one: len(one.data.bones)
            )
            rig = describe(armature, "")
            bones = guess_map(rig).bones
            own = [action for action in actions if channels_for(action, armature).bones_moved]
            takes = [capture(motion, bones) for motion in sample(armature, rig, own, scene.render.fps, bones.values())]
        else:
            takes = [capture(read_bvh(path))]
        for take in takes:
            fit(take, BODY)
        return time.process_time() - began


def measure(path):
    blender_s, sources = source_of(path)
    takes, ours_s = read_file(path, None).takes, retargeting_s(path)
    rows = []
    for (source, leg), (ours, our_leg) in zip(sources, ours_of(takes), strict=True):
        places = np.linspace(0, len(source["Hips"]) - 1, len(ours["Hips"]))
        rows.append(compare({role: sampled(path, places) * our_leg / leg for role, path in source.items()}, ours))
    direction, twist, _, _ = np.mean(rows, axis=0)
    return len(rows), dict(zip(MOST, (direction, twist, *np.max(rows, axis=0)[2:]), strict=True)), ours_s / blender_s


def main(patterns):
    files = sorted(
        path for pattern in patterns for path in DATA.glob(pattern) if path.suffix not in ("", ".csv", ".bin")
    )
    missed = 0
    files = [path for path in files if "fox" not in path.name]  # dogs.py measures those.
    for path in files:
        try:
            read_file(path, None)
        except InputError as error:
            missed += "no motion" not in str(error)
            print(f"{path.name:44} {str(error).partition(': ')[2][:70]}")
            continue
        clips, figures, ratio = measure(path)
        over = [name for name, most in MOST.items() if not figures[name] <= most]
        missed += bool(over)
        listed = "  ".join(f"{name} {value:5.1f}" for name, value in figures.items())
        print(f"{path.name:44} {clips:3} clips  {listed}  time {ratio:5.2f}", *(f"MISSED {name}" for name in over))
    print(f"{len(files) - missed} of {len(files)} files are within the figures")
    return int(bool(missed))


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:] or ["rigs/**/*", "emotion/*", "everyday/*"]))
