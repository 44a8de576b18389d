"""How a clip's arms answer the additive layer, found by solving the clip again under each control."""

import numpy as np

from ..cast.body import Body
from .curves import Array
from .description import SIDES, Description
from .layer import ARM_BONES, CORRECTIONS, PROBES, TRUNK_TURNS
from .performance import Performance
from .rotations import inverse, rotation_vectors
from .solve import solve
from .surface import Surface

MOMENTS_PER_S = 3
CLEARANCE_M = 0.11
DESK_CLEARANCE_M = 0.04
"""Hands at a desk are before the body already."""


def corrections(
    clip: Description, performance: Performance, body: Body, surface: Surface, scale: float
) -> tuple[Array, Array]:
    """At even moments: rotation vectors (moments, CORRECTIONS, ARM_BONES, 3) to add to the pose bones, and the
    places (moments, PLACES, 3) of the wrists."""
    count = max(16, round(clip.seconds * MOMENTS_PER_S)) + 1
    moments = np.linspace(0, len(performance.channels["root"]) - 1, count)
    # One batch: each correction in turn, and last the clip as it is.
    batch = performance.at(np.tile(moments, CORRECTIONS + 1))
    layer = np.zeros((CORRECTIONS + 1, count, len(TRUNK_TURNS)))
    layer[: 2 * len(PROBES), :, : len(PROBES)] = np.concatenate([np.diag(PROBES), -np.diag(PROBES)])[:, None]
    clearance_m = DESK_CLEARANCE_M if performance.channels["desk"].any() else CLEARANCE_M
    for side in SIDES:
        batch.channels[f"{side}.away"][-2 * count : -count] += clearance_m
    solved = solve(batch, body, surface, scale, layer.reshape(-1, len(TRUNK_TURNS)))
    turns = np.stack([solved.local_turn(bone) for bone in ARM_BONES], axis=1).reshape(-1, count, len(ARM_BONES), 3, 3)
    wrists = [solved.heads[solved.index[f"{side.title()}Hand"], -count:] for side in SIDES]
    places = np.stack(wrists, axis=1)
    return rotation_vectors(inverse(turns[-1]) @ turns[:-1]).swapaxes(0, 1), places
