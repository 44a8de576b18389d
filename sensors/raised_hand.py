"""The trigger of a participant who holds no controller: a hand kept over the head."""

from ..base.observation import Observation

_ABOVE_THE_EYES_M, _HELD_S = 0.15, 0.6


class RaisedHand:
    def __init__(self) -> None:
        self._raised_s = 0.0

    def pulling(self, seen: Observation, seconds: float) -> Observation:
        hands = [
            hand
            for hand, borrowed in zip((seen.left, seen.right), seen.from_body[1:], strict=True)
            if hand and borrowed
        ]
        is_raised = seen.head and any(hand[2] > seen.head.position[2] + _ABOVE_THE_EYES_M for hand in hands)
        self._raised_s = self._raised_s + seconds if is_raised else 0.0
        return seen._replace(right_trigger=1.0) if self._raised_s >= _HELD_S else seen
