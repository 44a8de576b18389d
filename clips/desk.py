"""The desk's top, as something that hands and elbows rest on and stay out of. In a rig's axes."""

import numpy as np

from ..cast.body import Body
from .curves import Array
from .rotations import UP, Y, Z, across, cross, dot, length, unit
from .seat import DESK_EDGE_M, DESK_HEIGHT_M
from .skeleton import PosedSkeleton

NEAR_EDGE = np.array((0.0, DESK_EDGE_M, DESK_HEIGHT_M))
"""The middle of it, from which a touch on the desk is measured."""
HAND_RADII_M = (0.014, 0.003, 0.0, 0.0, 0.0)
"""How far above the top the middle knuckle, the thumb and three fingertips stay."""
WRIST_SHARE = 0.8
"""Of the forearm's radius."""
PILLOW_M = 0.045
"""How far above the top a head lies on the forearms."""
BOW_DEG_PER_M = 130.0
"""About how far the spine bends to lower a bowed head."""
STEEPEST = 0.4
"""The sine of how far above level an elbow may swing, however low its shoulder is."""


def _fall(points: Array) -> Array:
    """The top is taken to slope away behind its edge, so that a hand on its way there rises smoothly over it."""
    return np.asarray(2.0 * np.maximum(points[..., Y:Z] - DESK_EDGE_M - 0.02, 0.0))


def forearm_radius(body: Body) -> float:
    """With its sleeve."""
    elbow, wrist = body.head_of("LeftForeArm"), body.head_of("LeftHand")
    points = body.vertices[body.main_bone == body.bones.index("LeftForeArm")] - elbow
    return float(np.percentile(length(cross(points, unit(wrist - elbow))), 70)) if len(points) else 0.035


def bow_to_pillow(skeleton: PosedSkeleton) -> Array:
    """Degrees more of the spine's bend that would lay the head on the forearms."""
    body = skeleton.body
    head = np.vstack([body.vertices[body.main_bone == body.bones.index("Head")][::12], body.head_of("Head")])
    lowest = skeleton.carried("Head", head[:, None])[..., Z:].min(axis=0)
    return np.asarray((lowest - DESK_HEIGHT_M - PILLOW_M) * BOW_DEG_PER_M)


def hand_depth(outline: Array, wrist: Array, forearm_m: float) -> Array:
    """How far the hand must rise at each moment. `outline` is that of `Hand`, in its place."""
    balls = np.concatenate([outline, [wrist]])
    radii = np.array((*HAND_RADII_M, WRIST_SHARE * forearm_m))
    depths = DESK_HEIGHT_M + radii[:, None, None] - _fall(balls) - balls[..., Z:]
    return np.asarray(np.maximum(depths.max(axis=0), 0.0))


def elbow_swing(shoulder: Array, elbow: Array, wrist: Array, sign: float, forearm_m: float) -> Array:
    """The rotation vector, about the line from shoulder to wrist, that swings a low elbow out and on to the top."""
    axis = unit(wrist - shoulder)
    centre = shoulder + axis * dot(elbow - shoulder, axis)
    upwards = across(UP, axis)
    outwards = sign * cross(upwards, axis)
    # Behind the edge an elbow may hang lower, but hardly at all while its forearm lies across the edge.
    lowest = DESK_HEIGHT_M + forearm_m - 0.1 * _fall(elbow) - np.minimum(_fall(elbow), _fall(wrist))
    rise = (lowest - centre[..., Z:]) / np.maximum(length(elbow - centre) * upwards[..., Z:], 1e-6)
    needed = np.arccos(-np.clip(rise, -1.0, STEEPEST))
    swung = np.arctan2(dot(elbow - centre, outwards), -dot(elbow - centre, upwards))
    return np.asarray(sign * axis * np.maximum(needed - np.maximum(swung, 0.0), 0.0))
