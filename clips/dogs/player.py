"""From a dog's Intents, one after another, to its poses."""

import math
from collections.abc import Iterable

from ...base.errors import InputError
from ...base.geometry import Vec3, turned
from ...base.intent import Intent
from ...dogs.skeleton import Frame
from ..index import ClipInfo
from ..library import SHADOWED, Library
from .builtin import dog_descriptions
from .channels import OF_THE_HEAD
from .footing import Footing
from .poser import Manner, Posed, Poser
from .store import built_in_take
from .take import DogTake

_LEAP_S, _LEAP_M = 0.25, 0.6
"""After more than this between two Intents, the paws start afresh."""


def dog_take(clip: ClipInfo, library: Library | None) -> DogTake:
    if clip.imported and library:
        take = DogTake.load(library.take_file(clip.name))
        return take.looped() if clip.loop else take
    if clip.imported or (name := clip.name.removesuffix(SHADOWED)) not in dog_descriptions():
        raise InputError(f"The clip {clip.name!r} is in no library at hand. Restore the recording's library folder.")
    return built_in_take(name)


class DogPlayer:
    def __init__(self, frame: Frame, index: Iterable[ClipInfo], library: Library | None = None) -> None:
        self._takes = {clip.name: dog_take(clip, library) for clip in index if clip.legs == 4}
        self._poser = Poser(frame)
        self._footing = Footing([limb.paw[2] for limb in self._poser.limbs], frame.scale)
        self._before: Intent | None = None

    def forget(self) -> None:
        self._before = None

    def pose(self, intent: Intent) -> Posed:
        first, *others = intent.clips
        values = self._takes[first.name].at(first.time_s) * first.weight
        for play in others:
            values += self._takes[play.name].at(play.time_s) * play.weight
        for play in intent.layers:
            take = self._takes[play.name]
            values[OF_THE_HEAD] += (take.at(play.time_s) - take.rows[0])[OF_THE_HEAD] * play.weight
        (x, y, z), *angles = intent.gaze
        target = *turned(x - intent.x, y - intent.y, -intent.yaw_deg), z
        manner = Manner(intent.face, angles[0], angles[1], angles[2], intent.posture.lean_deg, target)
        seconds, self._before = self._seconds_until(intent), intent
        if seconds > _LEAP_S:
            self._footing.forget()
        is_striding = sum(play.weight for play in intent.clips if self._takes[play.name].metres) > 0.5

        def settle(paws: list[Vec3]) -> list[Vec3]:
            place = intent.x, intent.y, intent.yaw_deg
            return self._footing.settle(paws, place, min(seconds, _LEAP_S), is_striding=is_striding)

        return self._poser.pose(values.tolist(), manner, settle)

    def _seconds_until(self, intent: Intent) -> float:
        """An Intent has no clock but its clips', which serves as well when a run is paused or scrubbed."""
        before = self._before
        if before is None or math.hypot(intent.x - before.x, intent.y - before.y) > _LEAP_M:
            return math.inf
        earlier = {play.name: play.time_s for play in before.clips}
        both = (play for play in intent.clips if play.name in earlier)
        passed = [(play.time_s - earlier[play.name]) % self._takes[play.name].seconds for play in both]
        return min((seconds for seconds in passed if seconds), default=0.0) if passed else math.inf
