"""This process's end of LSL. Threads tend the child's pipes, so that nothing here waits."""

import json
import math
import subprocess
import sys
import threading
import time
from collections import deque
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from queue import SimpleQueue
from typing import Any, NamedTuple

from ...base.errors import AffectStageError
from ...base.names import first_free
from ...base.observation import MAX_SIGNAL
from ...base.tables import plain_name
from ..sources import start_child

MAX_STREAMS = 16
TIME_COLUMNS = ("time_s", "lsl_time_s")
_LONGEST_NAME = 60
_FRESH_S, _FRESH_SAMPLES = 5.0, 3
_HUNG_S, _RETRY_S = 20.0, 1.0
_MOST_CHUNKS = 50_000
_CRASHED = "LSL crashed, and is started again. If that goes on, reinstall the extension."
_HUNG = "LSL has stopped answering. Turn it off and on."


class Chunk(NamedTuple):
    facts: Mapping[str, Any]
    times: Sequence[float]
    """By `time.perf_counter`."""
    rows: Sequence[str]
    """CSV cells: the time by LSL's clock, and the channels."""
    is_restamped: bool


class Stream(NamedTuple):
    facts: Mapping[str, Any] | None = None
    """Once it has been opened."""
    fault: str = ""
    signals: Sequence[str] = ()
    latest: Sequence[float] = ()
    fresh_until_s: float = -math.inf


def stream_key(name: str) -> str:
    return plain_name(name)[:_LONGEST_NAME].strip("_")


def columns_of(labels: Sequence[str]) -> list[str]:
    """A name for each channel, all different."""
    taken = dict.fromkeys(TIME_COLUMNS)
    for number, label in enumerate(labels, 1):
        taken[first_free(stream_key(label) or f"channel_{number}", taken.__contains__)] = None
    return list(taken)[len(TIME_COLUMNS) :]


def lsl_versions() -> str:
    """Loads the libraries in a child. It waits, so it is not for a run."""
    with start_child({"device": "lsl_versions"}) as process:
        try:
            versions, problem = json.loads(process.communicate(timeout=_HUNG_S)[0].splitlines()[-1])
        except (subprocess.TimeoutExpired, ValueError, IndexError):
            process.kill()
            versions, problem = "", "liblsl crashes or hangs as it loads. Reinstall the extension, or pylsl."
    if problem:
        raise AffectStageError(problem)
    return str(versions)


class LslLink:
    def __init__(self, names: Iterable[str], *, network: bool) -> None:
        self.network = network
        self.versions = ""
        """Empty until the outlets are open."""
        self.found: list[str] = []
        self.streams: dict[str, Stream] = {}
        self.chunks: deque[Chunk] = deque(maxlen=0)
        self.process: subprocess.Popen[bytes] | None = None
        self._orders: SimpleQueue[bytes | None] = SimpleQueue()
        self._lock = threading.Lock()
        self._fault, self._heard_s, self._is_over = "", time.perf_counter(), False
        self.record(names)
        threading.Thread(target=self._keep_child, daemon=True).start()

    @property
    def fault(self) -> str:
        return self._fault or (_HUNG if time.perf_counter() - self._heard_s > _HUNG_S else "")

    def record(self, names: Iterable[str]) -> None:
        with self._lock:
            self.streams = {name: self.streams.get(name, Stream()) for name in names}
        self._order("record", list(self.streams))

    def keep_samples(self, keep: bool) -> None:
        """From now on, in `chunks`, for whoever takes them out."""
        self.chunks = deque(maxlen=_MOST_CHUNKS if keep else 0)

    def send_marker(self, time_s: float, text: str) -> None:
        self._order("marker", time_s, text)

    def send_pad(self, time_s: float, pad: Sequence[float]) -> None:
        self._order("pad", time_s, pad)

    def signal(self, name: str) -> float | None:
        """The latest value, while it is fresh."""
        for stream in self.streams.values():
            if name in stream.signals and not stream.fault and time.perf_counter() < stream.fresh_until_s:
                value = stream.latest[stream.signals.index(name)]
                return value if abs(value) <= MAX_SIGNAL else None
        return None

    def close(self) -> None:
        """The child sends what it has been given, and ends."""
        self._is_over = True
        self._orders.put(None)

    def _order(self, *order: object) -> None:
        if not self._is_over:
            self._orders.put(json.dumps(order).encode() + b"\n")

    def _keep_child(self) -> None:
        while not self._is_over:
            try:
                self.process = process = start_child({"device": "lsl", "network": self.network}, subprocess.PIPE)
            except OSError:
                self._fault, self._is_over = f"LSL does not start. Check that {sys.executable} may run.", True
                return
            assert process.stdout is not None
            feeder = threading.Thread(target=self._feed, args=(process,), daemon=True)
            feeder.start()
            self.record(self.streams)
            with process.stdout as lines:
                for line in lines:
                    with suppress(ValueError):  # What Python itself may print as it starts.
                        self._hear(json.loads(line))
            process.wait()
            self._orders.put(b"[]\n")  # Wakes the feeder, which then finds the pipe broken.
            feeder.join()
            self._fault, self.versions, self.found = self._fault or _CRASHED, "", []
            time.sleep(_RETRY_S)

    def _feed(self, process: "subprocess.Popen[bytes]") -> None:
        assert process.stdin is not None
        with suppress(OSError), process.stdin as pipe:
            while order := self._orders.get():
                pipe.write(order)
                pipe.flush()

    def _hear(self, message: Any) -> None:
        match message:
            case ["broken", reason]:
                self._fault, self._is_over = reason, True
            case ["found", versions, names]:
                self.versions, self.found, self._fault, self._heard_s = versions, names, "", time.perf_counter()
            case ["opened", name, facts]:
                key, columns = stream_key(name), columns_of(facts["labels"])
                signals = [key] if len(columns) == 1 else [f"{key}_{column}" for column in columns]
                signals = [] if facts["format"] == "text" else signals
                facts |= {"columns": columns, "signals": signals}
                self._change(name, **Stream(facts, signals=signals)._asdict())
            case ["fault", name, fault]:
                self._change(name, fault=fault)
            case ["samples", name, times, rows, latest, is_restamped]:
                if facts := self.streams.get(name, Stream()).facts:
                    fresh_s = max(_FRESH_S, _FRESH_SAMPLES / (facts["rate_hz"] or math.inf))
                    self.chunks.append(Chunk(facts, times, rows, is_restamped))
                    self._change(name, fault="", latest=latest, fresh_until_s=time.perf_counter() + fresh_s)

    def _change(self, name: str, **changes: Any) -> None:
        """The dictionary is replaced whole, so that a frame reads it with no lock."""
        with self._lock:
            if name in self.streams:
                self.streams = self.streams | {name: self.streams[name]._replace(**changes)}
