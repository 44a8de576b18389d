"""The meshes that make up a dog, at a size of 1. The collar hides where the fine head meets the coarser body."""

from typing import NamedTuple

import numpy as np

from ..cast.arrays import Floats, Ints, ramp, unit
from .anatomy import EYE_M, Anatomy
from .breeds import EYE
from .fields import ball, wrapped
from .skeleton import EYES_OUT_DEG, SIDES
from .weights import handed_on, rigid, skin_weights

_BODY_CELL_M, _HEAD_CELL_M = 0.0145, 0.0068
_LID_OPEN_DEG = 50.0
_COLLAR_SIDES = 28


class Piece(NamedTuple):
    kind: str
    """Says how it is painted."""
    vertices: Floats
    quads: Ints
    weights: Floats
    own: Floats
    """Each vertex in the piece's own terms, such as its place on the ball that it was shaped from."""


def pieces(anatomy: Anatomy) -> list[Piece]:
    paired = [piece for side in SIDES for piece in (*_eye(anatomy, side), _ear(anatomy, side))]
    return [*_skin(anatomy), *_mouth(anatomy), *paired, *_collar(anatomy)]


def _skin(anatomy: Anatomy) -> list[Piece]:
    joints, head = anatomy.breed.joints, anatomy.breed.head
    (_, y, z), made = joints["Head"], []
    body = (-0.19, joints["TailEnd"][1] - 0.08, -0.03), (0.19, y + 0.1, z + 0.05), _BODY_CELL_M
    face = (-0.14, y - 0.2, z - 0.2), (0.14, y + 0.22 * head, z + 0.13 * head), _HEAD_CELL_M * head
    for kind, box, way in (("body", body, -1.0), ("head", face, 1.0)):
        vertices, quads = wrapped(anatomy.whole, *box)
        quads = quads[(way * anatomy.past_collar(vertices)[quads] > 0.0).any(axis=1)]
        used, numbers = np.unique(quads, return_inverse=True)
        vertices = vertices[used]
        made.append(Piece(kind, vertices, numbers.reshape(-1, 4), skin_weights(anatomy, vertices), vertices))
    return made


def _mouth(anatomy: Anatomy) -> list[Piece]:
    longer_m = anatomy.breed.muzzle_m
    low, high = anatomy.from_head(np.array([(-0.06, 0.0, -0.08), (0.06, 0.21, 0.03)])).tolist()
    vertices, quads = wrapped(anatomy.jaw, low, high, 0.008 * anatomy.breed.head)
    drops = ramp(anatomy.in_head(vertices)[:, 1], 0.035, 0.075)
    jaw = Piece("jaw", vertices, quads, handed_on(rigid("Head", len(vertices)), "Jaw", drops), vertices)
    own, quads = ball(5)
    x, y, z = own.T
    nose = np.column_stack(
        [0.0205 * x * (1.0 + 0.3 * z), 0.179 + longer_m + 0.014 * y, 0.0095 + 0.015 * z - 0.002 * z * z]
    )
    tongue = np.column_stack([0.0175 * x * (1.0 + 0.3 * y * y), 0.124 + longer_m + 0.04 * y, -0.0225 + 0.004 * z])
    return [
        jaw,
        Piece("nose", anatomy.from_head(nose), quads, rigid("Head", len(own)), own),
        Piece(
            "tongue",
            anatomy.from_head(tongue),
            quads,
            handed_on(rigid("Jaw", len(own)), "Tongue", ramp(y, -0.1, 0.75)),
            own,
        ),
    ]


def _eye(anatomy: Anatomy, side: str) -> list[Piece]:
    """The lid is the upper half of a slightly larger ball, tipped back."""
    sign, (own, quads) = SIDES[side], ball(6)
    out, back = np.radians((-sign * EYES_OUT_DEG, _LID_OPEN_DEG))
    aimed = np.array([[np.cos(out), np.sin(out), 0.0], [-np.sin(out), np.cos(out), 0.0], [0.0, 0.0, 1.0]])
    tipped = np.array([[1.0, 0.0, 0.0], [0.0, np.cos(back), np.sin(back)], [0.0, -np.sin(back), np.cos(back)]])
    middle = np.multiply(EYE, (sign, 1.0, 1.0))
    eyeball = anatomy.from_head(middle + EYE_M * own @ aimed)
    used, numbers = np.unique(quads[(own[quads, 2] > -0.35).all(axis=1)], return_inverse=True)
    cap = own[used]
    is_rim = cap[:, 2:] < -0.01
    shell = np.where(is_rim, unit(cap * (1.0, 1.0, 0.2)) * 0.95, cap * 1.09)
    lid = anatomy.from_head(middle + EYE_M * shell @ tipped @ aimed)
    # The glint is painted where both eyes would show it, and not mirrored.
    return [
        Piece("eye", eyeball, quads, rigid(side + "Eye", len(own)), own @ _partly(aimed)),
        Piece("lid", lid, numbers.reshape(-1, 4), rigid(side + "Lid", len(cap)), cap),
    ]


def _partly(aimed: Floats) -> Floats:
    """The pupils look more nearly ahead than the sockets do."""
    return unit(0.6 * aimed + 0.4 * np.eye(3))


def _ear(anatomy: Anatomy, side: str) -> Piece:
    """A flattened ball, which leaves the skull sideways, folds over and hangs."""
    sign, (own, quads) = SIDES[side], ball(7)
    long_m, wide_m = anatomy.breed.ear_m
    thick, across, down = own[:, 0] * sign, own[:, 1], (1.0 - own[:, 2]) / 2
    run_m = down * (long_m + 0.03)
    steps = np.linspace(0.0, 0.25, 100)
    angles = np.radians(12.0 - 104.0 * ramp(steps, 0.012, 0.075))
    x, z = (np.interp(run_m, steps, np.cumsum(way(angles)) * steps[1]) for way in (np.cos, np.sin))
    angle = np.interp(run_m, steps, angles)
    width = across * wide_m / 2 * (1.0 + 0.35 * (2.0 * down - 1.0) ** 2)
    lift = (0.0065 + 0.003 * anatomy.breed.fluff) * thick - 5.0 * width**2
    x, z = 0.05 + x - np.sin(angle) * lift - 0.3 * width * ramp(down, 0.1, 0.5), 0.076 + z + np.cos(angle) * lift
    vertices = anatomy.from_head(np.column_stack([sign * x, 0.02 + width + 0.016 * down, z]))
    weights = handed_on(rigid("Head", len(own)), side + "Ear", ramp(run_m, 0.012, 0.05))
    weights = handed_on(weights, side + "EarTip", ramp(down, 0.4, 0.8))
    return Piece("ear", vertices, quads, weights, np.column_stack([thick, across, down]))


def _collar(anatomy: Anatomy) -> list[Piece]:
    axis, turns = anatomy.collar_axis, np.linspace(0.0, 2.0 * np.pi, _COLLAR_SIDES, endpoint=False)
    rays = np.outer(np.sin(turns), (1.0, 0.0, 0.0)) + np.outer(np.cos(turns), np.cross(axis, (1.0, 0.0, 0.0)))
    rings = []
    for along_m, proud_m in ((-0.017, -0.004), (-0.015, 0.006), (0.0, 0.007), (0.015, 0.006), (0.017, -0.004)):
        ring = anatomy.collar_at + axis * along_m + rays * 0.04
        for _ in range(10):
            ring = ring + rays * (proud_m - anatomy.trunk(ring))[:, None]
        rings.append(ring)
    band = np.concatenate(rings).astype(np.float32)
    numbers = np.arange(len(band)).reshape(len(rings), -1)
    beside = np.roll(numbers, -1, axis=1)
    quads = np.stack([numbers[:-1], numbers[1:], beside[1:], beside[:-1]], axis=-1).reshape(-1, 4)
    weights, throat = skin_weights(anatomy, band), _COLLAR_SIDES
    across = np.repeat(np.linspace(-1.0, 1.0, len(rings)), _COLLAR_SIDES)
    own, tag_quads = ball(3)
    tag = band[throat] + own * (0.015, 0.0035, 0.015) + (0.0, 0.01, -0.01)
    return [
        Piece("collar", band, quads, weights, np.column_stack([across, across, across])),
        Piece("tag", tag.astype(np.float32), tag_quads, np.tile(weights[throat], (len(own), 1)), own),
    ]
