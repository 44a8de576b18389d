"""A talk's words, and what is counted in them."""

import re
from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

_WORD = re.compile(r"\w+(?:['\u2019.-]\w+)*")
_HESITATIONS = {"um": r"u+[hm]*m|e+r+m+", "uh": r"u+h+|e+r|a+h+|e+h", "hmm": r"h+m+|m{3,}"}
"""Two m's are millimetres."""
_PHRASES = ("you know", "i mean", "like")
"""These are fillers only where they stand alone, between commas or stops."""
_ALONE = re.compile(rf"(?:^|[,.?!]\s+)({'|'.join(_PHRASES)})(?=[,.?!])")
_MISSED = {"openai/whisper-base": "12 of 60", "openai/whisper-small": "9 of 60"}
"""As .ci/speech.py has measured them."""


class Segment(NamedTuple):
    start_s: float
    text: str


@dataclass(frozen=True)
class Transcript:
    segments: tuple[Segment, ...]
    spoken_s: float
    """From the first speech to the last."""
    model: str

    @property
    def fillers(self) -> dict[str, int]:
        """The commonest first."""
        found = [sound for word in self._words if (sound := _hesitation(word))]
        found += (phrase for segment in self.segments for phrase in _ALONE.findall(segment.text.lower()))
        return dict(Counter(found).most_common())

    @property
    def words_per_minute(self) -> float:
        """An "um" is no word."""
        return round(60 * sum(not _hesitation(word) for word in self._words) / self.spoken_s, 1)

    @property
    def fillers_in_100_words(self) -> float:
        return 100 * sum(self.fillers.values()) / max(1, sum(not _hesitation(word) for word in self._words))

    @property
    def caveat(self) -> str:
        if self.model not in _MISSED:
            return "Whisper leaves fillers out, and how many this model misses has not been measured."
        return f"Whisper missed {_MISSED[self.model]} fillers in synthesised speech, and may miss more of a person's."

    @property
    def _words(self) -> list[str]:
        return [word for segment in self.segments for word in _WORD.findall(segment.text.lower())]


def _hesitation(word: str) -> str:
    return next((sound for sound, spellings in _HESITATIONS.items() if re.fullmatch(spellings, word)), "")
