"""Feeds a Recorder from frames that come at any rate, so that scene time follows the clock."""

import math
from collections.abc import Callable, Iterable

from ..base.observation import TICK_HZ, Command, Observation
from ..sensors.resampler import Resampler
from .core import Frame
from .recorder import Recorder

_LONGEST_BRIDGE_S = 2.0
"""Ticks between two frames that are further apart than this are lost tracking."""
_SMOOTH_HZ = 60
"""Dropped frames are counted against this, since Blender does not tell a display's own rate."""
_LONGEST_FRAME_S = 60.0
"""Beyond this the machine was asleep, and the scene with it."""
_FLUSH_EVERY_S = 0.5


class RealtimeRun:
    def __init__(self, recorder: Recorder, commands: list[Command]) -> None:
        """The operator's commands are taken from the list `commands` as ticks come."""
        self.recorder, recorder.scribe.is_aside = recorder, True
        self.paused = False
        self.watchers: list[Callable[[Frame], None]] = []
        """Each is told of every tick, those of a pause and of the end too."""
        self.tape_faults: list[str] = []
        """Of the voices that could not be written beside the recording."""
        self._commands = commands
        self._resampler = Resampler(_LONGEST_BRIDGE_S * TICK_HZ)
        self._tick: float | None = None
        self._last = Observation()
        self._paused_s = 0.0
        self._resumed = False
        self._frame_facts = recorder.session["live"] = {"frames": 0, "dropped_frames": 0, "longest_frame_s": 0.0}

    def time_after(self, seconds: float) -> float:
        """The scene's time once it has advanced by `seconds`. It may lie between two ticks."""
        if self._tick is None:
            return 0.0
        return self._tick / TICK_HZ + (0.0 if self.paused else min(seconds, _LONGEST_FRAME_S))

    def advance(self, seconds: float, sample: Observation) -> list[Frame]:
        """The ticks that fall due, `seconds` after the last frame."""
        if self.recorder.is_saving and not self.recorder.scribe.is_busy:
            self.recorder.await_saved()
        if self.paused:
            if self._paused_s % _FLUSH_EVERY_S + seconds >= _FLUSH_EVERY_S:  # Streams are recorded in a pause too.
                self.recorder.flush()
            self._paused_s += seconds
            return []
        if self._tick is None:
            self._tick, sample = 0.0, sample._replace(teleported=False)
        else:
            self._tick += min(seconds, _LONGEST_FRAME_S) * TICK_HZ
            self._frame_facts["longest_frame_s"] = max(self._frame_facts["longest_frame_s"], round(seconds, 4))
            self._frame_facts["dropped_frames"] += max(0, int(seconds * _SMOOTH_HZ) - 1)
        self._frame_facts["frames"] += 1
        if self._resumed and sample.head:
            # Where they went during the pause is neither a walk nor a rush.
            moved = self._last.head is None or math.dist(self._last.head.position, sample.head.position) > 0.02
            sample, self._resumed = sample._replace(teleported=sample.teleported or moved), False
        self._last = sample._replace(teleported=False, stop=False, after_gap=False)
        return self._run(self._resampler.add(self._tick, sample))

    def pause(self) -> list[Frame]:
        self.note("pause")
        frames = self._tick_now()
        self.recorder.flush()
        self.paused, self._paused_s = True, 0.0
        return frames

    def resume(self) -> None:
        self.note("resume", f"after {self._paused_s:.1f} s")
        self.paused, self._resumed = False, True

    def end(self) -> None:
        """It returns once the recording is on the disk, even if the scene has ended by itself."""
        if self.recorder.is_open:
            self._commands.append(Command("end", "operator"))
            self._tick_now()
        self.recorder.await_saved()

    def order(self, command: Command) -> None:
        """For the next tick."""
        self._commands.append(command)

    def note(self, event: str, detail: str = "", **more: str) -> None:
        self._commands.append(Command("note", {"event": event, "detail": detail, **more}))

    def _tick_now(self) -> list[Frame]:
        self._tick = 0.0 if self._tick is None else math.floor(self._tick) + 1.0
        return self._run(self._resampler.add(self._tick, self._last))

    def _run(self, observations: Iterable[Observation]) -> list[Frame]:
        frames = []
        for observation in observations:
            commands, self._commands[:] = tuple(self._commands), []
            frames.append(self.recorder.tick(observation._replace(commands=commands)))
            for watcher in self.watchers:
                watcher(frames[-1])
        return frames
