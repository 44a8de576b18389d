"""Scripted speakers, with a simulated body and voice."""

import math
import random
from collections.abc import Callable, Iterator
from itertools import count, cycle
from typing import NamedTuple

from ...base.geometry import Vec3, ease, mix, pitch_towards, smoothstep, yaw_towards
from ...base.listener import FACE_HEIGHT_M
from ...base.observation import TICK_HZ, TICK_S, Head, Observation
from ...base.postures import GOOD, NONE
from ...base.voice import Voice
from ...coaching.posture.simulated import EYE_HEIGHT_M, Pose, pose
from ...scenery.slides.deck import open_deck
from ...sensors.scripted import Moves, Walker
from .layout import listeners
from .script import HOLD_S
from .settings import PresentationSettings

_LECTERN, _SCREEN, _FLOOR = (44.0, -36.0), (-125.0, 12.0), (-8.0, -38.0)
_LIVELY, _MUMBLING, _RACING = (
    Voice(0.0, 0.5, 3.4, 138.0, 0.16),
    Voice(0.0, -12.0, 1.0, 205.0, 0.1),
    Voice(0.0, 0.0, 3.0, 215.0, 0.08),
)
_ARMS_TICKS, _FIRST_WORDS_S = 54, 3.0
_LEAST_SLIDE_S = 0.3
"""The trigger must be let go between two slides."""


class _Spell(NamedTuple):
    seconds: float
    aim: tuple[float, float]
    """Yaw and pitch."""
    posture: str
    voice: Voice


_Manner = Callable[[list[tuple[float, float]], random.Random], Iterator[_Spell]]


def _engaging(faces: list[tuple[float, float]], chance: random.Random) -> Iterator[_Spell]:
    postures = cycle((GOOD[2], GOOD[0], GOOD[2], GOOD[1], NONE))
    while True:
        for sixths in ((3, 0), (4, 1), (5, 2), (3, 5), (0, 2), (4, 1)):
            posture = next(postures)
            for sixth in sixths:
                part = faces[sixth * len(faces) // 6 : (sixth + 1) * len(faces) // 6] or faces
                yield _Spell(chance.uniform(1.8, 3.0), chance.choice(part), posture, _LIVELY)
        yield _Spell(1.2, _LECTERN, posture, _LIVELY)


def _withdrawn(faces: list[tuple[float, float]], chance: random.Random) -> Iterator[_Spell]:
    for posture in cycle(("arms_crossed", "hands_in_pockets", "arms_crossed", "scratch_head_right")):
        for aim in (_FLOOR, _LECTERN, _SCREEN):
            yield _Spell(chance.uniform(5.0, 10.0), aim, posture, _MUMBLING)
        yield _Spell(1.5, faces[0], posture, _MUMBLING)


def _shaken(faces: list[tuple[float, float]], chance: random.Random) -> Iterator[_Spell]:
    while True:
        for manner, seconds, voice in (
            (_engaging, 45.0, _LIVELY),
            (_withdrawn, 45.0, _RACING),
            (_engaging, 30.0, _RACING),
        ):
            for spell in manner(faces[: max(1, 2 * len(faces) // 3)], chance):
                yield spell._replace(voice=voice)
                if (seconds := seconds - spell.seconds) < 0:
                    break


def good(_: Walker, settings: PresentationSettings) -> Moves:
    """Takes in the whole hall, with open arms and a lively voice."""
    return _talk(settings, _engaging, 0.95)


def poor(_: Walker, settings: PresentationSettings) -> Moves:
    """Mumbles at the floor and the slides, with closed arms."""
    return _talk(settings, _withdrawn, 0.95)


def uneven(_: Walker, settings: PresentationSettings) -> Moves:
    """Begins well, loses the thread, recovers, forgets one side of the hall and runs over time."""
    return _talk(settings, _shaken, 1.1)


def _talk(settings: PresentationSettings, manner: _Manner, share_of_time: float) -> Moves:
    slides = len(open_deck(settings.slides).titles)
    talk_s = max(share_of_time * settings.talk_s, slides * _LEAST_SLIDE_S)
    places = (one.place for one in listeners(settings.audience))
    faces = sorted((yaw_towards(x, y), pitch_towards(x, y, z + FACE_HEIGHT_M - EYE_HEIGHT_M)) for x, y, z in places)
    yaw = pitch = 0.0
    ticks, arms = count(), pose(NONE)
    for spell in manner(faces, random.Random(0)):
        before, after = arms, pose(spell.posture)
        for step in range(round(spell.seconds * TICK_HZ)):
            time_s = next(ticks) * TICK_S
            if before is not after and step <= _ARMS_TICKS and step % 3 == 0:
                arms = after if step == _ARMS_TICKS else _between(before, after, smoothstep(step / _ARMS_TICKS))
            yaw = ease(yaw, spell.aim[0] + 1.5 * math.sin(1.1 * time_s), TICK_S, 0.22)
            pitch = ease(pitch, spell.aim[1] + math.sin(1.7 * time_s), TICK_S, 0.22)
            slide, into_s = divmod(time_s, talk_s / slides)
            is_pulling = (0 < slide < slides and into_s < 0.15) or 0.3 < time_s - talk_s < HOLD_S + 0.6
            yield Observation(
                Head((0.0, 0.0, EYE_HEIGHT_M), (yaw, pitch, 0.0)),
                arms.left,
                arms.right,
                right_trigger=float(is_pulling),
                body=arms.body,
                voice=spell.voice if time_s > _FIRST_WORDS_S else Voice(0.0),
            )


def _between(before: Pose, after: Pose, share: float) -> Pose:
    def point(start: Vec3, end: Vec3) -> Vec3:
        x, y, z = mix(start, end, share)
        return round(x, 3) + 0.0, round(y, 3) + 0.0, round(z, 3) + 0.0

    return Pose(
        tuple(map(point, before.body, after.body)), point(before.left, after.left), point(before.right, after.right)
    )
