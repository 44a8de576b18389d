"""A child process: it connects to its parent, and does one job until the parent hangs up."""

import asyncio
import importlib
import json
import os
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Any, NoReturn

from ...base.addresses import LOOPBACK
from ...base.errors import AffectStageError
from ...base.packages import require
from ...sensors.drivers.child import ORDER_VARIABLE, exit_with
from ..messages import Unframer, framed, words

_CONNECTING = "switchboard", "line"
_ALIVE_S, _MOST_UNSENT_BYTES = 1.0, 2_000_000


class Parent(asyncio.Protocol):
    def __init__(self) -> None:
        self.hears: Callable[[bytes], None] = lambda _: None
        self.gone = asyncio.Event()
        self._unframer = Unframer()

    def connection_made(self, transport: Any) -> None:
        self._transport = transport

    def data_received(self, data: bytes) -> None:
        for message in self._unframer.add(data):
            self.hears(message)

    def connection_lost(self, exc: Exception | None) -> None:
        self.gone.set()

    def say(self, *items: object) -> None:
        self._transport.write(framed(words(*items)))

    def stream(self, message: bytes) -> None:
        """A parent that is busy, as in building a scene, misses it."""
        if self._transport.get_write_buffer_size() < _MOST_UNSENT_BYTES:
            self._transport.write(framed(message))


def main() -> NoReturn:
    order = json.loads(os.environ[ORDER_VARIABLE])
    threading.Thread(target=exit_with, args=(order["parent"],), daemon=True).start()
    try:
        asyncio.SelectorEventLoop().run_until_complete(_serve(order))  # Windows' own loop ends at a UDP error.
    finally:
        os._exit(0)


async def _serve(order: dict[str, Any]) -> None:
    _, parent = await asyncio.get_running_loop().create_connection(Parent, LOOPBACK, order["port"])
    parent.stream(order["token"].encode())
    job = asyncio.create_task(_work(parent, order["job"], order["options"]))
    while not parent.gone.is_set():
        parent.stream(b"")
        if job.done():
            job.result()
        with suppress(TimeoutError):
            await asyncio.wait_for(parent.gone.wait(), _ALIVE_S)
    job.cancel()
    await job


async def _work(parent: Parent, job: str, options: dict[str, Any]) -> None:
    try:
        if job in _CONNECTING:
            require("aioquic.asyncio", "aioquic")
        await importlib.import_module(f".{job}", __package__).run(parent, **options)
    except AffectStageError as error:
        parent.say("broken", str(error))
