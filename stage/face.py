"""Sets a face's shape keys from an Intent's ARKit weights."""

from collections.abc import Mapping, Sequence

import bpy
import numpy as np

from ..base.errors import unknown_name
from ..cast.model import LID_SHAPES
from .character_keys import drop_keys, key_channels

UNSEEN = 0.004
"""A smaller change moves the skin by about a tenth of a millimetre at most."""


class Face:
    def __init__(self, mesh: bpy.types.Mesh, *, complete: bool = True) -> None:
        """A face that is not `complete` shows the shapes that it has, and passes over the rest."""
        self._key, self._complete = mesh.shape_keys, complete
        blocks = self._key.key_blocks[1:] if self._key else ()
        self._shapes = {block.name: block for block in blocks if block.name not in LID_SHAPES}
        self._shown: dict[str, float] = {}

    def apply(self, weights: Mapping[str, float], _far_m: float = 0.0) -> None:
        """Writes only what changed: any write makes Blender copy every shape."""
        weights = self._known(weights)
        for name in self._shown.keys() - weights.keys():
            self._shapes[name].value = 0.0
            del self._shown[name]
        for name, weight in weights.items():
            if abs(weight - self._shown.get(name, 0.0)) > UNSEEN:
                self._shapes[name].value = self._shown[name] = weight

    def bake(self, frames: Sequence[Mapping[str, float]]) -> None:
        used = self._known({name: 0.0 for weights in frames for name in weights})
        self.clear()
        channels = {
            (self._shapes[name].path_from_id("value"), 0): np.array([weights.get(name, 0.0) for weights in frames])
            for name in sorted(used)
        }
        if channels:
            key_channels(self._key, channels, UNSEEN)

    def clear(self) -> None:
        if self._key:
            drop_keys(self._key)
        for block in self._shapes.values():
            block.value = 0.0
        self._shown = {}

    def _known(self, weights: Mapping[str, float]) -> Mapping[str, float]:
        if weights.keys() <= self._shapes.keys():
            return weights
        if self._complete:
            raise unknown_name("face shape", min(weights.keys() - self._shapes.keys()), self._shapes)
        return {name: weight for name, weight in weights.items() if name in self._shapes}
