"""An arm swings freely by its keyed angles, or reaches a touch. It stays outside the body, and above any desk."""

from typing import Any

import numpy as np

from . import desk
from .curves import Array
from .description import library
from .hands import Hand
from .performance import Performance
from .rotations import (
    FORWARD,
    UP,
    X,
    Y,
    Z,
    about,
    across,
    cross,
    dot,
    frame,
    from_rotation_vector,
    inverse,
    length,
    middle_joint,
    rotated,
    unit,
)
from .skeleton import SIGN, PosedSkeleton, outwards
from .surface import Surface

WRIST_LOW, WRIST_HIGH = (-110.0, -65.0, -38.0), (95.0, 65.0, 25.0)
"""Degrees of palm turn, flex and bend towards the thumb that a wrist can do."""
FOREARM_TWIST_SHARE = 0.6
"""The skeleton has no twist bones, so elbow and wrist share the palm's turn and neither pinches."""
HALF_PALM_M = 0.018
RADII_M = np.array((0.012, 0.0, 0.002, 0.002, 0.002, 0.016, 0.022))
"""How far the hand's outline, the wrist and the forearm stay from the clothes."""
ELBOW_RADII_M = np.array((0.022, 0.026))
"""The same for the elbow and the middle of the forearm, which get clear by swinging the elbow out."""
HANG_GAP_M = 0.02
"""Wide hips hold a hanging arm further out."""
STRAIGHTEST = 0.997
CLEARING_PASSES = 4
LEAST_REST_BEND = 0.3
"""Radians. An elbow that is straighter than this at rest does not show its hinge, and is taken to bend forwards."""


class Arm:
    def __init__(self, skeleton: PosedSkeleton, surface: Surface, side: str, scale: float, tip: Array) -> None:
        """`tip` turns an upright body to one that falls or lies, and with it the way that a free arm hangs."""
        self._tip = tip
        self._skeleton, self._surface, self._side, self._scale = skeleton, surface, side, scale
        self._hand = Hand(skeleton, side)
        self._name = side.title()
        shoulder, elbow, wrist = (skeleton.rest(f"{self._name}{part}") for part in ("Arm", "ForeArm", "Hand"))
        self._rest_upper, self._rest_lower = elbow - shoulder, wrist - elbow
        self._lengths = length(self._rest_upper).item(), length(self._rest_lower).item()
        self._shoulder = skeleton.joint(f"{self._name}Arm")

    def pose(self, performance: Performance) -> None:
        own = {name.partition(".")[2]: curve for name, curve in performance.channels.items() if self._side in name}
        touches, at_desk = performance.touches[self._side], performance.channels["desk"][:, :1]
        free = 1.0 - sum(touches.values(), np.zeros_like(own["elbow"]))
        keyed_angles = np.concatenate([own["palm"], own["wrist"]], axis=-1)
        wrist, pole = self._swing(own["arm"], own["elbow"][:, 0])
        wrist, pole, angles = wrist * free, pole * free, keyed_angles * free
        for name, weight in touches.items():
            there, its_pole, its_angles = self._reach(library("touches")[name], own["slide"], at_desk)
            wrist, pole, angles = wrist + there * weight, pole + its_pole * weight, angles + its_angles * weight
        # On the way to or from a touch the hand arcs away from the body.
        travelling = 1.0 - free**2 - sum(weight**2 for weight in touches.values())
        away = across(wrist - self._skeleton.joint("Spine"), self._tip[..., Z])
        wrist = wrist + away * (0.08 * travelling + own["away"])
        wrist = self._within_reach(wrist)
        fingers = self._hand.finger_turns(own["fingers"])
        outline = self._hand.outline(fingers)
        for _ in range(CLEARING_PASSES):
            wrist, pole = self._clear(wrist, pole, angles, outline, free)
            if at_desk.any():
                wrist, pole = self._clear_of_desk(wrist, pole, angles, outline, at_desk)
        self._set_bones(wrist, pole, angles)
        for bone, turn in fingers.items():
            self._skeleton.pose(bone, self._skeleton.turn(self._hand.bone) @ turn)

    def _within_reach(self, wrist: Array) -> Array:
        span = wrist - self._shoulder
        return np.asarray(self._shoulder + unit(span) * np.minimum(length(span), STRAIGHTEST * sum(self._lengths)))

    def _swing(self, arm: Array, elbow: Array) -> tuple[Array, Array]:
        """The wrist and the elbow's direction. A free arm hangs by gravity, and turns with the chest."""
        chest = inverse(self._tip) @ self._skeleton.turn("Spine2")
        heading = self._tip @ about(Z, np.degrees(np.arctan2(chest[:, 1, 0], chest[:, 0, 0])))
        sign = SIGN[self._side]
        overhang = self._surface.hip_half_width + HANG_GAP_M - abs(self._skeleton.rest(f"{self._name}Arm")[0])
        out = arm[:, 1] + np.degrees(overhang / sum(self._lengths)) * np.cos(np.radians(elbow / 2.0)) ** 4
        upper = heading @ about(X, -arm[:, 0]) @ about(Y, -sign * out) @ about(Z, sign * arm[:, 2])
        lower = upper @ about(X, -elbow)
        wrist = self._shoulder - upper[..., Z] * self._lengths[0] - lower[..., Z] * self._lengths[1]
        return wrist, (upper @ about(X, -elbow / 2.0))[..., Y]

    def _reach(self, touch: dict[str, Any], slide: Array, at_desk: Array) -> tuple[Array, Array, Array]:
        """The wrist, the elbow's direction and the wrist's angles that put the middle of the palm on `touch`."""
        side = self._side
        spot, turn = self._spot(touch, outwards(side, slide + touch.get("offset", 0.0)) * self._scale)
        along, palm, pole = (rotated(turn, unit(outwards(side, touch[name]))) for name in ("fingers", "palm", "elbow"))
        palm = across(palm, along)
        wrist = spot - palm * HALF_PALM_M - along * self._hand.palm_length * 0.7
        if at_desk.any():
            pole = self._elbow_on_desk(self._within_reach(wrist), pole, at_desk)
        forearm = self._forearm_axes(wrist, pole)[1]
        # Undoes _hand_turn, in the forearm's axes mirrored to the left side.
        along, palm = (rotated(inverse(forearm), each) * (SIGN[side], 1.0, 1.0) for each in (along, palm))
        turn, flex = np.arctan2(-palm[:, 1], -palm[:, 0]), np.arcsin(palm[:, 2])
        bend = np.arctan2(-cross(along, palm)[:, 2], -along[:, 2])
        return wrist, pole, np.clip(np.degrees(np.stack([turn, flex, bend], axis=-1)), WRIST_LOW, WRIST_HIGH)

    def _spot(self, touch: dict[str, Any], shift: Array) -> tuple[Array, Array]:
        """Where a touch is, and how far what it follows has turned."""
        if (bone := touch["follows"]) == "Desk":
            return desk.NEAR_EDGE + shift, np.tile(np.eye(3), (len(shift), 1, 1))
        bone = self._name + bone if bone == "UpLeg" else bone
        bearing = np.radians(touch["around"])
        direction = outwards(self._side, np.array((np.sin(bearing), np.cos(bearing), 0)))
        spot = self._surface.spot(bone, touch["height"], direction)
        return self._skeleton.carried(bone, spot + shift), self._skeleton.turn(bone)

    def _forearm_axes(self, wrist: Array, pole: Array) -> tuple[Array, Array]:
        """The elbow, and axes that match the rig's when the forearm hangs down, ready to bend forwards."""
        elbow = middle_joint(self._shoulder, wrist, pole, *self._lengths)
        back, hinge = unit(elbow - wrist), unit(cross(wrist - self._shoulder, pole))
        return elbow, np.stack([hinge, cross(back, hinge), back], axis=-1)

    def _hand_turn(self, forearm: Array, angles: Array) -> Array:
        sign = SIGN[self._side]
        hand = forearm @ about(Z, sign * angles[:, 0]) @ about(Y, sign * angles[:, 1]) @ about(X, -angles[:, 2])
        return frame(-hand[..., Z], -sign * hand[..., X]) @ inverse(frame(self._hand.along, self._hand.palm))

    def _clear(self, wrist: Array, pole: Array, angles: Array, outline: Array, free: Array) -> tuple[Array, Array]:
        elbow, forearm = self._forearm_axes(wrist, pole)
        hand = wrist + rotated(self._hand_turn(forearm, angles), outline)
        balls = np.concatenate([hand, [wrist, 0.75 * wrist + 0.25 * elbow]])
        span = wrist + self._surface.way_out(self._skeleton, balls, RADII_M) - self._shoulder
        # A free arm swings out of the way; it does not bend.
        span = span + (unit(span) * length(wrist - self._shoulder) - span) * free
        nudge = self._surface.way_out(self._skeleton, np.array([elbow, (elbow + wrist) / 2.0]), ELBOW_RADII_M)
        axis = unit(span)
        crook = elbow - self._shoulder - axis * dot(elbow - self._shoulder, axis)
        pole = unit(across(pole, axis) * np.maximum(length(crook), 0.12) + nudge)
        return self._within_reach(self._shoulder + span), pole

    def _clear_of_desk(
        self, wrist: Array, pole: Array, angles: Array, outline: Array, at_desk: Array
    ) -> tuple[Array, Array]:
        hand = wrist + rotated(self._hand_turn(self._forearm_axes(wrist, pole)[1], angles), outline)
        wrist = self._within_reach(wrist + UP * desk.hand_depth(hand, wrist, self._surface.forearm_radius) * at_desk)
        return wrist, self._elbow_on_desk(wrist, pole, at_desk)

    def _elbow_on_desk(self, wrist: Array, pole: Array, at_desk: Array) -> Array:
        elbow = self._forearm_axes(wrist, pole)[0]
        swing = desk.elbow_swing(self._shoulder, elbow, wrist, SIGN[self._side], self._surface.forearm_radius)
        return rotated(from_rotation_vector(swing * at_desk), pole)

    def _set_bones(self, wrist: Array, pole: Array, angles: Array) -> None:
        skeleton, hand = self._skeleton, self._hand
        elbow, forearm = self._forearm_axes(wrist, pole)
        hinge, rest_hinge = forearm[..., X], cross(unit(self._rest_lower), unit(self._rest_upper))
        if length(rest_hinge).item() < LEAST_REST_BEND:
            rest_hinge = cross(FORWARD, self._rest_upper)
        upper = frame(elbow - self._shoulder, hinge) @ inverse(frame(self._rest_upper, rest_hinge))
        skeleton.pose(f"{self._name}Arm", upper)
        at_rest = inverse(frame(-self._rest_lower, rest_hinge))
        _, rest_x, rest_y = at_rest @ hand.palm * -SIGN[self._side]
        twist = SIGN[self._side] * angles[:, 0] - np.degrees(np.arctan2(rest_y, rest_x))
        twisted = forearm @ about(Z, twist * FOREARM_TWIST_SHARE)
        skeleton.pose(f"{self._name}ForeArm", twisted @ frame(UP, np.eye(3)[X]) @ at_rest)
        skeleton.pose(hand.bone, self._hand_turn(forearm, angles))
