"""A station's voice: what its microphone hears goes out, and the others' voices are mixed for its headphones."""

import asyncio
import math
import struct
import time
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from typing import Any

import numpy as np

from ...sound.samples import RATE, Samples, in_16_bits
from ..messages import TAPE, MalformedError
from ..roles import ROOM, ROOM_KEPT
from ..voices import PIECE, PIECE_S, VOICE_RATE, Earpiece, Mouthpiece, header_of
from .main import Parent
from .sound_card import SoundCard

_ALL_ROUND = math.sqrt(0.5), math.sqrt(0.5)
_MOST_LATE_S = 0.5
_KEPT_TIMES = np.arange(1, round(RATE * PIECE_S) + 1) * VOICE_RATE / RATE


class Intercom:
    def __init__(self, parent: Parent, speaker: int, send: Callable[[bytes], None], *, tapes: bool) -> None:
        """With `tapes`, the parent gets the voices of those who have agreed to be recorded."""
        self._parent, self._send, self._tapes, self._loop = parent, send, tapes, asyncio.get_running_loop()
        self._mouthpiece = Mouthpiece(speaker)
        self._earpieces: dict[int, Earpiece] = defaultdict(Earpiece)
        self._channel: int | None = None
        self._ears: dict[str, Any] = {}
        self._card: SoundCard | None = None
        self._wanted: list[Any] = []
        self._last_kept = np.zeros(1, np.float32)

    def obey(self, said: list[Any]) -> None:
        match said:
            case ["channel", channel]:
                self._channel = channel
            case ["ears", ears]:
                self._ears = ears
            case ["sound", *wanted] if wanted != self._wanted:
                if self._card:
                    self._card.close()
                microphone, headphones = self._wanted = wanted
                self._card = SoundCard(
                    microphone, headphones, self._from_thread(self._speak), self._from_thread(self._tell)
                )

    def hear(self, message: bytes) -> None:
        with suppress(MalformedError):
            self._earpieces[header_of(message)[1]].add(message)

    async def run(self) -> None:
        began_s = time.perf_counter()
        for step in count():
            if (late_s := time.perf_counter() - began_s - step * PIECE_S) > _MOST_LATE_S:
                began_s += late_s
            await asyncio.sleep(max(0.0, -late_s))
            self._mix(began_s + step * PIECE_S)

    def _from_thread(self, work: Callable[[Any], None]) -> Callable[[Any], object]:
        return lambda value: self._loop.call_soon_threadsafe(work, value)

    def _tell(self, fault: str) -> None:
        self._parent.say("sound_fault", fault)

    def _speak(self, piece: Samples) -> None:
        mouthpiece = self._mouthpiece
        if spoken := mouthpiece.speak(piece, self._channel):
            self._send(spoken)
        if mouthpiece.silence_s < math.inf:
            self._parent.say("mouth", round(mouthpiece.opening, 2), round(mouthpiece.silence_s, 2))

    def _mix(self, now_s: float) -> None:
        pieces = [(speaker, *piece) for speaker, one in self._earpieces.items() if (piece := one.take())]
        if pieces and self._card:
            stereo = np.zeros((PIECE, 2), np.float32)
            for speaker, channel, samples in pieces:
                gains = self._ears.get(str(speaker)) if channel in (ROOM, ROOM_KEPT) else None
                stereo += np.outer(samples, gains or _ALL_ROUND)
            self._card.play(stereo.clip(-1.0, 1.0))
        if kept := [samples for _, channel, samples in pieces if channel == ROOM_KEPT and self._tapes]:
            joined = np.concatenate((self._last_kept, np.sum(kept, axis=0)))
            self._last_kept, sound = joined[-1:], np.interp(_KEPT_TIMES, np.arange(len(joined)), joined)
            self._parent.stream(TAPE + struct.pack("d", now_s) + in_16_bits(sound.astype(np.float32)))
