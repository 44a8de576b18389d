"""The dressed trunk, thighs and head as convex pieces that follow their bones: what hands rest on and stay out of."""

import numpy as np

from ..cast.body import Body
from .curves import Array
from .desk import forearm_radius
from .floor import fit_to_floor
from .rotations import UP, rotated, unit
from .seat import SEAT_FRONT_M, SEAT_HEIGHT_M
from .skeleton import PosedSkeleton

TRUNK = ("Hips", "Spine", "Spine1", "Spine2")
THIGHS = ("LeftUpLeg", "RightUpLeg")
PIECES = (*TRUNK, *THIGHS, "Head")
FACETS = 240
ROUNDING_M = 0.008
CUSHION_M = 0.012
SQUASH_M = 0.007
FLOOR_GAP_M = 0.018
CREASE_M = 0.11
"""A body gives only each vertex's strongest bone. This near their border, hips and thighs are taken to share."""
MOST_SEAT_POINTS = 800


def _all_round(count: int) -> Array:
    height = np.linspace(-1.0, 1.0, count)
    angle = np.arange(count) * np.pi * (3.0 - np.sqrt(5.0))
    ring = np.sqrt(1.0 - height**2)
    return np.stack([ring * np.cos(angle), ring * np.sin(angle), height], axis=-1)


def _cushioned(depth: Array) -> Array:
    """Contact comes on gradually, so that a hand brushing past does not jolt."""
    return np.where(depth > CUSHION_M, depth, np.maximum(depth + CUSHION_M, 0.0) ** 2 / (4.0 * CUSHION_M))


def _skinned(hips: Array, thigh: Array) -> Array:
    """(8, points): each point as (x, y, z, 1) times its weight on the hips, and again times its weight on the thigh."""
    apart = np.linalg.norm(hips[:, None] - thigh, axis=-1)
    across_border = np.concatenate([-apart.min(axis=1), apart.min(axis=0)])
    share = 0.5 + 0.5 * np.tanh(across_border / CREASE_M)
    points = np.vstack([np.vstack([hips, thigh]).T, np.ones(len(share))])
    return np.vstack([points * (1.0 - share), points * share])


class Surface:
    def __init__(self, body: Body) -> None:
        self._normals = _all_round(FACETS).astype(np.float32)
        own = {name: body.vertices[body.main_bone == body.bones.index(name)] for name in PIECES}
        # Level slices, overlapping a little, follow the waist better than each bone's own vertices do.
        trunk = np.vstack([own[name] for name in (*TRUNK, *THIGHS)])
        hip_height, shoulder_height = body.head_of("LeftUpLeg")[2], body.head_of("LeftArm")[2]
        cuts = [hip_height - 0.04, *(body.head_of(name)[2] for name in TRUNK[1:]), np.inf]
        points = own | {
            name: trunk[(trunk[:, 2] > cuts[number] - 0.025) & (trunk[:, 2] < cuts[number + 1] + 0.025)]
            for number, name in enumerate(TRUNK)
        }
        # A coarse mesh may have few vertices in a piece, or none, so each has a thin core along its bone.
        ball = _all_round(12) * 0.06 * abs(shoulder_height - hip_height)
        for name, end in zip(PIECES, (*TRUNK[1:], "Neck", "LeftLeg", "RightLeg", "Head"), strict=True):
            points[name] = np.vstack([points[name], body.head_of(name) + ball, body.head_of(end) + ball])
        self._reach = {name: np.max(each.astype(np.float32) @ self._normals.T, axis=0) for name, each in points.items()}
        self._boxes = {name: (each.min(axis=0), each.max(axis=0)) for name, each in points.items()}
        self.hip_half_width = float(points["Hips"][:, 0].max())
        seat = {name: np.vstack([own[name], body.head_of(name) + ball]) for name in ("Hips", *THIGHS)}
        seat = {name: each[:: 1 + len(each) // MOST_SEAT_POINTS] for name, each in seat.items()}
        self._sat_on = {
            name: _skinned(seat["Hips"][seat["Hips"][:, 0] * body.head_of(name)[0] >= 0.0], seat[name])
            for name in THIGHS
        }

        self.forearm_radius = forearm_radius(body)
        self.on_floor = fit_to_floor(body, np.vstack([points[name] for name in TRUNK]), points["Head"])

        middle, head = body.head_of("Spine") * (0.0, 1.0, 0.0), body.head_of("Head")
        self._axes = dict.fromkeys(TRUNK, (middle + UP * hip_height, middle + UP * shoulder_height))
        self._axes |= {name: (body.head_of(name), body.head_of(name.replace("Up", ""))) for name in THIGHS}
        self._axes["Head"] = (head, head + UP * (self._boxes["Head"][1] - head))

    def spot(self, bone: str, height: float, direction: Array) -> Array:
        """Where a ray last leaves the resting body. It starts at a share of the way from hips to shoulders, from hip
        to knee, or from the base of the head to its crown."""
        start, end = self._axes[bone]
        steps = start + (end - start) * height + np.arange(0.0, 0.4, 0.002)[:, None] * direction
        heights = steps @ self._normals.T
        pieces = TRUNK if bone in TRUNK else (bone,)
        inside = np.any([np.all(heights <= self._reach[name], axis=1) for name in pieces], axis=0)
        return np.asarray(steps[np.flatnonzero(inside).max(initial=0)])

    def depth_in_seat(self, skeleton: PosedSkeleton) -> Array:
        """At each moment, how far the hips must rise for buttocks and thighs to lie on the seat."""
        lowest = []
        for thigh, weighted in self._sat_on.items():
            moves = [(skeleton.turn(bone), skeleton.carried(bone, np.zeros(3))[..., None]) for bone in ("Hips", thigh)]
            matrices = np.concatenate([*moves[0], *moves[1]], axis=-1)
            behind, height = matrices[:, 1] @ weighted, matrices[:, 2] @ weighted
            lowest.append(np.min(height + 2.0 * np.maximum(SEAT_FRONT_M - behind, 0.0), axis=1))
        return np.asarray(SEAT_HEIGHT_M - SQUASH_M - np.min(lowest, axis=0))

    def way_out(self, skeleton: PosedSkeleton, points: Array, radii: Array) -> Array:
        """For balls at `points` (balls, moments, 3), the move that frees each moment's deepest from body and floor."""
        depths = _cushioned(radii[:, None] + FLOOR_GAP_M - points[..., 2])
        pushes = UP * depths[..., None] ** 2
        by_moment = points.swapaxes(0, 1)
        margins = radii[:, None] + 2.0 * CUSHION_M
        for name in PIECES:
            turn = skeleton.turn(name)
            at_rest = (by_moment - skeleton.heads[skeleton.index[name], :, None]) @ turn + skeleton.rest(name)
            low, high = self._boxes[name]
            within = np.abs(at_rest - (low + high) / 2.0) < (high - low) / 2.0 + margins
            moments, balls = np.nonzero(within[..., 0] & within[..., 1] & within[..., 2])
            if not len(moments):
                continue
            heights = at_rest[moments, balls].astype(np.float32) @ self._normals.T - self._reach[name]
            distance = heights.max(axis=-1)
            depth = _cushioned(radii[balls] - distance)
            caught = np.flatnonzero(depth > 0.0)
            moments, balls, depth = moments[caught], balls[caught], depth[caught]
            facing = np.exp(np.maximum((heights[caught] - distance[caught, None]) / ROUNDING_M, -30.0))
            pushes[balls, moments] += rotated(turn[moments], unit(facing @ self._normals)) * depth[:, None] ** 2
            depths[balls, moments] = np.maximum(depths[balls, moments], depth)
        return np.asarray(unit(pushes.sum(axis=0)) * depths.max(axis=0)[:, None])
