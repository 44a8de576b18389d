"""Three witnesses see the same events and feel differently. A tutor explains why."""

from dataclasses import dataclass
from pathlib import Path

from ..story.participants import answering
from ..story.scene import story_scene
from ..story.settings import StorySettings


@dataclass(frozen=True, kw_only=True)
class EyewitnessSettings(StorySettings):
    # So that the last witness still shows it when the tutor comes to her.
    decay_s: float = StorySettings.with_default("decay_s", 80.0)


SCENE = story_scene(
    "eyewitness",
    "Three witnesses see a lottery win, a wedding, a robbery and an accident. A tutor explains what each feels",
    Path(__file__).with_name("story.toml"),
    {
        "student": answering("onwards", "onwards", "onwards", "change", "ben", "kinder", "onwards"),
        "watcher": answering(),
        "repeater": answering("repeat", "repeat", "finish"),
    },
    EyewitnessSettings,
)
