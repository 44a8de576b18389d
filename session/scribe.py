"""Does a recording's writing in order, and for a live run off the frame, which must never wait for a disk."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor

_Write = Callable[[], object]


class Scribe:
    """After a failed write, none is made. Its thread touches nothing of Blender's, and ends with `finish`."""

    def __init__(self, *, is_aside: bool = False) -> None:
        self.is_aside = is_aside
        self._writes: list[_Write] = []
        self._thread: ThreadPoolExecutor | None = None
        self._last: Future[None] | None = None
        self._failure: Exception | None = None

    @property
    def is_busy(self) -> bool:
        return self._last is not None and not self._last.done()

    def later(self, write: _Write) -> None:
        self._writes.append(write)

    def go(self) -> None:
        """Aside, it raises the failure of an earlier write."""
        if not self.is_aside or self._failure:
            self.finish()
        elif self._writes:
            self._thread = self._thread or ThreadPoolExecutor(1, "Affect Stage recording")
            self._last = self._thread.submit(self._write_all, self._taken())

    def finish(self) -> None:
        if self._thread:
            self._thread.shutdown()
            self._thread = None
        self._write_all(self._taken())
        if self._failure:
            raise self._failure

    def _taken(self) -> list[_Write]:
        writes, self._writes = self._writes, []
        return writes

    def _write_all(self, writes: list[_Write]) -> None:
        try:
            for write in () if self._failure else writes:
                write()
        except Exception as error:
            self._failure = error
