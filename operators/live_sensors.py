"""The body sensor's and the trackers' part in one live run."""

import time
from typing import Any

from ..base.observation import Command, Observation
from ..scenes.definition import Layout
from ..sensors.fusion import Standpoint
from ..sensors.hub import Hub
from .displays import Display
from .state import STATE


class LiveSensors:
    """Make one for each run. The operator may connect and disconnect at any time."""

    def __init__(self, layout: Layout, commands: list[Command]) -> None:
        self._layout, self._commands = layout, commands
        self._hub: Hub | None = None
        self._has_begun = False

    @property
    def is_calibrating(self) -> bool:
        return bool(self._hub and self._hub.walk)

    def added_to(self, sample: Observation | None, display: Display, *, is_recording: bool) -> Observation | None:
        if hub := STATE.sensors:
            hub.poll(sensed_s := time.perf_counter())
            if hub is not self._hub:
                hub.fusion.begin(self._layout.standpoint)
                hub.begin_log()
                if self._has_begun:
                    self._note("sensors", " + ".join(hub.choices.devices))
            if is_recording:
                for source, event, detail in hub.news:
                    self._note(event, detail, source=source)
                hub.news = []
            if sample and not display.is_settling:
                sample = hub.fusion.merge(sample, sensed_s, display.room)
        elif self._hub:
            self._note("sensors", "none")
        self._hub = hub
        return sample

    def begin(self) -> tuple[tuple[str, ...], dict[str, Any] | None]:
        """Call it as the recording opens. It gives the devices' names, and what `session.json` keeps of them."""
        self._has_begun = True
        if self._hub is None:
            return (), None
        self._hub.begin_log()
        return tuple(self._hub.choices.devices), self._hub.choices.facts()

    def recentre(self) -> None:
        """Before the run, the sensor's own place in the scene holds."""
        if self._hub:
            self._hub.fusion.begin(Standpoint(self._layout.start) if self._has_begun else self._layout.standpoint)

    def _note(self, event: str, detail: str, **more: str) -> None:
        self._commands.append(Command("note", {**more, "event": event, "detail": detail}))
