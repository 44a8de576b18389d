"""How messages are told apart, on a stream and on the pipe to a child. A message's first byte is its kind."""

import json
from typing import Any

PROTOCOL = 1
WORDS, MOVE, VIEW, VOICE, PICTURE, TAPE = (bytes([letter]) for letter in b"[mvspt")
"""Words are a JSON list, whose first item names it."""
MAX_ORDER_BYTES, MAX_BYTES = 16_384, 8_000_000
"""From a station to the trainee's, and anywhere else."""
_LENGTH_BYTES = 4


class MalformedError(ValueError):
    """It says what the message was, as in "an oversized message"."""


def words(*items: object) -> bytes:
    return json.dumps(items, separators=(",", ":")).encode()


def read_words(message: bytes) -> list[Any]:
    try:
        items = json.loads(message) if message.startswith(WORDS) else None
    except (ValueError, RecursionError):
        items = None
    if not items or not isinstance(items[0], str):
        raise MalformedError("a malformed message")
    return list(items)


def framed(message: bytes) -> bytes:
    return len(message).to_bytes(_LENGTH_BYTES) + message


class Unframer:
    def __init__(self, most_bytes: int = MAX_BYTES) -> None:
        self._most_bytes, self._held = most_bytes, bytearray()

    def add(self, data: bytes) -> list[bytes]:
        """The messages that are now whole. One that is too long is refused by its length, before it has come."""
        held, whole = self._held, []
        held += data
        while len(held) >= _LENGTH_BYTES:
            if (length := int.from_bytes(held[:_LENGTH_BYTES])) > self._most_bytes:
                raise MalformedError("an oversized message")
            if len(held) < (end := _LENGTH_BYTES + length):
                break
            whole.append(bytes(held[_LENGTH_BYTES:end]))
            del held[:end]
        return whole
