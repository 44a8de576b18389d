"""Every generated asset that the stage needs."""

from ..cast.store import CAST
from ..clips.dogs.store import DOG_MOTION
from ..clips.store import MOTION
from ..dogs.store import KENNEL
from ..scenes.registry import all_scenes
from ..scenes.story.shipped import STORY_LINES
from ..sound.speech.recogniser import RECOGNISER
from ..sound.voices import VOICES
from .crowd.figures import CROWD

_OF_SCENES = dict.fromkeys(asset for scene in all_scenes().values() for asset in scene.assets)
REQUIRED = (CAST, MOTION, CROWD, KENNEL, DOG_MOTION, *_OF_SCENES)
ASSETS = tuple(dict.fromkeys((*REQUIRED, VOICES, STORY_LINES, RECOGNISER)))


def build_assets() -> None:
    """Builds those that are missing, so that a failure comes before a run and not after it."""
    for asset in REQUIRED:
        asset.folder()
