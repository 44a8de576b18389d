"""How a body of any build rests on the floor, on its knees or on its back."""

from typing import NamedTuple

import numpy as np

from ..cast.body import Body
from .curves import Array

SQUASH_M = 0.005
HAIR_M = 0.008
KNEE_SHARE = 0.115
"""Of the thigh's length: the height of a knee that is knelt on. Skinning flattens it, whatever its girth at rest."""


class OnFloor(NamedTuple):
    knee_height: float
    hip_height: float
    """Of somebody who lies."""
    tip_deg: float
    """How far they are tipped back, so that buttocks and shoulder blades both touch."""
    neck_deg: float
    """How far the neck then bends forwards, so that the head does too."""


def fit_to_floor(body: Body, trunk: Array, head: Array) -> OnFloor:
    """`trunk` and `head` are their points at rest."""
    socket, knee, neck = (body.head_of(name) for name in ("LeftUpLeg", "LeftLeg", "Neck"))
    upper = trunk[:, 2] > (socket[2] + neck[2]) / 2.0
    buttock, blade = (part[part[:, 1].argmax()] for part in (trunk[~upper], trunk[upper]))
    slope = np.clip(np.arctan2(blade[1] - buttock[1], blade[2] - buttock[2]), -0.15, 0.15)
    down = np.array((0.0, np.cos(slope), -np.sin(slope)))
    hip_height = float(np.max((trunk - socket) @ down)) - SQUASH_M
    skull = head[np.argmax(head @ down)]
    sunk = (skull - socket) @ down + HAIR_M - hip_height
    return OnFloor(
        knee_height=KNEE_SHARE * float(np.linalg.norm(knee - socket)),
        hip_height=hip_height,
        tip_deg=90.0 - float(np.degrees(slope)),
        neck_deg=float(np.clip(np.degrees(np.arctan2(sunk, skull[2] - neck[2])), -25.0, 25.0)),
    )
