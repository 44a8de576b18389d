"""What is said and heard in a run, and its tags, as timed text."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from ..base.intent import Cue, SoundCue, SubtitleCue
from ..coaching.voice.transcript import Segment
from ..sound.lines import LINES
from .tags import Tag

_TAG_S, _NOISE_S, _LINGER_S = 4.0, 2.5, 0.6
_SECONDS_A_WORD, _MOST_WORDS = 0.6, 14
_MOST_CHARACTERS = 100
_SPOKEN = {f"{voice}_{name}": line for voice, lines in LINES.items() for name, line in lines.items()}
_NOISES = {
    "clap_alone": "one person claps",
    "applause_thin": "thin applause",
    "applause_polite": "polite applause",
    "applause_warm": "warm applause",
    "murmur": "murmuring",
    "cough": "a cough",
    "phone_ring": "a phone rings",
    "door_slam": "the door slams",
    "helicopter": "a helicopter",
    "explosion": "a distant explosion",
    "bells": "church bells",
    "alarm": "an alarm rings",
    "crash": "tyres screech",
    "thunder": "thunder",
    "accident": "tyres screech, a thump, and a yelp",
    "whine": "the dog whines",
    "school_bell": "the school bell rings",
}


class Caption(NamedTuple):
    start_s: float
    end_s: float
    text: str
    is_tag: bool = False


def heard_captions(cues: Iterable[tuple[float, Cue]], transcript: Sequence[Segment]) -> list[Caption]:
    found = list(_own_words(transcript))
    saying: Caption | None = None
    for time_s, cue in cues:
        if isinstance(cue, SubtitleCue):
            found += _in_parts(saying._replace(end_s=time_s)) if saying else []
            saying = Caption(time_s, time_s, f"{cue.speaker}: {cue.text}") if cue.speaker else None
        if isinstance(cue, SoundCue) and (line := _SPOKEN.get(cue.sound)) and not (saying and line.text in saying.text):
            found.append(Caption(time_s, time_s + line.seconds + _LINGER_S, line.text))
        elif isinstance(cue, SoundCue) and cue.sound in _NOISES:
            found.append(Caption(time_s, time_s + _NOISE_S, f"[{_NOISES[cue.sound]}]"))
    return sorted(found)


def _in_parts(caption: Caption) -> Iterator[Caption]:
    words = caption.text.split()
    count = -(-len(caption.text) // _MOST_CHARACTERS)
    seconds, size = (caption.end_s - caption.start_s) / count, -(-len(words) // count)
    for part in range(count):
        start_s = caption.start_s + part * seconds
        yield Caption(start_s, start_s + seconds, " ".join(words[part * size :][:size]))


def tag_captions(tags: Iterable[Tag], seconds: float) -> list[Caption]:
    """A tag's time is rounded, so it shows a millisecond early; at the very end of a run of `seconds`, a second."""
    return [Caption(min(tag.time_s - 0.001, seconds - 1.0), tag.time_s + _TAG_S, tag.words, True) for tag in tags]


def captions_at(captions: Iterable[Caption], time_s: float) -> list[Caption]:
    """The oldest first, and no words twice."""
    return list({one[2:]: one for one in captions if one.start_s <= time_s < one.end_s}.values())


def _own_words(transcript: Sequence[Segment]) -> Iterator[Caption]:
    """A segment has no end and may be half a minute long, so it is dealt out evenly, a line at a time."""
    ends = [*(segment.start_s for segment in transcript[1:]), float("inf")]
    for (start_s, text), end_s in zip(transcript, ends, strict=False):
        words = text.split()
        word_s = min(_SECONDS_A_WORD, (end_s - start_s) / max(len(words), 1))
        for first in range(0, len(words), _MOST_WORDS):
            line = words[first : first + _MOST_WORDS]
            yield Caption(start_s + first * word_s, start_s + (first + len(line)) * word_s, " ".join(line))
