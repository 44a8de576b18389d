"""A boy lies injured, a platoon needs help, and each of the officer's orders changes his mother's plans."""

from pathlib import Path

from ..story.participants import answering
from ..story.scene import story_scene

SCENE = story_scene(
    "peacekeeping",
    "You are the officer at a road accident. Each order changes the plans and emotions of an injured boy's mother",
    Path(__file__).with_name("story.toml"),
    {
        "wavering": answering("question", "send_all", "recall", "medevac", "send_one", "secure"),
        "rescuer": answering("medevac", "secure"),
        "leaver": answering("send_all", "drive_on"),
        "soother": answering("reassure", "reassure", "reassure", "medevac", "secure"),
        "silent": answering(otherwise=None),
    },
)
