"""What a display knows of how the participant points at a page. Places are in the scene as it is drawn."""

from typing import NamedTuple

from .geometry import Vec3
from .observation import Head


class Ray(NamedTuple):
    source: str
    """`left`, `right`, `head` or `mouse`."""
    origin: Vec3
    direction: Vec3


class Pointing(NamedTuple):
    view: Head | None = None
    rays: tuple[Ray, ...] = ()
    press: str = ""
    """Since the last frame, on a flat screen: `click`, a digit, `back`, or `next` and `previous` to leaf."""
    window: tuple[float, float] | None = None
    """Half the width and height that a flat screen shows, a metre from the eye. None in a headset."""
