"""A face for the live stage, whose shapes are mixed here and not by Blender.

Blender mixes shape keys anew whenever the rig moves, and copies all of them whenever one changes. That took longer than
all the rest of a character.
"""

import math
from collections.abc import Mapping

import bpy
import numpy as np

from ..cast.makehuman import MIXAMO_PREFIX
from ..cast.model import LIDS_DOWN, LIDS_UP
from .face import UNSEEN
from .face_eyes import DOWN_DEG, UP_DEG
from .meshes import shape_points
from .people import Person
from .quick_skin import quicken

_EYE = MIXAMO_PREFIX + "LeftEye"
_LEAST_CHANGES = {LIDS_UP: 0.02, LIDS_DOWN: 0.02}
"""Eyes never rest, and a lid moves only a few millimetres in all."""


class QuickFace:
    """It takes the shape keys off the mesh, so the character can no longer be baked."""

    def __init__(self, person: Person, view_layer: bpy.types.ViewLayer) -> None:
        self._mesh, self._rig, self._view_layer = person.face.data, person.rig, view_layer
        basis, *blocks = self._mesh.shape_keys.key_blocks
        self._points = shape_points(basis).astype(float)
        moves = ((block.name, shape_points(block) - self._points) for block in blocks)
        self._shapes = {name: (moved := np.flatnonzero(move), move[moved]) for name, move in moves}
        self._shown: dict[str, float] = {}
        quicken(person.face)
        self._write()
        eye = self._rig.data.bones[_EYE]
        self._to_eye = eye.matrix_local.inverted() @ eye.parent.matrix_local

    def apply(self, weights: Mapping[str, float]) -> None:
        wanted = {**dict.fromkeys(self._shown, 0.0), **weights, **self._lids(weights.get("eyeBlinkLeft", 0.0))}
        is_changed = False
        for name, weight in wanted.items():
            change = (weight := min(max(weight, 0.0), 1.0)) - self._shown.get(name, 0.0)
            if name in self._shapes and abs(change) > (_LEAST_CHANGES.get(name, UNSEEN) if weight else 0.0):
                moved, move = self._shapes[name]
                self._points[moved] += change * move
                self._shown[name], is_changed = weight, True
                if not weight:
                    del self._shown[name]
        if is_changed:
            self._write()

    def _lids(self, blink: float) -> dict[str, float]:
        """They follow the eyes of the frame before."""
        if LIDS_UP not in self._shapes or (depsgraph := self._view_layer.depsgraph) is None:
            return {}
        eye = self._rig.evaluated_get(depsgraph).pose.bones[_EYE]
        turn = self._to_eye @ eye.parent.matrix.inverted_safe() @ eye.matrix
        pitch_deg = math.degrees(turn.to_euler("YXZ").x) * (1.0 - blink)
        return {LIDS_UP: pitch_deg / UP_DEG, LIDS_DOWN: -pitch_deg / DOWN_DEG}

    def _write(self) -> None:
        self._mesh.attributes["position"].data.foreach_set("vector", self._points.astype(np.float32))
        self._mesh.update()
