"""A recording's transcript.json."""

from pathlib import Path

from ..base.blender import has_window
from ..base.errors import AffectStageError, InputError
from ..base.files import read_json, write_json
from ..base.progress import announce
from ..coaching.voice.transcript import Segment, Transcript
from ..coaching.voice.whisper import has_whisper, transcribe
from ..sensors.trace import MAX_SECONDS
from ..session import files
from ..sound.speech.talk import Talk

__all__ = ["Transcript", "kept_segments", "transcript_of"]

FORMAT = 1


def transcript_of(folder: Path) -> Transcript | None:
    """Makes it if it can, which takes minutes, and so never in a Blender with a window.

    If that fails, the reason goes to stderr, and the report does without.
    """
    path = folder / files.TRANSCRIPT
    if path.exists():
        return _read(path)
    if not (folder / files.VOICE).exists() or has_window() or not has_whisper():
        return None
    try:
        transcript = transcribe(Talk(folder / files.VOICE))
    except AffectStageError as error:
        announce(f"There is no transcript. {error}")
        return None
    keep_transcript(path, transcript)
    return transcript


def kept_segments(folder: Path) -> tuple[Segment, ...]:
    """Of a transcript that is there already."""
    return _read(path).segments if (path := folder / files.TRANSCRIPT).exists() else ()


def keep_transcript(path: Path, transcript: Transcript) -> None:
    segments = [segment._asdict() for segment in transcript.segments]
    write_json(
        path, {"format": FORMAT, "model": transcript.model, "spoken_s": transcript.spoken_s, "segments": segments}
    )


def _read(path: Path) -> Transcript:
    """Counts are not stored, so they follow a text that someone has corrected."""
    match read_json(path):
        case {"format": int(version)} if version > FORMAT:
            raise InputError(f"{path}: format {version}, but this version reads {FORMAT}. Update Affect Stage.")
        case {"format": 1, "model": str(model), "spoken_s": int() | float() as spoken_s, "segments": list(stored)} if (
            0.01 <= spoken_s <= MAX_SECONDS
        ):
            segments = (_segment(one, f"{path}, segment {number}") for number, one in enumerate(stored, 1))
            return Transcript(tuple(segments), spoken_s, model)
    raise InputError(
        f"{path}: format, model, spoken_s or segments is missing or wrong. Delete it to have it made anew."
    )


def _segment(stored: object, place: str) -> Segment:
    match stored:
        case {"start_s": int() | float() as start_s, "text": str(text)} if 0 <= start_s <= MAX_SECONDS:
            return Segment(start_s, text)
    raise InputError(f"{place}: give start_s as a number of seconds, and text in quotes.")
