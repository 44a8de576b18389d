"""A phone, a pad and a pen, as boxes in the resting hands."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

import numpy as np

from ...base.geometry import Vec3
from ...cast.arrays import Floats
from ...cast.body import Body
from ...clips.hands import Hand
from ...clips.skeleton import PosedSkeleton
from .figures import PROPS

BOX_QUADS = np.array(((0, 1, 3, 2), (4, 6, 7, 5), (0, 4, 5, 1), (2, 3, 7, 6), (0, 2, 6, 4), (1, 5, 7, 3)))
_CORNERS = np.array(list(product((-0.5, 0.5), repeat=3)))


class _Box(NamedTuple):
    prop: int
    colour: int
    middle: Vec3
    """From the middle of the palm: along the fingers, towards the thumb, and out of the palm."""
    size: Vec3


_BOXES = (
    _Box(0, 0, (0.065, 0.012, 0.045), (0.16, 0.08, 0.01)),
    _Box(0, 1, (0.065, 0.012, 0.048), (0.148, 0.072, 0.007)),
    _Box(1, 3, (0.03, 0.02, 0.04), (0.18, 0.235, 0.008)),
    _Box(1, 2, (0.03, 0.02, 0.048), (0.172, 0.227, 0.008)),
    _Box(2, 4, (0.045, 0.035, 0.015), (0.009, 0.009, 0.14)),
)


def grips(body: Body) -> Floats:
    hands = [_hand(body, bone) for _, bone in PROPS]
    return np.array([body.head_of(hand.bone) + 0.7 * hand.palm_length * hand.along for hand in hands])


def boxes(body: Body) -> Iterator[tuple[int, int, Floats]]:
    """The prop, the colour and the eight corners of each."""
    for prop, colour, middle, size in _BOXES:
        hand = _hand(body, PROPS[prop][1])
        axes = np.array((hand.along, hand.thumbwards, hand.palm))
        yield prop, colour, grips(body)[prop] + (middle + _CORNERS * size * np.sign(np.linalg.det(axes))) @ axes


def _hand(body: Body, bone: str) -> Hand:
    return Hand(PosedSkeleton(body, 1), bone.removesuffix("Hand").lower())
