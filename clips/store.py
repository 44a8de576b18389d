"""The built-in clips solved for each cast member, as the keys of their actions. Solved once and kept."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from ..base.assets import Asset
from ..base.errors import unknown_name
from ..base.progress import show_progress
from ..cast.body import Body, load_body
from ..cast.roster import BUILT_IN, EXTRAS, PUPILS
from ..cast.store import CAST
from .builtin import descriptions
from .contexts import DESK, SEATED
from .corrections import corrections
from .curves import Array, needed_keys
from .description import Description
from .performance import perform
from .rotations import quaternions
from .solve import solve
from .surface import Surface

QUICK_CLIP_S = 3.0
"""A shorter clip is sampled 90 times a second, and a longer one 30."""
TOLERANCES = {"location": 0.0002, "rotation_quaternion": 0.0006}
FINGER_TOLERANCE = 0.004
TURN_STEP = 2.0**-10
"""Radians. Corrections that are rounded to this compress well."""


@dataclass(frozen=True)
class SolvedClip:
    keys: dict[str, Array]
    """By "Bone.property": rows of seconds and then the property's numbers, to be joined by straight lines."""
    corrections: Array
    """See `corrections.corrections`."""
    places: Array
    """At the same moments, where the wrists are."""

    def packed(self, name: str) -> dict[str, Any]:
        """As arrays for an .npz file, which may hold other clips."""
        return {
            f"{name}.curves": np.array(list(self.keys)),
            f"{name}.shapes": np.array([keys.shape for keys in self.keys.values()]),
            f"{name}.keys": np.concatenate([keys.ravel() for keys in self.keys.values()]).astype(np.float32),
            f"{name}.corrections": (np.round(self.corrections / TURN_STEP) * TURN_STEP).astype(np.float32),
            f"{name}.places": self.places,
        }


def read_clips(path: Path, names: Iterable[str]) -> dict[str, SolvedClip]:
    clips = {}
    with np.load(path, allow_pickle=False) as stored:
        for name in names:
            shapes = stored[f"{name}.shapes"]
            runs = np.split(stored[f"{name}.keys"], np.cumsum(shapes.prod(axis=1))[:-1])
            curves = zip(stored[f"{name}.curves"].tolist(), runs, shapes, strict=True)
            keys = {curve: run.reshape(shape) for curve, run, shape in curves}
            clips[name] = SolvedClip(keys, stored[f"{name}.corrections"], stored[f"{name}.places"])
    return clips


def solve_clip(clip: Description, body: Body, surface: Surface, scale: float) -> SolvedClip:
    steps = round(clip.seconds * (90 if clip.seconds < QUICK_CLIP_S else 30))
    performance = perform(clip, steps)
    skeleton = solve(performance, body, surface, scale)
    curves = {"Hips.location": (skeleton.heads[skeleton.index["Hips"]] - body.heads[0]) @ body.rest[0]}
    for bone in body.bones:
        if not bone.endswith("Eye"):
            curves[f"{bone}.rotation_quaternion"] = quaternions(skeleton.local_turn(bone))
    times = np.linspace(0.0, clip.seconds, steps + 1)
    keys = {}
    for name, curve in curves.items():
        bone, _, kind = name.partition(".")
        kept = needed_keys(curve, FINGER_TOLERANCE if "Hand" in bone and bone[-1].isdigit() else TOLERANCES[kind])
        keys[name] = np.column_stack([times, curve])[kept]
    return SolvedClip(keys, *corrections(clip, performance, body, surface, scale))


def stored_clips(member_name: str) -> list[str]:
    """Those that a built-in scene may ask of this member. Any other is fitted when somebody asks for it."""
    if member_name in PUPILS:
        wanted = {*DESK, "nod", "shake_head", "idle"}
        return [name for name, clip in descriptions().items() if wanted.intersection(clip.contexts)]
    left = {*DESK, *(SEATED if member_name in EXTRAS else ())}
    return [name for name, clip in descriptions().items() if left.isdisjoint(clip.contexts)]


def _build(folder: Path) -> None:
    for number, member in enumerate(BUILT_IN.values(), start=1):
        body = load_body(member.name)
        surface = Surface(body)
        arrays: dict[str, Any] = {}
        for name in stored_clips(member.name):
            arrays |= solve_clip(descriptions()[name], body, surface, member.stride_scale).packed(name)
        np.savez_compressed(folder / f"{member.name}.npz", **arrays)
        show_progress("Fitting the clips to the cast", number, len(BUILT_IN))


_SOLVER = (
    *("arms", "builtin", "contexts", "corrections", "curves", "description", "desk", "floor", "hands", "layer", "legs"),
    *("performance", "rotations", "seat", "skeleton", "solve", "store", "surface"),
)
MOTION = Asset(
    "motion", _build, (*(f"clips/{name}.py" for name in _SOLVER), "clips/*.toml", "clips/motions/*.toml", *CAST.recipe)
)


def load_clips(member_name: str, names: Iterable[str]) -> dict[str, SolvedClip]:
    if member_name not in BUILT_IN:
        raise unknown_name("cast member", member_name, BUILT_IN)
    return read_clips(MOTION.folder() / f"{member_name}.npz", names)
