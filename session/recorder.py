"""Runs the core and writes its folder as it goes."""

import os
import platform
import shutil
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from copy import deepcopy
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import Any, TextIO

import numpy as np

from ..base.errors import AffectStageError, InputError
from ..base.files import write_json
from ..base.intent import SoundCue
from ..base.observation import TICK_HZ, Observation
from ..base.version import version
from ..clips.library import MARKER
from ..sound.spoken import FOLDER, is_spoken, source_of
from . import files
from .core import Core, Frame
from .lines import FLUSH_EVERY_TICKS, Line, header_of, lines_of, text_of
from .opening import NEVER_BEGAN, never_began
from .scribe import Scribe
from .setup import Setup

MAX_ID_CHARACTERS = 200
_SPELL_EVERY_TICKS = 9


def check_free(folder: Path) -> None:
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder}: this is a file. Name a folder for the recording.")
    if never_began(folder):
        raise InputError(f"{folder}: {NEVER_BEGAN} If that run is over, delete the folder. Or choose another.")
    if (folder / files.LIBRARY / MARKER).exists() and not (folder / files.SESSION).exists():
        raise InputError(f"{folder}: holds a clip library where a recording keeps its own. Choose another folder.")
    if taken := [name for name in files.ALL if (folder / name).exists()]:
        raise InputError(
            f"{folder}: already holds a recording's {taken[0]}, which is never overwritten. Choose another folder."
        )


class Recorder:
    """Once the scene has ended the folder is closed, and further ticks are not recorded."""

    def __init__(
        self,
        folder: Path,
        setup: Setup,
        participant: str,
        source: str,
        versions: Mapping[str, str] | None = None,
        sensors: Mapping[str, Any] | None = None,
    ) -> None:
        if len(participant) > MAX_ID_CHARACTERS:
            raise InputError(f"The participant's id is over the limit of {MAX_ID_CHARACTERS} characters. Shorten it.")
        self.folder = folder
        self.core = Core(setup)
        self.session: dict[str, Any] = {
            "format": files.FORMAT,
            "status": "recording",
            "scene": setup.scene.name,
            "participant": participant,
            "seed": setup.seed,
            "input": source,
            "started": datetime.now().astimezone().isoformat(timespec="seconds"),
            "tick_hz": TICK_HZ,
            "versions": {
                "affect_stage": version(),
                "python": platform.python_version(),
                "numpy": np.__version__,
                "platform": f"{platform.system()} {platform.machine()}",
                **(versions or {}),
            },
            "settings": setup.settings.as_dict(),
            **({"sensors": sensors} if sensors else {}),
        }
        self.scribe = Scribe()
        self.is_saving = False
        """A live run has ended, and `await_saved` has yet to find all of it on the disk."""
        self._streams: dict[str, TextIO] = {}
        self._unspelled: list[tuple[str, Line]] = []
        self._unwritten: dict[str, list[str]] = {}
        check_free(folder)
        if setup.layout.slides is not None and (folder / files.SLIDES).exists():
            raise InputError(
                f"{folder}: holds '{files.SLIDES}', where a recording keeps its own. Choose another folder."
            )
        try:
            self._open(setup)
        except OSError as error:
            raise InputError(f"{folder}: cannot be written ({error.strerror}). Choose another folder.") from None

    @property
    def is_open(self) -> bool:
        return bool(self._unwritten)

    def tick(self, observation: Observation) -> Frame:
        if observation.signals:  # The script must see none that a replay would not have.
            kept = self.core.settings.signals
            observation = observation._replace(signals={k: v for k, v in observation.signals.items() if k in kept})
        observation = observation.rounded()
        frame = self.core.tick(observation)
        if not self.is_open:
            return frame
        self._unspelled += lines_of(self.core, observation, frame)
        for cue in frame.cues:
            if isinstance(cue, SoundCue) and is_spoken(cue.sound):
                self.scribe.later(partial(self._keep_line, cue.sound))
        if self.core.world.ended_by:
            self._complete()
        elif frame.tick % FLUSH_EVERY_TICKS == 0:
            self.flush()
        elif (frame.tick + 1) % _SPELL_EVERY_TICKS == 0:  # The next tick is a sample's, and has work enough.
            self._spell()
        return frame

    def write(self, name: str, text: str) -> None:
        """Adds to a further file in the folder, which is flushed and closed with the rest."""
        if self.is_open:
            self._unwritten.setdefault(name, []).append(text)

    def flush(self) -> None:
        with self.writing():
            self._hand_over()
            self.scribe.go()

    def afterwards(self, write: Callable[[], object]) -> None:
        """A write that needs the ended recording on the disk."""
        self.scribe.later(write)
        self.is_saving = self.scribe.is_aside
        with self.writing():
            self.scribe.go()

    def await_saved(self) -> None:
        if self.is_saving:
            self.is_saving = False
            with self.writing():
                self.scribe.finish()

    @contextmanager
    def writing(self) -> Iterator[None]:
        """A failure to write in this block stops the recording, with one message."""
        try:
            yield
        except OSError as error:
            raise self._stopped_by(error) from None

    def abandon(self) -> None:
        """Closes the files of a run that cannot end in order. Its status stays `recording`."""
        self._hand_over()
        with suppress(OSError, AffectStageError):
            self.scribe.finish()
        self._close_streams()
        self._unwritten, self.is_saving = {}, False

    def _close_streams(self) -> None:
        while self._streams:
            with suppress(OSError):
                self._streams.popitem()[1].close()

    def _stopped_by(self, error: OSError) -> AffectStageError:
        self.abandon()
        return AffectStageError(
            f"{self.folder}: the recording stopped ({error.strerror}). What was written is kept. Check the disk."
        )

    def _spell(self) -> None:
        lines, self._unspelled = self._unspelled, []
        for name, line in lines:
            self._unwritten[name].append(text_of(line))

    def _hand_over(self) -> None:
        self._spell()
        for name, lines in self._unwritten.items():
            if lines:
                self.scribe.later(partial(self._append, name, "".join(lines)))
                lines.clear()

    def _append(self, name: str, text: str) -> None:
        if name not in self._streams:
            self._streams[name] = self._create(name)
        self._streams[name].write(text)
        self._streams[name].flush()

    def _keep_line(self, sound: str) -> None:
        if (source := source_of(sound)) and not (copy := self.folder / f"{sound}.wav").exists():
            (self.folder / FOLDER).mkdir(exist_ok=True)
            shutil.copyfile(source, copy)

    def _create(self, name: str) -> TextIO:
        """Exclusive, so that two runs started into one folder cannot both have it."""
        return (self.folder / name).open("x", encoding="utf-8", newline="\n", buffering=1 << 16)

    def _open(self, setup: Setup) -> None:
        self.folder.mkdir(parents=True, exist_ok=True)
        with ExitStack() as undo:
            # They are flushed in this order. Cut off between two, the trace is then not ahead of the other inputs.
            for name in (*reversed(files.INPUTS), *files.OUTPUTS):
                stream = self._create(name)
                undo.callback((self.folder / name).unlink)
                self._streams[name], self._unwritten[name] = undo.enter_context(stream), []
                self._append(name, header_of(name, setup.settings))
            setup.keep_library(self.folder / files.LIBRARY)
            if deck := setup.deck():
                deck.copy_to(self.folder)
                undo.callback(shutil.rmtree, self.folder / files.SLIDES, ignore_errors=True)
            undo.callback((self.folder / files.SETUP).unlink, missing_ok=True)
            write_json(self.folder / files.SETUP, setup.as_data())
            write_json(self.folder / files.SESSION, self.session)
            undo.pop_all()

    def _complete(self) -> None:
        self._hand_over()
        self._unwritten, self.session["status"] = {}, "complete"
        self.afterwards(partial(self._seal, deepcopy(self.session)))

    def _seal(self, session: dict[str, Any]) -> None:
        for stream in self._streams.values():
            os.fsync(stream.fileno())
        self._close_streams()
        write_json(self.folder / files.SESSION, session)
