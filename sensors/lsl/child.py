"""The child process: it keeps the outlets, looks for streams, and starts an Inlet for each that is wanted."""

import json
import os
import platform
import sys
import threading
import time
from typing import Any, NoReturn

from ...base.errors import AffectStageError
from ...base.tables import plain_name
from ...emotion_model.mood import AXES
from .inlet import Inlet
from .library import clock_lead_s, load_pylsl, versions

MARKERS, PAD = "Affect Stage Markers", "Affect Stage PAD"
_LOOK_EVERY_S, _FORGET_AFTER_S, _LAST_WORDS_S = 0.25, 4.0, 0.3


class _Station:
    def __init__(self, network: bool) -> None:
        # liblsl and pylsl may print, which must not get among the messages.
        self._out, self._lock = os.fdopen(os.dup(1), "w", encoding="ascii"), threading.Lock()
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
        try:
            self._pylsl = load_pylsl(network=network)
            self._markers = self._outlet(MARKERS, "Markers", ["marker"], "string")
            self._pad = self._outlet(PAD, "Affect", list(AXES), "float32")
            self._resolver = self._pylsl.ContinuousResolver(forget_after=_FORGET_AFTER_S)
        except AffectStageError as error:
            self._give_up(str(error))
        except RuntimeError as error:
            self._give_up(f"LSL does not start ({error}). Check that the firewall lets Blender's Python listen.")
        self._wanted: list[str] = []
        self._lead_s = clock_lead_s(self._pylsl)

    def obey(self) -> None:
        for line in sys.stdin.buffer:
            match json.loads(line):
                case ["marker", time_s, text]:
                    self._markers.push_sample([text.encode(errors="replace").decode()], time_s + self._lead_s)
                case ["pad", time_s, pad]:
                    self._pad.push_sample(pad, time_s + self._lead_s)
                case ["record", names]:
                    self._wanted = names

    def look(self) -> NoReturn:
        inlets: dict[str, Inlet] = {}
        own = {outlet.get_info().uid() for outlet in (self._markers, self._pad)}
        while True:
            self._lead_s = clock_lead_s(self._pylsl)
            found, wanted = [info for info in self._resolver.results() if info.uid() not in own], self._wanted
            for name in inlets.keys() - wanted:
                inlets.pop(name).stop()
            for name in wanted:
                if name not in inlets:
                    inlets[name] = Inlet(self._pylsl, name, self._tell)
                inlets[name].offer([info for info in found if plain_name(info.name()) == plain_name(name)])
            self._tell("found", versions(self._pylsl), sorted({info.name() for info in found}))
            time.sleep(_LOOK_EVERY_S)

    def _outlet(self, name: str, kind: str, channels: list[str], form: str) -> Any:
        """With a source id that stays the same, a recorder takes the stream up again after a restart.

        The rate is irregular: a reader that smooths a regular stream's times would smear them across a pause.
        """
        source_id = f"{plain_name(name)}@{platform.node()}"
        info = self._pylsl.StreamInfo(name, kind, len(channels), self._pylsl.IRREGULAR_RATE, form, source_id)
        info.set_channel_labels(channels)
        return self._pylsl.StreamOutlet(info)

    def _tell(self, *message: object) -> None:
        line = json.dumps(message)
        with self._lock:
            print(line, file=self._out, flush=True)

    def _give_up(self, reason: str) -> NoReturn:
        self._tell("broken", reason)
        os._exit(1)


def _tell_versions() -> NoReturn:
    try:
        answer = versions(load_pylsl(network=False)), ""
    except AffectStageError as error:
        answer = "", str(error)
    print(json.dumps(answer), flush=True)
    os._exit(0)


def main(order: dict[str, Any]) -> NoReturn:
    if order["device"] == "lsl_versions":
        _tell_versions()
    station = _Station(order["network"])
    threading.Thread(target=station.look, daemon=True).start()
    station.obey()
    time.sleep(_LAST_WORDS_S)  # liblsl sends from a thread of its own.
    os._exit(0)
