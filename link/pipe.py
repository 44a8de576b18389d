"""This process's end of a child that does the waiting. Nothing here waits, and a child that ends is started anew."""

import hmac
import secrets
import socket
import subprocess
import sys
import time
from contextlib import suppress
from typing import Any

from ..base.addresses import LOOPBACK
from ..sensors.sources import start_child
from .messages import Unframer, framed

_RETRY_S, _STARTING_S, _HUNG_S, _LEAVING_S = 1.0, 30.0, 10.0, 0.5
_MOST_UNSENT_BYTES, _MOST_READS = 16_000_000, 64


class Pipe:
    def __init__(self, job: str, **options: Any) -> None:
        self._job, self.options = job, options
        """What the next child is started with."""
        self.process: subprocess.Popen[bytes] | None = None
        self.fault = ""
        self._listener: socket.socket | None = None
        self._socket: socket.socket | None = None
        self._token = b""
        """What the child must say first. It is empty once it has."""
        self._unframer, self._unsent, self._due_s = Unframer(), bytearray(), 0.0
        self._start(time.perf_counter())

    def send(self, message: bytes) -> None:
        """It is dropped while there is no child. A new child says "ready", and is then told what it must know."""
        if self._socket and not self._token and len(self._unsent) < _MOST_UNSENT_BYTES:
            self._unsent += framed(message)
            self._flush(self._socket)

    def read(self, now_s: float) -> list[bytes]:
        if self.process is None:
            if now_s >= self._due_s:
                self._start(now_s)
            return []
        if self._listener:
            with suppress(OSError):
                self._socket = self._listener.accept()[0]
                self._socket.setblocking(False)
                self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                self._listener.close()
                self._listener = None
        try:
            messages = self._receive(self._socket, now_s) if self._socket else []
            if now_s > self._due_s or (self._listener and self.process.poll() is not None):
                raise ConnectionError
        except (OSError, ValueError):
            self._stop(0.0)
            self.fault, self._due_s = f"The {self._job} has failed, and is started again.", now_s + _RETRY_S
            return []
        return [message for message in messages if message]

    def close(self) -> None:
        """The child says its farewells, and ends."""
        self._stop(_LEAVING_S)
        self._due_s = float("inf")

    def _start(self, now_s: float) -> None:
        self._listener, self._token = socket.create_server((LOOPBACK, 0)), secrets.token_hex(16).encode()
        self._listener.setblocking(False)
        self._unframer, self._unsent, self._due_s = Unframer(), bytearray(), now_s + _STARTING_S
        order = {"job": self._job, "port": self._listener.getsockname()[1], "token": self._token.decode()}
        try:
            self.process = start_child(order | {"options": self.options}, stdout=subprocess.DEVNULL, entry="link")
        except OSError:
            self._stop(0.0)
            self.fault = f"The {self._job} does not start. Check that {sys.executable} may run."

    def _receive(self, connection: socket.socket, now_s: float) -> list[bytes]:
        messages = []
        if self._unsent:
            self._flush(connection)
        with suppress(BlockingIOError):
            for _ in range(_MOST_READS):
                if not (data := connection.recv(65_536)):
                    raise ConnectionError
                messages += self._unframer.add(data)
                self._due_s = now_s + _HUNG_S
        if self._token and messages:
            if not hmac.compare_digest(messages.pop(0), self._token):
                raise ConnectionError
            self._token, self.fault = b"", ""
        return messages

    def _flush(self, connection: socket.socket) -> None:
        with suppress(OSError):  # A broken pipe shows in reading.
            del self._unsent[: connection.send(self._unsent)]

    def _stop(self, patience_s: float) -> None:
        for one in filter(None, (self._listener, self._socket)):
            one.close()
        process, self.process, self._listener, self._socket = self.process, None, None, None
        if process:
            with suppress(subprocess.TimeoutExpired):
                process.wait(patience_s)
            process.kill()
            process.wait()
