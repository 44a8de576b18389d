"""Reads one source without ever waiting, watches it, and connects to it again when it fails."""

import math
import socket
import threading
from collections import deque
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import NamedTuple

from ..base.errors import AffectStageError
from .frames import MAX_LINE_BYTES, Frame, Message, Report, SoundFrame, decode
from .sources import Source

STALE_S = 0.5
_SILENT_S, _OPENING_S, _RETRY_S, _NO_FRAMES_S = 2.0, 20.0, 1.0, 1.0
_CLOCK_DRIFT = 0.001
_MOST_BYTES_A_READ = 262_144
_GARBAGE = "What arrives is garbage. Install the same version on both computers, and check the network."
_STALE = "Frames arrive late, and are not used. Use a cable in place of Wi-Fi, or close other programs."
_NO_FRAMES = "No frames arrive. Check the device."


class Status(NamedTuple):
    state: str
    """`starting`, `live` or `fault`."""
    advice: str
    rate_hz: float
    age_s: float
    """Of the newest frame; infinite before the first."""


class Link:
    def __init__(self, source: Source) -> None:
        self.source = source
        self.fault = ""
        self.rejected = 0
        """Lines that were garbage, repeated or out of order."""
        self._socket: socket.socket | None = None
        self._dialled: SimpleQueue[socket.socket | str] | None = None
        self._due_s = -math.inf
        """When to dial, or to give up on a silence."""
        self._partial = b""
        self._times: deque[float] = deque(maxlen=32)
        self._sent_s, self._clock_gap_s, self._read_s = -math.inf, math.inf, 0.0
        self._reported = self._rejection = ""

    def read(self, now_s: float) -> list[Frame | SoundFrame]:
        """The frames since the last call, oldest first, with their times on our clock."""
        if self._socket is None:
            self._dial(now_s)
            return []
        received, has_ended = _drain(self._socket)
        frames = []
        if received:
            *lines, self._partial = (self._partial + received).split(b"\n")
            if len(self._partial) > MAX_LINE_BYTES:
                lines, self._partial = [*lines, b""], b""
            self._due_s = now_s + _SILENT_S
            frames = self._sort([decode(line) if len(line) <= MAX_LINE_BYTES else None for line in lines], now_s)
        if has_ended:
            self._hang_up(self._reported or self.source.gone, now_s)
        elif now_s > self._due_s:
            self._hang_up(self.source.silent, now_s)
        return frames

    def status(self, now_s: float) -> Status:
        times = self._times
        age_s = now_s - times[-1] if times else math.inf
        if self.fault or not times:
            return Status("fault" if self.fault else "starting", self.fault, 0.0, age_s)
        return Status("live", "", (len(times) - 1) / max(times[-1] - times[0], age_s, 1e-3), age_s)

    def nudge(self) -> None:
        """Tells a driver of ours to forget what has been."""
        if self._socket:
            with suppress(OSError):
                self._socket.send(b"!")

    def close(self) -> None:
        self.source.close()
        if self._socket:
            self._socket.close()

    def _sort(self, messages: list[Message | None], now_s: float) -> list[Frame | SoundFrame]:
        # The quickest message shows how the two clocks stand. A backlog's newest is its quickest.
        self._clock_gap_s += _CLOCK_DRIFT * (now_s - self._read_s)
        self._read_s = now_s
        self._clock_gap_s = min(
            self._clock_gap_s, now_s - max((one.time_s for one in messages if one), default=-math.inf)
        )
        frames: list[Frame | SoundFrame] = []
        for message in messages:
            if isinstance(message, Report):
                self._reported = message.fault
            elif message and message.time_s > self._sent_s:
                self._sent_s, self._reported, self._rejection = message.time_s, "", ""
                frames.append(message._replace(time_s=message.time_s + self._clock_gap_s))
            else:
                self.rejected += 1
                self._rejection = _STALE if message else _GARBAGE
        self._times.extend(frame.time_s for frame in frames)
        age_s = now_s - self._times[-1] if self._times else math.inf
        if self._reported:
            self.fault = self._reported
        elif frames:
            self.fault = _STALE if age_s > STALE_S else ""
        elif self._rejection and age_s > _NO_FRAMES_S:
            self.fault = self._rejection
            if self._rejection == _STALE:  # The sender's clock has jumped.
                self._sent_s, self._clock_gap_s = -math.inf, math.inf
        elif self._times and age_s > _NO_FRAMES_S:
            self.fault = self.fault or _NO_FRAMES
        return frames

    def _dial(self, now_s: float) -> None:
        if self._dialled is None:
            if now_s >= self._due_s:
                self._dialled, self._due_s = SimpleQueue(), now_s + _OPENING_S
                threading.Thread(target=_connect, args=(self.source, self._dialled), daemon=True).start()
            return
        try:
            outcome = self._dialled.get_nowait()
        except Empty:
            if now_s > self._due_s:
                self.source.drop()
            return
        self._dialled = None
        if isinstance(outcome, str):
            self._hang_up(outcome, now_s)
        else:
            self._socket, self._due_s = outcome, now_s + _OPENING_S

    def _hang_up(self, fault: str, now_s: float) -> None:
        if self._socket:
            self._socket.close()
        self.source.drop()
        self.fault, self._socket, self._due_s = fault, None, now_s + _RETRY_S
        self._partial, self._reported, self._rejection = b"", "", ""
        self._sent_s, self._clock_gap_s = -math.inf, math.inf


def _drain(connection: socket.socket) -> tuple[bytes, bool]:
    """What has come, and whether the other end has hung up."""
    received = b""
    try:
        while len(received) < _MOST_BYTES_A_READ:
            if not (more := connection.recv(MAX_LINE_BYTES)):
                return received, True
            received += more
    except BlockingIOError:
        pass
    except OSError:
        return received, True
    return received, False


def _connect(source: Source, outcomes: "SimpleQueue[socket.socket | str]") -> None:
    try:
        outcomes.put(source.connect())
    except AffectStageError as error:
        outcomes.put(str(error))
