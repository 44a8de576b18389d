"""Keeps the feet right while clips are mixed.

The mean of two bent legs is a longer leg, so mixing rotations alone pushes a foot through the floor. Here each foot is
put at the mean of its places in the clips, and lifted while those differ, so that it steps and does not skate.
"""

import math
from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

import bpy
from mathutils import Quaternion, Vector

from ..base.intent import ClipPlay
from .actions import bone_names
from .clip_curves import ClipCurves, mean

BONES = tuple(f"{side}{part}" for side in ("Left", "Right") for part in ("UpLeg", "Leg", "Foot"))
HIGHEST_STEP_M = 0.045
EAGERNESS = 1.2
"""How far a foot rises for each metre that it begins to travel."""
HEIGHT_COUNTS = 2.0
"""A foot that is in the air in only one clip is on its way somewhere, and must not skim the ground."""
_FOOT_M = 0.2
_JOINTS = ("UpLeg", "Leg", "Foot", "ToeBase")
_SIDEWAYS = Vector((1.0, 0.0, 0.0))


class _Pose(NamedTuple):
    """Hips first and then `BONES`. Each turn is away from rest, against the parent, in the resting rig's axes."""

    shift: Vector
    turns: list[Quaternion]


class _Leg(NamedTuple):
    joints: list[Vector]
    """Hip, knee, ankle and ball."""
    turns: list[Quaternion]
    """Of hips, thigh, shin and foot, against the rig."""


class Footing:
    def __init__(self, rig: bpy.types.Object, actions: dict[str, bpy.types.Action], seconds: dict[str, float]) -> None:
        names, bones = bone_names(rig), rig.data.bones
        self._names = [names[bone] for bone in ("Hips", *BONES)]
        self._axes = [bones[name].matrix_local.to_quaternion() for name in self._names]
        self._hips = bones[names["Hips"]].head_local.copy()
        self._rest = [
            [bones[names.get(side + part, names[side + "Foot"])].head_local.copy() for part in _JOINTS]
            for side in ("Left", "Right")
        ]
        self._curves = ClipCurves(self._names, actions, seconds)

    def turns(self, plays: Sequence[ClipPlay], fading: float) -> list[Quaternion]:
        """What to add to each of `BONES`. With `fading` at 0 the mix is a steady one, and no foot is lifted."""
        plays = [play for play in plays if play.weight > 0.0]
        if len(plays) < 2:
            return [Quaternion() for _ in BONES]
        weights, poses = [play.weight for play in plays], [self._pose(play) for play in plays]
        mixed = _Pose(
            mean(weights, [pose.shift for pose in poses]),
            [mean(weights, turns).normalized() for turns in zip(*(pose.turns for pose in poses), strict=True)],
        )
        added = []
        for side in range(2):
            legs, leg = [self._leg(pose, side) for pose in poses], self._leg(mixed, side)
            travel = EAGERNESS * fading * _travel(weights, legs)
            ball = mean(weights, [each.joints[3] for each in legs])
            ball.z += HIGHEST_STEP_M * travel / (travel + HIGHEST_STEP_M)
            foot = mean(weights, [each.turns[3] for each in legs]).normalized()
            thigh, shin = _reaching(leg, ball + foot @ (self._rest[side][2] - self._rest[side][3]))
            chain = leg.turns[0], thigh, shin, foot
            for part in range(3):
                axes, before = self._axes[1 + 3 * side + part], mixed.turns[1 + 3 * side + part]
                added.append((chain[part] @ before @ axes).inverted() @ chain[part + 1] @ axes)
        return added

    def _pose(self, play: ClipPlay) -> _Pose:
        shift, turns = self._curves.at(play)
        return _Pose(
            self._axes[0] @ shift, [axes @ turn @ axes.inverted() for axes, turn in zip(self._axes, turns, strict=True)]
        )

    def _leg(self, pose: _Pose, side: int) -> _Leg:
        rest, turns = self._rest[side], [pose.turns[0]]
        joints = [self._hips + pose.shift + turns[0] @ (rest[0] - self._hips)]
        for part in range(3):
            turns.append(turns[-1] @ pose.turns[1 + 3 * side + part])
            joints.append(joints[-1] + turns[-1] @ (rest[part + 1] - rest[part]))
        return _Leg(joints, turns)


def _travel(weights: Sequence[float], legs: Sequence[_Leg]) -> float:
    """About how far the foot is from its place in the clip that leads. Turning on the ball moves the heel."""
    travel = 0.0
    for (weight, one), (other_weight, other) in combinations(zip(weights, legs, strict=True), 2):
        x, y, z = one.joints[3] - other.joints[3]
        turn = _FOOT_M * (one.turns[3] @ _SIDEWAYS - other.turns[3] @ _SIDEWAYS).length
        travel += weight * other_weight * math.hypot(x, y, HEIGHT_COUNTS * z, turn)
    return travel


def _reaching(leg: _Leg, ankle: Vector) -> tuple[Quaternion, Quaternion]:
    """The turns of thigh and shin that put the ankle there, with the knee in the plane that it bends in."""
    hip, knee, old_ankle, _ = leg.joints
    thigh, shin = knee - hip, old_ankle - knee
    hinge = leg.turns[1] @ _SIDEWAYS
    hinge = (thigh.cross(shin) + 0.02 * thigh.length * shin.length * hinge).normalized()
    cosine = ((ankle - hip).length_squared - thigh.length_squared - shin.length_squared) / (
        2.0 * thigh.length * shin.length
    )
    bend = Quaternion(hinge, math.acos(min(max(cosine, -1.0), 1.0)) - thigh.angle(shin))
    swing = (thigh + bend @ shin).rotation_difference(ankle - hip)
    return swing @ leg.turns[1], swing @ bend @ leg.turns[2]
