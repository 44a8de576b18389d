"""The two places that frames come from: a child process of ours, and a bridge on another computer."""

import json
import os
import socket
import subprocess
import sys
import threading
from typing import Any, Protocol

from ..base.addresses import LOOPBACK, parse_address
from ..base.assets import PACKAGE_ROOT
from ..base.errors import AffectStageError
from .drivers.child import ORDER_VARIABLE
from .pairing import DEFAULT_PORT, GREETING, PROTOCOL, WELCOME, new_code, proof

_PATIENCE_S = 5.0
_LONGEST_GREETING = 100


class Source(Protocol):
    silent: str
    """What to tell the user when it says nothing any more."""
    gone: str
    """And when it has hung up."""

    def connect(self) -> socket.socket:
        """Waits, so it is called in a thread. Raises an AffectStageError."""

    def drop(self) -> None:
        """Does not wait. It makes a `connect` that is under way give up."""

    def close(self) -> None: ...


def start_child(
    order: dict[str, Any], stdin: int = subprocess.DEVNULL, stdout: int = subprocess.PIPE, entry: str = "sensor"
) -> "subprocess.Popen[bytes]":
    variables = {
        ORDER_VARIABLE: json.dumps(order | {"parent": os.getpid()}),
        # Blender's Python finds the extension's wheels only while it runs inside Blender.
        "PYTHONPATH": os.pathsep.join(filter(None, sys.path)),
        "OPENBLAS_NUM_THREADS": "1",
    }
    return subprocess.Popen(
        [sys.executable, "-P", str(PACKAGE_ROOT / "__main__.py"), "--", "--drive", entry],
        env=os.environ | variables,
        stdin=stdin,
        stdout=stdout,
        stderr=subprocess.DEVNULL,
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
    )


class ChildProcess:
    silent = "The driver hung, and is started again. If that goes on, plug the device in anew."
    gone = "The driver crashed, and is started again. If that goes on, reinstall the device's runtime."

    def __init__(self, device: str, **options: Any) -> None:
        self._order = {"device": device, "options": options, "code": new_code()}
        self.process: subprocess.Popen[bytes] | None = None
        self._closed = False
        self._lock = threading.Lock()

    def connect(self) -> socket.socket:
        if self.process:
            self.process.kill()
            self.process.wait()
        try:
            with self._lock:
                if self._closed:
                    raise AffectStageError("Disconnected.")
                self.process = process = start_child(self._order)
            assert process.stdout is not None
            with process.stdout as said:
                port = next(int(line) for line in said if line.strip().isdigit())
            return _pair(LOOPBACK, port, str(self._order["code"]))
        except (OSError, StopIteration):
            raise AffectStageError(f"The driver does not start. Check that {sys.executable} may run.") from None

    def drop(self) -> None:
        if self.process:
            self.process.kill()

    def close(self) -> None:
        with self._lock:
            self._closed = True
        if self.process:
            self.process.kill()
            threading.Thread(target=self.process.wait, daemon=True).start()


class RemoteBridge:
    def __init__(self, address: str, code: str) -> None:
        self._host, self._port = parse_address(address, DEFAULT_PORT, "bridge's")
        self._code = code
        self.silent = f"The bridge at {self._host} has gone silent. Check the network's cables."
        self.gone = f"No bridge answers at {self._host}, port {self._port}. Start it there, and open its firewall."

    def connect(self) -> socket.socket:
        try:
            return _pair(self._host, self._port, self._code)
        except OSError:
            raise AffectStageError(self.gone) from None

    def drop(self) -> None:
        """Its `connect` gives up by itself."""

    def close(self) -> None:
        """The bridge goes on for other readers."""


def _pair(host: str, port: int, code: str) -> socket.socket:
    connection = socket.create_connection((host, port), _PATIENCE_S)
    try:
        with connection.makefile("rb", buffering=0) as lines:
            words = lines.readline(_LONGEST_GREETING).split()
            if len(words) != 3 or words[0] != GREETING:
                raise AffectStageError(f"What answers at {host}, port {port}, is no bridge. Check the port.")
            if words[1] != b"%d" % PROTOCOL:
                raise AffectStageError("The bridge is of another version. Install the same on both computers.")
            connection.sendall(proof(code, words[2]) + b"\n")
            if lines.readline(_LONGEST_GREETING).strip() != WELCOME:
                raise AffectStageError("The bridge refused the pairing code. Enter the one that it was started with.")
    except BaseException:
        connection.close()
        raise
    connection.setblocking(False)
    return connection
