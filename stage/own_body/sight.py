"""Whether the participant can see any of their own body."""

import math
from collections.abc import Sequence

from mathutils import Vector

from ...base.observation import Head
from .limb import FORWARD, UP
from .trunk import looking

_LOWEST = math.radians(62.0)
"""Under the line of sight. Headsets show up to about 58 degrees."""
_UPWARDS = FORWARD * math.sin(_LOWEST) + UP * math.cos(_LOWEST)
"""At a right angle to the lower edge of the view."""

Ball = tuple[Vector, float]
"""A place and a radius."""


def is_in_sight(balls: Sequence[Ball], view: Head) -> bool:
    """It errs towards yes: only the lower edge of the view counts."""
    if view.angles is None:
        return True
    upwards = looking(view.angles) @ _UPWARDS
    edge = upwards.dot(view.position)
    return any(upwards.dot(place) + radius > edge for place, radius in balls)
