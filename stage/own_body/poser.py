"""From an Observation to the pose of a body that hangs from the participant's eyes.

Limbs point as the skeleton's do. Where a controller or a tracker says better, or there is no skeleton, they reach.
"""

import math
from typing import NamedTuple

import numpy as np
from mathutils import Matrix, Quaternion, Vector

from ...base.geometry import Vec3, clamp, ease, smoothstep
from ...base.joints import JOINT
from ...base.observation import Head, Observation
from ...cast.body import Body
from ...clips.hands import Hand
from ...clips.skeleton import PosedSkeleton
from ...clips.standard import SIDES
from .limb import FORWARD, UP, Limb, angle_about, axes
from .sight import Ball
from .steps import Steps
from .trunk import GuessedTrunk, Stature, Trunk, facing, looking, tracked_trunk, yaw_of

_SPINE = ("Hips", "Spine", "Spine1", "Spine2", "Neck", "Head")
_ARM, _LEG = ("Arm", "ForeArm", "Hand"), ("UpLeg", "Leg", "Foot")
_JOINT_LAG_S = 0.02
"""Smooths a sensor's 30 frames into a headset's 90."""
_CHANGE_OVER_S = 0.3
_MOST_DROP_M, _MOST_RISE_M = 0.12, 0.04
"""How far the body may leave the eyes, to keep its feet on the floor."""
_GRIP_M, _FOREARM_SHARE, _MOST_STRETCH = 0.07, 0.6, 1.15
_BULK_M = {"Spine2": 0.2, "Hips": 0.22} | {
    side + part: radius
    for side in SIDES
    for part, radius in (("Arm", 0.1), ("ForeArm", 0.1), ("Hand", 0.22), ("Leg", 0.22), ("Foot", 0.3))
}
"""Balls round these joints hold the body and its clothes."""
_SHADOW_M = 0.4
"""Further out it is too faint to be missed."""
_RELAXED_FINGERS = np.array([(0.4, 0.1, 0.4, 0.0)])


class Pose(NamedTuple):
    scale: float
    turns: dict[str, Quaternion]
    """As Blender's pose bones hold them, like the shifts."""
    shifts: dict[str, Vector]


class Poser:
    def __init__(self, body: Body) -> None:
        self._rest = {bone: Vector(head.tolist()) for bone, head in zip(body.bones, body.heads, strict=True)}
        self._axes = {
            bone: Matrix(rest.tolist()).to_quaternion() for bone, rest in zip(body.bones, body.rest, strict=True)
        }
        self._parents = {bone: body.bones[at] for bone, at in zip(body.bones, body.parents, strict=True) if at >= 0}
        self._eyes = (self._rest["LeftEye"] + self._rest["RightEye"]) / 2
        limbs = (side + part for side in SIDES for part in ("Shoulder", *_ARM, *_LEG))
        self._spans = {bone: self._rest[bone] - self._rest[self._parents[bone]] for bone in (*_SPINE[1:], *limbs)}
        """From each bone's parent, which comes before it."""
        self._arms, self._legs, self._hands = {}, {}, {}
        fingers = {}
        for side, sign in SIDES.items():
            arm, leg = ([self._rest[side + part] for part in parts] for parts in (_ARM, _LEG))
            self._arms[side] = Limb(arm, FORWARD, Vector((0.5 * sign, -0.6, -0.6)), 110.0)
            self._legs[side] = Limb(leg, -FORWARD, Vector((0.0, -0.5, -0.85)), 45.0)
            hand = Hand(PosedSkeleton(body, 1), side.lower())
            self._hands[side] = Vector(hand.along.tolist()), Vector(hand.thumbwards.tolist())
            fingers[hand.bone] = Quaternion()
            for bone, turn in hand.finger_turns(_RELAXED_FINGERS).items():
                fingers[bone] = Matrix(turn.reshape(3, 3).tolist()).to_quaternion()
        self.fingers = {bone: self._local(bone, fingers) for bone in fingers if bone[-1].isdigit()}
        self._stature, self._guess, self._steps = Stature(), GuessedTrunk(), Steps()
        self._joints: list[Vector] = []
        self._sources: tuple[bool, ...] = ()
        self._pose: Pose | None = None
        self._before: Pose | None = None
        self._changed_s = 0.0

    def step(self, seen: Observation, seconds: float) -> Pose | None:
        """With no head, the last pose stands."""
        if seen.head is None:
            return self._pose
        self._stature.see(seen.head.position[2], seconds)
        self._scale, self._seconds = self._stature.eye_height_m / self._eyes.z, seconds
        if seen.teleported:
            self._start_afresh()
        self._follow_joints(seen, seconds)
        self._turns: dict[str, Quaternion] = {}
        self._shifts: dict[str, Vector] = {}
        self._pose_trunk(self._trunk(seen, seen.head), self._in_rig(seen.head.position))
        self._pose_legs(seen)
        held = [
            None if borrowed else hand
            for hand, borrowed in zip((seen.left, seen.right), seen.from_body[1:], strict=True)
        ]
        for side, hand, grip in zip(SIDES, held, seen.grips, strict=True):
            self._pose_arm(side, hand, grip)
        self._shifts["Hips"] = self._axes["Hips"].conjugated() @ (self._root - self._rest["Hips"])
        pose = Pose(self._scale, {bone: self._local(bone, self._turns) for bone in self._turns}, self._shifts)
        self._pose = self._changed_over(pose, tuple(map(bool, (seen.body, *held, *seen.trackers))))
        return self._pose

    @property
    def is_changing_over(self) -> bool:
        return self._before is not None and self._changed_s < _CHANGE_OVER_S

    def bulk(self) -> list[Ball]:
        """Balls that hold the last pose and its shadow, unless it is changing over."""
        scale, places = self._scale, {"Hips": self._root}
        for bone, span in self._spans.items():
            parent = self._parents[bone]
            stretched = span + self._axes[bone] @ self._shifts[bone] if bone in self._shifts else span
            places[bone] = places[parent] + self._turns[parent] @ stretched
        balls = [(places[bone] * scale, radius * scale) for bone, radius in _BULK_M.items()]
        return [*balls, (Vector((*self._root.xy, 0.0)) * scale, _SHADOW_M * scale)]

    def _start_afresh(self) -> None:
        self._joints, self._guess, self._steps, self._pose = [], GuessedTrunk(), Steps(), None
        for limb in (*self._arms.values(), *self._legs.values()):
            limb.forget()

    def _in_rig(self, place: Vec3) -> Vector:
        return Vector(place) / self._scale

    def _local(self, bone: str, turns: dict[str, Quaternion]) -> Quaternion:
        parent, rest = self._parents.get(bone), self._axes[bone]
        return rest.conjugated() @ (turns[parent].conjugated() @ turns[bone] if parent else turns[bone]) @ rest

    def _place(self, bone: str) -> Vector:
        """Where it starts, once its parent is turned."""
        place = self._root.copy()
        while parent := self._parents.get(bone):
            place += self._turns[parent] @ self._spans[bone]
            bone = parent
        return place

    def _follow_joints(self, seen: Observation, seconds: float) -> None:
        if seen.body and self._joints:
            share = ease(0.0, 1.0, seconds, _JOINT_LAG_S)
            self._joints = [joint.lerp(goal, share) for joint, goal in zip(self._joints, seen.body, strict=True)]
        else:
            self._joints = [Vector(joint) for joint in seen.body or ()]

    def _along(self, start: str, end: str) -> Vector:
        span = self._joints[JOINT[end]] - self._joints[JOINT[start]]
        return span.normalized() if span.length_squared > 1e-8 else -UP

    def _trunk(self, seen: Observation, head: Head) -> Trunk:
        if self._joints:
            trunk = tracked_trunk(self._joints, None if seen.from_body[0] else head.angles)
            self._guess.yaw_deg, self._steps.feet = yaw_of(trunk.hips), []
            return trunk
        angles, eyes = head.angles or (self._guess.yaw_deg or 0.0, 0.0, 0.0), self._in_rig(head.position)
        neck = eyes - looking(angles) @ (self._eyes - self._rest["Head"])
        yaw = angles[0] if self._guess.yaw_deg is None else self._guess.yaw_deg
        self._steps.follow(Vector((neck.x, neck.y, 0.0)), yaw, self._seconds)
        if hips := seen.trackers[0]:
            return self._guess.step(angles, neck - self._in_rig(hips), 0.0, self._seconds)
        lean = neck - (self._steps.feet[0][0] + self._steps.feet[1][0]) / 2
        return self._guess.step(angles, Vector((*lean.xy, 1.2)), self._rest["Head"].z - neck.z, self._seconds)

    def _pose_trunk(self, trunk: Trunk, eyes: Vector) -> None:
        hips, chest, head = trunk
        between = hips, hips.slerp(chest, 0.35), hips.slerp(chest, 0.7), chest, chest.slerp(head, 0.4), head
        self._turns |= dict(zip(_SPINE, between, strict=True)) | {side + "Shoulder": chest for side in SIDES}
        self._root = Vector()
        self._root = eyes - self._place("Head") - head @ (self._eyes - self._rest["Head"])

    def _pose_legs(self, seen: Observation) -> None:
        hips, ankle_m = self._turns["Hips"], self._rest["LeftFoot"].z
        plans = []
        for number, (side, tracker) in enumerate(zip(SIDES, seen.trackers[1:], strict=True)):
            limb, socket, along = self._legs[side], self._place(side + "UpLeg"), None
            yaw = yaw_of(hips) if self._joints or tracker else self._steps.feet[number][1]
            if tracker:
                ankle = self._in_rig(tracker)
            elif self._joints:
                along = self._along("Hip" + side, "Knee" + side), self._along("Knee" + side, "Ankle" + side)
                ankle = socket + along[0] * limb.upper.length + along[1] * limb.lower.length
            else:
                ankle = self._steps.feet[number][0] + UP * ankle_m
            plans.append((side, ankle, yaw, along))
        if all(along for *_, along in plans):
            rise = clamp(ankle_m - min(ankle.z for _, ankle, *_ in plans), -_MOST_DROP_M, _MOST_RISE_M)
        else:
            rise = clamp(min(self._slack(side, ankle) for side, ankle, *_ in plans), -_MOST_DROP_M, 0.0)
        self._root.z += rise
        for side, ankle, yaw, along in plans:
            limb, lift = self._legs[side], ankle.z + rise * bool(along) - ankle_m
            if along is None or lift < -1e-4:
                span = Vector((*ankle.xy, ankle_m + max(0.0, lift))) - self._place(side + "UpLeg")
                pole = facing(yaw) @ FORWARD * 0.15 + (along[0] - along[1] if along else Vector())
                along = limb.reaching(span, pole)[:2]
            thigh, shin = limb.aim(hips, *along, self._seconds)
            flat = facing(yaw + 6.0 * SIDES[side])
            foot = flat.slerp(shin, 0.7 * smoothstep(lift / 0.25))
            self._turns |= {side + part: turn for part, turn in zip(_LEG, (thigh, shin, foot), strict=True)}

    def _slack(self, side: str, ankle: Vector) -> float:
        """How much higher the hips could be with this foot still in reach."""
        limb, span = self._legs[side], self._place(side + "UpLeg") - ankle
        return float(
            math.sqrt(max(0.0, (0.998 * (limb.upper.length + limb.lower.length)) ** 2 - span.xy.length_squared))
            - span.z
        )

    def _pose_arm(self, side: str, held: Vec3 | None, grip: Vec3 | None) -> None:
        limb, chest, sign, stretch = self._arms[side], self._turns["Spine2"], SIDES[side], 1.0
        fingers, thumb = self._hands[side]
        # OpenXR's grip points from the little finger to the thumb, with its top towards the wrist.
        hand = (
            axes(looking(grip) @ -UP, looking(grip) @ FORWARD) @ axes(fingers, thumb).conjugated()
            if held and grip
            else None
        )
        if held:
            span = self._in_rig(held) - self._place(side + "Arm")
            span -= (hand @ fingers if hand else span.normalized()) * _GRIP_M
            upper, lower, stretch = limb.reaching(span, chest @ Vector((0.45 * sign, 0.6, -0.8)), _MOST_STRETCH)
        elif self._joints:
            upper, lower = self._along("Shoulder" + side, "Elbow" + side), self._along("Elbow" + side, "Wrist" + side)
        else:
            level = facing(yaw_of(chest))
            upper, lower = (
                level @ Vector((out * sign, ahead, -1.0)).normalized() for out, ahead in ((0.2, 0.05), (0.12, -0.25))
            )
        arm, forearm = limb.aim(chest, upper, lower, self._seconds)
        if hand:
            roll = angle_about(lower, forearm @ thumb, hand @ thumb)
            forearm = Quaternion(lower, _FOREARM_SHARE * roll * smoothstep((math.pi - abs(roll)) / 0.8)) @ forearm
        self._turns |= {side + part: turn for part, turn in zip(_ARM, (arm, forearm, hand or forearm), strict=True)}
        for bone in (side + "ForeArm", side + "Hand"):
            self._shifts[bone] = self._axes[bone].conjugated() @ self._spans[bone] * (stretch - 1.0)

    def _changed_over(self, pose: Pose, sources: tuple[bool, ...]) -> Pose:
        """When a source comes or goes, the limbs glide to the new pose."""
        if sources != self._sources or self._pose is None:
            self._sources, self._before, self._changed_s = sources, self._pose, 0.0
        self._changed_s += self._seconds
        if self._before is None or not self.is_changing_over:
            return pose
        share, before = smoothstep(self._changed_s / _CHANGE_OVER_S), self._before.turns
        return pose._replace(
            turns={
                bone: turn if bone in _SPINE else before[bone].slerp(turn, share) for bone, turn in pose.turns.items()
            }
        )
