"""The public function that measures a talk's sound."""

import os
from pathlib import Path
from typing import Any

from ..base.errors import AffectStageError
from ..base.progress import announce
from ..coaching.voice.whisper import has_whisper, transcribe
from ..sound.speech.talk import Talk


def speech(file: str | os.PathLike[str], *, whisper: bool = True) -> dict[str, Any]:
    """A talk's pace, pauses and pitch variety. Its words and fillers too if Whisper is installed, and else None."""
    talk = Talk(Path(file))
    correction = talk.word_correction()
    (first_s, last_s), pauses = talk.speech.span_s, [end - start for start, end in talk.speech.pauses()]
    measures: dict[str, Any] = {
        "words_per_minute": round(60 * talk.speech.words() * correction.factor / (last_s - first_s), 1),
        "pace_from": "words" if correction.is_from_words else "syllables",
        "pace_is_rough": correction.is_rough,
        "pauses": len(pauses),
        "longest_pause_s": round(max(pauses, default=0.0), 2),
        "pause_share": round(sum(pauses) / (last_s - first_s), 3),
        "pitch_variety_st": round(talk.speech.pitch_variety_st(), 2),
        "level_db": round(talk.speech.loudness_db(), 1),
        "spoken_s": round(last_s - first_s, 2),
        **dict.fromkeys(("fillers", "filler_words", "caveat", "transcript")),
    }
    if not whisper or not has_whisper():
        return measures
    try:
        transcript = transcribe(talk)
    except AffectStageError as error:
        announce(f"There is no transcript. {error}")
        return measures
    return measures | {
        "words_per_minute": transcript.words_per_minute,
        "pace_from": "transcript",
        "fillers": sum(transcript.fillers.values()),
        "filler_words": transcript.fillers,
        "caveat": transcript.caveat,
        "transcript": [segment._asdict() for segment in transcript.segments],
    }
