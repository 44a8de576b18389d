"""Plays clips through time, cross-fades them, and adds up where they carry the character."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ..base.geometry import Vec3, ease, smoothstep, turned
from ..base.intent import ClipPlay
from ..clips.index import ClipInfo

_FOLLOWING_LAG_S, _ARMS_LAG_S, _GONE = 0.11, 0.04, 0.001


@dataclass
class _Playing:
    clip: ClipInfo
    time_s: float
    weight: float
    weight_at_fade_start: float
    goal: float = 1.0
    once: bool = False
    arms: float = 0.0
    arms_at_fade_start: float = 0.0
    aim: float = 0.0
    """In following, what lies between the goal and the weight, so that a leap of the one is a curve of the other."""


class Travel(NamedTuple):
    """One step's root motion, in the character's own frame."""

    right: float
    forward: float
    yaw_deg: float
    footfall: bool


class ClipMixer:
    def __init__(self, clip: ClipInfo, time_s: float) -> None:
        self._playing = [_Playing(clip, time_s, 1.0, 1.0, arms=1.0)]
        self._fade_s = 1.0
        self._faded = 1.0
        self._blending = False
        self.is_following = False

    @property
    def clip(self) -> ClipInfo:
        """The clip that was started last, or that leads a blend."""
        return self._playing[-1].clip

    @property
    def seconds_left(self) -> float:
        return self.clip.seconds - self._playing[-1].time_s

    @property
    def is_played_once(self) -> bool:
        return self._playing[-1].once

    @property
    def goals(self) -> dict[str, float]:
        return {playing.clip.name: playing.goal for playing in self._playing if playing.goal}

    @property
    def fading(self) -> float:
        if self.is_following:
            return 0.0
        return min(1.0, 3.0 * math.sin(math.pi * min(self._faded, 1.0))) if self._blending else 1.0

    @property
    def gait_m_s(self) -> float:
        """The speed of the walks that are playing, at a tempo of 1, or 0 if there are none."""
        gaits = [(one.weight + 1e-6, one.clip) for one in self._playing if one.clip.loop and one.clip.root_motion]
        metres = sum(weight * math.hypot(*clip.root_motion[-1][:2]) for weight, clip in gaits)
        return metres / sum(weight * clip.seconds for weight, clip in gaits) if gaits else 0.0

    def holds(self, clip: ClipInfo) -> bool:
        return any(playing.clip is clip for playing in self._playing)

    def play(self, shares: Sequence[tuple[ClipInfo, float]], fade_s: float, start: float, *, once: bool) -> None:
        """`start` is a share of each clip's length. A clip that is still playing carries on from where it is."""
        self._blending, self.is_following = len(shares) > 1 or len(self.goals) > 1 or self.is_following, False
        gaits = [playing for playing in self._playing if playing.clip.is_timed_gait]
        for playing in self._playing:
            playing.weight_at_fade_start, playing.arms_at_fade_start, playing.goal = playing.weight, playing.arms, 0.0
        for clip, share in shares:
            phase = gaits[-1].time_s / gaits[-1].clip.seconds if gaits and clip.is_timed_gait else start
            self._bring_forward(_Playing(clip, phase * clip.seconds, 0.0, 0.0), share, once=once)
        self._fade_s, self._faded = fade_s, 0.0

    def follow(self, shares: Sequence[tuple[ClipInfo, float]]) -> None:
        """For shares that may change in every tick, the largest last. The weights go after them until `play`."""
        for playing in self._playing:
            playing.goal, playing.aim = 0.0, playing.aim if self.is_following else playing.weight
        for clip, share in shares:
            self._bring_forward(_Playing(clip, 0.0, 0.0, 0.0), share, once=False)
        self.is_following, self._faded = True, 1.0

    def advance(self, seconds: float, tempo: float) -> Travel:
        if self.is_following:
            self._close_in(seconds)
        elif self._faded < 1.0:
            self._fade(seconds)
        right = forward = yaw = 0.0
        footfall = False
        stride_s = self._shared_stride_s()
        for playing in self._playing:
            clip, before = playing.clip, playing.time_s
            after = before + seconds * tempo * (clip.seconds / stride_s if stride_s and clip.is_timed_gait else 1.0)
            playing.time_s = min(after, clip.seconds) if playing.once else after % clip.seconds
            if clip.root_motion:
                spans = [(before, after)]
                if not playing.once and after >= clip.seconds:
                    spans.append((0.0, playing.time_s))
                for start, end in spans:
                    step = _root_step(clip, start, end)
                    right += step[0] * playing.weight
                    forward += step[1] * playing.weight
                    yaw += step[2] * playing.weight
                    footfall |= playing is self._heaviest() and any(start <= fall < end for fall in clip.footfalls_s)
        return Travel(right, forward, yaw, footfall)

    def plays(self) -> tuple[ClipPlay, ...]:
        return tuple(ClipPlay(one.clip.name, one.time_s, one.weight, one.arms - one.weight) for one in self._playing)

    def _bring_forward(self, fresh: _Playing, share: float, *, once: bool) -> None:
        newest = next((playing for playing in self._playing if playing.clip is fresh.clip), fresh)
        newest.goal, newest.once = share, once
        self._playing = [*(playing for playing in self._playing if playing is not newest), newest]

    def _close_in(self, seconds: float) -> None:
        for one in self._playing:
            one.aim = ease(one.aim, one.goal, seconds, _FOLLOWING_LAG_S)
            one.weight = ease(one.weight, one.aim, seconds, _FOLLOWING_LAG_S)
        self._playing = kept = [one for one in self._playing if one.goal or one.aim + one.weight + one.arms > _GONE]
        total, squares = sum(one.weight for one in kept), sum(one.weight**2 for one in kept)
        for one in kept:  # The arms favour the heaviest, since an even mix of arms is seldom a pose.
            one.arms = ease(one.arms, one.weight**2 / squares, seconds, _ARMS_LAG_S)
            one.weight /= total

    def _heaviest(self) -> _Playing:
        return max(self._playing, key=lambda playing: playing.weight)

    def _shared_stride_s(self) -> float:
        """Gaits that play together keep in step. 0 if there are not two."""
        gaits = [playing for playing in self._playing if playing.clip.is_timed_gait]
        total = sum(gait.weight for gait in gaits)
        return sum(gait.weight * gait.clip.seconds for gait in gaits) / total if len(gaits) > 1 and total else 0.0

    def _fade(self, seconds: float) -> None:
        self._faded += seconds / self._fade_s
        share = smoothstep(self._faded)
        for playing in self._playing:
            playing.weight = playing.weight_at_fade_start * (1.0 - share) + playing.goal * share
            playing.arms = playing.arms_at_fade_start * (1.0 - share) + (playing is self._playing[-1]) * share
        if self._faded >= 1.0:
            self._playing = [playing for playing in self._playing if playing.goal]


def _root_step(clip: ClipInfo, start_s: float, end_s: float) -> Vec3:
    start, end = clip.root_at(start_s), clip.root_at(end_s)
    return (*turned(end[0] - start[0], end[1] - start[1], -start[2]), end[2] - start[2])
