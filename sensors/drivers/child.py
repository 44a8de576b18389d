"""The child process: it runs one driver, and serves its frames to the process that started it."""

import ctypes
import importlib
import json
import os
import sys
import threading
import time
from collections.abc import Iterator
from typing import Any, NoReturn

from ...base.addresses import LOOPBACK
from ...base.errors import AffectStageError
from ..frames import Frame, Report, SoundFrame
from ..server import Server

ORDER_VARIABLE = "AFFECT_STAGE_DRIVER"
"""Holds the order as JSON. Unlike an argument, it does not show the pairing code to the machine's other users."""
_MODULES = {"kinect": "kinect", "openvr": "steamvr", "vmc": "vmc", "recording": "recorded", "microphone": "microphone"}
_RETRY_S, _NAP_S = 1.0, 0.02


def main() -> NoReturn:
    order = json.loads(os.environ[ORDER_VARIABLE])
    threading.Thread(target=exit_with, args=(order["parent"],), daemon=True).start()
    if order["device"] == "microphones":
        from .microphone import listing

        print(json.dumps(listing()), flush=True)
        os._exit(0)
    if order["device"] in ("lsl", "lsl_versions"):
        from ..lsl.child import main as serve_lsl

        serve_lsl(order)
    server = Server(LOOPBACK, 0, order["code"])
    print(server.port, flush=True)
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # Nobody reads what a driver prints, and a full pipe would stop it.
    while not server.tend():
        time.sleep(_NAP_S)
    fault, extras = "", {"was_nudged": server.was_nudged} if order["device"] == "microphone" else {}
    try:
        for news in _for_ever(order["device"], order["options"] | extras):
            if isinstance(news, str):
                fault = news
            elif news:
                fault = ""
                server.send(news)
            server.report(fault)
    except Exception as error:  # The driver's state is unknown now, so the next try gets a new process.
        server.send(Report(time.perf_counter(), f"The driver failed ({error!r:.150}). It is started again."))
    os._exit(1)


def _for_ever(device: str, options: dict[str, Any]) -> Iterator[Frame | SoundFrame | str | None]:
    driver = importlib.import_module(f".{_MODULES[device]}", __package__)
    while True:
        try:
            yield from driver.frames(**options)
        except AffectStageError as error:
            for _ in range(round(_RETRY_S / _NAP_S)):
                yield str(error)
                time.sleep(_NAP_S)


def exit_with(parent: int) -> None:
    """From a thread of its own, so that it works while a driver hangs."""
    if sys.platform == "win32":
        kernel, synchronize = ctypes.WinDLL("kernel32"), 0x00100000
        kernel.OpenProcess.restype = ctypes.c_void_p
        kernel.WaitForSingleObject(ctypes.c_void_p(kernel.OpenProcess(synchronize, False, parent)), -1)
        kernel.TerminateProcess(ctypes.c_void_p(-1), 0)  # An ordinary exit would wait for the driver's library.
    else:
        while os.getppid() == parent:
            time.sleep(0.1)
    os._exit(0)
