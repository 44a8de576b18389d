"""Cross-fades a dog's clips. All its gaits share one count of strides, and only that count moves it."""

import math
from dataclasses import dataclass

from ..base.geometry import clamp
from ..base.intent import ClipPlay
from ..clips.dogs.contexts import DOG_GAITS
from ..clips.index import ClipInfo

MOST_TURN_DEG = 62.0
"""In one stride."""
_SLOWEST, _QUICKEST = 0.8, 1.5
_GONE = 0.002


@dataclass(slots=True)
class Playing:
    clip: ClipInfo
    context: str
    time_s: float
    weight: float = 0.0
    aim: float = 0.0
    """Lies between the goal and the weight, so that no change of mind is a jolt."""
    stride_m: float = 0.0
    stride_s: float = 0.0


def stride_of(clip: ClipInfo) -> tuple[float, float]:
    """Metres, for a stride scale of 1, and seconds."""
    strides = len(clip.footfalls_s) or 1
    return clip.root_motion[-1][1] / strides if clip.root_motion else 0.0, clip.seconds / strides


class DogMixer:
    def __init__(self, clip: ClipInfo, context: str, time_s: float, scale: float) -> None:
        self.playing = [Playing(clip, context, time_s, 1.0, 1.0)]
        self.lead = self.playing[0]
        self.step_share = 1.0
        """Of a whole stride's length, which is less when it is slow or turns on the spot."""
        self.strides_hz = 0.0
        self._scale, self._lag_s, self._strides = scale, 0.1, 0.0

    def play(self, clip: ClipInfo, context: str, lag_s: float, *, afresh: bool = False) -> None:
        lead = next((one for one in self.playing if one.clip is clip), None) or Playing(clip, context, 0.0)
        if not any(one.stride_m for one in self.playing):
            self._strides = 0.3  # All but one paw are down, and near where they stand.
        stride_m, lead.stride_s = stride_of(clip)
        lead.stride_m, lead.context = stride_m * self._scale * (context in DOG_GAITS), context
        if afresh:
            lead.time_s = 0.0
        self.playing = [*(one for one in self.playing if one is not lead), lead]
        self.lead, self._lag_s = lead, lag_s

    def advance(self, seconds: float, tempo: float, speed_m_s: float, turn_deg_s: float) -> tuple[float, float]:
        """Gives the metres and degrees that the legs have made of the speed and the turn that are wanted."""
        if len(self.playing) > 1:
            self._fade(seconds)
        striding = stride_m = stride_s = 0.0
        for one in self.playing:
            if one.stride_m:
                striding += one.weight
                stride_m += one.weight * one.stride_m
                stride_s += one.weight * one.stride_s
            elif one.clip.loop:
                one.time_s = (one.time_s + seconds * tempo) % one.clip.seconds
            else:
                one.time_s = min(one.time_s + seconds, one.clip.seconds)
        if not striding:
            self.strides_hz, self.step_share = 0.0, 1.0
            return 0.0, 0.0
        usual_hz = tempo * striding / stride_s
        wanted_hz = max(speed_m_s * striding / stride_m, abs(turn_deg_s) / MOST_TURN_DEG)
        self.strides_hz = hertz = clamp(wanted_hz, _SLOWEST * usual_hz, _QUICKEST * usual_hz)
        self.step_share = min(1.0, speed_m_s * striding / (hertz * stride_m))
        self._strides += hertz * seconds
        for one in self.playing:
            if one.stride_m:
                first_s = one.clip.footfalls_s[0] if one.clip.footfalls_s else 0.0
                one.time_s = (first_s + self._strides * one.stride_s) % one.clip.seconds
        turn_deg = clamp(turn_deg_s / hertz, -MOST_TURN_DEG, MOST_TURN_DEG) * striding
        return hertz * seconds * stride_m * self.step_share, hertz * seconds * turn_deg

    def share_of(self, context: str) -> float:
        return sum(one.weight for one in self.playing if one.context == context)

    def plays(self) -> tuple[ClipPlay, ...]:
        return tuple([ClipPlay(one.clip.name, one.time_s, one.weight) for one in self.playing])

    def _fade(self, seconds: float) -> None:
        share = 1.0 - math.exp(-seconds / self._lag_s)
        for one in self.playing:
            one.aim += ((one is self.lead) - one.aim) * share
            one.weight += (one.aim - one.weight) * share
        kept = [one for one in self.playing if one is self.lead or one.aim + one.weight > _GONE]
        if len(kept) < len(self.playing):
            self.lead.weight += 1.0 - sum(one.weight for one in kept)
            self.lead.aim += 1.0 - sum(one.aim for one in kept)
            self.playing = kept
