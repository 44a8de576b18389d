"""Fits a performance to one body."""

import numpy as np

from ..cast.body import Body
from .arms import Arm
from .curves import Array
from .description import SIDES
from .desk import bow_to_pillow
from .layer import TRUNK_BONES, TRUNK_TURNS
from .legs import place_foot, place_hips, pose_leg
from .performance import Performance
from .rotations import X, Y, Z, about, bent, from_rotation_vector, inverse
from .skeleton import SIGN, PosedSkeleton
from .surface import Surface

COLLARBONE_DROP_DEG = 6.0
"""The rest pose holds its arms out, which lifts the collarbones."""
BOWING_PASSES = 3


def solve(
    performance: Performance, body: Body, surface: Surface, scale: float, layer: Array | None = None
) -> PosedSkeleton:
    """`scale` multiplies the description's metres. `layer` gives each moment's controls of the additive layer."""
    channels = performance.channels
    skeleton = PosedSkeleton(body, len(channels["root"]))
    seated = channels["seated"]
    # A seat takes most of the weight, and the hips stay on it wherever the feet go.
    weight, stance = channels["weight"] * (1.0 - 0.8 * seated[:, 1:]), channels["stance"] * (1.0 - seated[:, :1])

    # Weight on one leg: the hips go over that foot and rise on its side, and the shoulders tilt against them.
    pelvis = channels["pelvis"] + weight * (0.0, -4.5, 0.0)
    shift = channels["hips"] + stance * (-0.5, 0.4, 0.0) + weight * (0.06 + 0.25 * stance[:, :1]) * (1.0, 0.0, 0.0)
    feet = {side: place_foot(skeleton, side, channels, scale) for side in SIDES}
    # Somebody who lies is posed as if standing, and tipped over.
    tip = about(X, -surface.on_floor.tip_deg * channels["lying"][:, 0])
    place_hips(skeleton, surface, tip @ bent(pelvis), shift * scale, channels, feet)
    for side in SIDES:
        pose_leg(skeleton, side, feet[side])

    spine, chest = channels["spine"], channels["chest"] + weight * (0.0, 2.5, 0.0)
    # Backs differ too much for one keyed bend to lay every head on the desk.
    laid = channels["desk"][:, 1:]
    for _ in range(BOWING_PASSES if laid.any() else 0):
        _pose_trunk(skeleton, surface, channels, pelvis, spine, chest, None)
        spine = spine + laid * bow_to_pillow(skeleton) * (1.0, 0.0, 0.0)
    _pose_trunk(skeleton, surface, channels, pelvis, spine, chest, layer)

    for side in SIDES:
        Arm(skeleton, surface, side, scale, tip).pose(performance)
    return skeleton


def _pose_trunk(
    skeleton: PosedSkeleton,
    surface: Surface,
    channels: dict[str, Array],
    pelvis: Array,
    spine: Array,
    chest: Array,
    layer: Array | None,
) -> None:
    head = channels["head"]
    pillowed = surface.on_floor.neck_deg * channels["lying"][:, :1] * (1.0, 0.0, 0.0)
    turns = {
        "Hips": bent(pelvis),
        "Spine": bent(0.55 * pelvis + 0.6 * spine),
        "Spine1": bent(0.2 * pelvis + 0.95 * spine + 0.4 * chest),
        "Spine2": bent(spine + chest),
        "Neck": bent(0.55 * (spine + chest) + 0.45 * head + channels["neck"] * (1.0, 0.0, 0.0) + pillowed),
        "Head": bent(head + pillowed),
    }
    for side in SIDES:
        up, forward = channels[f"{side}.shoulder"].T
        swing, out, _ = channels[f"{side}.arm"].T
        up = up - COLLARBONE_DROP_DEG + 0.16 * np.maximum(np.hypot(swing, out) - 25.0, 0.0)
        collarbone = about(Z, -SIGN[side] * (forward + 0.08 * swing)) @ about(Y, -SIGN[side] * up)
        turns[f"{side.title()}Shoulder"] = turns["Spine2"] @ collarbone
    for number, bone in enumerate(TRUNK_BONES):
        parent = skeleton.parent(bone)
        turn = skeleton.turn(parent) @ inverse(turns[parent]) @ turns[bone]
        skeleton.pose(bone, turn if layer is None else turn @ from_rotation_vector(layer @ TRUNK_TURNS[:, number]))
