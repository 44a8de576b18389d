"""Imports the four-legged files in ../shared/data, plays them as dogs, and sets their gaits beside ours.

Exits with 1 if a figure is missed.
"""

import random
import sys
import tempfile
from dataclasses import replace
from pathlib import Path

import bpy
import numpy as np

import affect_stage
from affect_stage.base.intent import ClipPlay, Gaze, Intent, Posture
from affect_stage.behaviour.dog import Dog
from affect_stage.clips.dogs.channels import COLUMNS
from affect_stage.clips.dogs.own.frame import placed, standing
from affect_stage.clips.dogs.player import dog_take
from affect_stage.clips.labels import Label
from affect_stage.clips.library import Library, catalogue
from affect_stage.dogs.kennel import DOGS
from affect_stage.dogs.skeleton import LEGS
from affect_stage.emotion_model.mood import Mood
from affect_stage.stage.dog import DogCharacter
from affect_stage.stage.importing.batch import bone_map
from affect_stage.stage.importing.files import opened
from affect_stage.stage.importing.sampling import describe, sample

RIGS = Path(__file__).resolve().parents[2] / "shared" / "data" / "rigs"
ANIMATED, FOX, PUPPY = "mesh2motion_fox-animations", "mesh2motion_fox_animations", "mesh2motion_fox_dog"
PAWS = [leg + "Paw" for leg in LEGS]
MOST_SLIDE_MM, MOST_ASTRAY_MM, MOST_GAIT_RATIO = 25, 20, 1.3


def places(dog, intents, bones):
    layer, rows = bpy.context.view_layer, []
    for intent in intents:
        dog.apply(intent)
        layer.update()
        rig = dog.rig.evaluated_get(layer.depsgraph)
        rows.append([rig.matrix_world @ rig.pose.bones[bone].head for bone in bones])
    dog.vanish()
    return np.array(rows)


def gait(take):
    """Stride, seconds, the share of it that a paw is down, and how soon a fore paw follows the left hind."""
    down = take.rows[:-1, [COLUMNS[f"{leg}.up"] for leg in LEGS]] < 0.005
    middles = np.angle(np.exp(2j * np.pi * np.arange(len(down)) / len(down)) @ down) / (2 * np.pi)
    return take.metres, take.seconds, down.mean(), ((middles[:2] - middles[2]) % 1).min()


def gaits_agree(library, entries):
    agree = True
    for ours, theirs in (("dog_walk", "Walk"), ("dog_run", "Run"), ("dog_walk_anxious", "Sneak")):
        names = ours, f"{ANIMATED}_{theirs}"
        figures = np.array([gait(dog_take(entries[name].info, library)) for name in names])
        for name, row in zip(names, figures, strict=True):
            print("{:40} stride {:.2f} m in {:.2f} s, down {:.0%}, fore after hind {:.0%}".format(name, *row))
        agree &= figures[:, 0].max() < MOST_GAIT_RATIO * figures[:, 0].min()
        agree &= bool((np.ptp(figures[:, 2:], axis=0) < 0.15).all())
    return agree


def source_paths(library):
    with opened(RIGS / f"{ANIMATED}.glb") as (scene, actions):
        armature = next(one for one in scene.objects if one.type == "ARMATURE")
        scene.view_layers[0].update()
        rig = describe(armature, "")
        bones, paths = bone_map(rig, library), {}
        for action, motion in zip(actions, sample(armature, rig, actions, 30, bones.values()), strict=True):
            rows = [motion.rig.bones.index(bones[role]) for role in (*PAWS, "Head")]
            moved = placed(standing(rig, bones), motion.heads[rows])
            paths[action.name.split("_")[0]] = moved - placed(standing(rig, bones), motion.rig.heads[rows, None])
        return paths


def clips_are_kept(library, entries, index):
    """How far paws and head are from where the file has them, each measured from its place at rest."""
    dog = DogCharacter(
        library.member(FOX), bpy.context.collection, index=[replace(one, loop=False) for one in index], library=library
    )
    rest, errors = np.array([dog.rig.data.bones[bone].head_local for bone in (*PAWS, "Head")]), {}
    for name, path in source_paths(library).items():
        entry, poses = entries[f"{ANIMATED}_{name}"], []
        for frame in range(0, path.shape[1], 3):
            play = ClipPlay(entry.name, entry.seconds * frame / (path.shape[1] - 1), 1.0)
            dog.vanish(False)
            poses += [*places(dog, [Intent("", 0, 0, 0, (play,), Gaze((0, 9, 0.5)), {}, Posture())], (*PAWS, "Head"))]
        errors[name] = 1000 * np.linalg.norm(poses - rest - path[:, ::3].swapaxes(0, 1), axis=2).mean()
    print("Mean mm astray:", ", ".join(f"{name} {error:.0f}" for name, error in errors.items()))
    return len(errors) == 14 and np.median(list(errors.values())) < MOST_ASTRAY_MM


def slide_mm(member, library, index):
    """The furthest that a paw moves in one stay on the ground, over a walk, a run, a turn and a sit."""
    actor = Dog("", member, (0, 0, 0), Mood(0, 0, 0), index, random.Random(1))
    dog, intents = DogCharacter(member, bpy.context.collection, index=index, library=library), []
    for order in (
        lambda: actor.go(0, 9),
        lambda: actor.go(9, 9, "run"),
        lambda: actor.go(0, 0),
        lambda: actor.stay("sit"),
    ):
        order()
        intents += [actor.step(1 / 90, []) for _ in range(200)]
    paws = places(dog, intents, PAWS)
    down = paws[..., 2] < np.array([dog.rig.data.bones[bone].head_local.z for bone in PAWS]) + 0.002
    steps, slid, worst = np.linalg.norm(np.diff(paws[..., :2], axis=0), axis=2), np.zeros(4), 0.0
    for step, stays in zip(steps, down[1:] & down[:-1], strict=True):
        slid = (slid + step) * stays
        worst = max(worst, slid.max())
    assert 0.3 < down.mean() < 0.8
    return 1000 * worst


def main(folder):
    results = affect_stage.import_clips(sorted(RIGS.glob("*fox*")), folder / "library", characters=True)
    assert [result.get("character") for result in results] == [FOX, PUPPY], results
    library = Library(folder / "library")
    entries = catalogue(library)
    index = [entry.info for entry in entries.values() if entry.legs == 4]
    met = [gaits_agree(library, entries), clips_are_kept(library, entries, index)]
    for name in ("Walk", "Run", "Sit"):
        library.relabel(f"{ANIMATED}_{name}", Label(contexts=(f"dog_{name.lower()}",), labelled_by="model"))
    theirs = [entry.info for entry in catalogue(library).values() if entry.legs == 4]
    theirs = [clip for clip in theirs if clip.imported or not {"dog_walk", "dog_run", "dog_sit"} & {*clip.contexts}]
    for member in (library.member(FOX), library.member(PUPPY), DOGS["retriever"]):
        slides = [slide_mm(member, library, clips) for clips in (index, theirs)]
        print("{:28} slides {:.0f} mm in our clips, and {:.0f} mm in the file's".format(member.name, *slides))
        met.append(max(slides) < MOST_SLIDE_MM)
    settings = {"dog": PUPPY, "start_at": "park"}
    summary = affect_stage.run("companion", folder / "run", seconds=20, settings=settings, library=library.folder)
    met.append(summary["seconds"] > 19 and (folder / "run" / "library" / "cast" / f"{PUPPY}.blend").is_file())
    print(f"{sum(map(bool, met))} of {len(met)} checks on four legs are met")
    return int(not all(met))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        sys.exit(main(Path(scratch)))
