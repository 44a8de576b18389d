"""What a story needs from files, as the data that a recording keeps."""

import json
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from ...base.errors import InputError, unknown_name
from ...base.files import damage_in, open_text, read_json
from ...base.keys import at
from ...base.numbers import checked_number
from ...base.paths import typed_path
from ...behaviour.bml.elements import MAX_BYTES as MAX_BML_BYTES
from ...behaviour.bml.reading import Block, read_bml
from ...sound.spoken import Wanted, measure
from .model import Action, Story
from .reading import MAX_BYTES, parse_story
from .settings import StorySettings

_SUMMARY = "summary.json"


def story_of(materials: Mapping[str, Any]) -> Story:
    return parse_story(materials["story"], materials["source"])


def line_name(action: Action, text: str) -> str:
    return json.dumps((action.options["who"], text, action.options.get("sound", "")))


def read_story(path: Path) -> tuple[str, Story]:
    with open_text(path, MAX_BYTES) as file:
        return (text := file.read()), parse_story(text, str(path))


def wanted_lines(story: Story, path: Path) -> dict[str, Wanted]:
    """Files are found from the story's own folder."""
    wanted = {}
    for action in story.actions("say"):
        speaker, sound = story.characters[action.options["who"]], action.options.get("sound")
        with at(action.place):
            file = path.parent / typed_path(sound) if sound else None
        if file and not file.is_file():
            raise InputError(f"{action.place}: the sound {file} is not there. Correct the name, or remove the key.")
        for text in action.value.values():
            wanted[line_name(action, text)] = Wanted(text, _voice(speaker.voice, path), speaker.pitch, file)
    return wanted


def gather(path: Path, settings: StorySettings, earlier: Iterable[Path], *, is_shipped: bool) -> dict[str, Any]:
    text, story = read_story(path)
    if settings.tuned and settings.tuned not in story.characters:
        raise unknown_name("character to tune", settings.tuned, story.characters)
    wanted, blocks = wanted_lines(story, path), []
    liking = _remembered(earlier, story) if settings.remembers else {}
    if settings.bml:
        blocks = voiced_bml(bml_in(Path(settings.bml)), settings.bml, story, path, may_speak=True)
    lines = dict(zip(wanted, measure(list(wanted.values()), may_fetch_piper=is_shipped), strict=True))
    return {"story": text, "source": path.name, "lines": lines, "liking": liking, "bml": blocks}


def bml_in(path: Path) -> str:
    with open_text(path, 4 * MAX_BML_BYTES) as file:
        return file.read()


def voiced_bml(text: str, source: str, story: Story, path: Path, *, may_speak: bool) -> list[Block]:
    blocks = read_bml(text, source, story.characters, story.targets)
    speeches = [
        (story.characters[block["who"]], one)
        for block in blocks
        for one in block["behaviours"].values()
        if "text" in one
    ]
    wanted = [Wanted(one["text"], _voice(speaker.voice, path), speaker.pitch) for speaker, one in speeches]
    for (_, one), line in zip(speeches, measure(wanted, may_speak=may_speak), strict=True):
        one["line"] = line
    return blocks


def _voice(voice: str, story: Path) -> str:
    with at(str(story)):
        return str((story.parent / typed_path(voice)).resolve()) if voice.lower().endswith(".onnx") else voice


def _remembered(earlier: Iterable[Path], story: Story) -> dict[str, dict[str, float]]:
    """Each character's likings, from the last run that had one of that name."""
    found: dict[str, dict[str, float]] = {}
    for summary in filter(Path.is_file, (run / _SUMMARY for run in earlier)):
        with damage_in(summary):
            for name, one in read_json(summary).get("characters", {}).items():
                if name in story.characters and name not in found:
                    likings = one["liking"].items()
                    found[name] = {str(whom): checked_number(value, "liking", -1, 1) for whom, value in likings}
    return found
