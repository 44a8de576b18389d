"""A dog with no scene round it, for an artist to look at."""

import math
import random
from collections.abc import Sequence

from ..base.geometry import Vec3
from ..base.intent import Intent
from ..cast.roster import CastMember
from ..clips.dogs.contexts import ACTS, GAITS, POSES
from ..clips.index import ClipInfo
from ..emotion_model.emotions import EmotionTable
from ..emotion_model.mood import Mood
from .dog import Dog
from .face import expression
from .rehearsal import FACING_DEG, PAUSE_S, ROAM_M

_GAITS, _POSES, _ACTS = ({context: name for name, context in kind.items()} for kind in (GAITS, POSES, ACTS))


class DogRehearsal:
    """Does what a run would, in one context and for a pinned mood."""

    def __init__(self, avatar: str, member: CastMember, index: Sequence[ClipInfo], context: str, mood: Mood) -> None:
        self.actor = Dog(avatar, member, (0.0, 0.0, FACING_DEG), mood, index, random.Random(0))
        self._context, self._rested_s = context, PAUSE_S
        self.actor.stay(_POSES.get(context, "stand"))

    def step(self, seconds: float, mood: Mood, viewer: Vec3 | None, emotions: EmotionTable) -> Intent:
        dog, seconds = self.actor, max(seconds, 1e-4)
        dog.mood, dog.face.goal = mood, expression(mood, (), emotions)
        dog.attend(None if self._context in _GAITS else viewer)
        self._rested_s = 0.0 if dog.is_acting else self._rested_s + seconds
        if self._context in _GAITS:
            dog.go(0.0, -10.0 * ROAM_M, _GAITS[self._context])
        elif self._context in _ACTS and self._rested_s > PAUSE_S:
            dog.act(_ACTS[self._context])
        if math.hypot(dog.x, dog.y) > ROAM_M:
            dog.x = dog.y = 0.0
        return dog.step(seconds, [])
