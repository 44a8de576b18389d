"""A recording's voice.wav, on the scene's clock, and the note of whether the participant agreed to it."""

import os
import wave
from collections import deque
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from ..base.files import write_json
from ..sound.samples import RATE
from . import files
from .recorder import Recorder
from .scribe import Scribe

_BYTES = 2
_MOST_SAMPLES = 12 * 3600 * RATE
"""A WAV ends at 4 GB."""
_SLACK_S = 0.05
"""Sound that is this near its place follows on without a click."""
_SETTLED_S, _LATEST_S = 0.1, 30.0
_BATCH_SAMPLES = RATE // 4


def note_voice(recorder: Recorder, source: str, speaking_level_db: float | None, *, agreed: bool) -> None:
    recorder.session["voice"] = {"source": source, "speaking_level_db": speaking_level_db, "agreed": agreed}
    write_json(recorder.folder / files.SESSION, recorder.session)


@dataclass
class _Stretch:
    """Of the computer's clock, in which the scene's ran `behind_s` behind it."""

    start_s: float
    end_s: float
    behind_s: float


class VoiceTape:
    """The file is whole after every write. What is heard while the scene's clock stands still is left out."""

    def __init__(self, path: Path, *, is_live: bool = False) -> None:
        self._scribe, self._samples, self._handed_over = Scribe(is_aside=is_live), 0, 0
        self._file = path.open("xb", buffering=0)
        self._wave = wave.Wave_write(self._file)
        self._wave.setparams((1, _BYTES, RATE, 0, "NONE", ""))
        self._wave.writeframes(b"")
        self._stretches: deque[_Stretch] = deque(maxlen=100)
        self._waiting: deque[tuple[float, bytes]] = deque()
        self._now_s, self._scene_s = 0.0, 0.0
        self._is_wound_up = False

    def add(self, end_s: float, sound: bytes) -> None:
        self._waiting.append((end_s, sound))

    def follow(self, now_s: float, scene_s: float) -> None:
        """Call it in every frame, paused or not."""
        if self._is_wound_up:
            return
        if scene_s > self._scene_s:
            if self._stretches and abs(now_s - scene_s - self._stretches[-1].behind_s) < _SLACK_S:
                self._stretches[-1].end_s = now_s
            else:
                start_s = max(self._now_s, now_s - (scene_s - self._scene_s))
                self._stretches.append(_Stretch(start_s, now_s, now_s - scene_s))
        self._now_s, self._scene_s = now_s, scene_s
        while self._waiting and self._waiting[0][0] < now_s - _SETTLED_S:
            self._place(*self._waiting.popleft())
        self._fill_to(scene_s - _LATEST_S)
        if self._samples >= self._handed_over + _BATCH_SAMPLES:
            self._handed_over = self._samples
            self._scribe.go()

    def wind_up(self) -> bool:
        """Call it once the scene has ended. True when `close` will not have to wait."""
        if not self._is_wound_up:
            self._is_wound_up = True
            while self._waiting:
                self._place(*self._waiting.popleft())
            self._fill_to(self._scene_s)
            self._scribe.later(partial(os.fsync, self._file.fileno()))
            self._scribe.go()
        return not self._scribe.is_busy

    def close(self) -> None:
        with self._file, closing(self._wave):
            self.wind_up()
            self._scribe.finish()

    def _place(self, end_s: float, sound: bytes) -> None:
        start_s = end_s - len(sound) / _BYTES / RATE
        for stretch in self._stretches:
            first_s, last_s = max(start_s, stretch.start_s), min(end_s, stretch.end_s)
            if first_s < last_s:
                early_s = first_s - stretch.behind_s - self._samples / RATE
                if early_s > _SLACK_S:
                    self._fill_to(first_s - stretch.behind_s)
                elif early_s < -_SLACK_S:
                    first_s -= early_s
                first, last = (_BYTES * round((time_s - start_s) * RATE) for time_s in (first_s, last_s))
                self._write(sound[first:last])

    def _fill_to(self, scene_s: float) -> None:
        self._write(bytes(_BYTES * max(0, min(round(scene_s * RATE), _MOST_SAMPLES) - self._samples)))

    def _write(self, sound: bytes) -> None:
        if sound and self._samples < _MOST_SAMPLES:
            self._samples += len(sound) // _BYTES
            self._scribe.later(partial(self._wave.writeframes, sound))
