"""Three witnesses see the same events and feel differently. A tutor explains why."""

from pathlib import Path

from ..story.participants import answering
from ..story.scene import story_scene

SCENE = story_scene(
    "eyewitness",
    "Three witnesses see a lottery win, a wedding, a robbery and an accident. A tutor explains what each feels",
    Path(__file__).with_name("story.toml"),
    {
        "student": answering("change", "ben", "kinder", "onwards", "onwards", "onwards", "onwards"),
        "watcher": answering(),
        "repeater": answering("repeat", "repeat", "finish"),
    },
)
