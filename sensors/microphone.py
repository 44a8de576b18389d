"""The connected microphone: what its driver has measured, and the sound check."""

import json
import math
import subprocess
from collections.abc import Callable

from ..base.errors import AffectStageError
from ..base.voice import Voice
from ..sound.speech.listener import VOICE_HZ, against
from .choices import Choices
from .frames import SoundFrame
from .hub import Say
from .link import STALE_S, Link
from .sources import ChildProcess, start_child

CHECK_S = 5.0
_CLIPPED, _CLIPPED_S, _FAINTEST_DB = 0.99, 0.25, -55.0
_NUDGE_TAKES_S = 2 / VOICE_HZ
_METER_FALL = 0.6
_PATIENCE_S = 15
_SPEECHLESS_S = 10.0
_NO_SPEECH = "It has heard no speech. Speak into it, unmute it, or choose another under Sensors."


def microphone_names() -> list[str]:
    """It waits for a child process, since a sound system can hang or crash as it is asked."""
    try:
        with start_child({"device": "microphones"}) as child:
            try:
                said = json.loads(child.communicate(timeout=_PATIENCE_S)[0].splitlines()[-1])
            finally:
                child.kill()
    except (OSError, subprocess.TimeoutExpired, ValueError, IndexError):
        raise AffectStageError("The sound system does not list its microphones. Plug them in anew.") from None
    if "fault" in said:
        raise AffectStageError(said["fault"])
    return list(said["names"])


class Microphone:
    def __init__(self, choices: Choices, save: Callable[[], None], say: Say) -> None:
        """`save` keeps the choices. `say` is told how a sound check has ended."""
        self._choices, self._save, self._say, self._name = choices, save, say, choices.microphone_name
        self.title = f"Microphone '{self._name}'" if self._name else "The default microphone"
        self.link = Link(ChildProcess("microphone", name=self._name))
        self.peak = 0.0
        self.checked_s: float | None = None
        """How much speech a sound check has heard. None while there is none."""
        self.has_heard_speech = False
        """Until it has, a dead input's hiss cannot be told from a speaker who says nothing."""
        self._clipped_s = 0.0
        self._last: SoundFrame | None = None
        self._nudged_s = -math.inf

    @property
    def fault(self) -> str:
        is_speechless = not self.has_heard_speech and self._last and self._last.voice.silence_s > _SPEECHLESS_S
        advice = self.link.fault or (_NO_SPEECH if is_speechless else "")
        return advice and f"{self.title}: {advice}"

    @property
    def speaking_level_db(self) -> float | None:
        return self._choices.speaking_levels.get(self._name)

    def poll(self, now_s: float) -> list[SoundFrame]:
        """All the sound since the last call, however late."""
        frames: list[SoundFrame] = []
        while more := self.link.read(now_s):
            frames += (frame for frame in more if isinstance(frame, SoundFrame))
        for frame in frames:
            self.has_heard_speech |= frame.voice.loudness_db is not None
            if frame.time_s < self._nudged_s + _NUDGE_TAKES_S:
                frame = frame._replace(voice=Voice(0.0))
            elif self.checked_s is not None and not frame.voice.silence_s:
                self._check_on(self.checked_s + 1 / VOICE_HZ, frame)
            self._last, self.peak = frame, max(frame.peak, self.peak * _METER_FALL)
        return frames

    def voice(self, now_s: float) -> Voice | None:
        if self._last is None or self.link.fault or now_s - self._last.time_s > STALE_S:
            return None
        return against(self._last.voice, self.speaking_level_db)

    def listen_anew(self, now_s: float) -> None:
        """What was said until now, or not said, no longer counts."""
        self.link.nudge()
        self._nudged_s, self._last = now_s, self._last and self._last._replace(voice=Voice(0.0))

    def start_check(self, now_s: float) -> None:
        self.listen_anew(now_s)
        self.checked_s, self._clipped_s = 0.0, 0.0
        self._say("")

    def _check_on(self, checked_s: float, frame: SoundFrame) -> None:
        self.checked_s, level_db = checked_s, frame.voice.loudness_db
        self._clipped_s += (frame.peak >= _CLIPPED) / VOICE_HZ
        if checked_s < CHECK_S or level_db is None:
            return
        self.checked_s = None
        if self._clipped_s > _CLIPPED_S:
            self._say(f"{self.title} distorts. Turn its gain down, and check again.", error=True)
        elif level_db < _FAINTEST_DB:
            self._say(f"{self.title} is very faint. Turn its gain up, and check again.", error=True)
        else:
            self._choices.speaking_levels[self._name] = round(level_db, 1)
            self._say("Checked. Loudness is now judged against that voice.")
            self._save()
