"""A puppeteer's move: weights, and no bones. Each is whole in itself, so a lost one is made good by the next."""

import struct
from typing import NamedTuple

from .messages import MOVE, MalformedError

MOST_WEIGHTS = 4
_HEAD = struct.Struct("!cHBBBBB")
_MOST_HZ, _RESERVE = 20.0, 1.0
_REPEATS_S, _REMINDS_S = 0.3, 0.25
_LEAP = 0.3


class Move(NamedTuple):
    run: int
    avatar: int
    weights: tuple[tuple[int, float], ...]
    """By the pose's place among the character's own."""
    face: tuple[float, float] = (0.0, 0.0)
    """The share of a turn round the stick, and how far out it is."""
    mouth: float = 0.0


def pack_move(count: int, move: Move) -> bytes:
    turn, amount, mouth = (round(255 * share) for share in (*move.face, move.mouth))
    weights = (byte for pose, weight in move.weights for byte in (pose, round(255 * weight)))
    return _HEAD.pack(MOVE, count % 65_536, move.run, move.avatar, turn, amount, mouth) + bytes(weights)


def unpack_move(message: bytes) -> tuple[int, Move]:
    rest = message[_HEAD.size :]
    if len(rest) % 2 or not 0 < len(rest) <= 2 * MOST_WEIGHTS or not any(rest[1::2]):
        raise MalformedError("a malformed move")
    _, count, run, avatar, *shares = _HEAD.unpack_from(message)
    turn, amount, mouth = (round(share / 255, 3) for share in shares)
    weights = tuple(
        (pose, round(weight / 255, 3)) for pose, weight in zip(rest[::2], rest[1::2], strict=True) if weight
    )
    return count, Move(run, avatar, weights, (turn, amount), mouth)


def is_newer(count: int, than: int | None) -> bool:
    return than is None or 0 < (count - than) % 65_536 < 32_768


class Pacer:
    """Sends at most 20 moves a second, and keeps one in hand so that a leap never waits."""

    def __init__(self) -> None:
        self._allowed, self._count, self._sent = 2.0 + _RESERVE, 0, b""
        self._weights: dict[int, float] = {}
        self._now_s = self._changed_s = self._sent_s = 0.0

    def due(self, move: Move, now_s: float) -> bytes | None:
        self._allowed, self._now_s = min(2.0 + _RESERVE, self._allowed + _MOST_HZ * (now_s - self._now_s)), now_s
        plain, weights = pack_move(0, move), dict(move.weights)
        if plain != self._sent:
            self._changed_s = now_s
        is_leap = any(weight - self._weights.get(pose, 0.0) > _LEAP for pose, weight in weights.items())
        is_wanted = now_s - self._changed_s < _REPEATS_S or now_s - self._sent_s > _REMINDS_S
        if not is_wanted or self._allowed < 1.0 + _RESERVE * (not is_leap):
            return None
        self._allowed, self._count = self._allowed - 1.0, self._count + 1
        self._sent, self._sent_s, self._weights = plain, now_s, weights
        return pack_move(self._count, move)
