"""The microphone's part in a live run: its measures, its faults, and its sound if the participant has agreed."""

import time

from ..base.observation import TICK_HZ, Observation
from ..base.voice import Voice
from ..sensors.microphone import Microphone
from ..session import files
from ..session.core import Frame
from ..session.live_tape import LiveTape
from ..session.realtime import RealtimeRun
from ..session.voice_tape import note_voice
from .sensor_choices import CHOSEN
from .sensors import connect_microphone
from .state import STATE


class LiveVoice:
    def __init__(self, participant: str) -> None:
        self.agreed, STATE.agreed_by = STATE.agreed_by == participant and CHOSEN.choices.microphone, None
        connect_microphone()
        self._tape: LiveTape | None = None
        self._heard: Microphone | None = None
        self._now_s = 0.0
        self._fault_s: float | None = None
        self._was_running = False

    @property
    def is_recording(self) -> bool:
        return self._tape is not None and self._tape.is_open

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
        if run.recorder.is_open:
            self._log(run, microphone, voice)
        frames = run.advance(seconds, sample._replace(voice=voice) if microphone else sample)
        if microphone and self._tape is None and run.recorder.is_open:
            self._tape = LiveTape(run, files.VOICE, "microphone")
            with self._tape.writing():  # No sound is kept unless the agreement is.
                note_voice(run.recorder, microphone.title, microphone.speaking_level_db, agreed=self.agreed)
                if self.agreed:
                    self._tape.begin()
        if self._tape:
            self._tape.follow(self._now_s, (run.recorder.core.world.tick - 1) / TICK_HZ)
        return frames

    def close(self) -> None:
        if self._tape:
            self._tape.close()

    def _log(self, run: RealtimeRun, microphone: Microphone | None, voice: Voice | None) -> None:
        """A gap is logged once, though its cause may be told in other words at each new try."""
        if microphone is not self._heard and self._tape:
            run.note("microphone", microphone.title if microphone else "none")
            self._fault_s = None
        self._heard = microphone
        if self._fault_s is None and microphone and microphone.fault:
            run.note("sensor_fault", microphone.fault, source="microphone")
            self._fault_s = self._now_s
        elif self._fault_s is not None and voice:
            run.note("sensor_back", f"after {self._now_s - self._fault_s:.1f} s", source="microphone")
            self._fault_s = None
