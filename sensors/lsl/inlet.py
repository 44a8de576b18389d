"""Reads one named stream in a thread of the child process, and takes it up again whenever it comes back."""

import csv
import io
import math
import threading
import time
from collections.abc import Callable
from typing import Any

from ...base.tables import spreadsheet_text
from .library import clock_lead_s

MAX_CHANNELS, MAX_TEXT_CHARACTERS = 512, 1000
_MISSING_AFTER_S, _PATIENCE_S, _NAP_S = 5.0, 5.0, 0.02
_SILENT_S, _SILENT_SAMPLES = 3.0, 5
_BUFFER_S, _MOST_SAMPLES = 60, 1024
_WRONG_CLOCK_S = 120.0
"""Further off than this, which is more than the buffer holds, a sender stamps its samples by some other clock."""


class Inlet:
    def __init__(self, pylsl: Any, name: str, tell: Callable[..., None]) -> None:
        self._pylsl, self._name, self._tell = pylsl, name, tell
        self._offered: list[Any] = []
        self._is_wanted, self._is_faulty = True, False
        threading.Thread(target=self._follow, daemon=True).start()

    def offer(self, infos: list[Any]) -> None:
        """The streams of this name that discovery knows of now."""
        self._offered = infos

    def stop(self) -> None:
        self._is_wanted = False

    def _follow(self) -> None:
        due_s, failed = time.perf_counter() + _MISSING_AFTER_S, set()
        while self._is_wanted:
            # Discovery remembers a sender for a while after its program has been started again.
            offered = [info for info in self._offered if info.uid() not in failed] or self._offered[:1]
            if len(offered) > 1:  # To guess could record another participant.
                self._fault("is sent twice. Rename one of the two in its program.")
            elif offered and offered[0].channel_count() > MAX_CHANNELS:
                self._fault(f"has more than the limit of {MAX_CHANNELS} channels. Record it with the lab's recorder.")
            elif offered:
                try:
                    self._read(offered[0])
                except RuntimeError:  # pylsl's LostError and TimeoutError.
                    self._fault("has dropped out. Check its device and its program.")
                except (ValueError, LookupError, TypeError, MemoryError) as error:
                    self._fault(f"cannot be read ({error!r:.80}). Check its format in its program.")
                failed.add(offered[0].uid())
            elif time.perf_counter() > due_s:
                self._fault("is not found. Start its program, or tick Network if it runs on another computer.")
            time.sleep(10 * _NAP_S)

    def _read(self, info: Any) -> None:
        inlet = self._pylsl.StreamInlet(info, max_buflen=_BUFFER_S, recover=False)
        facts = self._facts(inlet.info(_PATIENCE_S))
        inlet.time_correction(_PATIENCE_S)
        inlet.open_stream(_PATIENCE_S)
        self._tell("opened", self._name, facts)
        rate_hz, heard_s = facts["rate_hz"], time.perf_counter()
        self._is_faulty = False
        while self._is_wanted:
            samples, stamps = inlet.pull_chunk(0.0, _MOST_SAMPLES, as_numpy=True)
            if len(stamps):
                heard_s, self._is_faulty = time.perf_counter(), False
                self._pass_on(samples, stamps + inlet.time_correction(_PATIENCE_S), facts["format"])
            elif time.perf_counter() - heard_s > max(_SILENT_S, _SILENT_SAMPLES / (rate_hz or math.inf)):
                # A stream with no rate may well be silent. A pulled cable shows as discovery forgetting it.
                if all(other.uid() != info.uid() for other in self._offered):
                    raise RuntimeError("gone")
                if rate_hz:
                    self._fault("has stopped sending. Check its device.")
            if len(stamps) < _MOST_SAMPLES:
                time.sleep(_NAP_S)

    def _facts(self, info: Any) -> dict[str, Any]:
        count, rate_hz = info.channel_count(), info.nominal_srate()
        labels, units = (
            [text or "" for text in [*(given or ()), *[""] * count][:count]]
            for given in (info.get_channel_labels(), info.get_channel_units())
        )
        forms = {self._pylsl.cf_string: "text", self._pylsl.cf_float32: "float32", self._pylsl.cf_double64: "float64"}
        return {
            "name": info.name(),
            "type": info.type(),
            "source_id": info.source_id(),
            "rate_hz": rate_hz if 0 < rate_hz < math.inf else 0.0,
            "format": forms.get(info.channel_format(), "integer"),
            "labels": labels,
            "units": units,
        }

    def _pass_on(self, samples: Any, stamps: Any, form: str) -> None:
        """As text that is ready for the file, so that a frame has little left to do."""
        lead_s, now_s = clock_lead_s(self._pylsl), self._pylsl.local_clock()
        if is_restamped := not abs(stamps - now_s).max() < _WRONG_CLOCK_S:
            ages = (stamps[-1] - stamps).tolist()
            lsl_times = [now_s - age_s if 0 <= age_s < _WRONG_CLOCK_S else now_s for age_s in ages]
        else:
            lsl_times = stamps.tolist()
        if form == "text":
            rows, latest = [_text_cells(sample) for sample in samples], []
        else:
            # numpy's text is the shortest that reads back as the same number.
            rows, latest = [",".join(sample) for sample in samples.astype(str).tolist()], samples[-1].tolist()
        rows = [f"{time_s:.6f},{row}" for time_s, row in zip(lsl_times, rows, strict=True)]
        self._tell("samples", self._name, [time_s - lead_s for time_s in lsl_times], rows, latest, is_restamped)

    def _fault(self, what: str) -> None:
        """Told once, though a stream that has dropped out is soon not found either."""
        if not self._is_faulty:
            self._is_faulty = True
            self._tell("fault", self._name, f"The LSL stream '{self._name}' {what}")


def _text_cells(sample: Any) -> str:
    texts = (" ".join(cell.decode(errors="replace").replace("\0", " ").split()) for cell in sample)
    line = io.StringIO()
    csv.writer(line, lineterminator="").writerow(spreadsheet_text(text[:MAX_TEXT_CHARACTERS]) for text in texts)
    return line.getvalue()
