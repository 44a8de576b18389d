"""A tick as the other stations get it: where the trainee is, and each character's weights."""

import struct
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..base.dog_shapes import DOG_SHAPES
from ..base.face_shapes import SHAPES
from ..base.geometry import Vec3, clamp, wrap_deg
from ..base.intent import ClipPlay, Gaze, Intent, Posture
from ..base.observation import TICK_HZ, Head, Observation
from ..emotion_model.mood import Mood
from ..session.lines import SAMPLE_EVERY_TICKS
from ..session.setup import Setup
from .messages import VIEW, MalformedError
from .roles import PUPPETEER

_WATCHERS_EVERY_TICKS = TICK_HZ // 15
_HEAD = struct.Struct("!cBIBB12h")
_CHARACTER = struct.Struct("!6h10b4B")
_PLAY = struct.Struct("!HHBb")
_A_DATAGRAM, _MOST_PLAYS = 5, 8
_MM, _TENTHS, _FINE = 1000, 10, 127
_SHAPES = (*SHAPES, *DOG_SHAPES)
_SHAPE_NUMBERS = {name: number for number, name in enumerate(_SHAPES)}
_NOWHERE = 0.0, 0.0, 0.0


class View(NamedTuple):
    run: int
    tick: int
    trainee: Observation
    characters: list[tuple[Intent, Mood]]


def gets_view(role: str, tick: int) -> bool:
    return tick % (SAMPLE_EVERY_TICKS if role == PUPPETEER else _WATCHERS_EVERY_TICKS) == 0


def tick_of(message: bytes) -> int:
    return int(_HEAD.unpack_from(message)[2])


def _whole(values: Sequence[float], scale: float, most: int = 32_767) -> list[int]:
    limit = most / scale
    return [most if value > limit else -most if value < -limit else round(value * scale) for value in values]


class ViewCodec:
    def __init__(self, setup: Setup) -> None:
        self._clips, self._avatars = setup.index, [role.avatar for role in setup.layout.roles]
        self._numbers = {clip.name: number for number, clip in enumerate(setup.index)}

    def pack(self, view: View) -> Iterator[bytes]:
        """A datagram for every five characters."""
        head, left, right = view.trainee[:3]
        parts = head and head.position, left, right, head and head.angles
        known = sum(1 << place for place, part in enumerate(parts) if part)
        places = _whole([metres for part in parts[:3] for metres in part or _NOWHERE], _MM)
        numbers = *places, *_whole(parts[3] or _NOWHERE, _TENTHS)
        for first in range(0, len(view.characters), _A_DATAGRAM):
            packed = (self._pack_one(*one) for one in view.characters[first : first + _A_DATAGRAM])
            yield _HEAD.pack(VIEW, view.run, view.tick, first, known, *numbers) + b"".join(packed)

    def unpack(self, message: bytes) -> View:
        try:
            _, run, tick, first, known, *numbers = _HEAD.unpack_from(message)
            head, left, right, angles = (
                _vector(numbers[3 * place :], scale) if known >> place & 1 else None
                for place, scale in enumerate((_MM, _MM, _MM, _TENTHS))
            )
            at, characters = _HEAD.size, list[tuple[Intent, Mood]]()
            while at < len(message):
                at, intent, mood = self._unpack_one(self._avatars[first + len(characters)], message, at)
                characters.append((intent, mood))
        except (struct.error, IndexError, ValueError, ZeroDivisionError):
            raise MalformedError("a malformed view") from None
        return View(run, tick, Observation(head and Head(head, angles), left, right), characters)

    def _pack_one(self, intent: Intent, mood: Mood) -> bytes:
        gaze, posture = intent.gaze, intent.posture
        clips = sorted(intent.clips, key=lambda play: -play.weight)[:_MOST_PLAYS]
        layers = intent.layers[-_MOST_PLAYS:]
        face: list[int] = []
        for shape, weight in intent.face.items():
            if weight > 0.02 and shape in _SHAPE_NUMBERS:
                face += _SHAPE_NUMBERS[shape], round(255 * weight) if weight < 1.0 else 255
        fixed = _CHARACTER.pack(
            *_whole((intent.x, intent.y, *gaze.target), _MM),
            round(_TENTHS * wrap_deg(intent.yaw_deg)),
            *_whole(gaze[1:], 2, 127),
            *_whole((posture.lean_deg, posture.chin_deg), 8, 127),
            *_whole((posture.chest, posture.shoulders, *mood), _FINE, 127),
            round(_FINE * intent.fading) + 128 * intent.away,
            *(len(clips), len(layers), len(face) // 2),
        )
        plays = (
            _PLAY.pack(
                number := self._numbers[play.name],
                round(65_535 * clamp(play.time_s / self._clips[number].seconds, 0.0, 1.0)),
                round(255 * clamp(play.weight, 0.0, 1.0)),
                round(_FINE * clamp(play.arms_lead, -1.0, 1.0)),
            )
            for play in (*clips, *layers)
        )
        return fixed + b"".join(plays) + bytes(face)

    def _unpack_one(self, avatar: str, message: bytes, at: int) -> tuple[int, Intent, Mood]:
        x, y, *target, yaw = (numbers := _CHARACTER.unpack_from(message, at))[:6]
        *turns, lean, chin, chest, shoulders = numbers[6:13]
        flags, clips, layers, shapes = numbers[16:]
        at, plays = at + _CHARACTER.size, []
        for _ in range(clips + layers):
            number, time, weight, lead = _PLAY.unpack_from(message, at)
            clip, at = self._clips[number], at + _PLAY.size
            plays.append(ClipPlay(clip.name, clip.seconds * time / 65_535, weight / 255, lead / _FINE))
        face = struct.unpack_from(f"{2 * shapes}B", message, at)
        share = 1 / sum(play.weight for play in plays[:clips])
        intent = Intent(
            avatar,
            x / _MM,
            y / _MM,
            yaw / _TENTHS,
            tuple(play._replace(weight=play.weight * share) for play in plays[:clips]),
            Gaze(_vector(target, _MM), *_vector(turns, 2)),
            {_SHAPES[shape]: weight / 255 for shape, weight in zip(face[::2], face[1::2], strict=True)},
            Posture(lean / 8, chest / _FINE, chin / 8, shoulders / _FINE),
            tuple(plays[clips:]),
            flags % 128 / _FINE,
            flags >= 128,
        )
        return at + 2 * shapes, intent, Mood(*_vector(numbers[13:16], _FINE))


def _vector(numbers: Sequence[int], scale: float) -> Vec3:
    return numbers[0] / scale, numbers[1] / scale, numbers[2] / scale
