"""What a headset and two controllers can show of a posture. Pockets they cannot.

Nothing tells where the trunk faces, and a speaker's head often does not. So a rule goes by distances and heights, and
where it needs a front and a back, the head and the order of the hands must agree.
"""

import math

from ...base.geometry import Vec3, clamp, turned
from ...base.joints import EYES_AHEAD_M
from ...base.observation import Head
from ...base.postures import NONE
from .simulated import EYE_HEIGHT_M

# Metres from the middle of the head, for someone of EYE_HEIGHT_M.
_PUT_DOWN_M = 1.35
_AT_HEAD_M, _OVER_CHIN_M, _BEFORE_FACE_M = 0.27, -0.1, 0.16
_OPEN_M, _SPREAD_M, _OPEN_HEIGHTS = 0.52, 0.8, (-0.7, 0.2)
_CHEST_HEIGHTS, _NEAR_CHEST_M, _CROSSED_M = (-0.62, -0.22), 0.42, 0.07
_BACK_HEIGHTS, _BEHIND_M, _TOGETHER_M = (-1.0, -0.45), 0.1, 0.36
_SIZES = (0.65, 1.25)
_OPEN = ((NONE, "right_arm_open"), ("left_arm_open", "both_arms_open"))


def posture_of_hands(head: Head, left: Vec3, right: Vec3) -> str | None:
    """None if a controller is out of anyone's reach."""
    size = clamp(head.position[2] / EYE_HEIGHT_M, *_SIZES)
    hands = left, right = _from_head(left, head, size), _from_head(right, head, size)
    distances = [math.hypot(*hand) for hand in hands]
    if not all(distance < _PUT_DOWN_M for distance in distances):
        return None
    for distance, hand, side in sorted(zip(distances, hands, ("left", "right"), strict=True)):
        if distance < _AT_HEAD_M and hand[2] > _OVER_CHIN_M and not (head.angles and hand[1] > _BEFORE_FACE_M):
            return f"scratch_head_{side}"
    apart = math.dist(left[:2], right[:2])
    outs = [math.hypot(*hand[:2]) * _within(_OPEN_HEIGHTS, hand) for hand in hands]
    least = _SPREAD_M / 2 if apart > _SPREAD_M and min(outs) > _SPREAD_M / 2 else _OPEN_M
    if max(outs) > least:
        return _OPEN[outs[0] > least][outs[1] > least]
    return _closed_posture(left, right, apart) if head.angles else NONE


def _closed_posture(left: Vec3, right: Vec3, apart: float) -> str:
    aside, ahead, order = (left[0] + right[0]) / 2, (left[1] + right[1]) / 2, right[0] - left[0]
    # Seen from the head, hands held ahead have the left one on the left, however the head is turned.
    swapped = (left[0] * right[1] - left[1] * right[0]) / max(math.hypot(aside, ahead), 1e-6)
    is_near = max(math.hypot(*left[:2]), math.hypot(*right[:2])) < _NEAR_CHEST_M
    if _within(_CHEST_HEIGHTS, left, right) and is_near and swapped > _CROSSED_M and ahead > 0.3 * abs(aside):
        return "arms_crossed"
    is_behind = -ahead > max(0.6 * abs(aside), 0.0) and math.hypot(aside, ahead) > _BEHIND_M
    if _within(_BACK_HEIGHTS, left, right) and is_behind and apart < _TOGETHER_M and min(order, swapped) > -0.04:
        return "hands_behind_back"
    return NONE


def _from_head(hand: Vec3, head: Head, size: float) -> Vec3:
    x, y, z = ((hand[axis] - head.position[axis]) / size for axis in range(3))
    if head.angles is None:
        return x, y, z
    right, ahead = turned(x, y, -head.angles[0])
    return right, ahead + EYES_AHEAD_M, z


def _within(heights: tuple[float, float], *hands: Vec3) -> bool:
    return all(heights[0] < hand[2] < heights[1] for hand in hands)
