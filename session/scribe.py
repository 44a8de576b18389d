"""Does a recording's writing in order, and for a live run off the frame, which must never wait for a disk."""

import threading
from collections import deque
from collections.abc import Callable


class Scribe:
    """Its thread lives only while there is something to write, as Blender asks. After a failed write, none is made."""

    def __init__(self, *, is_aside: bool = False) -> None:
        self.is_aside = is_aside
        self._writes: deque[Callable[[], object]] = deque()
        self._lock = threading.Lock()
        self._thread: threading.Thread | None = None
        self._failure: Exception | None = None

    def later(self, write: Callable[[], object]) -> None:
        self._writes.append(write)

    def go(self) -> None:
        """Aside, it raises the failure of an earlier write."""
        if not self.is_aside or self._failure:
            self.finish()
            return
        with self._lock:
            if self._writes and self._thread is None:
                self._thread = threading.Thread(target=self._write_all, name="Affect Stage recording")
                self._thread.start()

    def finish(self) -> None:
        if thread := self._thread:
            thread.join()
        self._write_all()
        if self._failure:
            raise self._failure

    def _write_all(self) -> None:
        while write := self._next():
            try:
                write()
            except Exception as error:
                self._failure = error

    def _next(self) -> Callable[[], object] | None:
        with self._lock:
            if self._writes and self._failure is None:
                return self._writes.popleft()
            self._writes.clear()
            self._thread = None
            return None
