"""The mouse as a right hand and its trigger, for a scene in which things are held, thrown and stroked."""

from ..base.geometry import Vec3, direction, pitch_towards, yaw_towards
from ..base.observation import Observation
from ..base.pointing import Ray
from ..base.surroundings import Surroundings

_ARM_M = 0.6
_CARRIED_RIGHT_DEG, _CARRIED_BELOW_DEG, _LOWEST_DEG = 20.0, 14.0, -58.0
"""In view, and clear of the middle."""
_THROW_S = 0.12
_SETTLES_S = 0.25
"""After a click, the hand's way back from the thing must not count towards the throw."""
_SLOWEST_M_S, _FASTEST_M_S, _LOFT_DEG = 2.6, 7.0, 30.0


class MouseHand:
    """While the button is down the hand is under the pointer. Letting go of a thing throws it that way."""

    def __init__(self) -> None:
        self.is_down = self._was_pressed = False
        self._had_trigger = False
        self._carried_s = self._thrown_s = 0.0

    def press(self, *, is_down: bool) -> None:
        self.is_down = is_down
        self._was_pressed |= is_down

    def added_to(self, seen: Observation, ray: Ray | None, around: Surroundings, seconds: float) -> Observation:
        if ray is None or seen.head is None or seen.head.angles is None:
            return seen
        eyes = seen.head.position
        is_down, self._was_pressed = self.is_down or self._was_pressed, False
        if around.right_hand_is_full:
            yaw, pitch, _ = seen.head.angles
            hand = _from(
                eyes, direction(yaw - _CARRIED_RIGHT_DEG, max(pitch - _CARRIED_BELOW_DEG, _LOWEST_DEG)), _ARM_M
            )
            self._carried_s += seconds
            if not is_down and self._carried_s > _SETTLES_S:
                hand = self._throw(hand, ray, seconds)
            self._had_trigger = False
            return seen._replace(right=hand, right_trigger=float(self._thrown_s < _THROW_S))
        self._carried_s = self._thrown_s = 0.0
        was_down, self._had_trigger = self._had_trigger, is_down
        if is_down or was_down:
            return seen._replace(right=_from(eyes, ray.direction, _ARM_M), right_trigger=float(is_down))
        return seen._replace(right=around.touched_along(eyes, ray.direction) or seen.right)

    def _throw(self, hand: Vec3, ray: Ray, seconds: float) -> Vec3:
        """The higher the pointer, the harder."""
        pitch = pitch_towards(*ray.direction)
        speed = _SLOWEST_M_S + (_FASTEST_M_S - _SLOWEST_M_S) * min(1.0, max(0.0, 1.0 + pitch / 35.0))
        self._thrown_s += seconds
        return _from(hand, direction(yaw_towards(*ray.direction[:2]), _LOFT_DEG), speed * self._thrown_s)


def _from(start: Vec3, ahead: Vec3, metres: float) -> Vec3:
    return start[0] + ahead[0] * metres, start[1] + ahead[1] * metres, start[2] + ahead[2] * metres
