"""The microphone's part in a live run: its measures, its faults, and its sound if the participant has agreed."""

import time
from contextlib import suppress

from ..base.observation import TICK_HZ, Observation
from ..base.voice import Voice
from ..sensors.microphone import Microphone
from ..session import files
from ..session.core import Frame
from ..session.realtime import RealtimeRun
from ..session.voice_tape import VoiceTape, note_voice, stopped
from .sensor_choices import CHOSEN
from .sensors import connect_microphone
from .state import STATE


class LiveVoice:
    def __init__(self, participant: str) -> None:
        self.agreed, STATE.agreed_by = STATE.agreed_by == participant and CHOSEN.choices.microphone, None
        connect_microphone()
        self._tape: VoiceTape | None = None
        self._heard: Microphone | None = None
        self._now_s = 0.0
        self._fault_s: float | None = None
        self._has_begun = self._was_running = False

    @property
    def is_recording(self) -> bool:
        return self._tape is not None

    def poll(self) -> None:
        self._now_s = time.perf_counter()
        for frame in STATE.microphone.poll(self._now_s) if STATE.microphone else ():
            if self._tape:
                self._tape.add(frame.time_s, frame.sound)

    def advance(self, run: RealtimeRun, seconds: float, sample: Observation) -> list[Frame]:
        """As the run's own `advance`, with the voice added."""
        microphone = STATE.microphone
        if microphone and not run.paused and not self._was_running:
            microphone.listen_anew(self._now_s)
            microphone.checked_s = None
        self._was_running = not run.paused
        voice = microphone.voice(self._now_s) if microphone and microphone.has_heard_speech else None
        if was_open := run.recorder.is_open:
            self._log(run, microphone, voice)
        frames = run.advance(seconds, sample._replace(voice=voice) if microphone else sample)
        try:
            if microphone and not self._has_begun and run.recorder.is_open:
                self._has_begun = True
                note_voice(run.recorder, microphone.title, microphone.speaking_level_db, agreed=self.agreed)
                self._tape = VoiceTape(run.recorder.folder / files.VOICE, is_live=True) if self.agreed else None
            if self._tape and was_open:
                self._tape.follow(self._now_s, (run.recorder.core.world.tick - 1) / TICK_HZ)
            if self._tape and not run.recorder.is_open and self._tape.wind_up():
                self.close()
        except OSError as error:
            with suppress(OSError):
                self.close()
            problem = stopped(files.VOICE, error)
            run.note("sensor_fault", problem, source="microphone")
            STATE.say(problem, error=True)
        return frames

    def close(self) -> None:
        tape, self._tape = self._tape, None
        if tape:
            tape.close()

    def _log(self, run: RealtimeRun, microphone: Microphone | None, voice: Voice | None) -> None:
        """A gap is logged once, though its cause may be told in other words at each new try."""
        if microphone is not self._heard and self._has_begun:
            run.note("microphone", microphone.title if microphone else "none")
            self._fault_s = None
        self._heard = microphone
        if self._fault_s is None and microphone and microphone.fault:
            run.note("sensor_fault", microphone.fault, source="microphone")
            self._fault_s = self._now_s
        elif self._fault_s is not None and voice:
            run.note("sensor_back", f"after {self._now_s - self._fault_s:.1f} s", source="microphone")
            self._fault_s = None
