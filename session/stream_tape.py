"""A recording's LSL streams, a CSV each, on the scene's clock."""

import json
import math
from collections import deque

from ..base.names import first_free
from ..sensors.lsl.link import TIME_COLUMNS, Chunk, stream_key
from . import files
from .recorder import Recorder

FORMAT = 1
_SLACK_S = 0.001


class SceneClock:
    """How the scene's clock has stood to the computer's. It stands still in a pause, and while the machine sleeps."""

    def __init__(self, now_s: float, scene_s: float) -> None:
        self._began_s = now_s - scene_s
        self._now_s, self._scene_s = now_s, scene_s
        self._stretches: deque[tuple[float, float | None]] = deque([(self._began_s, self._began_s)], maxlen=1000)
        """From when, and how far the scene's clock is behind; None where it stands still."""

    def follow(self, now_s: float, scene_s: float, *, paused: bool) -> None:
        """Call it in every frame."""
        behind_s = self._stretches[-1][1]
        if paused and behind_s is not None:
            self._stretches.append((scene_s + behind_s, None))
        elif not paused and (behind_s is None or abs(now_s - scene_s - behind_s) > _SLACK_S):
            if behind_s is not None:
                self._stretches.append((self._now_s, None))
            self._stretches.append((now_s - (scene_s - self._scene_s), now_s - scene_s))
        self._now_s, self._scene_s = now_s, scene_s

    def scene_time(self, time_s: float) -> float | None:
        """None in a pause, and minus infinity before the run."""
        for start_s, behind_s in reversed(self._stretches):
            if time_s >= start_s:
                return None if behind_s is None else time_s - behind_s
        return -math.inf if time_s < self._began_s else None

    def computer_time(self, scene_s: float) -> float:
        """Of a tick that has just been run."""
        behind_s = self._stretches[-1][1]
        return self._now_s if behind_s is None else scene_s + behind_s


class StreamTape:
    def __init__(self, recorder: Recorder, clock: SceneClock) -> None:
        self._recorder, self._clock = recorder, clock
        self._files: dict[tuple[str, ...], str] = {}

    def add(self, chunk: Chunk) -> None:
        lines = [
            f"{'' if scene_s is None else format(scene_s, '.6f')},{row}\n"
            for scene_s, row in zip(map(self._clock.scene_time, chunk.times), chunk.rows, strict=True)
            if scene_s != -math.inf
        ]
        if lines:
            self._recorder.write(self._file_of(chunk), "".join(lines))

    def _file_of(self, chunk: Chunk) -> str:
        """A stream that comes back with other channels gets another file."""
        facts, recorder = chunk.facts, self._recorder
        if (kind := (facts["name"], facts["format"], *facts["columns"])) not in self._files:
            stem = first_free(f"lsl_{stream_key(facts['name'])}", lambda stem: f"{stem}.csv" in self._files.values())
            name = self._files[kind] = f"{stem}.csv"
            described = {"format": FORMAT, "file": name, "stream": facts}
            recorder.write(files.STREAMS, json.dumps(described) + "\n")
            recorder.write(name, ",".join((*TIME_COLUMNS, *facts["columns"])) + "\n")
        return self._files[kind]
