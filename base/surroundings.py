"""What a display asks of a scene in which the participant handles things and goes from place to place."""

from typing import Protocol

from .geometry import Vec3


class Surroundings(Protocol):
    def may_walk_to(self, x: float, y: float) -> bool:
        """By keys."""

    def may_teleport_to(self, x: float, y: float) -> bool: ...

    @property
    def offers_teleports(self) -> bool: ...

    @property
    def right_hand_is_full(self) -> bool: ...

    def touched_along(self, origin: Vec3, ahead: Vec3) -> Vec3 | None:
        """Where a hand that follows this ray would stroke something."""
