"""Lab Streaming Layer's part in one live run: markers and PAD go out, and streams and signals come in."""

from ..base.observation import TICK_HZ, Observation
from ..sensors.lsl.link import LslLink, stream_key
from ..session.core import Frame
from ..session.lines import SAMPLE_EVERY_TICKS
from ..session.realtime import RealtimeRun
from ..session.stream_tape import SceneClock, StreamTape
from .lsl import lsl_link
from .state import STATE

_SIGNAL_PATIENCE_S = 8.0
"""Longer than a missing stream takes to be told of, which says more."""


class LiveStreams:
    """Make one for each run. It needs no closing."""

    def __init__(self, run: RealtimeRun) -> None:
        self._run = run
        self._link: LslLink | None = None
        self._clock: SceneClock | None = None
        self._tape: StreamTape | None = None
        self._fault_since_s: dict[str, float] = {}
        self._signal_seen_s: dict[str, float] = {}
        self._restamped: set[str] = set()
        run.watchers.append(self._send)

    def added_to(self, sample: Observation, now_s: float, seconds: float) -> Observation:
        """Call it in every frame, just before the run advances by `seconds` to `now_s`."""
        run = self._run
        if not run.recorder.is_open:
            return sample
        scene_s = run.time_after(seconds)
        if self._clock is None:
            self._clock = SceneClock(now_s, scene_s)
            self._tape = StreamTape(run.recorder, self._clock)
        self._clock.follow(now_s, scene_s, paused=run.paused)
        self._join(lsl_link())
        self._record()
        link, wanted = self._link, run.recorder.core.settings.signals
        signals = {name: value for name in wanted if link and (value := link.signal(name)) is not None}
        self._log(self._faults(now_s, signals), now_s)
        return sample._replace(signals=signals) if signals else sample

    def _join(self, link: LslLink | None) -> None:
        """The operator may turn LSL on or off at any time."""
        if link is not self._link:
            self._link = link
            if link:
                link.keep_samples(True)
            self._run.note("lsl", "off" if link is None else "network" if link.network else "this computer")

    def _record(self) -> None:
        while self._tape and self._link and self._link.chunks:
            self._tape.add(chunk := self._link.chunks.popleft())
            if chunk.is_restamped and (name := chunk.facts["name"]) not in self._restamped:
                self._restamped.add(name)
                self._run.note("restamped", "its times are not by LSL's clock: timed on arrival", source=f"LSL {name}")

    def _send(self, frame: Frame) -> None:
        link, recorder = self._link, self._run.recorder
        if link is None or self._clock is None:
            return
        time_s = self._clock.computer_time(frame.tick / TICK_HZ)
        if frame.tick == 0:
            link.send_marker(time_s, f"recording/start/{recorder.folder.name}")
        for event in frame.events:
            link.send_marker(time_s, "/".join(event[1:]))
        if frame.tick % SAMPLE_EVERY_TICKS == 0:
            link.send_pad(time_s, recorder.core.world.mood)
        if not recorder.is_open:
            link.keep_samples(False)
            self._link = None

    def _faults(self, now_s: float, signals: dict[str, float]) -> dict[str, str]:
        """By source. A signal is not missed as well as the stream that it comes from."""
        link, faults = self._link, {}
        if link and link.fault:
            return {"LSL": link.fault}
        streams = {name: stream.fault for name, stream in link.streams.items() if stream.fault} if link else {}
        for name in self._run.recorder.core.settings.signals:
            if name in signals or any(name.startswith(stream_key(stream)) for stream in streams):
                self._signal_seen_s[name] = now_s
            elif link is None:
                faults[f"signal {name}"] = f"The scene reads the signal '{name}', but LSL is off. Turn it on."
            elif now_s - self._signal_seen_s.setdefault(name, now_s) > _SIGNAL_PATIENCE_S:
                faults[f"signal {name}"] = _no_value(name, link)
        return faults | {f"LSL {name}": fault for name, fault in streams.items()}

    def _log(self, faults: dict[str, str], now_s: float) -> None:
        if new := [source for source in faults if source not in self._fault_since_s]:
            STATE.say(" ".join(faults[source] for source in new), error=True)
        for source in new:
            self._fault_since_s[source] = now_s
            self._run.note("sensor_fault", faults[source], source=source)
        for source in [source for source in self._fault_since_s if source not in faults and self._is_back(source)]:
            self._run.note("sensor_back", f"after {now_s - self._fault_since_s.pop(source):.1f} s", source=source)
            STATE.say(f"{source[0].upper()}{source[1:]} is back.")

    def _is_back(self, source: str) -> bool:
        """It works, and is not merely turned off or hidden by another fault."""
        link, (kind, _, name) = self._link, source.partition(" ")
        if link is None or link.fault or not link.versions:
            return False
        if kind == "signal":
            return link.signal(name) is not None
        return not name or (name in link.streams and link.streams[name].facts is not None)


def _no_value(signal: str, link: LslLink) -> str:
    if any(signal in stream.signals for stream in link.streams.values()):
        return f"The signal '{signal}' has no fresh value. Check its device."
    return f"No LSL stream gives the signal '{signal}'. Tick its stream, or mend the name."
