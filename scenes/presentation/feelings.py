"""How the rules' verdicts become each listener's emotions, and how neighbours infect each other."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

from ...coaching.fuzzy.rules import EYES, JOINTLY, POSTURE, VOICE
from ..world import World

EMOTIONS = ("joy", "admiration", "distress", "reproach", "fear", "disliking")
_TRAITS_WEIGH, _LENIENCY = 0.6, 0.15
_IGNORED_AFTER_S, _IGNORED_SHARE = 25.0, 0.2
_DISPLEASURE = 2.0
"""It is split between two emotions, which lie nearer to neutral than the two of pleasure."""
_NEIGHBOURS_M = 1.45


class Feelings:
    def __init__(self, world: World) -> None:
        self._world = world
        places = np.array([one.listener.place[:2] for one in world.crowd])
        near = np.linalg.norm(places[:, None] - places, axis=2) < _NEIGHBOURS_M
        self._rows, self._neighbours = np.nonzero(near & ~np.eye(len(near), dtype=bool))
        self._counts = np.maximum(np.bincount(self._rows, minlength=len(near)), 1)
        self._looked_at_s = np.zeros(len(near))
        self.retune()

    def retune(self) -> None:
        openness, order, extraversion, self._kindness, _ = np.array([[*one.traits] for one in self._world.crowd]).T
        traits = {EYES: extraversion, POSTURE: order, VOICE: openness, JOINTLY: 0.0 * order}
        self._weights = {channel: 1.0 + _TRAITS_WEIGH * trait for channel, trait in traits.items()}
        self._scorn = np.clip(0.45 + 0.5 * (extraversion - self._kindness), 0.1, 0.9)
        """How far they blame the speaker for a poor talk, and do not just suffer it."""

    def notice_gaze(self, seen: NDArray[np.bool_]) -> None:
        self._looked_at_s[seen] = self._world.time_s

    def judgements(self, verdicts: Mapping[str, float], difficulty: float) -> NDArray[np.float64]:
        """Each listener's own, from -1 to 1."""
        own = {channel: np.full(len(self._scorn), verdict) for channel, verdict in verdicts.items()}
        if verdicts.get(EYES, 0.0) > 0:  # Eye contact with others counts for less and less.
            ignored = np.clip((self._world.time_s - self._looked_at_s) / _IGNORED_AFTER_S - 0.5, 0.0, 1.0)
            own[EYES] *= 1.0 - (1.0 - _IGNORED_SHARE) * ignored
        mean = sum(own[name] * self._weights[name] for name in own) / sum(self._weights[name] for name in own)
        ease = 1.0 - 2.0 * difficulty + 0.5 * self._kindness
        judged: NDArray[np.float64] = mean * (1.0 + 0.5 * ease * np.sign(mean)) + _LENIENCY * ease
        return judged.clip(-1.0, 1.0)

    def appraise(self, verdicts: Mapping[str, float], difficulty: float) -> None:
        if not verdicts:
            return
        judged, minds = self.judgements(verdicts, difficulty), self._world.minds
        pleased, displeased = np.flatnonzero(judged > 0), np.flatnonzero(judged < 0)
        # Under one cause these would merge, into gratitude and anger: too much to feel about a talk.
        for emotion, cause, share in (("joy", "the talk", 0.8), ("admiration", "the speaker", 0.8)):
            minds.feel(pleased, emotion, share * judged[pleased], cause)
        for emotion, cause, shares in (
            ("distress", "the talk", 1 - self._scorn),
            ("reproach", "the speaker", self._scorn),
        ):
            minds.feel(displeased, emotion, np.minimum(-_DISPLEASURE * judged * shares, 1.0)[displeased], cause)

    def infect(self, share: float) -> None:
        moods = self._world.minds.moods
        gaps = moods[self._neighbours] - moods[self._rows]
        sums = np.column_stack([np.bincount(self._rows, axis, len(moods)) for axis in gaps.T])
        self._world.minds.shift(share * sums / self._counts[:, None])
