"""`why`, `story` and `compare`, each as data and as text."""

import textwrap
from argparse import Namespace
from pathlib import Path
from typing import Any

from .. import api
from ..scenes.story.shipped import copy_story
from ..scenes.survival import MEASURES
from .parser import settings_of

Result = tuple[Any, str]


def why(parsed: Namespace) -> Result:
    found = api.why(parsed.folder, parsed.avatar, parsed.at)
    paragraphs = (textwrap.fill(paragraph, 100) for paragraph in found["sentences"])
    return found, "\n\n".join((f"{found['avatar']} at {found['time_s']:g} s", *paragraphs))


def story(parsed: Namespace) -> Result:
    if parsed.new:
        copy_story(parsed.new, Path(parsed.file))
    found = api.check_story(parsed.file, parsed.library)
    lines = [f"No faults. Characters: {len(found['characters'])}. Lines: {found['lines']}."]
    if silent := len(found["silent_lines"]):
        lines.append(f"Lines with subtitles but no sound: {silent}. Name a sound file, or install the extra `voice`.")
    return found, "\n".join(lines)


def compare(parsed: Namespace) -> Result:
    found = api.compare_survival(parsed.seeds, settings_of(parsed))
    lines = [f"{found['seeds']} seeds of {found['seconds']:g} s".ljust(22) + "  emotions   without   difference (95%)"]
    for key, one in found["measures"].items():
        low, high = one["interval_95"]
        figures = f"{one['emotional']:10.2f}{one['plain']:10.2f}{one['difference']:+9.2f} ({low:+.2f} to {high:+.2f})"
        lines.append(f"{MEASURES.get(key, 'Share that survived'):22}{figures}")
    return found, "\n".join(lines)
