"""Every generated asset that the stage needs."""

from ..cast.store import CAST
from ..clips.store import MOTION
from ..coaching.posture.model import POSTURE
from ..scenes.registry import all_scenes
from ..sound.voices import VOICES

REQUIRED = (CAST, MOTION, *dict.fromkeys(asset for scene in all_scenes().values() for asset in scene.assets))
ASSETS = tuple(dict.fromkeys((*REQUIRED, VOICES, POSTURE)))


def build_assets() -> None:
    """Builds those that are missing, so that a failure comes before a run and not after it."""
    for asset in REQUIRED:
        asset.folder()
