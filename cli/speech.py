"""`speech`'s result in words."""

from collections.abc import Mapping
from typing import Any


def worded(measures: Mapping[str, Any]) -> str:
    fillers = "not counted, which takes Whisper"
    if measures["fillers"] is not None:
        each = ", ".join(f"{count} {word}" for word, count in measures["filler_words"].items())
        fillers = f"{each or 'none'}. {measures['caveat']}"
    longest = f", the longest {measures['longest_pause_s']:.1f} s" if measures["pauses"] else ""
    rough = ". This is rough, since too few words were understood" * measures["pace_is_rough"]
    facts = {
        "pace": f"{measures['words_per_minute']:.0f} words a minute, from the {measures['pace_from']}{rough}",
        "pauses": f"{measures['pauses']} in {measures['spoken_s']:.0f} s{longest}",
        "pitch variety": f"{measures['pitch_variety_st']:.1f} semitones",
        "fillers": fillers,
    }
    lines = [f"{label:14} {fact}" for label, fact in facts.items()]
    return "\n".join(lines + [f"{one['start_s']:8.1f} s     {one['text']}" for one in measures["transcript"] or ()])
