"""A face for the live stage, whose shapes are mixed here and not by Blender.

Blender mixes shape keys anew whenever the rig moves, and copies all of them whenever one changes. That took longer than
all the rest of a character.
"""

import math
from collections.abc import Mapping

import bpy
import numpy as np

from ..cast.arrays import Floats
from ..cast.makehuman import MIXAMO_PREFIX
from ..cast.model import LIDS_DOWN, LIDS_UP
from .face import UNSEEN
from .face_eyes import DOWN_DEG, UP_DEG
from .meshes import move_vertices, shape_points
from .people import Person
from .quick_skin import quicken
from .rigid_head import Piece, split_head

HEAD, _EYE = MIXAMO_PREFIX + "Head", MIXAMO_PREFIX + "LeftEye"
_UNSEEN_A_METRE = 3 * UNSEEN
"""Under half of a headset's pixel. Any change has the whole head uploaded again."""
_COARSER = {LIDS_UP: 5.0, LIDS_DOWN: 5.0}
"""Eyes never rest, and a lid moves only a few millimetres in all."""


class QuickFace:
    """It takes the shape keys off the mesh, so the character can no longer be baked."""

    def __init__(self, person: Person, view_layer: bpy.types.ViewLayer) -> None:
        self._rig, self._view_layer = person.rig, view_layer
        basis, *blocks = person.face.data.shape_keys.key_blocks
        points = shape_points(basis).reshape(-1, 3)
        moves = {block.name: shape_points(block).reshape(-1, 3) - points for block in blocks}
        quicken(person.face)
        move_vertices(person.face.data, points.ravel())
        self.pieces = split_head(person.face, self._rig.data.bones[HEAD])
        self._mixers = [_Mixer(piece, points, moves) for piece in self.pieces]
        self._names, self._shown = set(moves), dict[str, float]()
        eye = self._rig.data.bones[_EYE]
        self._to_eye = eye.matrix_local.inverted() @ eye.parent.matrix_local

    def apply(self, weights: Mapping[str, float], far_m: float = 0.0) -> None:
        wanted = {**dict.fromkeys(self._shown, 0.0), **weights, **self._lids(weights.get("eyeBlinkLeft", 0.0))}
        changes, least = {}, max(UNSEEN, _UNSEEN_A_METRE * far_m)
        for name, weight in wanted.items():
            weight = 0.0 if weight < 0.0 else 1.0 if weight > 1.0 else weight
            change = weight - self._shown.get(name, 0.0)
            if abs(change) > (least * _COARSER.get(name, 1.0) if weight else 0.0) and name in self._names:
                changes[name], self._shown[name] = change, weight
                if not weight:
                    del self._shown[name]
        for mixer in self._mixers if changes else ():
            mixer.add(changes)

    def _lids(self, blink: float) -> dict[str, float]:
        """They follow the eyes of the frame before."""
        if LIDS_UP not in self._names or (depsgraph := self._view_layer.depsgraph) is None:
            return {}
        eye = self._rig.evaluated_get(depsgraph).pose.bones[_EYE]
        turn = self._to_eye @ eye.parent.matrix.inverted_safe() @ eye.matrix
        pitch_deg = math.degrees(turn.to_euler("YXZ").x) * (1.0 - blink)
        return {LIDS_UP: pitch_deg / UP_DEG, LIDS_DOWN: -pitch_deg / DOWN_DEG}


class _Mixer:
    """Whole runs of numbers are added, which is quicker than picking out those that move."""

    def __init__(self, piece: Piece, points: Floats, moves: Mapping[str, Floats]) -> None:
        self._mesh, self._at_rest = piece.shown.data, points[piece.vertices].ravel()
        self._offsets = np.zeros_like(self._at_rest)  # Apart from the points, so that rounding does not pile up.
        self._shapes = {}
        for name, whole in moves.items():
            if (moved := np.flatnonzero(move := whole[piece.vertices].ravel())).size:
                run = slice(moved[0], moved[-1] + 1)
                self._shapes[name] = self._offsets[run], move[run]

    def add(self, changes: Mapping[str, float]) -> None:
        if names := changes.keys() & self._shapes.keys():
            for name in names:
                offsets, move = self._shapes[name]
                offsets += changes[name] * move
            move_vertices(self._mesh, self._at_rest + self._offsets)
