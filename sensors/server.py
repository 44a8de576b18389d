"""Serves a device's frames over TCP to whoever has paired. Nothing here waits."""

import hmac
import ipaddress
import secrets
import socket
import time
from contextlib import suppress
from dataclasses import dataclass

from ..base.addresses import LOOPBACK
from ..base.errors import AffectStageError, InputError
from .frames import Message, Report, SoundFrame, encode
from .pairing import GREETING, PROTOCOL, SHORTEST_CODE, WELCOME, new_code, plain_code, proof

_MOST_READERS = 8
_PAIRING_S, _REPORT_EVERY_S, _DEAF_S = 3.0, 0.25, 60.0
_PROOF_BYTES = 65
_SOUND_BACKLOG_BYTES = 2_000_000


@dataclass
class _Reader:
    socket: socket.socket
    challenge: bytes
    active_s: float
    answer: bytes = b""
    is_paired: bool = False
    unsent: bytes = b""


class Server:
    def __init__(self, host: str, port: int, code: str) -> None:
        try:
            address = ipaddress.ip_address(LOOPBACK if host == "localhost" else host)
        except ValueError:
            raise InputError(f"The host is {host[:60]!r}. Give an IP address of this computer, or 0.0.0.0.") from None
        if (code or not address.is_loopback) and len(plain_code(code)) < SHORTEST_CODE:
            raise InputError(
                f"Listening on {host} needs a pairing code of at least {SHORTEST_CODE} characters. "
                f"Add one, such as --code {new_code()}"
            )
        family = socket.AF_INET6 if address.version == 6 else socket.AF_INET
        try:
            self._listener = socket.create_server((str(address), port), family=family)
        except OSError:
            raise AffectStageError(
                f"Cannot listen on {host}, port {port}. Check that the address is this computer's and the port free."
            ) from None
        self._listener.setblocking(False)
        self.port: int = self._listener.getsockname()[1]
        self._code = code
        self._readers: list[_Reader] = []
        self._reported = Report(0.0)

    def tend(self) -> int:
        """Lets readers in, and gives the number that are paired."""
        now_s = time.perf_counter()
        with suppress(OSError):
            self._greet(self._listener.accept()[0], now_s)
        for reader in list(self._readers):
            try:
                if not reader.is_paired:
                    self._pair(reader)
            except BlockingIOError:
                pass
            except OSError:
                self._drop(reader)
                continue
            if now_s - reader.active_s > (_DEAF_S if reader.is_paired else _PAIRING_S):
                self._drop(reader)
        return sum(reader.is_paired for reader in self._readers)

    def send(self, message: Message) -> None:
        """A reader that has fallen behind misses it. Sound waits for a while, since it may be being recorded."""
        line = encode(message)
        for reader in [reader for reader in self._readers if reader.is_paired]:
            if not reader.unsent or (isinstance(message, SoundFrame) and len(reader.unsent) < _SOUND_BACKLOG_BYTES):
                reader.unsent += line
            try:
                reader.unsent = reader.unsent[reader.socket.send(reader.unsent) :]
                reader.active_s = time.perf_counter()
            except BlockingIOError:
                pass
            except OSError:
                self._drop(reader)

    def was_nudged(self) -> bool:
        """Since the last call."""
        said = b""
        for reader in self._readers:
            with suppress(OSError):
                said += reader.socket.recv(64) if reader.is_paired else b""
        return bool(said)

    def report(self, fault: str) -> None:
        """Call it often. It sends a sign of life when one is due, and a change at once."""
        self.tend()
        now_s = time.perf_counter()
        if fault != self._reported.fault or now_s - self._reported.time_s > _REPORT_EVERY_S:
            self._reported = Report(now_s, fault)
            self.send(self._reported)

    def close(self) -> None:
        for reader in list(self._readers):
            self._drop(reader)
        self._listener.close()

    def _greet(self, connection: socket.socket, now_s: float) -> None:
        if len(self._readers) >= _MOST_READERS:
            connection.close()
            return
        self._readers.append(reader := _Reader(connection, secrets.token_hex(16).encode(), now_s))
        connection.setblocking(False)
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        connection.send(b"%s %d %s\n" % (GREETING, PROTOCOL, reader.challenge))

    def _pair(self, reader: _Reader) -> None:
        if not (more := reader.socket.recv(_PROOF_BYTES - len(reader.answer))):
            raise ConnectionResetError
        reader.answer += more
        if len(reader.answer) == _PROOF_BYTES:
            if self._code and not hmac.compare_digest(reader.answer, proof(self._code, reader.challenge) + b"\n"):
                raise ConnectionRefusedError
            reader.socket.send(WELCOME + b"\n")
            reader.is_paired = True

    def _drop(self, reader: _Reader) -> None:
        self._readers.remove(reader)
        reader.socket.close()
