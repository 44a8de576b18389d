"""What characters can say, as plain data. Reading it builds nothing."""

import json
import tomllib
from bisect import bisect_right
from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple

MOUTH_RATE = 20
"""Samples a second."""
_USUAL_BEAT_S = 0.8
LIPS_FILE = Path(__file__).with_name("lips.json")
SCRIPT: dict[str, dict[str, Any]] = tomllib.loads(Path(__file__).with_name("lines.toml").read_text(encoding="utf-8"))


class Line(NamedTuple):
    text: str
    seconds: float
    mouth: tuple[float, ...]
    """From 0, shut, to 1. The first is at the line's start and the last at its end."""
    sound: str = ""
    """With none, it is only read and mouthed."""
    beats: tuple[float, ...] = ()
    """When its stresses fall."""

    def opening_at(self, time_s: float) -> float:
        """0 before and after the line."""
        mouth, place = self.mouth, time_s * MOUTH_RATE
        if not 0.0 <= place < len(mouth) - 1:
            return 0.0
        before = int(place)
        return mouth[before] + (mouth[before + 1] - mouth[before]) * (place - before)

    def stroke_at(self, time_s: float) -> float:
        """It rises by 1 from beat to beat, and is whole on each."""
        times = (self.beats[0] - _USUAL_BEAT_S, *self.beats, self.beats[-1] + _USUAL_BEAT_S)
        after = min(max(bisect_right(times, time_s), 1), len(times) - 1)
        return after + (time_s - times[after]) / (times[after] - times[after - 1])

    @classmethod
    def from_digits(cls, text: str, digits: str, sound: str, beats: Iterable[float] = ()) -> "Line":
        return cls(text, (len(digits) - 1) / MOUTH_RATE, tuple(int(digit) / 9 for digit in digits), sound, tuple(beats))


LINES: dict[str, dict[str, Line]] = {
    voice: {
        name: Line.from_digits(SCRIPT[name]["text"], digits, f"{voice}_{name}")
        for name, digits in lines.items()
        if name in SCRIPT
    }
    for voice, lines in json.loads(LIPS_FILE.read_text(encoding="utf-8")).items()
}
"""By voice, then by name."""
