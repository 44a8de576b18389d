"""One of a seated crowd: where they sit, and how they look."""

from typing import NamedTuple

from .geometry import Vec3

TOPS, TROUSERS, HAIRS = 4, 2, 3
"""How many colours each cast member has of these, in each outfit."""
FACE_HEIGHT_M = 1.15


class Listener(NamedTuple):
    name: str
    place: Vec3
    yaw_deg: float
    member: str
    outfit: str
    colours: tuple[int, int, int]
    """Of top, trousers and hair."""
    mirrored: bool
    """Left-handed, in effect: every clip plays on the other side."""
    scale: float
