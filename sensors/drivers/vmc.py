"""Listens for a body over the VMC protocol, which is OSC over UDP."""

import socket
import time
from collections.abc import Iterator
from typing import Any

from ...base.errors import AffectStageError
from ...base.packages import require
from ..frames import BodyFrame, person
from .vmc_body import Humanoid

_ROOT, _BONE, _TIME, _READY = (f"/VMC/Ext/{name}" for name in ("Root/Pos", "Bone/Pos", "T", "OK"))
_WANTED = tuple(f"{address}\0".encode() for address in (_ROOT, _BONE, _TIME, _READY))
_BUNDLE, _BUNDLE_HEADER_BYTES, _DEEPEST_BUNDLE = b"#bundle\0", 16, 4
_LULL_S, _LONGEST_BURST_S, _SILENT_S = 0.003, 0.03, 1.0
"""The protocol marks no frames. A sender's bones come in a burst, and the lull after it ends one."""
_FLOOR = (0.0, 1.0, 0.0, 0.0)


class Listener:
    """Gathers datagrams into a body."""

    def __init__(self) -> None:
        self.humanoid = Humanoid()
        self.is_tracking = True
        self._parse = require("pythonosc.osc_message", "python-osc").OscMessage
        self._sent_at_s = 0.0

    def take(self, datagram: bytes) -> bool:
        """Whether it moved a bone. One that is garbage, or has been overtaken, moves none."""
        moved = False
        try:
            messages: list[Any] = [self._parse(part) for part in _split(datagram) if part.startswith(_WANTED)]
            for sent_at_s in (float(message.params[0]) for message in messages if message.address == _TIME):
                if 0.0 < self._sent_at_s - sent_at_s < _SILENT_S:  # Further back, the sender has restarted.
                    return False
                self._sent_at_s = sent_at_s
            for message in messages:
                values = message.params
                if message.address == _READY:
                    self.is_tracking = values[0] != 0 and values[3:4] != [0]
                elif message.address != _TIME:
                    moved |= self.humanoid.set("root" if message.address == _ROOT else values[0], values[1:8])
        except Exception:  # python-osc has many ways to say that bytes are no message.
            return False
        return moved


def _split(datagram: bytes, depth: int = 0) -> Iterator[bytes]:
    """python-osc's own reader of bundles never returns from a negative size."""
    if not datagram.startswith(_BUNDLE):
        yield datagram
        return
    at = _BUNDLE_HEADER_BYTES
    while at < len(datagram):
        end = at + 4 + int.from_bytes(datagram[at : at + 4], "big")
        if end > len(datagram) or depth >= _DEEPEST_BUNDLE:
            raise ValueError("not a bundle")
        yield from _split(datagram[at + 4 : end], depth + 1)
        at = end


def frames(port: int, sender: str) -> Iterator[BodyFrame | str | None]:
    """With no `sender`, only programs on this computer are heard. The protocol has no pairing."""
    listener = Listener()
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as inbox:
        try:
            inbox.bind(("" if sender else "127.0.0.1", port))
        except OSError:
            raise AffectStageError(f"Port {port} is taken. Close the other VMC receiver, or choose another.") from None
        inbox.settimeout(_LULL_S)
        posed_s, heard_s, moved_s = time.perf_counter(), -_SILENT_S, None
        while True:
            try:
                datagram, (host, _) = inbox.recvfrom(65_535)
            except (TimeoutError, ConnectionError):
                datagram = None
            now_s = time.perf_counter()
            if datagram is not None and sender in ("", host):
                heard_s = now_s
                if listener.take(datagram) and moved_s is None:
                    moved_s = now_s
            if moved_s is not None and (datagram is None or now_s - moved_s > _LONGEST_BURST_S):
                moved_s = None
                if (joints := listener.humanoid.joints()) is not None:
                    posed_s = now_s
                    yield BodyFrame(now_s, (person(1, joints),) if listener.is_tracking else (), _FLOOR)
            elif now_s - posed_s < _SILENT_S:
                yield None
            elif now_s - heard_s < _SILENT_S:
                yield f"What arrives on port {port} is no VMC body. Load a model in the sender, and have it send bones."
            else:
                yield f"Nothing arrives from {sender or 'this computer'} on port {port}. Start the VMC sender."
