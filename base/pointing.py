"""What a display knows of how the participant points at a page. Places are in the scene as it is drawn."""

from typing import NamedTuple

from .geometry import Vec3
from .observation import TRIGGER_PULLED, Head, Observation

_TRIGGER_RELEASED = 0.25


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


class Triggers:
    def __init__(self) -> None:
        self._released: set[str] = set()

    def pulled(self, sample: Observation) -> str:
        """The hand whose trigger has just gone down. It must have been seen up first."""
        pulled = ""
        for hand, value in (("left", sample.left_trigger), ("right", sample.right_trigger)):
            if value <= _TRIGGER_RELEASED:
                self._released.add(hand)
            elif value >= TRIGGER_PULLED and hand in self._released:
                self._released.remove(hand)
                pulled = hand
        return pulled
