"""A speaker's posture from tick to tick, from the best input that there is."""

import numpy as np

from ...base.joints import Joints
from ...base.observation import TICK_HZ, Observation
from ...base.postures import POSTURES
from .controllers import posture_of_hands
from .model import UNSEEN, PostureModel

_TICKS_A_LOOK = TICK_HZ // 15
_VOTE_KEPT, _LEAD = 0.8, 0.3
"""A new posture takes over at the fifth look in a row, a third of a second on."""
_FORGET_TICKS = TICK_HZ


def _inputs(seen: Observation) -> tuple[bool, bool]:
    """Whether there is a body to go by, and whether there are a headset and two controllers."""
    has_both = bool(seen.left and seen.right)
    # When the sensor has lost one hand for a while, the body's arm is only a filler.
    has_lost_one = any(seen.from_body[1:]) and not has_both
    return bool(seen.body) and not has_lost_one, bool(seen.head) and has_both and not any(seen.from_body)


class PostureJudge:
    def __init__(self, model: PostureModel) -> None:
        self.source = ""
        """Of the last answer: "given", "body", "controllers", or empty with no answer."""
        self._model = model
        self._votes: dict[str, float] = {}
        self._held, self._looked_with = "", (False, False)
        self._wait = self._unseen_ticks = 0
        self._body: Joints | None = None
        self._of_body: str | None = None

    def step(self, observation: Observation) -> str | None:
        """Once a tick. None when there is nothing to judge by."""
        if observation.posture:
            self.source, self._wait, self._votes = "given", 0, {}
            return observation.posture
        inputs = _inputs(observation)
        self._wait -= 1
        if self._wait <= 0 or inputs != self._looked_with:
            self._wait, self._looked_with = _TICKS_A_LOOK, inputs
            self._look(observation, *inputs)
        self._unseen_ticks = 0 if self.source else self._unseen_ticks + 1
        if self._unseen_ticks == _FORGET_TICKS:
            self._votes = {}
        return self._held if self.source else None

    def _look(self, seen: Observation, has_body: bool, has_hands: bool) -> None:
        if has_body and seen.body is not self._body:
            number = self._model.classify(np.array([seen.body]))[0]
            self._body, self._of_body = seen.body, None if number == UNSEEN else POSTURES[number]
        found, source = self._of_body if has_body else None, "body"
        if found is None and has_hands:
            assert seen.head and seen.left and seen.right
            found, source = posture_of_hands(seen.head, seen.left, seen.right), "controllers"
        self.source = source if found else ""
        if found:
            self._vote(found)

    def _vote(self, found: str) -> None:
        if not self._votes:
            self._votes, self._held = {found: 1.0}, found
        self._votes = {name: _VOTE_KEPT * votes for name, votes in self._votes.items()}
        self._votes[found] = self._votes.get(found, 0.0) + 1.0 - _VOTE_KEPT
        if self._votes[found] > self._votes[self._held] + _LEAD:
            self._held = found
