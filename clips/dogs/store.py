"""The dogs' built-in clips as tables. Made once and kept."""

from functools import cache
from pathlib import Path

from ...base.assets import Asset
from .builtin import dog_descriptions
from .performance import perform
from .take import DogTake


def _build(folder: Path) -> None:
    for name, clip in dog_descriptions().items():
        perform(clip).save(folder / f"{name}.npz")


_MAKERS = ("builtin.py", "channels.py", "motions.toml", "performance.py", "store.py", "take.py")
DOG_MOTION = Asset("dog_motion", _build, (*(f"clips/dogs/{name}" for name in _MAKERS), "clips/curves.py"))


@cache
def built_in_take(name: str) -> DogTake:
    return DogTake.load(DOG_MOTION.folder() / f"{name}.npz")
