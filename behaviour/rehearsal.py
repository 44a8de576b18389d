"""A character with no scene round it, for an artist to look at."""

import math
import random
from collections.abc import Sequence

from ..base.geometry import Vec3, turned
from ..base.intent import ClipPlay, Gaze, Intent, Posture
from ..cast.roster import CastMember
from ..clips.contexts import HELD
from ..clips.index import ClipInfo
from ..emotion_model.emotions import EmotionTable
from ..emotion_model.mood import Mood
from .actor import Actor
from .face import expression

FACING_DEG = 180.0
ROAM_M = 8.0
PAUSE_S = 1.0


def bare_clip(avatar: str, member: CastMember, clip: ClipInfo, under: ClipInfo, time_s: float) -> Intent:
    """The clip over and over, with no mood laid over it. One for a part of the body plays over `under`."""
    laps, into_s = divmod(time_s, clip.seconds + (0.0 if clip.loop else PAUSE_S))
    play = ClipPlay(clip.name, min(into_s, clip.seconds), 1.0)
    if clip.body_part != "full":
        clips, layers, (right, forward, yaw) = (ClipPlay(under.name, time_s % under.seconds, 1.0),), [play], (0.0,) * 3
    else:
        clips, layers, (right, forward, yaw) = (play,), [], clip.root_at(play.time_s)
        lap = clip.root_at(clip.seconds)
        if clip.loop and abs(lap[2]) < 1.0 and (length := math.hypot(lap[0], lap[1])) > 0.0:
            laps %= max(1, int(ROAM_M / length))
            right, forward = right + laps * lap[0], forward + laps * lap[1]
    x, y = turned(right * member.stride_scale, forward * member.stride_scale, FACING_DEG)
    ahead = turned(0.0, 20.0, FACING_DEG + yaw)
    gaze = Gaze((x + ahead[0], y + ahead[1], member.eye_height_m))
    return Intent(avatar, x, y, FACING_DEG + yaw, clips, gaze, {}, Posture(), tuple(layers))


class Rehearsal:
    """Does what a run would, in one context and for a pinned mood."""

    def __init__(self, avatar: str, member: CastMember, index: Sequence[ClipInfo], context: str, mood: Mood) -> None:
        self.actor = Actor(avatar, member, (0.0, 0.0, FACING_DEG), mood, index, random.Random(0))
        self._context, self._rested_s = context, PAUSE_S
        self._is_held = context in HELD or all(clip.loop for clip in index if context in clip.contexts)

    def step(self, seconds: float, mood: Mood, viewer: Vec3, emotions: EmotionTable) -> Intent:
        actor = self.actor
        actor.mood, actor.face.goal = mood, expression(mood, (), emotions)
        actor.attend("participant", viewer)
        self._rested_s = 0.0 if actor.is_gesturing else self._rested_s + seconds
        if self._is_held:
            actor.context = self._context
        elif self._rested_s > PAUSE_S:
            actor.gesture(self._context)
        if math.hypot(actor.x, actor.y) > ROAM_M:
            actor.x = actor.y = 0.0
        return actor.step(seconds, [])
