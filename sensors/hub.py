"""All of the connected sensors: it reads them, tells what has become of them, records and calibrates."""

import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Protocol, TextIO

from ..base.errors import AffectStageError
from .calibration import WALK_S, CalibrationWalk
from .choices import TITLES, Choices
from .frames import BodyFrame, Frame, SoundFrame
from .fusion import Fusion
from .link import STALE_S, Link
from .skeleton_csv import FLOOR_COLUMNS, HEADER, sensor_line

_FLUSH_EVERY_S = 0.5
_MOST_NEWS = 100
_LONGEST_FRAME_S = 5.0


class Say(Protocol):
    def __call__(self, message: str, *, error: bool = False) -> None: ...


class SkeletonTape:
    """Writes the participant's skeleton as the sensor gave it."""

    def __init__(self, path: Path) -> None:
        self.path, self.seconds = path, 0.0
        self._file: TextIO = path.open("x", encoding="utf-8", newline="\n")
        self._file.write(",".join((HEADER, *FLOOR_COLUMNS)) + "\n")
        self._began_s: float | None = None
        self._lines: list[str] = []
        self._flushed_s = 0.0

    def add(self, frame: BodyFrame, fusion: Fusion) -> None:
        self._began_s = frame.time_s if self._began_s is None else self._began_s
        self.seconds = max(self.seconds, frame.time_s - self._began_s)
        self._lines.append(sensor_line(self.seconds, fusion.track.person, frame.floor))
        if self.seconds - self._flushed_s > _FLUSH_EVERY_S:
            self._flush()

    def close(self) -> None:
        with self._file:
            self._flush()
            os.fsync(self._file.fileno())

    def _flush(self) -> None:
        """Whole lines only, so that the file reads after a crash."""
        lines, self._lines, self._flushed_s = "".join(self._lines), [], self.seconds
        self._file.write(lines)
        self._file.flush()


class Hub:
    def __init__(self, choices: Choices, save: Callable[[], None], say: Say) -> None:
        """`save` keeps the choices. `say` is told how a calibration or a recording has ended."""
        self.choices, self._save, self._say = choices, save, say
        self.links = {device: Link(choices.source(device)) for device in choices.devices}
        self.fusion = Fusion(choices.calibration.placement if choices.calibration else None)
        self.tape: SkeletonTape | None = None
        self.walk: CalibrationWalk | None = None
        self.news: list[tuple[str, str, str]] = []
        """Source, event and detail, for whoever keeps a log to take."""
        self._changes = 0
        self._faults: dict[str, tuple[str, float]] = {}

    def poll(self, now_s: float) -> None:
        for device, link in self.links.items():
            for frame in link.read(now_s):
                if not isinstance(frame, SoundFrame) and (now_s - frame.time_s <= STALE_S or self.tape or self.walk):
                    self._take(frame)
                    if isinstance(frame, BodyFrame) and self._changes != self.fusion.track.changes_of_person:
                        self._changes = self.fusion.track.changes_of_person
                        self._tell(device, "new_person", "perhaps not the participant")
            fault, since_s = self._faults.get(device, ("", now_s))
            if link.fault != fault:
                self._faults[device] = link.fault, since_s if fault else now_s
                news = ("sensor_fault", link.fault) if link.fault else ("sensor_back", f"after {now_s - since_s:.1f} s")
                self._tell(device, *news)
        if self.walk:
            self._walk_on(self.walk, now_s)

    def begin_log(self) -> None:
        """A new log starts with the faults that stand."""
        self.news = [(device, "sensor_fault", link.fault) for device, link in self.links.items() if link.fault]

    @property
    def faults(self) -> list[str]:
        return [f"{TITLES[device]}: {link.fault}" for device, link in self.links.items() if link.fault]

    def start_calibrating(self) -> None:
        self.walk, self.fusion.calibration = CalibrationWalk(), None
        self._say("")

    def stop_calibrating(self) -> None:
        calibration = self.choices.calibration
        self.walk, self.fusion.calibration = None, calibration.placement if calibration else None
        self.fusion.place_anew()

    def stop_recording(self) -> None:
        tape, self.tape = self.tape, None
        if tape:
            tape.close()
            self._say(f"Recorded {tape.seconds:.0f} s to {tape.path.name}, in the recordings' folder.")

    def close(self) -> None:
        for link in self.links.values():
            link.close()
        self.stop_recording()

    def _tell(self, device: str, event: str, detail: str) -> None:
        self.news = [*self.news[-_MOST_NEWS:], (device, event, detail)]

    def _take(self, frame: Frame) -> None:
        self.fusion.take(frame)
        if not isinstance(frame, BodyFrame):
            return
        if self.walk and self.fusion.track.person:
            self.walk.add_body(frame.time_s, self.fusion.track.person, frame.floor)
        if self.tape:
            try:
                self.tape.add(frame, self.fusion)
            except OSError as error:
                with suppress(OSError):
                    self.stop_recording()
                self._say(f"The recording stopped ({error.strerror}). What was written is kept.", error=True)

    def _walk_on(self, walk: CalibrationWalk, now_s: float) -> None:
        if (worn := self.fusion.headset_in_room(now_s)) and now_s - worn[0] < _LONGEST_FRAME_S:
            walk.add_headset(*worn)
        if walk.seconds < WALK_S:
            return
        try:
            self.choices.calibration = found = walk.solve()
        except AffectStageError as error:
            self._say(str(error), error=True)
        else:
            self._say(f"Calibrated. The remaining error is {100 * found.error_m:.1f} cm.")
            self._save()
        self.stop_calibrating()
