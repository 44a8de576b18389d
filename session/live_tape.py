"""A voice's tape in a live run, which goes on when the tape cannot be written."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from .realtime import RealtimeRun
from .voice_tape import VoiceTape


class LiveTape:
    def __init__(self, run: RealtimeRun, file_name: str, source: str) -> None:
        self._run, self._file_name, self._source = run, file_name, source
        self._tape: VoiceTape | None = None
        self._has_begun = False

    @property
    def is_open(self) -> bool:
        return self._tape is not None

    def begin(self) -> None:
        """Only the first call counts, so a tape that has failed is not begun again."""
        if not self._has_begun:
            self._has_begun = True
            with self.writing():
                self._tape = VoiceTape(self._run.recorder.folder / self._file_name, is_live=True)

    def add(self, end_s: float, sound: bytes) -> None:
        if self._tape:
            self._tape.add(end_s, sound)

    def follow(self, now_s: float, scene_s: float) -> None:
        """Call it in every frame. Once the scene has ended, the tape closes in a frame that need not wait for it."""
        if self._tape:
            with self.writing():
                self._tape.follow(now_s, scene_s)
                if not self._run.recorder.is_open and self._tape.wind_up():
                    self.close()

    def close(self) -> None:
        with self.writing():
            self._let_go()

    @contextmanager
    def writing(self) -> Iterator[None]:
        """A failure to write in this block ends the tape, and goes among the run's `tape_faults`."""
        try:
            yield
        except OSError as error:
            with suppress(OSError):
                self._let_go()
            fault = f"{self._file_name} stopped ({error.strerror}). What was written is kept. Check the disk."
            self._run.tape_faults.append(fault)
            self._run.note("sensor_fault", fault, source=self._source)

    def _let_go(self) -> None:
        tape, self._tape = self._tape, None
        if tape:
            tape.close()
