"""Feet go where they are keyed, on the ground that passes under a travelling clip; hips and knees make it so."""

from typing import NamedTuple

import numpy as np

from .curves import Array
from .rotations import FORWARD, X, Z, about, cross, frame, inverse, length, middle_joint, rotated, unit
from .seat import SEAT_FRONT_M, SEAT_HEIGHT_M
from .skeleton import SIGN, PosedSkeleton, outwards
from .surface import Surface

BALL_OUT_M = 0.115
"""From the middle to the ball of each foot, in the standing stance."""
ANKLE_BEHIND_HIP_M = 0.035
TOE_OUT_DEG = 9.0
STRAIGHTEST = 0.9985
"""A knee stops about 6 degrees short of straight, where it would snap."""
SOFTNESS_M = 0.003
LEAST_PERCH_M = 0.07
"""However short the thighs, the hip joints come this far over the seat."""
USUAL_LEG_M = 0.84
"""From hip to ankle, for a person of 1.75 m."""


class Foot(NamedTuple):
    ankle: Array
    turn: Array
    toe_turn: Array
    knee_direction: Array


def place_foot(skeleton: PosedSkeleton, side: str, channels: dict[str, Array], scale: float) -> Foot:
    name, sign = side.title(), SIGN[side]
    ankle, ball = skeleton.rest(f"{name}Foot"), skeleton.rest(f"{name}ToeBase")
    straighten = about(Z, -_rest_yaw(skeleton, name))
    vertices = skeleton.body.vertices
    low = vertices[(vertices[:, 2] < 0.02) & (sign * vertices[:, 0] > 0.0)]
    # A coarse mesh may have no vertex there, so the sole is never shorter than the bones.
    sole = (np.vstack([low, ankle, ball + 0.02 * FORWARD]) - ball) @ straighten.T
    heel_point = np.array((0.0, sole[:, 1].max() - 0.008, -ball[2]))

    out, forward, toe_out = (channels[f"{side}.foot"] + channels["stance"] * (side == "right")).T
    root_right, root_forward, root_yaw = channels["root"].T
    lift, heel = channels[f"{side}.lift"][:, 0] * scale, channels[f"{side}.heel"][:, 0]
    ball_y = skeleton.rest(f"{name}UpLeg")[1] + ANKLE_BEHIND_HIP_M * scale + (ball - ankle)[1]
    around, tipped = channels[f"{side}.around"][:, 0], channels["lying"][:, 0]
    # Legs that lie along the floor go by their own length, so that they are as straight on every body.
    forward = forward * (1.0 + tipped * (sum(_bone_lengths(skeleton, name)) / (USUAL_LEG_M * scale) - 1.0))
    keyed = np.stack([sign * (BALL_OUT_M + out) * scale, ball_y - forward * scale, ball[2] + lift], axis=-1)
    travelled = np.stack([-root_right, -root_forward, np.zeros_like(lift)], axis=-1) * scale
    place = rotated(about(Z, -root_yaw), rotated(about(Z, around), keyed) - travelled)
    yaw = sign * (TOE_OUT_DEG + toe_out) + around - root_yaw
    heading, pitch = about(Z, yaw), about(X, heel)
    pivot = heel_point * (heel < 0.0)[:, None]
    # The toes stay flat on the ground, and straighten as far as the foot's height lets them.
    toe_room = np.degrees(np.arcsin(np.clip(lift / -sole[:, 1].min(), 0.0, 1.0)))
    knee_yaw = 0.8 * yaw + sign * channels[f"{side}.knee"][:, 0]
    return Foot(
        ankle=place + rotated(heading, pivot + rotated(pitch, straighten @ (ankle - ball) - pivot)),
        turn=heading @ pitch @ straighten,
        toe_turn=heading @ about(X, np.minimum(heel, 0.8 * toe_room)) @ straighten,
        knee_direction=rotated(about(X, -70.0 * tipped) @ about(Z, knee_yaw), FORWARD),
    )


def place_hips(
    skeleton: PosedSkeleton,
    surface: Surface,
    turn: Array,
    shift: Array,
    channels: dict[str, Array],
    feet: dict[str, Foot],
) -> None:
    """Stands the hips at full height plus `shift` (left, forwards, up), and lower wherever a leg would not reach.
    The channels `seated`, `kneeling` and `lying` take them from there to the seat or the floor."""
    seated, kneeling, lying = (channels[name] for name in ("seated", "kneeling", "lying"))
    sockets = {side: skeleton.rest(f"{side.title()}UpLeg") for side in feet}
    middle = (sockets["left"] + sockets["right"]) / 2.0
    reach = sum(_bone_lengths(skeleton, "Left")) * STRAIGHTEST
    place = np.array((0.0, middle[1], skeleton.rest("LeftFoot")[2] + reach)) + outwards("left", shift)
    if seated.any():
        thigh = _bone_lengths(skeleton, "Left")[0]
        behind = min(max(thigh, SEAT_FRONT_M + LEAST_PERCH_M - middle[1]), 0.7 * reach)
        on_seat = place + np.array((0.0, behind, 0.0))
        on_seat[:, 2] = SEAT_HEIGHT_M + 0.25 * thigh
        for _ in range(2):
            skeleton.pose("Hips", turn, on_seat + rotated(turn, skeleton.rest("Hips") - middle))
            for side, foot in feet.items():
                pose_leg(skeleton, side, foot)
            on_seat[:, 2] += surface.depth_in_seat(skeleton)
        place[:, 1:] += (on_seat - place)[:, 1:] * seated
    if kneeling.any():
        place[:, 1:] += (_on_knees(skeleton, surface, feet["right"], kneeling[:, 1]) - place[:, 1:]) * kneeling[:, :1]
    place[:, 1:] += ((0.0, surface.on_floor.hip_height) - place[:, 1:]) * lying[:, 1:]
    heights = [place[:, 2]]
    for side, foot in feet.items():
        span = place + rotated(turn, sockets[side] - middle) - foot.ankle
        upright = np.sqrt(np.maximum(reach**2 - span[:, 0] ** 2 - span[:, 1] ** 2, 0.0))
        heights.append(place[:, 2] + upright - span[:, 2])
    place[:, 2] = -SOFTNESS_M * np.logaddexp.reduce(-np.array(heights) / SOFTNESS_M, axis=0)
    skeleton.pose("Hips", turn, place + rotated(turn, skeleton.rest("Hips") - middle))


def _on_knees(skeleton: PosedSkeleton, surface: Surface, foot: Foot, back_deg: Array) -> Array:
    """Y and Z of the hips, with the right knee on the floor and its thigh leaning back by this much."""
    thigh, shin = _bone_lengths(skeleton, "Right")
    height = surface.on_floor.knee_height
    knee = foot.ankle[:, 1] - np.sqrt(np.maximum(shin**2 - (foot.ankle[:, 2] - height) ** 2, 0.0))
    lean = np.radians(back_deg)
    return np.column_stack([knee + thigh * np.sin(lean), height + thigh * np.cos(lean)])


def pose_leg(skeleton: PosedSkeleton, side: str, foot: Foot) -> None:
    name = side.title()
    socket = skeleton.joint(f"{name}UpLeg")
    hinge = unit(cross(foot.ankle - socket, foot.knee_direction))
    knee = middle_joint(socket, foot.ankle, foot.knee_direction, *_bone_lengths(skeleton, name))
    rest = [skeleton.rest(f"{name}{part}") for part in ("UpLeg", "Leg", "Foot")]
    rest_hinge = cross(rest[2] - rest[0], about(Z, 0.8 * _rest_yaw(skeleton, name)) @ FORWARD)
    skeleton.pose(f"{name}UpLeg", frame(knee - socket, hinge) @ inverse(frame(rest[1] - rest[0], rest_hinge)))
    skeleton.pose(f"{name}Leg", frame(foot.ankle - knee, hinge) @ inverse(frame(rest[2] - rest[1], rest_hinge)))
    skeleton.pose(f"{name}Foot", foot.turn)
    skeleton.pose(f"{name}ToeBase", foot.toe_turn)


def _rest_yaw(skeleton: PosedSkeleton, name: str) -> float:
    along = skeleton.rest(f"{name}ToeBase") - skeleton.rest(f"{name}Foot")
    return float(np.degrees(np.arctan2(along[0], -along[1])))


def _bone_lengths(skeleton: PosedSkeleton, name: str) -> tuple[float, float]:
    socket, knee, ankle = (skeleton.rest(f"{name}{part}") for part in ("UpLeg", "Leg", "Foot"))
    return length(knee - socket).item(), length(ankle - knee).item()
