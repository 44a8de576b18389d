"""What a microphone has lately heard, as measures. The sound itself never reaches the core."""

from typing import NamedTuple

LEAST_FOR_PACE_S = 8.0


class Voice(NamedTuple):
    """A measure is None until enough has been said to take it."""

    silence_s: float
    """Since the last speech. It is 0 while the participant speaks."""
    loudness_db: float | None = None
    """Of the last few seconds of speech, against a voice that carries to the back row."""
    pitch_variety_st: float | None = None
    """The standard deviation of recent pitch, in semitones."""
    words_per_minute: float | None = None
    pause_share: float | None = None
    """Of the last half minute."""

    def rounded(self) -> "Voice":
        measures = (None if value is None else round(value, 2) + 0.0 for value in self[1:])
        return Voice(round(self.silence_s, 2) + 0.0, *measures)
