"""Characters who work their emotions out from goals and plans, in a story that is a data file."""

from pathlib import Path

from .participants import answering
from .scene import story_scene
from .settings import OwnStorySettings

SCENE = story_scene(
    "story",
    "Your own story, from a data file",
    Path(__file__).with_name("story.toml"),
    {"first": answering(), "last": answering(otherwise=-1), "silent": answering(otherwise=None)},
    OwnStorySettings,
)
